//! Large counts, fine geometry, high speeds and long ticks. Each tick is kept to what a few seconds of honest work
//! can do, so one that runs into the fuzzer's timeout has cost more than its job needs.

use super::checks::{check_reload, check_states};
use super::dice::Dice;
use super::records::Source;
use super::scene;
use crate::*;

/// How often, in one tick, something may meet a triangle or a neighbour for a sixtieth of a second.
const MEETINGS: f32 = 20_000.0;
const POINTS: [u32; 5] = [8, 200, 3000, 20_000, LIMITS.hull_points];
/// A meeting with a hull counts once more for each so many of its points, since a flat face is read whole.
const POINTS_IN_MEETING: f32 = 200.0;

fn place(world: &mut World, shape: &Shape, position: Position, flags: u32) -> Result<Collider> {
    world.create_collider(&ColliderDesc { position, flags, ..Default::default() }, shape)
}

fn round_hull(radius: f32, count: u32, dice: &mut Dice) -> Result<Shape> {
    let squash = dice.among(&[1.0, 0.1, 0.0]);
    let point = |index: u32| {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        let ((sine, cosine), across) = (libm::sincosf(index as f32 * 2.399_963), (1.0 - y * y).sqrt());
        Vec3::of(glam::vec3(cosine * across, y * squash, sine * across) * radius)
    };
    Shape::hull(&(0..count).map(point).collect::<Vec<_>>())
}

/// Ground just below the origin. Returns about how many metres wide each of its pieces is.
fn add_ground(world: &mut World, dice: &mut Dice) -> Result<f32> {
    let (origin, width) = (dice.origin.glam(), dice.among(&[1.0, 4.0, 0.25, 0.05, 0.02]));
    let at = |x: f32, y: f32, z: f32| Position::of(origin + glam::vec3(x, y, z).as_dvec3());
    match dice.below(4) {
        0 => place(world, &Shape::plane(), at(0.0, 0.0, 0.0), 0).map(|_| 100.0),
        1 => {
            place(world, &round_hull(20.0, dice.among(&POINTS), dice)?, at(0.0, -dice.among(&[20.0, 2.0, 0.0]), 0.0), 0)
                .map(|_| 1.0)
        }
        2 => {
            let (side, tile) = (dice.among(&[10_u16, 100]), Shape::cuboid(Vec3::of(glam::Vec3::splat(0.5 * width)))?);
            let along = |index: u16| (f32::from(index) - 0.5 * f32::from(side)) * width;
            let mut tiles = (0..side * side).map(|index| at(along(index % side), -0.5 * width, along(index / side)));
            tiles.try_for_each(|position| place(world, &tile, position, 0).map(drop)).map(|()| width)
        }
        _ => {
            let (side, rough) = (dice.among(&[33, 257, 513]), dice.among(&[0.0, 0.1, 1.0]) * width);
            let grid =
                HeightfieldDesc { columns: side, rows: side, spacing_x: width, spacing_z: width, ..Default::default() };
            let heights: Vec<f32> = (0..side * side).map(|index| (index * 37 % 11) as f32 * -0.1 * rough).collect();
            let corner = -0.5 * side as f32 * width;
            place(world, &Shape::heightfield(&grid, &heights, &[])?, at(corner, 0.0, corner), 0).map(|_| width)
        }
    }
}

/// Adds many of one kind, in rows or on one spot. Returns how many meetings they need in a sixtieth of a second.
fn add_many(world: &mut World, source: &mut Source, width: f32) -> Result<f32> {
    let dice = &mut source.dice;
    let (kind, apart, speed) =
        (dice.below(6), dice.among(&[3.0, 0.7, 0.1, 0.0]), dice.among(&[3.0, 0.0, 400.0, LIMITS.speed]));
    let (origin, velocity) =
        (dice.origin.glam(), Vec3::of(dice.vector().glam().normalize_or(glam::Vec3::X) * speed * 0.99));
    let (shape, points) = match (dice.below(3), dice.among(&POINTS)) {
        (0, _) => (Shape::cuboid(Vec3::new(0.25, 0.25, 0.25))?, 0),
        (1, _) => (Shape::sphere(0.25)?, 0),
        (_, points) => (round_hull(0.25, points, dice)?, points),
    };
    let count = dice.among(&[1_u32, 10, 100, 1000]) * if kind < 2 { 10 } else { 1 };
    let neighbours = if apart < 0.5 { count.min(100) as f32 } else { 4.0 };
    // Each meets what is under it, and what it flies past.
    let each = if kind < 2 { 0.0 } else { (neighbours + 1.0 / (width * width)) * (1.0 + (speed / 60.0).min(1000.0)) };
    let each = each + (each + 1.0) * points as f32 / POINTS_IN_MEETING;
    let count = count.min((MEETINGS / each) as u32).max(1);
    let hero = world.create_character(&CharacterDesc {
        flags: CHARACTER_EVENTS,
        position: dice.origin,
        ..Default::default()
    })?;
    for index in 0..count {
        let offset = glam::dvec3((index % count.isqrt()).into(), 0.0, (index / count.isqrt()).into()) * apart;
        let position = Position::of(origin + offset.with_y(0.3));
        match kind {
            0 => drop(place(world, &shape, position, COLLIDER_TRIGGER)?),
            1 => place(world, &shape, position, 0).and_then(|collider| world.ignore_collider(hero, collider, true))?,
            2 | 3 => {
                let flags = if kind == 2 { CHARACTER_FORCE_DRIVEN } else { CHARACTER_PUSH_BODIES };
                let character = world.create_character(&CharacterDesc { flags, position, ..Default::default() })?;
                world.set_velocity(character, velocity)?;
                source.keep::<Character>(character.id);
            }
            _ => {
                let part = place(world, &shape, position, 0)?;
                let body =
                    world.create_body(&BodyDesc { flags: BODY_SIMULATED, position, ..Default::default() }, &[part])?;
                world.set_body_state(
                    body,
                    &BodyState { velocity, ..BodyState::new(position, Quat::default()) },
                    0.0,
                )?;
                source.keep::<Body>(body.id);
            }
        }
    }
    Ok(count as f32 * each)
}

/// Builds a large scene, and ticks it twice.
pub fn sizes(bytes: &[u8]) {
    let (mut source, mut world) = (Source::new(Dice::new(bytes).roaming()), scene::empty());
    // A large scene at the world's edge does not fit.
    source.dice.origin = Position::of(source.dice.origin.glam() * 0.999);
    let width = add_ground(&mut world, &mut source.dice).expect("the ground is valid");
    let meetings = add_many(&mut world, &mut source, width).expect("they are valid");
    for _ in 0..2 {
        let dt = source.dice.among(&[1.0 / 60.0, 0.1, 1.0, 4.0, LIMITS.dt]);
        world.tick(dt.min(MEETINGS / meetings / 60.0)).expect("the step is valid");
        check_states(&world, &source);
    }
    check_reload(&world);
}
