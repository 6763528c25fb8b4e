//! Getting out of overlap. The way out is swept like any move, and adds nothing to the velocity.

use super::MAX_PLANES;
use super::mover::Mover;
use super::support::Plane;
use crate::geometry::SINK;
use crate::math::{HalfSpace, max, project_3d};
use crate::record::{CHARACTER_ALWAYS_RECOVER, RAY_PUSH, STATE_CRUSHED, STATE_STUCK};
use crate::scene::{SOURCE_CHARACTER, SOURCE_LIGHT, SOURCE_MOVER};
use arrayvec::ArrayVec;
use glam::Vec3;

/// The most pushes in one recovery. Each can meet new planes.
const MAX_ROUNDS: usize = 6;
/// The share of its depth to which the least overlap is found.
const PRECISION: f32 = 1e-3;
/// Metres by which a recovery may go further than it had to.
const SLACK: f32 = 0.02;
/// Overlap with characters is left to the crowd rules, which part them gently; and with a light body, to its host.
const YIELDING: u32 = SOURCE_CHARACTER | SOURCE_LIGHT;

/// The planes that have none of these flags.
fn planes_without<'a>(mover: &'a Mover, flags: u32) -> impl Iterator<Item = &'a Plane> {
    mover.planes.iter().filter(move |plane| plane.contact.source.flags & flags == 0)
}

#[inline]
fn depth(mover: &Mover, without: u32) -> f32 {
    planes_without(mover, without).fold(0.0, |depth, plane| max(depth, -plane.contact.gap(mover.at)))
}

#[inline]
pub(super) fn recover(mover: &mut Mover) {
    let without = if mover.has(CHARACTER_ALWAYS_RECOVER) { 0 } else { YIELDING };
    if depth(mover, without) > 0.5 * SINK {
        push_out(mover, without);
    }
}

#[inline(never)]
fn push_out(mover: &mut Mover, mut without: u32) {
    let (skin, start) = (mover.rules.desc.skin, mover.at);
    for _ in 0..MAX_ROUNDS {
        // A character cannot squeeze it into anything.
        if without & YIELDING == 0 && way_out(mover, without).1 > 0.0 {
            without |= YIELDING;
        }
        let (mut push, overlap) = way_out(mover, without);
        let platform =
            planes_without(mover, YIELDING).find(|plane| plane.contact.source.flags & SOURCE_MOVER != 0).copied();
        if let Some(plane) = platform.filter(|_| overlap > skin && without & SOURCE_MOVER == 0) {
            // With no room between a platform and fixed scenery, it keeps out of the scenery and is crushed.
            mover.outcome.crushed_by = Some(plane.contact.source.id);
            mover.outcome.flags |= STATE_CRUSHED;
            without |= SOURCE_MOVER;
            push = way_out(mover, without).0;
        }
        if push == Vec3::ZERO {
            break;
        }
        mover.probe.ignore(without);
        let hit = mover.advance(RAY_PUSH, push);
        mover.probe.ignore(0);
        mover.find_planes();
        // What stopped it may be an edge that a deeper plane hides.
        hit.into_iter().for_each(|(_, contact)| mover.add_plane(contact));
        if depth(mover, without) <= 0.5 * SINK {
            come_back(mover, start, without);
            break;
        }
    }
    if depth(mover, without) > skin {
        mover.outcome.flags |= STATE_STUCK;
    }
}

/// Planes stand for edges too, and the way out from between two edges is far shorter than from between their planes.
fn come_back(mover: &mut Mover, start: Vec3, without: u32) {
    let limit = |plane: &Plane| HalfSpace { normal: mover.unlocked(plane.contact.normal), offset: 0.0 };
    let limits: ArrayVec<_, MAX_PLANES> = planes_without(mover, without).map(limit).collect();
    let Some(back) = project_3d(start - mover.at, &limits).filter(|back| back.length() > SLACK) else { return };
    mover.probe.ignore(without);
    let hit = mover.probe.sweep(RAY_PUSH, mover.at, back);
    mover.probe.ignore(0);
    if let Some((time, _)) = hit.filter(|(time, _)| time * back.length() > SLACK) {
        mover.at += back * time;
        mover.find_planes();
    }
}

/// The shortest push that clears every plane or, failing that, leaves the least overlap; and that overlap.
fn way_out(mover: &Mover, without: u32) -> (Vec3, f32) {
    let depth = depth(mover, without);
    // The way out of a narrow wedge is long, and better not taken in one leap.
    let longest = max(4.0 * depth, mover.rules.capsule.radius);
    let leaving = |overlap: f32| {
        let limit = |plane: &Plane| HalfSpace {
            normal: mover.unlocked(plane.contact.normal),
            offset: -plane.contact.gap(mover.at) - overlap,
        };
        let limits: ArrayVec<_, MAX_PLANES> = planes_without(mover, without).map(limit).collect();
        project_3d(Vec3::ZERO, &limits).filter(|push| push.length() <= longest)
    };
    if let Some(push) = leaving(0.0) {
        return (push, 0.0);
    }
    let (mut too_little, mut enough, mut push) = (0.0, depth, Vec3::ZERO);
    while enough - too_little > max(SINK, PRECISION * depth) {
        let middle = 0.5 * (too_little + enough);
        match leaving(middle) {
            Some(found) => (enough, push) = (middle, found),
            None => too_little = middle,
        }
    }
    (push, enough)
}
