//! What a contact is to a character, and the ground that it stands on.

use super::footing::{Footing, Touch};
use crate::geometry::{Contact, Source};
use crate::math::{Frame, level, max, min, rise};
use crate::record::HIT_GROUND;
use glam::Vec3;

/// The plane that a character is taken to stand on, and from which step heights are measured.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tread {
    pub normal: Vec3,
    pub point: Vec3,
}

impl Tread {
    #[inline(always)]
    pub fn of_face(contact: &Contact) -> Self {
        Self { normal: contact.face, point: contact.point }
    }

    /// How far a point is above it, measured along up.
    #[inline(always)]
    pub fn height_of(&self, point: Vec3) -> f32 {
        point.y - self.point.y - rise(self.normal, level(point - self.point))
    }

    /// The same plane, given by its point straight above this one. It is moved if that is below, or more than `most` up.
    pub fn over(self, point: Vec3, most: f32) -> Self {
        Self { point: point + Vec3::Y * min(max(0.0, -self.height_of(point)), most), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Class {
    /// Walkable where it is touched.
    Ground(Tread),
    /// Too steep where it is touched, but with a tread that bears the character.
    Step(Tread),
    /// With the `BLOCKED_` value that says why it is neither.
    Wall(u32),
    Ceiling,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub contact: Contact,
    pub class: Class,
}

impl Plane {
    #[inline(always)]
    pub fn tread(&self) -> Option<Tread> {
        match self.class {
            Class::Ground(tread) | Class::Step(tread) => Some(tread),
            Class::Wall(_) | Class::Ceiling => None,
        }
    }
}

/// A [`Footing`] in the frame of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    /// What holds the capsule up.
    pub contact: Contact,
    pub tread: Tread,
    pub on_edge: bool,
    pub steep: bool,
    pub wedged: bool,
}

impl Support {
    #[inline(always)]
    pub fn on_face(contact: &Contact) -> Self {
        let tread = Tread { normal: contact.normal, point: contact.point };
        Self { contact: *contact, tread, on_edge: false, steep: false, wedged: false }
    }

    /// The speed at which something with this velocity lands on it.
    #[inline(always)]
    pub fn impact(&self, velocity: Vec3) -> f32 {
        max(0.0, -velocity.dot(self.tread.normal))
    }

    /// Ground on a callback's word.
    pub fn forced(contact: &Contact) -> Option<Self> {
        (contact.normal.y > super::LEANING).then(|| Self { wedged: true, steep: true, ..Self::on_face(contact) })
    }

    /// `None` in the air, or if up has turned so far that the ground is no longer under it.
    #[inline(always)]
    pub fn from_footing(footing: &Footing, frame: &Frame) -> Option<Self> {
        let Footing { id, triangle, on_edge, steep, wedged, part, .. } = *footing;
        let (normal, point) = (frame.vector_to_local(footing.normal), frame.vector_to_local(footing.point));
        let contact = Contact {
            normal,
            point,
            face: normal,
            offset: 0.0,
            source: Source { id, flags: 0, index: triangle },
            triangle,
            part,
        };
        (normal.y > super::UPRIGHT).then_some(Self { contact, tread: Tread { normal, point }, on_edge, steep, wedged })
    }

    #[inline(always)]
    pub fn footing(&self, frame: &Frame) -> Footing {
        let Self { contact, tread, on_edge, steep, wedged } = *self;
        let (normal, point) = (frame.vector_to_world(tread.normal), frame.vector_to_world(tread.point));
        Footing {
            id: contact.source.id,
            triangle: contact.triangle,
            normal,
            point,
            on_edge,
            steep,
            wedged,
            part: contact.part,
        }
    }

    #[inline(always)]
    pub fn touch(&self) -> Touch {
        let Self { contact: Contact { source, triangle, part, .. }, tread, .. } = *self;
        Touch::new(source.id, triangle, HIT_GROUND, tread.normal, tread.point).by(part)
    }
}
