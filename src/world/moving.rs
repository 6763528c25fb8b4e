//! Telling characters what to do, moving one at a time, and reading where they are.

use super::{VelocityCallback, World};
use crate::math::prefetch_part;
use crate::record::*;
use crate::scene::{Neighbours, slot_of};
use crate::walk::{Context, Controller, Hook, Scratch};
use glam::DVec3;
use std::ops::Range;

/// Batches load this many characters ahead, since many do not fit in a core's cache, or lie in another's.
const LOOK_AHEAD: usize = 12;

/// Names an argument, or one element of a batch.
#[derive(Clone, Copy)]
pub(super) struct Element(pub &'static str, pub usize, pub &'static str);

impl std::fmt::Display for Element {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}[{}]{}", self.0, self.1, self.2)
    }
}

impl World {
    /// Sets what a character wants until its next input. World ticks move it from now on.
    pub fn set_input(&mut self, character: Character, input: &Input) -> Result<()> {
        let slot = self.slot(character)?;
        check::vector("velocity", input.velocity, LIMITS.speed)?;
        check::flags("flags", input.flags, INPUT_JUMP)?;
        self.apply_input(slot, input);
        Ok(())
    }

    /// Sets many inputs, or none if any is refused.
    #[inline]
    pub fn set_inputs(&mut self, inputs: impl Iterator<Item = (Character, Input)> + Clone) -> Result<()> {
        for (index, (character, input)) in inputs.clone().enumerate() {
            self.scene.proxies.roster.checked_slot(Element("characters", index, ""), character.id)?;
            check::vector(Element("inputs", index, ".velocity"), input.velocity, LIMITS.speed)?;
            check::flags(Element("inputs", index, ".flags"), input.flags, INPUT_JUMP)?;
        }
        let mut later = inputs.clone().skip(LOOK_AHEAD);
        for (character, input) in inputs {
            if let Some((later, _)) = later.next() {
                self.prefetch_controller(later, Controller::INPUT_BYTES);
            }
            self.apply_input(slot_of(character.id), &input);
        }
        Ok(())
    }

    #[inline(always)]
    fn apply_input(&mut self, slot: usize, input: &Input) {
        if let Some(controller) = &mut self.controllers[slot] {
            controller.flags &= !CHARACTER_HOST_MOVED;
            if controller.motion.control.set(input) {
                controller.resting = None;
            }
        }
    }

    /// Moves one character now, for hosts that keep their own velocity and gravity. World ticks then skip it until
    /// its next input.
    ///
    /// On the ground, the level part is walked and the ground is followed; a displacement that rises faster than
    /// the ground leaves it. The state's velocity is `displacement / dt` without what was blocked.
    /// A move by zero refreshes the grounding.
    #[inline]
    pub fn move_character(&mut self, character: Character, displacement: Vec3, dt: f32) -> Result<CharacterState> {
        let slot = self.slot(character)?;
        let displacement = check::vector("displacement", displacement, LIMITS.length)?;
        let displacement = self.assist_move(slot, displacement, check::dt(dt)?);
        self.step_alone(slot, dt, displacement, |controller, context, scratch, hook| {
            controller.flags |= CHARACTER_HOST_MOVED;
            controller.begin(context, scratch);
            controller.move_by(context, displacement, scratch, hook);
        });
        Ok(self.state_of(slot))
    }

    /// Ticks one character from its input while all others stay put. With none near, the result is that of a
    /// world tick, bit for bit. A `dt` of 0 does nothing.
    pub fn tick_character(&mut self, character: Character, dt: f32) -> Result<()> {
        let slot = self.slot(character)?;
        if check::dt(dt)? > 0.0 {
            self.begin_steering_alone(slot, dt);
            if self.controller(slot).has(CHARACTER_FORCE_DRIVEN) {
                self.tick_driven(slot, dt);
            } else {
                let motion = &self.controller(slot).motion;
                let stride = (motion.velocity.abs() + motion.control.wish.abs()) * dt;
                self.step_alone(slot, dt, stride, |controller, context, scratch, hook| {
                    controller.begin(context, scratch);
                    controller.tick(context, scratch, hook);
                });
            }
        }
        Ok(())
    }

