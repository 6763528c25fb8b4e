//! Copies a character's node into the core before a tick or move, and the outcome back after it.

use super::engine_body::is_disabled;
use super::{FootholdCharacter3D, callback};
use crate::convert::{Report, flags, point, position, user_data, vec3, vector};
use crate::mirror::monitoring_bits;
use crate::moves::{desc_of, input};
use crate::parts::compound;
use crate::space::{MoveBounds, Space};
use crate::transform::HALF_TURN;
use foothold::*;
use godot::prelude::*;

impl FootholdCharacter3D {
    fn desc(&self, id: InstanceId, is_ticked: bool) -> CharacterDesc {
        let mut desc = self.character_desc();
        desc.flags |= flags([(!is_ticked, CHARACTER_HOST_MOVED)]);
        (desc.key, desc.user_data) = (self.key as u64, user_data(id));
        desc.mask |= monitoring_bits(if self.detect_areas { self.collision_layer } else { 0 });
        if let Some(gravity) = self.area_gravity {
            (desc.flags, desc.gravity) = (desc.flags | CHARACTER_OWN_GRAVITY, vec3(gravity));
        }
        if self.crawling {
            desc.height = 2.0 * self.radius;
        }
        desc
    }

    /// Its key is one that no node takes by itself, so that it uses up none of the automatic ones.
    pub(super) fn add_stand_in(&self, world: &mut World) -> Result<Character> {
        let mut desc = self.character_desc();
        (desc.key, desc.flags) = (u64::MAX, desc.flags & !(CHARACTER_EVENTS | CHARACTER_HOST_MOVED));
        let shape = compound(&self.pieces(HALF_TURN))?;
        let character = world.create_character(&desc)?;
        let outcome = world.set_shape(character, shape.as_ref(), SHAPE_FORCED);
        let outcome = outcome.and_then(|()| world.set_moves(character, desc_of(self.moves.as_ref()).as_ref()));
        outcome.map(|()| character).inspect_err(|_| _ = world.destroy_character(character))
    }

    /// Gives the core whatever has been written to the node. Also says whether a world tick is to move it.
    pub fn refresh(&mut self, space: &mut Space) -> Option<(Character, bool)> {
        let registration = self.registration.clone()?;
        let node = self.base().clone();
        let (id, origin) = (node.instance_id_unchecked(), node.get_global_position());
        let can_process = node.can_process();
        let is_ticked = self.ticked && can_process;
        self.was_jump_pressed &= can_process;
        self.read_gravity(space);
        let mut desc = self.desc(id, is_ticked);
        let has_body = self.engine_body || self.use_gravity_areas;
        // Like Godot's own bodies, one whose processing is disabled is in no one's way.
        let is_removed = has_body && !can_process && is_disabled(&node);
        if is_removed {
            desc.layers = 0;
        }
        let known = registration.character();
        self.end_crawling(space, known);
        let Some(character) = registration.configure(space, desc, position(origin)) else {
            self.remove_engine_body();
            return None;
        };
        let is_new = character != known;
        if is_new {
            self.synced_rotation = None;
        }
        if is_new || !self.emit_signals {
            self.visits = Default::default();
        }
        self.refresh_shapes(space, character);
        self.refresh_crawling(space, character);
        self.refresh_moves(space, character);
        let synced = self.synced_origin.replace(origin);
        let was_teleported = synced != Some(origin);
        if was_teleported && !is_new {
            match synced.and_then(|from| space.carry_time(from, origin)) {
                Some(dt) => space.world.place(character, position(origin), dt).or_report(&node),
                None => space.world.teleport(character, position(origin)).or_report(&node),
            };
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
            self.place_engine_body(false);
        }
        let exceptions = self.exceptions.iter().map(|&(other, _)| (other, Rid::Invalid));
        space.mirror.records.exceptions.set(user_data(id), exceptions.collect());
        let mut desc = registration.desc();
        space.note_state(character, &desc, &self.state, self.debug_draw);
        if self.state.flags & STATE_CROUCHING != 0 {
            desc.height = space.world.moves_state(character).ok()?.height;
        }
        self.refresh_engine_body(space, character, (has_body && !is_removed).then_some(&desc));
        Some((character, is_ticked))
    }

    /// Gives the core its steering, and then mirrors everything within `reach`, which depends on that.
    pub(super) fn prepare_move(&mut self, space: &mut Space, reach: impl FnOnce(&World) -> Result<Reach>) {
        let Some(registration) = self.registration.clone() else { return };
        let (node, character) = (self.to_gd(), registration.character());
        self.steering_link.apply(self.steering.as_ref(), &mut space.world, character, &node);
        self.refresh_navmesh(space, character);
        // If the core refuses the arguments here, it will refuse the move too, and that is reported.
        let reach = reach(&space.world).unwrap_or_default();
        let mut bounds = MoveBounds::new(&registration.desc(), self.parts.compound(), &self.state, reach);
        bounds.is_urgent = self.survey_every_frame;
        if let Ok(Some(moves)) = space.world.moves(character) {
            bounds.region.areas = moves.flags & MOVES_NO_SWIMMING == 0;
            bounds.lookout = vector(self.state.up) * moves.mantle_height.max(self.height);
        }
        space.prepare_move(character, bounds);
    }

    /// Hands in its input, and mirrors what the tick can touch.
    pub fn prepare_tick(&mut self, space: &mut Space, character: Character, dt: f32) {
        let with_jump = |jump| input(self.wish_velocity, [jump, self.crouch_held, self.sprint_held]);
        let is_pressed = std::mem::take(&mut self.was_jump_pressed);
        let is_repeated = std::mem::replace(&mut self.was_jump_pressed_before, is_pressed);
        if is_pressed {
            // The core remembers a press until its next tick, and is told of the release that came first. But a script
            // that clears and sets the button for tick after tick is holding it. A refusal is reported below.
            for jump in [false, true].into_iter().skip(is_repeated.into()) {
                let _ = space.world.set_input(character, &with_jump(jump));
            }
        }
        if let refusal @ Err(_) = space.world.set_input(character, &with_jump(self.jump)) {
            refusal.or_report(&self.to_gd());
            self.wish_velocity = Vector3::ZERO;
        }
        self.pursue(space, character);
        self.prepare_move(space, |world| world.tick_reach(character, dt));
    }

    /// Puts the node where the core has left the character.
    pub fn write_back(&mut self, state: CharacterState) {
        self.state = state;
        self.place_engine_body(false);
        if self.has_facing() {
            self.face(&state);
        }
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
