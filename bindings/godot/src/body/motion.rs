//! `move_and_slide()`: one move of the core, with CharacterBody3D's meaning on the way in and on the way out.

use super::FootholdBody3D;
use super::refresh::NodeState;
use super::shapes::{Placement, SAME_PLACE};
use super::touches::{add_touches, slip_aside};
use super::velocity::Conventions;
use crate::convert::{Report, point, vec3, vector};
use crate::space::{MoveBounds, Signals, Space};
use crate::world::Registration;
use foothold::{
    CHARACTER_NO_CARRY, Character, CharacterState, Collider, HIT_GROUND, Hit, Result, STATE_CRUSHED, STATE_GROUNDED,
    Vec3,
};
use godot::classes::CharacterBody3D;
use godot::prelude::*;

impl FootholdBody3D {
    pub(super) fn slide(&mut self) -> Option<()> {
        let body = self.base().clone();
        let asked = body.get_velocity();
        self.call_core("move_and_slide", body, asked, |this, space, registration, body, now| {
            let dt = if space.mirror.engine.is_in_physics_frame() {
                body.get_physics_process_delta_time()
            } else {
                body.get_process_delta_time()
            };
            let (velocity, signals) =
                this.step(space, registration, body, now, asked * now.base_settings.free_axes, dt as f32)?;
            if velocity != asked {
                body.set_velocity(velocity);
            }
            Ok(signals)
        })
    }

    pub(super) fn snap(&mut self) -> Option<()> {
        if self.last.is_on_floor && self.registration.is_some() {
            return None;
        }
        let body = self.base().clone();
        self.call_core("apply_floor_snap", body, Vector3::ZERO, |this, space, registration, body, now| {
            this.prepare_move(space, registration, body, now, 0.0, 0.0)?;
            this.last.state = space.world.snap_to_ground(now.character)?;
            this.last.is_on_floor = this.last.state.flags & STATE_GROUNDED != 0;
            Ok(space.finish_move())
        })
    }

    /// Copies the node into the core, runs `call` to move its character, and then moves the node and emits its signals.
    /// `method` is the name by which the script asked, for an error's message.
    fn call_core(
        &mut self,
        method: &str,
        mut body: Gd<CharacterBody3D>,
        velocity: Vector3,
        call: impl FnOnce(&mut Self, &mut Space, &Registration, &mut Gd<CharacterBody3D>, &NodeState) -> Result<Signals>,
    ) -> Option<()> {
        let Some(registration) = self.registration.clone() else {
            godot_error!("Foothold: {method}() needs {} to be in the tree of a running game.", body.get_name());
            return None;
        };
        let mut space = registration.world.space.lock_to_move()?;
        space.begin_frame(Some(body.instance_id_unchecked()));
        let now = self.refresh(&mut space, &registration, &body, velocity)?;
        let signals = call(self, &mut space, &registration, &mut body, &now).or_report(&body)?;
        drop(space);
        self.write_back(&mut body, &now, signals);
        Some(())
    }

    /// Moves the character and records the outcome. Returns the velocity that the script gets back, and its signals.
    fn step(
        &mut self,
        space: &mut Space,
        registration: &Registration,
        body: &Gd<CharacterBody3D>,
        now: &NodeState,
        velocity: Vector3,
        dt: f32,
    ) -> Result<(Vector3, Signals)> {
        let settings = &now.base_settings;
        let wish = velocity * dt;
        let is_attached = space.world.attachment(now.character)? != Collider::default();
        let wall_velocity = if is_attached { Vector3::ZERO } else { self.wall_velocity(space, body, now.place.origin) };
        let before =
            self.prepare_move(space, registration, body, now, wish.length() + wall_velocity.length() * dt, dt)?;
        let (was_on_floor, obstacle) = (self.last.is_on_floor, self.last.obstacle);
        // A script has lifted it off the floor. To the script it is still there.
        let is_lifted = was_on_floor && before.flags & STATE_GROUNDED == 0;
        let is_carried = registration.desc().flags & CHARACTER_NO_CARRY == 0;
        let held_by = match (is_attached, is_lifted) {
            (true, _) => Vector3::ZERO,
            (false, true) if is_carried && now.carries_over.is_some() => self.last.platform_velocity,
            (false, _) => wall_velocity,
        };
        let held = if self.last.frame == space.frame() { Vector3::ZERO } else { held_by * dt };
        let conventions = Conventions { settings, body, was_on_floor, pushes: self.foothold_push_bodies };
        let motion = conventions.displacement(wish, vector(before.ground_normal));
        let mut state = space.world.move_character(now.character, vec3(motion + held), dt)?;
        let mut signals = space.finish_move();
        if state.flags & STATE_CRUSHED != 0
            && let Some(freed) = slip_aside(&mut space.world, now.character, &state)?
        {
            // It was not crushed after all.
            (state, signals) = (freed, space.finish_move());
        }
        if is_lifted && state.flags & STATE_GROUNDED == 0 && velocity.dot(settings.up) <= 0.0 {
            state = space.world.snap_to_ground(now.character)?;
            // That is no landing.
            while space.world.poll_event().is_some() {}
        }
        space.note_state(now.character, &registration.desc(), &state, self.foothold_debug_draw);

        let carrier = match (is_attached, was_on_floor && is_carried && !is_lifted) {
            (true, _) => vector(state.frame_velocity),
            (false, true) => vector(before.platform_velocity),
            (false, false) => held_by,
        };
        let moved = point(state.position) - now.place.feet();
        let last = &mut self.last;
        let carried = if last.frame == space.frame() { Vector3::ZERO } else { carrier * dt };
        (last.state, last.frame, last.start) = (state, space.frame(), now.place.origin);
        (last.wish, last.travel) = (wish, moved - carried);
        last.real_velocity = if dt > 0.0 { moved / dt } else { Vector3::ZERO };
        last.hits.clear();
        last.hits.extend(space.world.hits(now.character)?);
        // Godot lists the floor that it stands on first.
        if was_on_floor {
            last.hits.sort_by_key(|hit| hit.flags & HIT_GROUND == 0);
        }
        add_touches(space, (body, now.character), last, motion, obstacle)?;
        last.classify(settings);
        // While it is attached, `velocity` is relative to the carrier, which it never leaves.
        let frame = if is_attached { carrier } else { Vector3::ZERO };
        let surface_at = |hit: &Hit| space.mirror.velocity_at(hit.collider, point(hit.position)) - frame;
        let velocity = conventions.after_move(velocity, last, carrier - frame, surface_at);
        last.hits.truncate(settings.max_slides);
        last.platform_velocity = match (last.is_on_floor, last.is_on_wall) {
            (true, _) => vector(state.platform_velocity),
            (false, true) => space.mirror.velocity_at(last.wall, point(state.position)),
            (false, false) => Vector3::ZERO,
        };
        self.collisions.clear();
        Ok((velocity, signals))
    }

