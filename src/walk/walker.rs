//! A walking character: what it remembers, and the ways in which it is moved.

use super::mover::{Mover, Outcome};
use super::ride::Ride;
use super::{Control, Hook, Rules};
use crate::geometry::Contact;
use crate::math::{Aabb, Frame};
use crate::record::*;
use crate::scene::{Cache, Figure, Neighbours, Probe, Scene, Sight, Workspace};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// What a character stands on, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footing {
    /// 0 in the air.
    pub id: u64,
    pub triangle: u32,
    /// The plane from which step heights are measured. The point is relative to the capsule's lower centre.
    pub normal: Vec3,
    pub point: Vec3,
    pub on_edge: bool,
    /// The contact itself is too steep to walk on, as at the side of a step.
    pub steep: bool,
    /// Held between faces that are each too steep.
    pub wedged: bool,
}

impl Footing {
    #[inline(always)]
    pub fn touch(&self) -> Touch {
        Touch { id: self.id, triangle: self.triangle, kind: HIT_GROUND, normal: self.normal, point: self.point }
    }
}

/// A surface that a move met, in world axes. The point is relative to the capsule's lower centre after the move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, packed(4))]
pub(crate) struct Touch {
    pub id: u64,
    pub triangle: u32,
    /// A `HIT_` bit.
    pub kind: u32,
    pub normal: Vec3,
    pub point: Vec3,
}

pub(crate) type Touches = ArrayVec<Touch, 6>;

/// All that changes as a character moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    /// The capsule's lowest point.
    pub position: DVec3,
    pub previous_position: DVec3,
    pub up: Vec3,
    pub previous_up: Vec3,
    pub velocity: Vec3,
    /// The level part of `velocity` that comes from sliding down a steep slope.
    pub slide: Vec3,
    /// `STATE_` bits.
    pub flags: u32,
    pub footing: Footing,
    pub wall_normal: Vec3,
    pub step_offset: f32,
    /// Metres that others have shoved it by, to be made with its next move.
    pub shove: Vec3,
    /// It has not moved since it was created or teleported.
    pub fresh: bool,
    pub control: Control,
    pub ride: Ride,
}

impl Motion {
    /// Whether the start of another tick would leave it as it is.
    fn is_settled(&self) -> bool {
        (self.position, self.up) == (self.previous_position, self.previous_up)
            && self.ride.yaw == 0.0
            && self.ride.velocity_left == 0.0
    }
}

/// What happened in the last tick or move, for events.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Report {
    pub jumped: Option<f32>,
    /// What it left.
    pub left: Option<u64>,
    /// Its speed into the ground.
    pub landed: Option<f32>,
    /// The step's height.
    pub stepped: Option<f32>,
    /// What began to pin it.
    pub crushed: Option<u64>,
}

/// What most characters do without.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// Ids of the colliders and characters that it passes through.
    pub ignored: Vec<u64>,
    pub rays: Vec<DebugRay>,
    pub report: Report,
    /// The displacement that it asked for, from which shoves are worked out.
    pub intent: Vec3,
    /// Its velocity before anything blocked it.
    pub unblocked_velocity: Vec3,
    /// Its last move ended against a rigid body.
    pub leaning: bool,
    /// What it touched, and was inside, when its events were last worked out.
    pub contacts: Vec<Met>,
    pub triggers: Vec<Met>,
    pub crawler: Option<Box<crate::crawl::Crawler>>,
}

/// A collider or character, with what an event must still tell once it is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Met {
    pub id: u64,
    pub key: u64,
    pub user_data: u64,
}

#[derive(Debug)]
pub(crate) struct Walker {
    pub id: u64,
    /// `CHARACTER_` bits.
    pub flags: u32,
    /// Its own, with `CHARACTER_OWN_GRAVITY`.
    pub gravity: Vec3,
    pub rules: Arc<Rules>,
    pub motion: Motion,
    pub touches: Touches,
    pub cache: Cache,
    /// A tick of this length changed nothing, so another will not either while its surroundings stay the same.
    pub resting: Option<f32>,
    pub extras: Option<Box<Extras>>,
}

