//! Axis-aligned boxes: local, in the world, and one to a lane.

use super::{Lanes, LanesExt, TINY, Vectors};
use glam::{DVec3, Mat3, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    #[inline(always)]
    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[inline(always)]
    pub fn spanning(a: Vec3, b: Vec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline(always)]
    pub fn with(self, point: Vec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    #[inline(always)]
    pub fn union(self, o: Self) -> Self {
        Self { min: self.min.min(o.min), max: self.max.max(o.max) }
    }

    #[inline(always)]
    pub fn grown(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline(always)]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline(always)]
    pub fn half(&self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    #[inline(always)]
    pub fn holds(&self, point: Vec3) -> bool {
        self.overlaps(&Self { min: point, max: point })
    }

    /// By arithmetic, since six comparisons would be six branches that are hard to predict.
    #[inline(always)]
    pub fn overlaps(&self, o: &Self) -> bool {
        (self.min - o.max).max(o.min - self.max).max_element() <= 0.0
    }

    /// The box round this one after a linear map.
    #[inline(always)]
    pub fn transformed(&self, m: &Mat3) -> Self {
        Self::around(*m * self.centre(), m.abs() * self.half())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WorldBox {
    pub min: DVec3,
    pub max: DVec3,
}

impl WorldBox {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
    pub const EVERYTHING: Self = Self { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };

    #[inline(always)]
    pub fn at(origin: DVec3, local: Aabb) -> Self {
        Self { min: origin + local.min.as_dvec3(), max: origin + local.max.as_dvec3() }
    }

    #[inline(always)]
    pub fn union(self, o: Self) -> Self {
        Self { min: self.min.min(o.min), max: self.max.max(o.max) }
    }

    #[inline(always)]
    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Stretched to cover itself after a displacement.
    #[inline(always)]
    pub fn swept(self, by: DVec3) -> Self {
        Self { min: self.min + by.min(DVec3::ZERO), max: self.max + by.max(DVec3::ZERO) }
    }

    #[inline(always)]
    pub fn overlaps(&self, o: &Self) -> bool {
        (self.min - o.max).max(o.min - self.max).max_element() <= 0.0
    }

    #[inline(always)]
    pub fn contains(&self, o: &Self) -> bool {
        (self.min - o.min).max(o.max - self.max).max_element() <= 0.0
    }

    /// In single precision, rounded outward.
    pub fn rounded(&self) -> Aabb {
        Aabb { min: self.min.as_vec3().map(f32::next_down), max: self.max.as_vec3().map(f32::next_up) }
    }
}

/// A box in each lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boxes {
    pub min: Vectors,
    pub max: Vectors,
}

impl Boxes {
    #[inline(always)]
    pub fn splat(aabb: Aabb) -> Self {
        Self { min: Vectors::splat(aabb.min), max: Vectors::splat(aabb.max) }
    }

    pub fn of(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let mut all = Self::splat(Aabb::EMPTY);
        for (lane, aabb) in boxes.into_iter().enumerate() {
            all.min.set(lane, aabb.min);
            all.max.set(lane, aabb.max);
        }
        all
    }

    pub fn get(&self, lane: usize) -> Aabb {
        Aabb { min: self.min.get(lane), max: self.max.get(lane) }
    }

    pub fn union(&self) -> Aabb {
        (0..super::LANES).map(|lane| self.get(lane)).fold(Aabb::EMPTY, Aabb::union)
    }

    /// The greatest dot product of `direction` with a point of each box. For an empty box it is no finite number.
    #[inline]
    pub fn extent_along(&self, direction: Vec3) -> Lanes {
        let side = |along: f32, min, max| if along < 0.0 { min } else { max };
        let (Vec3 { x, y, z }, Self { min, max }) = (direction, self);
        let corner = Vectors { x: side(x, min.x, max.x), y: side(y, min.y, max.y), z: side(z, min.z, max.z) };
        corner.dot(Vectors::splat(direction))
    }

    /// A bit for each lane whose box overlaps the other's.
    #[inline(always)]
    pub fn overlapping(&self, o: &Self) -> u32 {
        let apart = (self.min - o.max).zip(o.min - self.max, Lanes::greater);
        apart.x.greater(apart.y).greater(apart.z).simd_le(Lanes::ZERO).to_bitmask()
    }

    /// The squared distance between the boxes of each lane.
    #[inline(always)]
    pub fn distance_squared(&self, o: &Self) -> Lanes {
        let apart = (self.min - o.max).zip(o.min - self.max, |a, b| a.greater(b).greater(Lanes::ZERO));
        apart.dot(apart)
    }

    /// A test that gives a bit for each lane whose box is within `reach` of this one's.
    #[inline(always)]
    pub fn reaching(self, reach: f32) -> impl Fn(&Self) -> u32 + Copy {
        let squared = Lanes::splat(reach * reach);
        #[inline(always)]
        move |boxes| boxes.distance_squared(&self).simd_le(squared).to_bitmask()
    }

    /// A bit for each lane whose box is met by `moving` within `time` times its displacement.
    #[inline(always)]
    pub fn met_by(&self, moving: &Self, displacement: Vec3, time: f32) -> u32 {
        /// The time of leaving a box is stretched by this factor, so that rounding cannot lose a flat box or a graze.
        const EXIT_ALLOWANCE: f32 = 1.00001;
        let inverse = Vectors::splat(displacement.map(|d| if d.abs() > TINY { 1.0 / d } else { 1.0 / TINY }));
        let times = |offset: Vectors| offset.zip(inverse, |o, i| o * i);
        let (near, far) = (times(self.min - moving.max), times(self.max - moving.min));
        let (enter, exit) = (near.zip(far, Lanes::lesser), near.zip(far, Lanes::greater));
        let enter = enter.x.greater(enter.y).greater(enter.z).greater(Lanes::ZERO);
        let exit = exit.x.lesser(exit.y).lesser(exit.z).lesser(Lanes::splat(time));
        (enter.simd_le(exit * Lanes::splat(EXIT_ALLOWANCE)) & self.min.x.simd_le(self.max.x)).to_bitmask()
    }
}
