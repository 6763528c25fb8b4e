//! The nearest move to a wish that a set of planes allows.

use super::{AT_REST, MAX_PLANES};
use crate::math::{HalfSpace, max, project_3d_at_scale};
use arrayvec::ArrayVec;
use glam::Vec3;

/// As a share of the wish: a move this small is none, and one this near a plane presses on it.
const NEGLIGIBLE: f32 = 1e-4;
/// Metres: a shorter wish has no direction that a float can hold.
const LEAST_WISH: f32 = 1e-12;
/// The square of the longest normal that is left as it is: unit length, and rounding.
const LONGEST_SQUARED: f32 = 1.001;

/// The items whose bits are set.
#[inline(always)]
pub(super) fn chosen<T>(items: &[T], bits: u32) -> impl Iterator<Item = &T> {
    items.iter().enumerate().filter(move |(index, _)| bits & 1 << index != 0).map(|(_, item)| item)
}

/// Limits on a displacement, one for each plane in order. Standing still obeys them all.
#[derive(Clone, Default)]
pub(super) struct Constraints(ArrayVec<HalfSpace<Vec3>, MAX_PLANES>);

impl Constraints {
    /// Lets `normal · displacement` fall to `-room`. A zero normal limits nothing.
    #[inline]
    pub fn push(&mut self, normal: Vec3, room: f32) {
        let scale = if normal.length_squared() > LONGEST_SQUARED { normal.length_recip() } else { 1.0 };
        self.0.push(HalfSpace { normal: normal * scale, offset: if room > AT_REST { -room * scale } else { 0.0 } });
    }

    #[inline]
    pub fn of(&self, bits: u32) -> impl Iterator<Item = &HalfSpace<Vec3>> {
        chosen(&self.0, bits)
    }

    /// Returns the move, and a bit for each limit that holds it back.
    ///
    /// Tolerances are shares of the wish, so that a hundredth of a millimetre slides as a metre does.
    #[inline]
    pub fn project(&self, wish: Vec3) -> (Vec3, u32) {
        let (reached, near) = (self.nearest(wish), NEGLIGIBLE * wish.length());
        let pressed = |limit: &HalfSpace<Vec3>| {
            limit.normal.dot(reached) < limit.offset + near && limit.normal.length_squared() > NEGLIGIBLE * NEGLIGIBLE
        };
        let bits = || self.0.iter().rev().fold(0, |bits, limit| bits << 1 | u32::from(pressed(limit)));
        (reached, if reached == wish { 0 } else { bits() })
    }

    /// A velocity without what these limits block.
    #[inline]
    pub fn unblocked(&self, bits: u32, velocity: Vec3) -> Vec3 {
        Self(self.of(bits).map(|limit| HalfSpace { offset: 0.0, ..*limit }).collect()).nearest(velocity)
    }

    #[inline(always)]
    fn nearest(&self, wish: Vec3) -> Vec3 {
        let length = wish.length();
        let least = max(LEAST_WISH, NEGLIGIBLE * length);
        project_3d_at_scale(wish, &self.0, length).filter(|it| it.length_squared() > least * least).unwrap_or_default()
    }
}
