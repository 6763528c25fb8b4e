//! What moves and queries find.

use super::{Character, Collider, Position, Vec3};

/// The triangle index of a shape that is neither a mesh nor a heightfield.
pub const NO_TRIANGLE: u32 = 0xffff_ffff;

/// The character can stand on it.
pub const HIT_GROUND: u32 = 1;
/// It is a wall or a steep slope.
pub const HIT_WALL: u32 = 1 << 1;
/// It is a ceiling.
pub const HIT_CEILING: u32 = 1 << 2;
/// The query's shape overlapped it from the start.
pub const HIT_OVERLAP: u32 = 1 << 3;

/// A surface that a move or a query met. One of `collider` and `character` is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point on the surface.
    pub position: Position,
    /// Out of the surface, towards what met it.
    pub normal: Vec3,
    /// Metres that a cast travelled. For an overlap test, the depth. Zero for a move's hits.
    pub distance: f32,
    /// The collider, or null.
    pub collider: Collider,
    /// The character, or null.
    pub character: Character,
    /// Its user value.
    pub user_data: u64,
    /// Its triangle's index in the caller's mesh; in a heightfield, twice the cell's, plus 1 for the high-z one.
    /// Otherwise `NO_TRIANGLE`.
    pub triangle: u32,
    /// `HIT_` bits.
    pub flags: u32,
    /// Which part of that character's shape it is; otherwise 0.
    pub part: u32,
    /// Which part of the shape that moved, or of the query's, met it; otherwise 0.
    pub own_part: u32,
}

/// Do not find colliders.
pub const QUERY_SKIP_COLLIDERS: u32 = 1;
/// Do not find characters.
pub const QUERY_SKIP_CHARACTERS: u32 = 1 << 1;
/// Find triggers too.
pub const QUERY_TRIGGERS: u32 = 1 << 2;
/// For overlap tests: find whatever has its bounding box in range, which is much quicker on meshes.
/// The hits then have no position, normal or depth.
pub const QUERY_BOUNDS: u32 = 1 << 3;

/// What a query can find.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryFilter {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `QUERY_` bits. Default none.
    pub flags: u32,
    /// It finds what is on these layers. [default all]
    pub mask: u64,
    /// A collider to leave out, or null.
    pub ignored_collider: Collider,
    /// A character to leave out, or null.
    pub ignored_character: Character,
}

/// What a velocity callback is told after a new hit, and what it answers.
/// The answer is projected again, so it cannot push through a wall.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    /// Bytes in the library's struct.
    pub(crate) struct_size: u32,
    /// 1 or 0; may be changed. 0 leaves the ground, and 1 stands on the latest hit if that faces upwards at all.
    pub grounded: u32,
    /// Who is moving.
    pub character: Character,
    /// Its up direction.
    pub up: Vec3,
    /// The direction in which the move began, at unit length.
    pub original_direction: Vec3,
    /// Metres per second, before the default projection.
    pub velocity_before: Vec3,
    /// Metres per second, after the default projection; may be changed.
    pub velocity: Vec3,
}
