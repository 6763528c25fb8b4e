//! Comparing two worlds, and cutting a recording down.

use super::*;
use crate::golden::Scene;

#[test]
fn a_difference_names_the_character_the_field_and_a_cause() {
    let [(mut client, _), (mut server, _)] = [walker(), walker()];
    add_character(&mut server, 9, [0.0, 0.01, 9.0]);
    add_collider(&mut server, 5, &Shape::cuboid(Vec3::new(0.5, 2.0, 2.0)).unwrap(), [1.5, 0.0, 0.0]);
    [&mut client, &mut server].into_iter().for_each(|world| tick(world, 5));
    assert_eq!(client.character_differences(&server).unwrap(), (1, Vec::new()));
    [&mut client, &mut server].into_iter().for_each(|world| tick(world, 15));
    let found = client.character_differences(&server).unwrap().1;
    assert!(found.iter().any(|line| line.starts_with("character 1: motion.position is (1.0")), "{found:#?}");
    assert_eq!(
        client.other_differences(&server),
        ["collider 5 is only in the second", "character 9 is only in the second"]
    );
}

#[test]
fn a_cut_keeps_the_triangles_near_the_path_and_what_comes_there_later() {
    let mut world = empty();
    add_collider(&mut world, FLOOR, &mesh(200), [-100.0, 0.0, -100.0]);
    let hero = add_character(&mut world, HERO, [0.0, 0.01, 0.0]);
    add_character(&mut world, 2, [50.0, 0.01, 0.0]);
    world.set_input(hero, &Input::new(Vec3::new(3.0, 0.0, 0.0))).unwrap();
    start(&mut world, |desc| desc.keyframe_interval = 50);
    tick(&mut world, 60);
    let wall = Shape::cuboid(Vec3::new(0.5, 2.0, 2.0)).unwrap();
    [(6, 5.5), (7, 40.0)].into_iter().for_each(|(key, x)| _ = add_collider(&mut world, key, &wall, [x, 0.0, 0.0]));
    tick(&mut world, 60);

    let whole = saved(&world);
    let (bytes, departure) = opened(&whole).cut_replay(&[HERO], 30..=120, 1.0).unwrap();
    assert!(departure.is_none() && bytes.len() < whole.len() / 50, "{departure:?} {} {}", bytes.len(), whole.len());
    let (replay, state) = played(&bytes);
    assert!(state.label == 120 && (x_of(&replay, HERO) - 4.69).abs() < 1e-3, "{state:?}");
    assert_eq!(replay.character_differences(&world).unwrap(), (1, Vec::new()));
    assert!(replay.find_character(2).is_none() && replay.find_collider(7).is_none());
}

#[test]
fn a_cut_says_when_it_needs_another_character() {
    let (mut world, _) = walker();
    add_character(&mut world, 2, [1.2, 0.01, 0.0]);
    start(&mut world, |_| ());
    tick(&mut world, 40);
    let departure = |keys: &[u64]| opened(&saved(&world)).cut_replay(keys, 0..=40, 2.0).map(|cut| cut.1);
    // They would touch after 0.6 m, which takes 12 ticks.
    assert!(matches!(departure(&[HERO]), Ok(Some(10..=13))) && departure(&[HERO, 2]) == Ok(None));
    assert!(opened(&saved(&world)).cut_replay(&[HERO], 0..=99, 2.0).unwrap_err().to_string().contains("is 0 to 99"));
    assert!(departure(&[3]).unwrap_err().to_string().contains("key is 3"));
}

#[test]
fn a_cut_keeps_the_hosts_labels() {
    let (mut world, _) = walker();
    start(&mut world, |_| ());
    for label in 500..520 {
        tick(&mut world, 1);
        world.label_recording(label);
    }
    assert_eq!(played(&opened(&saved(&world)).cut_replay(&[HERO], 5..=15, 2.0).unwrap().0).1.label, 514);
}

#[test]
fn each_part_of_the_golden_scene_can_be_cut_out() {
    let (mut scene, mut characters) = (Scene::new(|_| ()), Vec::new());
    start(&mut scene.world, |_| ());
    (0..100).for_each(|_| drop(scene.tick()));
    scene.world.save_characters(&mut characters);
    let (whole, cast) = (saved(&scene.world), SavedCharacter::list(&characters).unwrap());
    let last = played(&whole).1.last_tick;
    for part in cast.chunk_by(|a, b| a.key / 1000 == b.key / 1000).step_by(2) {
        let keys: Vec<u64> = part.iter().map(|character| character.key).collect();
        let (bytes, departure) = opened(&whole).cut_replay(&keys, 0..=last, 10.0).unwrap();
        assert_eq!((departure, played(&bytes).1.label), (None, last), "{keys:?}");
    }
}
