//! Making shapes, and giving them to characters.

use super::*;

#[test]
fn a_bad_shape_is_refused_with_its_cause() {
    let refusal = |parts: &[Part], points: &[DVec3]| {
        Compound::new(parts, &points.iter().copied().map(plain).collect::<Vec<_>>()).unwrap_err().to_string()
    };
    let ball = Part::sphere(0.5);
    for (got, cause) in [
        (refusal(&[], &[]), "count is 0"),
        (refusal(&[ball; 17], &[]), "count is 17; the limit is 16"),
        (refusal(&[ball, Part::default()], &[]), "parts[1]: kind is 0"),
        (refusal(&[Part::cuboid(plain(v(1.0, 0.0, 1.0)))], &[]), "parts[0]: half_extents is 0"),
        (refusal(&[Part::cylinder(f32::NAN, 1.0)], &[]), "radius is NaN"),
        (refusal(&[Part::stilt(-1.0)], &[]), "height is -1"),
        (refusal(&[ball.at(plain(X * 2000.0))], &[]), "position"),
        (refusal(&[ball.rotated(Quat::new(0.0, 2.0, 0.0, 0.0))], &[]), "rotation"),
        (refusal(&[Part::hull(4)], &[ZERO, X, Y]), "point_count is 3"),
        (refusal(&[Part::hull(4)], &[ZERO, X, Z, X + Z]), "thickness is 0"),
        (refusal(&[Part::hull(3)], &[ZERO, X, X * 2.0]), "one line"),
    ] {
        assert!(got.contains(cause), "{got}");
    }
}

#[test]
fn a_shape_that_has_no_room_is_refused_and_the_old_one_stays() {
    let tall = compound(&[block_part(v(0.3, 1.2, 0.3), ZERO)]);
    let long = compound(&[block_part(v(0.2, 0.5, 1.5), Z * 1.4)]);
    runs().rates(&[60]).each(|stage| {
        stage.floor();
        stage.block(v(-9.0, 2.0, -9.0), v(9.0, 2.01, 9.0));
        for way in [X, -X, Z, -Z] {
            stage.turned_block(way * 0.8, (DVec3::ONE - way.abs()) * 5.0 + 0.005, LEVEL);
        }
        let it = stage.spawn(ZERO);
        stage.tick();
        let before = stage.world.hash();
        for shape in [&tall, &long, &car().shape] {
            assert!(matches!(stage.world.set_shape(it, Some(shape), 0), Err(Error::NoRoom(_))));
        }
        assert_eq!((stage.world.hash(), stage.world.shape(it).unwrap()), (before, None));
    });
}

#[test]
fn a_wider_shape_is_shifted_from_the_wall_and_the_capsule_comes_back() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(-30.0, 0.0, 0.5), v(30.0, 3.0, 2.0));
        let it = stage.spawn(ZERO);
        stage.world.set_facing(it, stage.vector(X)).unwrap();
        stage.tick();
        stage.world.set_shape(it, Some(&car().shape), 0).unwrap();
        stage.tick();
        assert_at(stage.at(it), v(0.0, SKIN, -0.5 - SKIN), MM);
        assert!(
            stage.world.resize(it, 0.3, 1.0).is_err()
                && stage.world.start_crawling(it, &CrawlerDesc::default()).is_err()
        );
        stage.world.set_shape(it, None, 0).unwrap();
        stage.walk(it, Z * 2.0);
        stage.wait(1.0);
        assert_at(stage.at(it), v(0.0, SKIN, 0.5 - RADIUS - SKIN), MM);
    });
}

#[test]
fn a_position_need_not_be_at_the_base() {
    runs().each(|stage| {
        stage.floor();
        stage.stairs(3.0, 2, 0.3, 0.5);
        let body = Body { shape: compound(&[Part::cuboid(plain(v(0.5, 0.7, 0.5)))]), ..car() };
        let it = stage.spawn_body(&body, Y, |_| ());
        stage.wait(0.5);
        stage.walk(it, X * 4.0);
        stage.wait(1.5);
        assert_at(stage.at(it), v(6.0, 1.3 + SKIN, 0.0), 5.0 * MM);
    });
}

#[test]
fn a_rotated_compound_is_its_parts_rotated() {
    let [low, high] = bodies()[3].shape.rotated(rotation(X, 90.0)).unwrap().bounds();
    let stage = Stage::new(Setup::default());
    assert_at(stage.local_vector(low), v(-0.4, -0.6, 0.0), 1e-6);
    assert_at(stage.local_vector(high), v(0.4, 0.6, 1.0), 1e-6);
}
