//! Planned avoidance. A few times a second a character picks a clear heading, gives way to its neighbours, and makes
//! sure that its momentum will not carry it into a wall. In between it keeps to that plan.

use super::Agent;
use super::detour::{self, Detour, Obstacle};
use super::edges::Edges;
use super::neighbours::{self, Neighbour, Neighbours};
use super::objective::{Course, Objective, STANDING};
use super::sensor::{Outline, Sensor, Sight};
use super::velocity::{self, Aim, Choice, HEADWAY};
use super::walls::Walls;
use crate::math::{Frame, level, max, min, with_height};
use crate::nav::mesh::Guide;
use crate::record::*;
use crate::scene::{is_character, slot_of};
use crate::stored::{FINITE, Flag, Maybe, Real, SECONDS, SPEED, stored};
use glam::{Vec2, Vec3};

/// The cosine of the turn of the course after which it plans again at once.
const SAME_COURSE: f32 = 0.9;
/// Metres round the body when it squeezes through a gap that leaves no room for its clearance.
const SQUEEZE: f32 = 0.02;
/// Radians: a detour wider than this is worth a squeeze, if that saves half of it.
const WIDE_DETOUR: f32 = 0.6;
/// Metres in which it could stop, at half its acceleration, from the speed at which it squeezes through a gap.
const SQUEEZE_STOP: f32 = 0.5;
/// How many times farther it comes to look while it gets nowhere, which shows it the way out of a pocket.
const STALLED_REACH: f32 = 5.0;
/// How many times farther the course must be clear before it leaves a detour that leads away, as along a long wall.
const RETURNING_REACH: f32 = 2.0;
/// Seconds without progress after which it stops looking for a nearer place among those at its goal.
const GATHERING: f32 = 1.5;
/// The cosine of the angle from head-on within which a wall stands square across a course.
const SQUARE: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    /// The course that it was made for; zero before the first.
    course: Vec3,
    /// Seconds until the next.
    wait: f32,
    /// The velocity as a share of the course's speed, unless that is the course itself.
    velocity: Option<Vec3>,
    /// The heading by which it is going round an obstacle, or zero.
    detour: Vec3,
    /// As its `Presence` shows them. The rank is one that it has taken on.
    pub urge: Vec3,
    pub rank: Option<f32>,
    /// It is going round something that its mesh does not show.
    feels: bool,
    /// Seconds for which it has got nowhere at the edge of those who have gathered at its goal.
    gathering: f32,
}

stored!(Plan = Plan::default(); {
    course: Real::Within(2.0), wait: SECONDS, velocity: Maybe(SPEED), detour: SPEED, urge: SPEED, feels: Flag, gathering: SECONDS,
    rank: Maybe(FINITE),
});

impl Plan {
    /// The level velocity for this tick.
    #[inline]
    pub fn follow(
        &mut self,
        agent: &Agent,
        course: &Course,
        objective: &mut Objective,
        senses: (&mut Sight, Option<&Guide>),
    ) -> Vec3 {
        let dt = agent.view.dt;
        self.wait -= dt;
        let turned = course.direction.dot(self.course) < SAME_COURSE || agent.controller.motion.fresh;
        if turned || self.wait < 0.5 * dt {
            let first = self.course == Vec3::ZERO;
            if turned {
                self.detour = Vec3::ZERO;
            }
            self.make(agent, course, objective, senses);
            // Those given goals together would otherwise all plan in the same tick, for ever.
            self.wait = agent.desc.replan_interval * if first { stagger(agent) } else { 1.0 };
        }
        self.velocity.unwrap_or(course.direction) * course.speed
    }

