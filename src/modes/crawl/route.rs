//! Following waypoints, and noticing when that has stopped working. Planning is the surface graph's.

use crate::collide::sphere::{Crawled, Sphere, Track, Wish};
use crate::math::WorldBox;
use crate::record::*;
use std::sync::Arc;

/// Seconds for which it pushes on without getting anywhere.
const PATIENCE: f32 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub waypoints: Arc<[Waypoint]>,
    /// The one that it is making for.
    pub next: usize,
    pub goal: Destination,
    /// Metres that it may stray from the straight line between two waypoints.
    pub stray: f32,
    /// A `FOLLOW_` value.
    pub status: u32,
    /// Its way is blocked, and it waits for a new plan.
    pub lost: bool,
    pub leg: Option<Leg>,
    pub has_launched: bool,
    pub seconds_stalled: f32,
    pub replans: u32,
    /// Where it has been blocked.
    pub trouble: Arc<[WorldBox]>,
}

/// What it needs to plan again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Destination {
    pub graph: Graph,
    pub place: glam::DVec3,
    pub desc: PathDesc,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub track: Track,
    /// Metres that it may still crawl before it gives up.
    pub allowance: f32,
}

impl Route {
    pub fn new(waypoints: Arc<[Waypoint]>, goal: Destination, stray: f32) -> Self {
        let (next, lost, leg, has_launched, seconds_stalled, replans, trouble) = Default::default();
        Self {
            waypoints,
            next,
            goal,
            stray,
            status: FOLLOW_MOVING,
            lost,
            leg,
            has_launched,
            seconds_stalled,
            replans,
            trouble,
        }
    }

    /// Starts on other waypoints, of which the first is where it is.
    pub fn restart(&mut self, waypoints: Arc<[Waypoint]>) {
        (self.waypoints, self.next, self.status) = (waypoints, 0, FOLLOW_MOVING);
        (self.lost, self.leg, self.has_launched, self.seconds_stalled) = (false, None, false, 0.0);
    }

    /// Crawls on for `dt`. Where a launch comes next, it stops and returns where to.
    pub(super) fn follow(&mut self, sphere: &mut Sphere, dt: f32) -> (Crawled, Option<glam::DVec3>) {
        let (distance, mut total) = (self.goal.desc.speed * dt, Crawled::default());
        while sphere.support.is_some() && !self.lost {
            let Some(&Waypoint { position, normal: to_normal, kind, length, .. }) = self.waypoints.get(self.next)
            else {
                self.status = FOLLOW_ARRIVED;
                break;
            };
            if kind == LINK_LAUNCH && !std::mem::replace(&mut self.has_launched, true) {
                return (total, Some(position.glam()));
            }
            // After a launch, only the last few millimetres are left.
            let allowance = 2.0 * sphere.radius + if kind == LINK_CRAWL { 1.25 * length } else { 0.0 };
            let leg = self.leg.get_or_insert_with(|| {
                // In a corner it sets off from the surface that the plan did.
                let normal = self.waypoints[self.next.saturating_sub(1)].normal.glam();
                sphere.keep_hold(normal);
                let track = Track::new((sphere.centre(), normal), (position.glam(), to_normal.glam()), self.stray);
                Leg { track, allowance }
            });
            let crawled = sphere.crawl(&Wish::Track(leg.track), distance - total.distance);
            total.distance += crawled.distance;
            if crawled.direction != glam::Vec3::ZERO {
                total.direction = crawled.direction;
            }
            leg.allowance -= crawled.distance;
            if sphere.has_arrived(&leg.track) {
                (self.next, self.leg, self.has_launched) = (self.next + 1, None, false);
                continue;
            }
            self.seconds_stalled = if total.distance < 0.1 * distance { self.seconds_stalled + dt } else { 0.0 };
            self.lost = leg.allowance < 0.0 || self.seconds_stalled > PATIENCE || leg.track.has_lost(sphere.centre());
            break;
        }
        (total, None)
    }
}
