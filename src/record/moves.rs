//! The moves that a character has besides walking and jumping, and what it reports of them.

use super::{Collider, Position, Result, Vec3};

/// No mode: nothing is forced.
pub const MODE_NONE: u32 = 0;
/// It is on the ground.
pub const MODE_WALK: u32 = 1;
/// It is in the air, rising or falling.
pub const MODE_FALL: u32 = 2;
/// It flies, with no gravity and no ground.
pub const MODE_FLY: u32 = 3;
/// It is a crawler.
pub const MODE_CRAWL: u32 = 4;
/// It is on a ladder.
pub const MODE_LADDER: u32 = 5;
/// It swims, at the surface or under it.
pub const MODE_SWIM: u32 = 6;
/// It pulls itself up onto a ledge: from the ground, the air or a hang, off the top of a ladder, or out of water.
pub const MODE_MANTLE: u32 = 7;
/// It goes over a thin obstacle.
pub const MODE_VAULT: u32 = 8;
/// It hangs from a ledge.
pub const MODE_HANG: u32 = 9;
/// It slides down a wall.
pub const MODE_WALL_SLIDE: u32 = 10;
/// It runs along a wall.
pub const MODE_WALL_RUN: u32 = 11;

/// Ladders are walls to it. [Ladder: default off]
pub const MOVES_NO_LADDERS: u32 = 1;
/// Water is air to it. [Swim: default off]
pub const MOVES_NO_SWIMMING: u32 = 1 << 1;
/// It climbs onto a ledge that it wishes into: in the air, or from the ground on a press of jump. [Mantle: default off]
pub const MOVES_MANTLE: u32 = 1 << 2;
/// It goes over a low, thin obstacle, when it would mantle. [Mantle: default off]
pub const MOVES_VAULT: u32 = 1 << 3;
/// It mantles and vaults from the ground, and out of a hang, by the wish alone. [Mantle: default off]
pub const MOVES_AUTO_MANTLE: u32 = 1 << 4;
/// Falling, it hangs from a ledge above its middle that it wishes into. Jump climbs up, and crouch lets go.
/// [Mantle: default off]
pub const MOVES_HANG: u32 = 1 << 5;
/// It falls slowly down a wall that it wishes into. [Wall: default off]
pub const MOVES_WALL_SLIDE: u32 = 1 << 6;
/// In the air, it can jump off a wall. [Wall: default off]
pub const MOVES_WALL_JUMP: u32 = 1 << 7;
/// In the air, it runs along a wall that it wishes along. [Wall: default off]
pub const MOVES_WALL_RUN: u32 = 1 << 8;

/// In the air its velocity heads for the wish, at `air_acceleration`.
pub const AIR_CONTROL_STEER: u32 = 0;
/// Only its speed along the wish is limited, so turning gains speed, and it surfs on steep slopes.
pub const AIR_CONTROL_QUAKE: u32 = 1;

