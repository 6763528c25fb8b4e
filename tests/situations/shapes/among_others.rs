//! Shapes in crowds, against rigid bodies and under steering.

use super::*;

#[test]
fn others_meet_the_real_shape_and_a_hit_says_which_part() {
    let parts = [block_part(v(1.0, 0.5, 2.0), ZERO), block_part(v(0.2, 0.5, 0.5), Z * 2.5)];
    let truck = Body { name: "", shape: compound(&parts), nose: 3.0, side: 1.0 };
    for (from, stop, part) in [(v(6.0, 0.0, 0.0), 3.0, 1), (v(6.0, 0.0, 0.7), 2.0, 0)] {
        runs().each(|stage| {
            stage.floor();
            let (truck, walker) = (stage.spawn_body(&truck, ZERO, |_| ()), stage.spawn(from));
            stage.walk(walker, X * -4.0);
            stage.wait(1.5);
            assert_at(stage.at(walker), v(stop + RADIUS + SKIN, SKIN, from.z), MM);
            assert_at(stage.at(truck), Y * SKIN, MM);
            let hit = stage.world.hits(walker).unwrap().next().unwrap();
            assert_eq!((hit.character, hit.part, hit.triangle), (truck, part, NO_TRIANGLE));
        });
    }
}

#[test]
fn two_shapes_that_meet_head_on_stop_nose_to_nose() {
    for body in bodies().into_iter().filter(|body| body.name != "lying capsule" && body.name != "cylinder") {
        runs().each(|stage| {
            stage.floor();
            let pair = [-1.0, 1.0].map(|side| {
                let it = stage.spawn_body(&body, X * (4.0 * side), |_| ());
                stage.world.set_facing(it, stage.vector(X * -side)).unwrap();
                stage.walk(it, X * (-4.0 * side));
                it
            });
            stage.wait(1.5);
            assert_at(stage.at(pair[1]) - stage.at(pair[0]), X * (2.0 * body.nose + SKIN), 2.0 * MM);
        });
    }
}

#[test]
fn a_turning_crowd_of_boxes_never_overlaps() {
    runs().rates(&[60]).made_of(MadeOf::Solids).each(|stage| {
        stage.floor();
        let spawn = |stage: &mut Stage, degrees| {
            stage.spawn_body(&car(), heading(degrees) * 9.0, |desc| desc.turn_speed_degrees = 120.0)
        };
        let cars: Vec<_> = (0..7).map(|index| spawn(stage, f64::from(index) * 51.0)).collect();
        stage.run(5.0, |stage| {
            for &it in &cars {
                stage.walk(it, (-stage.at(it)).with_y(0.0).normalize() * 4.0);
                for &other in cars.iter().filter(|&&other| other != it) {
                    let (at, ahead) = (stage.at(other), stage.facing(other));
                    let outside = |corner: &DVec3| {
                        (corner - at).dot(ahead).abs() > 2.0 || (corner - at).cross(ahead).y.abs() > 1.0
                    };
                    assert!(stage.car_corners(it).iter().all(outside));
                }
            }
        });
        assert!(cars.iter().all(|&it| stage.at(it).length() < 6.5));
    });
}

#[test]
fn shapes_on_one_spot_part() {
    each_body(
        || runs().rates(&[60]),
        |stage, body| {
            stage.floor();
            let pair = [(); 2].map(|()| stage.spawn_body(body, ZERO, |_| ()));
            stage.wait(3.0);
            let mut filter = QueryFilter::default();
            (filter.flags, filter.ignored_character) = (QUERY_SKIP_COLLIDERS, pair[0]);
            let pose = Pose::new(stage.see(pair[0]).state.position, stage.rotation(turn(Y, 90.0)));
            stage.world.overlap_shape(&body.shape, &pose, &filter, |hit| panic!("{hit:?}")).unwrap();
            pair.into_iter().for_each(|it| assert_near(stage.at(it).y, SKIN, MM));
        },
    );
}

#[test]
fn a_player_lands_on_the_back_of_a_box() {
    runs().each(|stage| {
        stage.floor();
        let enemy = stage.spawn_body(&car(), ZERO, |_| ());
        let player = stage.spawn(v(1.7, 2.0, 0.8));
        stage.wait(1.0);
        assert_at(stage.at(player), v(1.7, 1.0 + 2.0 * SKIN, 0.8), 2.0 * MM);
        assert_eq!(stage.see(player).state.ground_character, enemy);
    });
}

#[test]
fn it_pushes_a_crate_with_its_corner() {
    for flag in [CHARACTER_PUSH_BODIES, CHARACTER_FORCE_DRIVEN] {
        runs().by(Drive::Tick).rates(&[60]).made_of(MadeOf::Solids).each(|stage| {
            stage.floor();
            let (mut desc, at) = (BodyDesc::default(), v(3.0, 0.4, 0.55));
            (desc.flags, desc.mass, desc.position, desc.rotation) =
                (BODY_SIMULATED, 10.0, stage.place(at), stage.rotation(LEVEL));
            let part = stage.turned_block(at, DVec3::splat(0.4), LEVEL);
            let body = stage.world.create_body(&desc, &[part]).unwrap();
            let it = stage.spawn_body(&car(), ZERO, |desc| desc.flags = flag);
            stage.walk(it, X);
            stage.wait(3.0);
            let pushed = stage.local_place(stage.world.body_state(body).unwrap().position);
            assert!(stage.at(it).x > 1.5);
            assert_near(pushed.x - stage.at(it).x, 2.4 + SKIN, 0.05);
        });
    }
}

#[test]
fn a_long_body_steers_through_a_gate_that_is_narrower_than_it_is_long() {
    runs().by(Drive::Tick).each(|stage| {
        stage.floor();
        stage.block(v(10.0, 0.0, -20.0), v(10.5, 3.0, 0.5));
        stage.block(v(10.0, 0.0, 3.7), v(10.5, 3.0, 20.0));
        let it = stage.spawn_body(&car(), ZERO, |desc| desc.turn_speed_degrees = 120.0);
        let mut goal = Goal::default();
        (goal.kind, goal.position) = (GOAL_ARRIVE, stage.place(X * 20.0));
        stage.world.set_goal(it, &goal).unwrap();
        stage.until(15.0, |stage| stage.at(it).distance(X * 20.0) < 0.5);
    });
}

#[test]
fn a_walker_arrives_at_the_side_of_a_long_body() {
    let bus = Body { shape: compound(&[block_part(v(1.0, 1.5, 5.0), ZERO)]), ..car() };
    for is_by_place in [false, true] {
        runs().by(Drive::Tick).each(|stage| {
            stage.floor();
            let (bus, walker) = (stage.spawn_body(&bus, ZERO, |_| ()), stage.spawn(v(2.0, 0.0, 9.0)));
            let beside = Goal::at(GOAL_ARRIVE, stage.place(v(2.0, 0.0, 2.0)));
            stage.world.set_goal(walker, &if is_by_place { beside } else { Goal::of(GOAL_ARRIVE, bus) }).unwrap();
            stage.wait(5.0);
            let side = if is_by_place { 2.0 } else { 1.0 + RADIUS + 2.0 * SKIN };
            assert_at(stage.at(walker), v(2.0, SKIN, side), 0.1);
        });
    }
}
