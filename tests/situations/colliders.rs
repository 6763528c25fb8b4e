//! Each kind of collider, its flags and scale, and changes to it.

use crate::fixture::*;

const LEVEL: DQuat = DQuat::IDENTITY;
const QUAD: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// The corners of a square 2 m wide that faces up.
fn square(y: f64) -> [DVec3; 4] {
    [v(-1.0, y, -1.0), v(-1.0, y, 1.0), v(1.0, y, 1.0), v(1.0, y, -1.0)]
}

fn heightfield(flags: u32, side: u32, heights: &[f32], holes: &[u8]) -> Shape {
    let mut desc = HeightfieldDesc::default();
    (desc.flags, desc.columns, desc.rows) = (flags, side, heights.len() as u32 / side);
    Shape::heightfield(&desc, heights, holes).unwrap()
}

/// What is under a point, and how high it is.
fn below(stage: &mut Stage, x: f64, z: f64) -> Option<(f64, Hit)> {
    let (from, down) = (stage.place(v(x, 10.0, z)), stage.vector(-Y * 20.0));
    let hit = stage.world.cast_ray(from, down, &QueryFilter::default()).unwrap()?;
    Some((stage.local_place(hit.position).y, hit))
}

/// For cases that build their own shapes.
fn shaped() -> Runs {
    runs().made_of(MadeOf::Solids)
}

#[test]
fn every_kind_is_landed_on_and_named_in_the_state() {
    let hull: Vec<Vec3> = [square(1.0), square(-1.0)].concat().into_iter().map(plain).collect();
    let kinds = [
        (Shape::cuboid(Vec3::new(1.0, 1.0, 1.0)).unwrap(), ZERO, NO_TRIANGLE),
        (Shape::sphere(1.0).unwrap(), ZERO, NO_TRIANGLE),
        (Shape::capsule(0.5, 2.0).unwrap(), ZERO, NO_TRIANGLE),
        (Shape::cylinder(0.5, 2.0).unwrap(), ZERO, NO_TRIANGLE),
        (Shape::hull(&hull).unwrap(), ZERO, NO_TRIANGLE),
        (Shape::plane(), Y, NO_TRIANGLE),
        (mesh_shape(&square(1.0), &QUAD), X * -0.5, 1),
        (heightfield(0, 3, &[1.0; 9], &[]), v(-1.2, 0.0, -0.8), 3),
    ];
    shaped().each(|stage| {
        for (shape, at, triangle) in &kinds {
            let stage = &mut Stage::new(stage.setup);
            let collider = stage.add(shape, *at, LEVEL, |desc| desc.user_data = 1 << 60);
            let hero = stage.spawn(Y * 3.0);
            stage.wait(1.5);
            assert_at(stage.at(hero), Y * (1.0 + SKIN), MM);
            let state = stage.see(hero).state;
            assert_eq!((state.ground_collider, state.ground_user_data), (collider, 1 << 60));
            assert_eq!(state.ground_triangle, *triangle, "on {at}");
            assert_eq!(below(stage, 0.0, 0.0).unwrap().1.character, hero);
        }
    });
}

#[test]
fn every_solid_blocks_at_its_scaled_size_and_expels_from_its_inside() {
    let hull: Vec<Vec3> = [square(1.0), square(-1.0)].concat().into_iter().map(plain).collect();
    // With how far each reaches along X once scaled by (-2, 3, 2.5).
    let kinds = [
        (Shape::cuboid(Vec3::new(1.0, 1.0, 1.0)).unwrap(), 2.0),
        (Shape::sphere(1.0).unwrap(), 3.0),
        (Shape::capsule(0.5, 2.0).unwrap(), 1.25),
        (Shape::cylinder(0.5, 2.0).unwrap(), 1.25),
        (Shape::hull(&hull).unwrap(), 2.0),
    ];
    shaped().each(|stage| {
        for (shape, reach) in &kinds {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.add(shape, Y, LEVEL, |desc| desc.scale = Vec3::new(-2.0, 3.0, 2.5));
            let (walker, buried) = (stage.spawn(X * -5.0), stage.spawn(X * (reach - 0.4)));
            stage.walk(walker, X * 4.0);
            stage.until(2.0, |stage| stage.see(walker).has(STATE_ON_WALL));
            assert_at(stage.at(walker), v(-reach - RADIUS - SKIN, SKIN, 0.0), MM);
            assert_at(stage.at(buried), v(reach + RADIUS + SKIN, SKIN, 0.0), MM);
        }
    });
}

