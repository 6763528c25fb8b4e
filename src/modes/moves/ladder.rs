//! Ladders. Any solid will do, tilted or made of rungs: it is climbed along the plane of its front.

use super::mantle;
use super::tick::Tick;
use crate::collide::{CLEARANCE, Edge, Request};
use crate::geometry::{BodyParts, Capsule, Contact};
use crate::math::{Frame, max, min};
use crate::record::*;
use crate::scene::{Placed, Query};
use glam::{Vec2, Vec3};

/// Metres from its body within which it takes hold of a ladder, and within which it keeps hold or finds one behind it.
const MOUNT_REACH: f32 = 0.05;
pub(super) const REACH: f32 = 0.5;
/// The cosine of the widest angle from head-on at which it mounts: 55°.
const MOUNT_ANGLE: f32 = 0.57;
/// The sines of the wish's angle from head-on up to which it only climbs, and from which it only goes sideways: 30° and
/// 72°. Without the first, a camera that is a little off would take it off the side.
const ONLY_CLIMBS: f32 = 0.5;
const ONLY_SIDLES: f32 = 0.95;
/// Per second: how fast it is drawn to its place in front of a ladder, and turns with one that bends.
const SETTLING: f32 = 8.0;
/// In radii, by how much the ladder that it holds counts as nearer, so that it does not waver between two.
const LOYALTY: f32 = 0.1;
/// The share of its height by which a ladder or its rails may rise above a landing, and still be climbed over.
const MOST_RISE: f32 = 2.0 / 3.0;
/// Metres between two points on it, below which they give no direction.
const LEAST_SPAN: f32 = 0.01;

/// A ladder as it is round the character.
#[derive(Clone, Copy)]
pub(super) struct Ladder {
    collider: u64,
    /// Out of its plane, up that, and level along it.
    normal: Vec3,
    upward: Vec3,
    side: Vec3,
    /// Metres between the plane and the body.
    gap: f32,
    /// Its nearest points to the head and to below the feet, and how far along `upward` those are from the middle.
    hands: Vec3,
    above: f32,
    below: f32,
    /// How far it goes along `side` from the character's axis, each way, up to about a radius.
    edges: [f32; 2],
}

impl Ladder {
    pub fn outward(&self) -> Vec3 {
        self.side.cross(Vec3::Y)
    }

    pub fn collider(&self) -> u64 {
        self.collider
    }
}

/// The nearest point of any ladder to a query's body, among those that are `wanted`.
fn nearest(tick: &mut Tick, query: &Query, wanted: impl Fn(&Contact) -> bool) -> Option<Contact> {
    let (controller, any_wall) = (&*tick.controller, tick.moves.forced == MODE_LADDER);
    let is_ladder = |placed: &Placed| {
        (placed.has(COLLIDER_LADDER) || any_wall && !placed.has(COLLIDER_NEVER_GRAB))
            && placed.blocks(controller.rules.desc.mask)
            && !controller.ignored().contains(&placed.id)
    };
    let (mut nearest, held) = (None::<Contact>, tick.moves.grip.collider);
    let nearness = |contact: &Contact| {
        contact.offset + if contact.source.id == held { LOYALTY * controller.rules.capsule.radius } else { 0.0 }
    };
    query.pieces(tick.context.scene, is_ladder, &mut tick.scratch.workspace, |contact| {
        if wanted(&contact) && nearest.is_none_or(|other| nearness(&contact) > nearness(&other)) {
            nearest = Some(contact);
        }
    });
    nearest
}

/// The same for the character's own body, within `reach` of that.
fn nearest_to_body(tick: &mut Tick, reach: f32, wanted: impl Fn(&Contact) -> bool) -> Option<Contact> {
    let rules = &tick.controller.rules;
    let mut parts: BodyParts = rules.parts(tick.controller.axes_in_frame()).collect();
    for part in &mut parts {
        (part.skin, part.bounds) = (part.skin + reach, part.bounds.grown(Vec3::splat(part.skin + reach)));
    }
    let capsule = Capsule { radius: rules.capsule.radius + reach, ..rules.capsule };
    nearest(tick, &Query { frame: tick.frame, capsule, parts: &parts, filter: QueryFilter::default() }, wanted)
}

