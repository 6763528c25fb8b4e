//! Steps and stairs.

use crate::fixture::*;

/// A ledge from x = 1 on, and a character at the origin who walks at it.
fn ledge(stage: &mut Stage, height: f64, change: impl FnOnce(&mut CharacterDesc)) -> (Collider, Character) {
    stage.floor();
    let ledge = stage.block(v(1.0, -1.0, -40.0), v(40.0, height, 40.0));
    let hero = stage.spawn_with(ZERO, change);
    stage.walk(hero, X * stage.speed);
    (ledge, hero)
}

#[track_caller]
fn assert_climbs(stage: &mut Stage, hero: Character, height: f64) {
    stage.until(4.0 / stage.speed, |stage| {
        assert!(stage.see(hero).grounded);
        stage.at(hero).x > 2.0
    });
    assert_near(stage.at(hero).y, height + SKIN, MM);
}

#[track_caller]
fn assert_blocked(stage: &mut Stage, hero: Character) {
    stage.run(1.0 + 2.0 / stage.speed, |stage| assert_near(stage.at(hero).y, SKIN, MM));
    assert_between(stage.at(hero).x, 0.5, 1.0);
    assert!(stage.see(hero).has(STATE_ON_WALL));
}

#[test]
fn stairs_take_as_long_at_any_tick_rate() {
    runs().rates(&[30, 60, 150, 240, 500]).speeds(&[0.2, 4.0]).each(|stage| {
        stage.floor();
        stage.stairs(0.5, 10, 0.2, 0.3);
        let hero = stage.spawn(ZERO);
        stage.walk(hero, X * stage.speed);
        let expected = 3.6 / stage.speed;
        let seconds = stage.until(2.0 * expected, |stage| stage.at(hero).x >= 3.6);
        assert_near(stage.at(hero).y, 2.0 + SKIN, MM);
        assert_near(seconds, expected, 0.05 * expected);
    });
}

#[test]
fn a_face_tilted_by_rounding_is_climbed_only_within_the_step_height() {
    runs().rates(&[30, 240]).each(|stage| {
        for (tilt, height) in [0.0, 1e-7, -1e-7].into_iter().flat_map(|tilt| [0.44, 0.46, 0.8].map(|h| (tilt, h))) {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.prism(&[(0.0, 0.0), (40.0, 0.0), (40.0, height), (tilt * height, height)], 5.0);
            let hero = stage.spawn_with(-X, |desc| (desc.radius, desc.step_height) = (0.45, 0.45));
            stage.walk(hero, X * 4.0);
            stage.wait(2.0);
            assert_near(stage.at(hero).y, if height < 0.45 { height } else { 0.0 } + SKIN, MM);
        }
    });
}

#[test]
fn the_step_height_is_exact_from_any_direction() {
    runs().speeds(&[0.5, 8.0]).each(|stage| {
        for degrees in [0.0, 55.0] {
            let (low, high) = (&mut Stage::new(stage.setup), &mut Stage::new(stage.setup));
            let (climber, blocked) = (ledge(low, 0.3, |_| ()).1, ledge(high, 0.305, |_| ()).1);
            low.walk(climber, heading(degrees) * stage.speed);
            high.walk(blocked, heading(degrees) * stage.speed);
            assert_climbs(low, climber, 0.3);
            assert_blocked(high, blocked);
        }
    });
}

#[test]
fn a_step_higher_than_the_radius_is_climbed() {
    runs().speeds(&[0.5, 4.0]).each(|stage| {
        let (_, hero) = ledge(stage, 0.6, |desc| desc.step_height = 0.6);
        assert_climbs(stage, hero, 0.6);
    });
}

#[test]
fn stepping_can_be_switched_off_on_a_live_character() {
    runs().each(|stage| {
        let (_, hero) = ledge(stage, 0.2, |desc| desc.step_mode = STEP_OFF);
        assert_blocked(stage, hero);
        stage.change_character(hero, |desc| desc.step_mode = STEP_CAST);
        assert_climbs(stage, hero, 0.2);
    });
}

#[test]
fn a_collider_that_is_never_a_step_blocks_however_low() {
    runs().each(|stage| {
        for height in [0.05, 0.2] {
            let stage = &mut Stage::new(stage.setup);
            let (ledge, hero) = ledge(stage, height, |_| ());
            stage.flag(ledge, COLLIDER_NEVER_STEP);
            assert_blocked(stage, hero);
        }
    });
}

#[test]
fn a_slanted_riser_is_climbed_only_within_the_step_height() {
    runs().speeds(&[1.0, 4.0]).each(|stage| {
        for height in [0.28, 0.4] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.prism(&[(1.0, 0.0), (40.0, 0.0), (40.0, height), (1.0 + height / tan(60.0), height)], 5.0);
            let hero = stage.spawn(ZERO);
            stage.walk(hero, X * stage.speed);
            if height < 0.3 { assert_climbs(stage, hero, height) } else { assert_blocked(stage, hero) }
        }
    });
}

#[test]
fn a_tread_narrower_than_the_check_distance_is_not_a_step() {
    runs().each(|stage| {
        let (_, hero) = ledge(stage, 0.2, |desc| desc.step_check_distance = 0.25);
        stage.block(v(1.2, 0.0, -5.0), v(2.0, 3.0, 5.0));
        assert_blocked(stage, hero);
        stage.change_character(hero, |desc| desc.step_check_distance = 0.1);
        stage.wait(0.5);
        assert_near(stage.at(hero).x, 1.2 - RADIUS - SKIN, MM);
    });
}

