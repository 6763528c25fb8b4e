//! `move_and_slide()`: one move of the core, with CharacterBody3D's meaning on the way in and on the way out.

use super::FootholdBody3D;
use super::inherited::Inherited;
use super::settings::{Placed, Refreshed};
use crate::convert::{Report, point, vec3, vector};
use crate::stage::{Reach, Seat, Signals, Stage};
use foothold::{
    CHARACTER_NO_CARRY, CharacterState, Collider, HIT_GROUND, Hit, Result, STATE_GROUNDED, STATE_ON_CEILING,
    STATE_ON_WALL, STATE_SLIDING, Vec3,
};
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use std::rc::Rc;

/// What the queries answer from.
#[derive(Clone, Default)]
pub struct LastMove {
    pub state: CharacterState,
    pub is_on_floor: bool,
    pub is_on_wall: bool,
    pub is_on_ceiling: bool,
    pub wall_normal: Vector3,
    wall: Collider,
    /// The slide collisions.
    pub hits: Vec<Hit>,
    pub start: Vector3,
    /// What the script asked for, and what came of it, without a platform's part.
    pub wish: Vector3,
    pub travel: Vector3,
    pub real_velocity: Vector3,
    pub platform_velocity: Vector3,
    frame: u64,
}

impl FootholdBody3D {
    fn seat_for_move(&self, method: &str) -> Option<Rc<Seat>> {
        if self.seat.is_none() {
            godot_error!("Foothold: {method}() needs {} to be in the tree of a running game.", self.base().get_name());
        }
        self.seat.clone()
    }

    pub(super) fn slide(&mut self) -> Option<()> {
        let seat = self.seat_for_move("move_and_slide")?;
        let mut body = self.base().clone();
        let mut stage = seat.stage.lock()?;
        stage.begin_frame(Some(body.instance_id_unchecked()));
        let now = self.refresh(&mut stage, &seat, &body)?;
        let dt = if stage.mirror.engine.is_in_physics_frame() {
            body.get_physics_process_delta_time()
        } else {
            body.get_process_delta_time()
        };
        let asked = body.get_velocity();
        let velocity =
            self.step(&mut stage, &seat, &body, &now, asked * now.inherited.free_axes, dt as f32).or_report(&body)?;
        let signals = stage.conclude();
        drop(stage);
        if velocity != asked {
            body.set_velocity(velocity);
        }
        self.arrive(&now, signals);
        Some(())
    }

    pub(super) fn snap(&mut self) -> Option<()> {
        let seat = self.seat_for_move("apply_floor_snap").filter(|_| !self.last.is_on_floor)?;
        let body = self.base().clone();
        let mut stage = seat.stage.lock()?;
        stage.begin_frame(Some(body.instance_id_unchecked()));
        let now = self.refresh(&mut stage, &seat, &body)?;
        let snapped =
            self.take_place(&mut stage, &seat, &now, 0.0, 0.0).and_then(|_| stage.world.snap_to_ground(now.character));
        self.last.state = snapped.or_report(&body)?;
        self.last.is_on_floor = self.last.state.flags & STATE_GROUNDED != 0;
        let signals = stage.conclude();
        drop(stage);
        self.arrive(&now, signals);
        Some(())
    }

