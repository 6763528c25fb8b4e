//! What can be told of saved characters without loading them.

use super::Position;

/// One of the characters in some saved bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SavedCharacter {
    /// Its key in the world that saved it.
    pub key: u64,
    /// The capsule's lowest point.
    pub position: Position,
    /// Metres.
    pub radius: f32,
    /// Metres.
    pub height: f32,
}
