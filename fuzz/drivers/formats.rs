//! Saved bytes that have been edited, with a checksum to match, so that the damage gets past the door.

use super::dice::Dice;
use super::records::Source;
use super::scene;
use crate::*;
use std::sync::LazyLock;
use xxhash_rust::xxh3::xxh3_64;

const ORIGIN: Position = Position::new(0.0, 0.0, 0.0);

/// The furnished scene's level, characters and graph.
static GOOD: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let ((world, graph), [mut level, mut characters]) = (scene::furnished(ORIGIN), Default::default());
    world.save_level(&mut level);
    world.save_characters(&mut characters);
    [level, characters, world.save_graph(graph).expect("the graph is built")]
});

/// Without its checksum of `sum` bytes.
fn edited(good: &[u8], sum: usize, dice: &mut Dice) -> Vec<u8> {
    let mut bytes = good[..good.len() - sum].to_vec();
    for _ in 0..dice.among(&[1, 1, 2, 3, 4, 8]) {
        let at = dice.below(bytes.len());
        let (old, new): (usize, Vec<u8>) = match dice.below(8) {
            0 => (1, vec![dice.byte()]),
            1 => (1, vec![bytes.get(at).unwrap_or(&0) ^ 1 << dice.below(8)]),
            2 => (4, dice.awkward().to_le_bytes().into()),
            3 => (8, f64::from(dice.awkward()).to_le_bytes().into()),
            4 => (0, dice.length().to_le_bytes().into()),
            5 => (0, vec![dice.byte(); 1 + dice.below(10)]),
            6 => (dice.below(32), Vec::new()),
            _ => (0, good.iter().skip(dice.below(good.len())).take(dice.below(64)).copied().collect()),
        };
        bytes.splice(at..(at + old).min(bytes.len()), new);
    }
    bytes
}

fn sealed(good: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = edited(good, 4, dice);
    bytes.extend((xxh3_64(&bytes) as u32).to_le_bytes());
    bytes
}

/// A refusal must be for bad data, and change nothing.
fn attempt<T>(world: &mut World, load: impl FnOnce(&mut World) -> Result<T>) -> Option<T> {
    let before = world.hash();
    let outcome = load(world);
    outcome.inspect_err(|error| assert!(matches!(error, Error::BadData(_)) && world.hash() == before, "{error}")).ok()
}

fn with_level() -> World {
    let mut world = scene::empty();
    world.load_level(&GOOD[0]).expect("the level is whole");
    world
}

/// Loads a damaged level, and plays in it.
pub fn level(edits: &[u8]) {
    let (mut source, mut world) = (Source::new(Dice::new(edits)), scene::empty());
    let bytes = sealed(&GOOD[0], &mut source.dice);
    if attempt(&mut world, |world| world.load_level(&bytes)).is_some() {
        attempt(&mut world, |world| world.load_characters(&GOOD[1]));
        scene::exercise(&mut world, &mut source);
    }
}

/// Loads damaged characters, into an empty level or over the whole ones, and plays on.
pub fn characters(edits: &[u8]) {
    let (mut source, mut world) = (Source::new(Dice::new(edits)), with_level());
    let bytes = sealed(&GOOD[1], &mut source.dice);
    if source.dice.one_in(2) {
        world.load_graph(&GOOD[2]).and_then(|_| world.load_characters(&GOOD[1])).expect("they are whole");
    }
    let _ = SavedCharacter::list(&bytes);
    if attempt(&mut world, |world| world.load_characters(&bytes)).is_some() {
        scene::exercise(&mut world, &mut source);
    }
}

/// Loads a damaged graph, follows a path through it, and rebuilds part of it.
pub fn graph(edits: &[u8]) {
    let (mut source, mut world) = (Source::new(Dice::new(edits)), with_level());
    let mut bytes = edited(&GOOD[2], 8, &mut source.dice);
    let length = (bytes.len() as u64 + 8).to_le_bytes();
    bytes.iter_mut().skip(8).zip(length).for_each(|(old, new)| *old = new);
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    let Some(graph) = attempt(&mut world, |world| world.load_graph(&bytes)) else { return };
    world.load_characters(&GOOD[1]).expect("they are whole");
    // It is refused if the graph is now for a crawler of another size.
    let _ = scene::send_crawler(&mut world, ORIGIN, graph);
    scene::introduce(&world, &mut source);
    for _ in 0..2 {
        let _ = world.destroy_collider(source.any());
        let _ = world.update_graph(graph, 2000);
        let _ = world.find_path(graph, source.any(), source.any(), &source.any());
        let points = world.graph_points(graph).expect("it exists").count() as u32;
        assert!(world.graph_links(graph).expect("it exists").all(|link| link.from < points && link.to < points));
        if let Ok(bytes) = world.save_graph(graph) {
            world.load_graph(&bytes).expect("a graph that was just saved loads");
        }
    }
    scene::exercise(&mut world, &mut source);
}

