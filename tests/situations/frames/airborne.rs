//! Jumping from one frame, and meeting another.

use super::*;

const FLIGHT: f64 = 2.0 * JUMP_SPEED / GRAVITY;

#[test]
fn a_running_jump_is_as_long_and_as_high_on_any_deck() {
    runs().by(Drive::Tick).each(|stage| {
        for velocity in [X * 10.0, Y * 20.0, v(-60.0, -30.0, 150.0)] {
            for flags in [0, CHARACTER_FORCE_DRIVEN] {
                let stage = &mut Stage::new(stage.setup);
                let mut ship = Ship::decked(stage, velocity);
                let hero = stage.spawn_with(ZERO, |desc| desc.flags = flags | CHARACTER_EVENTS);
                stage.walk(hero, X * 2.0);
                ship.wait(stage, 1.0);
                let (start, mut top, mut aloft) = (stage.at(hero) - ship.at, 0.0, 0.0);
                stage.events();
                stage.jump(hero);
                ship.sail(stage, 1.5, |stage, gone| {
                    top = f64::max(top, (stage.at(hero) - gone - start).y);
                    aloft += if stage.see(hero).grounded { 0.0 } else { stage.dt };
                    assert_at(frame_velocity(stage, hero), velocity, 0.01);
                });
                assert_near(top, JUMP_SPEED * FLIGHT / 4.0, 0.01);
                assert_near(aloft, FLIGHT, 1.5 * stage.dt);
                assert_at(stage.at(hero) - ship.at, start + X * 3.0, 0.02);
                assert_near(stage.events_of(EVENT_LANDED)[0].value, JUMP_SPEED, 1.5 * GRAVITY * stage.dt);
            }
        }
    });
}

#[test]
fn the_frame_keeps_the_velocity_that_it_left_with() {
    runs().each(|stage| {
        let (mut ship, hero) = (Ship::decked(stage, X * 8.0), stage.spawn(ZERO));
        ship.wait(stage, 0.2);
        stage.jump(hero);
        ship.wait(stage, 0.1);
        ship.velocity = Z * 3.0;
        ship.sail(stage, 0.7, |stage, _| {
            assert_at(frame_velocity(stage, hero), X * 8.0, 1e-3);
            assert_at(stage.see(hero).velocity.with_y(0.0), X * 8.0, 1e-3);
            assert_eq!(stage.see(hero).state.platform_velocity, Vec3::default());
        });
        ship.wait(stage, 0.5);
        assert_at(frame_velocity(stage, hero), Z * 3.0, 1e-3);
    });
}

#[test]
fn a_landing_is_judged_against_what_is_landed_on() {
    runs().speeds(&[-2.0, 3.0, 30.0]).each(|stage| {
        let mut lift = Ship::decked(stage, Y * stage.speed);
        let hero = stage.spawn_with(Y * 2.0, |desc| desc.flags = CHARACTER_EVENTS);
        lift.sail(stage, 1.5, |stage, gone| assert!(stage.at(hero).y > gone.y));
        let (expected, landings) = ((stage.speed.powi(2) + 4.0 * GRAVITY).sqrt(), stage.events_of(EVENT_LANDED));
        assert_eq!(landings.len(), 1);
        assert_near(landings[0].value, expected, 1.5 * GRAVITY * stage.dt);
        assert_near(stage.at(hero).y, lift.at.y + SKIN, MM);
    });
}

#[test]
fn a_fixed_wall_takes_the_frames_speed_for_good() {
    runs().speeds(&[4.0, 40.0]).each(|stage| {
        let (mut ship, hero) = (Ship::decked(stage, v(stage.speed, 0.0, 2.0)), stage.spawn(ZERO));
        let wall = 0.2 * stage.speed + 0.4;
        stage.block(v(wall, 0.1, -9.0), v(wall + 0.01, 1.1, 9.0));
        ship.wait(stage, 0.2);
        stage.jump(hero);
        ship.wait(stage, 0.1);
        // It rises past the wall's top, and must not then go on.
        ship.sail(stage, 0.6, |stage, gone| {
            assert_at(stage.at(hero).with_y(0.0), v(wall - RADIUS - SKIN, 0.0, gone.z), 2.0 * MM);
            assert_at(stage.see(hero).velocity.with_y(0.0), Z * 2.0, 0.01);
        });
    });
}

#[test]
fn running_back_faster_than_the_deck_ends_at_rest_against_a_fixed_wall() {
    runs().by(Drive::Tick).each(|stage| {
        let (mut ship, hero) = (Ship::decked(stage, X * 5.0), stage.spawn(ZERO));
        stage.block(v(-2.0, 0.1, -9.0), v(-1.5, 9.0, 9.0));
        stage.walk(hero, X * -8.0);
        ship.wait(stage, 0.1);
        stage.jump(hero);
        ship.wait(stage, 0.5);
        ship.sail(stage, 0.3, |stage, _| {
            assert_near(stage.at(hero).x, RADIUS + SKIN - 1.5, MM);
            assert_near(stage.see(hero).velocity.x, 0.0, 0.01);
        });
    });
}

#[test]
fn a_door_that_nudges_a_jumper_does_not_throw_it() {
    runs().each(|stage| {
        stage.floor();
        let (mut door, hero) = (Ship::new(X * 20.0), stage.spawn(ZERO));
        door.block(stage, v(-1.1, 0.0, -1.0), v(-1.0, 5.0, 1.0));
        stage.jump(hero);
        door.wait(stage, 0.2);
        stage.wait(1.0);
        assert_at(stage.at(hero), v(3.0 + RADIUS + SKIN, SKIN, 0.0), 2.0 * MM);
    });
}

