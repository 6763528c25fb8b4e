//! Rotations that follow a normal.

use glam::{Quat, Vec3};

/// The least rotation between two unit vectors. Opposite ones turn about `spare`, which is square to `from`.
#[inline]
pub(super) fn arc(from: Vec3, to: Vec3, spare: Vec3) -> Quat {
    let halfway = from + to;
    if halfway.length_squared() < 1e-6 {
        return Quat::from_vec4(spare.extend(0.0)).normalize();
    }
    Quat::from_vec4(from.cross(halfway).extend(0.5 * halfway.length_squared())).normalize()
}

/// `axes`, turned without twist until their +Y is `normal`.
#[inline]
pub(crate) fn carried(axes: Quat, normal: Vec3) -> Quat {
    let up = axes * Vec3::Y;
    if up.distance_squared(normal) < 1e-11 { axes } else { (arc(up, normal, axes * Vec3::X) * axes).normalize() }
}

/// `from`, turned by at most `radians` towards `to`.
pub(crate) fn turned_towards(from: Quat, to: Quat, radians: f32) -> Quat {
    let turn = to * from.conjugate();
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let sine = turn.xyz().length();
    if from == to || 2.0 * libm::atan2f(sine, turn.w) <= radians {
        return to;
    }
    let (part_sine, part_cosine) = libm::sincosf(0.5 * radians);
    (Quat::from_vec4((turn.xyz() * (part_sine / sine)).extend(part_cosine)) * from).normalize()
}