#[test]
fn a_walker_slides_round_a_pillar() {
    shaped().each(|stage| {
        for shape in [Shape::cylinder(1.0, 9.0).unwrap(), Shape::capsule(1.0, 9.0).unwrap()] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.add(&shape, ZERO, LEVEL, |_| ());
            let hero = stage.spawn(v(-2.0, 0.0, 0.3));
            stage.walk(hero, X * 4.0);
            stage.until(2.0, |stage| {
                assert!(stage.at(hero).with_y(0.0).length() > 1.0 + RADIUS + SKIN - MM);
                stage.at(hero).x > 1.0
            });
            assert_near(stage.at(hero).z, 1.0 + RADIUS + SKIN, 0.02);
        }
    });
}

#[test]
fn a_one_sided_mesh_blocks_only_from_its_front_even_when_mirrored() {
    shaped().each(|stage| {
        for (flags, scale, front) in [
            (0, v(1.0, 1.0, 1.0), 0.0),
            (COLLIDER_ONE_SIDED, v(1.0, 1.0, 1.0), 1.0),
            (COLLIDER_ONE_SIDED, v(-1.0, 1.0, 1.0), 1.0),
            (COLLIDER_ONE_SIDED, v(1.0, -1.0, 1.0), -1.0),
        ] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            let wall = mesh_shape(&square(0.0), &QUAD);
            stage.add(&wall, ZERO, turn(Z, -90.0), |desc| (desc.flags, desc.scale) = (flags, plain(scale * 4.0)));
            for side in [1.0, -1.0] {
                let hero = stage.spawn(v(2.0 * side, 0.0, side));
                stage.walk(hero, X * -4.0 * side);
                stage.wait(1.0);
                let (from, way) = (stage.place(v(side, 3.0, 0.0)), stage.vector(X * -2.0 * side));
                let hit = stage.world.cast_ray(from, way, &QueryFilter::default()).unwrap();
                assert_eq!(hit.is_some(), side != -front);
                if let Some(hit) = hit {
                    assert_at(stage.local_vector(hit.normal), X * side, 1e-5);
                    assert_near(stage.at(hero).x * side, RADIUS + SKIN, MM);
                } else {
                    assert!(stage.at(hero).x * side <= -2.0 + MM);
                }
            }
        }
    });
}

#[test]
fn a_scaled_ramp_has_the_slope_that_it_is_drawn_with() {
    shaped().each(|stage| {
        let corners = square(0.0).map(|corner| corner.with_y(corner.x));
        let ramp = mesh_shape(&corners, &QUAD);
        stage.add(&ramp, ZERO, LEVEL, |desc| desc.scale = plain(v(-10.0, -10.0 * tan(30.0), 5.0)));
        let hero = stage.spawn(on_slope(30.0, 0.0));
        stage.walk(hero, X * 4.0);
        stage.wait(1.0);
        assert_at(stage.at(hero), on_slope(30.0, 4.0) + Y * SKIN, MM);
        assert_at(stage.local_vector(stage.see(hero).state.ground_normal), slope_normal(30.0), 1e-4);
    });
}

