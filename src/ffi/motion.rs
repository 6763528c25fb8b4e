//! Moving characters, and reading where they got to.

use super::handle::{World, with_world};
use super::pointer::{Out, OutArray, read, read_record, records, values, write_list};
use super::status::Status;
use crate::record::LIMITS;
use crate::{Character, CharacterState, Collider, Hit, Input, Position, Vec3};

/// Sets what it wants from now on, and clears `CHARACTER_HOST_MOVED`. `size` is `sizeof *input`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_input(
    world: World,
    character: Character,
    input: *const Input,
    size: usize,
) -> Status {
    with_world(world, |world| world.set_input(character, &read_record("input", input, size)?))
}

/// `fh_character_set_input` for `count` characters. If one is refused, none is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_characters_set_inputs(
    world: World,
    characters: *const Character,
    count: usize,
    inputs: *const Input,
    stride: usize,
) -> Status {
    with_world(world, |world| {
        let characters = values("characters", characters, count, LIMITS.characters)?;
        world.set_inputs(characters.zip(records("inputs", inputs, count, stride)?))
    })
}

/// Ticks this character alone, by `dt` seconds. With no other near, the result has the same bits as
/// that of `fh_world_tick`.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_tick(world: World, character: Character, dt: f32) -> Status {
    with_world(world, |world| world.tick_character(character, dt))
}

/// Moves it now by `displacement`, for hosts that keep their own velocity and gravity, and sets
/// `CHARACTER_HOST_MOVED`. On the ground, and not moving up off it, it walks the level part, takes steps and
/// keeps to the ground; otherwise it flies and slides. The state's velocity is displacement / dt, less what
/// it ran into. A move by zero refreshes grounding. `state` may be null; `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_move(
    world: World,
    character: Character,
    displacement: *const Vec3,
    dt: f32,
    state: *mut CharacterState,
    size: usize,
) -> Status {
    with_world(world, |world| {
        let state = Out::optional_record("state", state, size)?;
        state.fill(world.move_character(character, read("displacement", displacement)?, dt))
    })
}

/// Puts it down on any ground within its `snap_distance`, from the air too.
/// `state` may be null; `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_snap_to_ground(
    world: World,
    character: Character,
    state: *mut CharacterState,
    size: usize,
) -> Status {
    with_world(world, |world| Out::optional_record("state", state, size)?.fill(world.snap_to_ground(character)))
}

/// Puts its feet at `position` without sweeping. It is left at rest, and is not grounded until its next
/// tick or move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_teleport(
    world: World,
    character: Character,
    position: *const Position,
) -> Status {
    with_world(world, |world| world.teleport(character, read("position", position)?))
}

/// As `fh_character_teleport`, but it is left at rest relative to `collider`, as if it had just jumped from it.
/// `position` is in the world, and goes with the collider's present pose. An attachment to any other collider ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_teleport_into(
    world: World,
    character: Character,
    position: *const Position,
    collider: Collider,
) -> Status {
    with_world(world, |world| world.teleport_into(character, read("position", position)?, collider))
}

/// As `fh_character_teleport`, but to its riders it has gone there in `dt` seconds, as a posed collider does.
/// For a mount that an animation moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_place(
    world: World,
    character: Character,
    position: *const Position,
    dt: f32,
) -> Status {
    with_world(world, |world| world.place(character, read("position", position)?, dt))
}

/// Makes it go with `collider` in any mode, whatever it stands on. A null collider frees it. While it is attached its
/// velocity and its moves are relative to the collider, as they are to the ground that it walks on.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_attach(world: World, character: Character, collider: Collider) -> Status {
    with_world(world, |world| world.attach(character, collider))
}

/// Reads the collider that it is attached to, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_attachment(
    world: World,
    character: Character,
    collider: *mut Collider,
) -> Status {
    with_world(world, |world| Out::new("collider", collider)?.fill(world.attachment(character)))
}

/// Replaces its velocity, in metres per second, with the meaning that its state's has. Ticks go on from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_velocity(
    world: World,
    character: Character,
    velocity: *const Vec3,
) -> Status {
    with_world(world, |world| world.set_velocity(character, read("velocity", velocity)?))
}

/// Adds `impulse`, in newton seconds, divided by its mass to its velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_add_impulse(world: World, character: Character, impulse: *const Vec3) -> Status {
    with_world(world, |world| world.add_impulse(character, read("impulse", impulse)?))
}

/// Reads its state. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_state(
    world: World,
    character: Character,
    state: *mut CharacterState,
    size: usize,
) -> Status {
    with_world(world, |world| Out::record("state", state, size)?.fill(world.state(character)))
}

/// `fh_character_get_state` for `count` characters. If one is refused, nothing is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_characters_get_states(
    world: World,
    characters: *const Character,
    count: usize,
    states: *mut CharacterState,
    stride: usize,
) -> Status {
    with_world(world, |world| {
        let characters = values("characters", characters, count, LIMITS.characters)?;
        let mut states = OutArray::new("states", states, count, stride)?;
        states.extend(world.states(characters)?);
        Ok(())
    })
}

/// Lists the first five surfaces that blocked its last tick or move, in the order met, and then its ground.
/// Writes up to `capacity` and sets `count` to how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_hits(
    world: World,
    character: Character,
    hits: *mut Hit,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("hits", hits, capacity, stride, count, |hits| hits.fill(world.hits(character)))
    })
}
