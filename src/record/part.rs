//! The parts of a compound shape.

use super::{Quat, Vec3};

/// A sphere of `radius`.
pub const PART_SPHERE: u32 = 1;
/// A capsule along its own Y axis, of `radius` and `height`. The height includes both caps, so one that is less
/// than the diameter gives a sphere.
pub const PART_CAPSULE: u32 = 2;
/// A box of `half_extents`.
pub const PART_BOX: u32 = 3;
/// A cylinder along its own Y axis, of `radius` and `height`.
pub const PART_CYLINDER: u32 = 4;
/// The convex hull of the next `point_count` of the points that are given with the parts.
pub const PART_HULL: u32 = 5;
/// A ray from `position` down its own Y axis for `height`, which the rest stands on. It climbs any step that is no
/// higher than that, whatever the character's step settings.
pub const PART_STILT: u32 = 6;

/// One convex part of a shape. On a character, +Y is its up and +Z is its facing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// A `PART_` value. The sizes that it does not name are ignored.
    pub kind: u32,
    /// For a hull, how many points are its own.
    pub point_count: u32,
    /// Its centre, a hull's origin or a stilt's top, from the character's position.
    pub position: Vec3,
    /// All zeroes also means no rotation.
    pub rotation: Quat,
    /// Metres, at least 0.001 each.
    pub half_extents: Vec3,
    /// Metres, at least 0.001.
    pub radius: f32,
    /// Metres, at least 0.001.
    pub height: f32,
}

impl Part {
    /// A sphere at the origin.
    pub fn sphere(radius: f32) -> Self {
        Self { kind: PART_SPHERE, radius, ..Self::default() }
    }

    /// A capsule along Y. Its height includes its caps.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self { kind: PART_CAPSULE, radius, height, ..Self::default() }
    }

    /// A box.
    pub fn cuboid(half_extents: Vec3) -> Self {
        Self { kind: PART_BOX, half_extents, ..Self::default() }
    }

    /// A cylinder along Y.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self { kind: PART_CYLINDER, radius, height, ..Self::default() }
    }

    /// The hull of the next `point_count` points.
    pub fn hull(point_count: u32) -> Self {
        Self { kind: PART_HULL, point_count, ..Self::default() }
    }

    /// A ray down from the origin.
    pub fn stilt(height: f32) -> Self {
        Self { kind: PART_STILT, height, ..Self::default() }
    }

    /// The same part, somewhere else.
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// The same part, with another rotation.
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }
}

/// The shape is taken whether or not there is room. The character's next tick or move frees it if it can.
pub const SHAPE_FORCED: u32 = 1;
