//! The step lift, for rigid bodies that the host moves.

use super::World;
use crate::character::{Context, Controller};
use crate::collide::{Rules, is_near_ground};
use crate::modes::walk::feel_for_step;
use crate::record::*;
use crate::scene::Ignored;
use std::sync::Arc;

impl World {
    /// How far to raise a capsule that the host's physics moves, in a step of `dt` seconds, so that it climbs the
    /// step ahead. `visit` is shown the feelers. It changes nothing in the world.
    pub fn step_lift(&mut self, query: &StepLiftQuery, dt: f32, visit: impl FnMut(DebugRay)) -> Result<StepLift> {
        let (desc, dt) = (query.checked_character()?, check::dt(dt)?);
        Ok(self.find_lift(query, &desc, Ignored::from_iter([query.ignored_collider.id]), dt, visit))
    }

    /// `desc` is the query's checked character.
    pub(super) fn find_lift(
        &mut self,
        query: &StepLiftQuery,
        desc: &CharacterDesc,
        ignored: Ignored,
        dt: f32,
        visit: impl FnMut(DebugRay),
    ) -> StepLift {
        let mut controller = Controller::new(0, desc, Arc::new(Rules::new(desc, None)), self.gravity, 0);
        controller.motion.position += (controller.motion.up * desc.skin).as_dvec3();
        controller.flags = CHARACTER_DEBUG_RAYS;
        controller.extras().ignored = ignored;

        let Self { scene, scratch, gravity, .. } = self;
        let context = Context::new(scene, *gravity, dt);
        let grounded = query.lifting != 0 || is_near_ground(controller.probe(&context, &mut scratch.workspace));
        let step = grounded
            .then(|| feel_for_step(&mut controller, query.wished_velocity.glam() * dt, &context, scratch))
            .flatten();
        controller.extras().rays.drain(..).for_each(visit);
        step.map_or_else(StepLift::default, |step| StepLift { lifting: 1, lift: step.lift })
    }
}
