//! Shapes as triangles, for drawing.

use super::{Form, Primitive, Shape};
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, TAU};

const CIRCLE_SEGMENTS: u32 = 24;
const CAP_RINGS: u32 = 6;
/// Half the side of the square that stands for a plane, in metres.
const PLANE_HALF: f32 = 1000.0;

impl Shape {
    /// Visits its triangles along its own axes, after scaling, with their fronts outwards.
    pub(crate) fn facets(&self, scale: Vec3, visit: &mut impl FnMut([Vec3; 3])) {
        let primitive = match &self.0 {
            Form::Primitive(primitive) => primitive.scaled(scale),
            Form::Surface(surface) => {
                let mirrored = scale.is_negative_bitmask().count_ones() % 2 == 1;
                return surface.leaves_in(surface.bounds(), |leaf| {
                    for lane in leaf.lanes() {
                        let [a, b, c] = leaf.corners_of(lane).map(|corner| corner * scale);
                        visit(if mirrored { [a, c, b] } else { [a, b, c] });
                    }
                });
            }
        };
        match primitive {
            Primitive::Cuboid { half } => cuboid(half, visit),
            Primitive::Sphere { radius } => capsule(radius, 0.0, visit),
            Primitive::Capsule { radius, half_height } => capsule(radius, half_height - radius, visit),
            Primitive::Cylinder { radius, half_height } => {
                let [low, high] = [-half_height, half_height];
                lathe([(0.0, low), (radius, low), (radius, high), (0.0, high)].into_iter().map(Vec2::from), visit);
            }
            Primitive::Plane => square(Vec3::ZERO, Vec3::Z * PLANE_HALF, Vec3::X * PLANE_HALF, visit),
        }
    }
}

/// Leaves out a half that has collapsed, as at a pole.
fn quad([a, b, c, d]: [Vec3; 4], visit: &mut impl FnMut([Vec3; 3])) {
    [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c && c != a).for_each(visit);
}

/// Its front is `u` × `v`.
fn square(centre: Vec3, u: Vec3, v: Vec3, visit: &mut impl FnMut([Vec3; 3])) {
    quad([centre - u - v, centre + u - v, centre + u + v, centre - u + v], visit);
}

fn cuboid(half: Vec3, visit: &mut impl FnMut([Vec3; 3])) {
    for axis in 0..3 {
        let [out, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * half);
        square(out, u, v, visit);
        square(-out, v, u, visit);
    }
}

fn capsule(radius: f32, half_length: f32, visit: &mut impl FnMut([Vec3; 3])) {
    let from_pole = |ring: u32| {
        let (sine, cosine) = libm::sincosf(FRAC_PI_2 * ring as f32 / CAP_RINGS as f32);
        Vec2::new(radius * sine, half_length + if ring == CAP_RINGS { 0.0 } else { radius * cosine })
    };
    let lower = (0..=CAP_RINGS).map(|ring| from_pole(ring) * Vec2::new(1.0, -1.0));
    lathe(lower.chain((0..=CAP_RINGS).rev().map(from_pole)), visit);
}

/// Turns a profile of radii and heights, from the bottom up, about Y.
fn lathe(profile: impl Iterator<Item = Vec2> + Clone, visit: &mut impl FnMut([Vec3; 3])) {
    let turned = |point: Vec2, step: u32| {
        let (sine, cosine) = libm::sincosf(TAU * (step % CIRCLE_SEGMENTS) as f32 / CIRCLE_SEGMENTS as f32);
        Vec3::new(point.x * sine, point.y, point.x * cosine)
    };
    for (low, high) in profile.clone().zip(profile.skip(1)) {
        for step in 0..CIRCLE_SEGMENTS {
            quad([turned(low, step), turned(low, step + 1), turned(high, step + 1), turned(high, step)], visit);
        }
    }
}
