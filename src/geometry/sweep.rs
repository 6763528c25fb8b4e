//! Sweeping a capsule past convex pieces, with the closest-point routines alone.
//!
//! Each piece remembers the last plane that separated it from the capsule. A move that obeys that plane cannot
//! hit the piece, so most pieces cost two dot products. Otherwise the capsule goes to the plane and measures
//! again: distance is convex along a line, so these Newton steps never overshoot.

use super::triangles::Triangles;
use super::{Capsule, Closest, Solid};
use crate::math::{LANES, Lanes, LanesExt, Vectors, max, min};
use glam::Vec3;

/// Metres that a move must cut into the skin to count as a hit. Less is rounding, as at a flat seam.
pub(crate) const SINK: f32 = 5e-4;
/// Newton steps for one piece. A grazing move converges slowest, and is taken to hit where these run out.
const MAX_STEPS: usize = 24;
/// The least share of a move that ends the search, since a float cannot tell shares apart that are any closer.
const FINEST_SHARE: f32 = 1e-7;

/// A straight move of the capsule's lower centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub from: Vec3,
    pub delta: Vec3,
    /// Metres that it must cut in to count as a hit.
    pub sink: f32,
    /// A Newton step shorter than this share of `delta` ends the search.
    pub settled: f32,
}

impl Sweep {
    /// `precision` is the step, in metres, that ends the search. The error is about its square over the radius.
    #[inline]
    pub fn new(from: Vec3, delta: Vec3, sink: f32, precision: f32) -> Self {
        Self { from, delta, sink, settled: max(precision / delta.length(), FINEST_SHARE) }
    }
}

/// Triangles, each with a separating plane: at `x`, the gap to it is at least `normal · x - offset`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub triangles: Triangles,
    pub source: [u32; LANES],
    pub normal: Vectors,
    pub offset: Lanes,
    /// Where the plane touches the triangle.
    pub point: Vectors,
    /// The offset for the triangle's own plane, which also separates.
    face_offset: Lanes,
}

impl Block {
    /// Takes each triangle's own plane as its first separating plane.
    #[inline]
    pub fn prepare(&mut self, capsule: Capsule) {
        let Triangles { corners, normal, .. } = self.triangles;
        let lowest = (normal.y * Lanes::splat(capsule.length)).lesser(Lanes::ZERO);
        let offset = normal.dot(corners[0]) - lowest + Lanes::splat(capsule.radius);
        self.face_offset = self.triangles.filled().select(offset, Lanes::splat(f32::NEG_INFINITY));
        (self.normal, self.offset) = (normal, self.face_offset);
    }

    /// Replaces the planes of the masked lanes by the exact ones for the capsule at `at`.
    #[inline]
    pub fn measure(&mut self, capsule: Capsule, at: Vectors, lanes: Lanes) {
        let found = if capsule.length == 0.0 {
            self.triangles.closest_to_point(at)
        } else {
            self.triangles.closest(at, Lanes::splat(capsule.length))
        };
        let offset = found.normal.dot(at) - (found.distance - Lanes::splat(capsule.radius));
        self.normal = Vectors::select(lanes, found.normal, self.normal);
        self.point = Vectors::select(lanes, found.point, self.point);
        self.offset = lanes.select(offset, self.offset);
    }

    #[inline(always)]
    pub fn gap(&self, at: Vectors) -> Lanes {
        self.normal.dot(at) - self.offset
    }

    #[inline(always)]
    pub fn face_gap(&self, at: Vectors) -> Lanes {
        self.triangles.normal.dot(at) - self.face_offset
    }

    /// A bit for each lane within `margin` of the capsule. Their planes are then exact.
    #[inline]
    pub fn touching(&mut self, capsule: Capsule, at: Vec3, margin: f32) -> u32 {
        let (at, margin) = (Vectors::splat(at), Lanes::splat(margin));
        let near = self.gap(at).greater(self.face_gap(at)).simd_lt(margin);
        if near.none() {
            return 0;
        }
        self.measure(capsule, at, near);
        (near & self.gap(at).simd_lt(margin)).to_bitmask()
    }

