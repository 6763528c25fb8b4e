//! Holding still where each move would only undo the one before.
//!
//! Between a leaning wall and a change of ground, or on rubble that can be stepped onto but not stood on, each of two
//! places can lead to the other. No rule about one move's planes sees that, so the moves to come are tried.

use crate::character::{Context, Controller, Motion};
use crate::collide::{Outcome, Request, Scratch, Touches};
use crate::record::*;
use glam::{DVec3, Vec3};

/// Metres: nobody sees less.
const LEAST_ROCKING: f64 = 2e-4;
/// Fewer turns back than this in a row are a stumble, after which it gets on. To hold it still there would be a snag.
const TURNS_OF_ROCKING: usize = 3;

#[inline(always)]
fn is_pressing(flags: u32) -> bool {
    flags & (STATE_ON_WALL | STATE_ON_CEILING) != 0 && flags & STATE_GROUNDED != 0
}

/// By more than 120°.
fn turns_back(first: DVec3, second: DVec3) -> bool {
    second.length() > LEAST_ROCKING && first.dot(second) < -0.5 * first.length() * second.length()
}

impl Motion {
    /// The direction of its last move if that was blocked, roughly, and otherwise zero.
    #[inline(always)]
    pub fn blocked_direction(&self) -> [i8; 3] {
        if !is_pressing(self.flags) || self.position == self.previous_position {
            return [0; 3];
        }
        let step = self.position - self.previous_position;
        (step * (127.0 / step.abs().max_element())).to_array().map(|part| part as i8)
    }

    fn last_heading(&self) -> DVec3 {
        self.last_direction.map(f64::from).into()
    }

    /// Whether it was blocked, and does not go on the way that it was going.
    #[inline(always)]
    pub(super) fn may_be_rocking(&self, outcome: &Outcome) -> bool {
        is_pressing(self.flags)
            && outcome.flags & STATE_GROUNDED != 0
            && outcome.displacement.length_squared() > LEAST_ROCKING * LEAST_ROCKING
            && outcome.displacement.dot(self.last_heading()) <= 0.0
    }
}

/// The outcome, or standing still if the same request would go on to rock it.
#[cold]
pub(crate) fn unless_rocking(
    controller: &mut Controller,
    context: &Context,
    asked: (Request, Vec3),
    outcome: Outcome,
    scratch: &mut Scratch,
) -> Outcome {
    let (motion, touches) = (controller.motion, controller.touches.clone());
    let held = try_ahead(controller, context, asked, outcome, scratch);
    controller.motion = motion;
    let (outcome, touches) = held.unwrap_or((outcome, touches));
    controller.touches = touches;
    outcome
}

/// Makes the moves that would follow `last`. If it rocks, returns what standing still against the obstacle gives.
fn try_ahead(
    controller: &mut Controller,
    context: &Context,
    (request, extra): (Request, Vec3),
    mut last: Outcome,
    scratch: &mut Scratch,
) -> Option<(Outcome, Touches)> {
    let Motion { position, up, footing, .. } = controller.motion;
    // What followed the old ground's slope would be a take-off from the new.
    let climb = up * request.displacement.dot(up).max(0.0);
    let request = Request { displacement: request.displacement - climb, ..request };
    let turns = usize::from(turns_back(controller.motion.last_heading(), last.displacement));
    let (mut held, mut regains_ground) = (None, false);
    for _ in turns..TURNS_OF_ROCKING {
        controller.motion.position += last.displacement;
        (controller.motion.footing, controller.motion.flags) = (last.footing, last.flags);
        if held.is_none() && is_pressing(last.flags) {
            let (Outcome { flags, wall_normal, crushed_by, .. }, mut touches) = (last, controller.touches.clone());
            touches.iter_mut().for_each(|touch| touch.shift((controller.motion.position - position).as_vec3()));
            held = Some((Outcome { flags, wall_normal, crushed_by, footing, ..Outcome::default() }, touches));
        }
        let mut mover = controller.mover(context, scratch, None);
        mover.run(request, extra);
        let next = mover.finish();
        if next.flags & STATE_GROUNDED == 0 || !turns_back(last.displacement, next.displacement) {
            return None;
        }
        regains_ground |= next.footing.id == footing.id;
        last = next;
    }
    held.filter(|_| regains_ground)
}
