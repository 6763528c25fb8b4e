//! Which of rapier's contacts count, and which way they face.

use super::hull::Hull;
use super::shapes;
use crate::character::{Controller, crowd};
use crate::geometry::BoxTree;
use crate::math::{Aabb, level, max, min};
use crate::record::{COLLIDER_ONE_SIDED, COLLIDER_ONE_WAY};
use glam::Vec3;
use rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier3d::prelude::*;

/// Metres: how far out from an edge the scenery is looked for, and how deep a contact with a seam can be.
pub(super) const SEAM_PROBE: f32 = 0.02;
const SEAM_DEPTH: f32 = 0.01;
/// The cosine of the angle within which a contact's normal is its face's.
const ALIGNED: f32 = 0.999;
/// Metres of overlap beyond which a contact is checked.
const DOUBTFUL_DEPTH: f32 = 2e-4;
/// Metres from a face's edge within which a contact may be with a seam.
const RIM: f32 = 0.05;
/// How many of a hull's triangles are tried for one that clears a doubtful contact.
const MOST_FACES: usize = 32;
/// Metres within which two axes have no sure direction between them.
const SAME_AXIS: f32 = 1e-4;
/// Metres kept round a simulated body. Shapes that touch exactly have no sure normal.
pub(super) const BODY_SKIN: f32 = 1e-3;
/// A one-way collider bears only what is at most this many metres into it, and rising no faster than this.
const ONE_WAY_DEPTH: f32 = 0.05;
const ONE_WAY_RISE: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// A collider that the solver does not move, or one triangle of it.
    Scenery {
        face: Option<Vec3>,
    },
    /// A simulated body's collider, with that body's mask and slot.
    Part {
        mask: u64,
        body: usize,
    },
    /// A character that the solver does not move, with the slot of the body that it stands on.
    Bystander {
        controller: &'a Controller,
        ground: Option<usize>,
    },
    Driven {
        controller: &'a Controller,
        walking: bool,
    },
}

/// One convex shape in one of rapier's colliders. A collider's user value is the index of its first among these.
pub(super) struct Piece<'a> {
    pub handle: ColliderHandle,
    pub shape: SharedShape,
    /// In that collider.
    pub pose: Pose,
    /// The collider's or character's.
    pub id: u64,
    pub key: u64,
    pub layers: u64,
    /// `COLLIDER_` bits.
    pub flags: u32,
    pub role: Role<'a>,
}

impl Piece<'_> {
    fn controller(&self) -> Option<&Controller> {
        match self.role {
            Role::Bystander { controller, .. } | Role::Driven { controller, .. } => Some(controller),
            _ => None,
        }
    }

    /// Whether it would be blocked by the other.
    fn minds(&self, other: &Self) -> bool {
        match (self.role, other.role) {
            (Role::Scenery { .. }, _) => true,
            (Role::Part { mask, .. }, _) => mask & other.layers != 0,
            // Its weight is a load on its ground. As a contact it would pin that.
            (Role::Bystander { ground, .. }, Role::Part { body, .. }) if ground == Some(body) => false,
            (Role::Bystander { controller, .. } | Role::Driven { controller, .. }, _) => {
                controller.rules.desc.mask & other.layers != 0 && !controller.ignored().contains(&other.id)
            }
        }
    }
}

/// A piece where it now is.
#[derive(Clone, Copy)]
struct Side<'a> {
    index: usize,
    piece: &'a Piece<'a>,
    pose: Pose,
    skin: f32,
}

