//! What happened to characters.

use super::{Character, Collider, Position, Vec3};

/// It jumped. `value` is its upward speed.
pub const EVENT_JUMPED: u32 = 1;
/// It left the ground, which is named.
pub const EVENT_LEFT_GROUND: u32 = 2;
/// It stopped touching something.
pub const EVENT_CONTACT_END: u32 = 3;
/// It began to touch something, or a rigid body ran into it.
pub const EVENT_CONTACT_BEGIN: u32 = 4;
/// It landed. `value` is its speed into the ground, in metres per second.
pub const EVENT_LANDED: u32 = 5;
/// It began to climb a step. `value` is the step's height in metres.
pub const EVENT_STEPPED: u32 = 6;
/// A moving collider, which is named, pinned it.
pub const EVENT_CRUSHED: u32 = 7;
/// It left a trigger.
pub const EVENT_TRIGGER_EXIT: u32 = 8;
/// It entered a trigger.
pub const EVENT_TRIGGER_ENTER: u32 = 9;
/// A character with moves is in another mode. What it now holds or swims in is named, with the place and the normal.
pub const EVENT_MODE_CHANGED: u32 = 10;
/// The jump of this tick was made in the air. `value` is how many more it has.
pub const EVENT_AIR_JUMPED: u32 = 11;
/// The jump of this tick was off a wall, a ladder or a ledge, which is named.
pub const EVENT_WALL_JUMPED: u32 = 12;
/// A layered motion that lasted more than one tick came to its end. `user_data` is its tag.
pub const EVENT_MOTION_ENDED: u32 = 13;

/// Something that happened to a character with `CHARACTER_EVENTS`.
/// A tick's events come by character key, then by kind, then by the other's key, colliders first.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// An `EVENT_` value. Skip those that you do not know.
    pub kind: u32,
    /// As its kind says; otherwise zero.
    pub value: f32,
    /// To whom it happened.
    pub character: Character,
    /// The collider concerned, or null. It may have been destroyed since.
    pub collider: Collider,
    /// The other character concerned, or null. It may have been destroyed since.
    pub other_character: Character,
    /// The user value of that collider or other character.
    pub user_data: u64,
    /// The point of contact where there is one; otherwise the character's position.
    pub position: Position,
    /// The contact's normal, or zero.
    pub normal: Vec3,
    /// Zero.
    pub(crate) reserved: u32,
    /// A `MODE_` value: with `EVENT_MODE_CHANGED`, the new one; otherwise zero.
    pub mode: u32,
    /// A `MODE_` value: with `EVENT_MODE_CHANGED`, the one that it has left; otherwise zero.
    pub previous_mode: u32,
}
