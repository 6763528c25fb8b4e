//! The mesh covers what the body can walk, and no more.

use super::*;

#[test]
fn a_door_needs_little_more_room_than_the_body() {
    for degrees in [0.0, 17.0, 45.0] {
        for (width, is_open) in [(0.55, false), (0.61, false), (0.8, true), (1.2, true)] {
            levels().each(|stage| {
                let rotation = turn(Y, degrees);
                stage.turned_block(-Y * 0.5, v(3.0, 0.5, 2.0), rotation);
                for side in [1.0, -1.0] {
                    stage.turned_block(rotation * v(0.0, 1.5, side * (width / 2.0 + 1.5)), v(0.1, 1.5, 1.5), rotation);
                }
                let mesh = stage.bake_with(no_links);
                let (from, to) = (rotation * v(-2.0, 0.0, 1.0), rotation * v(2.0, 0.0, 1.0));
                assert_eq!(stage.leads(mesh, from, to), is_open, "{width} m at {degrees}°");
                if is_open {
                    stage.journey(mesh, from, to);
                }
            });
        }
    }
}

#[test]
fn a_wall_of_no_thickness_is_seen_wherever_it_stands() {
    let mut stage = plain_stage();
    stage.yard(41.0, 1.0);
    let walls = (-18..18).map(|index| 2.1 * f64::from(index));
    for x in walls.clone() {
        stage.mesh(&[v(x, -1.0, -9.0), v(x, -1.0, 9.0), v(x, 9.0, 0.0)], &[0, 1, 2]);
    }
    let mesh = stage.bake();
    walls.for_each(|x| assert!(!stage.leads(mesh, X * (x - 1.0), X * (x + 1.0)), "at {x}"));
}

#[test]
fn it_climbs_the_steps_that_the_body_does() {
    for (limit, rise) in [0.15, 0.3, 0.6].into_iter().flat_map(|limit| [-0.05, 0.0, 0.02].map(|by| (limit, limit + by)))
    {
        levels().each(|stage| {
            stage.yard(3.0, 1.5);
            stage.block(v(0.0, 0.0, -1.5), v(3.0, rise, 1.5));
            let mesh = stage.bake_with(|desc| (desc.step_height, desc.link_length) = (limit as f32, 0.0));
            assert_eq!(stage.leads(mesh, -X * 2.0, v(2.0, rise, 0.0)), rise <= limit, "{rise} m with {limit}");
        });
    }
}

#[test]
fn it_covers_the_slopes_that_the_body_stands_on() {
    for (limit, degrees) in [(30.0, 29.0), (30.0, 31.0), (45.0, 45.0), (45.0, 46.0), (70.0, 69.0)] {
        levels().each(|stage| {
            stage.slope(degrees, 3.0);
            let mesh = stage.bake_with(|desc| (desc.max_slope_degrees, desc.link_length) = (limit as f32, 0.0));
            let on = |x: f64| v(x, x * tan(degrees), 0.0);
            assert_eq!(stage.nearest(mesh, ZERO, 0.4).is_some(), degrees <= limit, "{degrees}° with {limit}");
            assert_eq!(stage.leads(mesh, on(-0.5), on(0.5)), degrees <= limit);
        });
    }
}

#[test]
fn it_needs_the_bodys_headroom() {
    for (headroom, is_open) in [(1.79, false), (1.85, true)] {
        levels().each(|stage| {
            stage.yard(3.0, 1.5);
            stage.block(v(-0.5, headroom, -2.0), v(0.5, 4.0, 2.0));
            let mesh = stage.bake();
            assert_eq!(stage.leads(mesh, -X * 2.0, X * 2.0), is_open);
        });
    }
}

#[test]
fn stairs_lead_to_a_floor_above_another() {
    for (rise, tread) in [(0.15, 0.3), (0.2, 0.22), (0.3, 0.3)] {
        levels().each(|stage| {
            let steps = (3.0_f64 / rise).round();
            stage.yard(7.0, 3.0);
            for step in (0..steps as u32).map(f64::from) {
                stage.block(v(step * tread, 0.0, 1.8), v((step + 1.0) * tread, (step + 1.0) * rise, 3.0));
            }
            stage.block(v(steps * tread, 2.8, -3.0), v(7.0 + tread, 3.0, 3.0));
            stage.block(v(-7.0, 2.8, -3.0), v(7.0, 3.0, 1.8));
            let mesh = stage.bake_with(no_links);
            stage.journey(mesh, -X * 3.0, v(-3.0, 3.0, 0.0));
            stage.journey(mesh, v(-3.0, 3.0, 0.0), -X * 3.0);
        });
    }
}

