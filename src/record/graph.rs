//! Surface graphs, and paths through them.

use super::crawler::LONGEST_LAUNCH;
use super::{LIMITS, Position, Result, Vec3, check};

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
    /// The colliders on these layers block, unless they have ever been posed. Default all.
    pub mask: u64,
    /// Those of them on these layers get points. Default all.
    pub crawl_mask: u64,
    /// One corner of the box that it covers. If the two are equal, as by default, it covers every collider,
    /// and none may be an endless plane.
    pub bounds_min: Position,
    /// The other corner.
    pub bounds_max: Position,
    /// The crawlers' radius in metres. Default 0.3.
    pub radius: f32,
    /// Their skin. Default 0.01.
    pub skin: f32,
    /// Metres between points, at least the radius. Default 1.
    pub spacing: f32,
    /// Points within this many spacings are tried for a crawl link, from 1.5 to 4. Default 1.5.
    pub link_spacings: f32,
    /// Metres: the longest launch link, up to 1000. Default 20.
    pub launch_range: f32,
    /// How many launches each point tries, up to 64. Default 4.
    pub launch_directions: u32,
}

impl Default for GraphDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            mask: u64::MAX,
            crawl_mask: u64::MAX,
            bounds_min: Position::default(),
            bounds_max: Position::default(),
            radius: 0.3,
            skin: 0.01,
            spacing: 1.0,
            link_spacings: 1.5,
            launch_range: 20.0,
            launch_directions: 4,
        }
    }
}

impl GraphDesc {
    pub(crate) fn checked(&self) -> Result<Self> {
        check::flags("flags", self.flags, GRAPH_FRONT_FACES_ONLY)?;
        let least = check::position("bounds_min", self.bounds_min)?;
        let most = check::position("bounds_max", self.bounds_max)?;
        if most.cmplt(least).any() {
            return Err(check::invalid("bounds_max", most.to_array(), "at least bounds_min on every axis"));
        }
        check::up_to("radius", self.radius, 0.01, LIMITS.character_height / 2.0)?;
        check::between("skin", self.skin, 0.001, self.radius)?;
        check::up_to("spacing", self.spacing, self.radius, LIMITS.character_height)?;
        check::between("link_spacings", self.link_spacings, 1.5, 4.0)?;
        check::up_to("launch_range", self.launch_range, 0.0, LONGEST_LAUNCH)?;
        check::count("launch_directions", self.launch_directions as usize, 64)?;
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
    /// For each metre crawled. Default 1.
    pub crawl_cost: f32,
    /// For each metre flown. Default 1.
    pub launch_cost: f32,
    /// For each launch. Default 4.
    pub launch_penalty: f32,
    /// Metres, up to 10: each end is moved to the nearest surface within this. Default 2.
    pub attach_distance: f32,
    /// Metres per second at which a crawler follows it. Default 3.5.
    pub speed: f32,
}

impl Default for PathDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            crawl_cost: 1.0,
            launch_cost: 1.0,
            launch_penalty: 4.0,
            attach_distance: 2.0,
            speed: 3.5,
        }
    }
}

impl PathDesc {
    pub(crate) fn check(&self) -> Result<()> {
        check::flags("flags", self.flags, GRAPH_PATH_NO_LAUNCHES | GRAPH_PATH_NO_SMOOTHING)?;
        check::between("crawl_cost", self.crawl_cost, 0.0, 1e9)?;
        check::between("launch_cost", self.launch_cost, 0.0, 1e9)?;
        check::between("launch_penalty", self.launch_penalty, 0.0, 1e9)?;
        check::up_to("attach_distance", self.attach_distance, 0.0, 10.0)?;
        check::up_to("speed", self.speed, 0.001, LIMITS.speed).map(drop)
    }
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
    /// A `SEARCH_` value. With any but `SEARCH_FOUND` the rest is zero.
    pub outcome: u32,
    /// How many waypoints it has, both ends included.
    pub waypoints: u32,
    /// Before smoothing.
    pub cost: f32,
    /// Metres, after smoothing.
    pub length: f32,
}
