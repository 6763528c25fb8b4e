//! Turning a body of parts. It turns a little at a time, and is shifted out of whatever that has brought it into.
//! A step lifts it instead. Where no small shift will do, the turn stops.

use super::classify::class_of;
use super::mover::Mover;
use super::settle::{Leg, drop_by};
use super::support::{Class, Plane};
use super::tread::step_limit;
use super::{MAX_PLANES, TOUCH, ledge};
use crate::geometry::{Contact, SINK};
use crate::math::{HalfSpace, level, max, min, project_3d};
use crate::record::{CHARACTER_LEDGE_GUARD, RAY_GROUND, RAY_PUSH, RAY_STEP_CLEARANCE};
use arrayvec::ArrayVec;
use glam::{Mat3, Vec3};

/// The most pieces in one turn, made or undone. Only a long body of thin parts runs out, and then its turn stops.
const MAX_PIECES: usize = 4096;
/// The most pushes after one piece. Each can meet new planes.
const MAX_PUSHES: usize = 4;
/// It may be shifted by this many times the way that its farthest point has gone.
const MOST_SHIFT: f32 = 2.0;
/// The skins by which a piece may be longer than its gap to a wall. A corner then cuts no deeper than its skin.
const UNSEEN_SKINS: f32 = 2.0;

/// Turns it, from having these axes in the frame, about an axis through the frame's origin. Returns the radians done.
pub(crate) fn turn(mover: &mut Mover, axes: Mat3, axis: Vec3, angle: f32) -> f32 {
    let rules = mover.rules;
    let is_upright = axis.y.abs() == 1.0;
    let reach = if is_upright { rules.reach } else { rules.reach + rules.height };
    let longest_piece = if is_upright { rules.longest_turn } else { min(rules.longest_turn, rules.thinnest / reach) };
    // Besides, it may start with its skin in something.
    let (mut piece, mut done, mut spare) = (longest_piece, 0.0, 2.0 * rules.desc.skin);
    for _ in 0..MAX_PIECES {
        let next = min(done + piece, angle.abs());
        let [before, after] = [done, next].map(|turned| Mat3::from_axis_angle(axis, turned.copysign(angle)) * axes);
        let arc = (next - done) * reach;
        mover.probe.set_parts(rules.parts(after));
        mover.look_ahead(Vec3::ZERO);
        let longest = arc * max(MOST_SHIFT, if mover.ground.is_some() { rules.steepest_gradient } else { 0.0 });
        if !may_have_cut(mover, axis, arc) && (step_up(mover, before, after) || make_room(mover, arc, longest + spare))
        {
            spare = max(0.0, min(spare, spare + longest - mover.at.length()));
            piece = if mover.at == Vec3::ZERO { min(2.0 * piece, longest_piece) } else { piece };
            mover.recentre();
            done = next;
            if done == angle.abs() {
                break;
            }
        } else if arc < TOUCH {
            break;
        } else {
            (mover.at, piece) = (Vec3::ZERO, 0.5 * (next - done));
        }
    }
    mover.at = Vec3::ZERO;
    done.copysign(angle)
}

/// Whether something is so near the end of a piece of a turn that a corner could have gone through it on the way.
fn may_have_cut(mover: &mut Mover, axis: Vec3, arc: f32) -> bool {
    let (rules, mut is_near) = (mover.rules, false);
    let margin = arc - UNSEEN_SKINS * rules.desc.skin;
    if margin > TOUCH {
        // It turns along floors and ceilings, and not through them.
        mover.probe.within(Vec3::ZERO, margin, |it| is_near |= it.normal.dot(axis).abs() < rules.least_ground_y);
    }
    is_near
}

#[inline]
fn is_in(mover: &Mover, contact: &Contact) -> bool {
    contact.gap(mover.at) <= -0.5 * SINK
}