/// A character's moves. With the defaults it climbs ladders, swims, crouches and sprints.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MovesDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `MOVES_` bits. Default none.
    pub flags: u32,
    /// How often it can jump in the air before it lands or takes hold of something. [Air: up to 1000000; default 0]
    pub air_jumps: u32,
    /// Its upward speed after a jump in the air. [Air: m/s; 0 to Limits.speed; default 5]
    pub air_jump_speed: f32,
    /// An `AIR_CONTROL_` value: how its wish acts in the air. [Air: default `AIR_CONTROL_STEER`]
    pub air_control: u32,
    /// With Quake's air control, the most speed that it gains along the wish. [Air: m/s; 0 to Limits.speed; default 0.76]
    pub strafe_speed: f32,
    /// With Quake's air control, how fast it gains that. [Air: m/s^2; 0 to 1e9; default 80]
    pub strafe_acceleration: f32,
    /// Sprinting multiplies its wish by this. [Stance: 0 to 100; default 1.6]
    pub sprint_scale: f32,
    /// Crouching multiplies its wish on the ground by this. [Stance: 0 to 100; default 0.5]
    pub crouch_scale: f32,
    /// Its capsule's height as it crouches. It is clamped between its width and its standing height. A shape keeps its
    /// size. [Stance: m; 0 up to Limits.character_height; default 1.2]
    pub crouch_height: f32,
    /// The fastest that it climbs. [Ladder: m/s; 0 to Limits.speed; default 2.5]
    pub ladder_speed: f32,
    /// The fastest that it swims, before sprinting. [Swim: m/s; 0 to Limits.speed; default 3]
    pub swim_speed: f32,
    /// The share of its height that is under water as it floats. In less it wades. [Swim: 0.1 to 1; default 0.75]
    pub float_depth: f32,
    /// How fast it comes up when it does not swim up or down. At 0 it keeps its depth.
    /// [Swim: m/s; 0 to Limits.speed; default 1]
    pub float_speed: f32,
    /// How fast its velocity in water becomes the one that it swims and drifts at. [Swim: 1/s; 0.1 to 1000; default 6]
    pub water_drag: f32,
    /// The deepest wading multiplies its wish by this. [Swim: 0 to 100; default 0.6]
    pub wade_scale: f32,
    /// The highest bank above the water that it climbs out on. [Swim: m; 0 to 1000; default 0.8]
    pub bank_height: f32,
    /// The highest ledge above its feet that it mantles. [Mantle: m; 0 to 1000; default 2]
    pub mantle_height: f32,
    /// How far in front of its body it finds a ledge. [Mantle: m; 0.01 to 1000; default 0.4]
    pub mantle_reach: f32,
    /// Its speed along the way up and over. A vault keeps the wished speed, if that is more.
    /// [Mantle: m/s; 0.01 to Limits.speed; default 4]
    pub mantle_speed: f32,
    /// The highest obstacle above its feet that it vaults. [Mantle: m; 0 to 1000; default 1.2]
    pub vault_height: f32,
    /// The thickest obstacle that it vaults. [Mantle: m; 0 to 1000; default 0.6]
    pub vault_depth: f32,
    /// How far above its head the ledge is as it hangs. [Mantle: m; 0 to 1000; default 0.1]
    pub hang_reach: f32,
    /// The fastest that it goes sideways as it hangs. [Mantle: m/s; 0 to Limits.speed; default 1.5]
    pub shimmy_speed: f32,
    /// The fastest that it slides down a wall. [Wall: m/s; 0 to Limits.speed; default 2]
    pub wall_slide_speed: f32,
    /// Its upward speed after a jump off a wall, a ladder or a hang. [Wall: m/s; 0 to Limits.speed; default 5]
    pub wall_jump_speed: f32,
    /// Its speed away from what it has jumped off. [Wall: m/s; 0 to Limits.speed; default 4]
    pub wall_jump_push: f32,
    /// The least speed along a wall at which it runs on it. [Wall: m/s; 0.01 to Limits.speed; default 3]
    pub wall_run_speed: f32,
    /// How long it can run on walls before it lands, takes hold of something or jumps off one.
    /// [Wall: s; 0 to 1e9; default 1.5]
    pub wall_run_time: f32,
    /// The share of gravity that pulls it down as it runs on a wall. [Wall: 0 to 1; default 0.15]
    pub wall_run_gravity: f32,
}

impl MovesDesc {
    pub(crate) fn checked(&self) -> Result<Self> {
        self.check()?;
        Ok(Self { struct_size: size_of::<Self>() as u32, ..*self })
    }
}

/// What a character with moves has besides its `CharacterState`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MovesState {
    /// Where its hands hold the ledge or the ladder, or the point on the wall beside it. Otherwise zero.
    pub hold_position: Position,
    /// What it holds or swims in, or null.
    pub hold_collider: Collider,
    /// Out of the ladder, the wall or the ledge's front, towards it. Otherwise zero.
    pub hold_normal: Vec3,
    /// Metres from its feet up to the water's surface, to at most a metre over its head. Zero out of water.
    pub water_depth: f32,
    /// Metres from its feet to its head, which is less as it crouches.
    pub height: f32,
    /// How many more times it can jump in the air.
    pub air_jumps_left: u32,
    /// How many layered motions it has.
    pub motions: u32,
    /// A `MODE_` value: the one that is forced.
    pub forced_mode: u32,
    /// Has the bit `1 << mode` for each mode that is forbidden.
    pub forbidden_modes: u32,
    /// Zero.
    pub(crate) reserved: u32,
}

/// There is a ledge for its hands.
pub const LEDGE_FOUND: u32 = 1;
/// The whole way onto it is free, and there is room to stand.
pub const LEDGE_CAN_MANTLE: u32 = 1 << 1;
/// It is no thicker than `vault_depth`, and the whole way over it is free.
pub const LEDGE_CAN_VAULT: u32 = 1 << 2;

/// A ledge in front of a character. All is zero if there is none.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// `LEDGE_` bits.
    pub flags: u32,
    /// Metres above the character's feet.
    pub height: f32,
    /// The hand-hold, on its edge.
    pub position: Position,
    /// With `LEDGE_CAN_MANTLE`, the character's position on top.
    pub landing: Position,
    /// Whose it is.
    pub collider: Collider,
    /// Level, and out of its front.
    pub normal: Vec3,
    /// Zero.
    pub(crate) reserved: u32,
}
