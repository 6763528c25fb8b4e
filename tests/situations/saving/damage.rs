//! Bytes that are old, damaged or for somewhere else.

use super::*;
use crate::golden::noise;

/// A little of everything that can be stored.
fn sampler() -> World {
    let (mut world, hero) = lift_world();
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [2.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(Vec3::from);
    let mut grid = HeightfieldDesc::default();
    (grid.columns, grid.rows) = (3, 2);
    let shapes = [
        Shape::sphere(0.5),
        Shape::capsule(0.5, 2.0),
        Shape::cylinder(0.5, 1.0),
        Shape::hull(&corners),
        Shape::mesh(&corners, &[0, 1, 2, 1, 2, 3]),
        Shape::heightfield(&grid, &[0.0, 0.1, 0.2, 0.1, 0.2, 0.3], &[0, HOLE_LOW_TRIANGLE]),
    ];
    for (key, shape) in (10..).zip(shapes) {
        add_collider(&mut world, key, &shape.unwrap(), [4.0 * key as f64 - 30.0, 0.0, 0.0]);
    }
    let mut body = BodyDesc::default();
    (body.key, body.flags, body.position) = (1, BODY_SIMULATED, Position::new(-8.0, 0.6, 0.0));
    let part = add_collider(&mut world, 20, &cuboid(0.5, 0.5, 0.5), body.position.into());
    world.create_body(&body, &[part]).unwrap();

    let pusher = add_character(&mut world, 2, [-7.0, 0.01, 0.0], CHARACTER_FORCE_DRIVEN);
    world.set_input(pusher, &Input::new(Vec3::new(-2.0, 0.0, 0.0))).unwrap();
    let patrol = add_character(&mut world, 3, [8.0, 0.01, 0.0], 0);
    world.set_path(patrol, &[Position::new(12.0, 0.0, 0.0), Position::new(8.0, 0.0, 4.0)], PATH_LOOP).unwrap();
    world.ignore_character(patrol, hero, true).unwrap();
    let crawler = add_character(&mut world, 4, [-8.0, 0.01, 8.0], 0);
    world.start_crawling(crawler, &CrawlerDesc::default()).unwrap();
    let mut desc = GraphDesc::default();
    (desc.bounds_min, desc.bounds_max) = (Position::new(-9.0, -1.0, 7.0), Position::new(-4.0, 1.0, 9.0));
    let graph = world.create_graph(&desc).unwrap();
    world.update_graph(graph, u32::MAX).unwrap();
    world.follow_path(crawler, graph, Position::new(-5.0, 0.3, 8.0), &PathDesc::default()).unwrap();
    ride(&mut world, 1..=30);
    world.destroy_graph(graph).unwrap();
    world
}

/// The file as it was first written. Never renew one: a new version gets a new file beside it.
fn kept(name: &str, save: fn(&World, &mut Vec<u8>)) -> Vec<u8> {
    let path = format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("WRITE_NEW_FORMATS").is_some() && !std::fs::exists(&path).unwrap() {
        std::fs::write(&path, bytes(|bytes| save(&sampler(), bytes))).unwrap();
    }
    std::fs::read(path).unwrap()
}

#[test]
fn version_1_still_loads() {
    assert_loads(&kept("characters-1.bin", World::save_characters));
}

#[test]
fn characters_of_version_2_still_load() {
    assert_loads(&kept("characters-2.bin", World::save_characters));
}

#[test]
fn a_level_of_version_2_and_characters_with_shapes_still_load() {
    fn stable() -> World {
        let (mut world, mut grid) = (empty(), HeightfieldDesc::default());
        (grid.flags, grid.columns, grid.rows, grid.spacing_x, grid.spacing_z) = (HEIGHTFIELD_SOLID, 2, 2, 40.0, 40.0);
        add_collider(&mut world, 1, &Shape::heightfield(&grid, &[0.0; 4], &[]).unwrap(), [-20.0, 0.0, -20.0]);
        let mount = add_character(&mut world, 1, [0.0, 0.01, 0.0], CHARACTER_CARRY_RIDERS | CHARACTER_INSTANT_VELOCITY);
        world.set_shape(mount, Some(&crate::shapes::bodies()[3].shape), 0).unwrap();
        world.set_facing(mount, Vec3::new(1.0, 0.0, 0.0)).unwrap();
        add_character(&mut world, 2, [0.0, 1.02, 0.0], 0);
        world.tick(0.1).unwrap();
        world.set_input(mount, &Input::new(Vec3::new(2.0, 0.0, 0.0))).unwrap();
        world.tick(0.1).unwrap();
        world
    }
    let mut world = empty();
    world.load_level(&kept("level-2.bin", |_, bytes| stable().save_level(bytes))).unwrap();
    world.load_characters(&kept("characters-2-shapes.bin", |_, bytes| stable().save_characters(bytes))).unwrap();
    let [mount, rider] = [1, 2].map(|key| world.find_character(key).unwrap());
    assert_eq!(world.shape(mount).unwrap().unwrap().bounds(), [Vec3::new(-0.4, 0.0, -0.6), Vec3::new(0.4, 1.0, 0.6)]);
    world.set_heights(world.find_collider(1).unwrap(), [0, 0], [2, 2], &[5.0; 4]).unwrap();
    world.tick(0.1).unwrap();
    let Position { x, y, .. } = world.state(rider).unwrap().position;
    assert!((x - 0.4).abs() < 1e-3 && (y - 6.02).abs() < 1e-3, "{x} {y}");
}

fn assert_loads(characters: &[u8]) {
    let (level, mut world) = (kept("level-1.bin", World::save_level), empty());
    world.load_level(&level).unwrap();
    world.load_characters(characters).unwrap();
    // Later versions only append fields, so all between the version and the checksum comes out as it went in.
    let contents = |bytes: &[u8]| bytes[5..bytes.len() - 4].to_vec();
    assert!(contents(&bytes(|bytes| world.save_level(bytes))) == contents(&level));
    assert!(contents(&bytes(|bytes| world.save_characters(bytes))) == contents(characters));

    let [hero, pusher, patrol, crawler] = [HERO, 2, 3, 4].map(|key| world.find_character(key).unwrap());
    let state = world.state(hero).unwrap();
    assert_eq!(
        (state.flags & STATE_GROUNDED, Some(state.ground_collider)),
        (STATE_GROUNDED, world.find_collider(LIFT))
    );
    assert!((state.position.y - 0.76).abs() < 0.003 && (state.platform_velocity.z - 0.5).abs() < 1e-3, "{state:?}");
    assert_eq!(world.character_desc(pusher).unwrap().flags, CHARACTER_FORCE_DRIVEN);
    assert_eq!(world.steering_state(patrol).unwrap().status, STEERING_MOVING);
    assert_eq!(world.crawler_state(crawler).unwrap().follow_status, FOLLOW_MOVING);
    assert_eq!(world.body_of(world.find_collider(20).unwrap()).unwrap(), world.find_body(1));
    ride(&mut world, 31..=60);
    assert!((world.state(hero).unwrap().position.y - 1.26).abs() < 0.003);
}

#[test]
fn a_graph_of_version_1_still_loads() {
    fn yard() -> World {
        let mut world = empty();
        add_collider(&mut world, 1, &cuboid(2.0, 0.5, 2.0), [0.0, -0.5, 0.0]);
        add_collider(&mut world, 2, &cuboid(0.5, 1.0, 0.5), [0.0, 1.0, 0.0]);
        world
    }
    let saved = kept("graph-1.bin", |_, bytes| {
        let mut world = yard();
        let graph = world.create_graph(&GraphDesc::default()).unwrap();
        world.update_graph(graph, u32::MAX).unwrap();
        *bytes = world.save_graph(graph).unwrap();
    });
    let mut world = yard();
    let graph = world.load_graph(&saved).unwrap();
    assert!(world.save_graph(graph).unwrap() == saved);
    let (from, to) = (Position::new(1.5, 0.3, 1.5), Position::new(0.0, 2.3, 0.0));
    let (summary, waypoints) = world.find_path(graph, from, to, &PathDesc::default()).unwrap();
    assert!(summary.outcome == SEARCH_FOUND && (waypoints.last().unwrap().position.y - 2.31).abs() < 0.003);
}

#[track_caller]
fn assert_refused(world: &mut World, words: &str, load: impl FnOnce(&mut World) -> Result<()>) {
    let before = world.hash();
    match load(world) {
        Err(Error::BadData(message)) => assert!(message.contains(words), "{message}"),
        other => panic!("it gave {other:?}"),
    }
    assert_eq!(world.hash(), before);
}

fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend((xxhash_rust::xxh3::xxh3_64(&bytes) as u32).to_le_bytes());
    bytes
}

