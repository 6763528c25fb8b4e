//! A replay is the world as it was, whichever way it gets to a tick.

use super::*;
use crate::golden::{Scene, TICKS, noise};
use std::sync::Arc;

#[test]
fn the_golden_scene_replays_from_any_keyframe_and_when_inspected() {
    let mut scene = Scene::new(|_| ());
    start(&mut scene.world, |desc| (desc.hash_interval, desc.keyframe_interval) = (4, 7));
    let hashes: Vec<u64> = (0..TICKS).map(|_| (scene.tick(), scene.world.hash()).1).collect();
    assert_eq!(format!("{:016x}", scene.hash()), include_str!("../../golden/hash.txt").trim(), "recording changed it");

    let (mut world, mut seen) = (empty(), Vec::new());
    world.open_replay(&saved(&scene.world), REPLAY_INSPECT).unwrap();
    // Backwards, so that every keyframe is loaded.
    for tick in (0..=world.replay_state().unwrap().last_tick).rev().step_by(7) {
        world.seek_replay(tick).unwrap();
        let state = world.replay_state().unwrap();
        assert_eq!(state.flags, REPLAY_INSPECT, "{state:?} {:?}", world.replay_refusal());
        seen.push(world.hash());
    }
    assert_eq!(Some(&seen[0]), hashes.last());
    assert!(world.replay_state().unwrap().hashes > u64::from(TICKS) / 4);
}

#[test]
fn a_seek_gives_the_state_of_that_tick() {
    let (mut world, _) = walker();
    tick(&mut world, 10);
    start(&mut world, |desc| desc.keyframe_interval = 25);
    tick(&mut world, 120);
    let (mut replay, state) = played(&saved(&world));
    assert_eq!((state.first_tick, state.last_tick, state.version, replay.hash()), (0, 120, 2000, world.hash()));
    for tick in (0..50).map(|draw| (121.0 * noise(draw, 0)) as u64).chain([25, 0]) {
        replay.seek_replay(tick).unwrap();
        assert!((x_of(&replay, HERO) - 3.0 * (10 + tick) as f64 / 60.0).abs() < 1e-4, "tick {tick}");
        assert!((replay.replay_state().unwrap().seconds - tick as f64 / 60.0).abs() < 1e-5);
    }
    let refusal = replay.seek_replay(121).unwrap_err().to_string();
    assert!(refusal.contains("from 0 to 120") && replay.replay_state().unwrap().tick == 0, "{refusal}");
}

#[test]
fn a_host_that_only_moves_characters_has_a_tick_for_each_round() {
    let (mut world, hero) = walker();
    let other = add_character(&mut world, 2, [0.0, 0.01, 5.0]);
    start(&mut world, |_| ());
    for character in [hero, other].into_iter().cycle().take(60) {
        world.move_character(character, Vec3::new(0.1, -0.01, 0.0), DT).unwrap();
    }
    let (mut replay, state) = played(&saved(&world));
    assert!(state.last_tick == 30 && (state.seconds - 0.5).abs() < 1e-5, "{state:?}");
    replay.seek_replay(10).unwrap();
    assert!([HERO, 2].iter().all(|&key| (x_of(&replay, key) - 1.0).abs() < 1e-4));
}

#[test]
fn the_last_of_two_inputs_in_one_batch_counts() {
    let (mut world, hero) = walker();
    start(&mut world, |_| ());
    world.set_inputs([9.0, 3.0].map(|speed| (hero, Input::new(Vec3::new(speed, 0.0, 0.0)))).into_iter()).unwrap();
    tick(&mut world, 20);
    assert!((x_of(&played(&saved(&world)).0, HERO) - 1.0).abs() < 1e-4);
}

