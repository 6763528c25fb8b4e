//! Mantling, vaulting and hanging.

use super::*;

/// Its front is at x = 0.6.
fn ledge(stage: &mut Stage, height: f64, depth: f64) -> Collider {
    stage.floor();
    stage.block(v(0.6, 0.0, -5.0), v(0.6 + depth, height, 5.0))
}

fn jump_at_it(stage: &mut Stage, flags: u32) -> Character {
    let hero = stage.athlete(ZERO, |desc| desc.flags = flags);
    stage.walk(hero, X * stage.speed);
    stage.jump(hero);
    stage.tick();
    hero
}

#[test]
fn it_mantles_up_to_its_height_and_gives_the_hand_hold_and_its_progress() {
    for height in [1.3, 1.6, 2.0] {
        ticked().each(|stage| {
            let block = ledge(stage, height, 9.0);
            let hero = jump_at_it(stage, MOVES_MANTLE);
            let mut progress = 0.0;
            let seconds = stage.until(2.0, |stage| {
                let (state, moves) = (stage.see(hero).state, stage.moves(hero));
                assert!(stage.gap_to_block(hero, v(0.6, 0.0, -5.0), v(9.0, height, 5.0)) > SKIN - MM);
                if state.mode == MODE_MANTLE {
                    assert!(
                        std::mem::replace(&mut progress, state.mode_progress) < state.mode_progress && progress < 1.0
                    );
                    assert_at(stage.local_place(moves.hold_position), v(0.6, height, 0.0), MM);
                    assert_eq!(moves.hold_collider, block);
                }
                state.mode != MODE_MANTLE
            });
            assert_at(stage.at(hero), v(0.6 + REACH, height + SKIN, 0.0), 2.0 * MM);
            assert_near(seconds, (libm::hypot(0.6 - REACH, height) + 2.0 * REACH) / 4.0, stage.dt + 0.003);
            assert_eq!(stage.modes(), [MODE_MANTLE, MODE_WALK]);
        });
    }
}

#[test]
fn a_jump_brings_a_higher_ledge_into_reach_but_not_one_above_that() {
    let reach = 2.0 + SKIN + JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY);
    for (height, climbs) in [(2.1, true), (reach - 0.03, true), (reach + 0.03, false)] {
        ticked().each(|stage| {
            ledge(stage, height, 30.0);
            let hero = jump_at_it(stage, MOVES_MANTLE);
            assert_eq!(stage.mode(hero), MODE_FALL);
            stage.wait(2.0);
            assert_near(stage.at(hero).y, SKIN + if climbs { height } else { 0.0 }, MM);
        });
    }
}

#[test]
fn it_does_not_start_unless_the_whole_way_is_free() {
    let obstacles = [
        (v(0.6, 3.2, -5.0), v(9.0, 4.0, 5.0)),
        (v(-0.5, 2.5, -5.0), v(0.3, 2.6, 5.0)),
        (v(0.85, 1.5, -5.0), v(9.0, 9.0, 5.0)),
    ];
    for obstacle in obstacles.map(Some).into_iter().chain([None]) {
        ticked().rates(&[60]).each(|stage| {
            let block = ledge(stage, 1.5, 9.0);
            match obstacle {
                Some((min, max)) => _ = stage.block(min, max),
                None => stage.flag(block, COLLIDER_NEVER_GRAB),
            }
            jump_at_it(stage, MOVES_MANTLE | MOVES_VAULT);
            stage.wait(1.5);
            assert_eq!(stage.modes(), [MODE_FALL, MODE_WALK]);
        });
    }
}

