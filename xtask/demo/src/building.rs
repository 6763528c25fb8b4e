//! The built-in level for the chase: rooms and doorways, stairs to a gallery, and a gap to jump.

use crate::level::{Level, Triangle, prism};
use anyhow::Result;
use glam::{Vec3, vec3};
use std::ops::Range;

const STOREY: f32 = 3.0;
const WALL: f32 = 0.3;
const DOORWAY: f32 = 1.8;

#[derive(Default)]
struct Building(Vec<Triangle>);

impl Building {
    fn block(&mut self, x: Range<f32>, y: Range<f32>, z: Range<f32>) {
        let face = [(x.start, y.start), (x.end, y.start), (x.end, y.end), (x.start, y.end)];
        prism(&mut self.0, &face.map(|(x, y)| vec3(x, y, z.end)), (z.start - z.end) * Vec3::Z);
    }

    /// From a corner along X or Z, with a doorway at each of these distances. It is low, so that the floor shows.
    fn wall(&mut self, corner: Vec3, along: Vec3, length: f32, doorways: &[f32]) {
        let gaps = doorways.iter().flat_map(|middle| [middle - DOORWAY / 2.0, middle + DOORWAY / 2.0]);
        let ends: Vec<f32> = [0.0].into_iter().chain(gaps).chain([length]).collect();
        for piece in ends.chunks(2) {
            let low = corner + along * piece[0];
            let high = low + (along * (piece[1] - piece[0])).max(vec3(WALL, 1.5, WALL));
            self.block(low.x..high.x, low.y..high.y, low.z..high.z);
        }
    }
}

pub fn building() -> Result<Level> {
    let mut it = Building::default();
    it.block(-16.0..16.0, -0.4..0.0, -6.0..16.0);
    it.wall(vec3(-16.0, 0.0, 10.0), Vec3::X, 32.0, &[4.0, 27.0]);
    it.wall(vec3(-16.0, 0.0, 3.0), Vec3::X, 32.0, &[16.0, 29.0]);
    for x in [-6.0, 5.0] {
        it.wall(vec3(x, 0.0, 3.0), Vec3::Z, 7.0, &[3.5]);
    }
    for step in (0..15u8).map(f32::from) {
        it.block(-16.0..-13.0, 0.0..STOREY * (step + 1.0) / 15.0, -0.4 * (step + 1.0)..-0.4 * step);
    }
    it.block(-16.0..5.0, -0.4..STOREY, -13.0..-6.0);
    it.block(6.5..16.0, -0.4..STOREY, -13.0..-6.0);
    it.wall(vec3(-16.0, STOREY, -13.0), Vec3::X, 21.0, &[]);
    it.wall(vec3(-5.0, STOREY, -13.0), Vec3::Z, 7.0, &[2.0]);
    it.block(-1.0..2.0, 0.0..0.9, -4.0..-1.5);

    let triangles: Vec<_> = it.0.iter().map(|triangle| triangle.map(|at| at.to_array().map(f64::from))).collect();
    Level::to_roam("The built-in building", &triangles)
}
