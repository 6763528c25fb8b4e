//! Navigation meshes, and paths over them.

use super::{Character, Collider, LIMITS, Position, Quat, Result, Vec3, check};

/// A navigation mesh in one world. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Navmesh {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}

/// What a navigation mesh covers, and for which characters.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavmeshDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// Cells along the side of a tile. A change to a collider rebuilds whole tiles. [Baking: up to 240; default 64]
    pub tile_cells: u32,
    /// The colliders on these layers are walked on and block. [Baking: default all]
    pub mask: u64,
    /// If not null, the mesh is for characters like this one as it is now. Its size, shape, steps, slope, jump, motor,
    /// moves, gravity and up take the place of the settings here and of the defaults, and `mask` is limited to its own.
    pub character: Character,
    /// If not null, the mesh goes with this collider, as on a ship or a train.
    pub platform: Collider,
    /// One corner of the box that it covers. If the two are equal, as by default, it covers every collider, and endless
    /// planes for 20 m round those and the characters.
    pub bounds_min: Position,
    /// The other corner.
    pub bounds_max: Position,
    /// The characters' radius. [Agent: m; 0.01 up to Limits.character_height / 2; default 0.3]
    pub radius: f32,
    /// Their height. [Agent: m; 2 * radius up to Limits.character_height; default 1.8]
    pub height: f32,
    /// Their skin. [Agent: m; 0.001 to radius; default 0.01]
    pub skin: f32,
    /// The highest step that they climb. [Agent: m; 0 to 1000; default 0.3]
    pub step_height: f32,
    /// The steepest ground that they stand on. [Agent: degrees; 0 to 89; default 45]
    pub max_slope_degrees: f32,
    /// Their upward speed at take-off. At 0 no jumps are found, even for a `character`.
    /// [Agent: m/s; 0 to Limits.speed; default 5]
    pub jump_speed: f32,
    /// The side of the cells in which the level is sampled, from a sixteenth of the radius up to the radius.
    /// 0 takes a third of the radius. [Baking: m; 0 to radius; default 0]
    pub cell_size: f32,
    /// The longest link that is looked for, across the map. At 0 none is. [Links: m; 0 up to 100; default 4]
    pub link_length: f32,
    /// The deepest drop that a link that is found may have. [Links: m; 0 to 1000; default 3]
    pub max_drop: f32,
    /// How fast characters cross links. [Links: m/s; 0.1 to 100; default 4]
    pub link_speed: f32,
    /// What a link that is found costs besides its length, as metres of walking. [Links: m; 0 to 1000; default 3]
    pub link_cost: f32,
    /// Must be zero.
    pub(crate) reserved: u32,
}

/// The fewest cells along a tile, and the most in a radius. Past these a tile is mostly border.
const LEAST_TILE_CELLS: u32 = 16;
const MOST_CELLS_IN_RADIUS: f32 = 16.0;

impl NavmeshDesc {
    pub(crate) fn checked(&self) -> Result<Self> {
        self.check()?;
        check::bounds(self.bounds_min, self.bounds_max)?;
        if self.tile_cells < LEAST_TILE_CELLS {
            return Err(check::invalid("tile_cells", self.tile_cells, format_args!("at least {LEAST_TILE_CELLS}")));
        }
        if self.cell_size != 0.0 {
            check::between("cell_size", self.cell_size, self.radius / MOST_CELLS_IN_RADIUS, self.radius)?;
        }
        Ok(Self { struct_size: size_of::<Self>() as u32, ..*self })
    }
}

/// How far a navigation mesh's baking has come.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavmeshStatus {
    /// From 0 to 1. It is 1 only when the mesh and its links match the colliders that are at rest.
    pub progress: f32,
    /// The budget that this update used.
    pub work: u32,
    /// Tiles that are waiting to be baked. Links are looked for once there are none.
    pub waiting_tiles: u32,
    /// Tiles that have any polygon.
    pub tiles: u32,
    /// Polygons in all of them.
    pub polygons: u32,
    /// Links that have been found.
    pub links: u32,
    /// Differs whenever the polygons, links or areas do, so that a host knows when to draw them again.
    pub digest: u64,
}

/// No link: the way is over the mesh.
pub const NAV_LINK_NONE: u32 = 0;
/// The character walks straight across.
pub const NAV_LINK_WALK: u32 = 1;
/// It walks off an edge and falls. One with `CHARACTER_LEDGE_GUARD` takes no such link.
pub const NAV_LINK_DROP: u32 = 2;
/// It jumps. One that jumps, falls or speeds up less well than the mesh was baked for takes no such link.
pub const NAV_LINK_JUMP: u32 = 3;
/// It waits at the start until the host has brought it to the end, as by a lift or a teleporter.
pub const NAV_LINK_HOST: u32 = 4;
/// It climbs a ladder, up or down. Only one whose moves include that takes such a link.
pub const NAV_LINK_LADDER: u32 = 5;
/// It mantles onto a ledge. Only one with `MOVES_MANTLE` that reaches as far as the mesh was baked for takes such a link.
pub const NAV_LINK_MANTLE: u32 = 6;

