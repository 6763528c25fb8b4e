//! Giving characters feelers and goals, and steering's phase of the tick.

use super::World;
use super::actor::Actor;
use super::job::Job;
use super::pool;
use super::replay::recorded;
use crate::character::{Controller, ride};
use crate::record::check::Element;
use crate::record::*;
use crate::scene::{Colliders, Workspace, slot_of};
use crate::steer::{Objective, Path, Presence, Steering, Target, View};

/// Seconds: a move that is shorter than this has no velocity for feelers to bend.
const LEAST_FELT_TIME: f32 = 1e-6;

impl World {
    /// Sets how a character is steered, and keeps its goal.
    /// `None` takes all steering from it: its settings, its goal and its count of collisions.
    pub fn set_steering(&mut self, character: Character, desc: Option<&SteeringDesc>) -> Result<()> {
        recorded!(self.set_steering(character, desc));
        let slot = self.slot(character)?;
        if let Some(desc) = desc {
            desc.check()?;
            self.change_steering(slot, |steering| steering.set_desc(desc));
        } else {
            let actor = self.actors.at_mut(slot);
            (actor.steering, actor.controller.resting) = (None, None);
        }
        Ok(())
    }

    /// How it is steered: the defaults, until they are changed.
    pub fn steering(&self, character: Character) -> Result<SteeringDesc> {
        Ok(self.actors.at(self.slot(character)?).steering.as_deref().map(|steering| steering.desc).unwrap_or_default())
    }

    /// Sends a character somewhere. World ticks move it from now on, and its input's velocity is ignored until the
    /// goal is `GOAL_NONE` again. Setting a goal every frame is cheap, and keeps the speed that it has gained.
    pub fn set_goal(&mut self, character: Character, goal: &Goal) -> Result<()> {
        recorded!(self.set_goal(character, goal));
        let slot = self.slot(character)?;
        check::reserved("reserved", goal.reserved)?;
        let target = match goal.kind {
            GOAL_NONE => None,
            GOAL_SEEK | GOAL_ARRIVE | GOAL_FLEE if goal.character.id == 0 => {
                Some(Target::Point(check::position("position", goal.position)?))
            }
            GOAL_SEEK | GOAL_ARRIVE | GOAL_FLEE => {
                if self.scene.proxies.roster.checked_slot("goal.character", goal.character.id)? == slot {
                    return Err(check::invalid("goal.character", format_args!("itself"), "another character"));
                }
                Some(Target::Character(goal.character.id))
            }
            kind => return Err(check::invalid("kind", kind, "one of the GOAL_ values")),
        };
        self.set_objective(slot, target.map(|target| Objective::new(goal.kind, target)));
        Ok(())
    }

    /// Sends a character through these places for its feet, to arrive at the last. It takes the place of any goal,
    /// and an empty path is `GOAL_NONE`. `flags` is `PATH_` bits.
    pub fn set_path(&mut self, character: Character, waypoints: &[Position], flags: u32) -> Result<()> {
        recorded!(self.set_path(character, waypoints, flags));
        let slot = self.slot(character)?;
        check::flags("flags", flags, PATH_LOOP)?;
        check::count("the number of waypoints", waypoints.len(), LIMITS.waypoints)?;
        room::ask(format_args!("{} waypoints", waypoints.len()), waypoints.len(), 4 * size_of::<Position>())?;
        let checked = |(index, &place)| check::position(Element("waypoints", index, ""), place);
        let waypoints = waypoints.iter().enumerate().map(checked).collect::<Result<Vec<_>>>()?;
        let path = (!waypoints.is_empty()).then(|| Path::new(waypoints.into(), flags != 0));
        let controller = &self.actors[slot];
        let start = controller.motion.position + ride::pending_carry(controller, self.scene.platforms());
        self.set_objective(slot, path.map(|path| Objective::along(path, start)));
        Ok(())
    }

    fn set_objective(&mut self, slot: usize, objective: Option<Objective>) {
        if objective.is_some() {
            self.wake(slot).set_host_moved(false);
        } else if self.actors.at(slot).steering.is_none() {
            return;
        }
        let carried = ride::last_leg(&self.actors[slot], self.scene.platforms(), 0);
        let half_width = self.actors[slot].rules.half_width;
        self.change_steering(slot, |steering| steering.set_objective(objective, carried, half_width));
    }

    /// What steering did in its last tick or move.
    pub fn steering_state(&self, character: Character) -> Result<SteeringState> {
        Ok(self
            .actors
            .at(self.slot(character)?)
            .steering
            .as_deref()
            .map_or_else(|| Steering::default().state(), Steering::state))
    }

    /// Bends a wished velocity by a character's feelers, from where it is, and moves nothing.
    ///
    /// Ticks and moves do this by themselves, and [`World::assist`] does it for a body that the host simulates.
    pub fn apply_feelers(&mut self, character: Character, wish: Vec3, dt: f32) -> Result<Vec3> {
        recorded!(self.apply_feelers(character, wish, dt));
        let slot = self.slot(character)?;
        let (wish, dt) = (check::vector("wish", wish, LIMITS.speed)?, check::dt(dt)?);
        let felt = self.with_steering(slot, dt, |steering, controller, view, workspace| {
            steering.feel(controller, wish, view, workspace)
        });
        Ok(Vec3::of(felt.unwrap_or(wish)))
    }

