//! The planes that a move must obey, and sliding freely among them.

use super::mover::Mover;
use super::{MAX_SLIDES, TOUCH};
use crate::geometry::Contact;
use crate::math::{HalfSpace, max, project_3d};
use crate::record::RAY_PUSH;
use arrayvec::ArrayVec;
use glam::Vec3;

pub(super) const MAX_PLANES: usize = 12;
/// Metres by which a face counts as nearer than an edge, since its normal is the more exact.
const FACE_BIAS: f32 = 5e-5;
/// Metres in front of a contact's plane within which another's point still counts as lying on it.
const ON_PLANE: f32 = 1e-4;
/// Metres within which a displacement counts as pressing on a plane.
pub(super) const PRESSED: f32 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Not yet looked at.
    Unknown,
    /// Walked along.
    Ground,
    /// Not walkable, and not yet tried as a step.
    Obstacle,
    /// Neither ground nor a step.
    Wall,
    /// The ledge guard, which is no surface at all.
    Guard,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub contact: Contact,
    pub role: Role,
}

pub(super) type Planes = ArrayVec<Plane, MAX_PLANES>;

impl Mover<'_> {
    /// Replaces the planes by those that the capsule touches now.
    ///
    /// An edge that lies on or behind a nearer contact's plane gets none: at a seam its normal would be a ghost.
    /// This needs no adjacency, so it also holds across T-junctions and separate colliders.
    #[inline]
    pub fn find_planes(&mut self) {
        let (at, contacts) = (self.at, &mut *self.contacts);
        self.planes.clear();
        contacts.clear();
        self.probe.touching(at, TOUCH, |contact| contacts.push(contact));
        if let [contact] = contacts[..] {
            return self.planes.push(Plane { contact, role: Role::Unknown });
        }
        let rank = |contact: &Contact| contact.gap(at) - if contact.on_face() { FACE_BIAS } else { 0.0 };
        while self.planes.len() < MAX_PLANES - 4
            && let Some(&(mut nearest)) = contacts.iter().reduce(|a, b| if rank(b) < rank(a) { b } else { a })
        {
            let Contact { normal, point, .. } = nearest;
            let at_edge = !nearest.on_face();
            contacts.retain(|other| {
                let hidden = other.normal.dot(normal) > 1.0 - 1e-6
                    || (!other.on_face() && normal.dot(other.point - point) <= ON_PLANE);
                // Of the faces that share an edge, the most upward is the one to stand on.
                if hidden
                    && at_edge
                    && other.face.y > nearest.face.y
                    && other.point.distance_squared(point) < TOUCH * TOUCH
                {
                    (nearest.face, nearest.source, nearest.triangle) = (other.face, other.source, other.triangle);
                }
                !hidden && (other.normal != normal || other.point != point)
            });
            self.planes.push(Plane { contact: nearest, role: Role::Unknown });
        }
    }

    /// Advances by `delta` or to the first hit, whose plane is added. Returns the share of `delta` not covered.
    #[inline]
    pub fn advance(&mut self, kind: u32, delta: Vec3) -> Option<f32> {
        if delta == Vec3::ZERO {
            return None;
        }
        let Some((time, contact)) = self.probe.sweep(kind, self.at, delta) else {
            self.at += delta;
            return None;
        };
        self.at += delta * time;
        if self.planes.is_full() {
            self.planes.remove(0);
        }
        self.planes.push(Plane { contact, role: Role::Unknown });
        Some(1.0 - time)
    }

    /// Each plane as a limit on displacement from here. Standing still always obeys them all.
    #[inline]
    pub(super) fn limits(&self) -> ArrayVec<HalfSpace<Vec3>, MAX_PLANES> {
        let limit = |plane: &Plane| HalfSpace {
            normal: self.unlocked(plane.contact.normal),
            offset: -max(0.0, plane.contact.gap(self.at)),
        };
        self.planes.iter().map(limit).collect()
    }

    /// Goes as near to `wish` as the planes allow, with no regard to up.
    pub fn slide(&mut self, kind: u32, mut wish: Vec3) {
        for _ in 0..MAX_SLIDES {
            let delta = project_3d(wish, &self.limits()).unwrap_or_default();
            let Some(left) = self.advance(kind, delta) else { break };
            wish *= left;
        }
    }

    /// Slides from the frame's origin by a displacement in world space, and returns how far it went.
    pub fn drift(&mut self, displacement: Vec3) -> Vec3 {
        let delta = self.unlocked(self.probe.frame.vector_to_local(displacement));
        self.at = Vec3::ZERO;
        self.look_ahead(delta);
        self.find_planes();
        self.slide(RAY_PUSH, delta);
        if self.at == delta && self.locked_axis.is_none() {
            displacement
        } else {
            self.probe.frame.vector_to_world(self.at)
        }
    }
}
