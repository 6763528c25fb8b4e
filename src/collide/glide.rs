//! A move over open ground, which needs no sweep. Most moves are.

use super::mover::stride_region;
use super::support::Support;
use super::{AT_REST, BEND, CapsuleView, Outcome, ROUGH_NORMAL, Request, STEP_SLACK, is_rising_from, snaps_strictly};
use crate::geometry::{Contact, Crossing, GENTLE_EDGE};
use crate::math::{Aabb, level, min, rise, with_height};
use crate::record::*;
use crate::scene::SOURCE_CHARACTER;
use glam::Vec3;

/// Goes where its ground leads, if nothing is in the way. Otherwise it changes nothing, and returns the region
/// that it has gathered into the workspace, if any.
#[inline(always)]
pub(crate) fn glide<const IS_SHAPED: bool>(
    body: CapsuleView,
    request: &Request,
    extra: Vec3,
) -> std::result::Result<Outcome, Option<Aabb>> {
    let CapsuleView { mut probe, rules, flags, state, footing, touches } = body;
    let radius = rules.capsule.radius;
    let rolling = footing.on_edge && !IS_SHAPED && -footing.point.dot(footing.normal) < GENTLE_EDGE * radius;
    if state & (STATE_GROUNDED | STATE_ON_WALL) != STATE_GROUNDED
        || flags & CHARACTER_SLIDE_ON_SLOPES != 0
        || rolling
        || footing.steep
        || rules.launch.is_some()
        || rules.locked_axis.is_some()
        || flags & CHARACTER_LEDGE_GUARD != 0 && IS_SHAPED
    {
        return Err(None);
    }
    let normal = footing.normal;
    let (normal, wish) = (probe.frame.vector_to_local(normal), probe.frame.motion_to_local(request.displacement));
    let across = level(wish + probe.frame.vector_to_local(extra));
    if !rules.is_walkable(normal) || is_rising_from(normal, wish) || across.length_squared() > radius * radius {
        return Err(None);
    }

    let desc = &rules.desc;
    let crossing = Crossing {
        from: Vec3::ZERO,
        to: with_height(across, rise(normal, across)),
        band: min(min(BEND, 0.1 * radius), min(desc.step_height, desc.snap_distance) + STEP_SLACK),
        least_y: rules.least_ground_y + ROUGH_NORMAL,
        on_edges: flags & (CHARACTER_FLAT_FEET | CHARACTER_LEDGE_GUARD) == 0 && desc.perch_radius < 0.0 || IS_SHAPED,
    };
    let region = stride_region(crossing.to, false);
    probe.begin(region);
    let unfit = COLLIDER_NEVER_GROUND | COLLIDER_NEVER_STEP | SOURCE_CHARACTER;
    let (height, floor) =
        probe.rest::<IS_SHAPED>(&crossing).filter(|(_, floor)| floor.source.flags & unfit == 0).ok_or(Some(region))?;
    let end = crossing.to + Vec3::Y * if height.abs() < AT_REST { 0.0 } else { height };
    if snaps_strictly(flags) && wish.y - end.y > desc.snap_distance + STEP_SLACK {
        return Err(Some(region));
    }
    probe.record_crossing(&crossing, end);

    let frame = &probe.frame;
    let footing = Support::on_face(&Contact { normal: floor.face, point: floor.point - end, ..floor }).footing(frame);
    touches.clear();
    let velocity = level(frame.motion_to_local(request.velocity));
    Ok(Outcome {
        displacement: frame.vector_to_world(end).as_dvec3(),
        velocity: frame.vector_to_world(with_height(velocity, rise(floor.face, velocity))),
        flags: STATE_GROUNDED,
        footing,
        ..Outcome::default()
    })
}
