//! One capsule's move: slide, ground, step and ride; and the motor that decides how far.
//!
//! All of it is solved in a frame whose origin is the capsule's lower centre and whose up is +Y.

mod air;
mod context;
mod controller;
mod copies;
mod crowd;
mod driven;
mod extras;
mod glide;
mod ground;
mod hook;
mod lean;
mod ledge;
mod lift;
mod motion;
mod motor;
mod mover;
mod planes;
mod recover;
mod resize;
mod ride;
mod rocking;
mod rules;
mod settle;
mod step;
mod stored;
mod support;
mod travel;

pub(crate) use context::{Context, Request, Scratch};
pub(crate) use controller::Controller;
pub(crate) use copies::Spares;
pub(crate) use driven::Thrust;
pub(crate) use extras::{Extras, Known, Report};
pub(crate) use hook::Hook;
pub(crate) use motion::{Footing, Motion, Touch, Touches};
pub(crate) use motor::Control;
pub(crate) use rules::Rules;
pub(crate) use stored::Memory;

/// Metres: a gap below this is a contact.
const TOUCH: f32 = 1e-3;
/// Metres by which a step may pass its limit, so that rounding never decides one of exactly the limit.
const STEP_SLACK: f32 = 1e-3;
/// The most planes that one move slides along before it stays where it is.
const MAX_SLIDES: usize = 8;
