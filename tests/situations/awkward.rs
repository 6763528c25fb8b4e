//! What a game should not do, and will.

use crate::fixture::*;

fn once() -> Runs {
    runs().rates(&[60]).up(Up::Y)
}

#[test]
fn a_thousand_on_one_spot_stay_on_the_floor_and_spread_out() {
    once().made_of(MadeOf::Solids).by(Drive::Tick).each(|stage| {
        stage.floor();
        let mut desc = CharacterDesc::default();
        desc.position = stage.place(Y * SKIN);
        let cast: Vec<_> = (0..1000).map(|_| stage.world.create_character(&desc).unwrap()).collect();
        stage.wait(1.0);
        let places: Vec<DVec3> = cast.iter().map(|&character| stage.at(character)).collect();
        places.iter().for_each(|place| assert_near(place.y, SKIN, MM));
        // They part at no more than 2 m/s.
        assert_between(places.iter().map(|place| place.length()).fold(0.0, f64::max), 1.5, 2.01);
    });
}

#[test]
fn it_walks_over_fifty_thousand_tiny_triangles() {
    once().made_of(MadeOf::Triangles).each(|stage| {
        // 5 mm cells, so its skin reaches thousands at once.
        const SIDE: u32 = 160;
        let place = |index: u32| v(f64::from(index % SIDE) - 80.0, 0.0, f64::from(index / SIDE) - 80.0) * 0.005;
        let cells = (0..SIDE * (SIDE - 1)).filter(|cell| cell % SIDE < SIDE - 1);
        let indices: Vec<u32> = cells.flat_map(|a| [a, a + SIDE, a + 1, a + 1, a + SIDE, a + SIDE + 1]).collect();
        assert!(indices.len() > 3 * 50_000);
        stage.mesh(&(0..SIDE * SIDE).map(place).collect::<Vec<_>>(), &indices);
        let hero = stage.spawn(v(-0.3, 0.0, 0.0));
        stage.walk(hero, X * 1.2);
        stage.run(0.5, |stage| assert!(stage.see(hero).grounded));
        assert_at(stage.at(hero), v(0.3, SKIN, 0.0), MM);
    });
}

#[test]
fn it_slides_along_a_triangle_ten_kilometres_long() {
    once().made_of(MadeOf::Triangles).each(|stage| {
        stage.floor();
        stage.mesh(&[v(-5000.0, -1.0, 1.0), v(5000.0, -1.0, 1.0), v(0.0, 4.0, 1.0)], &[0, 1, 2]);
        let hero = stage.spawn(ZERO);
        stage.walk(hero, v(3.0, 0.0, 3.0));
        stage.wait(2.0);
        assert_at(stage.at(hero), v(6.0, SKIN, 1.0 - RADIUS - SKIN), 2.0 * MM);
    });
}

#[test]
fn ticks_of_a_second_climb_stairs_and_stop_at_a_wall() {
    runs().rates(&[1]).each(|stage| {
        stage.floor();
        stage.stairs(2.0, 8, 0.2, 0.3);
        stage.block(v(10.0, 0.0, -5.0), v(10.02, 9.0, 5.0));
        let hero = stage.spawn(ZERO);
        stage.walk(hero, X * 4.0);
        stage.run(4.0, |stage| assert!(stage.see(hero).grounded));
        assert_at(stage.at(hero), v(10.0 - RADIUS - SKIN, 1.6 + SKIN, 0.0), 2.0 * MM);
    });
}

#[test]
fn a_level_a_hundred_kilometres_out_is_walked_as_at_the_origin() {
    once().each(|stage| {
        stage.origin = v(1e5, -1e5, 1e5);
        stage.floor();
        stage.stairs(2.0, 8, 0.2, 0.3);
        let hero = stage.spawn(ZERO);
        stage.walk(hero, X * 4.0);
        stage.run(2.0, |stage| assert!(stage.see(hero).grounded));
        assert_near(stage.at(hero).y, 1.6 + SKIN, MM);
        stage.run(1.0, |stage| assert_at(stage.see(hero).moved, X * 4.0 * stage.dt, 0.01 * MM));
    });
}

#[test]
fn an_endless_fall_stops_at_the_edge_of_the_world() {
    let (mut world, limits) = (World::new(&WorldDesc::default()).unwrap(), Limits::get());
    world.set_gravity(Vec3::new(0.0, -limits.speed, 0.0)).unwrap();
    let mut desc = CharacterDesc::default();
    desc.terminal_speed = limits.speed;
    let cast = [0, CHARACTER_FORCE_DRIVEN, 0].map(|flags| {
        (desc.flags, desc.mask) = (flags, 0);
        world.create_character(&desc).unwrap()
    });
    world.start_crawling(cast[2], &CrawlerDesc::default()).unwrap();
    world.teleport(cast[1], Position::new(1e8, 1e5 - limits.coordinate, 0.0)).unwrap();
    for tick in 0..1100 {
        world.tick(limits.dt).unwrap();
        if tick == 40 {
            assert_eq!(world.state(cast[1]).unwrap().position.y, -limits.coordinate);
            world.destroy_character(cast[1]).unwrap();
        }
    }
    for state in [cast[0], cast[2]].map(|character| world.state(character).unwrap()) {
        assert_eq!((state.position.y, state.flags & STATE_GROUNDED), (-limits.coordinate, 0));
        assert_between(-state.velocity.y, 0.0, limits.speed.into());
    }
}

#[test]
fn a_hull_of_the_most_points_is_built_with_all_of_them_on_it() {
    let count = Limits::get().hull_points;
    let rim =
        |index: u32| heading(360.0 * f64::from(index / 2) / f64::from(count / 2)) * 50.0 - Y * f64::from(index % 2);
    let drum = Shape::hull(&(0..count).map(rim).map(plain).collect::<Vec<_>>()).unwrap();
    let mut stage = Stage::new(Setup::default());
    stage.add(&drum, ZERO, DQuat::IDENTITY, |_| ());
    let hero = stage.spawn(v(20.0, 0.0, 20.0));
    stage.wait(0.1);
    assert_at(stage.at(hero), v(20.0, SKIN, 20.0), MM);
}
