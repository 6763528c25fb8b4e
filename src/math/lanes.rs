//! SIMD lanes. No operation here mixes lanes, so a lane's result never depends on its neighbours.

use glam::{Mat3, Vec3};
use std::ops::{Add, Mul, Sub};

pub(crate) type Lanes = wide::f32x4;
pub(crate) const LANES: usize = 4;

/// Compare-and-select forms, since the native minimum and maximum differ between platforms on zeroes and NaN.
pub(crate) trait LanesExt {
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    /// Clamps to `0..=most`, and turns NaN into 0.
    fn within(self, most: Self) -> Self;
}

/// x86's own minimum and maximum are defined as exactly these selections.
const NATIVE_MATCHES: bool = cfg!(target_feature = "sse2");

#[allow(clippy::disallowed_methods)]
impl LanesExt for Lanes {
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if NATIVE_MATCHES { self.fast_min(other) } else { self.simd_lt(other).select(self, other) }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        if NATIVE_MATCHES { self.fast_max(other) } else { self.simd_gt(other).select(self, other) }
    }

    #[inline(always)]
    fn within(self, most: Self) -> Self {
        self.greater(Self::ZERO).lesser(most)
    }
}

/// The lanes whose bits are set, in order.
#[inline(always)]
pub(crate) fn lanes_in(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// A vector in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vectors {
    pub x: Lanes,
    pub y: Lanes,
    pub z: Lanes,
}

impl Vectors {
    #[inline(always)]
    pub fn splat(v: Vec3) -> Self {
        Self { x: Lanes::splat(v.x), y: Lanes::splat(v.y), z: Lanes::splat(v.z) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.as_array()[lane], self.y.as_array()[lane], self.z.as_array()[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, v: Vec3) {
        self.x.as_mut_array()[lane] = v.x;
        self.y.as_mut_array()[lane] = v.y;
        self.z.as_mut_array()[lane] = v.z;
    }

    #[inline(always)]
    pub fn dot(self, o: Self) -> Lanes {
        self.x * o.x + self.y * o.y + self.z * o.z
    }

    #[inline(always)]
    pub fn cross(self, o: Self) -> Self {
        Self { x: self.y * o.z - self.z * o.y, y: self.z * o.x - self.x * o.z, z: self.x * o.y - self.y * o.x }
    }

    #[inline(always)]
    pub fn zip(self, o: Self, f: impl Fn(Lanes, Lanes) -> Lanes) -> Self {
        Self { x: f(self.x, o.x), y: f(self.y, o.y), z: f(self.z, o.z) }
    }

    #[inline(always)]
    pub fn select(mask: Lanes, if_set: Self, otherwise: Self) -> Self {
        if_set.zip(otherwise, |a, b| mask.select(a, b))
    }

    #[inline(always)]
    pub fn negated_where(self, mask: Lanes) -> Self {
        let sign = mask & Lanes::splat(-0.0);
        Self { x: self.x ^ sign, y: self.y ^ sign, z: self.z ^ sign }
    }

    #[inline(always)]
    pub fn transformed(self, m: &Mat3) -> Self {
        Self::splat(m.x_axis) * self.x + Self::splat(m.y_axis) * self.y + Self::splat(m.z_axis) * self.z
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, o: Self) -> Self {
        self.zip(o, Lanes::add)
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, o: Self) -> Self {
        self.zip(o, Lanes::sub)
    }
}

impl Mul<Lanes> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, s: Lanes) -> Self {
        Self { x: self.x * s, y: self.y * s, z: self.z * s }
    }
}
