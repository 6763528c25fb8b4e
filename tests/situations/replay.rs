//! Snapshots, replays, teleports and interpolation.

use crate::fixture::*;

fn saved(stage: &Stage) -> Snapshot {
    let mut snapshot = Snapshot::default();
    stage.world.save(&mut snapshot);
    snapshot
}

#[test]
fn a_rewind_restores_the_grounded_flag_and_replays_alike() {
    runs().each(|stage| {
        stage.floor();
        let hero = stage.spawn_with(ZERO, |desc| desc.flags = 0);
        stage.walk(hero, X * 4.0);
        stage.wait(10.0 * stage.dt);
        let (snapshot, before) = (saved(stage), stage.see(hero).state);
        let play = |stage: &mut Stage| {
            let mut states = Vec::new();
            stage.jump(hero);
            stage.run(20.0 * stage.dt, |stage| states.push((stage.see(hero).state, stage.world.hash())));
            states
        };
        let first = play(stage);
        assert!(!stage.see(hero).grounded);
        stage.world.restore(&snapshot).unwrap();
        assert!(stage.see(hero).grounded);
        assert_eq!(stage.see(hero).state, before);
        assert_eq!(play(stage), first);
    });
}

#[test]
fn inputs_applied_in_one_frame_end_where_they_would_over_many() {
    runs().rates(&[20]).by(Drive::Tick).each(|stage| {
        let [at_once, spread] = [0, 3].map(|frames_between| {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            let hero = stage.spawn(ZERO);
            for _ in 0..20 {
                stage.world.move_character(hero, stage.vector(X * 0.2), 0.05).unwrap();
                (0..frames_between).for_each(|_| stage.world.tick(1.0 / 60.0).unwrap());
            }
            assert_near(stage.at(hero).x, 4.0, 0.1 * MM);
            stage.world.hash()
        });
        assert_eq!(at_once, spread);
    });
}

#[test]
fn sliding_along_a_stack_repeats_from_any_tick_and_in_any_order_of_building() {
    runs().rates(&[60]).made_of(MadeOf::Solids).each(|stage| {
        let [forward, backward] = [false, true].map(|reversed| {
            let stage = &mut Stage::new(stage.setup);
            let cube = Shape::cuboid(Vec3::new(0.5, 0.5, 0.5)).unwrap();
            stage.floor();
            for key in (0..220).map(|index| if reversed { 219 - index } else { index }) {
                let at = v((key % 4) as f64 + 1.0, (key / 4 % 5) as f64 + 0.5, (key / 20) as f64);
                stage.add(&cube, at, DQuat::IDENTITY, |desc| (desc.key, desc.user_data) = (key + 1, key + 1));
            }
            let hero = stage.spawn(ZERO);
            stage.walk(hero, heading(45.0) * 4.0);
            let step = |stage: &mut Stage| {
                stage.tick();
                (stage.world.hash(), stage.world.hits(hero).unwrap().map(|hit| hit.user_data).collect::<Vec<_>>())
            };
            let (snapshots, record): (Vec<_>, Vec<_>) = (0..150).map(|_| (saved(stage), step(stage))).unzip();
            assert_near(stage.at(hero).z, 10.0 * sin(45.0), MM);
            for (tick, snapshot) in snapshots.iter().enumerate() {
                stage.world.restore(snapshot).unwrap();
                record[tick..].iter().take(3).for_each(|expected| assert_eq!(&step(stage), expected));
            }
            record
        });
        assert_eq!(forward, backward);
    });
}

#[test]
fn a_restore_revives_what_was_destroyed_and_removes_what_was_created() {
    runs().rates(&[60]).each(|stage| {
        stage.floor();
        let wall = stage.block(v(2.0, 0.0, -5.0), v(3.0, 3.0, 5.0));
        let (hero, other) = (stage.spawn(ZERO), stage.spawn(Z * 3.0));
        stage.tick();
        let (before, hash) = (saved(stage), stage.world.hash());

        stage.world.destroy_collider(wall).unwrap();
        stage.world.destroy_character(other).unwrap();
        let nearer = stage.block(v(1.0, 0.0, -5.0), v(1.5, 3.0, 5.0));
        let newcomers = [stage.spawn(-Z * 2.0), stage.spawn(-Z * 4.0)];
        stage.world.set_gravity(stage.vector(-Y)).unwrap();
        stage.walk(hero, X * 4.0);
        stage.wait(1.0);
        let (after, later_hash) = (saved(stage), stage.world.hash());

        stage.world.restore(&before).unwrap();
        assert_eq!(stage.world.hash(), hash);
        assert!(stage.world.collider_desc(wall).is_ok() && stage.world.state(other).is_ok());
        // A slot that is used again does not bring a handle from the abandoned future back.
        stage.block(v(50.0, 0.0, 0.0), v(51.0, 1.0, 1.0));
        stage.spawn(Z * 9.0);
        assert!(matches!(stage.world.collider_desc(nearer), Err(Error::InvalidHandle(_))));
        assert!(newcomers.iter().all(|&gone| matches!(stage.world.state(gone), Err(Error::InvalidHandle(_)))));
        stage.wait(1.0);
        assert_near(stage.at(hero).x, 2.0 - RADIUS - SKIN, MM);

        stage.world.restore(&after).unwrap();
        assert_eq!(stage.world.hash(), later_hash);
        stage.wait(1.0);
        assert_near(stage.at(hero).x, 1.0 - RADIUS - SKIN, MM);
    });
}

