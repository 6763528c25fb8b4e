//! How far a character can reach, for hosts that mirror only the colliders near it.

use super::World;
use crate::math::{max, min};
use crate::modes::Mode;
use crate::record::*;

impl World {
    /// How far its next tick of `dt` seconds can touch or look. Set its input first.
    pub fn tick_reach(&self, character: Character, dt: f32) -> Result<Reach> {
        let (slot, dt) = (self.slot(character)?, check::dt(dt)?);
        let actor = self.actors.at(slot);
        let (controller, motion) = (&actor.controller, &actor.controller.motion);

        let goal_speed = actor.steering.as_ref().and_then(|steering| steering.goal_speed());
        let route = actor.crawler.as_ref().and_then(|crawler| crawler.route.as_ref());
        let path_speed = route.map_or(0.0, |route| route.goal.desc.speed);
        let wished = max(goal_speed.unwrap_or(motion.control.wish.length()), path_speed);

        let climb = motion.velocity.dot(motion.up);
        let level = max(wished, (motion.velocity - motion.up * climb).length());
        let may_jump = motion.control.jump_pressed || motion.control.buffer_left > 0.0;
        let jump = if may_jump { controller.rules.desc.jump_speed } else { 0.0 };
        let speed = libm::hypotf(level, climb.abs() + jump) + controller.gravity(self.gravity).length() * dt;
        let Some(moves) = &actor.moves else { return Ok(self.reach(slot, speed * dt, dt)) };
        let speed = speed + moves.added_speed(controller, wished, &self.scene, dt);
        let reach = self.reach(slot, min(speed * dt, 2.0 * LIMITS.length), dt);
        Ok(Reach { distance: reach.distance + moves.probe_reach(actor.standing_rules()), ..reach })
    }

    /// How far a move by `distance` metres, over `dt` seconds, can touch or look.
    pub fn move_reach(&self, character: Character, distance: f32, dt: f32) -> Result<Reach> {
        // The diagonal of the longest displacement is less than this.
        let distance = check::up_to("distance", distance, 0.0, 2.0 * LIMITS.length)?;
        Ok(self.reach(self.slot(character)?, distance, check::dt(dt)?))
    }

    /// For a character that goes `own_travel` metres by itself in `dt`.
    fn reach(&self, slot: usize, own_travel: f32, dt: f32) -> Reach {
        let actor = self.actors.at(slot);
        let (controller, rules) = (&actor.controller, &actor.controller.rules);
        let carried = controller.motion.ride.platform_velocity().length() * dt;
        let travel = own_travel + carried + controller.motion.shove.length() + rules.swing(dt);

        let lifts = rules.shape.is_none() && (rules.step_mode == STEP_LIFT || Mode::is_driven(controller));
        let guards = rules.shape.is_some() && controller.has(CHARACTER_LEDGE_GUARD);
        let probes = match &actor.crawler {
            // One that has lost its hold looks a radius round itself for another.
            Some(crawler) => rules.desc.skin + travel + max(crawler.desc.attach_distance, rules.capsule.radius),
            None if lifts => max(rules.ground_reach(travel), rules.lift_reach(travel)),
            None if guards => rules.ground_reach(travel) + rules.ball_drop(),
            None => rules.ground_reach(travel),
        };
        let speed = if dt > 0.0 { min(own_travel / dt, LIMITS.speed) } else { 0.0 };
        let sight = actor.steering.as_ref().map_or(0.0, |steering| steering.sight_at(speed));
        // The platform counts twice, since its next pose is not known yet and may cover two of the character's moves.
        Reach { distance: probes + sight + carried, travel }
    }
}
