//! Going with its reference frame: being carried, being pushed, and conveyors.
//!
//! Every tick and move begins by taking the character along with its frame. Its own move is then made among colliders
//! that are all at their new poses, so on a platform it is the move that it would make on the ground.

use super::facing::turn_by;
use super::{Context, Controller, Hold, Motion, Ride};
use crate::collide::{self, Carry, Rules, Scratch};
use crate::math::{is_zero, max};
use crate::record::*;
use crate::scene::{Platform, Platforms, Proxy, is_character};
use glam::{DQuat, DVec3, Vec3};

/// Applies the poses made since it last moved, or in the air its frame's velocity.
#[inline]
pub(super) fn follow(controller: &mut Controller, context: &Context, scratch: &mut Scratch) {
    let is_pose_due = controller.motion.ride.velocity_left > 0.0;
    pass_time(controller, context.dt);
    let ride = &controller.motion.ride;
    if ride.round != context.scene.colliders.round() || ride.platform != 0 || !is_zero(ride.push) {
        follow_frame(controller, &context.for_mask(0), scratch, is_pose_due);
    }
}

/// A platform that is no longer posed has stopped.
#[inline]
fn pass_time(controller: &mut Controller, dt: f32) {
    let ride = &mut controller.motion.ride;
    (ride.yaw, ride.new_rounds) = (0.0, 0);
    if ride.velocity_left > 0.0 {
        ride.velocity_left = max(0.0, ride.velocity_left - dt);
        if ride.velocity_left == 0.0 && !controller.is_adrift() {
            controller.motion.ride.velocity = Vec3::ZERO;
        }
    }
}

/// Whether the platform that holds it takes it along.
pub(crate) fn rides(controller: &Controller, platform: &Platform) -> bool {
    let ride = &controller.motion.ride;
    ride.hold == Hold::Attached
        || ride.hold == Hold::Held && ride.teleports == platform.leg.teleports
        || !controller.has(CHARACTER_NO_CARRY)
            && ride.teleports == platform.leg.teleports
            && !platform.slips_under(controller.rules.desc.mass, controller.rules.height)
            && (ride.hold == Hold::Boarding || platform.layers & controller.rules.desc.mask != 0)
}

/// How far its frame goes in the legs made since `seen`, or nothing if it has no collider to tell by.
pub(crate) fn last_leg(controller: &Controller, platforms: Platforms, seen: u64) -> DVec3 {
    match platforms.get(controller.platform()).filter(|platform| platform.moved_since(seen)) {
        Some(left) if controller.is_adrift() => (controller.motion.ride.velocity * left.leg.seconds).as_dvec3(),
        Some(platform) if rides(controller, &platform) => {
            platform.leg.from.travel(&platform.pose, controller.lower_centre())
        }
        _ => DVec3::ZERO,
    }
}

/// How far it will be taken at the start of its next move, if nothing is in the way.
#[inline]
pub(crate) fn pending_carry(controller: &Controller, platforms: Platforms) -> DVec3 {
    let ride = &controller.motion.ride;
    let carried = if ride.round == platforms.colliders.round() {
        DVec3::ZERO
    } else if controller.is_adrift() {
        last_leg(controller, platforms, ride.round)
    } else {
        let platform = platforms.get(controller.platform()).filter(|platform| rides(controller, platform));
        platform.map_or(DVec3::ZERO, |platform| ride.anchor.travel(&platform.pose, controller.lower_centre()))
    };
    carried + ride.push.as_dvec3()
}

/// Brings its proxy up to date, at the place that it will be carried to.
#[inline]
pub(crate) fn show(controller: &Controller, proxy: &mut Proxy, platforms: Platforms) {
    let Rules { reach: radius, height, lowest, .. } = *controller.rules;
    let (Motion { position: feet, up, .. }, skin) = (controller.motion, controller.rules.desc.skin);
    let ticks = !controller.has(CHARACTER_HOST_MOVED | CHARACTER_FORCE_DRIVEN);
    let (shaped, carries) = (controller.rules.shape.is_some(), controller.has(CHARACTER_CARRY_RIDERS));
    *proxy = Proxy { feet, up, radius, height, lowest, skin, ticks, shaped, carries, platform: 0, ..*proxy };
    let (ride, colliders, under) = (&controller.motion.ride, platforms.colliders, controller.platform());
    let may_move = colliders.any_mover() || is_character(under);
    if may_move || ride.platform != 0 || ride.round != colliders.round() || !is_zero(ride.push) {
        let ahead = pending_carry(controller, platforms);
        let moves =
            |it: &Platform| it.leg.round != 0 || is_character(it.id) || ride.platform != 0 || ahead != DVec3::ZERO;
        proxy.feet += ahead;
        proxy.platform = platforms.get(under).filter(moves).map_or(0, |it| it.id);
    }
}

/// Where its next move will start.
pub(crate) fn next_start(controller: &mut Controller, context: &Context, scratch: &mut Scratch) -> DVec3 {
    let before = controller.motion;
    go_ahead(controller, context, scratch);
    std::mem::replace(&mut controller.motion, before).position
}

/// Takes it now to where its next move would start. For a call that comes between a pose and that move.
pub(crate) fn go_ahead(controller: &mut Controller, context: &Context, scratch: &mut Scratch) {
    let (platforms, ride) = (context.scene.platforms(), controller.motion.ride);
    if ride.round != platforms.colliders.round() || ride.push != Vec3::ZERO {
        let platform = platforms.get(controller.platform()).filter(|platform| platform.moved_since(ride.round));
        let (mut context, flags) = (context.for_mask(0), controller.flags);
        context.dt = platform.map_or(0.0, |platform| platform.leg.seconds);
        controller.flags &= !CHARACTER_DEBUG_RAYS;
        follow_frame(controller, &context, scratch, true);
        let ride = &mut controller.motion.ride;
        controller.flags = flags;
        ride.end_move();
    }
}