#[test]
fn stairs_and_slopes_are_jumped_on_and_not_mantled() {
    for has_steps in [false, true] {
        ticked().each(|stage| {
            stage.floor();
            if has_steps {
                stage.stairs(0.4, 40, 0.2, 0.25)
            } else {
                _ = stage.prism(&[(0.4, 0.0), (20.0, 0.0), (20.0, 14.0)], 5.0)
            }
            let hero = jump_at_it(stage, MOVES_MANTLE | MOVES_VAULT | MOVES_AUTO_MANTLE);
            for _ in 0..8 {
                stage.wait(0.3);
                stage.jump(hero);
            }
            assert!(stage.modes().iter().all(|&mode| mode <= MODE_FALL));
        });
    }
}

#[test]
fn one_that_is_blocked_half_way_lets_go_and_ends_clear_of_everything() {
    for share in [0.1, 0.4, 0.7, 0.85] {
        ticked().each(|stage| {
            ledge(stage, 1.8, 9.0);
            let hero = jump_at_it(stage, MOVES_MANTLE);
            stage.walk(hero, ZERO);
            stage.until(1.0, |stage| f64::from(stage.see(hero).state.mode_progress) >= share);
            let at = stage.at(hero);
            let (min, max) = if share < 0.6 {
                (v(-2.0, at.y + HEIGHT + 0.05, -5.0), v(9.0, 9.0, 5.0))
            } else {
                (v(at.x.max(0.3) + REACH + 0.02, 1.8, -5.0), v(9.0, 9.0, 5.0))
            };
            stage.block(min, max);
            stage.run(2.0, |stage| {
                assert!(
                    stage.gap_to_block(hero, min, max).min(stage.gap_to_block(
                        hero,
                        v(0.6, 0.0, -5.0),
                        v(9.0, 1.8, 5.0)
                    )) > SKIN - MM
                );
                assert!(stage.see(hero).moved.length() < 7.0 * stage.dt);
            });
            assert_eq!(stage.mode(hero), MODE_WALK);
        });
    }
}

#[test]
fn a_thin_obstacle_is_vaulted_at_speed_and_a_thick_or_high_one_is_mantled() {
    for (height, depth, mode) in
        [(1.0, 0.02, MODE_VAULT), (1.2, 0.58, MODE_VAULT), (1.3, 0.7, MODE_MANTLE), (1.3, 0.2, MODE_MANTLE)]
    {
        ticked().speeds(&[2.0, 8.0]).each(|stage| {
            ledge(stage, height, depth);
            let hero = jump_at_it(stage, MOVES_MANTLE | MOVES_VAULT);
            stage.until(1.5, |stage| stage.mode(hero) != mode);
            assert!(mode != MODE_VAULT || (stage.see(hero).velocity.x - stage.speed).abs() < 0.01);
            stage.wait(1.5);
            assert!(stage.at(hero).x > 2.0 && stage.at(hero).y < 0.1);
            assert_eq!(stage.modes()[..2], [mode, if mode == MODE_VAULT { MODE_FALL } else { MODE_WALK }]);
        });
    }
}

#[test]
fn awkward_ledges_are_mantled_by_the_wish_alone_and_by_a_shape_too() {
    let outlines: [&[(f64, f64)]; 5] = [
        &[(1.0, 0.0), (9.0, 0.0), (9.0, 5.5), (1.0, 1.2)],
        &[(1.0, 0.0), (9.0, 0.0), (9.0, 1.5), (1.25, 1.5)],
        &[(1.3, 0.0), (9.0, 0.0), (9.0, 1.5), (1.0, 1.5)],
        &[(1.0, 0.0), (9.0, 0.0), (9.0, 1.5), (1.1, 1.5), (1.0, 1.4)],
        &[(1.0, 1.3), (9.0, 1.3), (9.0, 1.4), (1.0, 1.4)],
    ];
    for (outline, is_shaped) in outlines.into_iter().flat_map(|outline| [(outline, false), (outline, true)]) {
        eprintln!("{outline:?}, {is_shaped}");
        ticked().each(|stage| {
            stage.floor();
            stage.prism(outline, 9.0);
            let hero = stage.athlete(ZERO, |desc| desc.flags = MOVES_MANTLE | MOVES_AUTO_MANTLE);
            is_shaped.then(|| stage.give_crate_body(hero));
            stage.walk(hero, heading(20.0) * 3.0);
            stage.until(3.0, |stage| stage.at(hero).x > 2.5 && stage.at(hero).y > 1.2);
            assert_eq!(stage.modes(), [MODE_MANTLE, MODE_WALK]);
        });
    }
}

