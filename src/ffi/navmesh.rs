//! Navigation meshes.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, OutArray, read, read_desc, read_record, slice, write_bytes, write_desc, write_list};
use super::status::Status;
use crate::{
    Character, Collider, NavArea, NavHit, NavLink, NavPoint, NavTriangle, Navmesh, NavmeshDesc, NavmeshStatus,
    PathSummary, Position,
};

/// Sets the defaults: for the default character, over the whole level. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_desc_init(desc: *mut NavmeshDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, NavmeshDesc::default())?))
}

/// Adds a navigation mesh. It has no polygons until `fh_navmesh_update` has baked it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_create(world: World, desc: *const NavmeshDesc, navmesh: *mut Navmesh) -> Status {
    with_world(world, |world| Out::new("navmesh", navmesh)?.fill(world.create_navmesh(&read_desc("desc", desc)?)))
}

/// Removes a navigation mesh. The characters that went by it head straight for their goals again.
#[unsafe(no_mangle)]
pub extern "C" fn fh_navmesh_destroy(world: World, navmesh: Navmesh) -> Status {
    with_world(world, |world| world.destroy_navmesh(navmesh))
}

/// Reads its settings, which never change. If it was made for a character, they hold that one's figures.
/// `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_get_desc(
    world: World,
    navmesh: Navmesh,
    desc: *mut NavmeshDesc,
    size: usize,
) -> Status {
    with_world(world, |world| write_desc("desc", desc, size, world.navmesh_desc(navmesh)?))
}

/// Bakes it, or bakes again the tiles in which colliders have come, gone or changed. It stops soon after it has used
/// `budget`, of which a unit takes about a microsecond, and goes on at the next call; UINT32_MAX finishes, and 0 only
/// reports. Each tile serves as it was until it has been baked again. `status` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_update(
    world: World,
    navmesh: Navmesh,
    budget: u32,
    status: *mut NavmeshStatus,
    size: usize,
) -> Status {
    with_world(world, |world| Out::optional_record("status", status, size)?.fill(world.update_navmesh(navmesh, budget)))
}

/// Writes it with its links and areas as bytes, which are the same on every platform. Sets `size` to how many there
/// are. Null with 0 only measures; any other `capacity` that is too small is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_save(
    world: World,
    navmesh: Navmesh,
    bytes: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_bytes(bytes, capacity, size, |out| world.save_navmesh(navmesh).map(|saved| *out = saved))
    })
}

/// Adds a saved mesh, which serves at once. Updates then bake those tiles again in which this world's colliders differ.
/// `platform` is the collider that it goes with, if it was made with one, and otherwise null. If the bytes are damaged,
/// it fails with `ERROR_BAD_DATA`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_load(
    world: World,
    bytes: *const u8,
    size: usize,
    platform: Collider,
    navmesh: *mut Navmesh,
) -> Status {
    with_world(world, |world| {
        Out::new("navmesh", navmesh)?.fill(world.load_navmesh(&slice("bytes", bytes, size, i32::MAX as u32)?, platform))
    })
}

/// Adds a link of the host's, or replaces that with the same key, which must not be 0. It counts at once, and is not
/// proved. `size` is `sizeof *link`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_set_link(
    world: World,
    navmesh: Navmesh,
    link: *const NavLink,
    size: usize,
) -> Status {
    with_world(world, |world| world.set_navmesh_link(navmesh, &read_record("link", link, size)?))
}

/// Removes a link of the host's.
#[unsafe(no_mangle)]
pub extern "C" fn fh_navmesh_remove_link(world: World, navmesh: Navmesh, key: u32) -> Status {
    with_world(world, |world| world.remove_navmesh_link(navmesh, key))
}

/// Adds an area, or replaces that with the same key. A new box counts once updates have baked it in. After that, a
/// change of its cost or its flags counts at once. `size` is `sizeof *area`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_set_area(
    world: World,
    navmesh: Navmesh,
    area: *const NavArea,
    size: usize,
) -> Status {
    with_world(world, |world| world.set_navmesh_area(navmesh, &read_record("area", area, size)?))
}

/// Removes an area.
#[unsafe(no_mangle)]
pub extern "C" fn fh_navmesh_remove_area(world: World, navmesh: Navmesh, key: u32) -> Status {
    with_world(world, |world| world.remove_navmesh_area(navmesh, key))
}

