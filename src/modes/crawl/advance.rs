//! A crawler as a character. It keeps the capsule of a sphere, so its up, its proxy and its rides on platforms are
//! a walker's. Only the move is different.

use super::crawler::{Crawler, Start};
use crate::character::{Context, Controller, crowd, frame, ride};
use crate::collide::sphere::{FEEL, Sphere, turned_towards};
use crate::collide::{Footing, Outcome, Request, Scratch, Touch, Touches};
use crate::geometry::Contact;
use crate::modes::Intent;
use crate::record::*;
use glam::{DVec3, Quat, Vec3};

#[inline(never)]
pub(crate) fn advance(
    controller: &mut Controller,
    crawler: &mut Crawler,
    intent: Intent,
    context: &Context,
    scratch: &mut Scratch,
) -> Outcome {
    turn_crawler_with_platform(controller, crawler, context);
    let start = crawl_start(controller, crawler, context, intent, scratch);
    let Scratch { workspace, sphere: buffers, .. } = scratch;
    let mut sphere = Sphere::new(controller.probe(context, workspace), crawler.desc.crawl_mask, buffers);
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
        crawler.fly(&mut sphere, &start);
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

    let (attached, wall) = (footing.id != 0, touches.iter().find(|touch| touch.is(HIT_WALL)).copied());
    (controller.touches, controller.motion.step_offset) = (touches, 0.0);
    Outcome {
        displacement: centre - from,
        velocity: crawler.velocity,
        ignores_momentum: attached || crawler.flight_left > 0.0 || was_launched,
        slide: controller.motion.slide,
        flags: flags | if attached { STATE_GROUNDED } else { 0 } | if wall.is_some() { STATE_ON_WALL } else { 0 },
        footing,
        wall_normal: wall.map_or(Vec3::ZERO, |touch| touch.normal),
        impact: Some(impact),
        crushed_by,
        ..Outcome::default()
    }
}

/// Remembers what the commit made of its outcome, so that its next move can tell what the host has changed.
pub(crate) fn take_note(controller: &mut Controller, crawler: &mut Crawler) {
    crawler.velocity = controller.motion.velocity;
    crawler.carrier = (controller.motion.ride.anchor.rotation, controller.motion.ride.teleports);
    let left = crawler.left.take();
    controller.extras.iter_mut().for_each(|extras| extras.report.left = extras.report.left.or(left));
}

fn turn_crawler_with_platform(controller: &Controller, crawler: &mut Crawler, context: &Context) {
    crawler.previous_rotation = crawler.rotation;
    let (ride, (rotation, teleports)) = (&controller.motion.ride, crawler.carrier);
    let platform = context.scene.platforms().get(controller.platform()).filter(|_| !controller.is_adrift());
    let rides = platform.is_some_and(|platform| ride::rides(controller, &platform));
    if rides && !crawler.seeking && teleports == ride.teleports && rotation != ride.anchor.rotation {
        let turn = ride.anchor.rotation * rotation.conjugate();
        (crawler.axes, crawler.rotation) = ((turn * crawler.axes).normalize(), (turn * crawler.rotation).normalize());
    }
}

fn crawl_start(
    controller: &mut Controller,
    crawler: &mut Crawler,
    context: &Context,
    intent: Intent,
    scratch: &mut Scratch,
) -> Start {
    let dt = context.dt;
    controller.motion.control = controller.motion.control.at_rest();
    let (wish, distance) = match intent {
        Intent::Move(given) => {
            // Carried input is along its own axes, and so in no frame but its own.
            let is_carried = crawler.desc.flags & CRAWLER_CARRIED_INPUT != 0;
            let given = if is_carried { given } else { frame::less_drift(controller, given, dt) };
            (given / crate::math::max(dt, 1e-6), given.length())
        }
        Intent::Wish(wish) => (wish, wish.length() * dt),
    };
    let (footing, gravity) = (controller.motion.footing, controller.gravity(context.gravity));
    let (mut velocity, leeway) = (controller.own_velocity(), frame::leeway(controller));
    crawler.velocity -= controller.drift();
    let own = crawler.following().map_or(distance, |route| route.goal.desc.speed * dt);
    let farthest = crate::math::max(own, (velocity.length() + gravity.length() * dt) * dt);
    let request = Request {
        displacement: Vec3::X * (farthest + leeway.length()),
        velocity,
        heading: Vec3::ZERO,
        slide: Vec3::ZERO,
    };
    let extra =
        crowd::plan_round_others(controller, context, &request, scratch).0 + ride::conveyed(controller, context);
    if controller.drift() != Vec3::ZERO && crawler.flight_left == 0.0 {
        let freed = frame::meet_scenery(controller, velocity * dt + extra + leeway, context, scratch);
        (velocity, crawler.velocity) = (velocity + freed, crawler.velocity + freed);
    }
    Start { footing, velocity, wish, distance, extra, leeway, gravity, dt, character: controller.rules.desc }
}

/// Where a launch along `direction` would end. Nothing changes.
pub(crate) fn aim(
    controller: &mut Controller,
    desc: &CrawlerDesc,
    context: &Context,
    direction: Vec3,
    scratch: &mut Scratch,
) -> Aim {
    let mut probe = controller.probe(context, &mut scratch.workspace);
    probe.rays = None;
    let mut sphere = Sphere::new(probe, desc.crawl_mask, &mut scratch.sphere);
    let (from, hit) = (sphere.centre(), sphere.fly(direction * desc.launch_range));
    let distance = sphere.centre().distance(from) as f32;
    let outcome = match &hit {
        None => AIM_OUT_OF_RANGE,
        Some(_) if distance < FEEL * sphere.radius => AIM_NO_ROOM,
        Some(hit) if !sphere.can_crawl(hit) => AIM_NOT_CRAWLABLE,
        Some(_) => AIM_CLEAR,
    };
    let Contact { normal, triangle, source, .. } =
        hit.unwrap_or(Contact { triangle: NO_TRIANGLE, ..Contact::default() });
    let (collider, character, user_data) = context.scene.name(source.id);
    let normal = crate::record::Vec3::of(sphere.probe.frame.vector_to_world(normal));
    Aim { outcome, distance, centre: Position::of(sphere.centre()), normal, triangle, collider, character, user_data }
}

/// Sends it flying in a direction, at a collider, from its next tick or move; with `None`, lets it drop.
pub(crate) fn leave_surface(
    controller: &mut Controller,
    crawler: &mut Crawler,
    context: &Context,
    launch: Option<(Vec3, Collider)>,
) {
    let left = std::mem::take(&mut controller.motion.footing).id;
    controller.motion.flags &= !STATE_GROUNDED;
    if left != 0 {
        frame::settle(controller, context, left, false);
    }
    (crawler.velocity, crawler.flight_left, crawler.seeking) = (controller.motion.velocity, 0.0, false);
    (crawler.route, crawler.left) = (None, (left != 0).then_some(left).or(crawler.left));
    if let Some((direction, target)) = launch {
        // It has aimed as if all stood still, which is true of scenery only in the world's frame.
        if controller.is_adrift() && context.scene.colliders.get(target.id).is_some_and(|it| !it.is_mover()) {
            frame::drop_frame(controller);
        }
        crawler.take_off(direction);
        crawler.velocity += controller.drift();
    }
    controller.motion.velocity = crawler.velocity;
}

/// What the sphere holds on to, and all that it has met, in the terms of a capsule's move.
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
