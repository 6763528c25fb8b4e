//! What can be told of saved characters without loading them.

use super::Position;

/// One of the characters in some saved bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SavedCharacter {
    /// Its key in the world that saved it.
    pub key: u64,
    /// The capsule's lowest point, or the origin of its shape.
    pub position: Position,
    /// Metres, as in its description, whatever its shape.
    pub radius: f32,
    /// Metres, likewise.
    pub height: f32,
}
