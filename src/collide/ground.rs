//! Walking: legs from one place that holds it to the next, each of which gains on the wish.
//!
//! A leg that would not is undone, and made again behind a barrier. So a walk can neither go round in circles nor
//! give up while there is a way, and whatever stops the body also takes from its velocity.

use super::classify::{class_of, classify, support};
use super::constraints::chosen;
use super::course::{self, Course, Travel};
use super::hook::consult;
use super::mover::Mover;
use super::settle::{Landing, Leg, drop_by, level_feet, settle};
use super::support::{Class, Plane, Support};
use super::{AT_REST, LEANING, LEAST_SHARE, MAX_BARRIERS, STEP_SLACK, TOUCH, blocking, ledge, snaps_strictly};
use crate::geometry::Contact;
use crate::math::{level, max, min, rise, with_height};
use crate::record::*;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// The most legs, made or undone, in one stride.
const MAX_LEGS: usize = 16;
/// Metres: a lower step is not reported.
const LEAST_STEP: f32 = 0.01;

/// How the legs of a walk ended.
enum End {
    Standing {
        lifted: bool,
    },
    /// The ground has ended. This and the rest hold the share of the stride that is left for the air.
    Falling(f32),
    /// A steep slope or the callback has taken it off the ground, with its upward speed.
    Thrown(f32),
    /// The ground has turned down by more than `launch_degrees`.
    Launched(f32),
}

/// What the walls did to a course.
#[derive(PartialEq)]
enum Held {
    No,
    Slid,
    /// The callback has changed the wish.
    Redirected,
    Thrown,
}

/// Walks from the planes that have been found. Returns what is left to do in the air, if it leaves the ground.
#[inline]
pub(super) fn walk(mover: &mut Mover, wish: Vec3) -> Option<Vec3> {
    let (from, start, climb) = (mover.ground?, mover.at, mover.velocity.y);
    // Flat feet hover over an edge. They walk as a round base does, and are levelled afterwards.
    if mover.has(CHARACTER_FLAT_FEET)
        && from.on_edge
        && drop_by(mover, RAY_GROUND, mover.rules.capsule.radius).is_some()
    {
        mover.find_planes();
    }
    let hovered = mover.at.y < start.y;
    let mut end = take_legs(mover, from, level(wish));
    let ground = mover.ground.take()?;
    let course = snaps_strictly(mover.flags).then(|| start.y + std::mem::take(&mut mover.snapped) + wish.y);
    if let (Some(course), End::Standing { .. }) = (course, &end) {
        match max(0.0, course - mover.at.y) {
            below if below > mover.rules.desc.snap_distance + STEP_SLACK => end = End::Falling(0.0),
            below => mover.snapped = below,
        }
    }
    let left = match end {
        End::Standing { lifted } => {
            level_feet(mover, &ground, start);
            // Until it leaves the spot, rounding must not change how high it hovers.
            let same_spot = from.tread.point.distance(ground.tread.point) < AT_REST;
            let risen = mover.at.y - start.y;
            if hovered && level(mover.at) == level(start) && risen < AT_REST && (same_spot || risen > -AT_REST) {
                mover.at = start;
            }
            report_step(mover, &from, &ground, mover.at - start, lifted);
            mover.ground = Some(ground);
            return None;
        }
        End::Thrown(left) => {
            mover.thrown = true;
            return Some(mover.wish * left);
        }
        End::Falling(left) | End::Launched(left) => left,
    };
    if hovered {
        mover.advance(RAY_STEP_UP, Vec3::Y * max(0.0, start.y - mover.at.y));
    }
    mover.planes.clear();
    // Speed across the map is kept on slopes, so the climb is not momentum unless launching is asked for.
    let slope = |v: Vec3| rise(ground.tread.normal, level(v));
    mover.velocity.y = if mover.rules.launch.is_some() { slope(mover.velocity) } else { min(climb, 0.0) };
    if matches!(end, End::Launched(_)) {
        // The rest of the move is on the new course, with no press towards the ground.
        (mover.thrown, mover.wish.y) = (true, slope(mover.wish));
        if mover.velocity.y > 0.0 {
            return Some(mover.wish * left);
        }
    }
    if let Some(course) = course {
        return Some((wish * left).with_y(max(course - mover.at.y, min(0.0, wish.y))));
    }
    // The part of the wish that pressed it to the ground now becomes a fall.
    Some((wish * left).with_y(min(0.0, max(wish.y, wish.y - slope(wish)))))
}

