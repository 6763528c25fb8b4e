//! The cells of a hashed grid.

use crate::math::WorldBox;
use glam::{DVec3, IVec3};

/// A box of cells, both ends included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    first: IVec3,
    last: IVec3,
}

impl Cells {
    #[inline(always)]
    pub fn containing(point: DVec3, per_metre: f64) -> IVec3 {
        // Adding this rounds to a whole number in the low bits, which is far quicker than a conversion.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        const FARTHEST: DVec3 = DVec3::splat((1 << 29) as f64);
        let DVec3 { x, y, z } = (point * per_metre).clamp(-FARTHEST, FARTHEST) + ROUNDER;
        IVec3::new(x.to_bits() as i32, y.to_bits() as i32, z.to_bits() as i32)
    }

    #[inline(always)]
    pub fn covering(region: &WorldBox, per_metre: f64) -> Self {
        Self { first: Self::containing(region.min, per_metre), last: Self::containing(region.max, per_metre) }
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        let size = (self.last - self.first + 1).clamp(IVec3::ZERO, IVec3::splat(1 << 20));
        size.x as u64 * size.y as u64 * size.z as u64
    }

    #[inline(always)]
    pub fn repeat_names(&self) -> bool {
        (self.last - self.first).max_element() >= 1 << 10
    }

    /// A number for a cell that no other within 1,024 cells shares.
    #[inline(always)]
    pub fn name(x: i32, y: i32, z: i32) -> u32 {
        let low = |coordinate: i32| coordinate as u32 & ((1 << 10) - 1);
        low(x) | low(y) << 10 | low(z) << 20
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(u32)) {
        for y in self.first.y..self.last.y + 1 {
            for z in self.first.z..self.last.z + 1 {
                for x in self.first.x..self.last.x + 1 {
                    visit(Self::name(x, y, z));
                }
            }
        }
    }

    /// `slots` is a power of two.
    #[inline(always)]
    pub fn slot(cell: u32, slots: usize) -> usize {
        (u64::from(cell).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 38) as usize & (slots - 1)
    }
}
