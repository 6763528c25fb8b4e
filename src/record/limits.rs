//! The largest values that the library accepts.

use glam::DVec3;

/// The largest values that this version accepts. Later versions may raise them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Metres from the origin along each axis: 1e9. A character that gets there stops.
    pub coordinate: f64,
    /// Metres of a shape's size, a vertex's coordinate, a move's or a cast's length: 1e7.
    pub length: f32,
    /// Metres per second: 1e5.
    pub speed: f32,
    /// Seconds in one tick or move: 10.
    pub dt: f32,
    /// Metres of a character's height: 1000.
    pub character_height: f32,
    /// Characters in one world: 2^22.
    pub characters: u32,
    /// Colliders in one world: 2^23.
    pub colliders: u32,
    /// Triangles, and vertices, in one mesh: 2^25.
    pub triangles: u32,
    /// Points given for one convex hull: 2^16.
    pub hull_points: u32,
    /// Samples along one side of a heightfield: 8193.
    pub heightfield_side: u32,
    /// Threads for one world: 256.
    pub threads: u32,
    /// Rigid bodies in one world: 2^23.
    pub bodies: u32,
    /// Places in one steering path: 2^20.
    pub waypoints: u32,
    /// Surface graphs in one world: 1024.
    pub graphs: u32,
    /// Points in one surface graph: 2^22.
    pub graph_points: u32,
    /// Parts in one compound: 16.
    pub parts: u32,
    /// Navigation meshes in one world: 1024.
    pub navmeshes: u32,
    /// Tiles that one navigation mesh covers: 2^20.
    pub navmesh_tiles: u32,
    /// Zero.
    pub(crate) reserved: u32,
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
    bodies: 1 << 23,
    waypoints: 1 << 20,
    graphs: 1024,
    graph_points: 1 << 22,
    parts: 16,
    navmeshes: 1024,
    navmesh_tiles: 1 << 20,
    reserved: 0,
};

impl Limits {
    /// The limits of this version of the library.
    pub const fn get() -> Self {
        LIMITS
    }
}

/// Where a displacement ends, stopped at the edge of the world.
#[inline(always)]
pub(crate) fn displaced(from: DVec3, by: DVec3) -> DVec3 {
    let (to, edge) = (from + by, DVec3::splat(LIMITS.coordinate));
    if to.abs().cmple(edge).all() {
        return to;
    }
    // Clamping would turn a NaN into a corner of the world, and hide it from the fuzzers.
    debug_assert!(to.is_finite(), "displaced from {from} by {by}");
    if to.is_finite() { to.clamp(-edge, edge) } else { from }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_displacement_stops_at_the_edge_of_the_world() {
        let edge = LIMITS.coordinate;
        let to = displaced(DVec3::new(edge - 1.0, 1.0 - edge, 0.0), DVec3::new(5.0, -5.0, 5.0));
        assert_eq!(to, DVec3::new(edge, -edge, 5.0));
    }

    #[test]
    #[cfg_attr(debug_assertions, should_panic(expected = "displaced from"))]
    fn a_displacement_that_is_no_number_goes_nowhere() {
        assert_eq!(displaced(DVec3::ONE, DVec3::new(1.0, f64::NAN, 0.0)), DVec3::ONE);
    }
}