/// Loads a damaged navigation mesh, sends characters over it, and bakes it again among strange shapes.
pub fn navmesh(edits: &[u8]) {
    static BAKED: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut world = with_level();
        scene::add_navmesh(&mut world, ORIGIN).and_then(|mesh| world.save_navmesh(mesh)).expect("the scene is valid")
    });
    let (mut source, mut world) = (Source::new(Dice::new(edits)), with_level());
    let bytes = if source.dice.one_in(3) { BAKED.clone() } else { sealed(&BAKED, &mut source.dice) };
    // Damage may make it ask for a platform, or for more tiles than there can be.
    let Ok(mesh) = world.load_navmesh(&bytes, Collider::default()) else { return };
    world.load_characters(&GOOD[1]).expect("they are whole");
    scene::introduce(&world, &mut source);
    for _ in 0..3 {
        let (character, half) = (source.any(), Vec3::new(source.any(), source.any(), source.any()));
        let _ = world.set_navmesh(character, mesh).and_then(|()| world.set_goal(character, &source.any()));
        let _ = Shape::cuboid(half).and_then(|shape| world.create_collider(&source.any(), &shape));
        let _ = (world.set_navmesh_link(mesh, &source.any()), world.set_navmesh_area(mesh, &source.any()));
        let _ = world.find_navmesh_path(mesh, source.any(), source.any(), NAV_PATH_LADDERS | NAV_PATH_MANTLES);
        let _ = world.find_navmesh_random(mesh, source.any(), source.any(), 0, source.any());
        let _ = (world.cast_navmesh_ray(mesh, source.any(), source.any()), world.update_navmesh(mesh, 4000));
        assert!(world.navmesh_triangles(mesh).expect("it exists").all(|triangle| triangle.a.glam().is_finite()));
    }
    let saved = world.save_navmesh(mesh).expect("it exists");
    world.load_navmesh(&saved, Collider::default()).expect("a mesh that was just saved loads");
    scene::exercise(&mut world, &mut source);
}

/// Plays a recording in which one chunk is damaged, forwards and backwards.
pub fn recording(edits: &[u8]) {
    static CHUNKS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        let ((mut world, graph), mut bytes) = (scene::furnished(ORIGIN), Vec::new());
        world
            .start_recording(&RecordingDesc { hash_interval: 2, keyframe_interval: 4, ..Default::default() })
            .expect("it fits");
        scene::add_navmesh(&mut world, ORIGIN).expect("the scene is valid");
        scene::send_crawler(&mut world, ORIGIN, graph).expect("the scene is valid");
        scene::exercise(&mut world, &mut Source::new(Dice::new(&[7; 256])));
        world.save_recording(&mut bytes).expect("it is being recorded");
        let mut rest = &bytes[..];
        let length = |chunk: &[u8]| Some(u32::from_le_bytes(*chunk.get(5..)?.first_chunk()?) as usize);
        std::iter::from_fn(|| Some(rest.split_off(..length(rest)?)?.to_vec())).collect()
    });
    let (mut source, mut world, mut chunks) = (Source::new(Dice::new(edits)), scene::empty(), CHUNKS.clone());
    let chunk = &mut chunks[source.dice.below(CHUNKS.len())];
    *chunk = edited(chunk, 4, &mut source.dice);
    if !source.dice.one_in(8) {
        let length = (chunk.len() as u32 + 4).to_le_bytes();
        chunk.iter_mut().skip(5).zip(length).for_each(|(old, new)| *old = new);
        chunk.extend((xxh3_64(chunk) as u32).to_le_bytes());
    }
    if attempt(&mut world, |world| world.open_replay(&chunks.concat(), REPLAY_INSPECT)).is_some() {
        let ReplayState { first_tick, last_tick, .. } = world.replay_state().expect("it is open");
        (first_tick..=last_tick + 1)
            .take(64)
            .chain([first_tick, last_tick])
            .for_each(|tick| _ = world.seek_replay(tick));
        scene::exercise(&mut world, &mut source);
    }
}