/// Lists its open ground as triangles, for drawing.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_get_triangles(
    world: World,
    navmesh: Navmesh,
    triangles: *mut NavTriangle,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("triangles", triangles, capacity, stride, count, |list| list.fill(world.navmesh_triangles(navmesh)))
    })
}

/// Lists the links that were found, and then the host's by key.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_get_links(
    world: World,
    navmesh: Navmesh,
    links: *mut NavLink,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("links", links, capacity, stride, count, |list| list.fill(world.navmesh_links(navmesh)))
    })
}

/// Lists its areas by key. A loaded mesh has those that it was saved with.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_get_areas(
    world: World,
    navmesh: Navmesh,
    areas: *mut NavArea,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("areas", areas, capacity, stride, count, |list| list.fill(world.navmesh_areas(navmesh)))
    })
}

/// Finds the cheapest way for a character's feet. `flags` is `NAV_PATH_` bits. Writes up to `capacity` of its corners;
/// the summary says how many there are. If the goal cannot be reached, the way leads to the nearest place that can, and
/// the outcome is `SEARCH_PARTIAL`. `size` is `sizeof *summary`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_find_path(
    world: World,
    navmesh: Navmesh,
    from: *const Position,
    to: *const Position,
    flags: u32,
    summary: *mut PathSummary,
    size: usize,
    points: *mut NavPoint,
    capacity: usize,
    stride: usize,
) -> Status {
    with_world(world, |world| {
        let summary = Out::record("summary", summary, size)?;
        let mut points = OutArray::new("points", points, capacity, stride)?;
        let (found, path) = world.find_navmesh_path(navmesh, read("from", from)?, read("to", to)?, flags)?;
        summary.set(found);
        points.fill(Ok(path))
    })
}

/// Finds the nearest place on the mesh within `distance`. Height above the ground counts a quarter, so one who jumps is
/// still nearest to the floor below. `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_find_nearest(
    world: World,
    navmesh: Navmesh,
    position: *const Position,
    distance: f32,
    hit: *mut NavHit,
    size: usize,
) -> Status {
    with_world(world, |world| {
        Out::record("hit", hit, size)?.fill(world.find_navmesh_nearest(navmesh, read("position", position)?, distance))
    })
}

/// Finds how far a character could walk straight from one place towards another, up and down with the ground.
/// `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_cast_ray(
    world: World,
    navmesh: Navmesh,
    from: *const Position,
    to: *const Position,
    hit: *mut NavHit,
    size: usize,
) -> Status {
    with_world(world, |world| {
        Out::record("hit", hit, size)?.fill(world.cast_navmesh_ray(navmesh, read("from", from)?, read("to", to)?))
    })
}

/// Finds a place within `radius` across the map that can be reached from `from`, with all such ground equally likely.
/// The same seed gives the same place. `flags` is `NAV_PATH_` bits, and `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_navmesh_find_random(
    world: World,
    navmesh: Navmesh,
    from: *const Position,
    radius: f32,
    flags: u32,
    seed: u64,
    hit: *mut NavHit,
    size: usize,
) -> Status {
    with_world(world, |world| {
        Out::record("hit", hit, size)?.fill(world.find_navmesh_random(
            navmesh,
            read("from", from)?,
            radius,
            flags,
            seed,
        ))
    })
}

/// Has a character's goals and waypoints go by a navigation mesh, or with null in straight lines again. It must be no
/// larger than those that the mesh was baked for, and climb no less.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_set_navmesh(world: World, character: Character, navmesh: Navmesh) -> Status {
    with_world(world, |world| world.set_navmesh(character, navmesh))
}

/// Reads which navigation mesh it goes by, which is null if none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_navmesh(world: World, character: Character, navmesh: *mut Navmesh) -> Status {
    with_world(world, |world| Out::new("navmesh", navmesh)?.fill(world.navmesh(character)))
}

/// Reads the way that it has left over its navigation mesh, from where it is. Writes up to `capacity` of its corners;
/// the summary says how many there are, and whether they reach the goal. `size` is `sizeof *summary`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_get_navmesh_path(
    world: World,
    character: Character,
    summary: *mut PathSummary,
    size: usize,
    points: *mut NavPoint,
    capacity: usize,
    stride: usize,
) -> Status {
    with_world(world, |world| {
        let summary = Out::record("summary", summary, size)?;
        let mut points = OutArray::new("points", points, capacity, stride)?;
        let (found, path) = world.navmesh_path(character)?;
        summary.set(found);
        points.fill(Ok(path))
    })
}
