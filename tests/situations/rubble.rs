//! Places where a stone meets a wall, in which each move can undo the one before.

use crate::fixture::*;

/// A wall through the origin that faces -Z, with its top leaning that way for a negative angle.
fn leaning_wall(stage: &mut Stage, degrees: f64) {
    let rotation = turn(X, degrees);
    stage.turned_block(rotation * Z * 0.5, v(9.0, 4.0, 0.5), rotation);
}

/// Pushes one way for two seconds, and fails if it turns back by over a millimetre in three ticks running.
/// Returns where it gets to.
#[track_caller]
fn assert_no_rocking(stage: &mut Stage, on: DVec3, radius: f32, velocity: DVec3) -> DVec3 {
    let hero = stage.spawn_with(on, |desc| desc.radius = radius);
    stage.walk(hero, velocity);
    let (mut last, mut reversals) = (ZERO, 0);
    stage.run(2.0, |stage| {
        let moved = stage.see(hero).moved;
        let is_seen = moved.length().min(last.length()) > MM;
        reversals = if is_seen && moved.angle_between(last) > 120_f64.to_radians() { reversals + 1 } else { 0 };
        assert!(reversals < 3, "it moved {last}, then {moved}, at {}", stage.at(hero));
        last = moved;
    });
    stage.walk(hero, ZERO);
    stage.change_character(hero, |desc| desc.layers = 0);
    stage.at(hero)
}

#[test]
fn a_stone_that_turns_too_steep_under_an_overhang_is_not_climbed_and_slid_down() {
    for (lean, z, [yaw, tilt, roll]) in [(-10.0, -0.5, [355.0, 40.0, 55.0]), (-20.0, -0.6, [340.0, 40.0, 25.0])] {
        let stage = &mut Stage::new(Setup::default());
        stage.floor();
        leaning_wall(stage, lean);
        stage.turned_block(Z * z, v(0.3, 0.2, 0.25), turn(Y, yaw) * turn(Z, tilt) * turn(X, roll));
        for degrees in 50..80 {
            let degrees = f64::from(degrees);
            assert_no_rocking(stage, v(-1.1, 0.0, -1.0), 0.3, v(cos(degrees), 0.0, sin(degrees)) * 4.0);
        }
    }
}

#[test]
fn a_stone_that_can_be_stepped_onto_but_not_stood_on_is_not_hopped_at() {
    let stage = &mut Stage::new(Setup::default());
    stage.floor();
    stage.block(v(-9.0, 0.0, -1.0), v(9.0, 3.0, 0.0));
    let corners = [
        [-0.389, -0.121, 0.613],
        [-0.205, -0.113, 0.496],
        [-0.007, -0.137, 0.816],
        [-0.188, 0.085, 0.981],
        [-0.362, 0.096, 0.835],
        [-0.437, 0.113, 0.605],
        [-0.206, 0.124, 0.459],
        [-0.029, 0.111, 0.628],
        [0.041, 0.093, 0.859],
        [-0.192, 0.249, 0.868],
        [-0.279, 0.255, 0.795],
        [-0.316, 0.263, 0.680],
        [-0.201, 0.269, 0.607],
        [-0.113, 0.262, 0.692],
    ];
    let stone = Shape::hull(&corners.map(|corner| plain(corner.into()))).unwrap();
    stage.add(&stone, ZERO, DQuat::IDENTITY, |_| ());
    let mut push = |degrees: f64| {
        let velocity = v(-cos(degrees), 0.0, -sin(degrees)) * 5.0;
        assert_no_rocking(stage, v(0.6, 0.0, 0.4), 0.35, velocity)
    };
    (10..60).for_each(|degrees| _ = push(degrees.into()));
    // Here it slips back once, which is no reason to hold it.
    assert!(push(45.0).x < -1.0);
}
