//! It goes where there is a way, and its velocity says what it does.

use super::*;

/// Walks for a second, and returns how far it went. Its velocity has to add up to that.
#[track_caller]
fn walk_truly(stage: &mut Stage, hero: Character, velocity: DVec3) -> DVec3 {
    stage.walk(hero, velocity);
    stage.wait(0.25);
    let (start, mut reported) = (stage.at(hero), ZERO);
    stage.run(1.0, |stage| reported += stage.see(hero).velocity * stage.dt);
    let went = (stage.at(hero) - start).with_y(0.0);
    assert_at(reported.with_y(0.0), went, velocity.length() * stage.dt);
    went
}

#[test]
fn a_kerb_on_a_tilted_floor_is_walked_along_or_onto() {
    at_60_hz().each(|stage| {
        for (tilt, height) in [(0.06, 0.11), (-0.06, 0.11), (0.5, 0.05), (-2.0, 0.2), (2.0, 0.11)] {
            for degrees in [0.0, 0.5, 3.0, 14.0, 40.0] {
                afresh(stage, format!("tilt {tilt}, kerb {height}, at {degrees}°"), |stage| {
                    let rotation = turn(X + Z, tilt);
                    stage.turned_block(rotation * -Y, v(9.0, 1.0, 9.0), rotation);
                    stage.turned_block(rotation * v(0.0, 0.0, 4.25), v(9.0, height, 4.0), rotation);
                    let (hero, velocity) = (stage.spawn(Z * -0.05), heading(degrees) * 1.7);
                    assert_at(walk_truly(stage, hero, velocity), velocity, 5.0 * MM);
                });
            }
        }
    });
}

#[test]
fn a_path_beside_a_bank_is_followed_along_their_crease() {
    at_60_hz().each(|stage| {
        for (path, bank) in [(31.0, 54.0), (-25.0, 60.0), (10.0, 47.0), (40.0, 80.0)] {
            for degrees in [45.0, 70.0, 88.0, 120.0] {
                afresh(stage, format!("path {path}°, bank {bank}°, at {degrees}°"), |stage| {
                    stage.slope(path, 20.0);
                    let rotation = turn(X, -bank);
                    stage.turned_block(rotation * -Y, v(20.0, 1.0, 20.0), rotation);
                    let (hero, velocity) = (stage.spawn(v(0.0, 0.15, -0.4)), heading(degrees) * 5.0);
                    stage.walk(hero, velocity);
                    stage.wait(0.5);
                    let crease = slope_normal(path).cross(rotation * Y).with_y(0.0);
                    assert_at(walk_truly(stage, hero, velocity), velocity.project_onto(crease), 5.0 * MM);
                });
            }
        }
    });
}

#[test]
fn strides_of_a_hundredth_of_a_millimetre_climb_a_step_and_slide_along_a_wall() {
    runs().rates(&[1000]).up(Up::Y).each(|stage| {
        for height in [0.05, 0.25, 0.3] {
            afresh(stage, format!("step {height}"), |stage| {
                stage.floor();
                stage.block(v(0.0, 0.0, -5.0), v(9.0, height, 5.0));
                stage.block(v(-9.0, 0.0, RADIUS + SKIN), v(9.0, 3.0, 5.0));
                let touching = libm::sqrt(0.31 * 0.31 - (0.31 - height) * (0.31 - height));
                let (hero, velocity) = (stage.spawn(X * -(touching + 2.0 * MM)), heading(30.0) * 0.01);
                assert_at(walk_truly(stage, hero, velocity), velocity.with_z(0.0), 0.1 * MM);
                assert!(stage.see(hero).grounded && stage.at(hero).y > SKIN + 2.0 * MM);
            });
        }
    });
}

#[test]
fn a_gap_between_stones_that_lifts_it_a_little_is_passed() {
    at_60_hz().each(|stage| {
        stage.floor();
        // Twice its step height. Their corners meet the round base 10 cm below its centre, and lift it by 3 cm.
        for side in [-1.0, 1.0] {
            stage.turned_block(Z * side * (0.281 + 0.5 * 2_f64.sqrt()), v(0.5, 0.21, 0.5), turn(Y, 45.0));
        }
        let hero = stage.spawn_with(X * -1.0, |desc| desc.step_height = 0.1);
        stage.walk(hero, X * 2.0);
        stage.until(2.0, |stage| stage.at(hero).x > 1.0);
    });
}

