//! Slopes, walkable and steep.

use crate::fixture::*;

/// Between a character of the default size and a slope through the origin.
fn gap(stage: &Stage, hero: Character, degrees: f64) -> f64 {
    (stage.at(hero) + Y * RADIUS).dot(slope_normal(degrees)) - RADIUS
}

#[test]
fn running_downhill_never_hops() {
    runs().speeds(&[2.0, 8.0]).each(|stage| {
        stage.slope(24.0, 20.0);
        let hero = stage.spawn(on_slope(24.0, 14.0));
        stage.walk(hero, -X * stage.speed);
        stage.run(28.0 / stage.speed, |stage| {
            assert!(stage.see(hero).grounded);
            assert_near(gap(stage, hero, 24.0), SKIN, MM);
        });
        assert_near(stage.at(hero).x, -14.0, 0.01);
        stage.jump(hero);
        stage.tick();
        assert!(!stage.see(hero).grounded && stage.see(hero).moved.y > 0.0);
    });
}

#[test]
fn a_level_move_follows_a_slope_down() {
    runs().speeds(&[2.0, 8.0]).by(Drive::Move).each(|stage| {
        stage.slope(24.0, 20.0);
        let hero = stage.spawn(on_slope(24.0, 14.0));
        for _ in 0..stage.ticks_in(3.0) {
            stage.world.move_character(hero, stage.vector(-X * stage.speed * stage.dt), stage.dt as f32).unwrap();
            assert!(stage.see(hero).grounded);
            assert_near(gap(stage, hero, 24.0), SKIN, MM);
        }
    });
}

#[test]
fn an_idle_character_does_not_creep() {
    runs().each(|stage| {
        for degrees in [5.0, 30.0, 44.0] {
            let stage = &mut Stage::new(stage.setup);
            stage.slope(degrees, 20.0);
            let hero = stage.spawn(on_slope(degrees, 0.0));
            for _ in 0..600 {
                stage.tick();
            }
            assert_at(stage.at(hero), on_slope(degrees, 0.0) + Y * SKIN, 0.1 * MM);
            assert_at(stage.local_vector(stage.see(hero).state.ground_normal), slope_normal(degrees), 1e-5);
        }
    });
}

/// Without friction, a body goes g sin(slope) t² / 2 along the slope.
fn assert_slides_freely(stage: &mut Stage, hero: Character, degrees: f64) {
    let start = stage.at(hero);
    stage.wait(2.0);
    let expected = 2.0 * GRAVITY * sin(degrees);
    assert_near(stage.at(hero).distance(start), expected, 0.05 * expected);
    assert_near(gap(stage, hero, degrees), SKIN, MM);
}

#[test]
fn with_sliding_switched_on_it_speeds_up_downhill() {
    runs().by(Drive::Tick).each(|stage| {
        for degrees in [5.0, 30.0, 44.0] {
            let stage = &mut Stage::new(stage.setup);
            stage.slope(degrees, 40.0);
            let hero = stage.spawn_with(on_slope(degrees, 0.0), |desc| desc.flags = CHARACTER_SLIDE_ON_SLOPES);
            assert_slides_freely(stage, hero, degrees);
            assert!(stage.see(hero).grounded);
        }
    });
}

#[test]
fn steep_ground_and_never_ground_are_slid_down() {
    runs().by(Drive::Tick).each(|stage| {
        for (degrees, flags) in [(46.0, 0), (70.0, 0), (20.0, COLLIDER_NEVER_GROUND)] {
            let stage = &mut Stage::new(stage.setup);
            let slope = stage.slope(degrees, 40.0);
            stage.flag(slope, flags);
            let hero = stage.spawn_with(on_slope(degrees, 0.0), |desc| desc.flags = 0);
            assert_slides_freely(stage, hero, degrees);
            let seen = stage.see(hero);
            assert!(!seen.grounded && seen.has(STATE_SLIDING));
            assert_at(stage.local_vector(seen.state.wall_normal), slope_normal(degrees), 1e-4);
        }
    });
}

