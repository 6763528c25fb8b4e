//! Feelers, seeking, avoiding and following: each turns a wish into a better wish.
//!
//! Steering reads the world as it stood before the tick and writes only its own memory. It is solved across the map,
//! in the level plane of the character's frame; what is remembered is in world axes, since that frame can turn.

mod agent;
mod collisions;
mod detour;
mod edges;
mod feelers;
mod neighbours;
mod objective;
mod plan;
mod presence;
mod sensor;
mod single_cast;
mod velocity;
mod walls;

pub(crate) use agent::View;
pub(crate) use feelers::{feel_from_memory, feeler_sight};
pub(crate) use objective::{Objective, Path, Target};
pub(crate) use presence::Presence;

use crate::character::Controller;
use crate::math::min;
use crate::nav::mesh::Guide;
use crate::record::*;
use crate::scene::{Colliders, Workspace};
use crate::stored::{Checked, Maybe, Nested, SPEED, cloned_in_place, stored};
use agent::Agent;
use collisions::Collisions;
use edges::Edges;
use feelers::Feelers;
use glam::{DVec3, Vec3};
use plan::Plan;
use sensor::{SensorCache, Sight};

/// One character's steering: its settings and all that it remembers.
#[derive(Debug, Default)]
pub(crate) struct Steering {
    pub desc: SteeringDesc,
    objective: Option<Objective>,
    plan: Plan,
    feelers: Feelers,
    collisions: Collisions,
    /// The last wish that it made.
    wish: Vec3,
    sensor_cache: SensorCache,
    /// Its way over a navigation mesh, if it goes by one.
    pub guide: Option<Box<Guide>>,
}

cloned_in_place!(Steering { desc, objective, plan, feelers, collisions, wish, sensor_cache, guide });

stored!(Steering = Steering::default(); {
    desc: Checked(SteeringDesc::check), wish: SPEED, objective: Maybe(Checked(Objective::check)), plan: Nested,
    feelers: Nested, collisions: Nested, guide: Maybe(Nested),
} skip { sensor_cache });

impl Steering {
    /// Changes the settings, and keeps the goal.
    pub fn set_desc(&mut self, desc: &SteeringDesc) {
        self.desc = SteeringDesc { struct_size: size_of::<SteeringDesc>() as u32, ..*desc };
    }

    /// A goal that carries on from the last keeps its progress, so a host may set one every frame.
    pub fn set_objective(&mut self, objective: Option<Objective>, carried: DVec3, half_width: f32) {
        match (&mut self.objective, objective) {
            (Some(old), Some(new)) => old.replace(new, carried, half_width),
            (old, new) => (*old, self.plan, self.feelers) = (new, Plan::default(), Feelers::default()),
        }
    }

    pub fn objective(&mut self) -> Option<&mut Objective> {
        self.objective.as_mut()
    }

    #[inline]
    pub fn has_goal(&self) -> bool {
        self.objective.is_some()
    }

    #[inline]
    pub fn avoids_characters(&self) -> bool {
        self.has_goal() && self.desc.avoid_mode == AVOID_PLANNED && self.desc.character_mask != 0
    }

    #[inline]
    pub fn gives_way(&self) -> bool {
        self.avoids_characters() && self.objective.as_ref().is_some_and(|objective| !objective.rests())
    }

    /// What others see of it.
    #[inline]
    pub fn presence(&self, colliders: &Colliders) -> Presence {
        let Some(objective) = &self.objective else { return Presence::default() };
        let (shown, Plan { urge, rank, .. }) = (objective.presence(colliders), self.plan);
        // Nothing turns one aside that is in a jump, so the others do all of the avoiding.
        let is_jumping =
            self.guide.as_ref().and_then(|guide| guide.link()).is_some_and(|link| link.kind == NAV_LINK_JUMP);
        Presence { gives_way: self.gives_way() && !is_jumping, urge, rank: rank.unwrap_or(shown.rank), ..shown }
    }

    /// Works the jump button for a link that it is crossing.
    #[inline]
    pub fn press_buttons(&mut self, controller: &mut Controller) {
        self.guide.iter_mut().for_each(|guide| std::mem::take(&mut guide.button).apply(controller));
    }

    #[inline]
    pub fn wish(&self) -> Vec3 {
        self.wish
    }

