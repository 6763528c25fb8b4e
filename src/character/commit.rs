//! The two ends of every tick and move, which all modes share.

use super::facing::tipped;
use super::{Context, Controller, frame, ride};
use crate::collide::{Outcome, Scratch, grow_from_base, turn as turn_parts};
use crate::record::*;
use glam::Vec3;

/// Metres of step offset that nobody could see, and that are dropped so that a character can come to rest.
const UNSEEN_OFFSET: f32 = 1e-5;

/// Turns it to its up, and lets platforms carry and push it.
#[inline(always)]
pub(crate) fn begin(controller: &mut Controller, context: &Context, scratch: &mut Scratch) {
    let motion = &mut controller.motion;
    (motion.previous_position, motion.previous_up, motion.turned) = (motion.position, motion.up, 0.0);
    if let Some(extras) = &mut controller.extras {
        extras.rays.clear();
        extras.report = Default::default();
    }
    if let Some(up) = controller.wanted_up(context.gravity).filter(|&up| up != controller.motion.up) {
        turn(controller, up, context, scratch);
    }
    ride::follow(controller, context, scratch);
}

/// Turns it about its lower centre, which keeps the gap to the ground. With no room it keeps the up that it has.
#[inline(never)]
fn turn(controller: &mut Controller, up: Vec3, context: &Context, scratch: &mut Scratch) {
    let (before, rules, axes) = (controller.motion, &controller.rules, controller.axes_in_frame());
    // A turn that stays within the skin is left to the move's own recovery.
    let arm = if rules.shape.is_some() { rules.reach + rules.height } else { rules.capsule.length };
    let swing = arm * up.distance(before.up);
    let is_free = before.fresh || swing <= rules.desc.skin && (before.flags & STATE_STUCK == 0 || swing == 0.0);
    let (touches, context) = (controller.touches.clone(), &context.for_mask(0));
    let mut shift = Some(Vec3::ZERO);
    if !is_free && rules.shape.is_some() {
        let mut mover = controller.mover(context, scratch, None);
        let to = mover.probe.frame.vector_to_local(up);
        let (axis, angle) = (Vec3::Y.cross(to).normalize_or(axes.z_axis), libm::atan2f(to.with_y(0.0).length(), to.y));
        mover.ignore_ground();
        shift = (turn_parts(&mut mover, axes, axis, angle) == angle).then(|| mover.outcome.displacement.as_vec3());
    }
    controller.motion.position = controller.lower_centre() - (up * controller.rules.centre).as_dvec3();
    (controller.motion.up, controller.motion.facing) = (up, tipped(before.facing, before.up, up));
    if !is_free && controller.rules.shape.is_none() {
        shift = grow_from_base(&mut controller.mover(context, scratch, None));
    }
    match shift {
        Some(shift) => controller.motion.position = displaced(controller.motion.position, shift.as_dvec3()),
        None => (controller.motion, controller.touches) = (before, touches),
    }
}

/// Makes a mode's outcome the character's state.
#[inline(always)]
pub(crate) fn commit(controller: &mut Controller, context: &Context, outcome: &Outcome) {
    let motion = &mut controller.motion;
    let (before, now) = (motion.footing.id, outcome.footing.id);
    let crushed_by = outcome.crushed_by.or((motion.ride.crusher != 0).then_some(motion.ride.crusher));
    let newly_crushed = crushed_by.filter(|_| motion.flags & STATE_CRUSHED == 0);
    motion.ride.end_move();
    motion.position = displaced(motion.position, outcome.displacement);
    (motion.velocity, motion.slide) = (outcome.velocity, outcome.slide);
    (motion.footing, motion.wall_normal) = (outcome.footing, outcome.wall_normal);
    motion.flags = outcome.flags | if std::mem::take(&mut motion.fresh) { STATE_TELEPORTED } else { 0 };
    motion.flags |= if crushed_by.is_some() { STATE_CRUSHED } else { 0 };
    motion.blocked_by = outcome.blocked_by as u8;
    smooth_step(controller, outcome.pop, context.dt);
    let changes = before != now || controller.motion.ride.platform != 0;
    let closing = if changes { frame::settle(controller, context, before, outcome.ignores_momentum) } else { 0.0 };
    if let Some(extras) = &mut controller.extras {
        let report = &mut extras.report;
        report.left = (before != 0 && now == 0).then_some(before);
        report.landed = outcome.impact.filter(|_| before == 0 && now != 0).map(|speed| (speed + closing).max(0.0));
        (report.stepped, report.crushed) = (outcome.stepped, newly_crushed);
    }
}

#[inline]
fn smooth_step(controller: &mut Controller, pop: f32, dt: f32) {
    let (desc, offset) = (&controller.rules.desc, &mut controller.motion.step_offset);
    if desc.step_smoothing_time == 0.0 {
        *offset = 0.0;
    } else if pop != 0.0 || *offset != 0.0 {
        let most = desc.step_height.max(desc.snap_distance).max(controller.rules.centre - controller.rules.lowest);
        *offset = (*offset * libm::exp2f(-dt / desc.step_smoothing_time) - pop).clamp(-most, most);
        if offset.abs() < UNSEEN_OFFSET {
            *offset = 0.0;
        }
    }
}
