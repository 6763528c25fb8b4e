//! Hulls are closed and convex, and are the ones that parry builds.

use crate::geometry::hull::convex_hull;
use crate::math::random::*;
use glam::Vec3;
use proptest::collection::vec;
use proptest::prelude::*;
use rapier3d::parry::transformation::try_convex_hull;

fn volume(faces: impl IntoIterator<Item = [Vec3; 3]>) -> f32 {
    faces.into_iter().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn assert_closed_and_convex(faces: &[[Vec3; 3]], points: &[Vec3]) {
    let edges: Vec<(Vec3, Vec3)> = faces.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    assert!(edges.iter().all(|&(from, to)| points.contains(&from) && edges.contains(&(to, from))));
    for [a, b, c] in faces.iter().map(|face| face.map(|corner| corner.as_dvec3())) {
        assert!(points.iter().all(|point| (b - a).cross(c - a).dot(point.as_dvec3() - a) < 1e-12));
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_hull_has_the_volume_of_parrys(points in vec(point(1.0), 8..60)) {
        let faces = convex_hull(&points).unwrap();
        assert_closed_and_convex(&faces, &points);
        let (corners, indices) = try_convex_hull(&points).unwrap();
        let theirs = volume(indices.iter().map(|face| face.map(|index| corners[index as usize])));
        prop_assert!((volume(faces) - theirs).abs() < 1e-3);
    }

    #[test]
    fn points_on_a_grid_or_all_but_flat_make_a_sound_hull(points in vec(point(1.0), 3..40), turn in rotation(), flat: bool) {
        let points: Vec<Vec3> = points.iter().map(|point| if flat { turn * point.with_y(0.0) } else { point.round() }).collect();
        let spread = |b: &Vec3| points.iter().any(|c| (b - points[0]).cross(c - points[0]).length() > 1e-3);
        match convex_hull(&points) {
            Some(faces) => assert_closed_and_convex(&faces, &points),
            None => prop_assert!(!points.iter().any(spread)),
        }
    }
}

#[test]
fn a_flat_hull_has_both_sides_and_a_line_has_no_hull() {
    let square = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z, Vec3::new(0.5, 0.0, 0.25)];
    let areas: Vec<f32> = convex_hull(&square).unwrap().iter().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).collect();
    assert_eq!(areas.iter().filter(|&&area| area > 0.0).sum::<f32>(), 1.0);
    assert_eq!(areas.iter().filter(|&&area| area < 0.0).sum::<f32>(), -1.0);
    assert!(convex_hull(&[Vec3::ZERO, Vec3::ONE, Vec3::ONE * 3.0]).is_none() && convex_hull(&[]).is_none());
}
