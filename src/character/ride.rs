//! Moving platforms: being carried, being pushed, and momentum on stepping on and off.

use super::{Context, Controller, Ride};
use crate::collide::Scratch;
use crate::math::{Aabb, max};
use crate::record::*;
use crate::scene::{Colliders, Placed};
use glam::{DQuat, DVec3, Vec3};

/// A turning pusher's leg is followed in pieces of at most this sine of half the angle.
const PIECE_OF_TURN: f64 = 0.05;
/// Square metres: a shift this short is not swept, and a push or a shortfall this short is rounding. 0.1 and 10 µm.
const LEAST_SHIFT_SQUARED: f32 = 1e-14;
const ROUNDING_SQUARED: f32 = 1e-10;

/// Applies the poses made since it last moved.
#[inline]
pub(crate) fn follow(controller: &mut Controller, context: &Context, scratch: &mut Scratch) {
    let ride = &mut controller.motion.ride;
    ride.yaw = 0.0;
    if ride.velocity_left > 0.0 {
        ride.velocity_left = max(0.0, ride.velocity_left - context.dt);
        if ride.velocity_left == 0.0 {
            ride.velocity = Vec3::ZERO;
        }
    }
    ride.new_rounds = 0;
    if ride.round != context.scene.colliders.round() {
        follow_platforms(controller, &context.for_mask(0), scratch);
    }
}

fn rides(controller: &Controller, platform: &Placed) -> bool {
    !controller.has(CHARACTER_NO_CARRY)
        && controller.motion.ride.teleports == platform.leg.teleports
        && platform.blocks(controller.rules.desc.mask)
}

/// How far its ground will carry it at its next move, if nothing is in the way.
#[inline]
pub(crate) fn pending_carry(controller: &Controller, colliders: &Colliders) -> DVec3 {
    if controller.motion.ride.round == colliders.round() {
        return DVec3::ZERO;
    }
    let platform = colliders.get(controller.motion.footing.id).filter(|platform| rides(controller, platform));
    platform.map_or(DVec3::ZERO, |platform| {
        controller.motion.ride.anchor.travel(&platform.pose(), controller.lower_centre())
    })
}

#[inline(never)]
fn follow_platforms(controller: &mut Controller, context: &Context, scratch: &mut Scratch) {
    let colliders = &context.scene.colliders;
    let seen = controller.motion.ride.round;
    controller.motion.ride.catch_up(seen, colliders.round());
    let start = controller.lower_centre();
    let mut carrier = 0;
    if let Some(platform) = colliders.get(controller.motion.footing.id) {
        let (anchor, rides) = (controller.motion.ride.anchor, rides(controller, platform));
        if rides && anchor != platform.pose() {
            let turn = anchor.turn_to(&platform.pose());
            turn_with(controller, turn);
            if shift(controller, context, anchor.travel(&platform.pose(), start).as_vec3(), seen, scratch) {
                carrier = platform.id;
            }
        }
        if anchor != platform.pose() || platform.leg.round > seen {
            let centre = controller.lower_centre();
            controller.motion.ride.board(platform, centre, rides, context.dt);
        }
    }
    if controller.has(CHARACTER_NO_PUSH_BY_PLATFORMS) {
        return;
    }

    let capsule = controller.rules.capsule;
    let body = Aabb::spanning(Vec3::ZERO, Vec3::Y * capsule.length).grown(Vec3::splat(capsule.radius));
    let region = controller.frame().box_to_world(body).swept(start - controller.lower_centre());
    let Scratch { workspace, pushers, .. } = scratch;
    pushers.clear();
    controller.probe(context, workspace).movers_through(&region, seen, |mover| pushers.push(mover.id));
    for index in 0..scratch.pushers.len() {
        if let Some(pusher) = colliders.get(scratch.pushers[index]).filter(|pusher| pusher.id != carrier) {
            let push = push_from(controller, context, pusher, start, scratch);
            shift(controller, context, push, seen, scratch);
        }
    }
}

pub(crate) fn turn_with(controller: &mut Controller, turn: DQuat) {
    if turn != DQuat::IDENTITY {
        let motion = &mut controller.motion;
        motion.ride.yaw = 2.0 * libm::atan2(turn.xyz().dot(motion.up.as_dvec3()), turn.w) as f32;
        let turn = turn.as_quat();
        (motion.footing.normal, motion.footing.point) = (turn * motion.footing.normal, turn * motion.footing.point);
    }
}

