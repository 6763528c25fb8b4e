//! Copies a character's node into the core before a tick or move, and the outcome back after it.

use super::{FootholdCharacter3D, callback};
use crate::convert::{Report, flags, point, position, user_data, vec3, vector};
use crate::space::{Reach, Space};
use foothold::*;
use godot::prelude::*;

impl FootholdCharacter3D {
    fn desc(&self, id: InstanceId, is_ticked: bool) -> CharacterDesc {
        let mut desc = CharacterDesc::default();
        desc.flags = flags([
            (!is_ticked, CHARACTER_HOST_MOVED),
            (self.instant_velocity, CHARACTER_INSTANT_VELOCITY),
            (self.force_driven, CHARACTER_FORCE_DRIVEN),
            (self.debug_draw, CHARACTER_DEBUG_RAYS),
            (self.emit_signals, CHARACTER_EVENTS),
            (self.flying, CHARACTER_FLYING),
            (self.use_own_gravity, CHARACTER_OWN_GRAVITY),
            (self.ledge_flat_feet, CHARACTER_FLAT_FEET),
            (self.ledge_guard, CHARACTER_LEDGE_GUARD),
            (self.floor_constant_speed, CHARACTER_CONSTANT_SPEED),
            (!self.floor_stop_on_slope, CHARACTER_SLIDE_ON_SLOPES),
            (!self.floor_block_on_wall, CHARACTER_UNCONSTRAINED_VELOCITY),
            (!self.platform_carry, CHARACTER_NO_CARRY),
            (!self.platform_push, CHARACTER_NO_PUSH_BY_PLATFORMS),
            (!self.platform_momentum, CHARACTER_NO_PLATFORM_MOMENTUM),
            (self.push_bodies, CHARACTER_PUSH_BODIES),
            (self.shove, CHARACTER_SHOVE),
            (self.stand_on_heads, CHARACTER_STAND_ON_HEADS),
        ]);
        desc.key = self.key as u64;
        desc.layers = self.collision_layer.into();
        desc.mask = self.collision_mask.into();
        desc.user_data = user_data(id);
        desc.radius = self.radius;
        desc.height = if self.crawling { 2.0 * self.radius } else { self.height };
        desc.skin = self.skin;
        desc.step_mode = self.step_mode;
        desc.step_height = self.step_height;
        desc.step_check_distance = self.step_check_distance;
        desc.step_smoothing_time = self.step_smoothing_time;
        (desc.step_lift_speed, desc.step_feeler_height) = (self.step_lift_speed, self.step_feeler_height);
        // Godot has 32 layers. Leaving the rest set keeps the default, and so the hash, that of C.
        desc.step_lift_mask = u64::from(self.step_lift_mask) | !u64::from(u32::MAX);
        desc.snap_distance = self.floor_snap_length;
        desc.max_slope_degrees = self.floor_max_degrees;
        desc.launch_degrees = self.ledge_launch_degrees;
        desc.perch_radius = self.ledge_perch_radius;
        desc.up = vec3(self.up_direction);
        desc.gravity = vec3(self.gravity);
        desc.locked_axis = vec3(self.locked_axis);
        desc.wall_stop_degrees = self.wall_stop_degrees;
        desc.wall_friction = self.wall_friction;
        desc.wall_fall_damping = self.wall_fall_damping;
        desc.ground_acceleration = self.floor_acceleration;
        desc.ground_braking = self.floor_braking;
        desc.air_acceleration = self.air_acceleration;
        desc.air_braking = self.air_braking;
        desc.terminal_speed = self.terminal_speed;
        desc.jump_speed = self.jump_speed;
        desc.jump_release_factor = self.jump_release_factor;
        desc.coyote_time = self.jump_coyote_time;
        desc.jump_buffer_time = self.jump_buffer_time;
        desc.mass = self.mass;
        desc.push_force = self.push_force;
        desc
    }