#[test]
fn a_mantle_goes_with_a_ledge_that_moves_off() {
    ticked().each(|stage| {
        let block = ledge(stage, 1.8, 2.0);
        let hero = jump_at_it(stage, MOVES_MANTLE);
        stage.walk(hero, ZERO);
        let pose = |time: f64| (v(1.6 + 3.0 * time, 0.9 + time, 0.0), turn(Y, 40.0 * time));
        drive(stage, block, 1.0, pose, |_, _| ());
        let (at, rotation) = pose(f64::from(stage.ticks) * stage.dt);
        assert_at(rotation.inverse() * (stage.at(hero) - at), v(REACH - 1.0, 0.9 + SKIN, 0.0), 2.0 * MM);
    });
}

fn hanging(stage: &mut Stage) -> Character {
    ledge(stage, 2.8, 9.0);
    let hero = jump_at_it(stage, MOVES_HANG | MOVES_MANTLE);
    stage.wait(1.5);
    assert_eq!(stage.modes(), [MODE_FALL, MODE_HANG]);
    assert_at(stage.at(hero), v(0.6 - REACH, 2.8 - HEIGHT - 0.1, 0.0), 3.0 * MM);
    hero
}

#[test]
fn it_hangs_goes_along_the_ledge_to_its_end_and_climbs_up_on_jump() {
    ticked().each(|stage| {
        let hero = hanging(stage);
        stage.walk(hero, Z * 4.0);
        stage.wait(1.0);
        assert_near(stage.at(hero).z, 1.5, MM);
        stage.wait(3.0);
        assert_between(stage.at(hero).z, 4.8, 5.0);
        stage.walk(hero, ZERO);
        stage.jump(hero);
        stage.wait(1.0);
        assert_eq!(stage.modes(), [MODE_MANTLE, MODE_WALK]);
        assert_near(stage.at(hero).y, 2.8 + SKIN, MM);
    });
}

#[test]
fn from_a_hang_crouch_drops_and_a_jump_away_pushes_off() {
    for jumps in [false, true] {
        ticked().each(|stage| {
            let hero = hanging(stage);
            if jumps {
                stage.walk(hero, X * -4.0);
                stage.jump(hero);
            } else {
                stage.hold(hero, INPUT_CROUCH);
            }
            stage.wait(0.1);
            assert_at(stage.see(hero).velocity, v(-4.0, 5.0, 0.0) * f64::from(jumps) - Y * GRAVITY * 0.1, 0.01);
            stage.wait(1.5);
            assert_eq!(stage.modes(), [MODE_FALL, MODE_WALK]);
        });
    }
}

#[test]
fn it_goes_hand_over_hand_round_a_tower() {
    ticked().made_of(MadeOf::Solids).each(|stage| {
        stage.floor();
        stage.add(&Shape::cylinder(2.0, 2.8).unwrap(), v(2.6, 1.4, 0.0), LEVEL, |_| ());
        let hero = jump_at_it(stage, MOVES_HANG);
        stage.wait(1.0);
        stage.until(6.0, |stage| {
            let outward = (stage.at(hero) - X * 2.6).with_y(0.0);
            assert_near(outward.length(), 2.0 + REACH, 0.01);
            stage.walk(hero, Y.cross(outward));
            outward.x > 2.2
        });
        assert_eq!(stage.mode(hero), MODE_HANG);
    });
}

