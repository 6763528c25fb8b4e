//! Giving characters feelers and goals, and steering's phase of the tick.

use super::World;
use super::moving::Element;
use super::pool::BATCH;
use crate::record::*;
use crate::steer::{Objective, Steering, Target, View};
use crate::walk::Scratch;

const UNSTEERED: u32 = u32::MAX;

#[derive(Clone, Debug)]
struct Steered {
    slot: usize,
    /// During a tick, the input's velocity, for which the steered wish is standing in.
    input: Option<glam::Vec3>,
    steering: Steering,
}

/// The steering of those characters that have any. Its order bears on no result.
#[derive(Debug, Default)]
pub(super) struct Steerings {
    list: Vec<Steered>,
    /// Both by slot, as far as the last that has been steered.
    indices: Vec<u32>,
    gives_way: Vec<bool>,
    /// Whether any has avoided characters since the world began, so that a tick must show where all are.
    looks_round: bool,
}

impl Steerings {
    #[inline]
    fn index(&self, slot: usize) -> Option<usize> {
        self.indices.get(slot).filter(|&&index| index != UNSTEERED).map(|&index| index as usize)
    }

    fn get(&self, slot: usize) -> Option<&Steering> {
        self.index(slot).map(|index| &self.list[index].steering)
    }

    /// Changes a character's steering, which starts from the defaults.
    fn change(&mut self, slot: usize, change: impl FnOnce(&mut Steering)) {
        let index = self.index(slot).unwrap_or_else(|| {
            let slots = self.indices.len().max(slot + 1);
            self.indices.resize(slots, UNSTEERED);
            self.gives_way.resize(slots, false);
            self.indices[slot] = self.list.len() as u32;
            self.list.push(Steered { slot, input: None, steering: Steering::default() });
            self.list.len() - 1
        });
        let steering = &mut self.list[index].steering;
        change(steering);
        self.gives_way[slot] = steering.gives_way();
        self.looks_round |= steering.avoids_characters();
    }

    pub fn remove(&mut self, slot: usize) {
        let Some(index) = self.index(slot) else { return };
        self.list.swap_remove(index);
        (self.indices[slot], self.gives_way[slot]) = (UNSTEERED, false);
        if let Some(moved) = self.list.get(index) {
            self.indices[moved.slot] = index as u32;
        }
    }

    pub fn rays(&self, slot: usize) -> &[DebugRay] {
        self.get(slot).map_or(&[], Steering::rays)
    }

    /// A copy of a character's steering, and whether it gives way.
    pub fn stored(&self, slot: usize) -> (Option<Steering>, bool) {
        self.get(slot).map_or((None, false), |steering| (Some(steering.clone()), self.gives_way[slot]))
    }

    pub fn recall(&mut self, slot: usize, stored: Option<Steering>, gives_way: bool) {
        let Some(stored) = stored else { return self.remove(slot) };
        self.change(slot, |steering| *steering = stored);
        self.gives_way[slot] = gives_way;
    }

    pub fn flush_caches(&mut self) {
        self.list.iter_mut().for_each(|steered| steered.steering.flush_cache());
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.list.clone_from(&other.list);
        self.indices.clone_from(&other.indices);
        self.gives_way.clone_from(&other.gives_way);
        self.looks_round = other.looks_round;
    }
}

impl World {
    /// Sets how a character is steered, and keeps its goal.
    /// `None` takes all steering from it: its settings, its goal and its count of collisions.
    pub fn set_steering(&mut self, character: Character, desc: Option<&SteeringDesc>) -> Result<()> {
        let slot = self.slot(character)?;
        if let Some(desc) = desc {
            desc.check()?;
            self.steerings.change(slot, |steering| steering.set_desc(desc));
        } else {
            self.steerings.remove(slot);
        }
        Ok(())
    }

    /// How it is steered: the defaults, until they are changed.
    pub fn steering(&self, character: Character) -> Result<SteeringDesc> {
        Ok(self.steerings.get(self.slot(character)?).map(|steering| steering.desc).unwrap_or_default())
    }

    /// Sends a character somewhere. World ticks move it from now on, and its input's velocity is ignored until the
    /// goal is `GOAL_NONE` again. Setting a goal every frame is cheap, and keeps the speed that it has gained.
    pub fn set_goal(&mut self, character: Character, goal: &Goal) -> Result<()> {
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
        let slot = self.slot(character)?;
        check::flags("flags", flags, PATH_LOOP)?;
        check::count("the number of waypoints", waypoints.len(), LIMITS.waypoints)?;
        let checked = |(index, &place)| check::position(Element("waypoints", index, ""), place);
        let waypoints = waypoints.iter().enumerate().map(checked).collect::<Result<Vec<_>>>()?;
        let path = (!waypoints.is_empty()).then(|| Target::Path { waypoints: waypoints.into(), looped: flags != 0 });
        self.set_objective(slot, path.map(|path| Objective::new(GOAL_ARRIVE, path)));
        Ok(())
    }

    fn set_objective(&mut self, slot: usize, objective: Option<Objective>) {
        if objective.is_some() {
            self.wake(slot).flags &= !CHARACTER_HOST_MOVED;
        } else if self.steerings.index(slot).is_none() {
            return;
        }
        self.steerings.change(slot, |steering| steering.set_objective(objective));
    }

    /// What steering did in its last tick or move.
    pub fn steering_state(&self, character: Character) -> Result<SteeringState> {
        Ok(self.steerings.get(self.slot(character)?).map_or_else(|| Steering::default().state(), Steering::state))
    }

