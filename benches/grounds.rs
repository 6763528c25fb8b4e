//! What the ground and the way of moving cost: `cargo bench --bench grounds`.
//!
//! 1,000 characters, 4 m apart, stand or walk in squares on open ground. Each figure is the best of some rounds.

#![allow(clippy::disallowed_types)] // A benchmark needs the clock.

use foothold::*;
use std::hint::black_box;
use std::time::Instant;

const CHARACTERS: u32 = 1000;
const ROUNDS: u32 = 12;
const TICKS: u32 = 30;
const DT: f32 = 1.0 / 60.0;
/// Along each side of the hills, half a metre apart.
const SAMPLES: u32 = 321;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Tick,
    Crowd,
    Lift,
    Move,
    Passes,
}

/// A box, and the same hills as a mesh and as a heightfield.
fn grounds() -> Result<[Shape; 3]> {
    let vertex = |at: u32| {
        let (x, z) = (0.5 * (at % SAMPLES) as f32, 0.5 * (at / SAMPLES) as f32);
        Vec3::new(x, (0.3 * x).sin() * (0.23 * z).cos(), z)
    };
    let vertices: Vec<Vec3> = (0..SAMPLES * SAMPLES).map(vertex).collect();
    let cells = (0..SAMPLES * (SAMPLES - 1)).filter(|at| at % SAMPLES != SAMPLES - 1);
    let indices: Vec<u32> = cells.flat_map(|a| [a, a + SAMPLES + 1, a + 1, a, a + SAMPLES, a + SAMPLES + 1]).collect();
    let mut grid = HeightfieldDesc::default();
    (grid.columns, grid.rows, grid.spacing_x, grid.spacing_z) = (SAMPLES, SAMPLES, 0.5, 0.5);
    let heights: Vec<f32> = vertices.iter().map(|vertex| vertex.y).collect();
    let hills = (Shape::mesh(&vertices, &indices)?, Shape::heightfield(&grid, &heights, &[])?);
    Ok([Shape::cuboid(Vec3::new(200.0, 1.0, 200.0))?, hills.0, hills.1])
}

/// Microseconds for each character in a frame.
fn time(ground: &Shape, way: Way, speed: f32) -> Result<f64> {
    let (mut world, mut far_off) = (World::new(&WorldDesc::default())?, ColliderDesc::default());
    world.create_collider(&far_off, ground)?;
    far_off.position = Position::new(500.0, 0.0, 0.0);
    let lift = world.create_collider(&far_off, &Shape::cuboid(Vec3::new(1.0, 1.0, 1.0))?)?;
    let create = |index: u32| {
        let mut desc = CharacterDesc::default();
        desc.position = Position::new(f64::from(index % 32) * 4.0 + 18.1, 1.2, f64::from(index / 32) * 4.0 + 18.2);
        (desc.layers, desc.mask) = (2, if way == Way::Crowd { 3 } else { 1 });
        desc.flags |= CHARACTER_INSTANT_VELOCITY | if way == Way::Passes { CHARACTER_MOVE_IN_PASSES } else { 0 };
        world.create_character(&desc)
    };
    let cast = (0..CHARACTERS).map(create).collect::<Result<Vec<_>>>()?;
    (0..90).try_for_each(|_| world.tick(DT))?;

    let mut best = f64::MAX;
    for round in 0..ROUNDS {
        let (sine, cosine) = (0.4 + std::f32::consts::FRAC_PI_2 * (round / 2) as f32).sin_cos();
        let (wish, start) = (Vec3::new(speed * cosine, 0.0, speed * sine), Instant::now());
        for tick in round * TICKS..(round + 1) * TICKS {
            if way == Way::Lift {
                let mut pose = Pose::default();
                pose.position = Position::new(500.0, 0.01 * f64::from(tick), 0.0);
                world.set_pose(lift, &pose, DT)?;
            }
            if matches!(way, Way::Move | Way::Passes) {
                let displacement = Vec3::new(wish.x * DT, -2.0 * DT, wish.z * DT);
                for &character in &cast {
                    black_box(world.move_character(character, displacement, DT)?);
                }
            } else {
                world.set_inputs(cast.iter().map(|&character| (character, Input::new(wish))))?;
                world.tick(DT)?;
                world.states(cast.iter().copied())?.for_each(|state| _ = black_box(state));
            }
        }
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best * 1e6 / f64::from(TICKS * CHARACTERS))
}

fn main() -> Result<()> {
    let grounds = grounds()?;
    println!("| The characters are | On a box | On a mesh | On a heightfield |\n| --- | ---: | ---: | ---: |");
    for (name, way) in [
        ("Ticked, and pass through each other", Way::Tick),
        ("The same, while a platform moves far away", Way::Lift),
        ("Ticked, and collide with each other, as by default", Way::Crowd),
        ("Moved by `fh_character_move`", Way::Move),
        ("The same with `MOVE_IN_PASSES`, as Unity's controller is", Way::Passes),
    ] {
        let cell = |ground| Ok(format!("{:.2} ({:.2})", time(ground, way, 5.0)?, time(ground, way, 0.0)?));
        println!("| {name} | {} |", grounds.iter().map(cell).collect::<Result<Vec<_>>>()?.join(" | "));
    }
    Ok(())
}
