//! Up directions, flying and the lock to a plane.

use crate::fixture::*;

#[test]
fn a_lap_of_a_planet_passes_both_poles() {
    runs().made_of(MadeOf::Solids).each(|stage| {
        stage.add(&Shape::sphere(10.0).unwrap(), ZERO, DQuat::IDENTITY, |_| ());
        let hero = stage.spawn(Y * 10.0);
        let orbit = 10.0 + SKIN + RADIUS;
        let centre = |stage: &Stage| stage.at(hero) + stage.local_vector(stage.see(hero).state.up) * RADIUS;
        let mut lowest = 0.0_f64;
        for _ in 0..stage.ticks_in(std::f64::consts::TAU * orbit / 4.0) {
            let before = centre(stage);
            stage.world.set_character_gravity(hero, stage.vector(before.normalize() * -GRAVITY)).unwrap();
            stage.walk(hero, before.normalize().cross(Z) * 4.0);
            stage.tick();
            assert!(stage.see(hero).grounded);
            assert_near(centre(stage).length(), orbit, MM);
            assert_near(centre(stage).distance(before) / stage.dt, 4.0, 0.04);
            assert_at(stage.local_vector(stage.see(hero).state.up), before.normalize(), 1e-5);
            lowest = lowest.min(centre(stage).y);
        }
        assert_near(lowest, -orbit, 0.01);
        assert_at(centre(stage), Y * orbit, 4.0 * stage.dt);
    });
}

#[test]
fn each_character_can_have_its_own_gravity() {
    runs().each(|stage| {
        let (floor, ceiling) = (stage.floor(), stage.block(v(-9.0, 4.0, -9.0), v(9.0, 5.0, 9.0)));
        let (plain, upturned) = (stage.spawn(Y), stage.spawn(v(2.0, 2.0, 0.0)));
        stage.world.set_character_gravity(upturned, stage.vector(Y * GRAVITY)).unwrap();
        stage.wait(1.0);
        assert_eq!(stage.see(plain).state.ground_collider, floor);
        assert_eq!(stage.see(upturned).state.ground_collider, ceiling);
        assert_at(stage.at(upturned), v(2.0, 4.0 - SKIN, 0.0), MM);
    });
}

#[test]
fn a_change_of_the_worlds_gravity_wakes_a_resting_character() {
    runs().by(Drive::Tick).each(|stage| {
        stage.floor();
        let up = stage.vector(Y);
        let hero = stage.spawn_with(ZERO, |desc| desc.up = up);
        stage.wait(0.5);
        stage.world.set_gravity(stage.vector(Y * 2.0)).unwrap();
        stage.wait(1.0);
        assert_at(stage.at(hero), Y * (1.0 + SKIN), MM);
        assert_at(stage.local_vector(stage.see(hero).state.up), Y, 1e-6);
    });
}

#[test]
fn a_flier_goes_where_it_wishes_and_never_stands() {
    runs().each(|stage| {
        stage.floor();
        let hero = stage.spawn_with(Y, |desc| desc.flags |= CHARACTER_FLYING);
        stage.run(0.5, |stage| assert_at(stage.at(hero), Y * (1.0 + SKIN), 1e-5));
        stage.walk(hero, v(1.0, 2.0, 3.0));
        stage.wait(1.0);
        assert_at(stage.at(hero), v(1.0, 3.0 + SKIN, 3.0), MM);
        stage.walk(hero, v(2.0, -6.0, 0.0));
        stage.run(1.0, |stage| assert!(!stage.see(hero).grounded));
        assert_at(stage.at(hero), v(3.0, SKIN, 3.0), MM);
        assert!(stage.see(hero).has(STATE_ON_WALL));
    });
}

#[test]
fn nothing_takes_a_locked_character_out_of_its_plane() {
    runs().each(|stage| {
        stage.floor();
        stage.stairs(1.0, 2, 0.2, 0.3);
        // A ramp that leans sideways, and a wall that would turn it aside.
        stage.turned_block(v(4.0, 0.4, 0.0), v(1.0, 0.1, 1.0), turn(X, 25.0));
        stage.turned_block(v(8.0, 2.0, 0.0), v(0.5, 2.0, 3.0), turn(Y, 45.0));
        let axis = stage.vector(Z);
        let hero = stage.spawn_with(ZERO, |desc| desc.locked_axis = axis);
        stage.walk(hero, v(4.0, 0.0, 2.0));
        stage.run(4.0, |stage| {
            assert_near(stage.at(hero).z, 0.0, 0.1 * MM);
            assert_near(stage.see(hero).velocity.z, 0.0, 1e-4);
        });
        assert_at(stage.at(hero), v(8.0 - (0.5 + RADIUS + SKIN) / cos(45.0), 0.4 + SKIN, 0.0), 2.0 * MM);
    });
}

#[test]
fn a_character_locked_along_up_slides_as_in_a_top_down_game() {
    runs().each(|stage| {
        stage.block(v(1.0, -5.0, -9.0), v(2.0, 5.0, 9.0));
        let axis = stage.vector(Y);
        let hero = stage.spawn_with(ZERO, |desc| desc.locked_axis = axis);
        stage.walk(hero, v(3.0, 0.0, 3.0));
        stage.wait(1.0);
        assert_at(stage.at(hero), v(1.0 - RADIUS - SKIN, SKIN, 3.0), MM);
    });
}
