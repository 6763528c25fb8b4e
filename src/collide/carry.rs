//! Going with a reference frame, among colliders that each move in their own way.
//!
//! Each collider is swept in its own frame, where it stands still, so speed that they share costs nothing and a thin
//! fast door cannot pass through. What is met limits where the capsule may end, and it ends as near to where its frame
//! would take it as all the limits allow.

use super::mover::Mover;
use crate::geometry::Contact;
use crate::math::{HalfSpace, max, min, project_3d};
use crate::record::{LIMITS, RAY_PUSH};
use crate::scene::{Placed, Platform};
use arrayvec::ArrayVec;
use glam::{DVec3, Quat, Vec3};

/// A turning leg is followed in pieces of at most this sine of half the angle.
const PIECE_OF_TURN: f64 = 0.05;
/// A contact's plane stands for a curved surface only near by. So a piece is halved, down to this share of the legs,
/// until it turns the capsule aside by no more than this share of its radius.
const LEAST_SHARE: f32 = 1.0 / 256.0;
const MOST_ASIDE: f32 = 0.25;
/// Metres by which two things may differ and still move as one. It is the rounding of their poses.
const AS_ONE: f32 = 1e-5;
/// The most planes that one piece obeys.
const MAX_LIMITS: usize = 12;
/// How often the least overlap with a crushing collider is halved in the search for it.
const HALVINGS: usize = 14;

/// What a capsule goes with, and what can be in its way.
#[derive(Clone, Copy)]
pub(crate) struct Carry<'a> {
    /// It goes with this collider's last leg, and by `extra` besides.
    pub platform: Option<&'a Platform>,
    pub extra: DVec3,
    /// Colliders whose last leg was made after this round are moving.
    pub seen: u64,
    /// Otherwise it passes through those.
    pub is_pushed: bool,
}

/// A share of the legs, and where the lower centre starts it and would end it.
#[derive(Clone, Copy)]
struct Piece {
    shares: [f32; 2],
    from: DVec3,
    wanted: DVec3,
}

/// A limit on how far it is turned aside from where it would end.
struct Limit {
    plane: HalfSpace<Vec3>,
    /// The moving collider that set it, or 0; and the metres that this goes, as the frame sees it.
    pusher: u64,
    travel: f32,
    /// Metres by which there was no room to obey it.
    let_in: f32,
}

type Limits = ArrayVec<Limit, MAX_LIMITS>;

/// Returns how far the capsule goes, and the id of any collider that goes deep into it, or 0. A fast one can be out
/// on the other side before recovery could notice it. `movers` is a buffer.
pub(crate) fn carry(mover: &mut Mover, carry: Carry, movers: &mut Vec<u64>) -> (DVec3, u64) {
    let (start, colliders) = (mover.probe.frame.origin, &mover.probe.scene.colliders);
    let travel = |at: DVec3, shares: [f32; 2]| {
        let [from, to] = shares.map(|share| carry.platform.map(|platform| platform.pose_at(share)));
        let carried = from.zip(to).map_or(DVec3::ZERO, |(from, to)| from.travel(&to, at));
        (carried + carry.extra * f64::from(shares[1] - shares[0])).clamp_length_max(LIMITS.length.into())
    };
    find_movers(mover, &carry, start, travel(start, [0.0, 1.0]), movers);
    let turn = |platform: Platform| platform.leg.from.turn_to(&platform.pose).xyz().length();
    let turning =
        movers.iter().filter_map(|&id| colliders.get(id)).map(Placed::platform).chain(carry.platform.copied());
    let pieces = (turning.map(turn).fold(0.0, f64::max) / PIECE_OF_TURN) as u32 + 1;
    let (longest, most_aside) =
        (1.0 / pieces.next_power_of_two() as f32, f64::from(MOST_ASIDE * mover.rules.capsule.radius));

    let (mut at, mut done, mut share) = (start, 0.0, longest);
    let (mut limits, mut let_in, mut crusher) = (Limits::new(), 0.0, 0);
    while done < 1.0 {
        let shares = [done, min(done + share, 1.0)];
        let mut wanted = travel(at, shares);
        if let Some(axis) = mover.rules.locked_axis.map(|axis| axis.as_dvec3()) {
            wanted -= axis * axis.dot(wanted);
        }
        let went = solve(mover, &carry, Piece { shares, from: at, wanted }, movers, &mut limits);
        let aside = went.distance(wanted);
        if aside > most_aside && share > LEAST_SHARE {
            share *= 0.5;
        } else {
            (at, done) = (at + went, shares[1]);
            if let Some(limit) = limits.iter().find(|limit| limit.let_in > 0.0) {
                (let_in, crusher) = (let_in + limit.let_in, limit.pusher);
            }
            share = min(if 2.0 * aside < most_aside { 2.0 * share } else { share }, longest);
        }
    }
    (at - start, if let_in > 0.5 * mover.rules.capsule.radius { crusher } else { 0 })
}

fn find_movers(mover: &mut Mover, carry: &Carry, from: DVec3, travel: DVec3, movers: &mut Vec<u64>) {
    movers.clear();
    if carry.is_pushed {
        let (body, probe) = (mover.probe.body(), &mut mover.probe);
        probe.frame.origin = from;
        let (region, filter, colliders) = (probe.frame.box_to_world(body), probe.filter, &probe.scene.colliders);
        probe.movers_through(&region.swept(travel), carry.seen, |it| {
            movers.extend((!filter.outweighs(it, colliders)).then_some(it.id));
        });
    }
}

