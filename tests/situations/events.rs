//! Events and triggers.

use crate::fixture::*;

fn watched(stage: &mut Stage, on: DVec3) -> Character {
    stage.spawn_with(on, |desc| desc.flags |= CHARACTER_EVENTS)
}

/// Takes the waiting events, as their kinds and colliders.
fn story(stage: &mut Stage) -> Vec<(u32, Collider)> {
    stage.events().iter().map(|event| (event.kind, event.collider)).collect()
}

/// A solid one, since a mesh has no inside.
fn trigger(stage: &mut Stage, centre: DVec3, half: DVec3) -> Collider {
    let shape = Shape::cuboid(plain(half)).unwrap();
    stage.add(&shape, centre, DQuat::IDENTITY, |desc| (desc.flags, desc.user_data) = (COLLIDER_TRIGGER, 77))
}

#[test]
fn a_jump_and_a_landing_are_told_in_order() {
    runs().each(|stage| {
        let floor = stage.floor();
        let hero = watched(stage, ZERO);
        assert_eq!(story(stage), [(EVENT_CONTACT_BEGIN, floor), (EVENT_LANDED, floor)]);
        stage.wait(0.3);
        stage.jump(hero);
        stage.wait(1.5);
        let mut events = stage.events();
        // A host that moves a character does its jumping for it.
        if stage.setup.drive == Drive::Tick {
            assert_eq!(events.remove(0).kind, EVENT_JUMPED);
        }
        let kinds: Vec<_> = events.iter().map(|event| event.kind).collect();
        assert_eq!(kinds, [EVENT_LEFT_GROUND, EVENT_CONTACT_END, EVENT_CONTACT_BEGIN, EVENT_LANDED]);
        assert!(events.iter().all(|event| (event.character, event.collider) == (hero, floor)));
        assert_near(events[3].value, JUMP_SPEED, 1.5 * GRAVITY * stage.dt);
        assert_at(stage.local_place(events[3].position), ZERO, MM);
        assert_at(stage.local_vector(events[3].normal), Y, 1e-5);
    });
}

#[test]
fn a_long_slide_along_a_wall_is_one_contact() {
    runs().each(|stage| {
        stage.floor();
        let wall = stage.block(v(1.0, 0.0, -20.0), v(2.0, 3.0, 20.0));
        let hero = watched(stage, ZERO);
        stage.events();
        stage.walk(hero, heading(45.0) * 4.0);
        stage.wait(3.0);
        assert_eq!(story(stage), [(EVENT_CONTACT_BEGIN, wall)]);
        stage.walk(hero, -X);
        stage.wait(0.5);
        assert_eq!(story(stage), [(EVENT_CONTACT_END, wall)]);
    });
}

#[test]
fn contact_with_a_character_ends_when_that_one_is_destroyed() {
    runs().each(|stage| {
        stage.floor();
        let (hero, other) = (watched(stage, ZERO), stage.spawn_with(X, |desc| desc.user_data = 9));
        stage.events();
        stage.walk(hero, X);
        stage.wait(0.7);
        stage.world.destroy_character(other).unwrap();
        stage.tick();
        let told: Vec<_> =
            stage.events().iter().map(|event| (event.kind, event.other_character, event.user_data)).collect();
        assert_eq!(told, [(EVENT_CONTACT_BEGIN, other, 9), (EVENT_CONTACT_END, other, 9)]);
    });
}

#[test]
fn each_step_of_a_stair_is_told_once_with_its_height() {
    runs().speeds(&[0.5, 4.0]).each(|stage| {
        stage.floor();
        stage.stairs(1.0, 4, 0.2, 0.4);
        let hero = watched(stage, ZERO);
        stage.walk(hero, X * stage.speed);
        stage.wait(3.0 / stage.speed);
        let steps = stage.events_of(EVENT_STEPPED);
        assert_eq!(steps.len(), 4);
        steps.iter().for_each(|step| assert_near(step.value, 0.2, MM));
    });
}

#[test]
fn a_trigger_never_blocks_and_is_entered_and_left_by_the_capsule() {
    runs().each(|stage| {
        stage.floor();
        let volume = trigger(stage, v(3.0, 1.0, 0.0), DVec3::ONE);
        let hero = watched(stage, ZERO);
        stage.events();
        stage.walk(hero, X * 4.0);
        for (kind, x) in [(EVENT_TRIGGER_ENTER, 2.0 - RADIUS), (EVENT_TRIGGER_EXIT, 4.0 + RADIUS)] {
            let mut told = Vec::new();
            stage.until(1.0, |stage| {
                assert_near(stage.see(hero).moved.x, 4.0 * stage.dt, 0.1 * MM);
                told = stage.events().iter().map(|event| (event.kind, event.collider, event.user_data)).collect();
                !told.is_empty()
            });
            assert_eq!(told, [(kind, volume, 77)]);
            assert_between(stage.at(hero).x, x - MM, x + 4.0 * stage.dt + MM);
        }
    });
}