#[test]
fn a_corner_is_no_way_up_a_step_that_is_too_high() {
    at_60_hz().each(|stage| {
        stage.floor();
        stage.block(v(1.0, 0.0, -9.0), v(9.0, 0.11, 9.0));
        stage.block(v(-9.0, 0.0, 1.0), v(1.0, 0.11, 9.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.step_height = 0.1);
        stage.walk(hero, heading(45.0) * 3.0);
        stage.run(1.5, |stage| assert_near(stage.at(hero).y, SKIN, MM));
    });
}

#[test]
fn pushing_on_an_overhang_during_a_slide_stores_no_speed() {
    at_60_hz().each(|stage| {
        for (slope, lean) in [(50.0, 5.0), (60.0, 1.0), (75.0, 20.0)] {
            afresh(stage, format!("slope {slope}°, lean {lean}°"), |stage| {
                stage.slope(slope, 40.0);
                let rotation = turn(X, -lean);
                stage.turned_block(rotation * Z, v(50.0, 50.0, 1.0), rotation);
                let hero = stage.spawn(v(0.0, 1.0, -1.2));
                stage.walk(hero, Z * 10.0);
                stage.wait(1.0);
                stage.walk(hero, ZERO);
                stage.run(0.2, |stage| assert_near(stage.see(hero).velocity.z, 0.0, 0.01));
            });
        }
    });
}

#[test]
fn a_steady_push_into_a_corner_ends_still_to_the_bit() {
    at_60_hz().each(|stage| {
        for flags in [0, CHARACTER_FLAT_FEET, CHARACTER_LEDGE_GUARD, CHARACTER_FORCE_DRIVEN] {
            for (opening, lean) in [(150.0, 0.0), (90.0, 10.0), (40.0, -10.0), (170.0, -30.0)] {
                afresh(stage, format!("flags {flags}, corner {opening}°, lean {lean}°"), |stage| {
                    stage.floor();
                    for side in [-1.0, 1.0] {
                        let rotation = turn(Y, side * (90.0 - 0.5 * opening)) * turn(Z, lean);
                        stage.turned_block(X * 2.0 + rotation * X, v(1.0, 4.0, 9.0), rotation);
                    }
                    stage.turned_block(X * 1.5, v(0.3, 0.1, 0.2), turn(v(1.0, 2.0, 3.0), 25.0));
                    let hero = stage.spawn_with(v(-1.0, 0.0, 0.1), |desc| desc.flags |= flags);
                    stage.walk(hero, X * 5.0);
                    stage.wait(3.0);
                    let still = stage.see(hero).state.position;
                    stage.run(0.5, |stage| assert_eq!(stage.see(hero).state.position, still));
                    assert_eq!(stage.see(hero).velocity.length(), 0.0);
                });
            }
        }
    });
}

#[test]
fn a_small_perch_radius_does_not_keep_it_off_a_step() {
    at_60_hz().each(|stage| {
        for (perch, rise) in [(0.0, 0.05), (0.05, 0.15), (0.1, 0.28)] {
            for degrees in [0.0, 45.0, 75.0] {
                afresh(stage, format!("perch {perch}, steps of {rise} at {degrees}°"), |stage| {
                    stage.floor();
                    stage.stairs(0.0, 4, rise, 0.3);
                    let hero = stage.spawn_with(X * -0.5, |desc| desc.perch_radius = perch);
                    let velocity = heading(degrees) * 2.0;
                    assert_at(walk_truly(stage, hero, velocity), velocity, 5.0 * MM);
                });
            }
        }
    });
}

#[test]
fn wedged_in_a_gully_it_reports_the_way_that_it_goes() {
    at_60_hz().each(|stage| {
        for (left, right, fall) in [(50.0, 50.0, 0.0), (48.0, 70.0, 15.0), (60.0, 52.0, -25.0), (75.0, 47.0, 35.0)] {
            for degrees in [20.0, 70.0, 85.0, 100.0, 160.0, 265.0, 280.0] {
                afresh(stage, format!("sides {left}° and {right}°, falling {fall}°, at {degrees}°"), |stage| {
                    for side in [-left, right] {
                        let rotation = turn(Z, fall) * turn(X, side);
                        stage.turned_block(rotation * -Y, v(30.0, 1.0, 30.0), rotation);
                    }
                    let hero = stage.spawn(Y * 0.8);
                    stage.until(2.0, |stage| stage.see(hero).grounded);
                    let velocity = heading(degrees) * 3.0;
                    assert_at(walk_truly(stage, hero, velocity), velocity.with_z(0.0), 5.0 * MM);
                });
            }
        }
    });
}

#[test]
fn the_least_dip_in_a_floor_does_not_stop_a_long_stride() {
    runs().rates(&[10]).each(|stage| {
        for (degrees, start) in [0.02, 0.06, 0.075, 0.2].into_iter().flat_map(|it| [(it, -0.05), (it, -0.0005)]) {
            afresh(stage, format!("a dip of {degrees}°, from {start}"), |stage| {
                stage.floor();
                stage.slope(-degrees, 20.0);
                let hero = stage.spawn_with(X * start, |desc| (desc.radius, desc.perch_radius) = (0.6, 0.6));
                stage.block(v(-9.0, 0.0, 0.61), v(9.0, 3.0, 2.0));
                assert_at(walk_truly(stage, hero, heading(5.0) * 5.9), X * 5.9 * cos(5.0), 5.0 * MM);
            });
        }
    });
}