#[test]
fn a_heightfield_is_row_major_and_split_along_either_diagonal() {
    shaped().rates(&[60]).by(Drive::Tick).each(|stage| {
        for flags in [0, HEIGHTFIELD_FLIP_DIAGONAL] {
            let stage = &mut Stage::new(stage.setup);
            let mut desc = HeightfieldDesc::default();
            (desc.flags, desc.columns, desc.rows, desc.spacing_x, desc.spacing_z) = (flags, 3, 2, 2.0, 4.0);
            // Only the sample at x = 4, z = 4 is raised.
            let field = Shape::heightfield(&desc, &[0.0, 0.0, 0.0, 0.0, 0.0, 1.0], &[]).unwrap();
            stage.add(&field, ZERO, LEVEL, |_| ());
            for (across, along) in [(0.5, 0.2), (0.5, 0.8), (0.9, 0.6), (0.1, 0.6)] {
                let (height, hit) = below(stage, 2.0 + 2.0 * across, 4.0 * along).unwrap();
                let (expected, high) = match flags {
                    0 => (f64::min(across, along), along > across),
                    _ => (f64::max(0.0, across + along - 1.0), across + along > 1.0),
                };
                assert_near(height, expected, 0.1 * MM);
                assert_eq!(hit.triangle, 2 + u32::from(high));
            }
            assert!(below(stage, 4.1, 1.0).is_none() && below(stage, 1.0, 4.1).is_none());
        }
    });
}

#[test]
fn holes_in_a_heightfield_are_fallen_through() {
    shaped().each(|stage| {
        for flags in [0, HEIGHTFIELD_FLIP_DIAGONAL] {
            let stage = &mut Stage::new(stage.setup);
            let holes = [0, HOLE_CELL, HOLE_LOW_TRIANGLE, HOLE_HIGH_TRIANGLE];
            let field = heightfield(flags, 3, &[0.0; 9], &holes);
            stage.add(&field, ZERO, LEVEL, |desc| desc.scale = Vec3::new(4.0, 1.0, 4.0));
            let halves = (0..4).flat_map(|cell| [(cell, HOLE_LOW_TRIANGLE, 0.8), (cell, HOLE_HIGH_TRIANGLE, 3.2)]);
            let drop = |(cell, half, z): (usize, u8, f64)| {
                let on = v((cell % 2) as f64 * 4.0 + 2.0, 0.5, (cell / 2) as f64 * 4.0 + z);
                (stage.spawn(on), holes[cell] != HOLE_CELL && holes[cell] != half)
            };
            let dropped: Vec<_> = halves.map(drop).collect();
            stage.wait(1.0);
            dropped.into_iter().for_each(|(character, held)| assert_eq!(stage.see(character).grounded, held));
        }
    });
}

#[test]
fn one_mesh_serves_many_colliders_and_worlds_and_outlives_its_shape() {
    let tile = mesh_shape(&square(0.0), &QUAD);
    let stages = [0.0, 5.0].map(|base| {
        let mut stage = Stage::new(Setup::default());
        let place = |index: u32| v(2.0 * f64::from(index), base + 0.1 * f64::from(index), 0.0);
        let tiles: Vec<_> = (0..10).map(|index| stage.add(&tile, place(index), LEVEL, |_| ())).collect();
        (stage, base, tiles)
    });
    drop(tile);
    for (mut stage, base, tiles) in stages {
        stage.world.destroy_collider(tiles[0]).unwrap();
        let hero = stage.spawn(v(2.0, base + 0.1, 0.0));
        stage.walk(hero, X * 4.0);
        stage.wait(4.0);
        assert_at(stage.at(hero), v(18.0, base + 0.9 + SKIN, 0.0), 0.01);
        assert_eq!(stage.see(hero).state.ground_collider, tiles[9]);
    }
}

#[test]
fn a_messy_mesh_is_walked_like_a_clean_one() {
    shaped().each(|stage| {
        let [a, b, c, d] = square(0.0).map(|corner| corner * 5.0);
        // Unwelded: a point, a line, a sliver, a duplicate wound the other way, and two good triangles.
        let soup = [a, a, a, a, ZERO, c, a, c, Z * 1e-7, a, c, b, a, b, c, a, c, d];
        let floor = mesh_shape(&soup, &(0..18).collect::<Vec<_>>());
        stage.add(&floor, ZERO, LEVEL, |desc| {
            desc.rotation = <[f32; 4]>::from(desc.rotation).map(|part| part * 1.02).into();
        });
        let hero = stage.spawn(X * -4.0);
        stage.walk(hero, X * 4.0);
        stage.run(2.0, |stage| assert_eq!(stage.see(hero).state.flags, STATE_GROUNDED));
        assert_at(stage.at(hero), v(4.0, SKIN, 0.0), 0.1 * MM);
        assert_eq!(stage.see(hero).state.ground_triangle, 5);
    });
}

