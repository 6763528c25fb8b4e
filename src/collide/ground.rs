//! Walking: the move is solved across the map, and the ground gives the height.
//!
//! With the height a function of place, every other plane becomes a line on the map. Projecting on those lines
//! keeps the heading on slopes, follows creases exactly, and cannot climb what is too steep.

use super::ledge::Guard;
use super::mover::Mover;
use super::planes::{MAX_PLANES, PRESSED, Plane, Role};
use super::settle::{AT_REST, Landing};
use super::support::Support;
use super::{MAX_SLIDES, TOUCH};
use crate::geometry::Contact;
use crate::math::{HalfSpace, level, max, min, project_2d, rise, with_height};
use crate::record::*;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// A height over the map: `base + gradient · displacement`.
#[derive(Clone, Copy, Debug, Default)]
struct Floor {
    base: f32,
    gradient: Vec2,
}

impl Floor {
    #[inline(always)]
    fn height(&self, across: Vec2) -> f32 {
        self.base + self.gradient.dot(across)
    }
}

/// Limits across the map, each with the index of the plane that it comes from.
#[derive(Default)]
pub(super) struct Lines {
    pub limits: ArrayVec<HalfSpace<Vec2>, { 2 * MAX_PLANES }>,
    planes: ArrayVec<u8, { 2 * MAX_PLANES }>,
}

impl Lines {
    #[inline]
    pub fn push(&mut self, plane: usize, normal: Vec2, offset: f32) {
        if !self.limits.is_full() {
            self.limits.push(HalfSpace { normal, offset });
            self.planes.push(plane as u8);
        }
    }

    /// A bit for each plane that holds `reached` back from `wish`.
    #[inline]
    pub fn blockers(&self, wish: Vec2, reached: Vec2) -> u32 {
        let pressed = |limit: &HalfSpace<Vec2>| {
            limit.normal.dot(reached) < limit.offset + PRESSED && limit.normal.length_squared() > 1e-8
        };
        let blocking = self.limits.iter().zip(&self.planes).filter(|(limit, _)| wish != reached && pressed(limit));
        blocking.fold(0, |bits, (_, plane)| bits | 1 << plane)
    }

    /// The lines of these planes, as limits on velocity.
    pub fn on_velocity(&self, planes: u32) -> Self {
        let mut lines = Self::default();
        for (limit, &plane) in self.limits.iter().zip(&self.planes).filter(|(_, plane)| planes & 1 << **plane != 0) {
            lines.push(plane.into(), limit.normal, 0.0);
        }
        lines
    }
}

/// How the sliding part of a walk ended.
enum Slid {
    Through {
        lifted: bool,
    },
    /// It left the ground with this share of the stride to go.
    TookOff(f32),
}

