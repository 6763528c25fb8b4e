//! Bringing a placed shape into a capsule's frame. The subtraction is done in doubles, so what is near is exact.

use super::mesh::Mesh;
use super::shape::SOLID_DEPTH;
use super::triangles::Triangles;
use super::{Primitive, Solid, Surface};
use crate::math::{Aabb, Frame, Lanes, LanesExt, TINY, Vectors, level};
use arrayvec::ArrayVec;
use glam::{DVec3, Mat3, Vec3};

/// The share of a coordinate by which a float may be out after a few operations: between two and three epsilons.
const RELATIVE_ROUNDING: f32 = 3e-7;

/// Where a shape is in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    pub position: DVec3,
    /// `None` for no rotation.
    pub axes: Option<Mat3>,
    pub scale: Vec3,
}

/// Where a shape is in a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The frame's origin, along the shape's axes.
    origin: DVec3,
    /// The shape's axes in the frame; `None` when they are the frame's own.
    axes: Option<Mat3>,
    scale: Vec3,
}

impl Placement {
    #[inline(always)]
    pub fn new(transform: &Transform, frame: &Frame) -> Self {
        let offset = frame.origin - transform.position;
        let origin = if let Some(axes) = &transform.axes { axes.transpose().as_dmat3() * offset } else { offset };
        let axes = match (&frame.axes, &transform.axes) {
            (None, axes) => *axes,
            (Some(frame), None) => Some(frame.transpose()),
            (Some(frame), Some(shape)) => Some(frame.transpose() * *shape),
        };
        Self { origin, axes, scale: transform.scale }
    }

    #[inline(always)]
    fn axes(&self) -> Mat3 {
        self.axes.unwrap_or(Mat3::IDENTITY)
    }

