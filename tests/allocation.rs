//! A steady tick allocates nothing. A binary of its own, since it replaces the allocator.

mod counting;

use foothold::*;

const DT: f32 = 1.0 / 60.0;
/// Ticks in one lap of the characters and of the platform.
const LAP: u32 = 240;

/// A crowd that circles over terrain, steps, a trigger and a moving platform.
struct Game {
    world: World,
    cast: Vec<Character>,
    platform: Collider,
    tick: u32,
}

fn circle(turns: f32, radius: f32) -> Vec3 {
    let (sine, cosine) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec3::new(cosine * radius, 0.0, sine * radius)
}

impl Game {
    fn new(flags: u32) -> Self {
        let mut world = World::new(&WorldDesc::default()).unwrap();
        let mut add = |shape: Result<Shape>, x: f64, z: f64, flags: u32| {
            let mut desc = ColliderDesc::default();
            (desc.position, desc.flags) = (Position::new(x, 0.0, z), flags);
            world.create_collider(&desc, &shape.unwrap()).unwrap()
        };
        let mut grid = HeightfieldDesc::default();
        (grid.columns, grid.rows) = (60, 60);
        let heights: Vec<f32> = (0..3600).map(|sample| (sample * 7 % 11) as f32 * 0.02).collect();
        add(Shape::heightfield(&grid, &heights, &[]), -25.0, -25.0, 0);
        add(Shape::cuboid(Vec3::new(1.0, 0.3, 4.0)), 2.0, 3.0, 0);
        add(Shape::cylinder(1.0, 6.0), 6.5, 6.5, 0);
        add(Shape::sphere(2.0), 4.0, 2.0, COLLIDER_TRIGGER);
        let platform = add(Shape::cuboid(Vec3::new(1.5, 0.35, 1.5)), 8.0, 0.0, 0);
        let spawn = |index: u32| {
            let mut desc = CharacterDesc::default();
            (desc.flags, desc.position) = (flags, Position::new((index % 8).into(), 0.5, (index / 8).into()));
            world.create_character(&desc).unwrap()
        };
        Self { cast: (0..64).map(spawn).collect(), world, platform, tick: 0 }
    }

    /// How often one lap allocates, after three to warm up. `step` gets each character's wish.
    fn allocations(&mut self, mut step: impl FnMut(&mut World, &mut dyn Iterator<Item = (Character, Vec3)>)) -> u64 {
        let mut before = 0;
        for _ in 0..4 * LAP {
            if self.tick.is_multiple_of(LAP) {
                before = counting::allocations();
            }
            self.tick += 1;
            let turns = self.tick as f32 / LAP as f32;
            let at = circle(turns, 8.0);
            let pose = Pose::new(Position::new(at.x.into(), 0.0, at.z.into()), Quat::default());
            self.world.set_pose(self.platform, &pose, DT).unwrap();
            let wish = |(index, &character): (usize, &Character)| (character, circle(turns + 0.1 * index as f32, 3.0));
            step(&mut self.world, &mut self.cast.iter().enumerate().map(wish));
            while self.world.poll_event().is_some() {}
        }
        counting::allocations() - before
    }
}

fn tick(world: &mut World, wishes: &mut dyn Iterator<Item = (Character, Vec3)>) {
    wishes.for_each(|(character, wish)| world.set_input(character, &Input::new(wish)).unwrap());
    world.tick(DT).unwrap();
}

#[test]
fn the_counter_counts() {
    assert_eq!(Game::new(0).allocations(|_, _| drop(std::hint::black_box(Box::new(0)))), u64::from(LAP));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    assert_eq!(Game::new(0).allocations(tick), 0);
}

#[test]
fn nor_does_one_with_events_shoving_and_debug_rays() {
    assert_eq!(Game::new(CHARACTER_EVENTS | CHARACTER_SHOVE | CHARACTER_DEBUG_RAYS).allocations(tick), 0);
}

#[test]
fn nor_does_one_with_shapes_that_turn_and_carry() {
    let mut game = Game::new(CHARACTER_EVENTS | CHARACTER_LEDGE_GUARD);
    let parts = [
        Part::cuboid(Vec3::new(0.2, 0.2, 0.4)).at(Vec3::new(0.0, 0.2, 0.0)),
        Part::sphere(0.2).at(Vec3::new(0.0, 0.5, 0.2)),
    ];
    for (&character, index) in game.cast.iter().step_by(2).zip(0..) {
        let mut desc = game.world.character_desc(character).unwrap();
        (desc.turn_speed_degrees, desc.flags) = (180.0, desc.flags | (index % 2 * CHARACTER_CARRY_RIDERS));
        game.world.set_character_desc(character, &desc).unwrap();
        game.world.set_shape(character, Some(&Compound::new(&parts, &[]).unwrap()), SHAPE_FORCED).unwrap();
    }
    assert_eq!(game.allocations(tick), 0);
}

#[test]
fn nor_do_moves_queries_and_hashes() {
    let allocations = Game::new(0).allocations(|world, wishes| {
        for (character, wish) in wishes {
            let state = world.move_character(character, Vec3::new(wish.x * DT, -0.02, wish.z * DT), DT).unwrap();
            world.cast_sphere(state.position, 0.2, wish, &QueryFilter::default()).unwrap();
        }
        world.hash();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn nor_does_a_rollback() {
    let mut snapshot = Snapshot::default();
    let allocations = Game::new(0).allocations(|world, wishes| {
        world.save(&mut snapshot);
        world.tick(DT).unwrap();
        world.restore(&snapshot).unwrap();
        tick(world, wishes);
    });
    assert_eq!(allocations, 0);
}
