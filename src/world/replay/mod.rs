//! Recording a world, and playing a recording in another. docs/formats.md has the bytes.
//!
//! A recording is a keyframe, then each call that changed the world, and so on. Every method of `World` that changes
//! it begins with [`recorded!`], and has a row in `calls.rs`. Baking and surface graphs are the exceptions: what they
//! produced is recorded, so no keyframe needs to hold work that is half done.

mod arguments;
mod assets;
pub(super) mod calls;
mod cut;
mod difference;
mod file;
mod keyframe;
mod player;
mod pruning;
mod recorder;
mod recording;
mod timeline;

pub(super) use player::Player;
pub(super) use recorder::Recorder;

/// While the world is being recorded, returns from a method by way of the recorder, which calls it again.
macro_rules! recorded {
    ($world:ident.$method:ident($($argument:ident),*)) => {
        if $world.is_recording() {
            return $world.record(
                &|out| $crate::world::replay::calls::$method(out, $(&$argument),*),
                |world| world.$method($($argument),*),
            );
        }
    };
    // For a call that takes a character, or with `None` the world, on by some seconds.
    ($world:ident.$method:ident($($argument:ident),*), $step:expr) => {
        if $world.is_recording() {
            return $world.record_step(
                $step,
                &|out| $crate::world::replay::calls::$method(out, $(&$argument),*),
                |world| world.$method($($argument),*),
            );
        }
    };
}
pub(super) use recorded;
