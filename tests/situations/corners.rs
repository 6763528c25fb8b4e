//! Corners, wedges, and getting out of overlap.

use crate::fixture::*;

/// A wall 20 m long and 3 m high whose face passes through the origin.
fn wall_facing(stage: &mut Stage, degrees: f64) {
    stage.turned_block(heading(degrees) * -0.5 + Y * 1.5, v(0.5, 1.5, 10.0), turn(Y, -degrees));
}

/// Four faces of this steepness that meet at the origin. Returns how high a character rests in them.
fn funnel(stage: &mut Stage, degrees: f64) -> f64 {
    for side in [0.0, 90.0, 180.0, 270.0] {
        let rotation = turn(Y, side) * turn(Z, degrees);
        stage.turned_block(rotation * Y * -0.5, v(8.0, 0.5, 8.0), rotation);
    }
    (RADIUS + SKIN) / cos(degrees) - RADIUS
}

#[test]
fn an_inside_corner_is_still_and_is_left_at_full_speed() {
    runs().each(|stage| {
        for opening in [10.0, 30.0, 60.0, 90.0, 120.0, 170.0] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            wall_facing(stage, 90.0 + opening / 2.0);
            wall_facing(stage, -90.0 - opening / 2.0);
            let rest = v(-(RADIUS + SKIN) / sin(opening / 2.0), SKIN, 0.0);
            let hero = stage.spawn(X * (rest.x - 1.0));
            stage.walk(hero, X * 4.0);
            stage.wait(0.5);
            assert_at(stage.at(hero), rest, MM / sin(opening / 2.0));
            for _ in 0..300 {
                stage.tick();
                assert_at(stage.see(hero).moved, ZERO, 0.1 * MM);
            }
            assert_at(stage.at(hero), rest, MM / sin(opening / 2.0));
            stage.walk(hero, -X * 4.0);
            stage.tick();
            assert_at(stage.see(hero).moved, -X * 4.0 * stage.dt, 0.1 * MM);
        }
    });
}

#[test]
fn a_sloping_ceiling_stops_a_walker_dead() {
    runs().each(|stage| {
        stage.floor();
        stage.turned_block(turn(Z, -15.0) * Y * 0.5, v(20.0, 0.5, 5.0), turn(Z, -15.0));
        let hero = stage.spawn(-X * 9.0);
        stage.walk(hero, X * 4.0);
        stage.wait(1.0);
        let x = -((SKIN + HEIGHT - RADIUS) * cos(15.0) + RADIUS + SKIN) / sin(15.0);
        stage.run(2.0, |stage| {
            assert_at(stage.at(hero), v(x, SKIN, 0.0), 4.0 * MM);
            assert_at(stage.see(hero).moved, ZERO, 0.1 * MM);
            assert!(stage.see(hero).grounded);
        });
    });
}

#[test]
fn teleported_into_a_steep_funnel_it_is_freed_and_can_jump() {
    runs().each(|stage| {
        let rest = funnel(stage, 60.0);
        let hero = stage.spawn(Y * 5.0);
        stage.world.teleport(hero, stage.place(Y * ((RADIUS - 0.05) / cos(60.0) - RADIUS))).unwrap();
        for tick in 1..30 {
            stage.tick();
            assert!(tick < 10 || (stage.at(hero).y + RADIUS) * cos(60.0) > RADIUS - MM);
        }
        assert_at(stage.at(hero), Y * rest, 3.0 * MM);
        stage.jump(hero);
        stage.until(1.0, |stage| stage.at(hero).y > rest + 1.0);
    });
}

#[test]
fn a_fall_into_a_steep_funnel_comes_to_rest() {
    runs().each(|stage| {
        let rest = funnel(stage, 65.0);
        let hero = stage.spawn(v(0.7, 4.0, 0.4));
        stage.wait(3.0);
        stage.run(1.0, |stage| {
            assert_at(stage.at(hero), Y * rest, 3.0 * MM);
            assert_at(stage.see(hero).moved, ZERO, 0.1 * MM);
            assert!(stage.see(hero).grounded);
        });
    });
}

#[test]
fn overlap_is_undone_by_the_shortest_way_and_gives_no_velocity() {
    runs().each(|stage| {
        stage.floor();
        wall_facing(stage, 180.0);
        let hero = stage.spawn(v(-0.1, -0.15, 0.0));
        stage.run(0.3, |stage| assert_at(stage.see(hero).velocity.with_y(0.0), ZERO, 1e-4));
        assert_at(stage.at(hero), v(-RADIUS - SKIN, SKIN, 0.0), MM);
        assert!(stage.see(hero).grounded && !stage.see(hero).has(STATE_STUCK));
    });
}

#[test]
fn with_no_room_it_is_reported_stuck_and_stays_between_the_walls() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(0.2, 0.0, -20.0), v(5.0, 20.0, 20.0));
        stage.block(v(-5.0, 0.0, -20.0), v(-0.2, 20.0, 20.0));
        let hero = stage.spawn(ZERO);
        stage.run(0.5, |stage| {
            assert!(stage.see(hero).has(STATE_STUCK));
            assert_at(stage.at(hero), Y * SKIN, 0.12);
        });
    });
}

#[test]
fn from_between_two_edges_it_is_pushed_only_until_it_clears_them() {
    runs().each(|stage| {
        for (half_gap, past) in [(0.5, 0.1), (0.8, 0.1), (0.9, 0.03), (0.9, 0.2)] {
            let stage = &mut Stage::new(stage.setup);
            let (clearance, side) = (RADIUS + SKIN, half_gap * RADIUS);
            stage.floor();
            stage.block(v(-5.0, 0.0, side), v(0.0, 3.0, 5.0));
            stage.block(v(-5.0, 0.0, -5.0), v(0.0, 3.0, -side));
            let hero = stage.spawn(v(past * RADIUS, 0.0, 0.0));
            stage.wait(0.3);
            assert_at(stage.at(hero), v((clearance * clearance - side * side).sqrt(), SKIN, 0.0), 0.021);
        }
    });
}