    /// Bends a wished velocity by a character's feelers, from where it is, and moves nothing.
    ///
    /// Ticks and moves do this by themselves. It is for a body that the host simulates: keep a character with
    /// `CHARACTER_HOST_MOVED` and no layers, and teleport it to the body before each call.
    pub fn apply_feelers(&mut self, character: Character, wish: Vec3, dt: f32) -> Result<Vec3> {
        let slot = self.slot(character)?;
        let (wish, dt) = (check::vector("wish", wish, LIMITS.speed)?, check::dt(dt)?);
        let felt = self.with_steering(slot, dt, |steered, controller, view, scratch| {
            steered.steering.feel(controller, wish, view, &mut scratch.workspace)
        });
        Ok(Vec3::of(felt.unwrap_or(wish)))
    }

    #[inline]
    fn with_steering<T>(
        &mut self,
        slot: usize,
        dt: f32,
        work: impl FnOnce(&mut Steered, &crate::walk::Controller, &View, &mut Scratch) -> T,
    ) -> Option<T> {
        let index = self.steerings.index(slot)?;
        let Self { scene, controllers, steerings: Steerings { list, gives_way, .. }, scratch, in_use, .. } = self;
        let view = View { scene, controllers, gives_way, character_layers: in_use.layers, dt };
        Some(work(&mut list[index], controllers[slot].as_ref()?, &view, scratch))
    }

    /// A move's displacement after the character's feelers.
    #[inline]
    pub(super) fn assist_move(&mut self, slot: usize, displacement: glam::Vec3, dt: f32) -> glam::Vec3 {
        if self.steerings.index(slot).is_none() || dt < 1e-6 {
            return displacement;
        }
        let wish = displacement / dt;
        let felt = self.with_steering(slot, dt, |steered, controller, view, scratch| {
            steered.steering.assist(controller, wish, view, &mut scratch.workspace)
        });
        felt.filter(|&felt| felt != wish).map_or(displacement, |felt| felt * dt)
    }

    /// Before a tick: works out each steered character's wish, and puts it in the place of its input.
    #[inline]
    pub(super) fn begin_steering(&mut self, dt: f32) {
        if !self.steerings.list.is_empty() {
            self.steer_all(dt);
        }
    }

    fn steer_all(&mut self, dt: f32) {
        if self.steerings.looks_round && self.in_use.layers & self.in_use.masks != 0 {
            self.refresh_proxies();
        }
        let Self { scene, controllers, steerings: Steerings { list, gives_way, .. }, scratch, in_use, pool, .. } = self;
        let view = View { scene, controllers, gives_way, character_layers: in_use.layers, dt };
        let batch = |list: &mut [Steered], scratch: &mut Scratch| {
            for Steered { slot, steering, .. } in list {
                if let Some(controller) =
                    view.controllers[*slot].as_ref().filter(|controller| !controller.has(CHARACTER_HOST_MOVED))
                {
                    steering.steer(controller, &view, &mut scratch.workspace);
                }
            }
        };
        match pool {
            Some(pool) if list.len() > BATCH => pool.run(list, &mut self.scratch, batch),
            _ => batch(list, scratch),
        }
        (0..self.steerings.list.len()).for_each(|index| self.stand_in(index, CHARACTER_HOST_MOVED));
    }

    /// As `begin_steering`, for a tick of one character.
    #[inline]
    pub(super) fn begin_steering_alone(&mut self, slot: usize, dt: f32) {
        let Some(index) = self.steerings.index(slot) else { return };
        if self.steerings.list[index].steering.avoids_characters() {
            self.refresh_proxies();
        }
        self.with_steering(slot, dt, |steered, controller, view, scratch| {
            steered.steering.steer(controller, view, &mut scratch.workspace);
        });
        self.stand_in(index, 0);
    }

    /// A character with any of the `skipped` flags is not about to move.
    #[inline]
    fn stand_in(&mut self, index: usize, skipped: u32) {
        let Steered { slot, input, steering } = &mut self.steerings.list[index];
        let controller = self.controllers[*slot].as_mut().filter(|controller| !controller.has(skipped));
        self.steerings.gives_way[*slot] = controller.is_some() && steering.gives_way();
        if let Some(controller) = controller.filter(|controller| controller.motion.control.wish != steering.wish()) {
            *input = Some(std::mem::replace(&mut controller.motion.control.wish, steering.wish()));
            controller.resting = None;
        }
    }

    /// After a tick: gives each character its input back, and counts its collisions.
    #[inline]
    pub(super) fn end_steering(&mut self, dt: f32) {
        (0..self.steerings.list.len()).for_each(|index| self.stand_down(index, dt, CHARACTER_HOST_MOVED));
    }

    /// As `end_steering`, for a tick or move of one character.
    #[inline]
    pub(super) fn end_steering_alone(&mut self, slot: usize, dt: f32) {
        if let Some(index) = self.steerings.index(slot) {
            self.stand_down(index, dt, 0);
        }
    }

    #[inline]
    fn stand_down(&mut self, index: usize, dt: f32, skipped: u32) {
        let Steered { slot, input, steering } = &mut self.steerings.list[index];
        let Some(controller) = self.controllers[*slot].as_mut().filter(|controller| !controller.has(skipped)) else {
            return;
        };
        if let Some(input) = input.take() {
            (controller.motion.control.wish, controller.resting) = (input, None);
        }
        steering.after_move(controller, dt);
    }
}
