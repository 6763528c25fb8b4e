//! The two ends of every tick and move, which all modes share.

use super::{Context, Controller, ride};
use crate::collide::{Outcome, Scratch};
use crate::record::*;

/// Metres of step offset that nobody could see, and that are dropped so that a character can come to rest.
const UNSEEN_OFFSET: f32 = 1e-5;

/// Turns it to its up, and lets platforms carry and push it.
#[inline]
pub(crate) fn begin(controller: &mut Controller, context: &Context, scratch: &mut Scratch) {
    let motion = &mut controller.motion;
    motion.last_direction = motion.blocked_direction();
    (motion.previous_position, motion.previous_up) = (motion.position, motion.up);
    if let Some(extras) = &mut controller.extras {
        extras.rays.clear();
        extras.report = Default::default();
    }
    if let Some(up) = controller.wanted_up(context.gravity).filter(|&up| up != controller.motion.up) {
        // Turning about the lower centre keeps the gap to the ground.
        controller.motion.position = controller.lower_centre() - (up * controller.rules.desc.radius).as_dvec3();
        controller.motion.up = up;
    }
    ride::follow(controller, context, scratch);
}

/// Makes a mode's outcome the character's state.
#[inline(always)]
pub(crate) fn commit(controller: &mut Controller, context: &Context, outcome: &Outcome) {
    let motion = &mut controller.motion;
    let (before, now) = (motion.footing.id, outcome.footing.id);
    let newly_crushed = outcome.crushed_by.filter(|_| motion.flags & STATE_CRUSHED == 0);
    motion.position = displaced(motion.position, outcome.displacement);
    (motion.velocity, motion.slide) = (outcome.velocity, outcome.slide);
    (motion.footing, motion.wall_normal) = (outcome.footing, outcome.wall_normal);
    motion.flags = outcome.flags | if std::mem::take(&mut motion.fresh) { STATE_TELEPORTED } else { 0 };
    motion.last_direction = [0; 3];
    smooth_step(controller, outcome.pop, context.dt);
    if before != now {
        ride::change_platform(controller, context, before != 0);
        if outcome.ignores_momentum {
            controller.motion.velocity = outcome.velocity;
        }
    }
    if let Some(extras) = &mut controller.extras {
        let report = &mut extras.report;
        report.left = (before != 0 && now == 0).then_some(before);
        report.landed = outcome.impact.filter(|_| before == 0 && now != 0);
        (report.stepped, report.crushed) = (outcome.stepped, newly_crushed);
    }
}

#[inline]
fn smooth_step(controller: &mut Controller, pop: f32, dt: f32) {
    let (desc, offset) = (&controller.rules.desc, &mut controller.motion.step_offset);
    if desc.step_smoothing_time == 0.0 {
        *offset = 0.0;
    } else if pop != 0.0 || *offset != 0.0 {
        let most = desc.step_height.max(desc.snap_distance).max(desc.radius);
        *offset = (*offset * libm::exp2f(-dt / desc.step_smoothing_time) - pop).clamp(-most, most);
        if offset.abs() < UNSEEN_OFFSET {
            *offset = 0.0;
        }
    }
}
