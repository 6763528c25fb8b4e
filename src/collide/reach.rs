//! How far from a capsule its move looks.

use super::Rules;
use super::lift::{ANTICIPATION, MOST_OBLIQUE};
use crate::math::{max, min};

/// The steepest slope that is allowed for, as rise over run: 63 degrees. At a slope limit of 89 degrees the true
/// bound is 57 times the move, and a host would mirror far too much.
const STEEPEST_GRADIENT: f32 = 2.0;

impl Rules {
    /// Metres past its surface that a capsule on the ground can touch or probe, while it goes `travel` metres.
    pub fn ground_reach(&self, travel: f32) -> f32 {
        let desc = &self.desc;
        let along_slope = travel * libm::hypotf(1.0, min(self.steepest_gradient, STEEPEST_GRADIENT));
        // Rays look down for a tread behind an obstacle, and for a floor in front of an edge.
        let parts = self.shape.as_ref().map_or(1, |shape| shape.children().len() as u8);
        let depth = (0..parts).map(|part| self.step_height(part)).fold(desc.snap_distance, max);
        desc.skin + along_slope + libm::hypotf(self.riser_run(depth) + desc.step_check_distance, depth)
    }

    /// Metres by which its turning may take any of it, in this many seconds.
    #[inline]
    pub fn swing(&self, dt: f32) -> f32 {
        if self.longest_turn.is_finite() { 3.0 * self.reach * min(self.turn_speed * dt, 2.0) } else { 0.0 }
    }

    /// Metres by which the ground under a shape's axis may be below its base, as it stands on a slope or on stairs.
    pub fn ball_drop(&self) -> f32 {
        self.reach * min(self.steepest_gradient, STEEPEST_GRADIENT)
            + max(self.desc.step_height, self.desc.snap_distance)
            + self.capsule.radius
    }

    /// The same for the step lift's feelers, which are longest when it meets a step at an angle.
    pub fn lift_reach(&self, travel: f32) -> f32 {
        let (desc, radius) = (&self.desc, self.capsule.radius);
        let to_riser = radius + ANTICIPATION + min(travel, radius);
        let to_tread = to_riser + self.riser_run(desc.step_height) + desc.step_check_distance;
        max(to_tread / MOST_OBLIQUE, 2.0 * desc.step_height + ANTICIPATION)
    }

    /// Metres across the map that a riser of this height covers, if it is only just too steep to walk on.
    fn riser_run(&self, height: f32) -> f32 {
        height * min(1.0 / self.steepest_gradient, STEEPEST_GRADIENT)
    }
}
