//! A goal or a path, the straight course to it, and whether the character is getting anywhere.

mod arrival;
mod guided;
mod links;
mod path;
mod stored;

pub(super) use arrival::STANDING;
pub(crate) use path::Path;

use super::Agent;
use super::presence::{End, Presence};
use super::sensor::Sight;
use crate::math::{max, min};
use crate::nav::mesh::Guide;
use crate::record::*;
use crate::scene::{Colliders, Placed, RigidPose};
use glam::{DVec3, Vec3};
use guided::Guided;

/// Metres that a goal may be moved by and still be the same goal.
const SAME_GOAL: f64 = 1.0;
/// Half widths that its momentum may carry it off its course, at half its acceleration, while it still keeps to it.
const ASTRAY: f32 = 0.05;

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Point(DVec3),
    Character(u64),
    Path(Path),
}

#[derive(Clone, Debug)]
pub(crate) struct Objective {
    /// A `GOAL_` value.
    kind: u32,
    target: Target,
    /// The collider that its places move with, and the pose that this had when they were given.
    frame: Option<(u64, RigidPose)>,
    waypoint: u32,
    /// Where the leg to that waypoint starts.
    came_from: Option<DVec3>,
    /// It has not yet been steered.
    is_new: bool,
    /// The plan that it has just made leaves the course, and nobody stands between it and the waypoint after this.
    pub(super) is_hindered: bool,
    /// That plan was made at close quarters with others that are on their way.
    pub(super) is_crowded: bool,
    /// Metres per second added to its speed so far.
    gained: f32,
    /// Metres to its goal or waypoint, and along all of its way.
    distance: f32,
    left: f32,
    /// `left` as others see it during this tick.
    shown_left: f32,
    rests: bool,
    /// The character that it rests behind, or 0; and the least that `left` is taken to be meanwhile.
    holder: u64,
    held_at: f32,
    arrived: bool,
    /// Metres from the goal at which it arrived, with any that it needs to stop.
    arrived_within: f32,
    /// Metres gained on the goal, and seconds gone, since it last made real progress.
    progress: f32,
    pub(super) stalled: f32,
}

/// Where its way leads from here. Arrival reads nothing else of it.
#[derive(Clone, Copy, Debug, Default)]
struct Way {
    /// At unit length, or zero. Level, unless it flies.
    toward: Vec3,
    /// Metres to the next turn, and to the end.
    length: f32,
    left: f32,
    /// The most speed for the turns ahead.
    speed: f32,
    /// There is no turn before the end; there is no end.
    is_last: bool,
    is_endless: bool,
    /// Metres by which the end falls short of the goal, as under a balcony.
    short_by: f32,
    /// Metres per second at which the end moves away.
    receding: f32,
    /// One that keeps it from a link, and has got as near to the goal as it can.
    held: Option<arrival::Holder>,
}

/// The way to the goal, if nothing were in it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Course {
    /// Level, at unit length. Zero while it waits its turn at a link.
    pub direction: Vec3,
    pub speed: f32,
    /// Metres after which nothing that lies this way matters.
    pub length: f32,
    /// A flyer's velocity along its up.
    pub climb: Vec3,
    /// It leads over a navigation mesh.
    pub is_guided: bool,
    /// It is on a link, where nothing may turn it aside.
    pub is_forced: bool,
}

impl Course {
    /// Whether this wish and its momentum both lie along it.
    #[inline]
    pub fn is_kept(&self, agent: &Agent, wish: Vec3) -> bool {
        let velocity = agent.spanned(agent.controller.own_velocity());
        let astray = velocity - self.direction * max(0.0, velocity.dot(self.direction));
        wish == self.direction * self.speed
            && astray.length_squared() <= ASTRAY * agent.controller.rules.half_width * agent.acceleration()
    }
}

impl Objective {
    pub fn new(kind: u32, target: Target) -> Self {
        Self {
            kind,
            target,
            frame: None,
            waypoint: 0,
            came_from: None,
            is_new: false,
            is_hindered: false,
            is_crowded: false,
            gained: 0.0,
            distance: 0.0,
            left: 0.0,
            shown_left: 0.0,
            rests: false,
            holder: 0,
            held_at: 0.0,
            arrived: false,
            arrived_within: 0.0,
            progress: 0.0,
            stalled: 0.0,
        }
    }

