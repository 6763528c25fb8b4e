//! Paths, the nearest place, rays and random places.

use super::*;

#[test]
fn a_path_over_open_ground_is_straight_however_it_is_tiled() {
    let (mut stage, mut roll) = (plain_stage(), dice(1));
    stage.yard(40.0, 40.0);
    for tile_cells in [16, 64] {
        let mesh = stage.bake_with(|desc| (desc.tile_cells, desc.link_length) = (tile_cells, 0.0));
        for _ in 0..100 {
            let [from, to] = [(); 2].map(|()| v(70.0 * roll() - 35.0, 0.0, 70.0 * roll() - 35.0));
            let (summary, points) = stage.way(mesh, from, to);
            assert_near(summary.length, from.distance(to), MM);
            assert_eq!(points.len(), 2);
        }
    }
}

#[test]
fn a_path_round_a_wall_is_as_short_as_the_body_allows() {
    levels().each(|stage| {
        stage.yard(8.0, 8.0);
        stage.partition(-8.0, 4.0);
        let mesh = stage.bake();
        for x in [1.0, 3.0, 7.0] {
            // A tangent to the circle round the wall's corner, the arc over it, and the wall's thickness.
            let (corner, radius) = (v(x - 0.1, 0.0, 4.0), RADIUS + SKIN);
            let arc = libm::atan2(corner.z, corner.x) + libm::asin(radius / corner.length());
            let taut = 2.0 * ((corner.length_squared() - radius * radius).sqrt() + radius * arc + 0.1);
            assert_near(stage.way(mesh, -X * x, X * x).0.length, taut, 3.0 * CELL);
        }
    });
}

#[test]
fn an_unreachable_goal_gives_the_way_to_the_nearest_place() {
    levels().each(|stage| {
        stage.yard(6.0, 6.0);
        stage.partition(-6.0, 6.0);
        let mesh = stage.bake();
        for (to, nearest) in [(v(3.0, 0.0, 2.0), v(-0.4, 0.0, 2.0)), (v(-3.0, 0.0, 40.0), v(-3.0, 0.0, 5.8))] {
            let (summary, points) = stage.way(mesh, v(-4.0, 0.0, -4.0), to);
            let end = stage.local_place(points.last().unwrap().position);
            assert_eq!(summary.outcome, SEARCH_PARTIAL);
            assert_near(end.distance(to), nearest.distance(to), 2.0 * CELL);
        }
        assert!(stage.leads(mesh, -X * 4.0, v(-0.15, 1.0, 0.0)), "in mid-jump against the wall");
        assert_eq!(stage.way(mesh, X * 30.0, ZERO).0.outcome, SEARCH_NO_START);
    });
}

#[test]
fn the_nearest_place_is_on_the_floor_below() {
    levels().each(|stage| {
        stage.yard(4.0, 4.0);
        stage.block(v(-4.0, 2.8, -4.0), v(4.0, 3.0, 4.0));
        let mesh = stage.bake();
        for (height, floor) in [(0.0, 0.0), (2.0, 0.0), (2.9, 3.0), (5.0, 3.0)] {
            assert_at(stage.nearest(mesh, v(1.0, height, 2.0), 2.0).unwrap(), v(1.0, floor, 2.0), 0.02);
        }
        assert_eq!(stage.nearest(mesh, X * 9.0, 4.0), None);
        assert_near(stage.nearest(mesh, X * 900.0, 1e4).unwrap().x, 3.8, 2.0 * CELL);
    });
}

#[test]
fn a_ray_goes_up_a_ramp_and_stops_at_a_wall_or_a_drop() {
    levels().each(|stage| {
        stage.yard(12.0, 3.0);
        stage.prism(&[(2.0, 0.0), (12.0, 0.0), (12.0, 5.0)], 3.0);
        stage.partition(-3.0, 0.0);
        let mesh = stage.bake();
        let cast = |from, to| stage.world.cast_navmesh_ray(mesh, stage.place(from), stage.place(to)).unwrap();
        let clear = cast(v(-9.0, 0.0, 1.5), v(10.0, 0.0, 1.5));
        assert_eq!(clear.flags, NAV_HIT_FOUND);
        assert_at(stage.local_place(clear.position), v(10.0, 4.0, 1.5), CELL);
        for (to, end, normal) in
            [(v(5.0, 0.0, -1.5), v(-0.41, 0.0, -1.5), -X), (v(-5.0, 0.0, -9.0), v(-5.0, 0.0, -2.8), Z)]
        {
            let hit = cast(v(-5.0, 0.0, -1.5), to);
            assert_eq!(hit.flags, NAV_HIT_FOUND | NAV_HIT_BLOCKED);
            assert_at(stage.local_place(hit.position), end, 1.5 * CELL);
            assert!(stage.local_vector(hit.normal).dot(normal) > 0.7);
        }
    });
}

#[test]
fn random_places_are_reachable_and_even() {
    let mut stage = plain_stage();
    stage.yard(20.0, 20.0);
    stage.partition(-20.0, 20.0);
    let (mesh, from) = (stage.bake(), -X * 8.0);
    for radius in [0.2, 5.0, 100.0] {
        let mut random =
            |seed| stage.world.find_navmesh_random(mesh, stage.place(from), radius, 0, seed).unwrap().position;
        assert_eq!(random(7), random(7));
        let places: Vec<_> = (0..1000).map(random).map(|place| DVec3::from_array(place.into())).collect();
        assert!(places.iter().all(|place| place.x < 0.0 && place.distance(from) <= f64::from(radius) + MM));
        // A circle of half the radius has a quarter of the area, and the whole side has 760 m².
        let (inner, share) = if radius < 8.0 { (f64::from(radius) / 2.0, 0.25) } else { (7.0, 154.0 / 760.0) };
        assert_near(places.iter().filter(|place| place.distance(from) < inner).count() as f64 / 1000.0, share, 0.045);
    }
}
