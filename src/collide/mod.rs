//! One body's move: find contacts, classify them, slide, step, and recover from overlap. It knows no mode.
//!
//! A capsule is solved in a frame whose origin is its lower centre and whose up is +Y. A body of parts is given a
//! ball for that purpose: on its axis, as low as its base, and as large as fits.

mod air;
mod blocking;
mod carry;
mod classify;
mod constraints;
mod course;
mod footing;
mod glide;
mod ground;
mod grow;
mod handhold;
mod hook;
mod ledge;
mod lift;
mod mover;
mod passes;
mod reach;
mod recover;
mod request;
mod rigid;
mod rules;
mod settle;
mod slide;
pub(crate) mod sphere;
mod standing;
mod stride;
mod support;
mod tread;
mod turn;
pub(crate) mod wall;

pub(crate) use carry::{Carry, carry};
pub(crate) use footing::{Footing, Touch, Touches};
pub(crate) use glide::{Glide, Start};
pub(crate) use grow::{free_growth, grow_from_base, make_room};
pub(crate) use handhold::{CLEARANCE, Edge, Hands, Way};
pub(crate) use lift::{Step, find_step, is_near_ground, travel_up_step};
pub(crate) use mover::{Mover, Pass};
pub(crate) use request::{CapsuleView, Hook, Outcome, Request, Scratch};
pub(crate) use rigid::{SolverMove, follow_solver};
pub(crate) use rules::Rules;
pub(crate) use settle::snap;
pub(crate) use standing::can_stand;
pub(crate) use stride::travel;
pub(crate) use turn::turn;

use crate::record::{CHARACTER_LEDGE_GUARD, CHARACTER_STRICT_SNAP};
use glam::Vec3;

/// Metres: a gap below this is a contact.
pub(crate) const TOUCH: f32 = 1e-3;
/// Metres: a gap too small to close. Standing still must change no bit.
const AT_REST: f32 = 2e-5;
/// Metres by which a step may pass its limit, so that rounding never decides one of exactly the limit.
const STEP_SLACK: f32 = 1e-3;
/// Metres by which the ground may bend up or down within a move over open ground.
const BEND: f32 = 0.03;
/// A plane whose normal has less height than this is upright, and bears no weight: 0.06°.
pub(crate) const UPRIGHT: f32 = 1e-3;
/// One whose normal has more than this is a slope rather than a wall: 3°.
pub(crate) const LEANING: f32 = 0.05;
/// A fall along one whose normal has more than this is reported as a slide: 0.6°.
const SLIDING: f32 = 0.01;
/// By how much the height of a sweep's normal can be out on something round. So near the limit, it is measured again.
const ROUGH_NORMAL: f32 = 0.01;
/// The share of a move that rounding can turn away from a plane that it goes along.
const ROUNDING: f32 = 1e-4;
/// The cosine between normals that are one but for rounding: 0.08°.
const SAME_PLANE: f32 = 1.0 - 1e-6;
/// A leg that covers less than this share of its course has failed, and a smaller share of a stride is not walked.
const LEAST_SHARE: f32 = 1e-3;
/// The most hits that a move through the air slides on from before it stays where it is.
const MAX_SLIDES: usize = 12;
/// The most planes that a move obeys at once, and how many of those may be barriers that a walk has put up.
const MAX_PLANES: usize = 14;
const MAX_BARRIERS: usize = 6;

/// Whether the ground may take a character with these flags no more than its snap distance below its course.
#[inline(always)]
fn snaps_strictly(flags: u32) -> bool {
    flags & (CHARACTER_STRICT_SNAP | CHARACTER_LEDGE_GUARD) == CHARACTER_STRICT_SNAP
}

/// Whether a move goes upwards, faster than ground with this normal, by more than rounding.
#[inline(always)]
pub(crate) fn is_rising_from(normal: Vec3, wish: Vec3) -> bool {
    wish.y > 0.0 && wish.dot(normal) > 0.0 && crate::math::min(wish.y, wish.dot(normal)) > ROUNDING * wish.length()
}