    /// Changes a character's steering, which starts from the defaults.
    pub(super) fn change_steering(&mut self, slot: usize, change: impl FnOnce(&mut Steering)) {
        let actor = self.actors.at_mut(slot);
        let steering = actor.steering.get_or_insert_default();
        change(steering);
        self.in_use.steering = true;
        self.in_use.avoidance |= steering.avoids_characters();
    }

    /// `None` if it is not steered.
    #[inline]
    fn with_steering<T>(
        &mut self,
        slot: usize,
        dt: f32,
        work: impl FnOnce(&mut Steering, &Controller, &View, &mut Workspace) -> T,
    ) -> Option<T> {
        let mut steering = self.actors.at_mut(slot).steering.take()?;
        let (scene, actors) = (&self.scene, &self.actors);
        let presence = &|slot| presence(actors.at(slot), &scene.colliders);
        let view = View {
            scene,
            crowd: actors,
            presence,
            navmeshes: &self.navmeshes,
            character_layers: self.in_use.layers,
            dt,
        };
        let result = work(&mut steering, &self.actors[slot], &view, &mut self.scratch.workspace);
        self.actors.at_mut(slot).steering = Some(steering);
        Some(result)
    }

    /// Works out each steered character's wish. A move's displacement is bent in the job that is returned.
    #[inline(always)]
    pub(super) fn steer(&mut self, job: Job, dt: f32) -> Job {
        match job {
            _ if !self.in_use.steering => {}
            Job::TickAll => self.steer_all(dt),
            Job::Tick(slot) => self.steer_one(slot, dt),
            Job::Move(slot, displacement) if dt >= LEAST_FELT_TIME => {
                let wish = displacement / dt;
                let felt = self.with_steering(slot, dt, |steering, controller, view, workspace| {
                    steering.assist(controller, wish, view, workspace)
                });
                return felt.filter(|&felt| felt != wish).map_or(job, |felt| Job::Move(slot, felt * dt));
            }
            Job::Move(..) | Job::Snap(_) => {}
        }
        job
    }

    fn steer_all(&mut self, dt: f32) {
        if self.in_use.avoidance && self.in_use.layers & self.in_use.masks != 0 {
            self.refresh_proxies();
        }
        // Each steering is taken out of its character, so that it can be written while every character is read.
        let Self { scene, actors, navmeshes, steered, shown, scratch, in_use, pool, .. } = self;
        shown.extend(
            actors
                .slots
                .iter()
                .map(|it| it.as_ref().map_or_else(Presence::default, |it| presence(it, &scene.colliders))),
        );
        steered.extend(
            actors
                .iter_mut()
                .filter_map(|actor| actor.steering.take().map(|steering| (slot_of(actor.controller.id), steering))),
        );
        let view = View {
            scene,
            crowd: actors,
            presence: &|slot| shown[slot],
            navmeshes,
            character_layers: in_use.layers,
            dt,
        };
        pool::share(pool.as_ref(), steered, scratch, |steered, scratch| {
            for (slot, steering) in steered.iter_mut().filter(|(slot, _)| !actors[*slot].is_host_moved()) {
                steering.steer(&actors[*slot], &view, &mut scratch.workspace);
            }
        });
        shown.clear();
        for (slot, mut steering) in steered.drain(..) {
            let actor = actors.at_mut(slot);
            steering.press_buttons(&mut actor.controller);
            if steering.wish() != glam::Vec3::ZERO || actor.controller.motion.control.wish != glam::Vec3::ZERO {
                actor.controller.resting = None;
            }
            actor.steering = Some(steering);
        }
    }

    fn steer_one(&mut self, slot: usize, dt: f32) {
        if self.actors.at(slot).steering.as_ref().is_some_and(|steering| steering.avoids_characters()) {
            self.refresh_proxies();
        }
        self.with_steering(slot, dt, Steering::steer);
        let Actor { controller, steering, .. } = self.actors.at_mut(slot);
        steering.iter_mut().for_each(|steering| steering.press_buttons(controller));
    }

    #[inline(always)]
    pub(super) fn count_collisions(&mut self, job: Job, dt: f32) {
        let count = |actor: &mut Actor| actor.steering.iter_mut().for_each(|it| it.after_move(&actor.controller, dt));
        match job.slot() {
            _ if !self.in_use.steering => {}
            Some(slot) => count(self.actors.at_mut(slot)),
            None => self.actors.iter_mut().filter(|actor| !actor.controller.is_host_moved()).for_each(count),
        }
    }
}

/// One that its host moves goes where it is put, whatever its goal.
#[inline]
fn presence(actor: &Actor, colliders: &Colliders) -> Presence {
    let steering = actor.steering.as_ref().filter(|_| !actor.controller.is_host_moved());
    steering.map_or_else(Presence::default, |steering| steering.presence(colliders))
}
