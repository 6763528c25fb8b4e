//! Sequences of calls to the C API.

use super::super::handle::{self, WORLDS};
use super::dice::Dice;
use super::host::Host;
use super::records::Source;
use super::scene;

type Call = (&'static str, fn(&mut Host) -> i32);

/// Each argument is named by the method of `Host` that makes it.
macro_rules! calls {
    ($($module:ident::$name:ident($($argument:ident),+))+) => {
        #[allow(unused_unsafe)]
        const CALLS: &[Call] = &[$(
            // SAFETY: each of the host's pointers is null, or good for the size and count that it gives next.
            (stringify!($name), |host| unsafe { crate::ffi::$module::$name($(host.$argument()),+) })
        ),+];
    };
}

include!("calls.g.rs");

/// Makes calls, in an empty world or a furnished one, until the bytes run out.
pub fn calls(bytes: &[u8]) {
    let mut source = Source::new(Dice::new(bytes).roaming());
    let (mut world, graph) =
        if source.dice.one_in(4) { (scene::empty(), Default::default()) } else { scene::furnished(source.dice.origin) };
    if source.dice.one_in(2) {
        let desc = crate::RecordingDesc { hash_interval: 1, keyframe_interval: 3, ..Default::default() };
        world.start_recording(&desc).expect("the world is small");
    }
    scene::introduce(&world, &mut source);
    source.keep::<crate::Graph>(graph.id);
    source.keep::<handle::World>(WORLDS.insert(world).expect("there is room"));

    let tick = CALLS.iter().find(|(name, _)| *name == "fh_world_tick").expect("it is listed");
    let mut host = Host::new(source);
    while !host.source.dice.is_spent() {
        // The choices past the table's end are ticks, in which most happens.
        let (name, call) = CALLS.get(host.source.dice.below(CALLS.len() + 32)).unwrap_or(tick);
        let status = call(&mut host);
        host.finish(name, status);
    }
    host.leave();
}
