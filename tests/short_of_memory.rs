//! Each call whose memory grows with its input is made under a rising cap, until it succeeds. Before that it must be
//! refused, and change nothing. An abort ends this program: `--nocapture` shows in which call.
//!
//! It is a program of its own, with one test, since it replaces the allocator.
#![cfg(not(target_family = "wasm"))]

use foothold::*;

#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

/// Bytes that any call may take without asking.
const TRIFLES: usize = 256 << 10;
const DT: f32 = 1.0 / 60.0;

fn capped<T>(room: usize, call: impl FnOnce() -> T) -> T {
    ALLOCATOR.set_limit(ALLOCATOR.allocated() + room).unwrap();
    let outcome = call();
    ALLOCATOR.set_limit(usize::MAX).unwrap();
    outcome
}

fn squeeze<T>(name: &str, world: &mut World, mut call: impl FnMut(&mut World) -> Result<T>) -> T {
    println!("{name}");
    let (before, mut room) = (world.hash(), TRIFLES);
    loop {
        match capped(room, || call(world)) {
            Ok(_) if room == TRIFLES => panic!("{name} needs too little to test anything"),
            Ok(outcome) => return outcome,
            Err(Error::Limit(why)) if why.contains("no memory") => assert_eq!(world.hash(), before, "{name}: {why}"),
            Err(other) => panic!("{name}: {other}"),
        }
        room += room / 4;
    }
}

/// For calls that take little each. Returns how many were made before one was refused.
fn repeat(name: &str, mut call: impl FnMut(usize) -> Result<()>) -> usize {
    println!("{name}");
    let (made, error) = capped(8 * TRIFLES, || (0..).find_map(|index| Some((index, call(index).err()?))).unwrap());
    assert!(matches!(&error, Error::Limit(why) if why.contains("no memory")), "{name}: {error}");
    made
}

fn empty() -> World {
    World::new(&WorldDesc::default()).unwrap()
}

fn spot(index: usize) -> Position {
    Position::new((index % 150) as f64 * 2.0, 0.01, (index / 150) as f64 * 2.0)
}

fn add(world: &mut World, shape: &Shape, position: Position) -> Result<Collider> {
    let mut desc = ColliderDesc::default();
    desc.position = position;
    world.create_collider(&desc, shape)
}

fn add_body(world: &mut World, parts: &[Collider], position: Position) -> Result<Body> {
    let mut desc = BodyDesc::default();
    (desc.flags, desc.position) = (BODY_SIMULATED, position);
    world.create_body(&desc, parts)
}

fn add_character(world: &mut World, position: Position, flags: u32) -> Result<Character> {
    let mut desc = CharacterDesc::default();
    (desc.flags, desc.position) = (flags, position);
    world.create_character(&desc)
}

fn cube() -> Shape {
    Shape::cuboid(Vec3::new(0.5, 0.5, 0.5)).unwrap()
}

fn field(side: u32, spacing: f32) -> impl Fn() -> Result<Shape> {
    let (mut grid, heights) = (HeightfieldDesc::default(), vec![0.0; (side * side) as usize]);
    (grid.columns, grid.rows, grid.spacing_x, grid.spacing_z) = (side, side, spacing, spacing);
    move || Shape::heightfield(&grid, &heights, &[])
}

fn spiral(count: u32) -> Vec<Vec3> {
    let point = |y: f32, turn: f32| Vec3::new(turn.cos() * (1.0 - y * y).sqrt(), y, turn.sin() * (1.0 - y * y).sqrt());
    (0..count).map(|index| point(1.0 - (2 * index + 1) as f32 / count as f32, index as f32 * 2.399_963)).collect()
}

/// Saves it in every way, and loads the bytes into another world.
fn save_and_load_level(name: &str, world: &mut World) {
    let mut bytes = Vec::new();
    squeeze(&format!("saving {name}"), world, |world| world.try_save_level(&mut bytes));
    let mut copy = empty();
    squeeze(&format!("loading {name}"), &mut copy, |copy| copy.load_level(&bytes));
    assert_eq!(copy.level_hash(), world.level_hash());
}

fn shapes() {
    let (points, indices) = (spiral(60_000), Vec::from_iter(0..60_000));
    let (world, heightfield) = (&mut empty(), field(600, 1.0));
    let shapes = [
        ("a mesh", squeeze("a mesh", world, |_| Shape::mesh(&points, &indices))),
        ("a hull", squeeze("a hull", world, |_| Shape::hull(&points[..5000]))),
        ("a heightfield", squeeze("a heightfield", world, |_| heightfield())),
    ];
    for (name, shape) in shapes {
        let world = &mut empty();
        add(world, &shape, spot(0)).unwrap();
        assert_eq!(squeeze("the level's hash", world, |world| world.try_level_hash()), world.level_hash());
        save_and_load_level(name, world);
    }
    (0..2000).for_each(|index| drop(add(world, &Shape::mesh(&points[..90], &indices[..90]).unwrap(), spot(index))));
    save_and_load_level("many small meshes", world);
}