/// The displacement for one piece. If that is the whole way, `movers` already holds those along it.
fn solve(mover: &mut Mover, carry: &Carry, piece: Piece, movers: &mut Vec<u64>, limits: &mut Limits) -> DVec3 {
    let mut aside = Vec3::ZERO;
    limits.clear();
    loop {
        let travel = piece.wanted + aside.as_dvec3();
        if !(piece.shares == [0.0, 1.0] && limits.is_empty()) {
            find_movers(mover, carry, piece.from, travel, movers);
        }
        let colliders = &mover.probe.scene.colliders;
        let obeyed = |&&id: &&u64| !limits.iter().any(|limit| limit.let_in > 0.0 && limit.pusher == id);
        let fixed = meet(mover, None, carry.seen, &piece, aside);
        let free_share = fixed.as_ref().map_or(1.0, |&(time, _)| time);
        let pushers = movers.iter().filter(obeyed).filter_map(|&id| colliders.get(id));
        let met = pushers.filter_map(|pusher| meet(mover, Some(&pusher.platform()), carry.seen, &piece, aside));
        let Some((_, limit)) = met.chain(fixed).reduce(|first, other| if other.0 <= first.0 { other } else { first })
        else {
            return travel;
        };
        if limits.try_push(limit).is_err() {
            return travel * f64::from(free_share);
        }
        aside = make_room(limits, mover.rules.capsule.radius).unwrap_or(-piece.wanted.as_vec3());
    }
}

/// The first plane of a moving collider, or else of all the rest, that it would cross; and the share of its way there.
fn meet(mover: &mut Mover, pusher: Option<&Platform>, seen: u64, piece: &Piece, aside: Vec3) -> Option<(f32, Limit)> {
    // Its way as the pusher sees it, laid out round the pusher as that is now.
    let (from, wanted, turn) = pusher.map_or((piece.from, piece.wanted, Quat::IDENTITY), |pusher| {
        let ([before, after], now) = (piece.shares.map(|share| pusher.pose_at(share)), pusher.pose);
        let (from, to) = (piece.from + before.travel(&now, piece.from), piece.from + piece.wanted);
        (from, to + after.travel(&now, to) - from, after.turn_to(&now).as_quat())
    });
    let frame = mover.probe.frame;
    let wanted = frame.vector_to_local(wanted.as_vec3().clamp_length_max(LIMITS.length));
    let delta = wanted + frame.vector_to_local(turn * aside);
    if delta.length_squared() < AS_ONE * AS_ONE && (pusher.is_some() || delta == Vec3::ZERO) {
        return None;
    }
    let filter = &mut mover.probe.filter;
    (filter.only, filter.moved_by) = pusher.map_or((0, seen), |pusher| (pusher.id, u64::MAX));
    (mover.probe.frame.origin, mover.at) = (from, Vec3::ZERO);
    mover.look_ahead(delta);
    mover.find_planes();

    // Overlap that it starts with is left to recovery.
    let shortfall = |contact: &Contact, way: Vec3| min(0.0, contact.gap(Vec3::ZERO)) - contact.gap(way);
    let rounding = AS_ONE * max(1.0, wanted.length());
    let touched = mover.planes.iter().map(|plane| plane.contact).find(|it| shortfall(it, delta) > rounding);
    let (time, contact) = touched.map(|it| (0.0, it)).or_else(|| mover.probe.sweep(RAY_PUSH, Vec3::ZERO, delta))?;
    let normal = frame.vector_to_world(
        mover.unlocked(frame.vector_to_local(turn.conjugate() * frame.vector_to_world(contact.normal))),
    );
    let plane = HalfSpace { normal, offset: shortfall(&contact, wanted) };
    let (pusher, travel) = (pusher.map_or(0, |pusher| pusher.id), wanted.length());
    Some((time, Limit { plane, pusher, travel, let_in: 0.0 }))
}

/// The least way aside that obeys the limits. While there is none, the pusher that goes fastest in the frame is let
/// in as little as will do. So a wall that the capsule travels with holds as a fixed one does.
fn make_room(limits: &mut Limits, radius: f32) -> Option<Vec3> {
    // The way out of a narrow wedge is long, and no way at all.
    let longest = limits.iter().fold(radius, |longest, limit| max(longest, 4.0 * limit.travel));
    let way = |limits: &Limits, pusher: u64, overlap: f32| {
        let eased = |limit: &Limit| HalfSpace {
            offset: limit.plane.offset - if limit.pusher == pusher { overlap } else { 0.0 },
            ..limit.plane
        };
        let planes: ArrayVec<_, MAX_LIMITS> = limits.iter().map(eased).collect();
        project_3d(Vec3::ZERO, &planes).filter(|aside| aside.length() <= longest)
    };
    if let Some(aside) = way(limits, 0, 0.0) {
        return Some(aside);
    }
    let mut pushers: ArrayVec<_, MAX_LIMITS> =
        limits.iter().filter(|limit| limit.pusher != 0).map(|limit| (limit.travel, limit.pusher)).collect();
    while let Some(&(_, pusher)) = pushers.iter().reduce(|first, other| if other.0 > first.0 { other } else { first }) {
        pushers.retain(|other| other.1 != pusher);
        let (mut too_little, mut enough) = (0.0, 2.0 * longest);
        let mut found = way(limits, pusher, enough);
        for _ in 0..if found.is_some() { HALVINGS } else { 0 } {
            let middle = 0.5 * (too_little + enough);
            match way(limits, pusher, middle) {
                Some(aside) => (enough, found) = (middle, Some(aside)),
                None => too_little = middle,
            }
        }
        for limit in limits.iter_mut().filter(|limit| limit.pusher == pusher) {
            (limit.plane.offset, limit.let_in) = (limit.plane.offset - enough, limit.let_in + enough);
        }
        if found.is_some() {
            return found;
        }
    }
    None
}
