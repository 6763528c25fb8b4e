//! What the property tests draw from. They are seeded, so a failure repeats.

use glam::{Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Often a round number, since levels are built on grids and that is where things coincide.
pub(crate) fn number(reach: f32) -> impl Strategy<Value = f32> + Clone {
    (-1.0_f32..1.0, 0..3).prop_map(move |(x, kind)| reach * if kind == 0 { (2.0 * x).round() / 2.0 } else { x })
}

pub(crate) fn point(reach: f32) -> impl Strategy<Value = Vec3> + Clone {
    [number(reach), number(reach), number(reach)].prop_map(Vec3::from)
}

pub(crate) fn direction() -> impl Strategy<Value = Vec3> + Clone {
    point(1.0).prop_map(|v| v.normalize_or(Vec3::Y))
}

pub(crate) fn rotation() -> impl Strategy<Value = Quat> + Clone {
    (direction(), number(std::f32::consts::PI)).prop_map(|(axis, angle)| Quat::from_axis_angle(axis, angle))
}
