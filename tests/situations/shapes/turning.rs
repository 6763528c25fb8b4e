//! Facing, and turns that are swept.

use super::*;

fn turning(desc: &mut CharacterDesc) {
    desc.turn_speed_degrees = 90.0;
}

#[test]
fn it_turns_towards_its_travel_at_its_rate() {
    runs().each(|stage| {
        stage.floor();
        let (car, capsule) = (stage.spawn_body(&car(), ZERO, turning), stage.spawn_with(X * 10.0, turning));
        stage.world.set_facing(capsule, stage.vector(X)).unwrap();
        [car, capsule].into_iter().for_each(|it| stage.walk(it, Z));
        stage.wait(0.5);
        for it in [car, capsule] {
            assert_at(stage.facing(it), (X + Z).normalize(), MM);
            assert_near(stage.see(it).state.turned, -90_f64.to_radians() * stage.dt, 1e-5);
        }
        stage.wait(1.0);
        assert_at(stage.facing(car), Z, 1e-5);
        assert_at(stage.at(car), v(0.0, SKIN, 1.5), MM);
    });
}

#[test]
fn a_turn_beside_a_wall_shifts_it_and_never_enters() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(-30.0, 0.0, 1.2), v(30.0, 3.0, 1.21));
        let it = stage.spawn_body(&car(), ZERO, turning);
        stage.walk(it, Z * -0.01);
        stage.run(1.5, |stage| assert!(stage.car_corners(it).iter().all(|corner| corner.z < 1.2 - SKIN + MM)));
        assert_at(stage.facing(it), -Z, 1e-5);
        // Its diagonal has swept past.
        assert_near(stage.at(it).z, 1.2 - SKIN - 5_f64.sqrt(), 0.02);
    });
}

#[test]
fn a_turn_stops_in_a_corridor_that_is_too_narrow() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(-30.0, 0.0, 1.5), v(30.0, 3.0, 1.51));
        stage.block(v(-30.0, 0.0, -1.51), v(30.0, 3.0, -1.5));
        let it = stage.spawn_body(&car(), ZERO, |_| ());
        stage.world.turn(it, stage.vector(v(-1.0, 0.0, 0.1))).unwrap();
        // Its width across the corridor is 2 cos a + 4 sin a.
        let most = ((3.0 - 2.0 * SKIN) / 20_f64.sqrt()).asin() - 0.5_f64.atan();
        assert_near(stage.facing(it).z.asin(), most, MM);
        stage.change_character(it, turning);
        stage.walk(it, Z);
        stage.wait(0.2);
        let at = stage.at(it);
        stage.run(0.5, |stage| assert_at(stage.at(it), at, MM));
        assert!(stage.car_corners(it).iter().all(|corner| corner.z.abs() < 1.5 - SKIN + MM));
    });
}

#[test]
fn a_thin_part_does_not_turn_through_a_thin_post() {
    let parts = [Part::capsule(0.3, 1.8).at(plain(Y * 0.9)), block_part(v(0.01, 0.01, 0.7), v(0.0, 1.4, 0.8))];
    let gunner = Body { name: "", shape: compound(&parts), nose: 1.5, side: 0.3 };
    runs().rates(&[60]).each(|stage| {
        stage.floor();
        stage.block(v(0.0, 0.0, 1.0), v(0.01, 3.0, 1.01));
        // A pen that lets its body go nowhere.
        for way in [X, -X, Z, -Z] {
            stage.turned_block(way * 0.82, v(0.5, 1.0, 0.5), LEVEL);
        }
        let it = stage.spawn_body(&gunner, ZERO, |_| ());
        stage.world.turn(it, stage.vector(v(-1.0, 0.0, 1.0))).unwrap();
        assert_between(stage.facing(it).x, 0.01, 0.05);
    });
}

#[test]
fn turning_on_a_slope_raises_and_lowers_it_on_the_spot() {
    runs().each(|stage| {
        stage.slope(30.0, 30.0);
        let it = stage.spawn_body(&car(), Y * (2.0 * tan(30.0) + 0.002), |_| ());
        stage.wait(0.2);
        for degrees in (1..=24).map(|step| 30.0 * f64::from(step)) {
            stage.world.turn(it, stage.vector(v(cos(degrees), 0.0, sin(degrees)))).unwrap();
            stage.tick();
            let uphill = 2.0 * cos(degrees).abs() + sin(degrees).abs();
            assert_at(stage.at(it), Y * (uphill * tan(30.0) + SKIN / cos(30.0)), MM);
            assert!(stage.see(it).grounded);
        }
    });
}

