//! The ledge guard: one more upright plane, put where the ground ends.

use super::mover::Mover;
use super::planes::{Plane, Role};
use super::settle::Landing;
use super::support::Support;
use crate::geometry::Contact;
use crate::math::{level, max, min, with_height};
use crate::record::CHARACTER_LEDGE_GUARD;
use glam::Vec3;

/// Metres by which it is drawn back in one stride, if it has landed too far out.
const DRAWN_BACK: f32 = 0.01;

pub(super) enum Guard {
    NotNeeded,
    /// The stride has to be made again, within this plane.
    Behind(Plane),
    /// The stride has to be given up.
    Stay,
}

impl Mover<'_> {
    /// Judges a stride that began on `from` at `start`.
    #[inline]
    pub(super) fn ledge_guard(&mut self, landing: &Landing, from: &Support, start: Vec3) -> Guard {
        if !self.has(CHARACTER_LEDGE_GUARD) {
            return Guard::NotNeeded;
        }
        let (desc, radius) = (&self.rules.desc, self.rules.capsule.radius);
        let natural = radius * self.rules.least_ground_y * self.rules.steepest_gradient;
        let allowed =
            min(if desc.perch_radius < 0.0 { 0.5 * natural } else { 0.98 * desc.perch_radius }, 0.55 * radius);
        let (edge, face) = match *landing {
            Landing::Nothing(Some(contact)) => (contact, contact.face),
            Landing::On(Support { contact, normal, on_edge: true, .. }) => (contact, normal),
            Landing::Nothing(None) if !self.is_stranded(from, start) => return Guard::Stay,
            _ => return Guard::NotNeeded,
        };

        // The overhang is measured along the ground, so that a sloping ledge allows as much as a level one.
        let face = if self.rules.is_walkable(face) { face } else { from.normal };
        let across = (edge.normal - face * edge.normal.dot(face)).normalize_or_zero();
        let Some(outward) = level(across - face * (across.y / face.y)).try_normalize() else { return Guard::NotNeeded };
        let normal = -with_height(outward, 0.0);
        let limit = normal.dot(edge.point + face * radius) - allowed;
        let past = |at: Vec3| limit - normal.dot(at);
        let firm = past(self.at) < max(1e-4, past(start) - 1e-4) && (from.steep || self.rules.is_walkable(edge.normal));
        if matches!(landing, Landing::On(_))
            && (firm || self.floor_below(&Contact { normal: -normal, ..edge }).is_some())
        {
            return Guard::NotNeeded;
        }
        if self.is_stranded(from, start) {
            return Guard::NotNeeded;
        }
        let offset = if edge.on_face() || past(self.at) < 0.0 {
            normal.dot(start)
        } else {
            min(limit, normal.dot(start) + DRAWN_BACK)
        };
        Guard::Behind(Plane { contact: Contact { normal, offset, ..edge }, role: Role::Guard })
    }

    /// Whether it began on something steep with no floor below. Holding it there could hold it for good.
    fn is_stranded(&mut self, from: &Support, start: Vec3) -> bool {
        from.steep && {
            let (end, planes) = (std::mem::replace(&mut self.at, start), self.planes.clone());
            self.find_planes();
            let touched = std::mem::replace(&mut self.planes, planes);
            let mut under = touched.iter().filter(|plane| plane.contact.normal.y > 0.0);
            let stranded = under.all(|plane| self.floor_below(&plane.contact).is_none());
            self.at = end;
            stranded
        }
    }
}