impl Clone for Walker {
    fn clone(&self) -> Self {
        let Self { rules, touches, cache, extras, .. } = self;
        Self { rules: rules.clone(), touches: touches.clone(), cache: cache.clone(), extras: extras.clone(), ..*self }
    }

    /// Reuses what `self` has allocated.
    fn clone_from(&mut self, other: &Self) {
        (self.id, self.flags, self.gravity) = (other.id, other.flags, other.gravity);
        (self.motion, self.resting) = (other.motion, other.resting);
        if !Arc::ptr_eq(&self.rules, &other.rules) {
            self.rules = other.rules.clone();
        }
        self.touches.clone_from(&other.touches);
        self.cache.clone_from(&other.cache);
        if let (Some(mine), Some(theirs)) = (&mut self.extras, &other.extras) {
            mine.ignored.clone_from(&theirs.ignored);
            mine.crawler.clone_from(&theirs.crawler);
            mine.rays.clone_from(&theirs.rays);
            mine.contacts.clone_from(&theirs.contacts);
            mine.triggers.clone_from(&theirs.triggers);
            (mine.report, mine.intent) = (theirs.report, theirs.intent);
            (mine.unblocked_velocity, mine.leaning) = (theirs.unblocked_velocity, theirs.leaning);
        } else {
            self.extras.clone_from(&other.extras);
        }
    }
}

/// Buffers that one thread uses for every character in turn.
#[derive(Debug)]
pub(crate) struct Scratch {
    pub workspace: Workspace,
    /// Characters' slots in key order.
    pub order: Vec<usize>,
    /// The keys and slots of those near a character that moves alone on a platform.
    pub riders: Vec<(u64, usize)>,
    pub(super) contacts: Vec<Contact>,
    pub(super) pushers: Vec<u64>,
    pub crawl: crate::crawl::Buffers,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            workspace: Workspace::default(),
            order: Vec::new(),
            riders: Vec::with_capacity(32),
            contacts: Vec::with_capacity(128),
            pushers: Vec::with_capacity(32),
            crawl: Default::default(),
        }
    }
}

/// What is the same for every character in a tick or move.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    pub gravity: Vec3,
    pub dt: f32,
    /// How characters on `character_layers` block.
    pub neighbours: Neighbours,
    pub character_layers: u64,
}

/// How far a character is asked to go, in world space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub displacement: Vec3,
    pub velocity: Vec3,
    /// Where it wants to go, which momentum may not yet have followed.
    pub heading: Vec3,
    /// Level velocity from sliding down a steep slope, which is in neither of the first two.
    pub slide: Vec3,
}

impl Walker {
    pub fn new(id: u64, desc: &CharacterDesc, rules: Arc<Rules>, world_gravity: Vec3, round: u64) -> Self {
        let (touches, cache, motion) = (Touches::new(), Cache::default(), Motion::default());
        let gravity = desc.gravity.glam();
        let mut walker =
            Self { id, flags: desc.flags, gravity, rules, motion, touches, cache, resting: None, extras: None };
        walker.motion.up = walker.wanted_up(world_gravity).unwrap_or(Vec3::Y);
        walker.teleport(desc.position.glam(), round);
        walker
    }

    pub fn teleport(&mut self, position: DVec3, round: u64) {
        let Motion { up, control, .. } = self.motion;
        let (control, ride) = (control.at_rest(), Ride::starting_at(round));
        let (flags, previous_position, previous_up) = (STATE_TELEPORTED, position, up);
        self.motion = Motion {
            position,
            previous_position,
            up,
            previous_up,
            flags,
            fresh: true,
            control,
            ride,
            ..Motion::default()
        };
        self.touches.clear();
        self.resting = None;
        self.crawler_mut().into_iter().for_each(|crawler| crawler.teleported());
    }

    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    #[inline(always)]
    pub fn is_grounded(&self) -> bool {
        self.motion.footing.id != 0
    }

    #[inline(always)]
    pub fn gravity(&self, world_gravity: Vec3) -> Vec3 {
        if self.has(CHARACTER_OWN_GRAVITY) { self.gravity } else { world_gravity }
    }

