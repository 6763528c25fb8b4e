//! What a character is, whatever its mode: its body and settings, its motion, and its ride on platforms.

mod carrier;
mod commit;
mod context;
mod controller;
pub(crate) mod crowd;
mod extras;
pub(crate) mod facing;
pub(crate) mod frame;
mod lean;
mod motion;
pub(crate) mod ride;
mod stored;

pub(crate) use commit::{begin, commit};
pub(crate) use context::Context;
pub(crate) use controller::{Controller, PRESSING};
pub(crate) use extras::{Extras, Known};
pub(crate) use lean::{keep_leaning, point_of_push};
pub(crate) use motion::{Control, Hold, Motion, Ride};
pub(crate) use stored::PackedTouch;
