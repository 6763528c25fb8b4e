//! A force-driven character's side of a tick: what its motor asks before the rigid bodies are stepped, and what it
//! makes of where they left it.

use super::lift::Step;
use super::mover::Mover;
use super::settle::Landing;
use super::{Context, Controller, Request, Scratch};
use crate::math::{level, max, min, with_height};
use crate::record::*;
use glam::Vec3;

/// Metres per second away from a surface at which a body that touches it can still land on it.
const REBOUND: f32 = 0.1;

/// One tick of a force-driven character. Its velocities are the world's, not its platform's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thrust {
    /// Left to itself, its velocity goes evenly from the one to the other.
    pub start: Vec3,
    pub end: Vec3,
    /// It keeps to the ground, so it cannot ride up what is too steep to stand on.
    pub walking: bool,
    /// The last round of posing that it had seen.
    pub seen: u64,
    /// Its ground's share of those velocities.
    carried: Vec3,
    /// With how far it was shifted after finding it.
    step: Option<(Step, Vec3)>,
}

impl Controller {
    /// Runs the motor and the step lift. `ground_velocity` is that of a simulated body under it.
    pub fn thrust(
        &mut self,
        context: &Context,
        scratch: &mut Scratch,
        ground_velocity: Vec3,
        gives_way: impl Fn(u64) -> bool,
    ) -> Thrust {
        // Platforms meet it in the solver, so they must not also carry and push it here.
        let seen = std::mem::replace(&mut self.motion.ride.round, context.scene.colliders.round());
        self.begin(context, scratch);
        let carried = self.take_ground_velocity(context, ground_velocity);
        let (dt, up, before) = (context.dt, self.motion.up, self.motion.velocity);
        let Request { displacement, velocity, heading, slide } = self.drive(context);
        let (mut displacement, mut velocity) = (displacement + slide * dt, velocity + slide);
        (self.extras().intent, self.extras().unblocked_velocity) = (heading + self.motion.shove, velocity);

        let walking = self.keeps_to_ground(displacement);
        let feeling = walking && self.rules.desc.step_mode != STEP_OFF;
        let step = feeling.then(|| self.feel_for_step(context, heading, scratch)).flatten();
        if walking {
            // The ground bears its weight. Left in, gravity would slide a frictionless body down every slope.
            let normal = if step.is_some() { up } else { self.motion.footing.normal };
            let along_ground = |v: Vec3| v - up * (v.dot(normal) / max(normal.dot(up), 0.01));
            (displacement, velocity) = (along_ground(displacement), along_ground(velocity));
        }
        let (mut start, mut end) = (displacement * (2.0 / dt) - velocity, velocity);
        for touch in self.touches.iter().filter(|touch| touch.is(HIT_WALL)) {
            let into = (up * touch.normal.dot(up) - touch.normal).normalize_or_zero();
            let steep_slope = !walking && touch.normal.dot(up) > 0.05 && !self.has(CHARACTER_FLYING);
            if gives_way(touch.id) || steep_slope {
                let gain = if steep_slope { 0.0 } else { self.rules.desc.push_force * dt / self.rules.desc.mass };
                start -= into * max(0.0, (start - before).dot(into));
                end -= into * max(0.0, (end - before).dot(into) - gain);
            }
        }

        let shift = std::mem::take(&mut self.motion.shove) + up * step.map_or(0.0, |step| step.lift);
        let shifted = if shift == Vec3::ZERO { shift } else { Mover::new(self, context, scratch, None).drift(shift) };
        self.motion.position += shifted.as_dvec3();
        let [start, end] = [start, end].map(|velocity| self.unlocked(velocity + carried));
        Thrust { start, end, walking, seen, carried, step: step.map(|step| (step, shifted)) }
    }

    fn unlocked(&self, v: Vec3) -> Vec3 {
        self.rules.locked_axis.map_or(v, |axis| v - axis * axis.dot(v))
    }

    /// How fast its ground takes it along in this tick.
    fn take_ground_velocity(&mut self, context: &Context, simulated: Vec3) -> Vec3 {
        let (centre, carry) = (self.lower_centre(), !self.has(CHARACTER_NO_CARRY));
        let ride = self.motion.ride;
        let platform = context.scene.colliders.get(self.motion.footing.id);
        let mut velocity = Vec3::ZERO;
        if let Some(platform) = platform.filter(|platform| carry && platform.leg.teleports == ride.teleports) {
            self.turn_with(ride.anchor.turn_to(&platform.pose()));
            velocity = simulated + ride.anchor.travel(&platform.pose(), centre).as_vec3() / context.dt;
        }
        let velocity = velocity.clamp_length_max(LIMITS.speed);
        (self.motion.ride.velocity, self.motion.ride.velocity_left) = (velocity, 1.25 * context.dt);
        velocity + self.conveyed(context) / context.dt
    }