/// Slides it past all that has not itself moved since `seen`. Returns whether it went the whole way.
fn shift(controller: &mut Controller, context: &Context, displacement: Vec3, seen: u64, scratch: &mut Scratch) -> bool {
    if displacement.length_squared() < LEAST_SHIFT_SQUARED {
        return true;
    }
    let mut mover = controller.mover(context, scratch, None);
    mover.probe.filter.moved_by = seen;
    let went = mover.drift(displacement.clamp_length_max(LIMITS.length));
    controller.motion.position += went.as_dvec3();
    went.distance_squared(displacement) < ROUNDING_SQUARED
}

/// How far a collider's last leg pushes it. The sweep is made in the collider's own frame, against it alone,
/// so a thin fast door cannot pass through. `start` is where the lower centre was when the leg began.
fn push_from(
    controller: &mut Controller,
    context: &Context,
    pusher: &Placed,
    start: DVec3,
    scratch: &mut Scratch,
) -> Vec3 {
    let (from, to, end) = (pusher.leg.from, pusher.pose(), controller.lower_centre());
    let pieces = (from.turn_to(&to).xyz().length() / PIECE_OF_TURN) as u32 + 1;
    // Where it was, relative to the pusher at that time, laid out round the pusher as it is now.
    let relative = |piece: u32| {
        let share = piece as f32 / pieces as f32;
        let centre = start.lerp(end, share.into());
        if piece == pieces { end } else { centre + from.towards(&to, share).travel(&to, centre) }
    };
    let mut mover = controller.mover(context, scratch, None);
    mover.probe.filter.only = pusher.id;
    let mut at = relative(0);
    for piece in 1..=pieces {
        mover.probe.frame.origin = at;
        at += mover.drift((relative(piece) - relative(piece - 1)).as_vec3().clamp_length_max(LIMITS.length)).as_dvec3();
    }
    let push = (at - end).as_vec3();
    if push.length_squared() > ROUNDING_SQUARED { push } else { Vec3::ZERO }
}

/// How far a conveyor under it takes it in this move.
#[inline]
pub(crate) fn conveyed(controller: &mut Controller, context: &Context) -> Vec3 {
    controller.motion.ride.surface_velocity = Vec3::ZERO;
    let colliders = &context.scene.colliders;
    if !colliders.any_conveyor() || controller.has(CHARACTER_NO_CARRY) {
        return Vec3::ZERO;
    }
    let Some(belt) = colliders.get(controller.motion.footing.id).filter(|belt| belt.is_conveyor()) else {
        return Vec3::ZERO;
    };
    let (spin, arm) =
        (belt.desc.surface_angular_velocity.glam(), (controller.lower_centre() - belt.transform.position).as_vec3());
    let velocity = (belt.desc.surface_velocity.glam() + spin.cross(arm)).clamp_length_max(LIMITS.speed);
    controller.motion.ride.surface_velocity = velocity;
    controller.motion.ride.yaw += spin.dot(controller.motion.up) * context.dt;
    // By the arc, since the tangent would spiral outwards.
    let turned = glam::Quat::from_scaled_axis(spin * context.dt) * arm - arm;
    (belt.desc.surface_velocity.glam() * context.dt + turned).clamp_length_max(LIMITS.length)
}

/// Its ground has changed: it takes the old one's momentum into the air, or sheds the new one's on landing.
pub(crate) fn change_platform(controller: &mut Controller, context: &Context, was_grounded: bool) {
    let carried = !controller.has(CHARACTER_NO_CARRY);
    let mut gained = controller.motion.ride.platform_velocity();
    let (centre, motion) = (controller.lower_centre(), &mut controller.motion);
    let Ride { round, new_rounds, yaw, .. } = motion.ride;
    let seen_before = round.saturating_sub(new_rounds.into());
    motion.ride = Ride { round, new_rounds, yaw, ..Ride::default() };
    if let Some(platform) = context.scene.colliders.get(motion.footing.id) {
        motion.ride.board(platform, centre, carried && platform.leg.round > seen_before, context.dt);
        conveyed(controller, &Context::new(context.scene, context.gravity, 0.0));
    }
    if controller.has(CHARACTER_NO_PLATFORM_MOMENTUM) || was_grounded == controller.is_grounded() {
        return;
    }
    let motion = &mut controller.motion;
    if !was_grounded {
        // It stays on the ground, so only what is along the ground counts.
        let shed = motion.ride.platform_velocity();
        let level = shed - motion.up * shed.dot(motion.up);
        gained =
            motion.up * (level.dot(motion.footing.normal) / max(motion.up.dot(motion.footing.normal), 0.01)) - level;
    }
    motion.velocity += gained;
}
