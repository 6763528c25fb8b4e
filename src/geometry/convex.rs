//! Convex shapes by their farthest points, and how far apart any two are.

use super::gjk::nearest;
use super::{Closest, Solid, Surface, Triangles};
use crate::math::Aabb;
use glam::{DVec3, Mat3, Vec3};
use std::sync::Arc;

/// The sine of the angle within which a direction is square to a face, so that the face's middle is its farthest point.
const SQUARE: f64 = 1e-6;
/// Metres apart at which two shapes are put, to measure them on their way out of an overlap.
const CLEARANCE: f64 = 1e-3;
/// How often the way out of an overlap is improved.
const REFINEMENTS: usize = 3;

/// A core, with a radius round it.
#[derive(Clone, Debug)]
pub(crate) enum Convex {
    Solid(Solid),
    Triangle { corners: [Vec3; 3], normal: Vec3 },
    Hull { surface: Arc<Surface>, origin: DVec3, axes: Mat3 },
}

impl Convex {
    #[inline(always)]
    pub fn triangle(triangles: &Triangles, lane: usize) -> Self {
        Self::Triangle { corners: triangles.corners_of(lane), normal: triangles.normal.get(lane) }
    }

    #[inline]
    pub fn radius(&self) -> f64 {
        if let Self::Solid(Solid::Round { radius, .. }) = self { *radius } else { 0.0 }
    }

    /// The point of its core that is farthest along a direction. Where those within `tie` of one another make a
    /// face or an edge, it is the middle of that.
    #[inline(always)]
    fn support(&self, direction: DVec3, tie: f64) -> DVec3 {
        let choose = |along: f64, low: f64, high: f64| match along {
            _ if along.abs() <= tie => 0.5 * (low + high),
            _ if along > 0.0 => high,
            _ => low,
        };
        match self {
            Self::Triangle { corners, .. } => {
                let [a, b, c] = corners.map(|corner| corner.as_dvec3());
                let farther = if direction.dot(b - a) > 0.0 { b } else { a };
                if direction.dot(c - farther) > 0.0 { c } else { farther }
            }
            Self::Solid(Solid::Cuboid { axes, extent: Aabb { min, max } }) => {
                let along = |axis: Vec3, low: f32, high: f32| {
                    axis.as_dvec3() * choose(direction.dot(axis.as_dvec3()), low.into(), high.into())
                };
                along(axes.x_axis, min.x, max.x) + along(axes.y_axis, min.y, max.y) + along(axes.z_axis, min.z, max.z)
            }
            Self::Solid(Solid::Round { from, along, .. }) => from + along * choose(direction.dot(*along), 0.0, 1.0),
            &Self::Solid(Solid::Cylinder { centre, axis, radius, half_height }) => {
                let height = direction.dot(axis);
                let radial = direction - axis * height;
                // Nearly along the axis, rounding is all that is left, and may not be square to it.
                let (radial, length) = (radial - axis * radial.dot(axis), radial.length());
                let rim = if length > tie && length > 0.0 { radial * (radius / length) } else { DVec3::ZERO };
                centre + axis * choose(height, -half_height, half_height) + rim
            }
            Self::Solid(Solid::HalfSpace { normal, offset }) => (normal * offset).as_dvec3(),
            Self::Hull { surface, origin, axes } => {
                origin + axes.as_dmat3() * surface.farthest(axes.transpose() * direction.as_vec3()).as_dvec3()
            }
        }
    }

