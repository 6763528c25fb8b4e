//! Telling characters what to do, moving them, and reading where they are.

use super::job::Job;
use super::replay::{calls, recorded};
use super::{VelocityCallback, World};
use crate::character::Controller;
use crate::math::prefetch_part;
use crate::record::check::Element;
use crate::record::*;
use crate::scene::slot_of;
use std::ops::Range;

/// Batches mostly go by slot, and load this many ahead, since many do not fit in a core's cache, or lie in another's.
const LOOK_AHEAD: usize = 12;
/// Metres per second: a smaller gain along up is rounding.
const LEAST_THROW: f32 = 1e-3;

impl World {
    /// Sets what a character wants until its next input. World ticks move it from now on.
    pub fn set_input(&mut self, character: Character, input: &Input) -> Result<()> {
        let slot = self.slot(character)?;
        check::vector("velocity", input.velocity, LIMITS.speed)?;
        check::flags("flags", input.flags, Input::FLAGS)?;
        match self.is_recording() {
            true => self.record_inputs([(character, *input)].into_iter()),
            false => _ = self.apply_input(slot, input),
        }
        Ok(())
    }

    /// Sets many inputs, or none if any is refused.
    #[inline]
    pub fn set_inputs(&mut self, inputs: impl Iterator<Item = (Character, Input)> + Clone) -> Result<()> {
        let roster = &self.scene.proxies.roster;
        let is_valid = |(character, Input { velocity: Vec3 { x, y, z }, flags, .. }): &(Character, Input)| {
            let is_slow = (x.abs() <= LIMITS.speed) & (y.abs() <= LIMITS.speed) & (z.abs() <= LIMITS.speed);
            roster.slot(character.id).is_some() & is_slow & (flags & !Input::FLAGS == 0)
        };
        if let Some((index, (character, input))) = inputs.clone().enumerate().find(|(_, each)| !is_valid(each)) {
            roster.checked_slot(Element("characters", index, ""), character.id)?;
            check::vector(Element("inputs", index, ".velocity"), input.velocity, LIMITS.speed)?;
            check::flags(Element("inputs", index, ".flags"), input.flags, Input::FLAGS)?;
        }
        if self.is_recording() {
            self.record_inputs(inputs);
            return Ok(());
        }
        for (character, input) in inputs {
            self.prefetch_controller(slot_of(character.id) + LOOK_AHEAD, Controller::INPUT_BYTES);
            self.apply_input(slot_of(character.id), &input);
        }
        Ok(())
    }

    /// Returns whether that changed anything.
    #[inline(always)]
    pub(super) fn apply_input(&mut self, slot: usize, input: &Input) -> bool {
        let controller = &mut self.actors[slot];
        let was_host_moved = controller.is_host_moved();
        controller.set_host_moved(false);
        let is_new = controller.motion.control.set(input);
        if is_new {
            controller.resting = None;
        }
        is_new || was_host_moved
    }

    /// Moves every character from its input, except those that the host moves. A `dt` of 0 does nothing.
    pub fn tick(&mut self, dt: f32) -> Result<()> {
        recorded!(self.tick(dt), (None, dt));
        if check::dt(dt)? > 0.0 {
            self.run(Job::TickAll, dt)?;
        }
        Ok(())
    }

    /// Moves one character now, for hosts that keep their own velocity and gravity. World ticks then skip it until
    /// its next input.
    ///
    /// On the ground, the level part is walked and the ground is followed; a displacement that rises faster than
    /// the ground leaves it. The state's velocity is `displacement / dt` without what was blocked.
    /// A move by zero refreshes the grounding.
    #[inline]
    pub fn move_character(&mut self, character: Character, displacement: Vec3, dt: f32) -> Result<CharacterState> {
        recorded!(self.move_character(character, displacement, dt), (Some(character), dt));
        let slot = self.slot(character)?;
        let displacement = check::vector("displacement", displacement, LIMITS.length)?;
        let dt = check::dt(dt)?;
        self.actors[slot].set_host_moved(true);
        self.run(Job::Move(slot, displacement), dt)?;
        Ok(self.state_of(slot))
    }

    /// Ticks one character from its input while all others stay put. With none near, the result is that of a
    /// world tick, bit for bit. A `dt` of 0 does nothing.
    pub fn tick_character(&mut self, character: Character, dt: f32) -> Result<()> {
        recorded!(self.tick_character(character, dt), (Some(character), dt));
        let slot = self.slot(character)?;
        if check::dt(dt)? > 0.0 {
            self.run(Job::Tick(slot), dt)?;
        }
        Ok(())
    }

    /// Brings a character that is in the air down onto ground within its `snap_distance`, if there is any.
    pub fn snap_to_ground(&mut self, character: Character) -> Result<CharacterState> {
        recorded!(self.snap_to_ground(character));
        let slot = self.slot(character)?;
        if !self.actors[slot].is_grounded() {
            self.run(Job::Snap(slot), 0.0)?;
        }
        Ok(self.state_of(slot))
    }

