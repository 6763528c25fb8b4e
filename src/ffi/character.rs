//! Characters and their settings.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, read, read_desc, write_desc};
use super::status::Status;
use crate::{Character, CharacterDesc, Collider, Vec3};

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_desc_init(desc: *mut CharacterDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, CharacterDesc::default())?))
}

/// Creates a character at rest. Its first tick or move frees it from any overlap and finds the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_create(
    world: World,
    desc: *const CharacterDesc,
    character: *mut Character,
) -> Status {
    with_world(world, |world| Out::new("character", character)?.fill(world.create_character(&read_desc("desc", desc)?)))
}

/// Removes a character from its world.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_destroy(world: World, character: Character) -> Status {
    with_world(world, |world| world.destroy_character(character))
}

/// Reads its settings, with its key and its present position. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_desc(
    world: World,
    character: Character,
    desc: *mut CharacterDesc,
    size: usize,
) -> Status {
    with_world(world, |world| write_desc("desc", desc, size, world.character_desc(character)?))
}

/// Replaces its settings: get them, change some and set them. `position` is ignored, and `key` must be 0 or
/// unchanged. A new size is forced, with the feet planted; `fh_character_resize` checks for room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_desc(
    world: World,
    character: Character,
    desc: *const CharacterDesc,
) -> Status {
    with_world(world, |world| world.set_character_desc(character, &read_desc("desc", desc)?))
}

/// Changes its size with the feet planted, to crouch or stand up, and sets `fits` to 1.
/// With no room it keeps its size and sets `fits` to 0, which is not an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_resize(
    world: World,
    character: Character,
    radius: f32,
    height: f32,
    fits: *mut u32,
) -> Status {
    with_world(world, |world| {
        let fits = Out::new("fits", fits)?;
        fits.set(world.resize(character, radius, height)?.into());
        Ok(())
    })
}

/// Gives it its own gravity and sets `CHARACTER_OWN_GRAVITY`. Unless its settings fix `up`, it turns to
/// stand against that: call this every tick to walk round a planet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_gravity(world: World, character: Character, gravity: *const Vec3) -> Status {
    with_world(world, |world| world.set_character_gravity(character, read("gravity", gravity)?))
}

/// Lets it pass through one collider, or with `ignore` 0 be blocked by it again.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_ignore_collider(
    world: World,
    character: Character,
    collider: Collider,
    ignore: u32,
) -> Status {
    with_world(world, |world| world.ignore_collider(character, collider, ignore != 0))
}

/// Lets it pass through `other`, or with `ignore` 0 be blocked by it again. It still blocks `other`.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_ignore_character(
    world: World,
    character: Character,
    other: Character,
    ignore: u32,
) -> Status {
    with_world(world, |world| world.ignore_character(character, other, ignore != 0))
}
