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

/// While the world is being recorded, writes down the method's call, makes it again with the recorder taken out, and
/// returns. A second argument is for a call that takes time, as in `World::begin_call`.
macro_rules! recorded {
    ($world:ident.$method:ident($($argument:ident),*) $(, $step:expr)?) => {
        if $world.is_recording()
            && let Some(call) = $world.begin_call(None$(.or(Some($step)))?, &|out| {
                $crate::world::replay::calls::$method(out, $(&$argument),*)
            })
        {
            let outcome = $world.$method($($argument),*);
            $world.end_call(call, outcome.is_ok());
            return outcome;
        }
    };
}
pub(super) use recorded;
