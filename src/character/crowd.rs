//! Characters among characters.
//!
//! In a tick, each pair shares one separating plane, from where both stood when the tick began, and splits the gap.
//! Each keeps to its own side, so no overlap can form whatever the order, and nothing needs a lock or a second pass.
//! Overlap that exists already, and shoves, are only wishes: they are swept like any move, and cannot cross a wall.

use super::{Context, Controller};
use crate::collide::{Request, Scratch};
use crate::geometry::SINK;
use crate::math::{Aabb, LEAST_TIME, level, max, min, with_height};
use crate::scene::{Fence, Neighbours};
use glam::{Vec2, Vec3};

/// Metres per second at which overlapping characters part.
const PARTING_SPEED: f32 = 2.0;
/// Metres by which a move may stray from what was asked, through recovery or a wall's skin.
const STRAY: f32 = 0.01;
/// Metres: two axes that are nearer have no direction between them.
const SAME_SPOT: f32 = 1e-6;
/// Metres: one that has yielded less has only been moved by rounding.
const LEAST_YIELD: f32 = 1e-5;

/// Sets up the tick's fences. Returns the displacement that others ask of it, and whether it is clear of them all.
#[inline(always)]
pub(crate) fn plan_round_others(
    controller: &mut Controller,
    context: &Context,
    request: &Request,
    scratch: &mut Scratch,
) -> (Vec3, bool) {
    let shove = std::mem::take(&mut controller.motion.shove);
    if context.neighbours == Neighbours::None {
        return (shove, true);
    }
    plan_round_neighbours(controller, context, request, shove, scratch)
}

fn plan_round_neighbours(
    controller: &Controller,
    context: &Context,
    request: &Request,
    shove: Vec3,
    scratch: &mut Scratch,
) -> (Vec3, bool) {
    let (frame, desc, capsule) = (controller.frame(), &controller.rules.desc, controller.rules.capsule);
    let fenced = context.neighbours == Neighbours::Fenced;
    let parting_step = PARTING_SPEED * context.dt;
    let carried = (controller.motion.ride.surface_velocity + request.slide).length() * context.dt + shove.length();
    let stride = request.displacement.length() + carried + STRAY;
    let (across, vertical) = (stride + parting_step, max(desc.step_height, desc.snap_distance) + stride);
    // A neighbour matters if this character can cross half the gap.
    let reach = if fenced { 2.0 * Vec3::new(across, vertical, across) } else { Vec3::ZERO };
    let body = Aabb::spanning(Vec3::ZERO, Vec3::Y * capsule.length).grown(reach + capsule.radius);

    let proxies = &context.scene.proxies;
    let (found, fences) = scratch.workspace.crowd_buffers();
    proxies.overlapping(&frame.box_to_world(body), desc.mask, controller.id, found);
    fences.clear();
    let mut parting = Vec2::ZERO;
    for other in
        found.iter().map(|&(_, slot)| proxies.at(slot)).filter(|other| !controller.ignored().contains(&other.id))
    {
        let mut nearest = other.solid(&frame, 0.0).closest(Vec3::ZERO, capsule.length);
        if nearest.distance + other.radius < SAME_SPOT {
            nearest.normal = way_from_same_spot(proxies.get(controller.id).map_or(0, |own| own.key), other.key);
        }
        let gap = nearest.distance - desc.radius - max(desc.skin, other.skin);
        let room = gap * if other.ticks && fenced { 0.5 } else { 1.0 };
        parting += level(nearest.normal) * max(0.0, -room - 0.25 * desc.skin);
        // Deep in another, it must be free to push through those that it overlaps on the way out.
        if fenced && room <= across + nearest.normal.y.abs() * vertical && gap > -desc.radius {
            let limit = frame.point_to_world(nearest.normal * -max(room, 0.0));
            fences.push(Fence { limit, normal: nearest.normal, source: other.source() });
        }
    }
    let parting = frame.vector_to_world(with_height(parting.clamp_length_max(min(parting_step, capsule.radius)), 0.0));
    (shove + parting, fenced && fences.is_empty() && parting == Vec3::ZERO)
}

/// Lets it follow the one whom it shoves along `away`, as fast as that one has `yielded`. Starting from
/// rest in every tick, it would shove more slowly the higher the tick rate.
pub(crate) fn keep_pace(controller: &mut Controller, away: Vec3, yielded: Vec3, dt: f32) {
    let way = (yielded - controller.motion.ride.platform_velocity() * dt).dot(away);
    if dt > LEAST_TIME && way > LEAST_YIELD {
        // Its next move must cut in far enough to count as a hit, which a short tick's acceleration does not.
        let press = max(0.0, 1.5 * SINK - 0.5 * controller.rules.desc.ground_acceleration * dt * dt);
        let pace = min(way + press, controller.extras().asked.dot(away)) / dt;
        controller.motion.velocity += away * max(0.0, pace - controller.own_velocity().dot(away));
    }
}

/// A direction that depends only on the two keys, and is opposite for the two.
pub(crate) fn way_from_same_spot(own: u64, other: u64) -> Vec3 {
    let turn = (own.wrapping_add(other).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f32 / (1 << 24) as f32;
    let (sine, cosine) = libm::sincosf(turn * std::f32::consts::TAU);
    Vec3::new(cosine, 0.0, sine) * if own < other { 1.0 } else { -1.0 }
}
