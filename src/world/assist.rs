//! Feelers and the step lift together, for rigid bodies that the host moves.

use super::World;
use crate::character::Controller;
use crate::collide::Rules;
use crate::record::*;
use crate::scene::Ignored;
use crate::steer::{self, View};
use std::sync::Arc;

impl World {
    /// Bends the query's wish by feelers, and finds the step lift for the result. It changes nothing in the world.
    ///
    /// Both pass through the colliders in `ignored`, and the query's own. `last` is the answer of the step before, or
    /// the default; it takes the place of the query's `lifting`.
    pub fn assist(
        &mut self,
        query: &StepLiftQuery,
        steering: &SteeringDesc,
        ignored: &[Collider],
        last: &AssistState,
        dt: f32,
    ) -> Result<AssistState> {
        let (inner, dt) = (query.checked_character()?, check::dt(dt)?);
        steering.check()?;
        check::count("the number of ignored colliders", ignored.len(), LIMITS.colliders)?;

        // The feelers keep a character's usual skin clear round the whole capsule.
        let skin = CharacterDesc::default().skin;
        let desc = CharacterDesc { radius: query.radius, height: query.height, skin, ..inner };
        let mut controller = Controller::new(0, &desc, Arc::new(Rules::new(&desc, None)), self.gravity, 0);
        let ids = ignored.iter().chain([&query.ignored_collider]).map(|each| each.id);
        let ignored = Ignored::new(ignored.len() + 1, ids)?;
        controller.extras().ignored = ignored.clone();
        let view = View {
            navmeshes: &self.navmeshes,
            scene: &self.scene,
            crowd: &self.actors,
            presence: &|_| Default::default(),
            character_layers: 0,
            dt,
        };
        let (wish, workspace) = (query.wished_velocity.glam(), &mut self.scratch.workspace);
        let (bent, memory) = steer::feel_from_memory(steering, last.memory, &controller, wish, &view, workspace)?;

        let velocity = Vec3::of(bent);
        let query = StepLiftQuery { wished_velocity: velocity, lifting: last.lifting, ..*query };
        let StepLift { lifting, lift } = self.find_lift(&query, &inner, ignored, dt, drop);
        Ok(AssistState { velocity, lifting, lift, memory })
    }

    /// How far `assist` can look, given the same arguments.
    pub fn assist_reach(&self, query: &StepLiftQuery, steering: &SteeringDesc, dt: f32) -> Result<Reach> {
        let (rules, dt) = (Rules::new(&query.checked_character()?, None), check::dt(dt)?);
        steering.check()?;
        let speed = query.wished_velocity.glam().length();
        let travel = speed * dt;
        // What the feelers meet is probed for a tread, as in a move.
        let feelers = steer::feeler_sight(steering, speed) + rules.ground_reach(0.0);
        Ok(Reach { distance: feelers.max(rules.lift_reach(travel)), travel })
    }
}
