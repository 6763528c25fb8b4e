//! Debug rays, and colliders as lines and triangles.

use crate::fixture::*;

fn lines(stage: &Stage, centre: DVec3, radius: f32) -> Vec<(DVec3, DVec3, Collider)> {
    let mut lines = Vec::new();
    let visit = |line: DebugLine| lines.push((stage.local_place(line.from), stage.local_place(line.to), line.collider));
    stage.world.collider_lines(stage.place(centre), radius, visit).unwrap();
    lines
}

#[test]
fn a_step_shows_its_casts_up_forward_and_down() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(1.0, 0.0, -5.0), v(9.0, 0.3, 5.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.flags |= CHARACTER_DEBUG_RAYS);
        stage.walk(hero, X * 4.0);
        stage.until(1.0, |stage| stage.at(hero).y > 2.0 * SKIN);
        let rays: Vec<DebugRay> = stage.world.debug_rays().collect();
        assert!(rays.iter().all(|ray| ray.character == hero));
        let last = |kind| rays.iter().rposition(|ray| ray.kind == kind).unwrap();
        let [up, forward, down] = [RAY_STEP_UP, RAY_STEP_FORWARD, RAY_STEP_DOWN].map(last);
        assert!(up < forward && forward < down);
        let way = |index: usize| (stage.local_place(rays[index].to) - stage.local_place(rays[index].from)).normalize();
        for (index, expected, flags) in [(up, Y, 0), (forward, X, 0), (down, -Y, RAY_HIT)] {
            assert_at(way(index), expected, 1e-3);
            assert_eq!(rays[index].flags, flags);
        }
        assert_at(stage.local_place(rays[down].to), stage.at(hero), MM);
    });
}

#[test]
fn rays_are_the_last_ticks_only_and_change_nothing() {
    runs().each(|plain| {
        let drawn = &mut Stage::new(plain.setup);
        let [_, hero] = [(&mut *plain, 0), (&mut *drawn, CHARACTER_DEBUG_RAYS)].map(|(stage, flags)| {
            stage.floor();
            stage.stairs(1.0, 3, 0.2, 0.3);
            stage.block(v(4.0, 0.0, -5.0), v(5.0, 3.0, 5.0));
            let hero = stage.spawn_with(ZERO, |desc| desc.flags = flags);
            stage.walk(hero, heading(10.0) * 4.0);
            hero
        });
        drawn.run(1.5, |drawn| {
            plain.tick();
            assert_eq!((plain.world.hash(), plain.world.debug_rays().count()), (drawn.world.hash(), 0));
            let starts: Vec<_> = drawn.world.debug_rays().map(|ray| drawn.local_place(ray.from)).collect();
            assert!(!starts.is_empty() && starts.iter().all(|start| start.distance(drawn.at(hero)) < 1.0));
        });
        drawn.change_character(hero, |desc| desc.flags = 0);
        assert_eq!(drawn.world.debug_rays().count(), 0);
    });
}

