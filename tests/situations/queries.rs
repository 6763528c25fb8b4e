//! Casts, overlap tests and their filters.

use crate::fixture::*;

fn timeless() -> Runs {
    runs().rates(&[60]).by(Drive::Tick)
}

fn filter(change: impl FnOnce(&mut QueryFilter)) -> QueryFilter {
    let mut filter = QueryFilter::default();
    change(&mut filter);
    filter
}

/// A sphere's cast; with no radius, a ray's.
fn cast(stage: &mut Stage, from: DVec3, radius: f32, way: DVec3, filter: &QueryFilter) -> Option<Hit> {
    let (from, way) = (stage.place(from), stage.vector(way));
    let world = &mut stage.world;
    if radius == 0.0 { world.cast_ray(from, way, filter) } else { world.cast_sphere(from, radius, way, filter) }
        .unwrap()
}

fn overlaps(stage: &mut Stage, centre: DVec3, radius: f32, filter: &QueryFilter) -> Vec<Hit> {
    let mut hits = Vec::new();
    stage.world.overlap_sphere(stage.place(centre), radius, filter, |hit| hits.push(hit)).unwrap();
    hits
}

/// Each reaches up to y = 1 over the origin.
fn solids() -> Vec<(Shape, DVec3)> {
    let corners: Vec<Vec3> =
        (0..8).map(|bits| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }).into()).collect();
    let centred = [
        Shape::cuboid(Vec3::new(1.0, 1.0, 1.0)),
        Shape::sphere(1.0),
        Shape::capsule(0.5, 2.0),
        Shape::cylinder(0.5, 2.0),
        Shape::hull(&corners),
    ];
    centred.into_iter().map(|shape| (shape.unwrap(), ZERO)).chain([(Shape::plane(), Y)]).collect()
}

#[test]
fn each_cast_finds_each_solid_at_its_surface() {
    timeless().made_of(MadeOf::Solids).each(|stage| {
        for (shape, at) in solids() {
            let (stage, all) = (&mut Stage::new(stage.setup), QueryFilter::default());
            stage.origin = v(1e7, -1e7, 1e7);
            let collider = stage.add(&shape, at, LEVEL, |desc| desc.user_data = 7);
            let (a, b, down) = (stage.place(v(-1.0, 5.0, 0.0)), stage.place(v(2.0, 5.0, 0.0)), stage.vector(-Y * 9.0));
            let lying = stage.world.cast_capsule(a, b, 0.25, down, &all).unwrap();
            let [ray, sphere] = [0.0, 0.5].map(|radius| cast(stage, Y * 5.0, radius, -Y * 9.0, &all));
            for (hit, distance) in [(ray, 4.0), (sphere, 3.5), (lying, 3.75)] {
                let hit = hit.unwrap();
                assert_eq!((hit.collider, hit.user_data, hit.flags, hit.triangle), (collider, 7, 0, NO_TRIANGLE));
                assert_near(hit.distance, distance, 0.1 * MM);
                assert_near(stage.local_place(hit.position).y, 1.0, 0.1 * MM);
                assert_at(stage.local_vector(hit.normal), Y, 1e-3);
            }
            assert_eq!(cast(stage, Y * 5.0, 0.0, -Y * 3.99, &all), None);
            assert_eq!(cast(stage, Y * 5.0, 0.5, -Y * 3.49, &all), None);
            assert_eq!(cast(stage, Y * 5.0, 0.5, ZERO, &all), None);
            assert_eq!(cast(stage, Y * 5.0, 0.0, ZERO, &all), None);
        }
    });
}

#[test]
fn a_cast_from_inside_a_solid_is_an_overlap() {
    timeless().made_of(MadeOf::Solids).each(|stage| {
        for (shape, at) in solids() {
            let (stage, all) = (&mut Stage::new(stage.setup), QueryFilter::default());
            stage.add(&shape, at, LEVEL, |_| ());
            for (y, radius) in [(0.8, 0.0), (0.8, 0.1), (1.2, 0.3)] {
                let hit = cast(stage, Y * y, radius, Y * 3.0, &all).unwrap();
                assert_eq!((hit.distance, hit.flags), (0.0, HIT_OVERLAP));
                let [hit] = overlaps(stage, Y * y, radius, &all)[..] else { panic!("one collider gives one hit") };
                assert_near(hit.distance, 1.0 - y + f64::from(radius), 0.1 * MM);
                assert_at(stage.local_vector(hit.normal), Y, 1e-3);
            }
            assert_eq!(overlaps(stage, Y * 1.31, 0.3, &all), []);
        }
    });
}

#[test]
fn a_cast_can_leave_from_where_the_last_one_stopped() {
    timeless().made_of(MadeOf::Solids).each(|stage| {
        for (shape, at) in solids() {
            let (stage, all) = (&mut Stage::new(stage.setup), QueryFilter::default());
            stage.add(&shape, at, LEVEL, |_| ());
            for radius in [0.0, 0.3] {
                let (from, way) = (v(0.9, 3.0, 0.5), v(-1.0, -3.0, -0.5));
                let stop = from + way.normalize() * f64::from(cast(stage, from, radius, way, &all).unwrap().distance);
                assert_eq!(cast(stage, stop, radius, -way, &all), None, "radius {radius} from {shape:?}");
            }
        }
    });
}

