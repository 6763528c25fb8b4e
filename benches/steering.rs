//! What steering costs: `cargo bench --bench steering`.
//!
//! 1,000 characters that collide with one another cross a field of obstacles. Each steered run is timed against a
//! plain one that is fed the wishes which steering made, so both walk the same ground and the difference is steering.

#![allow(clippy::disallowed_types)] // A benchmark needs the clock.

use foothold::*;
use std::time::Instant;

const CHARACTERS: usize = 1000;
const TICKS: usize = 600;
const ROUNDS: usize = 7;
const DT: f32 = 1.0 / 60.0;
const SPEED: f32 = 3.0;
/// Metres: the field is this square, with a character and an obstacle for each 25 m².
const SIDE: f64 = 160.0;

#[derive(Clone, Copy)]
enum Kind {
    Feelers(u32),
    Seek(u32),
}

/// From 0 up to 1.
fn noise(index: usize, seed: u64) -> f64 {
    (xxhash_rust::xxh3::xxh3_64_with_seed(&(index as u64).to_le_bytes(), seed) >> 11) as f64 / (1u64 << 53) as f64
}

/// One of the places, 5 m apart, of a square grid.
fn cell(index: usize) -> (f64, f64) {
    ((index % 32) as f64 * SIDE / 32.0, (index / 32) as f64 * SIDE / 32.0)
}

fn field() -> Result<(World, Vec<Character>)> {
    let mut world = World::new(&WorldDesc::default())?;
    world.create_collider(&ColliderDesc::default(), &Shape::plane())?;
    let mut cast = Vec::new();
    for index in 0..CHARACTERS {
        let ((x, z), size) = (cell(index), 0.3 + 0.5 * noise(index, 1) as f32);
        let shape = if index % 2 == 0 { Shape::cylinder(size, 3.0) } else { Shape::cuboid(Vec3::new(size, 1.5, size)) };
        let mut collider = ColliderDesc::default();
        collider.position = Position::new(x + 1.5 + 2.0 * noise(index, 2), 1.5, z + 1.5 + 2.0 * noise(index, 3));
        collider.rotation = glam::Quat::from_rotation_y(index as f32).to_array().into();
        world.create_collider(&collider, &shape?)?;
        let mut character = CharacterDesc::default();
        character.position = Position::new(x, 0.01, z);
        cast.push(world.create_character(&character)?);
    }
    Ok((world, cast))
}

fn steer(world: &mut World, cast: &[Character], kind: Kind) -> Result<()> {
    for (index, &character) in cast.iter().enumerate() {
        let ((x, z), (far_x, far_z)) = (cell(index), cell((index + 400 + (200.0 * noise(index, 4)) as usize) % 1024));
        let mut desc = SteeringDesc::default();
        match kind {
            Kind::Feelers(mode) => {
                desc.feeler_mode = mode;
                let heading = glam::dvec3(far_x - x, 0.0, far_z - z).normalize().as_vec3();
                world.set_input(character, &Input::new((heading * SPEED).to_array().into()))?;
            }
            Kind::Seek(mode) => {
                (desc.avoid_mode, desc.speed) = (mode, SPEED);
                world.set_goal(character, &Goal::at(GOAL_SEEK, Position::new(far_x, 0.0, far_z)))?;
            }
        }
        world.set_steering(character, Some(&desc))?;
    }
    Ok(())
}

/// Nanoseconds for each character and tick, plain and steered, from each tick's quickest round; and the mean speed.
fn measure(kind: Kind) -> Result<([f64; 2], f64)> {
    let (mut quickest, mut metres) = (vec![[f64::INFINITY; 2]; TICKS], 0.0);
    for _ in 0..ROUNDS {
        let ((mut plain, plain_cast), (mut steered, cast)) = (field()?, field()?);
        steer(&mut steered, &cast, kind)?;
        metres = 0.0;
        for [plain_time, steered_time] in &mut quickest {
            *steered_time = steered_time.min(timed_tick(&mut steered)?);
            for (&character, &twin) in cast.iter().zip(&plain_cast) {
                plain.set_input(twin, &Input::new(steered.steering_state(character)?.wish))?;
            }
            *plain_time = plain_time.min(timed_tick(&mut plain)?);
            for (&character, &twin) in cast.iter().zip(&plain_cast) {
                let state = steered.state(character)?;
                assert_eq!(state.position, plain.state(twin)?.position);
                metres += glam::DVec3::from_array(state.position.into())
                    .distance(<[f64; 3]>::from(state.previous_position).into());
            }
        }
    }
    let steps = (CHARACTERS * TICKS) as f64;
    let each = |side: usize| quickest.iter().map(|times| times[side]).sum::<f64>() * 1e9 / steps;
    Ok(([each(0), each(1)], metres / steps / f64::from(DT)))
}

fn timed_tick(world: &mut World) -> Result<f64> {
    let start = Instant::now();
    world.tick(DT)?;
    Ok(start.elapsed().as_secs_f64())
}

fn main() -> Result<()> {
    println!("{:<20}{:>10}{:>12}{:>8}{:>8}", "", "plain ns", "steered ns", "ratio", "m/s");
    for (name, kind) in [
        ("AVOID_PLANNED", Kind::Seek(AVOID_PLANNED)),
        ("AVOID_SINGLE_CAST", Kind::Seek(AVOID_SINGLE_CAST)),
        ("AVOID_OFF", Kind::Seek(AVOID_OFF)),
        ("FEELERS_SMOOTH", Kind::Feelers(FEELERS_SMOOTH)),
        ("FEELERS_RAYS", Kind::Feelers(FEELERS_RAYS)),
    ] {
        let ([plain, steered], speed) = measure(kind)?;
        println!("{name:<20}{plain:>10.0}{steered:>12.0}{:>8.2}{speed:>8.2}", steered / plain);
    }
    Ok(())
}
