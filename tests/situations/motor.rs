//! From input to velocity: acceleration, gravity, jumps and impulses. The tick rate never matters.

use crate::fixture::*;

fn ticked() -> Runs {
    runs().by(Drive::Tick).made_of(MadeOf::Solids)
}

/// With the default motor.
fn standing(stage: &mut Stage, change: impl FnOnce(&mut CharacterDesc)) -> Character {
    stage.floor();
    stage.spawn_with(ZERO, |desc| {
        desc.flags = CHARACTER_EVENTS;
        change(desc);
    })
}

/// Metres gained by the time it lands.
fn peak(stage: &mut Stage, hero: Character) -> f64 {
    let mut peak = 0.0_f64;
    stage.until(5.0, |stage| {
        peak = peak.max(stage.at(hero).y - SKIN);
        stage.see(hero).grounded
    });
    peak
}

fn height_from(speed: f64) -> f64 {
    speed * speed / (2.0 * GRAVITY)
}

#[test]
fn it_speeds_up_and_brakes_on_the_ground_at_the_set_rates() {
    ticked().each(|stage| {
        let hero = standing(stage, |desc| (desc.ground_acceleration, desc.ground_braking) = (7.0, 11.0));
        stage.walk(hero, heading(30.0) * 6.0);
        stage.wait(0.5);
        assert_at(stage.see(hero).velocity, heading(30.0) * 3.5, 1e-3);
        stage.wait(1.5);
        assert_at(stage.see(hero).velocity, heading(30.0) * 6.0, 1e-3);
        stage.walk(hero, ZERO);
        stage.wait(1.0);
        assert_eq!(stage.see(hero).velocity, ZERO);
        let distance = 6.0 * 2.0 - 36.0 / (2.0 * 7.0) + 36.0 / (2.0 * 11.0);
        assert_at(stage.at(hero), heading(30.0) * distance + Y * SKIN, MM);
    });
}

#[test]
fn it_speeds_up_and_brakes_in_the_air_at_the_set_rates() {
    ticked().each(|stage| {
        let hero = stage.spawn_with(ZERO, |desc| (desc.flags, desc.air_acceleration, desc.air_braking) = (0, 3.0, 1.0));
        // The part of a wish along up is not a walker's to have.
        stage.walk(hero, v(6.0, 9.0, 0.0));
        stage.wait(1.0);
        assert_at(stage.at(hero), v(1.5, SKIN - GRAVITY / 2.0, 0.0), MM);
        stage.walk(hero, ZERO);
        stage.wait(1.0);
        assert_at(stage.see(hero).velocity, v(2.0, -2.0 * GRAVITY, 0.0), 2e-3);
    });
}

#[test]
fn gravity_stops_at_the_terminal_speed() {
    ticked().each(|stage| {
        let hero = stage.spawn_with(ZERO, |desc| desc.terminal_speed = 12.0);
        stage.wait(3.0);
        assert_at(stage.see(hero).velocity, -Y * 12.0, 1e-3);
        assert_near(stage.at(hero).y, SKIN - 36.0 + height_from(12.0), 2.0 * MM);
    });
}

#[test]
fn a_held_jump_reaches_its_height_once() {
    ticked().each(|stage| {
        let hero = standing(stage, |desc| desc.jump_speed = 7.0);
        stage.jump(hero);
        assert_near(peak(stage, hero), height_from(7.0), 2.0 * MM);
        stage.run(0.5, |stage| assert!(stage.see(hero).grounded));
        let speeds: Vec<f32> = stage.events_of(EVENT_JUMPED).iter().map(|event| event.value).collect();
        assert_eq!(speeds, [7.0]);
    });
}

#[test]
fn letting_go_cuts_a_jump_short() {
    ticked().each(|stage| {
        let hero = standing(stage, |desc| desc.jump_release_factor = 0.4);
        stage.jump(hero);
        stage.wait(0.1);
        stage.release_jump(hero);
        let left = JUMP_SPEED - 0.1 * GRAVITY;
        assert_near(peak(stage, hero), height_from(JUMP_SPEED) - height_from(left) + height_from(0.4 * left), 2.0 * MM);
    });
}

#[test]
fn a_jump_as_the_stick_is_let_go_keeps_its_speed() {
    ticked().each(|stage| {
        let hero = standing(stage, |_| ());
        stage.walk(hero, X * 4.0);
        stage.wait(0.5);
        stage.walk(hero, ZERO);
        stage.jump(hero);
        stage.wait(0.5);
        assert_near(stage.see(hero).velocity.x, 4.0, 1e-3);
    });
}

