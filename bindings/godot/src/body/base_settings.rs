//! The settings that a `FootholdBody3D` inherits from CharacterBody3D, and what they mean to the core.

use crate::convert::{flags, vec3};
use foothold::{
    CHARACTER_ALWAYS_RECOVER, CHARACTER_CONSTANT_SPEED, CHARACTER_FLYING, CHARACTER_NO_PLATFORM_MOMENTUM,
    CHARACTER_PUSH_BODIES, CHARACTER_ROLL_ONTO_BODIES, CHARACTER_STRICT_SNAP, CHARACTER_UNCONSTRAINED_VELOCITY,
    CharacterDesc, STEP_OFF,
};
use godot::classes::CharacterBody3D;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::physics_server_3d::BodyAxis;
use godot::prelude::*;

/// Radians that Godot adds to its angle limits, so that a slope built at the limit is within it.
pub const ANGLE_SLACK: f32 = 0.01;
/// Degrees: the highest slope limit that the core accepts.
const STEEPEST_FLOOR_DEGREES: f32 = 89.0;

pub struct BaseSettings {
    pub is_floating: bool,
    pub up: Vector3,
    pub safe_margin: f32,
    pub max_slides: usize,
    /// 1 along each axis on which it may move, and 0 along the locked ones.
    pub free_axes: Vector3,
    pub floor_max_angle: f32,
    floor_snap_length: f32,
    pub floor_constant_speed: bool,
    pub floor_block_on_wall: bool,
    pub wall_min_slide_angle: f32,
}

impl BaseSettings {
    /// Reads those that every move needs. Each is a call into the engine, so the rest are read only when they matter.
    pub fn read(body: &CharacterBody3D) -> Self {
        let axes = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
        Self {
            is_floating: body.get_motion_mode() == MotionMode::FLOATING,
            up: body.get_up_direction(),
            safe_margin: body.get_safe_margin(),
            max_slides: body.get_max_slides() as usize,
            free_axes: Vector3::from_array(axes.map(|axis| if body.get_axis_lock(axis) { 0.0 } else { 1.0 })),
            floor_max_angle: body.get_floor_max_angle() + ANGLE_SLACK,
            floor_snap_length: body.get_floor_snap_length(),
            floor_constant_speed: body.is_floor_constant_speed_enabled(),
            floor_block_on_wall: body.is_floor_block_on_wall_enabled(),
            wall_min_slide_angle: body.get_wall_min_slide_angle(),
        }
    }

    /// Writes them into `desc`, which must have its step settings already, for a move at `velocity` from a `floor`
    /// with this normal, or from the air.
    pub fn fill(&self, desc: &mut CharacterDesc, steps_down: bool, floor: Option<Vector3>, velocity: Vector3) {
        let is_rising = floor.is_some() && velocity.dot(self.up) > 0.0;
        let is_leaving = is_rising && floor.is_some_and(|floor| velocity.dot(floor) > 0.0);
        // The core must not keep a platform's momentum: in Godot that is added to the script's velocity.
        desc.flags |= flags([
            (true, CHARACTER_NO_PLATFORM_MOMENTUM | CHARACTER_STRICT_SNAP | CHARACTER_ALWAYS_RECOVER),
            (desc.flags & CHARACTER_PUSH_BODIES == 0, CHARACTER_ROLL_ONTO_BODIES),
            (self.is_floating, CHARACTER_FLYING),
            (self.floor_constant_speed && !is_leaving, CHARACTER_CONSTANT_SPEED),
            (!self.floor_block_on_wall, CHARACTER_UNCONSTRAINED_VELOCITY),
        ]);
        desc.max_slope_degrees = self.floor_max_angle.to_degrees().clamp(0.0, STEEPEST_FLOOR_DEGREES);
        desc.snap_distance = if is_rising { 0.0 } else { self.floor_snap_length };
        if desc.snap_distance > 0.0 && steps_down && desc.step_mode != STEP_OFF {
            desc.snap_distance = desc.snap_distance.max(desc.step_height);
        }
        // With one slide Godot stops at every wall. Otherwise its limit holds only on the floor, or when floating.
        desc.wall_stop_degrees = match self.max_slides {
            1 => 90.0,
            _ if self.is_floating || floor.is_some() => self.wall_min_slide_angle.to_degrees().clamp(0.0, 90.0),
            _ => 0.0,
        };
        // The core locks one axis. `write_back` holds the node to any others.
        let locked =
            [Vector3::RIGHT, Vector3::BACK, Vector3::UP].into_iter().find(|axis| axis.dot(self.free_axes) == 0.0);
        desc.locked_axis = vec3(locked.unwrap_or_default());
    }

    /// The direction along which its capsule must stand. A floating body's may lie any way.
    pub fn upright(&self) -> Option<Vector3> {
        (!self.is_floating).then_some(self.up)
    }

    pub fn is_ceiling(&self, normal: Vector3) -> bool {
        !self.is_floating && -normal.dot(self.up) >= libm::cosf(self.floor_max_angle)
    }
}