    /// Metres per second. One that rises faster than the ground takes the character off it.
    pub fn set_velocity(&mut self, character: Character, velocity: Vec3) -> Result<()> {
        recorded!(self.set_velocity(character, velocity));
        let (slot, velocity) = (self.slot(character)?, check::vector("velocity", velocity, LIMITS.speed)?);
        let motion = &mut self.wake(slot).motion;
        // A throw takes the place of a jump. A host that only changes the level part leaves the jump as it was.
        motion.control.rising &= (velocity - motion.velocity).dot(motion.up) <= LEAST_THROW;
        (motion.velocity, motion.slide) = (velocity, glam::Vec3::ZERO);
        Ok(())
    }

    /// Newton seconds: changes its velocity by `impulse / mass`.
    pub fn add_impulse(&mut self, character: Character, impulse: Vec3) -> Result<()> {
        recorded!(self.add_impulse(character, impulse));
        let slot = self.slot(character)?;
        let mass = self.actors[slot].rules.desc.mass;
        let impulse = check::vector("impulse", impulse, LIMITS.speed * mass)?;
        self.wake(slot).add_velocity(impulse / mass);
        Ok(())
    }

    /// Lets `callback` change the character's velocity and grounding after each new hit; `None` removes it.
    /// Callbacks are no part of a snapshot.
    pub fn set_velocity_callback(&mut self, character: Character, callback: Option<VelocityCallback>) -> Result<()> {
        let slot = self.slot(character)?;
        let key = self.scene.proxies.at(slot).key;
        self.record_batch(|out| calls::set_velocity_callback(out, &character, &callback.is_some()));
        match callback {
            Some(callback) => self.callbacks.insert(key, (character, self.answers.relay(key, callback))),
            None => self.callbacks.remove(&key),
        };
        self.wake(slot);
        Ok(())
    }

    /// The states of many characters, or an error if any is refused.
    #[inline]
    pub fn states(
        &self,
        characters: impl Iterator<Item = Character> + Clone,
    ) -> Result<impl Iterator<Item = CharacterState>> {
        let roster = &self.scene.proxies.roster;
        if let Some((index, stale)) = characters.clone().enumerate().find(|(_, it)| roster.slot(it.id).is_none()) {
            roster.checked_slot(Element("characters", index, ""), stale.id)?;
        }
        Ok(characters.map(
            #[inline(always)]
            move |character| {
                self.prefetch_controller(slot_of(character.id) + LOOK_AHEAD, Controller::STATE_BYTES);
                self.state_of(slot_of(character.id))
            },
        ))
    }

    #[inline(always)]
    fn prefetch_controller(&self, slot: usize, bytes: Range<usize>) {
        self.actors.slots.get(slot).inspect(|controller| prefetch_part(*controller, bytes));
    }

    /// A character after its last tick or move.
    #[inline(always)]
    pub fn state(&self, character: Character) -> Result<CharacterState> {
        Ok(self.state_of(self.slot(character)?))
    }

    #[inline(always)]
    fn state_of(&self, slot: usize) -> CharacterState {
        let motion = &self.actors[slot].motion;
        let (ground_collider, ground_character, ground_user_data) = self.scene.name(motion.footing.id);
        let frame_velocity = Vec3::of(motion.ride.platform_velocity());
        let (mode, mode_progress, stance) = match self.in_use.modes || self.in_use.flags & CHARACTER_FLYING != 0 {
            true => self.mode_of(slot),
            false => (if motion.footing.id == 0 { MODE_FALL } else { MODE_WALK }, 0.0, 0),
        };
        CharacterState {
            position: Position::of(motion.position),
            velocity: Vec3::of(motion.velocity),
            ground_normal: Vec3::of(motion.footing.normal),
            flags: motion.flags | stance,
            ground_triangle: if ground_collider.id == 0 { NO_TRIANGLE } else { motion.footing.triangle },
            ground_collider,
            ground_character,
            ground_user_data,
            previous_position: Position::of(motion.previous_position),
            up: Vec3::of(motion.up),
            previous_up: Vec3::of(motion.previous_up),
            wall_normal: Vec3::of(motion.wall_normal),
            platform_velocity: if motion.footing.id == 0 { Vec3::default() } else { frame_velocity },
            platform_yaw: motion.ride.yaw,
            step_offset: motion.step_offset,
            blocked_by: motion.blocked_by.into(),
            frame_velocity,
            facing: Vec3::of(motion.facing),
            turned: motion.turned,
            mode,
            mode_progress,
        }
    }

    /// The first five surfaces that blocked its last tick or move, in the order met, and then its ground.
    pub fn hits(&self, character: Character) -> Result<impl Iterator<Item = Hit>> {
        let controller = &self.actors[self.slot(character)?];
        Ok(controller
            .hits()
            .map(|touch| touch.hit(&self.scene, controller.lower_centre() + touch.point.as_dvec3(), touch.normal)))
    }

    /// Every probe of the last tick or move of each character with `CHARACTER_DEBUG_RAYS`, in key order.
    pub fn debug_rays(&self) -> impl Iterator<Item = DebugRay> {
        let actors = self.scene.proxies.roster.slots().map(|slot| self.actors.at(slot));
        actors.filter(|actor| actor.controller.has(CHARACTER_DEBUG_RAYS)).flat_map(|actor| {
            let steered = actor.steering.iter().flat_map(|steering| steering.rays());
            steered.chain(actor.controller.extras.iter().flat_map(|extras| &extras.rays)).copied()
        })
    }
}
