//! One part of a body that is no upright capsule, against one convex piece.

use super::sweep::Separated;
use super::{Closest, Convex, Source};
use crate::math::Aabb;
use glam::Vec3;

/// One part of such a body, in its frame.
#[derive(Clone, Debug)]
pub(crate) struct BodyPart {
    pub convex: Convex,
    pub bounds: Aabb,
    /// Metres that are added all round it.
    pub skin: f32,
}

pub(crate) type BodyParts = arrayvec::ArrayVec<BodyPart, { crate::record::LIMITS.parts as usize }>;

impl BodyPart {
    #[inline]
    pub fn new(convex: Convex, skin: f32) -> Self {
        Self { bounds: convex.bounds(), convex, skin }
    }

    /// Its farthest point along a unit vector, with the skin.
    #[inline]
    pub fn farthest(&self, direction: Vec3) -> Vec3 {
        self.convex.farthest(direction) + direction * self.skin
    }
}

/// The piece with its separating plane, as for a capsule's.
#[derive(Clone, Debug)]
pub(super) struct Pair {
    pub piece: Convex,
    pub part: u8,
    pub source: Source,
    pub normal: Vec3,
    pub offset: f32,
    pub point: Vec3,
    measured_at: Vec3,
    /// The plane of the piece's face, which also separates; and its offset for the body's origin.
    face: (Vec3, f32),
    face_offset: f32,
}

impl Pair {
    /// Its first plane is the face's, so most pairs are never measured.
    #[inline]
    pub fn new(piece: Convex, source: Source, part: u8, body: &BodyPart, at: Vec3) -> Self {
        let face @ (normal, plane) = piece.face_towards(&body.convex, body.bounds.centre() + at);
        let offset = plane - normal.dot(body.farthest(-normal));
        let (point, measured_at) = (Vec3::ZERO, Vec3::INFINITY);
        Self { piece, part, source, normal, offset, point, measured_at, face, face_offset: offset }
    }

    #[inline(always)]
    pub fn face_gap(&self, at: Vec3) -> f32 {
        self.face.0.dot(at) - self.face_offset
    }

    /// Measures it, if the body's nearest point is over the face. Returns whether it is.
    #[inline]
    pub fn measure_on_face(&mut self, body: &BodyPart, at: Vec3) -> bool {
        self.piece.closest_on_face(&body.convex, at, self.face).map(|found| self.take(found, body, at)).is_some()
    }

    #[inline(always)]
    fn take(&mut self, Closest { distance, normal, point, .. }: Closest, body: &BodyPart, at: Vec3) {
        (self.normal, self.point, self.measured_at) = (normal, point, at);
        self.offset = normal.dot(at) - (distance - body.skin);
    }

    #[inline]
    pub fn touching(&mut self, body: &BodyPart, at: Vec3, margin: f32) -> bool {
        self.gap(at) < margin && self.face_gap(at) < margin && {
            self.measure(body, at);
            self.gap(at) < margin
        }
    }
}

impl Separated<&BodyPart> for Pair {
    #[inline(always)]
    fn plane(&self) -> (Vec3, f32) {
        (self.normal, self.offset)
    }

    #[inline(always)]
    fn measured_at(&self) -> Vec3 {
        self.measured_at
    }

    fn measure(&mut self, body: &BodyPart, at: Vec3) {
        if at != self.measured_at && !self.measure_on_face(body, at) {
            self.take(self.piece.closest_to(&body.convex, at, self.normal), body, at);
        }
    }
}
