//! Layered motion.

use super::*;

/// It has no moves.
fn walker(stage: &mut Stage, flags: u32) -> Character {
    stage.spawn_with(ZERO, |desc| desc.flags = flags | CHARACTER_EVENTS)
}

#[test]
fn a_knockback_goes_its_distance_whatever_the_motor() {
    for (flags, wish) in
        [(0, 0.0), (CHARACTER_INSTANT_VELOCITY, 0.0), (CHARACTER_INSTANT_VELOCITY, 1.0), (CHARACTER_FLYING, 0.0)]
    {
        ticked().each(|stage| {
            stage.floor();
            let hero = walker(stage, flags);
            stage.walk(hero, X * wish);
            stage.layer(hero, MOTION_KNOCKBACK, X * -8.0, 0.55, |desc| desc.tag = 9);
            stage.wait(0.1);
            assert_near(stage.see(hero).velocity.x, wish - 8.0 * (1.0 - 0.1 / 0.55), MM);
            stage.wait(0.9);
            assert_at(stage.at(hero), v(wish - 8.0 * 0.55 / 2.0, SKIN, 0.0), MM);
            assert_eq!(
                stage.events_of(EVENT_MOTION_ENDED).iter().map(|event| event.user_data).collect::<Vec<_>>(),
                [9]
            );
        });
    }
}

#[test]
fn a_knockback_keeps_to_a_slope_and_dies_against_a_wall_with_no_rebound() {
    for way in [-1.0, 1.0] {
        ticked().each(|stage| {
            stage.slope(30.0, 20.0);
            stage.block(v(-20.0, -20.0, 1.0), v(20.0, 20.0, 2.0));
            let hero = stage.spawn_with(on_slope(30.0, 0.0), |desc| desc.flags = 0);
            stage.layer(hero, MOTION_KNOCKBACK, v(6.0 * way, 0.0, 6.0), 1.0, |_| ());
            stage.run(1.5, |stage| assert!(stage.see(hero).grounded && stage.see(hero).moved.z > -0.1 * MM));
            assert_at(stage.at(hero).with_y(0.0), v(3.0 * way, 0.0, 1.0 - REACH), 5.0 * MM);
        });
    }
}

#[test]
fn a_launch_lands_where_it_was_aimed_and_then_ends() {
    for (flags, mix) in
        [(0, MIX_AUTO), (CHARACTER_INSTANT_VELOCITY, MIX_AUTO), (CHARACTER_INSTANT_VELOCITY, MIX_OVERRIDE)]
    {
        ticked().each(|stage| {
            stage.floor();
            let hero = walker(stage, flags);
            stage.walk(hero, if mix == MIX_OVERRIDE { Z } else { ZERO });
            stage.layer(hero, MOTION_LAUNCH, v(5.0, 8.0, 0.0), 0.0, |desc| desc.mix = mix);
            assert_near(stage.peak(hero, 1.0), SKIN + 32.0 / GRAVITY, 2.0 * MM);
            stage.until_mode(hero, MODE_WALK, 1.0);
            assert_at(stage.at(hero), v(5.0 * 16.0 / GRAVITY, SKIN, 0.0), 5.0 * stage.dt);
            stage.wait(0.3);
            assert!(stage.moves(hero).motions == 0 && stage.see(hero).velocity.x.abs() < MM);
        });
    }
}

#[test]
fn a_dash_goes_exactly_its_distance_over_a_gap_and_ends_as_it_is_told() {
    for (finish, speed) in [(FINISH_AUTO, 2.0), (FINISH_STOP, 0.0), (FINISH_KEEP, 7.0)] {
        ticked().each(|stage| {
            stage.block(v(-5.0, -1.0, -5.0), v(1.0, 0.0, 5.0));
            let hero = walker(stage, 0);
            stage.walk(hero, X * 2.0);
            stage.layer(hero, MOTION_DASH, X * 5.0, 0.21, |desc| (desc.finish, desc.finish_speed) = (finish, 7.0));
            let seconds = stage.until(1.0, |stage| stage.moves(hero).motions == 0);
            assert_at(stage.at(hero), v(5.0 + speed * (seconds - 0.21), SKIN, 0.0), 5.0 * MM);
            assert_at(stage.see(hero).velocity, X * speed, MM);
        });
    }
}

