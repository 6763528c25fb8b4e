//! Giving way to other characters: each limits the velocity to a half-plane in which the two do not meet for a
//! while (optimal reciprocal collision avoidance). Two that both steer each make half of the change.

use super::{Agent, Objective};
use crate::math::{Aabb, Frame, HalfSpace, level, max, min};
use crate::scene::Workspace;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

pub(super) const MAX_NEIGHBOURS: usize = 8;
/// Seconds in which two that are inside each other's clearance mean to part.
const PARTING_TIME: f32 = 0.3;
/// The share of its own speed below which another counts as standing.
const STANDING: f32 = 0.2;
/// Seconds without progress for which it still counts on one who gives way to move aside.
const PATIENCE: f32 = 0.7;
/// Metres: the farthest that it looks for others.
const FARTHEST: f32 = 20.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub offset: Vec2,
    velocity: Vec2,
    /// Metres to keep between the two axes.
    pub apart: f32,
    /// How much of the avoiding falls to this character.
    share: f32,
    /// It is better walked round than given way to.
    pub stands: bool,
}

pub(super) type Neighbours = ArrayVec<Neighbour, MAX_NEIGHBOURS>;

/// The nearest characters round the way ahead, nearest first and then by key. `frame` is at its feet.
#[inline]
pub(super) fn find(
    agent: &Agent,
    frame: &Frame,
    ahead: Vec2,
    objective: &Objective,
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
        let rank = nearest.partition_point(|other| other.offset.length_squared() <= offset.length_squared());
        if rank == MAX_NEIGHBOURS
            || place.y + proxy.lowest > body.lowest + body.height
            || place.y + proxy.lowest < body.lowest - proxy.height
            || proxy.id == controller.platform() && proxy.carries
            || view.scene.proxies.rides(proxy, controller.id)
            || proxy.id == objective.quarry()
            || controller.ignored().contains(&proxy.id)
        {
            continue;
        }
        let (other, gives_way) = (&view.crowd[slot], view.crowd[slot].motion.gives_way);
        let between_frames = other.motion.ride.platform_velocity() - controller.motion.ride.platform_velocity();
        let velocity = level(frame.vector_to_local(other.own_velocity() + between_frames));
        let share = if gives_way { 0.5 } else { 1.0 };
        let slow = velocity.length_squared() < STANDING * STANDING * ahead.length_squared();
        let stands = slow && (!gives_way || objective.stalled > PATIENCE);
        let apart = body.half_width + radius + max(body.desc.skin, proxy.skin) + 0.5 * desc.clearance;
        nearest.truncate(MAX_NEIGHBOURS - 1);
        nearest.insert(rank, Neighbour { offset, velocity, apart, share, stands });
    }
    nearest
}

impl Neighbour {
    /// The velocities that keep clear of it for `seconds`, given the present one.
    #[inline]
    pub fn limit(&self, velocity: Vec2, seconds: f32) -> HalfSpace<Vec2> {
        let Self { offset, apart, share, .. } = *self;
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