#[test]
fn platforms_turn_it_unless_told_not_to() {
    for (flags, degrees) in [(0, 90.0), (CHARACTER_NO_PLATFORM_TURN, 0.0)] {
        runs().each(|stage| {
            let deck = stage.block(v(-9.0, -0.2, -9.0), v(9.0, 0.0, 9.0));
            let it = stage.spawn_body(&car(), X * 3.0, |desc| desc.flags |= flags);
            drive(stage, deck, 1.0, |time| (Y * -0.1, turn(Y, 90.0 * time)), |_, _| ());
            assert_at(stage.at(it), v(0.0, SKIN, -3.0), MM);
            assert_at(stage.facing(it), turn(Y, degrees) * X, MM);
        });
    }
}

#[test]
fn a_facing_that_is_set_stays_and_the_body_is_freed() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(-30.0, 0.0, 1.2), v(30.0, 3.0, 2.0));
        let it = stage.spawn_body(&car(), ZERO, |_| ());
        stage.world.set_facing(it, stage.vector(Z)).unwrap();
        stage.tick();
        assert_at(stage.facing(it), Z, 1e-6);
        assert_at(stage.at(it), v(0.0, SKIN, 1.2 - 2.0 - SKIN), MM);
        assert!(stage.world.set_facing(it, stage.vector(Y)).unwrap_err().to_string().contains("not along"));
    });
}

#[test]
fn one_long_turn_does_not_cut_a_corner_through_a_post() {
    for degrees in (0..12).map(|step| 40.0 + f64::from(step)) {
        runs().rates(&[60]).each(|stage| {
            stage.floor();
            let post = v(cos(degrees), 0.0, sin(degrees)) * 2.19;
            stage.turned_block(post + Y, v(0.002, 1.0, 0.002), LEVEL);
            let it = stage.spawn_body(&car(), ZERO, |_| ());
            stage.world.turn(it, stage.vector(Z)).unwrap();
            assert!(stage.at(it).with_y(0.0).distance(post) > 5_f64.sqrt());
        });
    }
}

#[test]
fn a_turn_mounts_a_kerb_and_is_shifted_by_what_is_no_step() {
    for (height, step_mode, end) in [
        (0.02, STEP_CAST, Y * 0.02),
        (0.25, STEP_CAST, Y * 0.25),
        (0.25, STEP_OFF, Z * (1.2 - SKIN - 5_f64.sqrt())),
        (0.4, STEP_CAST, Z * (1.2 - SKIN - 5_f64.sqrt())),
    ] {
        runs().each(|stage| {
            stage.floor();
            stage.block(v(-30.0, 0.0, 1.2), v(30.0, height, 9.0));
            let it = stage.spawn_body(&car(), ZERO, |desc| desc.step_mode = step_mode);
            stage.world.turn(it, stage.vector(Z)).unwrap();
            stage.run(0.2, |stage| assert_at(stage.at(it), end + Y * SKIN, 5.0 * MM));
            assert_at(stage.facing(it), Z, 1e-5);
        });
    }
}

#[test]
fn the_guard_stops_a_turn_that_would_swing_its_last_leg_off_a_ledge() {
    runs().each(|stage| {
        stage.block(v(-9.0, -2.0, -9.0), v(1.0, 0.0, 9.0));
        let it = stage.spawn_body(&on_stilts(&[-0.9, 0.9]), ZERO, |desc| desc.flags |= CHARACTER_LEDGE_GUARD);
        stage.walk(it, X * 4.0);
        stage.wait(0.5);
        stage.walk(it, ZERO);
        stage.world.turn(it, stage.vector(Z)).unwrap();
        stage.run(0.5, |stage| assert_near(stage.at(it).y, SKIN, SKIN));
        assert_between(stage.facing(it).z, 0.9, 0.9999);
    });
}
