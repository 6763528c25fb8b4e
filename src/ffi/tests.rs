//! Panics, which C has no way to cause. All else is tested from C, in tests/c.

use super::guard::guard;
use super::handle::{World, with_world};
use super::status::*;
use super::world::*;
use crate::{CharacterDesc, WorldDesc};
use std::ffi::CStr;
use std::process::Command;
use std::{env, panic};

fn new_world() -> World {
    let mut world = World::default();
    // SAFETY: both point to whole structs.
    assert_eq!(unsafe { fh_world_create(&WorldDesc::default(), &mut world) }, OK);
    world
}

fn last_error() -> String {
    // SAFETY: it is never null, and is terminated.
    unsafe { CStr::from_ptr(fh_last_error()) }.to_str().unwrap().to_owned()
}

#[test]
fn after_a_panic_the_world_can_only_be_destroyed() {
    let (broken, other) = (new_world(), new_world());
    assert_eq!(with_world(broken, |_| panic!("forced in a call")), ERROR_PANIC);
    assert!(last_error().contains("forced in a call"));
    assert_eq!(fh_world_tick(broken, 0.1), ERROR_PANIC);
    assert!(last_error().contains("destroy it"));
    assert_eq!(fh_world_tick(other, 0.1), OK);

    assert_eq!(fh_world_destroy(broken), OK);
    let successor = new_world();
    assert_eq!(fh_world_tick(successor, 0.1), OK);
    assert_eq!(fh_world_tick(broken, 0.1), ERROR_INVALID_HANDLE);
    assert_eq!([other, successor].map(|world| fh_world_destroy(world)), [OK; 2]);
}

#[test]
fn after_a_panic_on_a_worker_the_tick_fails() {
    let (broken, other) = (new_world(), new_world());
    for world in [broken, other] {
        let crowd = |world: &mut crate::World| {
            (0..300)
                .try_for_each(|_| world.create_character(&CharacterDesc { mask: 0, ..Default::default() }).map(drop))
        };
        assert_eq!([with_world(world, crowd), fh_world_set_threads(world, 4), fh_world_tick(world, 0.1)], [OK; 3]);
    }
    assert_eq!(with_world(broken, crate::World::panic_in_next_tick), OK);
    assert_eq!(fh_world_tick(broken, 0.1), ERROR_PANIC);
    assert!(last_error().contains("forced on foothold-"), "{}", last_error());
    assert_eq!([broken, other].map(|world| fh_world_tick(world, 0.1)), [ERROR_PANIC, OK]);
    assert_eq!([broken, other].map(|world| fh_world_destroy(world)), [OK; 2]);
}

#[test]
fn after_a_panic_of_the_hosts_own_the_library_still_works() {
    let world = new_world();
    assert!(panic::catch_unwind(|| panic!("raised by the host")).is_err());
    assert_eq!(fh_world_destroy(world), OK);
}

#[test]
fn only_the_hosts_panics_are_printed() {
    let three_above = ["ffi::tests::after_a_panic", "--nocapture"];
    let output = Command::new(env::current_exe().unwrap()).args(three_above).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(printed.contains("3 passed") && printed.contains("raised by the host"), "{printed}");
    assert!(!printed.contains("forced"), "{printed}");
}

#[test]
fn a_long_message_is_cut_between_characters() {
    assert_eq!(guard(|| panic!("{}", "é".repeat(1000))), ERROR_PANIC);
    assert!(last_error().ends_with('é'));
}
