//! The nearest point to a wish within an intersection of half-spaces, found exactly.
//!
//! Half-spaces are taken one at a time. When one is broken, the new optimum lies on its boundary,
//! which leaves the same problem with one dimension fewer.

use super::{max, min};
use glam::{Vec2, Vec3};

/// The points with `normal · x >= offset`. The normal is at most of unit length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfSpace<V> {
    pub normal: V,
    pub offset: f32,
}

/// Metres by which a half-space may be broken through rounding.
const SLACK: f32 = 2e-6;
/// Below this sine of the angle between them, two boundaries count as parallel.
const PARALLEL: f32 = 1e-4;

/// How many times the slack two parallel boundaries may cross by before they leave no room. Boundaries that are only
/// nearly parallel cross by this much within two metres.
const PARALLEL_SLACKS: f32 = 2.0 * PARALLEL / SLACK;

/// The problem on a line: the nearest `t` to zero for which `rate * t >= need` holds for each `(rate, need)`.
#[inline]
fn along_line(limits: impl Iterator<Item = (f32, f32)>, slack: f32) -> Option<f32> {
    let (mut least, mut most) = (f32::NEG_INFINITY, f32::INFINITY);
    for (rate, need) in limits {
        // A broken limit is met exactly, or a capsule pressed into a corner would creep in by the slack each tick.
        let need = if need > slack { need } else { need - slack };
        if rate > PARALLEL {
            least = max(least, need / rate);
        } else if rate < -PARALLEL {
            most = min(most, need / rate);
        } else if need > slack * PARALLEL_SLACKS {
            return None;
        }
    }
    (least <= most).then(|| min(max(0.0, least), most))
}

/// `None` if the half-planes have no point in common.
#[inline]
pub(crate) fn project_2d(wish: Vec2, limits: &[HalfSpace<Vec2>]) -> Option<Vec2> {
    let slack = SLACK * max(1.0, wish.abs().max_element());
    let mut best = wish;
    for (index, limit) in limits.iter().enumerate() {
        if limit.normal.dot(best) >= limit.offset - slack {
            continue;
        }
        let size = limit.normal.length_squared();
        if size < PARALLEL * PARALLEL {
            continue;
        }
        let foot = wish + limit.normal * ((limit.offset - limit.normal.dot(wish)) / size);
        best = foot;
        if index > 0 {
            let line = limit.normal.perp() / size.sqrt();
            let earlier = limits[..index].iter().map(|o| (o.normal.dot(line), o.offset - o.normal.dot(foot)));
            best += line * along_line(earlier, slack)?;
        }
    }
    Some(best)
}

/// `None` if the half-spaces have no point in common.
pub(crate) fn project_3d(wish: Vec3, limits: &[HalfSpace<Vec3>]) -> Option<Vec3> {
    project_3d_at_scale(wish, limits, max(1.0, wish.abs().max_element()))
}

/// The same, with rounding judged against a length of `scale` metres.
#[inline(always)]
pub(crate) fn project_3d_at_scale(wish: Vec3, limits: &[HalfSpace<Vec3>], scale: f32) -> Option<Vec3> {
    let slack = SLACK * scale;
    let mut best = wish;
    for (index, limit) in limits.iter().enumerate() {
        let size = limit.normal.length_squared();
        if limit.normal.dot(best) >= limit.offset - slack || size < PARALLEL * PARALLEL {
            continue;
        }
        let foot = wish + limit.normal * ((limit.offset - limit.normal.dot(wish)) / size);
        let is_free = limits[..index].iter().all(|earlier| earlier.offset - earlier.normal.dot(foot) <= slack);
        best = if is_free { foot } else { within_plane(foot, limit.normal / size.sqrt(), &limits[..index], slack)? };
    }
    Some(best)
}

/// The nearest allowed point to `foot` in the plane through it.
fn within_plane(foot: Vec3, normal: Vec3, limits: &[HalfSpace<Vec3>], slack: f32) -> Option<Vec3> {
    let mut best = foot;
    for (index, limit) in limits.iter().enumerate() {
        let need = limit.offset - limit.normal.dot(best);
        if need <= slack {
            continue;
        }
        let crease = normal.cross(limit.normal);
        let sine = crease.length();
        if sine < PARALLEL {
            if need > slack * PARALLEL_SLACKS {
                return None;
            }
            continue;
        }
        let line = crease / sine;
        let start = foot + line.cross(normal) * ((limit.offset - limit.normal.dot(foot)) / sine);
        let earlier = limits[..index].iter().map(|o| (o.normal.dot(line), o.offset - o.normal.dot(start)));
        best = start + line * along_line(earlier, slack)?;
    }
    Some(best)
}

#[cfg(test)]
mod tests;
