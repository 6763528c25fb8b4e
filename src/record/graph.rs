//! Surface graphs, and paths through them.

use super::{Position, Result, Vec3, check};

/// A surface graph in one world. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Graph {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}

/// Two-sided meshes and heightfields get points on the fronts of their triangles only.
pub const GRAPH_FRONT_FACES_ONLY: u32 = 1;

/// What a surface graph covers, and for which crawlers.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GraphDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `GRAPH_` bits. Default none.
    pub flags: u32,
    /// The colliders on these layers block, unless they have ever been posed. [default all]
    pub mask: u64,
    /// Of the colliders that block, those on these layers get points. [default all]
    pub crawl_mask: u64,
    /// One corner of the box that it covers. If the two are equal, as by default, it covers every collider,
    /// and none may be an endless plane.
    pub bounds_min: Position,
    /// The other corner.
    pub bounds_max: Position,
    /// The crawlers' radius. [m; 0.01 up to Limits.character_height / 2; default 0.3]
    pub radius: f32,
    /// The crawlers' skin. [m; 0.001 to radius; default 0.01]
    pub skin: f32,
    /// The distance between points. [m; radius up to Limits.character_height; default 1]
    pub spacing: f32,
    /// Points within this many spacings are tried for a crawl link. [1.5 to 4; default 1.5]
    pub link_spacings: f32,
    /// The longest launch link. [m; 0 up to 1000; default 20]
    pub launch_range: f32,
    /// How many launches each point tries. [up to 64; default 4]
    pub launch_directions: u32,
}

impl GraphDesc {
    pub(crate) fn checked(&self) -> Result<Self> {
        self.check()?;
        check::bounds(self.bounds_min, self.bounds_max)?;
        Ok(Self { struct_size: size_of::<Self>() as u32, ..*self })
    }
}

/// How far a graph's build has come.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GraphStatus {
    /// From 0 to 1. It is 1 only when the graph matches the colliders.
    pub progress: f32,
    /// Probes that this update made.
    pub work: u32,
    /// Points in the graph that paths now use.
    pub points: u32,
    /// Its crawl links. Each direction counts.
    pub crawl_links: u32,
    /// Its launch links.
    pub launch_links: u32,
}

/// A place where a crawler can be.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GraphPoint {
    /// The crawler's centre.
    pub position: Position,
    /// Of the surface there.
    pub normal: Vec3,
    /// Zero.
    pub(crate) reserved: u32,
}

/// A way from one point to another.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GraphLink {
    /// The index of the point where it starts.
    pub from: u32,
    /// The index of the point where it ends.
    pub to: u32,
    /// A `LINK_` value.
    pub kind: u32,
    /// Metres crawled or flown.
    pub length: f32,
}

/// The path only crawls.
pub const GRAPH_PATH_NO_LAUNCHES: u32 = 1;
/// The path visits every point on its way.
pub const GRAPH_PATH_NO_SMOOTHING: u32 = 1 << 1;

/// What makes one path better than another, and how it is followed.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `GRAPH_PATH_` bits. Default none.
    pub flags: u32,
    /// The cost of each metre crawled. [0 to 1e9; default 1]
    pub crawl_cost: f32,
    /// The cost of each metre flown. [0 to 1e9; default 1]
    pub launch_cost: f32,
    /// The cost of each launch. [0 to 1e9; default 4]
    pub launch_penalty: f32,
    /// Each end is moved to the nearest surface within this. [m; 0 up to 10; default 2]
    pub attach_distance: f32,
    /// How fast a crawler follows it. [m/s; 0.001 up to Limits.speed; default 3.5]
    pub speed: f32,
}

/// There is a path.
pub const SEARCH_FOUND: u32 = 0;
/// No point of the graph can be crawled to from the start.
pub const SEARCH_NO_START: u32 = 1;
/// The goal can be crawled to from no point of the graph.
pub const SEARCH_NO_GOAL: u32 = 2;
/// Both ends are on the graph, but no links join them.
pub const SEARCH_UNREACHABLE: u32 = 3;

/// What a search for a path found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PathSummary {
    /// A `SEARCH_` value. With any but `SEARCH_FOUND` and `SEARCH_PARTIAL` the rest is zero.
    pub outcome: u32,
    /// How many waypoints it has, both ends included.
    pub waypoints: u32,
    /// Before smoothing.
    pub cost: f32,
    /// Metres, after smoothing.
    pub length: f32,
}