    /// Brings a character that is in the air down onto ground within its `snap_distance`, if there is any.
    pub fn snap_to_ground(&mut self, character: Character) -> Result<CharacterState> {
        let slot = self.slot(character)?;
        if !self.controller(slot).is_grounded() {
            self.step_alone(slot, 0.0, glam::Vec3::ZERO, |controller, context, scratch, _| {
                controller.snap_to_ground(context, scratch)
            });
        }
        Ok(self.state_of(slot))
    }

    /// `stride` is about as far as it will go of its own accord.
    #[inline]
    pub(super) fn step_alone(
        &mut self,
        slot: usize,
        dt: f32,
        stride: glam::Vec3,
        step: impl FnOnce(&mut Controller, &Context, &mut Scratch, Option<Hook>),
    ) {
        let carry = self.controller(slot).pending_carry(&self.scene.colliders);
        if carry == DVec3::ZERO {
            self.with_context(slot, dt, step);
        } else {
            let riders = self.show_riders_ahead(slot, carry, stride);
            self.with_context(slot, dt, step);
            riders.iter().for_each(|&(_, rider)| self.refresh_proxy(rider));
            self.scratch.riders = riders;
        }
        self.scene.colliders.end_round();
        self.end_steering_alone(slot, dt);
        self.refresh_proxy(slot);
        self.press_bodies(Some(slot), dt);
        self.merge(slot, dt);
        self.replan(slot);
    }

    /// Those who ride with it are carried only when they move. So that it is not carried into them, this shows them
    /// where they will be. Returns them, to be put back.
    #[inline(never)]
    fn show_riders_ahead(&mut self, slot: usize, carry: DVec3, stride: glam::Vec3) -> Vec<(u64, usize)> {
        let mut near = std::mem::take(&mut self.scratch.riders);
        near.clear();
        let (id, CharacterDesc { mask, radius, .. }) = (self.controller(slot).id, self.controller(slot).rules.desc);
        if mask & self.in_use.layers != 0 {
            self.refresh_proxies();
            let region = self.scene.proxies.at(slot).bounds().swept(carry).grown((stride.length() + radius).into());
            self.scene.proxies.overlapping(&region, mask, id, &mut near);
        }
        for &(_, rider) in &near {
            let carry = self.controller(rider).pending_carry(&self.scene.colliders);
            self.scene.proxies.change(rider, |proxy| proxy.feet += carry);
        }
        near
    }

    /// Lends one character the world as it stands.
    #[inline]
    pub(super) fn with_context<T>(
        &mut self,
        slot: usize,
        dt: f32,
        work: impl FnOnce(&mut Controller, &Context, &mut Scratch, Option<Hook>) -> T,
    ) -> T {
        let character_layers = self.in_use.layers;
        let meeting = self.wake(slot).rules.desc.mask & character_layers != 0;
        if meeting {
            self.refresh_proxies();
        }
        let neighbours = if meeting { Neighbours::Standing } else { Neighbours::None };
        let context = Context { scene: &self.scene, gravity: self.gravity, dt, neighbours, character_layers };
        let controller = self.controllers[slot].as_mut().expect("the slot is in use");
        let callback =
            self.callbacks.get(&self.scene.proxies.at(slot).key).filter(|(owner, _)| owner.id == controller.id);
        work(controller, &context, &mut self.scratch, callback.map(|(_, callback)| &**callback))
    }

    /// Puts a character's lowest point here, at rest. It is not grounded until its next tick or move.
    pub fn teleport(&mut self, character: Character, position: Position) -> Result<()> {
        let (slot, position) = (self.slot(character)?, check::position("position", position)?);
        let round = self.scene.colliders.round();
        self.wake(slot).teleport(position, round);
        self.refresh_proxy(slot);
        Ok(())
    }