#[test]
fn a_thin_trigger_is_not_skipped_at_speed_but_is_by_a_teleport() {
    runs().speeds(&[300.0]).each(|stage| {
        stage.floor();
        let line = trigger(stage, v(5.6, 1.0, 0.0), v(0.001, 1.0, 1.0));
        let hero = watched(stage, ZERO);
        stage.events();
        stage.walk(hero, X * 300.0);
        stage.wait(0.1);
        assert_eq!(story(stage), [(EVENT_TRIGGER_ENTER, line), (EVENT_TRIGGER_EXIT, line)]);
        stage.walk(hero, ZERO);
        stage.world.teleport(hero, stage.place(Y * SKIN)).unwrap();
        stage.wait(0.1);
        assert_eq!(stage.events_of(EVENT_TRIGGER_ENTER), []);
    });
}

#[test]
fn a_resting_character_is_told_of_triggers_that_come_and_go() {
    runs().each(|stage| {
        stage.floor();
        let hero = watched(stage, ZERO);
        stage.wait(0.3);
        stage.events();
        let volume = trigger(stage, Y, DVec3::splat(5.0));
        let mut expect = |kind: u32, change: &dyn Fn(&mut Stage)| {
            change(stage);
            stage.wait(0.1);
            let told: Vec<_> =
                stage.events().iter().map(|event| (event.kind, event.collider, event.user_data)).collect();
            assert_eq!(told, [(kind, volume, 77)]);
            assert_at(stage.at(hero), Y * SKIN, 0.1 * MM);
        };
        expect(EVENT_TRIGGER_ENTER, &|_| ());
        expect(EVENT_TRIGGER_EXIT, &|stage| stage.pose(volume, X * 9.0, DQuat::IDENTITY));
        expect(EVENT_TRIGGER_ENTER, &|stage| stage.pose(volume, X, DQuat::IDENTITY));
        expect(EVENT_TRIGGER_EXIT, &|stage| stage.world.set_collider_enabled(volume, false).unwrap());
        expect(EVENT_TRIGGER_ENTER, &|stage| stage.world.set_collider_enabled(volume, true).unwrap());
        expect(EVENT_TRIGGER_EXIT, &|stage| stage.world.ignore_collider(hero, volume, true).unwrap());
        expect(EVENT_TRIGGER_ENTER, &|stage| stage.world.ignore_collider(hero, volume, false).unwrap());
        expect(EVENT_TRIGGER_EXIT, &|stage| stage.world.destroy_collider(volume).unwrap());
    });
}

/// Characters with keys 3, 1 and 2 that each land inside triggers with keys 20 and 10 in their first tick.
fn busy_world(event_capacity: u32) -> World {
    let mut desc = WorldDesc::default();
    desc.event_capacity = event_capacity;
    let mut world = World::new(&desc).unwrap();
    let volume = Shape::sphere(50.0).unwrap();
    for (key, shape, flags) in
        [(20, &volume, COLLIDER_TRIGGER), (30, &Shape::plane(), 0), (10, &volume, COLLIDER_TRIGGER)]
    {
        let mut desc = ColliderDesc::default();
        (desc.key, desc.user_data, desc.flags) = (key, key, flags);
        world.create_collider(&desc, shape).unwrap();
    }
    for (key, flags) in [(3, CHARACTER_EVENTS), (1, CHARACTER_EVENTS), (4, 0), (2, CHARACTER_EVENTS)] {
        let mut desc = CharacterDesc::default();
        (desc.key, desc.flags, desc.position) = (key, flags, Position::new(2.0 * key as f64, SKIN, 0.0));
        world.create_character(&desc).unwrap();
    }
    world.tick(1.0 / 60.0).unwrap();
    world
}

/// Each waiting event's character key, kind and other key.
fn drain(world: &mut World) -> Vec<(u64, u32, u64)> {
    let events: Vec<Event> = std::iter::from_fn(|| world.poll_event()).collect();
    events
        .iter()
        .map(|event| (world.character_desc(event.character).unwrap().key, event.kind, event.user_data))
        .collect()
}

#[test]
fn events_come_by_character_key_then_kind_then_the_others_key() {
    let each = [(EVENT_CONTACT_BEGIN, 30), (EVENT_LANDED, 30), (EVENT_TRIGGER_ENTER, 10), (EVENT_TRIGGER_ENTER, 20)];
    let expected: Vec<_> = (1..=3).flat_map(|key| each.map(|(kind, other)| (key, kind, other))).collect();
    assert_eq!(drain(&mut busy_world(100)), expected);
}

#[test]
fn a_full_queue_keeps_the_oldest_and_counts_the_rest() {
    let (mut roomy, mut tight) = (busy_world(100), busy_world(5));
    assert_eq!(drain(&mut tight), drain(&mut roomy)[..5]);
    assert_eq!((roomy.take_dropped_events(), tight.take_dropped_events(), tight.take_dropped_events()), (0, 7, 0));
}

#[test]
fn waiting_events_are_part_of_a_snapshot() {
    let (mut world, mut snapshot) = (busy_world(5), Snapshot::default());
    world.save(&mut snapshot);
    let first = (drain(&mut world), world.take_dropped_events());
    world.restore(&snapshot).unwrap();
    assert_eq!((drain(&mut world), world.take_dropped_events()), first);
}
