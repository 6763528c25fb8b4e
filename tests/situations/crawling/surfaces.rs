//! Holding on to every kind of surface, and going from one to the next.

use super::*;
use std::f64::consts::{PI, TAU};

#[test]
fn holding_forward_circles_a_cube_without_flipping() {
    runs().speeds(&[2.0]).each(|stage| {
        stage.block(DVec3::splat(-2.0), DVec3::splat(2.0));
        let start = v(0.0, 2.0 + CLEARANCE, 0.3);
        let bug = carried_crawler(stage, start);
        let side = quat(bug.state(stage).rotation).inverse() * quat(stage.rotation(DQuat::IDENTITY)) * Z;
        let (lap, mut faces) = (16.0 + TAU * CLEARANCE, vec![Y]);
        bug.push(stage, X * 2.0, 3.0 * lap / 2.0, |stage, moved| {
            assert!(bug.is_attached(stage));
            assert_between(moved.length() / (2.0 * stage.dt), 0.99, 1.001);
            assert!(bug.axis(stage, side).dot(Z) > cos(1.0));
            let face = [Y, X, -Y, -X].into_iter().find(|face| face.dot(bug.normal(stage)) > 0.9999);
            faces.extend(face.filter(|face| faces.last() != Some(face)));
        });
        assert_eq!(faces, [[Y, X, -Y, -X].repeat(3), vec![Y]].concat());
        assert_at(bug.centre(stage), start, 0.06);
    });
}

#[test]
fn from_floor_to_wall_to_ceiling_it_turns_no_faster_than_its_limit() {
    runs().each(|stage| {
        room(stage, DVec3::splat(4.0));
        let bug = crawler_with(stage, v(2.0, CLEARANCE, 2.0), |desc| {
            (desc.flags, desc.turn_speed_degrees) = (CRAWLER_CARRIED_INPUT, 360.0);
        });
        let mut up = bug.axis(stage, Y);
        bug.push(stage, X, 7.0, |stage, moved| {
            let before = std::mem::replace(&mut up, bug.axis(stage, Y));
            assert_between(up.cross(before).length(), 0.0, sin(360.0 * stage.dt) + 1e-5);
            assert_between(moved.length() / stage.dt, 0.7, 1.01);
        });
        let inner = 4.0 - 2.0 * CLEARANCE;
        assert_at(bug.centre(stage), v(4.0 - CLEARANCE - (7.0 - 1.5 * inner), 4.0 - CLEARANCE, 2.0), 3.0 * MM);
        assert_at(up, -Y, MM);
    });
}

#[test]
fn it_wraps_round_a_plate_of_any_thinness() {
    for thickness in [0.0, 0.002, 0.04] {
        runs().each(|stage| {
            if thickness == 0.0 {
                stage.mesh(
                    &[v(-9.0, 0.0, -2.0), v(1.0, 0.0, -2.0), v(1.0, 0.0, 2.0), v(-9.0, 0.0, 2.0)],
                    &[0, 1, 2, 0, 2, 3],
                );
            } else {
                stage.block(v(-9.0, -thickness, -2.0), v(1.0, 0.0, 2.0));
            }
            let bug = carried_crawler(stage, Y * CLEARANCE);
            bug.push(stage, X * 2.0, 2.0, |stage, moved| {
                assert_between(moved.length() / (2.0 * stage.dt), 0.99, 1.001)
            });
            let beyond = 4.0 - 1.0 - thickness - PI * CLEARANCE;
            assert_at(bug.centre(stage), v(1.0 - beyond, -thickness - CLEARANCE, 0.0), 5.0 * MM);
        });
    }
}

#[test]
fn it_circles_round_shapes() {
    let shapes = [Shape::sphere(1.0), Shape::capsule(1.0, 5.0), Shape::cylinder(1.0, 3.0)].map(Result::unwrap);
    for shape in &shapes {
        runs().made_of(MadeOf::Solids).each(|stage| {
            stage.add(shape, ZERO, turn(X, 90.0), |_| ());
            let orbit = 1.0 + CLEARANCE;
            let bug = carried_crawler(stage, Y * orbit);
            bug.push(stage, X * 4.0, 3.0, |stage, _| assert_near(bug.centre(stage).length(), orbit, MM));
            let degrees = (12.0 / orbit).to_degrees();
            assert_at(bug.centre(stage), v(sin(degrees), cos(degrees), 0.0) * orbit, 0.01);
        });
    }
}