    /// The velocity of the wall that it clings to, if `platform_wall_layers` lets that carry it.
    fn wall_velocity(&self, space: &mut Space, body: &CharacterBody3D, origin: Vector3) -> Vector3 {
        let clings = self.last.is_on_wall
            && !self.last.is_on_floor
            && space.mirror.layers(self.last.wall).is_some_and(|layers| layers & body.get_platform_wall_layers() != 0);
        if clings { space.mirror.velocity_at(self.last.wall, origin) } else { Vector3::ZERO }
    }

    /// Mirrors the surroundings, and puts the character where the node is. Returns its state there.
    fn prepare_move(
        &mut self,
        space: &mut Space,
        registration: &Registration,
        body: &Gd<CharacterBody3D>,
        now: &NodeState,
        travel: f32,
        dt: f32,
    ) -> Result<CharacterState> {
        let character = now.character;
        let mut state = space.world.state(character)?;
        self.steering_link.apply(self.foothold_steering.as_ref(), &mut space.world, character, body);
        let prepare = |space: &mut Space, state: &CharacterState| {
            // If the core refuses the arguments here, it will refuse the move too, and that is reported.
            let reach = space.world.move_reach(character, travel, dt).unwrap_or_default();
            let mut bounds = MoveBounds::new(&registration.desc(), self.parts.compound(), state, reach);
            (bounds.floor, bounds.is_urgent) = (self.last.state.ground_collider, self.foothold_survey_every_frame);
            space.prepare_move(character, bounds);
        };
        let stand_at = |space: &mut Space, shift: Vector3| {
            now.teleport(&mut space.world, shift)?;
            let state = space.world.state(character)?;
            prepare(space, &state);
            if self.last.is_on_floor { find_floor(space, character) } else { Ok(state) }
        };
        if now.was_teleported {
            // A script that writes the position in every frame must still ride a platform. So measure how far the
            // platform carries it at the old place, and add that to the new one if it is on the same platform.
            let attachment = space.world.attachment(character)?;
            let is_attached = attachment != Collider::default();
            let platform = if is_attached { attachment } else { state.ground_collider };
            let may_move = space.mirror.is_moving(platform) || state.ground_character != Character::default();
            if may_move && self.last.frame != space.frame() {
                prepare(space, &state);
                let carried = find_floor(space, character)?;
                let arrived = stand_at(space, point(carried.position) - point(state.position))?;
                let floor = |state: &CharacterState| (state.ground_collider, state.ground_character);
                if is_attached || floor(&arrived) == floor(&state) {
                    return Ok(arrived);
                }
            }
            return stand_at(space, Vector3::ZERO);
        }
        prepare(space, &state);
        let has_floor = state.flags & STATE_GROUNDED != 0
            && (space.mirror.origin(state.ground_collider).is_some()
                || space.members.contains_key(&state.ground_character));
        if self.last.is_on_floor && !has_floor {
            state = find_floor(space, character)?;
        }
        Ok(state)
    }

    /// Puts the node where the core has left the character.
    fn write_back(&mut self, body: &mut CharacterBody3D, now: &NodeState, signals: Signals) {
        let moved = point(self.last.state.position) - now.place.feet();
        let origin = now.place.origin + moved * now.base_settings.free_axes;
        // The core can lock only one axis. If the character has strayed along another, the next move teleports it back.
        let has_strayed = (moved - moved * now.base_settings.free_axes).length() > SAME_PLACE;
        let mut placed = now.place;
        // No other notification is sent at once. Letting one in is costly.
        let may_be_notified = body.is_local_transform_notification_enabled().then(|| self.base_mut());
        if origin != placed.origin {
            body.set_global_transform(Transform3D::new(now.basis, origin));
            placed = Placement { origin: body.get_global_transform().origin, ..placed };
        } else {
            // Any write keeps its body awake, and Godot Physics works out `get_gravity()` only for those that are.
            let position = body.get_position();
            body.set_position(position);
        }
        drop(may_be_notified);
        self.inform_engine(placed.origin);
        self.placed = (!has_strayed).then_some(placed);
        if !signals.is_empty() {
            let _handlers_may_call_back = self.base_mut();
            signals.emit();
        }
    }
}

/// Makes a move of zero length, so that a teleported character finds the floor under it. To a script it never left
/// the floor, so the landing's events are dropped.
fn find_floor(space: &mut Space, character: Character) -> Result<CharacterState> {
    let state = space.world.move_character(character, Vec3::default(), 0.0)?;
    while space.world.poll_event().is_some() {}
    Ok(state)
}
