//! Feelers and the step lift, for rigid bodies that the host moves.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, read_desc, read_record, slice, write_desc, write_list};
use super::status::Status;
use crate::record::LIMITS;
use crate::{AssistState, Collider, DebugRay, Reach, SteeringDesc, StepLift, StepLiftQuery};

/// Sets the defaults. `size` is `sizeof *query`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_step_lift_query_init(query: *mut StepLiftQuery, size: usize) -> Status {
    guard(|| Ok(write_desc("query", query, size, StepLiftQuery::default())?))
}

/// Finds how far to raise a capsule that the host's physics moves, in a step of `dt` seconds, so that it climbs the
/// step ahead. It changes nothing in the world. `size` is `sizeof *lift`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_step_lift(
    world: World,
    query: *const StepLiftQuery,
    dt: f32,
    lift: *mut StepLift,
    size: usize,
) -> Status {
    with_world(world, |world| {
        Out::record("lift", lift, size)?.fill(world.step_lift(&read_desc("query", query)?, dt, drop))
    })
}

/// Lists the feelers that `fh_world_step_lift` casts for the same arguments.
/// Writes up to `capacity` and sets `count` to how many there are, which is at most 8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_get_step_lift_rays(
    world: World,
    query: *const StepLiftQuery,
    dt: f32,
    rays: *mut DebugRay,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        let query = read_desc("query", query)?;
        write_list("rays", rays, capacity, stride, count, |rays| {
            world.step_lift(&query, dt, |ray| rays.push(ray)).map(drop)
        })
    })
}

/// Bends the query's wish by feelers, and finds the step lift for the result. It changes nothing in the world.
/// Both pass through the colliders in `ignored`, and the query's own. `last` is the answer of the step before, or all
/// zero; it takes the place of the query's `lifting`. `last_size` is `sizeof *last`, which may be `*next`.
/// `size` is `sizeof *next`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_assist(
    world: World,
    query: *const StepLiftQuery,
    steering: *const SteeringDesc,
    ignored: *const Collider,
    count: usize,
    last: *const AssistState,
    last_size: usize,
    dt: f32,
    next: *mut AssistState,
    size: usize,
) -> Status {
    with_world(world, |world| {
        let (query, steering) = (read_desc("query", query)?, read_desc("steering", steering)?);
        let ignored = slice("ignored", ignored, count, LIMITS.colliders)?;
        let last = read_record("last", last, last_size)?;
        Out::record("next", next, size)?.fill(world.assist(&query, &steering, &ignored, &last, dt))
    })
}

/// Finds how far `fh_world_assist` can look, given the same arguments. `size` is `sizeof *reach`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_get_assist_reach(
    world: World,
    query: *const StepLiftQuery,
    steering: *const SteeringDesc,
    dt: f32,
    reach: *mut Reach,
    size: usize,
) -> Status {
    with_world(world, |world| {
        let (query, steering) = (read_desc("query", query)?, read_desc("steering", steering)?);
        Out::record("reach", reach, size)?.fill(world.assist_reach(&query, &steering, dt))
    })
}
