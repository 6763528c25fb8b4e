//! Characters and levels as bytes, and finding things by key.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, slice, write_bytes, write_list};
use super::status::Status;
use crate::{Body, Character, Collider, SavedCharacter};

/// Saves all that changes in a character as it plays: its motion, ground, input and timers, its size and own gravity,
/// what it ignores, and its steering and crawling. Its other settings are left out.
/// Sets `size` to how many bytes that takes. Null with 0 only measures; any other `capacity` that is too small is an
/// error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_save(
    world: World,
    character: Character,
    bytes: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> Status {
    with_world(world, |world| write_bytes(bytes, capacity, size, |all| world.save_character(character, all)))
}

/// Gives a character the state in bytes that hold one, whatever its key, from any world with the same level.
/// Its state is right at once; its hits may hold only its ground until it moves. No other character changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_load(
    world: World,
    character: Character,
    bytes: *const u8,
    size: usize,
) -> Status {
    with_world(world, |world| world.load_character(character, &slice("bytes", bytes, size, u32::MAX)?))
}

/// Saves every character's state and settings. The bytes are written as by `fh_character_save`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_save_characters(
    world: World,
    bytes: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> Status {
    with_world(world, |world| write_bytes(bytes, capacity, size, |all| world.try_save_characters(all)))
}

/// Gives each character in the bytes to the one with its key, and creates those that the world lacks. Other
/// characters stay. One that exists keeps its handle, its user value, `CHARACTER_EVENTS` and `CHARACTER_DEBUG_RAYS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_load_characters(world: World, bytes: *const u8, size: usize) -> Status {
    with_world(world, |world| world.load_characters(&slice("bytes", bytes, size, u32::MAX)?))
}

/// Lists the characters in saved bytes, in key order, without loading them.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_saved_characters_list(
    bytes: *const u8,
    size: usize,
    characters: *mut SavedCharacter,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        Ok(write_list("characters", characters, capacity, stride, count, |characters| {
            characters.fill(SavedCharacter::list(&slice("bytes", bytes, size, u32::MAX)?))
        })?)
    })
}

/// Saves gravity, and every collider and body as it is now. The bytes are written as by `fh_character_save`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_save_level(
    world: World,
    bytes: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> Status {
    with_world(world, |world| write_bytes(bytes, capacity, size, |all| world.try_save_level(all)))
}

/// Adds a saved level's colliders and bodies, whose keys must be unused in this world, and takes its gravity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_load_level(world: World, bytes: *const u8, size: usize) -> Status {
    with_world(world, |world| world.load_level(&slice("bytes", bytes, size, u32::MAX)?))
}

/// Hashes every collider's key, geometry, settings and present pose. It reads every triangle: compare it after
/// loading, before anything has moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_level_hash(world: World, hash: *mut u64) -> Status {
    with_world(world, |world| Out::new("hash", hash)?.fill(world.try_level_hash()))
}

/// Finds the character with this key, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_find_character(world: World, key: u64, character: *mut Character) -> Status {
    with_world(world, |world| Out::new("character", character)?.fill(Ok(world.find_character(key).unwrap_or_default())))
}

/// Finds the collider with this key, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_find_collider(world: World, key: u64, collider: *mut Collider) -> Status {
    with_world(world, |world| Out::new("collider", collider)?.fill(Ok(world.find_collider(key).unwrap_or_default())))
}

/// Finds the body with this key, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_find_body(world: World, key: u64, body: *mut Body) -> Status {
    with_world(world, |world| Out::new("body", body)?.fill(Ok(world.find_body(key).unwrap_or_default())))
}