fn colliders() {
    let (world, shape, mut snapshot) = (&mut empty(), cube(), Snapshot::default());
    assert!(repeat("colliders", |index| add(world, &shape, spot(index)).map(drop)) > 100);
    assert!(repeat("bodies", |index| add_body(world, &[], spot(index)).map(drop)) > 100);
    let all: Vec<_> = (0..40_000).map(|index| add(world, &shape, spot(index)).unwrap()).collect();
    let filter = QueryFilter::default();
    squeeze("an overlap", world, |world| world.overlap_sphere(spot(0), 1000.0, &filter, drop));
    squeeze("outlines", world, |world| world.collider_lines(spot(0), 1000.0, drop));
    let (query, steering, last) = Default::default();
    squeeze("the assist", world, |world| world.assist(&query, &steering, &all, &last, DT));

    let cast = [0, 1].map(|index| add_character(world, spot(index), 0).unwrap());
    let cast =
        Vec::from_iter(cast.into_iter().chain((2..20).map(|index| add_character(world, spot(index), 0).unwrap())));
    assert!(
        repeat("ignoring", |index| world.ignore_collider(cast[index / all.len()], all[index % all.len()], true)) > 1000
    );
    all.iter().for_each(|&collider| world.ignore_collider(cast[0], collider, true).unwrap());
    squeeze("a snapshot of colliders", world, |world| world.try_save(&mut snapshot));
    squeeze("ignoring after a snapshot", world, |world| world.ignore_collider(cast[0], all[0], false));
    let mut bytes = Vec::new();
    squeeze("saving what is ignored", world, |world| world.save_character(cast[0], &mut bytes));
    squeeze("loading what is ignored", world, |world| world.load_character(cast[1], &bytes));

    let body = squeeze("a body of many colliders", world, |world| add_body(world, &all[..30_000], spot(0)));
    squeeze("more colliders for a body", world, |world| world.set_body_colliders(body, &all));
    save_and_load_level("many colliders", world);
    world.save(&mut snapshot);
    squeeze("destroying a body after a snapshot", world, |world| world.destroy_body(body));
    let mut left = all.iter().peekable();
    squeeze("destroying colliders", &mut empty(), |_| {
        while let Some(&&collider) = left.peek() {
            world.destroy_collider(collider).map(|()| left.next())?;
        }
        Ok(())
    });
}

fn characters() {
    let (world, mut bytes, mut snapshot) = (&mut empty(), Vec::new(), Snapshot::default());
    add(world, &Shape::plane(), Position::default()).unwrap();
    assert!(repeat("characters", |index| add_character(world, spot(index), 0).map(drop)) > 100);
    let cast: Vec<_> =
        (2000..10_000).map(|index| add_character(world, spot(index), CHARACTER_EVENTS).unwrap()).collect();
    let path: Vec<_> = (0..100_000).map(|index| Position::new(f64::from(index) * 0.1, 0.0, 0.3)).collect();
    cast.iter().for_each(|&character| world.set_path(character, &path[..20], 0).unwrap());
    squeeze("a path", world, |world| world.set_path(cast[0], &path, 0));
    world.flush_caches();
    squeeze("a tick of many", world, |world| world.tick(DT));
    squeeze("saving a path", world, |world| world.save_character(cast[0], &mut bytes));
    squeeze("loading a path", world, |world| world.load_character(cast[1], &bytes));
    squeeze("saving characters", world, |world| world.try_save_characters(&mut bytes));
    squeeze("listing characters", &mut empty(), |_| SavedCharacter::list(&bytes));
    squeeze("loading characters over themselves", world, |world| world.load_characters(&bytes));
    let copy = &mut empty();
    add(copy, &Shape::plane(), Position::default()).unwrap();
    squeeze("loading new characters", copy, |copy| copy.load_characters(&bytes));
    let hash = world.hash();
    assert_eq!(copy.hash(), hash);

    squeeze("a snapshot of characters", world, |world| world.try_save(&mut snapshot));
    cast.iter().for_each(|&character| world.set_steering(character, None).unwrap());
    squeeze("a restore", world, |world| world.restore(&snapshot));
    assert_eq!(world.hash(), hash);

    let world = &mut empty();
    let hero = add_character(world, spot(0), 0).unwrap();
    world.set_path(hero, &path, 0).unwrap();
    println!("the hash of a path");
    assert!(capped(TRIFLES, || world.try_hash()).is_err());
}