#[test]
fn a_long_cast_finds_the_nearest_of_many() {
    timeless().each(|stage| {
        let walls = [9000.0, 20.0, 5000.0].map(|x| stage.block(v(x, -9.0, -9.0), v(x + 1.0, 9.0, 9.0)));
        for (from, wall, distance) in [(0.0, 1, 20.0), (30.0, 2, 4970.0), (6000.0, 0, 3000.0)] {
            for radius in [0.0, 0.5] {
                let hit = cast(stage, X * from, radius, X * 1e6, &QueryFilter::default()).unwrap();
                assert_eq!(hit.collider, walls[wall]);
                assert_near(hit.distance, distance - f64::from(radius), MM + 1e-6 * distance);
            }
        }
    });
}

#[test]
fn no_ray_slips_between_two_triangles() {
    timeless().made_of(MadeOf::Triangles).each(|stage| {
        let mut desc = HeightfieldDesc::default();
        (desc.columns, desc.rows) = (12, 12);
        let heights: Vec<f32> = (0..144).map(|sample| (sample * 7 % 5) as f32 * 0.1).collect();
        stage.add(&Shape::heightfield(&desc, &heights, &[]).unwrap(), ZERO, LEVEL, |_| ());
        for (x, z) in (2..21).flat_map(|x| (2..21).map(move |z| (0.5 * f64::from(x), 0.5 * f64::from(z)))) {
            assert!(cast(stage, v(x, 3.0, z), 0.0, -Y * 4.0, &QueryFilter::default()).is_some(), "at {x}, {z}");
        }
    });
}

#[test]
fn a_filter_chooses_what_is_found() {
    timeless().each(|stage| {
        let slab = |stage: &mut Stage, x: f64, flags, layers| {
            let slab = stage.block(v(x, 0.0, -1.0), v(x + 0.1, 2.0, 1.0));
            stage.change_collider(slab, |desc| (desc.flags, desc.layers, desc.user_data) = (flags, layers, x as u64));
            slab
        };
        slab(stage, 1.0, COLLIDER_DISABLED, 1);
        slab(stage, 2.0, COLLIDER_TRIGGER, 1);
        let first = slab(stage, 3.0, 0, 1);
        let nearer = stage.spawn_with(X * 4.0, |desc| desc.user_data = 4);
        slab(stage, 5.0, 0, 2);
        stage.spawn_with(X * 6.0, |desc| (desc.user_data, desc.layers) = (6, 4));
        let expectations: [(QueryFilter, &[u64]); 8] = [
            (filter(|_| ()), &[3, 5, 4, 6]),
            (filter(|filter| filter.flags = QUERY_TRIGGERS), &[2, 3, 5, 4, 6]),
            (filter(|filter| filter.flags = QUERY_SKIP_COLLIDERS), &[4, 6]),
            (filter(|filter| filter.flags = QUERY_SKIP_CHARACTERS), &[3, 5]),
            (filter(|filter| filter.mask = 6), &[5, 6]),
            (filter(|filter| filter.mask = 8), &[]),
            (filter(|filter| filter.ignored_collider = first), &[5, 4, 6]),
            (filter(|filter| (filter.ignored_collider, filter.ignored_character) = (first, nearer)), &[5, 6]),
        ];
        for (filter, expected) in expectations {
            let (a, b, mut found) = (stage.place(Y), stage.place(v(9.0, 1.0, 0.0)), Vec::new());
            stage.world.overlap_capsule(a, b, 0.1, &filter, |hit| found.push(hit.user_data)).unwrap();
            assert_eq!(found, expected);
            for radius in [0.0, 0.1] {
                let hit = cast(stage, Y, radius, X * 9.0, &filter);
                assert_eq!(hit.map(|hit| hit.user_data), expected.iter().copied().min());
            }
        }
    });
}

#[test]
fn a_character_is_found_where_it_now_is_and_at_its_present_size() {
    runs().each(|stage| {
        stage.floor();
        let (hero, all) = (stage.spawn(ZERO), QueryFilter::default());
        stage.walk(hero, X * 4.0);
        stage.run(0.5, |stage| {
            let hit = cast(stage, v(-1.0, 1.0, 0.0), 0.0, X * 9.0, &all).unwrap();
            assert_eq!((hit.character, hit.collider), (hero, Collider::default()));
            assert_near(hit.distance, 1.0 + stage.at(hero).x - RADIUS, 0.1 * MM);
        });
        stage.world.teleport(hero, stage.place(Z * 30.0)).unwrap();
        stage.world.resize(hero, 0.3, 1.0).unwrap();
        assert_near(cast(stage, v(0.0, 5.0, 30.0), 0.5, -Y * 9.0, &all).unwrap().distance, 3.5, 0.1 * MM);
        stage.world.destroy_character(hero).unwrap();
        assert_eq!(overlaps(stage, v(0.0, 0.7, 30.0), 0.5, &all), []);
    });
}