#[test]
fn its_heights_are_right_at_the_very_edge_of_a_ramp() {
    for width in [0.9, 1.0, 1.1, 1.2] {
        let mut stage = plain_stage();
        stage.prism(&[(0.0, 0.0), (6.0, 0.0), (6.0, 4.0)], width / 2.0);
        // This widens the ramp at its top, where it is far higher than the rest of that edge.
        stage.block(v(5.0, 3.0, 0.0), v(6.0, 3.6, width / 2.0 + 0.15));
        let mesh = stage.bake_with(no_links);
        for x in (1..9).map(|step| 0.5 * f64::from(step)) {
            let place = stage.nearest(mesh, v(x, x * 4.0 / 6.0, 0.8), 2.0).unwrap();
            assert_near(place.y, place.x * 4.0 / 6.0, 2.0 * CELL);
        }
    }
}

#[test]
fn nothing_is_baked_inside_a_solid() {
    let cube: Vec<_> = (0..8)
        .map(|bits| plain(v(f64::from(bits & 1), f64::from(bits >> 1 & 1), f64::from(bits >> 2)) * 6.0 - 3.0))
        .collect();
    let solids =
        [Shape::cuboid(plain(DVec3::splat(3.0))), Shape::hull(&cube), Shape::sphere(3.0), Shape::cylinder(3.0, 6.0)];
    for solid in solids.map(Result::unwrap) {
        levels().made_of(MadeOf::Solids).each(|stage| {
            stage.yard(5.0, 5.0);
            stage.add(&solid, ZERO, LEVEL, |_| ());
            let mesh = stage.bake_with(no_links);
            assert_eq!(stage.nearest(mesh, ZERO, 2.0), None);
            assert_between(
                stage.nearest(mesh, X * 2.0, 2.0).unwrap().x,
                3.0 + RADIUS - 2.0 * CELL,
                3.0 + RADIUS + 2.0 * CELL,
            );
        });
    }
}

#[test]
fn a_colliders_flags_and_layers_count() {
    let cases = [(0, 1, true), (COLLIDER_NEVER_STEP, 1, false), (COLLIDER_NEVER_GROUND, 1, false)];
    let unseen = [(COLLIDER_NEVER_GROUND | COLLIDER_TRIGGER, 1, true), (COLLIDER_NEVER_GROUND, 2, true)];
    for (flags, layers, is_open) in cases.into_iter().chain(unseen) {
        levels().each(|stage| {
            stage.yard(3.0, 1.5);
            let kerb = stage.block(v(-0.5, 0.0, -2.0), v(0.5, 0.2, 2.0));
            stage.change_collider(kerb, |desc| (desc.flags, desc.layers) = (flags, layers));
            let mesh = stage.bake_with(|desc| (desc.mask, desc.link_length) = (1, 0.0));
            assert_eq!(stage.leads(mesh, -X * 2.0, X * 2.0), is_open, "flags {flags}, layers {layers}");
        });
    }
}

#[test]
fn a_plane_is_baked_round_the_level_or_within_the_bounds() {
    let mut stage = plain_stage();
    stage.add(&Shape::plane(), ZERO, LEVEL, |_| ());
    stage.partition(-1.0, 1.0);
    stage.spawn(X * 60.0);
    let whole = stage.bake();
    assert!(stage.leads(whole, -X * 18.0, X * 78.0));
    assert_eq!(stage.nearest(whole, -X * 50.0, 5.0), None);
    stage.block(v(-51.0, 0.0, 3.0), v(-50.0, 1.0, 4.0));
    stage.finish(whole);
    assert!(stage.leads(whole, -X * 50.0, X * 60.0));

    let bounded =
        stage.bake_with(|desc| (desc.bounds_min, desc.bounds_max) = ([-3.0, 0.0, -3.0].into(), [9.0, 1.0, 3.0].into()));
    assert_at(stage.nearest(bounded, v(20.0, 0.0, 20.0), 50.0).unwrap(), v(9.0, 0.0, 3.0), CELL);
    assert_eq!(stage.nearest(bounded, Y * 3.0, 0.5), None);
}

