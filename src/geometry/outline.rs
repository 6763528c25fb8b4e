//! Shapes as lines, for drawing.

use super::{Form, Primitive, Shape};
use crate::math::{Aabb, Boxes, lanes_in};
use glam::Vec3;
use std::f32::consts::{PI, TAU};

const CIRCLE_SEGMENTS: u32 = 24;
const PLANE_LINES: i32 = 10;

impl Shape {
    /// Visits its lines along its own axes, after scaling. Only triangles and planes are limited to `near`.
    pub(crate) fn outline(&self, scale: Vec3, near: Aabb, line: &mut impl FnMut(Vec3, Vec3)) {
        let primitive = match &self.0 {
            Form::Primitive(primitive) => primitive.scaled(scale),
            Form::Surface(surface) => {
                let near = Aabb::spanning(near.min / scale, near.max / scale);
                return surface.leaves_in(near, |leaf| {
                    for lane in lanes_in(leaf.filled().to_bitmask() & leaf.boxes().overlapping(&Boxes::splat(near))) {
                        let [a, b, c] = leaf.corners_of(lane).map(|corner| corner * scale);
                        [(a, b), (b, c), (c, a)].into_iter().for_each(|(from, to)| line(from, to));
                    }
                });
            }
        };
        match primitive {
            Primitive::Cuboid { half } => cuboid(half, line),
            Primitive::Sphere { radius } => barrel(radius, 0.0, true, line),
            Primitive::Capsule { radius, half_height } => barrel(radius, half_height - radius, true, line),
            Primitive::Cylinder { radius, half_height } => barrel(radius, half_height, false, line),
            Primitive::Plane if near.min.y <= 0.0 && near.max.y >= 0.0 => {
                let (centre, half) = (near.centre().with_y(0.0), near.half());
                for share in (-PLANE_LINES..=PLANE_LINES).map(|step| step as f32 / PLANE_LINES as f32) {
                    for (across, along) in [(Vec3::X * half.x, Vec3::Z * half.z), (Vec3::Z * half.z, Vec3::X * half.x)]
                    {
                        line(centre + across * share - along, centre + across * share + along);
                    }
                }
            }
            Primitive::Plane => {}
        }
    }
}

fn cuboid(half: Vec3, line: &mut impl FnMut(Vec3, Vec3)) {
    for axis in 0..3 {
        let [along, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * half);
        for corner in [u + v, u - v, v - u, -u - v] {
            line(corner - along, corner + along);
        }
    }
}

/// Two rings joined by four lines, with or without round caps.
fn barrel(radius: f32, half_length: f32, capped: bool, line: &mut impl FnMut(Vec3, Vec3)) {
    let (x, z, end) = (Vec3::X * radius, Vec3::Z * radius, Vec3::Y * half_length);
    for side in [1.0, -1.0] {
        if side > 0.0 || half_length > 0.0 {
            arc(end * side, x, z, TAU, line);
        }
        if capped {
            [x, z].into_iter().for_each(|across| arc(end * side, across, Vec3::Y * (radius * side), PI, line));
        }
        if half_length > 0.0 {
            [x, z].into_iter().for_each(|across| line(across * side - end, across * side + end));
        }
    }
}

fn arc(centre: Vec3, u: Vec3, v: Vec3, angle: f32, line: &mut impl FnMut(Vec3, Vec3)) {
    let segments = (CIRCLE_SEGMENTS as f32 * angle / TAU) as u32;
    let point = |step: u32| {
        let (sine, cosine) = libm::sincosf(angle * step as f32 / segments as f32);
        centre + u * cosine + v * sine
    };
    (0..segments).for_each(|step| line(point(step), point(step + 1)));
}
