//! Turning a body of parts. It turns a little at a time, and is shifted out of whatever that has brought it into.
//! Where no small shift will do, the turn stops.

use super::mover::Mover;
use super::settle::{Leg, drop_by};
use super::support::Plane;
use super::{MAX_PLANES, TOUCH, ledge};
use crate::geometry::SINK;
use crate::math::{HalfSpace, level, max, min, project_3d};
use crate::record::{CHARACTER_LEDGE_GUARD, RAY_GROUND, RAY_PUSH};
use arrayvec::ArrayVec;
use glam::{Mat3, Vec3};

/// The most pieces in one turn, made or undone. Only a long body of thin parts runs out, and then its turn stops.
const MAX_PIECES: usize = 4096;
/// The most pushes after one piece. Each can meet new planes.
const MAX_PUSHES: usize = 4;
/// It may be shifted by this many times the way that its farthest point has gone.
const MOST_SHIFT: f32 = 2.0;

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
        let (parts, arc) = (Mat3::from_axis_angle(axis, next.copysign(angle)) * axes, (next - done) * reach);
        mover.probe.set_parts(rules.parts(parts));
        let longest = arc * max(MOST_SHIFT, if mover.ground.is_some() { rules.steepest_gradient } else { 0.0 });
        if make_room(mover, arc, longest + spare) {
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

/// Shifts it clear after a piece of a turn, by `longest` at most, and returns whether it could.
fn make_room(mover: &mut Mover, arc: f32, longest: f32) -> bool {
    let (rules, ground) = (mover.rules, mover.ground);
    mover.look_ahead(Vec3::ZERO);
    let mut hit = None;
    for _ in 0..=MAX_PUSHES {
        mover.find_planes();
        hit.into_iter().for_each(|(_, contact)| mover.add_plane(contact));
        if mover.planes.iter().all(|plane| plane.contact.gap(mover.at) > -0.5 * SINK) {
            let Some(from) = &ground else { return true };
            // A flat base that turns on a slope may have come off it.
            if !mover.planes.iter().any(|plane| rules.is_walkable(plane.contact.normal)) {
                drop_by(mover, RAY_GROUND, arc * rules.steepest_gradient + TOUCH);
            }
            let leg = Leg::drifted(from, Vec3::ZERO, level(mover.at));
            return !mover.has(CHARACTER_LEDGE_GUARD) || ledge::axis_barrier(mover, &leg).is_none();
        }
        // Deeper than its rim is round, a triangle's seams would seem to be ways out. A shorter piece will not be.
        let is_deep = |plane: &Plane| plane.contact.gap(mover.at) < -0.9 * mover.base_of(&plane.contact).1;
        if arc > 0.5 * rules.desc.skin && mover.planes.iter().any(is_deep) {
            break;
        }
        let Some(push) = way_out(mover).filter(|&push| (mover.at + push).length() <= longest) else { break };
        hit = mover.advance(RAY_PUSH, push);
    }
    false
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