#[test]
fn it_follows_hills_closely_however_far_from_the_origin() {
    let height = |x: f64, z: f64| 0.8 * libm::sin(x / 2.0) * libm::cos(z / 3.0);
    for origin in [ZERO, v(-3e7, 5e4, 8e7)] {
        let (mut stage, mut desc) = (plain_stage(), HeightfieldDesc::default());
        (stage.origin, desc.columns, desc.rows, desc.spacing_x, desc.spacing_z) = (origin, 41, 41, 0.5, 0.5);
        let heights: Vec<f32> =
            (0..41 * 41).map(|at| height(f64::from(at % 41) / 2.0, f64::from(at / 41) / 2.0) as f32).collect();
        stage.add(&Shape::heightfield(&desc, &heights, &[]).unwrap(), ZERO, LEVEL, |_| ());
        let mesh = stage.bake();
        let mut area = 0.0;
        for triangle in stage.world.navmesh_triangles(mesh).unwrap() {
            let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(|corner| stage.local_place(corner));
            let middle = (a + b + c) / 3.0;
            assert_near(middle.y, height(middle.x, middle.z), 2.0 * CELL);
            area += 0.5 * (b - a).cross(c - a).y;
        }
        assert_between(area.sqrt(), 20.0 - 5.0 * CELL, 20.0 - CELL);
        stage.journey(mesh, v(1.0, height(1.0, 1.0), 1.0), v(19.0, height(19.0, 18.0), 18.0));
    }
}

#[test]
fn several_meshes_serve_several_sizes() {
    let mut stage = plain_stage();
    stage.yard(5.0, 8.0);
    [(-8.0, -0.5), (0.5, 4.0), (6.0, 8.0)].into_iter().for_each(|(from, to)| _ = stage.partition(from, to));
    let ogre = stage.spawn_with(-X * 3.0, |desc| (desc.radius, desc.height) = (0.7, 2.5));
    let (small, large) = (stage.bake(), stage.bake_with(|desc| desc.character = ogre));
    assert_eq!(stage.world.navmesh_desc(large).unwrap().radius, 0.7);
    assert_near(stage.way(small, -X * 3.0, X * 3.0).0.length, 6.0, MM);
    assert_between(stage.way(large, -X * 3.0, X * 3.0).0.length, 10.5, 12.0);

    let refusal = stage.world.set_navmesh(ogre, small).unwrap_err().to_string();
    assert!(refusal.contains("radius") && refusal.contains("0.31"), "{refusal}");
    stage.world.set_navmesh(ogre, large).unwrap();
    stage.head_for(ogre, X * 3.0);
    stage.until(8.0, |stage| stage.is_there(ogre));
}

#[test]
fn the_budget_slices_the_work_and_changes_nothing() {
    let mut stage = plain_stage();
    junkyard(&mut stage, 1, 40);
    let whole = stage.bake();
    let (whole, sliced) = (stage.finish(whole), stage.world.create_navmesh(&NavmeshDesc::default()).unwrap());
    assert_eq!(stage.world.update_navmesh(sliced, 0).unwrap().work, 0);
    let mut last = NavmeshStatus::default();
    while last.progress < 1.0 {
        last = stage.world.update_navmesh(sliced, 50).unwrap();
        assert!(last.work < 1000, "{last:?}");
    }
    assert!(whole.links > 10);
    assert_eq!((last.digest, last.polygons, last.links), (whole.digest, whole.polygons, whole.links));
}

#[test]
fn impossible_settings_are_refused_by_name() {
    let mut stage = plain_stage();
    type Change = fn(&mut NavmeshDesc);
    let changes: [(_, Change); _] = [
        ("radius", |desc| desc.radius = f32::NAN),
        ("height", |desc| desc.height = 0.5),
        ("cell_size", |desc| desc.cell_size = 0.001),
        ("tile_cells", |desc| desc.tile_cells = 0),
        ("bounds_max", |desc| desc.bounds_min.x = 1.0),
        ("character", |desc| desc.character.id = 7),
        ("platform", |desc| desc.platform.id = 7),
    ];
    for (name, change) in changes {
        let mut desc = NavmeshDesc::default();
        change(&mut desc);
        let refusal = stage.world.create_navmesh(&desc).unwrap_err().to_string();
        assert!(refusal.contains(name), "{refusal}");
    }

    let (vast, mesh) = (stage.yard(1e5, 1e5), stage.world.create_navmesh(&NavmeshDesc::default()).unwrap());
    assert!(matches!(stage.world.update_navmesh(mesh, 1), Err(Error::Limit(why)) if why.contains("bounds")));
    stage.world.destroy_collider(vast).unwrap();
    stage.yard(3.0, 3.0);
    stage.finish(mesh);
    assert!(stage.leads(mesh, -X, X));
}
