//! How far a character can reach, for hosts that mirror only the colliders near it.

use super::handle::{World, with_world};
use super::pointer::Out;
use super::status::Status;
use crate::{Character, Reach};

/// Finds how far its next tick of `dt` seconds can touch or look. Set its input first. `size` is `sizeof *reach`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_tick_reach(
    world: World,
    character: Character,
    dt: f32,
    reach: *mut Reach,
    size: usize,
) -> Status {
    with_world(world, |world| Out::record("reach", reach, size)?.fill(world.tick_reach(character, dt)))
}

/// Finds how far a move by `distance` metres, over `dt` seconds, can touch or look. `size` is `sizeof *reach`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_move_reach(
    world: World,
    character: Character,
    distance: f32,
    dt: f32,
    reach: *mut Reach,
    size: usize,
) -> Status {
    with_world(world, |world| Out::record("reach", reach, size)?.fill(world.move_reach(character, distance, dt)))
}