impl Mover<'_> {
    /// Returns what is left to do in the air, if it leaves the ground.
    #[inline]
    pub fn walk(&mut self, wish: Vec3) -> Option<Vec3> {
        let from = self.ground?;
        let (start, velocity, stride_wish, touched) = (self.at, self.velocity, self.wish, self.touches.len());
        let (flags, wall_normal) = (self.outcome.flags, self.outcome.wall_normal);
        let mut may_step = self.rules.desc.step_mode == STEP_CAST;
        let mut guards: ArrayVec<Plane, 2> = ArrayVec::new();
        loop {
            let mut across = level(wish);
            let lifted = match self.slide_on_ground(&mut across, may_step, &guards) {
                Slid::Through { lifted } => lifted,
                Slid::TookOff(left) => {
                    (self.ground, self.thrown) = (None, true);
                    return Some(self.wish * left);
                }
            };
            let landing = self.settle(&from, start, across, lifted);
            // Sliding back down what it ran onto would only start the same climb again.
            let lost_way = level(self.at - start).dot(across) < 0.0 && guards.is_empty();
            let guard = self.ledge_guard(&landing, &from, start);
            match (landing, &guard) {
                (Landing::On(support), Guard::NotNeeded) if !lost_way => {
                    self.stand(&from, support, self.at - start, lifted);
                    return None;
                }
                (Landing::Nothing(under), Guard::NotNeeded) if !lifted && !self.climbed_onto(under, start, across) => {
                    return Some(self.leave_ground(&from, wish, velocity.y));
                }
                (Landing::Launched, _) => {
                    self.thrown = true;
                    let fall = self.leave_ground(&from, wish, velocity.y);
                    // The rest of the move is on the new course, with no press towards the ground.
                    self.wish.y = rise(from.normal, level(self.wish));
                    return Some(if self.velocity.y > 0.0 { Vec3::ZERO } else { fall });
                }
                _ => {}
            }

            (self.at, self.velocity, self.wish, self.ground) = (start, velocity, stride_wish, Some(from));
            match guard {
                Guard::Behind(plane) if !guards.is_full() => guards.push(plane),
                _ if lifted => may_step = false,
                _ => return self.stay(&from, wish),
            }
            self.touches.truncate(touched);
            (self.outcome.flags, self.outcome.wall_normal) = (flags, wall_normal);
            self.find_planes();
        }
    }

    /// Whether the stride went up onto this, which is no ground, and which it would slide down and climb again.
    fn climbed_onto(&self, under: Option<Contact>, start: Vec3, across: Vec2) -> bool {
        let is_pushed = |under: Contact| under.gap(self.at) < TOUCH && across.dot(level(under.normal)) < 0.0;
        self.at.y > start.y + AT_REST && under.is_some_and(is_pushed)
    }

    /// Gives up the stride. It still falls if there is no longer anything under it.
    fn stay(&mut self, from: &Support, wish: Vec3) -> Option<Vec3> {
        let start = self.at;
        match self.settle(from, start, Vec2::ZERO, false) {
            Landing::On(support) => {
                self.velocity = Vec3::ZERO;
                self.stand(from, support, self.at - start, false);
                None
            }
            _ => Some(self.leave_ground(from, wish, 0.0)),
        }
    }

    #[inline]
    fn stand(&mut self, from: &Support, support: Support, moved: Vec3, lifted: bool) {
        const LEAST_STEP: f32 = 0.01;
        let gain = from.height_of(support.point);
        let stepping = lifted || support.on_edge || from.on_edge;
        if stepping && gain > LEAST_STEP && support.normal.dot(from.normal) > 0.99 || lifted && gain > LEAST_STEP {
            self.outcome.stepped = Some(gain);
        }
        let pop = moved.y - rise(from.normal, level(moved));
        if (stepping || gain < -LEAST_STEP && support.height_of(from.point) > LEAST_STEP) && pop.abs() > 1e-5 {
            self.outcome.pop += pop;
        }
        self.ground = Some(support);
    }

    /// Returns the part of `wish` that pressed it to the ground, which now becomes a fall.
    fn leave_ground(&mut self, from: &Support, wish: Vec3, climb: f32) -> Vec3 {
        self.ground = None;
        // Speed across the map is kept on slopes, so the climb is not momentum unless launching is asked for.
        self.velocity.y =
            if self.rules.launch.is_some() { rise(from.normal, level(self.velocity)) } else { min(climb, 0.0) };
        self.planes.clear();
        Vec3::Y * min(0.0, max(wish.y, wish.y - rise(from.normal, level(wish))))
    }

    #[inline]
    fn slide_on_ground(&mut self, across: &mut Vec2, may_step: bool, guards: &[Plane]) -> Slid {
        let (mut left, mut lifted) = (1.0, false);
        self.planes.extend(guards.iter().copied());
        if *across == Vec2::ZERO {
            return Slid::Through { lifted };
        }
        for _ in 0..MAX_SLIDES + 2 {
            self.assign_roles();
            let wish = *across * left;
            let floors = self.floors();
            let mut reached = wish;
            if self.planes.iter().any(|plane| plane.role != Role::Ground) {
                let lines = self.lines(&floors, wish);
                reached = project_2d(wish, &lines.limits).unwrap_or_default();
                let blockers = lines.blockers(wish, reached);
                if may_step && blockers != 0 && self.step_up(blockers) {
                    lifted = true;
                    self.planes.extend(guards.iter().copied());
                    continue;
                }
                if blockers != 0 && self.runs_up_steep_slope(blockers) {
                    return Slid::TookOff(left);
                }
                if blockers != 0 {
                    let before = self.velocity;
                    reached = self.rub_walls(&lines, blockers, wish, reached);
                    if self.note_blockers(blockers) && self.hook.is_some() {
                        let (answered, grounded) = self.consult(before, true);
                        if !grounded {
                            return Slid::TookOff(left);
                        }
                        if answered {
                            *across = level(self.wish);
                            continue;
                        }
                    }
                }
            }
            let height = floors.iter().fold(f32::NEG_INFINITY, |height, floor| max(height, floor.height(reached)));
            let kind = if lifted { RAY_STEP_FORWARD } else { RAY_MOVE };
            let Some(rest) = self.advance(kind, with_height(reached, height)) else { break };
            left *= rest;
        }
        Slid::Through { lifted }
    }

    #[inline]
    fn assign_roles(&mut self) {
        for index in 0..self.planes.len() {
            let Plane { contact, role } = self.planes[index];
            if role == Role::Unknown {
                self.planes[index].role = if self.is_ground(&contact) { Role::Ground } else { Role::Obstacle };
            }
        }
    }

    /// Never empty. On a step's edge it walks level, and in a wedge along the crease.
    #[inline]
    fn floors(&self) -> ArrayVec<Floor, MAX_PLANES> {
        let floor =
            |normal: Vec3, gap: f32| Floor { base: -max(gap, 0.0) / normal.y, gradient: -level(normal) / normal.y };
        let mut floors = ArrayVec::new();
        for Plane { contact, .. } in self.planes.iter().filter(|plane| plane.role == Role::Ground) {
            floors.push(floor(contact.normal, contact.gap(self.at)));
        }
        if floors.is_empty() {
            floors.push(
                self.ground.filter(|ground| ground.wedged).map_or(Floor::default(), |ground| floor(ground.normal, 0.0)),
            );
        }
        floors
    }

    fn lines(&self, floors: &[Floor], wish: Vec2) -> Lines {
        let highest = floors.iter().reduce(|a, b| if b.height(wish) > a.height(wish) { b } else { a });
        let mut lines = Lines::default();
        for (index, Plane { contact, role }) in self.planes.iter().enumerate() {
            let (normal, gap) = (contact.normal, contact.gap(self.at));
            // The height is the highest floor's: a ceiling must clear them all, and a slope any one.
            let floors = match role {
                Role::Ground => continue,
                _ if normal.y < -1e-3 => floors,
                _ => highest.map_or(floors, std::slice::from_ref),
            };
            for floor in floors {
                let across = level(self.unlocked(with_height(level(normal) + floor.gradient * normal.y, 0.0)));
                let offset = -gap - normal.y * floor.base;
                lines.push(index, across, if *role == Role::Guard { offset } else { min(0.0, offset) });
            }
        }
        lines
    }

    /// Applies the wall stop and friction to a blocked displacement, and takes the blocked part from the velocity.
    pub(super) fn rub_walls(&mut self, lines: &Lines, blockers: u32, wish: Vec2, reached: Vec2) -> Vec2 {
        let pressed = lines.on_velocity(blockers);
        let head_on =
            |cosine: f32| pressed.limits.iter().any(|line| -line.normal.normalize().dot(self.heading) > cosine);
        if self.rules.wall_stop.is_some_and(head_on) {
            self.velocity = Vec3::Y * self.velocity.y;
            let closing = lines.limits.iter().filter(|line| line.normal.dot(wish) < 0.0);
            return wish * closing.fold(1.0, |share, line| min(share, max(0.0, line.offset / line.normal.dot(wish))));
        }
        let friction = self.rules.desc.wall_friction;
        let rub = |wish: Vec2, slid: Vec2| match friction > 0.0 && slid.length_squared() > 0.0 {
            true => slid * max(0.0, 1.0 - friction * wish.distance(slid) / slid.length()),
            false => slid,
        };
        let velocity = level(self.velocity);
        self.velocity =
            with_height(rub(velocity, project_2d(velocity, &pressed.limits).unwrap_or_default()), self.velocity.y);
        rub(wish, reached)
    }

    /// Returns whether any is new.
    pub fn note_blockers(&mut self, blockers: u32) -> bool {
        let mut any_new = false;
        for index in (0..self.planes.len()).filter(|index| blockers & 1 << index != 0) {
            let Plane { contact, role } = self.planes[index];
            any_new |= role != Role::Guard && self.note(&contact, self.obstacle_kind(contact.normal));
        }
        any_new
    }

    #[inline]
    fn runs_up_steep_slope(&self, blockers: u32) -> bool {
        let leans_back = |(index, plane): (usize, &Plane)| blockers & 1 << index != 0 && plane.contact.normal.y > 0.05;
        self.has(CHARACTER_UNCONSTRAINED_VELOCITY) && self.planes.iter().enumerate().any(leans_back)
    }
}