    /// The point of its surface that is farthest along a unit vector.
    #[inline]
    pub fn farthest(&self, direction: Vec3) -> Vec3 {
        (self.support(direction.as_dvec3(), SQUARE) + direction.as_dvec3() * self.radius()).as_vec3()
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Solid(Solid::Cuboid { axes, extent }) => extent.transformed(axes),
            _ => {
                let side = |sign: f32| Vec3::from(Vec3::AXES.map(|axis| self.farthest(axis * sign).dot(axis)));
                Aabb { min: side(-1.0), max: side(1.0) }
            }
        }
    }

    /// The directions in which its flat faces look, or some of them.
    fn axes(&self) -> [Vec3; 3] {
        match self {
            Self::Solid(Solid::Cuboid { axes, .. }) | Self::Hull { axes, .. } => {
                [axes.x_axis, axes.y_axis, axes.z_axis]
            }
            Self::Solid(Solid::Cylinder { axis, .. }) => [axis.as_vec3(), Vec3::X, Vec3::Z],
            Self::Triangle { normal, .. } => [*normal; 3],
            Self::Solid(_) => Vec3::AXES,
        }
    }

    /// The plane of its face that `body` is most clear of, as a normal and an offset. With no flat face, it is a plane
    /// that touches it.
    #[inline]
    pub(super) fn face_towards(&self, body: &Self, middle: Vec3) -> (Vec3, f32) {
        match self {
            Self::Triangle { corners, normal } => (*normal, normal.dot(corners[0])),
            Self::Solid(Solid::HalfSpace { normal, offset }) => (*normal, *offset),
            Self::Solid(Solid::Cuboid { axes, extent }) => {
                let (local, mut best) = (axes.transpose() * middle, (f32::NEG_INFINITY, Vec3::Y, 0.0));
                let (centre, half) = (extent.centre(), extent.half());
                let past = (local - centre).abs() - half;
                for index in (0..3).filter(|&index| past[index] > 0.0 || past.max_element() <= 0.0) {
                    let (normal, offset) = match local[index] > centre[index] {
                        true => (axes.col(index), extent.max[index]),
                        false => (-axes.col(index), -extent.min[index]),
                    };
                    let clearance = normal.dot(body.farthest(-normal)) - offset;
                    if clearance > best.0 {
                        best = (clearance, normal, offset);
                    }
                }
                (best.1, best.2)
            }
            _ => {
                let normal = (middle - self.support(DVec3::ZERO, 0.0).as_vec3()).normalize_or(Vec3::Y);
                (normal, normal.dot(self.farthest(normal)))
            }
        }
    }

    /// Whether a point of the plane of a face is on that face.
    #[inline(always)]
    fn face_holds(&self, point: Vec3, normal: Vec3) -> bool {
        match self {
            Self::Triangle { corners: [a, b, c], .. } => {
                let side = |from: &Vec3, to: &Vec3| (to - from).cross(point - from).dot(normal);
                let sides = Vec3::new(side(a, b), side(b, c), side(c, a));
                sides.min_element() >= 0.0 || sides.max_element() <= 0.0
            }
            Self::Solid(Solid::Cuboid { axes, extent }) => {
                let within = axes.transpose();
                extent.grown((within * normal).abs()).holds(within * point)
            }
            _ => matches!(self, Self::Solid(Solid::HalfSpace { .. })),
        }
    }

    /// Where `body`, moved by `at`, is nearest to one of its faces, if that is where the two are nearest.
    #[inline(always)]
    pub(super) fn closest_on_face(&self, body: &Self, at: Vec3, (normal, offset): (Vec3, f32)) -> Option<Closest> {
        let lowest = body.farthest(-normal) + at;
        let distance = normal.dot(lowest) - offset;
        let point = lowest - normal * distance;
        let is_clear = distance + body.radius() as f32 > 0.0 || matches!(self, Self::Solid(Solid::HalfSpace { .. }));
        (is_clear && self.face_holds(point, normal)).then_some(Closest { distance, normal, point, flat: 0.0 })
    }

    /// Where it is nearest to the surface of `body`, moved by `at`. `hint` is a guess at the normal.
    pub fn closest_to(&self, body: &Self, at: Vec3, hint: Vec3) -> Closest {
        let (at, hint) = (at.as_dvec3(), hint.as_dvec3());
        let (normal, point) = self.nearest_core(body, at, hint).unwrap_or_else(|| self.way_out(body, at, hint));
        let distance = normal.dot(body.support(-normal, 0.0) + at - point) - self.radius() - body.radius();
        let point = (point + normal * self.radius()).as_vec3();
        Closest { distance: distance as f32, normal: normal.as_vec3(), point, flat: 0.0 }
    }

    #[inline(never)]
    fn nearest_core(&self, body: &Self, at: DVec3, hint: DVec3) -> Option<(DVec3, DVec3)> {
        nearest(hint, |direction| (body.support(-direction, 0.0) + at, self.support(direction, 0.0)))
    }

    /// The cores overlap. The best of some likely ways out is improved by measuring from where it leads, which finds
    /// a shortest way near it. Any direction gives a plane that separates, so none is unsafe.
    #[cold]
    fn way_out(&self, body: &Self, at: DVec3, hint: DVec3) -> (DVec3, DVec3) {
        let depth = |normal: DVec3| normal.dot(self.support(normal, 0.0) - body.support(-normal, 0.0) - at);
        if let (Self::Triangle { normal, corners }, Self::Solid(Solid::Round { .. })) = (self, body) {
            // The nearest edge of a triangle that an axis goes through is most likely a seam, and no way out.
            let (normal, lowest) = (normal.as_dvec3(), body.support(-normal.as_dvec3(), SQUARE) + at);
            return (normal, lowest - normal * normal.dot(lowest - corners[0].as_dvec3()));
        }
        // A triangle is left by the side that the body is on.
        let allowed =
            |way: &DVec3| !matches!(self, Self::Triangle { normal, .. } if way.dot(normal.as_dvec3()) < -0.999);
        let between = body.support(DVec3::ZERO, 0.0) + at - self.support(DVec3::ZERO, 0.0);
        let axes = self.axes().into_iter().chain(body.axes()).map(|axis| axis.as_dvec3());
        let ways = axes.flat_map(|axis| [axis, -axis]).chain([between, between.with_y(0.0), hint]);
        let mut best = (f64::INFINITY, DVec3::Y);
        for way in ways.filter_map(DVec3::try_normalize).filter(allowed) {
            if depth(way) < best.0 - SQUARE {
                best = (depth(way), way);
            }
        }
        let mut point = self.support(best.1, SQUARE);
        for _ in 0..REFINEMENTS {
            let (deep, way) = best;
            let found = self.nearest_core(body, at + way * (deep + CLEARANCE), way);
            let Some((normal, nearest)) = found.filter(|(normal, _)| allowed(normal)) else { break };
            (best, point) = ((depth(normal), normal), nearest);
            if best.0 > deep - SQUARE {
                break;
            }
        }
        (best.1, point)
    }
}
