//! Plain data that crosses the API. Every record here is also the C struct of the same name,
//! so fields are only ever appended and there is no implicit padding.
//!
//! The tag that ends a setting's comment, such as `[m; 0 to 10; default 1]`, is its declaration: `cargo xtask generate`
//! generates its default, its check, its stored form and the wrappers' properties from it.

mod body;
mod character_desc;
pub(crate) mod check;
mod collider_desc;
mod crawler;
mod debug;
mod error;
mod event;
mod graph;
mod handle;
mod hit;
mod lift;
mod limits;
mod motion;
mod moves;
mod navmesh;
mod part;
mod reach;
mod recording;
pub(crate) mod room;
mod saved;
#[rustfmt::skip]
#[path = "settings.g.rs"]
mod settings;
mod slide;
mod state;
mod steering;
mod vector;
mod world_desc;

pub use crawler::*;
pub use graph::*;
pub use motion::*;
pub use moves::*;
pub use navmesh::*;
pub use part::*;
pub use reach::*;
pub use recording::*;
pub use saved::*;
pub use {
    body::*, character_desc::*, collider_desc::*, debug::*, error::*, event::*, handle::*, hit::*, lift::*, limits::*,
    state::*, steering::*, vector::*, world_desc::*,
};
