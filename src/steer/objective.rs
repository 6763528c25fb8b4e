//! A goal or a path, the straight course to it, and whether the character is getting anywhere.

mod stored;

use super::Agent;
use crate::math::{max, min};
use crate::record::*;
use crate::scene::{Placed, RigidPose};
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// Metres that a goal may be moved by and still be the same goal.
const SAME_GOAL: f64 = 1.0;
/// The share of its motor's acceleration that it counts on, which leaves the rest for turning.
const SURE_ACCELERATION: f32 = 0.5;

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Point(DVec3),
    Character(u64),
    /// Never empty.
    Path {
        waypoints: Arc<[DVec3]>,
        looped: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Objective {
    /// A `GOAL_` value.
    kind: u32,
    target: Target,
    /// The collider that its places move with, and the pose that this had when they were given.
    frame: Option<(u64, RigidPose)>,
    waypoint: u32,
    /// Metres per second added to its speed so far.
    gained: f32,
    distance: f32,
    pub(super) arrived: bool,
    /// Metres gained on the goal, and seconds gone, since it last made real progress.
    progress: f32,
    pub(super) stalled: f32,
}

/// The way to the goal, if nothing were in it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Course {
    /// Level, at unit length.
    pub direction: Vec3,
    pub speed: f32,
    /// Metres after which nothing that lies this way matters.
    pub length: f32,
    /// A flyer's velocity along its up.
    pub climb: Vec3,
}

impl Objective {
    pub fn new(kind: u32, target: Target) -> Self {
        Self {
            kind,
            target,
            frame: None,
            waypoint: 0,
            gained: 0.0,
            distance: 0.0,
            arrived: false,
            progress: 0.0,
            stalled: 0.0,
        }
    }

    pub fn attach(&mut self, platform: &Placed) {
        self.frame = Some((platform.id, platform.pose()));
    }

    /// Where one of its places now is.
    #[inline]
    pub(super) fn place(&self, agent: &Agent, given: DVec3) -> DVec3 {
        let moved =
            |(id, then): (u64, RigidPose)| Some(then.travel(&agent.view.scene.colliders.get(id)?.pose(), given));
        self.frame.and_then(moved).map_or(given, |moved| given + moved)
    }

    /// Keeps the speed gained and, if the goal is much the same, how it was going. A goal that has moved by `carried`,
    /// as the character's frame has, is the same too.
    pub(super) fn replace(&mut self, new: Self, carried: DVec3) {
        let same = self.kind == new.kind
            && match (&self.target, &new.target) {
                (Target::Point(old), Target::Point(new)) => {
                    old.distance(*new).min(old.distance(new - carried)) < SAME_GOAL
                }
                (Target::Character(old), Target::Character(new)) => old == new,
                _ => false,
            };
        if same {
            (self.target, self.frame) = (new.target, None);
        } else {
            *self = Self { gained: self.gained, ..new };
        }
    }

    /// The character that it is after, and so does not avoid; or 0.
    pub(super) fn quarry(&self) -> u64 {
        match self.target {
            Target::Character(id) if self.kind != GOAL_FLEE => id,
            _ => 0,
        }
    }

    /// The index and place of the waypoint after the present one.
    #[inline]
    pub(super) fn next_waypoint(&self) -> Option<(u32, DVec3)> {
        let Target::Path { waypoints, looped } = &self.target else { return None };
        let next = self.waypoint as usize + 1;
        let next = if next == waypoints.len() && *looped && next > 1 { 0 } else { next };
        Some((next as u32, *waypoints.get(next)?))
    }

    pub(super) fn skip_to(&mut self, waypoint: u32) {
        (self.waypoint, self.progress, self.stalled) = (waypoint, 0.0, 0.0);
    }

    #[inline]
    fn top_speed(&self, desc: &SteeringDesc) -> f32 {
        min(desc.speed + self.gained, max(desc.max_speed, desc.speed))
    }

    /// Where the target is from here, and how much of that distance the two bodies fill.
    #[inline]
    pub(super) fn offset(&self, agent: &Agent) -> Option<(Vec3, f32)> {
        if let Some((id, _)) = self.frame {
            agent.view.scene.colliders.get(id)?;
        }
        let (place, filled) = match &self.target {
            Target::Point(place) => (self.place(agent, *place), 0.0),
            Target::Path { waypoints, .. } => (self.place(agent, waypoints[self.waypoint as usize]), 0.0),
            Target::Character(id) => {
                let other = &agent.view.crowd[agent.view.scene.proxies.roster.slot(*id)?];
                let (own, place) = (agent.controller, agent.view.position(other));
                let (theirs, their_radius) = other.circle_towards((agent.position() - place).as_vec3());
                let (ours, radius) = own.circle_towards((place - agent.position()).as_vec3() + theirs);
                let filled = (their_radius + other.rules.desc.skin) + (radius + own.rules.desc.skin);
                (place + (theirs - ours).as_dvec3(), filled)
            }
        };
        Some(((place - agent.position()).as_vec3(), filled))
    }