#[test]
fn it_crosses_a_plane_a_hull_and_a_heightfield() {
    runs().each(|stage| {
        stage.add(&Shape::plane(), ZERO, DQuat::IDENTITY, |_| ());
        stage.prism(&[(1.0, 0.0), (3.0, 0.0), (2.0, 1.0)], 3.0);
        let mut desc = HeightfieldDesc::default();
        (desc.columns, desc.rows) = (3, 4);
        let ridge = Shape::heightfield(&desc, &[0.0, 1.0, 0.0].repeat(4), &[]).unwrap();
        stage.add(&ridge, v(4.0, 0.0, -1.3), DQuat::IDENTITY, |_| ());
        let bug = carried_crawler(stage, Y * CLEARANCE);
        bug.push(stage, X * 4.0, 2.0, |stage, _| assert!(bug.is_attached(stage)));
        // Each ridge adds its slopes and the arc over its top, and cuts two corners.
        let added = 2.0 * 2.0_f64.sqrt() - 2.0 + CLEARANCE * (PI / 2.0 - 4.0 * tan(22.5));
        assert_at(bug.centre(stage), v(8.0 - 2.0 * added, CLEARANCE, 0.0), 0.01);
    });
}

#[test]
fn it_rides_a_tumbling_box_and_turns_with_it() {
    runs().each(|stage| {
        let cube = stage.block(DVec3::splat(-1.0), DVec3::ONE);
        let start = v(-0.5, 1.0 + CLEARANCE, 0.2);
        let bug = carried_crawler(stage, start);
        let (input, mut seconds) = (bug.input(stage, X * 0.5), 0.0);
        for _ in 0..stage.ticks_in(2.0) {
            seconds += stage.dt;
            let (at, rotation) = (v(2.0, 1.0, 0.0) * seconds, turn(v(1.0, 0.5, 2.0), 100.0 * seconds));
            stage.pose(cube, at, rotation);
            bug.step(stage, input);
            assert_at(bug.centre(stage), at + rotation * (start + X * 0.5 * seconds), 3.0 * MM);
            assert_at(bug.axis(stage, Y), rotation * Y, MM);
        }
    });
}

#[test]
fn a_surface_outside_its_mask_only_blocks() {
    for make in [crawler_with, |stage: &mut Stage, centre, change: fn(&mut CrawlerDesc)| {
        crawler_with(stage, centre, |desc| {
            change(desc);
            desc.flags = CRAWLER_CARRIED_INPUT;
        })
    }] {
        runs().each(|stage| {
            stage.floor();
            let glass = stage.block(v(1.0, 0.0, -9.0), v(2.0, 3.0, 9.0));
            stage.change_collider(glass, |desc| desc.layers = 2);
            let bug = make(stage, Y * CLEARANCE, |desc| desc.crawl_mask = 1);
            bug.push(stage, v(1.0, 0.0, 1.0) * 2.0, 1.0, |_, _| ());
            let gap = 1.0 - CLEARANCE;
            assert_at(bug.centre(stage), v(gap, CLEARANCE, gap + (2.0 - gap) * 2.0_f64.sqrt()), 3.0 * MM);
            assert!(stage.see(bug.character).has(STATE_ON_WALL));
            assert_eq!(stage.world.hits(bug.character).unwrap().next().unwrap().collider, glass);
        });
    }
}

