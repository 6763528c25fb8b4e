//! Changing reference frame, and the velocities and displacements that go from one to another.
//!
//! A mode works in the frame. Between moves, a character that is adrift keeps its velocity in the world's instead,
//! as hosts give and read it.

use super::ride::conveyed;
use super::{Context, Controller, Hold, Ride};
use crate::collide::{LEANING, Scratch};
use crate::geometry::Contact;
use crate::math::{Aabb, max};
use crate::record::*;
use crate::scene::{Platform, SOURCE_MOVER};
use glam::Vec3;

/// The share of a frame's travel that rounding can leave over when it is taken from a displacement.
const ROUNDING: f32 = 1e-6;
/// Metres into the skin at which scenery counts as met. The move itself is stopped by anything that it touches.
const GRAZE: f32 = 1e-5;

/// `whole` less what its frame goes in `dt`. A level or upright part that is only rounding would press it on whatever it
/// touches, and is left out.
#[inline]
pub(crate) fn less_drift(controller: &Controller, whole: Vec3, dt: f32) -> Vec3 {
    let (travel, up) = (controller.drift() * dt, controller.motion.up);
    if travel == Vec3::ZERO {
        return whole;
    }
    let real = |part: Vec3| if part.length() < ROUNDING * travel.length() { Vec3::ZERO } else { part };
    real((whole - travel).reject_from_normalized(up)) + real((whole - travel).project_onto_normalized(up))
}

/// How far it has been kept from going with its frame. In the air nothing holds it where it was put, so its move makes
/// that up, and meets whatever was in the way.
#[inline]
pub(crate) fn leeway(controller: &Controller) -> Vec3 {
    let Ride { swept, coast_time, .. } = controller.motion.ride;
    if controller.is_adrift() { -less_drift(controller, swept, coast_time) } else { Vec3::ZERO }
}

/// If a move in the air will meet something that stands still, the frame loses its speed towards or away from that.
/// The move then loses just what it would in the world's frame, and none of it comes back later.
/// Returns the velocity that is the character's own from now on.
#[inline(never)]
pub(crate) fn meet_scenery(
    controller: &mut Controller,
    displacement: Vec3,
    context: &Context,
    scratch: &mut Scratch,
) -> Vec3 {
    let Ride { velocity, velocity_left, .. } = controller.motion.ride;
    let (seen, up) = (controller.motion.ride.seen(), controller.motion.up);
    let (scene, platforms) = (context.scene, context.scene.platforms());
    let left = platforms.get(controller.platform());
    let between_poses = velocity_left > 0.0 && left.is_some_and(|left| left.leg.round <= seen);
    let least_ground_y = controller.rules.least_ground_y;

    let mut probe = controller.probe(context, &mut scratch.workspace);
    let delta = probe.frame.vector_to_local(displacement);
    (probe.filter.moved_by, probe.rays) = (seen, None);
    probe.ignore(if between_poses { SOURCE_MOVER } else { 0 });
    probe.begin(Aabb::spanning(Vec3::ZERO, delta));
    let is_still = |contact: &Contact| {
        let has_moved = |id| platforms.get(id).is_some_and(|it| it.moved_since(seen));
        scene.proxies.get(contact.source.id).is_none_or(|it| it.platform == 0 && !has_moved(it.id))
    };
    let mut meet = |from, way| probe.sweep_cutting(GRAZE, RAY_MOVE, from, way).filter(|(_, it)| is_still(it));
    let Some((time, contact)) = meet(Vec3::ZERO, delta) else { return Vec3::ZERO };
    let is_cornered = meet(delta * time, delta.reject_from_normalized(contact.normal) * (1.0 - time)).is_some();
    let normal = probe.frame.vector_to_world(contact.normal);
    let kept = match contact.normal.y {
        // On still ground, or in a corner, the frame ends.
        y if y >= least_ground_y || is_cornered => Vec3::ZERO,
        // A steep slope is a wall to the level part of a move, so the frame must not carry it up one either.
        y if y > LEANING => velocity.project_onto(normal.cross(up)),
        _ => velocity.reject_from_normalized(normal),
    };
    controller.motion.ride.velocity = kept;
    velocity - kept
}

