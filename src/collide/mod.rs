//! One body's move: find contacts, slide along them, step, and recover from overlap. It knows no mode.
//!
//! A capsule is solved in a frame whose origin is its lower centre and whose up is +Y.

mod air;
mod footing;
mod glide;
mod ground;
mod hook;
mod ledge;
mod lift;
mod mover;
mod planes;
mod reach;
mod recover;
mod request;
mod rigid;
mod rules;
mod settle;
pub(crate) mod sphere;
mod step;
mod support;

pub(crate) use footing::{Footing, Touch, Touches};
pub(crate) use glide::glide;
pub(crate) use lift::{Step, find_step, is_near_ground};
pub(crate) use mover::{Mover, is_rising_from};
pub(crate) use request::{Body, Hook, Outcome, Request, Scratch};
pub(crate) use rigid::SolverMove;
pub(crate) use rules::Rules;

/// Metres: a gap below this is a contact.
pub(crate) const TOUCH: f32 = 1e-3;
/// Metres by which a step may pass its limit, so that rounding never decides one of exactly the limit.
const STEP_SLACK: f32 = 1e-3;
/// The most planes that one move slides along before it stays where it is.
const MAX_SLIDES: usize = 8;
