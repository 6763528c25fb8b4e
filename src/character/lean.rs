//! Leaning on a rigid body: where that pushes it, and staying in touch as it gives way.

use super::{Context, Controller};
use crate::collide::{CapsuleView, Scratch, TOUCH, Touch};
use crate::geometry::{Convex, Solid};
use crate::math::Aabb;
use crate::record::HIT_WALL;
use glam::Vec3;

/// A body that moves off as fast as it is followed blocks nothing, and is pushed all the same. So once a
/// character has been blocked by one, the bodies that it ends its moves against count among its touches.
pub(crate) fn keep_leaning(
    controller: &mut Controller,
    context: &Context,
    scratch: &mut Scratch,
    is_body: impl Fn(u64) -> bool,
) {
    let against_body = |touch: &Touch| touch.is(HIT_WALL) && is_body(touch.id);
    let (leaning, asked) = (controller.extras().leaning, controller.extras().asked);
    if leaning {
        let CapsuleView { mut probe, rules, touches, .. } = controller.body(context, &mut scratch.workspace);
        let frame = probe.frame;
        probe.begin(Aabb::default());
        probe.touching(Vec3::ZERO, TOUCH, |contact| {
            let (normal, point) = (frame.vector_to_world(contact.normal), frame.vector_to_world(contact.point));
            let touch = Touch::new(contact.source.id, contact.triangle, HIT_WALL, normal, point).by(contact.part);
            let upright = contact.normal.y.abs() < rules.least_ground_y;
            let known = touches.iter().any(|known| known.id == touch.id);
            if upright && !known && !touches.is_full() && normal.dot(asked) < 0.0 && against_body(&touch) {
                touches.insert(0, touch);
            }
        });
    }
    controller.extras().leaning = controller.touches.iter().any(against_body);
}

/// Where a touch pushes a body with this centre of mass. Both are from the character's lower centre.
/// A flat side touches over an area, and bears on the part of that which is nearest to the centre.
pub(crate) fn point_of_push(controller: &Controller, touch: &Touch, centre: Vec3) -> Vec3 {
    let (Touch { point, normal, .. }, skin) = (*touch, controller.rules.desc.skin);
    let Some(part) = controller.rules.parts(controller.axes()).nth(touch.part().into()) else { return point };
    let in_line = centre + normal * normal.dot(point - centre);
    let nearest = part.convex.closest_to(&Convex::Solid(Solid::point(in_line)), Vec3::ZERO, -normal).point;
    if normal.dot(nearest - point) < 2.0 * skin { nearest - normal * skin } else { point }
}
