//! All that a character's moves remember.

use super::layers::{Layer, Layers};
use super::stance::Stance;
use crate::character::{Context, Controller, frame};
use crate::collide::Scratch;
use crate::record::*;
use crate::scene::{Colliders, Placed, Vicinity};
use glam::{DVec3, Vec3};

/// Seconds after pushing off or letting go in which it takes hold of nothing, and its wish does not turn it back.
pub(super) const LOOSE_TIME: f32 = 0.25;

/// What a walker's tick reads comes first.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Moves {
    /// A `MODE_` value. It is `MODE_NONE` while it walks or falls, which its footing tells apart.
    pub(super) mode: u32,
    pub forced: u32,
    /// A bit for each mode.
    pub forbidden: u32,
    /// The host has given it `desc`. Otherwise it has only layered motions and a forced mode.
    pub is_set: bool,
    /// It began its last tick on the ground.
    pub(super) was_grounded: bool,
    /// Those that it has used, and the seconds that it has run on walls, since it landed or took hold.
    pub(super) air_jumps: u32,
    pub(super) wall_time: f32,
    /// What is left of [`LOOSE_TIME`].
    pub(super) loose_time: f32,
    pub(super) water_depth: f32,
    pub stance: Stance,
    pub(super) report: Report,
    pub(super) vicinity: Vicinity,
    pub desc: MovesDesc,
    pub layers: Layers,
    pub(super) grip: Grip,
    pub(super) climb: Climb,
    /// The mode that its events have last told of.
    pub announced: u32,
}

/// What its last tick did, for events.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Report {
    pub air_jumped: bool,
    /// What it jumped off, or 0.
    pub wall_jumped: u64,
}

/// What it holds or swims in. The rest is in that collider's own axes, so it goes wherever that does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grip {
    pub collider: u64,
    pub point: DVec3,
    pub normal: Vec3,
}

impl Grip {
    pub fn new(placed: &Placed, point: DVec3, normal: Vec3) -> Self {
        let (pose, reach) = (placed.pose(), DVec3::splat(LIMITS.coordinate));
        let normal = (pose.rotation.conjugate() * normal).normalize_or_zero();
        Self { collider: placed.id, point: pose.point_to_local(point).clamp(-reach, reach), normal }
    }

    /// Its collider, and its point and normal in the world; `None` if that has gone.
    pub fn in_world<'a>(&self, colliders: &'a Colliders) -> Option<(&'a Placed, DVec3, Vec3)> {
        let placed = colliders.get(self.collider).filter(|placed| !placed.has(COLLIDER_DISABLED))?;
        Some((placed, placed.pose().point_to_world(self.point), placed.pose().rotation * self.normal))
    }
}

/// The way of a mantle or a vault.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Climb {
    /// Of its lower centre, from the grip's point and in the same axes.
    pub corners: [Vec3; 5],
    /// Metres along those, and metres per second.
    pub travelled: f32,
    pub speed: f32,
}

impl Climb {
    pub fn length(&self) -> f32 {
        self.corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }
}

impl Moves {
    pub fn new(controller: &Controller, announced: u32) -> Self {
        let mode = if controller.has(CHARACTER_FLYING) { MODE_FLY } else { MODE_NONE };
        Self { mode, announced, ..Self::default() }
    }

    /// The mode of a character that has no moves, and does not crawl.
    #[inline]
    pub fn plain_mode(controller: &Controller) -> u32 {
        match controller.is_grounded() {
            _ if controller.has(CHARACTER_FLYING) => MODE_FLY,
            true => MODE_WALK,
            false => MODE_FALL,
        }
    }

    #[inline]
    pub fn mode(&self, controller: &Controller) -> u32 {
        match self.mode {
            _ if controller.has(CHARACTER_FORCE_DRIVEN) => Self::plain_mode(controller),
            MODE_NONE if controller.is_grounded() => MODE_WALK,
            MODE_NONE => MODE_FALL,
            mode => mode,
        }
    }

    #[inline]
    pub(super) fn has(&self, flag: u32) -> bool {
        self.desc.flags & flag != 0
    }

