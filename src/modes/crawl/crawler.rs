//! What a crawler remembers, and what it does in one tick: hold on, and then crawl, fly or fall.

use super::route::Route;
use crate::collide::Footing;
use crate::collide::sphere::{Crawled, Sphere, Wish, carried};
use crate::geometry::{Contact, Convex, Solid};
use crate::record::*;
use crate::scene::{SOURCE_CHARACTER, slot_of};
use glam::{DVec3, Quat, Vec3};

/// Metres per second away from its surface at which a push knocks it off.
const KNOCKED_OFF: f32 = 0.01;

/// Vectors and rotations are in the world.
#[derive(Clone, Debug)]
pub(crate) struct Crawler {
    pub desc: CrawlerDesc,
    /// The surface's rotation, and the one that follows it.
    pub axes: Quat,
    pub rotation: Quat,
    pub previous_rotation: Quat,
    /// The rotation and the count of teleports that its support had after the last tick.
    pub carrier: (Quat, u32),
    /// What its velocity was left at. Any other is a push from outside.
    pub velocity: Vec3,
    /// Metres of its launch that are left; 0 when it is not launched.
    pub flight_left: f32,
    /// It is to take the nearest surface at its next move.
    pub seeking: bool,
    /// What the host has made it leave since its last move, for the event.
    pub left: Option<u64>,
    pub route: Option<Route>,
}

/// What one tick starts from. Vectors are in the world.
pub(super) struct Start {
    pub footing: Footing,
    pub velocity: Vec3,
    /// The input, and metres that it asks for.
    pub wish: Vec3,
    pub distance: f32,
    /// Metres that conveyors and other characters add.
    pub extra: Vec3,
    /// Metres by which it has been kept from going with its frame, in the air.
    pub leeway: Vec3,
    pub gravity: Vec3,
    pub dt: f32,
    pub character: CharacterDesc,
}

impl Crawler {
    pub fn new(desc: CrawlerDesc, up: Vec3) -> Self {
        let axes = carried(Quat::IDENTITY, up);
        Self {
            desc,
            axes,
            rotation: axes,
            previous_rotation: axes,
            carrier: (Quat::IDENTITY, 0),
            velocity: Vec3::ZERO,
            flight_left: 0.0,
            seeking: true,
            left: None,
            route: None,
        }
    }

    pub fn teleported(&mut self) {
        (self.seeking, self.flight_left, self.velocity) = (true, 0.0, Vec3::ZERO);
        self.following().into_iter().for_each(|route| route.lost = true);
    }

    pub(super) fn following(&mut self) -> Option<&mut Route> {
        self.route.as_mut().filter(|route| route.status == FOLLOW_MOVING)
    }

    pub(super) fn take_off(&mut self, direction: Vec3) {
        (self.velocity, self.flight_left) = (direction * self.desc.launch_speed, self.desc.launch_range);
        self.seeking = false;
    }

    /// Frees it from overlap, and finds its hold again. Returns `STATE_` bits, and what pins it.
    pub(super) fn find_hold(&mut self, sphere: &mut Sphere, start: &Start) -> (u32, Option<u64>) {
        sphere.feel();
        let (before, stuck) = (sphere.centre(), sphere.overlaps().then(|| sphere.escape().err()).flatten());
        let normal = sphere.probe.frame.vector_to_local(start.footing.normal);
        let pushed_off = start.velocity != self.velocity && start.velocity.dot(start.footing.normal) > KNOCKED_OFF;
        if std::mem::take(&mut self.seeking) {
            sphere.attach(self.desc.attach_distance);
        } else if start.footing.id != 0 && !pushed_off && !sphere.settle(normal) {
            sphere.attach(if sphere.centre() == before { 0.0 } else { sphere.radius });
        }
        let crushed_by = stuck.and_then(|stuck| stuck.by);
        (stuck.map_or(0, |stuck| if stuck.by.is_some() { STATE_CRUSHED } else { STATE_STUCK }), crushed_by)
    }

    pub(super) fn crawl(&mut self, sphere: &mut Sphere, start: &Start) {
        let frame = sphere.probe.frame;
        if let (Some(direction), Some(support)) = (frame.vector_to_local(start.extra).try_normalize(), sphere.support) {
            let share = direction.cross(support.normal).length();
            sphere.crawl(&Wish::World(direction), start.extra.length() * share);
        }
        let (crawled, target) = if let Some(route) = self.following() {
            route.follow(sphere, start.dt)
        } else if self.desc.flags & CRAWLER_CARRIED_INPUT != 0 {
            let level = start.wish.with_y(0.0);
            let go = |way| sphere.crawl(&Wish::Carried(way), start.distance * level.length() / start.wish.length());
            (level.try_normalize().map_or_else(Crawled::default, go), None)
        } else {
            let go = |way| sphere.crawl(&Wish::World(way), start.distance);
            (frame.vector_to_local(start.wish).try_normalize().map_or_else(Crawled::default, go), None)
        };
        if start.dt > crate::math::LEAST_TIME {
            let normal = sphere.support.map_or(Vec3::ZERO, |support| support.normal);
            let along = (crawled.direction - normal * normal.dot(crawled.direction)).normalize_or_zero();
            self.velocity = frame.vector_to_world(along * crawled.distance / start.dt).clamp_length_max(LIMITS.speed);
        }
        if let Some(target) = target {
            self.launch_along_route(sphere, target);
        }
    }

