//! Finding the clear heading that is nearest to the course.
//!
//! Two searches turn away from the course, one to each side. Each turns just far enough to graze what it last hit, so
//! it finds a gap between two obstacles however narrow. The one that has cost less so far goes next.

use super::neighbours::Neighbour;
use super::walls::Walls;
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

/// Radians: it waits for a character to move, rather than turn farther than this along a wall and walk away.
const WIDEST_ROUND_CHARACTER: f32 = 2.0;
/// Radians: it goes round those who have gathered at its goal only while that takes it no farther from it.
const WIDEST_ROUND_GATHERED: f32 = 0.5 * PI + 2.0 * FIRST_TURN;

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
    /// A wall's; zero for a character.
    normal: Vec2,
    is_character: bool,
    is_gathered: bool,
}

impl Obstacle {
    /// The first of `standing` within `reach`.
    #[inline]
    pub fn among(standing: &[Neighbour], direction: Vec2, reach: f32) -> Option<Self> {
        let met = standing.iter().filter_map(|other| {
            let distance = other.distance_along(direction).filter(|&distance| distance < reach)?;
            Some(Self {
                distance,
                point: other.offset,
                radius: other.apart,
                normal: Vec2::ZERO,
                is_character: true,
                is_gathered: other.is_gathered,
            })
        });
        met.reduce(|first, other| if other.distance < first.distance { other } else { first })
    }

    /// A character among `standing`, or else a wall, within `reach`.
    #[inline]
    pub fn find(walls: &mut impl Walls, standing: &[Neighbour], direction: Vec2, reach: f32) -> Option<Self> {
        Self::among(standing, direction, reach).or_else(|| {
            let wall = walls.wall(direction, reach)?;
            Some(Self {
                distance: wall.distance,
                point: level(wall.point),
                radius: walls.radius(),
                normal: wall.normal,
                is_character: false,
                is_gathered: false,
            })
        })
    }

    /// Metres along a heading that grazes it, to where it does.
    fn abreast(&self) -> f32 {
        max(self.point.length_squared() - self.radius * self.radius, 0.0).sqrt()
    }

    /// Whether it is a wall that has this place in front of it.
    pub fn faces(&self, place: Vec2) -> bool {
        (place - self.point).dot(self.normal) > 0.0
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
    walls: &mut impl Walls,
    standing: &[Neighbour],
    (course, reach): (Vec2, f32),
    first: &Obstacle,
    held: f32,
) -> Detour {
    let cost = |angle: f32| angle.abs() + LOYALTY * (angle - held).abs();
    let widest = |met: &Obstacle| match first.is_character {
        _ if first.is_gathered => WIDEST_ROUND_GATHERED,
        true if !met.is_character => WIDEST_ROUND_CHARACTER,
        _ => PI,
    };
    let within = |angle: f32, met: &Obstacle| if angle.abs() > widest(met) { f32::INFINITY } else { angle };
    // For each side: the next angle to try, and the least turn after that.
    let mut fronts =
        [1.0, -1.0].map(|side| (within(side * first.turn_past(course, side), first), FIRST_TURN + TURN_GROWTH));
    let (mut best, mut most_room) = (Detour { angle: 0.0, direction: course, clear: false }, first.distance);
    for _ in 0..MAX_SWEEPS {
        let front = usize::from(cost(fronts[1].0) < cost(fronts[0].0));
        let (angle, least_turn) = fronts[front];
        if angle.is_infinite() {
            break;
        }
        let (sine, cosine) = libm::sincosf(angle);
        let direction = course.rotate(Vec2::new(cosine, sine));
        let Some(met) = Obstacle::find(walls, standing, direction, reach) else {
            return Detour { angle, direction, clear: true };
        };
        let room = met.distance * (1.0 - 0.1 * min(cost(angle), 8.0));
        if room > most_room {
            (best, most_room) = (Detour { angle, direction, clear: false }, room);
        }
        let side = angle.signum();
        let turn = max(met.turn_past(direction, side), least_turn);
        fronts[front] = (within(angle + side * turn, &met), least_turn + TURN_GROWTH);
    }
    best
}
