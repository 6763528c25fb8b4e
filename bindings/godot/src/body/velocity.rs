//! CharacterBody3D's conventions for `velocity`: how far it takes the body, and what a script gets back.
//!
//! The velocity in the core's state cannot be handed back as it is: it follows slopes and includes the feelers' bend,
//! and scripts expect neither. So the rules here choose the surfaces to slide along, and the core projects.

use super::base_settings::{ANGLE_SLACK, BaseSettings};
use super::last_move::LastMove;
use crate::convert::{vec3, vector};
use foothold::{Hit, Projection, Vec3, VelocityCallback};
use godot::classes::CharacterBody3D;
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// The cosines of the floors that count as slopes. A flatter one changes nothing, and a steeper one would divide by
/// almost zero.
const SLOPES: Range<f32> = 0.01..0.999_999;
/// The squared sine of the angle from vertical within which a move is only gravity, with no input to walk by.
const ONLY_GRAVITY: f32 = 1e-4;
/// Metres per second into a wall that are only rounding, left over from sliding along it.
const ALONG_WALL: f32 = 1e-3;
/// Radians from level within which a ceiling that comes down takes a rising body with it.
const FLAT_CEILING: f32 = 0.01;
/// The cosine between two directions that are one but for rounding.
const UNTURNED: f32 = 0.999_99;

/// The conventions, for one move of one body.
pub struct Conventions<'a> {
    pub settings: &'a BaseSettings,
    pub body: &'a CharacterBody3D,
    pub was_on_floor: bool,
    pub pushes: bool,
}

impl Conventions<'_> {
    /// The displacement to ask of the core for `motion`. The core walks the whole level part of a move. Godot walks
    /// what is left after sliding the move along the floor, which is less when going uphill.
    pub fn displacement(&self, motion: Vector3, floor: Vector3) -> Vector3 {
        let (level, cosine) = (self.level(motion), floor.dot(self.settings.up));
        if !self.was_on_floor || motion.dot(floor) >= 0.0 || !SLOPES.contains(&cosine) {
            return motion;
        }
        let slid = slide(motion, floor);
        let walked = if level.length_squared() <= ONLY_GRAVITY * motion.length_squared() {
            if self.body.is_floor_stop_on_slope_enabled() { Vector3::ZERO } else { self.level(slid) }
        } else if self.settings.floor_constant_speed {
            level
        } else {
            let along_floor = level - self.settings.up * (level.dot(floor) / cosine);
            level * (slid.length() / along_floor.length())
        };
        motion - level + walked
    }

    /// What is left of `velocity` after the move `last`. `surface_at` gives the velocity of what it met at a hit,
    /// and `carrier` is that of the platform on which it began.
    pub fn after_move(
        &self,
        mut velocity: Vector3,
        last: &LastMove,
        carrier: Vector3,
        mut surface_at: impl FnMut(&Hit) -> Vector3,
    ) -> Vector3 {
        let mut previous_wall = Vector3::ZERO;
        // Godot never changes a floating body's velocity at a wall.
        for hit in last.obstacles().filter(|_| !self.settings.is_floating) {
            let normal = vector(hit.normal);
            if self.settings.is_ceiling(normal) {
                velocity = self.under_ceiling(velocity, normal, surface_at(hit).dot(self.settings.up));
                continue;
            }
            // It keeps up with what it pushes, or a script that accelerates would start afresh in every frame.
            let giving_way = if self.pushes { normal * normal.dot(surface_at(hit)).min(0.0) } else { Vector3::ZERO };
            velocity = self.along_wall(velocity - giving_way, normal) + giving_way;
            // Sliding along this wall has turned it into the one before, so it is in a corner, which the core solves.
            if self.settings.floor_block_on_wall && self.level(velocity).dot(previous_wall) < -ALONG_WALL {
                velocity += self.level(vector(last.state.velocity) - velocity);
            }
            previous_wall = normal;
        }
        if last.is_on_floor && !self.is_rising(velocity) {
            self.level(velocity)
        } else if !last.is_on_floor && !last.is_on_wall && carrier != Vector3::ZERO {
            velocity + momentum(self.body, carrier)
        } else {
            velocity
        }
    }

    /// A wall takes only from the level part, so that it never slows a jump or a fall.
    fn along_wall(&self, velocity: Vector3, normal: Vector3) -> Vector3 {
        let level = self.level(velocity);
        let Some(outward) = self.level(normal).try_normalized().filter(|outward| outward.dot(level) < 0.0) else {
            return velocity;
        };
        let is_head_on = -outward.dot(level) > libm::cosf(self.settings.wall_min_slide_angle) * level.length();
        if self.was_on_floor && is_head_on {
            velocity - level
        } else if !self.settings.floor_block_on_wall {
            velocity
        } else if self.is_rising(velocity) {
            velocity - level + self.level(slide(velocity, normal))
        } else {
            slide(velocity, outward)
        }
    }

    /// `climb` is the ceiling's own speed along up.
    fn under_ceiling(&self, velocity: Vector3, normal: Vector3, climb: f32) -> Vector3 {
        let (up, slides) = (self.settings.up, self.body.is_slide_on_ceiling_enabled());
        if climb < 0.0 && (!slides || velocity.dot(up) < 0.0 || (normal + up).length() < FLAT_CEILING) {
            return self.level(velocity) + up * climb.min(velocity.dot(up));
        }
        match (slides, self.is_rising(velocity)) {
            (true, true) => slide(velocity, normal),
            (true, false) => velocity - self.level(velocity),
            (false, true) => self.level(velocity),
            (false, false) => velocity,
        }
    }

    fn level(&self, v: Vector3) -> Vector3 {
        slide(v, self.settings.up)
    }

    fn is_rising(&self, velocity: Vector3) -> bool {
        velocity.dot(self.settings.up) > 0.0
    }
}

/// What is added to the velocity of `body` on leaving a platform that moves at `platform`.
pub fn momentum(body: &CharacterBody3D, platform: Vector3) -> Vector3 {
    let up = body.get_up_direction();
    match body.get_platform_on_leave() {
        PlatformOnLeave::DO_NOTHING => Vector3::ZERO,
        PlatformOnLeave::ADD_UPWARD_VELOCITY if platform.dot(up) < 0.0 => slide(platform, up),
        _ => platform,
    }
}

/// A floating body stops at any surface that it meets within `stop_degrees` of head-on. Otherwise it keeps its
/// speed along the first.
pub fn floating_slide(stop_degrees: f32) -> VelocityCallback {
    let stop_cosine = if stop_degrees > 0.0 { libm::cosf(stop_degrees.to_radians() + ANGLE_SLACK) } else { f32::MAX };
    Arc::new(move |projection: &mut Projection, hits: &[Hit]| {
        let (before, direction) = (vector(projection.velocity_before), vector(projection.original_direction));
        let Some(against) = hits.iter().map(|hit| -vector(hit.normal).dot(direction)).reduce(f32::max) else { return };
        if against > stop_cosine {
            projection.velocity = Vec3::default();
        } else if before.normalized_or_zero().dot(direction) > UNTURNED && against < UNTURNED {
            projection.velocity = vec3(vector(projection.velocity) / (1.0 - against * against).sqrt());
        }
    })
}

fn slide(v: Vector3, normal: Vector3) -> Vector3 {
    vector(vec3(v).slide(vec3(normal)))
}
