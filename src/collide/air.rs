//! Moving through the air, and landing.

use super::MAX_SLIDES;
use super::ground::Lines;
use super::mover::{Mover, is_rising_from};
use super::planes::{MAX_PLANES, PRESSED, Role};
use super::support::Support;
use crate::math::{HalfSpace, level, max, project_2d, project_3d, with_height};
use crate::record::*;
use crate::scene::SOURCE_CHARACTER;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

impl Mover<'_> {
    /// Returns what is left to do on the ground, if it lands.
    pub fn fly(&mut self, mut wish: Vec3) -> Option<Vec3> {
        let mut left = 1.0;
        self.planes.retain(|plane| plane.role != Role::Guard);
        self.planes.iter_mut().for_each(|plane| plane.role = Role::Unknown);
        for _ in 0..MAX_SLIDES {
            if self.planes.is_empty() {
                left *= self.advance(RAY_MOVE, (wish + self.slid()) * left)?;
            }
            let before = self.velocity;
            if let Some(support) = self.landing(wish) {
                if let Some(rest) = self.land(support, &mut wish) {
                    return Some(rest * left);
                }
                continue;
            }

            let (wanted, mut blockers) = self.keep_off_steep_slopes(wish * left);
            let wanted = self.slip_off_heads(wanted + self.slid() * left);
            let limits = self.limits();
            let delta = project_3d(wanted, &limits).unwrap_or_default();
            if delta != wanted {
                let pressed = |(_, limit): &(usize, &HalfSpace<Vec3>)| limit.normal.dot(delta) < limit.offset + PRESSED;
                blockers |= limits.iter().enumerate().filter(pressed).fold(0, |bits, (index, _)| bits | 1 << index);
            }
            if blockers != 0 {
                let blocking = limits.iter().enumerate().filter(|(index, _)| blockers & 1 << index != 0);
                let on_velocity: ArrayVec<_, MAX_PLANES> =
                    blocking.map(|(_, &limit)| HalfSpace { offset: 0.0, ..limit }).collect();
                let own = level(self.velocity);
                let whole = self.velocity + with_height(std::mem::take(&mut self.slide), 0.0);
                self.velocity = project_3d(whole, &on_velocity).unwrap_or_default();
                let any_new = self.note_blockers(blockers);
                if self.note_sliding(blockers, wanted) && self.hook.is_none() {
                    (self.slide, self.velocity) = (level(self.velocity) - own, with_height(own, self.velocity.y));
                }
                if any_new && self.hook.is_some() {
                    let (answered, grounded) = self.consult(before, false);
                    if let Some(support) = self.forced_support(blockers).filter(|_| grounded) {
                        self.outcome.impact = Some(max(0.0, -before.dot(support.normal)));
                        self.ground = Some(support);
                        return None;
                    }
                    if answered {
                        wish = self.wish;
                        continue;
                    }
                }
            }
            left *= self.advance(RAY_MOVE, delta)?;
        }
        None
    }

    /// How far the slide takes it in a stride.
    fn slid(&self) -> Vec3 {
        with_height(self.slide * self.seconds, 0.0)
    }

    /// Ground among the planes that have not been looked at yet, unless it is moving away from that ground.
    fn landing(&mut self, wish: Vec3) -> Option<Support> {
        let away = 1e-4 * wish.length();
        let mut worth_a_look = false;
        for plane in self.planes.iter_mut().filter(|plane| plane.role == Role::Unknown) {
            worth_a_look |= plane.contact.normal.y > 0.0 && plane.contact.normal.dot(wish) <= away;
            plane.role = Role::Wall;
        }
        if !worth_a_look || self.thrown || !self.sees_ground {
            return None;
        }
        // The planes that it has run into stay: looking again could drop one as a ghost.
        let met = self.planes.clone();
        let support = self.find_support(None, Vec2::ZERO);
        self.planes = met;
        support.or_else(|| self.wedge()).filter(|support| !is_rising_from(support.normal, wish))
    }

    /// Returns the wish to walk on with, or `None` if the callback keeps it in the air.
    fn land(&mut self, support: Support, wish: &mut Vec3) -> Option<Vec3> {
        let before = self.velocity;
        self.ground = Some(support);
        if self.hook.is_some() {
            self.note(&support.contact, HIT_GROUND);
            self.velocity.y = crate::math::rise(support.normal, level(before));
            let (answered, grounded) = self.consult(before, true);
            if answered {
                *wish = self.wish;
            }
            if !grounded {
                self.ground = None;
                return None;
            }
        }
        self.outcome.impact = Some(max(0.0, -before.dot(support.normal)));
        self.planes.iter_mut().for_each(|plane| plane.role = Role::Unknown);
        Some(with_height(level(*wish), 0.0))
    }

    /// Treats walls and steep slopes as upright for the level part of a move, so that pushing on one neither climbs
    /// it nor slows a fall. Returns what remains of the wish, and a bit for each plane that blocked it.
    fn keep_off_steep_slopes(&mut self, wish: Vec3) -> (Vec3, u32) {
        if !self.sees_ground {
            return (wish, 0);
        }
        let steepest = if self.has(CHARACTER_UNCONSTRAINED_VELOCITY) { 1e-3 } else { 1.0 };
        let mut lines = Lines::default();
        for (index, limit) in self.limits().iter().enumerate() {
            let contact = &self.planes[index].contact;
            let climbable = self.rules.is_walkable(limit.normal) && self.can_stand_on(contact);
            if (-1e-3..steepest).contains(&limit.normal.y) && !climbable {
                // Rising away from a slope makes room.
                lines.push(index, level(limit.normal), limit.offset - max(0.0, wish.y * limit.normal.y));
            }
        }
        let reached = project_2d(level(wish), &lines.limits).unwrap_or_default();
        match lines.blockers(level(wish), reached) {
            0 => (wish, 0),
            blockers => (with_height(self.rub_walls(&lines, blockers, level(wish), reached), wish.y), blockers),
        }
    }

    /// Turns a fall onto a head into a slide, since the very top of one has no slope to slide down.
    fn slip_off_heads(&mut self, wish: Vec3) -> Vec3 {
        let on_head = |contact: &&crate::geometry::Contact| {
            contact.source.flags & SOURCE_CHARACTER != 0 && contact.normal.y > 0.9 && contact.gap(self.at + wish) < 0.0
        };
        let head = self.planes.iter().map(|plane| &plane.contact).find(on_head);
        let Some(head) = head.filter(|_| wish.y < 0.0 && self.sees_ground) else { return wish };
        let aside = self.unlocked(with_height(level(head.normal).normalize_or(Vec2::new(0.8, 0.6)), 0.0));
        self.slide += level(aside) * (0.5 * max(0.0, -self.velocity.y).min(2.0));
        wish + aside * (0.5 * -wish.y)
    }

    /// Returns whether it is falling along one of these planes.
    fn note_sliding(&mut self, blockers: u32, wish: Vec3) -> bool {
        let blocking = self.planes.iter().enumerate().filter(|(index, _)| blockers & 1 << index != 0);
        let slope = blocking.map(|(_, plane)| plane.contact.normal).reduce(|a, b| if b.y > a.y { b } else { a });
        let slope = slope.filter(|normal| normal.y > 0.01 && wish.y < 0.0 && self.sees_ground);
        if let Some(normal) = slope {
            self.outcome.flags |= STATE_SLIDING;
            self.outcome.wall_normal = normal;
        }
        slope.is_some()
    }

    /// The latest of these planes as ground, for a callback that says it is.
    fn forced_support(&self, blockers: u32) -> Option<Support> {
        let latest = self.planes.get(blockers.checked_ilog2()? as usize)?;
        Support::forced(&latest.contact)
    }
}
