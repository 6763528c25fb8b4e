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
fn the_guard_holds_at_a_step_that_is_flush_with_the_cliff() {
    runs().rates(&[60]).up(Up::Y).each(|stage| {
        stage.block(v(-9.0, 0.0, -1.0), v(9.0, 4.0, 1.0));
        stage.block(v(1.0, 4.0, -1.0), v(9.0, 4.28, 1.0));
        for (degrees, speed) in
            (0..40).flat_map(|a| (0..13).map(move |b| (5.0 + f64::from(a) * 60.0 / 39.0, 2.0 + 0.5 * f64::from(b))))
        {
            let hero = stage.spawn_with(v(0.3, 4.0, 0.5), |desc| desc.flags |= CHARACTER_LEDGE_GUARD);
            stage.walk(hero, heading(degrees) * speed);
            stage.run(1.5, |stage| {
                let seen = stage.see(hero);
                assert!(seen.grounded, "it fell at {degrees}° and {speed} m/s");
                assert!(seen.moved.with_y(0.0).length() < speed * stage.dt + 2.0 * MM);
            });
            assert!(stage.at(hero).x > 1.0, "it stopped at {} at {degrees}° and {speed} m/s", stage.at(hero));
            stage.world.destroy_character(hero).unwrap();
        }
    });
}

#[test]
fn the_guard_holds_on_stones_at_the_brink() {
    at_60_hz().each(|stage| {
        for seed in 0..12 {
            afresh(stage, format!("seed {seed}"), |stage| {
                stage.block(v(-9.0, -3.0, -9.0), v(0.0, 0.0, 9.0));
                for stone in 0..8 {
                    let [x, y, z] = [0, 1, 2].map(|part| 2.0 * noise(seed * 32 + stone * 4 + part, 3) - 1.0);
                    let centre = v(0.2 * x - 0.1, 0.0, 0.4 * stone as f64);
                    stage.turned_block(centre, v(0.2, 0.12, 0.15), turn(v(x, 1.0, z), 180.0 * y));
                }
                let hero = stage.spawn_with(X * -1.0, |desc| desc.flags |= CHARACTER_LEDGE_GUARD);
                stage.walk(hero, heading(35.0) * 3.0);
                stage.run(2.0, |stage| {
                    let seen = stage.see(hero);
                    assert!(seen.grounded && seen.moved.with_y(0.0).length() < 1.1 * 3.0 * stage.dt + 10.0 * MM);
                });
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
