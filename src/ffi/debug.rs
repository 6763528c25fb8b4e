//! Seeing what the library sees.

use super::handle::{World, with_world};
use super::pointer::{read, write_list};
use super::status::Status;
use crate::{Collider, DebugLine, DebugRay, ListedCollider, Position, Triangle};

/// Lists every probe of the last tick or move of each character with `CHARACTER_DEBUG_RAYS`.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_get_debug_rays(
    world: World,
    rays: *mut DebugRay,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("rays", rays, capacity, stride, count, |rays| rays.fill(Ok(world.debug_rays())))
    })
}

/// Lists the outlines of the colliders within `radius` of `centre`.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_get_collider_lines(
    world: World,
    centre: *const Position,
    radius: f32,
    lines: *mut DebugLine,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        let centre = read("centre", centre)?;
        write_list("lines", lines, capacity, stride, count, |lines| {
            world.collider_lines(centre, radius, |line| lines.push(line))
        })
    })
}

/// Lists every collider, disabled ones too, in order of key.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_get_colliders(
    world: World,
    colliders: *mut ListedCollider,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("colliders", colliders, capacity, stride, count, |list| list.fill(Ok(world.colliders())))
    })
}

/// Lists its surface as triangles, for drawing: after its scale, and before its rotation and position. Round shapes
/// are approximated, and a plane is a square of 2 km.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_get_triangles(
    world: World,
    collider: Collider,
    triangles: *mut Triangle,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("triangles", triangles, capacity, stride, count, |triangles| {
            world.collider_triangles(collider, |triangle| triangles.push(triangle))
        })
    })
}
