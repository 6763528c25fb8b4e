//! Steering: feelers for players, and goals and paths for agents.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, read, read_desc, read_record, slice, write_desc};
use super::status::Status;
use crate::record::LIMITS;
use crate::{Character, Collider, Goal, Position, SteeringDesc, SteeringState, Vec3};

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_steering_desc_init(desc: *mut SteeringDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, SteeringDesc::default())?))
}

/// Sets how it is steered, and keeps its goal. A null `desc` takes all steering from it: its settings, its goal and
/// its count of collisions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_steering(
    world: World,
    character: Character,
    desc: *const SteeringDesc,
) -> Status {
    with_world(world, |world| {
        let desc = (!desc.is_null()).then(|| read_desc("desc", desc)).transpose()?;
        world.set_steering(character, desc.as_ref())
    })
}

/// Reads how it is steered: the defaults, until they are changed. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_steering(
    world: World,
    character: Character,
    desc: *mut SteeringDesc,
    size: usize,
) -> Status {
    with_world(world, |world| write_desc("desc", desc, size, world.steering(character)?))
}

/// Sends it somewhere, and clears `CHARACTER_HOST_MOVED`. Its input's velocity is ignored until the goal is
/// `GOAL_NONE` again. Setting a goal every frame is cheap, and keeps the speed gained. `size` is `sizeof *goal`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_goal(
    world: World,
    character: Character,
    goal: *const Goal,
    size: usize,
) -> Status {
    with_world(world, |world| world.set_goal(character, &read_record("goal", goal, size)?))
}

/// Sends it through `count` places for its feet, to arrive at the last. They are copied, and take the place of any
/// goal; none at all is `GOAL_NONE`. `flags` is `PATH_` bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_set_path(
    world: World,
    character: Character,
    waypoints: *const Position,
    count: usize,
    flags: u32,
) -> Status {
    with_world(world, |world| {
        world.set_path(character, &slice("waypoints", waypoints, count, LIMITS.waypoints)?, flags)
    })
}

/// Makes the places of its goal or path move with `collider`, from the pose that this has now. That lasts until the
/// next goal or path, and the goal ends if the collider is destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_attach_goal(world: World, character: Character, collider: Collider) -> Status {
    with_world(world, |world| world.attach_goal(character, collider))
}

/// Reads what steering did in its last tick or move. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_steering_state(
    world: World,
    character: Character,
    state: *mut SteeringState,
    size: usize,
) -> Status {
    with_world(world, |world| Out::record("state", state, size)?.fill(world.steering_state(character)))
}

/// Bends the velocity `wish` by its feelers, from where it is, and moves nothing. Ticks and moves do this by
/// themselves, and `fh_world_assist` does it for a body that the host simulates. `dt` is the seconds since the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_apply_feelers(
    world: World,
    character: Character,
    wish: *const Vec3,
    dt: f32,
    bent: *mut Vec3,
) -> Status {
    with_world(world, |world| Out::new("bent", bent)?.fill(world.apply_feelers(character, read("wish", wish)?, dt)))
}
