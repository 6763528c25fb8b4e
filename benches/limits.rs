//! `cargo bench --bench limits [WORDS]`: what could run away within the limits, at a usual size and at ten times that.
#![allow(missing_docs)]

use foothold::*;
use std::time::Instant;

const DT: f32 = 1.0 / 60.0;
const TRIES: usize = 3;

/// The seconds of each of a case's calls.
type Case = fn(u32) -> Result<Vec<f64>>;

/// What is timed, what is counted, its usual number, and how much more the job needs at ten times that.
const CASES: &[(&str, &str, u32, u32, Case)] = &[
    ("A tick of force drive against a hull, with a crate near", "points", 2000, 3, hull),
    ("One long tick of a crate on hills", "ms", 400, 10, long_tick),
    ("A tick of a ball that flies low over hills", "m/s", 400, 10, fast_ball),
    ("A tick of force drive on a scanned floor", "triangles a m²", 500, 10, |n| scanned_floor(n, false)),
    ("The same, pushing a crate", "triangles a m²", 500, 10, |n| scanned_floor(n, true)),
    ("A tick of a force-driven crowd on hills", "characters", 100, 10, crowd),
    ("A tick of kinematic characters on one spot", "characters", 100, 100, |n| heap(n, 0)),
    ("A tick of force-driven characters on one spot", "characters", 100, 100, |n| heap(n, CHARACTER_FORCE_DRIVEN)),
    ("A tick of crates on one spot", "crates", 100, 100, crate_heap),
    ("Ignoring colliders one by one", "colliders", 2000, 10, ignoring),
    ("A tick inside many triggers", "triggers", 1000, 10, triggers),
    ("Rewriting 16 by 16 heights", "samples a side", 410, 1, |n| rewriting(n, false)),
    ("The same, with a snapshot before each", "samples a side", 410, 1, |n| rewriting(n, true)),
    ("A tick of a hull that turns on hills", "points", 100, 3, turning_hull),
    ("A slice of 500 probes of a graph's update", "m²", 10_000, 1, |n| graph_slices(n, false)),
    ("The same, with a snapshot before each", "m²", 10_000, 1, |n| graph_slices(n, true)),
];

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work().map(|_| start.elapsed().as_secs_f64())
}

fn ticks(world: &mut World, count: usize) -> Result<Vec<f64>> {
    (0..count).map(|_| timed(|| world.tick(DT))).collect()
}

fn add(world: &mut World, shape: &Shape, at: [f64; 3], change: impl FnOnce(&mut ColliderDesc)) -> Result<Collider> {
    let mut desc = ColliderDesc::default();
    desc.position = at.into();
    change(&mut desc);
    world.create_collider(&desc, shape)
}

fn world_with(ground: &Shape, at: [f64; 3]) -> Result<World> {
    let mut world = World::new(&WorldDesc::default())?;
    add(&mut world, ground, at, |_| ()).map(|_| world)
}

fn add_body(world: &mut World, shape: &Shape, at: [f64; 3]) -> Result<Body> {
    let (part, mut desc) = (add(world, shape, at, |_| ())?, BodyDesc::default());
    (desc.flags, desc.position, desc.mass) = (BODY_SIMULATED | BODY_NEVER_SLEEP, at.into(), 10.0);
    world.create_body(&desc, &[part])
}

fn add_walker(world: &mut World, flags: u32, at: [f64; 3], speed: f32) -> Result<Character> {
    let mut desc = CharacterDesc::default();
    (desc.flags, desc.position) = (flags, at.into());
    let walker = world.create_character(&desc)?;
    world.set_input(walker, &Input::new(Vec3::new(speed, 0.0, 0.0))).map(|()| walker)
}

fn cube(half: f32) -> Result<Shape> {
    Shape::cuboid(Vec3::new(half, half, half))
}

fn field(side: u32, spacing: f32, height: impl Fn(f32, f32) -> f32) -> Result<Shape> {
    let mut grid = HeightfieldDesc::default();
    (grid.columns, grid.rows, grid.spacing_x, grid.spacing_z) = (side, side, spacing, spacing);
    let heights: Vec<f32> = (0..side * side).map(|at| height((at % side) as f32, (at / side) as f32)).collect();
    Shape::heightfield(&grid, &heights, &[])
}

fn rewriting(side: u32, with_snapshots: bool) -> Result<Vec<f64>> {
    let (mut world, mut snapshot) = (World::new(&WorldDesc::default())?, Snapshot::default());
    let ground = add(&mut world, &field(side, 1.0, |_, _| 0.0)?, [0.0; 3], |_| ())?;
    let rewrite = |at: u32| {
        if with_snapshots {
            world.save(&mut snapshot);
        }
        timed(|| world.set_heights(ground, [7 * at, 5 * at], [16, 16], &[1.0; 256]))
    };
    (0..40).map(rewrite).collect()
}

