//! Walls, seams, steps, slopes and ledges.

use super::*;

#[test]
fn it_stops_with_its_nose_at_a_wall_and_slides_along_it() {
    each_body(runs, |stage, body| {
        stage.floor();
        stage.block(v(5.0, 0.0, -30.0), v(6.0, 3.0, 30.0));
        let it = stage.spawn_body(body, ZERO, |_| ());
        stage.walk(it, v(4.0, 0.0, 2.0));
        stage.run(2.0, |stage| assert!(stage.see(it).grounded));
        assert_at(stage.at(it), v(5.0 - body.nose - SKIN, SKIN, 4.0), MM);
        assert_at(stage.see(it).velocity, Z * 2.0, MM);
        assert!(stage.see(it).has(STATE_ON_WALL));
    });
}

#[test]
fn flat_sides_catch_on_no_seam() {
    each_body(runs, |stage, body| {
        for x in (-4..12).map(f64::from) {
            stage.block(v(x, -1.0, -3.0), v(x + 1.0, 0.0, 0.1));
            stage.block(v(x, -1.0, 0.1), v(x + 1.0, 0.0, 3.0));
            stage.block(v(x, 0.0, body.side + SKIN), v(x + 1.0, 0.4, 3.0));
            stage.block(v(x, 0.4, body.side + SKIN), v(x + 1.0, 3.0, 3.0));
        }
        let it = stage.spawn_body(body, ZERO, |desc| desc.step_mode = STEP_OFF);
        stage.walk(it, v(4.0, 0.0, 2.0));
        stage.run(2.0, |stage| assert_at(stage.see(it).moved, X * 4.0 * stage.dt, 0.1 * MM));
    });
}

#[test]
fn it_climbs_steps_up_to_its_limit_without_losing_speed() {
    for (height, degrees) in [(0.02, 0.0), (0.15, 35.0), (0.3, 0.0), (0.3, 60.0), (0.31, 0.0), (0.31, 35.0)] {
        each_body(
            || runs().rates(&[60]).speeds(&[0.5, 6.0]),
            |stage, body| {
                stage.floor();
                stage.block(v(2.5, 0.0, -30.0), v(30.0, height, 30.0));
                let (it, way) = (stage.spawn_body(body, ZERO, |_| ()), v(cos(degrees), 0.0, sin(degrees)));
                stage.world.set_facing(it, stage.vector(way)).unwrap();
                stage.walk(it, way * stage.speed);
                stage.run(12.0 / stage.speed, |stage| assert!(stage.see(it).grounded));
                match height <= 0.3 {
                    true => assert_at(stage.at(it), way * 12.0 + Y * (height + SKIN), 20.0 * MM),
                    false => assert_near(stage.at(it).y, SKIN, MM),
                }
            },
        );
    }
}

#[test]
fn it_keeps_to_stairs_up_and_down() {
    each_body(runs, |stage, body| {
        stage.floor();
        stage.stairs(3.0, 10, 0.18, 0.28);
        let it = stage.spawn_body(body, ZERO, |_| ());
        for (way, end) in [(X, v(9.0, 1.8 + SKIN, 0.0)), (-X, Y * SKIN)] {
            stage.walk(it, way * 3.0);
            stage.run(3.0, |stage| assert!(stage.see(it).grounded));
            assert_at(stage.at(it), end, 20.0 * MM);
        }
    });
}

#[test]
fn a_flat_base_meets_a_slope_with_its_rim() {
    for degrees in [10.0, 44.0, 47.0, 70.0] {
        runs().each(|stage| {
            stage.floor();
            stage.slope(degrees, 30.0);
            let it = stage.spawn_body(&car(), X * -3.0, |_| ());
            stage.walk(it, X * 4.0);
            stage.run(2.0, |stage| assert!(stage.see(it).grounded));
            if degrees < 45.0 {
                assert_at(stage.at(it), v(5.0, 7.0 * tan(degrees) + SKIN / cos(degrees), 0.0), 5.0 * MM);
            } else {
                assert_at(stage.at(it), v(-2.0 - SKIN * tan(degrees / 2.0), SKIN, 0.0), MM);
            }
        });
    }
}

