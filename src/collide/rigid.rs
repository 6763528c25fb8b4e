//! Finding the ground and walls of a capsule that the rigid-body solver has moved.

use super::Step;
use super::mover::Mover;
use super::settle::Landing;
use crate::math::{level, max, min, with_height};
use crate::record::*;
use glam::Vec3;

/// Metres per second away from a surface at which a body that touches it can still land on it.
const REBOUND: f32 = 0.1;

/// In world axes, and relative to the capsule's ground.
pub(crate) struct SolverMove {
    /// The velocity that the solver was given, and the one that it left.
    pub asked: Vec3,
    pub velocity: Vec3,
    /// Metres that it went.
    pub walked: Vec3,
    /// The velocity that it wishes for.
    pub pressing: Vec3,
}

impl Mover<'_> {
    /// Frees it from what overlap the solver left, notes what it is against, and keeps it to the ground if `walking`.
    /// `step` is one that it is being lifted onto, with how far it was shifted after finding that.
    pub fn follow_solver(&mut self, moved: SolverMove, walking: bool, step: Option<(Step, Vec3)>) {
        let frame = self.probe.frame;
        let [asked, walked, pressing] = [moved.asked, moved.walked, moved.pressing].map(|v| frame.vector_to_local(v));
        self.velocity = frame.vector_to_local(moved.velocity);
        self.touches.clear();
        self.look_ahead(Vec3::ZERO);
        self.find_planes();
        self.recover();
        self.note_obstacles(asked, pressing);
        match (step, self.ground.filter(|_| walking)) {
            (Some((step, shifted)), _) => {
                self.hold_at(&step, walked);
                self.outcome.pop = frame.vector_to_local(shifted).y;
            }
            (None, Some(from)) => match self.settle(&from, -walked, level(walked), false) {
                Landing::On(support) => self.ground = Some(support),
                Landing::Nothing(_) if self.rules.launch.is_none() => {
                    (self.ground, self.velocity.y) = (None, min(self.velocity.y, 0.0));
                }
                _ => self.ground = None,
            },
            (None, None) => self.touch_down(asked),
        }
    }

    /// Notes the planes that are no ground and that it was sent against, by its velocity or by its wish.
    fn note_obstacles(&mut self, asked: Vec3, wished: Vec3) {
        for index in 0..self.planes.len() {
            let contact = self.planes[index].contact;
            let ground = self.rules.is_walkable(contact.normal) && self.can_stand_on(&contact);
            let against = min(asked.dot(contact.normal), wished.dot(contact.normal)) < -1e-3;
            if against && (!ground || !self.sees_ground) {
                self.note(&contact, self.obstacle_kind(contact.normal));
                if contact.normal.y > 0.01 && asked.y < 0.0 && self.sees_ground {
                    let downhill = level(contact.normal).normalize_or_zero();
                    let slide = downhill * max(0.0, level(self.velocity).dot(downhill));
                    (self.velocity, self.slide) = (self.velocity - with_height(slide, 0.0), self.slide + slide);
                    self.outcome.flags |= STATE_SLIDING;
                }
            }
        }
    }

    /// Lands if it touches ground that it is not leaving.
    fn touch_down(&mut self, asked: Vec3) {
        self.ground = None;
        if self.sees_ground {
            // The solver brakes a fall just short of the ground.
            let braked = min(self.velocity.y, 0.0) - asked.y;
            if braked > REBOUND {
                let drop = Vec3::NEG_Y * (braked * self.seconds);
                let ground = self.probe.sweep(RAY_GROUND, self.at, drop);
                self.at += ground.map_or(Vec3::ZERO, |(time, _)| drop * time);
            }
            let staying = |normal: Vec3| asked.y <= 0.0 || asked.dot(normal) <= REBOUND;
            self.ground = self.find_support(None, glam::Vec2::ZERO).filter(|support| staying(support.normal));
            self.outcome.impact = self.ground.map(|ground| max(0.0, -asked.dot(ground.normal)));
        }
    }
}