fn turning_hull(count: u32) -> Result<Vec<f64>> {
    let point = |at: u32| {
        let (height, (sine, cosine)) = (2.0 * (at as f32 + 0.5) / count as f32 - 1.0, (2.4 * at as f32).sin_cos());
        let across = (1.0 - height * height).sqrt();
        Vec3::new(0.5 * across * cosine, 0.5 + 0.5 * height, across * sine)
    };
    let shape = Compound::new(&[Part::hull(count)], &(0..count).map(point).collect::<Vec<_>>())?;
    let mut world = world_with(&field(60, 0.5, |x, z| 0.3 * (0.5 * x).sin() * (0.4 * z).cos())?, [-5.0, -0.3, -15.0])?;
    let walker = add_walker(&mut world, 0, [0.0; 3], 4.0)?;
    let mut desc = world.character_desc(walker)?;
    desc.turn_speed_degrees = 45.0;
    world.set_character_desc(walker, &desc)?;
    world.set_shape(walker, Some(&shape), SHAPE_FORCED)?;
    ticks(&mut world, 120)
}

/// Cells of 1 m round the origin, between -1 m and 0 m high.
fn hills() -> Result<World> {
    world_with(&field(1025, 1.0, |x, z| 0.5 * (0.05 * x).sin() * (0.07 * z).cos())?, [-512.0, -0.5, -512.0])
}

fn hull(points: u32) -> Result<Vec<f64>> {
    let point = |index: u32| {
        let (y, (sine, cosine)) = (1.0 - (2 * index + 1) as f32 / points as f32, (index as f32 * 2.399_963).sin_cos());
        Vec3::new(cosine * (1.0 - y * y).sqrt(), y, sine * (1.0 - y * y).sqrt())
    };
    let mut world = world_with(&Shape::plane(), [0.0; 3])?;
    add(&mut world, &Shape::hull(&(0..points).map(point).collect::<Vec<_>>())?, [0.0, 1.0, 0.0], |_| ())?;
    add_body(&mut world, &cube(0.2)?, [-1.3, 0.2, 0.53])?;
    add_walker(&mut world, CHARACTER_FORCE_DRIVEN, [-1.4, 0.01, 0.0], 3.0)?;
    ticks(&mut world, 30)
}

fn long_tick(milliseconds: u32) -> Result<Vec<f64>> {
    let mut world = hills()?;
    add_body(&mut world, &cube(0.25)?, [0.0, 0.3, 0.0])?;
    ticks(&mut world, 30)?;
    Ok(vec![timed(|| world.tick(milliseconds as f32 / 1000.0))?])
}

fn fast_ball(speed: u32) -> Result<Vec<f64>> {
    let mut world = hills()?;
    let ball = add_body(&mut world, &Shape::sphere(0.1)?, [-400.0, 0.5, 0.0])?;
    world.add_body_impulse(ball, Vec3::new(10.0 * speed as f32, 0.0, 0.0), Position::new(-400.0, 0.5, 0.0))?;
    ticks(&mut world, 10)
}

/// Only a simulated body brings in the rigid-body solver.
fn scanned_floor(density: u32, with_crate: bool) -> Result<Vec<f64>> {
    let (mut world, spacing) = (World::new(&WorldDesc::default())?, (2.0 / density as f32).sqrt());
    let floor = field((4.0 / spacing) as u32, spacing, |x, z| 0.002 * (x * 12.9898 + z * 78.233).sin())?;
    add(&mut world, &floor, [-2.0, 0.0, -2.0], |_| ())?;
    if with_crate {
        add_body(&mut world, &cube(0.2)?, [-0.45, 0.21, 0.0])?;
    }
    add_walker(&mut world, CHARACTER_FORCE_DRIVEN, [-1.0, 0.02, 0.0], 3.0)?;
    ticks(&mut world, 30)
}

fn crowd(count: u32) -> Result<Vec<f64>> {
    let (mut world, side) = (hills()?, count.isqrt());
    for index in 0..count {
        let at = [f64::from(index % side) * 0.65, 0.0, f64::from(index / side) * 0.65];
        add_walker(&mut world, CHARACTER_FORCE_DRIVEN, at, 2.0)?;
    }
    ticks(&mut world, 30).and_then(|_| ticks(&mut world, 10))
}

