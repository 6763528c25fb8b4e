//! Which way a character faces. A capsule only has to be told; a shape has to have room to turn.

use super::{Context, Controller};
use crate::collide::{self, Scratch};
use crate::math::{level, max, min};
use crate::record::displaced;
use glam::{Quat, Vec3};

/// Radians: a smaller turn is rounding, and would keep a character from resting.
const LEAST_TURN: f32 = 1e-6;

/// The part of a direction that is square to `up`, at unit length; `None` if there is hardly any.
pub(crate) fn level_facing(direction: Vec3, up: Vec3) -> Option<Vec3> {
    let direction = crate::math::axis_along(direction)?;
    let across = direction.reject_from_normalized(up);
    (across.length_squared() > 1e-6).then(|| across.normalize().reject_from_normalized(up).normalize())
}

/// The facing that a character has with a new up: tipped as little as will do.
#[inline]
pub(super) fn tipped(facing: Vec3, old_up: Vec3, up: Vec3) -> Vec3 {
    let between = old_up + up;
    let turned = facing - between * (facing.dot(up) / max(0.5 * between.length_squared(), 1e-6));
    turned.reject_from_normalized(up).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector())
}

/// Turns it about its up, and returns how many of those radians it had room for.
#[cold]
#[inline(never)]
pub(crate) fn turn_by(controller: &mut Controller, angle: f32, context: &Context, scratch: &mut Scratch) -> f32 {
    let mut done = angle;
    if controller.rules.longest_turn.is_finite() {
        let axes = controller.axes_in_frame();
        let mut mover = controller.mover(context, scratch, None);
        done = collide::turn(&mut mover, axes, Vec3::Y, angle);
        let shift = mover.outcome.displacement;
        let motion = &mut controller.motion;
        motion.position = displaced(motion.position, shift);
        if motion.footing.id != 0 {
            motion.footing.point -= shift.as_vec3();
        }
    }
    if done != 0.0 {
        let motion = &mut controller.motion;
        motion.facing =
            level_facing(Quat::from_axis_angle(motion.up, done) * motion.facing, motion.up).unwrap_or(motion.facing);
        motion.turned += done;
    }
    done
}

/// Turns it towards a direction by at most `most` radians.
#[cold]
#[inline(never)]
pub(crate) fn turn_towards(
    controller: &mut Controller,
    direction: Vec3,
    most: f32,
    context: &Context,
    scratch: &mut Scratch,
) {
    let Some(wanted) = level_facing(direction, controller.motion.up) else { return };
    let frame = controller.frame();
    let [from, to] = [controller.motion.facing, wanted].map(|v| level(frame.vector_to_local(v)));
    // From dead astern, rounding must not choose the side.
    let sine = Some(to.perp_dot(from)).filter(|sine| sine.abs() > LEAST_TURN).unwrap_or(0.0);
    let angle = libm::atan2f(sine, from.dot(to));
    if angle != 0.0 && turn_by(controller, max(-most, min(angle, most)), context, scratch) == angle {
        controller.motion.facing = wanted;
    }
}
