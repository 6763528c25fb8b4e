//! Crawling a given distance: in long glides where the surface is flat, and in short steps where it turns.

use super::heading::{Blockers, Track, Wish};
use super::hold::{OVERLAP, ROUNDING, Sphere, is_face};
use super::{FEEL, STEP, TOUCH};
use crate::geometry::{Contact, Source};
use crate::math::{max, min};
use crate::record::RAY_MOVE;
use glam::Vec3;

/// The tangent of the turn for which a step along a track is sized.
const WIDEST_TURN: f32 = 0.42;
/// A crawl that needs more steps than this ends early.
const MOST_STEPS: u32 = 4096;
/// Steps in a row that may get nowhere: each finds one more surface of a corner.
const MOST_STALLS: u32 = 5;
/// Within this share of its radius, it is at the end of a track.
const ARRIVED: f32 = 0.01;

/// What a crawl did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crawled {
    pub distance: f32,
    /// Of its last step.
    pub direction: Vec3,
}

impl Sphere<'_> {
    pub fn has_arrived(&self, track: &Track) -> bool {
        (track.to - self.centre()).as_vec3().length() <= ARRIVED * self.radius
    }

    /// Metres that it took to crawl to the end of a track, if it got there within `longest`.
    pub fn travel(&mut self, track: &Track, longest: f32) -> Option<f32> {
        let crawled = self.crawl_until(&Wish::Track(*track), longest, longest + ARRIVED * self.radius);
        self.has_arrived(track).then_some(crawled.distance)
    }

    /// Crawls until it has gone `distance` or can go no farther.
    pub fn crawl(&mut self, wish: &Wish, distance: f32) -> Crawled {
        self.crawl_until(wish, distance, f32::INFINITY)
    }

    /// It also gives up on a track whose end it can no longer reach within `hope` metres.
    fn crawl_until(&mut self, wish: &Wish, distance: f32, hope: f32) -> Crawled {
        let (mut crawled, mut blockers, mut stalls) = (Crawled::default(), Blockers::new(), 0);
        let mut step = STEP * self.radius;
        for _ in 0..MOST_STEPS {
            let (mut length, start) = (distance - crawled.distance, self.centre());
            if let Wish::Track(track) = wish {
                let left = (track.to - start).as_vec3().length();
                if left <= ARRIVED * self.radius || crawled.distance + left > hope || track.has_lost(start) {
                    break;
                }
                length = min(length, left);
            }
            let Some(support) = self.support.filter(|_| length > 1e-4 * min(distance, self.radius)) else { break };
            let Some(direction) = self.choose(wish, support, &blockers) else { break };
            let before = self.support.unwrap_or(support);
            let blocker = self.advance(wish, direction, length, step);
            let went = (self.centre() - start).as_vec3().length();
            if let (Wish::Track(_), Some(now)) = (wish, self.support) {
                // Along an edge, unlike over it, the normal turns slowly.
                let turn = if is_face(&before) { went / self.radius } else { before.normal.distance(now.normal) };
                step = (WIDEST_TURN * went / max(turn, 1e-6)).clamp(STEP * self.radius, self.radius);
            }
            crawled.distance += went;
            if went > min(0.5 * length, TOUCH * self.radius) {
                (crawled.direction, stalls) = (direction, 0);
                blockers.clear();
            } else {
                stalls += 1;
            }
            if stalls > MOST_STALLS || blocker.is_some_and(|blocker| blockers.try_push(blocker).is_err()) {
                break;
            }
        }
        crawled
    }

    /// One glide, or one step of up to `step` metres. Returns what stopped it.
    #[inline]
    fn advance(&mut self, wish: &Wish, direction: Vec3, length: f32, step: f32) -> Option<Contact> {
        let support = self.support?;
        let stride = min(length, self.radius);
        let mut known = self.known_ahead(direction);
        if known < stride {
            let goal = match wish {
                Wish::Track(track) => self.probe.frame.vector_to_local((track.to - self.centre()).as_vec3()),
                _ => direction * length,
            };
            self.look_ahead(direction * stride, goal);
            known = max(stride, self.known_ahead(direction));
        }
        // A track has no ridge to stop at, so a glide may end beyond a gentle bend. Off its plane, the way curves.
        let (reach, may_bend) = match wish {
            Wish::Track(track) => (if track.is_on(self.centre(), TOUCH * self.radius) { known } else { stride }, true),
            _ => (known, false),
        };
        if is_face(&support)
            && let Ok(blocker) = self.glide(support, direction, min(length, reach), may_bend)
        {
            return blocker;
        }

        let (start, axes) = (self.centre(), self.axes);
        let (mut delta, short) = (direction * min(length, step), STEP * self.radius);
        for attempt in 0.. {
            let stepped = self.step(support, delta);
            let shorter = match (stepped, wish, self.support) {
                (Ok(_), Wish::World(wish), Some(now)) if attempt < 3 => {
                    short_of_ridge(*wish, support.normal, now.normal, delta, attempt == 2)
                }
                (Err(()), ..) if attempt == 0 && min(length, step) > short => Some(direction * short),
                _ => None,
            };
            if let (Ok(blocker), None) = (stepped, shorter) {
                return blocker;
            }
            self.jump_to(start);
            self.feel_again();
            (self.support, self.axes) = (Some(support), axes);
            let Some(shorter) = shorter else { break };
            delta = shorter;
        }
        // There is nothing to hold beyond this, as at the rim of a one-sided plate. That is a wall to it.
        let rim = support.face - support.normal * support.normal.dot(support.face);
        let normal = if rim.dot(direction) < -0.01 { rim.normalize() } else { -direction };
        Some(Contact { normal, source: Source::default(), ..support })
    }

    /// Goes straight for as long as the support stays flat under it. `Err` if that is no way at all.
    /// The support is checked at each radius, since a narrower gap cannot drop it.
    #[inline]
    fn glide(&mut self, support: Contact, direction: Vec3, length: f32, may_bend: bool) -> Result<Option<Contact>, ()> {
        let (from, delta) = (self.at, direction * length);
        let hit = self.probe.sweep(RAY_MOVE, from, delta);
        let share = hit.map_or(1.0, |(share, _)| share);
        let (radius, checks) = (self.radius, (share * length / self.radius) as u32 + 1);
        let place = |check: u32| from + direction * min(check as f32 * radius, share * length);
        let (mut reached, mut under) = (0, support);
        while reached < checks {
            self.at = place(reached + 1);
            let is_plain = |source| self.can_crawl(&Contact { source, ..support });
            if reached + 1 < checks
                && self.probe.face_under(self.at, support.normal, TOUCH * radius).is_some_and(is_plain)
            {
                reached += 1;
                continue;
            }
            self.find_near(FEEL * radius);
            if self.depth() >= OVERLAP * radius {
                break;
            }
            let is_flat = |contact: &&Contact| {
                contact.gap(self.at) < TOUCH * radius
                    && is_face(contact)
                    && contact.normal.distance_squared(support.normal) < 1e-7
                    && self.can_crawl(contact)
            };
            match self.near.iter().find(is_flat).copied() {
                Some(contact) => (reached, under) = (reached + 1, contact),
                None if may_bend && self.settle(under.normal) => {
                    return Ok(hit.filter(|_| reached + 1 == checks).map(|(_, contact)| contact));
                }
                None => break,
            }
        }
        self.at = place(reached);
        if reached == 0 {
            return Err(());
        }
        self.take(under);
        if reached < checks {
            self.feel_again();
        }
        if reached < checks || hit.is_some() || self.depth() > ROUNDING * radius {
            self.settle(under.normal);
        }
        Ok(hit.filter(|_| reached == checks).map(|(_, contact)| contact))
    }

    /// Goes along the tangent, and comes back down to the surface. `Err` if there is none to come back to.
    #[inline]
    fn step(&mut self, support: Contact, delta: Vec3) -> Result<Option<Contact>, ()> {
        let hit = self.probe.sweep(RAY_MOVE, self.at, delta);
        self.at += delta * hit.map_or(1.0, |(share, _)| share);
        self.feel_again();
        // Only a one-sided face, passed from behind, can be this deep in it.
        if self.depth() > OVERLAP * self.radius + self.probe.filter.skin {
            return (self.escape().is_ok() && self.attach(self.radius)).then_some(None).ok_or(());
        }
        self.settle(support.normal).then_some(hit.map(|(_, contact)| contact)).ok_or(())
    }
}

/// If a step took the normal past the ridge where the wish changes sides, the step that ends on that ridge.
/// With `give_up`, the step along it.
fn short_of_ridge(wish: Vec3, before: Vec3, after: Vec3, delta: Vec3, give_up: bool) -> Option<Vec3> {
    let axis = before.cross(after);
    if axis.length_squared() < 1e-8 {
        return None;
    }
    let axis = axis.normalize();
    let over = axis.cross(before);
    let (pull_before, pull_after) = (max(0.0, wish.dot(over)), wish.dot(axis.cross(after)));
    (pull_after < -1e-4 && delta.dot(over) > 0.0).then(|| {
        let share = if give_up { 0.0 } else { pull_before / (pull_before - pull_after) };
        delta - over * (delta.dot(over) * (1.0 - share))
    })
}
