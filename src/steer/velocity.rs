//! From a heading to a velocity that meets no neighbour and no wall.
//!
//! Two whose ways cross in the open each make half of the change. At close quarters, as in a door, halves would only
//! bring both to a stop. There the one with less way left goes first: it shows the velocity that it wants, and the
//! other leaves it the room. That order is the same for everyone, and one that is wedged in the way takes on the
//! rank of whom it holds up, so the request passes back through a crowd.

use super::Agent;
use super::neighbours::{MAX_NEIGHBOURS, Neighbour};
use super::walls::Walls;
use crate::math::{HalfSpace, max, min, project_2d};
use arrayvec::ArrayVec;
use glam::Vec2;

/// Walls that one plan can be turned aside by.
const MAX_WALLS: usize = 3;
/// The tangent of the angle by which it turns from a character that it is about to meet.
const SIDESTEP: f32 = 0.6;
/// Seconds in which it lets a gap close, to one that it follows or is close to.
pub(super) const HEADWAY: f32 = 0.25;
/// The share of its speed above which another is under way, and the cosine of the angle beyond which that one crosses.
const UNDER_WAY: f32 = 0.3;
const CROSSING: f32 = 0.5;
/// The share of its speed that it asks room for when it is held up.
pub(super) const URGE: f32 = 0.5;
/// Seconds without progress after which it gives up its place in a queue to one who goes first.
const QUEUEING: f32 = 1.0;
/// Seconds without progress after which it takes whatever way on there is.
const WEDGED: f32 = 2.0;
/// Metres by which a rank that is taken on comes after its owner's.
const NEXT_RANK: f32 = 0.01;

/// The course in the level plane of the frame.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub direction: Vec2,
    pub speed: f32,
    /// Metres to the next turn, and to the end.
    pub length: f32,
    pub left: f32,
    /// Metres that it looks ahead.
    pub reach: f32,
    /// Seconds since it last made progress.
    pub stalled: f32,
    /// The character's present velocity.
    pub velocity: Vec2,
    /// A mesh's edges will limit whatever it chooses.
    pub is_guided: bool,
}

impl Aim {
    fn sees_moving(&self, other: &Neighbour) -> bool {
        other.velocity.length_squared() > (UNDER_WAY * self.speed) * (UNDER_WAY * self.speed)
    }

    /// Whether it queues with another, which goes its way or waits to.
    fn queues_with(&self, other: &Neighbour) -> bool {
        other.gives_way
            && !(self.sees_moving(other) && other.velocity.dot(self.direction) < CROSSING * other.velocity.length())
    }
}

pub(super) struct Choice {
    pub velocity: Vec2,
    /// The velocity for which others are to leave room.
    pub urge: Vec2,
    /// The rank that it takes on, so that those behind it make room too.
    pub rank: Option<f32>,
}

