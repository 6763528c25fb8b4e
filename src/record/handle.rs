//! Handles. Zero is null, and no handle ever names a second object.

/// A collider in one world. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Collider {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}

/// A character in one world. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Character {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}
