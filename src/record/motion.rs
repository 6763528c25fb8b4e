//! Layered motion: what a host adds to a character's own movement for a time.

use super::{Character, Collider, Position, Vec3};

/// `vector` is a velocity, which holds for the duration: wind, a pull, a slide.
pub const MOTION_VELOCITY: u32 = 0;
/// `vector` is a velocity that throws it. Gravity takes the part along up; the rest holds until it is no longer in the
/// air, or for the duration if that is not 0. It lets go of a ladder, a ledge or a wall, and rises out of water.
pub const MOTION_LAUNCH: u32 = 1;
/// As a launch, but the level part fades evenly to nothing over the duration, on the ground too. So it goes half as far
/// as it would at full speed.
pub const MOTION_KNOCKBACK: u32 = 2;
/// `vector` is a displacement, which is made evenly over the duration.
pub const MOTION_DASH: u32 = 3;
/// It gets to a place at the end of the duration: `position`, or the position of `character` plus `vector`.
pub const MOTION_MOVE_TO: u32 = 4;
/// `vector` is an animation's displacement. It adds to what is left of the root motion with the same tag, so frames
/// and ticks need not match. The sum is spread over the duration and one more tick, or at 0 made in the next tick.
pub const MOTION_ROOT: u32 = 5;

/// A dash and a move to a place override. Root motion overrides the level part, so that its bob is left out. The rest add.
pub const MIX_AUTO: u32 = 0;
/// It adds to the character's own movement.
pub const MIX_ADD: u32 = 1;
/// It takes the place of the wish, gravity and the jump, and leaves the ground if it rises. Of several, the latest counts.
pub const MIX_OVERRIDE: u32 = 2;
/// Its level part takes the place of the wish. The character keeps to the ground, jumps and falls as usual.
pub const MIX_OVERRIDE_LEVEL: u32 = 3;

/// A launch and root motion keep their velocity. The rest resume.
pub const FINISH_AUTO: u32 = 0;
/// The character goes on as it would by itself: after an override, at its wished velocity.
pub const FINISH_RESUME: u32 = 1;
/// The motion's last velocity becomes the character's own, up to `finish_speed`.
pub const FINISH_KEEP: u32 = 2;
/// The character stops. A fall goes on, unless it was overridden.
pub const FINISH_STOP: u32 = 3;

/// The most layered motions that a character has at once.
pub(crate) const MOST_MOTIONS: usize = 8;

/// A motion that is layered on a character's ticks. It is swept like any move, and outlives a change of mode.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MotionDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// A `MOTION_` value: what it does. [default `MOTION_VELOCITY`]
    pub kind: u32,
    /// Any value that names it, to stop it by and in the event of its end. Unless that is 0, it takes the place of a
    /// motion with the same.
    pub tag: u64,
    /// For a move to a place: that goes with this collider, from the pose that it has now. Or null.
    pub collider: Collider,
    /// For a move to a place: the character to go to, or null.
    pub character: Character,
    /// For a move to a place: where its position is to be.
    pub position: Position,
    /// As its kind says, along the world's axes and relative to the character's reference frame.
    /// [up to Limits.speed; default zero]
    pub vector: Vec3,
    /// How long it lasts. At 0 that is one tick; a knockback needs more. [s; 0 to 1e9; default 0]
    pub duration: f32,
    /// A `MIX_` value: what becomes of the character's own movement meanwhile. [default `MIX_AUTO`]
    pub mix: u32,
    /// A `FINISH_` value: the character's velocity at its end. [default `FINISH_AUTO`]
    pub finish: u32,
    /// The most of its speed that is kept. [m/s; 0 to Limits.speed; default 100000]
    pub finish_speed: f32,
    /// Must be zero.
    pub(crate) reserved: u32,
}
