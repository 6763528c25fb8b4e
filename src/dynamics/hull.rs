//! A convex hull as rapier meets it, read from the hull's own tree.
//!
//! Parry's polyhedron scans every point in each query. It also merges faces that are within 1.5° of each other, which
//! leaves a finely rounded hull with none.

use crate::geometry::{Mesh, Surface};
use crate::math::{Aabb, Boxes, Lanes};
use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb as ParryBox, BoundingSphere};
use rapier3d::parry::mass_properties::MassProperties;
use rapier3d::parry::query::details::{
    local_point_projection_on_support_map, local_ray_intersection_with_support_map_with_params,
};
use rapier3d::parry::query::gjk::VoronoiSimplex;
use rapier3d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::*;
use std::cell::Cell;
use std::sync::Arc;

/// Triangles are one face if their normals are within this cosine, and their corners within this share of the hull's
/// size from its plane.
const FLAT_COSINE: f32 = 0.9997;
const FLAT_DEPTH: f32 = 1e-3;
/// The share of its size that rounding may take from a height.
const ROUNDING: f32 = 1e-5;

#[derive(Clone, Debug)]
pub(super) struct Hull {
    surface: Arc<Surface>,
    scale: Vec3,
    bounds: Aabb,
}

impl Hull {
    /// `None` for a surface of another kind.
    pub fn new(surface: &Arc<Surface>, scale: Vec3) -> Option<Self> {
        let bounds = Aabb::spanning(surface.bounds().min * scale, surface.bounds().max * scale);
        matches!(**surface, Surface::Hull(_)).then(|| Self { surface: surface.clone(), scale, bounds })
    }

    fn mesh(&self) -> &Mesh {
        let Surface::Hull(mesh) = &*self.surface else { unreachable!("it was checked") };
        mesh
    }

    fn scaled_normal(&self, normal: Vec3) -> Vec3 {
        (normal / self.scale).normalize_or(normal)
    }

    /// Visits the normal of each triangle that has a corner within `share` of the hull's size from its top along
    /// `direction`, once with each such corner.
    fn summit(&self, direction: Vec3, share: f32, mut visit: impl FnMut(Vec3, Vec3)) {
        let (size, unscaled) = (self.bounds.min.abs().max(self.bounds.max.abs()), direction * self.scale);
        let depth = share * self.bounds.half().max_element() + ROUNDING * size.max_element();
        let floor = self.mesh().farthest(unscaled).dot(unscaled) - depth;
        let reaches = |boxes: &Boxes| boxes.extent_along(unscaled).simd_ge(Lanes::splat(floor)).to_bitmask();
        self.surface.groups_where(reaches, |group, lanes| {
            self.surface.leaves(group, lanes, |leaf| {
                for lane in leaf.lanes() {
                    for corner in leaf.corners_of(lane).into_iter().filter(|corner| corner.dot(unscaled) >= floor) {
                        visit(self.scaled_normal(leaf.normal.get(lane)), corner * self.scale);
                    }
                }
            });
        });
    }

    /// The normal of the face that is most like a unit vector, among those at the point farthest along it.
    pub fn face_towards(&self, direction: Vec3) -> Vec3 {
        let mut best = -direction;
        self.summit(direction, 0.0, |normal, _| {
            if normal.dot(direction) > best.dot(direction) {
                best = normal;
            }
        });
        best
    }

    /// Whether `test` holds for the normal and a corner of any triangle that may be in `region`. It gives up once it has
    /// tried about `most`.
    pub fn any_face(&self, region: Aabb, most: usize, mut test: impl FnMut(Vec3, Vec3) -> bool) -> bool {
        let (region, tried) =
            (Boxes::splat(Aabb::spanning(region.min / self.scale, region.max / self.scale)), Cell::new(0));
        let mut found = false;
        let reaches = |boxes: &Boxes| if tried.get() < most { boxes.overlapping(&region) } else { 0 };
        self.surface.groups_where(reaches, |group, lanes| {
            self.surface.leaves(group, lanes, |leaf| {
                let face =
                    |lane| test(self.scaled_normal(leaf.normal.get(lane)), leaf.corners[0].get(lane) * self.scale);
                found = found || tried.get() < most && leaf.lanes().any(face);
                tried.set(tried.get() + leaf.lanes().count());
            });
        });
        found
    }

    /// The corner of a face for which `measure` is greatest, with that measure.
    fn best_corner(&self, face: Vec3, measure: impl Fn(Vec3) -> f32) -> (Vec3, f32) {
        let mut best = (self.local_support_point(face), f32::NEG_INFINITY);
        self.summit(face, FLAT_DEPTH, |normal, corner| {
            if normal.dot(face) > FLAT_COSINE && measure(corner) > best.1 {
                best = (corner, measure(corner));
            }
        });
        best
    }
}

impl SupportMap for Hull {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        self.mesh().farthest(direction * self.scale) * self.scale
    }
}

impl PolygonalFeatureMap for Hull {
    fn local_support_feature(&self, direction: Vec3, feature: &mut PolygonalFeature) {
        self.local_support_feature_toward(direction, self.local_support_point(direction), feature);
    }

    /// A feature holds four corners. Of a face with more, these are one near the contact and three that span the most.
    fn local_support_feature_toward(&self, direction: Vec3, contact: Vec3, feature: &mut PolygonalFeature) {
        let face = self.face_towards(direction);
        let beyond = |from: Vec3, to: Vec3, corner: Vec3| (corner - from).cross(to - from).dot(face);
        let (a, _) = self.best_corner(face, |corner| -corner.distance_squared(contact));
        let (b, _) = self.best_corner(face, |corner| corner.distance_squared(a));
        let (c, area) = self.best_corner(face, |corner| beyond(a, b, corner).abs());
        let mut corners = if beyond(a, b, c) < 0.0 { [a, b, c] } else { [a, c, b] };
        let outside = |[a, b, c]: [Vec3; 3], at| Vec3::new(beyond(c, a, at), beyond(a, b, at), beyond(b, c, at));
        let (d, added) = self.best_corner(face, |corner| outside(corners, corner).max_element());
        let side = outside(corners, d).max_position();
        corners.rotate_left(side);
        let ([a, b, c], ids) = (corners, [0, 1, 2, 3]);
        *feature = PolygonalFeature {
            vertices: [a, b, c, d],
            vids: ids.map(PackedFeatureId::vertex),
            eids: ids.map(PackedFeatureId::edge),
            fid: PackedFeatureId::face(0),
            num_vertices: if added > FLAT_DEPTH * area { 4 } else { 3 },
        };
    }
}

impl PointQuery for Hull {
    fn project_local_point(&self, point: Vec3, solid: bool) -> PointProjection {
        local_point_projection_on_support_map(self, &mut VoronoiSimplex::new(), point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vec3) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Face(0))
    }
}

impl RayCast for Hull {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, most: f32, solid: bool) -> Option<RayIntersection> {
        local_ray_intersection_with_support_map_with_params(self, &mut VoronoiSimplex::new(), ray, most, solid)
    }
}

/// Bodies bring their own mass, and rapier neither sweeps nor scales their shapes.
impl Shape for Hull {
    fn compute_local_aabb(&self) -> ParryBox {
        ParryBox::new(self.bounds.min, self.bounds.max)
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.compute_local_aabb().bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vec3, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, _: f32) -> MassProperties {
        MassProperties::default()
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        0.0
    }

    fn ccd_angular_thickness(&self) -> f32 {
        0.0
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        Some(self)
    }

    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f32)> {
        Some((self, 0.0))
    }
}
