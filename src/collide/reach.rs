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
        let depth = max(desc.step_height, desc.snap_distance);
        desc.skin + along_slope + libm::hypotf(self.riser_run(depth) + desc.step_check_distance, depth)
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
