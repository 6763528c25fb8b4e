//! Walking, falling and jumping.

use super::motor::{self, Intent, Up, WorldUp, accelerate, along_slope};
use crate::character::{Context, Control, Controller, Motion, commit, ride};
use crate::collide::{self, Glide, Hook, Outcome, Pass, Request, Scratch, Start, Step};
use crate::math::{Aabb, Frame, max, min};
use crate::record::*;
use glam::Vec3;
use std::num::NonZeroU32;

/// Metres per second by which it must outpace the ground to leave it. Less is rounding in the slope.
pub(super) const TAKE_OFF: f32 = 1e-3;

#[inline(never)]
pub(super) fn advance(
    controller: &mut Controller,
    intent: Intent,
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    let mut request = match intent {
        Intent::Wish(wish) => request(controller, wish, context),
        Intent::Move(displacement) if controller.has(CHARACTER_MOVE_IN_PASSES) => {
            return move_in_passes(controller, displacement, context, scratch, hook);
        }
        Intent::Move(displacement) => motor::request_move(controller, displacement, context.dt),
    };
    let (extra, _) = motor::outside_push(controller, &mut request, context, scratch);
    travel_inlined(controller, request, extra, context, scratch, hook);
}

/// It never glides, since that goes by the ground of its last move.
#[inline(never)]
fn move_in_passes(
    controller: &mut Controller,
    way: Vec3,
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    let mut request = motor::request_move(controller, way, context.dt);
    let (extra, _) = motor::outside_push(controller, &mut request, context, scratch);
    if controller.rules.step_mode != STEP_LIFT || !lift_onto_step(controller, request, extra, context, scratch) {
        motor::sweep(controller, (request, extra), context, scratch, hook, &|mover| mover.pass = Pass::Across);
    }
}

/// The motor, gravity and the jump, for one tick.
#[inline(always)]
pub(super) fn request(controller: &mut Controller, wish: Vec3, context: &Context) -> Request {
    request_with(controller, wish, context, |controller, velocity, wish| {
        accelerate(controller, velocity, wish, None, context.dt)
    })
}

/// `in_air` takes its level velocity and wish, and gives that velocity after a tick in the air, and the displacement.
#[inline(always)]
pub(super) fn request_with(
    controller: &mut Controller,
    wish: Vec3,
    context: &Context,
    in_air: impl Fn(&Controller, Vec3, Vec3) -> (Vec3, Vec3),
) -> Request {
    match controller.motion.up {
        Vec3::Y => request_along(WorldUp, controller, wish, context, in_air),
        up => request_along(up, controller, wish, context, in_air),
    }
}

#[inline(always)]
fn request_along(
    up: impl Up,
    controller: &mut Controller,
    wish: Vec3,
    context: &Context,
    in_air: impl Fn(&Controller, Vec3, Vec3) -> (Vec3, Vec3),
) -> Request {
    let (dt, velocity, normal) = (context.dt, controller.own_velocity(), controller.motion.footing.normal);
    // A slide is out of its hands: if it could be braked, its speed would depend on the tick rate.
    let slide = controller.motion.slide;
    let flatten = |v: Vec3| up.flatten(v);
    let wish = along_slope(controller, flatten(wish));
    let gravity = controller.gravity(context.gravity);
    let mut climb = up.along(velocity);
    // Whatever lifts it faster than the slope does, such as an impulse, takes it off the ground.
    let walking =
        controller.is_grounded() && (climb <= TAKE_OFF || climb <= up.slope_rate(normal, flatten(velocity)) + TAKE_OFF);
    let (mut level, mut across) = if walking {
        let (grip, speed_scale) = motor::surface(controller, &context.scene.colliders);
        accelerate(controller, flatten(velocity - slide), wish * speed_scale, Some(grip), dt)
    } else {
        in_air(controller, flatten(velocity - slide), wish)
    };
    if walking {
        climb = up.slope_rate(normal, level);
    } else {
        // With an up of its own, nothing else stops a fall sideways from speeding up for ever.
        level = (level + flatten(gravity) * dt).clamp_length_max(LIMITS.speed);
        across += flatten(gravity) * (0.5 * dt * dt);
    }
    let jumped = jump(controller, &mut climb, walking, dt);
    if jumped && walking {
        // This tick is spent in the air, where the ground cannot brake it.
        (level, across) = in_air(controller, flatten(velocity - slide), wish);
    }

    // When its up has just turned, its ground can be as steep as a wall, and the climb along that has no bound.
    let terminal = max(min(climb, -controller.rules.desc.terminal_speed), -2.0 * LIMITS.speed);
    let end_climb = min(max(climb + up.along(gravity) * dt, terminal), 2.0 * LIMITS.speed);
    let control = &mut controller.motion.control;
    if control.rising {
        control.jump_climb = max(0.0, end_climb - (climb - control.jump_climb));
        control.rising = control.jump_climb > 0.0;
    }
    let rise =
        if walking && !jumped { up.slope_rate(normal, across) } else { climb * dt } + (end_climb - climb) * (0.5 * dt);
    Request { displacement: up.raised(across, rise), velocity: up.raised(level, end_climb), heading: wish * dt, slide }
}

