//! A move in passes, as PhysX makes one: up and then across, or across and then down.
//!
//! Each pass is an ordinary move, so steps, creases and ledges are solved as they always are.

use super::air::land;
use super::classify::{classify, support};
use super::mover::{Mover, Pass};
use super::support::Support;
use super::{LEANING, ROUNDING};
use crate::math::{level, max, min};
use crate::record::*;
use glam::Vec3;

/// Chooses the first pass of a move by `own` and `extra`, and returns the part of the move that it makes.
#[inline(never)]
pub(super) fn first(mover: &mut Mover, own: Vec3, extra: Vec3) -> Vec3 {
    let (whole, rounding) = (own + extra, ROUNDING * own.length());
    // What it only rests on cannot be walked on.
    let holds = |ground: &Support| own.y <= rounding && (ground.wedged || mover.rules.is_walkable(ground.tread.normal));
    mover.ground = mover.ground.filter(holds);
    if mover.ground.is_none() && whole.y > rounding {
        (mover.pass, mover.flags) = (Pass::Up, mover.flags | CHARACTER_UNCONSTRAINED_VELOCITY);
        return Vec3::Y * whole.y;
    }
    if whole.y.abs() <= rounding {
        mover.flags |= CHARACTER_STRICT_SNAP;
    }
    whole.with_y(0.0)
}

/// The part of `whole` that the next pass makes, if there is one.
#[inline(never)]
pub(super) fn next(mover: &mut Mover, whole: Vec3) -> Option<Vec3> {
    mover.recentre();
    let (pass, part) = match mover.pass {
        Pass::Up if whole.with_y(0.0) != Vec3::ZERO => (Pass::Over, whole.with_y(0.0)),
        Pass::Across if mover.ground.is_none() => {
            // The ground may have taken it some of the way down before it ended.
            let sunk = max(0.0, -mover.probe.frame.vector_to_local(mover.outcome.displacement.as_vec3()).y);
            (Pass::Down, Vec3::Y * min(0.0, whole.y + sunk))
        }
        _ => return None,
    };
    (mover.pass, mover.thrown) = (pass, false);
    Some(part)
}

/// Starts a stride from the planes that have been found. Its ground is found from those, and not from its last move,
/// so that a character which is put back goes the same way again.
#[inline(never)]
pub(super) fn begin_stride(mover: &mut Mover) {
    mover.thrown = matches!(mover.pass, Pass::Up | Pass::Over);
    if mover.pass != Pass::Across {
        return;
    }
    classify(mover, None, level(mover.wish));
    // Flat feet hover, and a floor may have sunk a little since.
    let hovers = mover.has(CHARACTER_FLAT_FEET) || mover.planes.iter().all(|plane| plane.contact.normal.y <= LEANING);
    match support(mover) {
        Some(ground) if mover.ground.is_none() => mover.thrown = !land(mover, ground, &mut Vec3::default()),
        found => mover.ground = found.or(mover.ground.filter(|_| hovers)),
    }
}
