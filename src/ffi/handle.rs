//! The handles of objects that belong to no world, and the tables behind them.
//! A call that locks two objects locks the world first.

use super::guard::guard;
use super::registry::Registry;
use super::status::Status;

/// A set of colliders and characters, independent of every other. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct World {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}

/// Geometry that colliders in any world can share. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}

/// The shape of a character or a query, which any number in any world can share. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Compound {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}

/// Memory that holds one saved state of a world. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Snapshot {
    /// Opaque, and meaningful only in this process.
    pub id: u64,
}

pub(super) static WORLDS: Registry<crate::World> = Registry::new("world", 0x71);
pub(super) static SHAPES: Registry<crate::Shape> = Registry::new("shape", 0x72);
pub(super) static SNAPSHOTS: Registry<crate::Snapshot> = Registry::new("snapshot", 0x73);
pub(super) static COMPOUNDS: Registry<crate::Compound> = Registry::new("compound", 0x74);

/// Runs the body of an export that needs nothing but its world.
#[inline]
pub(super) fn with_world(world: World, body: impl FnOnce(&mut crate::World) -> crate::Result<()>) -> Status {
    /// Not generic, so that the exports share one copy of it.
    #[inline(never)]
    fn enter(world: World, body: &mut dyn FnMut(&mut crate::World) -> crate::Result<()>) -> Status {
        guard(|| WORLDS.with(world.id, body))
    }
    let mut body = Some(body);
    enter(world, &mut |world| body.take().map_or(Ok(()), |body| body(world)))
}
