//! Crouching, sprinting, and ground that changes grip and speed.

use super::*;

#[test]
fn the_buttons_scale_the_wish_and_do_nothing_without_moves() {
    ticked().each(|stage| {
        stage.floor();
        let (hero, plain) = (stage.athlete(ZERO, |_| ()), stage.spawn(Z * 3.0));
        for (buttons, speed, flags) in
            [(INPUT_SPRINT, 6.4, STATE_SPRINTING), (INPUT_CROUCH | INPUT_SPRINT, 2.0, STATE_CROUCHING), (0, 4.0, 0)]
        {
            for character in [hero, plain] {
                stage.walk(character, X * 4.0);
                stage.hold(character, buttons);
            }
            stage.wait(0.5);
            assert_near(stage.see(hero).velocity.x, speed, MM);
            assert_near(stage.see(plain).velocity.x, 4.0, MM);
            assert_eq!([hero, plain].map(|it| stage.see(it).state.flags), [STATE_GROUNDED | flags, STATE_GROUNDED]);
        }
    });
}

#[test]
fn it_crouches_into_a_tunnel_and_stands_up_by_itself_at_the_far_end() {
    ticked().each(|stage| {
        stage.floor();
        stage.block(v(1.0, 1.23, -5.0), v(4.0, 3.0, 5.0));
        let hero = stage.athlete(ZERO, |_| ());
        stage.walk(hero, X * 4.0);
        stage.hold(hero, INPUT_CROUCH);
        stage.until(2.0, |stage| stage.at(hero).x > 2.0);
        stage.hold(hero, 0);
        // The description is that of standing, and setting it again changes nothing.
        stage.change_character(hero, |desc| assert_eq!(desc.height, 1.8));
        assert_eq!(stage.moves(hero).height, 1.2);
        stage.until(2.0, |stage| !stage.see(hero).has(STATE_CROUCHING));
        assert_between(stage.at(hero).x, 4.0 + REACH - MM, 4.0 + REACH + 6.0 * stage.dt);
        assert_eq!(stage.moves(hero).height, 1.8);
    });
}

#[test]
fn one_at_rest_stands_up_when_its_roof_or_its_rider_goes() {
    for has_rider in [false, true] {
        ticked().each(|stage| {
            stage.floor();
            let hero = stage.athlete(ZERO, |_| ());
            stage.hold(hero, INPUT_CROUCH);
            stage.wait(0.2);
            let rider = has_rider.then(|| stage.spawn_with(Y * 1.25, |desc| desc.flags = CHARACTER_STAND_ON_HEADS));
            let roof = stage.block(v(-1.0, if has_rider { 9.0 } else { 1.6 }, -1.0), v(1.0, 10.0, 1.0));
            stage.hold(hero, 0);
            stage.run(0.5, |stage| assert!(stage.see(hero).has(STATE_CROUCHING)));
            rider.into_iter().for_each(|rider| stage.world.destroy_character(rider).unwrap());
            stage.world.destroy_collider(roof).unwrap();
            stage.tick();
            assert!(!stage.see(hero).has(STATE_CROUCHING));
        });
    }
}

#[test]
fn ice_scales_acceleration_and_braking_and_mud_scales_speed_for_everyone() {
    for flags in [0, CHARACTER_INSTANT_VELOCITY] {
        ticked().each(|stage| {
            let floor = stage.floor();
            stage.change_collider(floor, |desc| (desc.grip, desc.speed_scale) = (0.1, 0.5));
            let hero = stage.spawn_with(ZERO, |desc| desc.flags = flags);
            stage.walk(hero, X * 8.0);
            stage.wait(0.5);
            assert_near(stage.at(hero).x, 0.5 * 4.0 * 0.25, MM);
            stage.wait(1.5);
            let start = stage.at(hero).x;
            stage.walk(hero, ZERO);
            stage.wait(1.0);
            assert_near(stage.at(hero).x - start, 4.0 * 4.0 / (2.0 * 5.0), MM);
        });
    }
}
