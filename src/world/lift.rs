//! The step lift, for rigid bodies that the host moves.

use super::World;
use crate::record::*;
use crate::scene::Neighbours;
use crate::walk::{Context, Controller, Rules};
use std::sync::Arc;

impl World {
    /// How far to raise a capsule that the host's physics moves, in a step of `dt` seconds, so that it climbs the
    /// step ahead. `visit` is shown the feelers. It changes nothing in the world.
    pub fn step_lift(&mut self, query: &StepLiftQuery, dt: f32, visit: impl FnMut(DebugRay)) -> Result<StepLift> {
        let (desc, dt) = (query.checked_character()?, check::dt(dt)?);
        let mut controller = Controller::new(0, &desc, Arc::new(Rules::new(&desc)), self.gravity, 0);
        controller.motion.position += (controller.motion.up * desc.skin).as_dvec3();
        controller.flags = CHARACTER_DEBUG_RAYS;
        controller.extras().ignored.push(query.ignored_collider.id);

        let Self { scene, scratch, gravity, .. } = self;
        let context = Context { scene, gravity: *gravity, dt, neighbours: Neighbours::None, character_layers: 0 };
        let grounded = query.lifting != 0 || controller.is_near_ground(&context, scratch);
        let step =
            grounded.then(|| controller.feel_for_step(&context, query.wished_velocity.glam() * dt, scratch)).flatten();
        controller.extras().rays.drain(..).for_each(visit);
        Ok(step.map_or_else(StepLift::default, |step| StepLift { lifting: 1, lift: step.lift }))
    }
}
