//! Closest points, sweeps and rays, for a triangle and for each solid.

use crate::geometry::triangles::normal_of;
use crate::geometry::*;
use crate::math::random::*;
use crate::math::{Frame, LANES};
use glam::{DVec3, Mat3, Quat, Vec3};
use proptest::prelude::*;
use rapier3d::parry::math::Pose;
use rapier3d::parry::query::{self, Ray, ShapeCastOptions};
use rapier3d::parry::shape::SharedShape;

/// Metres.
const TOLERANCE: f32 = 2e-4;
/// Metres, for parry's shape cast, which iterates in floats.
const CAST_TOLERANCE: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
enum Piece {
    Triangle([Vec3; 3]),
    Solid(Primitive, Vec3, Quat),
}

fn pieces() -> impl Strategy<Value = Piece> {
    let size = || number(1.0).prop_map(|size| size.abs() + 0.05);
    let primitive = prop_oneof![
        3 => [size(), size(), size()].prop_map(|half| Primitive::Cuboid { half: half.into() }),
        1 => size().prop_map(|radius| Primitive::Sphere { radius }),
        2 => (size(), size()).prop_map(|(radius, more)| Primitive::Capsule { radius, half_height: radius + more }),
        3 => (size(), size()).prop_map(|(radius, half_height)| Primitive::Cylinder { radius, half_height }),
        1 => Just(Primitive::Plane),
    ];
    let has_area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length() > 0.01;
    prop_oneof![
        [point(2.0), point(2.0), point(2.0)].prop_filter("no area", has_area).prop_map(Piece::Triangle),
        (primitive, point(1.0), rotation()).prop_map(|(primitive, at, turn)| Piece::Solid(primitive, at, turn)),
    ]
}

fn capsules() -> impl Strategy<Value = Capsule> {
    (0.05_f32..0.6, number(1.5)).prop_map(|(radius, length)| Capsule { radius, length: length.abs() })
}

impl Piece {
    /// A triangle is turned to face `from`, as a two-sided mesh's is.
    fn patch(&self, capsule: Capsule, from: Vec3) -> Patch {
        let mut patch = Patch::default();
        patch.capsule = capsule;
        match *self {
            Self::Triangle(corners) => {
                let (mut triangles, normal) = (Triangles::default(), normal_of(corners).unwrap());
                let middle = from + Vec3::Y * (0.5 * capsule.length);
                triangles.set(LANES - 1, corners, normal * normal.dot(middle - corners[0]).signum(), 0);
                patch.add_triangles(&triangles, 1 << (LANES - 1), Source::default());
            }
            Self::Solid(primitive, at, turn) => {
                let transform =
                    Transform { position: at.as_dvec3(), axes: Some(Mat3::from_quat(turn)), scale: Vec3::ONE };
                let solid = Placement::new(&transform, &Frame::new(DVec3::ZERO, Vec3::Y)).solid(primitive);
                patch.add(solid, Source::default(), from);
            }
        }
        patch.finish();
        patch
    }

    fn in_parry(&self) -> (Pose, SharedShape) {
        match *self {
            Self::Triangle([a, b, c]) => (Pose::IDENTITY, SharedShape::triangle(a, b, c)),
            Self::Solid(primitive, at, turn) => {
                let shape = match primitive {
                    Primitive::Cuboid { half } => SharedShape::cuboid(half.x, half.y, half.z),
                    Primitive::Sphere { radius } => SharedShape::ball(radius),
                    Primitive::Capsule { radius, half_height } => SharedShape::capsule_y(half_height - radius, radius),
                    Primitive::Cylinder { radius, half_height } => SharedShape::cylinder(half_height, radius),
                    Primitive::Plane => SharedShape::halfspace(Vec3::Y),
                };
                (Pose::from_parts(at, turn), shape)
            }
        }
    }

    /// From an axis that runs up from `base`; zero if they meet.
    fn distance(&self, base: Vec3, length: f32) -> f32 {
        self.least_gap(Capsule { radius: 0.0, length }, base, Vec3::ZERO)
    }

    /// From parry's distance to a point, which is in closed form. Its distance between shapes can be off by millimetres.
    fn least_gap(&self, capsule: Capsule, from: Vec3, delta: Vec3) -> f32 {
        let (pose, shape) = self.in_parry();
        let to_axis = |base| least_along(base, Vec3::Y * capsule.length, |at| shape.distance_to_point(&pose, at, true));
        least_along(from, delta, to_axis) - capsule.radius
    }
}

/// The least value on a segment of a function that is convex there, by golden section.
fn least_along(from: Vec3, delta: Vec3, value: impl Fn(Vec3) -> f32) -> f32 {
    const SHARE: f32 = 0.618034;
    let (mut near, mut far) = (from, from + delta);
    let mut best = near.lerp(far, SHARE);
    let mut least = value(best);
    while near.distance(far) > 0.1 * TOLERANCE {
        // `best` lies nearer to `far`.
        let other = far.lerp(near, SHARE);
        let there = value(other);
        if there < least {
            (far, best, least) = (best, other, there);
        } else {
            (near, far) = (far, other);
        }
    }
    least
}

