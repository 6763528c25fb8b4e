//! Three feelers that bend a player's wish before it snags: one ahead, and one 45° to each side.

use super::sensor::{FARTHEST, Outline, Sensor, SensorCache, step_height};
use super::walls::{Wall, Walls};
use super::{Agent, View};
use crate::character::Controller;
use crate::math::{level, max, min, with_height};
use crate::record::*;
use crate::scene::Workspace;
use crate::stored::{LENGTH, Real, SECONDS, SPEED, stored};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_1_SQRT_2;

/// Metres per second below which a wish is left alone.
const DEAD_ZONE: f32 = 0.1;
/// Seconds of travel that smooth feelers reach at least.
const LEAD_TIME: f32 = 0.2;
/// Seconds in which the bend follows most of a change, so that a feeler passing a door jamb makes no jolt.
const SMOOTHING: f32 = 0.03;
/// Seconds in which it means to shift clear of what it is passing. Less overshoots a doorway.
const SHIFT_TIME: f32 = 0.12;
/// The share of the feeler ahead within which a wall slows it.
const BRAKING_SHARE: f32 = 0.7;
/// Metres by which the feeler ahead is wider than the body.
const MARGIN: f32 = 0.04;
/// Radii to either side within which a way past a wall met head-on is taken.
const OPENING: f32 = 3.0;
/// The cosine of the turn of the wish after which the feelers are put out again at once.
const SAME_WISH: f32 = 0.97;
const SIDES: [f32; 2] = [1.0, -1.0];

/// Bends are in the wish's own axes: x along it and y across, in units of its speed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Feelers {
    /// The direction in which they were last put out; zero at rest.
    direction: Vec3,
    /// Seconds until the next time.
    wait: f32,
    wanted_bend: Vec2,
    bend: Vec2,
    /// The side on which it is passing something, as 1 or -1, and the metres for which it holds to that.
    side: f32,
    side_left: f32,
}

stored!(Feelers = Feelers::default(); {
    direction: Real::UnitOrZero, wait: SECONDS, wanted_bend: SPEED, bend: SPEED, side: Real::UnitOrZero, side_left: LENGTH,
});

fn to_side(ahead: Vec2, side: f32) -> Vec2 {
    (ahead + ahead.perp() * side) * FRAC_1_SQRT_2
}

/// Metres past the body that smooth feelers reach.
fn length(desc: &SteeringDesc, speed: f32) -> f32 {
    max(desc.feeler_length, min(speed * LEAD_TIME, FARTHEST))
}

/// Metres past the body that the feelers look at this speed.
pub(crate) fn feeler_sight(desc: &SteeringDesc, speed: f32) -> f32 {
    if desc.feeler_mode == FEELERS_OFF { 0.0 } else { length(desc, speed) }
}

/// The fields of [`Feelers`] in order, as a host keeps them in an [`AssistState`].
type Memory = [f32; 10];

/// Bends the wish of a body whose feelers' memory the host keeps. Returns the wish and the new memory.
pub(crate) fn feel_from_memory(
    desc: &SteeringDesc,
    memory: Memory,
    controller: &Controller,
    wish: Vec3,
    view: &View,
    workspace: &mut Workspace,
) -> Result<(Vec3, Memory)> {
    let mut feelers = Feelers::from_memory(memory)?;
    let bent = feelers.bend(&Agent { view, controller, desc }, wish, &mut SensorCache::default(), workspace);
    Ok((bent, feelers.memory()))
}

impl Feelers {
    fn memory(self) -> Memory {
        let Self { direction: Vec3 { x, y, z }, wait, wanted_bend, bend, side, side_left } = self;
        [x, y, z, wait, wanted_bend.x, wanted_bend.y, bend.x, bend.y, side, side_left]
    }

    fn from_memory(memory: Memory) -> Result<Self> {
        /// Only `side_left` can be larger: a bend is the difference of two unit vectors, and a wait is at most 1 s.
        const LARGEST: f32 = 4.0;
        let [small @ .., side_left] = memory;
        if !(small.iter().all(|value| value.abs() <= LARGEST) && (0.0..=LIMITS.length).contains(&side_left)) {
            return Err(check::invalid("last.memory", memory, "zero, or as the last call left it"));
        }
        let [x, y, z, wait, wanted_x, wanted_y, bend_x, bend_y, side] = small;
        let (wanted_bend, bend) = (Vec2::new(wanted_x, wanted_y), Vec2::new(bend_x, bend_y));
        Ok(Self { direction: Vec3::new(x, y, z), wait, wanted_bend, bend, side, side_left })
    }

