//! The characters round one that steers. Each limits its velocity to a half-plane in which the two do not meet.

use super::Agent;
use super::objective::{Objective, STANDING};
use super::presence::Presence;
use crate::math::{Aabb, Frame, HalfSpace, level, max, min};
use crate::scene::{Workspace, slot_of};
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

pub(super) const MAX_NEIGHBOURS: usize = 8;
/// Seconds in which two that are inside each other's clearance mean to part.
const PARTING_TIME: f32 = 0.3;
/// Metres: the farthest that it looks for others.
const FARTHEST: f32 = 20.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub id: u64,
    pub offset: Vec2,
    pub velocity: Vec2,
    /// Metres to keep between the two axes.
    pub apart: f32,
    /// It does its half of the avoiding; and at close quarters, it is this character that must make room.
    pub gives_way: bool,
    pub goes_first: bool,
    /// It is better walked round than given way to.
    pub stands: bool,
    /// It stands on the goal, or as near as it can get.
    pub is_gathered: bool,
    /// As its `Presence` has them.
    pub rank: f32,
    pub urge: Vec2,
}

pub(super) type Neighbours = ArrayVec<Neighbour, MAX_NEIGHBOURS>;

/// The nearest characters round the way ahead, nearest first and then by key. `frame` is at its feet.
#[inline]
pub(super) fn find(
    agent: &Agent,
    frame: &Frame,
    ahead: Vec2,
    (objective, own_rank): (&Objective, f32),
    workspace: &mut Workspace,
) -> Neighbours {
    let Agent { view, controller, desc } = *agent;
    let (body, mut nearest) = (&controller.rules, Neighbours::new());
    let mask = body.desc.mask & desc.character_mask & view.character_layers;
    if mask == 0 {
        return nearest;
    }
    let reach = (ahead * desc.neighbour_time).clamp_length_max(FARTHEST);
    let (centre, half) = (0.5 * reach, 0.6 * reach.length() + 2.0 * body.reach + desc.clearance);
    let region =
        Aabb::around(Vec3::new(centre.x, 0.5 * body.height, centre.y), Vec3::new(half, 0.25 * body.height, half));
    let region = region.with(Vec3::Y * min(body.desc.step_height, 0.25 * body.height));
    let region = Aabb { min: region.min + Vec3::Y * body.lowest, max: region.max + Vec3::Y * body.lowest };
    let (found, ..) = workspace.crowd_buffers();
    view.scene.proxies.overlapping(&frame.box_to_world(region), mask, controller.id, found);

    let own_key = view.scene.proxies.at(slot_of(controller.id)).key;
    for &(_, slot) in found.iter() {
        let proxy = view.scene.proxies.at(slot);
        let place = frame.point_to_local(proxy.feet).as_vec3();
        let (mut offset, mut radius) = (level(place), proxy.radius);
        let room = body.half_width + max(body.desc.skin, proxy.skin) + 0.5 * desc.clearance;
        // The circle round a shape leads past either end of it, but would keep this one from a goal by its side.
        let is_within = |(goal, _)| level(frame.vector_to_local(goal)).distance(offset) < radius + room;
        if proxy.shaped && objective.offset(agent).is_some_and(is_within) {
            let near = view.crowd[slot].circle_towards((frame.origin - proxy.feet).as_vec3());
            (offset, radius) = (offset + level(frame.vector_to_local(near.0)), near.1);
        }
        let index = nearest.partition_point(|other| other.offset.length_squared() <= offset.length_squared());
        if index == MAX_NEIGHBOURS
            || place.y + proxy.lowest > body.lowest + body.height
            || place.y + proxy.lowest < body.lowest - proxy.height
            || proxy.id == controller.platform() && proxy.carries
            || view.scene.proxies.rides(proxy, controller.id)
            || proxy.id == objective.quarry()
            || controller.ignored().contains(&proxy.id)
        {
            continue;
        }
        let shown = (view.presence)(slot);
        let velocity = level(frame.vector_to_local(agent.velocity_of(&view.crowd[slot])));
        let Presence { gives_way, rank, .. } = shown;
        // Both compare what they showed before the tick, and so agree.
        let goes_first = rank < own_rank || rank == own_rank && proxy.key < own_key;
        let stands = !gives_way && velocity.length_squared() < STANDING * STANDING * ahead.length_squared();
        let apart = room + radius;
        let is_gathered = stands && objective.is_filled_by(agent, slot, apart).is_some();
        let (id, urge) = (proxy.id, level(frame.vector_to_local(shown.urge)));
        nearest.truncate(MAX_NEIGHBOURS - 1);
        nearest.insert(
            index,
            Neighbour { id, offset, velocity, apart, gives_way, goes_first, stands, is_gathered, rank, urge },
        );
    }
    nearest
}