    /// Metres per second. One that rises faster than the ground takes the character off it.
    pub fn set_velocity(&mut self, character: Character, velocity: Vec3) -> Result<()> {
        let (slot, velocity) = (self.slot(character)?, check::vector("velocity", velocity, LIMITS.speed)?);
        let motion = &mut self.wake(slot).motion;
        (motion.velocity, motion.slide) = (velocity, glam::Vec3::ZERO);
        Ok(())
    }

    /// Newton seconds: changes its velocity by `impulse / mass`.
    pub fn add_impulse(&mut self, character: Character, impulse: Vec3) -> Result<()> {
        let slot = self.slot(character)?;
        let mass = self.controller(slot).rules.desc.mass;
        let impulse = check::vector("impulse", impulse, LIMITS.speed * mass)?;
        self.wake(slot).add_velocity(impulse / mass);
        Ok(())
    }

    /// Lets `callback` change the character's velocity and grounding after each new hit; `None` removes it.
    /// Callbacks are no part of a snapshot.
    pub fn set_velocity_callback(&mut self, character: Character, callback: Option<VelocityCallback>) -> Result<()> {
        let slot = self.slot(character)?;
        let key = self.scene.proxies.at(slot).key;
        match callback {
            Some(callback) => self.callbacks.insert(key, (character, callback)),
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
        for (index, character) in characters.clone().enumerate() {
            self.scene.proxies.roster.checked_slot(Element("characters", index, ""), character.id)?;
        }
        let mut later = characters.clone().skip(LOOK_AHEAD);
        Ok(characters.map(move |character| {
            later.next().inspect(|&later| self.prefetch_controller(later, Controller::STATE_BYTES));
            self.state_of(slot_of(character.id))
        }))
    }

    #[inline(always)]
    fn prefetch_controller(&self, character: Character, bytes: Range<usize>) {
        self.controllers.get(slot_of(character.id)).inspect(|controller| prefetch_part(*controller, bytes));
    }

    /// A character after its last tick or move.
    #[inline(always)]
    pub fn state(&self, character: Character) -> Result<CharacterState> {
        Ok(self.state_of(self.slot(character)?))
    }

    #[inline(always)]
    fn state_of(&self, slot: usize) -> CharacterState {
        let motion = &self.controller(slot).motion;
        let (ground_collider, ground_character, ground_user_data) = self.scene.name(motion.footing.id);
        CharacterState {
            position: Position::of(motion.position),
            velocity: Vec3::of(motion.velocity),
            ground_normal: Vec3::of(motion.footing.normal),
            flags: motion.flags,
            ground_triangle: if motion.footing.id == 0 { NO_TRIANGLE } else { motion.footing.triangle },
            ground_collider,
            ground_character,
            ground_user_data,
            previous_position: Position::of(motion.previous_position),
            up: Vec3::of(motion.up),
            previous_up: Vec3::of(motion.previous_up),
            wall_normal: Vec3::of(motion.wall_normal),
            platform_velocity: Vec3::of(motion.ride.platform_velocity()),
            platform_yaw: motion.ride.yaw,
            step_offset: motion.step_offset,
        }
    }

    /// The first five surfaces that blocked its last tick or move, in the order met, and then its ground.
    pub fn hits(&self, character: Character) -> Result<impl Iterator<Item = Hit>> {
        let controller = self.controller(self.slot(character)?);
        Ok(controller.hits().map(|touch| {
            self.scene.hit(
                touch.id,
                touch.triangle,
                controller.lower_centre() + touch.point.as_dvec3(),
                touch.normal,
                touch.kind(),
            )
        }))
    }

    /// Every probe of the last tick or move of each character with `CHARACTER_DEBUG_RAYS`, in key order.
    pub fn debug_rays(&self) -> impl Iterator<Item = DebugRay> {
        let controllers = self.scene.proxies.roster.slots().map(|slot| self.controller(slot));
        let drawn = controllers.filter(|controller| controller.has(CHARACTER_DEBUG_RAYS));
        let own = |controller| self.steerings.rays(slot_of(controller));
        drawn
            .flat_map(move |controller| {
                own(controller.id).iter().chain(controller.extras.iter().flat_map(|it| &it.rays))
            })
            .copied()
    }
}
