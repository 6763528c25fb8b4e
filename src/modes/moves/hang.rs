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

/// By how much the sine of a ledge's bend under one hand may be beyond those on each side of it. More is a seam.
const MOST_KINK: f32 = 0.02;
/// In radii, how far a ledge may jut out at a seam for it to go round that.
const MOST_JUT: f32 = 0.5;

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
    tick.hands().edge(aside, -normal, reach, [near - slack, near + slack])
}

/// The ledge in front of it. A finger that is on a seam slips, or feels a corner, so there it goes by one beside that.
fn feel_past_seams(tick: &mut Tick, normal: Vec3, near: f32) -> Option<Edge> {
    let side = Vec3::Y.cross(normal);
    let [middle, left, right] = [0.0, -HAND, HAND].map(|aside| {
        feel(tick, side * aside, normal, near).map(|edge| Edge { point: edge.point - side * aside, ..edge })
    });
    let bend = |edge: &Edge| edge.normal.dot(side);
    let is_kinked = |middle: &Edge| {
        let beyond = |way: f32| [left, right].iter().flatten().all(|it| (bend(middle) - bend(it)) * way > MOST_KINK);
        left.is_some() && right.is_some() && (beyond(1.0) || beyond(-1.0))
    };
    let straighter = [left, right].into_iter().flatten().min_by(|a, b| bend(a).abs().total_cmp(&bend(b).abs()));
    middle.filter(|middle| !is_kinked(middle)).or(straighter)
}

/// Metres per second at which it wishes along a ledge with this normal.
fn sideways(tick: &Tick, normal: Vec3) -> f32 {
    let (wished, most) = (tick.wish.dot(Vec3::Y.cross(normal)), tick.moves.desc.shimmy_speed);
    if wished.abs() > STAYS * tick.wish.with_y(0.0).length() { wished.clamp(-most, most) } else { 0.0 }
}

/// The ledge that it hangs from, if that is still there. Its hands stay where they are unless it goes sideways.
pub(super) fn held(tick: &mut Tick) -> Option<Edge> {
    let (placed, point, _) = tick.moves.grip.in_world(&tick.context.scene.colliders)?;
    let (point, normal) =
        (tick.frame.point_to_local(point).as_vec3(), tick.grip_normal()?.with_y(0.0).try_normalize()?);
    let kept = Edge { point, normal, height: point.y - tick.controller.rules.over_feet(0.0), collider: placed.id };
    let is_near = kept.height > 0.0 && kept.height < height(tick) + tick.controller.rules.height;
    let found = is_near.then(|| feel_past_seams(tick, normal, kept.height))??;
    Some(if sideways(tick, normal) == 0.0 { kept } else { found })
}

pub(super) fn hold(tick: &mut Tick, edge: &Edge) {
    tick.hold(MODE_HANG, edge.collider, edge.point, edge.normal);
}

pub(super) fn request(tick: &mut Tick, edge: &Edge) -> Request {
    let (desc, dt, side) = (tick.moves.desc, tick.context.dt, Vec3::Y.cross(edge.normal));
    let wished = sideways(tick, edge.normal);
    let mut way = side * (wished * dt);
    let goes_on = |next: Edge| next.normal.dot(edge.normal) > 0.0 && (next.point - edge.point).dot(side) * wished > 0.0;
    let (stride, mut edge) = (max(way.length(), CLEARANCE), *edge);
    if way != Vec3::ZERO {
        let (shoulder, Edge { normal, height, .. }) = (tick.extent(side * wished.signum()), edge);
        let most_jut = MOST_JUT * tick.controller.rules.capsule.radius;
        let mut ahead =
            |by: f32| feel(tick, side * (stride + by).copysign(wished), normal, height).filter(|it| goes_on(*it));
        if ahead(HAND).or_else(|| ahead(2.0 * HAND)).is_none() {
            way = Vec3::ZERO;
        } else if let Some(next) = ahead(shoulder + HAND) {
            // It leans out in time for what juts, which would catch its shoulder.
            let jut = (next.point - edge.point).dot(normal);
            edge.point += normal * if jut < most_jut { max(0.0, jut) } else { 0.0 };
        }
    }
    let height = height(tick);
    way += way_to(&tick.hands(), &edge, height).clamp_length_max(desc.mantle_speed * dt);
    tick.request(way, tick.rate_of(way), Tick::facing(edge.normal))
}
