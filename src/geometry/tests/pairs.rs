//! The distance between any two convex shapes, against what their farthest points imply.

use crate::geometry::{Compound, Convex};
use crate::math::random::{cases, direction, point, rotation};
use crate::record::{self, Part};
use glam::Mat3;
use proptest::prelude::*;

/// The last of the five kinds is a triangle.
fn convex(kinds: usize) -> impl Strategy<Value = Convex> {
    (0..kinds, point(1.0), rotation(), proptest::array::uniform9(point(1.0))).prop_filter_map(
        "it is degenerate",
        |(kind, size, turn, points)| {
            let (size, [a, b, c, ..]) = (size.abs() + 0.05, points);
            let (part, count) = match kind {
                0 => (Part::cuboid(record::Vec3::of(size)), 0),
                1 => (Part::cylinder(size.x, size.y), 0),
                2 => (Part::capsule(0.3 * size.x, size.y), 0),
                3 => (Part::hull(9), 9),
                _ => {
                    return Some(Convex::Triangle {
                        corners: [a, b, c],
                        normal: (b - a).cross(c - a).try_normalize()?,
                    });
                }
            };
            let shape = Compound::new(&[part], &points.map(record::Vec3::of)[..count]).ok()?;
            shape.placed(Mat3::from_quat(turn), Default::default(), 0.0).next().map(|part| part.convex)
        },
    )
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn the_plane_between_two_shapes_touches_both_and_no_other_is_wider(
        body in convex(4),
        piece in convex(5),
        at in point(2.0),
        ways in proptest::array::uniform12(direction()),
    ) {
        let found = piece.closest_to(&body, at, ways[0]);
        let gap = |normal| glam::Vec3::dot(normal, body.farthest(-normal) + at - piece.farthest(normal));
        prop_assert!((gap(found.normal) - found.distance).abs() < 1e-5, "{found:?}");
        for (way, spread) in ways.into_iter().zip([1e-3, 0.03, 0.9].repeat(4)).filter(|_| found.distance > 0.0) {
            prop_assert!(gap((found.normal + way * spread).normalize()) < found.distance + 1e-5, "{found:?}");
        }
    }
}
