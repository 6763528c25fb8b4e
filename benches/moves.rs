//! What having moves costs: `cargo bench --bench moves`.
//!
//! 1,000 characters cross a field of obstacles with ladders and pools in it. Each run with every move enabled is timed
//! against one with the same inputs and no moves. A frame is the inputs, the tick and the states.

#![allow(clippy::disallowed_types)] // A benchmark needs the clock.

use foothold::*;
use std::hint::black_box;
use std::time::Instant;

const CHARACTERS: usize = 1000;
const TICKS: usize = 600;
const ROUNDS: usize = 7;
const DT: f32 = 1.0 / 60.0;

#[derive(Clone, Copy)]
struct Case {
    name: &'static str,
    has_obstacles: bool,
    jumps: bool,
    collide: bool,
}

/// From 0 up to 1.
fn noise(index: usize, seed: usize) -> f64 {
    (xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed as u64) >> 11) as f64 / (1u64 << 53) as f64
}

/// Each character has 25 m². Of the obstacles, one in 50 is a ladder and one in 50 a pool.
fn field(case: Case, has_moves: bool) -> Result<(World, Vec<Character>)> {
    let (mut world, mut cast, mut moves) = (World::new(&WorldDesc::default())?, Vec::new(), MovesDesc::default());
    moves.flags = MOVES_MANTLE | MOVES_VAULT | MOVES_HANG | MOVES_WALL_SLIDE | MOVES_WALL_JUMP | MOVES_WALL_RUN;
    moves.air_jumps = 1;
    world.create_collider(&ColliderDesc::default(), &Shape::plane())?;
    for index in 0..CHARACTERS {
        let (x, z, size) = ((index % 32) as f64 * 5.0, (index / 32) as f64 * 5.0, 0.3 + 0.5 * noise(index, 1) as f32);
        let (flags, half) = match index % 50 {
            0 => (COLLIDER_LADDER, Vec3::new(0.3, 4.0, 0.05)),
            25 => (COLLIDER_WATER, Vec3::new(2.0, 2.0, 2.0)),
            _ => (0, Vec3::new(size, 0.5 + 3.0 * noise(index, 2) as f32, size)),
        };
        let mut collider = ColliderDesc::default();
        (collider.flags, collider.position) = (flags, Position::new(x + 2.5, 0.0, z + 2.5));
        if case.has_obstacles {
            world.create_collider(&collider, &Shape::cuboid(half)?)?;
        }
        let mut character = CharacterDesc::default();
        (character.position, character.layers) = (Position::new(x, 0.01, z), 2);
        character.mask = if case.collide { 3 } else { 1 };
        cast.push(world.create_character(&character)?);
        world.set_moves(cast[index], has_moves.then_some(&moves))?;
    }
    Ok((world, cast))
}

/// Nanoseconds for each character in a frame. Each turns every two seconds, and may jump as it does.
fn time(case: Case, has_moves: bool) -> Result<f64> {
    let ((mut world, cast), mut seconds) = (field(case, has_moves)?, 0.0);
    for tick in 0..TICKS {
        let input = |index: usize| {
            let (sine, cosine) = (noise(index, 3 + (tick + index) / 120) as f32 * std::f32::consts::TAU).sin_cos();
            let mut input = Input::new(Vec3::new(4.0 * cosine, 0.0, 4.0 * sine));
            input.flags = if case.jumps && (tick + index) % 120 < 30 { INPUT_JUMP } else { 0 };
            (cast[index], input)
        };
        let inputs: Vec<_> = (0..CHARACTERS).map(input).collect();
        let start = Instant::now();
        world.set_inputs(inputs.iter().copied())?;
        world.tick(DT)?;
        world.states(cast.iter().copied())?.for_each(|state| _ = black_box(state));
        seconds += start.elapsed().as_secs_f64();
    }
    Ok(seconds * 1e9 / (TICKS * CHARACTERS) as f64)
}

fn main() -> Result<()> {
    let open = Case { name: "Open ground", has_obstacles: false, jumps: false, collide: false };
    let field = Case { name: "Obstacles, ladders and pools", has_obstacles: true, ..open };
    let cases = [
        open,
        field,
        Case { name: "The same, as a crowd", collide: true, ..field },
        Case { name: "The same, in the air half the time", jumps: true, ..field },
    ];
    println!("| Scene | No moves | Every move | Ratio |\n| --- | ---: | ---: | ---: |");
    for case in cases {
        let (mut plain, mut with_moves) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            (plain, with_moves) = (plain.min(time(case, false)?), with_moves.min(time(case, true)?));
        }
        println!("| {} | {plain:.0} ns | {with_moves:.0} ns | {:.2} |", case.name, with_moves / plain);
    }
    Ok(())
}
