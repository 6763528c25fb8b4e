//! The probes that find the tread behind a steep contact, and the floor below an edge.
//!
//! The limit is on the tread's height over the ground that it came from, never on the capsule's own lift,
//! so it does not depend on the radius, the speed or the tick rate.

use super::STEP_SLACK;
use super::mover::Mover;
use super::support::Tread;
use crate::geometry::Contact;
use crate::math::{level, max, min, with_height};
use crate::record::*;
use crate::scene::SOURCE_CHARACTER;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// The most downward rays that look for one tread or floor.
const MAX_RAYS: u32 = 8;
/// The most heights at which it looks for a ledge.
const MAX_LEVELS: usize = 8;
/// Rounds a count of rays up, unless it is whole but for rounding.
const ROUND_UP: f32 = 0.99;
/// Metres from a surface at which a probe starts.
const STAND_OFF: f32 = 0.02;

/// The reason is a `BLOCKED_` value.
pub(super) type TreadOrReason = std::result::Result<Tread, u32>;

/// Metres by which it may rise onto this contact.
#[inline]
pub(super) fn step_limit(mover: &Mover, contact: &Contact) -> f32 {
    STEP_SLACK
        + if contact.source.flags & COLLIDER_NEVER_STEP != 0 { 0.0 } else { mover.rules.step_height(contact.part) }
}

/// How far across a steep face runs while it rises by `height`.
fn run_of(mover: &Mover, face: Vec3, height: f32) -> f32 {
    if mover.rules.is_walkable(face) || face.y <= 0.0 { 0.0 } else { height * face.y / level(face).length() }
}

/// The first floor under evenly spaced points that go from `start` to `start + span`, if within `drop` of them.
fn first_floor(mover: &mut Mover, start: Vec3, span: Vec3, drop: f32) -> Option<Contact> {
    let count = ((span.length() / mover.rules.desc.step_check_distance + ROUND_UP) as u32).clamp(1, MAX_RAYS);
    (1..=count).find_map(|index| {
        let from = start + span * (index as f32 / count as f32);
        mover.probe.ray(RAY_STEP_TREAD, from, Vec3::NEG_Y * drop).filter(|hit| mover.is_floor(hit))
    })
}

/// The tread behind a steep contact that is `above` the ground, if that is within a step and has room.
pub(super) fn behind(mover: &mut Mover, contact: &Contact, above: f32) -> TreadOrReason {
    let (CharacterDesc { step_height, step_check_distance: depth, .. }, height) =
        (mover.rules.desc, mover.rules.height);
    let limit = step_limit(mover, contact);
    let spare = limit - max(0.0, above);
    if spare < 0.0 {
        return Err(BLOCKED_WALL);
    }
    let inward = -with_height(level(contact.normal).normalize_or_zero(), 0.0);
    let top = contact.point + Vec3::Y * spare;
    let mut reach = run_of(mover, contact.face, spare) + depth;
    let mut tread = mover.rules.is_walkable(contact.face).then(|| Tread::of_face(contact));
    if let Some(hit) = mover.probe.ray(RAY_STEP_CLEARANCE, top - inward * STAND_OFF, inward * (reach + STAND_OFF)) {
        let free = (hit.point - top).dot(inward);
        if mover.is_floor(&hit) && free > 0.0 {
            // The tread is a ramp, which rises through the ray.
            tread = tread.or(Some(Tread { normal: Vec3::Y, point: contact.point }));
        } else if free < depth {
            return Err(if free > STEP_SLACK { BLOCKED_NO_TREAD } else { BLOCKED_WALL });
        }
        reach = max(depth, free - 0.5 * depth);
    }
    let (tread, over) = match tread {
        Some(tread) => (tread, top + inward * depth),
        None => {
            let floor = first_floor(mover, top, inward * reach, limit + step_height).ok_or(BLOCKED_NO_TREAD)?;
            (Tread::of_face(&floor), floor.point.with_y(top.y))
        }
    };
    // Without this, each rung of a ladder would be a step from the one below.
    let head = Vec3::Y * max(0.0, height - tread.height_of(over));
    match mover.probe.ray(RAY_STEP_CLEARANCE, over, head) {
        Some(hit) if hit.source.flags & COLLIDER_ONE_WAY == 0 && !mover.is_floor(&hit) => Err(BLOCKED_NO_HEADROOM),
        _ => Ok(tread.over(contact.point, spare)),
    }
}

