//! Moves: ladders, swimming, ledges, walls, stances and layered motion. They act in ticks, and wait while a character
//! crawls or is force-driven.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, read, read_desc, write_desc};
use super::status::Status;
use crate::{Character, Hit, Ledge, MotionDesc, MovesDesc, MovesState, Vec3};

/// Sets the defaults, with which it climbs ladders, swims, crouches and sprints. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_moves_desc_init(desc: *mut MovesDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, MovesDesc::default())?))
}

/// Gives it moves, or changes their settings. A null `desc` takes them all away, with its layered motions and what is
/// forced and forbidden; it then stands up whether or not there is room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_moves(world: World, character: Character, desc: *const MovesDesc) -> Status {
    with_world(world, |world| {
        let desc = (!desc.is_null()).then(|| read_desc("desc", desc)).transpose()?;
        world.set_moves(character, desc.as_ref())
    })
}

/// Reads the settings of its moves: the defaults, if it has none. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_moves(
    world: World,
    character: Character,
    desc: *mut MovesDesc,
    size: usize,
) -> Status {
    with_world(world, |world| write_desc("desc", desc, size, world.moves(character)?.unwrap_or_default()))
}

/// Reads what it holds, how deep it is and how tall. Its mode is in its `CharacterState`. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_moves_state(
    world: World,
    character: Character,
    state: *mut MovesState,
    size: usize,
) -> Status {
    with_world(world, |world| Out::record("state", state, size)?.fill(world.moves_state(character)))
}

/// `mode` is a `MODE_` value. From its next tick it takes that wherever it can, whatever its settings and buttons, and
/// no other; `MODE_NONE` frees it. Forced to, it flies or swims anywhere and climbs any wall as a ladder. Forced to walk,
/// it lets go of everything. Unlike a change of its description, this is among the bytes of `fh_character_save`.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_force_mode(world: World, character: Character, mode: u32) -> Status {
    with_world(world, |world| world.force_mode(character, mode))
}

/// `mode` is a `MODE_` value. Unless `forbidden` is 0, it leaves that in its next tick and does not take it again. A
/// mantle or a vault is finished first. Walking, falling and crawling cannot be forbidden.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_forbid_mode(world: World, character: Character, mode: u32, forbidden: u32) -> Status {
    with_world(world, |world| world.forbid_mode(character, mode, forbidden != 0))
}

/// Sets the defaults: a velocity of zero, for one tick. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_motion_desc_init(desc: *mut MotionDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, MotionDesc::default())?))
}

/// Layers a motion on its ticks, from the next. It needs no moves, and can have eight at once. A teleport ends them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_add_motion(
    world: World,
    character: Character,
    desc: *const MotionDesc,
) -> Status {
    with_world(world, |world| world.add_motion(character, &read_desc("desc", desc)?))
}

/// Ends its layered motion with this tag, or with 0 all of them, as if the time had run out.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_stop_motion(world: World, character: Character, tag: u64) -> Status {
    with_world(world, |world| world.stop_motion(character, tag))
}

/// Finds the ledge within `reach` metres of its front, along `direction`, that is above its step height and at most
/// `height` above its feet. Of several, it is the lowest that it can get onto or over. It needs no moves, and nothing
/// changes. `size` is `sizeof *ledge`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_find_ledge(
    world: World,
    character: Character,
    direction: *const Vec3,
    reach: f32,
    height: f32,
    ledge: *mut Ledge,
    size: usize,
) -> Status {
    with_world(world, |world| {
        Out::record("ledge", ledge, size)?.fill(world.find_ledge(
            character,
            read("direction", direction)?,
            reach,
            height,
        ))
    })
}

/// Finds the nearest wall within `reach` metres that it could slide, run or jump on. The hit's distance is the gap beyond
/// its skin, and with no wall the hit is all zero. It needs no moves, and nothing changes. `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_find_wall(
    world: World,
    character: Character,
    reach: f32,
    hit: *mut Hit,
    size: usize,
) -> Status {
    with_world(world, |world| {
        Out::record("hit", hit, size)?.fill(world.find_wall(character, reach).map(Option::unwrap_or_default))
    })
}
