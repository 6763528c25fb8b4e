//! Planned avoidance. A few times a second a character picks a clear heading, gives way to its neighbours, and makes
//! sure that its momentum will not carry it into a wall. In between it keeps to that plan.

use super::Agent;
use super::detour::{self, Detour, Obstacle};
use super::neighbours::{self, MAX_NEIGHBOURS, Neighbour, Neighbours};
use super::objective::{Course, Objective};
use super::sensor::{Outline, Sensor, SensorCache};
use crate::math::{Frame, HalfSpace, level, max, min, project_2d};
use crate::record::*;
use crate::scene::{Workspace, slot_of};
use crate::stored::{Maybe, Real, SECONDS, SPEED, stored};
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// The cosine of the turn of the course after which it plans again at once.
const SAME_COURSE: f32 = 0.9;
/// Metres round the body when it squeezes through a gap that leaves no room for its clearance.
const SQUEEZE: f32 = 0.02;
/// Radians: a detour wider than this is worth a squeeze, if that saves half of it.
const WIDE_DETOUR: f32 = 0.6;
/// Walls that one plan can be turned aside by.
const MAX_WALLS: usize = 3;
/// The tangent of the angle by which it turns from a character that it is about to meet.
const SIDESTEP: f32 = 0.6;
/// Metres in which it could stop, at half its acceleration, from the speed at which it squeezes through a gap.
const SQUEEZE_STOP: f32 = 0.5;
/// How many times farther it comes to look while it gets nowhere, which shows it the way out of a pocket.
const STALLED_REACH: f32 = 5.0;
/// How many times farther the course must be clear before it leaves a detour that leads away, as along a long wall.
const RETURNING_REACH: f32 = 2.0;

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
}

stored!(Plan = Plan::default(); { course: Real::Within(2.0), wait: SECONDS, velocity: Maybe(SPEED), detour: SPEED });

/// The course in the level plane of the frame.
#[derive(Clone, Copy)]
struct Aim {
    direction: Vec2,
    speed: f32,
    length: f32,
    /// Metres that it looks ahead.
    reach: f32,
    /// The character's present velocity.
    velocity: Vec2,
}

