//! Moving through the air, and landing.

use super::classify::{classify, rest, support};
use super::constraints::{Constraints, chosen};
use super::hook::consult;
use super::mover::{Mover, Pass};
use super::support::{Class, Plane, Support};
use super::{MAX_SLIDES, ROUNDING, SLIDING, UPRIGHT, blocking, is_rising_from, snaps_strictly};
use crate::math::{level, max, min, rise, with_height};
use crate::record::*;
use crate::scene::{SOURCE_BEARER, SOURCE_CHARACTER};
use glam::{Vec2, Vec3};

/// The height of a normal above which a head has too little slope to slide down.
const CROWN: f32 = 0.9;
/// The share of a fall onto a head that is turned aside, and the most metres per second of the fall that count.
const SLIP_SHARE: f32 = 0.5;
const SLIP_SPEED: f32 = 2.0;

/// Goes on from the planes that have been found. Returns what is left to do on the ground, if it lands.
pub(super) fn fall(mover: &mut Mover, mut wish: Vec3) -> Option<Vec3> {
    let (mut left, mut may_land) = (1.0, !mover.thrown);
    let slid = with_height(mover.slide * mover.seconds, 0.0);
    for _ in 0..MAX_SLIDES {
        let mut delta = (wish + slid) * left;
        if !mover.planes.is_empty() {
            classify(mover, None, level(wish));
            let before = mover.velocity;
            // What it is only leaving does not catch it.
            let leaving =
                matches!(&mover.planes[..], [only] if only.contact.normal.dot(wish + slid) > ROUNDING * wish.length());
            let ground = (may_land && !leaving).then(|| support(mover)).flatten();
            if let Some(ground) = ground.filter(|ground| !is_rising_from(ground.tread.normal, wish)) {
                if land(mover, ground, &mut wish) {
                    // A walk needs the fall only to tell how far down its course goes.
                    return Some(if snaps_strictly(mover.flags) { wish } else { wish.with_y(0.0) } * left);
                }
                may_land = false;
                continue;
            }
            if let Some(ground) = (mover.pass == Pass::Down && may_land).then(|| rest(mover)).flatten() {
                if land(mover, ground, &mut wish) {
                    return None;
                }
                may_land = false;
            }
            let blockers;
            (delta, blockers) = slide(mover, wish * left, slid * left);
            if blocking::note(mover, blockers, wish) {
                let (answered, grounded) = consult(mover, before, false);
                let latest = &mover.planes[blockers.ilog2() as usize].contact;
                if let Some(ground) = Support::forced(latest).filter(|_| grounded) {
                    mover.outcome.impact = Some(ground.impact(before));
                    mover.ground = Some(ground);
                    return None;
                }
                if answered {
                    wish = mover.wish;
                    continue;
                }
            }
        }
        let (share, hit) = mover.advance(RAY_MOVE, delta)?;
        (left, may_land) = (left * share, !mover.thrown);
        mover.find_planes();
        mover.add_plane(hit);
    }
    // It has run out of slides, so it has the speed of what it did.
    (mover.velocity, mover.slide) = (mover.velocity * (1.0 - left), mover.slide * (1.0 - left));
    None
}

/// Returns false if the callback keeps it in the air.
pub(super) fn land(mover: &mut Mover, ground: Support, wish: &mut Vec3) -> bool {
    let before = mover.velocity;
    mover.ground = Some(ground);
    if mover.hook.is_some() {
        mover.note(&ground.contact, HIT_GROUND);
        mover.velocity.y = rise(ground.tread.normal, level(before));
        let (answered, grounded) = consult(mover, before, true);
        if answered {
            *wish = mover.wish;
        }
        if !grounded {
            mover.ground = None;
            return false;
        }
    }
    mover.velocity += with_height(std::mem::take(&mut mover.slide), 0.0);
    mover.outcome.impact = Some(ground.impact(before));
    true
}

/// The move that the planes allow, and a bit for each that blocks it. What they block is taken from the velocity.
fn slide(mover: &mut Mover, wish: Vec3, slid: Vec3) -> (Vec3, u32) {
    let (wanted, walls) = keep_off_walls(mover, wish);
    let wanted = slip_off_heads(mover, wanted + slid);
    let limits = mover.constraints();
    let (delta, pressed) = limits.project(wanted);
    let blockers = walls | pressed;
    if blockers != 0 {
        let (own, slide) = (mover.velocity, with_height(std::mem::take(&mut mover.slide), 0.0));
        mover.velocity = limits.unblocked(blockers, own + slide);
        if mover.pass == Pass::Over {
            // A host that carries its velocity on to the next move would be thrown up the slope for ever.
            mover.velocity.y = min(mover.velocity.y, own.y);
        }
        let on_slope = chosen(&mover.planes, blockers).any(|plane| plane.contact.normal.y > SLIDING);
        if on_slope && wanted.y < 0.0 && mover.sees_ground {
            mover.outcome.flags |= STATE_SLIDING;
            if mover.hook.is_none() {
                // Only what the fall gives is a slide. Its own push must not be stored there, to be let out later.
                mover.slide = level(limits.unblocked(blockers, slide.with_y(own.y)));
                mover.velocity -= with_height(mover.slide, 0.0);
            }
        }
    }
    (delta, blockers)
}

/// Treats walls and steep slopes as upright for the level part of a move, so that pushing on one neither climbs it
/// nor changes a fall. Returns what remains of the wish, and a bit for each plane that blocked it.
fn keep_off_walls(mover: &mut Mover, wish: Vec3) -> (Vec3, u32) {
    let on_slope = mover.planes.iter().any(|plane| plane.contact.normal.y > SLIDING);
    let mut lines = Constraints::default();
    for Plane { contact, class } in &mover.planes {
        let is_wall = match class {
            _ if !mover.sees_ground => false,
            Class::Ground(_) => false,
            // Pushing on one could drive it up a slope that the two make a crease with.
            Class::Ceiling => on_slope,
            _ => contact.normal.y.abs() < UPRIGHT || !(mover.surfs || mover.has(CHARACTER_UNCONSTRAINED_VELOCITY)),
        };
        let normal = if is_wall { mover.unlocked(contact.normal).with_y(0.0) } else { Vec3::ZERO };
        // Rising from a slope, or falling from an overhang, makes room.
        lines.push(normal, max(0.0, contact.gap(mover.at)) + max(0.0, wish.y * contact.normal.y));
    }
    match lines.project(wish.with_y(0.0)) {
        (_, 0) => (wish, 0),
        (slid, walls) => {
            (blocking::rub(mover, &lines, walls, mover.velocity, wish.with_y(0.0), slid).with_y(wish.y), walls)
        }
    }
}

/// Turns a fall onto a head into a slide, since the very top of one has no slope to slide down.
fn slip_off_heads(mover: &mut Mover, wish: Vec3) -> Vec3 {
    let is_head = |Plane { contact, .. }: &&Plane| {
        contact.source.flags & (SOURCE_CHARACTER | SOURCE_BEARER) == SOURCE_CHARACTER
            && contact.normal.y > CROWN
            && contact.gap(mover.at + wish) < 0.0
    };
    let Some(head) = mover.planes.iter().find(is_head).filter(|_| wish.y < 0.0 && mover.sees_ground) else {
        return wish;
    };
    let aside = mover.unlocked(with_height(level(head.contact.normal).normalize_or(Vec2::new(0.8, 0.6)), 0.0));
    mover.slide += level(aside) * (SLIP_SHARE * min(max(0.0, -mover.velocity.y), SLIP_SPEED));
    wish + aside * (SLIP_SHARE * -wish.y)
}