    /// The part of `wish` along up is kept as it is.
    #[inline]
    pub fn bend(
        &mut self,
        agent: &Agent,
        wish: Vec3,
        sensor_cache: &mut SensorCache,
        workspace: &mut Workspace,
    ) -> Vec3 {
        let (up, dt) = (agent.controller.motion.up, agent.view.dt);
        let across = wish - up * wish.dot(up);
        let speed = across.length();
        if agent.desc.feeler_mode == FEELERS_OFF || speed < DEAD_ZONE {
            *self = Self::default();
            sensor_cache.rays.clear();
            return wish;
        }
        let direction = across / speed;
        if agent.desc.feeler_mode == FEELERS_RAYS {
            return bare_rays(agent, direction, sensor_cache, workspace)
                .map_or(wish, |turned| wish - across + turned * speed);
        }

        (self.wait, self.side_left) = (self.wait - dt, max(0.0, self.side_left - speed * dt));
        let turned = direction.dot(self.direction) < SAME_WISH;
        if turned || self.wait < 0.5 * dt {
            if turned {
                self.side_left = 0.0;
            }
            self.put_out(agent, direction, speed, sensor_cache, workspace);
        }
        self.bend += (self.wanted_bend - self.bend) * (dt / (dt + SMOOTHING));
        if self.wanted_bend == Vec2::ZERO && self.bend.length_squared() < 1e-6 {
            self.bend = Vec2::ZERO;
            return wish;
        }
        wish + across * self.bend.x + across.cross(up) * self.bend.y
    }

    fn put_out(
        &mut self,
        agent: &Agent,
        direction: Vec3,
        speed: f32,
        sensor_cache: &mut SensorCache,
        workspace: &mut Workspace,
    ) {
        let (body, desc) = (&agent.controller.rules, agent.desc);
        let radius = body.half_width + body.desc.skin + MARGIN;
        let height = max(min(desc.feeler_height, body.height - radius), step_height(agent) + radius);
        let length = length(desc, speed);
        sensor_cache.rays.clear();
        let mut sensor = sensor_cache.open(agent, Outline::ball(radius, height), RAY_FEELER, workspace);
        let ahead = sensor.level_of(direction);
        sensor.begin(&[ahead * length, to_side(ahead, 1.0) * length, to_side(ahead, -1.0) * length]);

        let wall = sensor.wall(ahead, length);
        // Above a low wall, the side feelers would find a way round that is not there.
        let from = Vec3::Y * wall.map_or(0.0, |wall| if wall.point.y < -0.01 { wall.point.y - 0.02 } else { 0.0 });
        let sides = SIDES.map(|side| SideFeeler::new(&mut sensor, from, to_side(ahead, side), length + radius));
        let heading = match wall {
            Some(wall) => {
                self.choose_side(agent, ahead, &wall, &sides, radius);
                self.turn(agent, ahead, &wall, speed, (length, radius))
            }
            None => Some(ahead),
        };
        self.wanted_bend = heading.map_or(Vec2::ZERO, |heading| {
            let push: f32 = sides.iter().map(|side| side.push(radius).dot(ahead.perp())).sum();
            if wall.is_none() && push == 0.0 {
                return Vec2::ZERO;
            }
            let own = Vec2::new(heading.dot(ahead), heading.dot(ahead.perp()));
            // Going round something, the way chosen must not be closed by a push from its far side.
            let push = if push * own.y < 0.0 && wall.is_some() { 0.0 } else { push * desc.feeler_strength };
            limit_turn(own + Vec2::Y * push, desc.feeler_max_turn_degrees).clamp_length_max(own.length()) - Vec2::X
        });
        let share = if wall.is_some() { 0.15 } else { 0.3 };
        (self.direction, self.wait) = (direction, min(desc.replan_interval, share * length / speed));
    }

    /// Takes a side if there is a way past the wall ahead, and otherwise holds the last for a short way.
    fn choose_side(&mut self, agent: &Agent, ahead: Vec2, wall: &Wall, sides: &[SideFeeler; 2], radius: f32) {
        let head_on = is_head_on(agent, ahead, wall);
        let natural = if ahead.perp_dot(wall.normal) < 0.0 { -1.0 } else { 1.0 };
        let depth = max(wall.gap, 0.0) + radius;
        let feeler = |side: f32| &sides[usize::from(side < 0.0)];
        let beyond = |side: f32| feeler(side).beyond(wall.normal, depth) / radius;
        let open = |side: f32| (wall.corner && side == natural) || (beyond(side) > 0.25 && depth <= OPENING * radius);
        let cornered = beyond(natural) < -0.25 && feeler(natural).normal != Vec2::ZERO;

        let held = self.side_left > 0.0 && (head_on || self.side == natural);
        let first = if held { self.side } else { natural };
        if open(first) {
            (self.side, self.side_left) = (first, (OPENING + 2.0) * radius);
        } else if !held && open(-first) && (head_on || cornered) {
            (self.side, self.side_left) = (-first, (OPENING + 2.0) * radius);
        } else if !held {
            self.side_left = 0.0;
        }
    }

