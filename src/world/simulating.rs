//! The phase of a tick in which rapier moves simulated bodies and force-driven characters.

use super::World;
use crate::dynamics::{Driven, StepSettings};
use crate::record::*;
use crate::scene::Neighbours;
use crate::walk::Context;

impl World {
    /// It comes before kinematic characters move, so that what they stand on carries them in the same tick.
    #[inline(always)]
    pub(super) fn simulate(&mut self, dt: f32) {
        if self.bodies.any_simulated() || self.in_use.flags & CHARACTER_FORCE_DRIVEN != 0 {
            self.simulate_all(dt);
        }
        self.bodies.round = self.scene.colliders.round();
    }

    #[inline(never)]
    fn simulate_all(&mut self, dt: f32) {
        let mut slots = Vec::new();
        if self.in_use.flags & CHARACTER_FORCE_DRIVEN != 0 {
            let kind = |slot: usize| self.controller(slot).flags & (CHARACTER_FORCE_DRIVEN | CHARACTER_HOST_MOVED);
            slots.extend(self.scene.proxies.roster.slots().filter(|&slot| kind(slot) == CHARACTER_FORCE_DRIVEN));
        }
        self.step_solver(&slots, true, dt);
    }

    /// Ticks one force-driven character, for which all else stays put.
    #[inline(never)]
    pub(super) fn tick_driven(&mut self, slot: usize, dt: f32) {
        self.step_solver(&[slot], false, dt);
        self.step_alone(slot, dt, glam::Vec3::ZERO, |_, _, _, _| {});
    }

    fn step_solver(&mut self, slots: &[usize], with_bodies: bool, dt: f32) {
        if dt < 1e-9 {
            return;
        }
        let Self { scene, controllers, bodies, scratch, gravity, .. } = self;
        let context = Context { scene, gravity: *gravity, dt, neighbours: Neighbours::None, character_layers: 0 };
        let mut driven = Vec::with_capacity(slots.len());
        for &slot in slots {
            let Some(controller) = &mut controllers[slot] else { continue };
            let ground = bodies.simulating(controller.motion.footing.id).filter(|_| with_bodies);
            let carried = ground.map_or(glam::Vec3::ZERO, |body| body.velocity.at(body.arm(controller.lower_centre())));
            let thrust =
                controller.thrust(&context, scratch, carried, |id| with_bodies && bodies.simulating(id).is_some());
            driven.push(Driven { slot, thrust });
        }

        slots.iter().for_each(|&slot| self.refresh_proxy(slot));
        self.refresh_proxies();
        let seen = if with_bodies { self.bodies.round } else { driven[0].thrust.seen };
        let settings = StepSettings { gravity: self.gravity, dt, seen, with_bodies };
        self.simulation.step(settings, &mut self.scene, &mut self.bodies, &mut self.controllers, &driven);

        slots.iter().for_each(|&slot| self.refresh_proxy(slot));
        for Driven { slot, thrust } in &driven {
            self.with_context(*slot, dt, |controller, context, scratch, _| {
                controller.find_footing(context, thrust, scratch)
            });
            self.refresh_proxy(*slot);
        }
    }
}
