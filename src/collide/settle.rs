//! Coming down onto the ground after going across the map.

use super::classify::find_support;
use super::hook::consult;
use super::mover::Mover;
use super::support::{Plane, Support, Tread};
use super::tread::floor_below;
use super::{AT_REST, ROUGH_NORMAL, STEP_SLACK, TOUCH};
use crate::geometry::{Contact, SINK};
use crate::math::{level, max, min, rise, with_height};
use crate::record::*;
use glam::{Vec2, Vec3};

/// Metres tried first. The ground is nearly always this close, and a longer sweep needs more geometry.
const SHORT_DROP: f32 = 0.025;
/// The most planes that it slips along on the way down.
const MAX_SLIPS: usize = 4;
/// The share, and the metres besides, by which slipping down into a crease may lengthen a move. More is a fall.
const SLIP_SHARE: f32 = 0.1;
const SLIP_REACH: f32 = 0.01;
/// The height of a normal above which rising would part flat feet from its plane: 6° from upright.
const PARTING: f32 = 0.1;
/// The cosine between the wish and the way up a surface above which it would only climb that again after a fall: 60°.
const UPHILL: f32 = 0.5;

pub(super) enum Landing {
    On(Support),
    /// No ground; with what it would have come down on, if anything.
    Nothing(Option<Contact>),
    /// It has gone up something that it would only slide back down. The normal is level, and points that way.
    Refused(Contact),
    /// Ground that turns away too sharply to follow.
    Launched,
}

/// A part of a walk that has been made across the map, and has yet to come down.
pub(super) struct Leg<'a> {
    /// The ground that steps and drops are measured from, and how many metres it has come since that.
    pub from: &'a Support,
    pub since: f32,
    pub start: Vec3,
    /// The move that was tried, and the wish of which that was the part not blocked.
    pub across: Vec2,
    pub wish: Vec2,
    /// The capsule has risen to get over an edge or a step.
    pub climbs: bool,
    /// What it has risen for is a step.
    pub lifted: bool,
}

impl<'a> Leg<'a> {
    /// One that followed no wish, and climbed nothing.
    pub fn drifted(from: &'a Support, start: Vec3, across: Vec2) -> Self {
        Self { from, since: 0.0, start, across, wish: Vec2::ZERO, climbs: false, lifted: false }
    }
}

/// Unless it lands, the capsule stays where it is.
#[inline]
pub(super) fn settle(mover: &mut Mover, leg: &Leg) -> Landing {
    let (top, rules, from) = (mover.at, mover.rules, &leg.from.tread);
    let kind = if leg.lifted { RAY_STEP_DOWN } else { RAY_GROUND };
    let slope_drop = (leg.since + level(top - leg.start).length()) * rules.steepest_gradient;
    let deepest = rules.desc.snap_distance + slope_drop + 2.0 * STEP_SLACK;
    let hover = if mover.has(CHARACTER_FLAT_FEET) { rules.capsule.radius } else { 0.0 };
    let risen = max(0.0, top.y - leg.start.y);
    let (short, reach) = (if leg.lifted { risen } else { 0.0 } + SHORT_DROP, deepest + hover + risen);
    let Some(contact) = drop_by(mover, kind, min(short, reach)).or_else(|| drop_by(mover, kind, reach)) else {
        return Landing::Nothing(None);
    };
    let mut landing = if mover.is_floor(&contact) && contact.normal.y > rules.least_ground_y + ROUGH_NORMAL {
        // In a hollow it may have ended a little sunk in. Anything deeper is for recovery, which sweeps.
        let sunk = -contact.gap(mover.at);
        if sunk > 0.0 && sunk < 2.0 * SINK && mover.outcome.flags & (STATE_CRUSHED | STATE_STUCK) == 0 {
            mover.at.y += sunk / contact.normal.y;
        }
        mover.planes.clear();
        Landing::On(Support::on_face(&contact))
    } else {
        slip(mover, leg, contact, top.y - reach)
    };
    if let Landing::On(support @ Support { tread: Tread { point, .. }, .. }) = &landing {
        let depth = min(-from.height_of(*point), from.point.y - point.y);
        // A shape's parts stand at different heights, and its drop is already no longer than it may be.
        // A wedge has no tread to measure to, and flat feet must not find one deeper than a round base would.
        let is_too_deep =
            if support.wedged { hover > 0.0 && leg.start.y - mover.at.y > deepest } else { depth > deepest };
        if is_too_deep && mover.at.y < leg.start.y && rules.shape.is_none() {
            landing = Landing::Nothing(Some(contact));
        } else if launches(mover, leg, support) {
            landing = Landing::Launched;
        }
    }
    if !matches!(landing, Landing::On(_)) || mover.at.distance_squared(top) < AT_REST * AT_REST {
        mover.at = top;
    }
    landing
}

/// Goes down to what is within `distance`, if anything is.
#[inline]
pub(super) fn drop_by(mover: &mut Mover, kind: u32, distance: f32) -> Option<Contact> {
    // The shortest stride onto a step has to find its edge, however little it overhangs that.
    let (time, contact) = mover.probe.sweep_cutting(AT_REST, kind, mover.at, Vec3::NEG_Y * distance)?;
    mover.at.y -= distance * time;
    Some(contact)
}

