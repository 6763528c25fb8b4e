//! Hanging from a ledge, and going along it hand over hand.

use super::tick::Tick;
use crate::collide::{CLEARANCE, Edge, Hands, Request};
use crate::math::max;
use crate::record::*;
use glam::Vec3;

/// Metres from its axis to the hand that leads, which must have some ledge to go to.
const HAND: f32 = 0.1;
/// The sine of the wish's angle from head-on up to which it does not go sideways: 30°.
const STAYS: f32 = 0.5;

/// Metres from its feet to a ledge that it hangs from.
pub(super) fn height(tick: &Tick) -> f32 {
    tick.controller.rules.height + tick.moves.desc.hang_reach
}

/// The way to where it hangs from an edge, with its feet `height` below that.
pub(super) fn way_to(hands: &Hands, edge: &Edge, height: f32) -> Vec3 {
    hands.beside(edge) + Vec3::Y * (edge.height - height)
}

fn feel(tick: &mut Tick, aside: Vec3, normal: Vec3, near: f32) -> Option<Edge> {
    let (reach, slack) = (tick.moves.desc.mantle_reach, tick.controller.rules.capsule.radius);
    tick.hands().edge(aside, -normal.with_y(0.0).try_normalize()?, reach, [near - slack, near + slack])
}

/// The ledge that it hangs from, if that is still there.
pub(super) fn held(tick: &mut Tick) -> Option<Edge> {
    let (_, point, _) = tick.moves.grip.in_world(&tick.context.scene.colliders)?;
    let near = tick.frame.point_to_local(point).y as f32 - tick.controller.rules.over_feet(0.0);
    let normal = tick.grip_normal().filter(|_| near > 0.0 && near < height(tick) + tick.controller.rules.height)?;
    feel(tick, Vec3::ZERO, normal, near)
}

pub(super) fn hold(tick: &mut Tick, edge: &Edge) {
    tick.hold(MODE_HANG, edge.collider, edge.point, edge.normal);
}

pub(super) fn request(tick: &mut Tick, edge: &Edge) -> Request {
    let (desc, dt, side) = (tick.moves.desc, tick.context.dt, Vec3::Y.cross(edge.normal));
    let wished = tick.wish.dot(side);
    let wished = if wished.abs() > STAYS * tick.wish.with_y(0.0).length() { wished } else { 0.0 };
    let mut way = side * (wished.clamp(-desc.shimmy_speed, desc.shimmy_speed) * dt);
    let goes_on = |next: Edge| next.normal.dot(edge.normal) > 0.0 && (next.point - edge.point).dot(side) * wished > 0.0;
    let lead = side * (max(way.length(), CLEARANCE) + HAND).copysign(wished);
    if way != Vec3::ZERO && !feel(tick, lead, edge.normal, edge.height).is_some_and(goes_on) {
        way = Vec3::ZERO;
    }
    let height = height(tick);
    way += way_to(&tick.hands(), edge, height).clamp_length_max(desc.mantle_speed * dt);
    tick.request(way, way / dt, Tick::facing(edge.normal))
}
