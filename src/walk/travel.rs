//! A controller's tick or move, from its start to the taking of its outcome.

use super::mover::{Mover, Outcome};
use super::{Context, Controller, Hook, Motion, Report, Request, Scratch};
use crate::math::Aabb;
use crate::record::*;
use crate::scene::Neighbours;
use glam::Vec3;
use std::num::NonZeroU32;

fn resting_for(dt: f32) -> Option<NonZeroU32> {
    NonZeroU32::new(dt.to_bits())
}

impl Controller {
    /// The first part of every tick and move: turns it to its up, and lets platforms carry and push it.
    #[inline]
    pub fn begin(&mut self, context: &Context, scratch: &mut Scratch) {
        let motion = &mut self.motion;
        motion.last_direction = motion.blocked_direction();
        (motion.previous_position, motion.previous_up) = (motion.position, motion.up);
        if let Some(extras) = &mut self.extras {
            extras.rays.clear();
            extras.report = Report::default();
        }
        if let Some(up) = self.wanted_up(context.gravity).filter(|&up| up != self.motion.up) {
            // Turning about the lower centre keeps the gap to the ground.
            self.motion.position = self.lower_centre() - (up * self.rules.desc.radius).as_dvec3();
            self.motion.up = up;
        }
        self.ride(context, scratch);
    }

    /// Whether a tick now would change nothing.
    #[inline]
    pub fn is_resting(&mut self, context: &Context) -> bool {
        let resting = self.resting.is_some()
            && self.resting == resting_for(context.dt)
            && self.cache.is_undisturbed(&context.scene.colliders);
        if resting {
            let (ride, round) = (&mut self.motion.ride, context.scene.colliders.round());
            if (ride.round, ride.new_rounds) != (round, 0) {
                ride.catch_up(ride.round, round);
            }
        } else {
            self.resting = None;
        }
        resting
    }

    /// Moves it as its input asks. `begin` has been called, unless it is resting.
    #[inline(always)]
    pub fn tick(&mut self, context: &Context, scratch: &mut Scratch, hook: Option<Hook>) {
        if self.resting.is_none() || context.neighbours != Neighbours::None {
            self.tick_awake(context, scratch, hook);
        }
    }

    fn tick_awake(&mut self, context: &Context, scratch: &mut Scratch, hook: Option<Hook>) {
        let meets = self.rules.desc.mask & context.character_layers != 0;
        let context = &Context { neighbours: if meets { context.neighbours } else { Neighbours::None }, ..*context };
        if self.crawler().is_some() {
            return self.crawl(context, None, scratch);
        }
        let quiet = hook.is_none() && !self.has(CHARACTER_DEBUG_RAYS);
        if quiet && self.is_grounded() && self.motion.velocity == Vec3::ZERO && self.motion.control.wish == Vec3::ZERO {
            return self.tick_at_rest(context, scratch);
        }
        let request = self.drive(context);
        let (extra, _) = self.plan_round_others(context, &request, scratch);
        self.travel(context, request, extra, scratch, hook);
        self.resting = None;
    }

    /// A tick that may change nothing. If so, the next one is skipped.
    #[inline]
    fn tick_at_rest(&mut self, context: &Context, scratch: &mut Scratch) {
        if self.resting.is_some() && context.neighbours == Neighbours::None {
            return;
        }
        let before = self.motion;
        let request = self.drive(context);
        let (extra, alone) = self.plan_round_others(context, &request, scratch);
        if self.resting.is_some() && alone {
            self.motion = before;
        } else {
            self.travel(context, request, extra, scratch, None);
            self.resting = resting_for(context.dt).filter(|_| alone && before == self.motion && before.is_settled());
        }
    }

    /// Moves it by what the host asks. `begin` has been called.
    #[inline]
    pub fn move_by(&mut self, context: &Context, displacement: Vec3, scratch: &mut Scratch, hook: Option<Hook>) {
        if self.crawler().is_some() {
            return self.crawl(context, Some(displacement), scratch);
        }
        let context = *context;
        let timed = context.dt > 1e-9;
        let velocity =
            if timed { (displacement / context.dt).clamp_length_max(LIMITS.speed) } else { self.motion.velocity };
        let request = Request {
            displacement: self.along_slope(displacement),
            velocity,
            heading: displacement,
            slide: Vec3::ZERO,
        };
        let (extra, _) = self.plan_round_others(&context, &request, scratch);
        self.travel(&context, request, extra, scratch, hook.filter(|_| timed));
        self.resting = None;
    }

