//! What a character's steering shows to the steering of others, as it stood before the tick.

use glam::{DVec3, Vec3};

/// Where a goal or a path ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    Place(DVec3),
    Character(u64),
}

/// The default is a character with no goal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Presence {
    /// Others can count on it to do its share of avoiding them.
    pub(super) gives_way: bool,
    /// Metres of its way that are left.
    pub(super) left: f32,
    /// Of two, the lower goes first. It is `left`, unless it has taken on that of one whom it cannot make room for.
    pub(super) rank: f32,
    /// The velocity for which those who come after it are to leave room.
    pub(super) urge: Vec3,
    /// Its goal, once it has arrived or can get no nearer.
    pub(super) settled_at: Option<End>,
    pub(super) arrived: bool,
}
