//! Finding a wall to slide, run or jump on.

use super::CapsuleView;
use crate::geometry::Contact;
use crate::math::Aabb;
use crate::record::{COLLIDER_NEVER_GRAB, RAY_HOLD};
use crate::scene::{SOURCE_CHARACTER, SOURCE_LIGHT};
use glam::Vec3;

/// What a character cannot hang its weight on.
pub(super) const NO_HOLD: u32 = COLLIDER_NEVER_GRAB | SOURCE_CHARACTER | SOURCE_LIGHT;
/// The sine of the angle by which a wall may lean either way: 20°.
const MOST_LEAN: f32 = 0.342;

fn is_wall(contact: &Contact) -> bool {
    contact.normal.y.abs() <= MOST_LEAN && contact.source.flags & NO_HOLD == 0
}

/// Where the nearest wall within `reach` metres of its skin is nearest.
pub(crate) fn nearest(body: &mut CapsuleView, reach: f32) -> Option<Contact> {
    let mut nearest = None::<Contact>;
    body.probe.begin(Aabb::around(Vec3::ZERO, Vec3::splat(reach)));
    body.probe.within(Vec3::ZERO, reach, |contact| {
        if is_wall(&contact) && nearest.is_none_or(|other| contact.offset > other.offset) {
            nearest = Some(contact);
        }
    });
    nearest
}

/// The wall that a level ray from its middle meets. That is a face, so its normal does not swing round a corner.
pub(crate) fn beside(body: &mut CapsuleView, ray: Vec3) -> Option<Contact> {
    body.probe.resume(Aabb::around(Vec3::ZERO, Vec3::ZERO));
    body.probe.ray(RAY_HOLD, Vec3::Y * body.rules.over_feet(0.5 * body.rules.height), ray).filter(is_wall)
}