#[test]
fn standing_on_the_edge_of_a_step_is_still() {
    runs().speeds(&[0.5]).each(|stage| {
        let (ledge, hero) = ledge(stage, 0.25, |_| ());
        stage.until(3.0, |stage| stage.at(hero).x > 0.75);
        stage.walk(hero, ZERO);
        let start = stage.at(hero);
        assert_between(start.y, 0.05, 0.25);
        stage.run(2.0, |stage| {
            let seen = stage.see(hero);
            assert_at(seen.at, start, 0.1 * MM);
            assert_eq!(seen.state.ground_collider, ledge);
            assert_at(stage.local_vector(seen.state.ground_normal), Y, 1e-4);
        });
    });
}

#[test]
fn a_doorway_lower_than_a_step_up_is_passed() {
    let lintel = (v(1.0, 2.0, -3.0), v(1.2, 3.0, 3.0));
    runs().each(|stage| {
        for (degrees, sill) in [(0.0, false), (0.0, true), (30.0, false), (30.0, true)] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.block(lintel.0, lintel.1);
            stage.block(v(1.0, 0.0, 0.5), v(1.2, 2.0, 3.0));
            stage.block(v(1.0, 0.0, -3.0), v(1.2, 2.0, -0.5));
            if sill {
                stage.block(v(1.0, 0.0, -0.5), v(1.2, 0.02, 0.5));
            }
            let start = X * 1.1 - heading(degrees) * 1.5;
            let hero = stage.spawn_with(start, |desc| (desc.step_height, desc.skin) = (0.6, 0.08));
            stage.walk(hero, heading(degrees) * 4.0);
            stage.until(1.5, |stage| {
                assert!(stage.gap_to_block(hero, lintel.0, lintel.1) > 0.0);
                assert!(degrees > 0.0 || stage.see(hero).moved.x >= 0.95 * 4.0 * stage.dt);
                stage.at(hero).x > 2.0
            });
        }
    });
}

#[test]
fn going_down_stairs_is_not_a_chain_of_falls() {
    runs().speeds(&[2.0, 6.0]).each(|stage| {
        stage.floor();
        stage.stairs(0.0, 12, 0.18, 0.28);
        let hero = stage.spawn_with(v(4.0, 12.0 * 0.18, 0.0), |desc| desc.flags |= CHARACTER_EVENTS);
        stage.events();
        stage.walk(hero, -X * stage.speed);
        stage.run(5.0 / stage.speed, |stage| {
            let seen = stage.see(hero);
            assert!(seen.grounded && seen.moved.y < 0.1 * MM, "{seen:?}");
        });
        assert_at(stage.at(hero), v(-1.0, SKIN, 0.0), 0.02);
        assert_eq!(stage.events_of(EVENT_LANDED), []);
    });
}

#[test]
fn a_drop_is_followed_only_within_the_snap_distance() {
    runs().speeds(&[1.0, 6.0]).each(|stage| {
        for drop in [0.29, 0.6] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.block(v(-5.0, 0.0, -5.0), v(1.0, drop, 5.0));
            let (hero, mut fell) = (stage.spawn(Y * drop), false);
            stage.walk(hero, X * stage.speed);
            stage.run(2.5, |stage| fell |= !stage.see(hero).grounded);
            assert_eq!(fell, drop > 0.3);
            assert_near(stage.at(hero).y, SKIN, MM);
        }
    });
}

#[test]
fn the_step_offset_hides_the_pop_and_halves_in_the_smoothing_time() {
    runs().each(|stage| {
        let (_, hero) = ledge(stage, 0.25, |desc| desc.step_smoothing_time = 0.2);
        let offset = |stage: &Stage| f64::from(stage.see(hero).state.step_offset);
        let (mut eye, mut unhidden) = (SKIN, 0.0);
        stage.until(1.0, |stage| {
            // Decay alone moves the eye, and the offset is never more than the step.
            let now = stage.at(hero).y + offset(stage);
            assert!(now - eye > -0.1 * MM);
            unhidden += (now - eye - 0.25 * (1.0 - libm::exp2(-stage.dt / 0.2))).max(0.0);
            eye = now;
            stage.at(hero).x > 1.1
        });
        // The last 10° of the edge count as a slope.
        assert_between(unhidden, 0.0, (RADIUS + SKIN) * (1.0 - cos(10.0)));
        let start = offset(stage);
        assert_between(start, -0.25, -0.15);
        stage.wait(0.2);
        assert_near(offset(stage), start / 2.0, 0.1 * MM);
        stage.wait(3.0);
        assert_eq!(offset(stage), 0.0);
    });
}

#[test]
fn a_ramp_or_no_smoothing_time_gives_no_step_offset() {
    runs().each(|stage| {
        let (_, unsmoothed) = ledge(stage, 0.25, |desc| desc.step_smoothing_time = 0.0);
        stage.run(1.0, |stage| assert_eq!(stage.see(unsmoothed).state.step_offset, 0.0));

        let stage = &mut Stage::new(stage.setup);
        stage.slope(30.0, 20.0);
        let hero = stage.spawn(on_slope(30.0, 0.0));
        stage.walk(hero, X * 4.0);
        stage.run(1.0, |stage| assert_near(stage.see(hero).state.step_offset, 0.0, MM));
    });
}
