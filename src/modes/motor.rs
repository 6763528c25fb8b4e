//! From an intent to a request for the collision layer. Integrated exactly, so the tick rate does not matter.

use crate::character::{Context, Controller, commit, crowd, facing, frame, ride};
use crate::collide::{self, Hook, Mover, Request, Scratch, UPRIGHT};
use crate::math::{LEAST_TIME, max};
use crate::record::*;
use crate::scene::Colliders;
use glam::Vec3;

/// The squared sine of a slope below which ground is level but for rounding: 0.02°.
const LEVEL_SQUARED: f32 = 1e-7;

/// What a character is to do, after any steering.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Intent {
    /// Head for this velocity under its own motor.
    Wish(Vec3),
    /// Go by this displacement, which the host has worked out.
    Move(Vec3),
}

/// A character's up. The world's own +Y is a type apart, since it needs a third of the arithmetic.
pub(super) trait Up: Copy {
    fn along(self, v: Vec3) -> f32;
    fn flatten(self, v: Vec3) -> Vec3;
    /// A level vector with this much along up.
    fn raised(self, level: Vec3, by: f32) -> Vec3;
    /// How fast ground with this normal lifts what has this level velocity.
    fn slope_rate(self, normal: Vec3, level: Vec3) -> f32;
}

#[derive(Clone, Copy)]
pub(super) struct WorldUp;

impl Up for WorldUp {
    fn along(self, v: Vec3) -> f32 {
        v.y
    }

    fn flatten(self, v: Vec3) -> Vec3 {
        v.with_y(0.0)
    }

    fn raised(self, level: Vec3, by: f32) -> Vec3 {
        level.with_y(level.y + by)
    }

    fn slope_rate(self, normal: Vec3, level: Vec3) -> f32 {
        -(level.x * normal.x + level.z * normal.z) / max(normal.y, UPRIGHT)
    }
}

impl Up for Vec3 {
    fn along(self, v: Vec3) -> f32 {
        v.dot(self)
    }

    fn flatten(self, v: Vec3) -> Vec3 {
        v - self * v.dot(self)
    }

    fn raised(self, level: Vec3, by: f32) -> Vec3 {
        level + self * by
    }

    fn slope_rate(self, normal: Vec3, level: Vec3) -> f32 {
        -level.dot(normal) / max(normal.dot(self), UPRIGHT)
    }
}

/// A velocity after heading for `target` at `rate` for `dt`, and the displacement on the way.
#[inline]
pub(super) fn approach(from: Vec3, target: Vec3, rate: f32, dt: f32) -> (Vec3, Vec3) {
    let shortfall = (target - from).length();
    if shortfall > rate * dt {
        let reached = from + (target - from) * (rate * dt / shortfall);
        (reached, (from + reached) * (0.5 * dt))
    } else {
        let seconds = if shortfall > 0.0 { shortfall / rate } else { 0.0 };
        (target, target * dt - (target - from) * (0.5 * seconds))
    }
}

/// With constant speed, shortens a vector so that it is as long along the ground as it was across the map.
#[inline]
pub(super) fn along_slope(controller: &Controller, v: Vec3) -> Vec3 {
    if !(controller.has(CHARACTER_CONSTANT_SPEED) && controller.is_grounded()) {
        return v;
    }
    let level = v - controller.motion.up * v.dot(controller.motion.up);
    // The length underflows to zero long before the vector does.
    let along = (level + controller.motion.up * slope_rate(controller, level)).length();
    if along == 0.0 { v } else { v - level * (1.0 - level.length() / along) }
}

/// How fast the ground lifts it at this level velocity.
#[inline]
pub(super) fn slope_rate(controller: &Controller, level: Vec3) -> f32 {
    controller.motion.up.slope_rate(controller.motion.footing.normal, level)
}

/// The grip of its ground, and what that multiplies its wish by.
#[inline(always)]
pub(crate) fn surface(controller: &Controller, colliders: &Colliders) -> (f32, f32) {
    let ground = colliders.any_special_ground().then(|| colliders.get(controller.motion.footing.id)).flatten();
    ground.map_or((1.0, 1.0), |ground| (ground.desc.grip, ground.desc.speed_scale))
}

