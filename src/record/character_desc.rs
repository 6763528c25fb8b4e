//! A character's settings.

use super::{Position, Vec3};

/// The wished velocity applies at once, on the ground and in the air, with no acceleration. [Motor: default off]
pub const CHARACTER_INSTANT_VELOCITY: u32 = 1;
/// Record this character's probes as debug rays. [Reports: default off]
pub const CHARACTER_DEBUG_RAYS: u32 = 1 << 1;
/// Queue this character's events. [Reports: default off]
pub const CHARACTER_EVENTS: u32 = 1 << 2;
/// World ticks skip it. A move sets this, and an input clears it. [Motion: default off]
pub const CHARACTER_HOST_MOVED: u32 = 1 << 3;
/// No gravity and no ground: it goes where it wishes in three dimensions, and every surface is a wall.
/// [Motion: default off]
pub const CHARACTER_FLYING: u32 = 1 << 4;
/// It uses its own `gravity`, not the world's. [Motor: default off]
pub const CHARACTER_OWN_GRAVITY: u32 = 1 << 5;
/// It does not sink at an edge within its radius, as a box or a cylinder would not. [Ground: default off]
pub const CHARACTER_FLAT_FEET: u32 = 1 << 6;
/// It does not walk off a drop deeper than `snap_distance`. It can still jump off. [Ground: default off]
pub const CHARACTER_LEDGE_GUARD: u32 = 1 << 7;
/// Its speed is measured along the slope, not across the map. [Ground: default off]
pub const CHARACTER_CONSTANT_SPEED: u32 = 1 << 8;
/// It slides down walkable slopes too, as on ice. [Ground: default off]
pub const CHARACTER_SLIDE_ON_SLOPES: u32 = 1 << 9;
/// Its velocity is not held to the ground plane, so running at a steep slope carries it some way up.
/// [Walls: default off]
pub const CHARACTER_UNCONSTRAINED_VELOCITY: u32 = 1 << 10;
/// Moving colliders and conveyors do not carry it. [Platforms: default off]
pub const CHARACTER_NO_CARRY: u32 = 1 << 11;
/// Moving colliders do not push it: it is only freed from overlap with them. [Platforms: default off]
pub const CHARACTER_NO_PUSH_BY_PLATFORMS: u32 = 1 << 12;
/// It does not keep a platform's velocity on leaving it. [Platforms: default off]
pub const CHARACTER_NO_PLATFORM_MOMENTUM: u32 = 1 << 13;
/// It pushes rigid bodies, and weighs on those that it stands on. [Pushing: default off]
pub const CHARACTER_PUSH_BODIES: u32 = 1 << 14;
/// It shoves the characters that it walks into, by mass. [Pushing: default off]
pub const CHARACTER_SHOVE: u32 = 1 << 15;
/// Other characters' heads are ground for it. By default it slides off a capsule's. [Pushing: default off]
pub const CHARACTER_STAND_ON_HEADS: u32 = 1 << 16;
/// Its ticks make it a rigid body that a force drives: it trades momentum with simulated bodies and with others like
/// it. While anything that moves bears on it, it climbs by the step lift unless its mode is `STEP_OFF`. [Motor: default off]
pub const CHARACTER_FORCE_DRIVEN: u32 = 1 << 17;
/// Other characters can stand on it, and go with it as with a platform. They do not block it. [Platforms: default off]
pub const CHARACTER_CARRY_RIDERS: u32 = 1 << 18;
/// Platforms that turn do not turn its facing. [Platforms: default off]
pub const CHARACTER_NO_PLATFORM_TURN: u32 = 1 << 19;
/// It follows the ground down to at most `snap_distance` below where its move would end in the air, on slopes too.
/// With no `snap_distance`, a level move stays level. The ledge guard overrides this. [Ground: default off]
pub const CHARACTER_STRICT_SNAP: u32 = 1 << 20;
/// Its round base rolls onto rigid bodies and characters that are no steps, where it meets them at a walkable angle.
/// [Steps: default off]
pub const CHARACTER_ROLL_ONTO_BODIES: u32 = 1 << 21;
/// A move goes up, across and then down, as PhysX's controller does. It rests on any slope or edge that stops its way
/// down, and follows the ground only if it presses down. Ticks are not affected. [Motion: default off]
pub const CHARACTER_MOVE_IN_PASSES: u32 = 1 << 22;
/// Other characters and light rigid bodies move it out of overlap at once, as scenery does. [Pushing: default off]
pub const CHARACTER_ALWAYS_RECOVER: u32 = 1 << 23;

/// No stepping: the round base rides over only those edges that it meets at a walkable angle.
pub const STEP_OFF: u32 = 0;
/// Cast up, forward and down. Exactly the steps up to `step_height` are climbed, without losing speed.
pub const STEP_CAST: u32 = 1;
/// A low feeler finds a riser and a high one room above it; then it rises to the tread at `step_lift_speed`.
pub const STEP_LIFT: u32 = 2;

