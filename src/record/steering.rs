//! How a character is steered, where to, and how that is going.

use super::{Character, LIMITS, Position, Result, Vec3, check};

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
    /// A `FEELERS_` value. They never act while it has a goal. Default `FEELERS_OFF`.
    pub feeler_mode: u32,
    /// Feelers and avoidance see the colliders on these layers, of those that block it. Default all.
    pub obstacle_mask: u64,
    /// It gives way to the characters on these layers, of those that block it. Default all.
    pub character_mask: u64,
    /// An `AVOID_` value. Default `AVOID_PLANNED`.
    pub avoid_mode: u32,
    /// Metres. Smooth feelers measure it from the body, and reach at least 0.2 s ahead. Default 1.
    pub feeler_length: f32,
    /// Metres above the feet. Smooth feelers keep it between a step and the head. Default 1.2.
    pub feeler_height: f32,
    /// How much of its normal a side feeler's hit adds to the input's direction. Default 0.5.
    pub feeler_strength: f32,
    /// Smooth feelers let it walk up to a wall within this angle of head-on, from 0 to 90. Default 30.
    pub feeler_head_on_degrees: f32,
    /// The most that smooth feelers turn the input, from 0 to 90. Default 85.
    pub feeler_max_turn_degrees: f32,
    /// Metres per second towards a goal. Default 3.
    pub speed: f32,
    /// Metres per second gained for each second that it has had a goal. Default 0.
    pub speed_gain: f32,
    /// Metres per second: the gain takes it no faster. Default 20.
    pub max_speed: f32,
    /// Metres per second squared with which it slows to arrive, if its motor can. Default 10.
    pub arrival_braking: f32,
    /// Metres from a point, or between itself and a character, at which it has arrived. Default 0.1.
    pub arrival_distance: f32,
    /// Metres from a waypoint at which it turns to the next. Default 0.3.
    pub waypoint_distance: f32,
    /// Metres at which it stops fleeing. Default 10.
    pub flee_distance: f32,
    /// Metres: the least that it looks ahead, and the length of `AVOID_SINGLE_CAST`. Default 1.5.
    pub look_ahead_distance: f32,
    /// Seconds of travel that it looks ahead for obstacles. Default 0.5.
    pub look_ahead_time: f32,
    /// Seconds ahead in which it avoids other characters, at least 0.01. Default 1.
    pub neighbour_time: f32,
    /// Metres that it keeps from obstacles where there is room. Default 0.1.
    pub clearance: f32,
    /// The sideways turn that `AVOID_SINGLE_CAST` adds to the direction. Default 1.
    pub turn_strength: f32,
    /// Seconds for which it keeps a plan, from 0 to 1. Less costs more; 0 plans every tick. Default 0.1.
    pub replan_interval: f32,
    /// Seconds without getting nearer after which it is `STEERING_BLOCKED`. Default 2.
    pub blocked_time: f32,
}

impl Default for SteeringDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            feeler_mode: FEELERS_OFF,
            obstacle_mask: u64::MAX,
            character_mask: u64::MAX,
            avoid_mode: AVOID_PLANNED,
            feeler_length: 1.0,
            feeler_height: 1.2,
            feeler_strength: 0.5,
            feeler_head_on_degrees: 30.0,
            feeler_max_turn_degrees: 85.0,
            speed: 3.0,
            speed_gain: 0.0,
            max_speed: 20.0,
            arrival_braking: 10.0,
            arrival_distance: 0.1,
            waypoint_distance: 0.3,
            flee_distance: 10.0,
            look_ahead_distance: 1.5,
            look_ahead_time: 0.5,
            neighbour_time: 1.0,
            clearance: 0.1,
            turn_strength: 1.0,
            replan_interval: 0.1,
            blocked_time: 2.0,
        }
    }
}

impl SteeringDesc {
    /// Each plain number: its name, its value and the least and most that it may be.
    pub(crate) fn amounts(&self) -> [(&'static str, f32, f32, f32); 19] {
        let (size, far, fast) = (LIMITS.character_height, LIMITS.length, LIMITS.speed);
        [
            ("feeler_length", self.feeler_length, 0.01, size),
            ("feeler_height", self.feeler_height, 0.0, size),
            ("feeler_strength", self.feeler_strength, 0.0, 100.0),
            ("feeler_head_on_degrees", self.feeler_head_on_degrees, 0.0, 90.0),
            ("feeler_max_turn_degrees", self.feeler_max_turn_degrees, 0.0, 90.0),
            ("speed", self.speed, 0.0, fast),
            ("speed_gain", self.speed_gain, 0.0, fast),
            ("max_speed", self.max_speed, 0.0, fast),
            ("arrival_braking", self.arrival_braking, 0.01, 1e9),
            ("arrival_distance", self.arrival_distance, 0.001, far),
            ("waypoint_distance", self.waypoint_distance, 0.001, far),
            ("flee_distance", self.flee_distance, 0.0, far),
            ("look_ahead_distance", self.look_ahead_distance, 0.01, size),
            ("look_ahead_time", self.look_ahead_time, 0.0, 10.0),
            ("neighbour_time", self.neighbour_time, 0.01, 10.0),
            ("clearance", self.clearance, 0.0, size),
            ("turn_strength", self.turn_strength, 0.0, 100.0),
            ("replan_interval", self.replan_interval, 0.0, 1.0),
            ("blocked_time", self.blocked_time, 0.0, 1e9),
        ]
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.feeler_mode > FEELERS_RAYS {
            return Err(check::invalid("feeler_mode", self.feeler_mode, "one of the FEELERS_ values"));
        }
        if self.avoid_mode > AVOID_SINGLE_CAST {
            return Err(check::invalid("avoid_mode", self.avoid_mode, "one of the AVOID_ values"));
        }
        let check = |(field, value, least, most)| check::between(field, value, least, most).map(drop);
        self.amounts().into_iter().try_for_each(check)
    }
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
/// It is at its goal, or has fled far enough. It sets off again if that stops being so.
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
}
