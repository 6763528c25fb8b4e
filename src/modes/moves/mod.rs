//! A character with moves: ladders, swimming, ledges, walls, stances and layered motion.
//!
//! One mode is active. In each tick `transitions` chooses it, the mode proposes a request, the layered motions are
//! mixed into that, and it is swept like any other. All that is remembered is in [`Moves`].

mod advance;
mod air;
mod hang;
mod ladder;
mod layers;
mod mantle;
mod report;
mod stance;
mod state;
mod stored;
mod swim;
mod tick;
mod transitions;
mod wall;

pub(super) use advance::advance;
pub(crate) use layers::Layer;
pub(crate) use state::Moves;