#[test]
fn only_colliders_on_its_mask_block_a_character() {
    runs().each(|stage| {
        stage.floor();
        for (x, layers) in [(1.0, 1 << 63), (2.0, 1 << 40)] {
            let wall = stage.block(v(x, 0.0, -5.0), v(x + 0.1, 3.0, 5.0));
            stage.change_collider(wall, |desc| desc.layers = layers);
        }
        let hero = stage.spawn_with(ZERO, |desc| desc.mask = 1 | 1 << 40);
        stage.walk(hero, X * 4.0);
        stage.wait(1.0);
        assert_near(stage.at(hero).x, 2.0 - RADIUS - SKIN, MM);
        stage.change_character(hero, |desc| desc.mask = 1);
        stage.tick();
        assert_near(stage.see(hero).moved.x, 4.0 * stage.dt, 0.1 * MM);
    });
}

#[test]
fn a_resting_character_sees_its_floor_go_at_once() {
    let removals: [fn(&mut Stage, Collider); 5] = [
        |stage, floor| stage.world.destroy_collider(floor).unwrap(),
        |stage, floor| stage.world.set_collider_enabled(floor, false).unwrap(),
        |stage, floor| stage.flag(floor, COLLIDER_TRIGGER),
        |stage, floor| stage.change_collider(floor, |desc| desc.layers = 0),
        |stage, floor| stage.change_collider(floor, |desc| desc.position.x += 900.0),
    ];
    runs().each(|stage| {
        for remove in removals {
            let stage = &mut Stage::new(stage.setup);
            let floor = stage.block(v(-2.0, -1.0, -2.0), v(2.0, 0.0, 2.0));
            let hero = stage.spawn(ZERO);
            stage.wait(0.3);
            assert!(below(stage, 1.0, 1.0).is_some());
            remove(stage, floor);
            assert!(below(stage, 1.0, 1.0).is_none());
            stage.tick();
            assert!(!stage.see(hero).grounded && stage.see(hero).moved.y < 0.0);
        }
    });
}

#[test]
fn a_new_or_enabled_or_grown_wall_blocks_the_very_next_move() {
    runs().speeds(&[30.0]).each(|stage| {
        stage.floor();
        let hero = stage.spawn(ZERO);
        stage.wait(0.2);
        stage.walk(hero, X * 30.0);
        let assert_stopped_at = |stage: &mut Stage, x: f64| {
            stage.tick();
            assert_near(stage.at(hero).x, x - RADIUS - SKIN, MM);
        };
        let wall = stage.block(v(0.4, 0.0, -1.0), v(0.6, 2.0, 1.0));
        assert_stopped_at(stage, 0.4);
        stage.change_collider(wall, |desc| desc.scale.x = 0.5);
        assert_stopped_at(stage, 0.45);
        stage.world.set_collider_enabled(wall, false).unwrap();
        let further = stage.place(v(0.55, 1.0, 0.0));
        stage.change_collider(wall, |desc| desc.position = further);
        stage.world.set_collider_enabled(wall, true).unwrap();
        assert_stopped_at(stage, 0.5);
    });
}

