//! Casts and overlap tests, against colliders and characters. A null filter means the default one.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, read, read_optional_desc, write_desc, write_list};
use super::status::Status;
use crate::{Hit, Position, QueryFilter, Result, Vec3};

unsafe fn cast(
    world: World,
    displacement: *const Vec3,
    filter: *const QueryFilter,
    (hit, size, found): (*mut Hit, usize, *mut u32),
    query: impl FnOnce(&mut crate::World, Vec3, &QueryFilter) -> Result<Option<Hit>>,
) -> Status {
    with_world(world, |world| {
        let (hit, found) = (Out::optional_record("hit", hit, size)?, Out::new("found", found)?);
        let first = query(world, read("displacement", displacement)?, &read_optional_desc("filter", filter)?)?;
        hit.set(first.unwrap_or_default());
        found.set(first.is_some().into());
        Ok(())
    })
}

/// Sets the defaults, which find everything but triggers. `size` is `sizeof *filter`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_query_filter_init(filter: *mut QueryFilter, size: usize) -> Status {
    guard(|| Ok(write_desc("filter", filter, size, QueryFilter::default())?))
}

/// Finds the first surface on the way from `origin` to `origin + displacement`. Sets `found` to 1 and fills
/// `hit`, or sets `found` to 0 and zeroes `hit`. `hit` may be null; `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_cast_ray(
    world: World,
    origin: *const Position,
    displacement: *const Vec3,
    filter: *const QueryFilter,
    hit: *mut Hit,
    size: usize,
    found: *mut u32,
) -> Status {
    cast(world, displacement, filter, (hit, size, found), |world, displacement, filter| {
        world.cast_ray(read("origin", origin)?, displacement, filter)
    })
}

/// As `fh_world_cast_ray`, for a sphere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_cast_sphere(
    world: World,
    centre: *const Position,
    radius: f32,
    displacement: *const Vec3,
    filter: *const QueryFilter,
    hit: *mut Hit,
    size: usize,
    found: *mut u32,
) -> Status {
    cast(world, displacement, filter, (hit, size, found), |world, displacement, filter| {
        world.cast_sphere(read("centre", centre)?, radius, displacement, filter)
    })
}

/// As `fh_world_cast_ray`, for a capsule. `a` and `b` are the centres of its caps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_cast_capsule(
    world: World,
    a: *const Position,
    b: *const Position,
    radius: f32,
    displacement: *const Vec3,
    filter: *const QueryFilter,
    hit: *mut Hit,
    size: usize,
    found: *mut u32,
) -> Status {
    cast(world, displacement, filter, (hit, size, found), |world, displacement, filter| {
        world.cast_capsule(read("a", a)?, read("b", b)?, radius, displacement, filter)
    })
}

/// Lists what a sphere overlaps: one hit for each collider or character, in order of key.
/// Writes up to `capacity` and sets `count` to how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_overlap_sphere(
    world: World,
    centre: *const Position,
    radius: f32,
    filter: *const QueryFilter,
    hits: *mut Hit,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        let (centre, filter) = (read("centre", centre)?, read_optional_desc("filter", filter)?);
        write_list("hits", hits, capacity, stride, count, |hits| {
            world.overlap_sphere(centre, radius, &filter, |hit| hits.push(hit))
        })
    })
}

/// As `fh_world_overlap_sphere`, for a capsule. `a` and `b` are the centres of its caps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_overlap_capsule(
    world: World,
    a: *const Position,
    b: *const Position,
    radius: f32,
    filter: *const QueryFilter,
    hits: *mut Hit,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        let (a, b, filter) = (read("a", a)?, read("b", b)?, read_optional_desc("filter", filter)?);
        write_list("hits", hits, capacity, stride, count, |hits| {
            world.overlap_capsule(a, b, radius, &filter, |hit| hits.push(hit))
        })
    })
}