#[test]
fn a_box_stands_on_a_ledge_until_its_last_edge_is_off() {
    runs().each(|stage| {
        stage.block(v(-10.0, -1.0, -10.0), v(0.0, 0.0, 10.0));
        let it = stage.spawn_body(&car(), X * -3.0, |_| ());
        stage.walk(it, X * 2.0);
        stage.until(3.0, |stage| !stage.see(it).grounded);
        assert_between(stage.at(it).x, 2.0, 2.0 + SKIN + 2.0 * stage.dt + MM);
    });
}

#[test]
fn the_guard_keeps_its_axis_by_the_ledge_and_lets_it_down_stairs_and_slopes() {
    each_body(runs, |stage, body| {
        stage.block(v(-10.0, -1.0, -30.0), v(0.0, 0.0, 30.0));
        let it = stage.spawn_body(body, X * -3.0, |desc| desc.flags |= CHARACTER_LEDGE_GUARD);
        stage.walk(it, v(3.0, 0.0, 2.0));
        stage.run(2.0, |stage| assert!(stage.see(it).grounded));
        assert_between(stage.at(it).x, 0.0, 0.55 * body.side);
        assert_near(stage.at(it).z, 4.0, 0.05);
        assert_eq!(stage.see(it).state.blocked_by, BLOCKED_LEDGE_GUARD);
    });
    for is_ramp in [false, true] {
        each_body(
            || runs().rates(&[60]),
            |stage, body| {
                stage.floor();
                match is_ramp {
                    true => drop(stage.prism(&[(3.0, 0.0), (20.0, 0.0), (20.0, 1.8), (6.0, 1.8)], 5.0)),
                    false => stage.stairs(3.0, 10, 0.18, 0.28),
                }
                let it = stage.spawn_body(body, v(9.0, 1.8, 0.0), |desc| desc.flags |= CHARACTER_LEDGE_GUARD);
                stage.walk(it, X * -3.0);
                stage.wait(3.0);
                assert_at(stage.at(it), Y * SKIN, 20.0 * MM);
            },
        );
    }
}

#[test]
fn it_jumps_hits_its_top_and_lands() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(1.5, 1.6, 0.5), v(5.0, 2.0, 5.0));
        let (it, mut highest) = (stage.spawn_body(&car(), ZERO, |_| ()), 0.0_f64);
        stage.jump(it);
        stage.run(1.0, |stage| highest = highest.max(stage.at(it).y));
        assert_between(highest, 0.55, 0.6 - SKIN + MM);
        assert_at(stage.at(it), Y * SKIN, MM);
    });
}

#[test]
fn a_stilt_climbs_what_is_no_higher_than_itself() {
    let parts = [Part::capsule(0.4, 1.3).at(plain(Y * 1.15)), Part::stilt(0.5).at(plain(Y * 0.5))];
    let walker = Body { name: "", shape: compound(&parts), nose: 0.4, side: 0.4 };
    for (rise, end) in [(0.4, 2.0), (0.7, 0.0)] {
        runs().each(|stage| {
            stage.floor();
            stage.stairs(2.0, 5, rise, 1.0);
            let it = stage.spawn_body(&walker, ZERO, |desc| desc.step_mode = STEP_OFF);
            stage.walk(it, X * 3.0);
            stage.wait(3.0);
            assert_near(stage.at(it).y, end + SKIN, MM);
            let ground = stage.world.hits(it).unwrap().last().unwrap();
            assert_eq!((ground.flags, ground.own_part), (HIT_GROUND, 1));
        });
    }
}

