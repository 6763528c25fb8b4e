//! Rigid bodies and force drive near the limits: fine hulls, long ticks, high speeds and heaps.

use crate::fixture::*;
use crate::simulated_bodies::{add_body, add_crate, body_at, throw, ticked};

fn once() -> Runs {
    ticked().rates(&[60]).up(Up::Y).made_of(MadeOf::Solids)
}

fn round_hull(points: u32) -> Shape {
    let point = |index: u32| {
        let y = 1.0 - f64::from(2 * index + 1) / f64::from(points);
        plain(heading(137.507_764 * f64::from(index)) * (1.0 - y * y).sqrt() + Y * y)
    };
    Shape::hull(&(0..points).map(point).collect::<Vec<_>>()).unwrap()
}

/// Flat, with cells of 1 m, round the origin.
fn add_field(stage: &mut Stage, side: u32) {
    let mut grid = HeightfieldDesc::default();
    (grid.columns, grid.rows) = (side, side);
    let field = Shape::heightfield(&grid, &vec![0.0; (side * side) as usize], &[]).unwrap();
    stage.add(&field, v(-0.5, 0.0, -0.5) * f64::from(side), DQuat::IDENTITY, |_| ());
}

#[test]
fn a_round_hull_of_any_fineness_rests_on_the_floor_and_stops_force_drive() {
    for points in [500, 5000, 20_000, Limits::get().hull_points] {
        let hull = round_hull(points);
        once().each(|stage| {
            stage.floor();
            let boulder = add_body(stage, &hull, Y * 1.2, 1e5, |desc| desc.flags |= BODY_NO_ROTATION);
            let hero = stage.spawn_with(X * -2.0, |desc| desc.flags = CHARACTER_FORCE_DRIVEN);
            stage.walk(hero, X * 2.0);
            stage.wait(0.6);
            assert_at(body_at(stage, boulder), Y, 0.01);
            assert_near(stage.at(hero).with_y(0.0).length(), 1.0 + RADIUS + SKIN, 0.02);
        });
    }
}

#[test]
fn a_drum_of_any_number_of_sides_stands_and_bears_a_crate() {
    for (sides, height) in [(3, 1.0), (5, 1.0), (64, 1.0), (4096, 1.0), (6, 0.0)] {
        let rim = |index: u32| {
            heading(360.0 * f64::from(index / 2) / f64::from(sides)) * 2.0 + Y * height * f64::from(index % 2)
        };
        let drum = Shape::hull(&(0..2 * sides).map(rim).map(plain).collect::<Vec<_>>()).unwrap();
        ticked().rates(&[60]).each(|stage| {
            stage.floor();
            let stand = add_body(stage, &drum, Y * 0.1, 50.0, |_| ());
            let load = add_crate(stage, v(0.2, height + 0.7, 0.1), 10.0, |_| ());
            stage.wait(1.5);
            assert_at(body_at(stage, stand), ZERO, 0.01);
            assert_at(body_at(stage, load), v(0.2, height + 0.5, 0.1), 0.02);
        });
    }
}

#[test]
fn a_long_tick_leaves_a_crate_where_short_ones_would() {
    let after = |ticks: u32, dt: f32| {
        let stage = &mut Stage::new(Setup::default());
        add_field(stage, 513);
        let slid = add_crate(stage, Y * 0.501, 10.0, |desc| desc.friction = 0.2);
        let dropped = add_crate(stage, v(0.0, 20.0, 5.0), 10.0, |desc| desc.flags |= BODY_NO_ROTATION);
        throw(stage, slid, X * 6.0);
        (0..ticks).for_each(|_| stage.world.tick(dt).unwrap());
        assert_at(body_at(stage, dropped), v(0.0, 0.5, 5.0), 0.05);
        body_at(stage, slid)
    };
    let usual = after(240, 1.0 / 60.0);
    assert_near(usual.x, 36.0 / (2.0 * 0.2 * GRAVITY), 0.2);
    for (ticks, dt) in [(40, 0.1), (4, 1.0), (1, 4.0), (1, Limits::get().dt)] {
        assert_at(after(ticks, dt), usual, 0.1);
    }
}

#[test]
fn in_a_long_tick_a_platform_goes_along_its_way_and_a_sleeper_is_struck() {
    once().each(|stage| {
        stage.floor();
        let lift = stage.block(v(-2.0, 0.0, 8.0), v(2.0, 1.0, 12.0));
        let lifted = add_crate(stage, v(0.0, 1.5, 10.0), 10.0, |_| ());
        let [struck, thrown] = [0.0, -6.0].map(|x| add_crate(stage, v(x, 0.5, 0.0), 10.0, |desc| desc.friction = 0.0));
        stage.wait(1.0);
        throw(stage, thrown, X * 5.0);
        stage.world.set_pose(lift, &Pose::new(stage.place(v(0.0, 4.5, 10.0)), Quat::default()), 3.0).unwrap();
        stage.world.tick(3.0).unwrap();
        assert_at(body_at(stage, lifted), v(0.0, 5.5, 10.0), 0.02);
        // They meet after a second, and share the momentum.
        assert_near(body_at(stage, struck).x + body_at(stage, thrown).x, 9.0, 0.1);
        assert_between(body_at(stage, struck).x, 4.9, 6.0);
    });
}

