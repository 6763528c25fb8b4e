//! Rigid bodies: their settings, their state, and what characters do to them.

use super::{Position, Quat, Result, Vec3, check};

/// A rigid body in one world: a group of colliders that move as one. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Body {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}

/// Its centre of mass is `centre_of_mass`, not that of its colliders.
pub const BODY_OWN_CENTRE: u32 = 1;
/// Nothing that touches it turns it.
pub const BODY_NO_ROTATION: u32 = 1 << 1;
/// Characters step up onto it if it is low enough. By default they walk into it, and so push it.
pub const BODY_STEPPABLE: u32 = 1 << 2;
/// World ticks move it, not the host. Its colliders must be convex: no meshes, heightfields or planes.
pub const BODY_SIMULATED: u32 = 1 << 3;
/// If simulated, it is stepped even when it lies still.
pub const BODY_NEVER_SLEEP: u32 = 1 << 4;
/// The least moment above zero. Its inverse must stay finite when an impulse multiplies it.
pub(crate) const LEAST_INERTIA: f32 = 1e-15;

/// A rigid body's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `BODY_` bits. Default none.
    pub flags: u32,
    /// Names it across worlds and decides ties. Unique among the world's bodies; 0 takes the next automatic one.
    pub key: u64,
    /// Any value, handed back with its impulses.
    pub user_data: u64,
    /// Its origin. Ignored when settings are changed.
    pub position: Position,
    /// Default none. Ignored when settings are changed.
    pub rotation: Quat,
    /// Its mass. [kg; 1e-6 to 1e12; default 1]
    pub mass: f32,
    /// Along its own axes, with `BODY_OWN_CENTRE`. [m; up to Limits.length; default zero]
    pub centre_of_mass: Vec3,
    /// About each principal axis: from 1e-15 to 1e24, or 0 to lock that axis. All zero takes that of its colliders at
    /// an even density. [kg m^2; default zero]
    pub inertia: Vec3,
    /// Turns the principal axes of `inertia` to its own. [default none]
    pub inertia_rotation: Quat,
    /// If simulated, its friction. A pair of bodies takes the lesser. [0 to 100; default 0.5]
    pub friction: f32,
    /// If simulated, it is blocked by the colliders and characters on these layers. [default all]
    pub mask: u64,
    /// If simulated, the share of its speed that a bounce gives back; a pair takes the greater. [0 to 1; default 0]
    pub restitution: f32,
    /// If simulated, how fast its velocity dies away. [1/s; 0 to 1e9; default 0]
    pub linear_damping: f32,
    /// If simulated, how fast its spin dies away. [1/s; 0 to 1e9; default 0.05]
    pub angular_damping: f32,
    /// If simulated, what the world's gravity is multiplied by. [-1000 to 1000; default 1]
    pub gravity_scale: f32,
}

impl BodyDesc {
    /// Checks all but the pose, and returns it with its inertia's rotation at unit length.
    pub(crate) fn checked(&self) -> Result<Self> {
        self.check()?;
        let inertia = self.inertia.glam().to_array();
        if !inertia.iter().all(|moment| *moment == 0.0 || (LEAST_INERTIA..=1e24).contains(moment)) {
            return Err(check::invalid("inertia", inertia, "0, or from 1e-15 to 1e24, on each axis"));
        }
        let inertia_rotation = Quat::of(check::rotation("inertia_rotation", self.inertia_rotation)?);
        Ok(Self { struct_size: size_of::<Self>() as u32, inertia_rotation, ..*self })
    }

    pub(crate) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

/// The body jumps to the pose: it carries and pushes no one.
pub const BODY_STATE_TELEPORT: u32 = 1;
/// It is simulated, and has lain still for long enough to be left alone. Ignored when a state is set.
pub const BODY_STATE_ASLEEP: u32 = 1 << 1;

/// Where a rigid body is and how it moves, in world space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// Its origin.
    pub position: Position,
    /// All zeroes also means no rotation.
    pub rotation: Quat,
    /// Metres per second, of its centre of mass.
    pub velocity: Vec3,
    /// Radians per second about each axis.
    pub angular_velocity: Vec3,
    /// `BODY_STATE_` bits.
    pub flags: u32,
    /// Must be zero.
    pub(crate) reserved: u32,
}

impl BodyState {
    /// At rest in this pose.
    pub fn new(position: Position, rotation: Quat) -> Self {
        Self { position, rotation, ..Self::default() }
    }
}

/// All that characters have done to one of the host's bodies since it was last polled, in world space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyImpulse {
    /// Whose it is.
    pub body: Body,
    /// The body's user value.
    pub user_data: u64,
    /// Newton seconds, to be applied at its centre of mass.
    pub impulse: Vec3,
    /// Newton metre seconds about each axis, round its centre of mass.
    pub angular_impulse: Vec3,
}