/// A character's settings. Unless it is given a shape, it is a capsule that stands along its up direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `CHARACTER_` bits. Default none.
    pub flags: u32,
    /// Names it across worlds and decides ties. Unique among the world's characters; 0 takes the next automatic one.
    pub key: u64,
    /// The layers it is on, as bits. [Collision: default 1]
    pub layers: u64,
    /// It is blocked by the colliders and characters on these layers. [Collision: default all]
    pub mask: u64,
    /// Any value, handed back in hits, states and events.
    pub user_data: u64,
    /// The capsule's lowest point, so at rest on y = 0 it is the skin. Ignored when settings are changed.
    pub position: Position,
    /// The capsule's radius. [Capsule: m; 0.01 up to Limits.character_height / 2; default 0.3]
    pub radius: f32,
    /// From feet to head. [Capsule: m; 2 * radius up to Limits.character_height; default 1.8]
    pub height: f32,
    /// The gap that is kept clear round the capsule. [Capsule: m; 0.001 to radius; default 0.01]
    pub skin: f32,
    /// A `STEP_` value: how it climbs steps. [Steps: default `STEP_CAST`]
    pub step_mode: u32,
    /// The highest step that it climbs. [Steps: m; 0 to 1000; default 0.3]
    pub step_height: f32,
    /// The room behind a step's edge that must be free to stand on, and between the probes for a tread behind a slanted
    /// riser. Too little climbs wall trim; too much refuses narrow stairs. [Steps: m; 0.001 to 1000; default 0.1]
    pub step_check_distance: f32,
    /// The time in which the state's `step_offset` halves; 0 turns it off. [Steps: s; 0 to 1e9; default 0.05]
    pub step_smoothing_time: f32,
    /// The deepest drop that it follows without leaving the ground. [Ground: m; 0 to 1000; default 0.3]
    pub snap_distance: f32,
    /// The steepest ground that it stands on. [Ground: degrees; 0 to 89; default 45]
    pub max_slope_degrees: f32,
    /// It takes off at a crest that turns down by more than this. At 180 it never does.
    /// [Ground: degrees; 0 to 180; default 180]
    pub launch_degrees: f32,
    /// How far its axis may stand out past a ledge; negative for as far as the slope limit allows.
    /// [Ground: m; -1000 to 1000; default -1]
    pub perch_radius: f32,
    /// Which way is up. Zero is against gravity, or +Y when there is none. [Motion: up to Limits.length; default zero]
    pub up: Vec3,
    /// Its gravity, with `CHARACTER_OWN_GRAVITY`. [Motor: m/s^2; up to Limits.speed; default zero]
    pub gravity: Vec3,
    /// It never moves along this direction, for 2D and side-on games. Zero locks nothing.
    /// [Motion: up to Limits.length; default zero]
    pub locked_axis: Vec3,
    /// It stops at a wall that it meets within this angle of head-on. At 0 it always slides. A dot product of -0.85 is
    /// 31.8. [Walls: degrees; 0 to 90; default 0]
    pub wall_stop_degrees: f32,
    /// Speed lost along a wall for each unit of speed into it. [Walls: 0 to 1e9; default 0]
    pub wall_friction: f32,
    /// How fast a fall is damped while it presses on a wall. [Walls: 1/s; 0 to 1e9; default 0]
    pub wall_fall_damping: f32,
    /// How fast it gains a wished velocity on the ground. [Motor: m/s^2; 0 to 1e9; default 40]
    pub ground_acceleration: f32,
    /// How fast it stops on the ground with no wish. [Motor: m/s^2; 0 to 1e9; default 50]
    pub ground_braking: f32,
    /// How fast it gains a wished velocity in the air. [Motor: m/s^2; 0 to 1e9; default 10]
    pub air_acceleration: f32,
    /// How fast it stops in the air with no wish. [Motor: m/s^2; 0 to 1e9; default 0]
    pub air_braking: f32,
    /// Gravity makes it fall no faster than this. [Motor: m/s; 0 to Limits.speed; default 55]
    pub terminal_speed: f32,
    /// Its upward speed at take-off. [Jump: m/s; 0 to Limits.speed; default 5]
    pub jump_speed: f32,
    /// The share of its upward speed that is kept when jump is let go early. [Jump: 0 to 1; default 0.5]
    pub jump_release_factor: f32,
    /// How long after walking off the ground it can still jump. [Jump: s; 0 to 1e9; default 0.1]
    pub coyote_time: f32,
    /// How long a jump pressed in the air is remembered. [Jump: s; 0 to 1e9; default 0.15]
    pub jump_buffer_time: f32,
    /// Its mass, for impulses, shoving and weight. [Pushing: kg; 0.001 to 1e9; default 70]
    pub mass: f32,
    /// The most force that it pushes a rigid body with. [Pushing: N; 0 to 1e9; default 300]
    pub push_force: f32,
    /// The step lift climbs the colliders on these layers. [Steps: default all]
    pub step_lift_mask: u64,
    /// How fast the step lift raises it. [Steps: m/s; 0.001 to Limits.speed; default 4]
    pub step_lift_speed: f32,
    /// The height of the step lift's low feeler above the floor. The high one is at `step_height`.
    /// [Steps: m; 0.001 to 1000; default 0.05]
    pub step_feeler_height: f32,
    /// How fast it turns to face the way that it wishes to go. At 0 it does not. [Motion: degrees/s; 0 to 1e9; default 0]
    pub turn_speed_degrees: f32,
    /// Must be zero.
    pub(crate) reserved: u32,
}

impl CharacterDesc {
    pub(crate) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}
