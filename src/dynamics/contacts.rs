//! Which of rapier's contacts count, and which way they face.

use crate::character::Controller;
use crate::math::{Aabb, max, min};
use crate::record::{COLLIDER_ONE_SIDED, COLLIDER_ONE_WAY};
use glam::Vec3;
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
        bounds: Aabb,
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

/// What one of rapier's colliders is. Its user value is its index among these.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub handle: ColliderHandle,
    /// The collider's or character's.
    pub id: u64,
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

pub(super) struct Contacts<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// Against the world's gravity.
    pub up: Vec3,
}

impl<'a> Contacts<'a> {
    pub fn piece(&self, collider: &Collider) -> &Piece<'a> {
        &self.pieces[collider.user_data as usize]
    }

    fn up_for(&self, piece: &Piece) -> Vec3 {
        piece.controller().map_or(self.up, |controller| controller.motion.up)
    }

    /// Whether scenery lets this collider through from where it is.
    fn lets_through(&self, scenery: &Collider, other: &Collider, bodies: &RigidBodySet) -> bool {
        let Piece { flags, role: Role::Scenery { face, .. }, .. } = *self.piece(scenery) else { return false };
        let velocity = |collider: &Collider| collider.parent().map_or(Vec3::ZERO, |body| bodies[body].linvel());
        let behind = |(face, triangle): (Vec3, &Triangle)| {
            scenery.position().inverse_transform_point(other.translation()).dot(face) < triangle.a.dot(face)
        };
        let rising = (velocity(other) - velocity(scenery)).dot(self.up_for(self.piece(other))) > ONE_WAY_RISE;
        flags & COLLIDER_ONE_SIDED != 0 && face.zip(scenery.shape().as_triangle()).is_some_and(behind)
            || flags & COLLIDER_ONE_WAY != 0 && rising
    }

    /// The normal of the face that is most like this one, if it is scenery with flat faces.
    fn nearest_face(&self, scenery: &Collider, normal: Vec3) -> Option<Vec3> {
        let Role::Scenery { face, .. } = self.piece(scenery).role else { return None };
        let rotation = scenery.position().rotation;
        let local = rotation.conjugate() * normal;
        let nearer = |a: Vec3, b: Vec3| if b.dot(local) > a.dot(local) { b } else { a };
        let nearest = match (face, scenery.shape().as_typed_shape()) {
            (Some(face), _) => Some(nearer(face, -face)),
            (None, TypedShape::Cuboid(_)) => Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).reduce(nearer),
            (None, TypedShape::ConvexPolyhedron(hull)) => hull.faces().iter().map(|face| face.normal).reduce(nearer),
            _ => None,
        };
        nearest.map(|face| rotation * face)
    }

    /// Whether a contact is with an edge past which other scenery goes on, so that its normal is a ghost.
    /// This needs no adjacency, so it holds between separate colliders too.
    fn is_seam(
        &self,
        scenery: &Collider,
        other: &Collider,
        point: Vec3,
        normal: Vec3,
        colliders: &ColliderSet,
    ) -> bool {
        let Some(face) = self.nearest_face(scenery, normal) else { return false };
        let (pose, shape) = (scenery.position(), scenery.shape());
        // The side of the next floor tile is a face too, but the other lies off that face's rim.
        let over = (other.translation() - point).reject_from_normalized(normal).clamp_length_max(RIM);
        if face.dot(normal) > ALIGNED && shape.distance_to_point(pose, point + over, true) < 5e-4 {
            return false;
        }
        let out = point + normal * SEAM_PROBE;
        let covers = |piece: &Piece| {
            let other = &colliders[piece.handle];
            matches!(piece.role, Role::Scenery { bounds, .. } if bounds.holds(out))
                && other.user_data != scenery.user_data
                && other.shape().distance_to_point(other.position(), out, true) < ALIGNED * SEAM_PROBE
        };
        self.pieces.iter().any(covers)
    }
}

