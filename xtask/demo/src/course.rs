//! The built-in course: a lane for each kind of obstacle, along +X, with one walker in each.

use crate::level::{Level, SPEED, Start, Triangle, prism};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

const SECONDS: u32 = 6;
const LANE_PITCH: f32 = 2.9;
const LANE_WIDTH: f32 = 1.7;
/// The default character's radius and skin.
const REACH: f32 = 0.31;
/// Where a walker that nothing slows gets to, less the moment that it takes to get up to speed.
const FULL_DISTANCE: Range<f32> = SPEED * SECONDS as f32 - 0.3..SPEED * SECONDS as f32;

#[derive(Default)]
struct Course {
    triangles: Vec<Triangle>,
    starts: Vec<Start>,
    /// The middle of the lane that is being built.
    z: f32,
}

impl Course {
    fn lane(&mut self, name: &'static str, ends_within: Range<f32>) -> &mut Start {
        self.z = self.starts.len() as f32 * LANE_PITCH;
        let position = vec3(0.0, 0.01, self.z);
        self.starts.push(Start { name: Some(name), position, ends_within: Some(ends_within), ..Start::default() });
        self.starts.last_mut().expect("one was pushed")
    }

    /// A convex side view, anticlockwise, across the lane.
    fn profile(&mut self, outline: &[(f32, f32)]) {
        let face: Vec<Vec3> = outline.iter().map(|&(x, y)| vec3(x, y, self.z + LANE_WIDTH / 2.0)).collect();
        prism(&mut self.triangles, &face, -LANE_WIDTH * Vec3::Z);
    }

    fn block(&mut self, x: Range<f32>, height: f32) {
        self.profile(&[(x.start, 0.0), (x.end, 0.0), (x.end, height), (x.start, height)]);
    }

    /// A box that is turned about its centre, which is given from the middle of the lane.
    fn slab(&mut self, centre: Vec3, half: Vec3, turn: Quat) {
        let corner = |(x, y)| centre + self.z * Vec3::Z + turn * (half * vec3(x, y, 1.0));
        let face = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner);
        prism(&mut self.triangles, &face, turn * vec3(0.0, 0.0, -2.0 * half.z));
    }

    fn pillar(&mut self, x: f32, z: f32, radius: f32, height: f32) {
        let rim =
            |side| vec3(x, height, self.z + z) + Quat::from_rotation_y(side as f32 * TAU / 24.0) * Vec3::X * radius;
        prism(&mut self.triangles, &(0..24).map(rim).collect::<Vec<_>>(), -height * Vec3::Y);
    }
}

fn around(x: f32) -> Range<f32> {
    x - 0.02..x + 0.02
}

pub fn course() -> Level {
    let mut course = Course::default();

    course.lane("30° ramp", FULL_DISTANCE);
    let run = 1.8 / 30f32.to_radians().tan();
    course.profile(&[(4.0, 0.0), (7.0 + 2.0 * run, 0.0), (7.0 + run, 1.8), (4.0 + run, 1.8)]);

    course.lane("stairs", FULL_DISTANCE);
    for step in 0..7 {
        let (inset, height) = (0.4 * step as f32, 0.2 * (step + 1) as f32);
        let far = if step == 6 { 9.0 } else { 5.4 + inset };
        course.block(5.0 + inset..far, height);
        course.block(if step == 6 { 9.0 } else { 12.6 - inset }..13.0 - inset, height);
    }

    course.lane("jump across a gap", FULL_DISTANCE).jump_after_seconds = Some(6.8 / SPEED);
    course.profile(&[(2.5, 0.0), (7.0, 0.0), (7.0, 0.8), (4.7, 0.8)]);
    course.profile(&[(9.0, 0.0), (14.5, 0.0), (12.3, 0.8), (9.0, 0.8)]);

    course.lane("steps, until 0.4 m", around(13.0 - REACH));
    for (x, height) in [(4.0, 0.1), (7.0, 0.3), (10.0, 0.59), (13.0, 0.99)] {
        course.block(x..x + 3.0, height);
    }

    course.lane("55° slope", around(8.0 - REACH * (55f32 / 2.0).to_radians().tan()));
    course.profile(&[(8.0, 0.0), (11.0, 0.0), (11.0, 1.2), (8.0 + 1.2 / 55f32.to_radians().tan(), 1.2)]);

    course.lane("rubble", FULL_DISTANCE);
    let mut random = fastrand::Rng::with_seed(4);
    for piece in 0..26 {
        let mut within = |most: f32| most * (2.0 * random.f32() - 1.0);
        let turn = Quat::from_rotation_y(within(TAU)) * Quat::from_rotation_x(within(0.12));
        let half = vec3(0.42 + within(0.15), 0.15 + within(0.06), 0.35 + within(0.1));
        course.slab(vec3(3.0 + 0.45 * piece as f32, 0.0, within(0.6)), half, turn);
    }

    // It gets past them all, a little later.
    course.lane("wall and pillars", 15.5..FULL_DISTANCE.end);
    course.slab(vec3(4.5, 0.5, -0.1), vec3(2.0, 0.5, 0.1), Quat::from_rotation_y(-0.3));
    course.pillar(10.0, 1.25, 0.5, 1.0);
    course.pillar(13.5, 0.1, 0.5, 1.0);

    let middle = course.z / 2.0;
    course.slab(vec3(9.0, -0.2, 0.3 - middle), vec3(10.5, 0.2, middle + 2.0), Quat::IDENTITY);

    let Course { triangles, starts, .. } = course;
    Level {
        name: "The built-in course".into(),
        origin: [0.0; 3],
        triangles,
        walkers: starts.len(),
        starts,
        seconds: SECONDS,
    }
}