impl Neighbour {
    /// The velocities that keep clear of it for `seconds`, given the present one: optimal reciprocal collision avoidance.
    #[inline]
    pub fn limit(&self, velocity: Vec2, seconds: f32) -> HalfSpace<Vec2> {
        let (Self { offset, apart, .. }, share) = (*self, if self.gives_way { 0.5 } else { 1.0 });
        let closing = velocity - self.velocity;
        let distance_squared = offset.length_squared();
        // The nearest way out of the cone of relative velocities that collide: its normal, and how far it is.
        let (normal, change) = if distance_squared <= apart * apart {
            let (away, distance) = (-offset.normalize_or(Vec2::X), distance_squared.sqrt());
            (away, (apart - distance) / PARTING_TIME - closing.dot(away))
        } else {
            let past_tip = closing - offset / seconds;
            let back = past_tip.dot(offset);
            if back < 0.0 && back * back > apart * apart * past_tip.length_squared() {
                let length = past_tip.length();
                (past_tip / length, apart / seconds - length)
            } else {
                let side = if offset.perp_dot(past_tip) >= 0.0 { 1.0 } else { -1.0 };
                let leg = offset.rotate(Vec2::new((distance_squared - apart * apart).sqrt(), side * apart));
                let normal = leg.perp() * (side / distance_squared);
                (normal, -closing.dot(normal))
            }
        };
        HalfSpace { normal, offset: normal.dot(velocity) + share * change }
    }

    #[inline]
    pub fn gap(&self) -> f32 {
        self.offset.length() - self.apart
    }

    /// The velocities that leave it room for `seconds`, whether it goes as it does or as it wants to.
    #[inline]
    pub fn room(&self, seconds: f32) -> HalfSpace<Vec2> {
        let normal = -self.offset.normalize_or(Vec2::X);
        HalfSpace { normal, offset: max(self.urge.dot(normal), self.velocity.dot(normal)) - self.gap() / seconds }
    }

    /// The velocities that do not run into it within `seconds`, with `slack` metres of the gap given up.
    /// Standing still is always one.
    #[inline]
    pub fn contact(&self, seconds: f32, slack: f32) -> HalfSpace<Vec2> {
        let normal = -self.offset.normalize_or(Vec2::X);
        HalfSpace { normal, offset: min(0.0, min(0.0, self.velocity.dot(normal)) - (self.gap() + slack) / seconds) }
    }

    /// The shorter way out of the line of its urge.
    #[inline]
    pub fn aside(&self) -> Vec2 {
        self.urge.normalize_or_zero().perp() * if self.urge.perp_dot(self.offset) > 0.0 { -1.0 } else { 1.0 }
    }

    #[inline]
    pub fn covers(&self, place: Vec2) -> bool {
        self.offset.distance_squared(place) < self.apart * self.apart
    }

    /// Metres along a unit `direction` before it is met, if it stays where it is.
    #[inline]
    pub fn distance_along(&self, direction: Vec2) -> Option<f32> {
        let (along, aside) = (self.offset.dot(direction), direction.perp_dot(self.offset));
        let half_chord = self.apart * self.apart - aside * aside;
        (along > 0.0 && half_chord > 0.0).then(|| max(0.0, along - half_chord.sqrt()))
    }

    /// If `wish` runs into it: after how many seconds, and the side to pass it on.
    #[inline]
    pub fn met(&self, wish: Vec2) -> Option<(f32, f32)> {
        let closing = wish - self.velocity;
        let direction = closing.try_normalize()?;
        // Nearly head-on, all turn the same way, which is what lets two pass and a crowd wheel round.
        let side = if direction.perp_dot(self.offset) > 0.25 * self.apart { -1.0 } else { 1.0 };
        Some((self.distance_along(direction)? / closing.length(), side))
    }
}