    /// `None` with no gravity, when it keeps the up that it has.
    #[inline]
    fn wanted_up(&self, world_gravity: Vec3) -> Option<Vec3> {
        self.rules.up.or_else(|| match self.gravity(world_gravity) {
            Vec3 { x: 0.0, y, z: 0.0 } if y < 0.0 => Some(Vec3::Y),
            gravity => (gravity.length_squared() > 1e-12).then(|| -gravity / gravity.length()),
        })
    }

    #[inline(always)]
    pub fn lower_centre(&self) -> DVec3 {
        self.motion.position + (self.motion.up * self.rules.desc.radius).as_dvec3()
    }

    #[inline(always)]
    pub fn frame(&self) -> Frame {
        Frame::new(self.lower_centre(), self.motion.up)
    }

    /// Brings its figure up to date.
    #[inline]
    pub fn show(&self, figure: &mut Figure) {
        let CharacterDesc { radius, height, skin, .. } = self.rules.desc;
        let (feet, up, ticks) =
            (self.motion.position, self.motion.up, !self.has(CHARACTER_HOST_MOVED | CHARACTER_FORCE_DRIVEN));
        *figure = Figure { feet, up, radius, height, skin, ticks, ..*figure };
    }

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub fn ignored(&self) -> &[u64] {
        self.extras.as_ref().map_or(&[], |extras| &extras.ignored)
    }

    /// Adds to its velocity, and leaves the ground if that takes it upwards.
    pub fn add_velocity(&mut self, change: Vec3) {
        self.motion.velocity = (self.motion.velocity + change).clamp_length_max(LIMITS.speed);
        self.resting = None;
    }

    /// The first part of every tick and move: turns it to its up, and lets platforms carry and push it.
    #[inline]
    pub fn begin(&mut self, context: &Context, scratch: &mut Scratch) {
        let motion = &mut self.motion;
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
        let resting = self.resting == Some(context.dt) && self.cache.is_undisturbed(&context.scene.colliders);
        if resting {
            let ride = &mut self.motion.ride;
            (ride.seen_before, ride.round) = (ride.round, context.scene.colliders.round());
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
            self.resting = (alone && before == self.motion && before.is_settled()).then_some(context.dt);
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
        let mut mover = Mover::new(self, context, scratch, hook);
        mover.gathered = gathered;
        mover.run(request, extra);
        let outcome = mover.finish();
        self.accept(context, outcome);
    }

    #[inline(always)]
    pub(super) fn accept(&mut self, context: &Context, outcome: Outcome) {
        let before = self.motion.footing.id;
        let motion = &mut self.motion;
        let newly_crushed = outcome.crushed_by.filter(|_| motion.flags & STATE_CRUSHED == 0);
        let edge = DVec3::splat(LIMITS.coordinate);
        motion.position = (motion.position + outcome.displacement).clamp(-edge, edge);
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

    /// A view of the scene from where it stands.
    #[inline]
    pub fn probe<'a>(&'a mut self, context: &Context<'a>, workspace: &'a mut Workspace) -> Probe<'a> {
        self.split(context, workspace).0
    }

    #[inline(always)]
    pub(super) fn split<'a>(
        &'a mut self,
        context: &Context<'a>,
        workspace: &'a mut Workspace,
    ) -> (Probe<'a>, &'a Rules, &'a mut Touches) {
        let (frame, drawn) = (self.frame(), self.has(CHARACTER_DEBUG_RAYS));
        let (ignored, rays) = match &mut self.extras {
            Some(extras) => (&extras.ignored[..], drawn.then_some(&mut extras.rays)),
            None => (&[][..], None),
        };
        let CharacterDesc { mask, skin, .. } = self.rules.desc;
        let sight =
            Sight { id: self.id, mask, ignored, neighbours: context.neighbours, moved_by: u64::MAX, only: 0, skin };
        let probe = Probe::new(context.scene, sight, frame, self.rules.capsule, &mut self.cache, workspace, rays);
        (probe, &self.rules, &mut self.touches)
    }
}
