//! Characters that are rigid bodies. Their stairs, ramps and ceilings are in `step_lift`.

use crate::fixture::*;
use crate::simulated_bodies::{add_crate, body_at, ticked};

fn driven(stage: &mut Stage, on: DVec3) -> Character {
    stage.spawn_with(on, |desc| desc.flags = CHARACTER_FORCE_DRIVEN | CHARACTER_EVENTS)
}

#[test]
fn a_low_ledge_blocks_it_with_the_lift_off() {
    ticked().rates(&[30, 50, 60, 240]).speeds(&[1.0, 6.0]).each(|stage| {
        stage.floor();
        stage.stairs(1.0, 1, 0.1, 1.0);
        let hero = driven(stage, ZERO);
        stage.change_character(hero, |desc| desc.step_mode = STEP_OFF);
        stage.walk(hero, X * stage.speed);
        stage.run(2.0, |stage| assert_near(stage.at(hero).y, SKIN, 2.0 * MM));
        let reach = RADIUS + SKIN;
        assert_near(stage.at(hero).x, 1.0 - (reach * reach - (reach - 0.1) * (reach - 0.1)).sqrt(), 2.0 * MM);
        assert!(stage.see(hero).has(STATE_ON_WALL) && stage.see(hero).velocity.length() < 0.05);
    });
}

#[test]
fn it_speeds_up_and_brakes_as_its_settings_say() {
    ticked().each(|stage| {
        stage.floor();
        let hero = driven(stage, ZERO);
        stage.change_character(hero, |desc| (desc.ground_acceleration, desc.ground_braking) = (8.0, 4.0));
        stage.walk(hero, X * 4.0);
        stage.wait(1.0);
        assert_at(stage.see(hero).velocity, X * 4.0, 0.01);
        assert_near(stage.at(hero).x, 3.0, 0.01);
        stage.walk(hero, ZERO);
        stage.wait(1.5);
        assert_at(stage.at(hero), v(5.0, SKIN, 0.0), 0.01);
    });
}

#[test]
fn it_stands_quite_still_on_a_slope_and_slides_off_a_steep_one() {
    for degrees in [40.0, 50.0] {
        ticked().each(|stage| {
            stage.slope(degrees, 20.0);
            let hero = driven(stage, on_slope(degrees, 0.0));
            stage.wait(0.1);
            let start = stage.at(hero);
            stage.wait(1.0);
            if degrees < 45.0 {
                return assert_at(stage.at(hero), start, 0.01 * MM);
            }
            assert!(stage.see(hero).has(STATE_SLIDING));
            assert_near(stage.see(hero).velocity.length(), 1.1 * GRAVITY * sin(degrees), 0.15);
        });
    }
}

#[test]
fn it_jumps_as_high_as_any_other_and_tells_of_it() {
    ticked().each(|stage| {
        stage.floor();
        let hero = driven(stage, ZERO);
        stage.wait(0.1);
        stage.events();
        stage.jump(hero);
        let mut top = 0.0;
        stage.until(1.2, |stage| {
            top = stage.at(hero).y.max(top);
            stage.see(hero).grounded
        });
        assert_near(top - SKIN, JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY), 0.01);
        let events = stage.events();
        let kinds: Vec<_> = events.iter().map(|event| event.kind).collect();
        assert_eq!(kinds, [EVENT_JUMPED, EVENT_LEFT_GROUND, EVENT_CONTACT_END, EVENT_CONTACT_BEGIN, EVENT_LANDED]);
        assert_near(events[4].value, JUMP_SPEED, 2.0 * GRAVITY * stage.dt);
    });
}

#[test]
fn seams_in_floors_and_walls_do_not_slow_it() {
    ticked().speeds(&[2.0, 15.0]).each(|stage| {
        for x in (-1..20).map(f64::from) {
            stage.block(v(x, -1.0, -1.0), v(x + 1.0, 0.0, 1.0));
            stage.block(v(x, 0.0, RADIUS + SKIN), v(x + 1.0, 3.0, 1.0));
        }
        let hero = driven(stage, ZERO);
        stage.change_character(hero, |desc| desc.flags |= CHARACTER_INSTANT_VELOCITY);
        stage.walk(hero, X * stage.speed + Z);
        stage.run(1.0, |stage| assert_at(stage.see(hero).moved / stage.dt, X * stage.speed, 0.15));
    });
}

