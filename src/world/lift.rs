//! The step lift, for rigid bodies that the host moves.

use super::World;
use crate::record::*;
use crate::scene::Neighbours;
use crate::walk::{Context, Rules, Walker};
use std::sync::Arc;

impl World {
    /// How far to raise a capsule that the host's physics moves, in a step of `dt` seconds, so that it climbs the
    /// step ahead. `visit` is shown the feelers. It changes nothing in the world.
    pub fn step_lift(&mut self, query: &StepLiftQuery, dt: f32, visit: impl FnMut(DebugRay)) -> Result<StepLift> {
        let (desc, dt) = (query.checked_character()?, check::dt(dt)?);
        let mut walker = Walker::new(0, &desc, Arc::new(Rules::new(&desc)), self.gravity, 0);
        walker.motion.position += (walker.motion.up * desc.skin).as_dvec3();
        walker.flags = CHARACTER_DEBUG_RAYS;
        walker.extras().ignored.push(query.ignored_collider.id);

        let Self { scene, scratch, gravity, .. } = self;
        let context = Context { scene, gravity: *gravity, dt, neighbours: Neighbours::None, character_layers: 0 };
        let grounded = query.lifting != 0 || walker.is_near_ground(&context, scratch);
        let step =
            grounded.then(|| walker.feel_for_step(&context, query.wished_velocity.glam() * dt, scratch)).flatten();
        walker.extras().rays.drain(..).for_each(visit);
        Ok(step.map_or_else(StepLift::default, |step| StepLift { lifting: 1, lift: step.lift }))
    }
}