    /// Gives the core whatever has been written to the node. Also says whether a world tick is to move it.
    pub fn refresh(&mut self, space: &mut Space) -> Option<(Character, bool)> {
        let registration = self.registration.clone()?;
        let node = self.base().clone();
        let (id, origin) = (node.instance_id_unchecked(), node.get_global_position());
        let is_ticked = self.ticked && node.can_process();
        let known = registration.character();
        self.end_crawling(space, known);
        let character = registration.configure(space, self.desc(id, is_ticked), position(origin))?;
        let is_new = character != known;
        self.refresh_crawling(space, character);
        let was_teleported = self.synced_origin.replace(origin) != Some(origin);
        if was_teleported && !is_new {
            space.world.teleport(character, position(origin)).or_report(&node);
        }
        let new_velocity = self.pending_velocity.take();
        if let Some(velocity) = new_velocity {
            space.world.set_velocity(character, vec3(velocity)).or_report(&node);
        }
        if std::mem::take(&mut self.has_new_callback) || is_new {
            let callback = callback::wrap(&self.velocity_callback);
            space.world.set_velocity_callback(character, callback).or_report(&node);
        }
        if was_teleported || is_new || new_velocity.is_some() {
            self.state = space.world.state(character).ok()?;
        }
        let exceptions = self.exceptions.iter().map(|&other| (other, Rid::Invalid));
        space.mirror.records.exceptions.set(user_data(id), exceptions.collect());
        space.set_centre(character, Reach::centre(&registration.desc(), &self.state), self.debug_draw);
        Some((character, is_ticked))
    }

    /// Mirrors what a move of `travel` metres can touch.
    pub(super) fn prepare_move(&mut self, space: &mut Space, travel: f32, dt: f32) {
        let Some(registration) = self.registration.clone() else { return };
        let travel = travel + if self.crawling { self.crawl_attach_distance } else { 0.0 };
        let mut reach = Reach::new(&registration.desc(), &self.state, travel, dt);
        let node = self.to_gd();
        reach.region.radius +=
            self.steering_link.apply(self.steering.as_ref(), &mut space.world, registration.character(), &node);
        (reach.region.areas, reach.is_urgent) = (self.detect_areas, self.survey_every_frame);
        space.prepare_move(registration.character(), reach);
    }

    /// Hands in its input, and mirrors what the tick can touch.
    pub fn prepare_tick(&mut self, space: &mut Space, character: Character, dt: f32) {
        let mut input = Input::new(vec3(self.wish_velocity));
        input.flags = flags([(self.jump, INPUT_JUMP)]);
        if let refusal @ Err(_) = space.world.set_input(character, &input) {
            refusal.or_report(&self.to_gd());
            self.wish_velocity = Vector3::ZERO;
        }
        let speed = vector(self.state.velocity).length().max(self.wish_velocity.length());
        let gravity = if self.use_own_gravity { self.gravity } else { vector(space.world.gravity()) };
        let gained = gravity.length() * dt + if self.jump { self.jump_speed } else { 0.0 };
        self.prepare_move(space, (speed + gained) * dt, dt);
    }

    /// Puts the node where the core has left the character.
    pub fn write_back(&mut self, state: CharacterState) {
        self.state = state;
        let origin = point(state.position);
        if self.synced_origin != Some(origin) {
            let mut node = self.base_mut();
            node.set_global_position(origin);
            let placed = node.get_global_position();
            drop(node);
            self.synced_origin = Some(placed);
        }
    }

    /// Runs one call of the core on this character, syncing the node and the mirror before it, and the node after.
    pub(super) fn call_core<T>(
        &mut self,
        call: impl FnOnce(&mut Self, &mut Space, Character) -> Result<T>,
    ) -> Option<T> {
        let node = self.to_gd();
        let Some(registration) = self.registration.clone() else {
            godot_error!("Foothold: {} must be in the tree for this.", self.base().get_name());
            return None;
        };
        let mut space = registration.world.space.lock()?;
        space.begin_frame(Some(node.instance_id()));
        let (character, _) = self.refresh(&mut space)?;
        let outcome = call(self, &mut space, character).or_report(&node)?;
        let state = space.world.state(character).ok()?;
        let signals = space.finish_move();
        drop(space);
        self.write_back(state);
        let _handlers_may_call_back = self.base_mut();
        signals.emit();
        Some(outcome)
    }

    /// An input or a goal makes the core tick a character. This has the next sync undo that if `ticked` is off.
    pub(super) fn reapply_ticked(&self) {
        self.registration.iter().filter(|_| !self.ticked).for_each(|registration| registration.invalidate_settings());
    }
}