#[test]
fn the_slope_limit_is_exact() {
    runs().each(|stage| {
        for (limit, degrees) in [(45.0, 45.0), (45.0, 45.5), (20.0, 20.0), (20.0, 21.0), (70.0, 70.0)] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.slope(degrees, 40.0);
            let hero = stage.spawn_with(-X, |desc| desc.max_slope_degrees = limit as f32);
            stage.walk(hero, X * 4.0);
            stage.run(1.0, |stage| assert!(stage.see(hero).grounded));
            // Blocked, it touches both planes.
            let x = if degrees > limit { -(RADIUS + SKIN) * tan(degrees / 2.0) } else { 3.0 };
            assert_near(stage.at(hero).x, x, if degrees > limit { MM } else { 4.0 * stage.dt });
        }
    });
}

#[test]
fn repeated_jumps_do_not_climb_a_steep_face() {
    runs().each(|stage| {
        let floor = stage.floor();
        stage.slope(60.0, 24.0);
        let hero = stage.spawn(-X * 2.0);
        stage.walk(hero, X * 4.0);
        let mut jumps = 0;
        stage.run(20.0, |stage| {
            let seen = stage.see(hero);
            assert_between(seen.at.y, 0.0, JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY) + 0.05);
            if seen.grounded {
                assert_eq!(seen.state.ground_collider, floor);
                stage.jump(hero);
                jumps += 1;
            }
        });
        assert!(jumps >= 10, "{jumps} jumps");
    });
}

#[test]
fn heading_and_level_speed_are_kept_across_a_slope() {
    runs().each(|stage| {
        stage.slope(35.0, 20.0);
        let hero = stage.spawn(on_slope(35.0, 0.0));
        stage.walk(hero, heading(50.0) * 4.0);
        stage.wait(2.0);
        assert_at(stage.at(hero).with_y(0.0), heading(50.0) * 8.0, MM);
    });
}

#[test]
fn constant_speed_is_kept_round_a_circle_on_a_slope() {
    runs().each(|stage| {
        stage.slope(20.0, 40.0);
        let hero = stage.spawn_with(on_slope(20.0, 0.0), |desc| desc.flags |= CHARACTER_CONSTANT_SPEED);
        for _ in 0..10 {
            let start = stage.at(hero);
            for tick in 0..240 {
                stage.walk(hero, heading(1.5 * f64::from(tick)) * 4.0);
                stage.tick();
                assert_near(stage.see(hero).moved.length() / stage.dt, 4.0, 0.02);
            }
            assert_at(stage.at(hero), start, 0.01);
        }
    });
}

#[test]
fn a_crest_launches_only_past_the_launch_angle() {
    runs().speeds(&[2.0, 8.0]).each(|stage| {
        for (launch, flies) in [(20.0, true), (40.0, false), (180.0, false)] {
            let stage = &mut Stage::new(stage.setup);
            stage.prism(&[(-20.0, -20.0 * tan(30.0)), (30.0, -20.0), (30.0, 0.0), (0.0, 0.0)], 5.0);
            let hero = stage.spawn_with(on_slope(30.0, -2.0), |desc| desc.launch_degrees = launch);
            stage.walk(hero, X * stage.speed);
            let (mut flew, mut peak) = (false, -1.0_f64);
            stage.run(2.5, |stage| {
                flew |= !stage.see(hero).grounded;
                peak = peak.max(stage.at(hero).y - SKIN);
            });
            assert_eq!(flew, flies, "with a launch angle of {launch}");
            let climb = stage.speed * tan(30.0);
            let expected = if flies { climb * climb / (2.0 * GRAVITY) } else { 0.0 };
            assert_near(peak, expected, if flies { 0.05 + climb * stage.dt } else { MM });
        }
    });
}

#[test]
fn unconstrained_velocity_carries_a_runner_up_a_steep_slope() {
    runs().speeds(&[8.0]).by(Drive::Tick).each(|stage| {
        let [held, free] = [0, CHARACTER_UNCONSTRAINED_VELOCITY].map(|flags| {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.slope(55.0, 20.0);
            let hero = stage.spawn_with(-X * 4.0, |desc| (desc.flags, desc.air_acceleration) = (flags, 0.0));
            stage.walk(hero, X * 8.0);
            let mut peak = 0.0_f64;
            stage.run(1.5, |stage| peak = peak.max(stage.at(hero).y - SKIN));
            peak
        });
        assert_near(held, 0.0, MM);
        // What is left of its speed along the face is spent on height.
        let along = 8.0 * cos(55.0);
        assert_near(free, along * along / (2.0 * GRAVITY), 0.15);
    });
}
