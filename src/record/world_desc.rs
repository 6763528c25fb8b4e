//! How a world is created.

use super::Vec3;

/// How a world is created.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// The gravity of those that have none of their own. [m/s^2; default (0, -9.81, 0)]
    pub gravity: Vec3,
    /// Threads that a tick uses. With 1 the library starts none. [default 1]
    pub threads: u32,
    /// Events that can wait to be polled; further ones are counted as dropped. [default 65536]
    pub event_capacity: u32,
}