impl Plan {
    /// The level velocity for this tick.
    #[inline]
    pub fn follow(
        &mut self,
        agent: &Agent,
        course: &Course,
        objective: &mut Objective,
        sensor_cache: &mut SensorCache,
        workspace: &mut Workspace,
    ) -> Vec3 {
        let dt = agent.view.dt;
        self.wait -= dt;
        let turned = course.direction.dot(self.course) < SAME_COURSE || agent.controller.motion.fresh;
        if turned || self.wait < 0.5 * dt {
            let first = self.course == Vec3::ZERO;
            if turned {
                self.detour = Vec3::ZERO;
            }
            self.make(agent, course, objective, sensor_cache, workspace);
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
        sensor_cache: &mut SensorCache,
        workspace: &mut Workspace,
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
            velocity: flat(agent.controller.own_velocity()),
        };
        let neighbours = neighbours::find(agent, &frame, aim.direction * speed, objective, workspace);
        // It waits beside one who stands on its goal, since there is no way round to it.
        let on_goal = |other: &Neighbour| objective.next_waypoint().is_none() && other.covers(aim.direction * length);
        let standing: Neighbours = neighbours.iter().filter(|it| it.stands && !on_goal(it)).copied().collect();
        let held = flat(self.detour);
        sensor_cache.rays.clear();

        let mut margin = max(desc.clearance, SQUEEZE);
        let mut sensor = sensor_cache.open(agent, Outline::body(agent, margin), RAY_AVOID, workspace);
        let mut detour = choose_heading(agent, &mut sensor, &standing, &aim, held);
        let mut pace = speed;
        let width = |detour: Option<Detour>| detour.map_or(0.0, |way| if way.clear { way.angle.abs() } else { 8.0 });
        if width(detour) > WIDE_DETOUR && margin > SQUEEZE {
            sensor = sensor_cache.open(agent, Outline::body(agent, SQUEEZE), RAY_AVOID, workspace);
            let tight = choose_heading(agent, &mut sensor, &standing, &aim, held);
            if width(tight) < 0.5 * width(detour) {
                (detour, margin, pace) = (tight, SQUEEZE, min(speed, (agent.acceleration() * SQUEEZE_STOP).sqrt()));
            } else {
                sensor = sensor_cache.open(agent, Outline::body(agent, margin), RAY_AVOID, workspace);
                sensor.begin(&[]);
            }
        }

        let straight = aim.direction * speed;
        let wish = sidestep(agent, detour.map_or(aim.direction, |way| way.direction) * pace, &aim, &neighbours);
        let swept = detour.is_none().then_some(straight);
        let velocity = make_safe(agent, &mut sensor, &aim, (wish, swept), &neighbours, margin - SQUEEZE);
        self.course = course.direction;
        self.velocity = (velocity != straight).then(|| sensor.in_world(velocity / speed));
        self.detour = detour.map_or(Vec3::ZERO, |detour| sensor.in_world(detour.direction));

        // A waypoint that someone stands on, or that lies against a wall, is passed as soon as the next is in sight.
        if let Some((next, place)) = objective.next_waypoint()
            && (detour.is_some() || (velocity != straight && !neighbours.is_empty()))
            && length < desc.waypoint_distance + 4.0 * sensor.outline.radius
        {
            let onward = flat((objective.place(agent, place) - frame.origin).as_vec3());
            let far = min(onward.length(), length + reach);
            if Obstacle::find(&mut sensor, &standing, onward.normalize_or(aim.direction), far).is_none() {
                objective.skip_to(next);
            }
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

/// `None` if the course is clear. `held` is the heading of the detour that it is on, or zero.
#[inline]
fn choose_heading(agent: &Agent, sensor: &mut Sensor, standing: &[Neighbour], aim: &Aim, held: Vec2) -> Option<Detour> {
    let ahead = if held.dot(aim.direction) < 0.0 { RETURNING_REACH * aim.reach } else { aim.reach };
    let margin = sensor.outline.radius - (agent.controller.rules.half_width + agent.controller.rules.desc.skin);
    let needed = aim.length - margin - agent.desc.arrival_distance;
    let ahead = min(ahead, needed);
    sensor.begin(&[aim.direction * ahead, held * aim.reach]);
    let first = Obstacle::find(sensor, standing, aim.direction, ahead)?;
    let reach = first.reach_past().unwrap_or(min(aim.reach, max(needed, 2.0 * sensor.outline.radius)));
    let (along, across) = (aim.direction * reach, aim.direction.perp() * (0.5 * reach));
    sensor.widen(&[along + across, along - across]);
    let held = if held == Vec2::ZERO { aim.velocity.normalize_or(aim.direction) } else { held };
    let held = libm::atan2f(aim.direction.perp_dot(held), aim.direction.dot(held));
    Some(detour::search(sensor, standing, (aim.direction, reach), &first, held))
}

/// Turns from the first moving character that it would meet. Giving way alone only slows two that meet head-on.
#[inline]
fn sidestep(agent: &Agent, wish: Vec2, aim: &Aim, neighbours: &[Neighbour]) -> Vec2 {
    let seconds = min(agent.desc.neighbour_time, aim.length / aim.speed);
    let meetings = neighbours.iter().filter(|other| !other.stands).filter_map(|other| other.met(wish));
    let (time, side) = meetings.fold((seconds, 0.0), |first, other| if other.0 < first.0 { other } else { first });
    if side == 0.0 {
        return wish;
    }
    let urgency = 1.0 - time / seconds;
    wish.rotate(Vec2::new(1.0, side * SIDESTEP * urgency).normalize())
}

/// The velocity nearest to `wish` that meets no neighbour and no wall. Walls come first, then nearer neighbours.
/// `swept` is a velocity whose way is known to be clear, and `slack` is the metres of the outline that it may give up.
#[inline]
fn make_safe(
    agent: &Agent,
    sensor: &mut Sensor,
    aim: &Aim,
    (wish, swept): (Vec2, Option<Vec2>),
    neighbours: &[Neighbour],
    slack: f32,
) -> Vec2 {
    let (desc, acceleration) = (agent.desc, agent.acceleration());
    let mut limits = ArrayVec::<HalfSpace<Vec2>, { MAX_NEIGHBOURS + MAX_WALLS }>::new();
    // What it would meet only after it has got there does not matter.
    let seconds =
        min(desc.neighbour_time, max(aim.length / aim.speed, max(2.0 * desc.replan_interval + agent.view.dt, 1e-3)));
    for neighbour in neighbours {
        limits.push(neighbour.limit(aim.velocity, seconds));
        sensor.draw(RAY_NEIGHBOUR, neighbour.offset);
    }
    let held_for = 1.5 * max(desc.replan_interval, agent.view.dt);
    let mut walls = 0;
    loop {
        let met = (walls..=limits.len()).rev().find_map(|count| project_2d(wish, &limits[..count]));
        let mut velocity = met.unwrap_or(Vec2::ZERO);
        if velocity != wish {
            // It stops rather than backs away, or whoever gave way first would be driven back down a corridor.
            let ahead = wish.normalize_or_zero();
            let halted = velocity - ahead * min(0.0, velocity.dot(ahead));
            velocity = project_2d(halted, &limits[..walls]).unwrap_or(Vec2::ZERO).clamp_length_max(aim.speed);
        }
        // Where it will be when its motor has caught up with this velocity and the next plan is made.
        let turning = (velocity - aim.velocity).length() / acceleration;
        let travel = (velocity + aim.velocity) * (0.5 * turning) + velocity * held_for;
        let distance = travel.length();
        let on_course = swept == Some(velocity) && aim.direction.perp_dot(travel).abs() <= 0.5 * slack + 1e-3;
        if on_course || walls == MAX_WALLS || distance < 1e-4 {
            return velocity;
        }
        let Some(wall) = sensor.wall(travel / distance, distance) else { return velocity };
        let (room, closing) = (wall.gap + 0.5 * slack, max(0.0, -aim.velocity.dot(wall.normal)));
        let spare = room - 0.5 * closing * turning;
        // With no room to spare it asks to back off, which turns all of its acceleration against the wall.
        let most = max(spare / (held_for + 0.5 * turning), -0.5 * aim.speed);
        if velocity.dot(wall.normal) >= -most - 1e-3 {
            return velocity;
        }
        limits.insert(walls, HalfSpace { normal: wall.normal, offset: -most });
        walls += 1;
    }
}