    /// A point of the scaled shape, in the frame.
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.axes().as_dmat3() * (point - self.origin)
    }

    #[inline(always)]
    pub fn solid(&self, primitive: Primitive) -> Solid {
        let up = self.axes().y_axis;
        match primitive.scaled(self.scale) {
            Primitive::Cuboid { half } => {
                let half = half.as_dvec3();
                let extent = Aabb { min: (-half - self.origin).as_vec3(), max: (half - self.origin).as_vec3() };
                Solid::Cuboid { axes: self.axes(), extent }
            }
            Primitive::Sphere { radius } => {
                Solid::Round { from: self.point(DVec3::ZERO), along: DVec3::ZERO, radius: radius.into() }
            }
            Primitive::Capsule { radius, half_height } => {
                let half = f64::from(half_height - radius);
                Solid::Round {
                    from: self.point(DVec3::NEG_Y * half),
                    along: up.as_dvec3() * (2.0 * half),
                    radius: radius.into(),
                }
            }
            Primitive::Cylinder { radius, half_height } => Solid::Cylinder {
                centre: self.point(DVec3::ZERO),
                axis: up.as_dvec3().normalize(),
                radius: radius.into(),
                half_height: half_height.into(),
            },
            Primitive::Plane => {
                let side = self.scale.y.signum();
                Solid::HalfSpace { normal: up * side, offset: -self.origin.y as f32 * side }
            }
        }
    }

    /// A box in the unscaled shape's own coordinates that covers one in the frame, with room for rounding.
    #[inline(always)]
    pub fn box_in_shape(&self, local: Aabb) -> Aabb {
        let turned = if let Some(axes) = &self.axes { local.transformed(&axes.transpose()) } else { local };
        let origin = self.origin.as_vec3();
        let padded = turned.grown(origin.abs() * RELATIVE_ROUNDING);
        let (low, high) = (origin + padded.min, origin + padded.max);
        if self.scale == Vec3::ONE {
            Aabb { min: low, max: high }
        } else {
            Aabb::spanning(low / self.scale, high / self.scale)
        }
    }

    pub fn vector_in_shape(&self, local: Vec3) -> Vec3 {
        self.axes().transpose() * local / self.scale
    }

    #[inline(always)]
    pub(super) fn turned_to_shape(&self, local: Vec3) -> Vec3 {
        if let Some(axes) = &self.axes { axes.transpose() * local } else { local }
    }

    #[inline(always)]
    pub(super) fn turned_to_frame(&self, along_shape: Vec3) -> Vec3 {
        if let Some(axes) = &self.axes { *axes * along_shape } else { along_shape }
    }

    /// The frame's origin as the sum of two floats.
    #[inline(always)]
    pub(super) fn split_origin(&self) -> [Vec3; 2] {
        let coarse = self.origin.as_vec3();
        [coarse, (self.origin - coarse.as_dvec3()).as_vec3()]
    }

    #[inline(always)]
    pub fn for_leaves(&self) -> LeafPlacement<'_> {
        let [coarse, fine] = self.split_origin();
        let scaled = self.scale != Vec3::ONE;
        LeafPlacement {
            coarse: Vectors::splat(coarse),
            fine: Vectors::splat(fine),
            plain: !scaled && self.axes.is_none(),
            placement: self,
        }
    }

    /// Visits, as a fan, the part of one triangle that is inside a box. A float cannot place the far corners of a
    /// huge triangle to the millimetre, so they are cut off in doubles.
    #[cold]
    pub fn clip(&self, leaf: &Triangles, lane: usize, within: Aabb, mut visit: impl FnMut([Vec3; 3])) {
        let corners = leaf.corners_of(lane).map(|corner| self.point((corner * self.scale).as_dvec3()));
        let mut polygon: ArrayVec<DVec3, 16> = corners.into_iter().collect();
        for (axis, side, limit) in
            (0..3).flat_map(|axis| [(axis, 1.0, within.max[axis]), (axis, -1.0, within.min[axis])])
        {
            let outside = |point: DVec3| side * (point[axis] - f64::from(limit));
            let whole = std::mem::take(&mut polygon);
            for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
                let (before, after) = (outside(from), outside(to));
                let crossing =
                    ((before > 0.0) != (after > 0.0)).then(|| from + (to - from) * (before / (before - after)));
                let room = polygon.remaining_capacity();
                polygon.extend((before <= 0.0).then_some(from).into_iter().chain(crossing).take(room));
            }
        }
        for pair in polygon.get(1..).unwrap_or_default().windows(2) {
            visit([polygon[0], pair[0], pair[1]].map(|corner| corner.as_vec3()));
        }
    }

    /// If a point of the frame is inside a solid surface, the half-space whose face is the way out.
    pub fn face_enclosing(&self, surface: &Surface, point: Vec3) -> Option<Solid> {
        let field = match surface {
            Surface::Hull(hull) => return self.nearest_face(hull, point),
            Surface::Heightfield(field) => field,
            Surface::Mesh(_) => return None,
        };
        let local = self.vector_in_shape(point) + self.origin.as_vec3() / self.scale;
        let depth = field.height_at(level(local))? - local.y;
        let normal = self.axes().y_axis * self.scale.y.signum();
        let offset = normal.dot(point) + depth * self.scale.y.abs();
        (depth > 0.0 && depth < SOLID_DEPTH).then_some(Solid::HalfSpace { normal, offset })
    }

    fn nearest_face(&self, hull: &Mesh, point: Vec3) -> Option<Solid> {
        let (placement, mut nearest) = (self.for_leaves(), (f32::NEG_INFINITY, None));
        for leaf in &hull.leaves {
            let placed = placement.triangles(leaf);
            let offsets = placed.normal.dot(placed.corners[0]).to_array();
            for lane in placed.lanes() {
                let (normal, offset) = (placed.normal.get(lane), offsets[lane]);
                let height = normal.dot(point) - offset;
                if height >= 0.0 {
                    return None;
                } else if height > nearest.0 {
                    nearest = (height, Some(Solid::HalfSpace { normal, offset }));
                }
            }
        }
        nearest.1
    }
}

/// A placement for four triangles at once. The origin is split in two floats, which together keep a double's precision.
pub(crate) struct LeafPlacement<'a> {
    coarse: Vectors,
    fine: Vectors,
    /// Neither scaled nor turned.
    plain: bool,
    placement: &'a Placement,
}

impl LeafPlacement<'_> {
    #[inline(always)]
    fn shifted(&self, [a, b, c]: [Vectors; 3]) -> [Vectors; 3] {
        [a - self.coarse - self.fine, b - self.coarse - self.fine, c - self.coarse - self.fine]
    }

    /// The triangles in the frame. A mirrored one keeps its front.
    #[inline(always)]
    pub fn triangles(&self, leaf: &Triangles) -> Triangles {
        if self.plain { Triangles { corners: self.shifted(leaf.corners), ..*leaf } } else { self.transformed(leaf) }
    }

    #[inline(never)]
    fn transformed(&self, leaf: &Triangles) -> Triangles {
        let Triangles { mut corners, mut normal, index } = *leaf;
        if self.placement.scale != Vec3::ONE {
            let scale = Vectors::splat(self.placement.scale);
            corners.iter_mut().for_each(|corner| *corner = corner.zip(scale, |a, b| a * b));
            normal = normal.zip(scale, |a, b| a / b);
            normal = normal * (Lanes::ONE / normal.dot(normal).sqrt().greater(Lanes::splat(TINY)));
        }
        corners = self.shifted(corners);
        if let Some(axes) = &self.placement.axes {
            corners.iter_mut().for_each(|corner| *corner = corner.transformed(axes));
            normal = normal.transformed(axes);
        }
        Triangles { corners, normal, index }
    }
}