/// Finds its plane from the nearest points to four places round the body, which are far enough apart to see past rungs
/// and rails. `guess` is roughly its normal, and it is looked at this many `radii` to each side. The
/// normal goes the share `trust` of the way from the guess to what is found.
fn survey(tick: &mut Tick, guess: Vec3, radii: f32, trust: f32) -> Option<Ladder> {
    let rules = &tick.controller.rules;
    let (radius, half, middle) =
        (rules.capsule.radius, 0.5 * rules.height, Vec3::Y * rules.over_feet(0.5 * rules.height));
    let side = Vec3::Y.cross(guess).try_normalize()?;
    let (upward, outward) = (guess.cross(side), side.cross(Vec3::Y));
    let spread = max(radii * radius, tick.moves.desc.ladder_speed * tick.context.dt);
    let capsule = Capsule { radius: tick.extent(-outward) + REACH + 2.0 * (radius + half), length: 0.0 };
    let mut sample = |offset: Vec3| {
        let from = middle + guess * radius + offset;
        let frame = Frame { origin: tick.frame.point_to_world(from), ..tick.frame };
        // A floor, or the far side of a shaft, is not its front.
        let is_in_front = |contact: &Contact| {
            let front = if contact.source.flags & COLLIDER_LADDER != 0 { guess } else { outward };
            contact.normal.dot(front) > 0.05 && (contact.triangle == NO_TRIANGLE || contact.face.y.abs() < 0.85)
        };
        let contact =
            nearest(tick, &Query { frame, capsule, parts: &[], filter: QueryFilter::default() }, is_in_front)?;
        Some((contact.point + from, contact.source.id))
    };
    let ((high, collider), (low, _)) = (sample(upward * half)?, sample(upward * -(half + radius))?);
    let ((left, _), (right, _)) = (sample(side * -spread)?, sample(side * spread)?);

    let span = |way: Vec3, usual: Vec3| if way.dot(usual) > LEAST_SPAN { way } else { usual };
    let normal = span(right - left, side).cross(span(high - low, upward)).normalize_or(guess);
    let normal = if normal.dot(outward) > 0.4 { guess.lerp(normal, trust).normalize() } else { guess };
    let side = Vec3::Y.cross(normal).try_normalize()?;
    let (upward, front) = (normal.cross(side), [high, low, left, right].map(|point| point.dot(normal)));
    Some(Ladder {
        collider,
        normal,
        upward,
        side,
        gap: -front.into_iter().fold(f32::MIN, max) - tick.extent(-normal),
        hands: high,
        above: (high - middle).dot(upward),
        below: (low - middle).dot(upward),
        edges: [min(left.dot(side), right.dot(side)), max(left.dot(side), right.dot(side))],
    })
}

/// For a guess that may be far out. From off a corner it is looked at from either side, and its front is the wider.
fn survey_afresh(tick: &mut Tick, guess: Vec3) -> Option<Ladder> {
    let (side, width) = (Vec3::Y.cross(guess), |ladder: &Ladder| ladder.edges[1] - ladder.edges[0]);
    let views = [guess, guess + side, guess - side].map(|view| survey(tick, view.normalize(), 3.0, 1.0));
    let widest = views.into_iter().flatten().reduce(|a, b| if width(&b) > width(&a) + LEAST_SPAN { b } else { a })?;
    survey(tick, widest.normal, 1.0, 1.0)
}

/// Whether its hands can reach it: it is in front of it, and not wholly under its end.
fn is_in_reach(tick: &Tick, ladder: &Ladder) -> bool {
    let rules = &tick.controller.rules;
    let beside = max(ladder.edges[0], -ladder.edges[1]);
    ladder.gap < REACH
        && beside < rules.capsule.radius
        && ladder.below < 0.4 * rules.height
        && ladder.above > -rules.height
}

