//! Crawlers.

use super::guard::guard;
use super::handle::{World, with_world};
use super::pointer::{Out, read, read_optional_desc, write_desc, write_list};
use super::status::Status;
use crate::{Aim, Character, CrawlerDesc, CrawlerState, Graph, PathDesc, PathSummary, Position, Vec3, Waypoint};

/// Sets the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_crawler_desc_init(desc: *mut CrawlerDesc, size: usize) -> Status {
    guard(|| Ok(write_desc("desc", desc, size, CrawlerDesc::default())?))
}

/// Makes a character a crawler, or changes the settings of one; null means the defaults. It becomes a sphere: its
/// height is set to twice its radius. Inputs, moves, states and events work as for any character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_character_start_crawling(
    world: World,
    character: Character,
    desc: *const CrawlerDesc,
) -> Status {
    with_world(world, |world| world.start_crawling(character, &read_optional_desc("desc", desc)?))
}

/// Makes a crawler walk again. It keeps its size.
#[unsafe(no_mangle)]
pub extern "C" fn fh_character_stop_crawling(world: World, character: Character) -> Status {
    with_world(world, |world| world.stop_crawling(character))
}

/// Reads a crawler's settings. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_crawler_get_desc(
    world: World,
    character: Character,
    desc: *mut CrawlerDesc,
    size: usize,
) -> Status {
    with_world(world, |world| write_desc("desc", desc, size, world.crawler_desc(character)?))
}

/// Reads what a crawler has besides its `CharacterState`. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_crawler_get_state(
    world: World,
    character: Character,
    state: *mut CrawlerState,
    size: usize,
) -> Status {
    with_world(world, |world| Out::record("state", state, size)?.fill(world.crawler_state(character)))
}

/// Finds where a launch along `direction`, of any length, would end. Nothing changes. `size` is `sizeof *aim`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_crawler_aim(
    world: World,
    character: Character,
    direction: *const Vec3,
    aim: *mut Aim,
    size: usize,
) -> Status {
    with_world(world, |world| Out::record("aim", aim, size)?.fill(world.aim(character, read("direction", direction)?)))
}

/// Aims, and launches if the outcome is `AIM_CLEAR`. It flies in its next ticks or moves, and gives up any path.
/// `aim` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_crawler_launch(
    world: World,
    character: Character,
    direction: *const Vec3,
    aim: *mut Aim,
    size: usize,
) -> Status {
    with_world(world, |world| {
        Out::optional_record("aim", aim, size)?.fill(world.launch(character, read("direction", direction)?))
    })
}

/// It drops from its surface or its flight, gives up any path, and holds on to what it falls on.
#[unsafe(no_mangle)]
pub extern "C" fn fh_crawler_let_go(world: World, character: Character) -> Status {
    with_world(world, |world| world.let_go(character))
}

/// Sends it to the surface nearest to `goal`. It crawls and launches there in its ticks or moves, plans again when it
/// is blocked, and ignores its input meanwhile. With no path, the summary says why and nothing changes.
/// A null `desc` means the defaults. `size` is `sizeof *summary`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_crawler_follow_path(
    world: World,
    character: Character,
    graph: Graph,
    goal: *const Position,
    desc: *const PathDesc,
    summary: *mut PathSummary,
    size: usize,
) -> Status {
    with_world(world, |world| {
        let (summary, desc) = (Out::record("summary", summary, size)?, read_optional_desc("desc", desc)?);
        summary.fill(world.follow_path(character, graph, read("goal", goal)?, &desc))
    })
}

/// Takes away its path, so that its input moves it again.
#[unsafe(no_mangle)]
pub extern "C" fn fh_crawler_stop_following(world: World, character: Character) -> Status {
    with_world(world, |world| world.stop_following(character))
}

/// Lists the whole of the path that it was last given or planned.
/// Writes up to `capacity` and sets `count` to how many there are; null with 0 only counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_crawler_get_path(
    world: World,
    character: Character,
    waypoints: *mut Waypoint,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> Status {
    with_world(world, |world| {
        write_list("waypoints", waypoints, capacity, stride, count, |waypoints| {
            waypoints.fill(Ok(world.followed_path(character)?.iter().copied()))
        })
    })
}