#[test]
fn a_body_keeps_any_speed_within_the_limit_until_a_thin_wall_stops_it() {
    for speed in [500.0, 5000.0, Limits::get().speed.into()] {
        once().each(|stage| {
            add_field(stage, 257);
            let ball = add_body(stage, &Shape::sphere(0.1).unwrap(), v(-100.0, 5.0, 0.0), 1.0, |desc| {
                desc.gravity_scale = 0.0
            });
            let wall = speed * 0.51 - 100.0;
            stage.block(v(wall, 0.0, -5.0), v(wall + 0.01, 10.0, 5.0));
            throw(stage, ball, X * speed);
            stage.wait(0.5);
            assert_at(body_at(stage, ball), v(speed * 0.5 - 100.0, 5.0, 0.0), 1e-5 * speed);
            stage.wait(0.1);
            assert!(body_at(stage, ball).x < wall, "{} at {speed} m/s", body_at(stage, ball));
        });
    }
}

#[test]
fn a_small_ball_rolls_without_slipping() {
    for (radius, speed) in [(0.11, 8.0), (0.03, 8.0), (0.02, 30.0)] {
        ticked().up(Up::Y).each(|stage| {
            stage.add(&Shape::plane(), ZERO, DQuat::IDENTITY, |_| ());
            let shape = Shape::sphere(radius as f32).unwrap();
            let ball = add_body(stage, &shape, Y * (radius + MM), 0.1, |desc| {
                (desc.friction, desc.angular_damping) = (1.0, 0.0)
            });
            throw(stage, ball, X * speed);
            stage.run(1.5, |stage| assert_near(body_at(stage, ball).y, radius, 3.0 * MM));
            // A solid ball that starts by sliding keeps five sevenths of its speed.
            let state = stage.world.body_state(ball).unwrap();
            assert_near(state.velocity.x, speed * 5.0 / 7.0, 0.05 * speed);
            assert_near(f64::from(-state.angular_velocity.z) * radius, state.velocity.x.into(), 0.05 * speed);
        });
    }
}

#[test]
fn a_spin_is_kept_up_to_three_thousand_radians_a_second() {
    for (given, least, most) in [(100.0, 99.0, 101.0), (3000.0, 2970.0, 3030.0), (1e5, 3000.0, 3300.0)] {
        ticked().up(Up::Y).each(|stage| {
            let ball = add_body(stage, &Shape::sphere(0.1).unwrap(), ZERO, 1.0, |desc| desc.angular_damping = 0.0);
            let mut state = stage.world.body_state(ball).unwrap();
            state.angular_velocity.y = given;
            stage.world.set_body_state(ball, &state, 0.0).unwrap();
            stage.wait(0.1);
            assert_between(stage.world.body_state(ball).unwrap().angular_velocity.y, least, most);
        });
    }
}

#[test]
fn force_driven_characters_on_one_spot_stay_on_the_floor_and_part() {
    for count in [2, 5, 60] {
        once().each(|stage| {
            stage.floor();
            let mut desc = CharacterDesc::default();
            (desc.flags, desc.position) = (CHARACTER_FORCE_DRIVEN, stage.place(Y * SKIN));
            let cast: Vec<_> = (0..count).map(|_| stage.world.create_character(&desc).unwrap()).collect();
            stage.run(4.0, |stage| cast.iter().for_each(|&one| assert_near(stage.at(one).y, SKIN, 0.02)));
            for (index, &one) in cast.iter().enumerate() {
                let nearest =
                    cast[..index].iter().map(|&other| stage.at(other).distance(stage.at(one))).fold(1.0, f64::min);
                assert!(nearest > 2.0 * RADIUS - 0.02, "{nearest} among {count}");
            }
        });
    }
}

#[test]
fn bodies_on_one_spot_stay_above_the_floor_and_part() {
    once().each(|stage| {
        stage.floor();
        let heap: Vec<_> = (0..40).map(|_| add_crate(stage, Y * 0.5, 10.0, |_| ())).collect();
        stage.wait(6.0);
        for (index, &one) in heap.iter().enumerate() {
            assert!(body_at(stage, one).y > 0.49);
            assert!(heap[..index].iter().all(|&other| body_at(stage, other).distance(body_at(stage, one)) > 0.9));
        }
    });
}

#[test]
fn a_fast_spinning_rod_does_not_swing_through_a_thin_wall() {
    runs().by(Drive::Tick).rates(&[60]).speeds(&[30.0, 100.0, 400.0]).each(|stage| {
        for start in 0..20 {
            let (stage, rod) = (&mut Stage::new(stage.setup), Shape::cuboid(Vec3::new(0.5, 0.02, 0.02)).unwrap());
            stage.block(v(0.0, -90.0, -90.0), v(0.02, 90.0, 90.0));
            let body = add_body(stage, &rod, X * (-7.0 - 0.37 * f64::from(start)), 1.0, |_| ());
            let mut state = stage.world.body_state(body).unwrap();
            (state.velocity, state.angular_velocity) = (stage.vector(X * stage.speed), stage.vector(Z * 30.0));
            stage.world.set_body_state(body, &state, 0.0).unwrap();
            stage.run(20.0 / stage.speed, |stage| assert!(body_at(stage, body).x < 0.0, "from start {start}"));
        }
    });
}
