//! A character's settings.

use super::{LIMITS, Position, Result, Vec3, check};

/// The wished velocity applies at once, on the ground and in the air, with no acceleration.
pub const CHARACTER_INSTANT_VELOCITY: u32 = 1;
/// Record this character's probes as debug rays.
pub const CHARACTER_DEBUG_RAYS: u32 = 1 << 1;
/// Queue this character's events.
pub const CHARACTER_EVENTS: u32 = 1 << 2;
/// World ticks skip it. A move sets this, and an input clears it.
pub const CHARACTER_HOST_MOVED: u32 = 1 << 3;
/// No gravity and no ground: it goes where it wishes in three dimensions, and every surface is a wall.
pub const CHARACTER_FLYING: u32 = 1 << 4;
/// It uses its own `gravity`, not the world's.
pub const CHARACTER_OWN_GRAVITY: u32 = 1 << 5;
/// It does not sink at an edge within its radius, as a box or a cylinder would not.
pub const CHARACTER_FLAT_FEET: u32 = 1 << 6;
/// It does not walk off a drop deeper than `snap_distance`. It can still jump off.
pub const CHARACTER_LEDGE_GUARD: u32 = 1 << 7;
/// Its speed is measured along the slope, not across the map.
pub const CHARACTER_CONSTANT_SPEED: u32 = 1 << 8;
/// It slides down walkable slopes too, as on ice.
pub const CHARACTER_SLIDE_ON_SLOPES: u32 = 1 << 9;
/// Its velocity is not held to the ground plane, so running at a steep slope carries it some way up.
pub const CHARACTER_UNCONSTRAINED_VELOCITY: u32 = 1 << 10;
/// Moving colliders and conveyors do not carry it.
pub const CHARACTER_NO_CARRY: u32 = 1 << 11;
/// Moving colliders do not push it: it is only freed from overlap with them.
pub const CHARACTER_NO_PUSH_BY_PLATFORMS: u32 = 1 << 12;
/// It does not keep a platform's velocity on leaving it.
pub const CHARACTER_NO_PLATFORM_MOMENTUM: u32 = 1 << 13;
/// It pushes rigid bodies, and weighs on those that it stands on.
pub const CHARACTER_PUSH_BODIES: u32 = 1 << 14;
/// It shoves the characters that it walks into, by mass.
pub const CHARACTER_SHOVE: u32 = 1 << 15;
/// Other characters' heads are ground for it. By default it slides off them.
pub const CHARACTER_STAND_ON_HEADS: u32 = 1 << 16;
/// Its ticks make it a rigid body that a force drives: it trades momentum with simulated bodies and with others
/// like it. It climbs by the step lift unless its mode is `STEP_OFF`.
pub const CHARACTER_FORCE_DRIVEN: u32 = 1 << 17;
const CHARACTER_FLAGS: u32 = (1 << 18) - 1;

/// No stepping: the round base rides over only those edges that it meets at a walkable angle.
pub const STEP_OFF: u32 = 0;
/// Cast up, forward and down. Exactly the steps up to `step_height` are climbed, without losing speed.
pub const STEP_CAST: u32 = 1;
/// A low feeler finds a riser and a high one room above it; then it rises to the tread at `step_lift_speed`.
pub const STEP_LIFT: u32 = 2;

/// A character's settings. Its shape is a capsule that stands along its up direction.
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
    /// The layers it is on, as bits. Default 1.
    pub layers: u64,
    /// It is blocked by the colliders and characters on these layers. Default all.
    pub mask: u64,
    /// Any value, handed back in hits, states and events.
    pub user_data: u64,
    /// The capsule's lowest point, so at rest on y = 0 it is the skin. Ignored when settings are changed.
    pub position: Position,
    /// Metres, at least 0.01. Default 0.3.
    pub radius: f32,
    /// Metres from feet to head, at least twice the radius. Default 1.8.
    pub height: f32,
    /// Metres kept clear round the capsule, from 0.001 to the radius. Default 0.01.
    pub skin: f32,
    /// A `STEP_` value. Default `STEP_CAST`.
    pub step_mode: u32,
    /// Metres: the highest step that it climbs. Default 0.3.
    pub step_height: f32,
    /// Metres behind a step's edge that must be free to stand on, and between the probes for a tread
    /// behind a slanted riser. Too little climbs wall trim; too much refuses narrow stairs. Default 0.1.
    pub step_check_distance: f32,
    /// Seconds in which the state's `step_offset` halves; 0 turns it off. Default 0.05.
    pub step_smoothing_time: f32,
    /// Metres: the deepest drop that it follows without leaving the ground. Default 0.3.
    pub snap_distance: f32,
    /// The steepest ground that it stands on, from 0 to 89. Default 45.
    pub max_slope_degrees: f32,
    /// It takes off at a crest that turns down by more than this, from 0 to 180. Default 180: never.
    pub launch_degrees: f32,
    /// Metres that its axis may stand out past a ledge; negative, the default, for as far as the slope limit allows.
    pub perch_radius: f32,
    /// Which way is up. Default zero: against gravity, or +Y when there is none.
    pub up: Vec3,
    /// Metres per second squared, with `CHARACTER_OWN_GRAVITY`.
    pub gravity: Vec3,
    /// It never moves along this direction, for 2D and side-on games. Default zero: no lock.
    pub locked_axis: Vec3,
    /// It stops at a wall that it meets within this angle of head-on, from 0 to 90. Default 0: it always slides.
    /// A dot product of -0.85 is 31.8.
    pub wall_stop_degrees: f32,
    /// Speed lost along a wall for each unit of speed into it. Default 0.
    pub wall_friction: f32,
    /// Per second: how fast a fall is damped while it presses on a wall. Default 0.
    pub wall_fall_damping: f32,
    /// Metres per second squared, towards a wished velocity on the ground. Default 40.
    pub ground_acceleration: f32,
    /// Metres per second squared, on the ground with no wish. Default 50.
    pub ground_braking: f32,
    /// Metres per second squared, towards a wished velocity in the air. Default 10.
    pub air_acceleration: f32,
    /// Metres per second squared, in the air with no wish. Default 0.
    pub air_braking: f32,
    /// Metres per second: gravity makes it fall no faster. Default 55.
    pub terminal_speed: f32,
    /// Metres per second at take-off. Default 5.
    pub jump_speed: f32,
    /// The share of its upward speed that is kept when jump is let go early, from 0 to 1. Default 0.5.
    pub jump_release_factor: f32,
    /// Seconds after walking off the ground in which it can still jump. Default 0.1.
    pub coyote_time: f32,
    /// Seconds for which a jump pressed in the air is remembered. Default 0.15.
    pub jump_buffer_time: f32,
    /// Kilograms, for impulses, shoving and weight. Default 70.
    pub mass: f32,
    /// Newtons: the most that it pushes a rigid body with. Default 300.
    pub push_force: f32,
    /// The step lift climbs the colliders on these layers. Default all.
    pub step_lift_mask: u64,
    /// Metres per second at which the step lift raises it. Default 4.
    pub step_lift_speed: f32,
    /// Metres above the floor: the step lift's low feeler. The high one is at `step_height`. Default 0.05.
    pub step_feeler_height: f32,
}