#[test]
fn the_probe_tells_what_can_be_done_and_changes_nothing() {
    for (depth, roof, flags) in
        [(9.0, 9.0, LEDGE_CAN_MANTLE), (0.4, 9.0, LEDGE_CAN_MANTLE | LEDGE_CAN_VAULT), (9.0, 2.5, 0)]
    {
        ticked().rates(&[60]).each(|stage| {
            let block = ledge(stage, 1.1, depth);
            stage.block(v(-9.0, roof, -9.0), v(9.0, roof + 1.0, 9.0));
            let (hero, way) = (stage.spawn(ZERO), stage.vector(X));
            let hash = stage.world.hash();
            let found = stage.world.find_ledge(hero, way, 0.3, 2.0).unwrap();
            assert_eq!((found.flags, found.collider), (LEDGE_FOUND | flags, block));
            assert_near(found.height, 1.1 - SKIN, MM);
            assert_at(stage.local_vector(found.normal), -X, MM);
            assert!(flags == 0 || stage.local_place(found.landing).distance(v(0.6 + REACH, 1.1 + SKIN, 0.0)) < MM);
            assert_eq!(stage.world.find_ledge(hero, way, 0.28, 2.0).unwrap(), Ledge::default());
            assert_eq!(stage.world.find_ledge(hero, way, 0.3, 1.07).unwrap(), Ledge::default());
            assert_eq!(stage.world.hash(), hash);
        });
    }
}

#[test]
fn a_ledge_that_the_jump_clears_is_jumped_onto() {
    for height in [0.5, 1.0] {
        ticked().each(|stage| {
            ledge(stage, height, 30.0);
            let hero = jump_at_it(stage, MOVES_MANTLE | MOVES_VAULT);
            stage.wait(1.5);
            assert_near(stage.at(hero).y, height + SKIN, MM);
            assert_eq!(stage.modes(), [MODE_FALL, MODE_WALK]);
        });
    }
}

#[test]
fn it_goes_hand_over_hand_past_seams() {
    for (higher, deeper, is_shaped) in [(0.03, 0.0, false), (0.0, 0.02, false), (0.03, 0.02, false), (0.03, 0.02, true)]
    {
        eprintln!("{higher}, {deeper}, {is_shaped}");
        ticked().each(|stage| {
            stage.floor();
            for index in 0..7 {
                let (z, odd) = (f64::from(index) - 0.5, f64::from(index % 2));
                stage.block(v(0.6 + odd * deeper, 0.0, z), v(5.0, 2.8 + odd * higher, z + 1.0));
            }
            let hero = stage.athlete(ZERO, |desc| desc.flags = MOVES_HANG);
            is_shaped.then(|| stage.give_crate_body(hero));
            stage.walk(hero, X * 3.0);
            stage.jump(hero);
            stage.until_mode(hero, MODE_HANG, 1.5);
            stage.walk(hero, Z * 3.0);
            stage.wait(3.0);
            assert_near(stage.at(hero).z, 4.5, 0.05);
            assert_eq!(stage.modes(), [MODE_FALL, MODE_HANG]);
        });
    }
}

#[test]
fn a_move_up_and_then_one_across_reach_the_landing_that_the_probe_gives() {
    for height in [1.0, 1.5, 2.0] {
        ticked().each(|stage| {
            ledge(stage, height, 9.0);
            let (hero, way) = (stage.spawn(ZERO), stage.vector(X));
            let found = stage.world.find_ledge(hero, way, 0.5, 3.0).unwrap();
            let landing = stage.local_place(found.landing);
            stage.layer(hero, MOTION_DASH, Y * f64::from(found.height), 0.3, |desc| desc.finish = FINISH_STOP);
            stage.until(1.0, |stage| stage.moves(hero).motions == 0);
            let place = stage.place(landing);
            stage.layer(hero, MOTION_MOVE_TO, ZERO, 0.2, |desc| (desc.position, desc.finish) = (place, FINISH_STOP));
            stage.wait(0.5);
            assert_at(stage.at(hero), v(0.6 + REACH, height + SKIN, 0.0), 5.0 * MM);
        });
    }
}