    /// It looks before it leaps, since a launch cannot be called off.
    fn launch_along_route(&mut self, sphere: &mut Sphere, target: DVec3) {
        let (centre, normal, axes) = (sphere.centre(), sphere.normal().unwrap_or_default(), sphere.axes);
        let direction = (target - centre).as_vec3().normalize_or_zero();
        // Other characters will have moved by the time it gets to them.
        sphere.probe.ignore(SOURCE_CHARACTER);
        let is_clear = sphere.flies_to(target, sphere.radius);
        sphere.probe.ignore(0);
        sphere.put_at(centre);
        sphere.axes = axes;
        if is_clear {
            self.take_off(direction);
        } else if let Some(route) = &mut self.route {
            sphere.hold(normal);
            route.lost = true;
        }
    }

    pub(super) fn fly(&mut self, sphere: &mut Sphere, start: &Start) {
        let (from, direction) = (sphere.centre(), self.velocity.normalize_or_zero());
        let length = crate::math::min(self.velocity.length() * start.dt, self.flight_left + crate::geometry::SINK);
        let hit = sphere.fly(direction * length + start.leeway);
        self.flight_left = crate::math::max(0.0, self.flight_left - sphere.centre().distance(from) as f32);
        let Some(contact) = hit.filter(|hit| !only_passes(sphere, hit, direction * length)) else { return };
        let point = sphere.probe.frame.point_to_world(contact.point);
        self.flight_left = 0.0;
        if !sphere.land_on(&contact) {
            sphere.note_at(&contact, point);
            self.velocity = Vec3::ZERO;
        }
    }

    pub(super) fn fall(&mut self, sphere: &mut Sphere, start: &Start) {
        let (frame, desc, dt) = (sphere.probe.frame, &start.character, start.dt);
        let carried = self.desc.flags & CRAWLER_CARRIED_INPUT != 0;
        let wish = if carried { self.axes * start.wish.with_y(0.0) } else { start.wish };
        let wish = if self.following().is_some() { Vec3::ZERO } else { frame.vector_to_local(wish).with_y(0.0) };
        let before = frame.vector_to_local(self.velocity);
        let is_resting = sphere.near.iter().any(|near| near.normal.y > 0.7 && near.gap(sphere.at) < desc.skin);
        let rate = match (is_resting, wish == Vec3::ZERO) {
            (true, true) => desc.ground_braking,
            (true, false) => desc.ground_acceleration,
            (false, true) => desc.air_braking,
            (false, false) => desc.air_acceleration,
        };
        let mut after = before + (wish - before.with_y(0.0)).clamp_length_max(rate * dt);
        after += frame.vector_to_local(start.gravity) * dt;
        after.y = crate::math::max(after.y, crate::math::min(before.y, -desc.terminal_speed));
        let delta = (before + after) * (0.5 * dt) + frame.vector_to_local(start.extra + start.leeway);
        self.velocity = frame.vector_to_world(sphere.fall(delta, after)).clamp_length_max(LIMITS.speed);
    }
}

/// In a tick another character is a plane halfway to it, which a flight meets even if it would miss the character.
/// Then the flight only waits there for the next tick's plane.
fn only_passes(sphere: &Sphere, contact: &Contact, ahead: Vec3) -> bool {
    contact.source.flags & SOURCE_CHARACTER != 0 && {
        let frame = &sphere.probe.frame;
        let (other, ahead) = (sphere.probe.scene.proxies.at(slot_of(contact.source.id)), frame.vector_to_local(ahead));
        let distance = |share: f32| {
            let centre = Convex::Solid(Solid::point(sphere.at + ahead * share));
            let parts = sphere.probe.scene.parts_of(other, frame);
            parts
                .map(|part| part.convex.closest_to(&centre, Vec3::ZERO, contact.normal).distance)
                .fold(f32::INFINITY, crate::math::min)
        };
        [0.0, 0.25, 0.5, 1.0].into_iter().all(|share| distance(share) > sphere.radius + other.skin)
    }
}
