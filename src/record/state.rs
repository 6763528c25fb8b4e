//! What goes into a character each tick, and what comes out.

use super::{Character, Collider, Position, Vec3};

/// The jump button is down. Pressing it jumps, and letting go early cuts the jump short.
pub const INPUT_JUMP: u32 = 1;
/// The crouch button is down. With moves it crouches, dives, or lets go of a ladder or a ledge.
pub const INPUT_CROUCH: u32 = 1 << 1;
/// The sprint button is down. With moves it goes faster.
pub const INPUT_SPRINT: u32 = 1 << 2;

/// What a character wants. It holds until the next input.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Metres per second along the world's axes, relative to its reference frame. The part along up counts only when
    /// flying, swimming or on a ladder.
    pub velocity: Vec3,
    /// `INPUT_` bits.
    pub flags: u32,
}

impl Input {
    pub(crate) const FLAGS: u32 = INPUT_JUMP | INPUT_CROUCH | INPUT_SPRINT;

    /// The wish to move at `velocity`, with no button down.
    pub fn new(velocity: Vec3) -> Self {
        Self { velocity, flags: 0 }
    }
}

/// It stands on something.
pub const STATE_GROUNDED: u32 = 1;
/// Its last move was blocked by a wall or a steep slope.
pub const STATE_ON_WALL: u32 = 1 << 1;
/// Its last move was blocked by a ceiling.
pub const STATE_ON_CEILING: u32 = 1 << 2;
/// It is sliding down something that it cannot stand on.
pub const STATE_SLIDING: u32 = 1 << 3;
/// It overlaps something and there is no room to free it.
pub const STATE_STUCK: u32 = 1 << 4;
/// A moving collider has it pinned.
pub const STATE_CRUSHED: u32 = 1 << 5;
/// It was created or teleported since the tick or move before last: do not interpolate from an older pose.
pub const STATE_TELEPORTED: u32 = 1 << 6;
/// It crouches: by its button, or for want of room to stand.
pub const STATE_CROUCHING: u32 = 1 << 7;
/// It sprints.
pub const STATE_SPRINTING: u32 = 1 << 8;
/// It has moves, and wades or swims.
pub const STATE_IN_WATER: u32 = 1 << 9;
/// Its head is under water too.
pub const STATE_UNDERWATER: u32 = 1 << 10;

/// Nothing held it back.
pub const BLOCKED_NONE: u32 = 0;
/// A wall, or a collider that is never a step or never ground.
pub const BLOCKED_WALL: u32 = 1;
/// A slope steeper than `max_slope_degrees`.
pub const BLOCKED_SLOPE: u32 = 2;
/// An obstacle that it cannot step onto, though its top is below the character's middle or within two steps.
pub const BLOCKED_STEP_HEIGHT: u32 = 3;
/// A step that is low enough, but has no walkable tread of `step_check_distance`.
pub const BLOCKED_NO_TREAD: u32 = 4;
/// A ceiling, or a step with too little room above it.
pub const BLOCKED_NO_HEADROOM: u32 = 5;
/// The ledge guard.
pub const BLOCKED_LEDGE_GUARD: u32 = 6;
/// Another character.
pub const BLOCKED_CHARACTER: u32 = 7;

/// A character after its last tick or move.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// The capsule's lowest point, or the origin of its shape.
    pub position: Position,
    /// Metres per second along the world's axes. On the ground, attached, swimming or holding on it leaves out
    /// `frame_velocity`; otherwise it includes that.
    pub velocity: Vec3,
    /// Of the face underfoot, so a step's edge gives its tread's. Zero in the air.
    pub ground_normal: Vec3,
    /// `STATE_` bits.
    pub flags: u32,
    /// Which triangle of a mesh or heightfield is underfoot, or `NO_TRIANGLE`.
    pub ground_triangle: u32,
    /// The collider underfoot, or null.
    pub ground_collider: Collider,
    /// The character underfoot, or null.
    pub ground_character: Character,
    /// The user value of what is underfoot.
    pub ground_user_data: u64,
    /// Where it was before its last tick or move, for interpolation.
    pub previous_position: Position,
    /// Its up direction.
    pub up: Vec3,
    /// Its up direction in the tick or move before.
    pub previous_up: Vec3,
    /// With `STATE_ON_WALL` or `STATE_SLIDING`; otherwise zero.
    pub wall_normal: Vec3,
    /// Metres per second of the ground under it. Zero in the air.
    pub platform_velocity: Vec3,
    /// Radians that its platform turned it in the last tick or move, in the sense of a quaternion about up.
    pub platform_yaw: f32,
    /// Metres to add along up to a camera or model, to hide the pop of a step. It decays to zero.
    pub step_offset: f32,
    /// A `BLOCKED_` value: what held back its last tick or move. Of several things, it is the one most in the way.
    pub blocked_by: u32,
    /// Metres per second of its reference frame: its ground's, the one that it left the ground with, or that of the
    /// collider that it is attached to, holds or swims in.
    pub frame_velocity: Vec3,
    /// Where the +Z of its shape points: at unit length, and square to `up`.
    pub facing: Vec3,
    /// Radians that its facing turned in the last tick or move, in the sense of a quaternion about up.
    pub turned: f32,
    /// A `MODE_` value: how it is moving.
    pub mode: u32,
    /// From 0 to 1: how far it is through a mantle or a vault, or through its time on the wall in a run. Otherwise 0.
    pub mode_progress: f32,
}