/// `grip` is its ground's, or `None` in the air.
#[inline(always)]
pub(super) fn accelerate(
    controller: &Controller,
    velocity: Vec3,
    wish: Vec3,
    grip: Option<f32>,
    dt: f32,
) -> (Vec3, Vec3) {
    let (desc, motion) = (&controller.rules.desc, &controller.motion);
    let mut target = wish;
    // On ice, nothing brakes it on the way down.
    if controller.has(CHARACTER_SLIDE_ON_SLOPES) && wish == Vec3::ZERO {
        let tilt = motion.footing.normal - motion.up * motion.footing.normal.dot(motion.up);
        if tilt.length_squared() > LEVEL_SQUARED {
            target = tilt * (max(0.0, velocity.dot(tilt)) / tilt.length_squared());
        }
    }
    if controller.has(CHARACTER_INSTANT_VELOCITY) && grip.is_none_or(|grip| grip >= 1.0) {
        return (target, target * dt);
    }
    let rate = match (grip, wish != Vec3::ZERO) {
        (Some(grip), true) => desc.ground_acceleration * grip,
        (Some(grip), false) => desc.ground_braking * grip,
        (None, true) => desc.air_acceleration,
        (None, false) => desc.air_braking,
    };
    approach(velocity, target, rate, dt)
}

/// The request for a host's own displacement, which is in the world's frame while the character is adrift.
#[inline]
pub(super) fn request_move(controller: &Controller, displacement: Vec3, dt: f32) -> Request {
    let displacement =
        if controller.is_adrift() { frame::less_drift(controller, displacement, dt) } else { displacement };
    let velocity =
        if dt > LEAST_TIME { (displacement / dt).clamp_length_max(LIMITS.speed) } else { controller.own_velocity() };
    Request { displacement: along_slope(controller, displacement), velocity, heading: displacement, slide: Vec3::ZERO }
}

/// The displacement that its frame, other characters and conveyors add to a request, and whether it is clear of all
/// characters.
#[inline(always)]
pub(super) fn outside_push(
    controller: &mut Controller,
    request: &mut Request,
    context: &Context,
    scratch: &mut Scratch,
) -> (Vec3, bool) {
    let (shove, carried, alone) = if controller.is_adrift() {
        push_in_air(controller, request, context, scratch)
    } else {
        let (shove, alone) = crowd::plan_round_others(controller, context, request, scratch);
        let yaw = controller.motion.ride.yaw;
        let carried = ride::conveyed(controller, context);
        ride::face_with_platform(controller, controller.motion.ride.yaw - yaw, context, scratch);
        (shove, carried, alone)
    };
    if controller.rules.turn_speed > 0.0 {
        facing::turn_towards(controller, request.heading, controller.rules.turn_speed * context.dt, context, scratch);
    }
    if let Some(extras) = &mut controller.extras {
        (extras.asked, extras.unblocked_velocity) = (request.heading + shove, request.velocity);
    }
    (shove + carried, alone)
}

#[inline(always)]
fn push_in_air(
    controller: &mut Controller,
    request: &mut Request,
    context: &Context,
    scratch: &mut Scratch,
) -> (Vec3, Vec3, bool) {
    let leeway = frame::leeway(controller);
    let whole = Request { displacement: request.displacement + leeway, ..*request };
    let (shove, alone) = crowd::plan_round_others(controller, context, &whole, scratch);
    if controller.drift() != Vec3::ZERO {
        let displacement = whole.displacement + whole.slide * context.dt + shove;
        request.velocity += frame::meet_scenery(controller, displacement, context, scratch);
    }
    (shove, leeway, alone)
}

/// Sweeps a request, and commits the outcome. `extra` is a displacement that is no part of its velocity.
#[inline(never)]
pub(super) fn sweep(
    controller: &mut Controller,
    (request, extra): (Request, Vec3),
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
    prepare: &dyn Fn(&mut Mover),
) {
    let mut mover = controller.mover(context, scratch, hook);
    prepare(&mut mover);
    collide::travel(&mut mover, request, extra);
    let outcome = mover.finish();
    commit(controller, context, &outcome);
}
