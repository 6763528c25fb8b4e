//! Crawlers on a tower, a ball and a turning box: steered, launched, and following paths past a force field.

use super::*;

pub const PART: Part = Part { build, direct };

const BOX: u64 = 4;
const FIELD: u64 = 5;

fn build(plan: &mut Plan) {
    plan.collider(1, cuboid(1.0, 2.0, 1.0), v(0.0, 1.8, 0.0), |_| ());
    plan.collider(2, Shape::sphere(1.0).unwrap(), v(3.5, 0.5, 1.0), |_| ());
    plan.collider(3, cuboid(3.0, 0.02, 2.0), v(1.5, 3.0, 0.0), |desc| desc.rotation = rotation(DVec3::Z, -0.3));
    plan.collider(BOX, cuboid(0.7, 0.7, 0.7), v(-4.0, 2.0, 0.0), |_| ());
    plan.collider(FIELD, cuboid(1.0, 1.0, 0.05), v(2.0, 0.8, -1.0), |desc| desc.flags = COLLIDER_DISABLED);
    let places = [v(-4.0, 2.8, 0.0), v(-2.0, 0.0, 0.0), v(2.0, 0.0, 3.0), v(2.0, 0.0, -3.0), v(3.0, 0.0, -2.0)];
    for (key, at) in (1..).zip(places) {
        plan.character(key, at, |_| ());
    }
}

fn direct(site: &mut Site) {
    let pose = Pose::new(site.place(v(-4.0, 2.0, 0.0)), rotation(v(1.0, 0.3, 0.5), site.seconds()));
    site.world.set_pose(site.collider(BOX), &pose, DT).unwrap();
    site.world.set_collider_enabled(site.collider(FIELD), site.tick >= 30).unwrap();
    for key in 1..=5 {
        let character = site.character(key);
        if site.tick == 0 {
            let mut desc = CrawlerDesc::default();
            desc.flags = if key <= 2 { CRAWLER_CARRIED_INPUT } else { 0 };
            site.world.start_crawling(character, &desc).unwrap();
        }
        let wish = DVec3::from([0, 1, 2].map(|axis| noise(3 * key + axis, (site.tick / 45).into()) - 0.5));
        site.walk(key, if key == 2 { v(3.0, 0.0, 0.2) } else { wish * 6.0 }, false);
    }
    if site.tick % 90 == 60 {
        let towards = v(0.5, 2.5, 0.0) - site.at(3);
        site.world.launch(site.character(3), vector(towards)).unwrap();
    }
    if site.tick == 10 {
        let mut desc = GraphDesc::default();
        (desc.bounds_min, desc.bounds_max) = (site.place(v(-2.0, -1.0, -4.0)), site.place(v(6.0, 5.0, 4.0)));
        let graph = site.world.create_graph(&desc).unwrap();
        site.world.update_graph(graph, u32::MAX).unwrap();
        for (key, goal, launch_penalty) in [(4, v(2.0, 0.0, 2.0), 9.0), (5, v(2.5, 3.5, 0.0), 0.0)] {
            let mut desc = PathDesc::default();
            desc.launch_penalty = launch_penalty;
            let path = site.world.follow_path(site.character(key), graph, site.place(goal), &desc).unwrap();
            assert_eq!(path.outcome, SEARCH_FOUND);
        }
    }
}