fn nearest(patch: &mut Patch, at: Vec3) -> Contact {
    let mut found = None;
    patch.touching(at, 100.0, |contact| found = Some(contact));
    found.unwrap()
}

proptest! {
    #![proptest_config(cases(6000))]

    #[test]
    fn closest_points_agree_with_parry(piece in pieces(), capsule in capsules(), at in point(2.5)) {
        let contact = nearest(&mut piece.patch(capsule, at), at);
        let distance = contact.gap(at) + capsule.radius;
        prop_assert!((distance.max(0.0) - piece.distance(at, capsule.length)).abs() < TOLERANCE, "got {distance}");
        prop_assert!(contact.normal.is_normalized());
        if distance > TOLERANCE {
            let on_axis = contact.point + contact.normal * distance - at;
            prop_assert!(on_axis.distance(Vec3::Y * on_axis.y.clamp(0.0, capsule.length)) < TOLERANCE);
            prop_assert!(piece.distance(contact.point, 0.0) < TOLERANCE);
        }
    }

    #[test]
    fn the_way_out_of_an_overlap_is_long_enough(piece in pieces(), capsule in capsules(), at in point(1.0)) {
        let contact = nearest(&mut piece.patch(capsule, at), at);
        let freed = at - contact.normal * contact.gap(at);
        prop_assert!(piece.distance(freed, capsule.length) > capsule.radius - TOLERANCE, "{contact:?}");
    }

    #[test]
    fn a_sweep_stops_at_the_first_touch(piece in pieces(), capsule in capsules(), from in point(3.0), to in point(1.5)) {
        if piece.distance(from, capsule.length) < capsule.radius + TOLERANCE {
            return Ok(());
        }
        let delta = to - from;
        let hit = piece.patch(capsule, from).sweep(&Sweep::new(from, delta, 0.0, capsule.radius * 1e-4));
        let time = hit.map_or(1.0, |(time, _)| time);
        prop_assert!(piece.least_gap(capsule, from, delta * time) > -TOLERANCE, "{hit:?} is late");
        if let Some((_, contact)) = hit {
            let gap = piece.distance(from + delta * time, capsule.length) - capsule.radius;
            prop_assert!(gap < TOLERANCE, "{hit:?} is early by {gap}");

            // At a grazing angle the time is too sensitive to compare.
            if contact.normal.dot(delta.normalize()) < -0.5 && time < 0.99 {
                let (pose, shape) = piece.in_parry();
                let body = SharedShape::capsule(from, from + Vec3::Y * capsule.length, capsule.radius);
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                let theirs = query::cast_shapes(&pose, Vec3::ZERO, &*shape, &Pose::IDENTITY, delta, &*body, options);
                let theirs = theirs.unwrap().map_or(1.0, |hit| hit.time_of_impact);
                prop_assert!((theirs - time).abs() * delta.length() < CAST_TOLERANCE, "{time} and {theirs}");
            }
        }
    }

    #[test]
    fn a_walkers_sweep_never_cuts_deep(piece in pieces(), capsule in capsules(), from in point(2.0), delta in point(1.0)) {
        let start = piece.distance(from, capsule.length) - capsule.radius;
        if start > 0.01 - capsule.radius {
            let hit = piece.patch(capsule, from).sweep(&Sweep::new(from, delta, SINK, capsule.radius * 0.01));
            let least = piece.least_gap(capsule, from, delta * hit.map_or(1.0, |(time, _)| time));
            prop_assert!(least > start.min(0.0) - SINK - TOLERANCE, "{hit:?} goes from {start} to {least}");
        }
    }

    #[test]
    fn rays_agree_with_parry(piece in pieces(), from in point(3.0), to in point(1.5)) {
        let (delta, (pose, shape)) = (to - from, piece.in_parry());
        if piece.distance(from, 0.0) < TOLERANCE || delta == Vec3::ZERO {
            return Ok(());
        }
        let ours = piece.patch(Capsule::default(), from).cast_ray(from, delta);
        if let Some((time, contact)) = ours {
            prop_assert!(piece.distance(from + delta * time, 0.0) < TOLERANCE, "{ours:?} is off the surface");
            prop_assert!(piece.distance(contact.point + contact.normal * 0.1, 0.0) > 0.1 - TOLERANCE, "{ours:?}");
        }
        // Whether a ray that only grazes hits is a matter of rounding, so its neighbours must hit too.
        let theirs = |shift: Vec3| shape.cast_ray(&pose, &Ray::new(from + shift * TOLERANCE, delta), 1.0, true);
        let times: Option<Vec<f32>> = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(theirs).collect();
        if let Some(latest) = times.and_then(|times| times.into_iter().reduce(f32::max)) {
            prop_assert!(ours.is_some_and(|(time, _)| time <= latest + TOLERANCE), "{ours:?} is after {latest}");
        }
    }
}
