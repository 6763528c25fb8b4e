//! Walking and falling with moves: jumps in the air, and the choice of air control.

use super::tick::Tick;
use crate::collide::Request;
use crate::math::{max, min};
use crate::modes::{motor, walk};
use crate::record::*;
use glam::Vec3;

/// Whether it is too late for a jump from the ground.
pub(super) fn is_past_coyote_time(tick: &Tick) -> bool {
    !tick.controller.is_grounded() && tick.controller.motion.control.coyote_left == 0.0
}

/// Jumps if that has just been pressed, and it has a jump left. Returns whether it did.
pub(super) fn jump(tick: &mut Tick) -> bool {
    let is_pressed = tick.controller.motion.control.jump_pressed;
    let jumps = is_pressed && is_past_coyote_time(tick) && tick.moves.air_jumps < tick.moves.desc.air_jumps;
    if jumps {
        let level = tick.frame.vector_to_world(tick.velocity().with_y(0.0));
        tick.let_go();
        walk::leap(tick.controller, level, tick.moves.desc.air_jump_speed);
        (tick.moves.air_jumps, tick.moves.report.air_jumped) = (tick.moves.air_jumps + 1, true);
    }
    jumps
}

pub(super) fn strafes(tick: &Tick) -> bool {
    tick.moves.desc.air_control == AIR_CONTROL_QUAKE
}

/// `wish` is in the world's axes.
pub(super) fn request(tick: &mut Tick, wish: Vec3) -> Request {
    let (dt, is_loose, strafes) = (tick.context.dt, tick.moves.loose_time > 0.0, strafes(tick));
    let MovesDesc { strafe_speed, strafe_acceleration, .. } = tick.moves.desc;
    if strafes {
        // A surfer steers all of its velocity, the slide too.
        tick.controller.motion.slide = Vec3::ZERO;
    }
    walk::request_with(tick.controller, wish, tick.context, |controller, velocity, wish| match wish.try_normalize() {
        _ if is_loose => (velocity, velocity * dt),
        Some(way) if strafes => {
            let room = max(0.0, min(wish.length(), strafe_speed) - velocity.dot(way));
            motor::approach(velocity, velocity + way * room, strafe_acceleration, dt)
        }
        None if strafes => (velocity, velocity * dt),
        _ => motor::accelerate(controller, velocity, wish, None, dt),
    })
}