#[test]
fn a_thin_wall_stops_it_at_any_speed() {
    ticked().each(|stage| {
        stage.block(v(5.0, -20.0, -5.0), v(5.01, 5.0, 5.0));
        let hero = driven(stage, ZERO);
        stage.world.set_velocity(hero, stage.vector(X * 100.0)).unwrap();
        stage.run(0.3, |stage| assert!(stage.at(hero).x < 5.0 - RADIUS + MM, "{}", stage.at(hero)));
    });
}

#[test]
fn platforms_and_conveyors_carry_it() {
    ticked().each(|stage| {
        let lift = stage.block(v(-2.0, -1.0, -2.0), v(2.0, 0.0, 2.0));
        let belt = stage.block(v(10.0, -1.0, -2.0), v(20.0, 0.0, 2.0));
        let velocity = stage.vector(X);
        stage.change_collider(belt, |desc| desc.surface_velocity = velocity);
        let [rider, conveyed] = [X, X * 11.0].map(|on| driven(stage, on));
        for tick in 1..=stage.ticks_in(2.0) {
            let seconds = f64::from(tick) * stage.dt;
            let (at, rotation) = (v(seconds, sin(180.0 * seconds), 0.0), turn(Y, 45.0 * seconds));
            stage.pose(lift, at - Y * 0.5, rotation);
            stage.tick();
            assert_at(stage.at(rider), at + rotation * X + Y * SKIN, 0.01);
            assert!(stage.see(rider).grounded);
        }
        // It was put down at rest, and slips until it has the belt's speed.
        let slip = 0.5 / f64::from(CharacterDesc::default().ground_braking);
        assert_at(stage.at(conveyed), v(13.0 - slip, SKIN, 0.0), MM);
    });
}

#[test]
fn a_moving_wall_pushes_it() {
    ticked().each(|stage| {
        stage.floor();
        let wall = stage.block(v(-1.1, 0.0, -2.0), v(-0.9, 2.0, 2.0));
        let hero = driven(stage, ZERO);
        for tick in 1..=stage.ticks_in(1.0) {
            stage.pose(wall, v(-1.0 + 3.0 * f64::from(tick) * stage.dt, 1.0, 0.0), DQuat::IDENTITY);
            stage.tick();
        }
        assert_at(stage.at(hero), v(2.1 + RADIUS + SKIN, SKIN, 0.0), 0.02);
    });
}

#[test]
fn it_pushes_a_light_crate_and_is_blocked_by_a_heavy_one() {
    ticked().each(|stage| {
        stage.floor();
        let [light, heavy] = [(0.0, 20.0), (5.0, 200.0)].map(|(z, mass)| {
            let hero = driven(stage, Z * z);
            stage.walk(hero, X);
            add_crate(stage, v(1.0, 0.5, z), mass, |_| ())
        });
        stage.wait(1.0);
        let starts = [light, heavy].map(|body| body_at(stage, body));
        stage.wait(2.0);
        assert_near(body_at(stage, light).x - starts[0].x, 2.0, 0.1);
        assert_at(body_at(stage, heavy), starts[1], 5.0 * MM);
    });
}

#[test]
fn it_trades_momentum_with_a_body_and_with_its_like() {
    ticked().each(|stage| {
        stage.world.set_gravity(stage.vector(-Y * 1e-4)).unwrap();
        let [hero, first, second] = [ZERO, Z * 5.0, Z * 5.0 + X].map(|on| driven(stage, on));
        let thrown = add_crate(stage, v(-1.5, 0.9, 0.0), 70.0, |_| ());
        stage.world.add_body_impulse(thrown, stage.vector(X * 280.0), stage.place(v(-1.5, 0.9, 0.0))).unwrap();
        stage.world.add_impulse(first, stage.vector(X * 280.0)).unwrap();
        stage.wait(0.5);
        for character in [hero, first, second] {
            assert_at(stage.see(character).velocity, X * 2.0, 0.15);
        }
    });
}

