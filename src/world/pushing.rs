//! Passing characters' pushes and weight on to rigid bodies.

use super::World;
use crate::record::*;
use crate::scene::Neighbours;
use crate::walk::{Context, Controller};

const PRESSING: u32 = CHARACTER_PUSH_BODIES | CHARACTER_FORCE_DRIVEN;

impl World {
    /// Takes, in key order, what characters have done to each of the host's bodies since it was last taken.
    /// The bodies that the iterator does not reach keep theirs, and go on adding to it.
    pub fn poll_body_impulses(&mut self) -> impl Iterator<Item = BodyImpulse> {
        self.bodies.take_owed()
    }

    /// After the move of the character in one slot or, with `None`, after a tick.
    #[inline(always)]
    pub(super) fn press_bodies(&mut self, only: Option<usize>, dt: f32) {
        if !self.bodies.hold_no_collider() && self.in_use.flags & PRESSING != 0 && dt > 1e-9 {
            self.press_with(only, dt);
        }
    }

    #[inline(never)]
    fn press_with(&mut self, only: Option<usize>, dt: f32) {
        let Self { scene, controllers, bodies, presses, scratch, gravity, .. } = self;
        let context = Context { scene, gravity: *gravity, dt, neighbours: Neighbours::None, character_layers: 0 };
        let mut add = |slot: usize, unless: u32| {
            let pressing = |controller: &&mut Controller| controller.has(PRESSING) && !controller.has(unless);
            if let Some(controller) = controllers[slot].as_mut().filter(pressing) {
                controller.keep_leaning(&context, scratch, |id| bodies.owner(id).is_some());
                presses.add(controller, bodies, *gravity, dt, only.is_none() && controller.has(CHARACTER_FORCE_DRIVEN));
            }
        };
        match only {
            Some(slot) => add(slot, 0),
            None => scene.proxies.roster.slots().for_each(|slot| add(slot, CHARACTER_HOST_MOVED)),
        }
        presses.apply(bodies, controllers, dt);
    }
}