/// Starts or cuts a jump by changing `climb`. Returns whether one started.
#[inline]
fn jump(controller: &mut Controller, climb: &mut f32, walking: bool, dt: f32) -> bool {
    let (desc, control) = (&controller.rules.desc, &mut controller.motion.control);
    if walking && !control.jump_pressed && control.buffer_left == 0.0 {
        (control.coyote_left, control.rising, control.jump_climb) = (desc.coyote_time, false, 0.0);
        return false;
    }
    let pressed = std::mem::take(&mut control.jump_pressed);
    control.buffer_left = if pressed { desc.jump_buffer_time } else { max(0.0, control.buffer_left - dt) };
    let jumps = (pressed || control.buffer_left > 0.0) && (walking || control.coyote_left > 0.0);
    control.coyote_left = if walking { desc.coyote_time } else { max(0.0, control.coyote_left - dt) };
    control.rising &= *climb > 0.0 && !walking;
    control.jump_climb = if control.rising { min(control.jump_climb, *climb) } else { 0.0 };
    if jumps {
        let thrown = if walking { 0.0 } else { max(0.0, *climb) };
        // Running uphill, it must still outpace the slope.
        *climb = max(desc.jump_speed, *climb + if walking { 0.5 * desc.jump_speed } else { 0.0 });
        control.jump_climb = *climb - thrown;
        (control.buffer_left, control.coyote_left, control.rising) = (0.0, 0.0, true);
        if let Some(extras) = &mut controller.extras {
            extras.report.jumped = Some(*climb);
        }
    }
    if control.rising && !control.jump_held {
        *climb = (*climb - control.jump_climb) + control.jump_climb * desc.jump_release_factor;
        control.rising = false;
    }
    jumps
}

/// Starts a jump that needs no ground, with this level velocity. Letting go cuts it like any other.
pub(super) fn leap(controller: &mut Controller, level: Vec3, speed: f32) {
    let up = controller.motion.up;
    let thrown = max(0.0, controller.own_velocity().dot(up));
    let climb = max(speed, thrown);
    controller.set_own_velocity(level + up * climb);
    let control = &mut controller.motion.control;
    *control = Control { rising: true, jump_climb: climb - thrown, ..control.at_rest() };
    if let Some(extras) = &mut controller.extras {
        extras.report.jumped = Some(climb);
    }
}

/// Makes the move and commits it. `extra` is a displacement that is no part of its velocity.
#[inline(never)]
pub(super) fn travel(
    controller: &mut Controller,
    request: Request,
    extra: Vec3,
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    travel_inlined(controller, request, extra, context, scratch, hook);
}

/// Each copy of this takes 20 KB, so only a plain walk has its own.
#[inline(always)]
fn travel_inlined(
    controller: &mut Controller,
    request: Request,
    extra: Vec3,
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    if controller.rules.shape.is_some() {
        travel_as_shape(controller, (request, extra), context, scratch, hook);
    } else if controller.rules.step_mode != STEP_LIFT || !lift_onto_step(controller, request, extra, context, scratch) {
        glide_or_sweep::<false>(controller, (request, extra), context, scratch, hook);
    }
}

/// Out of line, so that a capsule's glide shares no registers with it.
#[cold]
#[inline(never)]
fn travel_as_shape(
    controller: &mut Controller,
    wish: (Request, Vec3),
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    glide_or_sweep::<true>(controller, wish, context, scratch, hook);
}

#[inline(always)]
fn glide_or_sweep<const IS_SHAPED: bool>(
    controller: &mut Controller,
    (request, extra): (Request, Vec3),
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    let (centre, up) = (controller.lower_centre(), controller.motion.up);
    // The usual up has a copy of its own, in which no vector is turned.
    let glided = if up == Vec3::Y && !IS_SHAPED {
        glide::<IS_SHAPED>(
            controller,
            (&request, extra),
            &Frame::new(centre, Vec3::Y),
            context,
            scratch,
            hook.is_some(),
        )
    } else {
        glide_turned::<IS_SHAPED>(controller, (request, extra), context, scratch, hook.is_some())
    };
    if let Err(gathered) = glided {
        motor::sweep(controller, (request, extra), context, scratch, hook, &|it| it.gathered = gathered);
    }
}

/// `Ok` once it is committed. Otherwise it holds any region that has been gathered in vain.
type Glided = std::result::Result<(), Option<Aabb>>;

#[inline(never)]
fn glide_turned<const IS_SHAPED: bool>(
    controller: &mut Controller,
    (request, extra): (Request, Vec3),
    context: &Context,
    scratch: &mut Scratch,
    has_hook: bool,
) -> Glided {
    glide::<IS_SHAPED>(controller, (&request, extra), &controller.frame(), context, scratch, has_hook)
}