    /// A path for a character whose feet are at `start`.
    pub fn along(path: Path, start: DVec3) -> Self {
        Self { came_from: Some(start), is_new: true, ..Self::new(GOAL_ARRIVE, Target::Path(path)) }
    }

    pub fn attach(&mut self, platform: &Placed) {
        self.frame = Some((platform.id, platform.pose()));
    }

    /// Where one of its places now is.
    #[inline]
    fn place(&self, colliders: &Colliders, given: DVec3) -> DVec3 {
        let moved = |(id, then): (u64, RigidPose)| Some(then.travel(&colliders.get(id)?.pose(), given));
        self.frame.and_then(moved).map_or(given, |moved| given + moved)
    }

    #[inline]
    fn offset_of(&self, agent: &Agent, given: DVec3) -> Vec3 {
        (self.place(&agent.view.scene.colliders, given) - agent.position()).as_vec3()
    }

    /// Where it ends, as that was given. Fleeing and looping have no end.
    #[inline]
    fn given_end(&self) -> Option<End> {
        match &self.target {
            _ if self.kind == GOAL_FLEE => None,
            Target::Point(place) => Some(End::Place(*place)),
            Target::Character(id) => Some(End::Character(*id)),
            Target::Path(path) => path.waypoints.last().filter(|_| !path.looped).copied().map(End::Place),
        }
    }

    #[inline]
    fn end(&self, colliders: &Colliders) -> Option<End> {
        self.given_end()
            .map(|end| if let End::Place(place) = end { End::Place(self.place(colliders, place)) } else { end })
    }

    /// Keeps the speed gained and, if the goal is much the same, how it was going. A goal that has moved by `carried`,
    /// as the character's frame has, is the same too.
    pub(super) fn replace(&mut self, new: Self, carried: DVec3, half_width: f32) {
        let shift = |old: DVec3, new: DVec3| Some(old.distance(new).min(old.distance(new - carried)));
        let moved = match (&self.target, &new.target, self.given_end(), new.given_end()) {
            (Target::Point(old), Target::Point(new), ..) => shift(*old, *new),
            (Target::Character(old), Target::Character(new), ..) => (old == new).then_some(0.0),
            // A path to where it has arrived is no new journey, unless it goes a long way round.
            (Target::Path(_), Target::Path(path), Some(End::Place(old)), Some(End::Place(end))) => {
                shift(old, end).filter(|_| self.arrived && path.beyond(0) <= self.reach_of_arrival(3.0 * half_width))
            }
            _ => None,
        };
        match moved.filter(|&moved| moved < SAME_GOAL && self.kind == new.kind) {
            Some(moved) => {
                let Self { target, frame, waypoint, came_from, is_new, .. } = new;
                *self = Self { target, frame, waypoint, came_from, is_new, ..*self };
                self.lose_ground(moved as f32);
            }
            None => *self = Self { gained: self.gained, ..new },
        }
    }

    /// The character that it is after, and so does not avoid; or 0.
    pub(super) fn quarry(&self) -> u64 {
        match self.target {
            Target::Character(id) if self.kind != GOAL_FLEE => id,
            _ => 0,
        }
    }

    #[inline]
    fn top_speed(&self, desc: &SteeringDesc) -> f32 {
        min(desc.speed + self.gained, max(desc.max_speed, desc.speed))
    }

    /// Where the target or the waypoint is from here, and how much of that distance the two bodies fill.
    #[inline]
    pub(super) fn offset(&self, agent: &Agent) -> Option<(Vec3, f32)> {
        if let Some((id, _)) = self.frame {
            agent.view.scene.colliders.get(id)?;
        }
        Some(match &self.target {
            Target::Point(place) => (self.offset_of(agent, *place), 0.0),
            Target::Path(path) => (self.offset_of(agent, path.waypoints[self.waypoint as usize]), 0.0),
            Target::Character(id) => agent.offset_to(agent.view.character(*id)?),
        })
    }

