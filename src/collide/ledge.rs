//! The ledge guard: a barrier where the ground ends.

use super::mover::Mover;
use super::settle::{Landing, Leg};
use super::support::Support;
use super::tread::floor_below;
use crate::geometry::Contact;
use crate::math::{level, max, min, with_height};
use glam::{Vec2, Vec3};

/// Metres by which it may pass the limit, since a slide along a curved one does.
const LEEWAY: f32 = 1e-4;
/// The sine of the angle from a ledge within which a move is along it.
const ALONG: f32 = 1e-4;
/// It is held at this share of its perch radius, or else of the overhang at which the edge becomes too steep.
const OF_PERCH: f32 = 0.98;
const OF_STEEP: f32 = 0.5;
/// The most overhang, as a share of its radius.
const OF_RADIUS: f32 = 0.55;

/// The plane within which a leg has to be made again, if it has gone too far out or over. It holds the leg's start.
pub(super) fn barrier(mover: &mut Mover, leg: &Leg, landing: &Landing) -> Option<Contact> {
    // Where it would fall, it keeps on this side of a line through its start: along the edge, or else square to the leg.
    let hold = |inward: Vec2, edge: Contact| {
        let against = inward.dot(leg.across) < -ALONG * inward.length() * leg.across.length();
        let normal = with_height(if against { inward } else { -leg.across }.normalize_or_zero(), 0.0);
        Some(Contact { normal, offset: normal.dot(leg.start), ..edge })
    };
    let (edge, face, falls) = match *landing {
        Landing::Nothing(None) => return hold(level(leg.from.tread.point - leg.start), leg.from.contact),
        Landing::Nothing(Some(contact)) => (contact, contact.face, true),
        Landing::On(Support { contact, tread, on_edge: true, .. }) => (contact, tread.normal, false),
        _ => return None,
    };
    let (rules, radius) = (mover.rules, mover.rules.capsule.radius);
    let steep = radius * rules.least_ground_y * rules.steepest_gradient;
    let allowed = if rules.desc.perch_radius < 0.0 { OF_STEEP * steep } else { OF_PERCH * rules.desc.perch_radius };

    // The overhang is measured along the ground, so that a sloping ledge allows as much as a level one.
    let face = if rules.is_walkable(face) { face } else { leg.from.tread.normal };
    let across = (edge.normal - face * edge.normal.dot(face)).normalize_or_zero();
    let normal = -with_height(level(across - face * (across.y / face.y)).normalize_or_zero(), 0.0);
    let limit = normal.dot(edge.point + face * radius) - min(allowed, OF_RADIUS * radius);
    let [before, now] = [leg.start, mover.at].map(|at| limit - normal.dot(at));
    if now > max(LEEWAY, before + ALONG * leg.across.length()) && normal != Vec3::ZERO {
        let has_floor =
            !falls && floor_below(mover, &Contact { normal: -normal, ..edge }, rules.desc.snap_distance).is_some();
        return (!has_floor).then_some(Contact { normal, offset: min(limit, normal.dot(leg.start)), ..edge });
    }
    falls.then(|| hold(level(normal), edge))?
}
