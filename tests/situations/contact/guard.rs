//! The ledge guard lets go of nothing, and holds back only what would fall.

use super::*;
use crate::golden::noise;

fn spawn_guarded(stage: &mut Stage, on: DVec3) -> Character {
    stage.spawn_with(on, |desc| desc.flags |= CHARACTER_LEDGE_GUARD)
}

#[test]
fn the_guard_holds_at_a_step_that_is_flush_with_the_cliff() {
    runs().rates(&[60]).up(Up::Y).each(|stage| {
        stage.block(v(-9.0, 0.0, -1.0), v(9.0, 4.0, 1.0));
        stage.block(v(1.0, 4.0, -1.0), v(9.0, 4.28, 1.0));
        for (degrees, speed) in
            (0..40).flat_map(|a| (0..13).map(move |b| (5.0 + f64::from(a) * 60.0 / 39.0, 2.0 + 0.5 * f64::from(b))))
        {
            let hero = spawn_guarded(stage, v(0.3, 4.0, 0.5));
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
                let hero = spawn_guarded(stage, X * -1.0);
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
fn the_guard_follows_a_cliff_edge_up_and_down_a_kerb() {
    runs().rates(&[20, 144]).each(|stage| {
        for (rise, speed) in [(-0.28, 4.0), (-0.11, 1.5), (-0.03, 0.5), (0.03, 4.0), (0.11, 0.5), (0.28, 1.5)] {
            for degrees in [5.0, 35.0, 65.0] {
                afresh(stage, format!("kerb {rise}, at {degrees}° and {speed} m/s"), |stage| {
                    stage.block(v(-9.0, -1.0, -3.0), v(0.0, 0.0, 0.0));
                    stage.block(v(0.0, -1.0, -3.0), v(30.0, rise, 0.0));
                    let hero = spawn_guarded(stage, X * -0.5);
                    stage.walk(hero, heading(degrees) * speed);
                    stage.run(2.0 / (speed * cos(degrees)), |stage| assert!(stage.see(hero).grounded));
                    assert_near(stage.at(hero).x, 1.5, 0.25);
                });
            }
        }
    });
}

#[test]
fn the_guard_follows_a_cliff_edge_on_and_off_a_ramp() {
    runs().rates(&[20, 144]).each(|stage| {
        for (slope, speed) in [(-35.0, 1.5), (-10.0, 4.0), (10.0, 1.5), (35.0, 4.0)] {
            for degrees in [5.0, 35.0, 65.0] {
                afresh(stage, format!("ramp {slope}°, at {degrees}° and {speed} m/s"), |stage| {
                    let top = tan(slope);
                    stage.block(v(-9.0, -3.0, -1.0), v(0.0, 0.0, 1.0));
                    stage.prism(&[(0.0, -3.0), (1.0, -3.0), (1.0, top), (0.0, 0.0)], 1.0);
                    stage.block(v(1.0, -3.0, -1.0), v(9.0, top, 1.0));
                    let hero = spawn_guarded(stage, v(-0.5, 0.0, 1.0));
                    stage.walk(hero, heading(degrees) * speed);
                    stage.run(2.5 / (speed * cos(degrees)), |stage| assert!(stage.see(hero).grounded));
                    assert_near(stage.at(hero).x, 2.0, 0.25);
                });
            }
        }
    });
}

#[test]
fn the_guard_holds_on_a_pipe() {
    runs().rates(&[20, 144]).made_of(MadeOf::Solids).each(|stage| {
        for (radius, speed) in [(0.04, 1.0), (0.12, 3.0), (0.12, 0.4), (0.5, 6.0), (2.0, 3.0)] {
            for degrees in [10.0, 45.0, 90.0] {
                afresh(stage, format!("pipe {radius}, at {degrees}° and {speed} m/s"), |stage| {
                    stage.add(&Shape::cylinder(radius as f32, 60.0).unwrap(), Y * -radius, turn(Z, 90.0), |_| ());
                    let hero = spawn_guarded(stage, ZERO);
                    stage.walk(hero, heading(degrees) * speed);
                    stage.run(3.0, |stage| assert!(stage.see(hero).grounded));
                    assert_near(stage.at(hero).x, 3.0 * speed * cos(degrees), 0.05 * speed);
                });
            }
        }
    });
}
