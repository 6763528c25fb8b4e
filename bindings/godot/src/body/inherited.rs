//! What CharacterBody3D's settings mean: as the core's settings, as the displacement to ask of it, and as the
//! velocity that a script gets back.

use crate::convert::{flags, vec3, vector};
use foothold::{
    CHARACTER_CONSTANT_SPEED, CHARACTER_FLYING, CHARACTER_NO_PLATFORM_MOMENTUM, CHARACTER_UNCONSTRAINED_VELOCITY,
    CharacterDesc, Hit, Projection, STEP_OFF, Vec3, VelocityCallback,
};
use godot::classes::CharacterBody3D;
use godot::classes::character_body_3d::{MotionMode, PlatformOnLeave};
use godot::classes::physics_server_3d::BodyAxis;
use godot::prelude::*;
use std::sync::Arc;

/// Radians that Godot adds to its angle limits.
const ANGLE_SLACK: f32 = 0.01;

pub struct Inherited {
    pub is_floating: bool,
    pub up: Vector3,
    pub safe_margin: f32,
    pub max_slides: usize,
    /// 1 along each axis on which it may move, and 0 along the locked ones.
    pub free_axes: Vector3,
    floor_max_angle: f32,
    floor_snap_length: f32,
    floor_constant_speed: bool,
    floor_block_on_wall: bool,
    wall_min_slide_angle: f32,
}

impl Inherited {
    /// These are needed in every move. The others are read when they come into play.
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

    /// `desc` has its step settings already.
    pub fn fill(&self, desc: &mut CharacterDesc, steps_down: bool, is_on_floor: bool) {
        // Platform momentum is left out because it belongs in the script's velocity.
        desc.flags |= flags([
            (true, CHARACTER_NO_PLATFORM_MOMENTUM),
            (self.is_floating, CHARACTER_FLYING),
            (self.floor_constant_speed, CHARACTER_CONSTANT_SPEED),
            (!self.floor_block_on_wall, CHARACTER_UNCONSTRAINED_VELOCITY),
        ]);
        desc.max_slope_degrees = self.floor_max_angle.to_degrees().clamp(0.0, 89.0);
        desc.snap_distance = self.floor_snap_length;
        if self.floor_snap_length == 0.0 {
            desc.launch_degrees = desc.launch_degrees.min(1.0);
        } else if steps_down && desc.step_mode != STEP_OFF {
            desc.snap_distance = desc.snap_distance.max(desc.step_height);
        }
        desc.wall_stop_degrees = match self.max_slides {
            1 => 90.0,
            _ if self.is_floating || is_on_floor => self.wall_min_slide_angle.to_degrees().clamp(0.0, 90.0),
            _ => 0.0,
        };
        let locked =
            [Vector3::RIGHT, Vector3::BACK, Vector3::UP].into_iter().find(|axis| axis.dot(self.free_axes) == 0.0);
        desc.locked_axis = vec3(locked.unwrap_or_default());
    }

    fn level(&self, v: Vector3) -> Vector3 {
        without(v, self.up)
    }

    pub fn is_rising(&self, velocity: Vector3) -> bool {
        velocity.dot(self.up) > 0.0
    }

    pub fn is_ceiling(&self, normal: Vector3) -> bool {
        !self.is_floating && -normal.dot(self.up) >= libm::cosf(self.floor_max_angle)
    }

    /// The core walks all of a move's level part. Godot walks what is left after sliding it along the floor,
    /// which is less uphill.
    pub fn walk(&self, body: &CharacterBody3D, motion: Vector3, floor: Vector3) -> Vector3 {
        let level = self.level(motion);
        let rise = floor.dot(self.up);
        if motion.dot(floor) >= 0.0 || !(0.01..0.999_999).contains(&rise) {
            return motion;
        }
        let slid = without(motion, floor);
        let walked = if level.length_squared() <= 1e-4 * motion.length_squared() {
            if body.is_floor_stop_on_slope_enabled() { Vector3::ZERO } else { self.level(slid) }
        } else if self.floor_constant_speed {
            level
        } else {
            let along_floor = level - self.up * (level.dot(floor) / rise);
            level * (slid.length() / along_floor.length())
        };
        motion - level + walked
    }

    /// The velocity after meeting a wall.
    pub fn along_wall(&self, velocity: Vector3, normal: Vector3, was_on_floor: bool) -> Vector3 {
        let level = self.level(velocity);
        let Some(outward) = self.level(normal).try_normalized().filter(|outward| outward.dot(level) < 0.0) else {
            return velocity;
        };
        let vertical = velocity - level;
        if was_on_floor && -outward.dot(level) > libm::cosf(self.wall_min_slide_angle) * level.length() {
            vertical
        } else if !self.floor_block_on_wall {
            velocity
        } else if self.is_rising(velocity) {
            vertical + self.level(without(velocity, normal))
        } else {
            without(velocity, outward)
        }
    }

    /// The velocity between two walls that it has slid along in turn: none is left if it points into the first.
    pub fn in_corner(&self, velocity: Vector3, first_wall: Vector3) -> Vector3 {
        let level = self.level(velocity);
        if self.floor_block_on_wall && level.dot(first_wall) < -1e-3 { velocity - level } else { velocity }
    }

    /// The velocity after meeting a ceiling.
    pub fn under_ceiling(&self, body: &CharacterBody3D, velocity: Vector3, normal: Vector3) -> Vector3 {
        match (body.is_slide_on_ceiling_enabled(), self.is_rising(velocity)) {
            (true, true) => without(velocity, normal),
            (true, false) => velocity - self.level(velocity),
            (false, true) => self.level(velocity),
            (false, false) => velocity,
        }
    }

    /// The velocity at the end of a move that ends on the floor.
    pub fn on_floor(&self, velocity: Vector3) -> Vector3 {
        if self.is_rising(velocity) { velocity } else { self.level(velocity) }
    }

    /// What is added to the velocity on leaving a platform that moves at `platform`.
    pub fn momentum(&self, body: &CharacterBody3D, platform: Vector3) -> Vector3 {
        match body.get_platform_on_leave() {
            PlatformOnLeave::DO_NOTHING => Vector3::ZERO,
            PlatformOnLeave::ADD_UPWARD_VELOCITY if platform.dot(self.up) < 0.0 => self.level(platform),
            _ => platform,
        }
    }
}

/// A floating body stops at any surface that it meets within `stop_degrees` of head-on. Otherwise it keeps its
/// speed along the first.
pub fn floating_slide(stop_degrees: f32) -> VelocityCallback {
    let stop_cosine = if stop_degrees > 0.0 { libm::cosf(stop_degrees.to_radians() + ANGLE_SLACK) } else { f32::MAX };
    Arc::new(move |projection: &mut Projection, hits: &[Hit]| {
        let Some(hit) = hits.last() else { return };
        if -vector(hit.normal).dot(vector(projection.original_direction)) > stop_cosine {
            projection.velocity = Vec3::default();
        } else if hits.len() == 1 {
            let speed = vector(projection.velocity_before).length();
            projection.velocity = vec3(vector(projection.velocity).normalized_or_zero() * speed);
        }
    })
}

fn without(v: Vector3, unit: Vector3) -> Vector3 {
    v - unit * v.dot(unit)
}
