//! Sliding down walls, running along them and jumping off them.

use super::tick::Tick;
use crate::collide::{CLEARANCE, Request, wall};
use crate::geometry::Contact;
use crate::math::{max, min};
use crate::modes::motor::approach;
use crate::record::*;
use glam::Vec3;

/// Metres from its body within which a wall is taken, and within which one is kept or can be jumped off.
const TAKE_REACH: f32 = 0.1;
pub(super) const REACH: f32 = 0.3;
/// The cosine of the sharpest bend in a wall that it follows: 45°.
const SHARPEST_BEND: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub collider: u64,
    point: Vec3,
    /// Level.
    pub normal: Vec3,
    /// Metres from its body.
    gap: f32,
}

/// The face beside it that has about this normal.
fn beside(tick: &mut Tick, about: Vec3) -> Option<Wall> {
    let about = about.with_y(0.0).try_normalize()?;
    let ray = about * -(tick.extent(-about) + 2.0 * REACH);
    let mut body = tick.controller.body(&tick.context.for_mask(0), &mut tick.scratch.workspace);
    let Contact { point, normal: face, source, .. } = wall::beside(&mut body, ray)?;
    let (normal, gap) = (face.with_y(0.0).try_normalize()?, -point.dot(face) - tick.extent(-face));
    (normal.dot(about) > SHARPEST_BEND && gap < REACH).then_some(Wall { collider: source.id, point, normal, gap })
}

fn within(tick: &mut Tick, reach: f32) -> Option<Wall> {
    let nearest =
        wall::nearest(&mut tick.controller.body(&tick.context.for_mask(0), &mut tick.scratch.workspace), reach)?;
    // It must pass the test that it will be kept by, or it would be taken and lost by turns.
    beside(tick, nearest.normal).and_then(|wall| beside(tick, wall.normal))
}

/// The wall that it is on, or else one that it has reason to look for.
pub(super) fn find(tick: &mut Tick, jumps: bool) -> Option<Wall> {
    let motion = &tick.controller.motion;
    let met = (motion.flags & STATE_ON_WALL != 0).then(|| tick.frame.vector_to_local(motion.wall_normal));
    if matches!(tick.moves.mode, MODE_WALL_SLIDE | MODE_WALL_RUN) {
        // In a hollow it runs into the next face before that is beside it.
        let held = tick.grip_normal()?;
        return met
            .filter(|met| met.dot(held) > SHARPEST_BEND)
            .and_then(|met| beside(tick, met))
            .or_else(|| beside(tick, held));
    }
    let may_slide = met.is_some() && tick.allows(MODE_WALL_SLIDE) && tick.velocity().y <= 0.0;
    let may_run = has_run_left(tick) && tick.velocity().with_y(0.0).length() >= tick.moves.desc.wall_run_speed;
    match jumps {
        true => within(tick, REACH),
        false if tick.moves.loose_time == 0.0 && (may_slide || may_run) => within(tick, TAKE_REACH),
        false => None,
    }
}

fn has_run_left(tick: &Tick) -> bool {
    tick.moves.forced == MODE_WALL_RUN
        || tick.allows(MODE_WALL_RUN) && tick.moves.wall_time < tick.moves.desc.wall_run_time
}

/// The way along a wall in which it is going.
fn tangent(tick: &Tick, wall: &Wall) -> Vec3 {
    let side = Vec3::Y.cross(wall.normal);
    side * tick.velocity().dot(side).signum()
}

/// It takes more to start a run than to keep one up, so that a wall can curve under a steady wish.
pub(super) fn can_run(tick: &Tick, wall: &Wall) -> bool {
    let (Some(heading), along) = (tick.heading(MODE_WALL_RUN), tangent(tick, wall)) else { return false };
    let (speed, least) = (tick.velocity().dot(along), tick.moves.desc.wall_run_speed);
    has_run_left(tick)
        && match tick.moves.mode {
            MODE_WALL_RUN => speed >= 0.5 * least && heading.dot(along) > 0.25 && heading.dot(wall.normal) < 0.75,
            _ => speed >= least && heading.dot(along) > 0.5 && heading.dot(wall.normal) < 0.1,
        }
}

pub(super) fn can_slide(tick: &Tick, wall: &Wall) -> bool {
    let presses = tick.heading(MODE_NONE).is_some_and(|heading| heading.dot(wall.normal) < -0.25);
    tick.allows(MODE_WALL_SLIDE) && tick.velocity().y <= 0.0 && (presses || tick.moves.forced == MODE_WALL_SLIDE)
}

pub(super) fn hold(tick: &mut Tick, mode: u32, wall: &Wall) {
    let catches = mode == MODE_WALL_RUN && tick.moves.wall_time == 0.0;
    tick.hold(mode, wall.collider, wall.point, wall.normal);
    let velocity = tick.velocity();
    if catches && velocity.y < 0.0 {
        tick.set_velocity(velocity.with_y(0.0));
    }
}

/// Slows the fall in a request that was made for the air.
pub(super) fn slide(tick: &Tick, request: Request) -> Request {
    let (up, climb, slowest) = (tick.controller.motion.up, tick.velocity().y, -tick.moves.desc.wall_slide_speed);
    let rate = if climb > slowest { tick.weight() } else { tick.controller.rules.desc.ground_braking };
    let (velocity, drop) = approach(up * climb, up * slowest, max(rate, 0.0), tick.context.dt);
    let level = |v: Vec3| v.reject_from_normalized(up);
    Request {
        displacement: level(request.displacement) + drop,
        velocity: level(request.velocity) + velocity,
        ..request
    }
}

pub(super) fn run(tick: &mut Tick, wall: &Wall) -> Request {
    let (dt, desc, velocity, along) =
        (tick.context.dt, &tick.controller.rules.desc, tick.velocity(), tangent(tick, wall));
    // A bend turns its velocity, and takes nothing from it.
    let speed = if tick.moves.wall_time > 0.0 { velocity.with_y(0.0).length() } else { velocity.dot(along) };
    let wished = max(speed, tick.wish.with_y(0.0).length());
    let (level, across) = approach(along * speed, along * wished, desc.ground_acceleration, dt);

    // All of gravity acts until it stops rising, or it would go far higher than it can jump.
    let (weight, light) = (tick.weight(), tick.weight() * tick.moves.desc.wall_run_gravity);
    let rising = if weight > 0.0 { (velocity.y / weight).clamp(0.0, dt) } else { 0.0 };
    let (top, falling) = (velocity.y - weight * rising, dt - rising);
    let climb = max(top - light * falling, min(top, -desc.terminal_speed));
    let rise = 0.5 * ((velocity.y + top) * rising + (top + climb) * falling);
    let closing = wall.normal * -min(max(0.0, wall.gap - CLEARANCE), 0.5 * across.length());
    tick.moves.wall_time = min(tick.moves.wall_time + dt, 1e9);
    tick.request(across + closing + Vec3::Y * rise, level + Vec3::Y * climb, across)
}
