//! A force-driven character's side of a tick: what its motor asks before the rigid bodies are stepped, and what it
//! makes of where they left it.
//!
//! The rigid-body solver's result stands only if it was at something else that the solver moves. Against scenery, fixed
//! or posed, a force has nothing to trade with, so there it is carried, pushed and moved as any character is.

use super::{fly, motor, walk};
use crate::character::{Context, Controller, Motion, begin, commit, facing, ride};
use crate::collide::{self, Outcome, Request, Scratch, SolverMove, Step};
use crate::math::max;
use crate::record::*;
use crate::scene::SOURCE_SIMULATED;
use glam::Vec3;

/// One tick of a force-driven character. Its velocities are the world's, not its platform's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thrust {
    /// Left to itself, its velocity goes evenly from the one to the other.
    pub start: Vec3,
    pub end: Vec3,
    /// It keeps to the ground, so it cannot ride up what is too steep to stand on.
    pub walking: bool,
    flying: bool,
    /// Metres that it has already gone with its frame. The solver starts it from where it was before that.
    pub ahead: Vec3,
    /// Its frame's share of those velocities.
    carried: Vec3,
    /// It stands on a simulated body that is awake.
    pub on_body: bool,
    /// With how far it was shifted after finding it.
    step: Option<(Step, Vec3)>,
    /// The move to make if the solver's does not stand: from what state, and what the motor asks.
    before: Motion,
    request: Request,
    /// If it does stand: how far it takes it from where its frame did, and its velocity.
    pub solved: Option<(Vec3, Vec3)>,
}

/// Takes it along with its frame, and runs the motor and the step lift. `ground_velocity` is that of a
/// simulated body under it. Without `with_bodies`, those do not move in this tick.
pub(crate) fn thrust(
    controller: &mut Controller,
    wish: Vec3,
    context: &Context,
    scratch: &mut Scratch,
    ground_velocity: Option<Vec3>,
    with_bodies: bool,
) -> Thrust {
    // Simulated bodies have yet to move, so one that has gone with its frame would find them in the wrong place.
    let without_bodies = &context.hiding(if with_bodies { SOURCE_SIMULATED } else { 0 });
    begin(controller, without_bodies, scratch);
    let context = if controller.motion.ride.swept == Vec3::ZERO { context } else { without_bodies };
    let flying = controller.has(CHARACTER_FLYING);
    if flying {
        fly::leave_frame(controller);
    }
    let (dt, up, before) = (context.dt, controller.motion.up, controller.own_velocity());
    let request @ Request { displacement, velocity, heading, slide } =
        if flying { fly::request(controller, wish, dt) } else { walk::request(controller, wish, context) };
    let (mut displacement, mut velocity) = (displacement + slide * dt, velocity + slide);
    (controller.extras().asked, controller.extras().unblocked_velocity) = (heading + controller.motion.shove, velocity);

    let walking = !flying && walk::keeps_to_ground(controller, displacement);
    let feeling = walking && controller.rules.step_mode != STEP_OFF && controller.rules.shape.is_none();
    let step = feeling.then(|| walk::feel_for_step(controller, heading, context, scratch)).flatten();
    if walking {
        // The ground bears its weight. Left in, gravity would slide a frictionless body down every slope.
        let normal = if step.is_some() { up } else { controller.motion.footing.normal };
        let along_ground = |v: Vec3| v - up * (v.dot(normal) / max(normal.dot(up), collide::UPRIGHT));
        (displacement, velocity) = (along_ground(displacement), along_ground(velocity));
    }
    let (mut start, mut end) = (displacement * (2.0 / dt) - velocity, velocity);
    for touch in controller.touches.iter().filter(|touch| touch.is(HIT_WALL)) {
        let into = (up * touch.normal.dot(up) - touch.normal).normalize_or_zero();
        let steep_slope = !walking && touch.normal.dot(up) > collide::LEANING && !flying;
        let body =
            context.scene.colliders.get(touch.id).filter(|it| with_bodies && it.body_flags & SOURCE_SIMULATED != 0);
        if body.is_some() || steep_slope {
            let gain =
                if steep_slope { 0.0 } else { controller.rules.desc.push_force * dt / controller.rules.desc.mass };
            start -= into * max(0.0, (start - before).dot(into));
            end -= into * max(0.0, (end - before).dot(into) - gain);
        }
    }

    let (unsolved, ahead) = (controller.motion, controller.motion.ride.swept);
    let on_body = ground_velocity.filter(|&velocity| take_body_velocity(controller, context, velocity));
    let carried = match controller.is_adrift() {
        true => ride::coasted(controller) / dt,
        false => (ahead + ride::conveyed(controller, context)) / dt + on_body.unwrap_or_default(),
    };
    let carried = carried.clamp_length_max(LIMITS.speed);
    let shift = std::mem::take(&mut controller.motion.shove) + up * step.map_or(0.0, |step| step.lift);
    let shifted = if shift == Vec3::ZERO { shift } else { controller.mover(context, scratch, None).drift(shift) };
    controller.motion.position += shifted.as_dvec3();
    let [start, end] = [start, end].map(|velocity| unlocked(controller, velocity + carried));
    let (step, on_body) = (step.map(|step| (step, shifted)), on_body.is_some());
    Thrust { start, end, walking, flying, ahead, carried, on_body, step, before: unsolved, request, solved: None }
}