#[test]
fn a_blocked_move_shows_where_it_hit() {
    runs().rates(&[60]).each(|stage| {
        stage.block(v(0.5, -5.0, -5.0), v(1.0, 5.0, 5.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_DEBUG_RAYS | CHARACTER_FLYING);
        stage.world.move_character(hero, stage.vector(X * 0.25), 0.1).unwrap();
        let ray = stage.world.debug_rays().next().unwrap();
        assert_eq!((ray.kind, ray.flags), (RAY_MOVE, RAY_HIT));
        assert_at(stage.local_place(ray.from), Y * SKIN, 0.1 * MM);
        assert_at(stage.local_place(ray.to), v(0.5 - RADIUS - SKIN, SKIN, 0.0), MM);
    });
}

#[test]
fn lines_lie_on_the_surface_that_queries_find() {
    let corners = [v(0.0, 0.0, 0.0), v(1.0, 0.2, 0.0), v(0.0, 0.3, 1.0), v(0.3, 1.0, 0.3)];
    let mut grid = HeightfieldDesc::default();
    (grid.columns, grid.rows) = (2, 2);
    // With the least number of lines that would show each.
    let shapes = [
        (Shape::cuboid(Vec3::new(1.0, 0.5, 0.2)).unwrap(), 12),
        (Shape::sphere(1.0).unwrap(), 36),
        (Shape::capsule(0.5, 3.0).unwrap(), 36),
        (Shape::cylinder(0.5, 3.0).unwrap(), 24),
        (Shape::hull(&corners.map(plain)).unwrap(), 6),
        (Shape::plane(), 4),
        (mesh_shape(&corners, &[0, 1, 2]), 3),
        (Shape::heightfield(&grid, &[0.0, 0.1, 0.4, 0.2], &[]).unwrap(), 5),
    ];
    runs().rates(&[60]).by(Drive::Tick).made_of(MadeOf::Solids).each(|stage| {
        for (shape, least) in &shapes {
            let (stage, at) = (&mut Stage::new(stage.setup), v(100.0, 2.0, -7.0));
            let collider = stage.add(shape, at, turn(DVec3::ONE, 40.0), |desc| desc.scale = Vec3::new(-2.0, 1.5, 1.0));
            let drawn = lines(stage, at, 9.0);
            assert!(drawn.len() >= *least && drawn.iter().all(|line| line.2 == collider));
            for end in drawn.into_iter().flat_map(|(from, to, _)| [from, to]) {
                let mut depth = 0.0;
                let filter = QueryFilter::default();
                stage.world.overlap_sphere(stage.place(end), 0.05, &filter, |hit| depth = hit.distance).unwrap();
                assert_near(depth, 0.05, 0.1 * MM);
            }
            stage.world.set_collider_enabled(collider, false).unwrap();
            assert_eq!(lines(stage, at, 9.0), []);
        }
    });
}

#[test]
fn triangles_cover_the_surface_and_face_outwards_when_mirrored() {
    use std::f32::consts::PI;
    let corners = [ZERO, X, Y, Z];
    let mut grid = HeightfieldDesc::default();
    (grid.columns, grid.rows) = (4, 3);
    // With the area of each before scaling.
    let shapes = [
        (Shape::cuboid(Vec3::new(1.0, 0.5, 0.2)).unwrap(), 6.4),
        (Shape::sphere(1.0).unwrap(), 4.0 * PI),
        (Shape::capsule(0.5, 3.0).unwrap(), 3.0 * PI),
        (Shape::cylinder(0.5, 3.0).unwrap(), 3.5 * PI),
        (Shape::hull(&corners.map(plain)).unwrap(), 2.366),
        (Shape::plane(), 1e6),
        (mesh_shape(&corners, &[0, 1, 2]), 0.5),
        (Shape::heightfield(&grid, &[0.0; 12], &[0, 1, 0, 2, 0, 0]).unwrap(), 4.5),
    ];
    for (shape, expected) in shapes {
        let (mut world, mut desc) = (World::new(&WorldDesc::default()).unwrap(), ColliderDesc::default());
        (desc.scale, desc.flags) = (Vec3::new(-2.0, 2.0, 2.0), COLLIDER_ONE_SIDED);
        let collider = world.create_collider(&desc, &shape).unwrap();
        let (mut triangles, mut area) = (Vec::new(), 0.0);
        world.collider_triangles(collider, |triangle| triangles.push(triangle)).unwrap();
        for Triangle { a, b, c, .. } in triangles {
            let [a, b, c] = [a, b, c].map(|corner| v(corner.x.into(), corner.y.into(), corner.z.into()));
            let (across, centre) = ((b - a).cross(c - a), (a + b + c) / 3.0);
            area += across.length() as f32 / 2.0;
            let (out, from) = (across.normalize(), centre + across.normalize());
            let hit = world.cast_ray(Position::new(from.x, from.y, from.z), plain(out * -2.0), &QueryFilter::default());
            assert_near(hit.unwrap().unwrap().distance, 1.0, 0.04);
        }
        assert_near(area / (4.0 * expected), 1.0, 0.02);
    }
}

#[test]
fn only_the_lines_nearby_are_drawn() {
    let (mut stage, mut grid) = (Stage::new(Setup::default()), HeightfieldDesc::default());
    (grid.columns, grid.rows) = (100, 100);
    stage.add(&Shape::heightfield(&grid, &[0.0; 10_000], &[]).unwrap(), ZERO, DQuat::IDENTITY, |_| ());
    stage.block(v(60.0, 0.0, 60.0), v(61.0, 1.0, 61.0));
    // Four cells, of two triangles each.
    assert_eq!(lines(&stage, v(50.0, 0.0, 50.0), 0.9).len(), 4 * 2 * 3);
}
