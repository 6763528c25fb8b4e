//! What changes in a character as it moves.

use crate::collide::Footing;
use crate::math::max;
use crate::record::{INPUT_JUMP, Input};
use crate::scene::{Platform, RigidPose};
use glam::{DVec3, Vec3};

/// A character's input, and the timers of its jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Control {
    pub wish: Vec3,
    pub jump_held: bool,
    /// Pressed since the last tick, perhaps also let go again.
    pub jump_pressed: bool,
    /// On its way up from a jump that letting go can still cut short.
    pub rising: bool,
    /// The `INPUT_` bits of the other buttons.
    pub buttons: u8,
    /// While `rising`: the upward speed that the jump alone would have left it with.
    pub jump_climb: f32,
    /// Seconds for which a press is still remembered.
    pub buffer_left: f32,
    /// Seconds for which it can still jump although it has left the ground.
    pub coyote_left: f32,
}

impl Control {
    /// Returns whether that changed anything.
    #[inline]
    pub fn set(&mut self, input: &Input) -> bool {
        let (wish, held) = (input.velocity.glam(), input.flags & INPUT_JUMP != 0);
        let buttons = (input.flags & !INPUT_JUMP) as u8;
        let changed = wish != self.wish || held != self.jump_held || buttons != self.buttons;
        self.jump_pressed |= held && !self.jump_held;
        (self.wish, self.jump_held, self.buttons) = (wish, held, buttons);
        changed
    }

    /// Keeps the input, and forgets any jump.
    pub fn at_rest(self) -> Self {
        Self { wish: self.wish, jump_held: self.jump_held, buttons: self.buttons, ..Self::default() }
    }
}

/// What keeps a character in a collider's frame, besides standing on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Hold {
    #[default]
    Free,
    /// A teleport, until the collider's next pose shows how fast it goes.
    Boarding,
    Attached,
    /// Its mode: it holds on to the collider, or swims in it.
    Held,
}

/// A character's reference frame, and what it knows of the platform that gives it. What a state shows comes last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Ride {
    /// The pose, and count of teleports, that its platform had then.
    pub anchor: RigidPose,
    pub teleports: u32,
    /// Seconds for which `velocity` holds without another pose, since a host may move more often than it poses.
    pub velocity_left: f32,
    /// Its platform where that is not its ground: what holds it, what the one under it rides, or adrift what it
    /// has left with a velocity. Otherwise 0.
    pub platform: u64,
    /// Metres that it has been carried and pushed in this tick or move, besides the `push` that it was owed.
    pub swept: Vec3,
    /// Seconds for which its frame has coasted in this tick or move.
    pub coast_time: f32,
    /// What has gone through it in this tick or move, or 0.
    pub crusher: u64,
    /// Metres of a platform's push that others have passed on to it, to be made before its next move.
    pub push: Vec3,
    pub hold: Hold,
    /// The last round of posing that has been applied to this character.
    pub round: u64,
    /// How many of those rounds had not yet been applied when this move began.
    pub new_rounds: u32,
    /// Of its frame: from being posed, and from a conveyor's surface. Adrift, the first holds both.
    pub velocity: Vec3,
    pub surface_velocity: Vec3,
    pub yaw: f32,
}

impl Ride {
    pub fn starting_at(round: u64) -> Self {
        Self { round, ..Self::default() }
    }

    #[inline(always)]
    pub fn catch_up(&mut self, seen: u64, now: u64) {
        (self.round, self.new_rounds) = (now, now.saturating_sub(seen).try_into().unwrap_or(u32::MAX));
    }

    #[inline(always)]
    pub fn end_move(&mut self) {
        (self.swept, self.coast_time, self.crusher) = (Vec3::ZERO, 0.0, 0);
    }

    /// The last round that it had applied before this move.
    pub fn seen(&self) -> u64 {
        self.round.saturating_sub(self.new_rounds.into())
    }

    pub fn platform_velocity(&self) -> Vec3 {
        self.velocity + self.surface_velocity
    }

    pub fn board(&mut self, platform: &Platform, centre: DVec3, moving: bool, dt: f32) {
        (self.anchor, self.teleports) = (platform.pose, platform.leg.teleports);
        (self.velocity, self.velocity_left) = (Vec3::ZERO, 0.0);
        if moving {
            self.velocity = platform.velocity_at(centre);
            self.expect_pose(platform, dt);
        }
    }

    /// The platform counts as moving until its next pose is overdue, with leeway for uneven ticks.
    pub fn expect_pose(&mut self, platform: &Platform, dt: f32) {
        self.velocity_left = max(0.0, 1.5 * platform.leg.seconds - 0.25 * dt);
    }
}

/// All that changes as a character moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Motion {
    /// The level part of `velocity` that comes from sliding down a steep slope.
    pub slide: Vec3,
    /// Metres that others have shoved it by, to be made with its next move.
    pub shove: Vec3,
    pub ride: Ride,
    /// The capsule's lowest point, or its shape's origin.
    pub position: DVec3,
    pub previous_position: DVec3,
    pub up: Vec3,
    pub previous_up: Vec3,
    pub facing: Vec3,
    /// Radians that its facing has turned about up since this tick or move began.
    pub turned: f32,
    /// In its frame, or in the world's while it is adrift.
    pub velocity: Vec3,
    /// `STATE_` bits.
    pub flags: u32,
    pub wall_normal: Vec3,
    pub step_offset: f32,
    pub footing: Footing,
    /// It has not moved since it was created or teleported.
    pub fresh: bool,
    /// A `BLOCKED_` value.
    pub blocked_by: u8,
    pub control: Control,
}

impl Motion {
    /// Whether the start of another tick would leave it as it is.
    pub fn is_settled(&self) -> bool {
        (self.position, self.up) == (self.previous_position, self.previous_up)
            && self.ride.yaw == 0.0
            && self.turned == 0.0
            && self.ride.velocity_left == 0.0
            && self.ride.platform == 0
    }
}