    /// Brings it down onto ground within its snap distance, if there is any.
    pub fn snap_to_ground(&mut self, context: &Context, scratch: &mut Scratch) {
        if let Some(extras) = &mut self.extras {
            extras.intent = Vec3::ZERO;
        }
        let Motion { velocity, flags, wall_normal, .. } = self.motion;
        let mut mover = Mover::new(self, context, scratch, None);
        if mover.snap_from_air(velocity) {
            let outcome = mover.finish();
            let flags = outcome.flags | flags & !STATE_SLIDING;
            let wall_normal = if flags & STATE_ON_WALL != 0 { wall_normal } else { Vec3::ZERO };
            self.accept(context, Outcome { flags, wall_normal, ..outcome });
        }
    }

    /// `extra` is a displacement that is no part of its velocity.
    #[inline]
    fn travel(&mut self, context: &Context, request: Request, extra: Vec3, scratch: &mut Scratch, hook: Option<Hook>) {
        if let Some(extras) = &mut self.extras {
            (extras.intent, extras.unblocked_velocity) = (request.heading + extra, request.velocity);
        }
        let extra = extra + self.conveyed(context);
        if self.rules.desc.step_mode != STEP_LIFT || !self.travel_up_step(context, request, extra, scratch) {
            match self.glide(context, &request, extra, &mut scratch.workspace) {
                Ok(outcome) => self.accept(context, outcome),
                Err(gathered) => self.sweep(context, (request, extra), gathered, scratch, hook),
            }
        }
        self.motion.last_direction = [0; 3];
        let fresh = std::mem::take(&mut self.motion.fresh);
        self.motion.flags |= if fresh { STATE_TELEPORTED } else { 0 };
    }

    #[inline(never)]
    fn sweep(
        &mut self,
        context: &Context,
        (request, extra): (Request, Vec3),
        gathered: Option<Aabb>,
        scratch: &mut Scratch,
        hook: Option<Hook>,
    ) {
        // A callback would be called for the trial too.
        let may_try = hook.is_none();
        let mut mover = Mover::new(self, context, scratch, hook);
        mover.gathered = gathered;
        mover.run(request, extra);
        let mut outcome = mover.finish();
        if may_try && self.motion.may_be_rocking(&outcome) {
            outcome = self.unless_rocking(context, (request, extra), outcome, scratch);
        }
        self.accept(context, outcome);
    }

    #[inline(always)]
    pub(super) fn accept(&mut self, context: &Context, outcome: Outcome) {
        let before = self.motion.footing.id;
        let motion = &mut self.motion;
        let newly_crushed = outcome.crushed_by.filter(|_| motion.flags & STATE_CRUSHED == 0);
        motion.position = displaced(motion.position, outcome.displacement);
        (motion.velocity, motion.slide, motion.flags) = (outcome.velocity, outcome.slide, outcome.flags);
        (motion.footing, motion.wall_normal) = (outcome.footing, outcome.wall_normal);
        self.smooth_step(outcome.pop, context.dt);
        if before != self.motion.footing.id {
            self.change_platform(context, before != 0);
        }
        if let Some(extras) = &mut self.extras {
            let grounded = self.motion.footing.id != 0;
            let report = &mut extras.report;
            report.left = (before != 0 && !grounded).then_some(before);
            report.landed = outcome.impact.filter(|_| before == 0 && grounded);
            (report.stepped, report.crushed) = (outcome.stepped, newly_crushed);
        }
    }

    #[inline]
    fn smooth_step(&mut self, pop: f32, dt: f32) {
        let (desc, offset) = (&self.rules.desc, &mut self.motion.step_offset);
        if desc.step_smoothing_time == 0.0 {
            *offset = 0.0;
        } else if pop != 0.0 || *offset != 0.0 {
            let most = desc.step_height.max(desc.snap_distance).max(desc.radius);
            *offset = (*offset * libm::exp2f(-dt / desc.step_smoothing_time) - pop).clamp(-most, most);
            if offset.abs() < 1e-5 {
                *offset = 0.0;
            }
        }
    }
}
