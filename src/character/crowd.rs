//! Characters among characters.
//!
//! In a tick, each pair shares one separating plane, from where both stood when the tick began, and splits the gap.
//! Each keeps to its own side, so no overlap can form whatever the order, and nothing needs a lock or a second pass.
//! Overlap that exists already, and shoves, are only wishes: they are swept like any move, and cannot cross a wall.

use super::{Context, Controller};
use crate::collide::{Request, Rules, Scratch, UPRIGHT};
use crate::geometry::{BodyPart, BodyParts, Closest, Convex, SINK, Solid, Source};
use crate::math::{Aabb, LEAST_TIME, level, max, min, with_height};
use crate::record::{CHARACTER_ALWAYS_RECOVER, COLLIDER_NEVER_STEP, LIMITS, NO_TRIANGLE};
use crate::scene::{Fence, Filter, Neighbours, slot_of};
use glam::{DVec3, Vec2, Vec3};

/// Metres per second at which overlapping characters part.
const PARTING_SPEED: f32 = 2.0;
/// Metres by which a move may stray from what was asked, through recovery or a wall's skin.
const STRAY: f32 = 0.01;
/// Metres: two axes that are nearer have no direction between them.
const SAME_SPOT: f32 = 1e-6;
/// The cosine between the way out of another shape and the way from its axis, above which that is a way apart.
const ASIDE: f32 = 0.1;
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
    let plan =
        if context.scene.figures.0.is_empty() { plan_round_neighbours::<false> } else { plan_round_neighbours::<true> };
    plan(controller, context, request, shove, scratch)
}

/// Unless `IS_MIXED`, the world has only capsules that carry nobody.
fn plan_round_neighbours<const IS_MIXED: bool>(
    controller: &Controller,
    context: &Context,
    request: &Request,
    shove: Vec3,
    scratch: &mut Scratch,
) -> (Vec3, bool) {
    let (frame, rules, scene) = (controller.frame(), &*controller.rules, context.scene);
    let (desc, capsule, fenced) = (&rules.desc, rules.capsule, context.neighbours == Neighbours::Fenced);
    let parting_step =
        if !fenced && controller.has(CHARACTER_ALWAYS_RECOVER) { 0.0 } else { PARTING_SPEED * context.dt };
    let carried = (controller.motion.ride.surface_velocity + request.slide).length() * context.dt + shove.length();
    let stride = request.displacement.length() + carried + STRAY + rules.swing(context.dt);
    let (across, vertical) = (stride + parting_step, max(desc.step_height, desc.snap_distance) + stride);
    // A neighbour matters if this character can cross half the gap.
    let reach = if fenced { 2.0 * Vec3::new(across, vertical, across) } else { Vec3::ZERO };
    let body = match rules.shape.as_ref().filter(|_| IS_MIXED) {
        None => Aabb::spanning(Vec3::ZERO, Vec3::Y * capsule.length).grown(reach + capsule.radius),
        Some(_) => own_parts(controller).fold(Aabb::EMPTY, |all, part| all.union(part.bounds)).grown(reach + desc.skin),
    };

    let (proxies, filter) = (&scene.proxies, Filter::new(controller.id, desc.mask, controller.ignored(), desc.skin));
    let (found, fences, standing) = scratch.workspace.crowd_buffers();
    proxies.overlapping(&frame.box_to_world(body), desc.mask, controller.id, found);
    fences.clear();
    standing.clear();
    let (mut parting, wave) = (Vec2::ZERO, if IS_MIXED { scene.figures.wave(slot_of(controller.id)) } else { 0 });
    for (slot, other) in
        found.iter().map(|&(_, slot)| (slot, proxies.at(slot))).filter(|(_, it)| filter.minds(it, proxies))
    {
        let are_capsules = !IS_MIXED || rules.shape.is_none() && !other.shaped;
        let carries = IS_MIXED && other.carries;
        let moves_too = fenced && other.ticks && wave == if carries { scene.figures.wave(slot) } else { 0 };
        let needs_fence = moves_too || fenced && are_capsules && !carries;
        if fenced && !needs_fence {
            standing.push(slot);
        }
        if carries && other.id == controller.platform() && !moves_too {
            continue;
        }
        let same_spot = || way_from_same_spot(proxies.get(controller.id).map_or(0, |own| own.key), other.key);
        // `base` is what a fence holds back, and `apart` the way in which the two would part.
        let mut meet = |gap: f32, normal: Vec3, apart: Vec2, base: Vec3, (part, index): (u8, u32)| {
            let room = gap * if moves_too { 0.5 } else { 1.0 };
            parting += apart * max(0.0, -room - 0.25 * desc.skin);
            // Deep in another, it must be free to push through those that it overlaps on the way out.
            if needs_fence && room <= across + normal.y.abs() * vertical && gap > desc.skin - capsule.radius {
                let limit = frame.point_to_world(base - normal * max(room, 0.0));
                let source = Source { index, flags: other.source().flags | COLLIDER_NEVER_STEP, ..other.source() };
                fences.push(Fence { limit, normal, source, part });
            }
        };
        let skin = max(desc.skin, other.skin);
        if are_capsules {
            let nearest = other.solid(&frame, 0.0).closest(Vec3::ZERO, capsule.length);
            let normal = if nearest.distance + other.radius < SAME_SPOT { same_spot() } else { nearest.normal };
            meet(nearest.distance - desc.radius - skin, normal, level(normal), Vec3::ZERO, (0, NO_TRIANGLE));
            continue;
        }
        let between = -level(frame.point_to_local(other.feet).as_vec3());
        let between = if between.length() < SAME_SPOT { level(same_spot()) } else { between.normalize() };
        for_each_pair(controller, scene.parts_of(other, &frame), reach + skin, |own, nearest, parts| {
            let Closest { distance, normal, .. } = nearest;
            // The shortest way out of a deep overlap may be up, or the same for both.
            let is_aside = distance > 0.0 || level(normal).dot(between) > ASIDE;
            let base = if rules.shape.is_some() { own.farthest(-normal) } else { Vec3::ZERO };
            meet(distance - skin, normal, if is_aside { level(normal) } else { between }, base, parts);
        });
    }
    let parting = frame.vector_to_world(with_height(parting.clamp_length_max(min(parting_step, capsule.radius)), 0.0));
    (shove + parting, fenced && fences.is_empty() && standing.is_empty() && parting == Vec3::ZERO)
}

