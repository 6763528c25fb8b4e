//! The phase of a tick in which rapier moves simulated bodies and force-driven characters.

use super::World;
use super::job::Job;
use super::rows::Begun;
use crate::character::Context;
use crate::dynamics::{Driven, StepSettings};
use crate::math::LEAST_TIME;
use crate::modes::{Mode, driven};
use crate::record::*;

impl World {
    /// Finds the bodies that are awake. If rapier will have anything to move, it copies what changes before then.
    #[inline(always)]
    pub(super) fn prepare_simulation(&mut self, job: Job, dt: f32) -> Result<()> {
        let is_astir = job == Job::TickAll
            && dt >= LEAST_TIME
            && self.simulates()
            && (self.simulation.stir(&mut self.bodies, &self.scene, self.gravity, dt)?
                || self.in_use.flags & CHARACTER_FORCE_DRIVEN != 0);
        if is_astir { self.prepare_undo() } else { Ok(()) }
    }

    #[inline(always)]
    fn simulates(&self) -> bool {
        self.bodies.any_simulated() || self.in_use.flags & CHARACTER_FORCE_DRIVEN != 0
    }

    /// It comes before kinematic characters move, so that what they stand on carries them in the same tick.
    #[inline(always)]
    pub(super) fn simulate(&mut self, job: Job, dt: f32) -> Result<()> {
        match job {
            Job::TickAll => {
                let mut slots = Vec::new();
                self.for_each_with(CHARACTER_FORCE_DRIVEN, job, |_, slot| slots.push(slot));
                if self.simulates() {
                    self.step_solver(&slots, job, dt).inspect_err(|_| self.undo())?;
                }
                self.bodies.round = self.scene.colliders.round();
            }
            Job::Tick(slot) if Mode::is_driven(&self.actors[slot]) => self.step_solver(&[slot], job, dt)?,
            _ => {}
        }
        Ok(())
    }

    /// One that is ticked alone meets all else as scenery, and needs no solver.
    #[inline(never)]
    fn step_solver(&mut self, slots: &[usize], job: Job, dt: f32) -> Result<()> {
        let with_bodies = job == Job::TickAll;
        if dt < LEAST_TIME {
            return Ok(());
        }
        let Self { scene, actors, bodies, scratch, gravity, .. } = self;
        let context = Context::new(scene, *gravity, dt);
        let mut driven = Vec::with_capacity(slots.len());
        for &slot in slots {
            let (wish, controller) = (actors.at(slot).wish(), &mut actors[slot]);
            let ground = bodies
                .simulating(controller.platform())
                .filter(|body| with_bodies && body.velocity != Default::default());
            let carried = ground.map(|body| body.velocity.at(body.arm(controller.lower_centre())));
            let thrust = driven::thrust(controller, wish, &context, scratch, carried, with_bodies);
            driven.push(Driven { slot, key: scene.proxies.at(slot).key, thrust });
        }

        slots.iter().for_each(|&slot| self.refresh_proxy(slot));
        self.refresh_proxies();
        if with_bodies {
            let settings = StepSettings { gravity: self.gravity, dt, seen: self.bodies.round };
            self.simulation.step(settings, &mut self.scene, &mut self.bodies, &self.actors, &mut driven)?;
        }

        for Driven { slot, thrust, .. } in &driven {
            let context = Context::new(&self.scene, self.gravity, dt);
            driven::leave_solver(&mut self.actors[*slot], thrust, &context, &mut self.scratch);
            self.refresh_proxy(*slot);
        }
        if driven.iter().any(|driven| driven.thrust.ahead != glam::Vec3::ZERO) {
            self.pass_on_pushes(job.slot().map_or(Begun::Driven, Begun::One));
        }
        for Driven { slot, thrust, .. } in &driven {
            self.with_context(*slot, dt, |actor, context, scratch, _| {
                driven::find_footing(&mut actor.controller, context, thrust, scratch);
            });
            self.end_leg(*slot, dt);
        }
        Ok(())
    }
}
