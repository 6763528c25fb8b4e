//! The ways in which a character moves. Each mode takes an intent and a view of the scene, and gives an outcome.

pub(crate) mod crawl;
pub(crate) mod driven;
mod fly;
mod mode;
mod motor;
pub(crate) mod moves;
mod resize;
pub(crate) mod walk;

pub(crate) use mode::{Mode, advance};
pub(crate) use motor::{Intent, surface};
pub(crate) use resize::{has_room, resize};
