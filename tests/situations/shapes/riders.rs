//! Characters that carry others.

use super::*;

const SADDLE: f64 = 1.0 + 2.0 * SKIN;

fn carrying(desc: &mut CharacterDesc) {
    desc.flags |= CHARACTER_CARRY_RIDERS;
    desc.turn_speed_degrees = 60.0;
}

/// Where a rider is as its mount sees it: ahead, up and to the side.
fn seat(stage: &Stage, mount: Character, rider: Character) -> DVec3 {
    let (offset, ahead) = (stage.at(rider) - stage.at(mount), stage.facing(mount));
    v(offset.dot(ahead), offset.y, offset.dot(ahead.cross(Y)))
}

#[test]
fn a_rider_keeps_its_seat_up_steps_round_turns_and_through_a_jump() {
    runs().each(|stage| {
        stage.floor();
        stage.stairs(4.0, 3, 0.25, 0.5);
        let (mount, rider) = (stage.spawn_body(&car(), ZERO, carrying), stage.spawn(v(1.5, 1.0 + SKIN, 0.5)));
        stage.world.set_facing(rider, stage.vector(X)).unwrap();
        let ride = |stage: &mut Stage| {
            assert_at(seat(stage, mount, rider), v(1.5, SADDLE - SKIN, 0.5), MM);
            assert_at(stage.facing(rider), stage.facing(mount), MM);
            assert_eq!(stage.see(rider).state.ground_character, mount);
        };
        stage.walk(mount, X * 8.0);
        stage.run(1.0, ride);
        assert_at(stage.at(mount), v(8.0, 0.75 + SKIN, 0.0), 5.0 * MM);
        stage.walk(mount, Z);
        stage.jump(mount);
        stage.run(2.0, ride);
    });
}

#[test]
fn a_jump_from_a_mount_comes_down_on_the_same_spot() {
    runs().each(|stage| {
        stage.floor();
        let (mount, rider) = (stage.spawn_body(&car(), ZERO, carrying), stage.spawn(v(1.5, 1.0 + SKIN, 0.5)));
        stage.walk(mount, X * 10.0);
        stage.wait(0.5);
        assert_at(stage.local_vector(stage.see(rider).state.platform_velocity), X * 10.0, 0.01);
        stage.jump(rider);
        stage.wait(0.5);
        assert!(!stage.see(rider).grounded);
        stage.wait(1.0);
        assert_at(seat(stage, mount, rider), v(1.5, SADDLE - SKIN, 0.5), 2.0 * MM);
        assert_near(stage.at(mount).x, 20.0, MM);
    });
}

#[test]
fn a_stack_goes_together_whatever_the_order() {
    let boat = Body {
        shape: compound(&[block_part(v(4.0, 0.5, 6.0), ZERO), block_part(v(4.0, 2.0, 0.1), Z * -2.2)]),
        ..car()
    };
    let play = |order: [usize; 3], threads| {
        let mut stage = Stage::new(Setup::default());
        stage.world.set_threads(threads).unwrap();
        stage.floor();
        let mut all = [Character::default(); 3];
        for level in order {
            let on = Y * (level as f64 * (1.0 + SKIN));
            all[level] = match level {
                0 => stage.spawn_body(&boat, on, carrying),
                1 => stage.spawn_body(&car(), on, carrying),
                _ => stage.spawn(on),
            };
        }
        all.iter().zip(0..).for_each(|(&it, level)| {
            stage.world.teleport(it, stage.place(Y * (SKIN + f64::from(level) * 1.02))).unwrap()
        });
        stage.wait(0.5);
        stage.walk(all[0], v(6.0, 0.0, 2.0));
        stage.walk(all[1], X);
        stage.run(1.0, |stage| assert_at(seat(stage, all[1], all[2]), Y * (1.0 + SKIN), MM));
        assert_at(stage.at(all[0]), v(6.0, SKIN, 2.0), MM);
        all.map(|it| stage.at(it))
    };
    let first = play([0, 1, 2], 1);
    assert_eq!([play([2, 1, 0], 1), play([1, 2, 0], 3)], [first; 2]);
}

#[test]
fn a_rider_that_moves_before_its_mount_is_one_move_behind_and_no_more() {
    runs().by(Drive::Move).each(|stage| {
        stage.floor();
        let (rider, mount) = (stage.spawn(v(1.5, 1.0 + SKIN, 0.5)), stage.spawn_body(&car(), ZERO, carrying));
        stage.wait(0.1);
        stage.walk(mount, X * 6.0);
        stage.run(1.0, |stage| assert_at(seat(stage, mount, rider), v(1.5 - 6.0 * stage.dt, 1.0 + SKIN, 0.5), MM));
    });
}

#[test]
fn a_walker_steps_onto_a_raft_and_a_beam_sweeps_it_off() {
    let raft = Body { shape: compound(&[block_part(v(2.0, 0.1, 2.0), ZERO)]), ..car() };
    runs().each(|stage| {
        stage.floor();
        stage.block(v(5.0, 1.0, -5.0), v(5.2, 1.5, 5.0));
        let (raft, rider) = (stage.spawn_body(&raft, ZERO, carrying), stage.spawn(X * -4.0));
        stage.walk(rider, X * 4.0);
        stage.wait(1.0);
        assert_at(stage.at(rider), Y * (0.2 + 2.0 * SKIN), 20.0 * MM);
        stage.walk(rider, ZERO);
        stage.walk(raft, X * 4.0);
        stage.wait(3.0);
        assert_at(stage.at(raft), v(12.0, SKIN, 0.0), MM);
        assert_at(stage.at(rider), v(5.0 - RADIUS - SKIN, SKIN, 0.0), 5.0 * MM);
    });
}