#[test]
fn a_dash_climbs_stairs_and_stops_at_a_thin_wall() {
    ticked().each(|stage| {
        stage.floor();
        stage.stairs(1.0, 5, 0.2, 0.4);
        stage.block(v(6.0, 0.0, -5.0), v(6.01, 5.0, 5.0));
        let hero = walker(stage, 0);
        stage.layer(hero, MOTION_DASH, X * 12.0, 0.2, |_| ());
        stage.wait(0.5);
        assert_at(stage.at(hero), v(6.0 - REACH, 1.0 + SKIN, 0.0), MM);
    });
}

#[test]
fn a_move_to_a_place_a_platform_or_a_character_arrives_on_time() {
    for target in 0..3 {
        ticked().each(|stage| {
            stage.floor();
            let (hero, other) = (walker(stage, 0), stage.spawn(v(6.0, 0.0, 0.0)));
            let (platform, place) = (stage.block(v(2.0, 2.0, -1.0), v(4.0, 2.2, 1.0)), stage.place(v(3.0, 9.0, 0.0)));
            stage.walk(other, Z * 2.0);
            stage.layer(hero, MOTION_MOVE_TO, -X, 0.5, |desc| {
                (desc.position, desc.finish) = (place, FINISH_STOP);
                desc.collider = if target == 1 { platform } else { desc.collider };
                desc.character = if target == 2 { other } else { desc.character };
            });
            drive(stage, platform, 0.5, |time| (v(3.0, 2.1, -4.0 * time), LEVEL), |_, _| ());
            assert_at(stage.at(hero), [v(3.0, 9.0, 0.0), v(3.0, 9.0, -2.0), v(5.0, SKIN, 1.0)][target], MM);
            assert_eq!(stage.moves(hero).motions, 0);
        });
    }
}

#[test]
fn a_move_to_a_place_that_was_held_back_does_not_lunge() {
    ticked().each(|stage| {
        stage.floor();
        let (hero, place) = (walker(stage, 0), stage.place(v(10.0, SKIN, 0.0)));
        let gate = stage.block(v(1.0, 0.0, -1.0), v(1.1, 3.0, 1.0));
        stage.layer(hero, MOTION_MOVE_TO, ZERO, 1.0, |desc| desc.position = place);
        stage.wait(0.9);
        stage.world.destroy_collider(gate).unwrap();
        stage.run(0.1, |stage| assert_between(stage.see(hero).moved.x / stage.dt, 10.0, 13.0));
    });
}

#[test]
fn a_move_to_a_place_that_was_held_back_for_most_of_a_long_tick_does_not_lunge() {
    let mut stage = Stage::new(Setup::default());
    stage.floor();
    let (hero, place) = (walker(&mut stage, 0), stage.place(v(1.0, SKIN, 0.0)));
    let gate = stage.block(v(0.5, 0.0, -1.0), v(0.6, 3.0, 1.0));
    stage.tick();
    stage.layer(hero, MOTION_MOVE_TO, ZERO, 0.1, |desc| desc.position = place);
    stage.world.tick(0.095).unwrap();
    stage.world.destroy_collider(gate).unwrap();
    let before = stage.at(hero).x;
    stage.world.tick(0.005).unwrap();
    assert_near((stage.at(hero).x - before) / 0.005, 1.25 * 10.0, 0.1);
}

#[test]
fn root_motion_with_a_bob_stays_on_the_ground_at_any_frame_rate() {
    for (degrees, ticks_per_frame) in [(0.0, 1), (20.0, 1), (-20.0, 3)] {
        ticked().each(|stage| {
            stage.slope(degrees, 20.0);
            let hero = stage.spawn(on_slope(degrees, 0.0));
            let seconds = f64::from(ticks_per_frame) * stage.dt;
            for frame in 0..stage.ticks_in(2.0) / ticks_per_frame {
                let bob = Y * if frame % 7 < 3 { 0.0005 } else { -0.0004 };
                // In two halves, as when frames come faster than ticks.
                for _ in 0..2 {
                    stage.layer(
                        hero,
                        MOTION_ROOT,
                        X * 0.75 * seconds + bob,
                        if ticks_per_frame == 1 { 0.0 } else { seconds },
                        |_| (),
                    );
                }
                stage.run(seconds, |stage| {
                    assert!(stage.see(hero).grounded);
                    assert!(ticks_per_frame > 1 && frame < 5 || (stage.see(hero).velocity.x - 1.5).abs() < 0.005);
                });
            }
            assert_near(stage.at(hero).x, 3.0 - if ticks_per_frame == 1 { 0.0 } else { 1.5 * stage.dt }, MM);
        });
    }
}

