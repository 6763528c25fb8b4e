//! Where a walk can go from one place: it is solved across the map, and the ground gives the height.
//!
//! With the height a function of place, every other plane becomes a line on the map. Projecting on those lines
//! keeps the heading on slopes, follows creases exactly, and cannot climb what is too steep.

use super::classify::wedge;
use super::constraints::Constraints;
use super::mover::Mover;
use super::support::{Class, Plane, Support};
use super::{LEANING, MAX_PLANES, STEP_SLACK, UPRIGHT};
use crate::geometry::{Contact, SINK};
use crate::math::{Aabb, level, max, min, rise, with_height};
use crate::record::*;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// Metres by which it must be past an upright riser, or the sweep down would graze that and miss the tread.
const PAST_RISER: f32 = 3.0 * SINK;
/// The sine of the angle from a riser below which a move only goes along it.
const ALONG_RISER: f32 = 1e-3;
/// The share of the wish below which a course is as good as blocked.
const HARDLY: f32 = 0.05;
/// How far a passage must be clear, in distances to its sides. That is a little more than to a square corner.
const PASSAGE: f32 = 1.5;

/// How high the capsule goes as it crosses the map. Any gap to the ground is left for the drop to close.
#[derive(Clone, Copy, Debug)]
struct Floor {
    gradient: Vec2,
    /// Over an edge the gradient is a tangent, which is followed only up to this height.
    top: f32,
    /// It is a riser, whose top has to be reached before it can go on at all.
    upright: bool,
}

impl Floor {
    #[inline(always)]
    fn of_plane(normal: Vec3) -> Self {
        Self { gradient: level(normal) / -max(normal.y, UPRIGHT), top: f32::INFINITY, upright: false }
    }

    /// What a plane that can be stood on is to a move by `across`. `from` is the ground that steps are measured from.
    #[inline(always)]
    fn under(mover: &Mover, plane: &Plane, from: &Support, across: Vec2) -> Option<Self> {
        let (Plane { contact, class }, tread, rules) = (plane, plane.tread()?, mover.rules);
        let (floor, is_step) = (Self::of_plane(contact.normal), matches!(class, Class::Step(_)));
        // A long rim slides up an edge that rises, so there the plane is no tangent that levels off.
        if !is_step && (contact.on_face() || rules.shape.is_some()) {
            return Some(floor);
        }
        if is_step && across.dot(level(contact.normal)) >= -ALONG_RISER * across.length() {
            // Beside a riser that it wishes to leave, a flat side is at a wall. Turned into that and climbing it, it
            // would only come off again.
            if rules.shape.is_some()
                && contact.normal.y < LEANING
                && across.dot(level(contact.normal)) > ALONG_RISER * across.length()
            {
                return None;
            }
            // Going down, it keeps to the steepest slope and drops the rest afterwards.
            return Some(Self { gradient: floor.gradient.clamp_length_max(rules.steepest_gradient), ..floor });
        }
        // Behind a thin fence the tread is lower than the obstacle, whose top is then unknown.
        // A flat side touches an upright edge anywhere along it.
        let is_flush = contact.on_face() || rules.shape.is_some() && contact.normal.y < UPRIGHT;
        let edge = match is_flush && tread.point.y <= contact.point.y {
            true => contact.point.y - mover.height_over(from, contact) + rules.step_height(contact.part) + STEP_SLACK,
            false => tread.point.y,
        };
        // Just short of the top, so that a ceiling which leaves exactly enough room is not in the way.
        let (depth, rim) = mover.base_of(contact);
        let top = edge + depth - mover.at.y - 0.25 * SINK + max(0.0, rise(tread.normal, across));
        let upright = rim * (1.0 - level(contact.normal).length()) < 0.5 * PAST_RISER;
        Some(Self { top: max(0.0, top), upright, ..floor })
    }

    #[inline(always)]
    fn tangent(&self, across: Vec2) -> f32 {
        if self.upright { f32::INFINITY } else { self.gradient.dot(across) }
    }

    /// The gradient of the plane through its height at `across`.
    #[inline]
    fn secant(self, across: Vec2) -> Vec2 {
        let climb = self.gradient.dot(across);
        if climb > self.top { self.gradient * (self.top / climb) } else { self.gradient }
    }
}

#[derive(Default)]
pub(super) struct Course {
    pub across: Vec3,
    /// The planes as lines on the map, and a bit for each that holds it back.
    pub lines: Constraints,
    pub pressed: u32,
    /// The gradient that the lines were drawn for.
    gradient: Option<Vec2>,
}

