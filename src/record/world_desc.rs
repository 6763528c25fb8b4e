//! How a world is created.

use super::Vec3;

/// How a world is created.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// Metres per second squared. Default (0, -9.81, 0).
    pub gravity: Vec3,
    /// Threads that a tick uses. Default 1, with which the library starts none.
    pub threads: u32,
    /// Events that can wait to be polled; further ones are counted as dropped. Default 65,536.
    pub event_capacity: u32,
}

impl Default for WorldDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            gravity: Vec3::new(0.0, -9.81, 0.0),
            threads: 1,
            event_capacity: 65_536,
        }
    }
}
