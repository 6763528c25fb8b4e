//! The floor, wall and ceiling that the engine itself holds for a body, which C# and variables typed as
//! CharacterBody3D read.
//!
//! They have no setters, and only the engine's own moves change them. So whenever Foothold's change, the engine moves
//! the node a few millimetres against the same surfaces, and the node is put back.

use super::FootholdBody3D;
use super::last_move::LastMove;
use crate::convert::{describe, vector};
use godot::classes::{CharacterBody3D, Engine};
use godot::prelude::*;
use std::f32::consts::FRAC_PI_2;

/// Metres above the floor at which the engine starts.
const NUDGE: f32 = 0.005;
/// Metres that Jolt takes off a corner with the default margin of a shape, at most.
const ROUNDED: f32 = 0.04;
/// Metres: a margin within which the engine finds nothing at a body that rests at its own.
const NO_MARGIN: f32 = 1e-4;
/// Metres per second: too slow to have a length. The engine makes no query to snap a body that is rising.
const RISING: f32 = 1e-24;
/// Radians by which a normal must turn before the engine is told. The engine's own are rougher than rounding.
const SAME_NORMAL: f32 = 0.01;

#[derive(Default)]
pub struct EngineState {
    told: Surfaces,
    /// Where the body was then.
    origin: Vector3,
    /// At an edge the engine has the normal of the touch, which turns as the body moves.
    is_at_edge: bool,
    /// The engine's real velocity, as last seen. Only its own `move_and_slide()` changes that.
    real_velocity: Vector3,
    has_warned: bool,
}

/// Their normals, or zero.
#[derive(Clone, Copy, Default)]
struct Surfaces {
    floor: Vector3,
    /// The wall, or else the ceiling.
    obstacle: Vector3,
}

impl Surfaces {
    fn of(last: &LastMove) -> Self {
        let obstacle = last.obstacle.map_or(last.wall_normal, |hit| vector(hit.normal));
        Self { floor: vector(last.state.ground_normal), obstacle }
    }

    fn is_like(self, other: Self) -> bool {
        self.floor.distance_to(other.floor) <= SAME_NORMAL && self.obstacle.distance_to(other.obstacle) <= SAME_NORMAL
    }
}

impl EngineState {
    /// The engine forgets its surfaces when a body enters the tree.
    pub fn restart(&mut self, body: &CharacterBody3D) {
        *self = Self { real_velocity: body.get_real_velocity(), has_warned: self.has_warned, ..Self::default() };
    }
}

impl FootholdBody3D {
    /// Makes the engine's floor, wall and ceiling those of the last move, which has left the node at `origin`.
    pub(super) fn inform_engine(&mut self, origin: Vector3) {
        let (now, state) = (Surfaces::of(&self.last), &self.engine_state);
        let is_current = now.is_like(state.told) && (!state.is_at_edge || origin == state.origin);
        if is_current || !self.foothold_fill_engine_state {
            return;
        }
        self.warn_of_engine_move();
        // Flat feet hover over an edge.
        let hover = if self.foothold_ledge_flat_feet { self.capsule.radius } else { 0.0 };
        let was_at_edge = self.engine_state.is_at_edge;
        let mut body = self.base_mut();
        if touch(&mut body, now, hover, was_at_edge) {
            let is_at_edge = body.get_floor_normal().distance_to(now.floor) > SAME_NORMAL;
            let real_velocity = body.get_real_velocity();
            drop(body);
            self.engine_state = EngineState { told: now, origin, is_at_edge, real_velocity, ..self.engine_state };
        }
    }

    pub(super) fn warn_of_engine_move(&mut self) {
        let real_velocity = self.base().get_real_velocity();
        // With time stopped, it is not a number.
        if real_velocity == self.engine_state.real_velocity || !real_velocity.is_finite() {
            return;
        }
        let has_warned = self.engine_state.has_warned;
        let told = Surfaces { floor: Vector3::INF, obstacle: Vector3::INF };
        self.engine_state = EngineState { told, real_velocity, has_warned: true, ..self.engine_state };
        if !has_warned {
            godot_warn!(
                "Foothold: {}: the engine's move_and_slide() has moved it, not Foothold's. The call came from C#, or \
                 through a variable typed as CharacterBody3D: Project > Tools > Find CharacterBody3D Calls lists those.",
                describe(&self.to_gd().upcast())
            );
        }
    }
}

/// Has the engine meet these surfaces and no others. Returns false if it cannot move now.
fn touch(body: &mut CharacterBody3D, Surfaces { floor, obstacle }: Surfaces, hover: f32, was_at_edge: bool) -> bool {
    let is_physics = Engine::singleton().is_in_physics_frame();
    let dt = if is_physics { body.get_physics_process_delta_time() } else { body.get_process_delta_time() } as f32;
    if dt <= 0.0 || !body.can_process() {
        return false;
    }
    let (transform, origin, velocity) = (body.get_transform(), body.get_global_position(), body.get_velocity());
    let (margin, snap, angle) = (body.get_safe_margin(), body.get_floor_snap_length(), body.get_floor_max_angle());
    let (carriers, slides) =
        ([body.get_platform_floor_layers(), body.get_platform_wall_layers()], body.get_max_slides());
    let reach = margin + NUDGE + ROUNDED;
    body.set_floor_snap_length(0.0);
    body.set_max_slides(1);
    body.set_platform_floor_layers(0);
    body.set_platform_wall_layers(0);

    // Alone, a floor takes one short move into it, which under Jolt costs half as much as a move and a snap.
    let is_told = !was_at_edge && floor != Vector3::ZERO && obstacle == Vector3::ZERO && {
        body.set_global_position(origin + floor * NUDGE);
        body.set_velocity(-floor * (margin + 2.0 * NUDGE) / dt);
        body.move_and_slide();
        body.is_on_floor_only()
    };
    if !is_told {
        body.set_safe_margin(NO_MARGIN);
        // This also clears the floor. No wall must count as one.
        let up = body.get_up_direction();
        if obstacle.dot(up) > 0.0 {
            body.set_floor_max_angle(0.0);
        }
        body.set_global_position(origin + floor * NUDGE);
        let towards = if obstacle.dot(floor) > 0.0 { obstacle.dot(floor) * floor - obstacle } else { -obstacle };
        body.set_velocity(if obstacle == Vector3::ZERO { up * RISING } else { towards * reach / dt });
        body.move_and_slide();
        body.set_safe_margin(margin);
    }
    // Foothold stands on the edge of a step, where the touch is too steep for the engine.
    for steepest in [angle, FRAC_PI_2] {
        if floor != Vector3::ZERO && !body.is_on_floor() {
            body.set_global_position(origin);
            body.set_floor_max_angle(steepest);
            body.set_floor_snap_length(reach + hover);
            body.apply_floor_snap();
        }
    }

    body.set_transform(transform);
    body.set_velocity(velocity);
    body.set_floor_snap_length(snap);
    body.set_floor_max_angle(angle);
    body.set_max_slides(slides);
    body.set_platform_floor_layers(carriers[0]);
    body.set_platform_wall_layers(carriers[1]);
    true
}