#[test]
fn a_snapshot_that_is_empty_or_another_worlds_is_refused() {
    let (mut stage, other) = (Stage::new(Setup::default()), Stage::new(Setup::default()));
    stage.floor();
    let hash = stage.world.hash();
    for (snapshot, why) in [(Snapshot::default(), "is empty"), (saved(&other), "another world")] {
        assert!(stage.world.restore(&snapshot).unwrap_err().to_string().contains(why));
    }
    assert_eq!(stage.world.hash(), hash);
}

#[test]
fn a_solo_tick_gives_the_bits_of_the_batch() {
    runs().by(Drive::Tick).each(|stage| {
        let [batch, solo] = [false, true].map(|alone| {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.stairs(1.0, 6, 0.2, 0.3);
            let lift = stage.block(v(-9.0, 0.0, -9.0), v(-1.0, 0.1, -1.0));
            let cast = [ZERO, v(-5.0, 0.1, -5.0)].map(|on| stage.spawn_with(on, |desc| desc.flags = 0));
            let (dt, mut hashes) = (stage.dt as f32, Vec::new());
            for tick in 0..stage.ticks_in(2.0) {
                stage.pose(lift, v(-5.0, 0.05 + f64::from(tick) * stage.dt, -5.0), DQuat::IDENTITY);
                let mut input = Input::new(stage.vector(heading(f64::from(tick) / 9.0) * 2.0));
                input.flags = if tick % 70 > 50 { INPUT_JUMP } else { 0 };
                stage.world.set_inputs(cast.into_iter().map(|character| (character, input))).unwrap();
                if alone {
                    cast.into_iter().for_each(|character| stage.world.tick_character(character, dt).unwrap());
                } else {
                    stage.world.tick(dt).unwrap();
                }
                hashes.push(stage.world.hash());
            }
            hashes
        });
        assert_eq!(batch, solo);
    });
}

#[test]
fn ticks_skip_a_character_from_its_move_until_its_next_input() {
    let mut stage = Stage::new(Setup::default());
    let hero = stage.spawn(Y * 5.0);
    stage.world.tick(0.1).unwrap();
    assert_at(stage.at(hero), Y * (5.0 + SKIN), 1e-6);
    stage.world.set_input(hero, &Input::default()).unwrap();
    stage.world.tick(0.0).unwrap();
    stage.world.tick(0.1).unwrap();
    assert_near(stage.at(hero).y, 5.0 + SKIN - GRAVITY * 0.01 / 2.0, 1e-6);
}

#[test]
fn spawning_or_teleporting_one_character_leaves_another_alone() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(-3.0, 0.0, -5.0), v(-2.0, 3.0, 5.0));
        let first = stage.spawn(ZERO);
        stage.wait(1.0);
        let second = stage.spawn(X * 10.0);
        let assert_at_rest = |stage: &Stage, x: f64| {
            assert_at(stage.at(first), Y * SKIN, 0.1 * MM);
            assert_at(stage.at(second), v(x, SKIN, 0.0), 0.1 * MM);
            assert_at(stage.see(second).velocity, ZERO, 1e-4);
        };
        stage.run(0.5, |stage| assert_at_rest(stage, 10.0));
        stage.world.teleport(second, stage.place(v(-10.0, SKIN, 0.0))).unwrap();
        stage.run(0.5, |stage| assert_at_rest(stage, -10.0));
    });
}

#[test]
fn the_previous_pose_is_the_last_ticks_and_a_teleport_is_flagged() {
    runs().each(|stage| {
        stage.floor();
        let hero = stage.spawn(ZERO);
        stage.walk(hero, X * 4.0);
        let mut last = stage.see(hero).state;
        assert!(stage.see(hero).has(STATE_TELEPORTED));
        stage.run(0.5, |stage| {
            let state = stage.see(hero).state;
            assert_eq!((state.previous_position, state.previous_up), (last.position, last.up));
            assert_eq!(state.flags & STATE_TELEPORTED, 0);
            last = state;
            if stage.at(hero).x > 1.0 {
                stage.walk(hero, ZERO);
            }
        });
        let target = stage.place(v(9.0, SKIN, 9.0));
        stage.world.teleport(hero, target).unwrap();
        for _ in 0..2 {
            assert!(stage.see(hero).has(STATE_TELEPORTED));
            assert_eq!(stage.see(hero).state.previous_position, target);
            stage.tick();
        }
        assert!(!stage.see(hero).has(STATE_TELEPORTED));
    });
}