impl Side<'_> {
    fn distance_to(&self, point: Vec3) -> f32 {
        self.piece.shape.distance_to_point(&self.pose, point, true)
    }

    /// How far it and its skin reach along an axis.
    fn extent(&self, axis: Vec3) -> f32 {
        let farthest = self.piece.shape.as_support_map().map(|shape| shape.support_point(&self.pose, axis));
        farthest.map_or(f32::INFINITY, |point| point.dot(axis)) + self.skin
    }

    /// How far the other is beyond it along an axis, less their skins.
    fn gap_to(&self, other: &Self, axis: Vec3) -> f32 {
        -self.extent(axis) - other.extent(-axis)
    }

    /// Whether the other, going by `way` relative to it, passes it without a touch.
    fn is_missed_by(&self, other: &Self, way: Vec3) -> bool {
        let target_distance = self.skin + other.skin;
        let options = ShapeCastOptions { max_time_of_impact: 1.0, target_distance, ..Default::default() };
        let [own, theirs] = [self, other].map(|side| &*side.piece.shape);
        matches!(cast_shapes(&self.pose, Vec3::ZERO, own, &other.pose, way, theirs, options), Ok(None))
    }

    /// Whether the other is more than `gap` beyond one of its flat faces.
    fn is_clear_of(&self, other: &Self, gap: f32) -> bool {
        let across = |face: Vec3| self.gap_to(other, self.pose.rotation * face) > gap;
        let either_way = |face: Vec3| across(face) || across(-face);
        match self.piece.shape.as_typed_shape() {
            TypedShape::Triangle(triangle) => triangle.normal().is_some_and(either_way),
            TypedShape::Cuboid(_) => Vec3::AXES.into_iter().any(either_way),
            TypedShape::Cylinder(_) => either_way(Vec3::Y),
            _ => self.piece.shape.as_shape::<Hull>().is_some_and(|hull| {
                let near = shapes::bounds(&other.piece.shape, &self.pose.inv_mul(&other.pose));
                // Between two fine hulls, trying every face would cost the product of their sizes.
                let middle = near.centre();
                let out = (middle - hull.project_local_point(middle, true).point).try_normalize();
                out.is_some_and(|out| across(hull.face_towards(out)))
                    || hull.any_face(near.grown(Vec3::splat(RIM)), MOST_FACES, |face, corner| {
                        let axis = self.pose.rotation * face;
                        -(self.pose * corner).dot(axis) - self.skin - other.extent(-axis) > gap
                    })
            }),
        }
    }

    /// The normal of the face that is most like this one, if it is scenery with flat faces.
    fn nearest_face(&self, normal: Vec3) -> Option<Vec3> {
        let Role::Scenery { face } = self.piece.role else { return None };
        let local = self.pose.rotation.conjugate() * normal;
        let nearer = |a: Vec3, b: Vec3| if b.dot(local) > a.dot(local) { b } else { a };
        let nearest = match (face, self.piece.shape.as_typed_shape()) {
            (Some(face), _) => Some(nearer(face, -face)),
            (None, TypedShape::Cuboid(_)) => Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).reduce(nearer),
            _ => self.piece.shape.as_shape::<Hull>().map(|hull| hull.face_towards(local)),
        };
        nearest.map(|face| self.pose.rotation * face)
    }

    /// A level direction towards the other, if the two are characters on one axis. Parry would part them upwards.
    fn way_apart(&self, other: &Self) -> Option<Vec3> {
        let (controller, _) = self.piece.controller().zip(other.piece.controller())?;
        let (frame, radius) = (controller.frame(), controller.rules.capsule.radius);
        let offset = frame.vector_to_local(other.pose.translation - self.pose.translation);
        (level(offset).length() < SAME_AXIS && offset.y.abs() < radius)
            .then(|| frame.vector_to_world(crowd::way_from_same_spot(other.piece.key, self.piece.key)))
    }
}

pub(super) struct Contacts<'a> {
    pub pieces: &'a [Piece<'a>],
    /// Where each may be during the step, and `SEAM_PROBE` more.
    pub tree: &'a BoxTree,
    /// Against the world's gravity.
    pub up: Vec3,
    /// Seconds in a step.
    pub dt: f32,
}

impl<'a> Contacts<'a> {
    fn side(&self, index: usize, colliders: &ColliderSet) -> Side<'a> {
        let (piece, collider) = (&self.pieces[index], &colliders[self.pieces[index].handle]);
        Side { index, piece, pose: collider.position() * piece.pose, skin: collider.contact_skin() }
    }

    fn up_for(&self, piece: &Piece) -> Vec3 {
        piece.controller().map_or(self.up, |controller| controller.motion.up)
    }

    /// Whether scenery lets the other through from where that is. `velocity` is the other's, relative to it.
    fn lets_through(&self, scenery: &Side, other: &Side, velocity: Vec3) -> bool {
        let Piece { flags, role: Role::Scenery { face }, .. } = *scenery.piece else { return false };
        let behind = |(face, triangle): (Vec3, &Triangle)| {
            scenery.pose.inverse_transform_point(other.pose.translation).dot(face) < triangle.a.dot(face)
        };
        flags & COLLIDER_ONE_SIDED != 0 && face.zip(scenery.piece.shape.as_triangle()).is_some_and(behind)
            || flags & COLLIDER_ONE_WAY != 0 && velocity.dot(self.up_for(other.piece)) > ONE_WAY_RISE
    }

    /// `velocity` is the second's, relative to the first.
    fn meet(&self, first: &Side, second: &Side, velocity: Vec3) -> bool {
        let (a, b) = (first.piece, second.piece);
        let minded = match (a.role, b.role) {
            (Role::Driven { .. }, Role::Driven { .. }) => a.minds(b) || b.minds(a),
            (Role::Driven { .. }, _) => a.minds(b),
            (_, Role::Driven { .. }) => b.minds(a),
            _ => a.minds(b) && b.minds(a),
        };
        minded && !self.lets_through(first, second, velocity) && !self.lets_through(second, first, -velocity)
    }

    /// Whether a contact is with an edge past which other scenery goes on, so that its normal is a ghost.
    /// This needs no adjacency, so it holds between separate colliders too.
    fn is_seam(&self, scenery: &Side, other: &Side, point: Vec3, normal: Vec3, colliders: &ColliderSet) -> bool {
        let Some(face) = scenery.nearest_face(normal) else { return false };
        // The side of the next floor tile is a face too, but the other lies off that face's rim.
        let over = (other.pose.translation - point).reject_from_normalized(normal).clamp_length_max(RIM);
        if face.dot(normal) > ALIGNED && scenery.distance_to(point + over) < 5e-4 {
            return false;
        }
        let out = point + normal * SEAM_PROBE;
        self.tree.any(Aabb { min: out, max: out }, |index| {
            matches!(self.pieces[index].role, Role::Scenery { .. })
                && index != scenery.index
                && self.side(index, colliders).distance_to(out) < ALIGNED * SEAM_PROBE
        })
    }
}