    #[inline(never)]
    fn make(
        &mut self,
        agent: &Agent,
        course: &Course,
        objective: &mut Objective,
        (sight, guide): (&mut Sight, Option<&Guide>),
    ) {
        let (desc, motion) = (agent.desc, &agent.controller.motion);
        let frame = Frame::new(agent.position(), motion.up);
        let flat = |vector: Vec3| level(frame.vector_to_local(vector));
        let Course { speed, length, .. } = *course;
        let reach = reach(desc, speed, objective);
        let aim = Aim {
            direction: flat(course.direction),
            speed,
            length,
            reach,
            left: objective.left(),
            stalled: objective.stalled,
            is_guided: course.is_guided,
            velocity: flat(agent.controller.own_velocity()),
        };
        let rank = self.rank.unwrap_or(objective.shown_left());
        let neighbours = neighbours::find(agent, &frame, aim.direction * speed, (objective, rank), sight.workspace);
        let is_at_edge = neighbours.iter().any(|other| other.is_gathered && other.gap() < max(other.apart, reach));
        let spent = if is_at_edge { max(desc.replan_interval, agent.view.dt) } else { 0.0 };
        self.gathering = min(self.gathering + spent, objective.stalled);
        let gives_up = self.gathering > GATHERING;
        // It walks up to one who stands on its goal, since there is no way round to it.
        let on_goal = |other: &Neighbour| other.is_gathered && (gives_up || other.covers(aim.direction * aim.left));
        let standing: Neighbours = neighbours.iter().filter(|it| it.stands && !on_goal(it)).copied().collect();
        sight.cache.rays.clear();

        let (others, held) = ((&neighbours[..], &standing[..]), flat(self.detour));
        objective.is_crowded = neighbours.iter().any(|other| other.gives_way && other.gap() < other.apart);
        // In a crowd it is others that press it against walls.
        let may_feel = length > 0.0 && !objective.is_crowded;
        let edges = guide
            .filter(|_| !(may_feel && (self.feels || aim.stalled > HEADWAY && has_run_into_something(agent, course))));
        let edges = edges.and_then(|guide| Edges::new(agent, guide));
        let is_by_feel = guide.is_some() && edges.is_none();
        let (detour, choice) = match edges {
            Some(mut edges) => on_mesh(agent, &mut edges, &aim, others, held),
            None => among_colliders(agent, sight, &aim, others, held),
        };
        self.feels = is_by_feel && detour.is_some();
        let in_world = |across: Vec2| frame.vector_to_world(with_height(across, 0.0));
        let is_straight = choice.velocity == aim.direction * speed;
        self.course = course.direction;
        self.velocity = (!is_straight).then(|| in_world(choice.velocity / speed));
        self.detour = detour.map_or(Vec3::ZERO, |detour| in_world(detour.direction));
        (self.urge, self.rank) = (in_world(choice.urge), choice.rank);

        let is_taken =
            |way: Vec2| standing.iter().any(|other| other.distance_along(way).is_some_and(|it| it < length + reach));
        objective.is_hindered = (detour.is_some() || !is_straight && !neighbours.is_empty())
            && objective.onward(agent).next().is_some_and(|next| !is_taken(flat(next).normalize_or_zero()));
        let is_shut_out = detour.map_or(neighbours.iter().any(on_goal), |way| !way.clear);
        if gives_up || is_shut_out && choice.velocity.dot(aim.direction) < STANDING * speed {
            let is_in_the_way =
                |other: &&Neighbour| other.is_gathered && (gives_up || other.offset.dot(aim.direction) > 0.0);
            neighbours.iter().filter(is_in_the_way).any(|other| objective.rest_behind(agent, other.id));
        }
        if agent.controller.has(CHARACTER_DEBUG_RAYS) {
            neighbours.iter().for_each(|other| sight.cache.draw(agent, RAY_NEIGHBOUR, in_world(other.offset)));
        }
    }

    /// Metres past the body that the next plan may look.
    pub fn sight(&self, desc: &SteeringDesc, speed: f32, objective: &Objective) -> f32 {
        desc.clearance + reach(desc, speed, objective) * if self.detour == Vec3::ZERO { 1.0 } else { RETURNING_REACH }
    }
}

/// Metres that it looks ahead.
#[inline]
fn reach(desc: &SteeringDesc, speed: f32, objective: &Objective) -> f32 {
    max(desc.look_ahead_distance, speed * desc.look_ahead_time) * (objective.stalled * 2.0).clamp(1.0, STALLED_REACH)
}

/// From 0 to 1, by key.
fn stagger(agent: &Agent) -> f32 {
    let key = agent.view.scene.proxies.at(slot_of(agent.controller.id)).key;
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f32 / (1 << 24) as f32
}

/// Whether a collider stands square across its course. On a mesh, that is one that moves or has not been baked yet.
#[inline]
fn has_run_into_something(agent: &Agent, course: &Course) -> bool {
    let mut walls = agent.controller.touches.iter().filter(|touch| touch.is(HIT_WALL) && !is_character(touch.id));
    walls.any(|wall| wall.normal.dot(course.direction) < -SQUARE)
}

