//! Crawling a given distance: in long glides where the surface is flat, and in short steps where it turns.

use super::heading::{Blockers, Track, Wish};
use super::sphere::{OVERLAP, ROUNDING, Sphere, is_face};
use super::{FEEL, STEP, TOUCH};
use crate::geometry::{Contact, Source};
use crate::math::{Aabb, max, min};
use crate::record::RAY_MOVE;
use glam::Vec3;

/// The longest glide, in radii. Its support is checked at each radius, since a narrower gap cannot drop it.
const GLIDE: f32 = 8.0;
/// A crawl that needs more steps than this ends early.
const MOST_STEPS: u32 = 4096;
/// Steps in a row that may get nowhere: each finds one more surface of a corner.
const MOST_STALLS: u32 = 5;
/// Within this share of its radius, it is at the end of a track.
const ARRIVED: f32 = 0.01;

/// What a crawl did.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crawled {
    pub distance: f32,
    /// Of its last step.
    pub direction: Vec3,
}

impl Sphere<'_> {
    pub(super) fn has_arrived(&self, track: &Track) -> bool {
        (track.to - self.centre()).as_vec3().length() <= ARRIVED * self.radius
    }

    /// Metres that it took to crawl to the end of a track, if it got there within `longest`.
    pub fn travel(&mut self, track: &Track, longest: f32) -> Option<f32> {
        let crawled = self.crawl(&Wish::Track(*track), longest);
        self.has_arrived(track).then_some(crawled.distance)
    }

    /// Crawls until it has gone `distance` or can go no farther.
    pub(super) fn crawl(&mut self, wish: &Wish, distance: f32) -> Crawled {
        let (mut crawled, mut blockers, mut stalls) = (Crawled::default(), Blockers::new(), 0);
        for _ in 0..MOST_STEPS {
            let (mut length, start) = (distance - crawled.distance, self.centre());
            if let Wish::Track(track) = wish {
                if self.has_arrived(track) || track.has_lost(start) {
                    break;
                }
                length = min(length, (track.to - start).as_vec3().length());
            }
            let Some(support) = self.support.filter(|_| length > 1e-4 * min(distance, self.radius)) else { break };
            let Some(direction) = self.choose(wish, support, &blockers) else { break };
            let blocker = self.advance(wish, direction, length);
            let went = (self.centre() - start).as_vec3().length();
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

    /// One glide or step. Returns what stopped it.
    #[inline]
    fn advance(&mut self, wish: &Wish, direction: Vec3, length: f32) -> Option<Contact> {
        let support = self.support?;
        let is_straight = match wish {
            Wish::Track(track) => track.is_on(self.centre(), TOUCH * self.radius) || length < self.radius,
            _ => true,
        };
        if is_face(&support)
            && is_straight
            && let Ok(blocker) = self.glide(support, direction, min(length, GLIDE * self.radius))
        {
            return blocker;
        }

        let (start, axes) = (self.centre(), self.axes);
        let mut delta = direction * min(length, STEP * self.radius);
        for attempt in 0.. {
            let stepped = self.step(support, delta);
            let shorter = match (stepped, wish, self.support) {
                (Ok(_), Wish::World(wish), Some(now)) if attempt < 3 => {
                    short_of_ridge(*wish, support.normal, now.normal, delta, attempt == 2)
                }
                _ => None,
            };
            if let (Ok(blocker), None) = (stepped, shorter) {
                return blocker;
            }
            self.put_at(start);
            self.feel();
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
    #[inline]
    fn glide(&mut self, support: Contact, direction: Vec3, length: f32) -> Result<Option<Contact>, ()> {
        let (from, delta) = (self.at, direction * length);
        let room = Vec3::splat(FEEL * self.radius);
        self.probe.cover(from, Aabb::spanning(from, from + delta).grown(room));
        let hit = self.probe.sweep(RAY_MOVE, from, delta);
        let share = hit.map_or(1.0, |(share, _)| share);
        let (radius, checks) = (self.radius, (share * length / self.radius) as u32 + 1);
        let place = |check: u32| from + direction * min(check as f32 * radius, share * length);
        let (mut reached, mut under) = (0, support);
        while reached < checks {
            self.at = place(reached + 1);
            self.find_near(TOUCH * self.radius);
            let is_flat = |contact: &&Contact| {
                is_face(contact) && contact.normal.distance_squared(support.normal) < 1e-7 && self.can_crawl(contact)
            };
            match self.near.iter().find(is_flat) {
                Some(contact) if self.depth() < OVERLAP * self.radius => (reached, under) = (reached + 1, *contact),
                _ => break,
            }
        }
        self.at = place(reached);
        if reached == 0 {
            return Err(());
        }
        self.take(under);
        if reached < checks || hit.is_some() || self.depth() > ROUNDING * radius {
            self.feel();
            self.settle(under.normal);
        }
        Ok(hit.filter(|_| reached == checks).map(|(_, contact)| contact))
    }

    /// Goes along the tangent, and comes back down to the surface. `Err` if there is none to come back to.
    #[inline]
    fn step(&mut self, support: Contact, delta: Vec3) -> Result<Option<Contact>, ()> {
        let hit = self.probe.sweep(RAY_MOVE, self.at, delta);
        self.at += delta * hit.map_or(1.0, |(share, _)| share);
        self.feel();
        // Only a one-sided face, passed from behind, can be this deep in it.
        if self.depth() > OVERLAP * self.radius + self.probe.sight.skin {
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
