//! Checks on the caller's values. Each error names the field, its value and what is allowed.

use super::{Error, LIMITS, Position, Quat, Result, Vec3};
use std::fmt::{Debug, Display};

/// Names one element of a batch, and a field of it.
#[derive(Clone, Copy)]
pub(crate) struct Element(pub &'static str, pub usize, pub &'static str);

impl Display for Element {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}[{}]{}", self.0, self.1, self.2)
    }
}

#[cold]
pub(crate) fn invalid(field: impl Display, value: impl Debug, allowed: impl Display) -> Error {
    Error::InvalidArgument(format!("{field} is {value:?}; it must be {allowed}"))
}

#[cold]
fn past_limit(field: impl Display, value: impl Debug, limit: impl Display) -> Error {
    Error::Limit(format!("{field} is {value:?}; the limit is {limit}"))
}

/// A value with a natural range, such as an angle.
#[inline]
pub(crate) fn between(field: impl Display, value: f32, least: f32, most: f32) -> Result<f32> {
    if value >= least && value <= most {
        Ok(value)
    } else {
        Err(invalid(field, value, format_args!("from {least} to {most}")))
    }
}

/// A finite value from `least` up to one of the library's limits.
#[inline]
pub(crate) fn up_to(field: impl Display, value: f32, least: f32, limit: f32) -> Result<f32> {
    if !(value.is_finite() && value >= least) {
        Err(invalid(field, value, format_args!("finite and at least {least}")))
    } else if value > limit {
        Err(past_limit(field, value, limit))
    } else {
        Ok(value)
    }
}

#[inline]
pub(crate) fn count(field: impl Display, value: usize, limit: u32) -> Result<()> {
    if value <= limit as usize { Ok(()) } else { Err(past_limit(field, value, limit)) }
}

#[inline]
pub(crate) fn dt(value: f32) -> Result<f32> {
    up_to("dt", value, 0.0, LIMITS.dt)
}

#[inline]
pub(crate) fn vector(field: impl Display, value: Vec3, limit: f32) -> Result<glam::Vec3> {
    let v = value.glam();
    if v.abs().cmple(glam::Vec3::splat(limit)).all() {
        Ok(v)
    } else if v.is_finite() {
        Err(past_limit(field, v.to_array(), limit))
    } else {
        Err(invalid(field, v.to_array(), "finite"))
    }
}

#[inline]
pub(crate) fn position(field: impl Display, value: Position) -> Result<glam::DVec3> {
    let p = value.glam();
    if p.abs().cmple(glam::DVec3::splat(LIMITS.coordinate)).all() {
        Ok(p)
    } else if p.is_finite() {
        Err(past_limit(field, p.to_array(), LIMITS.coordinate))
    } else {
        Err(invalid(field, p.to_array(), "finite"))
    }
}

/// Returns it at unit length. One that already is keeps its bits, so settings read back can be set again.
pub(crate) fn rotation(field: impl Display, value: Quat) -> Result<glam::Quat> {
    let q = value.glam();
    match (q.length() - 1.0).abs() {
        off if off <= 1e-6 => Ok(q),
        off if off <= 0.1 => Ok(q.normalize()),
        _ => Err(invalid(field, q.to_array(), "a quaternion of unit length")),
    }
}

/// The same, for a record that may have been left as zeroes.
pub(crate) fn rotation_or_none(field: impl Display, value: Quat) -> Result<glam::Quat> {
    rotation(field, if value == Quat::new(0.0, 0.0, 0.0, 0.0) { Quat::default() } else { value })
}

#[inline]
pub(crate) fn flags(field: impl Display, value: u32, known: u32) -> Result<()> {
    if value & !known == 0 {
        Ok(())
    } else {
        Err(invalid(field, format_args!("{value:#x}"), format_args!("within {known:#x}")))
    }
}

pub(crate) fn choice(field: impl Display, value: u32, prefix: &str, options: &[u32]) -> Result<()> {
    if options.contains(&value) {
        Ok(())
    } else {
        Err(invalid(field, value, format_args!("one of the {prefix} values")))
    }
}

pub(crate) fn reserved(field: impl Display, value: u32) -> Result<()> {
    if value == 0 { Ok(()) } else { Err(invalid(field, value, "zero")) }
}

/// The two corners of a description's box.
pub(crate) fn bounds(min: Position, max: Position) -> Result<()> {
    let (least, most) = (position("bounds_min", min)?, position("bounds_max", max)?);
    if most.cmplt(least).any() {
        return Err(invalid("bounds_max", most.to_array(), "at least bounds_min on every axis"));
    }
    Ok(())
}
