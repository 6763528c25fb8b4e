//! A recording that is left on keeps the latest play, and no more than it may.

use super::*;

#[test]
fn it_keeps_the_last_seconds_and_at_most_a_keyframe_more() {
    let (mut world, _) = walker();
    start(&mut world, |desc| (desc.seconds, desc.keyframe_interval) = (2.0, 30));
    for _ in 0..5 {
        tick(&mut world, 137);
        let (replay, state) = played(&saved(&world));
        assert!((120..=151).contains(&(state.last_tick - state.first_tick)), "{state:?}");
        assert_eq!(replay.hash(), world.hash());
    }
}

#[test]
fn it_stays_within_its_memory_though_no_keyframe_is_due() {
    let (mut world, hero) = walker();
    start(&mut world, |desc| (desc.kilobytes, desc.keyframe_interval) = (32, u32::MAX));
    for frame in 0..5000 {
        world.set_input(hero, &Input::new(Vec3::new((frame % 7) as f32, 0.0, 0.0))).unwrap();
        tick(&mut world, 1);
    }
    let bytes = saved(&world);
    let (replay, state) = played(&bytes);
    assert!((8 << 10..32 << 10).contains(&bytes.len()) && state.last_tick == 5000, "{} {state:?}", bytes.len());
    assert_eq!(replay.hash(), world.hash());
}

#[test]
fn terrain_that_has_streamed_out_is_dropped_and_the_level_is_stored_once() {
    let (mut world, _) = walker();
    add_collider(&mut world, 2, &mesh(100), [0.0, -9.0, 0.0]);
    let mut level = Vec::new();
    world.save_level(&mut level);
    start(&mut world, |desc| desc.kilobytes = 256);
    for _ in 0..200 {
        let chunk = add_collider(&mut world, 3, &mesh(10), [0.0, -5.0, 0.0]);
        tick(&mut world, 1);
        world.destroy_collider(chunk).unwrap();
    }
    let bytes = saved(&world);
    let (replay, state) = played(&bytes);
    assert!(state.first_tick > 150 && bytes.len() < level.len() * 3 / 2, "{} {state:?}", bytes.len());
    assert_eq!(replay.level_hash(), world.level_hash());
}

#[test]
fn a_host_that_never_ticks_is_held_to_the_limit_too() {
    let (mut world, hero) = walker();
    start(&mut world, |desc| desc.kilobytes = 16);
    (0..20_000).for_each(|step| world.teleport(hero, Position::new(step.into(), 1.0, 0.0)).unwrap());
    let bytes = saved(&world);
    assert!(bytes.len() < 16 << 10 && played(&bytes).0.hash() == world.hash(), "{}", bytes.len());
}

#[test]
fn a_limit_too_small_for_the_world_is_refused_with_one_that_will_do() {
    let (mut world, _) = walker();
    (2..200).for_each(|key| _ = add_character(&mut world, key, [key as f64, 0.0, 0.0]));
    let mut desc = RecordingDesc::default();
    desc.kilobytes = 1;
    let refusal = world.start_recording(&desc).unwrap_err().to_string();
    assert!(!world.is_recording());
    desc.kilobytes = refusal.split("at least ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    world.start_recording(&desc).unwrap();
}