    /// Returns the velocity that the script gets back.
    fn step(
        &mut self,
        stage: &mut Stage,
        seat: &Seat,
        body: &CharacterBody3D,
        now: &Refreshed,
        velocity: Vector3,
        dt: f32,
    ) -> Result<Vector3> {
        let rules = &now.inherited;
        let wish = velocity * dt;
        let wall_velocity = self.wall_velocity(stage, body, now.place.origin);
        let wall_carry = if self.last.frame == stage.frame() { Vector3::ZERO } else { wall_velocity * dt };
        let before = self.take_place(stage, seat, now, (wish + wall_carry).length(), dt)?;
        let was_on_floor = self.last.is_on_floor;
        let motion = if was_on_floor { rules.walk(body, wish, vector(before.ground_normal)) } else { wish };
        let state = stage.world.move_character(now.character, vec3(motion + wall_carry), dt)?;
        stage.note_place(now.character, Reach::centre(&seat.desc(), &state), self.foothold_debug_draw);

        let is_carried = seat.desc().flags & CHARACTER_NO_CARRY == 0;
        let carrier = if was_on_floor && is_carried { vector(before.platform_velocity) } else { wall_velocity };
        let moved = point(state.position) - now.place.feet();
        let last = &mut self.last;
        let carried = if last.frame == stage.frame() { Vector3::ZERO } else { carrier * dt };
        (last.state, last.frame, last.start) = (state, stage.frame(), now.place.origin);
        (last.wish, last.travel) = (wish, moved - carried);
        last.real_velocity = if dt > 0.0 { moved / dt } else { Vector3::ZERO };
        last.is_on_floor = state.flags & STATE_GROUNDED != 0;
        last.hits.clear();
        last.hits.extend(stage.world.hits(now.character)?);
        // Godot meets the floor that it stands on before anything else.
        if was_on_floor {
            last.hits.sort_by_key(|hit| hit.flags & HIT_GROUND == 0);
        }
        let pushes = self.foothold_push_bodies;
        let mut velocity = last.meet_hits(rules, body, velocity, was_on_floor, |hit| {
            if pushes { stage.mirror.velocity_at(hit.collider, point(hit.position)) } else { Vector3::ZERO }
        });
        last.hits.truncate(rules.max_slides);
        last.platform_velocity = match (last.is_on_floor, last.is_on_wall) {
            (true, _) => vector(state.platform_velocity),
            (false, true) => stage.mirror.velocity_at(last.wall, point(state.position)),
            (false, false) => Vector3::ZERO,
        };
        if !last.is_on_floor && !last.is_on_wall && carrier != Vector3::ZERO {
            velocity += rules.momentum(body, carrier);
        }
        self.collisions.clear();
        Ok(velocity)
    }

    /// The velocity of the wall that it clings to, if `platform_wall_layers` lets that carry it.
    fn wall_velocity(&self, stage: &mut Stage, body: &CharacterBody3D, origin: Vector3) -> Vector3 {
        let clings = self.last.is_on_wall
            && !self.last.is_on_floor
            && stage.mirror.layers(self.last.wall).is_some_and(|layers| layers & body.get_platform_wall_layers() != 0);
        if clings { stage.mirror.velocity_at(self.last.wall, origin) } else { Vector3::ZERO }
    }

    /// Mirrors the surroundings, and puts the character where the node is. Returns its state there.
    fn take_place(
        &mut self,
        stage: &mut Stage,
        seat: &Seat,
        now: &Refreshed,
        travel: f32,
        dt: f32,
    ) -> Result<CharacterState> {
        let character = now.character;
        let mut state = stage.world.state(character)?;
        let node = self.to_gd();
        let sight = self.steering_link.apply(self.foothold_steering.as_ref(), &mut stage.world, character, &node);
        let prepare = |stage: &mut Stage, state: &CharacterState| {
            let mut reach = Reach::new(&seat.desc(), state, travel, dt);
            reach.region.radius += sight;
            (reach.floor, reach.is_urgent) = (self.last.state.ground_collider, self.foothold_survey_every_frame);
            stage.prepare_move(character, reach);
        };
        let stand_at = |stage: &mut Stage, shift: Vector3| {
            now.teleport(&mut stage.world, shift)?;
            let state = stage.world.state(character)?;
            prepare(stage, &state);
            if self.last.is_on_floor { stand_still(stage, character) } else { Ok(state) }
        };
        if now.was_put_here {
            // A script that writes the position in every frame must still ride a platform.
            let rides = self.last.frame != stage.frame() && stage.mirror.is_moving(state.ground_collider);
            if rides {
                prepare(stage, &state);
                let carried = stand_still(stage, character)?;
                let arrived = stand_at(stage, point(carried.position) - point(state.position))?;
                if arrived.ground_collider == state.ground_collider {
                    return Ok(arrived);
                }
            }
            return stand_at(stage, Vector3::ZERO);
        }
        prepare(stage, &state);
        let has_lost_floor = state.flags & STATE_GROUNDED == 0
            || (state.ground_collider != Collider::default() && stage.mirror.origin(state.ground_collider).is_none());
        if self.last.is_on_floor && has_lost_floor {
            state = stand_still(stage, character)?;
        }
        Ok(state)
    }