/// Metres that its frame has gone by its velocity alone in this tick or move.
#[inline]
pub(crate) fn coasted(controller: &Controller) -> Vec3 {
    controller.motion.ride.velocity * controller.motion.ride.coast_time
}

/// Adrift, its frame keeps time with the platform that it left. If it went on smoothly while a host posed that less
/// often than it moves, the deck would jump to and fro under it.
fn coast_time(ride: &Ride, left: &Platform, dt: f32) -> f32 {
    const ROUNDING: f32 = 1.001;
    match left.leg.round > ride.seen() {
        // Only the last of several legs is known.
        true if ride.new_rounds > 1 => max(dt, left.leg.seconds),
        true => left.leg.seconds,
        false if ride.velocity_left > 0.0 && dt * ROUNDING < left.leg.seconds => 0.0,
        false => dt,
    }
}

#[inline(never)]
fn follow_frame(controller: &mut Controller, context: &Context, scratch: &mut Scratch, is_pose_due: bool) {
    let (platforms, seen) = (context.scene.platforms(), controller.motion.ride.round);
    controller.motion.ride.catch_up(seen, platforms.colliders.round());
    let platform = platforms.get(controller.platform());
    let (platform, mut yaw) = (platform.as_ref(), 0.0);
    let (adrift, ride) = (controller.is_adrift(), &mut controller.motion.ride);
    ride.coast_time = match platform {
        Some(left) if adrift && is_pose_due && left.leg.seconds > 0.0 => coast_time(ride, left, context.dt),
        _ if adrift || ride.platform != 0 && platform.is_none() => context.dt,
        _ => 0.0,
    };
    let (owed, anchor) = (std::mem::take(&mut ride.push), ride.anchor);
    let extra = (coasted(controller) + owed).as_dvec3();
    let mut carry = Carry { platform: None, extra, seen, is_pushed: !controller.has(CHARACTER_NO_PUSH_BY_PLATFORMS) };

    let is_carried = platform.is_some_and(|platform| !adrift && rides(controller, platform));
    if let Some(platform) = platform.filter(|platform| is_carried && anchor != platform.pose) {
        yaw = turn_with(controller, anchor.turn_to(&platform.pose));
        carry.platform = platform.moved_since(seen).then_some(platform);
        // Other colliders remember only their last leg, so the legs that it has missed are swept past scenery alone.
        let caught_up = if carry.platform.is_some() { platform.leg.from } else { platform.pose };
        let missed = anchor.travel(&caught_up, controller.lower_centre());
        if controller.motion.ride.teleports != platform.leg.teleports {
            let motion = &mut controller.motion;
            motion.position = displaced(motion.position, missed);
            (motion.previous_position, motion.fresh) = (motion.position, true);
        } else if anchor != caught_up {
            sweep(controller, context, scratch, Carry { platform: None, extra: missed, seen, is_pushed: false });
        }
    }
    controller.motion.ride.swept = sweep(controller, context, scratch, carry).as_vec3() - owed;
    face_with_platform(controller, yaw, context, scratch);

    let (centre, ride) = (controller.lower_centre(), &mut controller.motion.ride);
    match platform {
        Some(left) if adrift && left.leg.round > seen => ride.expect_pose(left, context.dt),
        Some(platform) if !adrift && (anchor != platform.pose || platform.leg.round > seen) => {
            ride.board(platform, centre, is_carried, context.dt);
        }
        _ => {}
    }
}

#[inline(always)]
fn sweep(controller: &mut Controller, context: &Context, scratch: &mut Scratch, carry: Carry) -> DVec3 {
    // Most characters are on still ground, far from whatever has moved.
    if carry.platform.is_none() && carry.extra == DVec3::ZERO && controller.rules.shape.is_none() {
        let body = controller.frame().box_to_world(controller.rules.capsule.bounds());
        if controller.cache.has_no_mover_in(&body, &context.scene.colliders) {
            return DVec3::ZERO;
        }
    }
    sweep_past_movers(controller, context, scratch, carry)
}

#[inline(never)]
fn sweep_past_movers(controller: &mut Controller, context: &Context, scratch: &mut Scratch, carry: Carry) -> DVec3 {
    let mut movers = std::mem::take(&mut scratch.pushers);
    let (went, crusher) = collide::carry(&mut controller.mover(context, scratch, None), carry, &mut movers);
    scratch.pushers = movers;
    controller.motion.ride.crusher = controller.motion.ride.crusher.max(crusher);
    controller.motion.position = displaced(controller.motion.position, went);
    went
}

/// Turns its footing with its platform, and returns the radians of that about its up.
pub(crate) fn turn_with(controller: &mut Controller, turn: DQuat) -> f32 {
    if turn == DQuat::IDENTITY {
        return 0.0;
    }
    let motion = &mut controller.motion;
    motion.ride.yaw = 2.0 * libm::atan2(turn.xyz().dot(motion.up.as_dvec3()), turn.w) as f32;
    let turn = turn.as_quat();
    (motion.footing.normal, motion.footing.point) = (turn * motion.footing.normal, turn * motion.footing.point);
    motion.ride.yaw
}

#[inline]
pub(crate) fn face_with_platform(controller: &mut Controller, yaw: f32, context: &Context, scratch: &mut Scratch) {
    if yaw != 0.0 && !controller.has(CHARACTER_NO_PLATFORM_TURN) {
        turn_by(controller, libm::remainderf(yaw, std::f32::consts::TAU), context, scratch);
    }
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
