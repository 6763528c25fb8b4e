//! What fits passes, and what does not is refused: under ceilings, on turning, and on changing size.

use super::*;

#[test]
fn a_ceiling_that_leaves_room_costs_no_speed_on_a_step_or_stairs() {
    runs().speeds(&[0.5, 8.0]).up(Up::Y).each(|stage| {
        for (count, rise) in [(1, 0.05), (1, 0.2), (1, 0.29), (4, 0.18)] {
            afresh(stage, format!("{count} of {rise}"), |stage| {
                stage.floor();
                stage.stairs(1.0, count, rise, 0.3);
                // Over each tread, from where the head first has to be that high.
                let room = HEIGHT + 2.0 * SKIN + 0.1 * MM;
                for step in 1..=count {
                    let end = if step == count { 9.0 } else { 0.3 + 0.3 * f64::from(step) };
                    stage.block(v(-9.0, f64::from(step) * rise + room, -3.0), v(end, 6.0, 3.0));
                }
                let hero = stage.spawn(ZERO);
                stage.walk(hero, X * stage.speed);
                while stage.at(hero).x < 0.7 + 0.3 * f64::from(count) {
                    stage.tick();
                    assert_near(stage.see(hero).velocity.x, stage.speed, 1e-3);
                    assert_near(stage.see(hero).moved.x, stage.speed * stage.dt, 2.0 * MM);
                }
            });
        }
    });
}

#[test]
fn when_gravity_turns_it_stays_on_its_side_of_a_thin_floor() {
    at_60_hz().each(|stage| {
        for degrees in [100.0, 135.0, 180.0] {
            afresh(stage, format!("by {degrees}°"), |stage| {
                stage.block(v(-9.0, -0.01, -9.0), v(9.0, 0.0, 9.0));
                let hero = stage.spawn(ZERO);
                let up = turn(Z, degrees) * Y;
                stage.world.set_gravity(stage.vector(up * -GRAVITY)).unwrap();
                stage.run(0.1, |stage| {
                    assert_at(stage.local_vector(stage.see(hero).state.up), up, 1e-5);
                    let head = stage.at(hero) + up * (HEIGHT - RADIUS);
                    assert!(head.y > RADIUS, "its upper centre is at {head}");
                });
            });
        }
    });
}

#[test]
fn with_no_room_to_turn_it_keeps_its_up() {
    at_60_hz().each(|stage| {
        stage.floor();
        stage.block(v(-0.52, 0.0, -9.0), v(-0.5, 9.0, 9.0));
        let wall = stage.block(v(0.5, 0.0, -9.0), v(0.52, 9.0, 9.0));
        let hero = stage.spawn(ZERO);
        stage.world.set_gravity(stage.vector(X * -GRAVITY)).unwrap();
        stage.run(0.2, |stage| assert_at(stage.local_vector(stage.see(hero).state.up), Y, 1e-5));
        assert!(stage.at(hero).x.abs() < 0.2 && !stage.see(hero).has(STATE_STUCK));
        stage.world.destroy_collider(wall).unwrap();
        stage.tick();
        assert_at(stage.local_vector(stage.see(hero).state.up), X, 1e-5);
    });
}

#[test]
fn narrowing_makes_room_to_grow_taller_in_the_same_call() {
    at_60_hz().each(|stage| {
        for (overhang, fits) in [(0.45, true), (0.32, true), (0.3, false)] {
            afresh(stage, format!("overhang at {overhang}"), |stage| {
                stage.floor();
                stage.block(v(overhang, 1.1, -9.0), v(9.0, 1.4, 9.0));
                let hero = stage.spawn_with(ZERO, |desc| (desc.radius, desc.height) = (0.5, 1.0));
                assert_eq!(stage.world.resize(hero, 0.3, 1.8).unwrap(), fits);
            });
        }
    });
}
