//! The largest values that the library accepts.

/// The largest values that this version accepts. Later versions may raise them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Metres from the origin along each axis. A character that gets there stops.
    pub coordinate: f64,
    /// Metres: a shape's size, a vertex's coordinate, a move's or a cast's length.
    pub length: f32,
    /// Metres per second.
    pub speed: f32,
    /// Seconds in one tick or move.
    pub dt: f32,
    /// Metres: a character's height.
    pub character_height: f32,
    /// Characters in one world.
    pub characters: u32,
    /// Colliders in one world.
    pub colliders: u32,
    /// Triangles, and vertices, in one mesh.
    pub triangles: u32,
    /// Points given for one convex hull.
    pub hull_points: u32,
    /// Samples along one side of a heightfield.
    pub heightfield_side: u32,
    /// Threads for one world.
    pub threads: u32,
}

pub(crate) const LIMITS: Limits = Limits {
    coordinate: 1e9,
    length: 1e7,
    speed: 1e5,
    dt: 10.0,
    character_height: 1000.0,
    characters: 1 << 22,
    colliders: 1 << 23,
    triangles: 1 << 25,
    hull_points: 1 << 16,
    heightfield_side: 8193,
    threads: 256,
};

impl Limits {
    /// The limits of this version of the library.
    pub const fn get() -> Self {
        LIMITS
    }
}