#[test]
fn a_one_way_platform_is_jumped_through_walked_through_and_stood_on() {
    runs().each(|stage| {
        stage.floor();
        let platform = stage.block(v(1.0, 0.7, -5.0), v(9.0, 0.9, 5.0));
        // The underside of a two-sided mesh would be a second floor.
        stage.flag(platform, COLLIDER_ONE_WAY | COLLIDER_ONE_SIDED);
        let hero = stage.spawn(ZERO);
        stage.walk(hero, X * 4.0);
        stage.wait(1.0);
        assert_at(stage.at(hero), v(4.0, SKIN, 0.0), MM);
        stage.walk(hero, ZERO);
        stage.jump(hero);
        stage.run(1.5, |stage| assert!(!stage.see(hero).has(STATE_ON_CEILING | STATE_STUCK)));
        assert_at(stage.at(hero), v(4.0, 0.9 + SKIN, 0.0), MM);
        assert_eq!(stage.see(hero).state.ground_collider, platform);

        // It is dropped through by ignoring it for a moment.
        stage.world.ignore_collider(hero, platform, true).unwrap();
        stage.wait(0.2);
        stage.world.ignore_collider(hero, platform, false).unwrap();
        stage.wait(1.0);
        assert_at(stage.at(hero), v(4.0, SKIN, 0.0), MM);
    });
}

#[test]
fn a_one_way_platform_stops_the_fastest_fall_and_lifts_its_rider() {
    runs().each(|stage| {
        let platform = stage.block(v(-2.0, -0.02, -2.0), v(2.0, 0.0, 2.0));
        stage.flag(platform, COLLIDER_ONE_WAY);
        let hero = stage.spawn(Y * 7.0);
        stage.world.set_velocity(hero, stage.vector(-Y * 300.0)).unwrap();
        stage.wait(0.2);
        for tick in 1..=30 {
            stage.pose(platform, Y * (0.1 * f64::from(tick) - 0.01), LEVEL);
            stage.tick();
            assert_at(stage.at(hero), Y * (0.1 * f64::from(tick) + SKIN), MM);
        }
    });
}

#[test]
fn an_exception_lets_one_character_through_one_collider() {
    runs().each(|stage| {
        stage.floor();
        let [near, _] = [1.0, 2.0].map(|x| stage.block(v(x, 0.0, -5.0), v(x + 0.1, 3.0, 5.0)));
        let (ghost, other) = (stage.spawn(ZERO), stage.spawn(Z * 2.0));
        stage.world.ignore_collider(ghost, near, true).unwrap();
        stage.walk(ghost, X * 4.0);
        stage.walk(other, X * 4.0);
        stage.wait(1.0);
        assert_near(stage.at(ghost).x, 2.0 - RADIUS - SKIN, MM);
        assert_near(stage.at(other).x, 1.0 - RADIUS - SKIN, MM);
        stage.world.ignore_collider(ghost, near, false).unwrap();
        stage.walk(ghost, X * -4.0);
        stage.wait(1.0);
        assert_near(stage.at(ghost).x, 1.1 + RADIUS + SKIN, MM);
    });
}

#[test]
fn exceptions_outlast_many_others_that_come_and_go() {
    let (stage, mut snapshot) = (&mut Stage::new(Setup::default()), Snapshot::default());
    stage.floor();
    let walls: Vec<_> = (1..=200)
        .map(|x| f64::from(x) * 0.01 + 1.0)
        .map(|x| stage.block(v(x, 0.0, -5.0), v(x + 0.005, 3.0, 5.0)))
        .collect();
    let ghost = stage.spawn(ZERO);
    for &wall in walls.iter().rev() {
        stage.world.ignore_collider(ghost, wall, true).unwrap();
        let passing = stage.block(Z * 50.0, Z * 50.0 + 1.0);
        stage.world.ignore_collider(ghost, passing, true).unwrap();
        stage.world.destroy_collider(passing).unwrap();
    }
    stage.world.ignore_collider(ghost, walls[199], false).unwrap();
    stage.world.save(&mut snapshot);
    stage.world.ignore_collider(ghost, walls[0], false).unwrap();
    stage.world.restore(&snapshot).unwrap();
    stage.walk(ghost, X * 4.0);
    stage.wait(1.0);
    assert_near(stage.at(ghost).x, 3.0 - RADIUS - SKIN, MM);
}
