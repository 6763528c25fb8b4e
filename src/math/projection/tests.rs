//! The projections against brute force in doubles: the best of every choice of up to three boundaries.

use super::*;
use crate::math::random::*;
use glam::{DMat3, DVec3};
use proptest::collection::vec;
use proptest::prelude::*;

/// Metres by which an answer may break a limit.
const BROKEN: f32 = 1e-4;

/// With every limit moved in by `margin`.
fn brute_force(wish: Vec3, limits: &[HalfSpace<Vec3>], margin: f32) -> Option<Vec3> {
    let wish = wish.as_dvec3();
    let planes: Vec<(DVec3, f64)> =
        limits.iter().map(|limit| (limit.normal.as_dvec3(), f64::from(limit.offset) + f64::from(margin))).collect();
    let meet = |[a, b, c]: [(DVec3, f64); 3]| {
        let rows = DMat3::from_cols(a.0, b.0, c.0).transpose();
        (rows.determinant().abs() > 1e-14).then(|| rows.inverse() * DVec3::new(a.1, b.1, c.1))
    };
    let mut candidates = vec![wish];
    for (i, &a) in planes.iter().enumerate() {
        candidates.push(wish + a.0 * ((a.1 - a.0.dot(wish)) / a.0.length_squared()));
        for (j, &b) in planes[..i].iter().enumerate() {
            let crease = a.0.cross(b.0);
            candidates.extend(meet([a, b, (crease, crease.dot(wish))]));
            candidates.extend(planes[..j].iter().filter_map(|&c| meet([a, b, c])));
        }
    }
    let allowed = candidates.into_iter().filter(|&at| planes.iter().all(|plane| plane.0.dot(at) >= plane.1 - 1e-9));
    allowed.min_by(|a, b| a.distance(wish).total_cmp(&b.distance(wish))).map(|best| best.as_vec3())
}

/// An answer obeys the limits, and is no worse than the best for slightly tighter ones.
/// Crossings more than a few metres off, of boundaries that are all but parallel, need not be found.
fn check(wish: Vec3, limits: &[HalfSpace<Vec3>], answer: Option<Vec3>) -> Result<(), TestCaseError> {
    if let Some(answer) = answer {
        let slack = BROKEN * max(1.0, answer.length());
        prop_assert!(limits.iter().all(|limit| limit.normal.dot(answer) >= limit.offset - slack), "{answer} is barred");
    }
    if let Some(best) = brute_force(wish, limits, 1e-5).filter(|best| best.length() < 10.0) {
        let near_enough = |answer: Vec3| answer.distance(wish) <= best.distance(wish) + BROKEN;
        prop_assert!(answer.is_some_and(near_enough), "got {answer:?}; {best} is better");
    }
    Ok(())
}

fn limits(offsets: impl Strategy<Value = f32>) -> impl Strategy<Value = Vec<HalfSpace<Vec3>>> {
    vec((direction(), offsets).prop_map(|(normal, offset)| HalfSpace { normal, offset }), 0..8)
}

/// Limits that standing still obeys, as a move's do. Some are all but parallel, as at a seam or in a slot.
fn walls() -> impl Strategy<Value = Vec<HalfSpace<Vec3>>> {
    let twins = vec((point(1.0), 2..8, any::<bool>()), 0..3);
    (limits(number(0.1).prop_map(|offset| min(offset, 0.0))), twins).prop_map(|(mut walls, twins)| {
        for (wall, (nudge, digits, opposite)) in walls.clone().into_iter().zip(twins) {
            let normal = (wall.normal + nudge * 0.1_f32.powi(digits)).normalize();
            walls.push(HalfSpace { normal: if opposite { -normal } else { normal }, ..wall });
        }
        walls
    })
}

/// Solves the level part of a problem in two dimensions. Normals come out shorter than one, as a slope's do.
fn check_2d(wish: Vec3, limits: &[HalfSpace<Vec3>]) -> Result<Option<Vec2>, TestCaseError> {
    let flat = limits.iter().map(|limit| HalfSpace { normal: limit.normal.with_z(0.0), ..*limit });
    let flat: Vec<_> = flat.filter(|limit| limit.normal.length() > 0.1).collect();
    let lines: Vec<_> =
        flat.iter().map(|limit| HalfSpace { normal: limit.normal.truncate(), offset: limit.offset }).collect();
    let answer = project_2d(wish.truncate(), &lines);
    check(wish.with_z(0.0), &flat, answer.map(|answer| answer.extend(0.0))).map(|()| answer)
}

proptest! {
    #![proptest_config(cases(10_000))]

    #[test]
    fn any_limits_give_the_nearest_point_or_none(wish in point(1.0), limits in limits(number(0.5))) {
        check(wish, &limits, project_3d(wish, &limits))?;
        check_2d(wish, &limits)?;
    }

    #[test]
    fn walls_give_the_nearest_point(wish in point(1.0), walls in walls()) {
        // A move that gets no answer stands still.
        check(wish, &walls, Some(project_3d(wish, &walls).unwrap_or_default()))?;
        check_2d(wish, &walls)?;
    }
}
