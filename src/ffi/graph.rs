//! Surface graphs.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, OutArray, read, read_desc, read_optional_desc, slice, write_bytes, write_desc, write_list};
use super::status::Status;
use crate::{Graph, GraphDesc, GraphLink, GraphPoint, GraphStatus, PathDesc, PathSummary, Position, Waypoint};

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_desc_init(desc: *mut GraphDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, GraphDesc::default())?))
}

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_path_desc_init(desc: *mut PathDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, PathDesc::default())?))
}

/// Adds a surface graph. It has no points until `fh_graph_update` has built it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_create(world: World, desc: *const GraphDesc, graph: *mut Graph) -> Status {
    with_world(world, |world| Out::new("graph", graph)?.fill(world.create_graph(&read_desc("desc", desc)?)))
}

/// Removes a graph. Crawlers finish the paths that they have from it, but cannot plan again.
#[unsafe(no_mangle)]
pub extern "C" fn fh_graph_destroy(world: World, graph: Graph) -> Status {
    with_world(world, |world| world.destroy_graph(graph))
}

/// Reads its settings, which never change. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_get_desc(world: World, graph: Graph, desc: *mut GraphDesc, size: usize) -> Status {
    with_world(world, |world| write_desc("desc", desc, size, world.graph_desc(graph)?))
}

/// Builds it, or rebuilds it round the colliders that have come, gone or changed. It stops soon after `budget` probes
/// and goes on at the next call; UINT32_MAX finishes, and 0 only reports. Until a build is finished, paths use the
/// graph as it was. `status` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_update(
    world: World,
    graph: Graph,
    budget: u32,
    status: *mut GraphStatus,
    size: usize,
) -> Status {
    with_world(world, |world| Out::optional_record("status", status, size)?.fill(world.update_graph(graph, budget)))
}

/// Drops an unfinished build. The graph stays as it was, and a later update starts over.
#[unsafe(no_mangle)]
pub extern "C" fn fh_graph_cancel_update(world: World, graph: Graph) -> Status {
    with_world(world, |world| world.cancel_graph_update(graph))
}

/// Writes it as bytes, which are the same on every platform. Sets `size` to how many there are. Null with 0 only
/// measures; any other `capacity` that is too small is an error. The graph must be up to date.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_save(
    world: World,
    graph: Graph,
    bytes: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_bytes(bytes, capacity, size, |out| world.save_graph(graph).map(|saved| *out = saved))
    })
}

/// Adds a saved graph. The world must have the colliders that it was built from, in any order and with any keys.
/// Otherwise, or if the bytes are damaged, it fails with `ERROR_BAD_DATA`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_load(world: World, bytes: *const u8, size: usize, graph: *mut Graph) -> Status {
    with_world(world, |world| {
        Out::new("graph", graph)?.fill(world.load_graph(&slice("bytes", bytes, size, i32::MAX as u32)?))
    })
}

/// Lists its points, in an order that depends only on the geometry.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_get_points(
    world: World,
    graph: Graph,
    points: *mut GraphPoint,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("points", points, capacity, stride, count, |points| points.fill(world.graph_points(graph)))
    })
}

/// Lists its links, by the point where they start.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_get_links(
    world: World,
    graph: Graph,
    links: *mut GraphLink,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("links", links, capacity, stride, count, |links| links.fill(world.graph_links(graph)))
    })
}

/// Finds the cheapest way for a crawler's centre between the surfaces nearest to two places. Writes up to `capacity`
/// waypoints; the summary says how many there are, or why there are none. A null `desc` means the defaults.
/// `size` is `sizeof *summary`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_graph_find_path(
    world: World,
    graph: Graph,
    from: *const Position,
    to: *const Position,
    desc: *const PathDesc,
    summary: *mut PathSummary,
    size: usize,
    waypoints: *mut Waypoint,
    capacity: usize,
    stride: usize,
) -> Status {
    with_world(world, |world| {
        let summary = Out::record("summary", summary, size)?;
        let mut waypoints = OutArray::new("waypoints", waypoints, capacity, stride)?;
        let desc = read_optional_desc("desc", desc)?;
        let (found, path) = world.find_path(graph, read("from", from)?, read("to", to)?, &desc)?;
        summary.set(found);
        waypoints.fill(Ok(path))
    })
}
