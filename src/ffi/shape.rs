//! Shapes that many colliders share.

use super::guard::guard;
use super::handle::{SHAPES, Shape};
use super::pointer::{Out, read_desc, slice, write_desc};
use super::status::Status;
use crate::record::LIMITS;
use crate::{HeightfieldDesc, Result, Vec3};

pub(super) unsafe fn hull(points: *const Vec3, point_count: usize) -> Result<crate::Shape> {
    crate::Shape::hull(&slice("points", points, point_count, LIMITS.hull_points)?)
}

pub(super) unsafe fn mesh(
    vertices: *const Vec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
) -> Result<crate::Shape> {
    crate::Shape::mesh(
        &slice("vertices", vertices, vertex_count, LIMITS.triangles)?,
        &slice("indices", indices, index_count, 3 * LIMITS.triangles)?,
    )
}

pub(super) unsafe fn heightfield(
    grid: *const HeightfieldDesc,
    heights: *const f32,
    height_count: usize,
    holes: *const u8,
    hole_count: usize,
) -> Result<crate::Shape> {
    let samples = LIMITS.heightfield_side * LIMITS.heightfield_side;
    crate::Shape::heightfield(
        &read_desc("grid", grid)?,
        &slice("heights", heights, height_count, samples)?,
        &slice("holes", holes, hole_count, samples)?,
    )
}

unsafe fn create(shape: *mut Shape, build: impl FnOnce() -> Result<crate::Shape>) -> Status {
    guard(|| {
        let shape = Out::new("shape", shape)?;
        shape.set(Shape { id: SHAPES.insert(build()?)? });
        Ok(())
    })
}

/// Creates the convex hull of the points, for `fh_collider_create_shared`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_shape_create_hull(points: *const Vec3, point_count: usize, shape: *mut Shape) -> Status {
    create(shape, || hull(points, point_count))
}

/// Creates a triangle mesh for `fh_collider_create_shared`. See `fh_collider_create_mesh`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_shape_create_mesh(
    vertices: *const Vec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    shape: *mut Shape,
) -> Status {
    create(shape, || mesh(vertices, vertex_count, indices, index_count))
}

/// Sets the defaults; `columns` and `rows` are left for you. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_heightfield_desc_init(desc: *mut HeightfieldDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, HeightfieldDesc::default())?))
}

/// Creates a heightfield for `fh_collider_create_shared`. See `fh_collider_create_heightfield`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_shape_create_heightfield(
    grid: *const HeightfieldDesc,
    heights: *const f32,
    height_count: usize,
    holes: *const u8,
    hole_count: usize,
    shape: *mut Shape,
) -> Status {
    create(shape, || heightfield(grid, heights, height_count, holes, hole_count))
}

/// Gives up the handle. Colliders that use the shape keep it for as long as they need it.
#[unsafe(no_mangle)]
pub extern "C" fn fh_shape_destroy(shape: Shape) -> Status {
    guard(|| SHAPES.remove(shape.id))
}