    /// Goes where the solver put it. Call `find_footing` once everything else is in its place too.
    pub fn follow_solver(&mut self, thrust: &Thrust, moved: Vec3, velocity: Vec3, dt: f32) {
        let moved = self.unlocked(moved);
        self.motion.position = displaced(self.motion.position, moved.as_dvec3());
        self.motion.velocity = self.unlocked(velocity - thrust.carried).clamp_length_max(LIMITS.speed);
        self.motion.footing.point -= moved - thrust.carried * dt;
    }

    /// Frees it from what overlap the solver left, notes what it is against, and keeps it to the ground.
    pub fn find_footing(&mut self, context: &Context, thrust: &Thrust, scratch: &mut Scratch) {
        let (motion, asked) = (self.motion, thrust.end - thrust.carried);
        let walked = (motion.position - motion.previous_position).as_vec3() - thrust.carried * context.dt;
        let pressing = self.extras().intent / context.dt;
        let mut mover = Mover::new(self, context, scratch, None);
        let frame = mover.probe.frame;
        let [asked, walked, pressing] = [asked, walked, pressing].map(|v| frame.vector_to_local(v));
        mover.velocity = frame.vector_to_local(motion.velocity);
        mover.touches.clear();
        mover.look_ahead(Vec3::ZERO);
        mover.find_planes();
        mover.recover();
        mover.note_obstacles(asked, pressing);
        match (thrust.step, mover.ground.filter(|_| thrust.walking)) {
            (Some((step, shifted)), _) => {
                mover.hold_at(&step, walked);
                mover.outcome.pop = frame.vector_to_local(shifted).y;
            }
            (None, Some(from)) => match mover.settle(&from, -walked, level(walked), false) {
                Landing::On(support) => mover.ground = Some(support),
                Landing::Nothing(_) if mover.rules.launch.is_none() => {
                    (mover.ground, mover.velocity.y) = (None, min(mover.velocity.y, 0.0));
                }
                _ => mover.ground = None,
            },
            (None, None) => mover.touch_down(asked),
        }
        let outcome = mover.finish();

        // What it has just landed on may have been moved by the solver, in a later round than it had seen.
        self.motion.ride.catch_up(thrust.seen, context.scene.colliders.round());
        self.accept(context, outcome);
        if let Some(platform) = context.scene.colliders.get(self.motion.footing.id) {
            (self.motion.ride.anchor, self.motion.ride.teleports) = (platform.pose(), platform.leg.teleports);
        }
        self.motion.flags |= if std::mem::take(&mut self.motion.fresh) { STATE_TELEPORTED } else { 0 };
    }
}

impl Mover<'_> {
    /// Notes the planes that are no ground and that it was sent against, by its velocity or by its wish.
    fn note_obstacles(&mut self, asked: Vec3, wished: Vec3) {
        for index in 0..self.planes.len() {
            let contact = self.planes[index].contact;
            let ground = self.rules.is_walkable(contact.normal) && self.can_stand_on(&contact);
            let against = min(asked.dot(contact.normal), wished.dot(contact.normal)) < -1e-3;
            if against && (!ground || self.has(CHARACTER_FLYING)) {
                self.note(&contact, self.obstacle_kind(contact.normal));
                if contact.normal.y > 0.01 && asked.y < 0.0 && !self.has(CHARACTER_FLYING) {
                    let downhill = level(contact.normal).normalize_or_zero();
                    let slide = downhill * max(0.0, level(self.velocity).dot(downhill));
                    (self.velocity, self.slide) = (self.velocity - with_height(slide, 0.0), self.slide + slide);
                    self.outcome.flags |= STATE_SLIDING;
                }
            }
        }
    }

    /// Lands if it touches ground that it is not leaving.
    fn touch_down(&mut self, asked: Vec3) {
        self.ground = None;
        if !self.has(CHARACTER_FLYING) {
            // The solver brakes a fall just short of the ground.
            let braked = min(self.velocity.y, 0.0) - asked.y;
            if braked > REBOUND {
                let drop = Vec3::NEG_Y * (braked * self.seconds);
                let ground = self.probe.sweep(RAY_GROUND, self.at, drop);
                self.at += ground.map_or(Vec3::ZERO, |(time, _)| drop * time);
            }
            let staying = |normal: Vec3| asked.y <= 0.0 || asked.dot(normal) <= REBOUND;
            self.ground = self.find_support(None, glam::Vec2::ZERO).filter(|support| staying(support.normal));
            self.outcome.impact = self.ground.map(|ground| max(0.0, -asked.dot(ground.normal)));
        }
    }
}
