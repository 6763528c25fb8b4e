//! What changes in a character as it moves.

use crate::collide::Footing;
use crate::math::max;
use crate::record::{INPUT_JUMP, Input};
use crate::scene::{Placed, RigidPose};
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
        let changed = wish != self.wish || held != self.jump_held;
        self.jump_pressed |= held && !self.jump_held;
        (self.wish, self.jump_held) = (wish, held);
        changed
    }

    /// Keeps the input, and forgets any jump.
    pub fn at_rest(self) -> Self {
        Self { wish: self.wish, jump_held: self.jump_held, ..Self::default() }
    }
}

/// What a character knows of the platform under it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ride {
    /// The last round of posing that has been applied to this character.
    pub round: u64,
    /// How many of those rounds had not yet been applied when this move began.
    pub new_rounds: u32,
    /// The pose, and count of teleports, that its ground had then.
    pub anchor: RigidPose,
    pub teleports: u32,
    /// Of its ground: from being posed, and from a conveyor's surface.
    pub velocity: Vec3,
    pub surface_velocity: Vec3,
    /// Seconds for which `velocity` holds without another pose, since a host may move more often than it poses.
    pub velocity_left: f32,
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

    pub fn platform_velocity(&self) -> Vec3 {
        self.velocity + self.surface_velocity
    }

    pub fn board(&mut self, platform: &Placed, centre: DVec3, moving: bool, dt: f32) {
        (self.anchor, self.teleports) = (platform.pose(), platform.leg.teleports);
        self.velocity = if moving { platform.velocity_at(centre) } else { Vec3::ZERO };
        // The platform's velocity counts until its next pose is overdue, with leeway for uneven ticks.
        self.velocity_left = if moving { max(0.0, 1.5 * platform.leg.seconds - 0.25 * dt) } else { 0.0 };
    }
}

/// All that changes as a character moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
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
    pub wall_normal: Vec3,
    pub step_offset: f32,
    /// Metres that others have shoved it by, to be made with its next move.
    pub shove: Vec3,
    pub footing: Footing,
    pub ride: Ride,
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
            && self.ride.velocity_left == 0.0
    }
}
