//! What steering reads: one character, and the world as it stood before the tick.

use super::presence::Presence;
use crate::character::{Controller, ride};
use crate::math::{max, min};
use crate::modes::surface;
use crate::nav::mesh::Navmeshes;
use crate::record::*;
use crate::scene::Scene;
use glam::{DVec3, Vec3};
use std::ops::Index;

/// The share of its motor's acceleration that it counts on, which leaves the rest for turning.
const SURE_ACCELERATION: f32 = 0.5;

/// The frozen world.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub scene: &'a Scene,
    /// Every character, by slot.
    pub crowd: &'a (dyn Index<usize, Output = Controller> + Sync),
    pub presence: &'a (dyn Fn(usize) -> Presence + Sync),
    pub navmeshes: &'a Navmeshes,
    /// The layers of the characters whose proxies are up to date.
    pub character_layers: u64,
    pub dt: f32,
}

impl View<'_> {
    #[inline]
    pub(super) fn character(&self, id: u64) -> Option<&Controller> {
        Some(&self.crowd[self.scene.proxies.roster.slot(id)?])
    }

    #[inline]
    pub(super) fn position(&self, controller: &Controller) -> DVec3 {
        controller.motion.position + ride::pending_carry(controller, self.scene.platforms())
    }
}

/// One character as its steering sees it.
#[derive(Clone, Copy)]
pub(super) struct Agent<'a> {
    pub view: &'a View<'a>,
    pub controller: &'a Controller,
    pub desc: &'a SteeringDesc,
}

impl Agent<'_> {
    /// Where its feet will be when it starts to move, since colliders are already at their new poses.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.view.position(self.controller)
    }

    /// Whether it goes where the ground leads. Otherwise it chooses its own height, and every surface is in its way.
    pub fn follows_ground(&self) -> bool {
        !self.controller.has(CHARACTER_FLYING)
    }

    /// The part of an offset that it can choose to cover. A walker cannot choose its height.
    #[inline]
    pub fn spanned(&self, offset: Vec3) -> Vec3 {
        let up = self.controller.motion.up;
        if self.follows_ground() { offset - up * offset.dot(up) } else { offset }
    }

    /// Metres by which an offset is too high or too low for a walker. Any height within its own will do.
    #[inline]
    pub fn off_level(&self, offset: Vec3) -> f32 {
        let Controller { rules, motion, .. } = self.controller;
        let beyond = offset.dot(motion.up).abs() - (rules.height + rules.lowest.abs());
        if self.follows_ground() { max(beyond, 0.0) } else { 0.0 }
    }

    #[inline]
    pub fn is_level_with(&self, offset: Vec3) -> bool {
        self.off_level(offset) == 0.0
    }

    /// Metres that a tick takes it along a spanned offset.
    #[inline]
    pub fn stride(&self, offset: Vec3) -> f32 {
        max(0.0, self.controller.own_velocity().dot(offset.normalize_or_zero())) * self.view.dt
    }

    /// Where another is from here, and how much of that distance the two bodies fill.
    #[inline]
    pub fn offset_to(&self, other: &Controller) -> (Vec3, f32) {
        let (own, between) = (self.controller, (self.view.position(other) - self.position()).as_vec3());
        let (theirs, their_radius) = other.circle_towards(-between);
        let (ours, radius) = own.circle_towards(between + theirs);
        (between + (theirs - ours), (their_radius + other.rules.desc.skin) + (radius + own.rules.desc.skin))
    }

    /// Another's velocity in this one's frame.
    #[inline]
    pub fn velocity_of(&self, other: &Controller) -> Vec3 {
        other.own_velocity() + (other.motion.ride.platform_velocity() - self.controller.motion.ride.platform_velocity())
    }

    pub fn sure_acceleration(&self) -> f32 {
        SURE_ACCELERATION * self.acceleration()
    }

    /// Metres per second squared with which its motor follows a wish.
    pub fn acceleration(&self) -> f32 {
        let grip = min(surface(self.controller, &self.view.scene.colliders).0, 1.0);
        if self.controller.has(CHARACTER_INSTANT_VELOCITY) && grip == 1.0 {
            1e9
        } else {
            max(self.controller.rules.desc.ground_acceleration * grip, 0.01)
        }
    }
}
