//! Finding the ground and walls of a capsule that the rigid-body solver has moved.

use super::classify::{classify, find_support};
use super::lift::{Step, hold_at};
use super::mover::Mover;
use super::recover::recover;
use super::settle::{Landing, Leg, level_feet, settle};
use super::support::{Class, Plane};
use super::{SLIDING, blocking};
use crate::math::{level, max, min, with_height};
use crate::record::*;
use glam::{Vec2, Vec3};

/// Metres per second away from a surface at which a body that touches it can still land on it.
const REBOUND: f32 = 0.1;
/// Metres per second into a surface below which a body only goes along it.
const PRESSING: f32 = 1e-3;

/// In world axes, and relative to the capsule's ground.
pub(crate) struct SolverMove {
    /// The velocity that the solver was given, and the one that it left.
    pub asked: Vec3,
    pub velocity: Vec3,
    /// Metres that it went.
    pub walked: Vec3,
    /// The velocity that it wishes for.
    pub pressing: Vec3,
}

/// Frees it from what overlap the solver left, notes what it is against, and keeps it to the ground if `walking`.
/// `step` is one that it is being lifted onto, with how far it was shifted after finding that.
pub(crate) fn follow_solver(mover: &mut Mover, moved: SolverMove, walking: bool, step: Option<(Step, Vec3)>) {
    let frame = mover.probe.frame;
    let [asked, walked, pressing] = [moved.asked, moved.walked, moved.pressing].map(|v| frame.vector_to_local(v));
    mover.velocity = frame.vector_to_local(moved.velocity);
    mover.touches.clear();
    mover.look_ahead(Vec3::ZERO);
    mover.find_planes();
    recover(mover);
    let from = mover.ground.filter(|_| walking);
    classify(mover, from.as_ref(), Vec2::ZERO);
    note_obstacles(mover, asked, pressing);
    match (step, from) {
        (Some((step, shifted)), _) => {
            hold_at(mover, &step, walked);
            mover.outcome.pop = frame.vector_to_local(shifted).y;
        }
        (None, Some(from)) => match settle(mover, &Leg::drifted(&from, -walked, level(walked))) {
            Landing::On(support) => {
                level_feet(mover, &support, -walked);
                mover.ground = Some(support);
            }
            Landing::Nothing(_) | Landing::Refused(_) if mover.rules.launch.is_none() => {
                (mover.ground, mover.velocity.y) = (None, min(mover.velocity.y, 0.0));
            }
            _ => mover.ground = None,
        },
        (None, None) => touch_down(mover, asked),
    }
}

/// Notes the planes that are no ground and that it was sent against, by its velocity or by its wish.
fn note_obstacles(mover: &mut Mover, asked: Vec3, wished: Vec3) {
    let mut blockers = 0;
    for (index, Plane { contact, class }) in mover.planes.iter().enumerate() {
        let against = min(asked.dot(contact.normal), wished.dot(contact.normal)) < -PRESSING;
        if against && !matches!(class, Class::Ground(_)) {
            blockers |= 1 << index;
            if contact.normal.y > SLIDING && asked.y < 0.0 && mover.sees_ground {
                let downhill = level(contact.normal).normalize_or_zero();
                let slide = downhill * max(0.0, level(mover.velocity).dot(downhill));
                (mover.velocity, mover.slide) = (mover.velocity - with_height(slide, 0.0), mover.slide + slide);
                mover.outcome.flags |= STATE_SLIDING;
            }
        }
    }
    blocking::note(mover, blockers, wished);
}

/// Lands if it touches ground that it is not leaving.
fn touch_down(mover: &mut Mover, asked: Vec3) {
    mover.ground = None;
    if mover.sees_ground {
        // The solver brakes a fall just short of the ground.
        let braked = min(mover.velocity.y, 0.0) - asked.y;
        if braked > REBOUND {
            let drop = Vec3::NEG_Y * (braked * mover.seconds);
            let ground = mover.probe.sweep(RAY_GROUND, mover.at, drop);
            mover.at += ground.map_or(Vec3::ZERO, |(time, _)| drop * time);
        }
        let staying = |normal: Vec3| asked.y <= 0.0 || asked.dot(normal) <= REBOUND;
        mover.ground = find_support(mover, None, Vec2::ZERO).filter(|support| staying(support.tread.normal));
        mover.outcome.impact = mover.ground.map(|ground| ground.impact(asked));
    }
}