#[test]
fn any_flipped_bit_or_missing_end_is_refused() {
    let mut world = sampler();
    let hero = world.find_character(HERO).unwrap();
    let good = bytes_of(&world, hero);
    ride(&mut world, 31..=32);
    for at in 0..good.len() {
        assert_refused(&mut world, "cannot be loaded as characters", |world| world.load_character(hero, &good[..at]));
        let mut bad = good.clone();
        bad[at] ^= 1 << (at % 8);
        let cause = ["another format", "version", "checksum"][at.clamp(3, 5) - 3];
        assert_refused(&mut world, cause, |world| world.load_character(hero, &bad));
    }
}

#[test]
fn a_tiny_up_loads_and_a_stretched_one_does_not() {
    for length in [1.0, 1e-19, 1e-21, 3e-23, 1e-30] {
        let (mut world, mut desc) = (empty(), CharacterDesc::default());
        desc.up = Vec3::new(3.0 * length, 4.0 * length, 0.0);
        let character = world.create_character(&desc).unwrap();
        let up = world.state(character).unwrap().up;
        assert!((up.x - 0.6).hypot(up.y - 0.8) < 1e-6, "{length} gave {up:?}");
        let mut bytes = bytes_of(&world, character);
        world.load_character(character, &bytes).unwrap();

        let at = bytes.windows(4).position(|bytes| bytes == up.y.to_le_bytes()).unwrap();
        bytes[at..at + 4].copy_from_slice(&0.804_f32.to_le_bytes());
        assert_refused(&mut world, "motion.up", |world| world.load_character(character, &resealed(bytes)));
    }
}

