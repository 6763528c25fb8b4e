//! How a character is steered, where to, and how that is going.

use super::{Character, Position, Vec3};

/// The input is left as it is.
pub const FEELERS_OFF: u32 = 0;
/// The input is bent round pillars and into doorways. Ramps, stairs and a wall met head-on are left alone.
pub const FEELERS_SMOOTH: u32 = 1;
/// Three bare rays: any hit ahead turns the input along the surface at full speed, and a side hit adds its normal.
pub const FEELERS_RAYS: u32 = 2;

/// It heads straight for its goal.
pub const AVOID_OFF: u32 = 0;
/// It takes the nearest clear heading, holds the side that it chose, and gives way to other characters.
pub const AVOID_PLANNED: u32 = 1;
/// One circle cast ahead: it turns away from the side on which the obstacle's origin lies.
pub const AVOID_SINGLE_CAST: u32 = 2;

/// A feeler, ahead or to one side.
pub const RAY_FEELER: u32 = 32;
/// The body swept along a heading that it might take.
pub const RAY_AVOID: u32 = 33;
/// A line to a character that it is giving way to.
pub const RAY_NEIGHBOUR: u32 = 34;
/// A short ray that tells a step from a wall, for feelers and avoidance.
pub const RAY_STEER_STEP: u32 = 35;

/// How a character is steered: feelers assist its input, and avoidance takes it to a goal.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SteeringDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// A `FEELERS_` value: how feelers assist its input. They never act while it has a goal.
    /// [Feelers: default `FEELERS_OFF`]
    pub feeler_mode: u32,
    /// Feelers and avoidance see the colliders on these layers, of those that block it. [default all]
    pub obstacle_mask: u64,
    /// It gives way to the characters on these layers, of those that block it. [Avoidance: default all]
    pub character_mask: u64,
    /// An `AVOID_` value: how it avoids what lies between it and its goal. [Avoidance: default `AVOID_PLANNED`]
    pub avoid_mode: u32,
    /// How far feelers reach. Smooth ones measure it from the body, and reach at least 0.2 s ahead.
    /// [Feelers: m; 0.01 to 1000; default 1]
    pub feeler_length: f32,
    /// The feelers' height above the feet. Smooth ones keep it between a step and the head.
    /// [Feelers: m; 0 to 1000; default 1.2]
    pub feeler_height: f32,
    /// How much of its normal a side feeler's hit adds to the input's direction. [Feelers: 0 to 100; default 0.5]
    pub feeler_strength: f32,
    /// Smooth feelers let it walk up to a wall within this angle of head-on. [Feelers: degrees; 0 to 90; default 30]
    pub feeler_head_on_degrees: f32,
    /// The most that smooth feelers turn the input. [Feelers: degrees; 0 to 90; default 85]
    pub feeler_max_turn_degrees: f32,
    /// How fast it goes towards a goal. [Goals: m/s; 0 to Limits.speed; default 3]
    pub speed: f32,
    /// The speed that it gains for each second that it has had a goal. [Goals: m/s^2; 0 to Limits.speed; default 0]
    pub speed_gain: f32,
    /// The gain takes it no faster than this. [Goals: m/s; 0 to Limits.speed; default 20]
    pub max_speed: f32,
    /// How hard it slows to arrive, if its motor can. [Goals: m/s^2; 0.01 to 1e9; default 10]
    pub arrival_braking: f32,
    /// The distance from a point, or between itself and a character, at which it has arrived.
    /// [Goals: m; 0.001 to Limits.length; default 0.1]
    pub arrival_distance: f32,
    /// The distance from a waypoint at which it turns to the next. [Goals: m; 0.001 to Limits.length; default 0.3]
    pub waypoint_distance: f32,
    /// The distance at which it stops fleeing. [Goals: m; 0 to Limits.length; default 10]
    pub flee_distance: f32,
    /// The least that it looks ahead, and the length of `AVOID_SINGLE_CAST`. [Avoidance: m; 0.01 to 1000; default 1.5]
    pub look_ahead_distance: f32,
    /// How far ahead it looks for obstacles, as time at its speed. [Avoidance: s; 0 to 10; default 0.5]
    pub look_ahead_time: f32,
    /// How long before meeting another character it starts to avoid it. [Avoidance: s; 0.01 to 10; default 1]
    pub neighbour_time: f32,
    /// The gap that it keeps from obstacles where there is room. [Avoidance: m; 0 to 1000; default 0.1]
    pub clearance: f32,
    /// The sideways turn that `AVOID_SINGLE_CAST` adds to the direction. [Avoidance: 0 to 100; default 1]
    pub turn_strength: f32,
    /// How long it keeps a plan. Less costs more; 0 plans every tick. [Avoidance: s; 0 to 1; default 0.1]
    pub replan_interval: f32,
    /// The time without getting nearer after which it is `STEERING_BLOCKED`. [Goals: s; 0 to 1e9; default 2]
    pub blocked_time: f32,
}

/// No goal: it follows its input again.
pub const GOAL_NONE: u32 = 0;
/// It goes there at full speed.
pub const GOAL_SEEK: u32 = 1;
/// It goes there, and slows so as to stop there.
pub const GOAL_ARRIVE: u32 = 2;
/// It goes away from there, until it is `flee_distance` off.
pub const GOAL_FLEE: u32 = 3;

/// Where a character is to go.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// A `GOAL_` value.
    pub kind: u32,
    /// Must be zero.
    pub(crate) reserved: u32,
    /// Another character, wherever it goes; or null. If it is destroyed, the goal ends.
    pub character: Character,
    /// A place for its feet, when `character` is null.
    pub position: Position,
}

impl Goal {
    /// A place to seek, arrive at or flee from, as the `GOAL_` value says.
    pub fn at(kind: u32, position: Position) -> Self {
        Self { kind, position, ..Self::default() }
    }

    /// The same for another character.
    pub fn of(kind: u32, character: Character) -> Self {
        Self { kind, character, ..Self::default() }
    }
}

/// After the last waypoint it goes on to the first, for ever.
pub const PATH_LOOP: u32 = 1;

/// It has no goal.
pub const STEERING_IDLE: u32 = 0;
/// It is on its way.
pub const STEERING_MOVING: u32 = 1;
/// It is at its goal, as near as those at its goal let it, or has fled far enough. This holds until the target gets away.
pub const STEERING_ARRIVED: u32 = 2;
/// It has got no nearer for `blocked_time`, and needs a path. It goes on trying meanwhile.
pub const STEERING_BLOCKED: u32 = 3;

/// What steering did in a character's last tick or move.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SteeringState {
    /// A `STEERING_` value.
    pub status: u32,
    /// How many times it has run into a collider's wall. Sliding along one counts once.
    pub collisions: u32,
    /// The index of the waypoint that it is heading for.
    pub waypoint: u32,
    /// Metres across the map to its goal or waypoint; to a character, between the two.
    pub distance: f32,
    /// Metres per second: `speed` with its gain so far.
    pub speed: f32,
    /// Metres past its body that it will look next, for hosts that mirror only the colliders near a character.
    pub sight: f32,
    /// Metres per second: the wish that steering handed to the motor.
    pub wish: Vec3,
    /// A `NAV_LINK_` value: the link of its navigation mesh that it is crossing.
    pub link_kind: u32,
    /// That link's key, if it is the host's.
    pub link_key: u32,
}
