//! One character is rewound, and stepped again by itself.

use super::*;

fn input(tick: u32) -> Input {
    let mut input = Input::new(Vec3::new(if tick < 30 { 2.0 } else { -2.0 }, 0.0, 0.0));
    input.flags = if (11..20).contains(&tick) { INPUT_JUMP } else { 0 };
    input
}

fn step(world: &mut World, hero: Character, tick: u32) -> Vec<u8> {
    pose_lift(world, tick, 0);
    world.set_input(hero, &input(tick)).unwrap();
    world.tick_character(hero, DT).unwrap();
    bytes_of(world, hero)
}

#[test]
fn a_rider_is_rewound_to_any_tick_while_others_stay_put() {
    let (mut world, hero) = lift_world();
    let other = add_character(&mut world, 9, [9.0, 5.0, 0.0], 0);
    let (history, before): (Vec<_>, _) =
        ((1..=70).map(|tick| step(&mut world, hero, tick)).collect(), world.state(other));
    for from in 1..70 {
        pose_lift(&mut world, from, POSE_TELEPORT);
        world.load_character(hero, &history[from as usize - 1]).unwrap();
        if [10, 15].contains(&from) {
            assert_eq!(is_grounded(&world, hero), from == 10, "it jumps in tick 11");
        }
        for tick in from + 1..=70 {
            assert_eq!(step(&mut world, hero, tick), history[tick as usize - 1], "in tick {tick}, from {from}");
        }
    }
    assert_eq!(world.state(other), before);
}

#[test]
fn a_rider_whose_lift_has_gone_on_is_carried_to_it() {
    let (mut world, hero) = lift_world();
    ride(&mut world, 1..=10);
    let (saved, start) = (bytes_of(&world, hero), world.state(hero).unwrap().position);
    ride(&mut world, 11..=60);
    world.load_character(hero, &saved).unwrap();
    world.tick_character(hero, DT).unwrap();
    let at = world.state(hero).unwrap().position;
    assert!((at.y - 1.26).abs() < 0.003 && (at.z - start.z - 0.5 * 50.0 / 60.0).abs() < 1e-3, "it is at {at:?}");
}

#[test]
fn a_correction_raises_no_event_and_keeps_the_local_settings() {
    let ((mut server, remote), (mut client, hero)) = (lift_world(), lift_world());
    let mut desc = server.character_desc(remote).unwrap();
    (desc.flags, desc.height, desc.jump_speed, desc.user_data) = (0, 1.0, 9.0, 77);
    server.set_character_desc(remote, &desc).unwrap();
    ride(&mut server, 1..=10);
    ride(&mut client, 1..=10);
    while client.poll_event().is_some() {}
    client.load_character(hero, &bytes_of(&server, remote)).unwrap();
    ride(&mut client, 11..=12);
    assert_eq!(client.poll_event(), None);
    let desc = client.character_desc(hero).unwrap();
    assert_eq!((desc.flags, desc.height, desc.jump_speed, desc.user_data), (CHARACTER_EVENTS, 1.0, 5.0, 0));
}