fn heap(count: u32, flags: u32) -> Result<Vec<f64>> {
    let mut world = world_with(&Shape::plane(), [0.0; 3])?;
    (0..count).try_for_each(|_| add_walker(&mut world, flags, [0.0, 0.01, 0.0], 0.0).map(drop))?;
    ticks(&mut world, 30)
}

fn crate_heap(count: u32) -> Result<Vec<f64>> {
    let (mut world, shape) = (world_with(&Shape::plane(), [0.0; 3])?, cube(0.25)?);
    (0..count).try_for_each(|_| add_body(&mut world, &shape, [0.0, 0.25, 0.0]).map(drop))?;
    ticks(&mut world, 30)
}

fn ignoring(count: u32) -> Result<Vec<f64>> {
    let (mut world, shape) = (World::new(&WorldDesc::default())?, cube(1.0)?);
    let hero = add_walker(&mut world, 0, [0.0; 3], 0.0)?;
    let row = (0..count).map(|index| add(&mut world, &shape, [f64::from(index) * 3.0, 0.0, 0.0], |_| ()));
    let row = row.collect::<Result<Vec<_>>>()?;
    Ok(vec![timed(|| row.iter().rev().try_for_each(|&collider| world.ignore_collider(hero, collider, true)))?])
}

fn triggers(count: u32) -> Result<Vec<f64>> {
    let (mut world, shape) = (world_with(&Shape::plane(), [0.0; 3])?, cube(5.0)?);
    for index in 0..count {
        add(&mut world, &shape, [f64::from(index) * 1e-4, 0.0, 0.0], |desc| desc.flags = COLLIDER_TRIGGER)?;
    }
    add_walker(&mut world, CHARACTER_EVENTS, [0.0, 0.01, 0.0], 1.0)?;
    ticks(&mut world, 10)
}

/// A full build of a floor with pillars, a repair, and a rebuild after the whole floor has moved.
fn graph_slices(area: u32, with_snapshots: bool) -> Result<Vec<f64>> {
    let (mut world, side, pillar) = (World::new(&WorldDesc::default())?, area.isqrt(), cube(1.0)?);
    let square = [[0, 0], [0, side], [side, 0], [side, side]].map(|[x, z]| Vec3::new(x as f32, 0.0, z as f32));
    let floor =
        add(&mut world, &Shape::mesh(&square, &[0, 1, 2, 2, 1, 3])?, [0.0; 3], |desc| desc.flags = COLLIDER_ONE_SIDED)?;
    for (x, z) in (5..side).step_by(20).flat_map(|x| (5..side).step_by(20).map(move |z| (x, z))) {
        add(&mut world, &pillar, [x.into(), 1.0, z.into()], |_| ())?;
    }
    let (graph, mut snapshot, mut times) =
        (world.create_graph(&GraphDesc::default())?, Snapshot::default(), Vec::new());
    for round in 0..3 {
        match round {
            1 => drop(add(&mut world, &pillar, [15.0, 1.0, 15.0], |_| ())?),
            2 => world.set_pose(floor, &teleport_to([0.0, 0.1, 0.0]), 0.0)?,
            _ => {}
        }
        // Some more after the end, for the landmarks and for freeing the old graph.
        let mut idle = 0;
        while idle < 100 {
            if with_snapshots {
                world.save(&mut snapshot);
            }
            times.push(timed(|| {
                world.update_graph(graph, 500).map(|status| idle += u32::from(status.progress == 1.0))
            })?);
        }
    }
    Ok(times)
}

fn teleport_to(place: [f64; 3]) -> Pose {
    let mut pose = Pose::new(place.into(), Quat::default());
    pose.flags = POSE_TELEPORT;
    pose
}

/// Milliseconds of the slowest call, with each call at its quickest of a few tries.
fn worst(case: Case, size: u32) -> Result<f64> {
    let mut least = case(size)?;
    for _ in 1..TRIES {
        least.iter_mut().zip(case(size)?).for_each(|(least, time)| *least = least.min(time));
    }
    Ok(1000.0 * least.into_iter().fold(0.0, f64::max))
}

fn main() -> Result<()> {
    let words = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| The slowest | Usual size | Takes | At ten times that | Ratio | The job's |");
    println!("| --- | --- | ---: | ---: | ---: | ---: |");
    for &(name, unit, size, needed, case) in CASES.iter().filter(|case| case.0.contains(&words)) {
        let [usual, large] = [worst(case, size)?, worst(case, 10 * size)?];
        println!("| {name} | {size} {unit} | {usual:.2} ms | {large:.2} ms | {:.1} | {needed} |", large / usual);
    }
    Ok(())
}
