//! What a character remembers only to save time, such as a clearing or a rest in a corner, never changes a bit.

use crate::fixture::*;
use crate::golden::noise;

const WALKERS: u64 = 24;
const DT: f32 = 1.0 / 60.0;

/// A tilted yard with kerbs, ramps, walls, flush tiles and loose triangles, and walkers of all sizes in it.
fn yard(seed: u64) -> Result<(World, Vec<Character>)> {
    let mut world = World::new(&WorldDesc::default())?;
    let tilt = turn(heading(77.0 * seed as f64), [0.0, 0.0, 4.0, 25.0][seed as usize % 4]);
    let origin = DVec3::splat(if seed.is_multiple_of(3) { 5e6 } else { 0.0 });
    let place = |local: DVec3| (origin + tilt * local).to_array().into();
    let mut add = |shape: Shape, at: DVec3, rotation: DQuat, flags: u32| {
        let mut desc = ColliderDesc::default();
        (desc.position, desc.rotation, desc.flags) = (place(at), (tilt * rotation).as_quat().to_array().into(), flags);
        world.create_collider(&desc, &shape)
    };
    let floor = if seed.is_multiple_of(2) { Shape::plane() } else { Shape::cuboid(Vec3::new(200.0, 1.0, 200.0))? };
    add(floor, Y * -((seed % 2) as f64), DQuat::IDENTITY, 0)?;
    for index in 0..40 {
        let draw = |which: u64| noise(8 * index + which, seed);
        let (at, yaw) = (v(draw(0) - 0.5, 0.0, draw(1) - 0.5) * 30.0, turn(Y, 360.0 * draw(2)));
        let cuboid = |height: f32| Shape::cuboid(Vec3::new(0.3 + 3.0 * draw(3) as f32, height, 2.0));
        let sheet = [Vec3::new(-2.0, 0.0, 0.0), Vec3::new(2.0, 0.0, 0.0), Vec3::new(0.0, 3.0 * draw(3) as f32, 2.0)];
        match index % 6 {
            0 => add(cuboid(0.02 + 0.2 * draw(4) as f32)?, at, yaw, 0),
            1 => add(cuboid(0.5)?, at - Y * 0.5, yaw, 0),
            2 => add(cuboid(0.2)?, at, yaw * turn(Z, 40.0 * draw(4)), 0),
            3 => add(Shape::mesh(&sheet, &[0, 2, 1])?, at, yaw, if draw(4) < 0.5 { COLLIDER_ONE_SIDED } else { 0 }),
            _ => add(cuboid(2.0)?, at, yaw, 0),
        }?;
    }
    let walker = |index: u64| {
        let (mut desc, draw) = (CharacterDesc::default(), |which: u64| noise(1000 + 8 * index + which, seed));
        (desc.position, desc.radius) =
            (place(v(draw(0) - 0.5, 0.15, draw(1) - 0.5) * 24.0), 0.15 + 0.4 * draw(2) as f32);
        desc.flags |= [0, CHARACTER_INSTANT_VELOCITY, CHARACTER_FLAT_FEET][index as usize % 3];
        world.create_character(&desc)
    };
    let walkers = (0..WALKERS).map(walker).collect::<Result<_>>()?;
    Ok((world, walkers))
}

#[test]
fn a_world_that_forgets_in_every_tick_plays_alike() -> Result<()> {
    for seed in 0..std::env::var("PROPERTY_SEEDS").map_or(8, |count| count.parse().unwrap()) {
        let mut worlds = [yard(seed)?, yard(seed)?];
        for tick in 0..400 {
            worlds[1].0.flush_caches();
            for (world, walkers) in &mut worlds {
                for (index, &walker) in (0..).zip(walkers.iter()) {
                    let draw = |which: u64| noise(1000 * index + (tick + 7 * index) / 90 * 2 + which, seed);
                    let wish = heading(360.0 * draw(0)) * 8.0 * draw(1);
                    if index % 4 == 0 {
                        let way = ((wish - Y * 4.0) * f64::from(DT)).as_vec3();
                        world.move_character(walker, way.to_array().into(), DT)?;
                    } else {
                        world.set_input(walker, &Input::new(wish.as_vec3().to_array().into()))?;
                    }
                }
                world.tick(DT)?;
            }
            assert_eq!(worlds[0].0.hash(), worlds[1].0.hash(), "seed {seed}, tick {tick}");
        }
    }
    Ok(())
}