/// Its parts, or its capsule, in its frame.
fn own_parts(controller: &Controller) -> impl Iterator<Item = BodyPart> {
    let Rules { shape, capsule, desc, .. } = &*controller.rules;
    let along = DVec3::Y * f64::from(capsule.length);
    let round = Convex::Solid(Solid::Round { from: DVec3::ZERO, along, radius: desc.radius.into() });
    controller.rules.parts(controller.axes_in_frame()).chain(shape.is_none().then(|| BodyPart::new(round, desc.skin)))
}

/// Visits each of its parts with where each of another's is nearest to it, if that is within `reach` along each axis.
/// Last come the numbers of the two.
#[cold]
#[inline(never)]
pub(crate) fn for_each_pair(
    controller: &Controller,
    others: impl Iterator<Item = BodyPart>,
    reach: Vec3,
    mut visit: impl FnMut(&BodyPart, Closest, (u8, u32)),
) {
    let parts: BodyParts = own_parts(controller).collect();
    for (other, index) in others.zip(0..) {
        for (own, part) in parts.iter().zip(0..).filter(|(own, _)| own.bounds.grown(reach).overlaps(&other.bounds)) {
            let hint = (own.bounds.centre() - other.bounds.centre()).normalize_or(Vec3::X);
            visit(own, other.convex.closest_to(&own.convex, Vec3::ZERO, hint), (part, index));
        }
    }
}

/// Lets it follow the one whom it shoves along `away`, as fast as that one has `yielded`. Starting from
/// rest in every tick, it would shove more slowly the higher the tick rate.
pub(crate) fn keep_pace(controller: &mut Controller, away: Vec3, yielded: Vec3, dt: f32) {
    let way = (yielded - controller.motion.ride.platform_velocity() * dt).dot(away);
    if dt > LEAST_TIME && way > LEAST_YIELD {
        // Its next move must cut in far enough to count as a hit, which a short tick's acceleration does not.
        let press = max(0.0, 1.5 * SINK - 0.5 * controller.rules.desc.ground_acceleration * dt * dt);
        let pace = min(way + press, controller.extras().asked.dot(away)) / dt;
        let (up, normal) = (controller.motion.up, controller.motion.footing.normal);
        // Along its ground, since a level gain would take it off a slope that falls away.
        let rise = if controller.is_grounded() { -away.dot(normal) / max(normal.dot(up), UPRIGHT) } else { 0.0 };
        let velocity =
            controller.motion.velocity + (away + up * rise) * max(0.0, pace - controller.own_velocity().dot(away));
        controller.motion.velocity = velocity.clamp_length_max(LIMITS.speed);
    }
}

/// A direction that depends only on the two keys, and is opposite for the two.
pub(crate) fn way_from_same_spot(own: u64, other: u64) -> Vec3 {
    let turn = (own.wrapping_add(other).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f32 / (1 << 24) as f32;
    let (sine, cosine) = libm::sincosf(turn * std::f32::consts::TAU);
    Vec3::new(cosine, 0.0, sine) * if own < other { 1.0 } else { -1.0 }
}