/// The ladder that it wishes into.
pub(super) fn ahead(tick: &mut Tick) -> Option<Ladder> {
    let (heading, rules) = (tick.heading(MODE_LADDER)?, &tick.controller.rules);
    let lowest = if tick.controller.is_grounded() { rules.over_feet(rules.desc.step_height) } else { f32::MIN };
    let opposes = |contact: &Contact| contact.normal.with_y(0.0).dot(heading) < -0.3;
    let contact = nearest_to_body(tick, MOUNT_REACH, opposes)?;
    let ladder = survey_afresh(tick, contact.normal.with_y(0.0).try_normalize()?)?;
    let is_steep = !tick.controller.rules.is_walkable(ladder.normal) && ladder.hands.y > lowest;
    (is_steep && -ladder.outward().dot(heading) > MOUNT_ANGLE && is_in_reach(tick, &ladder)).then_some(ladder)
}

pub(super) fn has_walked_off(tick: &Tick) -> bool {
    tick.moves.was_grounded && !tick.controller.is_grounded() && !tick.controller.motion.control.rising
}

/// The ladder over whose top it has walked, or would but for the ledge guard.
pub(super) fn underfoot(tick: &mut Tick) -> Option<Ladder> {
    if !(has_walked_off(tick) || u32::from(tick.controller.motion.blocked_by) == BLOCKED_LEDGE_GUARD) {
        return None;
    }
    let heading = tick.heading(MODE_NONE)?;
    nearest_to_body(tick, REACH, |_| true)?;
    let ladder = survey_afresh(tick, heading)?;
    let (radius, height) = (tick.controller.rules.capsule.radius, tick.controller.rules.height);
    let is_over = max(ladder.edges[0], -ladder.edges[1]) < 0.5 * radius;
    // Its rails may go on upwards.
    let is_under = ladder.above < 0.0 || ladder.below < -0.5 * height - 0.25 * radius;
    let leads_down = is_under && ladder.outward().dot(heading) > MOUNT_ANGLE;
    (is_over && leads_down && is_in_reach(tick, &ladder) && has_way_down(tick, &ladder)).then_some(ladder)
}

/// Whether it could climb down by more than a step. A floor that is sooner in the way would only put it off again.
fn has_way_down(tick: &mut Tick, ladder: &Ladder) -> bool {
    let rules = &tick.controller.rules;
    // A round base has sunk over the edge by now.
    let (sunk, step) = (0.5 * rules.capsule.radius, rules.desc.step_height);
    let place = ladder.normal * (CLEARANCE - ladder.gap) + ladder.upward * sunk;
    !tick.hands().lands(place, ladder.upward * -(sunk + step))
}

/// The share of such a correction that is made in this tick.
fn settling(tick: &Tick) -> f32 {
    min(SETTLING * tick.context.dt, 0.3)
}

/// The ladder that it is on, if it is still there.
pub(super) fn held(tick: &mut Tick) -> Option<Ladder> {
    let guess = tick.grip_normal()?;
    // Where two ladders meet, each answer could otherwise lead to the other.
    survey(tick, guess, 1.0, settling(tick)).filter(|ladder| is_in_reach(tick, ladder))
}

pub(super) fn hold(tick: &mut Tick, ladder: &Ladder) {
    tick.hold(MODE_LADDER, ladder.collider, ladder.hands, ladder.normal);
}

/// Metres per second at which it can climb this one.
fn top_speed(tick: &Tick, ladder: &Ladder) -> f32 {
    let scale = tick.context.scene.colliders.get(ladder.collider).map_or(1.0, |placed| placed.desc.speed_scale);
    min(tick.moves.desc.ladder_speed * scale, LIMITS.speed)
}

/// Its wish along `side` and `upward`. Into the ladder is up, and away from it is down.
pub(super) fn wish(tick: &Tick, ladder: &Ladder) -> Vec2 {
    let level = Vec2::new(tick.wish.dot(ladder.side), -tick.wish.dot(ladder.outward()));
    let sidles = ((level.normalize_or_zero().x.abs() - ONLY_CLIMBS) / (ONLY_SIDLES - ONLY_CLIMBS)).clamp(0.0, 1.0);
    let way = Vec2::new(sidles.copysign(level.x), (1.0 - sidles * sidles).sqrt().copysign(level.y));
    (way * level.length() + Vec2::Y * tick.wish.y).clamp_length_max(top_speed(tick, ladder))
}