impl Default for CharacterDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            key: 0,
            layers: 1,
            mask: u64::MAX,
            user_data: 0,
            position: Position::default(),
            radius: 0.3,
            height: 1.8,
            skin: 0.01,
            step_mode: STEP_CAST,
            step_height: 0.3,
            step_check_distance: 0.1,
            step_smoothing_time: 0.05,
            snap_distance: 0.3,
            max_slope_degrees: 45.0,
            launch_degrees: 180.0,
            perch_radius: -1.0,
            up: Vec3::default(),
            gravity: Vec3::default(),
            locked_axis: Vec3::default(),
            wall_stop_degrees: 0.0,
            wall_friction: 0.0,
            wall_fall_damping: 0.0,
            ground_acceleration: 40.0,
            ground_braking: 50.0,
            air_acceleration: 10.0,
            air_braking: 0.0,
            terminal_speed: 55.0,
            jump_speed: 5.0,
            jump_release_factor: 0.5,
            coyote_time: 0.1,
            jump_buffer_time: 0.15,
            mass: 70.0,
            push_force: 300.0,
            step_lift_mask: u64::MAX,
            step_lift_speed: 4.0,
            step_feeler_height: 0.05,
        }
    }
}

impl CharacterDesc {
    /// Each plain number: its name, its value and the least and most that it may be.
    pub(crate) fn amounts(&self) -> [(&'static str, f32, f32, f32); 26] {
        const ANY: f32 = 1e9;
        let size = LIMITS.character_height;
        [
            ("radius", self.radius, 0.01, size / 2.0),
            ("height", self.height, 2.0 * self.radius, size),
            ("skin", self.skin, 0.001, self.radius),
            ("step_height", self.step_height, 0.0, size),
            ("step_check_distance", self.step_check_distance, 0.001, size),
            ("step_smoothing_time", self.step_smoothing_time, 0.0, ANY),
            ("snap_distance", self.snap_distance, 0.0, size),
            ("max_slope_degrees", self.max_slope_degrees, 0.0, 89.0),
            ("launch_degrees", self.launch_degrees, 0.0, 180.0),
            ("perch_radius", self.perch_radius, -size, size),
            ("wall_stop_degrees", self.wall_stop_degrees, 0.0, 90.0),
            ("wall_friction", self.wall_friction, 0.0, ANY),
            ("wall_fall_damping", self.wall_fall_damping, 0.0, ANY),
            ("ground_acceleration", self.ground_acceleration, 0.0, ANY),
            ("ground_braking", self.ground_braking, 0.0, ANY),
            ("air_acceleration", self.air_acceleration, 0.0, ANY),
            ("air_braking", self.air_braking, 0.0, ANY),
            ("terminal_speed", self.terminal_speed, 0.0, LIMITS.speed),
            ("jump_speed", self.jump_speed, 0.0, LIMITS.speed),
            ("jump_release_factor", self.jump_release_factor, 0.0, 1.0),
            ("coyote_time", self.coyote_time, 0.0, ANY),
            ("jump_buffer_time", self.jump_buffer_time, 0.0, ANY),
            ("mass", self.mass, 0.001, ANY),
            ("push_force", self.push_force, 0.0, ANY),
            ("step_lift_speed", self.step_lift_speed, 0.001, LIMITS.speed),
            ("step_feeler_height", self.step_feeler_height, 0.001, size),
        ]
    }

    /// Checks all but the position.
    pub(crate) fn check(&self) -> Result<()> {
        check::flags("flags", self.flags, CHARACTER_FLAGS)?;
        if self.step_mode > STEP_LIFT {
            return Err(check::invalid("step_mode", self.step_mode, "one of the STEP_ values"));
        }
        check::up_to("radius", self.radius, 0.01, LIMITS.character_height / 2.0)?;
        check::up_to("height", self.height, 2.0 * self.radius, LIMITS.character_height)?;
        for (field, value, least, most) in self.amounts() {
            check::between(field, value, least, most)?;
        }
        check::vector("up", self.up, LIMITS.length)?;
        check::vector("gravity", self.gravity, LIMITS.speed)?;
        check::vector("locked_axis", self.locked_axis, LIMITS.length).map(drop)
    }

    pub(crate) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}
