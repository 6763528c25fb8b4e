//! Changing how a character slides.

use super::c_void;
use super::handle::{World, with_world};
use super::status::Status;
use crate::{Character, Hit, Projection};
use std::sync::Arc;

/// Called after each new hit of a move, on the thread that asked for the tick or move. It may change
/// `velocity` and `grounded` in `projection`. `hits` are the `count` hits so far, at least one, with the latest
/// last. They lie `stride` bytes apart, which can be more than `sizeof *hits`: step through them by bytes.
/// It must return normally, without throwing or jumping out. Calls to the library from it get `ERROR_BUSY`.
pub type VelocityCallback = Option<
    unsafe extern "C" fn(user: *mut c_void, projection: *mut Projection, hits: *const Hit, count: usize, stride: usize),
>;

/// Sets its velocity callback, or with null removes it. `user` is handed to the callback. Both must stay
/// valid until the callback is replaced or the character is destroyed. Snapshots do not hold callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_velocity_callback(
    world: World,
    character: Character,
    callback: VelocityCallback,
    user: *mut c_void,
) -> Status {
    // As an address, because a world can move between threads. Only the host follows it.
    let user = user.expose_provenance();
    with_world(world, |world| {
        let callback = callback.map(|callback| -> crate::VelocityCallback {
            Arc::new(move |projection, hits| {
                let user = std::ptr::with_exposed_provenance_mut(user);
                callback(user, projection, hits.as_ptr(), hits.len(), size_of::<Hit>());
            })
        });
        world.set_velocity_callback(character, callback)
    })
}
