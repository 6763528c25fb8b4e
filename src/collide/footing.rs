//! What a move ends on, and what it meets on the way.

use crate::geometry::Contact;
use crate::record::{HIT_GROUND, Hit};
use crate::scene::Scene;
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

/// The cosine between two normals of one surface that are reported as one hit: 2.6°.
const SAME_HIT: f32 = 0.999;

/// What a character stands on, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footing {
    /// 0 in the air.
    pub id: u64,
    pub triangle: u32,
    /// The plane from which step heights are measured. The point is relative to the capsule's lower centre.
    pub normal: Vec3,
    pub point: Vec3,
    pub on_edge: bool,
    /// The contact itself is too steep to walk on, as at the side of a step.
    pub steep: bool,
    /// Held between faces that are each too steep.
    pub wedged: bool,
    /// Which of its own parts stands on it.
    pub part: u8,
}

impl Footing {
    #[inline(always)]
    pub fn touch(&self) -> Touch {
        Touch::new(self.id, self.triangle, HIT_GROUND, self.normal, self.point).by(self.part)
    }
}

/// A surface that a move met, in world axes. The point is relative to the capsule's lower centre after the move.
/// Packed, since these are the largest part of a character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, packed)]
pub(crate) struct Touch {
    pub id: u64,
    pub triangle: u32,
    pub normal: Vec3,
    pub point: Vec3,
    /// A `HIT_` bit, and above the four of those, which of its own parts met it.
    pub kind: u8,
}

impl Touch {
    #[inline(always)]
    pub fn new(id: u64, triangle: u32, kind: u32, normal: Vec3, point: Vec3) -> Self {
        debug_assert!(kind < 16);
        Self { id, triangle, normal, point, kind: kind as u8 }
    }

    #[inline(always)]
    pub fn kind(&self) -> u32 {
        (self.kind & 15).into()
    }

    #[inline(always)]
    pub fn by(self, part: u8) -> Self {
        Self { kind: self.kind | part << 4, ..self }
    }

    pub fn part(&self) -> u8 {
        self.kind >> 4
    }

    /// As the API shows it, given its point and normal in the world.
    pub fn hit(&self, scene: &Scene, point: DVec3, normal: Vec3) -> Hit {
        Hit { own_part: self.part().into(), ..scene.hit(self.id, self.triangle, point, normal, self.kind()) }
    }

    #[inline(always)]
    pub fn is(&self, kind: u32) -> bool {
        self.kind() == kind
    }

    #[inline(always)]
    pub fn shift(&mut self, by: Vec3) {
        *self = Self { point: self.point + by, ..*self };
    }
}

/// What a move met, apart from the ground that it ended on.
pub(crate) type Touches = ArrayVec<Touch, 5>;

/// Adds a contact if there is room, unless its surface is there already. Returns whether that is a new one.
#[inline(always)]
pub(super) fn note(touches: &mut Touches, contact: &Contact, kind: u32) -> bool {
    let Contact { normal, point, triangle, source, part, .. } = *contact;
    let known = touches.iter().any(|touch| touch.id == source.id && touch.normal.dot(normal) > SAME_HIT);
    if !known && !touches.is_full() {
        touches.push(Touch::new(source.id, triangle, kind, normal, point).by(part));
    }
    !known
}
