//! Casts and overlap tests with shapes, and against them.

use super::*;

#[test]
fn a_cast_stops_at_the_nose_and_slides_over_the_floor() {
    each_body(
        || runs().rates(&[60]).by(Drive::Tick),
        |stage, body| {
            stage.block(v(-9.0, -1.0, -9.0), v(3.0, 0.0, 9.0));
            stage.block(v(3.0, -1.0, -9.0), v(9.0, 0.0, 9.0));
            let wall = stage.block(v(6.0, 0.0, -9.0), v(7.0, 3.0, 9.0));
            let (pose, filter) = (Pose::new(stage.place(ZERO), stage.rotation(turn(Y, 90.0))), QueryFilter::default());
            let hit = stage.world.cast_shape(&body.shape, &pose, stage.vector(X * 20.0), &filter).unwrap().unwrap();
            assert_eq!((hit.collider, hit.flags, hit.own_part), (wall, 0, if body.name == "horse" { 3 } else { 0 }));
            assert_near(hit.distance, 6.0 - body.nose, 0.1 * MM);
            assert_near(stage.local_place(hit.position).x, 6.0, 0.1 * MM);
            assert_at(stage.local_vector(hit.normal), -X, MM);
        },
    );
}

#[test]
fn an_overlap_gives_the_depth_of_a_turned_corner() {
    runs().rates(&[60]).by(Drive::Tick).each(|stage| {
        let wall = stage.block(v(2.0, -5.0, -9.0), v(7.0, 5.0, 9.0));
        for (degrees, depth) in [(0.0, None), (60.0, Some(2.0 * sin(60.0) + cos(60.0) - 2.0))] {
            let (pose, mut hits) = (Pose::new(stage.place(ZERO), stage.rotation(turn(Y, degrees))), Vec::new());
            stage.world.overlap_shape(&car().shape, &pose, &QueryFilter::default(), |hit| hits.push(hit)).unwrap();
            assert_eq!(hits.iter().map(|hit| hit.collider).collect::<Vec<_>>(), Vec::from_iter(depth.map(|_| wall)));
            hits.iter().for_each(|hit| assert_near(hit.distance, depth.unwrap(), 0.1 * MM));
        }
    });
}

#[test]
fn a_cast_lists_every_hit_in_order() {
    runs().rates(&[60]).by(Drive::Tick).each(|stage| {
        let walls = [30.0, 10.0].map(|x| stage.block(v(x, -5.0, -5.0), v(x + 1.0, 5.0, 5.0)));
        let horse = stage.spawn_body(&bodies()[4], v(20.0, -1.0 - SKIN, 0.0), |_| ());
        let (way, filter, mut rays, mut balls) =
            (stage.vector(X * 50.0), QueryFilter::default(), Vec::new(), Vec::new());
        stage.world.cast_ray_all(stage.place(ZERO), way, &filter, |hit| rays.push(hit)).unwrap();
        let (ball, pose) = (compound(&[Part::sphere(0.05)]), Pose::new(stage.place(ZERO), Quat::default()));
        stage.world.cast_shape_all(&ball, &pose, way, &filter, |hit| balls.push(hit)).unwrap();
        for (hits, radius) in [(rays, 0.0), (balls, 0.05)] {
            assert_eq!(
                (hits.len(), hits[0].collider, hits[1].character, hits[2].collider),
                (3, walls[1], horse, walls[0])
            );
            hits.iter().zip([10.0, 19.2, 30.0]).for_each(|(hit, at)| assert_near(hit.distance, at - radius, MM));
        }
        let head =
            stage.world.cast_ray(stage.place(v(21.0, 3.0, 0.0)), stage.vector(Y * -5.0), &filter).unwrap().unwrap();
        assert_eq!((head.character, head.part), (horse, 3));
    });
}
