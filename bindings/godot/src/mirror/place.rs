//! Splits Godot's transforms into the core's position, rotation and scale.

use crate::convert::{position, vec3};
use foothold::{ColliderDesc, Quat};
use godot::prelude::*;

/// Writes `transform` into `desc`. Returns false if it has a skew, which is left out.
pub fn place(desc: &mut ColliderDesc, transform: Transform3D) -> bool {
    let [x, y, z] = transform.basis.to_cols();
    let mirrored = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
    // A rotated basis is a few bits off unit length, and that must not read as a change of scale.
    let tidy = |length: f32| if (length - 1.0).abs() < 1e-5 { 1.0 } else { length };
    let scale = Vector3::new(tidy(x.length()) * mirrored, tidy(y.length()), tidy(z.length()));
    desc.position = position(transform.origin);
    desc.scale = vec3(scale);
    let (x, y, z) = (x / scale.x, y / scale.y, z / scale.z);
    let is_square = [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() < 1e-3);
    desc.rotation = if is_square {
        rotation(x, y, z)
    } else {
        let z = x.cross(y).normalized_or_zero();
        rotation(y.cross(z), y, z)
    };
    is_square
}

/// Godot's own conversion asserts on a degenerate basis; this leaves the refusal to the core.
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
    let x = y.cross(if y.z.abs() < 0.9 { Vector3::BACK } else { Vector3::DOWN }).normalized_or_zero();
    Basis::from_cols(x, y, x.cross(y))
}