#[test]
fn a_flyer_keeps_no_frame_that_it_has_left() {
    runs().by(Drive::Tick).each(|stage| {
        let (mut ship, hero) = (Ship::decked(stage, X * 8.0), stage.spawn_with(ZERO, |desc| desc.flags = 0));
        ship.wait(stage, 0.2);
        stage.change_character(hero, |desc| desc.flags = CHARACTER_FLYING);
        ship.wait(stage, 0.0);
        assert_near(stage.see(hero).velocity.x, 8.0, 1e-3);
        ship.wait(stage, 2.0);
        assert_at(stage.see(hero).velocity, ZERO, 1e-3);
    });
}

#[test]
fn letting_go_cuts_only_the_jumps_own_speed() {
    runs().by(Drive::Tick).each(|stage| {
        let climb_after = |throw: &dyn Fn(&mut Stage, Character)| {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            let hero = stage.spawn(ZERO);
            stage.jump(hero);
            stage.wait(0.1);
            throw(stage, hero);
            stage.wait(0.1);
            stage.release_jump(hero);
            stage.wait(0.1);
            stage.see(hero).velocity.y + 0.1 * GRAVITY
        };
        let cut = 0.5 * (JUMP_SPEED - 0.2 * GRAVITY);
        let set = |stage: &mut Stage, hero, velocity| stage.world.set_velocity(hero, stage.vector(velocity)).unwrap();
        assert_near(climb_after(&|stage, hero| set(stage, hero, Y * 20.0)), 20.0 - 0.1 * GRAVITY, 0.01);
        assert_near(climb_after(&|stage, hero| set(stage, hero, stage.see(hero).velocity + X)), cut, 0.01);
        let blast = |stage: &mut Stage, hero| {
            let mass = f64::from(stage.world.character_desc(hero).unwrap().mass);
            stage.world.add_impulse(hero, stage.vector(Y * 10.0 * mass)).unwrap();
        };
        assert_near(climb_after(&blast), 10.0 + cut, 0.01);
    });
}

#[test]
fn a_jump_is_the_same_however_seldom_the_deck_is_posed() {
    runs().rates(&[144]).by(Drive::Tick).each(|stage| {
        let cases =
            [Y * 10.0, -Y * 10.0, X * 60.0].into_iter().flat_map(|velocity| (0..5).map(move |at| (velocity, at)));
        for ((velocity, phase), flags) in cases.flat_map(|case| [(case, 0), (case, CHARACTER_FORCE_DRIVEN)]) {
            let (stage, step) = (&mut Stage::new(stage.setup), 1.0 / 50.0);
            let deck = stage.block(v(-20.0, -0.2, -20.0), v(20.0, 0.0, 20.0));
            let hero = stage.spawn_with(ZERO, |desc| desc.flags = flags);
            let (mut posed, mut top, mut aloft) = (0.0, 0.0, 0.0);
            for tick in 1..250 {
                if f64::from(tick) * stage.dt >= posed + step {
                    posed += step;
                    let pose = Pose::new(stage.place(velocity * posed - Y * 0.1), stage.rotation(LEVEL));
                    stage.world.set_pose(deck, &pose, step as f32).unwrap();
                }
                if tick == 20 + phase {
                    stage.jump(hero);
                }
                stage.tick();
                let aboard = stage.at(hero) - velocity * posed;
                assert_at(aboard.with_y(0.0), ZERO, 2.0 * MM);
                assert!(posed == 0.0 || frame_velocity(stage, hero).distance(velocity) < 0.01);
                (top, aloft) = (aboard.y.max(top), aloft + if stage.see(hero).grounded { 0.0 } else { stage.dt });
            }
            assert_near(top, SKIN + JUMP_SPEED * FLIGHT / 4.0, 0.01);
            assert_near(aloft, FLIGHT, 1.5 * stage.dt);
        }
    });
}

#[test]
fn a_fixed_corner_takes_all_of_the_frames_speed() {
    runs().by(Drive::Tick).each(|stage| {
        let (mut ship, hero) = (Ship::decked(stage, X * 8.0), stage.spawn(ZERO));
        stage.block(v(-9.0, 0.1, RADIUS + 0.05), v(9.0, 9.0, 1.0));
        stage.block(v(5.0, 0.1, -9.0), v(6.0, 9.0, 9.0));
        stage.walk(hero, Z * 3.0);
        ship.wait(stage, 0.2);
        stage.jump(hero);
        ship.wait(stage, 0.6);
        assert_at(stage.see(hero).velocity.with_y(0.0), ZERO, 1e-3);
    });
}

#[test]
fn brushing_a_fixed_wall_beside_the_track_leaves_the_speed_along_it() {
    runs().speeds(&[8.0, 60.0, 190.0]).by(Drive::Tick).each(|stage| {
        let (mut ship, hero) = (Ship::decked(stage, X * stage.speed), stage.spawn(ZERO));
        for x in (-1..80).map(|panel| 3.0 * f64::from(panel)) {
            stage.block(v(x, 0.1, RADIUS + 0.05), v(x + 3.0, 9.0, 1.0));
        }
        stage.walk(hero, Z * 3.0);
        ship.wait(stage, 0.2);
        stage.jump(hero);
        ship.sail(stage, 0.9, |stage, gone| {
            assert_near(frame_velocity(stage, hero).x, stage.speed, 0.02);
            assert_near(stage.at(hero).x, gone.x, 0.02);
        });
    });
}
