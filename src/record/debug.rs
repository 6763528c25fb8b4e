//! What can be drawn to see what the library sees.

use super::{Character, Collider, Position, Vec3};

/// The capsule swept along its move.
pub const RAY_MOVE: u32 = 1;
/// The capsule swept down to find the ground.
pub const RAY_GROUND: u32 = 2;
/// The capsule swept up for a step.
pub const RAY_STEP_UP: u32 = 3;
/// The capsule swept forward over a step.
pub const RAY_STEP_FORWARD: u32 = 4;
/// The capsule swept down onto a step.
pub const RAY_STEP_DOWN: u32 = 5;
/// A level ray that checks for room on a step.
pub const RAY_STEP_CLEARANCE: u32 = 6;
/// A downward ray that looks for a step's tread, or for the floor below its edge.
pub const RAY_STEP_TREAD: u32 = 7;
/// The capsule swept out of an overlap, or along with a platform.
pub const RAY_PUSH: u32 = 8;
/// The step lift's low feeler, which looks for a riser.
pub const RAY_LIFT_LOW: u32 = 9;
/// The step lift's high feeler, which looks for room above a riser that the low one has found.
pub const RAY_LIFT_HIGH: u32 = 10;
/// A probe for a ledge, for the way over one, or for a wall to run on.
pub const RAY_HOLD: u32 = 11;

/// In a debug ray's flags: it hit something, at `to`.
pub const RAY_HIT: u32 = 1;

/// One probe of a character's last tick or move. A capsule's sweep is drawn from its lowest point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DebugRay {
    /// Where it began.
    pub from: Position,
    /// Where it ended.
    pub to: Position,
    /// Whose it is.
    pub character: Character,
    /// A `RAY_` value: which probe.
    pub kind: u32,
    /// `RAY_HIT` or zero.
    pub flags: u32,
}

/// One line of a collider's outline.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub from: Position,
    /// The other end.
    pub to: Position,
    /// Whose it is.
    pub collider: Collider,
}

/// One of a world's colliders.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ListedCollider {
    /// Its handle.
    pub collider: Collider,
    /// Its key.
    pub key: u64,
}

/// One triangle of a collider, along that collider's own axes. Its front is cross(b - a, c - a).
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Triangle {
    /// Its first corner.
    pub a: Vec3,
    /// Its second.
    pub b: Vec3,
    /// Its third.
    pub c: Vec3,
}