    /// Puts the node where the core has left the character.
    fn arrive(&mut self, now: &Refreshed, signals: Signals) {
        let moved = point(self.last.state.position) - now.place.feet();
        let origin = now.place.origin + moved * now.inherited.free_axes;
        // The core holds one locked axis, so with more it can stray, and is put back by the next move.
        let has_strayed = (moved - moved * now.inherited.free_axes).length_squared() > 1e-8;
        let mut placed = now.place;
        if origin != placed.origin {
            let mut body = self.base_mut();
            body.set_global_position(origin);
            placed = Placed { origin: body.get_global_position(), ..placed };
        }
        self.placed = (!has_strayed).then_some(placed);
        if !signals.is_empty() {
            let _handlers_may_call_back = self.base_mut();
            signals.emit();
        }
    }

    /// Puts the node back as it was when a snapshot was saved. The core has been restored already.
    pub fn restore(&mut self, last: LastMove, origin: Vector3, velocity: Vector3) {
        let mut body = self.base_mut();
        body.set_global_position(origin);
        body.set_velocity(velocity);
        let origin = body.get_global_position();
        drop(body);
        self.placed = self.placed.map(|placed| Placed { origin, ..placed });
        (self.last, self.exceptions_due) = (last, 0);
        self.collisions.clear();
        self.seat.iter().for_each(|seat| seat.forget_settings());
    }

    pub fn last_move(&self) -> &LastMove {
        &self.last
    }
}

/// Finds the floor again. In Godot a body that is put somewhere never left it, so its events are not the game's.
fn stand_still(stage: &mut Stage, character: foothold::Character) -> Result<CharacterState> {
    let state = stage.world.move_character(character, Vec3::default(), 0.0)?;
    while stage.world.poll_event().is_some() {}
    Ok(state)
}

impl LastMove {
    /// Sets the wall and ceiling flags, and returns what is left of `velocity`.
    fn meet_hits(
        &mut self,
        rules: &Inherited,
        body: &CharacterBody3D,
        mut velocity: Vector3,
        was_on_floor: bool,
        mut pushed_at: impl FnMut(&Hit) -> Vector3,
    ) -> Vector3 {
        (self.is_on_wall, self.is_on_ceiling, self.wall_normal) = (false, false, Vector3::ZERO);
        let is_blocked = self.state.flags & (STATE_ON_WALL | STATE_ON_CEILING | STATE_SLIDING) != 0;
        let obstacles = self.hits.iter().filter(|hit| is_blocked && hit.flags & HIT_GROUND == 0);
        for hit in obstacles {
            let normal = vector(hit.normal);
            if rules.is_ceiling(normal) {
                self.is_on_ceiling = true;
                velocity = rules.under_ceiling(body, velocity, normal);
                continue;
            }
            // A floating body's velocity is never changed.
            if !rules.is_floating {
                // It keeps up with what it pushes, or a script that accelerates would start afresh in every frame.
                let giving_way = normal * normal.dot(pushed_at(hit)).min(0.0);
                let slid = rules.along_wall(velocity - giving_way, normal, was_on_floor) + giving_way;
                velocity = rules.in_corner(slid, self.wall_normal);
            }
            (self.is_on_wall, self.wall_normal, self.wall) = (true, normal, hit.collider);
        }
        if self.is_on_floor { rules.on_floor(velocity) } else { velocity }
    }
}
