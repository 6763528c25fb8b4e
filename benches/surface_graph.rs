//! Times the surface graph on one core: `cargo bench --bench surface_graph [-- LEVEL.obj ...]`.
//!
//! With no level it measures how the build grows with area. For each level it measures the build, paths and local
//! rebuilds, and counts how often a crawler gets to the end of a path.

use foothold::*;
use std::time::Instant;

const PATHS: usize = 500;
const REBUILDS: usize = 100;
const DT: f32 = 1.0 / 60.0;

#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

type Outcome = std::result::Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let levels: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if levels.is_empty() { growth() } else { levels.iter().try_for_each(|path| level(path)) }
}

/// Its result, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// The least of a few tries, which leaves out what other processes took.
fn quickest(mut milliseconds: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..3).try_fold(f64::INFINITY, |least, _| Ok(least.min(milliseconds()?)))
}

fn spread(mut milliseconds: Vec<f64>) -> String {
    milliseconds.sort_by(f64::total_cmp);
    let at = |percent: usize| milliseconds[(milliseconds.len() - 1) * percent / 100];
    format!("median {:.2} ms, 99th percentile {:.2} ms, worst {:.2} ms", at(50), at(99), at(100))
}

/// The graph, the quickest of its builds, and its bytes. A build includes the landmarks that searches use.
fn build(world: &mut World) -> Result<(Graph, GraphStatus, f64, usize)> {
    let mut built = None::<(Graph, GraphStatus, usize)>;
    let took = quickest(|| {
        built.take().map_or(Ok(()), |(graph, ..)| world.destroy_graph(graph))?;
        let (graph, before) = (world.create_graph(&GraphDesc::default())?, ALLOCATOR.allocated());
        let (status, took) = timed(|| world.update_graph(graph, u32::MAX));
        built = Some((graph, status?, ALLOCATOR.allocated() - before));
        Ok(took)
    })?;
    let (graph, status, bytes) = built.expect("it was built");
    Ok((graph, status, took, bytes))
}

/// Halls of growing size, with a floor, a ceiling, and a pillar every 8 m.
fn growth() -> Outcome {
    println!("  area m²  points  build ms  µs per m²  bytes per m²");
    for side in [4, 8, 16, 32] {
        let (mut world, half) = (World::new(&WorldDesc::default())?, 4.0 * side as f32);
        let slabs = [-0.5, 4.5].map(|y| ([half, y, half], [half, 0.5, half]));
        let pillars =
            (0..side * side).map(|at| ([(at % side * 8 + 4) as f32, 2.0, (at / side * 8 + 4) as f32], [1.0, 2.0, 1.0]));
        let mut area = 0.0;
        for (centre, [x, y, z]) in slabs.into_iter().chain(pillars) {
            let mut desc = ColliderDesc::default();
            desc.position = centre.map(f64::from).into();
            world.create_collider(&desc, &Shape::cuboid(Vec3::new(x, y, z))?)?;
            area += f64::from(8.0 * (x * y + y * z + z * x));
        }
        let (_, status, took, bytes) = build(&mut world)?;
        let (time, memory) = (took * 1e3 / area, bytes as f64 / area);
        println!("{area:9.0} {:7} {took:9.0} {time:10.1} {memory:13.0}", status.points);
    }
    Ok(())
}

fn level(path: &str) -> Outcome {
    let options =
        tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, ..Default::default() };
    let (models, _) = tobj::load_obj(path, &options).map_err(|error| format!("{path}: {error}"))?;
    let world = &mut World::new(&WorldDesc::default())?;
    for tobj::Model { mesh, .. } in models {
        let vertices: Vec<Vec3> = mesh.positions.as_chunks::<3>().0.iter().map(|&vertex| vertex.into()).collect();
        world.create_collider(&ColliderDesc::default(), &Shape::mesh(&vertices, &mesh.indices)?)?;
    }
    let (graph, status, took, bytes) = build(world)?;
    let GraphStatus { points, crawl_links, launch_links, .. } = status;
    println!("{path}\n  {points} points, {crawl_links} crawl links, {launch_links} launch links");
    println!(
        "  build: {took:.0} ms, {:.1} MB, {:.1} MB stored",
        bytes as f64 / 1e6,
        world.save_graph(graph)?.len() as f64 / 1e6
    );

    let places: Vec<Position> = world.graph_points(graph)?.map(|point| point.position).collect();
    let mut random =
        (0_u64..).map(|at| places[(xxhash_rust::xxh3::xxh3_64(&at.to_le_bytes()) % places.len() as u64) as usize]);
    paths(world, graph, &mut random)?;
    Ok([1.0, 2.0].into_iter().try_for_each(|side| rebuilds(world, graph, side, &mut random))?)
}

fn paths(world: &mut World, graph: Graph, random: &mut impl Iterator<Item = Position>) -> Result<()> {
    let (desc, bug) = (PathDesc::default(), world.create_character(&CharacterDesc::default())?);
    world.start_crawling(bug, &CrawlerDesc::default())?;
    let (mut times, mut metres, mut arrived, mut replanned) = (Vec::new(), 0.0, 0, 0);
    for _ in 0..100 * PATHS {
        let (Some(from), Some(to), true) = (random.next(), random.next(), times.len() < PATHS) else { break };
        let (path, _) = world.find_path(graph, from, to, &desc)?;
        if path.outcome != SEARCH_FOUND {
            continue;
        }
        times.push(quickest(|| Ok(timed(|| world.find_path(graph, from, to, &desc)).1))?);
        metres += path.length;

        world.stop_following(bug)?;
        world.teleport(bug, Position { y: from.y - f64::from(CharacterDesc::default().radius), ..from })?;
        world.tick(DT)?;
        world.follow_path(bug, graph, to, &desc)?;
        for _ in 0..((2.0 * path.length / desc.speed + 5.0) / DT) as u32 {
            if world.crawler_state(bug)?.follow_status == FOLLOW_MOVING {
                world.tick(DT)?;
            }
        }
        let state = world.crawler_state(bug)?;
        let off = glam::DVec3::from_array(state.centre.into()).distance(<[f64; 3]>::from(to).into());
        arrived += u32::from(state.follow_status == FOLLOW_ARRIVED && off < 0.01);
        replanned += u32::from(state.replans > 0);
    }
    let count = times.len();
    println!("  {count} random paths, {:.0} m on average: {}", metres / count as f32, spread(times));
    println!("  a crawler arrived on {arrived}, and planned again on {replanned}");
    world.destroy_character(bug)
}

/// A cube appears on a random point, and goes again.
fn rebuilds(world: &mut World, graph: Graph, side: f32, random: &mut impl Iterator<Item = Position>) -> Result<()> {
    let (shape, before, mut times) = (Shape::cuboid([side / 2.0; 3].into())?, world.save_graph(graph)?, Vec::new());
    for position in random.take(REBUILDS) {
        let mut desc = ColliderDesc::default();
        desc.position = position;
        times.push(quickest(|| {
            let collider = world.create_collider(&desc, &shape)?;
            let (_, took) = timed(|| world.update_graph(graph, u32::MAX));
            world.destroy_collider(collider)?;
            world.update_graph(graph, u32::MAX).map(|_| took)
        })?);
    }
    println!("  {REBUILDS} rebuilds round a {side} m cube: {}", spread(times));
    assert!(world.save_graph(graph)? == before, "the rebuilt graph differs from the full build");
    Ok(())
}
