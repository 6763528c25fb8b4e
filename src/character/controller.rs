//! A character's body, settings and motion.

use super::{Context, Extras, Hold, Motion, Ride};
use crate::collide::{CapsuleView, Glide, Hook, Mover, Outcome, Rules, Scratch, TOUCH, Touch, Touches};
use crate::math::Frame;
use crate::record::*;
use crate::scene::{Cache, Filter, Ignored, Neighbours, PoseSpan, Probe, RigidPose, Workspace, is_character};
use crate::stored::Spares;
use glam::{DVec3, Mat3, Vec3};
use std::mem::offset_of;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Arc;

/// A character with one of these flags pushes rigid bodies and weighs on them.
pub(crate) const PRESSING: u32 = CHARACTER_PUSH_BODIES | CHARACTER_FORCE_DRIVEN;

/// Laid out so that input, a tick at rest and the state read few cache lines: from within `motion` into `cache`.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Controller {
    pub motion: Motion,
    pub rules: Arc<Rules>,
    /// `CHARACTER_` bits.
    pub flags: u32,
    /// A tick whose `dt` has these bits changed nothing, so another will not either while its surroundings stay.
    pub resting: Option<NonZeroU32>,
    pub cache: Cache,
    pub id: u64,
    pub extras: Option<Box<Extras>>,
    pub touches: Touches,
}

impl Controller {
    /// The bytes that reading its state touches.
    pub const STATE_BYTES: Range<usize> = offset_of!(Self, motion.ride.velocity)..offset_of!(Self, motion.control);
    /// Those that setting its input touches.
    pub const INPUT_BYTES: Range<usize> = offset_of!(Self, motion.control)..offset_of!(Self, cache);

    pub fn without_extras(&self) -> Self {
        let Self { rules, touches, cache, .. } = self;
        Self { rules: rules.clone(), touches: touches.clone(), cache: cache.clone(), extras: None, ..*self }
    }

    /// Becomes a copy of `other` without allocating. `spare` lends and takes back the memory of its extras.
    #[inline]
    pub fn copy_from(&mut self, other: &Self, spare: &mut Spares<Extras>) {
        let Self { motion, rules, flags, resting, cache, id, extras, touches } = other;
        (self.motion, self.flags, self.resting, self.id) = (*motion, *flags, *resting, *id);
        if !Arc::ptr_eq(&self.rules, rules) {
            self.rules = rules.clone();
        }
        self.cache.clone_from(cache);
        self.touches.clone_from(touches);
        spare.copy(&mut self.extras, extras);
    }

    pub fn new(id: u64, desc: &CharacterDesc, rules: Arc<Rules>, world_gravity: Vec3, round: u64) -> Self {
        let (touches, cache, motion) = (Touches::new(), Cache::default(), Motion::default());
        let mut controller = Self { id, flags: desc.flags, rules, motion, touches, cache, resting: None, extras: None };
        controller.set_own_gravity(desc.gravity.glam());
        controller.motion.up = controller.wanted_up(world_gravity).unwrap_or(Vec3::Y);
        controller.motion.facing = Frame::new(DVec3::ZERO, controller.motion.up).vector_to_world(Vec3::Z);
        controller.teleport(desc.position.glam(), round);
        controller
    }

    pub fn teleport(&mut self, position: DVec3, round: u64) {
        let Motion { up, facing, control, .. } = self.motion;
        let (control, ride) = (control.at_rest(), Ride::starting_at(round));
        let (flags, previous_position, previous_up) = (STATE_TELEPORTED, position, up);
        self.motion = Motion {
            position,
            previous_position,
            up,
            previous_up,
            facing,
            flags,
            fresh: true,
            control,
            ride,
            ..Motion::default()
        };
        self.touches.clear();
        self.resting = None;
        if self.has(CHARACTER_CARRY_RIDERS) {
            self.restart_leg();
        }
    }

    /// Has its riders start afresh from its present pose, and not follow it there.
    pub fn restart_leg(&mut self) {
        let (from, leg) = (self.pose(), &mut self.extras().leg);
        *leg = PoseSpan { from, seconds: 0.0, round: leg.round, teleports: leg.teleports.wrapping_add(1) };
    }

    /// Its shape's axes in the world.
    #[inline]
    pub fn axes(&self) -> Mat3 {
        axes_of(self.motion.up, self.motion.facing)
    }