/// The move nearest to `wish` along any of the floors that it touches.
#[inline]
pub(super) fn plan(mover: &mut Mover, from: &Support, wish: Vec2) -> Course {
    if !from.wedged && mover.planes.iter().all(|plane| plane.tread().is_some()) {
        return Course { across: with_height(wish, 0.0), ..Course::default() };
    }
    let floor = |plane: &Plane| Floor::under(mover, plane, from, wish).map(|floor| floor.secant(wish));
    let floors: ArrayVec<Option<Vec2>, MAX_PLANES> = mover.planes.iter().map(floor).collect();
    let along = |gradient: Vec2| {
        let mut lines = Constraints::default();
        for (Plane { contact, .. }, floor) in mover.planes.iter().zip(&floors) {
            let (normal, room) = match *floor {
                // It follows this floor only where no other is higher.
                Some(other) => (gradient - other, 0.0),
                None => (level(contact.normal) + gradient * contact.normal.y, contact.gap(mover.at)),
            };
            lines.push(mover.unlocked(with_height(normal, 0.0)).with_y(0.0), room);
        }
        let (across, pressed) = lines.project(with_height(wish, 0.0));
        Course { across, lines, pressed, gradient: Some(gradient) }
    };
    let shortfall = |course: &Course| level(course.across).distance_squared(wish);
    let nearer = |a: Course, b: Course| if shortfall(&b) < shortfall(&a) { b } else { a };
    let on_floor = floors.iter().flatten().copied().map(along).reduce(nearer);
    let is_leaning = |plane: &Plane| plane.tread().is_none() && plane.contact.normal.y.abs() > UPRIGHT;
    let stuck = from.wedged || on_floor.as_ref().is_none_or(|course| course.across.length() < HARDLY * wish.length());
    if !(stuck && mover.planes.iter().any(is_leaning)) {
        return on_floor.unwrap_or_else(|| along(Vec2::ZERO));
    }

    // The ground leads nowhere, but it may go along a crease between walls, or walk off the ground.
    let walls = || mover.planes.iter().copied().filter(|plane| plane.tread().is_none() || from.wedged);
    let pairs = walls().enumerate().flat_map(|(index, first)| walls().take(index).map(move |second| [first, second]));
    let creases = pairs.filter_map(|pair| wedge(mover, &pair)).map(|crease| crease.tread.normal);
    let forced = (from.wedged && mover.planes.len() == 1).then_some(from.tread.normal);
    let crease = creases.chain(forced).map(|normal| along(Floor::of_plane(normal).gradient)).reduce(nearer);
    // Out of a crease that holds it, it would only slip back. So it tries that only if something else blocks the crease.
    let is_dead_end = |crease: &Course| crease.across == Vec3::ZERO && mover.planes.len() > 2;
    let off = (!from.wedged || crease.as_ref().is_none_or(is_dead_end)).then(|| along(Vec2::ZERO));
    let off = off.filter(|off| on_floor.is_none() || off.across.length() >= HARDLY * wish.length());
    let crease = crease.filter(|crease| from.wedged || on_floor.is_none() || is_passage(mover, from, crease.across));
    on_floor.into_iter().chain(crease).chain(off).reduce(nearer).unwrap_or_default()
}

/// From the ground a crease is climbed as a step is, if the way is clear above the step's limit. Otherwise the round
/// base could roll up any corner.
fn is_passage(mover: &mut Mover, from: &Support, across: Vec3) -> bool {
    let overhang = |most: f32, plane: &Plane| max(most, level(mover.at - plane.contact.point).length());
    let ahead = across.normalize_or_zero() * (PASSAGE * mover.planes.iter().fold(0.0, overhang));
    let above = from.tread.height_of(mover.at);
    let height = if from.on_edge { min(above, mover.at.y - from.tread.point.y) } else { above };
    let start = mover.at + Vec3::Y * (mover.rules.desc.step_height + STEP_SLACK - height);
    mover.rules.step_mode == STEP_CAST
        && ahead != Vec3::ZERO
        && mover.probe.ray(RAY_STEP_CLEARANCE, start, ahead).is_none()
}

/// What following a course met.
pub(super) struct Travel {
    pub hit: Option<Contact>,
    /// The edge or step that it rose for, and whether that is a step.
    pub riser: Option<Contact>,
    pub lifted: bool,
}

/// Goes by `course.across`, or to the first hit: up the floors' tangent as far as they rise, and then level.
#[inline]
pub(super) fn follow(mover: &mut Mover, from: &Support, course: &Course) -> Travel {
    let (start, across) = (mover.at, level(course.across));
    let mut height = course.gradient.map_or(f32::NEG_INFINITY, |gradient| {
        min(gradient.dot(across), mover.rules.steepest_gradient * across.length())
    });
    let (mut tangent, mut riser, mut lifted, mut past) = (height, None, false, Vec3::ZERO);
    for plane in &mover.planes {
        let Some(floor) = Floor::under(mover, plane, from, across) else { continue };
        tangent = max(tangent, floor.tangent(across));
        height = max(height, min(floor.tangent(across), floor.top));
        if floor.top < f32::INFINITY && floor.tangent(across) > ALONG_RISER * across.length() {
            (riser, lifted) = (Some(plane.contact), lifted || matches!(plane.class, Class::Step(_)));
        }
        if floor.upright {
            let inward = -with_height(level(plane.contact.normal), 0.0);
            past += inward * max(0.0, PAST_RISER + plane.contact.gap(start) - inward.dot(course.across));
        }
    }
    if height == f32::NEG_INFINITY {
        height = 0.0;
    }
    if tangent <= height || height <= 0.0 {
        let kind = if lifted { RAY_STEP_FORWARD } else { RAY_MOVE };
        return Travel { hit: mover.advance(kind, with_height(across, height)).map(|(_, hit)| hit), riser, lifted };
    }
    // One wider gather serves the way up, forward and down.
    mover.probe.cover(start, Aabb::spanning(start, start + with_height(across, height)));
    let mut hit = mover.advance(RAY_STEP_UP, with_height(across * (height / tangent), height));
    // A tangent overshoots the edge, so there can be room under a ceiling that stops it.
    if hit.is_none_or(|(_, above)| above.normal.y < -UPRIGHT) {
        let rest = course.across - (mover.at - start).with_y(0.0) + mover.unlocked(past);
        hit = mover.advance(RAY_STEP_FORWARD, rest).map(|forward| hit.unwrap_or(forward));
    }
    Travel { hit: hit.map(|(_, hit)| hit), riser, lifted }
}
