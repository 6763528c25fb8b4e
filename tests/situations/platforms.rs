//! Moving platforms and conveyors: carrying, pushing, crushing and momentum.

use crate::fixture::*;

#[test]
fn an_idle_rider_keeps_its_height_on_a_lift() {
    runs().each(|stage| {
        let (lift, rider) = deck(stage, 2.0, Y * 0.09, 0);
        stage.change_character(rider, |desc| (desc.skin, desc.step_height) = (0.1, 0.7));
        stage.world.move_character(rider, Vec3::default(), 0.0).unwrap();
        let height = |time: f64| 4.0 - (2.0 * time % 8.0 - 4.0).abs();
        drive(
            stage,
            lift,
            40.0,
            |time| (Y * (height(time) - 0.1), LEVEL),
            |stage, time| {
                assert_eq!(stage.see(rider).state.ground_collider, lift);
                assert_at(stage.at(rider), Y * (height(time) + 0.1), MM);
            },
        );
    });
}

#[test]
fn a_rider_stays_put_on_a_turntable_and_is_told_its_yaw() {
    runs().rates(&[30, 60]).each(|stage| {
        let disc = match stage.setup.made_of {
            MadeOf::Solids => stage.add(&Shape::cylinder(5.0, 0.2).unwrap(), Y * -0.1, LEVEL, |_| ()),
            MadeOf::Triangles => stage.block(v(-5.0, -0.2, -5.0), v(5.0, 0.0, 5.0)),
        };
        let (rider, mut yaw) = (stage.spawn(X * 3.0), 0.0);
        drive(
            stage,
            disc,
            60.0,
            |time| (Y * -0.1, turn(Y, time.to_degrees())),
            |stage, time| {
                let state = stage.see(rider).state;
                assert_at(stage.at(rider), turn(Y, time.to_degrees()) * v(3.0, SKIN, 0.0), 5.0 * MM);
                assert_near(stage.local_vector(state.platform_velocity).length(), 3.0, 0.01);
                yaw += f64::from(state.platform_yaw);
            },
        );
        assert_near(yaw, 60.0, 0.001);
    });
}

#[test]
fn a_rider_walks_at_its_own_speed_on_a_moving_deck() {
    runs().each(|stage| {
        let (deck, rider) = deck(stage, 10.0, ZERO, CHARACTER_INSTANT_VELOCITY);
        let velocity = v(20.0, -6.0, 3.0);
        stage.walk(rider, Z * 4.0);
        drive(stage, deck, 2.0, sailing(velocity), |stage, time| {
            let seen = stage.see(rider);
            assert_at(seen.at, (velocity + Z * 4.0) * time + Y * SKIN, MM);
            assert_at(seen.velocity, Z * 4.0, 1e-3);
            assert_at(stage.local_vector(seen.state.platform_velocity), velocity, 1e-3);
        });
    });
}

#[test]
fn a_rider_stays_on_a_deck_that_rocks() {
    runs().each(|stage| {
        let (deck, rider) = deck(stage, 4.0, X * 2.0, 0);
        let roll = |time: f64| turn(Z, 20.0 * libm::sin(2.0 * time));
        drive(
            stage,
            deck,
            10.0,
            |time| (Y * -0.1, roll(time)),
            |stage, time| {
                assert!(stage.see(rider).grounded);
                let centre = roll(time).inverse() * (stage.at(rider) + Y * (RADIUS + 0.1));
                assert_at(centre, v(2.0, 0.1 + RADIUS + SKIN, 0.0), 2.0 * MM);
            },
        );
    });
}

#[test]
fn carrying_can_be_switched_off() {
    runs().each(|stage| {
        let (deck, rider) = deck(stage, 10.0, ZERO, CHARACTER_NO_CARRY);
        drive(stage, deck, 1.0, sailing(X * 3.0), |stage, _| assert_at(stage.at(rider), Y * SKIN, MM));
    });
}

#[test]
fn a_wall_wipes_a_rider_along_its_deck() {
    runs().each(|stage| {
        let (deck, rider) = deck(stage, 10.0, ZERO, 0);
        stage.block(v(1.0, 0.1, -5.0), v(1.01, 3.0, 5.0));
        drive(stage, deck, 1.0, sailing(v(6.0, 0.0, 1.0)), |stage, _| assert!(!stage.see(rider).has(STATE_CRUSHED)));
        assert_at(stage.at(rider), v(1.0 - RADIUS - SKIN, SKIN, 1.0), 2.0 * MM);
    });
}

#[test]
fn a_teleported_platform_carries_and_pushes_no_one() {
    runs().each(|stage| {
        let (deck, rider) = deck(stage, 10.0, ZERO, 0);
        let door = stage.block(v(-2.1, 0.0, -1.0), v(-1.9, 2.0, 1.0));
        drive(stage, deck, 0.5, sailing(Z), |_, _| ());
        for (collider, to) in [(deck, v(3.0, -0.1, 0.5)), (door, v(2.0, 1.0, 0.0))] {
            let mut pose = Pose::new(stage.place(to), stage.rotation(LEVEL));
            pose.flags = POSE_TELEPORT;
            stage.world.set_pose(collider, &pose, stage.dt as f32).unwrap();
        }
        stage.run(0.2, |stage| {
            assert_at(stage.at(rider), v(0.0, SKIN, 0.5), MM);
            assert_eq!(stage.see(rider).state.platform_velocity, Vec3::default());
        });
    });
}