#[inline(always)]
fn take_legs(mover: &mut Mover, mut from: Support, mut wish: Vec2) -> End {
    let (mut velocity, mut left, mut since, mut lifted, mut moved) = (mover.velocity, 1.0, 0.0, false, false);
    let mut barriers: ArrayVec<Plane, MAX_BARRIERS> = ArrayVec::new();
    classify(mover, Some(&from), Vec2::ZERO);
    for _ in 0..MAX_LEGS {
        let touched = mover.planes.len();
        mover.planes.extend(barriers.iter().copied());
        let mut course = course::plan(mover, &from, wish * left);
        let held = hold_back(mover, &mut course, velocity, with_height(wish * left, 0.0));
        let (start, across) = (mover.at, level(course.across));
        let goes = matches!(held, Held::No | Held::Slid) && across.length_squared() > 0.0;
        let travel = goes.then(|| course::follow(mover, &from, &course));
        let unforeseen = travel.as_ref().and_then(|travel| travel.hit.filter(|hit| is_unforeseen(mover, hit)));
        mover.planes.truncate(touched);
        let Some(travel) = travel else {
            match held {
                Held::Thrown => return End::Thrown(left),
                Held::Redirected => {
                    (wish, velocity) = (level(mover.wish), mover.velocity);
                    continue;
                }
                Held::Slid => mover.velocity = Vec3::Y * mover.velocity.y,
                Held::No => {}
            }
            left = 0.0;
            break;
        };
        let leg =
            Leg { from: &from, since, start, across, wish, lifted: travel.lifted, climbs: travel.riser.is_some() };
        let landing = settle(mover, &leg);
        let done = level(mover.at - start).dot(across) / across.length_squared();
        if let Some(barrier) = barrier(mover, &leg, &travel, &landing, done) {
            mover.at = start;
            mover.planes.clear();
            // What stopped it at once may only have been hidden behind another plane, and may be ground itself.
            let barrier = match unforeseen.filter(|_| done < LEAST_SHARE) {
                Some(contact) => Plane { contact, class: class_of(mover, &contact, Some(&from), across) },
                None => barrier,
            };
            if barriers.try_push(barrier).is_err() {
                break;
            }
        } else {
            // A slip aside uses up the stride too.
            left *= max(0.0, 1.0 - level(mover.at - start).length() / across.length());
            let support = match landing {
                Landing::On(support) => support,
                Landing::Launched => return End::Launched(left),
                _ => return End::Falling(left),
            };
            (mover.ground, lifted, moved) = (Some(support), lifted | leg.lifted, true);
            if left < LEAST_SHARE {
                return End::Standing { lifted };
            }
            barriers.retain(|barrier| barrier.contact.normal.y == 0.0);
            // A step is measured from the ground before the last until it has come a tread's depth.
            since += across.length() * done;
            if since >= mover.rules.desc.step_check_distance {
                (from, since) = (support, 0.0);
            }
        }
        if mover.planes.is_empty() {
            mover.find_planes();
            classify(mover, Some(&from), Vec2::ZERO);
        }
    }
    // If it has run out of legs, it has the speed of what it did.
    mover.velocity *= 1.0 - left;
    if moved { End::Standing { lifted } } else { stay(mover, &from) }
}

/// Over a long stride even the least bend in the floor stops a sweep, so floors must match exactly.
fn is_unforeseen(mover: &Mover, hit: &Contact) -> bool {
    !mover.has_plane(hit) || mover.is_floor(hit) && mover.planes.iter().all(|plane| plane.contact.normal != hit.normal)
}

