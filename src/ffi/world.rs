//! Worlds.

use super::guard::guard;
use super::handle::{WORLDS, World, with_world};
use super::pointer::{Out, read, read_desc, write_desc, write_list};
use super::status::Status;
use crate::{Event, Vec3, WorldDesc};

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_desc_init(desc: *mut WorldDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, WorldDesc::default())?))
}

/// Creates an empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_create(desc: *const WorldDesc, world: *mut World) -> Status {
    guard(|| {
        let world = Out::new("world", world)?;
        world.set(World { id: WORLDS.insert(crate::World::new(&read_desc("desc", desc)?)?)? });
        Ok(())
    })
}

/// Destroys the world and all that is in it, and joins its threads. It waits for a call in progress on
/// another thread, and works after `ERROR_PANIC` too.
#[unsafe(no_mangle)]
pub extern "C" fn fh_world_destroy(world: World) -> Status {
    guard(|| WORLDS.remove(world.id))
}

/// Sets how many threads a tick uses. With 1 the library keeps none. The number never changes a result.
#[unsafe(no_mangle)]
pub extern "C" fn fh_world_set_threads(world: World, threads: u32) -> Status {
    with_world(world, |world| world.set_threads(threads))
}

/// Reads the world's gravity, in metres per second squared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_get_gravity(world: World, gravity: *mut Vec3) -> Status {
    with_world(world, |world| Out::new("gravity", gravity)?.fill(Ok(world.gravity())))
}

/// Sets the gravity of every character without `CHARACTER_OWN_GRAVITY`, in metres per second squared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_set_gravity(world: World, gravity: *const Vec3) -> Status {
    with_world(world, |world| world.set_gravity(read("gravity", gravity)?))
}

/// Advances the world by `dt` seconds, which may be zero. Every character without `CHARACTER_HOST_MOVED`
/// moves by its input, and the result does not depend on their order.
#[unsafe(no_mangle)]
pub extern "C" fn fh_world_tick(world: World, dt: f32) -> Status {
    with_world(world, |world| world.tick(dt))
}

/// Hashes the world's settings and state, without user values or handles. It is the same on every platform,
/// thread count and run that was given the same calls, within one library version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_hash(world: World, hash: *mut u64) -> Status {
    with_world(world, |world| Out::new("hash", hash)?.fill(world.try_hash()))
}

/// Takes up to `capacity` events from the queue, oldest first, and sets `count` to how many were written.
/// The rest wait, so call again while `count` equals `capacity`. `dropped`, which may be null, gets how many
/// events a full queue has lost since that was last read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_poll_events(
    world: World,
    events: *mut Event,
    capacity: usize,
    stride: usize,
    count: *mut usize,
    dropped: *mut u64,
) -> Status {
    with_world(world, |world| {
        write_list("events", events, capacity, stride, count, |events| {
            events.fill(Ok(std::iter::from_fn(|| world.poll_event()).take(capacity)))
        })?;
        if !dropped.is_null() {
            Out::new("dropped", dropped)?.set(world.take_dropped_events());
        }
        Ok(())
    })
}
