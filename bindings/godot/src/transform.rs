//! Between Godot's transforms and the core's position, rotation, scale and facing.

use crate::convert::{position, vec3};
use foothold::{ColliderDesc, Quat};
use godot::prelude::*;

/// How near to 1 a scale is taken as exactly 1. The axes of a rotated basis are a few bits off unit length.
const UNIT_SCALE: f32 = 1e-5;
/// The cosine between two axes above which a basis is skewed: about a millimetre in a metre.
const SKEW: f32 = 1e-3;
/// The cosine above which two axes are too near parallel for their cross product to be accurate.
const NEAR_PARALLEL: f32 = 0.9;
/// The cosine with up above which a direction has too little level part to face along.
const NEARLY_UP: f32 = 0.999;

/// Between a node's space, where forward is -Z, and its shape's in the core, where that is +Z.
pub const HALF_TURN: Transform3D =
    Transform3D::new(Basis::from_rows(Vector3::LEFT, Vector3::UP, Vector3::FORWARD), Vector3::ZERO);

/// Writes `transform` into `desc`. Returns false if it has a skew, which is left out.
pub fn decompose(desc: &mut ColliderDesc, transform: Transform3D) -> bool {
    let [x, y, z] = transform.basis.to_cols();
    let mirrored = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
    let tidy = |length: f32| if (length - 1.0).abs() < UNIT_SCALE { 1.0 } else { length };
    let scale = Vector3::new(tidy(x.length()) * mirrored, tidy(y.length()), tidy(z.length()));
    desc.position = position(transform.origin);
    desc.scale = vec3(scale);
    let (x, y, z) = (x / scale.x, y / scale.y, z / scale.z);
    let is_unskewed = [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() < SKEW);
    desc.rotation = if is_unskewed {
        rotation(x, y, z)
    } else {
        let z = x.cross(y).normalized_or_zero();
        rotation(y.cross(z), y, z)
    };
    is_unskewed
}

/// The quaternion of a basis. Godot's own conversion asserts on a degenerate one; this lets the core refuse it.
fn rotation(x: Vector3, y: Vector3, z: Vector3) -> Quat {
    let candidates = [
        (1.0 + x.x + y.y + z.z, [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z]),
        (1.0 + x.x - y.y - z.z, [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y]),
        (1.0 - x.x + y.y - z.z, [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z]),
        (1.0 - x.x - y.y + z.z, [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x]),
    ];
    let (largest, parts) = candidates.into_iter().fold(candidates[0], |a, b| if b.0 > a.0 { b } else { a });
    parts.map(|part| part / (2.0 * largest.sqrt())).into()
}

/// A rotation whose Y axis is the unit vector `y`.
pub fn basis_with_y(y: Vector3) -> Basis {
    let x = y.cross(if y.z.abs() < NEAR_PARALLEL { Vector3::BACK } else { Vector3::DOWN }).normalized_or_zero();
    Basis::from_cols(x, y, x.cross(y))
}

/// A node's forward direction, -Z, made square to `up`. If that points along `up`, its top says which way it faces.
pub fn facing_of(basis: Basis, up: Vector3) -> Vector3 {
    let level = |axis: Vector3| axis.try_normalized().filter(|axis| axis.dot(up).abs() < NEARLY_UP);
    let ahead = level(-basis.col_c()).or(level(basis.col_b())).unwrap_or_else(|| basis_with_y(up).col_c());
    up.cross(ahead).cross(up).normalized_or_zero()
}

/// The axes of the core's shape, whose +Z is its facing.
pub fn axes_of(up: Vector3, facing: Vector3) -> Basis {
    Basis::from_cols(up.cross(facing), up, facing)
}
