//! A stride over open ground, which needs no sweep.

use super::STEP_SLACK;
use super::mover::Mover;
use super::settle::AT_REST;
use super::support::Support;
use crate::geometry::{Crossing, GENTLE_EDGE};
use crate::math::min;
use crate::record::*;
use crate::scene::SOURCE_CHARACTER;
use glam::Vec3;

/// Metres by which the ground may bend up or down within a stride.
pub(super) const BEND: f32 = 0.03;

impl Mover<'_> {
    /// Tries to go to `to`, where the ground that it stands on leads. If it returns false, nothing has changed.
    #[inline(always)]
    pub fn glide(&mut self, to: Vec3) -> bool {
        let Some(from) = &self.ground else { return false };
        let (desc, radius) = (&self.rules.desc, self.rules.capsule.radius);
        let rolling = from.on_edge && (self.at - from.point).dot(from.normal) < GENTLE_EDGE * radius;
        if rolling
            || from.wedged
            || self.rules.launch.is_some()
            || (to - self.at).length_squared() > 4.0 * radius * radius
        {
            return false;
        }
        let crossing = Crossing {
            from: self.at,
            to,
            band: min(min(BEND, 0.1 * radius), min(desc.step_height, desc.snap_distance) + STEP_SLACK),
            least_y: self.rules.least_ground_y,
            on_edges: !self.has(CHARACTER_FLAT_FEET | CHARACTER_LEDGE_GUARD) && desc.perch_radius < 0.0,
        };
        let unfit = COLLIDER_NEVER_GROUND | COLLIDER_NEVER_STEP | SOURCE_CHARACTER;
        let Some((height, floor)) = self.probe.rest(&crossing).filter(|(_, floor)| floor.source.flags & unfit == 0)
        else {
            return false;
        };
        self.at = if height.abs() < AT_REST { to } else { to + Vec3::Y * height };
        self.probe.record_crossing(&crossing, self.at);
        self.ground = Some(Support { normal: floor.face, ..Support::on_face(&floor) });
        true
    }
}
