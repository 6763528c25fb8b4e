//! Shapes as flat faces, for baking navigation meshes.

use super::{Form, Placement, Primitive, Shape, Transform};
use crate::math::{Aabb, Boxes, Frame, WorldBox, lanes_in};
use glam::{DVec3, Vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const MOST_SEGMENTS: f32 = 256.0;

impl Shape {
    /// Visits, in the world, at least the convex faces that reach into `near`, each with its outward normal at any
    /// length. Those of a round shape are about `error` metres under its surface at most.
    pub(crate) fn faces(&self, at: &Transform, near: &WorldBox, error: f32, mut face: impl FnMut(&[DVec3], DVec3)) {
        let axes = at.axes.unwrap_or_default().as_dmat3();
        let place = |point: Vec3| at.position + axes * point.as_dvec3();
        let (middle, half) = (near.min.midpoint(near.max), 0.5 * (near.max - near.min));
        let primitive = match &self.0 {
            Form::Primitive(primitive) => primitive.scaled(at.scale),
            Form::Surface(surface) => {
                let placement = Placement::new(at, &Frame::new(middle, Vec3::Y));
                let near = placement.box_in_shape(Aabb::around(Vec3::ZERO, half.as_vec3()));
                return surface.leaves_in(near, |leaf| {
                    for lane in lanes_in(leaf.filled().to_bitmask() & leaf.boxes().overlapping(&Boxes::splat(near))) {
                        let corners = leaf.corners_of(lane).map(|corner| place(corner * at.scale));
                        face(&corners, axes * (leaf.normal.get(lane) / at.scale).as_dvec3());
                    }
                });
            }
        };
        let mut quad = |corners: [Vec3; 4], normal: Vec3| face(&corners.map(place), axes * normal.as_dvec3());
        match primitive {
            Primitive::Cuboid { half } => {
                for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                    let [out, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * half);
                    quad([u + v, u - v, -u - v, v - u].map(|corner| corner + out * side), Vec3::AXES[axis] * side);
                }
            }
            Primitive::Sphere { radius } => barrel(radius, 0.0, true, error, quad),
            Primitive::Capsule { radius, half_height } => barrel(radius, half_height - radius, true, error, quad),
            Primitive::Cylinder { radius, half_height } => barrel(radius, half_height, false, error, quad),
            Primitive::Plane => {
                let normal = axes.y_axis * f64::from(at.scale.y.signum());
                let centre = middle - normal * normal.dot(middle - at.position);
                let (u, v) = (axes.x_axis * half.length(), axes.z_axis * half.length());
                face(&[u + v, u - v, -u - v, v - u].map(|corner| centre + corner), normal);
            }
        }
    }
}

/// A tube along Y with round or flat ends.
fn barrel(radius: f32, half_length: f32, is_round: bool, error: f32, mut quad: impl FnMut([Vec3; 4], Vec3)) {
    let segments = (PI * (0.5 * radius / error).sqrt()).clamp(8.0, MOST_SEGMENTS) as u32;
    let on_circle = |angle: f32| libm::sincosf(angle);
    let bands = if is_round { segments / 4 } else { 0 };
    // From the top down: the distance from the axis, and the height.
    let cap = (1..=bands).map(|band| on_circle(FRAC_PI_2 * band as f32 / bands as f32));
    let mut profile = vec![(0.0, half_length + if is_round { radius } else { 0.0 })];
    profile.extend(cap.map(|(out, up)| (out * radius, half_length + up * radius)));
    profile.extend((!is_round).then_some((radius, half_length)));
    profile.extend(profile.clone().into_iter().rev().map(|(out, up)| (out, -up)));
    for segment in 0..segments {
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|share| {
            let (z, x) = on_circle(TAU * (segment as f32 + share) / segments as f32);
            Vec3::new(x, 0.0, z)
        });
        for pair in profile.windows(2).filter(|pair| pair[0] != pair[1]) {
            let [upper, lower] = [pair[0], pair[1]].map(|(out, up)| move |way: Vec3| way * out + Vec3::Y * up);
            let normal = middle * (pair[0].1 - pair[1].1) + Vec3::Y * (pair[1].0 - pair[0].0);
            quad([upper(from), upper(to), lower(to), lower(from)], normal);
        }
    }
}
