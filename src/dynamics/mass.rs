//! A body's centre of mass and inertia. Parry's own routines call the platform's trigonometry, so they are not used.

use crate::geometry::{Form, Primitive, Surface};
use crate::math::Aabb;
use crate::record::{BODY_NO_ROTATION, BODY_OWN_CENTRE, BodyDesc};
use crate::scene::{Placed, RigidPose};
use glam::{DMat3, DQuat, DVec3, Quat, Vec3};
use std::f64::consts::PI;

/// Metres: a flat shape weighs as if it were this thick.
const THINNEST: f64 = 1e-3;

/// Along the body's own axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mass {
    pub centre: Vec3,
    /// About each principal axis; 0 where it cannot turn.
    pub inertia: Vec3,
    pub principal_axes: Quat,
}

/// The integrals of 1, x and x xᵀ over a volume. Unlike inertias, they simply add up.
#[derive(Clone, Copy)]
struct Moments {
    volume: f64,
    first: DVec3,
    second: DMat3,
}

fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

impl Moments {
    const NONE: Self = Self { volume: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    /// Centred, with the mean of each coordinate's square.
    fn centred(volume: f64, spread: DVec3) -> Self {
        Self { volume, first: DVec3::ZERO, second: DMat3::from_diagonal(spread * volume) }
    }

    fn plus(self, other: Self) -> Self {
        Self { volume: self.volume + other.volume, first: self.first + other.first, second: self.second + other.second }
    }

    fn placed(self, offset: DVec3, turn: DQuat) -> Self {
        let (axes, first) = (DMat3::from_quat(turn), turn * self.first);
        let shift = outer(first, offset) + outer(offset, first) + outer(offset, offset) * self.volume;
        Self { first: first + offset * self.volume, second: axes * self.second * axes.transpose() + shift, ..self }
    }

    fn of_box(bounds: Aabb) -> Self {
        let half = bounds.half().as_dvec3().max(DVec3::splat(THINNEST));
        let centred = Self::centred(8.0 * half.element_product(), half * half / 3.0);
        centred.placed(bounds.centre().as_dvec3(), DQuat::IDENTITY)
    }

    fn of_cylinder(radius: f64, half: f64) -> Self {
        let across = radius * radius / 4.0;
        Self::centred(2.0 * PI * radius * radius * half, DVec3::new(across, half * half / 3.0, across))
    }

    /// A sphere cut in two, with each half moved out along Y by `half`.
    fn of_caps(radius: f64, half: f64) -> Self {
        let spread = DVec3::splat(radius * radius / 5.0) + DVec3::Y * (half * (half + 0.75 * radius));
        Self::centred(4.0 / 3.0 * PI * radius * radius * radius, spread)
    }

    fn of_hull(hull: &Surface, scale: Vec3) -> Self {
        let mut sum = Self::NONE;
        hull.leaves_in(hull.bounds(), |leaf| {
            for lane in leaf.lanes() {
                let [a, b, c] = leaf.corners_of(lane).map(|corner| (corner * scale).as_dvec3());
                let (volume, all) = (a.dot(b.cross(c)) / 6.0 * f64::from(scale.element_product().signum()), a + b + c);
                let second = (outer(a, a) + outer(b, b) + outer(c, c) + outer(all, all)) * (volume / 20.0);
                sum = sum.plus(Self { volume, first: all * (volume / 4.0), second });
            }
        });
        sum
    }

    /// What has no inside weighs as its box.
    fn of(placed: &Placed) -> Self {
        let scale = placed.transform.scale;
        let exact = match &placed.shape.0 {
            Form::Primitive(primitive) => match primitive.scaled(scale) {
                Primitive::Sphere { radius } => Self::of_caps(radius.into(), 0.0),
                Primitive::Capsule { radius, half_height } => {
                    let (radius, half) = (radius.into(), (half_height - radius).into());
                    Self::of_caps(radius, half).plus(Self::of_cylinder(radius, half))
                }
                Primitive::Cylinder { radius, half_height } => Self::of_cylinder(radius.into(), half_height.into()),
                Primitive::Cuboid { .. } | Primitive::Plane => Self::NONE,
            },
            Form::Surface(surface) if matches!(**surface, Surface::Hull(_)) => Self::of_hull(surface, scale),
            Form::Surface(_) => Self::NONE,
        };
        let boxed = Self::of_box(placed.shape.bounds(scale).unwrap_or_default());
        if exact.volume > 1e-4 * boxed.volume { exact } else { boxed }
    }
}

/// A symmetric matrix's eigenvalues and the turn to its eigenvectors, by Jacobi's rotations.
fn principal(tensor: DMat3) -> (DVec3, DQuat) {
    let along = |turn: DQuat| DMat3::from_quat(turn).transpose() * tensor * DMat3::from_quat(turn);
    let mut turn = DQuat::IDENTITY;
    for axis in (0..3).cycle().take(24) {
        let (turned, p, q) = (along(turn), (axis + 1) % 3, (axis + 2) % 3);
        let (off, pp, qq) = (turned.col(p)[q], turned.col(p)[p], turned.col(q)[q]);
        if off.abs() > 1e-12 * (pp + qq) {
            let cotangent = (pp - qq) / (2.0 * off);
            let tangent = cotangent.signum() / (cotangent.abs() + (cotangent * cotangent + 1.0).sqrt());
            let half = DVec3::AXES[axis] * (tangent / (1.0 + (1.0 + tangent * tangent).sqrt()));
            turn = (turn * DQuat::from_xyzw(half.x, half.y, half.z, 1.0)).normalize();
        }
    }
    let turned = along(turn);
    (DVec3::new(turned.x_axis.x, turned.y_axis.y, turned.z_axis.z), turn)
}

impl Mass {
    /// Each collider comes with its pose in the body.
    pub fn new<'a>(desc: &BodyDesc, colliders: impl Iterator<Item = (&'a Placed, RigidPose)>) -> Self {
        let moments = colliders
            .map(|(placed, offset)| Moments::of(placed).placed(offset.position, offset.rotation.as_dquat().normalize()))
            .reduce(Moments::plus)
            .unwrap_or_else(|| Moments::of_box(Aabb::around(Vec3::ZERO, Vec3::splat(0.5))));
        let middle = moments.first / moments.volume;
        let centre = if desc.has(BODY_OWN_CENTRE) { desc.centre_of_mass.glam() } else { middle.as_vec3() };
        let (inertia, principal_axes) = if desc.has(BODY_NO_ROTATION) {
            (Vec3::ZERO, Quat::IDENTITY)
        } else if desc.inertia.glam() != Vec3::ZERO {
            (desc.inertia.glam(), desc.inertia_rotation.glam())
        } else {
            let (spread, turn) = principal(moments.second / moments.volume - outer(middle, middle));
            let radii = (DVec3::splat(spread.element_sum()) - spread).max(DVec3::splat(0.1 * THINNEST * THINNEST));
            ((radii * f64::from(desc.mass)).as_vec3(), turn.as_quat())
        };
        Self { centre, inertia, principal_axes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ColliderDesc, Shape};

    /// The inertia tensor of one kilogram in this shape, turned and moved within its body, and its centre.
    fn tensor(shape: Shape, offset: RigidPose) -> (glam::Mat3, Vec3) {
        let placed = Placed::new(1, ColliderDesc::default(), shape, Default::default());
        let mass = Mass::new(&BodyDesc::default(), [(&placed, offset)].into_iter());
        let axes = glam::Mat3::from_quat(mass.principal_axes);
        (axes * glam::Mat3::from_diagonal(mass.inertia) * axes.transpose(), mass.centre)
    }

    #[test]
    fn solids_have_their_textbook_inertia_however_they_are_placed() {
        let corner =
            |bits: u32| [1, 2, 3].map(|size| size as f32 * if bits >> (size - 1) & 1 == 0 { -0.5 } else { 0.5 });
        let corners: Vec<crate::Vec3> = (0..8).map(|bits| corner(bits).into()).collect();
        let brick = Vec3::new(13.0, 10.0, 5.0) / 12.0;
        // A capsule of radius 1 with a barrel 2 long has three fifths of its mass in the barrel.
        let across = 0.6 * (0.25 + 4.0 / 12.0) + 0.4 * (0.4 + 1.0 + 0.75);
        let cases = [
            (Shape::cuboid([0.5, 1.0, 1.5].into()), brick),
            (Shape::hull(&corners), brick),
            (Shape::sphere(2.0), Vec3::splat(1.6)),
            (Shape::cylinder(1.0, 3.0), Vec3::new(1.0, 0.5, 1.0)),
            (Shape::capsule(1.0, 4.0), Vec3::new(across, 0.6 * 0.5 + 0.4 * 0.4, across)),
        ];
        let rotation = Quat::from_xyzw(0.3, -0.5, 0.2, 0.7).normalize();
        let (axes, position) = (glam::Mat3::from_quat(rotation), DVec3::new(1.0, -2.0, 3.0));
        for (shape, moments) in cases {
            let (found, centre) = tensor(shape.unwrap(), RigidPose { position, rotation });
            let expected = axes * glam::Mat3::from_diagonal(moments) * axes.transpose();
            assert!(found.abs_diff_eq(expected, 1e-5), "{found} is not {expected}");
            assert!(centre.abs_diff_eq(position.as_vec3(), 1e-5));
        }
    }
}