#[test]
fn root_motion_that_overrides_leaves_the_ground_and_otherwise_falls() {
    for (mix, height) in [(MIX_OVERRIDE, 1.0), (MIX_AUTO, 0.0)] {
        ticked().each(|stage| {
            stage.floor();
            let hero = stage.spawn(Y * (1.0 - height));
            for _ in 0..stage.ticks_in(1.0) {
                stage.layer(hero, MOTION_ROOT, v(1.0, 1.0, 0.0) * stage.dt, 0.0, |desc| desc.mix = mix);
                stage.tick();
            }
            assert_at(stage.at(hero), v(1.0, height + SKIN, 0.0), MM);
        });
    }
}

#[test]
fn a_layer_outlives_changes_of_mode_and_a_knockback_takes_it_off_a_ladder() {
    ticked().each(|stage| {
        stage.flagged_block(v(0.32, -1.0, -0.3), v(0.4, 9.0, 0.3), COLLIDER_LADDER);
        stage.flagged_block(v(-20.0, -20.0, -20.0), v(20.0, 0.0, 20.0), COLLIDER_WATER);
        let hero = stage.athlete(Y, |_| ());
        stage.walk(hero, X * 0.1);
        stage.wait(0.1);
        stage.walk(hero, ZERO);
        let start = stage.at(hero).x;
        stage.layer(hero, MOTION_KNOCKBACK, X * -3.0, 2.0, |_| ());
        stage.wait(3.0);
        assert_near(stage.at(hero).x, start - 3.0, 2.0 * MM);
        assert_eq!(stage.modes(), [MODE_LADDER, MODE_FALL, MODE_SWIM]);
    });
}

#[test]
fn a_tag_replaces_and_stops_its_own_motion_and_a_teleport_ends_all() {
    ticked().rates(&[60]).each(|stage| {
        stage.floor();
        let hero = walker(stage, 0);
        for (tag, velocity) in [(1, X), (2, Z), (1, X * 2.0), (0, -Z * 3.0), (0, -Z)] {
            stage.layer(hero, MOTION_VELOCITY, velocity, 100.0, |desc| desc.tag = tag);
        }
        stage.wait(1.0);
        stage.world.stop_motion(hero, 2).unwrap();
        stage.wait(1.0);
        assert_at(stage.at(hero), v(4.0, SKIN, -7.0), MM);
        stage.world.teleport(hero, stage.place(Y * SKIN)).unwrap();
        stage.wait(0.5);
        assert_at(stage.at(hero), Y * SKIN, MM);
    });
}

#[test]
fn root_motion_goes_as_far_as_was_sent_when_frames_and_ticks_differ() {
    for rate in [12, 30, 50, 59, 60, 120, 144, 600] {
        ticked().each(|stage| {
            stage.floor();
            let (hero, seconds, mut sent) = (walker(stage, 0), 1.0 / f64::from(rate), 0);
            // The clip goes 2 m in a second, and then stands.
            for tick in 1..=stage.ticks_in(2.0) {
                while f64::from(sent + 1) * seconds <= f64::from(tick) * stage.dt {
                    stage.layer(hero, MOTION_ROOT, X * 2.0 * seconds * f64::from(sent < rate), seconds, |_| ());
                    sent += 1;
                }
                stage.tick();
            }
            assert_at(stage.at(hero), v(2.0, SKIN, 0.0), MM);
        });
    }
}

#[test]
fn a_launch_straight_up_lands_once_from_the_ground_and_rises_as_high_from_water() {
    for (is_wet, speed) in [(false, 3.0), (false, 8.0), (true, 8.0)] {
        ticked().each(|stage| {
            stage.flagged_block(v(-9.0, -9.0, -9.0), v(9.0, 0.0, 9.0), if is_wet { COLLIDER_WATER } else { 0 });
            let hero = stage.athlete(Y * -1.35 * f64::from(is_wet), |_| ());
            stage.wait(3.0);
            let (start, _) = (stage.at(hero).y, stage.events());
            stage.layer(hero, MOTION_LAUNCH, Y * speed, 0.0, |_| ());
            assert_near(stage.peak(hero, 2.5), start + speed * speed / (2.0 * GRAVITY), 5.0 * MM);
            assert_eq!(stage.modes(), [MODE_FALL, if is_wet { MODE_SWIM } else { MODE_WALK }]);
        });
    }
}
