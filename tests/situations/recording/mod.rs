//! Recording a world, and playing the recording in another.

mod damage;
mod limits;
mod playing;
mod tools;

use foothold::*;

const DT: f32 = 1.0 / 60.0;
const HERO: u64 = 1;
const FLOOR: u64 = 1;

fn empty() -> World {
    World::new(&WorldDesc::default()).unwrap()
}

fn add_collider(world: &mut World, key: u64, shape: &Shape, at: [f64; 3]) -> Collider {
    let mut desc = ColliderDesc::default();
    (desc.key, desc.position) = (key, at.into());
    world.create_collider(&desc, shape).unwrap()
}

fn add_character(world: &mut World, key: u64, at: [f64; 3]) -> Character {
    let mut desc = CharacterDesc::default();
    (desc.key, desc.position, desc.flags) = (key, at.into(), CHARACTER_INSTANT_VELOCITY);
    world.create_character(&desc).unwrap()
}

/// A hero on a floor, who walks along X at 3 m/s.
fn walker() -> (World, Character) {
    let mut world = empty();
    add_collider(&mut world, FLOOR, &Shape::plane(), [0.0; 3]);
    let hero = add_character(&mut world, HERO, [0.0, 0.01, 0.0]);
    world.set_input(hero, &Input::new(Vec3::new(3.0, 0.0, 0.0))).unwrap();
    (world, hero)
}

/// Level ground of 1 m cells, from the origin.
fn mesh(side: u32) -> Shape {
    let corner = |at: u32| Vec3::new((at % (side + 1)) as f32, 0.0, (at / (side + 1)) as f32);
    let cell = |at: u32| [0, side + 1, 1, 1, side + 1, side + 2].map(|step| at + at / side + step);
    let corners: Vec<Vec3> = (0..(side + 1) * (side + 1)).map(corner).collect();
    Shape::mesh(&corners, &(0..side * side).flat_map(cell).collect::<Vec<_>>()).unwrap()
}

fn start(world: &mut World, change: impl FnOnce(&mut RecordingDesc)) {
    let mut desc = RecordingDesc::default();
    change(&mut desc);
    world.start_recording(&desc).unwrap();
}

fn tick(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.tick(DT).unwrap());
}

fn saved(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save_recording(&mut bytes).unwrap();
    bytes
}

fn opened(bytes: &[u8]) -> World {
    let mut world = empty();
    world.open_replay(bytes, 0).unwrap();
    world
}

/// Plays every call, and checks that nothing is amiss.
#[track_caller]
fn played(bytes: &[u8]) -> (World, ReplayState) {
    let mut world = opened(bytes);
    let ReplayState { first_tick, last_tick, .. } = world.replay_state().unwrap();
    (first_tick..=last_tick).for_each(|tick| world.seek_replay(tick).unwrap());
    let state = world.replay_state().unwrap();
    assert_eq!(state.flags & !REPLAY_LABELLED, 0, "{state:?} {:?}", world.replay_refusal());
    (world, state)
}

fn x_of(world: &World, key: u64) -> f64 {
    world.state(world.find_character(key).unwrap()).unwrap().position.x
}
