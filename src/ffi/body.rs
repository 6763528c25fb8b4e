//! Rigid bodies.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, OutArray, read, read_desc, read_record, records, slice, values, write_desc, write_list};
use super::status::Status;
use crate::record::LIMITS;
use crate::{Body, BodyDesc, BodyImpulse, BodyState, Collider, Position, Vec3};

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_body_desc_init(desc: *mut BodyDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, BodyDesc::default())?))
}

/// Makes a rigid body, at rest, of `count` colliders that are in no other. From now on they keep their present
/// places relative to its pose. One that is destroyed drops out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_body_create(
    world: World,
    desc: *const BodyDesc,
    colliders: *const Collider,
    count: usize,
    body: *mut Body,
) -> Status {
    with_world(world, |world| {
        let (body, desc) = (Out::new("body", body)?, read_desc("desc", desc)?);
        body.fill(world.create_body(&desc, &slice("colliders", colliders, count, LIMITS.colliders)?))
    })
}

/// Removes a body. Its colliders stay where they are until they too are destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn fh_body_destroy(world: World, body: Body) -> Status {
    with_world(world, |world| world.destroy_body(body))
}

/// Reads its settings, with its key and its present pose. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_body_get_desc(world: World, body: Body, desc: *mut BodyDesc, size: usize) -> Status {
    with_world(world, |world| write_desc("desc", desc, size, world.body_desc(body)?))
}

/// Replaces its settings: get them, change some and set them. The pose is ignored, and `key` must be 0 or unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_body_set_desc(world: World, body: Body, desc: *const BodyDesc) -> Status {
    with_world(world, |world| world.set_body_desc(body, &read_desc("desc", desc)?))
}

/// Replaces its colliders by these, as they now lie, and works out its inertia anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_body_set_colliders(
    world: World,
    body: Body,
    colliders: *const Collider,
    count: usize,
) -> Status {
    with_world(world, |world| world.set_body_colliders(body, &slice("colliders", colliders, count, LIMITS.colliders)?))
}

/// Reads the body that a collider is in, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_get_body(world: World, collider: Collider, body: *mut Body) -> Status {
    with_world(world, |world| Out::new("body", body)?.fill(Ok(world.body_of(collider)?.unwrap_or_default())))
}

/// Reads where it is and how it moves. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_body_get_state(world: World, body: Body, state: *mut BodyState, size: usize) -> Status {
    with_world(world, |world| Out::record("state", state, size)?.fill(world.body_state(body)))
}

/// `fh_body_get_state` for `count` bodies. If one is refused, nothing is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_bodies_get_states(
    world: World,
    bodies: *const Body,
    count: usize,
    states: *mut BodyState,
    stride: usize,
) -> Status {
    with_world(world, |world| {
        let mut found = values("bodies", bodies, count, LIMITS.colliders)?.map(|body| world.body_state(body));
        let mut states = OutArray::new("states", states, count, stride)?;
        found.clone().try_for_each(|state| state.map(drop))?;
        found.try_for_each(|state| state.map(|state| states.push(state)))
    })
}

/// Tells of a step of `dt` seconds that a body has taken. Its colliders go along, carrying and pushing characters.
/// Call it after each step in which the body was awake, moved or not. A simulated body wakes, and goes on from this
/// state. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_body_set_state(
    world: World,
    body: Body,
    state: *const BodyState,
    size: usize,
    dt: f32,
) -> Status {
    with_world(world, |world| world.set_body_state(body, &read_record("state", state, size)?, dt))
}

/// `fh_body_set_state` for `count` bodies. If one is refused, none is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_bodies_set_states(
    world: World,
    bodies: *const Body,
    count: usize,
    states: *const BodyState,
    stride: usize,
    dt: f32,
) -> Status {
    with_world(world, |world| {
        let bodies = values("bodies", bodies, count, LIMITS.colliders)?;
        world.set_body_states(bodies.zip(records("states", states, count, stride)?), dt)
    })
}

/// Strikes a body that has `BODY_SIMULATED` at `point`, with `impulse` in newton seconds, and wakes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_body_add_impulse(
    world: World,
    body: Body,
    impulse: *const Vec3,
    point: *const Position,
) -> Status {
    with_world(world, |world| world.add_body_impulse(body, read("impulse", impulse)?, read("point", point)?))
}

/// Takes what characters with `CHARACTER_PUSH_BODIES` have done to the host's bodies, for up to `capacity` bodies in
/// key order, and sets `count` to how many were written. The rest wait, so call again while `count` equals `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_poll_body_impulses(
    world: World,
    impulses: *mut BodyImpulse,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("impulses", impulses, capacity, stride, count, |impulses| {
            impulses.fill(Ok(world.poll_body_impulses().take(capacity)))
        })
    })
}