/// Parry overstates overlaps with a triangle that is seen edge-on, and where shapes touch exactly it can report a
/// deep one in any direction. None is really deeper than it is along its own normal, or across a face.
fn correct_depths(manifold: &mut ModifiableManifold, first: &Side, second: &Side) {
    let deepest = manifold.solver_contacts.iter().fold(0.0, |deepest, contact| min(deepest, contact.dist));
    if deepest < -DOUBTFUL_DEPTH {
        let least = first.gap_to(second, *manifold.normal);
        manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist = max(contact.dist, least));
        let depth = max(least, deepest);
        if depth < -SEAM_DEPTH && (first.is_clear_of(second, 0.5 * depth) || second.is_clear_of(first, 0.5 * depth)) {
            manifold.solver_contacts.clear();
        }
    }
}

pub(super) struct NoContacts;

impl PhysicsHooks for NoContacts {
    fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
        None
    }
}

impl PhysicsHooks for Contacts<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (colliders, bodies) = (context.colliders, context.bodies);
        let [a, b] = [context.collider1, context.collider2].map(|handle| &colliders[handle]);
        let Some(manifold) = context.rigid_mut().filter(|manifold| !manifold.solver_contacts.is_empty()) else {
            return;
        };
        let first = &self.side(a.user_data as usize + manifold.manifold.subshape1 as usize, colliders);
        let second = &self.side(b.user_data as usize + manifold.manifold.subshape2 as usize, colliders);
        let velocity = |collider: &Collider| collider.parent().map_or(Vec3::ZERO, |body| bodies[body].linvel());
        if !self.meet(first, second, velocity(b) - velocity(a)) {
            return manifold.solver_contacts.clear();
        }
        // A contact that is found ahead stands for an endless plane, which would stop what only passes by.
        let gap = manifold.solver_contacts.iter().fold(f32::INFINITY, |least, contact| min(least, contact.dist));
        let way = (velocity(b) - velocity(a)) * self.dt;
        let swings = |collider: &Collider| {
            let size = collider.shape().compute_local_aabb().extents().length();
            collider.parent().is_some_and(|body| bodies[body].angvel().length() * self.dt * size > gap)
        };
        let may_stop = gap > SEAM_PROBE && 0.5 * gap < -way.dot(*manifold.normal);
        if may_stop && !swings(a) && !swings(b) && first.is_missed_by(second, way) {
            return manifold.solver_contacts.clear();
        }
        correct_depths(manifold, first, second);
        if let Some(way) = first.way_apart(second) {
            *manifold.normal = way;
        }
        // A character keeps just one skin between itself and anything.
        let spare = match (first.piece.controller(), second.piece.controller()) {
            (Some(a), Some(b)) => min(a.rules.desc.skin, b.rules.desc.skin),
            (None, None) => 0.0,
            _ => first.skin + second.skin,
        };
        manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist += spare);
        for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
            // From its own surface towards the other.
            let (normal, up) = (*manifold.normal * sign, self.up_for(other.piece));
            let normal = own.nearest_face(normal).filter(|face| face.dot(normal) > ALIGNED).unwrap_or(normal);
            *manifold.normal = normal * sign;
            let one_way = own.piece.flags & COLLIDER_ONE_WAY != 0;
            manifold.solver_contacts.retain(|contact| {
                let point = if sign > 0.0 { contact.anchor1 } else { contact.anchor2 };
                !(one_way && (normal.dot(up) < 0.5 || contact.dist < -ONE_WAY_DEPTH)
                    || contact.dist > -SEAM_DEPTH && self.is_seam(own, other, point, normal, colliders))
            });
            if let Role::Driven { controller, walking: true } = other.piece.role
                && (1e-3..controller.rules.least_ground_y).contains(&normal.dot(up))
            {
                let level = normal - up * normal.dot(up);
                *manifold.normal = level * (sign / level.length());
                manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist /= level.length());
            }
        }
    }
}
