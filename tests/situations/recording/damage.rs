//! What is whole of a damaged recording still plays, and what is lost is named.

use super::*;

/// 600 ticks with three keyframes, and where the hero is after each.
fn recording() -> (Vec<u8>, Vec<f64>) {
    let (mut world, hero) = walker();
    start(&mut world, |desc| (desc.hash_interval, desc.keyframe_interval) = (10, 200));
    let mut places = vec![0.0];
    for frame in 0..600 {
        world.set_input(hero, &Input::new(Vec3::new((frame % 7) as f32, 0.0, 0.0))).unwrap();
        tick(&mut world, 1);
        places.push(x_of(&world, HERO));
    }
    (saved(&world), places)
}

/// How many ticks play. Each must be right, and each of the others must be said to be lost.
fn whole_ticks(bytes: &[u8], places: &[f64]) -> usize {
    let mut world = empty();
    if let Err(error) = world.open_replay(bytes, 0) {
        assert!(matches!(error, Error::BadData(_)) && world.hash() == empty().hash(), "{error}");
        return 0;
    }
    let plays = |&tick: &usize| match world.seek_replay(tick as u64) {
        Ok(()) => (assert_eq!(x_of(&world, HERO), places[tick]), true).1,
        Err(error) => (assert!(matches!(&error, Error::BadData(why) if why.contains("are lost")), "{error}"), false).1,
    };
    let count = (0..places.len()).filter(plays).count();
    assert_eq!(world.replay_state().unwrap().flags, REPLAY_DAMAGED);
    count
}

#[test]
fn a_cut_file_plays_up_to_the_cut() {
    let (bytes, places) = recording();
    let counts: Vec<usize> =
        (0..bytes.len()).step_by(397).chain([bytes.len() - 1]).map(|end| whole_ticks(&bytes[..end], &places)).collect();
    assert!(counts.is_sorted() && counts[0] == 0 && counts[counts.len() - 1] == 601, "{counts:?}");
    assert!(counts[counts.len() / 2] >= 200, "{counts:?}");
}

#[test]
fn one_wrong_byte_loses_no_more_than_the_way_to_the_next_keyframe() {
    let (bytes, places) = recording();
    for at in (0..bytes.len()).step_by(311).chain(0..10) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(whole_ticks(&damaged, &places) >= 401, "byte {at}");
    }
}

#[test]
fn a_missing_chunk_is_noticed_wherever_it_was() {
    let (bytes, places) = recording();
    let mut start = 0;
    while start < bytes.len() {
        let end = start + u32::from_le_bytes(bytes[start + 5..start + 9].try_into().unwrap()) as usize;
        assert!(whole_ticks(&[&bytes[..start], &bytes[end..]].concat(), &places) >= 401, "byte {start}");
        start = end;
    }
    assert_eq!(opened(&bytes.repeat(2)).replay_state().unwrap().flags, REPLAY_DAMAGED);
}

#[test]
fn a_lost_mesh_loses_only_the_keyframes_that_need_it() {
    let (mut world, _) = walker();
    let tile = add_collider(&mut world, 2, &mesh(4), [0.0, -5.0, 0.0]);
    start(&mut world, |desc| desc.keyframe_interval = 20);
    tick(&mut world, 30);
    world.destroy_collider(tile).unwrap();
    tick(&mut world, 30);
    let mut bytes = saved(&world);
    bytes[30] ^= 1;
    let mut replay = opened(&bytes);
    assert_eq!(replay.replay_state().unwrap().first_tick, 40);
    assert!(replay.seek_replay(39).unwrap_err().to_string().contains("mesh 1 is damaged"));
    replay.seek_replay(60).unwrap();
    assert_eq!(replay.hash(), world.hash());
}

#[test]
fn other_files_and_later_formats_are_named() {
    let refusal = |bytes: &[u8]| empty().open_replay(bytes, 0).unwrap_err().to_string();
    let mut level = Vec::new();
    walker().0.save_level(&mut level);
    assert!(refusal(&level).contains("they hold a level"), "{}", refusal(&level));
    assert!(refusal(b"Dear sir, the player is stuck").contains("another format"));
    assert!(refusal(b"FHRC\x02 of a later version").contains("version 2"));
    assert!(empty().load_level(&recording().0).unwrap_err().to_string().contains("they hold a recording"));
}
