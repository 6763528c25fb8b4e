//! Where the surface graph puts its points, and which it links.

use super::*;

fn links_of(stage: &Stage, graph: Graph, kind: u32) -> Vec<[(DVec3, DVec3); 2]> {
    let (points, links) = (points_of(stage, graph), stage.world.graph_links(graph).unwrap());
    links.filter(|link| link.kind == kind).map(|link| [link.from, link.to].map(|end| points[end as usize])).collect()
}

#[test]
fn of_a_triangles_three_corners_the_obstructed_one_is_not_linked() {
    for blocked in [false, true] {
        layouts().each(|stage| {
            let corner = |degrees: f64| (3.0 * cos(degrees), 3.0 * sin(degrees));
            stage.prism(&[corner(0.0), corner(120.0), corner(240.0)], 3.0);
            if blocked {
                stage.block(v(2.9, -0.02, -4.0), v(7.0, 0.02, 4.0));
            }
            let graph = built_graph(stage, |desc| desc.flags = GRAPH_FRONT_FACES_ONLY);
            let links = links_of(stage, graph, LINK_CRAWL);
            let joins = |from: f64, to: f64| {
                let is_on = |(at, normal): (DVec3, DVec3), face: f64| {
                    normal.dot(v(cos(face), sin(face), 0.0)) > 0.999 && at.z.abs() < 2.5
                };
                links.iter().any(|&[a, b]| is_on(a, from) && is_on(b, to))
            };
            assert!(joins(60.0, 180.0) && joins(180.0, 60.0) && joins(180.0, 300.0) && joins(300.0, 180.0));
            assert_eq!([joins(300.0, 60.0), joins(60.0, 300.0)], [!blocked; 2]);
        });
    }
}

#[test]
fn link_spacings_says_how_far_links_reach() {
    // The longest steps on a square grid that each radius holds.
    for (spacings, longest) in [(1.5, 2_f64.sqrt()), (2.5, 5_f64.sqrt()), (3.9, 13_f64.sqrt())] {
        let stage = &mut Stage::new(Setup::default());
        stage.block(v(-9.0, -1.0, -9.0), v(9.0, 0.0, 9.0));
        let graph = built_graph(stage, |desc| desc.link_spacings = spacings);
        let is_inner = |(at, _): &(DVec3, DVec3)| at.y > 0.0 && at.abs().max_element() < 6.0;
        let inner = links_of(stage, graph, LINK_CRAWL).into_iter().filter(|ends| ends.iter().all(is_inner));
        assert_near(inner.map(|[from, to]| from.0.distance(to.0)).fold(0.0, f64::max), longest, MM);
    }
}

#[test]
fn every_kind_of_collider_is_covered_however_small() {
    let mut desc = HeightfieldDesc::default();
    (desc.columns, desc.rows) = (3, 3);
    let tetrahedron = [ZERO, X, Y, Z].map(|corner| plain(corner * 0.2));
    let shapes = [
        Shape::cuboid(Vec3::new(0.03, 0.03, 0.03)),
        Shape::cuboid(Vec3::new(1.7, 0.01, 2.2)),
        Shape::sphere(0.05),
        Shape::sphere(2.5),
        Shape::capsule(0.5, 4.0),
        Shape::cylinder(2.0, 0.1),
        Shape::hull(&tetrahedron),
        Shape::heightfield(&desc, &[0.0, 0.5, 0.0, 0.3, 1.0, 0.0, 0.0, 0.0, 0.2], &[]),
    ];
    let mut dice = Dice(3);
    for shape in shapes.map(Result::unwrap) {
        layouts().made_of(MadeOf::Solids).each(|stage| {
            stage.add(&shape, v(0.37, 0.11, 0.83), DQuat::IDENTITY, |_| ());
            let graph = built_graph(stage, |_| ());
            let points = points_of(stage, graph);
            let filter = QueryFilter::default();
            for &(at, normal) in &points {
                let hit = stage.world.cast_sphere(stage.place(at), 0.25, stage.vector(-normal), &filter).unwrap();
                assert_between(hit.unwrap().distance, SKIN - MM, SKIN + 0.03 * CLEARANCE);
            }
            for _ in 0..50 {
                let from = dice.within(-DVec3::ONE, DVec3::ONE).normalize() * 9.0;
                let hit =
                    stage.world.cast_sphere(stage.place(from + v(0.4, 0.15, 0.85)), 0.26, stage.vector(-from), &filter);
                let touched = stage.local_place(hit.unwrap().unwrap().position);
                assert!(points.iter().any(|(at, _)| at.distance(touched) < 1.2), "no point near {touched}");
            }
        });
    }
}