/// The link leads back from its end to its start too.
pub const NAV_WAY_BOTH: u32 = 1;
/// No path takes the link.
pub const NAV_WAY_DISABLED: u32 = 1 << 1;

/// A way between two places on a navigation mesh that is not over the mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavLink {
    /// Where the feet set off.
    pub start: Position,
    /// Where they arrive.
    pub end: Position,
    /// A `NAV_LINK_` value: how it is crossed.
    pub kind: u32,
    /// `NAV_WAY_` bits.
    pub flags: u32,
    /// What it costs besides its length across the map, as metres of walking.
    pub cost: f32,
    /// The host's own number for it; 0 for one that was found.
    pub key: u32,
}

impl NavLink {
    /// A host's link, one way and with no cost of its own. `kind` is a `NAV_LINK_` value.
    pub fn new(key: u32, kind: u32, start: Position, end: Position) -> Self {
        Self { start, end, kind, key, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::position("start", self.start)?;
        check::position("end", self.end)?;
        let kinds = [NAV_LINK_WALK, NAV_LINK_DROP, NAV_LINK_JUMP, NAV_LINK_HOST, NAV_LINK_LADDER, NAV_LINK_MANTLE];
        check::choice("kind", self.kind, "NAV_LINK_", &kinds)?;
        check::flags("flags", self.flags, NAV_WAY_BOTH | NAV_WAY_DISABLED)?;
        check::between("cost", self.cost, 0.0, 1e9).map(drop)
    }
}

/// No path enters the area, as at a locked door.
pub const NAV_AREA_CLOSED: u32 = 1;

/// A box in which the ground of a navigation mesh costs more to cross, or cannot be crossed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavArea {
    /// The box's centre.
    pub position: Position,
    /// All zeroes also means no rotation.
    pub rotation: Quat,
    /// Half of its size along each of its own axes.
    pub half_extents: Vec3,
    /// What each metre in it costs besides the metre itself, as metres of walking.
    pub cost: f32,
    /// `NAV_AREA_` bits.
    pub flags: u32,
    /// The host's own number for it, other than 0. Where areas overlap, that with the highest counts.
    pub key: u32,
}

impl NavArea {
    /// An open box along the world's axes.
    pub fn new(key: u32, position: Position, half_extents: Vec3, cost: f32) -> Self {
        Self { position, half_extents, cost, key, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::position("position", self.position)?;
        check::rotation_or_none("rotation", self.rotation)?;
        let half = check::vector("half_extents", self.half_extents, LIMITS.length)?;
        check::between("the least of half_extents", half.min_element(), 0.0, LIMITS.length)?;
        check::flags("flags", self.flags, NAV_AREA_CLOSED)?;
        check::between("cost", self.cost, 0.0, 1e6).map(drop)
    }
}

/// The way takes no link of `NAV_LINK_DROP`.
pub const NAV_PATH_NO_DROPS: u32 = 1;
/// It takes none of `NAV_LINK_JUMP`.
pub const NAV_PATH_NO_JUMPS: u32 = 1 << 1;
/// It may take those of `NAV_LINK_LADDER`.
pub const NAV_PATH_LADDERS: u32 = 1 << 2;
/// It may take those of `NAV_LINK_MANTLE`.
pub const NAV_PATH_MANTLES: u32 = 1 << 3;
pub(crate) const NAV_PATH_FLAGS: u32 = NAV_PATH_NO_DROPS | NAV_PATH_NO_JUMPS | NAV_PATH_LADDERS | NAV_PATH_MANTLES;

/// The goal cannot be reached over the navigation mesh. The path leads to the nearest place that can.
pub const SEARCH_PARTIAL: u32 = 4;

/// A corner of a path over a navigation mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavPoint {
    /// A place for the feet.
    pub position: Position,
    /// A `NAV_LINK_` value: how it is reached from the point before.
    pub link_kind: u32,
    /// That link's key, if it is the host's.
    pub link_key: u32,
}

/// There is a place on the mesh.
pub const NAV_HIT_FOUND: u32 = 1;
/// The ray ended at an edge of the mesh.
pub const NAV_HIT_BLOCKED: u32 = 1 << 1;

/// A place on a navigation mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavHit {
    /// A place for the feet.
    pub position: Position,
    /// With `NAV_HIT_BLOCKED`, the edge's normal: level, and into the mesh.
    pub normal: Vec3,
    /// Metres from where the query began.
    pub distance: f32,
    /// `NAV_HIT_` bits. Without `NAV_HIT_FOUND` the rest is zero.
    pub flags: u32,
    /// The key of the area that it is in, or 0.
    pub area: u32,
}

/// A piece of a navigation mesh, for drawing. From above, its corners go anticlockwise.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavTriangle {
    /// Its first corner.
    pub a: Position,
    /// Its second.
    pub b: Position,
    /// Its third.
    pub c: Position,
    /// Bits 0, 1 and 2 are set if the mesh ends along the side from a to b, from b to c, and from c to a.
    pub borders: u32,
    /// The key of the area that it is in, or 0.
    pub area: u32,
}