    /// Works out the wish for one tick: from its goal if it has one, and otherwise from its input.
    #[inline]
    pub fn steer(&mut self, controller: &Controller, view: &View, workspace: &mut Workspace) {
        let Self { desc, objective, plan, sensor_cache, guide, .. } = self;
        let agent = Agent { view, controller, desc };
        let mut sight = Sight { cache: sensor_cache, workspace };
        let Some((course, objective)) = objective
            .as_mut()
            .and_then(|objective| Some((objective.course(&agent, &mut sight, guide.as_deref_mut())?, objective)))
        else {
            self.objective = None;
            self.guide.iter_mut().for_each(|guide| guide.stop());
            self.assist(controller, controller.motion.control.wish, view, workspace);
            return;
        };
        let guide = guide.as_deref().filter(|_| course.is_guided);
        let mut across = match desc.avoid_mode {
            _ if course.speed == 0.0 || course.is_forced => {
                sensor_cache.rays.clear();
                *plan = Plan::default();
                let is_waiting = course.is_guided && course.length == 0.0;
                plan.urge = course.direction * if is_waiting { velocity::URGE * desc.speed } else { course.speed };
                course.direction * course.speed
            }
            AVOID_PLANNED => plan.follow(&agent, &course, objective, (&mut sight, guide)),
            AVOID_SINGLE_CAST => {
                single_cast::direction(&agent, course.direction, sensor_cache, workspace) * course.speed
            }
            _ => {
                sensor_cache.rays.clear();
                course.direction * course.speed
            }
        };
        if let Some(mut edges) = guide.filter(|_| !course.is_kept(&agent, across)).and_then(|it| Edges::new(&agent, it))
        {
            across = edges.keep_on(&agent, across);
        }
        self.wish = (across + course.climb).clamp_length_max(LIMITS.speed);
    }

    /// A player's wish after the feelers. In the air they rest, or they would turn a jump away from its ledge.
    #[inline]
    pub fn assist(&mut self, controller: &Controller, wish: Vec3, view: &View, workspace: &mut Workspace) -> Vec3 {
        let airborne = !controller.is_grounded() && Agent { view, controller, desc: &self.desc }.follows_ground();
        if !airborne || self.desc.feeler_mode == FEELERS_RAYS {
            return self.feel(controller, wish, view, workspace);
        }
        (self.wish, self.feelers) = (wish.clamp_length_max(2.0 * LIMITS.speed), Feelers::default());
        self.sensor_cache.rays.clear();
        wish
    }

    /// As `assist`, wherever the character is.
    pub fn feel(&mut self, controller: &Controller, wish: Vec3, view: &View, workspace: &mut Workspace) -> Vec3 {
        if self.has_goal() {
            return wish;
        }
        let bent =
            self.feelers.bend(&Agent { view, controller, desc: &self.desc }, wish, &mut self.sensor_cache, workspace);
        // A long move in a short time asks for more than any input can, and than bytes can hold.
        self.wish = bent.clamp_length_max(2.0 * LIMITS.speed);
        bent
    }

    /// Takes note of what the character's tick or move ran into.
    #[inline]
    pub fn after_move(&mut self, controller: &Controller, dt: f32) {
        self.collisions.update(controller, dt);
    }

    pub fn state(&self) -> SteeringState {
        let (collisions, wish) = (self.collisions.count, crate::record::Vec3::of(self.wish));
        let link = self.guide.as_ref().and_then(|guide| guide.link());
        let (link_kind, link_key) = link.map_or((NAV_LINK_NONE, 0), |link| (link.kind, link.key));
        let idle =
            SteeringState { collisions, wish, speed: self.desc.speed, link_kind, link_key, ..Default::default() };
        let Some(objective) = &self.objective else {
            return SteeringState { sight: feeler_sight(&self.desc, self.wish.length()), ..idle };
        };
        let state = objective.report(&self.desc, idle);
        let looking = self.desc.avoid_mode != AVOID_OFF;
        let sight =
            if looking { min(self.plan.sight(&self.desc, state.speed, objective), sensor::FARTHEST) } else { 0.0 };
        SteeringState { sight, ..state }
    }

    /// Metres per second at which it makes for its goal, if it has one.
    pub fn goal_speed(&self) -> Option<f32> {
        self.has_goal().then(|| self.state().speed)
    }

    /// Metres past its body that it will look next, if its input asks for `speed`.
    pub fn sight_at(&self, speed: f32) -> f32 {
        if self.has_goal() { self.state().sight } else { feeler_sight(&self.desc, speed) }
    }

    /// The probes from which its present wish was made.
    pub fn rays(&self) -> &[DebugRay] {
        &self.sensor_cache.rays
    }

    pub fn flush_cache(&mut self) {
        self.sensor_cache.flush();
    }
}
