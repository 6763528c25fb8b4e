//! Colliders. The next move or query sees every change.

use super::guard::guard;
use super::handle::{SHAPES, Shape, WORLDS, World, with_world};
use super::pointer::{Out, read, read_desc, read_record, records, slice, values, write_desc};
use super::shape;
use super::status::{Failure, Status};
use crate::record::LIMITS;
use crate::{Collider, ColliderDesc, HeightfieldDesc, Pose, Vec3};

/// Builds the shape before locking the world, so that loading a level does not hold up a tick.
unsafe fn create<E>(
    world: World,
    desc: *const ColliderDesc,
    collider: *mut Collider,
    build: impl FnOnce() -> Result<crate::Shape, E>,
) -> Status
where
    Failure: From<E>,
{
    guard(|| {
        let (desc, collider) = (read_desc("desc", desc)?, Out::new("collider", collider)?);
        let shape = build()?;
        collider.set(WORLDS.with::<_, crate::Error>(world.id, |world| world.create_collider(&desc, &shape))?);
        Ok(())
    })
}

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_desc_init(desc: *mut ColliderDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, ColliderDesc::default())?))
}

/// Creates a box centred on its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_box(
    world: World,
    desc: *const ColliderDesc,
    half_extents: *const Vec3,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || crate::Shape::cuboid(read("half_extents", half_extents)?))
}

/// Creates a sphere centred on its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_sphere(
    world: World,
    desc: *const ColliderDesc,
    radius: f32,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || crate::Shape::sphere(radius))
}

/// Creates a capsule along its own Y axis, centred on its position. `height` includes both caps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_capsule(
    world: World,
    desc: *const ColliderDesc,
    radius: f32,
    height: f32,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || crate::Shape::capsule(radius, height))
}

/// Creates a cylinder along its own Y axis, centred on its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_cylinder(
    world: World,
    desc: *const ColliderDesc,
    radius: f32,
    height: f32,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || crate::Shape::cylinder(radius, height))
}

/// Creates an endless plane through its position. All that is below its own y = 0 is solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_plane(
    world: World,
    desc: *const ColliderDesc,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || crate::Result::Ok(crate::Shape::plane()))
}

/// Creates the convex hull of the points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_hull(
    world: World,
    desc: *const ColliderDesc,
    points: *const Vec3,
    point_count: usize,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || shape::hull(points, point_count))
}

/// Creates a triangle mesh, with three indices to a triangle. It blocks from both sides unless it has
/// `COLLIDER_ONE_SIDED`. Vertices need not be welded, and degenerate and duplicate triangles do no harm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_mesh(
    world: World,
    desc: *const ColliderDesc,
    vertices: *const Vec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || shape::mesh(vertices, vertex_count, indices, index_count))
}

/// Creates a heightfield from columns * rows heights, row by row. `holes` has 0 or a `HOLE_` value for each
/// of the (columns - 1) * (rows - 1) cells, in the same order; for no holes pass null and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_heightfield(
    world: World,
    desc: *const ColliderDesc,
    grid: *const HeightfieldDesc,
    heights: *const f32,
    height_count: usize,
    holes: *const u8,
    hole_count: usize,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || shape::heightfield(grid, heights, height_count, holes, hole_count))
}

/// Creates a collider that uses the shape without copying it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_create_shared(
    world: World,
    desc: *const ColliderDesc,
    shape: Shape,
    collider: *mut Collider,
) -> Status {
    create(world, desc, collider, || SHAPES.with(shape.id, |shape| crate::Result::Ok(shape.clone())))
}

/// Removes a collider from its world.
#[unsafe(no_mangle)]
pub extern "C" fn fh_collider_destroy(world: World, collider: Collider) -> Status {
    with_world(world, |world| world.destroy_collider(collider))
}

/// Reads its settings, with its key and its present pose. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_get_desc(
    world: World,
    collider: Collider,
    desc: *mut ColliderDesc,
    size: usize,
) -> Status {
    with_world(world, |world| write_desc("desc", desc, size, world.collider_desc(collider)?))
}

/// Replaces its settings: get them, change some and set them. `key` must be 0 or unchanged.
/// A changed pose is a teleport, which carries no one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_set_desc(world: World, collider: Collider, desc: *const ColliderDesc) -> Status {
    with_world(world, |world| world.set_collider_desc(collider, &read_desc("desc", desc)?))
}

/// Sets `COLLIDER_DISABLED` if `enabled` is 0, and otherwise clears it.
#[unsafe(no_mangle)]
pub extern "C" fn fh_collider_set_enabled(world: World, collider: Collider, enabled: u32) -> Status {
    with_world(world, |world| world.set_collider_enabled(collider, enabled != 0))
}

/// Rewrites `columns` by `rows` of a heightfield's samples, from `column` and `row` on. `heights` are row by row.
/// Other colliders that shared its shape keep that as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_set_heights(
    world: World,
    collider: Collider,
    column: u32,
    row: u32,
    columns: u32,
    rows: u32,
    heights: *const f32,
    height_count: usize,
) -> Status {
    with_world(world, |world| {
        let heights = slice("heights", heights, height_count, LIMITS.heightfield_side * LIMITS.heightfield_side)?;
        world.set_heights(collider, [column, row], [columns, rows], &heights)
    })
}

/// Moves it as a platform that took `dt` seconds to get there. In their next tick or move it carries the
/// characters on it and pushes those in its way. `size` is `sizeof *pose`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_collider_set_pose(
    world: World,
    collider: Collider,
    pose: *const Pose,
    size: usize,
    dt: f32,
) -> Status {
    with_world(world, |world| world.set_pose(collider, &read_record("pose", pose, size)?, dt))
}

/// `fh_collider_set_pose` for `count` colliders. If one is refused, none is moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_colliders_set_poses(
    world: World,
    colliders: *const Collider,
    count: usize,
    poses: *const Pose,
    stride: usize,
    dt: f32,
) -> Status {
    with_world(world, |world| {
        let colliders = values("colliders", colliders, count, LIMITS.colliders)?;
        world.set_poses(colliders.zip(records("poses", poses, count, stride)?), dt)
    })
}