    #[inline]
    pub fn axes_in_frame(&self) -> Mat3 {
        axes_of(Vec3::Y, self.frame().vector_to_local(self.motion.facing).with_y(0.0))
    }

    pub fn pose(&self) -> RigidPose {
        RigidPose::of_axes(self.motion.position, &self.axes())
    }

    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    #[inline(always)]
    pub fn is_grounded(&self) -> bool {
        self.motion.footing.id != 0
    }

    /// Nothing holds it: it is in the air, and its frame goes on with the velocity that it left with.
    #[inline(always)]
    pub fn is_adrift(&self) -> bool {
        !self.is_grounded() && self.motion.ride.hold == Hold::Free
    }

    /// The id of what gives it its frame, or adrift of what last did.
    #[inline(always)]
    pub fn platform(&self) -> u64 {
        if self.motion.ride.platform != 0 { self.motion.ride.platform } else { self.motion.footing.id }
    }

    /// The part of its stored velocity that is its frame's.
    #[inline(always)]
    pub fn drift(&self) -> Vec3 {
        if self.is_adrift() { self.motion.ride.velocity } else { Vec3::ZERO }
    }

    /// Its velocity in its frame.
    #[inline(always)]
    pub fn own_velocity(&self) -> Vec3 {
        if self.is_adrift() { self.motion.velocity - self.motion.ride.velocity } else { self.motion.velocity }
    }

    /// Any slide becomes part of it.
    pub fn set_own_velocity(&mut self, velocity: Vec3) {
        self.motion.velocity = (velocity + self.drift()).clamp_length_max(LIMITS.speed);
        self.motion.slide = Vec3::ZERO;
    }

    #[inline(always)]
    pub fn gravity(&self, world_gravity: Vec3) -> Vec3 {
        if self.has(CHARACTER_OWN_GRAVITY) { self.own_gravity() } else { world_gravity }
    }

    /// Whether or not it is in use.
    #[inline]
    pub fn own_gravity(&self) -> Vec3 {
        self.extras.as_ref().map_or(Vec3::ZERO, |extras| extras.gravity)
    }

    pub fn set_own_gravity(&mut self, gravity: Vec3) {
        if gravity != self.own_gravity() {
            self.extras().gravity = gravity;
        }
    }

    /// What its last move met, and then its ground.
    #[inline]
    pub fn hits(&self) -> impl Iterator<Item = Touch> {
        self.touches.iter().copied().chain(self.is_grounded().then(|| self.motion.footing.touch()))
    }

    /// `None` with no gravity, when it keeps the up that it has.
    #[inline]
    pub(super) fn wanted_up(&self, world_gravity: Vec3) -> Option<Vec3> {
        self.rules.up.or_else(|| match self.gravity(world_gravity) {
            Vec3 { x: 0.0, y, z: 0.0 } if y < 0.0 => Some(Vec3::Y),
            gravity => (gravity.length_squared() > 1e-12).then(|| -gravity / gravity.length()),
        })
    }

    #[inline(always)]
    pub fn lower_centre(&self) -> DVec3 {
        self.motion.position + (self.motion.up * self.rules.centre).as_dvec3()
    }

    #[inline(always)]
    pub fn frame(&self) -> Frame {
        Frame::new(self.lower_centre(), self.motion.up)
    }

    /// World ticks skip it.
    #[inline(always)]
    pub fn is_host_moved(&self) -> bool {
        self.has(CHARACTER_HOST_MOVED)
    }

    #[inline(always)]
    pub fn set_host_moved(&mut self, host_moved: bool) {
        self.flags = self.flags & !CHARACTER_HOST_MOVED | if host_moved { CHARACTER_HOST_MOVED } else { 0 };
    }

