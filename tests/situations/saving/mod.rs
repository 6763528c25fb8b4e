//! Rollback in memory, and characters and levels as bytes.

mod damage;
mod prediction;
mod rollback;
mod transfer;

use foothold::*;

const DT: f32 = 1.0 / 60.0;
const HERO: u64 = 1;
const LIFT: u64 = 2;

fn empty() -> World {
    World::new(&WorldDesc::default()).unwrap()
}

fn bytes(save: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    save(&mut bytes);
    bytes
}

fn bytes_of(world: &World, character: Character) -> Vec<u8> {
    bytes(|bytes| world.save_character(character, bytes).unwrap())
}

/// Another world, made from this one's bytes.
pub fn twin(world: &World) -> World {
    let mut twin = empty();
    twin.load_level(&bytes(|bytes| world.save_level(bytes))).unwrap();
    twin.load_characters(&bytes(|bytes| world.save_characters(bytes))).unwrap();
    twin
}

fn add_collider(world: &mut World, key: u64, shape: &Shape, at: [f64; 3]) -> Collider {
    let mut desc = ColliderDesc::default();
    (desc.key, desc.position) = (key, at.into());
    world.create_collider(&desc, shape).unwrap()
}

fn add_character(world: &mut World, key: u64, at: [f64; 3], flags: u32) -> Character {
    let mut desc = CharacterDesc::default();
    (desc.key, desc.position, desc.flags) = (key, at.into(), flags);
    world.create_character(&desc).unwrap()
}

fn cuboid(x: f32, y: f32, z: f32) -> Shape {
    Shape::cuboid(Vec3::new(x, y, z)).unwrap()
}

/// A hero on a lift, whose top starts at y = 0.25 over a floor.
fn lift_world() -> (World, Character) {
    let mut world = empty();
    add_collider(&mut world, 1, &Shape::plane(), [0.0; 3]);
    add_collider(&mut world, LIFT, &cuboid(3.0, 0.25, 3.0), [0.0; 3]);
    let hero = add_character(&mut world, HERO, [0.0, 0.26, 0.0], CHARACTER_EVENTS);
    (world, hero)
}

/// It rises at 1 m/s, and goes along Z at half that.
fn pose_lift(world: &mut World, tick: u32, flags: u32) {
    let seconds = f64::from(tick) / 60.0;
    let mut pose = Pose::new(Position::new(0.0, seconds, 0.5 * seconds), Quat::default());
    pose.flags = flags;
    world.set_pose(world.find_collider(LIFT).unwrap(), &pose, DT).unwrap();
}

fn ride(world: &mut World, ticks: std::ops::RangeInclusive<u32>) {
    for tick in ticks {
        pose_lift(world, tick, 0);
        world.tick(DT).unwrap();
    }
}

fn is_grounded(world: &World, character: Character) -> bool {
    world.state(character).unwrap().flags & STATE_GROUNDED != 0
}
