//! A small world with one of everything, so that a search starts in the middle of a game.

use super::checks::{check_reload, check_states};
use super::records::Source;
use crate::*;

const DT: f32 = 1.0 / 60.0;
/// Keys run from 1 to this.
const KEYS: u64 = 16;
const LIFT: u64 = 2;
pub const CRAWLER: u64 = 5;

pub fn empty() -> World {
    World::new(&WorldDesc::default()).expect("the defaults are valid")
}

fn near(origin: Position, offset: [f64; 3]) -> Position {
    Position::of(origin.glam() + glam::DVec3::from(offset))
}

pub fn add_level(world: &mut World, origin: Position) -> Result<()> {
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [2.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(Vec3::from);
    let grid = HeightfieldDesc { columns: 3, rows: 2, ..Default::default() };
    let cuboid = |x, y, z| Shape::cuboid(Vec3::new(x, y, z));
    let colliders = [
        (cuboid(8.0, 0.5, 8.0)?, [0.0, -0.5, 0.0], 0),
        (cuboid(1.0, 0.1, 1.0)?, [0.0, 0.1, 0.0], 0),
        (Shape::sphere(0.5)?, [3.0, 0.5, 0.0], 0),
        (Shape::capsule(0.5, 2.0)?, [3.0, 1.0, 2.0], COLLIDER_TRIGGER),
        (Shape::cylinder(0.5, 1.0)?, [-3.0, 0.5, 0.0], 0),
        (Shape::hull(&corners)?, [0.0, 0.0, 3.0], 0),
        (Shape::mesh(&corners, &[0, 1, 3, 1, 2, 3])?, [0.0, 0.0, -4.0], 0),
        (Shape::heightfield(&grid, &[0.0, 0.1, 0.2, 0.1, 0.2, 0.3], &[0, HOLE_LOW_TRIANGLE])?, [-5.0, 0.0, 3.0], 0),
        (Shape::plane(), [0.0, -5.0, 0.0], 0),
    ];
    for (key, (shape, place, flags)) in (1..).zip(colliders) {
        world.create_collider(
            &ColliderDesc { key, flags, position: near(origin, place), ..Default::default() },
            &shape,
        )?;
    }
    add_crate(world, origin, 10, BODY_SIMULATED, [-2.0, 0.4, -2.0])?;
    add_crate(world, origin, 11, 0, [2.0, 0.4, -2.0])
}

pub fn add_crate(world: &mut World, origin: Position, key: u64, flags: u32, place: [f64; 3]) -> Result<()> {
    let (position, shape) = (near(origin, place), Shape::cuboid(Vec3::new(0.4, 0.4, 0.4))?);
    let part = world.create_collider(&ColliderDesc { key, position, ..Default::default() }, &shape)?;
    world.create_body(&BodyDesc { key, flags, position, ..Default::default() }, &[part]).map(drop)
}

pub fn add_cast(world: &mut World, origin: Position) -> Result<()> {
    let cast = [
        ([0.0, 0.21, 0.0], [0.2, 0.0, 0.0], CHARACTER_EVENTS | CHARACTER_SHOVE),
        ([-1.2, 0.01, -2.0], [-2.0, 0.0, 0.0], CHARACTER_FORCE_DRIVEN),
        ([1.2, 0.01, -2.0], [2.0, 0.0, 0.0], CHARACTER_PUSH_BODIES | CHARACTER_DEBUG_RAYS),
        ([3.0, 0.01, 2.0], [0.0, 0.0, 0.0], CHARACTER_EVENTS),
        ([-2.0, 0.01, 1.0], [-1.0, 0.0, -1.0], 0),
        ([-5.0, 0.5, 3.0], [1.0, 0.0, 1.0], CHARACTER_CARRY_RIDERS),
        ([-5.0, 1.3, 3.0], [0.0, 0.0, 0.0], 0),
    ];
    for (key, (place, wish, flags)) in (1..).zip(cast) {
        let desc = CharacterDesc { key, flags, position: near(origin, place), ..Default::default() };
        let character = world.create_character(&desc)?;
        world.set_input(character, &Input::new(wish.into()))?;
        match key {
            3 => world
                .set_steering(character, Some(&SteeringDesc { feeler_mode: FEELERS_SMOOTH, ..Default::default() }))?,
            4 => world.set_path(character, &[near(origin, [-1.0, 0.0, 4.0]), desc.position], PATH_LOOP)?,
            CRAWLER => world.start_crawling(character, &CrawlerDesc::default())?,
            6 => {
                let points = [[0.0, 0.0, 0.3], [0.3, 0.0, 0.6], [-0.3, 0.0, 0.6], [0.0, 0.4, 0.4]].map(Vec3::from);
                let back = Part::cuboid(Vec3::new(0.4, 0.2, 0.6)).at(Vec3::new(0.0, 0.5, 0.0));
                let parts =
                    [back, Part::hull(4), Part::stilt(0.3).at(Vec3::new(0.0, 0.3, -0.4)), Part::cylinder(0.1, 0.1)];
                world.set_character_desc(character, &CharacterDesc { turn_speed_degrees: 200.0, ..desc })?;
                world.set_shape(character, Some(&Compound::new(&parts, &points)?), SHAPE_FORCED)?;
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn add_graph(world: &mut World, origin: Position) -> Result<Graph> {
    let (bounds_min, bounds_max) = (near(origin, [-4.0, -0.2, -1.0]), near(origin, [-1.0, 2.0, 2.0]));
    let graph =
        world.create_graph(&GraphDesc { bounds_min, bounds_max, launch_directions: 2, ..Default::default() })?;
    world.update_graph(graph, 3000).map(|_| graph)
}

pub fn add_navmesh(world: &mut World, origin: Position) -> Result<Navmesh> {
    let (bounds_min, bounds_max) = (near(origin, [-6.0, -1.0, -4.0]), near(origin, [4.0, 4.0, 5.0]));
    let desc = NavmeshDesc { bounds_min, bounds_max, cell_size: 0.2, tile_cells: 16, ..Default::default() };
    let mesh = world.create_navmesh(&desc)?;
    world.update_navmesh(mesh, u32::MAX).map(|_| mesh)
}

pub fn send_crawler(world: &mut World, origin: Position, graph: Graph) -> Result<PathSummary> {
    let crawler = world.find_character(CRAWLER).unwrap_or_default();
    world.follow_path(crawler, graph, near(origin, [-3.0, 1.3, 0.0]), &PathDesc::default())
}

/// Returns it with its graph.
pub fn furnished(origin: Position) -> (World, Graph) {
    let mut world = empty();
    let mut furnish = || {
        add_level(&mut world, origin)?;
        add_cast(&mut world, origin)?;
        advance(&mut world, origin, 4);
        let graph = add_graph(&mut world, origin)?;
        send_crawler(&mut world, origin, graph)?;
        world.tick(DT).map(|()| graph)
    };
    let graph = furnish().expect("the scene is valid");
    (world, graph)
}

/// Tells the source of all that has one of the scene's keys.
pub fn introduce(world: &World, source: &mut Source) {
    for key in 1..=KEYS {
        world.find_character(key).inspect(|it| source.keep::<Character>(it.id));
        world.find_collider(key).inspect(|it| source.keep::<Collider>(it.id));
        world.find_body(key).inspect(|it| source.keep::<Body>(it.id));
    }
}

fn advance(world: &mut World, origin: Position, ticks: u8) {
    for tick in 0..ticks {
        if let Some(lift) = world.find_collider(LIFT) {
            let pose = Pose::new(near(origin, [0.0, 0.1 + 0.01 * f64::from(tick), 0.0]), Quat::default());
            world.set_pose(lift, &pose, DT).expect("the pose is valid");
        }
        world.tick(DT).expect("the step is valid");
    }
}

/// Plays on in a world that holds something strange, and looks at it in every way.
pub fn exercise(world: &mut World, source: &mut Source) {
    introduce(world, source);
    let origin = source.dice.origin;
    for _ in 0..3 {
        world.tick(DT).expect("the step is valid");
        advance(world, origin, 2);
        check_states(world, source);
        let (from, way, filter) = (source.dice.position(), source.dice.vector(), QueryFilter::default());
        let casts = [world.cast_ray(from, way, &filter), world.cast_sphere(from, source.dice.length(), way, &filter)];
        assert!(!format!("{casts:?}").contains("NaN") || casts.iter().any(Result::is_err), "{casts:?}");
        let _ = world.move_character(source.any(), way, DT);
        let _ = world.launch(source.any(), way);
    }
    world.collider_lines(origin, 2.0, |line| assert!(line.from.glam().is_finite())).expect("the sphere is valid");
    check_states(world, source);
    check_reload(world);
}
