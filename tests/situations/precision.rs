//! Rounding, great distances and great speeds.

use crate::fixture::*;

#[test]
fn pacing_on_a_flat_box_does_not_bob() {
    runs().rates(&[30]).speeds(&[9.0]).each(|stage| {
        for (far, gravity, tolerance) in
            [(0.0, 30.0, 0.1 * MM), (0.0, 3000.0, 0.1 * MM), (2e3, 30.0, MM), (1e8, 30.0, MM)]
        {
            let stage = &mut Stage::new(stage.setup);
            stage.origin = v(far, 0.3 * far, -far);
            stage.world.set_gravity(stage.vector(-Y * gravity)).unwrap();
            stage.block(v(-15.0, -1.0, -15.0), v(15.0, 0.0, 15.0));
            let (hero, mut way) = (stage.spawn_with(ZERO, |desc| (desc.radius, desc.height) = (0.35, 2.9)), 1.0);
            for _ in 0..900 {
                if stage.at(hero).x * way > 10.0 {
                    way = -way;
                }
                stage.walk(hero, X * way * 9.0);
                stage.tick();
                assert_near(stage.at(hero).y, SKIN, tolerance / 2.0);
                assert_near(stage.see(hero).moved.x * way, 9.0 * stage.dt, MM);
            }
        }
    });
}

#[test]
fn a_sweep_straight_down_meets_the_edge_of_an_upright_quad() {
    runs().rates(&[60]).by(Drive::Move).made_of(MadeOf::Triangles).each(|stage| {
        let corners = [v(0.0, 0.0, -1.0), v(0.0, 1.0, -1.0), v(0.0, 1.0, 1.0), v(0.0, 0.0, 1.0)];
        let quad = stage.mesh(&corners, &[0, 1, 2, 0, 2, 3]);
        stage.flag(quad, COLLIDER_ONE_SIDED);
        for tilt in [0.0, 0.01] {
            let (a, way) = (v(0.44, 3.0, 0.0), stage.vector(-Y * 2.4));
            let [a, b] = [a, a + turn(Z, tilt) * Y].map(|end| stage.place(end));
            let hit = stage.world.cast_capsule(a, b, 0.5, way, &QueryFilter::default()).unwrap().unwrap();
            assert_near(3.0 - f64::from(hit.distance), 1.0 + (0.5_f64 * 0.5 - 0.44 * 0.44).sqrt(), MM);
        }
    });
}

#[test]
fn terrain_that_barely_rises_is_not_dropped_through() {
    runs().rates(&[10, 60]).made_of(MadeOf::Triangles).each(|stage| {
        let mut desc = HeightfieldDesc::default();
        (desc.columns, desc.rows) = (21, 5);
        let heights: Vec<f32> = (0..105).map(|at| (f64::from(at % 21 - 10).max(0.0) * tan(2.0)) as f32).collect();
        stage.add(&Shape::heightfield(&desc, &heights, &[]).unwrap(), v(-10.0, 0.0, -2.0), DQuat::IDENTITY, |_| ());
        let assert_rests = |stage: &Stage, hero| {
            let centre = stage.at(hero) + Y * RADIUS;
            assert_near(centre.y.min(centre.dot(slope_normal(2.0))), RADIUS + SKIN, MM);
            assert!(stage.see(hero).grounded);
        };
        let hero = stage.spawn(-X * 4.0);
        stage.walk(hero, X * 4.0);
        stage.run(2.0, |stage| assert_rests(stage, hero));
        assert_near(stage.at(hero).x, 4.0, MM);

        stage.walk(hero, ZERO);
        for x in [-0.01, 0.0, 0.005, 1.0] {
            stage.world.teleport(hero, stage.place(v(x, 25.0, 0.0))).unwrap();
            stage.world.set_velocity(hero, stage.vector(-Y * 100.0)).unwrap();
            stage.wait(0.3);
            assert_rests(stage, hero);
        }
    });
}

#[test]
fn no_speed_passes_through_a_thin_wall() {
    runs().speeds(&[50.0, 3e3, 9e4]).each(|stage| {
        stage.block(v(-10.0, -1.0, -10.0), v(10.0, 0.0, 10.0));
        stage.block(v(5.0, -1.0, -10.0), v(5.001, 9.0, 10.0));
        let walker = stage.spawn(ZERO);
        let flier = stage.spawn_with(v(0.0, 3.0, 3.0), |desc| desc.flags |= CHARACTER_FLYING);
        stage.walk(walker, X * stage.speed);
        stage.walk(flier, X * stage.speed);
        stage.wait(0.2);
        assert_near(stage.at(walker).x, 5.0 - RADIUS - SKIN, MM);
        assert_near(stage.at(flier).x, 5.0 - RADIUS - SKIN, MM);
    });
}

#[test]
fn a_floor_of_two_huge_triangles_is_as_flat_as_a_small_one() {
    runs().made_of(MadeOf::Triangles).each(|stage| {
        let corners = [v(-1.0, 0.0, -1.0), v(-1.0, 0.0, 1.0), v(1.0, 0.0, 1.0), v(1.0, 0.0, -1.0)];
        stage.mesh(&corners.map(|corner| corner * 5e4), &[0, 1, 2, 0, 2, 3]);
        let hero = stage.spawn(v(-3.0, 0.0, 1.0));
        // Across the diagonal.
        stage.walk(hero, X * 4.0);
        stage.run(2.0, |stage| {
            assert_eq!(stage.see(hero).state.flags, STATE_GROUNDED);
            assert_near(stage.at(hero).y, SKIN, 0.1 * MM);
        });
        assert_at(stage.at(hero), v(5.0, SKIN, 1.0), MM);

        let (filter, down) = (QueryFilter::default(), stage.vector(-Y * 5.0));
        let from = stage.place(v(0.7, 2.0, 0.4));
        assert_near(stage.world.cast_ray(from, down, &filter).unwrap().unwrap().distance, 2.0, 0.1 * MM);
        assert_near(stage.world.cast_sphere(from, 0.5, down, &filter).unwrap().unwrap().distance, 1.5, 0.1 * MM);
    });
}

#[test]
fn the_edge_of_a_huge_triangle_is_where_it_was_put() {
    runs().rates(&[60]).up(Up::Y).by(Drive::Tick).made_of(MadeOf::Triangles).each(|stage| {
        // The edge passes through the origin at 45°.
        stage.mesh(&[v(-5e4, 0.0, -5e4), v(5e4, 0.0, 5e4), v(5e4, 0.0, -5e4)], &[0, 1, 2]);
        let from = stage.place(heading(45.0) * 0.37 + heading(135.0) * 0.3 + Y * 2.0);
        let hit = stage.world.cast_sphere(from, 0.5, stage.vector(-Y * 5.0), &QueryFilter::default()).unwrap();
        assert_near(hit.unwrap().distance, 2.0 - 0.4, 0.1 * MM);
    });
}