#[test]
fn poses_are_applied_once_however_often_the_host_moves() {
    runs().by(Drive::Move).each(|stage| {
        let (deck, rider) = deck(stage, 10.0, ZERO, 0);
        for x in [0.1, 0.2, 0.3] {
            stage.pose(deck, v(x, -0.1, 0.0), LEVEL);
        }
        stage.run(0.2, |stage| assert_at(stage.at(rider), v(0.3, SKIN, 0.0), 0.1 * MM));
        assert_eq!(stage.see(rider).state.platform_velocity, Vec3::default());
    });
}

#[test]
fn a_jump_takes_the_platforms_momentum_and_sheds_it_on_landing() {
    runs().by(Drive::Tick).each(|stage| {
        for (flags, keeps) in [(0, true), (CHARACTER_NO_PLATFORM_MOMENTUM, false)] {
            let stage = &mut Stage::new(stage.setup);
            let (deck, rider) = deck(stage, 10.0, ZERO, flags);
            let velocity = v(5.0, 1.0, 0.0);
            drive(stage, deck, 0.5, sailing(velocity), |_, _| ());
            stage.jump(rider);
            drive(stage, deck, 0.2, sailing(velocity), |_, _| ());
            let expected = Y * (JUMP_SPEED - 0.2 * GRAVITY) + if keeps { velocity } else { ZERO };
            assert_at(stage.see(rider).velocity, expected, 0.01);
            if keeps {
                // It goes straight up and down, as the deck sees it.
                drive(stage, deck, 1.5, sailing(velocity), |stage, time| {
                    assert_near(stage.at(rider).x, 5.0 * time, 0.01)
                });
                assert!(stage.see(rider).grounded);
            }
        }
    });
}

#[test]
fn a_move_that_leaves_a_platform_reports_its_momentum() {
    runs().by(Drive::Move).each(|stage| {
        let (deck, rider) = deck(stage, 10.0, ZERO, 0);
        drive(stage, deck, 0.5, sailing(X * 5.0), |_, _| ());
        stage.jump(rider);
        drive(stage, deck, stage.dt, sailing(X * 5.0), |_, _| ());
        assert_near(stage.see(rider).velocity.x, 5.0, 0.01);
    });
}

/// The passer's tick loads the idler's surroundings ahead, between the pose and the idler's own tick.
#[test]
fn a_slow_mover_wakes_a_resting_character_that_is_ticked_after_a_walking_one() {
    runs().each(|stage| {
        stage.floor();
        let door = stage.block(v(-1.1, 0.1, -1.0), v(-0.9, 1.9, 1.0));
        let [passer, idler] = [Z * 5.0, ZERO].map(|on| stage.spawn_with(on, |desc| (desc.layers, desc.mask) = (2, 1)));
        stage.walk(passer, X);
        let face = |time: f64| 0.3 * time - 0.9;
        drive(
            stage,
            door,
            3.0,
            |time| (v(face(time) - 0.1, 1.0, 0.0), LEVEL),
            |stage, time| assert_near(stage.at(idler).x, (face(time) + RADIUS + SKIN).max(0.0), MM),
        );
    });
}

#[test]
fn a_mover_pushes_an_idle_character_however_thin_and_fast() {
    runs().each(|stage| {
        for (half, speed) in [(1.0, 1.0), (0.005, 1.0), (0.005, 60.0)] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            let mover = stage.turned_block(v(-1.0 - half, 1.0, 0.0), v(half, 1.0, 1.0), LEVEL);
            let hero = stage.spawn(ZERO);
            drive(
                stage,
                mover,
                1.5,
                |time| (v(speed * time - 1.0 - half, 1.0, 0.0), LEVEL),
                |stage, time| {
                    assert_at(stage.at(hero), v((speed * time - 1.0 + RADIUS + SKIN).max(0.0), SKIN, 0.0), 2.0 * MM);
                },
            );
        }
    });
}

#[test]
fn a_fast_swinging_door_does_not_pass_through() {
    runs().each(|stage| {
        stage.floor();
        let door = stage.turned_block(Y * 1.1, v(6.0, 1.0, 0.01), LEVEL);
        let hero = stage.spawn(v(1.0, 0.0, -0.6));
        let swing = |time: f64| turn(Y, 900.0 * time);
        drive(
            stage,
            door,
            0.1,
            |time| (Y * 1.1, swing(time)),
            |stage, time| {
                assert!((swing(time).inverse() * stage.at(hero)).z < -RADIUS);
            },
        );
    });
}