    /// Whether a tick now would change nothing.
    #[inline(always)]
    pub fn is_resting(&mut self, context: &Context) -> bool {
        let resting = self.resting.is_some_and(|bits| bits.get() == context.dt.to_bits())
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

    /// Takes new settings, and keeps its feet where they are.
    pub fn set_rules(&mut self, rules: Arc<Rules>) {
        let centre_rise = self.motion.up * (rules.centre - self.rules.centre);
        if self.is_grounded() {
            self.motion.footing.point -= centre_rise;
        }
        self.touches.iter_mut().for_each(|touch| touch.shift(-centre_rise));
        self.rules = rules;
    }

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub fn ignored(&self) -> &Ignored {
        self.extras.as_ref().map_or(Ignored::NONE, |extras| &extras.ignored)
    }

    /// Adds to its velocity, and wakes it.
    pub fn add_velocity(&mut self, change: Vec3) {
        self.motion.velocity = (self.motion.velocity + change).clamp_length_max(LIMITS.speed);
        self.resting = None;
    }

    /// A view of the scene from where it stands.
    #[inline]
    pub fn probe<'a>(&'a mut self, context: &Context<'a>, workspace: &'a mut Workspace) -> Probe<'a> {
        self.body(context, workspace).probe
    }

    /// The outcome of a glide that stays within the clearing that it has found, if no other character stands near.
    #[inline(always)]
    pub fn glide_in_clearing(
        &mut self,
        glide: &Glide,
        frame: &Frame,
        context: &Context,
        workspace: &mut Workspace,
    ) -> Option<Outcome> {
        // One that was held back by a character that stands still would only search for it once more.
        if context.neighbours == Neighbours::Standing && self.motion.flags & STATE_ON_WALL != 0 {
            return None;
        }
        let (clearing, from) = self.cache.clearing(&context.scene.colliders, frame)?;
        let is_watched = self.flags & CHARACTER_DEBUG_RAYS != 0;
        if self.extras.as_ref().is_some_and(|extras| is_watched || extras.ignored.contains(&clearing.id)) {
            return None;
        }
        let Rules { capsule, desc, .. } = &*self.rules;
        let reach =
            || frame.box_to_world(capsule.bounds().grown(Vec3::splat(2.0 * glide.length() + desc.skin + 3.0 * TOUCH)));
        let fences = workspace.fences_alone(context.scene, context.neighbours, (self.id, desc.mask), reach)?;
        glide.in_clearing((clearing, from), (&self.rules, frame), fences, &mut self.touches)
    }

    /// Starts a move of its body.
    #[inline]
    pub fn mover<'a, 'h: 'a>(
        &'a mut self,
        context: &Context<'a>,
        scratch: &'a mut Scratch,
        hook: Option<Hook<'h>>,
    ) -> Mover<'a> {
        Mover::new(self.body(context, &mut scratch.workspace), &mut scratch.contacts, context.dt, hook)
    }

    /// Its body, as the collision layer takes it.
    #[inline(always)]
    pub fn body<'a>(&'a mut self, context: &Context<'a>, workspace: &'a mut Workspace) -> CapsuleView<'a> {
        self.body_in(self.frame(), context, workspace)
    }

    /// The same, where its frame is known.
    #[inline(always)]
    pub fn body_in<'a>(
        &'a mut self,
        frame: Frame,
        context: &Context<'a>,
        workspace: &'a mut Workspace,
    ) -> CapsuleView<'a> {
        let drawn = self.has(CHARACTER_DEBUG_RAYS);
        let workspace = workspace.for_capsule(self.rules.capsule);
        if self.rules.shape.is_some() {
            self.give_parts(workspace);
        }
        let (platform, is_grounded) = (self.platform(), self.is_grounded());
        let ridden = Some(platform).filter(|&id| is_character(id)).unwrap_or(0);
        let (ignored, rays) = match &mut self.extras {
            Some(extras) => (&extras.ignored, drawn.then_some(&mut extras.rays)),
            None => (Ignored::NONE, None),
        };
        let CharacterDesc { mask, skin, .. } = self.rules.desc;
        let Context { neighbours, hidden, .. } = *context;
        // Where it has just been put, the overlap is its own doing, so it is freed from the lightest body too.
        let mass =
            if self.motion.fresh || self.flags & CHARACTER_ALWAYS_RECOVER != 0 { 0.0 } else { self.rules.desc.mass };
        let filter = Filter {
            neighbours,
            hidden,
            ridden,
            mass,
            height: self.rules.height,
            platform,
            is_grounded,
            ..Filter::new(self.id, mask, ignored, skin)
        };
        let probe = Probe::new(context.scene, filter, frame, &mut self.cache, workspace, rays);
        let Self { rules, flags, motion, touches, .. } = self;
        CapsuleView { probe, rules, flags: *flags, state: motion.flags, footing: &motion.footing, touches }
    }

    #[cold]
    #[inline(never)]
    fn give_parts(&self, workspace: &mut Workspace) {
        workspace.set_parts(self.rules.parts(self.axes_in_frame()));
    }
}

#[inline]
pub(super) fn axes_of(up: Vec3, facing: Vec3) -> Mat3 {
    Mat3::from_cols(up.cross(facing), up, facing)
}
