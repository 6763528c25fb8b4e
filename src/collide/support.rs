//! What counts as something to stand on.

use super::mover::Mover;
use super::planes::{MAX_PLANES, Plane};
use super::{Footing, STEP_SLACK, Touch};
use crate::geometry::{Contact, Source};
use crate::math::{Frame, HalfSpace, level, project_3d, rise, with_height};
use crate::record::*;
use crate::scene::SOURCE_CHARACTER;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// A [`Footing`] in the frame of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    /// What holds the capsule up.
    pub contact: Contact,
    /// The plane from which step heights are measured: at a step's edge, its tread.
    pub normal: Vec3,
    pub point: Vec3,
    pub on_edge: bool,
    pub steep: bool,
    pub wedged: bool,
}

impl Support {
    #[inline(always)]
    pub fn on_face(contact: &Contact) -> Self {
        Self {
            contact: *contact,
            normal: contact.normal,
            point: contact.point,
            on_edge: false,
            steep: false,
            wedged: false,
        }
    }

    /// Ground on a callback's word.
    pub fn forced(contact: &Contact) -> Option<Self> {
        (contact.normal.y > 0.05).then(|| Self { wedged: true, steep: true, ..Self::on_face(contact) })
    }

    /// `None` in the air, or if up has turned so far that the ground is no longer under it.
    #[inline(always)]
    pub fn from_footing(footing: &Footing, frame: &Frame) -> Option<Self> {
        let Footing { id, triangle, on_edge, steep, wedged, .. } = *footing;
        let (normal, point) = (frame.vector_to_local(footing.normal), frame.vector_to_local(footing.point));
        let contact = Contact { normal, point, face: normal, offset: 0.0, source: Source { id, flags: 0 }, triangle };
        (normal.y > 0.01).then_some(Self { contact, normal, point, on_edge, steep, wedged })
    }

    #[inline(always)]
    pub fn footing(&self, frame: &Frame) -> Footing {
        let (normal, point) = (frame.vector_to_world(self.normal), frame.vector_to_world(self.point));
        let Self { contact, on_edge, steep, wedged, .. } = *self;
        Footing { id: contact.source.id, triangle: contact.triangle, normal, point, on_edge, steep, wedged }
    }

    #[inline(always)]
    pub fn touch(&self) -> Touch {
        let Self { contact: Contact { source, triangle, .. }, normal, point, .. } = *self;
        Touch::new(source.id, triangle, HIT_GROUND, normal, point)
    }

    /// How far a point is above the reference plane, measured along up.
    #[inline(always)]
    pub fn height_of(&self, point: Vec3) -> f32 {
        point.y - self.point.y - rise(self.normal, level(point - self.point))
    }
}

