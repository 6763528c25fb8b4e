//! The ledge guard: a barrier where the ground ends.

use super::mover::Mover;
use super::settle::{Landing, Leg, drop_by};
use super::support::Support;
use super::tread::{floor_below, nearest_ledge, outward};
use super::{Rules, TOUCH};
use crate::geometry::{Capsule, Contact};
use crate::math::{level, max, min, with_height};
use crate::record::RAY_GROUND;
use crate::scene::Neighbours;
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
/// The share of a shape's ball that is rolled, so that it is clear of the walls that the shape touches.
const OF_BALL: f32 = 0.8;

/// The plane within which a leg has to be made again, if it has gone too far out or over. It holds the leg's start.
pub(super) fn barrier(mover: &mut Mover, leg: &Leg, landing: &Landing) -> Option<Contact> {
    if mover.rules.shape.is_none() {
        return round_barrier(mover, leg, landing);
    }
    let falls = matches!(landing, Landing::Nothing(_));
    axis_barrier(mover, leg).or_else(|| falls.then(|| round_barrier(mover, leg, &Landing::Nothing(None)))?)
}

/// A shape could hang from a ledge by its last corner. So it is held where its ball would be, if that rolled on the
/// ground under its axis.
pub(super) fn axis_barrier(mover: &mut Mover, leg: &Leg) -> Option<Contact> {
    if leg.across == Vec2::ZERO {
        return None;
    }
    let (rules, at, parts) = (mover.rules, mover.at, mover.probe.take_parts());
    let neighbours = mover.probe.filter.neighbours;
    if neighbours == Neighbours::Fenced && mover.probe.filter.ridden == 0 {
        mover.probe.filter.neighbours = Neighbours::None;
    }
    mover.probe.set_capsule(Capsule { radius: OF_BALL * rules.capsule.radius, length: 0.0 });
    mover.at = leg.start;
    let ground = lower_ball(mover, rules.ball_drop());
    // Between the legs of a shape, it may be inside what the shape is clear of.
    let barrier = ground.filter(|ground| ground.gap(mover.at) > -rules.desc.skin).and_then(|ground| {
        let (start, slope) = (mover.at, level(at - leg.start).length() * rules.steepest_gradient);
        mover.at = at.with_y(start.y + slope + max(0.0, at.y - leg.start.y));
        let reach = mover.at.y - start.y + slope + rules.desc.snap_distance + TOUCH;
        let landing = match lower_ball(mover, reach) {
            Some(contact) => Landing::On(Support { on_edge: !mover.is_floor(&contact), ..Support::on_face(&contact) }),
            None => Landing::Nothing(None),
        };
        if matches!(landing, Landing::On(Support { contact, .. }) if contact.gap(mover.at) < -rules.desc.skin) {
            return None;
        }
        round_barrier(mover, &Leg { from: &Support::on_face(&ground), start, ..*leg }, &landing)
    });
    (mover.at, mover.probe.filter.neighbours) = (at, neighbours);
    mover.probe.set_capsule(rules.capsule);
    mover.probe.put_parts(parts);
    barrier
}

/// What it comes down on. A wall that it also touches is no ledge.
fn lower_ball(mover: &mut Mover, distance: f32) -> Option<Contact> {
    let hit = drop_by(mover, RAY_GROUND, distance)?;
    let planes = std::mem::take(&mut mover.planes);
    mover.find_planes();
    let touched = std::mem::replace(&mut mover.planes, planes).into_iter().map(|plane| plane.contact);
    touched.reduce(|best, other| if other.normal.y > best.normal.y { other } else { best }).or(Some(hit))
}

fn round_barrier(mover: &mut Mover, leg: &Leg, landing: &Landing) -> Option<Contact> {
    // Through the leg's start: along the edge if the leg goes out over that, or else square to the leg.
    let hold = |inward: Vec2, edge: Contact| {
        let against = inward.dot(leg.across) < -ALONG * inward.length() * leg.across.length();
        let normal = with_height(if against { inward } else { -leg.across }.normalize_or_zero(), 0.0);
        Some(Contact { normal, offset: normal.dot(leg.start), ..edge })
    };
    let (edge, falls) = match *landing {
        Landing::Nothing(None) => return hold(level(leg.from.tread.point - leg.start), leg.from.contact),
        Landing::Nothing(Some(contact)) => (contact, true),
        Landing::On(Support { contact, on_edge: true, .. }) => (contact, false),
        _ => return None,
    };
    let (rules, at, snap) = (mover.rules, mover.at, mover.rules.desc.snap_distance);
    let is_passed = |limit: &Contact| limit.gap(at) < min(-LEEWAY, limit.gap(leg.start) - ALONG * leg.across.length());
    if !falls && (!is_passed(&limit_of(rules, &edge)) || floor_below(mover, &edge, snap).is_some()) {
        return None;
    }
    // Where a cliff's edge steps or bends, the base rests on a corner while a lower ledge is nearer its axis.
    let limit = limit_of(rules, &nearest_ledge(mover, &edge, snap).unwrap_or(edge));
    if is_passed(&limit) && limit.gap(leg.start + with_height(leg.across, 0.0)) < 0.0 {
        return Some(Contact { offset: min(limit.offset, limit.normal.dot(leg.start)), ..limit });
    }
    (falls || is_passed(&limit)).then(|| hold(level(limit.normal), edge))?
}

/// The upright plane that its axis may not pass, beyond a ledge. Over the floor the plane has no normal.
fn limit_of(rules: &Rules, ledge: &Contact) -> Contact {
    let (radius, perch) = (rules.capsule.radius, rules.desc.perch_radius);
    let allowed = if perch < 0.0 { OF_STEEP * rules.steep_overhang() } else { OF_PERCH * perch };
    let face = if rules.is_walkable(ledge.face) { ledge.face } else { Vec3::Y };
    let normal = -with_height(outward(&Contact { face, ..*ledge }), 0.0);
    // On a floor that slopes down to the ledge, the axis is already past what the base touches.
    let lead = max(0.0, -normal.dot(face)) * radius;
    Contact { normal, offset: normal.dot(ledge.point) - lead - min(allowed, OF_RADIUS * radius), ..*ledge }
}