#[test]
fn it_stops_where_a_floor_leaves_its_mask() {
    runs().each(|stage| {
        stage.block(v(-9.0, -1.0, -9.0), v(1.0, 0.0, 9.0));
        let lava = stage.block(v(1.0, -1.0, -9.0), v(9.0, 0.0, 9.0));
        stage.change_collider(lava, |desc| desc.layers = 2);
        let bug = crawler_with(stage, Y * CLEARANCE, |desc| desc.crawl_mask = 1);
        bug.push(stage, v(2.0, 0.0, 1.0), 2.0, |stage, moved| assert!(bug.is_attached(stage) && moved.x > -MM));
        assert_between(bug.centre(stage).x, 1.0, 1.0 + 0.3 * CLEARANCE);
        assert_between(bug.centre(stage).z, 2.0, 4.0);
    });
}

#[test]
fn it_stays_on_the_front_of_a_one_sided_plate() {
    runs().each(|stage| {
        let plate = stage
            .mesh(&[v(-9.0, 0.0, -9.0), v(1.0, 0.0, -9.0), v(1.0, 0.0, 9.0), v(-9.0, 0.0, 9.0)], &[0, 2, 1, 0, 3, 2]);
        stage.flag(plate, COLLIDER_ONE_SIDED);
        let bug = carried_crawler(stage, Y * CLEARANCE);
        bug.push(stage, v(2.0, 0.0, 1.0), 2.0, |stage, _| assert!(bug.is_attached(stage) && bug.centre(stage).y > -MM));
        assert_between(bug.centre(stage).z, 2.0, 4.0);
    });
}

#[test]
fn idle_it_does_not_creep_and_it_falls_when_its_surface_goes() {
    runs().each(|stage| {
        let slabs = room(stage, DVec3::splat(4.0));
        let bug = crawler(stage, v(1.3, 3.5, 2.1));
        assert_at(bug.centre(stage), v(1.3, 4.0 - CLEARANCE, 2.1), 0.1 * MM);
        bug.push(stage, ZERO, 0.5, |_, moved| assert_eq!(moved, ZERO));
        stage.world.destroy_collider(slabs[1]).unwrap();
        bug.wait(stage, 0.5);
        assert_near(bug.centre(stage).y, 4.0 - CLEARANCE - 0.5 * GRAVITY * 0.25, MM);
        bug.wait(stage, 0.5);
        assert_at(bug.centre(stage), v(1.3, CLEARANCE, 2.1), MM);
        assert!(bug.is_attached(stage));
    });
}

#[test]
fn crawlers_block_one_another_and_are_not_climbed() {
    runs().each(|stage| {
        room(stage, DVec3::splat(4.0));
        let ceiling = 4.0 - CLEARANCE;
        let (bug, other) = (carried_crawler(stage, v(1.0, ceiling, 2.0)), crawler(stage, v(2.0, ceiling, 2.0)));
        bug.push(stage, X * 2.0, 0.6, |stage, _| assert!(bug.centre(stage).distance(other.centre(stage)) > 0.5));
        assert_near(bug.centre(stage).y, ceiling, MM);
        assert_near(bug.centre(stage).x, 1.49, 0.01);
    });
}

#[test]
fn a_character_changes_between_walking_and_crawling() {
    let stage = &mut Stage::new(Setup::default());
    stage.floor();
    let hero = stage.spawn(ZERO);
    assert!(stage.world.crawler_state(hero).unwrap_err().to_string().contains("not a crawler"));
    let mut desc = CrawlerDesc::default();
    desc.launch_speed = f32::NAN;
    assert!(stage.world.start_crawling(hero, &desc).unwrap_err().to_string().contains("launch_speed"));
    assert_near(stage.world.character_desc(hero).unwrap().height, HEIGHT, 1e-6);

    stage.world.start_crawling(hero, &CrawlerDesc::default()).unwrap();
    assert!(stage.world.resize(hero, 0.3, 1.8).unwrap_err().to_string().contains("while it crawls"));
    stage.wait(0.1);
    assert_eq!(stage.world.crawler_state(hero).unwrap().mode, CRAWL_ATTACHED);
    stage.world.stop_crawling(hero).unwrap();
    assert!(stage.world.resize(hero, 0.3, 1.8).unwrap());
    stage.wait(0.1);
    assert!(stage.see(hero).grounded);
    assert_at(stage.at(hero), Y * SKIN, MM);
}