/// The floor on the near side of an edge, if it is within `drop` below.
pub(super) fn floor_below(mover: &mut Mover, edge: &Contact, drop: f32) -> Option<Contact> {
    let outward = with_height(level(edge.normal).try_normalize()?, 0.0);
    let run = run_of(mover, edge.normal, drop) + mover.rules.desc.step_check_distance;
    let overhang =
        if mover.rules.shape.is_some() { mover.base_of(edge).1 } else { level(mover.at - edge.point).length() };
    let reach = max(overhang, min(run, 2.0 * mover.rules.capsule.radius));
    let above = 0.5 * max(0.0, mover.at.y - edge.point.y);
    first_floor(mover, edge.point + Vec3::Y * above, outward * reach, above + drop + STEP_SLACK)
}

/// The way across the map that leads square off the edge of a floor. It is zero on the floor itself.
pub(super) fn outward(ledge: &Contact) -> Vec2 {
    let along = ledge.normal.cross(ledge.face);
    if ledge.on_face() { Vec2::ZERO } else { level(Vec3::Y.cross(along)).normalize_or_zero() }
}

/// The point nearest its axis, along the ground, on the floors that are within `drop` of an edge's height.
pub(super) fn nearest_ledge(mover: &mut Mover, edge: &Contact, drop: f32) -> Option<Contact> {
    let (at, rules, deepest) = (mover.at, mover.rules, drop + mover.rules.capsule.radius);
    let is_floor = |other: &Contact| {
        rules.is_walkable(other.face)
            && other.source.flags & (COLLIDER_NEVER_GROUND | SOURCE_CHARACTER) == 0
            && (other.point.y - edge.point.y).abs() <= drop + STEP_SLACK
    };
    // Each floor is asked from its own level. From higher up, its highest corner would seem the nearest.
    let mut depths: ArrayVec<f32, MAX_LEVELS> = ArrayVec::new();
    mover.probe.within(at, deepest, |other| {
        let depth = || (Tread::of_face(&other).height_of(at) - STAND_OFF).clamp(0.0, deepest);
        let is_near = level(other.point - at).length() <= deepest;
        if is_floor(&other) && is_near && depths.iter().all(|known| (known - depth()).abs() > 0.5 * STAND_OFF) {
            _ = depths.try_push(depth());
        }
    });
    let (mut nearest, mut least) = (None, f32::INFINITY);
    for beside in depths.into_iter().map(|depth| at - Vec3::Y * depth) {
        mover.probe.within(beside, 0.0, |other| {
            if is_floor(&other)
                && Tread::of_face(&other).height_of(beside).abs() < 2.0 * STAND_OFF
                && other.gap(beside) < least
            {
                (nearest, least) = (Some(other), other.gap(beside));
            }
        });
    }
    nearest
}

/// Whether a walkable face leads up to an edge that is `height` above the ground, so that it is no step.
pub(super) fn tops_a_ramp(mover: &mut Mover, edge: &Contact, height: f32) -> bool {
    let outward = with_height(level(edge.normal).normalize_or_zero(), 0.0) * mover.rules.capsule.radius;
    let inward = -outward * (1.0 + STEP_SLACK / mover.rules.capsule.radius);
    let face = mover.probe.ray(RAY_STEP_CLEARANCE, edge.point - Vec3::Y * (0.5 * height) + outward, inward);
    face.is_some_and(|face| mover.rules.is_walkable(face.normal))
}
