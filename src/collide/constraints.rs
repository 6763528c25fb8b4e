//! The nearest move to a wish that a set of planes allows.

use super::{AT_REST, MAX_PLANES};
use crate::math::{HalfSpace, max, project_3d};
use arrayvec::ArrayVec;
use glam::Vec3;

/// As a share of the wish: a move this small is none, and one this near a plane presses on it.
const NEGLIGIBLE: f32 = 1e-4;
/// Metres: a shorter wish has no direction that a float can hold.
const LEAST_WISH: f32 = 1e-12;

/// Limits on a displacement, one for each plane in order. Standing still obeys them all.
#[derive(Clone, Default)]
pub(super) struct Constraints(ArrayVec<HalfSpace<Vec3>, MAX_PLANES>);

impl Constraints {
    /// Lets `normal · displacement` fall to `-room`. A zero normal limits nothing.
    #[inline]
    pub fn push(&mut self, normal: Vec3, room: f32) {
        let scale = 1.0 / max(1.0, normal.length());
        self.0.push(HalfSpace { normal: normal * scale, offset: if room > AT_REST { -room * scale } else { 0.0 } });
    }

    /// Those whose bits are set.
    #[inline]
    pub fn of(&self, bits: u32) -> impl Iterator<Item = &HalfSpace<Vec3>> {
        self.0.iter().enumerate().filter(move |(index, _)| bits & 1 << index != 0).map(|(_, limit)| limit)
    }

    /// Returns the move, and a bit for each limit that holds it back.
    ///
    /// It is solved at unit length, so that a hundredth of a millimetre slides as a metre does.
    #[inline]
    pub fn project(&self, wish: Vec3) -> (Vec3, u32) {
        let length = wish.length();
        if length < LEAST_WISH {
            return (Vec3::ZERO, 0);
        }
        let scaled = |limit: &HalfSpace<Vec3>| HalfSpace { offset: limit.offset / length, ..*limit };
        let (limits, direction): (ArrayVec<_, MAX_PLANES>, _) = (self.0.iter().map(scaled).collect(), wish / length);
        let reached = project_3d(direction, &limits).unwrap_or_default();
        if reached == direction {
            return (wish, 0);
        }
        let pressed = |limit: &HalfSpace<Vec3>| {
            limit.normal.dot(reached) < limit.offset + NEGLIGIBLE && limit.normal.length() > NEGLIGIBLE
        };
        let bits = limits.iter().rev().fold(0, |bits, limit| bits << 1 | u32::from(pressed(limit)));
        (if reached.length() < NEGLIGIBLE { Vec3::ZERO } else { reached * length }, bits)
    }

    /// A velocity without what these limits block.
    #[inline]
    pub fn unblocked(&self, bits: u32, velocity: Vec3) -> Vec3 {
        Self(self.of(bits).map(|limit| HalfSpace { offset: 0.0, ..*limit }).collect()).project(velocity).0
    }
}
