//! Recording a world, and playing a recording.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, read_desc, slice, write_bytes, write_desc};
use super::status::Status;
use crate::{RecordingDesc, ReplayState};

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_recording_desc_init(desc: *mut RecordingDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, RecordingDesc::default())?))
}

/// Begins to record the world as it is, and all that is done to it from now on. Any earlier recording is dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_start_recording(world: World, desc: *const RecordingDesc) -> Status {
    with_world(world, |world| world.start_recording(&read_desc("desc", desc)?))
}

/// Ends the recording, if there is one. It can be saved until the next is started.
#[unsafe(no_mangle)]
pub extern "C" fn fh_world_stop_recording(world: World) -> Status {
    with_world(world, |world| world.stop_recording())
}

/// Ends the recording's present tick, and gives it the host's own number, by which two recordings can be lined up.
/// With no recording it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn fh_world_label_recording(world: World, label: u64) -> Status {
    with_world(world, |world| {
        world.label_recording(label);
        Ok(())
    })
}

/// Saves the recording so far, which goes on. The bytes are written as by `fh_character_save`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_save_recording(
    world: World,
    bytes: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> Status {
    with_world(world, |world| write_bytes(bytes, capacity, size, |all| world.save_recording(all)))
}

/// Makes an empty world the first tick of a recording, whose bytes it copies. `flags` may be `REPLAY_INSPECT`.
/// The world is then read like any other. If part of the bytes is damaged, the rest still plays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_open_replay(world: World, bytes: *const u8, size: usize, flags: u32) -> Status {
    with_world(world, |world| world.open_replay(&slice("bytes", bytes, size, u32::MAX)?, flags))
}

/// Takes a replay to the end of a tick, later or earlier. Going one tick on plays every call and checks every hash.
/// Any other seek may start again from a keyframe, which makes every handle stale: find things by their keys.
#[unsafe(no_mangle)]
pub extern "C" fn fh_world_seek_replay(world: World, tick: u64) -> Status {
    with_world(world, |world| world.seek_replay(tick))
}

/// Reads where the world is in the recording that it plays, and whether it has diverged from that.
/// `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_get_replay_state(world: World, state: *mut ReplayState, size: usize) -> Status {
    with_world(world, |world| Out::record("state", state, size)?.fill(world.replay_state()))
}