/// Tries the quickest way first. Each commits for itself, so that its outcome can stay in registers.
#[inline(always)]
fn glide<const IS_SHAPED: bool>(
    controller: &mut Controller,
    wish: (&Request, Vec3),
    frame: &Frame,
    context: &Context,
    scratch: &mut Scratch,
    has_hook: bool,
) -> Glided {
    let Motion { flags: state, blocked_by, ref footing, .. } = controller.motion;
    let start = Start { state, blocked_by: blocked_by.into(), footing };
    let glide =
        Glide::new::<IS_SHAPED>((&controller.rules, controller.flags, has_hook), start, frame, wish).ok_or(None)?;
    if !IS_SHAPED && glide.skims() {
        if let Some(outcome) = glide.over_mesh(controller.body_in(*frame, context, &mut scratch.workspace)) {
            commit(controller, context, &outcome);
            return Ok(());
        }
    } else if !IS_SHAPED
        && let Some(outcome) = controller.glide_in_clearing(&glide, frame, context, &mut scratch.workspace)
    {
        commit(controller, context, &outcome);
        return Ok(());
    }
    glide_over_patch::<IS_SHAPED>(controller, glide, context, scratch)
}

#[inline(never)]
fn glide_over_patch<const IS_SHAPED: bool>(
    controller: &mut Controller,
    glide: Glide,
    context: &Context,
    scratch: &mut Scratch,
) -> Glided {
    let outcome = glide.over_patch::<IS_SHAPED>(controller.body(context, &mut scratch.workspace))?;
    commit(controller, context, &outcome);
    Ok(())
}

/// Whether it is on the ground, and this displacement does not take it off.
pub(super) fn keeps_to_ground(controller: &Controller, displacement: Vec3) -> bool {
    let [normal, displacement] =
        [controller.motion.footing.normal, displacement].map(|v| controller.frame().vector_to_local(v));
    controller.is_grounded() && !collide::is_rising_from(normal, displacement)
}

/// The step ahead of it, if it wishes to go by `heading` in this tick. Other characters are no steps.
pub(crate) fn feel_for_step(
    controller: &mut Controller,
    heading: Vec3,
    context: &Context,
    scratch: &mut Scratch,
) -> Option<Step> {
    collide::find_step(controller.body(&context.for_mask(0), &mut scratch.workspace), heading, context.dt)
}

/// Makes the whole move if the step lift finds a step to climb, and returns whether it did.
#[inline(never)]
fn lift_onto_step(
    controller: &mut Controller,
    request: Request,
    extra: Vec3,
    context: &Context,
    scratch: &mut Scratch,
) -> bool {
    let feeling = keeps_to_ground(controller, request.displacement);
    let step = feeling.then(|| feel_for_step(controller, request.heading, context, scratch)).flatten();
    let Some(step) = step else { return false };
    let up = controller.motion.up;
    let mut mover = controller.mover(context, scratch, None);
    collide::travel_up_step(&mut mover, &step, request, extra, up);
    let outcome = mover.finish();
    commit(controller, context, &outcome);
    true
}

/// Whether its tick may well change nothing: it stands still, and has no wish or is pressed into a corner.
#[inline(always)]
pub(super) fn is_idle(controller: &Controller, wish: Vec3) -> bool {
    let Motion { velocity, flags, blocked_by, control, .. } = &controller.motion;
    let is_cornered =
        || flags & STATE_ON_WALL != 0 && u32::from(*blocked_by) != BLOCKED_CHARACTER && wish == control.wish;
    *velocity == Vec3::ZERO
        && (wish == Vec3::ZERO || is_cornered())
        && controller.is_grounded()
        && !controller.has(CHARACTER_DEBUG_RAYS)
}

/// An idle character's tick. If that changes no bit, the character rests: later ticks skip it.
#[inline(never)]
pub(super) fn stand(controller: &mut Controller, wish: Vec3, context: &Context, scratch: &mut Scratch) {
    let before = controller.motion;
    let mut request = request(controller, wish, context);
    let (extra, alone) = motor::outside_push(controller, &mut request, context, scratch);
    if controller.resting.is_some() && alone {
        controller.motion = before;
        return;
    }
    travel(controller, request, extra, context, scratch, None);
    let rests = alone && before == controller.motion && before.is_settled();
    controller.resting = NonZeroU32::new(context.dt.to_bits()).filter(|_| rests);
}

/// Brings it down onto ground within its snap distance, if there is any.
pub(crate) fn snap_to_ground(controller: &mut Controller, context: &Context, scratch: &mut Scratch) {
    let before = controller.motion;
    ride::go_ahead(controller, context, scratch);
    let (Motion { flags, blocked_by, wall_normal, fresh, .. }, velocity) =
        (controller.motion, controller.own_velocity());
    let mut mover = controller.mover(context, scratch, None);
    if collide::snap(&mut mover, velocity) {
        let outcome = mover.finish();
        let flags = outcome.flags | flags & !STATE_SLIDING;
        let wall_normal = if flags & STATE_ON_WALL != 0 { wall_normal } else { Vec3::ZERO };
        commit(controller, context, &Outcome { flags, blocked_by: blocked_by.into(), wall_normal, ..outcome });
        // A snap is no tick, so `STATE_TELEPORTED` lasts as long as it would have.
        controller.motion.fresh = fresh;
    } else {
        controller.motion = before;
    }
}
