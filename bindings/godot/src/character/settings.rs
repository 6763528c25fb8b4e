//! Between a character's node and the core, before and after a tick.

use super::{FootholdCharacter3D, callback};
use crate::convert::{Report, flags, point, position, user_data, vec3, vector};
use crate::stage::{Reach, Stage};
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
    pub fn refresh(&mut self, stage: &mut Stage) -> Option<(Character, bool)> {
        let seat = self.seat.clone()?;
        let node = self.base().clone();
        let (id, origin) = (node.instance_id_unchecked(), node.get_global_position());
        let is_ticked = self.ticked && node.can_process();
        let known = seat.character();
        self.end_crawling(stage, known);
        let character = seat.configure(stage, self.desc(id, is_ticked), position(origin))?;
        let is_new = character != known;
        self.refresh_crawling(stage, character);
        let is_put = self.placed.replace(origin) != Some(origin);
        if is_put && !is_new {
            stage.world.teleport(character, position(origin)).or_report(&node);
        }
        let launch = self.launch.take();
        if let Some(velocity) = launch {
            stage.world.set_velocity(character, vec3(velocity)).or_report(&node);
        }
        if std::mem::take(&mut self.has_new_callback) || is_new {
            let callback = callback::wrap(&self.velocity_callback);
            stage.world.set_velocity_callback(character, callback).or_report(&node);
        }
        if is_put || is_new || launch.is_some() {
            self.state = stage.world.state(character).ok()?;
        }
        let exceptions = self.exceptions.iter().map(|&other| (other, Rid::Invalid));
        stage.mirror.ledger.exceptions.set(user_data(id), exceptions.collect());
        stage.note_place(character, Reach::centre(&seat.desc(), &self.state), self.debug_draw);
        Some((character, is_ticked))
    }

    /// Mirrors what a move of `travel` metres can touch.
    pub(super) fn prepare_move(&mut self, stage: &mut Stage, travel: f32, dt: f32) {
        let Some(seat) = self.seat.clone() else { return };
        let travel = travel + if self.crawling { self.crawl_attach_distance } else { 0.0 };
        let mut reach = Reach::new(&seat.desc(), &self.state, travel, dt);
        reach.region.radius += self.prepare_steering(stage, seat.character());
        (reach.region.areas, reach.is_urgent) = (self.detect_areas, self.survey_every_frame);
        stage.prepare_move(seat.character(), reach);
    }

    /// Hands in its input, and mirrors what the tick can touch.
    pub fn prepare_tick(&mut self, stage: &mut Stage, character: Character, dt: f32) {
        let mut input = Input::new(vec3(self.wish_velocity));
        input.flags = flags([(self.jump, INPUT_JUMP)]);
        if let Err(error) = stage.world.set_input(character, &input) {
            Err::<(), _>(error).or_report(&self.to_gd());
            self.wish_velocity = Vector3::ZERO;
        }
        let speed = vector(self.state.velocity).length().max(self.wish_velocity.length());
        let gravity = if self.use_own_gravity { self.gravity } else { vector(stage.world.gravity()) };
        let gained = gravity.length() * dt + if self.jump { self.jump_speed } else { 0.0 };
        self.prepare_move(stage, (speed + gained) * dt, dt);
    }

    /// Puts the node where the core has left the character.
    pub fn arrive(&mut self, state: CharacterState) {
        self.state = state;
        let origin = point(state.position);
        if self.placed != Some(origin) {
            let mut node = self.base_mut();
            node.set_global_position(origin);
            let placed = node.get_global_position();
            drop(node);
            self.placed = Some(placed);
        }
    }

    /// Puts the node back as it was when a snapshot was saved. The core has been restored already.
    pub fn restore(&mut self, state: CharacterState, (wish_velocity, jump): (Vector3, bool)) {
        (self.placed, self.launch, self.wish_velocity, self.jump) = (None, None, wish_velocity, jump);
        self.seat.iter().for_each(|seat| seat.forget_settings());
        self.arrive(state);
    }

    pub fn input(&self) -> (Vector3, bool) {
        (self.wish_velocity, self.jump)
    }
}