#[test]
fn a_tap_between_two_ticks_still_jumps() {
    ticked().each(|stage| {
        let (hero, mut press) = (standing(stage, |_| ()), Input::default());
        stage.wait(0.2);
        press.flags = INPUT_JUMP;
        stage.world.set_input(hero, &press).unwrap();
        assert_near(peak(stage, hero), height_from(0.5 * JUMP_SPEED), 2.0 * MM);
    });
}

#[test]
fn it_can_jump_only_within_coyote_time_of_walking_off() {
    ticked().each(|stage| {
        for (late, jumps) in [(0.2, true), (0.3, false)] {
            let stage = &mut Stage::new(stage.setup);
            stage.block(v(-5.0, -1.0, -5.0), v(1.0, 0.0, 5.0));
            let hero = stage.spawn_with(ZERO, |desc| desc.coyote_time = 0.25);
            stage.walk(hero, X * 4.0);
            stage.until(1.0, |stage| !stage.see(hero).grounded);
            stage.wait(late);
            stage.jump(hero);
            stage.tick();
            assert_eq!(stage.see(hero).velocity.y > 4.0, jumps);
        }
    });
}

#[test]
fn coyote_time_gives_no_second_jump() {
    ticked().each(|stage| {
        let hero = standing(stage, |desc| (desc.coyote_time, desc.jump_buffer_time) = (0.5, 0.0));
        stage.jump(hero);
        stage.wait(0.1);
        stage.jump(hero);
        assert_near(peak(stage, hero), height_from(JUMP_SPEED), 2.0 * MM);
    });
}

#[test]
fn an_early_press_is_remembered_only_for_the_buffer_time() {
    ticked().each(|stage| {
        for (early, jumps) in [(0.2, 1), (0.3, 0)] {
            let stage = &mut Stage::new(stage.setup);
            let hero = standing(stage, |desc| desc.jump_buffer_time = 0.25);
            // A fall of one second.
            stage.world.teleport(hero, stage.place(Y * (GRAVITY / 2.0))).unwrap();
            stage.wait(1.0 - early);
            stage.jump(hero);
            stage.wait(1.0);
            assert_eq!(stage.events_of(EVENT_JUMPED).len(), jumps);
        }
    });
}

#[test]
fn a_jump_leaves_the_ground_when_running_uphill() {
    ticked().speeds(&[4.0, 12.0]).each(|stage| {
        stage.slope(40.0, 40.0);
        let hero = stage.spawn(on_slope(40.0, 0.0));
        stage.walk(hero, X * stage.speed);
        stage.wait(0.2);
        stage.jump(hero);
        stage.run(0.3, |stage| assert!(!stage.see(hero).grounded));
    });
}

#[test]
fn an_impulse_or_a_set_velocity_throws_a_resting_character() {
    ticked().each(|stage| {
        let hero = standing(stage, |desc| desc.mass = 50.0);
        stage.wait(0.3);
        stage.world.add_impulse(hero, stage.vector(v(100.0, 200.0, 0.0))).unwrap();
        assert_at(stage.see(hero).velocity, v(2.0, 4.0, 0.0), 1e-5);
        assert_near(peak(stage, hero), height_from(4.0), 2.0 * MM);
        assert_near(stage.at(hero).x, 2.0 * 8.0 / GRAVITY, 2.0 * stage.dt);

        stage.wait(0.3);
        let start = stage.at(hero);
        stage.world.set_velocity(hero, stage.vector(Z * 10.0)).unwrap();
        stage.run(0.5, |stage| assert!(stage.see(hero).grounded));
        assert_at(stage.at(hero), start + Z * (100.0 / (2.0 * 50.0)), MM);
    });
}

#[test]
fn settings_are_read_back_as_they_were_set() {
    let mut stage = Stage::new(Setup::default());
    let hero = standing(&mut stage, |_| ());
    let mut desc = stage.world.character_desc(hero).unwrap();
    (desc.jump_speed, desc.radius, desc.layers, desc.user_data, desc.flags) = (3.0, 0.2, 6, 99, CHARACTER_SHOVE);
    stage.world.set_character_desc(hero, &desc).unwrap();
    assert_eq!(stage.world.character_desc(hero).unwrap(), desc);
    stage.jump(hero);
    assert_near(peak(&mut stage, hero), height_from(3.0), 2.0 * MM);
}
