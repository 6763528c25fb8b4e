//! Snapshots in memory.

use super::*;

#[test]
fn a_restore_brings_back_waiting_events_and_the_destroyed() {
    let ((mut world, hero), mut snapshot) = (lift_world(), Snapshot::default());
    ride(&mut world, 1..=5);
    world.save(&mut snapshot);
    let (hash, events): (_, Vec<_>) = (world.hash(), std::iter::from_fn(|| world.poll_event()).collect());
    assert!(!events.is_empty());
    world.destroy_character(hero).unwrap();
    world.destroy_collider(world.find_collider(LIFT).unwrap()).unwrap();
    let newcomer = add_character(&mut world, 5, [0.0; 3], 0);
    world.restore(&snapshot).unwrap();
    assert!(world.hash() == hash && is_grounded(&world, hero) && world.state(newcomer).is_err());
    assert_eq!((world.find_character(HERO), world.find_character(5)), (Some(hero), None));
    assert_eq!(std::iter::from_fn(|| world.poll_event()).collect::<Vec<_>>(), events);
}