#[test]
fn it_and_a_kinematic_character_block_each_other() {
    ticked().each(|stage| {
        stage.floor();
        let (hero, other) = (driven(stage, ZERO), stage.spawn(X * 2.0));
        stage.walk(hero, X * 2.0);
        stage.wait(1.0);
        assert_near(stage.at(hero).x, 2.0 - 2.0 * RADIUS - SKIN, 2.0 * MM);
        assert!(stage.world.hits(hero).unwrap().any(|hit| hit.character == other));
        stage.world.ignore_character(hero, other, true).unwrap();
        stage.wait(1.0);
        assert!(stage.at(hero).x > 2.5);
    });
}

#[test]
fn it_jumps_up_through_a_one_way_platform() {
    ticked().each(|stage| {
        stage.floor();
        let shelf = stage.block(v(-2.0, 0.9, -2.0), v(2.0, 1.0, 2.0));
        stage.flag(shelf, COLLIDER_ONE_WAY);
        let hero = driven(stage, ZERO);
        stage.jump(hero);
        stage.wait(1.5);
        assert_at(stage.at(hero), Y * (1.0 + SKIN), 2.0 * MM);
    });
}

#[test]
fn it_can_be_teleported_resized_and_made_kinematic_on_the_way() {
    ticked().each(|stage| {
        stage.floor();
        stage.block(v(12.0, 1.2, -2.0), v(14.0, 3.0, 2.0));
        let hero = driven(stage, ZERO);
        stage.walk(hero, X * 4.0);
        stage.wait(0.5);
        stage.world.teleport(hero, stage.place(v(10.0, SKIN, 0.0))).unwrap();
        stage.tick();
        assert!(stage.see(hero).has(STATE_TELEPORTED) && stage.see(hero).grounded);
        stage.wait(1.0);
        assert_near(stage.at(hero).x, 12.0 - RADIUS - SKIN, 2.0 * MM);
        assert!(stage.world.resize(hero, 0.3, 1.0).unwrap());
        stage.wait(0.5);
        stage.change_character(hero, |desc| desc.flags &= !CHARACTER_FORCE_DRIVEN);
        stage.tick();
        assert_at(stage.see(hero).moved / stage.dt, X * 4.0, 0.15);
    });
}

#[test]
fn ticking_it_alone_gives_the_bits_of_a_world_tick() {
    let [mut together, mut alone] = [(); 2].map(|()| Stage::new(Setup::default()));
    let [_, hero] = [&mut together, &mut alone].map(|stage| {
        stage.floor();
        stage.stairs(1.0, 3, 0.2, 0.3);
        let hero = driven(stage, ZERO);
        stage.world.set_input(hero, &Input::new(Vec3::new(3.0, 0.0, 1.0))).unwrap();
        hero
    });
    for _ in 0..60 {
        together.world.tick(1.0 / 60.0).unwrap();
        alone.world.tick_character(hero, 1.0 / 60.0).unwrap();
        assert_eq!(together.world.hash(), alone.world.hash());
    }
    assert_near(alone.at(hero).y, 0.6 + SKIN, MM);
}

#[test]
fn a_simulated_body_that_spins_under_it_turns_it() {
    ticked().each(|stage| {
        stage.add(&Shape::plane(), ZERO, DQuat::IDENTITY, |_| ());
        let table = add_crate(stage, Y * 0.501, 1e4, |desc| (desc.friction, desc.angular_damping) = (0.0, 0.0));
        let hero = driven(stage, Y * 1.001);
        let mut state = stage.world.body_state(table).unwrap();
        state.angular_velocity = stage.vector(Y);
        stage.world.set_body_state(table, &state, 0.0).unwrap();
        let mut turned = 0.0;
        stage.run(2.0, |stage| turned += stage.see(hero).state.platform_yaw);
        assert_near(turned, 2.0, 0.05);
    });
}