/// The drop has ended on an edge or on something steep. Unless that holds it, it slips on down, as far as `lowest`.
#[inline(never)]
fn slip(mover: &mut Mover, leg: &Leg, mut first: Contact, lowest: f32) -> Landing {
    let (dropped, mut latest, mut downhill, mut thrown_back) = (mover.at, first, Vec2::ZERO, false);
    // A wall may turn it away from a step that it wishes onto. It has not left that, or it would only land there again.
    let stays = leg.from.steep && leg.across != leg.wish && leg.wish != Vec2::ZERO;
    for slips in 0..MAX_SLIPS {
        let mut ways = [leg.across].into_iter().chain(stays.then_some(leg.wish));
        if let Some(support) = ways.find_map(|way| find_support(mover, Some(leg.from), way)) {
            let moved = level(mover.at - leg.start);
            let longest = leg.across.length() * (1.0 + SLIP_SHARE) + SLIP_REACH;
            let gains =
                [leg.wish, leg.across, mover.heading].iter().all(|way| way.dot(moved) >= min(0.0, way.dot(leg.across)));
            if slips == 0 || (gains && moved.length() <= longest) {
                return Landing::On(support);
            }
            // A fall would only bring it back to where it began.
            thrown_back = !gains && mover.at.y > leg.start.y - longest * mover.rules.steepest_gradient;
            break;
        }
        if slips == 0 && mover.hook.is_some() {
            mover.note(&first, HIT_WALL);
            if consult(mover, mover.velocity, false).1 {
                return Support::forced(&first).map_or(Landing::Nothing(Some(first)), Landing::On);
            }
        }
        mover.add_plane(latest);
        let (delta, _) = mover.constraints().project(Vec3::Y * min(0.0, lowest - mover.at.y));
        if slips == 0 {
            (downhill, first) = (level(delta).normalize_or_zero(), mover.planes[0].contact);
        }
        let Some((_, hit)) = mover.advance(RAY_GROUND, delta) else { break };
        latest = hit;
    }
    let uphill = -downhill.dot(leg.wish) > UPHILL * leg.wish.length();
    let climbed = (uphill || leg.climbs && downhill.dot(leg.across) < 0.0) && dropped.y > leg.start.y - TOUCH;
    if thrown_back || climbed {
        return Landing::Refused(Contact { normal: with_height(downhill, 0.0), ..first });
    }
    Landing::Nothing(Some(first))
}

#[inline]
fn launches(mover: &mut Mover, &Leg { from, across, .. }: &Leg, support: &Support) -> bool {
    let Some(cosine) = mover.rules.launch else { return false };
    let over_the_brow = support.on_edge && across.dot(level(support.contact.normal)) > 0.0;
    let beyond = over_the_brow.then(|| floor_below(mover, &support.contact, mover.rules.desc.snap_distance)).flatten();
    let ahead = beyond.map_or(support.tread.normal, |floor| floor.normal);
    ahead.dot(from.tread.normal) < cosine && rise(ahead, across) < rise(from.tread.normal, across)
}

/// With flat feet, rises from a ledge to where it would stand if the tread went on, but no higher than the edge,
/// nor by more than a step since `start`.
#[inline]
pub(super) fn level_feet(mover: &mut Mover, Support { contact, .. }: &Support, start: Vec3) {
    let (edge, normal, radius) = (contact.point, contact.face, mover.rules.capsule.radius);
    if !mover.has(CHARACTER_FLAT_FEET) || contact.on_face() || !mover.rules.is_walkable(normal) {
        return;
    }
    // In a crease with a slope it stays down. From above, it would seem to be stopped by nothing.
    let is_steep =
        |plane: &&Plane| plane.tread().is_none() || plane.contact.on_face() && !mover.is_floor(&plane.contact);
    let walls = mover.planes.iter().filter(is_steep).map(|plane| plane.contact.normal);
    if !walls
        .chain(mover.touches.iter().filter(|touch| touch.is(HIT_WALL)).map(|touch| touch.normal))
        .any(|normal| normal.y > PARTING)
    {
        let height = edge.y + min(radius, radius / normal.y + rise(normal, level(mover.at - edge)));
        let slope = level(mover.at - start).length() * mover.rules.steepest_gradient;
        let highest = start.y + slope + mover.rules.desc.step_height + STEP_SLACK;
        let lift = min(height, highest) - mover.at.y;
        // It must squeeze past nothing that would catch it on the way back down.
        if lift > 0.0 && drop_by(mover, RAY_STEP_UP, -lift).is_none() {
            mover.at.y += lift;
        }
    }
}

/// Brings it down from the air. Returns whether there was ground within the snap distance.
pub(crate) fn snap(mover: &mut Mover, velocity: Vec3) -> bool {
    mover.velocity = mover.probe.frame.vector_to_local(velocity);
    drop_to_ground(mover);
    mover.ground.is_some()
}

/// Lands from the frame's origin on ground within the snap distance, or stays there.
#[inline(never)]
pub(super) fn drop_to_ground(mover: &mut Mover) {
    let reach = mover.rules.desc.snap_distance + TOUCH;
    mover.look_ahead(Vec3::NEG_Y * reach);
    if mover.sees_ground && drop_by(mover, RAY_GROUND, reach).is_some() {
        mover.ground = find_support(mover, None, Vec2::ZERO);
    }
    match mover.ground {
        Some(ground) => {
            level_feet(mover, &ground, Vec3::ZERO);
            mover.outcome.impact = Some(ground.impact(mover.velocity));
        }
        None => mover.at = Vec3::ZERO,
    }
}