#[test]
fn an_inertia_too_small_to_invert_is_refused() {
    let (mut world, mut body) = (empty(), BodyDesc::default());
    let part = add_collider(&mut world, 1, &cuboid(3.0, 3.0, 1.5), [0.0; 3]);
    body.key = 1;
    world.create_body(&body, &[part]).unwrap();
    let mut level = bytes(|bytes| world.save_level(bytes));
    // About Z, a kilogram in a box 6 m square has (6² + 6²) / 12.
    let at = level.windows(4).rposition(|bytes| bytes == 6_f32.to_le_bytes()).unwrap();
    level[at..at + 4].copy_from_slice(&1e-41_f32.to_le_bytes());
    assert_refused(&mut empty(), "inertia", |world| world.load_level(&resealed(level)));
}

#[test]
fn a_character_buried_far_under_a_plane_still_loads() {
    let mut world = empty();
    add_collider(&mut world, 1, &Shape::plane(), [0.0, 9e8, 0.0]);
    add_collider(&mut world, 2, &cuboid(5.0, 0.5, 5.0), [0.0, 2.31, 0.0]);
    let hero = add_character(&mut world, HERO, [0.0; 3], 0);
    for _ in 0..3 {
        world.tick(DT).unwrap();
        assert!(world.state(hero).unwrap().position.y < 1.0);
        world.load_character(hero, &bytes_of(&world, hero)).unwrap();
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let mut world = sampler();
    let hero = world.find_character(HERO).unwrap();
    let (one, all) = (bytes_of(&world, hero), bytes(|bytes| world.save_characters(bytes)));
    let level = bytes(|bytes| world.save_level(bytes));
    assert_refused(&mut world, "they hold a level", |world| world.load_characters(&level));
    assert_refused(&mut world, "characters, where one is wanted", |world| world.load_character(hero, &all));
    assert_refused(&mut world, "already has a collider with key 1", |world| world.load_level(&level));
    let lacking = "footing.id: it needs the collider with key 2";
    assert_refused(&mut empty(), lacking, |world| world.load_characters(&all));

    world.set_velocity(hero, Vec3::new(123.0, 0.0, 0.0)).unwrap();
    let mut bad = bytes_of(&world, hero);
    let at = bad.windows(4).position(|bytes| bytes == 123_f32.to_le_bytes()).unwrap();
    bad[at..at + 4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(&mut world, "motion.velocity: [NaN", |world| world.load_character(hero, &resealed(bad)));

    world.destroy_character(hero).unwrap();
    assert_refused(&mut world, "no character has key 1", |world| world.load_characters(&one));
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_harmless() {
    let source = sampler();
    let good = [bytes(|bytes| source.save_level(bytes)), bytes(|bytes| source.save_characters(bytes))];
    let mut refusals = 0;
    for trial in 0..1500 {
        let (mut files, which) = (good.clone(), trial as usize % 2);
        let at = 5 + (noise(trial, 0) * (files[which].len() - 9) as f64) as usize;
        files[which][at] = (noise(trial, 1) * 256.0) as u8;
        let ([level, characters], mut world) = (files.map(resealed), empty());
        for (load, bytes) in
            [(World::load_level as fn(&mut World, &[u8]) -> _, level), (World::load_characters, characters)]
        {
            let before = world.hash();
            if let Err(error) = load(&mut world, &bytes) {
                assert!(matches!(error, Error::BadData(_)) && world.hash() == before, "trial {trial}: {error}");
                refusals += 1;
            }
        }
        (0..3).for_each(|_| world.tick(DT).unwrap());
        for state in (1..9).filter_map(|key| world.state(world.find_character(key)?).ok()) {
            assert!(<[f64; 3]>::from(state.position).iter().all(|at| at.is_finite()), "trial {trial}: {state:?}");
        }
    }
    assert!((300..1500).contains(&refusals), "{refusals} were refused");
}
