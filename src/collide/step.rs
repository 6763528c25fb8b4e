//! Steps: finding a tread behind a low obstacle, and rising onto it.
//!
//! The limit is on the tread's height over the ground that it came from, never on the capsule's own lift,
//! so it does not depend on the radius, the speed or the tick rate.

use super::mover::Mover;
use super::planes::{Plane, Role};
use super::support::Support;
use super::{STEP_SLACK, TOUCH};
use crate::geometry::{Contact, SINK};
use crate::math::{Aabb, level, max, min, with_height};
use crate::record::*;
use crate::scene::SOURCE_CHARACTER;
use glam::Vec3;

/// The most downward rays that look for one tread or floor.
const MAX_RAYS: u32 = 8;
/// Metres in front of an obstacle at which the level ray starts.
const STAND_OFF: f32 = 0.02;

impl Mover<'_> {
    /// How far across a steep face runs while it rises by `height`.
    fn run_of(&self, face: Vec3, height: f32) -> f32 {
        if self.rules.is_walkable(face) || face.y <= 0.0 {
            0.0
        } else {
            max(0.0, height) * face.y / level(face).length()
        }
    }

    /// The distances at which to look down, evenly spaced up to `reach`.
    fn probe_distances(&self, reach: f32) -> impl Iterator<Item = f32> + use<> {
        let count = ((reach / self.rules.desc.step_check_distance + 0.99) as u32).clamp(1, MAX_RAYS);
        (1..=count).map(move |index| reach * index as f32 / count as f32)
    }

    fn is_floor(&self, hit: &Contact) -> bool {
        self.rules.is_walkable(hit.normal) && self.can_stand_on(hit)
    }

    /// The tread behind a steep contact, if it is within a step of `from` and there is room on it.
    pub(super) fn tread(&mut self, contact: &Contact, from: &Support) -> Option<Support> {
        let CharacterDesc { step_height, step_check_distance: depth, .. } = self.rules.desc;
        let never = contact.source.flags & (COLLIDER_NEVER_STEP | SOURCE_CHARACTER) != 0;
        let limit = STEP_SLACK + if never { 0.0 } else { step_height };
        let headroom = limit - from.height_of(contact.point);
        if headroom < 0.0 || contact.normal.y < -1e-3 || !self.can_stand_on(contact) {
            return None;
        }
        let inward = -with_height(level(contact.normal).try_normalize()?, 0.0);
        let top = contact.point + Vec3::Y * headroom;
        let reach = self.run_of(contact.face, headroom) + depth;
        let mut free = reach;
        if let Some(hit) = self.probe.ray(RAY_STEP_CLEARANCE, top - inward * STAND_OFF, inward * (reach + STAND_OFF)) {
            free = (hit.point - top).dot(inward);
            if self.is_floor(&hit) && free > 0.0 {
                // The tread is a ramp, which the ray has found.
                free = reach;
                if !self.rules.is_walkable(contact.face) {
                    return Some(Support {
                        contact: *contact,
                        normal: Vec3::Y,
                        on_edge: true,
                        ..Support::on_face(contact)
                    });
                }
            } else if free < depth {
                return None;
            } else {
                free -= 0.5 * depth;
            }
        }
        if self.rules.is_walkable(contact.face) {
            return Some(Support { normal: contact.face, on_edge: true, ..Support::on_face(contact) });
        }
        let down = Vec3::NEG_Y * (limit + step_height);
        self.probe_distances(reach).take_while(|&distance| distance <= free * 1.0001).find_map(|distance| {
            let hit = self.probe.ray(RAY_STEP_TREAD, top + inward * distance, down).filter(|hit| self.is_floor(hit))?;
            Some(Support { contact: *contact, on_edge: true, ..Support::on_face(&hit) })
        })
    }

    /// The floor on the near side of an edge, if it is no farther down than it may step or snap.
    pub fn floor_below(&mut self, edge: &Contact) -> Option<Contact> {
        let CharacterDesc { step_height, snap_distance, step_check_distance, .. } = self.rules.desc;
        let drop = STEP_SLACK + if self.ground.is_some() { snap_distance } else { step_height };
        let outward = with_height(level(edge.normal).try_normalize()?, 0.0);
        let overhang = level(self.at - edge.point).length();
        let reach =
            max(overhang, min(self.run_of(edge.normal, drop) + step_check_distance, 2.0 * self.rules.capsule.radius));
        let above = 0.5 * max(0.0, self.at.y - edge.point.y);
        self.probe_distances(reach).find_map(|distance| {
            let from = edge.point + outward * distance + Vec3::Y * above;
            self.probe.ray(RAY_STEP_TREAD, from, Vec3::NEG_Y * (above + drop)).filter(|hit| self.is_floor(hit))
        })
    }

    /// Rises to the top of the first of these planes that is a step, and finds the planes there.
    /// The caller's slide then goes forward, and its search for the ground comes down.
    pub fn step_up(&mut self, blockers: u32) -> bool {
        let Some(from) = self.ground else { return false };
        let blocking = |index: usize| blockers & 1 << index != 0;
        // Rolling over an edge overshoots its top, which a low ceiling does not allow.
        let under_ceiling =
            self.planes.iter().enumerate().any(|(index, plane)| blocking(index) && plane.contact.normal.y < -0.1);
        for index in 0..self.planes.len() {
            let Plane { contact, role } = self.planes[index];
            let tread = match role {
                Role::Obstacle if blocking(index) => {
                    self.planes[index].role = Role::Wall;
                    self.tread(&contact, &from)
                }
                Role::Ground if under_ceiling && !contact.on_face() => self.tread(&contact, &from),
                _ => None,
            };
            if tread.is_some_and(|tread| self.rise_onto(&contact, tread, &from)) {
                return true;
            }
        }
        false
    }

    fn rise_onto(&mut self, contact: &Contact, tread: Support, from: &Support) -> bool {
        // Behind a thin fence the tread is lower than the obstacle, whose top is then unknown.
        let top = if contact.on_face() && tread.point.y <= contact.point.y {
            contact.point.y - from.height_of(contact.point) + self.rules.desc.step_height + STEP_SLACK
        } else {
            max(contact.point.y, tread.point.y)
        };
        let (start, planes) = (self.at, self.planes.clone());
        // One wider gather serves the way up, forward and down.
        let raised = (start + self.wish).with_y(top + self.rules.capsule.radius);
        self.probe.cover(start, Aabb::spanning(start, raised));
        self.slide(RAY_STEP_UP, Vec3::Y * max(0.0, top + self.rules.capsule.radius - start.y));
        if self.at.y - start.y < 0.1 * TOUCH {
            (self.at, self.planes) = (start, planes);
            return false;
        }
        // An upright riser has to be passed by more than the sweep's tolerance, or the way down would miss it.
        if contact.normal.y < 0.1 {
            self.planes.clear();
            self.slide(
                RAY_STEP_FORWARD,
                with_height(level(contact.normal), 0.0) * -(3.0 * SINK + max(0.0, contact.gap(start))),
            );
        }
        self.ground = Some(tread);
        self.find_planes();
        true
    }
}
