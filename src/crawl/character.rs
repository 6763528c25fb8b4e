//! A crawler as a character. It keeps the capsule of a sphere, so its up, its proxy and its rides on platforms are
//! a controller's. Only the move is different.

use super::crawler::{Crawler, Start};
use super::sphere::Sphere;
use super::turning::turned_towards;
use crate::geometry::Contact;
use crate::record::*;
use crate::walk::{Context, Controller, Footing, Request, Scratch, Touch, Touches};
use glam::{DVec3, Quat, Vec3};

impl Controller {
    #[inline(always)]
    pub fn crawler(&self) -> Option<&Crawler> {
        self.extras.as_ref()?.crawler.as_deref()
    }

    pub fn crawler_mut(&mut self) -> Option<&mut Crawler> {
        self.extras.as_mut()?.crawler.as_deref_mut()
    }

    /// One tick from its input or, given a displacement, one move by the host. `begin` has been called.
    #[inline(never)]
    pub fn crawl(&mut self, context: &Context, displacement: Option<Vec3>, scratch: &mut Scratch) {
        let Some(mut crawler) = self.extras().crawler.take() else { return };
        self.turn_crawler_with_platform(&mut crawler, context);
        let start = self.crawl_start(&mut crawler, context, displacement, scratch);
        let Scratch { workspace, crawl: buffers, .. } = scratch;
        let mut sphere = Sphere::new(self.probe(context, workspace), crawler.desc.crawl_mask, buffers);
        let (from, to_world) = (sphere.centre(), sphere.probe.frame.axes.as_ref().map(Quat::from_mat3));
        let (was_seeking, was_launched) = (crawler.seeking, crawler.flight_left > 0.0);
        let axes = to_world.map_or(crawler.axes, |turn| turn.conjugate() * crawler.axes);
        sphere.axes = axes;

        let (flags, crushed_by) = crawler.find_hold(&mut sphere, &start);
        if start.velocity != crawler.velocity {
            (crawler.velocity, crawler.flight_left) = (start.velocity, 0.0);
        }
        let was_attached = sphere.support.is_some();
        if flags != 0 {
            (crawler.velocity, crawler.flight_left) = (Vec3::ZERO, 0.0);
        } else if was_attached {
            crawler.crawl(&mut sphere, &start);
        } else if crawler.flight_left > 0.0 {
            crawler.fly(&mut sphere, start.dt);
        } else {
            crawler.fall(&mut sphere, &start);
        }

        let (centre, (footing, touches)) = (sphere.centre(), contacts_of(&sphere));
        let impact = crate::math::max(0.0, -crawler.velocity.dot(footing.normal));
        if footing.id != 0 && !was_attached {
            crawler.velocity = Vec3::ZERO;
        }
        if sphere.axes != axes {
            crawler.axes = to_world.map_or(sphere.axes, |turn| (turn * sphere.axes).normalize());
        }
        let turn = crawler.desc.turn_speed_degrees.to_radians() * start.dt;
        crawler.rotation = turned_towards(crawler.rotation, crawler.axes, turn);
        if was_seeking {
            (crawler.rotation, crawler.previous_rotation) = (crawler.axes, crawler.axes);
        }

        let motion = &mut self.motion;
        let newly_crushed = crushed_by.filter(|_| motion.flags & STATE_CRUSHED == 0);
        let wall = touches.iter().find(|touch| touch.is(HIT_WALL));
        motion.position = displaced(motion.position, centre - from);
        motion.wall_normal = wall.map_or(Vec3::ZERO, |touch| touch.normal);
        motion.flags = flags
            | if footing.id != 0 { STATE_GROUNDED } else { 0 }
            | if wall.is_some() { STATE_ON_WALL } else { 0 }
            | if std::mem::take(&mut motion.fresh) { STATE_TELEPORTED } else { 0 };
        (motion.footing, motion.velocity, motion.step_offset) = (footing, crawler.velocity, 0.0);
        self.touches = touches;
        if footing.id != start.footing.id {
            self.change_platform(context, start.footing.id != 0);
        }
        if footing.id != 0 || crawler.flight_left > 0.0 || was_launched {
            self.motion.velocity = crawler.velocity;
        }
        crawler.velocity = self.motion.velocity;
        crawler.carrier = (self.motion.ride.anchor.rotation, self.motion.ride.teleports);
        let extras = self.extras();
        extras.report.left =
            (start.footing.id != 0 && footing.id == 0).then_some(start.footing.id).or(crawler.left.take());
        extras.report.landed = (start.footing.id == 0 && footing.id != 0).then_some(impact);
        (extras.report.crushed, extras.crawler) = (newly_crushed, Some(crawler));
    }

