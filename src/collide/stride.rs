//! One move from start to finish, in strides no longer than the capsule's radius.

use super::air::fall;
use super::ground::walk;
use super::mover::{Mover, Pass};
use super::recover::recover;
use super::request::Request;
use super::settle::drop_to_ground;
use super::{is_rising_from, passes, snaps_strictly};
use crate::math::{level, min, rise, with_height};
use crate::record::*;
use glam::Vec3;

/// A longer move takes longer strides. Each is still swept, so nothing is passed through.
const MAX_STRIDES: u32 = 64;
/// The longest stride with the ledge guard, in radii. It must end with the ledge still under the capsule.
const GUARDED_STRIDE: f32 = 0.4;
/// How often one stride can change between walking and falling.
const MAX_CHANGES: usize = 3;

/// `extra` is a displacement that is no part of its velocity.
#[inline]
pub(crate) fn travel(mover: &mut Mover, request: Request, extra: Vec3) {
    let local = |v: Vec3| mover.unlocked(mover.probe.frame.motion_to_local(v));
    let (mut wish, extra, heading) = (local(request.displacement), local(extra), local(request.heading));
    (mover.velocity, mover.slide) = (local(request.velocity), level(local(request.slide)));
    mover.touches.clear();
    mover.heading = level(heading);
    if mover.hook.is_some() {
        mover.outcome.original_direction = mover.probe.frame.vector_to_world(wish.normalize_or_zero());
    }
    if let Some(normal) = mover.ground.as_ref().map(|ground| ground.tread.normal) {
        if is_rising_from(normal, wish) {
            mover.ground = None;
        } else if mover.has(CHARACTER_SLIDE_ON_SLOPES) {
            let slide = |v: Vec3| v - normal * normal.y * min(0.0, v.y - rise(normal, level(v)));
            (wish, mover.velocity) = (mover.unlocked(slide(wish)), mover.unlocked(slide(mover.velocity)));
        }
    }
    let whole = wish + extra;
    let mut part = if mover.pass == Pass::Whole { whole } else { passes::first(mover, wish, extra) };
    let (began_on_ground, seconds) = (mover.ground.is_some(), mover.seconds);
    // Once the callback or a launch has changed its course, no pass is left to make.
    while take_strides(mover, part, seconds)
        && mover.pass != Pass::Whole
        && let Some(next) = passes::next(mover, whole)
    {
        part = next;
    }
    if snaps_strictly(mover.flags) && whole.y <= 0.0 && (began_on_ground || mover.outcome.impact.is_some()) {
        snap_at_end(mover);
    }
    if mover.ground.is_none() && mover.outcome.flags & STATE_ON_WALL != 0 && mover.velocity.y < 0.0 {
        mover.velocity.y *= libm::expf(-mover.rules.desc.wall_fall_damping * seconds);
    }
}

/// Returns whether the wish has stayed as it was.
#[inline(always)]
fn take_strides(mover: &mut Mover, wish: Vec3, seconds: f32) -> bool {
    let length = if mover.ground.is_some() || mover.pass != Pass::Whole { level(wish).length() } else { wish.length() };
    let longest = mover.rules.capsule.radius * if mover.has(CHARACTER_LEDGE_GUARD) { GUARDED_STRIDE } else { 1.0 };
    let strides = if length <= longest { 1 } else { ((length / longest) as u32).min(MAX_STRIDES - 1) + 1 };
    let each = if strides == 1 { (wish, seconds) } else { (wish / strides as f32, seconds / strides as f32) };
    (mover.wish, mover.seconds) = each;
    for index in 0..strides {
        if index > 0 {
            if mover.at == Vec3::ZERO {
                break;
            }
            mover.recentre();
            mover.thrown = false;
        }
        stride(mover);
    }
    mover.wish == each.0
}

#[inline]
fn stride(mover: &mut Mover) {
    if let Some(region) = mover.gathered.take() {
        mover.probe.resume(region);
    } else {
        let across = level(mover.wish);
        let along_ground = mover.ground.as_ref().map(|ground| with_height(across, rise(ground.tread.normal, across)));
        mover.look_ahead(along_ground.unwrap_or(mover.wish));
    }
    mover.find_planes();
    recover(mover);
    if mover.pass != Pass::Whole {
        passes::begin_stride(mover);
    }
    // Walking can end in a fall and a fall in a walk; each hands on what it has not used.
    let mut remaining = Some(mover.wish);
    for _ in 0..MAX_CHANGES {
        let Some(wish) = remaining else { break };
        remaining = if mover.ground.is_some() { walk(mover, wish) } else { fall(mover, wish) };
    }
}

/// It may have crossed a gap, brushed a steep slope, or pressed down further than a walk looks.
#[cold]
fn snap_at_end(mover: &mut Mover) {
    let is_sent_off = mover.thrown && (mover.rules.launch.is_some() || mover.hook.is_some());
    if mover.ground.is_none() && !is_sent_off {
        mover.recentre();
        drop_to_ground(mover);
    }
}
