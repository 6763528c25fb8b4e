//! How much of the scene a character needs, for hosts that mirror only the colliders near it.

/// A bound on what a tick, a move or an assist can touch or look at.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Metres from the character's surface, as it stands now.
    pub distance: f32,
    /// Metres that the character itself may go, before any slope. Use it to mirror for several ticks at once.
    pub travel: f32,
}