    /// The wish, at most a unit long, turned along the wall ahead. `None` if the player means to reach that wall.
    fn turn(&self, agent: &Agent, ahead: Vec2, wall: &Wall, speed: f32, (length, radius): (f32, f32)) -> Option<Vec2> {
        // It closes on the wall ever more slowly, so it can come as near as it likes without touching.
        let into = max(-ahead.dot(wall.normal), 1e-3);
        let closing = into * min(1.0, wall.distance / (BRAKING_SHARE * length));
        if self.side_left == 0.0 {
            return (!is_head_on(agent, ahead, wall)).then(|| ahead + wall.normal * (into - closing));
        }
        let aside = ahead.perp() * self.side;
        let shift = min(1.0, max(0.0, radius + MARGIN + level(wall.point).dot(aside)) / (SHIFT_TIME * speed));
        let onward = min((1.0 - shift * shift).sqrt(), (closing + shift * aside.dot(wall.normal)) / into);
        Some(ahead * max(onward, 0.0) + aside * shift)
    }
}

fn is_head_on(agent: &Agent, ahead: Vec2, wall: &Wall) -> bool {
    -ahead.dot(wall.normal) > libm::cosf(agent.desc.feeler_head_on_degrees.to_radians())
}

/// The nearest vector that is within `degrees` of +X.
fn limit_turn(heading: Vec2, degrees: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(degrees.to_radians());
    let edge = Vec2::new(cosine, sine.copysign(heading.y));
    if heading.x >= cosine * heading.length() { heading } else { edge * max(0.0, heading.dot(edge)) }
}

struct SideFeeler {
    direction: Vec2,
    /// Metres from the axis to its hit, or to its tip.
    free: f32,
    /// Level; zero if it met no wall.
    normal: Vec2,
}

impl SideFeeler {
    fn new(sensor: &mut Sensor, from: Vec3, direction: Vec2, length: f32) -> Self {
        let hit = sensor.probe.ray(RAY_FEELER, from, sensor.along_ground(direction * length));
        match hit.filter(|hit| !sensor.is_walkable(hit.normal)) {
            Some(hit) => {
                Self { direction, free: level(hit.point).length(), normal: level(hit.normal).normalize_or_zero() }
            }
            None => Self { direction, free: length, normal: Vec2::ZERO },
        }
    }

    /// Metres by which it reaches past a plane that is `depth` from the axis.
    fn beyond(&self, normal: Vec2, depth: f32) -> f32 {
        -self.direction.dot(normal) * self.free - depth
    }

    /// Its normal, fading to nothing a third of a radius from the body. Any farther would rock it in a doorway.
    fn push(&self, radius: f32) -> Vec2 {
        self.normal * (1.3 + self.direction.dot(self.normal) * self.free / radius).clamp(0.0, 1.0)
    }
}

/// The direction after three bare rays, if any hit.
fn bare_rays(
    agent: &Agent,
    direction: Vec3,
    sensor_cache: &mut SensorCache,
    workspace: &mut Workspace,
) -> Option<Vec3> {
    let SteeringDesc { feeler_length: length, feeler_height, feeler_strength, .. } = *agent.desc;
    sensor_cache.rays.clear();
    let outline = Outline::ball(agent.controller.rules.half_width, feeler_height);
    let mut sensor = sensor_cache.open(agent, outline, RAY_FEELER, workspace);
    let ahead = sensor.level_of(direction);
    let ends = [ahead, to_side(ahead, 1.0), to_side(ahead, -1.0)].map(|direction| direction * length);
    let hits = sensor.probe.fan(RAY_FEELER, Vec3::ZERO, ends.map(|end| with_height(end, 0.0)));
    if hits.iter().all(Option::is_none) {
        return None;
    }
    let mut turned = with_height(ahead, 0.0);
    if let Some(hit) = hits[0] {
        turned -= hit.normal * turned.dot(hit.normal);
    }
    for hit in hits[1..].iter().flatten() {
        turned += hit.normal * (feeler_strength * (1.0 - hit.point.length() / length));
    }
    // Head-on, nothing is left but rounding, which must not be blown up into a direction.
    let turned = if level(turned).length() > 1e-4 { level(turned).normalize() } else { Vec2::ZERO };
    Some(sensor.in_world(turned))
}