    /// The way in straight lines: to the target, from it, or through the waypoints.
    #[inline]
    fn straight_way(&mut self, agent: &Agent, sight: &mut Sight) -> Option<Way> {
        self.pass_waypoints(agent, sight);
        let (offset, filled) = self.offset(agent)?;
        let (apart, speed) = (agent.spanned(offset).length(), self.top_speed(agent.desc));
        let toward = if apart > 1e-6 { agent.spanned(offset) / apart } else { Vec3::ZERO };
        let length = max(0.0, apart - filled);
        self.distance = length;
        let short_by = agent.off_level(offset);
        let way = Way { toward, length, left: length, speed, is_last: true, short_by, ..Way::default() };
        Some(match &self.target {
            _ if self.kind == GOAL_FLEE => {
                let toward =
                    if toward == Vec3::ZERO { agent.controller.motion.up.any_orthonormal_vector() } else { -toward };
                let length = agent.desc.flee_distance - length;
                Way { toward, length, left: max(length, 0.0), short_by: 0.0, ..way }
            }
            Target::Character(id) => Way { receding: agent.velocity_of(agent.view.character(*id)?).dot(toward), ..way },
            // One that is right above or below it is as far as it can go.
            Target::Path(_) if short_by > 0.0 && length <= agent.desc.waypoint_distance => way,
            Target::Path(path) => Way {
                left: length + path.beyond(self.waypoint),
                speed: path::speed_for_bends(agent, (offset, self.onward(agent)), agent.sure_acceleration(), speed),
                is_last: self.onward(agent).next().is_none(),
                is_endless: path.looped,
                ..way
            },
            Target::Point(_) => way,
        })
    }

    /// Moves the objective on by one tick. `None` once its target is gone.
    #[inline]
    pub(super) fn course(&mut self, agent: &Agent, sight: &mut Sight, guide: Option<&mut Guide>) -> Option<Course> {
        let Agent { controller, desc, view } = *agent;
        let (up, velocity, flying) = (controller.motion.up, controller.own_velocity(), !agent.follows_ground());
        self.gained = min(self.gained + desc.speed_gain * view.dt, desc.max_speed);
        let guided = guide.filter(|_| !flying).and_then(|guide| Some((view.navmeshes.find(guide.mesh)?, guide)));
        let (way, is_guided) = match guided
            .map_or(Some(Guided::Unguided), |(baker, guide)| self.guided_way(agent, guide, baker, sight.workspace))?
        {
            Guided::Along(way) => (way, true),
            Guided::Unguided => (self.straight_way(agent, sight)?, false),
            Guided::Crossing(wish) => {
                (self.rests, self.progress, self.stalled) = (false, 0.0, 0.0);
                let (direction, speed) = wish.normalize_and_length();
                return Some(Course { direction, speed, is_forced: true, ..Course::default() });
            }
        };
        let speed = min(way.speed, self.arrive(agent, &way, self.top_speed(desc)));
        let Way { toward: direction, length, .. } = way;
        (self.is_new, self.is_hindered, self.is_crowded) = (false, false, false);

        self.progress += velocity.dot(direction) * view.dt;
        self.stalled += view.dt;
        if self.arrived || self.progress >= min(controller.rules.half_width, 0.25 * speed * desc.blocked_time).max(1e-3)
        {
            (self.progress, self.stalled) = (0.0, 0.0);
        }
        if self.rests || direction == Vec3::ZERO && !is_guided {
            return Some(Course::default());
        }
        if !flying {
            return Some(Course { direction, speed, length, is_guided, ..Course::default() });
        }
        let climb = up * direction.dot(up);
        let share = (direction - climb).length();
        let (direction, share) = if share > 1e-4 { ((direction - climb) / share, share) } else { (Vec3::ZERO, 0.0) };
        Some(Course {
            direction,
            speed: speed * share,
            length: length * share,
            climb: climb * speed,
            ..Course::default()
        })
    }

    /// What others see of it, but for its plan.
    #[inline]
    pub(super) fn presence(&self, colliders: &Colliders) -> Presence {
        let Self { rests, left, arrived, .. } = *self;
        let settled_at = if rests || arrived { self.end(colliders) } else { None };
        Presence { gives_way: !rests, left, rank: left, urge: Vec3::ZERO, settled_at, arrived }
    }

    #[inline]
    pub(super) fn left(&self) -> f32 {
        self.left
    }

    #[inline]
    pub(super) fn shown_left(&self) -> f32 {
        self.shown_left
    }

    #[inline]
    pub(super) fn rests(&self) -> bool {
        self.rests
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
