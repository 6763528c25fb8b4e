//! Foothold's shapes as rapier's convex ones, cut down to what an island can reach so that floats can place them.

use super::hull::Hull;
use crate::geometry::{BoxTree, Form, Placement, Primitive, Shape, Solid, Surface, Transform};
use crate::math::{Aabb, Boxes, Frame, LANES, lanes_in};
use crate::record::Result;
use crate::scene::{Placed, RigidPose};
use glam::{DVec3, Mat3, Quat, Vec3};
use rapier3d::prelude::{Pose, SharedShape};
use std::cell::Cell;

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

pub(super) fn bounds(shape: &SharedShape, pose: &Pose) -> Aabb {
    let bounds = shape.compute_aabb(pose);
    Aabb { min: bounds.mins, max: bounds.maxs }
}

fn cuboid(rotation: Quat, extent: Aabb) -> Convex {
    let half = extent.half();
    let shape = SharedShape::cuboid(half.x, half.y, half.z);
    Convex { shape, pose: Pose::from_parts(rotation * extent.centre(), rotation), face: None }
}

/// A shape whole, round its own origin. `None` for what is not a convex solid.
pub(super) fn solid(shape: &Shape, scale: Vec3) -> Option<SharedShape> {
    match &shape.0 {
        Form::Primitive(primitive) => Some(match primitive.scaled(scale) {
            Primitive::Cuboid { half } => SharedShape::cuboid(half.x, half.y, half.z),
            Primitive::Sphere { radius } => SharedShape::ball(radius),
            Primitive::Capsule { radius, half_height } => SharedShape::capsule_y(half_height - radius, radius),
            Primitive::Cylinder { radius, half_height } => SharedShape::cylinder(half_height, radius),
            Primitive::Plane => return None,
        }),
        Form::Surface(surface) => Hull::new(surface, scale).map(SharedShape::new),
    }
}

/// A simulated body's collider, in that body. One that is not convex, as only forged bytes give, stands in as its box.
pub(super) fn part(placed: &Placed, offset: RigidPose) -> Convex {
    let pose = Pose::from_parts(offset.position.as_vec3(), offset.rotation);
    solid(&placed.shape, placed.transform.scale).map(|shape| Convex { shape, pose, face: None }).unwrap_or_else(|| {
        let boxed = cuboid(Quat::IDENTITY, placed.shape.bounds(placed.transform.scale).unwrap_or_default());
        Convex { pose: pose * boxed.pose, ..boxed }
    })
}

fn placement(placed: &Placed, pose: RigidPose, origin: DVec3) -> Placement {
    let transform =
        Transform { position: pose.position, axes: Some(Mat3::from_quat(pose.rotation)), ..placed.transform };
    Placement::new(&transform, &Frame::new(origin, Vec3::Y))
}

/// About how many pieces `scenery` gives for one region. It stops soon after `most`.
pub(super) fn count_pieces(placed: &Placed, pose: RigidPose, origin: DVec3, region: Aabb, most: usize) -> usize {
    let Form::Surface(surface) = &placed.shape.0 else { return 1 };
    if matches!(**surface, Surface::Hull(_)) {
        return 1;
    }
    let (within, count) = (Boxes::splat(placement(placed, pose, origin).box_in_shape(region)), Cell::new(0));
    surface.groups_where(
        |boxes| if count.get() > most { 0 } else { boxes.overlapping(&within) },
        |_, leaves| count.set(count.get() + LANES * leaves.count_ones() as usize),
    );
    count.get()
}

/// Visits the pieces of a collider in `pose` that can be touched from within `regions`. Both are relative to `origin`.
/// It stops at an error.
pub(super) fn scenery(
    placed: &Placed,
    pose: RigidPose,
    origin: DVec3,
    regions: &[Aabb],
    mut visit: impl FnMut(Convex) -> Result<()>,
) -> Result<()> {
    let placement = placement(placed, pose, origin);
    let all = regions.iter().copied().fold(Aabb::EMPTY, Aabb::union).grown(Vec3::splat(CUT_MARGIN));
    let flat_sided = match placed.shape.0 {
        Form::Primitive(primitive) => Some(placement.solid(primitive)),
        Form::Surface(_) => None,
    };
    let mut cut = |rotation: Quat, extent: Aabb| {
        let near = all.transformed(&Mat3::from_quat(rotation.conjugate()));
        let extent = Aabb { min: extent.min.max(near.min), max: extent.max.min(near.max) };
        if extent.min.cmple(extent.max).all() { visit(cuboid(rotation, extent)) } else { Ok(()) }
    };
    match (flat_sided, &placed.shape.0) {
        (Some(Solid::Cuboid { extent, .. }), _) => cut(pose.rotation, extent),
        (Some(Solid::HalfSpace { normal, offset }), _) => {
            let top = crate::math::min(offset, normal.dot(all.centre()) + all.half().length());
            let extent = Aabb { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY.with_y(top) };
            cut(Quat::from_rotation_arc(Vec3::Y, normal.normalize()), extent)
        }
        (_, form) => match (solid(&placed.shape, placed.transform.scale), form) {
            (Some(shape), _) => {
                let pose = Pose::from_parts((pose.position - origin).as_vec3(), pose.rotation);
                visit(Convex { shape, pose, face: None })
            }
            (None, Form::Surface(surface)) => triangles(surface, &placement, regions, all, visit),
            (None, Form::Primitive(_)) => Ok(()),
        },
    }
}

fn triangles(
    surface: &Surface,
    placement: &Placement,
    regions: &[Aabb],
    all: Aabb,
    mut visit: impl FnMut(Convex) -> Result<()>,
) -> Result<()> {
    let within = BoxTree::new(&regions.iter().map(|&region| placement.box_in_shape(region)).collect::<Vec<_>>());
    let (mut outcome, refused) = (Ok(()), Cell::new(false));
    let near = |boxes: &Boxes| {
        let is_near = |&lane: &usize| !refused.get() && within.any(boxes.get(lane), |_| true);
        (0..LANES).filter(is_near).fold(0, |lanes, lane| lanes | 1 << lane)
    };
    surface.groups_where(near, |group, lanes| {
        surface.leaves(group, lanes, |leaf| {
            let placed = placement.for_leaves().triangles(leaf);
            for lane in lanes_in(leaf.filled().to_bitmask() & near(&leaf.boxes())) {
                let (corners, face) = (placed.corners_of(lane), Some(placed.normal.get(lane)));
                let mut add = |[a, b, c]: [Vec3; 3]| {
                    if !refused.get() {
                        outcome = visit(Convex { shape: SharedShape::triangle(a, b, c), pose: Pose::IDENTITY, face });
                        refused.set(outcome.is_err());
                    }
                };
                if corners.iter().any(|corner| corner.distance(all.centre()) > HUGE_TRIANGLE + all.half().length()) {
                    placement.clip(leaf, lane, all, add);
                } else {
                    add(corners);
                }
            }
        });
    });
    outcome
}
