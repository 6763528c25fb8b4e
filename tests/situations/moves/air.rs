//! Jumps in the air, and Quake's air control.

use super::*;

fn apex(speed: f64) -> f64 {
    speed * speed / (2.0 * GRAVITY)
}

#[test]
fn air_jumps_are_counted_reported_and_given_back_on_landing() {
    ticked().each(|stage| {
        stage.floor();
        let hero = stage.athlete(ZERO, |desc| (desc.air_jumps, desc.air_jump_speed) = (2, 4.0));
        for _ in 0..2 {
            stage.jump(hero);
            stage.wait(0.6);
            for left in [1, 0] {
                let start = stage.at(hero).y;
                stage.jump(hero);
                assert_near(stage.peak(hero, 0.6), start + apex(4.0), 2.0 * MM);
                assert_eq!(stage.moves(hero).air_jumps_left, left);
            }
            stage.jump(hero);
            stage.run(0.3, |stage| assert!(stage.see(hero).velocity.y < 0.0));
            stage.until_mode(hero, MODE_WALK, 2.0);
            let jumps =
                stage.events().into_iter().filter(|event| matches!(event.kind, EVENT_JUMPED | EVENT_AIR_JUMPED));
            let jumps: Vec<_> = jumps.map(|event| (event.kind, event.value.round())).collect();
            assert_eq!(
                jumps,
                [
                    (EVENT_JUMPED, 5.0),
                    (EVENT_JUMPED, 4.0),
                    (EVENT_AIR_JUMPED, 1.0),
                    (EVENT_JUMPED, 4.0),
                    (EVENT_AIR_JUMPED, 0.0)
                ]
            );
        }
    });
}

#[test]
fn letting_go_cuts_an_air_jump_and_a_late_jump_off_a_ledge_uses_none() {
    ticked().each(|stage| {
        stage.block(v(-5.0, -1.0, -5.0), v(0.0, 0.0, 5.0));
        let hero = stage.athlete(-X, |desc| desc.air_jumps = 1);
        stage.walk(hero, X * 4.0);
        stage.until_mode(hero, MODE_FALL, 1.0);
        stage.jump(hero);
        stage.wait(1.0);
        assert_eq!(stage.moves(hero).air_jumps_left, 1);
        let start = stage.at(hero).y;
        stage.jump(hero);
        stage.wait(0.1);
        stage.release_jump(hero);
        assert_near(stage.peak(hero, 0.5), start + 0.5 - GRAVITY * 0.005 + apex(0.5 * (5.0 - GRAVITY * 0.1)), 2.0 * MM);
    });
}

#[test]
fn quakes_air_control_limits_only_the_speed_along_the_wish() {
    ticked().made_of(MadeOf::Solids).each(|stage| {
        let hero = stage.athlete(ZERO, |desc| desc.air_control = AIR_CONTROL_QUAKE);
        stage.world.set_velocity(hero, stage.vector(X * 10.0)).unwrap();
        stage.walk(hero, X * 8.0);
        stage.wait(0.2);
        assert_near(stage.see(hero).velocity.x, 10.0, MM);
        // Each wish that is square to the velocity adds its 0.76 m/s at right angles.
        for turns in 1..=20 {
            stage.walk(hero, Y.cross(stage.see(hero).velocity).normalize() * 8.0);
            stage.wait(1.0 / 30.0);
            assert_near(
                stage.see(hero).velocity.with_y(0.0).length(),
                (100.0 + 0.76 * 0.76 * f64::from(turns)).sqrt(),
                0.01,
            );
        }
    });
}

#[test]
fn a_surfer_holds_its_height_on_a_steep_ramp_by_wishing_into_it() {
    for (control, stays_up) in [(AIR_CONTROL_QUAKE, true), (AIR_CONTROL_STEER, false)] {
        ticked().each(|stage| {
            stage.slope(60.0, 60.0);
            let hero = stage.athlete(on_slope(60.0, 0.0), |desc| desc.air_control = control);
            stage.change_character(hero, |desc| desc.air_acceleration = 1.0);
            stage.world.set_velocity(hero, stage.vector(Z * 12.0)).unwrap();
            stage.walk(hero, X * 8.0);
            stage.wait(2.0);
            assert_eq!(stage.at(hero).y > 0.0, stays_up, "at {}", stage.at(hero));
            assert!(!stays_up || (stage.see(hero).velocity.z - 12.0).abs() < 0.01);
        });
    }
}
