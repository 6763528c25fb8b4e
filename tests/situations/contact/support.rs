//! It is supported or falling, and no correction takes it further than its limit.

use super::*;
use crate::golden::noise;

/// Three stones in a heap round the origin, which are different for each seed.
fn heap(stage: &mut Stage, seed: u64) {
    stage.floor();
    for stone in 0..3 {
        let [x, y, z, angle] = [0, 1, 2, 3].map(|part| 2.0 * noise(seed * 16 + stone * 4 + part, 7) - 1.0);
        let centre = heading(120.0 * stone as f64 + 30.0 * x) * (0.5 + 0.1 * z) + Y * 0.1;
        stage.turned_block(centre, v(0.3, 0.25 + 0.1 * y, 0.2), turn(v(x, y, z + 2.0), 180.0 * angle));
    }
}

#[test]
fn dropped_on_stones_it_comes_to_stand_still() {
    at_60_hz().each(|stage| {
        for (seed, flags) in (0..24).zip([0, CHARACTER_FLAT_FEET].into_iter().cycle()) {
            afresh(stage, format!("seed {seed}"), |stage| {
                heap(stage, seed);
                let hero =
                    stage.spawn_with(Y, |desc| (desc.flags, desc.max_slope_degrees) = (desc.flags | flags, 36.0));
                stage.wait(2.5);
                let still = stage.see(hero);
                assert!(still.grounded);
                stage.run(0.2, |stage| assert_eq!(stage.see(hero).state.position, still.state.position));
            });
        }
    });
}

#[test]
fn flat_feet_do_not_go_on_climbing_past_the_top_of_a_ramp() {
    at_60_hz().each(|stage| {
        for degrees in [10.0, 25.0, 40.0] {
            afresh(stage, format!("ramp {degrees}°"), |stage| {
                stage.prism(&[(-3.0, -3.0 * tan(degrees)), (0.0, -3.0 * tan(degrees)), (0.0, 0.0)], 3.0);
                let hero = stage.spawn_with(on_slope(degrees, -1.0), |desc| desc.flags |= CHARACTER_FLAT_FEET);
                stage.walk(hero, X);
                stage.run(2.0, |stage| assert!(stage.at(hero).y < SKIN + MM));
            });
        }
    });
}

#[test]
fn the_rungs_of_a_ladder_are_no_stairs() {
    at_60_hz().each(|stage| {
        for (spacing, degrees) in [(0.325, 0.0), (0.2, 20.0), (0.45, 60.0)] {
            afresh(stage, format!("rungs {spacing} apart, at {degrees}°"), |stage| {
                stage.floor();
                for height in (1..=12).map(|rung| f64::from(rung) * spacing) {
                    stage.block(v(1.0, height - 0.03, -9.0), v(1.1, height, 9.0));
                }
                let hero = stage.spawn_with(ZERO, |desc| (desc.radius, desc.step_height) = (0.25, 0.5));
                stage.walk(hero, heading(degrees) * 2.0);
                stage.run(2.0, |stage| assert_near(stage.at(hero).y, SKIN, MM));
            });
        }
    });
}

#[test]
fn a_slide_does_not_carry_it_into_another_character() {
    runs().by(Drive::Tick).rates(&[10, 60]).each(|stage| {
        for x in [-1.0, -1.5, -2.0, -3.0] {
            afresh(stage, format!("the other at {x}"), |stage| {
                stage.floor();
                stage.slope(60.0, 20.0);
                let [slider, other] =
                    [on_slope(60.0, 4.0), X * x].map(|on| stage.spawn_with(on, |desc| desc.flags = 0));
                stage.run(3.0, |stage| {
                    let apart = stage.at(slider) - stage.at(other);
                    assert!(apart.with_y((apart.y.abs() - 1.2).max(0.0)).length() > 2.0 * RADIUS);
                });
            });
        }
    });
}

#[test]
fn a_round_rock_turns_it_aside_no_faster_than_it_walks() {
    runs().rates(&[20, 60, 144]).made_of(MadeOf::Solids).each(|stage| {
        for (radius, top) in [(0.15, 0.3), (0.25, 0.35), (0.4, 0.32), (0.4, 0.5), (0.8, 0.4), (0.8, 0.8)] {
            for (aside, speed) in [(0.02, 1.0), (0.1, 5.0), (0.2, 0.5), (0.35, 2.0), (0.5, 1.0)] {
                afresh(stage, format!("rock {radius} with top {top}, {aside} aside, at {speed} m/s"), |stage| {
                    stage.floor();
                    stage.add(&Shape::sphere(radius as f32).unwrap(), Y * (top - radius), DQuat::IDENTITY, |_| ());
                    let hero = stage.spawn(v(-1.2, 0.0, aside));
                    stage.walk(hero, X * speed);
                    stage.run(2.4 / speed, |stage| {
                        let seen = stage.see(hero);
                        let most = 1.1 * speed * stage.dt + 10.0 * MM;
                        assert!(!seen.grounded || seen.moved.with_y(0.0).length() < most, "it moved by {}", seen.moved);
                    });
                });
            }
        }
    });
}

#[test]
fn every_step_mode_stays_grounded_down_stairs() {
    at_60_hz().each(|stage| {
        for mode in [STEP_OFF, STEP_CAST, STEP_LIFT] {
            for (rise, speed) in [(0.1, 0.5), (0.18, 1.5), (0.25, 4.0)] {
                afresh(stage, format!("mode {mode}, steps of {rise} at {speed} m/s"), |stage| {
                    stage.floor();
                    stage.stairs(0.0, 3, rise, 0.4);
                    let hero = stage.spawn_with(v(1.2, 3.0 * rise, 0.0), |desc| desc.step_mode = mode);
                    stage.walk(hero, X * -speed);
                    stage.run(2.0 / speed, |stage| assert!(stage.see(hero).grounded));
                });
            }
        }
    });
}

#[test]
fn the_thicker_skin_parts_two_characters() {
    at_60_hz().each(|stage| {
        for skins in [[0.01, 0.08], [0.08, 0.01], [0.05, 0.05]] {
            afresh(stage, format!("skins {skins:?}"), |stage| {
                stage.floor();
                let [hero, other] = [0, 1].map(|it| stage.spawn_with(X * it as f64, |desc| desc.skin = skins[it]));
                stage.walk(hero, X);
                stage.wait(1.5);
                assert_near(stage.at(other).x, 1.0, MM);
                assert!(stage.at(hero).x < 1.0 - 2.0 * RADIUS - f64::from(skins[0].max(skins[1])) + 5.0 * MM);
            });
        }
    });
}
