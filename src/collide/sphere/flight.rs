//! Off the surface: launched in a straight line, or falling. Both are sweeps, which cannot enter a gap that the
//! sphere does not fit.

use super::hold::Sphere;
use crate::geometry::Contact;
use crate::math::{Aabb, HalfSpace, max, project_3d};
use crate::record::RAY_MOVE;
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

/// Metres in one sweep of a flight, unless that would make more than `MOST_SWEEPS`.
const SWEEP: f32 = 1.5;
const MOST_SWEEPS: f32 = 1024.0;

impl Sphere<'_> {
    /// Lets go, and moves by `delta`, which is in the world, up to the first thing in the way.
    pub fn fly(&mut self, delta: Vec3) -> Option<Contact> {
        self.sweep_by(self.probe.frame.vector_to_local(delta)).map(|(_, contact)| contact)
    }

    /// Flies at `target`, and returns whether it met a crawlable surface within `tolerance` of there.
    pub fn flies_to(&mut self, target: DVec3, tolerance: f32) -> bool {
        let (direction, length) = (target - self.centre()).as_vec3().normalize_and_length();
        self.fly(direction * (length + tolerance)).is_some_and(|hit| self.can_crawl(&hit))
            && self.centre().distance(target) <= tolerance.into()
    }

    /// Whether a ray from its centre gets to a nearby place.
    pub fn sees(&mut self, place: DVec3) -> bool {
        let delta = self.probe.frame.vector_to_local((place - self.centre()).as_vec3());
        self.probe.ray(RAY_MOVE, self.at, delta).is_none()
    }

    /// The share of `delta` that it went, and what stopped it.
    fn sweep_by(&mut self, delta: Vec3) -> Option<(f32, Contact)> {
        self.support = None;
        let length = delta.length();
        let sweeps = (length / max(SWEEP, length / MOST_SWEEPS)) as u32 + 1;
        let part = delta / sweeps as f32;
        for sweep in 0..sweeps {
            self.gather(Aabb::spanning(Vec3::ZERO, part));
            if let Some((share, contact)) = self.probe.sweep(RAY_MOVE, Vec3::ZERO, part) {
                self.at = part * share;
                return Some(((sweep as f32 + share) / sweeps as f32, contact));
            }
            self.at = part;
        }
        None
    }

    /// Moves by `delta`, sliding off what it cannot crawl, until it can hold on. Returns what is left of `velocity`.
    pub fn fall(&mut self, mut delta: Vec3, velocity: Vec3) -> Vec3 {
        let mut planes = ArrayVec::<HalfSpace<Vec3>, 4>::new();
        let mut allowed = delta;
        while !planes.is_full()
            && let Some((share, contact)) = self.sweep_by(allowed)
        {
            let point = self.probe.frame.point_to_world(contact.point);
            if self.land_on(&contact) {
                break;
            }
            self.note_at(&contact, point);
            planes.push(HalfSpace { normal: contact.normal, offset: 0.0 });
            delta *= 1.0 - share;
            allowed = project_3d(delta, &planes).unwrap_or_default();
        }
        project_3d(velocity, &planes).unwrap_or_default()
    }
}