impl Mover<'_> {
    #[inline(always)]
    pub fn can_stand_on(&self, contact: &Contact) -> bool {
        let heads = if self.has(CHARACTER_STAND_ON_HEADS) { 0 } else { SOURCE_CHARACTER };
        contact.source.flags & (COLLIDER_NEVER_GROUND | heads) == 0
    }

    /// Whether it can walk along this plane from the ground that it is on.
    #[inline]
    pub fn is_ground(&mut self, contact: &Contact) -> bool {
        self.rules.is_walkable(contact.normal)
            && self.can_stand_on(contact)
            && (contact.on_face() || self.ground.is_none_or(|from| self.is_low_edge(&from, contact)))
    }

    /// The round base can roll onto an edge that is above a small step limit, so the edge's own height decides.
    fn is_low_edge(&mut self, from: &Support, edge: &Contact) -> bool {
        let desc = &self.rules.desc;
        let limit = match (desc.step_mode, edge.source.flags & COLLIDER_NEVER_STEP) {
            (_, 1..) => STEP_SLACK,
            (STEP_CAST, _) => desc.step_height + STEP_SLACK,
            _ => return true,
        };
        let height = from.height_of(edge.point);
        if height <= limit {
            return true;
        }
        // It is no step if a walkable face leads up to it.
        let outward = with_height(level(edge.normal).normalize_or_zero(), 0.0) * self.rules.capsule.radius;
        let below = edge.point - Vec3::Y * (0.5 * height);
        let face = self.probe.ray(RAY_STEP_CLEARANCE, below + outward, -outward * 1.01);
        face.is_some_and(|face| self.rules.is_walkable(face.normal))
    }

    /// The best ground among all that the capsule touches. `from` is the ground that it walked from, if any.
    pub(super) fn find_support(&mut self, from: Option<&Support>, moving: Vec2) -> Option<Support> {
        self.find_planes();
        let upward = self.planes.iter().map(|plane| plane.contact).filter(|contact| contact.normal.y > 1e-3);
        let mut candidates: ArrayVec<Contact, MAX_PLANES> =
            upward.filter(|contact| self.can_stand_on(contact)).collect();
        while let Some(best) =
            (0..candidates.len()).reduce(|a, b| if candidates[b].normal.y > candidates[a].normal.y { b } else { a })
        {
            let support = self.support_at(&candidates.remove(best), from, moving);
            if support.is_some() {
                return support;
            }
        }
        self.wedge()
    }

    fn support_at(&mut self, contact: &Contact, from: Option<&Support>, moving: Vec2) -> Option<Support> {
        let walkable = self.rules.is_walkable(contact.normal);
        if walkable && contact.on_face() {
            return Some(Support::on_face(contact));
        }
        let (desc, flat_feet) = (&self.rules.desc, self.has(CHARACTER_FLAT_FEET));
        let overhang = level(self.at - contact.point).length();
        let perch = (desc.perch_radius >= 0.0).then_some(desc.perch_radius).or(flat_feet.then_some(desc.radius));
        let perched = perch.map(|perch| overhang <= perch && !contact.on_face());
        if walkable {
            let low = from.is_none_or(|from| self.is_low_edge(from, contact));
            let normal = if self.rules.is_walkable(contact.face) { contact.face } else { Vec3::Y };
            let support = Support { normal, on_edge: true, ..Support::on_face(contact) };
            return (low && (perched != Some(false) || self.floor_below(contact).is_some())).then_some(support);
        }

        // A steep contact holds it only as a step, or as a ledge that it is not leaving.
        let lenient = perched.unwrap_or(from.is_some() && moving.dot(level(contact.normal)) <= 0.0);
        let level_with_contact = Support { normal: Vec3::Y, steep: true, ..Support::on_face(contact) };
        if desc.step_mode != STEP_CAST {
            let on_top = perched == Some(true) && self.rules.is_walkable(contact.face);
            let descending = from.is_none_or(|from| from.height_of(contact.point) <= STEP_SLACK);
            return (on_top && descending).then_some(Support {
                normal: contact.face,
                on_edge: true,
                ..level_with_contact
            });
        }
        let floor = if lenient { None } else { Some(self.floor_below(contact)?) };
        let reference = from.copied().or(floor.as_ref().map(Support::on_face)).unwrap_or(level_with_contact);
        self.tread(contact, &reference).map(|tread| Support { steep: true, ..tread })
    }

    /// Ground made of the planes together, as in a V of steep faces: their joint push must be steep enough.
    pub(super) fn wedge(&self) -> Option<Support> {
        let holding = || {
            let near = |contact: &&Contact| contact.gap(self.at) < super::TOUCH;
            let usable = |contact: &&Contact| !self.rules.is_walkable(contact.normal);
            self.planes.iter().map(|Plane { contact, .. }| contact).filter(near).filter(usable)
        };
        let lowest = holding()
            .filter(|contact| self.can_stand_on(contact))
            .reduce(|a, b| if b.normal.y > a.normal.y { b } else { a })?;
        let limit = |contact: &Contact| HalfSpace { normal: self.unlocked(contact.normal), offset: 0.0 };
        let limits: ArrayVec<_, MAX_PLANES> = holding().map(limit).collect();
        let push = project_3d(Vec3::NEG_Y, &limits).unwrap_or_default() + Vec3::Y;
        (push.length() >= self.rules.least_ground_y && lowest.normal.y > 0.0).then(|| {
            let normal = push.normalize();
            let point = self.at - normal * self.rules.capsule.radius;
            Support { contact: *lowest, normal, point, on_edge: false, steep: true, wedged: true }
        })
    }
}
