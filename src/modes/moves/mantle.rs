//! Mantling and vaulting: going along a way that has been proved free, and that moves with its ledge.

use super::state::Climb;
use super::tick::Tick;
use crate::collide::{Edge, Request, Way};
use crate::math::{max, min};
use crate::record::*;
use arrayvec::ArrayVec;
use glam::Vec3;

/// In radii: how far behind its way it may be held before it gives up.
const MOST_LAG: f32 = 0.5;
/// Metres per second. With no speed it would never end.
const LEAST_SPEED: f32 = 0.01;

/// The displacements, in the world, to each corner that it passes in a tick. To cut one would run it into the edge.
pub(super) type Corners = ArrayVec<Vec3, 4>;

pub(super) fn start(tick: &mut Tick, mode: u32, edge: &Edge, [back, top, over, end]: Way, speed: f32) {
    tick.hold(mode, edge.collider, edge.point, edge.normal);
    let turn = tick.context.scene.colliders.get(edge.collider).map(|it| it.pose().rotation).unwrap_or_default();
    let corners =
        [Vec3::ZERO, back, top, over, end].map(|at| turn.conjugate() * tick.frame.vector_to_world(at - edge.point));
    tick.moves.climb = Climb { corners, travelled: 0.0, speed: speed.clamp(LEAST_SPEED, LIMITS.speed) };
}

/// The place that is this many metres along, and how many corners come before it.
fn along(climb: &Climb, mut distance: f32) -> (Vec3, usize) {
    for (index, leg) in climb.corners.windows(2).enumerate() {
        let length = leg[0].distance(leg[1]);
        if distance < length {
            return (leg[0].lerp(leg[1], distance / length), index + 1);
        }
        distance -= length;
    }
    (climb.corners[4], 4)
}

/// From where it is to a place on its way, in the world; `None` if the ledge has gone.
fn way_to(tick: &Tick, place: Vec3) -> Option<Vec3> {
    let (placed, grip, _) = tick.moves.grip.in_world(&tick.context.scene.colliders)?;
    Some((grip - tick.frame.origin).as_vec3() + placed.pose().rotation * place)
}

/// Whether nothing has kept it from its way.
pub(super) fn is_on_course(tick: &Tick) -> bool {
    let lag = way_to(tick, along(&tick.moves.climb, tick.moves.climb.travelled).0);
    lag.is_some_and(|lag| lag.length() <= MOST_LAG * tick.controller.rules.capsule.radius)
}

pub(super) fn request(tick: &mut Tick, corners: &mut Corners) -> Request {
    let (climb, dt) = (tick.moves.climb, tick.context.dt);
    let travelled = min(climb.travelled + climb.speed * dt, climb.length());
    tick.moves.climb.travelled = travelled;
    let ((_, first), (place, last)) = (along(&climb, climb.travelled), along(&climb, travelled));
    corners.extend(climb.corners[first..last.max(first)].iter().filter_map(|&corner| way_to(tick, corner)));
    let way = tick.frame.vector_to_local(way_to(tick, place).unwrap_or_default());
    // What it has been held back by is made up gradually, and is no part of its velocity.
    let way = if corners.is_empty() { way.clamp_length_max(2.0 * climb.speed * dt) } else { way };
    tick.request(
        way,
        tick.rate_of(way).clamp_length_max(climb.speed),
        Tick::facing(tick.grip_normal().unwrap_or_default()),
    )
}

/// At the end of its way it stands, or falls on behind what it has vaulted.
pub(super) fn finish(tick: &mut Tick) {
    let climb = tick.moves.climb;
    if climb.travelled < climb.length() {
        return;
    }
    let ahead = -tick.grip_normal().unwrap_or_default().with_y(0.0);
    if tick.moves.mode == MODE_VAULT {
        tick.set_velocity(ahead * min(climb.speed, max(0.0, tick.wish.dot(ahead))));
        tick.let_go();
    } else {
        tick.step_down(tick.wish.with_y(0.0).clamp_length_max(climb.speed));
    }
}