/// Takes the velocity that a move has left it with, which is in the frame where it began, into the one where it ends.
/// `left` is the ground that it began on, and with `is_exact` that velocity stands. Returns what the change adds to its speed into the ground.
#[inline(never)]
pub(crate) fn settle(controller: &mut Controller, context: &Context, left: u64, is_exact: bool) -> f32 {
    let (platforms, before) = (context.scene.platforms(), controller.motion.ride);
    let (was_grounded, old_platform) = (left != 0, if before.platform != 0 { before.platform } else { left });
    let (grounded, old) = (controller.is_grounded(), before.platform_velocity());
    let stays = match before.hold {
        Hold::Attached | Hold::Held => true,
        // It waits for the pose that tells it the collider's velocity.
        Hold::Boarding => !grounded && old == Vec3::ZERO && before.velocity_left > 0.0,
        Hold::Free => false,
    };
    if stays && platforms.get(before.platform).is_some() {
        return 0.0;
    }
    // Still on the same head.
    if grounded && left == controller.motion.footing.id && before.hold == Hold::Free {
        return 0.0;
    }
    let Ride { round, new_rounds, yaw, push, .. } = before;
    controller.motion.ride = Ride { round, new_rounds, yaw, push, ..Ride::default() };
    let keeps_momentum = !controller.has(CHARACTER_NO_PLATFORM_MOMENTUM);
    if !grounded {
        let jumped_off = was_grounded && (!keeps_momentum || is_exact);
        if !jumped_off && old != Vec3::ZERO {
            let motion = &mut controller.motion;
            motion.ride = Ride { velocity: old, platform: old_platform, ..motion.ride };
            (motion.ride.velocity_left, motion.velocity) = (before.velocity_left, motion.velocity + old);
        } else if context.scene.figures.get(old_platform).is_some_and(|figure| figure.carries) {
            // It is a rider until it lands, or it would be in the way of a carrier that sets off meanwhile.
            controller.motion.ride.platform = old_platform;
        }
        return 0.0;
    }

    // One that stands on another's head rides what that one does.
    let under = context.scene.proxies.get(controller.motion.footing.id).filter(|under| !under.carries);
    controller.motion.ride.platform = under.map_or(0, |under| under.platform);
    if let Some(platform) = &platforms.get(controller.platform()) {
        let on_its_way =
            platform.leg.round > before.seen() || platform.id == old_platform && before.velocity_left > 0.0;
        let carries = !controller.has(CHARACTER_NO_CARRY)
            && !platform.slips_under(controller.rules.desc.mass, controller.rules.height);
        let (centre, moving) = (controller.lower_centre(), on_its_way && carries);
        controller.motion.ride.board(platform, centre, moving, context.dt);
        conveyed(controller, &Context::new(context.scene, context.gravity, 0.0));
    }
    if before.hold == Hold::Boarding && old == Vec3::ZERO {
        return 0.0;
    }
    let motion = &mut controller.motion;
    let (new, normal) = (motion.ride.platform_velocity(), motion.footing.normal);
    if !was_grounded && !is_exact {
        // It stays on the ground, so only what is along the ground counts.
        let level = if keeps_momentum { old - new } else { Vec3::ZERO }.reject_from_normalized(motion.up);
        let along = level - motion.up * (level.dot(normal) / max(motion.up.dot(normal), 0.01));
        motion.velocity = (motion.velocity + along).clamp_length_max(LIMITS.speed);
    }
    (new - old).dot(normal)
}

/// Leaves it in the world's frame, with the velocity that it has there. It must be adrift.
pub(crate) fn drop_frame(controller: &mut Controller) {
    let ride = &mut controller.motion.ride;
    (ride.velocity, ride.velocity_left, ride.platform) = (Vec3::ZERO, 0.0, 0);
}

/// Makes a collider's frame its own, and keeps the velocity that it had in the last.
pub(crate) fn attach(controller: &mut Controller, platform: &Platform) {
    let (centre, same) = (controller.lower_centre(), controller.platform() == platform.id && !controller.is_adrift());
    controller.motion.velocity = controller.own_velocity();
    let ride = &mut controller.motion.ride;
    (ride.hold, ride.platform) = (Hold::Attached, platform.id);
    if !same {
        enter(ride, platform, centre);
    }
}

/// Starts to ride a platform between two moves. A leg that it has not yet applied will carry it.
fn enter(ride: &mut Ride, platform: &Platform, centre: glam::DVec3) {
    let is_pending = platform.moved_since(ride.round);
    ride.board(platform, centre, is_pending, 0.0);
    if is_pending {
        ride.anchor = platform.leg.from;
    }
}

/// Gives it its ground's frame again, or in the air lets it go on with the velocity of the one that it leaves.
pub(crate) fn detach(controller: &mut Controller, context: &Context) {
    let (centre, left) = (controller.lower_centre(), controller.platform());
    if std::mem::take(&mut controller.motion.ride.hold) == Hold::Free {
        return;
    }
    if !controller.is_grounded() {
        settle(controller, context, left, false);
        return;
    }
    let ride = &mut controller.motion.ride;
    ride.platform = 0;
    match &context.scene.platforms().get(controller.motion.footing.id) {
        Some(ground) if ground.id != left => enter(ride, ground, centre),
        _ => {}
    }
}

/// After a teleport, leaves it at rest in a collider's frame.
pub(crate) fn arrive_in(controller: &mut Controller, platform: &Platform, hold: Hold) {
    let (centre, ride) = (controller.lower_centre(), &mut controller.motion.ride);
    (ride.hold, ride.platform) = (hold, platform.id);
    ride.board(platform, centre, false, 0.0);
    ride.expect_pose(platform, 0.0);
}

/// Makes the collider that its mode holds its frame, unless the host has attached it. Its velocity in the world stays.
pub(crate) fn hold(controller: &mut Controller, platform: &Platform, dt: f32) {
    let (before, same) = (controller.motion.ride, controller.platform() == platform.id);
    if before.hold == Hold::Attached || before.hold == Hold::Held && same {
        return;
    }
    let (own, old, centre) = (controller.own_velocity(), before.platform_velocity(), controller.lower_centre());
    let ride = &mut controller.motion.ride;
    (ride.hold, ride.platform, ride.surface_velocity) = (Hold::Held, platform.id, Vec3::ZERO);
    ride.board(platform, centre, platform.leg.round > before.seen() || same && before.velocity_left > 0.0, dt);
    let change = if before.hold == Hold::Boarding && old == Vec3::ZERO { old } else { old - ride.velocity };
    controller.motion.velocity = (own + change).clamp_length_max(LIMITS.speed);
}

/// Ends that, before or after a move: it has its ground's frame again, or goes on with the one that it leaves.
pub(crate) fn let_go(controller: &mut Controller, context: &Context) {
    let Ride { hold, platform, crusher, .. } = controller.motion.ride;
    if hold == Hold::Held {
        controller.motion.ride.hold = Hold::Free;
        settle(controller, context, if controller.is_grounded() { 0 } else { platform }, false);
        controller.motion.ride.crusher = crusher;
    }
}