#[test]
fn a_jumper_on_a_platform_replays_at_any_tick_rate_and_across_restores() {
    let rates: [fn(u64) -> f32; 3] = [|_| 1.0 / 30.0, |_| 1.0 / 240.0, |frame| 0.002 + 0.04 * noise(frame, 0) as f32];
    for rate in rates {
        let (mut world, mut snapshot, mut seconds) = (empty(), Snapshot::default(), 0.0);
        let deck = add_collider(&mut world, FLOOR, &Shape::cuboid(Vec3::new(3.0, 0.5, 3.0)).unwrap(), [0.0, -0.5, 0.0]);
        let hero = add_character(&mut world, HERO, [0.0, 0.01, 0.0]);
        tick(&mut world, 2);
        start(&mut world, |desc| (desc.hash_interval, desc.keyframe_interval) = (1, 11));
        for frame in 0..200 {
            let (dt, mut input) = (rate(frame), Input::default());
            seconds += f64::from(dt);
            input.flags = if frame % 50 == 20 { INPUT_JUMP } else { 0 };
            world.set_input(hero, &input).unwrap();
            world.set_pose(deck, &Pose::new(Position::new(5.0 * seconds, -0.5, 0.0), Quat::default()), dt).unwrap();
            if frame % 7 == 3 {
                world.save(&mut snapshot);
                world.tick(dt).and_then(|()| world.restore(&snapshot)).unwrap();
            }
            world.tick(dt).unwrap();
        }
        let (mut replay, state) = played(&saved(&world));
        assert!(
            (x_of(&replay, HERO) - 5.0 * seconds).abs() < 0.01 && (state.seconds - seconds).abs() < 1e-4,
            "{state:?}"
        );
        (0..state.last_tick).rev().for_each(|tick| replay.seek_replay(tick).unwrap());
        assert_eq!(replay.replay_state().unwrap().flags, 0);
    }
}

#[test]
fn a_callbacks_answers_are_replayed_without_it() {
    let (mut world, hero) = walker();
    add_collider(&mut world, 2, &Shape::cuboid(Vec3::new(0.5, 2.0, 50.0)).unwrap(), [2.0, 0.0, 0.0]);
    let deflect = |projection: &mut Projection, _: &[Hit]| projection.velocity.z = 4.0;
    world.set_velocity_callback(hero, Some(Arc::new(deflect))).unwrap();
    start(&mut world, |desc| (desc.hash_interval, desc.keyframe_interval) = (1, 20));
    tick(&mut world, 90);
    assert!(world.state(hero).unwrap().position.z > 1.0, "the callback is what takes it along the wall");
    let (mut replay, _) = played(&saved(&world));
    [70, 90].into_iter().for_each(|tick| replay.seek_replay(tick).unwrap());
    assert_eq!(replay.hash(), world.hash());
}

#[test]
fn a_game_that_rolls_back_in_every_frame_replays_and_takes_few_keyframes() {
    let (mut world, hero) = walker();
    let mut ring: [Snapshot; 8] = Default::default();
    let mut frame = |world: &mut World, frame: usize| {
        // The last four frames again, with inputs that have only now arrived.
        let first = frame.saturating_sub(4);
        if frame > 0 {
            world.restore(&ring[first % 8]).unwrap();
        }
        for again in first..=frame {
            world.save(&mut ring[again % 8]);
            world.set_input(hero, &Input::new(Vec3::new(noise(frame as u64, again as u64) as f32, 0.0, 0.0))).unwrap();
            world.tick(DT).unwrap();
        }
    };
    (0..20).for_each(|number| frame(&mut world, number));
    start(&mut world, |desc| (desc.hash_interval, desc.keyframe_interval) = (1, 103));
    (20..120).for_each(|number| frame(&mut world, number));
    let bytes = saved(&world);
    let (replay, state) = played(&bytes);
    assert_eq!(replay.hash(), world.hash());
    // The first few frames go back to saves from before the recording, whose time is not known.
    assert!((100.0..106.0).contains(&(state.seconds * 60.0)), "{state:?}");
    // Five are due in 500 ticks, and after each the game goes back to before it, once.
    let keyframes = bytes.windows(4).filter(|letters| letters == b"FHLV").count();
    assert!((5..=10).contains(&keyframes), "{keyframes}");
}

#[test]
fn a_checkpoint_from_before_the_recording_costs_one_keyframe_however_often_it_is_restored() {
    let ((mut world, _), mut checkpoint) = (walker(), Snapshot::default());
    world.save(&mut checkpoint);
    start(&mut world, |_| ());
    for _ in 0..3 {
        tick(&mut world, 10);
        world.restore(&checkpoint).unwrap();
    }
    tick(&mut world, 20);
    let (replay, state) = played(&saved(&world));
    assert!(state.last_tick == 51 && (x_of(&replay, HERO) - 1.0).abs() < 1e-4, "{state:?}");
}

