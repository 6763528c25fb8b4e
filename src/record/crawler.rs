//! A crawler's settings and state.

use super::{Character, Collider, Position, Quat, Result, Vec3};

/// Its input is along its own `surface_rotation`, not the world's axes, so a held direction is carried across edges.
pub const CRAWLER_CARRIED_INPUT: u32 = 1;

/// Metres: the greatest `launch_range`, and so the longest flight that stored bytes may hold.
pub(crate) const LONGEST_LAUNCH: f32 = 1000.0;

/// What makes a character a crawler. Its radius, skin, layers and mask are the character's own.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrawlerDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// `CRAWLER_` bits. Default none.
    pub flags: u32,
    /// It holds on to the colliders on these layers. The others in the character's mask only block it. [default all]
    pub crawl_mask: u64,
    /// How fast its `rotation` follows the surface. [degrees/s; 0 to 1e9; default 540]
    pub turn_speed_degrees: f32,
    /// How fast a launch flies. [m/s; 0.01 up to Limits.speed; default 20]
    pub launch_speed: f32,
    /// How far a launch reaches. [m; 0 up to 1000; default 25]
    pub launch_range: f32,
    /// On starting to crawl and after a teleport, it takes the nearest surface within this.
    /// [m; 0 up to 10; default 0.5]
    pub attach_distance: f32,
}

impl CrawlerDesc {
    pub(crate) fn checked(&self) -> Result<Self> {
        self.check()?;
        Ok(Self { struct_size: size_of::<Self>() as u32, ..*self })
    }
}

/// It holds on to nothing, and gravity has it.
pub const CRAWL_FALLING: u32 = 0;
/// It holds on to the state's `ground_collider`.
pub const CRAWL_ATTACHED: u32 = 1;
/// It is flying in a straight line to another surface.
pub const CRAWL_LAUNCHED: u32 = 2;

/// It has no path: its input moves it.
pub const FOLLOW_NONE: u32 = 0;
/// It is on its way, and ignores its input.
pub const FOLLOW_MOVING: u32 = 1;
/// It reached the end of its path.
pub const FOLLOW_ARRIVED: u32 = 2;
/// Its path was blocked, and it found no other.
pub const FOLLOW_BLOCKED: u32 = 3;

/// What a crawler has besides its `CharacterState`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CrawlerState {
    /// The sphere's centre.
    pub centre: Position,
    /// For its model or camera: follows `surface_rotation` at the turn speed.
    pub rotation: Quat,
    /// `rotation` before its last tick or move, for interpolation.
    pub previous_rotation: Quat,
    /// Turns +Y to the normal of the surface, and is carried across each edge without twist.
    pub surface_rotation: Quat,
    /// A `CRAWL_` value.
    pub mode: u32,
    /// A `FOLLOW_` value.
    pub follow_status: u32,
    /// Which waypoint of its path it is making for.
    pub waypoint: u32,
    /// How often it has planned again on the way to its present goal.
    pub replans: u32,
}

/// It would attach there.
pub const AIM_CLEAR: u32 = 0;
/// There is nothing within range.
pub const AIM_OUT_OF_RANGE: u32 = 1;
/// It would first meet a character, or a collider that is not in its `crawl_mask`.
pub const AIM_NOT_CRAWLABLE: u32 = 2;
/// It points into a surface that the crawler already touches.
pub const AIM_NO_ROOM: u32 = 3;

/// Where a launch would end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// An `AIM_` value.
    pub outcome: u32,
    /// Metres that it would fly.
    pub distance: f32,
    /// Where its centre would stop.
    pub centre: Position,
    /// Of the surface there; zero when out of range.
    pub normal: Vec3,
    /// Which triangle of a mesh or heightfield it would meet, or `NO_TRIANGLE`.
    pub triangle: u32,
    /// The collider that it would meet, or null.
    pub collider: Collider,
    /// The character that it would meet, or null.
    pub character: Character,
    /// Its user value.
    pub user_data: u64,
}

/// A link, or a leg of a path, that is crawled.
pub const LINK_CRAWL: u32 = 1;
/// One that is flown.
pub const LINK_LAUNCH: u32 = 2;

/// One stop on a path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The crawler's centre there.
    pub position: Position,
    /// Of the surface there.
    pub normal: Vec3,
    /// A `LINK_` value: how it is reached from the waypoint before. Zero for the first.
    pub kind: u32,
    /// Metres crawled or flown from the waypoint before.
    pub length: f32,
    /// Zero.
    pub(crate) reserved: u32,
}

#[test]
fn the_longest_launch_is_the_declared_one() {
    let accepts = |launch_range| CrawlerDesc { launch_range, ..CrawlerDesc::default() }.check().is_ok();
    assert!(accepts(LONGEST_LAUNCH) && !accepts(LONGEST_LAUNCH.next_up()));
}
