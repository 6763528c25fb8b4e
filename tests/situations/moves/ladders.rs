//! Ladders.

use super::*;

const SPEED: f64 = 2.5;
/// Where its axis is on a ladder whose front is at x = 1.
const ON_LADDER: f64 = 1.0 - REACH;

/// A tower 4 m high from x = 1.1 on, with a ladder 0.6 m wide up to `top`.
fn tower(stage: &mut Stage, top: f64) -> Collider {
    stage.floor();
    stage.block(v(1.1, 0.0, -5.0), v(30.0, 4.0, 5.0));
    stage.flagged_block(v(1.0, 0.0, -0.3), v(1.1, top, 0.3), COLLIDER_LADDER)
}

/// Two rails and rungs every 30 cm as one mesh, which stands on its origin. Its front faces -X.
fn rungs(length: f64) -> Shape {
    railed_rungs(length, 0.25, length)
}

/// The same with rails that are `half_width` to each side, and `rail` long.
fn railed_rungs(length: f64, half_width: f64, rail: f64) -> Shape {
    let rails = [-half_width, half_width].map(|z| (v(0.03, rail / 2.0, z), v(0.04, rail / 2.0, 0.02)));
    let bars = (1..)
        .map(|rung| 0.3 * f64::from(rung))
        .take_while(|&y| y < length)
        .map(|y| (v(0.03, y, 0.0), v(0.015, 0.015, half_width)));
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (centre, half) in rails.into_iter().chain(bars) {
        for (out, across, along) in [(X, Y, Z), (Y, Z, X), (Z, X, Y), (-X, Z, Y), (-Y, X, Z), (-Z, Y, X)] {
            indices.extend([0, 1, 2, 0, 2, 3].map(|corner| vertices.len() as u32 + corner));
            vertices.extend(
                [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                    .map(|(a, b)| centre + (out + across * a + along * b) * half),
            );
        }
    }
    mesh_shape(&vertices, &indices)
}

fn climber(stage: &mut Stage, height: f64) -> Character {
    let hero = stage.athlete(ZERO, |_| ());
    stage.walk(hero, X * 4.0);
    stage.until(5.0, |stage| stage.at(hero).y > height);
    stage.walk(hero, ZERO);
    stage.tick();
    hero
}

#[test]
fn it_climbs_at_its_speed_holds_still_and_steps_off_at_the_top() {
    for top in [3.7, 4.0, 4.2] {
        ticked().each(|stage| {
            let ladder = tower(stage, top);
            let hero = climber(stage, 0.5);
            let start = stage.at(hero);
            stage.wait(0.5);
            assert_at(stage.at(hero), v(ON_LADDER, start.y, 0.0), 3.0 * MM);
            assert_eq!(stage.moves(hero).hold_collider, ladder);
            assert_at(stage.local_vector(stage.moves(hero).hold_normal), -X, MM);

            stage.walk(hero, X * 4.0);
            stage.wait(0.5);
            assert_near(stage.at(hero).y, start.y + 0.5 * SPEED, MM);
            assert_at(stage.see(hero).velocity, Y * SPEED, 0.01);
            stage.wait(2.0);
            assert_near(stage.at(hero).y, 4.0 + SKIN, MM);
            assert_eq!(stage.modes(), [MODE_LADDER, MODE_MANTLE, MODE_WALK]);
        });
    }
}

#[test]
fn walking_over_its_top_climbs_down_it_and_off_at_its_foot() {
    for (flags, degrees) in [(0, 0.0), (0, 25.0), (CHARACTER_LEDGE_GUARD, 0.0)] {
        ticked().speeds(&[1.0, 7.0]).each(|stage| {
            tower(stage, 4.0);
            let hero = stage.athlete(v(1.0, 4.0, 0.0) + heading(degrees) * 1.5, |_| ());
            stage.change_character(hero, |desc| desc.flags |= flags);
            stage.walk(hero, heading(degrees) * -stage.speed);
            stage.until_mode(hero, MODE_LADDER, 3.0);
            stage.until(6.0, |stage| {
                assert_between(stage.see(hero).velocity.y, -SPEED - 0.01, 0.01);
                stage.mode(hero) != MODE_LADDER
            });
            assert_eq!(stage.mode(hero), MODE_WALK);
            assert_at(stage.at(hero).with_z(0.0), v(ON_LADDER, SKIN, 0.0), 3.0 * MM);
            assert_eq!(stage.modes(), [MODE_LADDER, MODE_WALK]);
        });
    }
}

#[test]
fn one_that_is_set_back_under_the_edge_is_not_taken_from_above() {
    for flags in [0, CHARACTER_LEDGE_GUARD] {
        ticked().each(|stage| {
            stage.floor();
            stage.block(v(0.5, 3.9, -5.0), v(30.0, 4.0, 5.0));
            stage.flagged_block(v(1.0, 0.0, -0.3), v(1.1, 3.9, 0.3), COLLIDER_LADDER);
            let hero = stage.athlete(v(2.0, 4.0, 0.0), |_| ());
            stage.change_character(hero, |desc| desc.flags |= flags);
            stage.walk(hero, -X);
            stage.run(3.0, |stage| assert_ne!(stage.mode(hero), MODE_LADDER));
        });
    }
}

#[test]
fn a_wish_that_is_off_square_or_off_centre_still_reaches_the_top() {
    for (degrees, z) in [(25.0, -0.3), (45.0, -0.8), (0.0, 0.4), (-40.0, 0.5)] {
        ticked().each(|stage| {
            tower(stage, 4.0);
            let hero = stage.athlete(Z * z, |_| ());
            stage.walk(hero, heading(degrees) * 4.0);
            stage.until(4.0, |stage| stage.see(hero).grounded && stage.at(hero).y > 4.0);
            assert_eq!(stage.modes(), [MODE_LADDER, MODE_MANTLE, MODE_WALK]);
        });
    }
}

#[test]
fn walking_past_it_or_without_ladders_does_not_climb() {
    ticked().rates(&[60]).each(|stage| {
        tower(stage, 4.0);
        let passer = stage.athlete(v(ON_LADDER, 0.0, -2.0), |_| ());
        stage.walk(passer, heading(80.0) * 4.0);
        stage.run(1.5, |stage| assert_eq!(stage.mode(passer), MODE_WALK));
        for hero in [stage.athlete(ZERO, |desc| desc.flags = MOVES_NO_LADDERS), stage.spawn(-X)] {
            stage.walk(hero, X * 4.0);
            stage.run(1.0, |stage| assert_eq!(stage.mode(hero), MODE_WALK));
            stage.world.destroy_character(hero).unwrap();
        }
    });
}

#[test]
fn it_goes_sideways_to_the_edge_and_on_only_onto_a_floor() {
    ticked().each(|stage| {
        stage.floor();
        stage.flagged_block(v(1.0, 0.0, -2.0), v(1.1, 9.0, 2.0), COLLIDER_LADDER);
        let hero = climber(stage, 3.0);
        let height = stage.at(hero).y;
        stage.walk(hero, Z * 4.0);
        stage.wait(0.4);
        assert_at(stage.at(hero), v(ON_LADDER, height, 0.4 * SPEED), 3.0 * MM);
        stage.wait(1.0);
        assert_at(stage.at(hero), v(ON_LADDER, height, 2.0), 3.0 * MM);
        stage.block(v(-2.0, 0.0, 2.35), v(1.0, height - 0.1, 9.0));
        stage.until_mode(hero, MODE_WALK, 1.0);
        assert_between(stage.at(hero).y, height - 0.2, height);
    });
}

#[test]
fn jump_pushes_off_it_whatever_the_wish_and_crouch_lets_go() {
    ticked().each(|stage| {
        let ladder = tower(stage, 4.0);
        let hero = climber(stage, 1.0);
        stage.change_character(hero, |desc| desc.flags |= CHARACTER_INSTANT_VELOCITY);
        let start = stage.at(hero);
        stage.walk(hero, X * 4.0);
        stage.jump(hero);
        stage.wait(0.2);
        assert_at(stage.at(hero), start + v(-4.0 * 0.2, 5.0 * 0.2 - GRAVITY * 0.02, 0.0), MM);
        assert_eq!(stage.events_of(EVENT_WALL_JUMPED)[0].collider, ladder);
        stage.until_mode(hero, MODE_LADDER, 1.0);
        stage.hold(hero, INPUT_CROUCH);
        stage.until(1.0, |stage| {
            assert_ne!(stage.mode(hero), MODE_LADDER);
            stage.see(hero).grounded
        });
    });
}

#[test]
fn with_nothing_at_its_top_it_stops_with_its_middle_there() {
    ticked().each(|stage| {
        tower(stage, 2.5);
        let hero = climber(stage, 0.5);
        stage.walk(hero, X * 4.0);
        stage.wait(2.0);
        assert_at(stage.at(hero), v(ON_LADDER, 2.5 - HEIGHT / 2.0, 0.0), 3.0 * MM);
        assert_eq!(stage.modes(), [MODE_LADDER]);
    });
}

#[test]
fn a_mesh_of_rungs_is_climbed_smoothly_at_any_tilt_both_ways() {
    for degrees in [90.0, 75.0, 60.0] {
        ticked().made_of(MadeOf::Solids).each(|stage| {
            let (up_it, run) = (v(cos(degrees), sin(degrees), 0.0), 4.0 * cos(degrees) / sin(degrees));
            stage.floor();
            stage.block(v(1.08 + run, 0.0, -5.0), v(30.0, 4.0, 5.0));
            stage.add(&rungs(4.0 / sin(degrees)), X, turn(Z, degrees - 90.0), |desc| desc.flags = COLLIDER_LADDER);
            let hero = stage.athlete(Z * 0.1, |_| ());
            for way in [1.0, -1.0] {
                stage.walk(hero, X * 4.0 * way);
                stage.until(6.0, |stage| {
                    let seen = stage.see(hero);
                    if (1.0..2.3).contains(&seen.at.y) {
                        assert_at(seen.moved / stage.dt, up_it * SPEED * way, 0.1 * SPEED);
                    }
                    seen.grounded && (seen.at.y - 2.0) * way > 1.9
                });
                stage.wait(0.2);
            }
        });
    }
}

#[test]
fn a_pole_and_a_ladder_in_sections_are_climbed() {
    ticked().each(|stage| {
        stage.floor();
        stage.add(&Shape::cylinder(0.05, 12.0).unwrap(), v(1.05, 6.0, 3.0), LEVEL, |desc| desc.flags = COLLIDER_LADDER);
        for y in (0..20).map(|rung| 0.4 * f64::from(rung)) {
            stage.flagged_block(v(1.0, y + 0.35, -0.3), v(1.05, y + 0.4, 0.3), COLLIDER_LADDER);
        }
        let heroes = [0.0, 3.0].map(|z| stage.athlete(v(ON_LADDER, 0.0, z), |_| ()));
        heroes.into_iter().for_each(|hero| stage.walk(hero, X * 4.0));
        stage.wait(2.0);
        for (hero, z) in heroes.into_iter().zip([0.0, 3.0]) {
            assert_at(stage.at(hero), v(ON_LADDER, SKIN + 2.0 * SPEED, z), 5.0 * MM);
        }
    });
}

#[test]
fn a_climber_stays_on_the_ladder_of_a_ship_that_turns_and_rolls() {
    ticked().each(|stage| {
        let parts = [
            (v(-9.0, -1.0, -9.0), v(9.0, 0.0, 9.0), 0),
            (v(1.1, 0.0, -3.0), v(9.0, 4.0, 3.0), 0),
            (v(1.0, 0.0, -0.3), v(1.1, 4.0, 0.3), COLLIDER_LADDER),
        ];
        let ship = parts.map(|(min, max, flags)| (stage.flagged_block(min, max, flags), (min + max) / 2.0));
        let hero = stage.athlete(ZERO, |_| ());
        let mut aboard = ZERO;
        for tick in 1..=stage.ticks_in(5.0) {
            let time = f64::from(tick) * stage.dt;
            let (at, rotation) = (
                v(12.0 * time, 0.3 * sin(90.0 * time), 0.0),
                turn(Y, 30.0 * time) * turn(v(1.0, 0.0, 1.0), 6.0 * sin(70.0 * time)),
            );
            ship.iter().for_each(|&(part, centre)| stage.pose(part, at + rotation * centre, rotation));
            let rests = (1.0..3.0).contains(&time) || aboard.x > 2.0;
            stage.walk(hero, if rests { ZERO } else { rotation * X * 4.0 });
            stage.tick();
            let before = std::mem::replace(&mut aboard, rotation.inverse() * (stage.at(hero) + Y * RADIUS - at));
            assert!(!(1.1..3.0).contains(&time) || (aboard - before).with_x(0.0).length() < 0.02 * stage.dt);
        }
        assert_near(aboard.y, 4.0 + REACH, 0.01);
        assert_eq!(stage.modes(), [MODE_LADDER, MODE_MANTLE, MODE_WALK]);
    });
}

#[test]
fn a_queue_a_shape_and_an_agent_all_get_up_it() {
    ticked().each(|stage| {
        tower(stage, 4.0);
        let heroes = [0.0, -1.0, -2.0, -3.0].map(|x| stage.athlete(X * x, |_| ()));
        stage.give_crate_body(heroes[1]);
        heroes[..3].iter().for_each(|&hero| stage.walk(hero, X * 4.0));
        let mut steering = SteeringDesc::default();
        steering.avoid_mode = AVOID_OFF;
        stage.world.set_steering(heroes[3], Some(&steering)).unwrap();
        stage.world.set_path(heroes[3], &[stage.place(v(3.0, 4.0, 0.0))], 0).unwrap();
        stage.until(9.0, |stage| heroes.iter().all(|&hero| stage.at(hero).y > 4.0 && stage.at(hero).x > 2.0));
    });
}

#[test]
fn it_falls_when_the_ladder_goes_and_off_one_that_ends_in_the_air() {
    ticked().rates(&[60]).each(|stage| {
        stage.floor();
        let lower = stage.flagged_block(v(1.0, 0.0, -0.3), v(1.1, 3.0, 0.3), COLLIDER_LADDER);
        let upper = stage.flagged_block(v(1.0, 3.0, -0.3), v(1.1, 9.0, 0.3), COLLIDER_LADDER);
        let hero = climber(stage, 4.0);
        stage.world.destroy_collider(lower).unwrap();
        stage.walk(hero, -X);
        stage.until_mode(hero, MODE_FALL, 4.0);
        assert_between(3.0 - stage.at(hero).y, 0.8 * HEIGHT, HEIGHT);

        stage.world.teleport(hero, stage.place(v(ON_LADDER, 5.0, 0.0))).unwrap();
        stage.walk(hero, X);
        stage.until_mode(hero, MODE_LADDER, 0.1);
        stage.world.destroy_collider(upper).unwrap();
        stage.until_mode(hero, MODE_FALL, 0.02);
    });
}

/// Up onto a tower like that of `tower`, and down again with no fall.
fn go_up_and_down(stage: &mut Stage) {
    let hero = stage.athlete(ZERO, |_| ());
    stage.walk(hero, X * 3.0);
    stage.until(5.0, |stage| stage.at(hero).x > 2.5);
    assert_near(stage.at(hero).y, 4.0 + SKIN, MM);
    assert_eq!(stage.modes(), [MODE_LADDER, MODE_MANTLE, MODE_WALK]);
    stage.walk(hero, X * -3.0);
    stage.until(6.0, |stage| stage.see(hero).grounded && stage.at(hero).y < 0.1);
    let modes = stage.modes();
    assert!(modes.ends_with(&[MODE_LADDER, MODE_WALK]) && !modes.contains(&MODE_FALL), "{modes:?}");
}

#[test]
fn rails_that_rise_above_the_landing_are_passed_both_ways() {
    for (half_width, rise) in [(0.5, 0.1), (0.5, 0.4), (0.5, 1.0), (0.36, 1.0), (0.25, 0.1)] {
        eprintln!("{half_width}, {rise}");
        ticked().made_of(MadeOf::Solids).each(|stage| {
            stage.floor();
            stage.block(v(1.1, 0.0, -5.0), v(30.0, 4.0, 5.0));
            stage.add(&railed_rungs(4.0, half_width, 4.0 + rise), X, LEVEL, |desc| desc.flags = COLLIDER_LADDER);
            go_up_and_down(stage);
        });
    }
}

#[test]
fn a_ladder_that_rises_above_the_landing_is_climbed_over_both_ways() {
    for top in [4.5, 5.0] {
        ticked().each(|stage| {
            tower(stage, top);
            go_up_and_down(stage);
        });
    }
}

#[test]
fn it_stays_at_the_top_of_a_free_ladder_or_a_pole_and_if_mantling_is_forbidden() {
    for (case, is_shaped) in [(0, false), (1, false), (1, true), (2, false), (2, true)] {
        ticked().each(|stage| {
            if case == 0 {
                tower(stage, 4.0);
            } else {
                stage.floor();
            }
            if case == 1 {
                stage.flagged_block(v(1.0, 0.0, -0.3), v(1.05, 4.0, 0.3), COLLIDER_LADDER);
            } else if case == 2 {
                let pole = Shape::cylinder(0.05, 4.0).unwrap();
                stage.add(&pole, v(1.05, 2.0, 0.0), LEVEL, |desc| desc.flags = COLLIDER_LADDER);
            }
            let hero = stage.athlete(ZERO, |_| ());
            is_shaped.then(|| stage.give_crate_body(hero));
            stage.world.forbid_mode(hero, MODE_MANTLE, case == 0).unwrap();
            stage.walk(hero, X * 4.0);
            stage.wait(3.0);
            assert_near(stage.at(hero).y, 4.0 - HEIGHT / 2.0, 3.0 * MM);
            assert_eq!(stage.modes(), [MODE_LADDER]);
        });
    }
}

#[test]
fn a_ladder_that_is_no_solid_is_refused() {
    ticked().rates(&[60]).each(|stage| {
        let ladder = tower(stage, 4.0);
        for flag in [COLLIDER_TRIGGER, COLLIDER_WATER] {
            let mut desc = stage.world.collider_desc(ladder).unwrap();
            desc.flags |= flag;
            assert!(stage.world.set_collider_desc(ladder, &desc).unwrap_err().to_string().contains("COLLIDER_LADDER"));
        }
    });
}
