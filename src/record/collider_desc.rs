//! How colliders are described and posed.

use super::{Position, Quat, Result, Vec3, check};

/// It neither blocks nor is found by queries.
pub const COLLIDER_DISABLED: u32 = 1;
/// Characters never stand on it: they slide off as from a steep slope.
pub const COLLIDER_NEVER_GROUND: u32 = 1 << 1;
/// Characters never step up onto it, however low it is.
pub const COLLIDER_NEVER_STEP: u32 = 1 << 2;
/// Its triangles block only from the front, which is cross(b - a, c - a). For meshes and heightfields.
pub const COLLIDER_ONE_SIDED: u32 = 1 << 3;
/// It never blocks, and reports the characters that enter and leave it.
pub const COLLIDER_TRIGGER: u32 = 1 << 4;
/// It blocks a character only from underfoot, so it can be jumped through.
pub const COLLIDER_ONE_WAY: u32 = 1 << 5;
/// A solid that characters with moves can climb: a ladder, a pole, a net or a wall of ivy. It cannot be a trigger or
/// water.
pub const COLLIDER_LADDER: u32 = 1 << 6;
/// A volume that characters with moves swim in. It is a trigger too, and its surface velocities are its current.
pub const COLLIDER_WATER: u32 = 1 << 7;
/// Characters never mantle it, hang from it, or slide, run or jump on its walls.
pub const COLLIDER_NEVER_GRAB: u32 = 1 << 8;

/// A collider's settings: all but its shape.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `COLLIDER_` bits. Default none.
    pub flags: u32,
    /// Names it across worlds and decides ties. Unique among the world's colliders; 0 takes the next automatic one.
    pub key: u64,
    /// The layers it is on, as bits. [default 1]
    pub layers: u64,
    /// Any value, handed back in hits, states and events.
    pub user_data: u64,
    /// The shape's origin.
    pub position: Position,
    /// The shape's rotation. [default none]
    pub rotation: Quat,
    /// Along the shape's own axes; negative mirrors, zero is refused. A radius takes the largest factor across it.
    /// [up to Limits.length; default (1, 1, 1)]
    pub scale: Vec3,
    /// Makes it a conveyor: the velocity, in world space, that it gives to those who stand on it.
    /// [m/s; up to Limits.speed; default zero]
    pub surface_velocity: Vec3,
    /// The same for turning: about each world axis, round `position`. [rad/s; up to Limits.speed; default zero]
    pub surface_angular_velocity: Vec3,
    /// Must be zero.
    pub(crate) reserved: u32,
    /// Multiplies the acceleration and braking of those who walk on it. Ice has about 0.1. [0 to 1000; default 1]
    pub grip: f32,
    /// Multiplies the wish of those who walk on it, climb it or swim in it. Mud has about 0.5. [0 to 1000; default 1]
    pub speed_scale: f32,
}

impl ColliderDesc {
    /// Returns it with its rotation at unit length.
    pub(crate) fn checked(&self) -> Result<Self> {
        self.check()?;
        check::position("position", self.position)?;
        if self.flags & COLLIDER_LADDER != 0 && self.flags & (COLLIDER_TRIGGER | COLLIDER_WATER) != 0 {
            let solid = "without COLLIDER_TRIGGER and COLLIDER_WATER if it has COLLIDER_LADDER, as a ladder is solid";
            return Err(check::invalid("flags", self.flags, solid));
        }
        let scale = self.scale.glam();
        if scale.abs().min_element() < 1e-6 {
            return Err(check::invalid("scale", scale.to_array(), "at least 1e-6 in size on every axis"));
        }
        let rotation = Quat::of(check::rotation("rotation", self.rotation)?);
        Ok(Self { struct_size: size_of::<Self>() as u32, rotation, ..*self })
    }
}

/// The collider jumps to the pose: it carries and pushes no one.
pub const POSE_TELEPORT: u32 = 1;

/// Where a collider is to be.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The shape's origin.
    pub position: Position,
    /// All zeroes also means no rotation.
    pub rotation: Quat,
    /// `POSE_` bits.
    pub flags: u32,
    /// Must be zero.
    pub(crate) reserved: u32,
}

impl Pose {
    /// A pose that the collider travels to.
    pub fn new(position: Position, rotation: Quat) -> Self {
        Self { position, rotation, ..Self::default() }
    }
}

/// Cells are split from (x + 1, z) to (x, z + 1), as in Godot, not from (x, z) to (x + 1, z + 1), as in Unity.
pub const HEIGHTFIELD_FLIP_DIAGONAL: u32 = 1;
/// It is solid for 1,000 m under its surface, except under its holes. A character that is in there is lifted out.
pub const HEIGHTFIELD_SOLID: u32 = 1 << 1;

/// In a heightfield's holes, where 0 is solid: the whole cell is missing.
pub const HOLE_CELL: u8 = 1;
/// Only the triangle along the cell's low-z side is missing.
pub const HOLE_LOW_TRIANGLE: u8 = 2;
/// Only the triangle along the cell's high-z side is missing.
pub const HOLE_HIGH_TRIANGLE: u8 = 3;

/// A heightfield's grid. Sample `z * columns + x` lies at (x * spacing_x, height, z * spacing_z), and faces +Y.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeightfieldDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `HEIGHTFIELD_` bits. Default none.
    pub flags: u32,
    /// Samples along X, at least 2.
    pub columns: u32,
    /// Samples along Z, at least 2.
    pub rows: u32,
    /// The distance between columns. [m; default 1]
    pub spacing_x: f32,
    /// The distance between rows. [m; default 1]
    pub spacing_z: f32,
}
