//! Being held back: what that does to the velocity, and what is reported of it.

use super::constraints::Constraints;
use super::mover::{Mover, Pass};
use super::support::{Class, Plane};
use super::{Rules, TOUCH};
use crate::geometry::Contact;
use crate::math::{level, max, min, with_height};
use crate::record::*;
use crate::scene::Probe;
use glam::Vec3;

/// Applies the wall stop and friction to a level displacement, and makes the velocity what is left of `velocity`.
#[inline]
pub(super) fn rub(
    mover: &mut Mover,
    lines: &Constraints,
    pressed: u32,
    velocity: Vec3,
    wish: Vec3,
    slid: Vec3,
) -> Vec3 {
    let heading = mover.heading;
    let head_on = |cosine: f32| {
        lines.of(pressed).any(|line| -level(line.normal).normalize().dot(heading.normalize_or_zero()) > cosine)
    };
    if mover.rules.wall_stop.is_some_and(head_on) {
        mover.velocity = Vec3::Y * velocity.y;
        let closing = lines.of(u32::MAX).filter(|line| line.normal.dot(wish) < 0.0);
        return wish * closing.fold(1.0, |share, line| min(share, line.offset / line.normal.dot(wish)));
    }
    let friction = mover.rules.desc.wall_friction;
    let rubbed = |wish: Vec3, slid: Vec3| match friction > 0.0 && slid.length_squared() > 0.0 {
        true => slid * max(0.0, 1.0 - friction * wish.distance(slid) / slid.length()),
        false => slid,
    };
    let across = velocity.with_y(0.0);
    mover.velocity = rubbed(across, lines.unblocked(pressed, across)).with_y(velocity.y);
    rubbed(wish, slid)
}

/// Reports the planes whose bits are set, and the reason of the one most against `wish`. Returns whether any is new.
#[inline]
pub(super) fn note(mover: &mut Mover, blockers: u32, wish: Vec3) -> bool {
    let (mut any_new, mut most) = (false, None::<Plane>);
    for index in (0..mover.planes.len()).filter(|index| blockers & 1 << index != 0) {
        let plane @ Plane { contact, class } = mover.planes[index];
        any_new |= match class {
            Class::Wall(BLOCKED_LEDGE_GUARD) => false,
            Class::Ceiling if mover.pass == Pass::Whole => mover.note(&contact, HIT_CEILING),
            // In passes, a ceiling is whatever is in the way up.
            _ if mover.pass == Pass::Up && contact.normal.y < -super::UPRIGHT => mover.note(&contact, HIT_CEILING),
            _ => mover.note(&contact, HIT_WALL),
        };
        most = most.filter(|most| most.contact.normal.dot(wish) <= contact.normal.dot(wish)).or(Some(plane));
    }
    if let Some(plane) = most {
        mover.outcome.blocked_by = match plane.class {
            Class::Wall(BLOCKED_WALL)
                if mover.ground.is_some() && is_low(&mut mover.probe, mover.rules, mover.at, &plane.contact) =>
            {
                BLOCKED_STEP_HEIGHT
            }
            Class::Wall(reason) => reason,
            Class::Ceiling => BLOCKED_NO_HEADROOM,
            Class::Ground(_) | Class::Step(_) => BLOCKED_WALL,
        };
    }
    any_new
}

/// Whether a wall could be taken for a step: its top is below the character's middle, or within two steps.
#[inline(always)]
pub(super) fn is_low(probe: &mut Probe, rules: &Rules, at: Vec3, contact: &Contact) -> bool {
    let inward = -with_height(level(contact.normal), 0.0);
    let height = at.y + max(0.5 * rules.height, 2.0 * rules.desc.step_height) - (rules.centre - rules.lowest);
    contact.normal.y > -super::UPRIGHT
        && contact.point.y < height
        && contact.source.flags & COLLIDER_NEVER_STEP == 0
        && rules.step_height(contact.part) > 0.0
        && match rules.shape {
            None => {
                !probe.is_in_way(RAY_STEP_CLEARANCE, at.with_y(height), inward * (rules.capsule.radius + 2.0 * TOUCH))
            }
            Some(_) => probe
                .ray(RAY_STEP_CLEARANCE, contact.point.with_y(height) - inward * TOUCH, inward * (3.0 * TOUCH))
                .is_none(),
        }
}