    fn turn_crawler_with_platform(&self, crawler: &mut Crawler, context: &Context) {
        crawler.previous_rotation = crawler.rotation;
        let (ride, (rotation, teleports)) = (&self.motion.ride, crawler.carrier);
        let rides = context.scene.colliders.get(self.motion.footing.id).is_some() && !self.has(CHARACTER_NO_CARRY);
        if rides && !crawler.seeking && teleports == ride.teleports && rotation != ride.anchor.rotation {
            let turn = ride.anchor.rotation * rotation.conjugate();
            (crawler.axes, crawler.rotation) =
                ((turn * crawler.axes).normalize(), (turn * crawler.rotation).normalize());
        }
    }

    fn crawl_start(
        &mut self,
        crawler: &mut Crawler,
        context: &Context,
        displacement: Option<Vec3>,
        scratch: &mut Scratch,
    ) -> Start {
        let (dt, motion) = (context.dt, &mut self.motion);
        motion.control = motion.control.at_rest();
        let (wish, distance) = match displacement {
            Some(given) => (given / crate::math::max(dt, 1e-6), given.length()),
            None => (motion.control.wish, motion.control.wish.length() * dt),
        };
        let (footing, velocity, gravity) = (motion.footing, motion.velocity, self.gravity(context.gravity));
        let own = crawler.following().map_or(distance, |route| route.goal.desc.speed * dt);
        let farthest = crate::math::max(own, (velocity.length() + gravity.length() * dt) * dt);
        let request = Request { displacement: Vec3::X * farthest, velocity, heading: Vec3::ZERO, slide: Vec3::ZERO };
        let extra = self.plan_round_others(context, &request, scratch).0 + self.conveyed(context);
        Start { footing, velocity, wish, distance, extra, gravity, dt, character: self.rules.desc }
    }

    /// Where a launch along `direction` would end. Nothing changes.
    pub fn aim(&mut self, context: &Context, direction: Vec3, scratch: &mut Scratch) -> Aim {
        let desc = self.crawler().map_or_else(CrawlerDesc::default, |crawler| crawler.desc);
        let mut probe = self.probe(context, &mut scratch.workspace);
        probe.rays = None;
        let mut sphere = Sphere::new(probe, desc.crawl_mask, &mut scratch.crawl);
        let (from, hit) = (sphere.centre(), sphere.fly(direction * desc.launch_range));
        let distance = sphere.centre().distance(from) as f32;
        let outcome = match &hit {
            None => AIM_OUT_OF_RANGE,
            Some(_) if distance < super::FEEL * sphere.radius => AIM_NO_ROOM,
            Some(hit) if !sphere.can_crawl(hit) => AIM_NOT_CRAWLABLE,
            Some(_) => AIM_CLEAR,
        };
        let Contact { normal, triangle, source, .. } =
            hit.unwrap_or(Contact { triangle: NO_TRIANGLE, ..Contact::default() });
        let (collider, character, user_data) = context.scene.name(source.id);
        let normal = crate::record::Vec3::of(sphere.probe.frame.vector_to_world(normal));
        Aim {
            outcome,
            distance,
            centre: Position::of(sphere.centre()),
            normal,
            triangle,
            collider,
            character,
            user_data,
        }
    }

    /// Sends it flying along `direction` from its next tick or move; with `None`, lets it drop.
    pub fn leave_surface(&mut self, context: &Context, direction: Option<Vec3>) {
        let left = std::mem::take(&mut self.motion.footing).id;
        self.motion.flags &= !STATE_GROUNDED;
        self.change_platform(context, left != 0);
        let velocity = self.motion.velocity;
        let Some(crawler) = self.crawler_mut() else { return };
        (crawler.velocity, crawler.flight_left, crawler.seeking) = (velocity, 0.0, false);
        (crawler.route, crawler.left) = (None, (left != 0).then_some(left).or(crawler.left));
        direction.into_iter().for_each(|direction| crawler.take_off(direction));
        self.motion.velocity = crawler.velocity;
    }
}

/// What the sphere holds on to, and all that it has met, in a controller's terms.
fn contacts_of(sphere: &Sphere) -> (Footing, Touches) {
    let (frame, centre) = (&sphere.probe.frame, sphere.centre());
    let touch = |contact: &Contact, point: DVec3, kind: u32| {
        let (normal, point) = (frame.vector_to_world(contact.normal), (point - centre).as_vec3());
        Touch::new(contact.source.id, contact.triangle, kind, normal, point)
    };
    let mut touches: Touches = sphere.met.iter().map(|(contact, point)| touch(contact, *point, HIT_WALL)).collect();
    let Some(support) = &sphere.support else { return (Footing::default(), touches) };
    let under = touch(support, frame.point_to_world(sphere.at - support.normal * sphere.radius), HIT_GROUND);
    touches.retain(|other| other.id != under.id || other.normal.dot(under.normal) < 0.999);
    let Touch { id, triangle, normal, point, .. } = under;
    (Footing { id, triangle, normal, point, ..Footing::default() }, touches)
}