    /// Whether it may be in a mode, by its settings and by what the host has forced and forbidden.
    #[inline]
    pub(super) fn allows(&self, mode: u32, controller: &Controller) -> bool {
        let is_enabled = match mode {
            MODE_FLY => controller.has(CHARACTER_FLYING),
            MODE_LADDER => self.is_set && !self.has(MOVES_NO_LADDERS),
            MODE_SWIM => self.is_set && !self.has(MOVES_NO_SWIMMING),
            MODE_MANTLE => self.has(MOVES_MANTLE),
            MODE_VAULT => self.has(MOVES_VAULT),
            MODE_HANG => self.has(MOVES_HANG),
            MODE_WALL_SLIDE => self.has(MOVES_WALL_SLIDE),
            _ => self.has(MOVES_WALL_RUN),
        };
        self.forced == mode || self.forced == MODE_NONE && is_enabled && !self.forbids(mode)
    }

    #[inline]
    pub(super) fn forbids(&self, mode: u32) -> bool {
        self.forbidden & 1 << mode != 0
    }

    /// Whether it has its hands on something, so that wind and the like do not move it.
    pub(super) fn holds_on(&self) -> bool {
        matches!(self.mode, MODE_LADDER | MODE_MANTLE | MODE_VAULT | MODE_HANG)
    }

    fn wants_to_crouch(&self) -> bool {
        let Stance { is_crouching, is_asked, .. } = self.stance;
        match self.mode {
            // Its way was proved for the size that it has.
            MODE_MANTLE | MODE_VAULT => is_crouching,
            MODE_SWIM | MODE_HANG => false,
            MODE_LADDER => is_asked && is_crouching,
            _ => is_asked,
        }
    }

    /// In a tick, others keep clear only of the body that it began with. So it may grow only when all have moved.
    #[inline]
    pub fn wants_to_stand(&self) -> bool {
        self.stance.is_crouching && !self.wants_to_crouch()
    }

    /// After its move: crouches, or stands up if there is room.
    pub fn take_stance(&mut self, controller: &mut Controller, context: &Context, scratch: &mut Scratch) {
        self.stance.take(self.wants_to_crouch(), controller, context, scratch);
    }

    /// Ends its mode: it walks or falls, with the velocity that it has.
    pub fn let_go(&mut self, controller: &mut Controller, context: &Context) {
        (self.mode, self.grip, self.climb) = (MODE_NONE, Grip::default(), Climb::default());
        frame::let_go(controller, context);
    }

    /// For a character that something else is to move: the solver, or a crawler.
    pub fn interrupt(&mut self, controller: &mut Controller, context: &Context) {
        self.let_go(controller, context);
        (self.layers, self.water_depth, self.stance.is_sprinting) = (Layers::default(), 0.0, false);
    }

    pub fn teleported(&mut self) {
        let Self { mode, forced, forbidden, is_set, desc, announced, .. } = *self;
        let (mode, stance) = (if mode == MODE_FLY { mode } else { MODE_NONE }, std::mem::take(&mut self.stance));
        *self = Self { mode, forced, forbidden, is_set, desc, announced, stance, ..Self::default() };
    }

    pub fn flush_cache(&mut self) {
        self.vicinity = Vicinity::default();
    }

    /// There must be room for it. Of a launch or a knockback, gravity takes the part along up at once.
    pub fn add_motion(&mut self, mut layer: Layer, controller: &mut Controller, context: &Context) {
        if layer.throws() {
            let throws_up = layer.kind == MOTION_LAUNCH && layer.rises(controller.motion.up);
            if self.mode == MODE_SWIM && throws_up {
                self.let_go(controller, context);
            }
            let is_weightless = matches!(self.mode, MODE_FLY | MODE_SWIM);
            if !is_weightless {
                self.loose_time = if self.mode == MODE_NONE { self.loose_time } else { LOOSE_TIME };
                self.let_go(controller, context);
            }
            if !is_weightless || layer.kind == MOTION_LAUNCH {
                layer.throw(controller);
            }
        }
        self.layers.add(layer);
    }
}