#[test]
fn a_teleported_mount_leaves_its_rider() {
    runs().each(|stage| {
        stage.floor();
        let (mount, rider) = (stage.spawn_body(&car(), ZERO, carrying), stage.spawn(Y * (1.0 + SKIN)));
        stage.wait(0.1);
        stage.world.teleport(mount, stage.place(v(20.0, SKIN, 0.0))).unwrap();
        stage.wait(1.0);
        assert_at(stage.at(rider), Y * SKIN, MM);
    });
}

#[test]
fn riding_goes_on_the_same_through_snapshots_bytes_and_cold_caches() {
    runs().rates(&[60]).each(|stage| {
        let setup = stage.setup;
        let play = |disturb: &dyn Fn(&mut Stage)| {
            let mut stage = Stage::new(setup);
            stage.floor();
            stage.stairs(6.0, 3, 0.25, 0.5);
            let (rider, mount) = (stage.spawn(v(1.0, 1.0 + SKIN, 0.5)), stage.spawn_body(&car(), ZERO, carrying));
            let others: Vec<_> = bodies()
                .iter()
                .zip(1..)
                .map(|(body, at)| stage.spawn_body(body, Z * (-4.0 * f64::from(at)), |_| ()))
                .collect();
            others.iter().for_each(|&it| stage.walk(it, v(2.0, 0.0, 4.0)));
            stage.walk(mount, v(4.0, 0.0, 1.0));
            let step = |tick| {
                if tick == 40 {
                    stage.jump(rider);
                }
                stage.tick();
                let hash = stage.world.hash();
                disturb(&mut stage);
                hash
            };
            (0..150).map(step).collect::<Vec<_>>()
        };
        let plain = play(&|_| ());
        let differs = |hashes: Vec<u64>| hashes.iter().zip(&plain).position(|(a, b)| a != b);
        assert_eq!(differs(play(&|stage| stage.world.flush_caches())), None);
        let detour = |stage: &mut Stage| {
            let mut snapshot = Snapshot::default();
            stage.world.save(&mut snapshot);
            let mount = stage
                .world
                .find_character(stage.world.character_desc(stage.first_character()).unwrap().key + 1)
                .unwrap();
            stage.world.set_shape(mount, None, SHAPE_FORCED).unwrap();
            stage.world.move_character(mount, stage.vector(X), 0.1).unwrap();
            stage.world.restore(&snapshot).unwrap();
        };
        assert_eq!(differs(play(&detour)), None);
        let reload = |stage: &mut Stage| {
            let mut bytes = Vec::new();
            stage.world.save_characters(&mut bytes);
            stage.world.load_characters(&bytes).unwrap();
        };
        assert_eq!(differs(play(&reload)), None);
    });
}

#[test]
fn one_that_begins_to_carry_takes_along_whoever_is_on_its_head() {
    runs().each(|stage| {
        stage.floor();
        let mount = stage.spawn_body(&car(), X * 10.0, |_| ());
        let rider = stage.spawn_with(v(10.0, 1.0 + SKIN, 0.0), |desc| desc.flags |= CHARACTER_STAND_ON_HEADS);
        stage.wait(0.5);
        stage.change_character(mount, carrying);
        stage.tick();
        stage.walk(mount, X * 3.0);
        stage.wait(1.0);
        assert_at(stage.at(rider), v(13.0, SADDLE, 0.0), MM);
    });
}

#[test]
fn a_rider_in_the_air_does_not_hold_back_a_mount_that_sets_off() {
    let parts = [block_part(v(2.0, 0.5, 4.0), ZERO), block_part(v(2.0, 3.0, 0.25), v(0.0, 1.0, -3.0))];
    let ship = Body { shape: compound(&parts), ..car() };
    runs().each(|stage| {
        stage.floor();
        let (mount, rider) = (stage.spawn_body(&ship, ZERO, carrying), stage.spawn(v(-2.0, 1.0 + SKIN, 0.0)));
        stage.jump(rider);
        stage.wait(0.1);
        stage.walk(mount, X * 5.0);
        stage.wait(2.0);
        assert_near(stage.at(mount).x, 10.0, MM);
        assert_at(seat(stage, mount, rider), v(-2.75 + RADIUS + 2.0 * SKIN, SADDLE - SKIN, 0.0), 2.0 * SKIN);
    });
}

#[test]
fn a_mount_that_is_placed_carries_its_rider_at_its_speed() {
    runs().each(|stage| {
        let mount = stage.spawn_body(&car(), ZERO, |desc| desc.flags |= CHARACTER_CARRY_RIDERS | CHARACTER_FLYING);
        let rider = stage.spawn(stage.at(mount) + v(1.5, 1.0, 0.5));
        let (before, velocity) = (seat(stage, mount, rider), v(3.0, 1.0, -2.0));
        stage.tick();
        for _ in 0..stage.ticks_in(1.0) {
            let to = stage.place(stage.at(mount) + velocity * stage.dt);
            stage.world.place(mount, to, stage.dt as f32).unwrap();
            stage.world.tick_character(rider, stage.dt as f32).unwrap();
            assert_at(seat(stage, mount, rider), before, MM);
            assert_at(stage.local_vector(stage.see(rider).state.platform_velocity), velocity, 0.01);
        }
    });
}