/// A tick that was refused leaves no trace in the one that is not.
fn ticks() {
    let scenes: [(&str, f32, usize, f32); 3] = [
        ("a crate on fine triangles", 0.02, 1, DT),
        ("a long fall onto them", 0.02, 1, 1.0),
        ("many crates", 4.0, 400, DT),
    ];
    for (name, spacing, crates, dt) in scenes {
        let [world, control] = &mut [(); 2].map(|()| {
            let mut world = empty();
            add(&mut world, &field(101, spacing)().unwrap(), Position::new(-1.0, 0.0, -1.0)).unwrap();
            for index in 0..crates {
                let at = Position::new((index % 20) as f64, if dt > DT { 5.0 } else { 0.5 }, (index / 20) as f64);
                let part = add(&mut world, &cube(), at).unwrap();
                add_body(&mut world, &[part], at).unwrap();
            }
            for (x, flags) in [(-0.85, CHARACTER_FORCE_DRIVEN), (-5.0, 0)] {
                let character = add_character(&mut world, Position::new(x, 0.01, 0.0), flags).unwrap();
                world.set_path(character, &[Position::new(5.0, 0.0, 0.0)], 0).unwrap();
            }
            world
        });
        squeeze(name, world, |world| world.tick(dt));
        control.tick(dt).unwrap();
        assert_eq!(world.hash(), control.hash(), "{name}");
    }
}

fn graphs() {
    let (world, mut desc) = (&mut empty(), GraphDesc::default());
    let floor = add(world, &field(2, 150.0)().unwrap(), Position::default()).unwrap();
    (desc.flags, desc.launch_directions) = (GRAPH_FRONT_FACES_ONLY, 1);
    let graph = world.create_graph(&desc).unwrap();
    squeeze("building a graph", world, |world| world.update_graph(graph, u32::MAX));
    let bytes = squeeze("saving a graph", world, |world| world.save_graph(graph));
    let loaded = squeeze("loading a graph", world, |world| world.load_graph(&bytes));
    squeeze("listing links", world, |world| world.graph_links(loaded).map(Iterator::count));
    let [from, to] = [1.0, 149.0].map(|along| Position::new(along, 0.3, along));
    let (summary, _) = squeeze("a search", world, |world| world.find_path(loaded, from, to, &PathDesc::default()));
    assert_eq!(summary.outcome, SEARCH_FOUND);

    // Memory runs short in the middle of a job, with a snapshot that shares the graph.
    let mut snapshot = Snapshot::default();
    world.destroy_collider(floor).unwrap();
    while world.update_graph(graph, 1000).unwrap().progress < 0.5 {}
    world.save(&mut snapshot);
    assert_eq!(squeeze("the rest of a job", world, |world| world.update_graph(graph, u32::MAX)).points, 0);
}

fn navmeshes() {
    let (world, mut desc) = (&mut empty(), NavmeshDesc::default());
    add(world, &Shape::cuboid(Vec3::new(150.0, 0.5, 150.0)).unwrap(), Position::default()).unwrap();
    (desc.cell_size, desc.tile_cells, desc.link_length) = (0.3, 16, 0.0);
    let mesh = world.create_navmesh(&desc).unwrap();
    // Tiles count one by one, so an update that is refused may have baked some.
    let mut room = TRIFLES;
    while let Err(error) = capped(room, || world.update_navmesh(mesh, u32::MAX)) {
        assert!(matches!(&error, Error::Limit(why) if why.contains("no memory")), "baking: {error}");
        room += room / 4;
    }
    let fresh = world.create_navmesh(&desc).unwrap();
    let [squeezed, whole] = [mesh, fresh].map(|mesh| world.update_navmesh(mesh, u32::MAX).unwrap().digest);
    assert!(room > TRIFLES && squeezed == whole);

    let bytes = squeeze("saving a navigation mesh", world, |world| world.save_navmesh(mesh));
    let loaded = squeeze("loading one", world, |world| world.load_navmesh(&bytes, Collider::default()));
    let from = Position::new(-140.0, 0.5, -140.0);
    let hit = squeeze("a search of one", world, |world| world.find_navmesh_random(loaded, from, 500.0, 0, 1));
    assert_eq!(hit.flags, NAV_HIT_FOUND);
}

#[test]
fn what_does_not_fit_is_refused() {
    for part in [shapes, colliders, characters, ticks, graphs, navmeshes] {
        part();
    }
}