#[test]
fn a_replay_that_is_changed_names_the_first_hash_that_differs_and_plays_on() {
    let (mut world, _) = walker();
    start(&mut world, |desc| desc.hash_interval = 10);
    tick(&mut world, 20);
    let hash = world.hash();
    tick(&mut world, 20);
    let mut replay = opened(&saved(&world));
    replay.seek_replay(13).unwrap();
    replay.teleport(replay.find_character(HERO).unwrap(), Position::new(9.0, 0.01, 0.0)).unwrap();
    replay.seek_replay(40).unwrap();
    let state = replay.replay_state().unwrap();
    assert_eq!((state.flags, state.diverged_tick, state.recorded_hash, state.tick), (REPLAY_DIVERGED, 20, hash, 40));
    assert_ne!(state.replayed_hash, hash);
}

#[test]
fn a_call_that_is_now_refused_is_a_divergence_and_one_that_failed_is_left_out() {
    let (mut world, hero) = walker();
    start(&mut world, |_| ());
    tick(&mut world, 3);
    world.teleport(hero, Position::new(f64::NAN, 0.0, 0.0)).unwrap_err();
    world.add_impulse(hero, Vec3::new(0.0, 100.0, 0.0)).unwrap();
    tick(&mut world, 3);
    let mut replay = played(&saved(&world)).0;
    replay.seek_replay(2).unwrap();
    replay.destroy_character(replay.find_character(HERO).unwrap()).unwrap();
    replay.seek_replay(5).unwrap();
    let state = replay.replay_state().unwrap();
    assert_eq!((state.flags, state.diverged_tick), (REPLAY_DIVERGED | REPLAY_REFUSED, 4));
}

#[test]
fn inspecting_gives_events_and_probes_that_the_game_never_asked_for() {
    let (mut world, _) = walker();
    add_collider(&mut world, 2, &Shape::cuboid(Vec3::new(0.5, 2.0, 2.0)).unwrap(), [1.5, 0.0, 0.0]);
    start(&mut world, |_| ());
    tick(&mut world, 30);
    let mut replay = empty();
    replay.open_replay(&saved(&world), REPLAY_INSPECT).unwrap();
    replay.seek_replay(30).unwrap();
    assert!(replay.debug_rays().count() > 0 && replay.poll_event().is_some() && world.poll_event().is_none());
    assert_eq!(replay.hash(), world.hash());
}

#[test]
fn saving_changes_nothing_and_a_stopped_recording_stays_as_it_was() {
    let record = |saves: bool| {
        let (mut world, _) = walker();
        start(&mut world, |desc| desc.keyframe_interval = 8);
        for _ in 0..20 {
            tick(&mut world, 1);
            saves.then(|| saved(&world));
        }
        world
    };
    let (mut world, expected) = (record(true), saved(&record(false)));
    assert!(saved(&world) == expected);
    world.stop_recording().unwrap();
    tick(&mut world, 5);
    assert!(!world.is_recording() && saved(&world) == expected);
}

#[test]
fn misuse_is_named() {
    let (mut world, _) = walker();
    let says = |outcome: Result<()>, words: &str| {
        assert!(outcome.clone().unwrap_err().to_string().contains(words), "{outcome:?}")
    };
    says(world.save_recording(&mut Vec::new()), "not being recorded");
    says(world.seek_replay(0), "no replay");
    let mut desc = RecordingDesc::default();
    desc.hash_interval = 0;
    says(world.start_recording(&desc), "hash_interval");
    start(&mut world, |_| ());
    let (bytes, hash) = (saved(&world), world.hash());
    says(world.open_replay(&bytes, 0), "not empty");
    assert_eq!(world.hash(), hash);
}

/// A later version may move the hero otherwise. It must still read every call.
#[test]
fn the_first_versions_recording_plays() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/recording-1.bin");
    if std::env::var_os("WRITE_NEW_FORMATS").is_some() && !std::fs::exists(file).unwrap() {
        let mut scene = Scene::new(|_| ());
        (0..40).for_each(|_| drop(scene.tick()));
        start(&mut scene.world, |desc| desc.hash_interval = 10);
        (0..40).for_each(|_| drop(scene.tick()));
        std::fs::write(file, saved(&scene.world)).unwrap();
    }
    let mut world = opened(&std::fs::read(file).unwrap());
    (0..=world.replay_state().unwrap().last_tick).for_each(|tick| world.seek_replay(tick).unwrap());
    let state = world.replay_state().unwrap();
    assert!(state.flags & !REPLAY_DIVERGED == 0 && state.tick >= 40 && state.hashes >= 5, "{state:?}");
    assert!(state.flags == 0 || state.diverged_tick > 0, "its keyframe is another world");
}