/// The velocity nearest to `wish`. Walls come first, then those who go before it, then nearer neighbours.
/// `swept` is a velocity whose way is known to be clear, and `slack` is the metres of the outline that it may give up.
#[inline]
pub(super) fn choose(
    agent: &Agent,
    walls: &mut impl Walls,
    aim: &Aim,
    (wish, swept): (Vec2, Option<Vec2>),
    neighbours: &[Neighbour],
    slack: f32,
) -> Choice {
    let desc = agent.desc;
    let soon = max(2.0 * desc.replan_interval + agent.view.dt, 1e-3);
    // What it would meet only after it has got there does not matter.
    let (close, far) = (max(HEADWAY, soon), min(desc.neighbour_time, max(aim.left / aim.speed, soon)));
    let is_close = |other: &Neighbour| other.gap() < other.apart || aim.queues_with(other);
    let goes_first = |other: &&Neighbour| is_close(other) && (!other.gives_way || other.goes_first);

    let mut limits = ArrayVec::<HalfSpace<Vec2>, { MAX_NEIGHBOURS + MAX_WALLS }>::new();
    let mut pusher = None::<(&Neighbour, f32)>;
    for other in neighbours.iter().filter(goes_first) {
        let limit = if other.gives_way { other.room(close) } else { other.limit(aim.velocity, min(close, far)) };
        limits.push(limit);
        if other.gives_way && limit.offset > 0.0 && other.urge.dot(other.offset) < 0.0 {
            // Before one who is right behind it, the way to make room is to go on.
            let is_first = pusher.is_none_or(|(first, _)| other.rank < first.rank);
            if is_first
                && (other.urge.dot(wish) < 0.0
                    || aim.stalled > QUEUEING && other.offset.dot(wish) > -0.5 * other.apart * aim.speed)
            {
                pusher = Some((other, limit.offset));
            }
        }
    }
    let firm = limits.len();
    limits.extend(neighbours.iter().filter(|other| !goes_first(other)).map(|other| match is_close(other) {
        true => other.contact(close, 0.5 * desc.clearance),
        false => other.limit(aim.velocity, if other.is_gathered { min(close, far) } else { far }),
    }));
    let wish = pusher.map_or_else(
        || sidestep(agent, wish, aim, neighbours),
        |(other, speed)| other.aside() * min(0.5 * speed, aim.speed),
    );

    let held_for = 1.5 * max(desc.replan_interval, agent.view.dt);
    let mut met = 0;
    let velocity = loop {
        let kept = (met..=limits.len()).rev().find_map(|count| project_2d(wish, &limits[..count]));
        let mut velocity = kept.unwrap_or(Vec2::ZERO);
        if velocity != wish && pusher.is_none() {
            // It stops rather than backs away, or whoever gave way first would be driven back down a corridor.
            let ahead = wish.normalize_or_zero();
            let halted = velocity - ahead * min(0.0, velocity.dot(ahead));
            velocity = project_2d(halted, &limits[..met]).unwrap_or(Vec2::ZERO);
        }
        if velocity != wish {
            velocity = velocity.clamp_length_max(aim.speed);
        }
        // Where it will be when its motor has caught up with this velocity and the next plan is made.
        let turning = (velocity - aim.velocity).length() / agent.acceleration();
        let travel = (velocity + aim.velocity) * (0.5 * turning) + velocity * held_for;
        let distance = travel.length();
        let on_course = swept == Some(velocity) && aim.direction.perp_dot(travel).abs() <= 0.5 * slack + 1e-3;
        if on_course || met == MAX_WALLS || distance < 1e-4 {
            break velocity;
        }
        let Some(wall) = walls.wall(travel / distance, distance) else { break velocity };
        let (room, closing) = (wall.gap + 0.5 * slack, max(0.0, -aim.velocity.dot(wall.normal)));
        let spare = room - 0.5 * closing * turning;
        // With no room to spare it asks to back off, which turns all of its acceleration against the wall.
        let most = max(spare / (held_for + 0.5 * turning), -0.5 * aim.speed);
        if velocity.dot(wall.normal) >= -most - 1e-3 {
            break velocity;
        }
        limits.insert(met, HalfSpace { normal: wall.normal, offset: -most });
        met += 1;
    };
    // Wedged abreast of one who goes first, it can only make room by going on. That minds no walls, so it needs a mesh.
    let is_wedged = aim.is_guided && aim.stalled > WEDGED && velocity.length() < 0.1 * aim.speed;
    let is_opposed = || neighbours.iter().filter(goes_first).any(|other| other.urge.dot(aim.direction) < 0.0);
    let velocity =
        if is_wedged && !is_opposed() { way_on(aim, neighbours, close).unwrap_or(velocity) } else { velocity };
    // What it must do for those who go first, it asks of those who come after.
    let owed = if pusher.is_some() { firm } else { 0 };
    let urge = (met..=met + owed).rev().find_map(|count| project_2d(wish, &limits[..count])).unwrap_or(Vec2::ZERO);
    let rank =
        pusher.filter(|_| aim.stalled > QUEUEING).map(|(other, _)| other.rank + max(NEXT_RANK, 1e-5 * other.rank));
    Choice { velocity, urge: urge.clamp_length_max(max(velocity.length(), URGE * aim.speed)), rank }
}

/// A velocity along its course, if nobody is in that way, whoever goes first.
fn way_on(aim: &Aim, neighbours: &[Neighbour], seconds: f32) -> Option<Vec2> {
    let limits: ArrayVec<_, MAX_NEIGHBOURS> = neighbours.iter().map(|other| other.contact(seconds, 0.0)).collect();
    let velocity = project_2d(aim.direction * aim.speed, &limits)?;
    (velocity.dot(aim.direction) > UNDER_WAY * aim.speed).then(|| velocity.clamp_length_max(aim.speed))
}

/// Turns from the first moving character that it would meet. Giving way alone only slows two that meet head-on.
#[inline]
fn sidestep(agent: &Agent, wish: Vec2, aim: &Aim, neighbours: &[Neighbour]) -> Vec2 {
    let seconds = min(agent.desc.neighbour_time, aim.length / aim.speed);
    // Those who converge on a turn queue for it. On the last leg each may have a goal of its own.
    let is_passed = |other: &&Neighbour| match aim.queues_with(other) {
        true => aim.length == aim.left && aim.sees_moving(other),
        false => !other.stands,
    };
    let meetings = neighbours.iter().filter(is_passed).filter_map(|other| other.met(wish));
    let (time, side) = meetings.fold((seconds, 0.0), |first, other| if other.0 < first.0 { other } else { first });
    if side == 0.0 {
        return wish;
    }
    let urgency = 1.0 - time / seconds;
    wish.rotate(Vec2::new(1.0, side * SIDESTEP * urgency).normalize())
}