/// At its top, starts onto what is there. Returns whether there is a way.
pub(super) fn climb_off(tick: &mut Tick, ladder: &Ladder) -> bool {
    let (climb, outward, rules) = (wish(tick, ladder).y * tick.context.dt, ladder.outward(), &tick.controller.rules);
    if climb <= 0.0 {
        return false;
    }
    let (end, half, drop) = (ladder.hands.y - rules.over_feet(0.0), 0.5 * rules.height, MOST_RISE * rules.height);
    let is_at_end = ladder.above <= CLEARANCE;
    // Between rails that go on upwards, its top is where there are no more rungs.
    let (top, passed) = if is_at_end { (end, 0.0) } else { (half, climb) };
    let heights = [max(0.0, top - passed - 0.5 * rules.capsule.radius), top + half];
    let front = ladder.hands.dot(outward);
    let reach = max(-front - tick.extent(-outward), 0.0) + REACH;
    let mut hands = tick.hands();
    if !is_at_end && !hands.is_open(-outward, reach, [half, 2.0 * half]) {
        return false;
    }
    let found = hands.find(-outward, reach, heights, |hands, edge| hands.way_off_ladder(edge, drop)).or_else(|| {
        // Rails that are too close together to pass between are climbed over.
        let point = (outward * front).with_y(ladder.hands.y);
        let edge = is_at_end.then_some(Edge { point, normal: outward, height: end, collider: ladder.collider })?;
        Some((edge, hands.way_off_ladder(&edge, drop)?))
    });
    let speed = top_speed(tick, ladder);
    found.map(|(edge, way)| mantle::start(tick, MODE_MANTLE, &edge, way, speed)).is_some()
}

/// At its side, the velocity with which it steps onto a floor there, if it wishes to and there is one.
pub(super) fn step_aside(tick: &mut Tick, ladder: &Ladder) -> Option<Vec3> {
    let (wish, rules) = (wish(tick, ladder), &tick.controller.rules);
    let room = if wish.x < 0.0 { -ladder.edges[0] } else { ladder.edges[1] };
    let (way, step) = (ladder.side * wish.x.signum(), max(rules.desc.step_height, CLEARANCE));
    let over = way * (1.5 * rules.capsule.radius) + Vec3::Y * rules.over_feet(0.0);
    let is_at_side = wish.x != 0.0 && wish.y.abs() < 0.01 * wish.x.abs() && room < CLEARANCE;
    (is_at_side && tick.hands().has_floor(over, step)).then_some(ladder.side * wish.x)
}

pub(super) fn request(tick: &Tick, ladder: &Ladder) -> Request {
    let (dt, [left, right]) = (tick.context.dt, ladder.edges);
    let (wish, most) = (wish(tick, ladder) * dt, top_speed(tick, ladder) * dt);
    // Past the top or a side it is drawn back to where there is something to hold.
    let centring = max(left, min(0.0, right)) * settling(tick);
    let aside = (max(min(left, 0.0), min(wish.x, max(right, 0.0))) + centring).clamp(-most, most);
    let headroom = max(ladder.above, ladder.above * settling(tick));
    let way = ladder.side * aside + ladder.upward * max(min(wish.y, headroom), -most);
    // It backs off only to get past something. At rest, a ladder that looks nearer from close by would shake it.
    let closing = ladder.normal * ((CLEARANCE - ladder.gap) * settling(tick)).clamp(-most, min(way.length(), most));
    tick.request(way + closing, tick.rate_of(way), Tick::facing(ladder.outward()))
}

/// Whether its move has taken it down to a floor. One that it is climbing down from is behind the ladder's plane.
pub(super) fn is_at_foot(tick: &Tick, ladder: &Ladder) -> bool {
    wish(tick, ladder).y < 0.0 && ladder.gap > -CLEARANCE && tick.has_met_floor()
}
