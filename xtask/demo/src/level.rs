//! A level, and where characters start on it.

use anyhow::{Result, ensure};
use glam::Vec3;
use std::f32::consts::TAU;
use std::ops::Range;

pub const UNITS: &str = "The demo takes one unit as one metre, and +Y as up.";
pub const SPEED: f32 = 3.0;

pub type Triangle = [Vec3; 3];

/// As long as twice the triangle's area.
pub fn normal([a, b, c]: &Triangle) -> Vec3 {
    (b - a).cross(c - a)
}

/// Adds a convex face, swept backwards by `depth`.
pub fn prism(triangles: &mut Vec<Triangle>, face: &[Vec3], depth: Vec3) {
    for index in 0..face.len() {
        let (a, b) = (face[index], face[(index + 1) % face.len()]);
        triangles.extend([[b, a, a + depth], [b, a + depth, b + depth]]);
        if (1..face.len() - 1).contains(&index) {
            triangles.extend([[face[0], a, b], [face[0] + depth, b + depth, a + depth]]);
        }
    }
}

#[derive(Default)]
pub struct Start {
    pub name: Option<&'static str>,
    pub position: Vec3,
    /// Radians from +X towards +Z.
    pub heading: f32,
    pub jump_after_seconds: Option<f32>,
    /// Where along X the geometry says it must end. Without this it roams, and keeps from ledges.
    pub ends_within: Option<Range<f32>>,
}

pub struct Level {
    pub name: String,
    /// The place in the world that all others here are measured from.
    pub origin: [f64; 3],
    pub triangles: Vec<Triangle>,
    pub starts: Vec<Start>,
    /// The first this many starts that have room are used.
    pub walkers: usize,
    pub seconds: u32,
}

impl Level {
    /// Scatters starts over the level's floors.
    pub fn to_roam(name: &str, triangles: &[[[f64; 3]; 3]]) -> Result<Self> {
        let origin: [f64; 3] = std::array::from_fn(|axis| {
            let values = || triangles.iter().flatten().map(|corner| corner[axis]);
            values().fold(f64::MAX, f64::min).midpoint(values().fold(f64::MIN, f64::max))
        });
        let local = |corner: [f64; 3]| Vec3::from(std::array::from_fn(|axis| (corner[axis] - origin[axis]) as f32));
        let mut triangles: Vec<Triangle> = triangles.iter().map(|triangle| triangle.map(local)).collect();
        if !triangles.iter().any(is_floor) {
            // Some tools wind their faces the other way.
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        let starts = scatter(&triangles)?;
        Ok(Self { name: name.to_owned(), origin, triangles, starts, walkers: 10, seconds: 30 })
    }

    pub fn summary(&self) -> String {
        let (low, high) = bounds(self.triangles.iter().flatten().copied());
        let [x, y, z] = (high - low).to_array();
        format!("{}: {} triangles, {x:.0} by {z:.0} m and {y:.0} m high", self.name, self.triangles.len())
    }

    pub fn tour_summary(&self) -> String {
        format!("{}, walked for {} s at {SPEED} m/s", self.summary(), self.seconds)
    }
}

pub fn bounds(points: impl IntoIterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.into_iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

fn is_floor(triangle: &Triangle) -> bool {
    normal(triangle).normalize_or_zero().y > 40f32.to_radians().cos()
}

fn scatter(triangles: &[Triangle]) -> Result<Vec<Start>> {
    let mut total = 0.0;
    let mut floors = Vec::new();
    for triangle in triangles.iter().filter(|triangle| is_floor(triangle)) {
        total += f64::from(normal(triangle).length());
        floors.push((total, triangle));
    }
    ensure!(!floors.is_empty(), "no face in it is level enough to stand on. {UNITS}");

    let mut random = fastrand::Rng::with_seed(1);
    let start = |_| {
        let area = random.f64() * total;
        let [a, b, c] = *floors[floors.partition_point(|floor| floor.0 < area).min(floors.len() - 1)].1;
        let on_floor = a.lerp(b.lerp(c, random.f32()), random.f32().sqrt());
        Start { position: on_floor + 0.15 * Vec3::Y, heading: random.f32() * TAU, ..Start::default() }
    };
    // Those that are well apart come first.
    let spacing = (total as f32 / 40.0).sqrt();
    let (mut apart, mut close) = (Vec::<Start>::new(), Vec::new());
    for start in (0..500).map(start) {
        let crowded = apart.iter().any(|other| other.position.distance(start.position) < spacing);
        if crowded { &mut close } else { &mut apart }.push(start);
    }
    apart.extend(close);
    Ok(apart)
}
