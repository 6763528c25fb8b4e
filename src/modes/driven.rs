//! A force-driven character's side of a tick: what its motor asks before the rigid bodies are stepped, and what it
//! makes of where they left it.
//!
//! The rigid-body solver's result stands only if something that moves bore on it. Against fixed scenery a force has
//! nothing to trade with, so there it makes the move that any character would.

use super::{fly, motor, walk};
use crate::character::{Context, Controller, commit, ride, stand_up};
use crate::collide::{self, Outcome, Request, Scratch, SolverMove, Step};
use crate::math::max;
use crate::record::*;
use crate::scene::Placed;
use glam::{DVec3, Vec3};

/// One tick of a force-driven character. Its velocities are the world's, not its platform's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thrust {
    /// Left to itself, its velocity goes evenly from the one to the other.
    pub start: Vec3,
    pub end: Vec3,
    /// It keeps to the ground, so it cannot ride up what is too steep to stand on.
    pub walking: bool,
    flying: bool,
    /// The last round of posing that it had seen.
    pub seen: u64,
    /// Its ground's share of those velocities.
    carried: Vec3,
    /// With how far it was shifted after finding it.
    step: Option<(Step, Vec3)>,
    /// The move to make if the solver's does not stand: from where, what the motor asks, and what others shove it by.
    unsolved: Option<(DVec3, Request, Vec3)>,
}

impl Thrust {
    pub fn is_carried(&self) -> bool {
        self.carried != Vec3::ZERO
    }
}

/// Runs the motor and the step lift. `ground_velocity` is that of a simulated body under it.
pub(crate) fn thrust(
    controller: &mut Controller,
    wish: Vec3,
    context: &Context,
    scratch: &mut Scratch,
    ground_velocity: Vec3,
    gives_way: impl Fn(u64) -> bool,
) -> Thrust {
    // Platforms meet it in the solver, so they must not also carry and push it here.
    let seen = std::mem::replace(&mut controller.motion.ride.round, context.scene.colliders.round());
    stand_up(controller, context, scratch);
    ride::pass_time(controller, context.dt);
    let (flying, motion) = (controller.has(CHARACTER_FLYING), &mut controller.motion);
    motion.shove += std::mem::take(&mut motion.ride.push);
    if flying {
        fly::leave_frame(controller);
    }
    let carried = take_ground_velocity(controller, context, ground_velocity);
    let (dt, up, before) = (context.dt, controller.motion.up, controller.own_velocity());
    let request @ Request { displacement, velocity, heading, slide } =
        if flying { fly::request(controller, wish, dt) } else { walk::request(controller, wish, context) };
    let (mut displacement, mut velocity) = (displacement + slide * dt, velocity + slide);
    (controller.extras().asked, controller.extras().unblocked_velocity) = (heading + controller.motion.shove, velocity);

    let walking = !flying && walk::keeps_to_ground(controller, displacement);
    let feeling = walking && controller.rules.desc.step_mode != STEP_OFF;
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
        if gives_way(touch.id) || steep_slope {
            let gain =
                if steep_slope { 0.0 } else { controller.rules.desc.push_force * dt / controller.rules.desc.mass };
            start -= into * max(0.0, (start - before).dot(into));
            end -= into * max(0.0, (end - before).dot(into) - gain);
        }
    }

    let unsolved = Some((controller.motion.position, request, controller.motion.shove));
    let shift = std::mem::take(&mut controller.motion.shove) + up * step.map_or(0.0, |step| step.lift);
    let shifted = if shift == Vec3::ZERO { shift } else { controller.mover(context, scratch, None).drift(shift) };
    controller.motion.position += shifted.as_dvec3();
    let [start, end] = [start, end].map(|velocity| unlocked(controller, velocity + carried));
    Thrust { start, end, walking, flying, seen, carried, step: step.map(|step| (step, shifted)), unsolved }
}

fn unlocked(controller: &Controller, v: Vec3) -> Vec3 {
    controller.rules.locked_axis.map_or(v, |axis| v - axis * axis.dot(v))
}

/// How fast its frame takes it along in this tick.
fn take_ground_velocity(controller: &mut Controller, context: &Context, simulated: Vec3) -> Vec3 {
    if controller.is_adrift() {
        return controller.drift();
    }
    let (centre, ride) = (controller.lower_centre(), controller.motion.ride);
    let platform = context.scene.colliders.get(controller.platform());
    let mut velocity = Vec3::ZERO;
    let takes = |platform: &&Placed| ride::rides(controller, platform) && platform.leg.teleports == ride.teleports;
    if let Some(platform) = platform.filter(takes) {
        ride::turn_with(controller, ride.anchor.turn_to(&platform.pose()));
        velocity = simulated + ride.anchor.travel(&platform.pose(), centre).as_vec3() / context.dt;
    }
    let velocity = velocity.clamp_length_max(LIMITS.speed);
    (controller.motion.ride.velocity, controller.motion.ride.velocity_left) = (velocity, 1.25 * context.dt);
    velocity + ride::conveyed(controller, context) / context.dt
}

/// Goes where the solver put it. Call `find_footing` once everything else is in its place too.
pub(crate) fn follow_solver(controller: &mut Controller, thrust: &mut Thrust, moved: Vec3, velocity: Vec3, dt: f32) {
    thrust.unsolved = None;
    let moved = unlocked(controller, moved);
    controller.motion.position = displaced(controller.motion.position, moved.as_dvec3());
    controller.motion.velocity = unlocked(controller, velocity - thrust.carried).clamp_length_max(LIMITS.speed);
    controller.motion.footing.point -= moved - thrust.carried * dt;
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
    controller.motion.ride.catch_up(thrust.seen, context.scene.colliders.round());
    if let Some((position, request, shove)) = thrust.unsolved {
        controller.motion.position = position;
        match thrust.flying {
            true => motor::sweep(controller, (request, shove), context, scratch, None, |mover| mover.ignore_ground()),
            false => walk::travel(controller, request, shove, context, scratch, None),
        }
    } else {
        let outcome = after_solver(controller, context, thrust, scratch);
        commit(controller, context, &outcome);
    }
    if let Some(platform) = context.scene.colliders.get(controller.platform()).filter(|_| !controller.is_adrift()) {
        (controller.motion.ride.anchor, controller.motion.ride.teleports) = (platform.pose(), platform.leg.teleports);
    }
}