/// The outward normals of a shape's flat faces, in the island.
fn faces(collider: &Collider) -> Vec<Vec3> {
    let local = match collider.shape().as_typed_shape() {
        TypedShape::Triangle(triangle) => triangle.normal().into_iter().flat_map(|face| [face, -face]).collect(),
        TypedShape::Cuboid(_) => Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).collect(),
        TypedShape::Cylinder(_) => vec![Vec3::Y, Vec3::NEG_Y],
        TypedShape::ConvexPolyhedron(hull) => hull.faces().iter().map(|face| face.normal).collect(),
        _ => Vec::new(),
    };
    local.into_iter().map(|face: Vec3| collider.position().rotation * face).collect()
}

/// How far the second is beyond the first along an axis, less their skins.
fn gap_along(axis: Vec3, first: &Collider, second: &Collider) -> f32 {
    let extent = |collider: &Collider, axis: Vec3| {
        let farthest = collider.shape().as_support_map().map(|shape| shape.support_point(collider.position(), axis));
        farthest.map_or(f32::INFINITY, |point| point.dot(axis)) + collider.contact_skin()
    };
    -extent(first, axis) - extent(second, -axis)
}

/// Parry overstates overlaps with a triangle that is seen edge-on, and where shapes touch exactly it can report a
/// deep one in any direction. None is really deeper than it is along its own normal, or across a face.
fn correct_depths(manifold: &mut ModifiableManifold, first: &Collider, second: &Collider) {
    let deepest = manifold.solver_contacts.iter().fold(0.0, |deepest, contact| min(deepest, contact.dist));
    if deepest < -DOUBTFUL_DEPTH {
        let least = gap_along(*manifold.normal, first, second);
        manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist = max(contact.dist, least));
        let axes = || faces(first).into_iter().chain(faces(second).into_iter().map(|face| -face));
        if max(least, deepest) < -SEAM_DEPTH
            && axes().any(|axis| gap_along(axis, first, second) > 0.5 * max(least, deepest))
        {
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
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let (first, second) = (&context.colliders[context.collider1], &context.colliders[context.collider2]);
        let (a, b) = (self.piece(first), self.piece(second));
        let meet = match (a.role, b.role) {
            (Role::Driven { .. }, Role::Driven { .. }) => a.minds(b) || b.minds(a),
            (Role::Driven { .. }, _) => a.minds(b),
            (_, Role::Driven { .. }) => b.minds(a),
            _ => a.minds(b) && b.minds(a),
        };
        let through =
            self.lets_through(first, second, context.bodies) || self.lets_through(second, first, context.bodies);
        (meet && !through).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let colliders = context.colliders;
        let (first, second) = (&colliders[context.collider1], &colliders[context.collider2]);
        let Some(manifold) = context.rigid_mut() else { return };
        correct_depths(manifold, first, second);
        // A character keeps just one skin between itself and anything.
        let spare = match (self.piece(first).controller(), self.piece(second).controller()) {
            (Some(a), Some(b)) => min(a.rules.desc.skin, b.rules.desc.skin),
            (None, None) => 0.0,
            _ => first.contact_skin() + second.contact_skin(),
        };
        manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist += spare);
        for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
            // From its own surface towards the other.
            let (normal, up) = (*manifold.normal * sign, self.up_for(self.piece(other)));
            let normal = self.nearest_face(own, normal).filter(|face| face.dot(normal) > ALIGNED).unwrap_or(normal);
            *manifold.normal = normal * sign;
            let one_way = self.piece(own).flags & COLLIDER_ONE_WAY != 0;
            manifold.solver_contacts.retain(|contact| {
                let point = if sign > 0.0 { contact.anchor1 } else { contact.anchor2 };
                !(one_way && (normal.dot(up) < 0.5 || contact.dist < -ONE_WAY_DEPTH)
                    || contact.dist > -SEAM_DEPTH && self.is_seam(own, other, point, normal, colliders))
            });
            if let Role::Driven { controller, walking: true } = self.piece(other).role
                && (1e-3..controller.rules.least_ground_y).contains(&normal.dot(up))
            {
                let level = normal - up * normal.dot(up);
                *manifold.normal = level * (sign / level.length());
                manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist /= level.length());
            }
        }
    }
}