#[test]
fn no_point_is_inside_a_solid_or_on_what_cannot_be_crawled() {
    layouts().made_of(MadeOf::Solids).each(|stage| {
        stage.block(v(-4.0, -1.0, -4.0), v(4.0, 0.0, 4.0));
        stage.prism(&[(-3.0, -0.5), (0.0, -0.5), (0.0, 2.0), (-3.0, 2.0)], 3.0);
        let glass = stage.add(&Shape::sphere(1.5).unwrap(), v(2.0, 0.0, 0.0), DQuat::IDENTITY, |desc| desc.layers = 2);
        let graph = built_graph(stage, |desc| desc.crawl_mask = 1);
        for (at, normal) in points_of(stage, graph) {
            let filter = QueryFilter::default();
            stage.world.overlap_sphere(stage.place(at), 0.255, &filter, |hit| panic!("{at} is in {hit:?}")).unwrap();
            let under = stage.world.cast_ray(stage.place(at), stage.vector(-normal * 0.3), &filter).unwrap();
            assert!(under.is_none_or(|hit| hit.collider != glass));
        }
    });
}

#[test]
fn clear_rays_are_not_enough_for_a_link() {
    layouts().each(|stage| {
        // A gap that the crawler would have to fly over, and a slot that a ray fits through but it does not.
        stage.block(v(-3.0, -0.1, -2.0), v(-0.4, 0.0, 2.0));
        stage.block(v(0.4, -0.1, -2.0), v(6.0, 0.0, 2.0));
        let lintel = stage.block(v(2.9, 0.4, -5.0), v(3.1, 9.0, 5.0));
        stage.change_collider(lintel, |desc| desc.layers = 2);
        let graph = built_graph(stage, |desc| desc.crawl_mask = 1);
        let links = links_of(stage, graph, LINK_CRAWL);
        assert!(links.len() > 100);
        for [(a, _), (b, _)] in links {
            assert_eq!(a.x < 0.0, b.x < 0.0);
            assert!((a.x < 3.0) == (b.x < 3.0) || a.y.min(b.y) < 0.15, "{a} to {b}");
        }
    });
}

#[test]
fn a_real_crawler_travels_crawl_links_both_ways() {
    let stage = &mut Stage::new(Setup::default());
    hall(stage);
    let (graph, mut desc) = (hall_graph(stage), PathDesc::default());
    desc.flags = GRAPH_PATH_NO_LAUNCHES | GRAPH_PATH_NO_SMOOTHING;
    let bug = crawler(stage, Y * CLEARANCE);
    let mut links = links_of(stage, graph, LINK_CRAWL);
    links.retain(|[(_, first), (_, second)]| first.dot(*second) < 0.99);
    assert!(links.len() > 500);
    for [(from, _), (to, _)] in links {
        stage.world.teleport(bug.character, stage.place(from - Y * 0.25)).unwrap();
        stage.world.move_character(bug.character, Vec3::default(), 0.0).unwrap();
        let path = stage.world.follow_path(bug.character, graph, stage.place(to), &desc).unwrap();
        bug.wait(stage, f64::from(path.length / desc.speed) + 0.1);
        let state = bug.state(stage);
        assert_eq!((state.follow_status, state.replans), (FOLLOW_ARRIVED, 0), "{from} to {to}");
        assert_at(bug.centre(stage), to, 0.01);
    }
}

#[test]
fn a_real_crawler_flies_every_launch_link() {
    layouts().each(|stage| {
        hall(stage);
        let graph = hall_graph(stage);
        let bug = crawler(stage, Y * CLEARANCE);
        let links = links_of(stage, graph, LINK_LAUNCH);
        assert!(links.len() > 500);
        for [(from, _), (to, _)] in links {
            stage.world.teleport(bug.character, stage.place(from - Y * 0.25)).unwrap();
            let aim = stage.world.aim(bug.character, stage.vector(to - from)).unwrap();
            assert_eq!(aim.outcome, AIM_CLEAR);
            assert_at(stage.local_place(aim.centre), to, 0.03);
        }
    });
}

#[test]
fn bad_settings_and_endless_ground_are_refused() {
    let stage = &mut Stage::new(Setup::default());
    let mut desc = GraphDesc::default();
    desc.spacing = 0.1;
    assert!(stage.world.create_graph(&desc).unwrap_err().to_string().contains("spacing"));
    stage.add(&Shape::plane(), ZERO, DQuat::IDENTITY, |_| ());
    let graph = stage.world.create_graph(&GraphDesc::default()).unwrap();
    assert!(stage.world.update_graph(graph, 100).unwrap_err().to_string().contains("bounds_min"));
    stage.world.destroy_graph(graph).unwrap();
    assert!(matches!(stage.world.update_graph(graph, 100), Err(Error::InvalidHandle(_))));

    let bounded = built_graph(stage, |desc| desc.bounds_max = Position::new(5.0, 1.0, 3.0));
    let status = stage.world.update_graph(bounded, 0).unwrap();
    let (straight, diagonal) = (4 * 3 + 5 * 2, 2 * 4 * 2);
    assert_eq!((status.points, status.crawl_links, status.launch_links), (15, 2 * (straight + diagonal), 0));
}