#[test]
fn it_is_freed_from_a_floor_and_a_wall_and_then_rests() {
    each_body(
        || runs().by(Drive::Tick),
        |stage, body| {
            stage.floor();
            stage.block(v(body.nose - 0.08, 0.0, -5.0), v(9.0, 3.0, 5.0));
            let it = stage.spawn_body(body, Y * -0.1, |_| ());
            stage.wait(0.2);
            let at = stage.at(it);
            assert_at(at, v(-0.08 - SKIN, SKIN, 0.0), 5.0 * MM);
            stage.run(0.2, |stage| assert_eq!(stage.at(it), at));
        },
    );
}

#[test]
fn it_passes_up_through_a_one_way_platform_and_stands_on_it() {
    runs().each(|stage| {
        stage.floor();
        let shelf = stage.block(v(1.0, 0.9, -5.0), v(5.0, 1.1, 5.0));
        stage.flag(shelf, COLLIDER_ONE_WAY);
        let it = stage.spawn_body(&car(), ZERO, |_| ());
        stage.jump(it);
        stage.wait(1.5);
        assert_at(stage.at(it), Y * (1.1 + SKIN), MM);
    });
}

#[test]
fn a_moving_wall_pushes_its_nose_and_a_trigger_sees_it() {
    runs().each(|stage| {
        stage.floor();
        let wall = stage.turned_block(v(4.0, 1.0, 0.0), v(0.1, 0.9, 5.0), LEVEL);
        stage.add(&Shape::sphere(0.1).unwrap(), v(-3.5, 0.5, 0.9), LEVEL, |desc| desc.flags = COLLIDER_TRIGGER);
        let it = stage.spawn_body(&car(), ZERO, |desc| desc.flags |= CHARACTER_EVENTS);
        drive(stage, wall, 1.0, |time| (v(4.0 - 3.5 * time, 1.0, 0.0), LEVEL), |_, _| ());
        assert_at(stage.at(it), v(0.4 - 2.0 - SKIN, SKIN, 0.0), MM);
        assert_eq!(stage.events_of(EVENT_TRIGGER_ENTER).len(), 1);
    });
}

#[test]
fn it_walks_round_a_planet() {
    let mut stage = Stage::new(Setup::default());
    stage.add(&Shape::sphere(5.0).unwrap(), Y * -5.0, LEVEL, |_| ());
    let it = stage.spawn_body(&car(), ZERO, |_| ());
    for _ in 0..600 {
        let up = (stage.at(it) + Y * 5.0).normalize();
        stage.world.set_character_gravity(it, plain(up * -GRAVITY)).unwrap();
        stage.walk(it, up.cross(Z) * 4.0);
        stage.tick();
        assert!(stage.see(it).grounded);
        assert_at(stage.facing(it), up.cross(Z), MM);
        assert_near((stage.at(it) + Y * 5.0).length(), 5.0 + SKIN, 2.0 * MM);
    }
}

#[test]
fn a_raised_part_does_not_hoist_it_over_a_wall() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(3.0, 0.0, -5.0), v(9.0, 0.75, 5.0));
        let horse = stage.spawn_body(&bodies()[4], ZERO, |_| ());
        stage.walk(horse, X * 3.0);
        stage.run(2.0, |stage| assert!(stage.at(horse).y < 0.1));
        assert_between(stage.at(horse).x, 2.3, 3.0 - 0.65 - SKIN + MM);
    });
}

#[test]
fn across_flush_floors_its_ground_is_the_one_under_its_middle() {
    runs().speeds(&[0.0, 1.0]).each(|stage| {
        let floors = [-1.0, 1.0].map(|side| stage.turned_block(v(9.0 * side, -0.5, 0.0), v(9.0, 0.5, 9.0), LEVEL));
        stage.block(v(-9.0, 0.0, 1.0 + SKIN), v(9.0, 3.0, 2.0));
        let it = stage.spawn_body(&car(), X * -1.51, |_| ());
        // Along a wall it is swept, and otherwise it glides.
        stage.walk(it, X * 2.0 + Z * stage.speed);
        stage.run(1.5, |stage| {
            let Seen { at, state, .. } = stage.see(it);
            assert!(state.ground_collider == floors[usize::from(at.x > 0.0)] || at.x.abs() < 0.1, "{at}");
        });
    });
}
