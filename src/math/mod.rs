//! Numbers, boxes, frames and planes. Only operations that give the same bits on every platform.

mod bounds;
mod float_mode;
mod frame;
mod lanes;
mod prefetch;
mod projection;
#[cfg(test)]
pub(crate) mod random;

pub(crate) use bounds::{Aabb, Boxes, WorldBox};
pub(crate) use float_mode::FloatMode;
pub(crate) use frame::Frame;
pub(crate) use lanes::{LANES, Lanes, LanesExt, Vectors, lanes_in};
pub(crate) use prefetch::{prefetch, prefetch_part};
pub(crate) use projection::{HalfSpace, project_2d, project_3d, project_3d_at_scale};

use glam::{Vec2, Vec3};

/// Stands in for a divisor of zero. It is far below any real length, and its inverse is still a finite float.
pub(crate) const TINY: f32 = 1e-20;

/// Seconds: a tick or move that is shorter has no velocity, since dividing by its length could overflow.
pub(crate) const LEAST_TIME: f32 = 1e-9;

/// Unlike `f32::min`, it is one instruction, and gives a zero the same sign on every platform.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The host's vector at unit length, even if it is so short that its square would lose digits.
pub(crate) fn axis_along(v: Vec3) -> Option<Vec3> {
    /// Brings the shortest float up to where its square is normal, and cannot make a `TINY` square overflow.
    const MAGNIFY: f32 = 1e27;
    (if v.length_squared() < TINY { v * MAGNIFY } else { v }).try_normalize()
}

/// Whether it is of unit length to within rounding. A frame must be built on such an axis, since any error in that
/// grows in each normal that passes through the frame.
pub(crate) fn is_axis(length_squared: f32) -> bool {
    /// Of the squared length: some tens of roundings, which is more than normalising or rotating leaves.
    const TOLERANCE: f32 = 1e-5;
    (length_squared - 1.0).abs() < TOLERANCE
}

/// The horizontal part of a vector in a frame whose up is +Y.
#[inline(always)]
pub(crate) fn level(v: Vec3) -> Vec2 {
    Vec2::new(v.x, v.z)
}

#[inline(always)]
pub(crate) fn with_height(v: Vec2, y: f32) -> Vec3 {
    Vec3::new(v.x, y, v.y)
}

/// How far a plane with this upward normal rises over a horizontal displacement.
#[inline(always)]
pub(crate) fn rise(normal: Vec3, across: Vec2) -> f32 {
    -level(normal).dot(across) / normal.y
}

/// Whether every bit is zero, which is quicker to ask than whether it equals zero.
#[inline(always)]
pub(crate) fn is_zero(v: Vec3) -> bool {
    v.x.to_bits() | v.y.to_bits() | v.z.to_bits() == 0
}