/// Applies friction, the wall stop and the callback to a course for `wish`, and reports what is in its way.
#[inline(always)]
fn hold_back(mover: &mut Mover, course: &mut Course, velocity: Vec3, wish: Vec3) -> Held {
    let walls = mover.planes.iter().rev().fold(0, |bits, plane| bits << 1 | u32::from(plane.tread().is_none()));
    let (blockers, before) = (course.pressed & walls, mover.velocity);
    if blockers == 0 {
        return Held::No;
    }
    if mover.has(CHARACTER_UNCONSTRAINED_VELOCITY)
        && chosen(&mover.planes, blockers).any(|plane| plane.contact.normal.y > LEANING)
    {
        return Held::Thrown;
    }
    course.across = blocking::rub(mover, &course.lines, course.pressed, velocity, wish, course.across);
    match if blocking::note(mover, blockers, wish) { consult(mover, before, true) } else { (false, true) } {
        (_, false) => Held::Thrown,
        (true, _) => Held::Redirected,
        _ => Held::Slid,
    }
}

/// What a leg has to be made again behind, if it does not stand. `done` is the share of its course that it covered.
#[inline]
fn barrier(mover: &mut Mover, leg: &Leg, travel: &Travel, landing: &Landing, done: f32) -> Option<Plane> {
    if mover.has(CHARACTER_LEDGE_GUARD)
        && let Some(contact) = ledge::barrier(mover, leg, landing)
    {
        return Some(Plane { contact, class: Class::Wall(BLOCKED_LEDGE_GUARD) });
    }
    let (cause, reason) = match (landing, travel.hit) {
        (Landing::Refused(slope), _) => (*slope, if leg.lifted { BLOCKED_NO_TREAD } else { BLOCKED_SLOPE }),
        (_, Some(hit)) if done < LEAST_SHARE => {
            (hit, if hit.normal.y < -LEANING { BLOCKED_NO_HEADROOM } else { BLOCKED_WALL })
        }
        (Landing::On(support), None) if done < LEAST_SHARE => (support.contact, BLOCKED_SLOPE),
        _ => return None,
    };
    // A step that led nowhere is a wall. If nothing was against the leg, the barrier is square to it.
    let is_against = |contact: &Contact| {
        level(contact.normal).normalize_or_zero().dot(leg.across) < -LEAST_SHARE * leg.across.length()
    };
    let against = travel.riser.into_iter().chain([cause]).find(is_against);
    let normal = with_height(against.map_or(-leg.across, |contact| level(contact.normal)).normalize(), 0.0);
    let contact = Contact { normal, offset: normal.dot(leg.start), ..against.unwrap_or(cause) };
    Some(Plane { contact, class: Class::Wall(reason) })
}

/// It has gone nowhere, and needs only something under it.
#[inline]
fn stay(mover: &mut Mover, from: &Support) -> End {
    let touches =
        |plane: &Plane| plane.tread().is_some() && plane.contact.normal.y * AT_REST > plane.contact.gap(mover.at);
    let held = support(mover).filter(|support| support.wedged || mover.planes.iter().any(touches));
    match held.map_or_else(|| settle(mover, &Leg::drifted(from, mover.at, Vec2::ZERO)), Landing::On) {
        Landing::On(support) => {
            mover.ground = Some(support);
            End::Standing { lifted: false }
        }
        _ => End::Falling(0.0),
    }
}

#[inline]
fn report_step(mover: &mut Mover, from: &Support, support: &Support, moved: Vec3, lifted: bool) {
    /// The cosine between two treads within which the change from one to the other is a step, not a bend: 8°.
    const PARALLEL: f32 = 0.99;
    let (before, now) = (&from.tread, &support.tread);
    let (gain, stepping) = (before.height_of(now.point), lifted || support.on_edge || from.on_edge);
    if gain > LEAST_STEP && (lifted || stepping && now.normal.dot(before.normal) > PARALLEL) {
        mover.outcome.stepped = Some(gain);
    }
    let pop = moved.y - rise(before.normal, level(moved));
    if (stepping || gain < -LEAST_STEP && now.height_of(before.point) > LEAST_STEP) && pop.abs() > 0.01 * TOUCH {
        mover.outcome.pop += pop;
    }
}
