//! One scripted scene that uses every feature through the public API. It must end in the number in `hash.txt`
//! on every platform, with any threads, caches, restores and order of building.
//!
//! A feature joins it with a file that defines a [`Part`], and a line in [`PARTS`].
//! After a change that is meant to alter results: `RENEW_GOLDEN=1 cargo test --test situations golden_hash`.

mod bodies;
mod crawlers;
mod crowd;
mod edits;
mod grounds;
mod moves;
mod navigation;
mod platforms;
pub mod recording;
mod scene;
mod shapes;
mod stances;
mod steering;

pub use scene::{Plan, Scene, Site};

use foothold::*;
use glam::{DQuat, DVec3, dvec3 as v};

pub const TICKS: u32 = 360;
const DT: f32 = 1.0 / 60.0;

/// A piece of the scene, on a [`Site`] of its own.
pub struct Part {
    /// Lists what is there at the start. The items may be made in any order, so each names its key.
    build: fn(&mut Plan),
    /// Called before each tick. It keeps no state, so that it can be replayed after a restore.
    direct: fn(&mut Site),
}

const PARTS: &[Part] = &[
    // A part's place in this list sets its site.
    grounds::PART,
    platforms::PART,
    crowd::PART,
    stances::PART,
    edits::PART,
    steering::PART,
    crawlers::PART,
    bodies::PART,
    shapes::PART,
    moves::PART,
    navigation::PART,
];

/// The whole scene, undisturbed.
pub fn play() -> u64 {
    let mut scene = Scene::new(|_| ());
    while scene.ticks() < TICKS {
        scene.tick();
    }
    scene.hash()
}

/// From 0 up to 1, and the same everywhere.
pub fn noise(a: u64, b: u64) -> f64 {
    (xxhash_rust::xxh3::xxh3_64_with_seed(&a.to_le_bytes(), b) >> 11) as f64 / (1u64 << 53) as f64
}

fn vector(vector: DVec3) -> Vec3 {
    vector.as_vec3().to_array().into()
}

fn rotation(axis: DVec3, radians: f64) -> Quat {
    DQuat::from_axis_angle(axis.normalize(), radians).as_quat().to_array().into()
}

fn cuboid(x: f64, y: f64, z: f64) -> Shape {
    Shape::cuboid(vector(v(x, y, z))).unwrap()
}