fn unlocked(controller: &Controller, v: Vec3) -> Vec3 {
    controller.rules.locked_axis.map_or(v, |axis| v - axis * axis.dot(v))
}

/// Returns whether the simulated body that is its frame takes it along. The body has yet to move in this tick.
fn take_body_velocity(controller: &mut Controller, context: &Context, velocity: Vec3) -> bool {
    let body = context.scene.colliders.get(controller.platform());
    let rides = !controller.is_adrift() && body.is_some_and(|body| ride::rides(controller, &body.platform()));
    if rides {
        let ride = &mut controller.motion.ride;
        (ride.velocity, ride.velocity_left) = (velocity.clamp_length_max(LIMITS.speed), 1.25 * context.dt);
    }
    rides
}

/// Goes where the solver put it, or undoes what was done for the solver if that result does not stand. Then call
/// `find_footing`, once everything else is in its place too.
pub(crate) fn leave_solver(controller: &mut Controller, thrust: &Thrust, context: &Context, scratch: &mut Scratch) {
    let Some((moved, velocity)) = thrust.solved else { return controller.motion = thrust.before };
    let mut moved = unlocked(controller, moved);
    // In a squeeze the solver lets anything through, and scenery must hold.
    if moved.length() > 0.5 * controller.rules.capsule.radius {
        moved = controller.mover(&context.hiding(SOURCE_SIMULATED), scratch, None).drift(moved);
    }
    controller.motion.position = displaced(controller.motion.position, moved.as_dvec3());
    controller.motion.velocity = unlocked(controller, velocity - thrust.carried).clamp_length_max(LIMITS.speed);
    controller.motion.footing.point -= moved + thrust.ahead - thrust.carried * context.dt;
    let anchor = controller.motion.ride.anchor;
    if let Some(body) = context.scene.colliders.get(controller.platform()).filter(|_| thrust.on_body) {
        let yaw = ride::turn_with(controller, anchor.turn_to(&body.pose()));
        ride::face_with_platform(controller, yaw, context, scratch);
    }
}

/// Frees it from what overlap the solver left, notes what it is against, and keeps it to the ground.
fn after_solver(controller: &mut Controller, context: &Context, thrust: &Thrust, scratch: &mut Scratch) -> Outcome {
    let (motion, asked) = (controller.motion, thrust.end - thrust.carried);
    let walked = (motion.position - motion.previous_position).as_vec3() - thrust.carried * context.dt;
    let pressing = controller.extras().asked / context.dt;
    let mut mover = controller.mover(context, scratch, None);
    if thrust.flying {
        mover.ignore_ground();
    }
    let moved = SolverMove { asked, walked, pressing, velocity: motion.velocity };
    collide::follow_solver(&mut mover, moved, thrust.walking, thrust.step);
    mover.finish()
}

/// Ends its tick.
pub(crate) fn find_footing(controller: &mut Controller, context: &Context, thrust: &Thrust, scratch: &mut Scratch) {
    // What it lands on may have been moved by the solver, in a later round than it had seen.
    let ride = &mut controller.motion.ride;
    ride.catch_up(ride.seen(), context.scene.colliders.round());
    if thrust.solved.is_none() {
        let mut request = thrust.request;
        let (extra, _) = motor::outside_push(controller, &mut request, context, scratch);
        match thrust.flying {
            true => motor::sweep(controller, (request, extra), context, scratch, None, &|mover| mover.ignore_ground()),
            false => walk::travel(controller, request, extra, context, scratch, None),
        }
    } else {
        let (heading, most) = (thrust.request.heading, controller.rules.turn_speed * context.dt);
        if most > 0.0 {
            facing::turn_towards(controller, heading, most, context, scratch);
        }
        let outcome = after_solver(controller, context, thrust, scratch);
        commit(controller, context, &outcome);
    }
    if let Some(platform) = context.scene.platforms().get(controller.platform()).filter(|_| !controller.is_adrift()) {
        (controller.motion.ride.anchor, controller.motion.ride.teleports) = (platform.pose, platform.leg.teleports);
    }
}
