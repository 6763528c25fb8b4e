//! Casts and overlap tests, against colliders and characters. A null filter means the default one.

use super::compound::with_compound;
use super::guard::guard;
use super::handle::{Compound, World, with_world};
use super::pointer::{Out, read, read_optional_desc, write_desc, write_list};
use super::status::Status;
use crate::{Hit, Pose, Position, Quat, QueryFilter, Result, Vec3};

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

/// Lists where a ray first hits each collider and character, nearest first.
/// Writes up to `capacity` and sets `count` to how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_cast_ray_all(
    world: World,
    origin: *const Position,
    displacement: *const Vec3,
    filter: *const QueryFilter,
    hits: *mut Hit,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        let (origin, displacement) = (read("origin", origin)?, read("displacement", displacement)?);
        let filter = read_optional_desc("filter", filter)?;
        write_list("hits", hits, capacity, stride, count, |hits| {
            world.cast_ray_all(origin, displacement, &filter, |hit| hits.push(hit))
        })
    })
}

unsafe fn pose(origin: *const Position, rotation: *const Quat) -> Result<Pose> {
    Ok(Pose::new(read("origin", origin)?, read("rotation", rotation)?))
}

/// As `fh_world_cast_ray`, for a shape that starts at `origin` with this rotation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_cast_shape(
    world: World,
    compound: Compound,
    origin: *const Position,
    rotation: *const Quat,
    displacement: *const Vec3,
    filter: *const QueryFilter,
    hit: *mut Hit,
    size: usize,
    found: *mut u32,
) -> Status {
    with_compound(compound, |shape| {
        cast(world, displacement, filter, (hit, size, found), |world, displacement, filter| {
            world.cast_shape(&shape, &pose(origin, rotation)?, displacement, filter)
        })
    })
}

/// As `fh_world_cast_ray_all`, for a shape that starts at `origin` with this rotation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_cast_shape_all(
    world: World,
    compound: Compound,
    origin: *const Position,
    rotation: *const Quat,
    displacement: *const Vec3,
    filter: *const QueryFilter,
    hits: *mut Hit,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_compound(compound, |shape| {
        with_world(world, |world| {
            let pose = pose(origin, rotation)?;
            let (displacement, filter) = (read("displacement", displacement)?, read_optional_desc("filter", filter)?);
            write_list("hits", hits, capacity, stride, count, |hits| {
                world.cast_shape_all(&shape, &pose, displacement, &filter, |hit| hits.push(hit))
            })
        })
    })
}

/// As `fh_world_overlap_sphere`, for a shape at `origin` with this rotation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_world_overlap_shape(
    world: World,
    compound: Compound,
    origin: *const Position,
    rotation: *const Quat,
    filter: *const QueryFilter,
    hits: *mut Hit,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_compound(compound, |shape| {
        with_world(world, |world| {
            let (pose, filter) = (pose(origin, rotation)?, read_optional_desc("filter", filter)?);
            write_list("hits", hits, capacity, stride, count, |hits| {
                world.overlap_shape(&shape, &pose, &filter, |hit| hits.push(hit))
            })
        })
    })
}