#[test]
fn with_pushing_switched_off_a_fast_mover_passes_by() {
    runs().rates(&[30]).each(|stage| {
        stage.floor();
        let mover = stage.block(v(-1.01, 0.0, -1.0), v(-0.99, 2.0, 1.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_NO_PUSH_BY_PLATFORMS);
        let pose = |time: f64| (v(60.0 * time - 1.0, 1.0, 0.0), LEVEL);
        drive(stage, mover, 0.2, pose, |stage, _| assert_at(stage.at(hero), Y * SKIN, MM));
    });
}

#[test]
fn a_pinned_character_is_crushed_once_and_never_crosses_the_wall() {
    runs().speeds(&[1.0, 10.0]).each(|stage| {
        stage.floor();
        stage.block(v(1.0, 0.0, -5.0), v(1.02, 5.0, 5.0));
        let mover = stage.block(v(-3.0, 0.0, -1.0), v(-1.0, 2.0, 1.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_EVENTS);
        let speed = stage.speed;
        let face = |time: f64| (speed * time - 1.0).min(0.6);
        drive(
            stage,
            mover,
            0.2 + 1.6 / speed,
            |time| (v(face(time) - 1.0, 1.0, 0.0), LEVEL),
            |stage, time| {
                assert_between(stage.at(hero).x, -MM, 1.0 - RADIUS);
                let room = 1.0 - face(time) - 2.0 * RADIUS;
                assert!(room < 2.0 * SKIN || !stage.see(hero).has(STATE_CRUSHED));
                assert!(room > -0.02 || stage.see(hero).has(STATE_CRUSHED));
            },
        );
        let crushers: Vec<_> = stage.events_of(EVENT_CRUSHED).iter().map(|event| event.collider).collect();
        assert_eq!(crushers, [mover]);

        let start = f64::from(stage.ticks) * stage.dt;
        let onwards = |time: f64| (v(speed * (time - start) - 0.4, 1.0, 0.0), LEVEL);
        drive(stage, mover, 3.0 / speed, onwards, |stage, _| assert!(stage.at(hero).x < 1.0 - RADIUS));
    });
}

#[test]
fn neither_a_press_nor_a_lift_forces_anyone_through_a_floor_or_a_ceiling() {
    runs().speeds(&[1.0, 10.0]).each(|stage| {
        for rising in [false, true] {
            let stage = &mut Stage::new(stage.setup);
            let [low, high] = [-0.1, 2.6].map(|y| stage.turned_block(Y * y, v(5.0, 0.1, 5.0), LEVEL));
            let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_EVENTS);
            let (mover, from, velocity) = if rising { (low, -0.1, stage.speed) } else { (high, 2.6, -stage.speed) };
            drive(
                stage,
                mover,
                1.0 / stage.speed,
                |time| (Y * (from + velocity * time), LEVEL),
                |stage, _| {
                    assert_between(stage.at(hero).y, -MM, 2.5 - HEIGHT + MM);
                },
            );
            assert_eq!(stage.events_of(EVENT_CRUSHED).first().map(|event| event.collider), Some(mover));
        }
    });
}

#[test]
fn a_rising_lift_catches_a_faller() {
    runs().speeds(&[2.0, 40.0]).each(|stage| {
        let (lift, hero) = deck(stage, 2.0, Y * 2.0, 0);
        let speed = stage.speed;
        drive(stage, lift, 1.0, sailing(Y * speed), |stage, time| assert!(stage.at(hero).y > speed * time));
        assert_eq!(stage.see(hero).state.ground_collider, lift);
    });
}

#[test]
fn a_conveyor_carries_and_hands_on_its_momentum() {
    runs().each(|stage| {
        let (belt, rider) = deck(stage, 10.0, ZERO, 0);
        let unmoved = stage.spawn_with(Z * 2.0, |desc| desc.flags = CHARACTER_NO_CARRY);
        stage.wait(0.2);
        let velocity = stage.vector(X * 2.0);
        stage.change_collider(belt, |desc| desc.surface_velocity = velocity);
        stage.wait(2.0);
        assert_at(stage.at(rider), v(4.0, SKIN, 0.0), MM);
        assert_at(stage.at(unmoved), v(0.0, SKIN, 2.0), MM);
        assert_eq!(stage.see(rider).state.platform_velocity, velocity);
        stage.jump(rider);
        stage.tick();
        assert_near(stage.see(rider).velocity.x, 2.0, 1e-3);
    });
}

#[test]
fn a_turning_conveyor_carries_in_a_circle() {
    runs().each(|stage| {
        let (belt, rider) = deck(stage, 10.0, X * 3.0, 0);
        let (spin, mut yaw) = (stage.vector(Y), 0.0);
        stage.change_collider(belt, |desc| desc.surface_angular_velocity = spin);
        stage.run(10.0, |stage| yaw += f64::from(stage.see(rider).state.platform_yaw));
        assert_at(stage.at(rider), turn(Y, 10.0_f64.to_degrees()) * v(3.0, SKIN, 0.0), 5.0 * MM);
        assert_near(yaw, 10.0, 0.001);
    });
}
