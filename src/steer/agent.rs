//! What steering reads: one character, and the world as it stood before the tick.

use crate::character::{Controller, ride};
use crate::math::max;
use crate::record::*;
use crate::scene::Scene;
use glam::DVec3;
use std::ops::Index;

/// The frozen world.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub scene: &'a Scene,
    /// Every character, by slot.
    pub crowd: &'a (dyn Index<usize, Output = Controller> + Sync),
    /// The layers of the characters whose proxies are up to date.
    pub character_layers: u64,
    pub dt: f32,
}

impl View<'_> {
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

    /// Metres per second squared with which its motor follows a wish.
    pub fn acceleration(&self) -> f32 {
        if self.controller.has(CHARACTER_INSTANT_VELOCITY) {
            1e9
        } else {
            max(self.controller.rules.desc.ground_acceleration, 0.01)
        }
    }
}