    /// The share of the move at which each lane is hit, or infinity. A hit lane's plane is then the one that was hit.
    #[inline]
    pub fn sweep(&mut self, capsule: Capsule, sweep: &Sweep) -> Lanes {
        let (from, delta) = (Vectors::splat(sweep.from), Vectors::splat(sweep.delta));
        let (sink, half_sink) = (Lanes::splat(-sweep.sink), Lanes::splat(-0.5 * sweep.sink));
        let mut times = Lanes::splat(f32::INFINITY);
        let mut active = self.face_gap(from).lesser(self.face_gap(from + delta)).simd_lt(sink)
            & self.gap(from).lesser(self.gap(from + delta)).simd_lt(sink);
        if active.none() {
            return times;
        }

        // A lane that starts sunk in may stay so, but may not go deeper.
        let sunk = active & self.gap(from).simd_lt(half_sink);
        if sunk.any() {
            self.measure(capsule, from, sunk);
        }
        let hit_gap = sink.lesser(self.gap(from) + half_sink);
        let mut measured = sunk.select(Lanes::ZERO, Lanes::splat(f32::NEG_INFINITY));
        for step in 1..=MAX_STEPS {
            let (room, closing) = (self.gap(from) - hit_gap, -self.normal.dot(delta));
            let time = room / closing;
            active &= closing.simd_gt(room) & closing.simd_gt(Lanes::ZERO);
            let settled = (time - measured).simd_lt(Lanes::splat(sweep.settled));
            let arrived = if step == MAX_STEPS { active } else { active & settled };
            times = arrived.select(time, times);
            active ^= arrived;
            if active.none() {
                break;
            }
            measured = active.select(time, Lanes::ZERO);
            self.measure(capsule, from + delta * measured, active);
        }
        times
    }
}

/// A solid with its separating plane, as for a lane of a [`Block`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub solid: Solid,
    pub source: u32,
    pub normal: Vec3,
    pub offset: f32,
    pub point: Vec3,
    pub flat: f32,
    measured_at: Vec3,
}

impl Piece {
    #[inline(always)]
    pub fn new(solid: Solid, source: u32, capsule: Capsule, at: Vec3) -> Self {
        let Closest { distance, normal, point, flat } = solid.closest(at, capsule.length);
        let offset = normal.dot(at) - (distance - capsule.radius);
        Self { solid, source, normal, offset, point, flat, measured_at: at }
    }

    #[inline(never)]
    fn measure_afresh(&mut self, capsule: Capsule, at: Vec3) {
        let Closest { distance, normal, point, flat } = self.solid.closest(at, capsule.length);
        (self.normal, self.point, self.flat, self.measured_at) = (normal, point, flat, at);
        self.offset = normal.dot(at) - (distance - capsule.radius);
    }

    #[inline]
    pub fn touching(&mut self, capsule: Capsule, at: Vec3, margin: f32) -> bool {
        self.gap(at) < margin && {
            self.measure(capsule, at);
            self.gap(at) < margin
        }
    }
}

impl Separated<Capsule> for Piece {
    #[inline(always)]
    fn plane(&self) -> (Vec3, f32) {
        (self.normal, self.offset)
    }

    #[inline(always)]
    fn measured_at(&self) -> Vec3 {
        self.measured_at
    }

    #[inline]
    fn measure(&mut self, capsule: Capsule, at: Vec3) {
        let moved = at - self.measured_at;
        let apart = moved.abs().element_sum();
        // Over a flat face the plane stays, and only its point moves.
        if apart < self.flat && self.gap(at) > -capsule.radius {
            self.point += moved - self.normal * self.normal.dot(moved);
            (self.flat, self.measured_at) = (self.flat - apart, at);
        } else if apart > 0.0 {
            self.measure_afresh(capsule, at);
        }
    }
}

/// A piece with the last plane that separated it from a body.
pub(super) trait Separated<Body: Copy> {
    /// A normal and an offset.
    fn plane(&self) -> (Vec3, f32);

    fn measured_at(&self) -> Vec3;

    /// Makes the plane exact for the body at `at`.
    fn measure(&mut self, body: Body, at: Vec3);

    #[inline(always)]
    fn gap(&self, at: Vec3) -> f32 {
        self.plane().0.dot(at) - self.plane().1
    }

    /// The share of the move at which it is hit, if that is less than `before`.
    #[inline]
    fn sweep(&mut self, body: Body, sweep: &Sweep, before: f32) -> Option<f32> {
        let Sweep { from, delta, sink, settled } = *sweep;
        if min(self.gap(from), self.gap(from + delta)) >= -sink {
            return None;
        }
        if self.gap(from) < -0.5 * sink {
            self.measure(body, from);
        }
        let hit_gap = min(-sink, self.gap(from) - 0.5 * sink);
        let mut measured = if self.measured_at() == from { 0.0 } else { f32::NEG_INFINITY };
        for step in 1.. {
            let (room, closing) = (self.gap(from) - hit_gap, -self.plane().0.dot(delta));
            let time = room / closing;
            if closing <= max(room, 0.0) || time >= before {
                break;
            }
            if time - measured < settled || step == MAX_STEPS {
                return Some(time);
            }
            measured = time;
            self.measure(body, from + delta * time);
        }
        None
    }
}
