//! Foothold's shapes as rapier's convex ones, cut down to what an island can reach so that floats can place them.

use super::mass::for_each_triangle;
use crate::geometry::{Form, Placement, Primitive, Solid, Surface, Transform};
use crate::math::{Aabb, Boxes, Frame, lanes_in};
use crate::scene::{Placed, RigidPose};
use glam::{DVec3, Mat3, Quat, Vec3};
use rapier3d::prelude::{Pose, SharedShape};
use std::collections::BTreeMap;

/// Metres kept beyond an island's reach when a shape is cut down.
const CUT_MARGIN: f32 = 1.0;
/// Metres: larger triangles are cut down.
const HUGE_TRIANGLE: f32 = 64.0;

pub(super) struct Convex {
    pub shape: SharedShape,
    pub pose: Pose,
    /// A triangle's front.
    pub face: Option<Vec3>,
}

#[derive(Debug)]
struct Hull {
    scale: Vec3,
    shape: Option<SharedShape>,
    used: bool,
}

/// Remembers hulls, which are slow to convert, by their collider's id.
#[derive(Debug, Default)]
pub(super) struct Shapes(BTreeMap<u64, Hull>);

/// Built from its faces, since parry's hull builder calls the platform's trigonometry.
fn polyhedron(hull: &Surface, scale: Vec3) -> Option<SharedShape> {
    let (mut points, mut indices, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
    for_each_triangle(hull, hull.bounds(), |corners, _| {
        let [a, b, c] = corners.map(|corner| {
            *known.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                points.push(corner * scale);
                points.len() as u32 - 1
            })
        });
        indices.push(if scale.element_product() < 0.0 { [a, c, b] } else { [a, b, c] });
    });
    SharedShape::convex_mesh(points, &indices)
}

fn cuboid(rotation: Quat, extent: Aabb) -> Convex {
    let half = extent.half();
    let shape = SharedShape::cuboid(half.x, half.y, half.z);
    Convex { shape, pose: Pose::from_parts(rotation * extent.centre(), rotation), face: None }
}

impl Shapes {
    /// Drops the hulls that have not been asked for since the last call.
    pub fn sweep(&mut self) {
        self.0.retain(|_, hull| std::mem::take(&mut hull.used));
    }

    /// A collider whole, round its own origin. `None` for what is not a convex solid.
    fn solid(&mut self, placed: &Placed) -> Option<SharedShape> {
        let scale = placed.transform.scale;
        match &placed.shape.0 {
            Form::Primitive(primitive) => Some(match primitive.scaled(scale) {
                Primitive::Cuboid { half } => SharedShape::cuboid(half.x, half.y, half.z),
                Primitive::Sphere { radius } => SharedShape::ball(radius),
                Primitive::Capsule { radius, half_height } => SharedShape::capsule_y(half_height - radius, radius),
                Primitive::Cylinder { radius, half_height } => SharedShape::cylinder(half_height, radius),
                Primitive::Plane => return None,
            }),
            Form::Surface(surface) if matches!(**surface, Surface::Hull(_)) => {
                let hull = self.0.entry(placed.id).or_insert(Hull { scale: Vec3::ZERO, shape: None, used: true });
                if hull.scale != scale {
                    (hull.scale, hull.shape) = (scale, polyhedron(surface, scale));
                }
                hull.used = true;
                hull.shape.clone()
            }
            Form::Surface(_) => None,
        }
    }

    /// A simulated body's collider, in that body. A hull too flat for parry stands in as its box.
    pub fn part(&mut self, placed: &Placed, offset: RigidPose) -> Convex {
        let pose = Pose::from_parts(offset.position.as_vec3(), offset.rotation);
        self.solid(placed).map(|shape| Convex { shape, pose, face: None }).unwrap_or_else(|| {
            let boxed = cuboid(Quat::IDENTITY, placed.shape.bounds(placed.transform.scale).unwrap_or_default());
            Convex { pose: pose * boxed.pose, ..boxed }
        })
    }

    /// Visits the pieces of a collider in `pose` that can be touched from within `regions`. Both are relative to `origin`.
    pub fn scenery(
        &mut self,
        placed: &Placed,
        pose: RigidPose,
        origin: DVec3,
        regions: &[Aabb],
        mut visit: impl FnMut(Convex),
    ) {
        let transform =
            Transform { position: pose.position, axes: Some(Mat3::from_quat(pose.rotation)), ..placed.transform };
        let placement = Placement::new(&transform, &Frame::new(origin, Vec3::Y));
        let all = regions.iter().copied().fold(Aabb::EMPTY, Aabb::union).grown(Vec3::splat(CUT_MARGIN));
        let flat_sided = match placed.shape.0 {
            Form::Primitive(primitive) => Some(placement.solid(primitive)),
            Form::Surface(_) => None,
        };
        let mut cut = |rotation: Quat, extent: Aabb| {
            let near = all.transformed(&Mat3::from_quat(rotation.conjugate()));
            let extent = Aabb { min: extent.min.max(near.min), max: extent.max.min(near.max) };
            if extent.min.cmple(extent.max).all() {
                visit(cuboid(rotation, extent));
            }
        };
        match (flat_sided, &placed.shape.0) {
            (Some(Solid::Cuboid { extent, .. }), _) => cut(pose.rotation, extent),
            (Some(Solid::HalfSpace { normal, offset }), _) => {
                let top = crate::math::min(offset, normal.dot(all.centre()) + all.half().length());
                let extent = Aabb { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY.with_y(top) };
                cut(Quat::from_rotation_arc(Vec3::Y, normal.normalize()), extent);
            }
            (_, form) => match (self.solid(placed), form) {
                (Some(shape), _) => {
                    let pose = Pose::from_parts((pose.position - origin).as_vec3(), pose.rotation);
                    visit(Convex { shape, pose, face: None });
                }
                (None, Form::Surface(surface)) => triangles(surface, &placement, regions, all, visit),
                (None, Form::Primitive(_)) => {}
            },
        }
    }
}

fn triangles(surface: &Surface, placement: &Placement, regions: &[Aabb], all: Aabb, mut visit: impl FnMut(Convex)) {
    let within: Vec<Boxes> = regions.iter().map(|&region| Boxes::splat(placement.box_in_shape(region))).collect();
    let near = |boxes: &Boxes| within.iter().fold(0, |lanes, region| lanes | boxes.overlapping(region));
    surface.groups_where(near, |group, lanes| {
        surface.leaves(group, lanes, |leaf| {
            let placed = placement.for_leaves().triangles(leaf);
            for lane in lanes_in(leaf.filled().to_bitmask() & near(&leaf.boxes())) {
                let (corners, face) = (placed.corners_of(lane), Some(placed.normal.get(lane)));
                let mut add = |[a, b, c]: [Vec3; 3]| {
                    visit(Convex { shape: SharedShape::triangle(a, b, c), pose: Pose::IDENTITY, face });
                };
                if corners.iter().any(|corner| corner.distance(all.centre()) > HUGE_TRIANGLE + all.half().length()) {
                    placement.clip(leaf, lane, all, add);
                } else {
                    add(corners);
                }
            }
        });
    });
}