/// Chooses a heading and a velocity on a mesh, where the course is clear of all but characters.
#[inline]
fn on_mesh(
    agent: &Agent,
    edges: &mut Edges,
    aim: &Aim,
    (neighbours, standing): (&[Neighbour], &[Neighbour]),
    held: Vec2,
) -> (Option<Detour>, Choice) {
    let ahead = min(ahead(aim, held), aim.length - agent.desc.arrival_distance);
    let detour = Obstacle::among(standing, aim.direction, ahead)
        .and_then(|first| Some(go_round(edges, standing, aim, (&first, first.reach_past()?), held)));
    let wish = detour.map_or(aim.direction, |way| way.direction) * aim.speed;
    (detour, velocity::choose(agent, edges, aim, (wish, detour.is_none().then_some(wish)), neighbours, 0.0))
}

/// Chooses a heading and a velocity by sweeping its body through the level.
#[inline]
fn among_colliders(
    agent: &Agent,
    sight: &mut Sight,
    aim: &Aim,
    (neighbours, standing): (&[Neighbour], &[Neighbour]),
    held: Vec2,
) -> (Option<Detour>, Choice) {
    let mut margin = max(agent.desc.clearance, SQUEEZE);
    let mut sensor = sight.open(agent, Outline::body(agent, margin));
    let mut detour = choose_heading(agent, &mut sensor, standing, aim, held);
    let mut pace = aim.speed;
    let width = |detour: Option<Detour>| detour.map_or(0.0, |way| if way.clear { way.angle.abs() } else { 8.0 });
    if width(detour) > WIDE_DETOUR && margin > SQUEEZE {
        sensor = sight.open(agent, Outline::body(agent, SQUEEZE));
        let tight = choose_heading(agent, &mut sensor, standing, aim, held);
        if width(tight) < 0.5 * width(detour) {
            (detour, margin, pace) = (tight, SQUEEZE, min(pace, (agent.acceleration() * SQUEEZE_STOP).sqrt()));
        } else {
            sensor = sight.open(agent, Outline::body(agent, margin));
            sensor.begin(&[]);
        }
    }
    let wish = detour.map_or(aim.direction, |way| way.direction) * pace;
    let swept = detour.is_none().then_some(aim.direction * aim.speed);
    (detour, velocity::choose(agent, &mut sensor, aim, (wish, swept), neighbours, margin - SQUEEZE))
}

/// `None` if the course is clear. `held` is the heading of the detour that it is on, or zero.
#[inline]
fn choose_heading(agent: &Agent, sensor: &mut Sensor, standing: &[Neighbour], aim: &Aim, held: Vec2) -> Option<Detour> {
    let margin = sensor.outline.radius - (agent.controller.rules.half_width + agent.controller.rules.desc.skin);
    let needed = aim.length - margin - agent.desc.arrival_distance;
    let ahead = min(ahead(aim, held), needed);
    sensor.begin(&[aim.direction * ahead, held * aim.reach]);
    let first = Obstacle::find(sensor, standing, aim.direction, ahead)?;
    let reach = first.reach_past().unwrap_or(min(aim.reach, max(needed, 2.0 * sensor.outline.radius)));
    Some(go_round(sensor, standing, aim, (&first, reach), held))
}

/// Metres for which the course must be clear.
#[inline]
fn ahead(aim: &Aim, held: Vec2) -> f32 {
    if held.dot(aim.direction) < 0.0 { RETURNING_REACH * aim.reach } else { aim.reach }
}

/// A heading that is clear for `reach`, when `first` lies on the course.
fn go_round(
    walls: &mut impl Walls,
    standing: &[Neighbour],
    aim: &Aim,
    (first, reach): (&Obstacle, f32),
    held: Vec2,
) -> Detour {
    let (along, across) = (aim.direction * reach, aim.direction.perp() * (0.5 * reach));
    walls.widen(&[along + across, along - across]);
    let held = if held == Vec2::ZERO { aim.velocity.normalize_or(aim.direction) } else { held };
    // There is no way round to keep to if it only grazes the wall.
    let held = if first.faces(aim.direction * aim.length) { aim.direction } else { held };
    let held = libm::atan2f(aim.direction.perp_dot(held), aim.direction.dot(held));
    detour::search(walls, standing, (aim.direction, reach), first, held)
}