/// Finds what it touches after a piece of a turn. If that has brought it into a step, makes the piece from above
/// instead, and returns whether it has come down on the step.
fn step_up(mover: &mut Mover, before: Mat3, after: Mat3) -> bool {
    mover.find_planes();
    let (rules, Some(ground)) = (mover.rules, mover.ground) else { return false };
    let class = |mover: &mut Mover, it: &Contact| class_of(mover, it, Some(&ground), -level(it.normal));
    let is_step = |mover: &mut Mover, it: &Contact| is_in(mover, it) && matches!(class(mover, it), Class::Step(_));
    let step = (0..mover.planes.len()).find(|&index| is_step(mover, &{ mover.planes[index].contact }));
    let Some(rise) = step.map(|index| step_limit(mover, &mover.planes[index].contact)) else { return false };
    mover.probe.set_parts(rules.parts(before));
    mover.look_ahead(Vec3::Y * rise);
    mover.advance(RAY_STEP_CLEARANCE, Vec3::Y * rise);
    mover.probe.set_parts(rules.parts(after));
    mover.look_ahead(mover.at);
    mover.find_planes();
    let is_clear = !mover.planes.iter().any(|plane| is_in(mover, &plane.contact));
    let top = if is_clear { drop_by(mover, RAY_GROUND, mover.at.y) } else { None };
    let stands = top.is_some_and(|top| matches!(class(mover, &top), Class::Ground(_) | Class::Step(_)));
    if !stands {
        mover.at = Vec3::ZERO;
        mover.find_planes();
    }
    stands
}

/// Shifts it clear after a piece of a turn, by `longest` at most, and returns whether it could.
fn make_room(mover: &mut Mover, arc: f32, longest: f32) -> bool {
    let (rules, ground) = (mover.rules, mover.ground);
    let is_guarded = mover.has(CHARACTER_LEDGE_GUARD);
    for _ in 0..=MAX_PUSHES {
        if !mover.planes.iter().any(|plane| is_in(mover, &plane.contact)) {
            let Some(from) = &ground else { return true };
            // A flat base that turns on a slope may have come off it.
            if !mover.planes.iter().any(|plane| rules.is_walkable(plane.contact.normal)) {
                let reach = max(arc * rules.steepest_gradient, if is_guarded { rules.desc.snap_distance } else { 0.0 });
                let below = drop_by(mover, RAY_GROUND, reach + TOUCH);
                if is_guarded && !below.is_some_and(|below| has_ground_past(mover, &below)) {
                    return false;
                }
            }
            let leg = Leg::drifted(from, Vec3::ZERO, level(mover.at));
            return !is_guarded || ledge::axis_barrier(mover, &leg).is_none();
        }
        // Deeper than its rim is round, a triangle's seams would seem to be ways out. A shorter piece will not be.
        let is_deep = |plane: &Plane| plane.contact.gap(mover.at) < -0.9 * mover.base_of(&plane.contact).1;
        if arc > 0.5 * rules.desc.skin && mover.planes.iter().any(is_deep) {
            break;
        }
        let Some(push) = way_out(mover).filter(|&push| (mover.at + push).length() <= longest) else { break };
        let hit = mover.advance(RAY_PUSH, push);
        mover.find_planes();
        hit.into_iter().for_each(|(_, contact)| mover.add_plane(contact));
    }
    false
}

/// Whether it would still have ground within its snap distance, if it slipped off what it has come down on.
fn has_ground_past(mover: &mut Mover, below: &Contact) -> bool {
    mover.rules.is_walkable(below.normal) || {
        let (at, rim) = (mover.at, mover.base_of(below).1);
        let outward = below.normal.with_y(0.0);
        mover.advance(RAY_GROUND, outward.normalize_or_zero() * (rim * (1.0 - outward.length()) + TOUCH));
        let found = drop_by(mover, RAY_GROUND, mover.rules.desc.snap_distance + TOUCH).is_some();
        mover.at = at;
        found
    }
}

/// On the ground it rises from what it can stand on, and goes level from what it cannot. Along their normals, turning
/// on the spot would creep down every slope and up every cliff.
fn way_out(mover: &Mover) -> Option<Vec3> {
    let mut limits: ArrayVec<_, { 2 * MAX_PLANES }> = ArrayVec::new();
    for contact in mover.planes.iter().map(|plane| plane.contact) {
        let (normal, offset) = (mover.unlocked(contact.normal), -contact.gap(mover.at));
        if mover.ground.is_some() && offset > 0.0 && normal.y > 0.0 {
            let is_floor = mover.rules.is_walkable(contact.normal);
            limits.push(HalfSpace { normal: if is_floor { Vec3::Y * normal.y } else { normal.with_y(0.0) }, offset });
        }
        limits.push(HalfSpace { normal, offset });
    }
    project_3d(Vec3::ZERO, &limits)
}
