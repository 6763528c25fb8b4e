//! Finding the clear heading that is nearest to the course.
//!
//! Two searches turn away from the course, one to each side. Each turns just far enough to graze what it last hit, so
//! it finds a gap between two obstacles however narrow. The one that has cost less so far goes next.

use super::neighbours::Neighbour;
use super::sensor::Sensor;
use crate::math::{level, max, min};
use glam::Vec2;
use std::f32::consts::PI;

/// Sweeps in one search, both sides together.
const MAX_SWEEPS: usize = 16;
/// Radians: the least turn after a hit, and how much that grows with each, so that a long wall takes few sweeps.
const FIRST_TURN: f32 = 0.02;
const TURN_GROWTH: f32 = 0.07;
/// How much turning from the heading that it holds costs, against turning from the course. Above 1, the far side
/// of a wall never looks better than the side that it is following.
const LOYALTY: f32 = 1.1;

/// Radians: it waits for a character to move, rather than turn farther than this and walk away.
const WIDEST_ROUND_CHARACTER: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Detour {
    /// Radians from the course.
    pub angle: f32,
    pub direction: Vec2,
    /// Whether it is clear all the way. If not, it is the heading with most room.
    pub clear: bool,
}

/// What a heading runs into.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    distance: f32,
    /// The axis must stay `radius` from this point.
    point: Vec2,
    radius: f32,
    is_character: bool,
}

impl Obstacle {
    /// A character among `standing`, or else a wall, within `reach`.
    #[inline]
    pub fn find(sensor: &mut Sensor, standing: &[Neighbour], direction: Vec2, reach: f32) -> Option<Self> {
        let met = standing.iter().filter_map(|other| {
            let distance = other.distance_along(direction).filter(|&distance| distance < reach)?;
            Some(Self { distance, point: other.offset, radius: other.apart, is_character: true })
        });
        met.reduce(|first, other| if other.distance < first.distance { other } else { first }).or_else(|| {
            let wall = sensor.wall(direction, reach)?;
            Some(Self {
                distance: wall.distance,
                point: level(wall.point),
                radius: sensor.outline.radius,
                is_character: false,
            })
        })
    }

    /// Metres along a heading that grazes it, to where it does.
    fn abreast(&self) -> f32 {
        max(self.point.length_squared() - self.radius * self.radius, 0.0).sqrt()
    }

    /// For a character, the metres that a heading must be clear for to lead past it.
    pub fn reach_past(&self) -> Option<f32> {
        self.is_character.then(|| self.abreast() + 0.75 * self.radius)
    }

    /// Radians by which `direction` must turn to `side` to pass it.
    fn turn_past(&self, direction: Vec2, side: f32) -> f32 {
        let tangent = self.point.rotate(Vec2::new(self.abreast(), side * self.radius));
        max(0.0, side * libm::atan2f(direction.perp_dot(tangent), direction.dot(tangent))) + FIRST_TURN
    }
}

/// `first` is what lies on `course`, and `held` is the angle from it of the heading that it has been taking.
pub(super) fn search(
    sensor: &mut Sensor,
    standing: &[Neighbour],
    (course, reach): (Vec2, f32),
    first: &Obstacle,
    held: f32,
) -> Detour {
    let cost = |angle: f32| angle.abs() + LOYALTY * (angle - held).abs();
    let widest = if first.is_character { WIDEST_ROUND_CHARACTER } else { PI };
    // For each side: the next angle to try, and the least turn after that.
    let mut fronts = [1.0, -1.0].map(|side| (side * first.turn_past(course, side), FIRST_TURN + TURN_GROWTH));
    let (mut best, mut most_room) = (Detour { angle: 0.0, direction: course, clear: false }, first.distance);
    for _ in 0..MAX_SWEEPS {
        let open = |(angle, _): (f32, f32)| if angle.abs() > widest { f32::INFINITY } else { cost(angle) };
        let front = usize::from(open(fronts[1]) < open(fronts[0]));
        let (angle, least_turn) = fronts[front];
        if angle.abs() > widest {
            break;
        }
        let (sine, cosine) = libm::sincosf(angle);
        let direction = course.rotate(Vec2::new(cosine, sine));
        let Some(met) = Obstacle::find(sensor, standing, direction, reach) else {
            return Detour { angle, direction, clear: true };
        };
        let room = met.distance * (1.0 - 0.1 * min(cost(angle), 8.0));
        if room > most_room {
            (best, most_room) = (Detour { angle, direction, clear: false }, room);
        }
        let side = angle.signum();
        let turn = max(met.turn_past(direction, side), least_turn);
        fronts[front] = (angle + side * turn, least_turn + TURN_GROWTH);
    }
    best
}