    /// Moves the objective on by one tick. `None` once its target is gone.
    #[inline]
    pub(super) fn course(&mut self, agent: &Agent) -> Option<Course> {
        let Agent { controller, desc, view } = *agent;
        let (up, velocity, flying) = (controller.motion.up, controller.own_velocity(), !agent.follows_ground());
        // A walker cannot choose its height, so any within its own will do.
        let spanned = |offset: Vec3| if flying { offset } else { offset - up * offset.dot(up) };
        let on_level =
            |offset: Vec3| flying || offset.dot(up).abs() <= controller.rules.height + controller.rules.lowest.abs();
        // It must not step over what it aims at.
        let stride = |offset: Vec3| max(0.0, velocity.dot(spanned(offset).normalize_or_zero())) * view.dt;

        let (mut offset, filled) = self.offset(agent)?;
        if let Some((next, _)) = self.next_waypoint()
            && on_level(offset)
            && spanned(offset).length() <= max(desc.waypoint_distance, stride(offset))
        {
            self.skip_to(next);
            offset = self.offset(agent)?.0;
        }
        let apart = spanned(offset).length();
        let toward = if apart > 1e-6 { spanned(offset) / apart } else { Vec3::ZERO };
        self.distance = max(0.0, apart - filled);
        self.gained = min(self.gained + desc.speed_gain * view.dt, desc.max_speed);

        let (mut speed, mut length, mut direction) = (self.top_speed(desc), self.distance, toward);
        let sure = SURE_ACCELERATION * agent.acceleration();
        let braking = min(desc.arrival_braking, sure);
        self.arrived = false;
        if let Some((_, next)) = self.next_waypoint() {
            // Turning by `turn` at speed v carries it (v · turn)² / 2a wide of the corner.
            let onward = spanned((self.place(agent, next) - agent.position()).as_vec3() - offset).normalize_or(toward);
            let corner = desc.waypoint_distance / max((onward - toward).length_squared(), 1e-6);
            speed = min(speed, (2.0 * sure * (corner + max(0.0, length - desc.waypoint_distance))).sqrt());
        } else if self.kind == GOAL_FLEE {
            self.arrived = length >= desc.flee_distance;
            length = desc.flee_distance - length;
            direction = if toward == Vec3::ZERO { up.any_orthonormal_vector() } else { -toward };
        } else if self.kind == GOAL_SEEK {
            // Characters share the gap between them, so one on another's heels is kept two strides behind.
            let strides = if filled > 0.0 { 2.0 } else { 1.0 };
            self.arrived = on_level(offset) && length <= desc.arrival_distance + strides * stride(offset);
        } else {
            self.arrived = on_level(offset) && length <= desc.arrival_distance;
            let left = max(length - 0.5 * desc.arrival_distance, 0.0);
            speed = min(speed, min((2.0 * braking * left).sqrt(), left / view.dt));
        }

        self.progress += velocity.dot(direction) * view.dt;
        self.stalled += view.dt;
        if self.arrived || self.progress >= min(controller.rules.half_width, 0.25 * speed * desc.blocked_time).max(1e-3)
        {
            (self.progress, self.stalled) = (0.0, 0.0);
        }
        if self.arrived || direction == Vec3::ZERO {
            return Some(Course::default());
        }
        if !flying {
            return Some(Course { direction, speed, length, climb: Vec3::ZERO });
        }
        let climb = up * direction.dot(up);
        let share = (direction - climb).length();
        let (direction, share) = if share > 1e-4 { ((direction - climb) / share, share) } else { (Vec3::ZERO, 0.0) };
        Some(Course { direction, speed: speed * share, length: length * share, climb: climb * speed })
    }

    pub(super) fn report(&self, desc: &SteeringDesc, idle: SteeringState) -> SteeringState {
        let status = match self.stalled > desc.blocked_time {
            _ if self.arrived => STEERING_ARRIVED,
            true => STEERING_BLOCKED,
            false => STEERING_MOVING,
        };
        SteeringState { status, waypoint: self.waypoint, distance: self.distance, speed: self.top_speed(desc), ..idle }
    }
}
