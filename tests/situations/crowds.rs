//! Characters among characters.

use crate::fixture::*;

/// Between the axes of two that touch.
const APART: f64 = 2.0 * RADIUS + SKIN;

/// The deepest overlap among characters of the default size who stand on one floor.
fn worst_overlap(stage: &Stage, cast: &[Character]) -> f64 {
    let mut places: Vec<DVec3> = cast.iter().map(|&character| stage.at(character)).collect();
    places.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut nearest = 2.0 * APART;
    for (index, a) in places.iter().enumerate() {
        let near = places[index + 1..].iter().take_while(|b| b.x - a.x < APART);
        nearest = near.fold(nearest, |nearest, b| nearest.min((b - a).with_y(0.0).length()));
    }
    2.0 * RADIUS - nearest
}

#[test]
fn two_that_meet_head_on_block_each_other() {
    runs().speeds(&[1.0, 40.0]).each(|stage| {
        stage.floor();
        let pair = [-1.0, 1.0].map(|side| stage.spawn(X * side));
        stage.walk(pair[0], X * stage.speed);
        stage.walk(pair[1], -X * stage.speed);
        stage.until(1.0, |stage| stage.see(pair[0]).has(STATE_ON_WALL) && stage.see(pair[1]).has(STATE_ON_WALL));
        assert_near(stage.at(pair[1]).x - stage.at(pair[0]).x, APART, MM);
        assert_eq!(stage.world.hits(pair[0]).unwrap().next().unwrap().character, pair[1]);
    });
}

#[test]
fn a_walker_slides_round_one_who_stands_and_does_not_move_them() {
    runs().each(|stage| {
        stage.floor();
        let (walker, idler) = (stage.spawn(v(-2.0, 0.0, 0.2)), stage.spawn(ZERO));
        stage.walk(walker, X * 4.0);
        stage.until(1.5, |stage| {
            assert!(worst_overlap(stage, &[walker, idler]) < 0.0);
            assert_at(stage.at(idler), Y * SKIN, 0.1 * MM);
            stage.at(walker).x > 1.0
        });
    });
}

#[test]
fn layers_and_exceptions_let_characters_pass() {
    runs().each(|stage| {
        stage.floor();
        let ghost = stage.spawn_with(X * -1.0, |desc| (desc.layers, desc.mask) = (2, 1));
        let unseen = stage.spawn_with(ZERO, |desc| (desc.layers, desc.mask) = (4, 1));
        let (excepted, solid) = (stage.spawn(X), stage.spawn(X * 2.5));
        stage.world.ignore_character(ghost, excepted, true).unwrap();
        stage.world.ignore_character(excepted, ghost, true).unwrap();
        stage.walk(ghost, X * 4.0);
        stage.until(1.5, |stage| stage.at(solid).x - stage.at(ghost).x < APART + MM);
        for (character, x) in [(unseen, 0.0), (excepted, 1.0), (solid, 2.5)] {
            assert_at(stage.at(character), v(x, SKIN, 0.0), 0.1 * MM);
        }
    });
}

#[test]
fn a_shove_goes_by_mass() {
    runs().speeds(&[2.0]).each(|stage| {
        for mass in [35.0, 70.0, 630.0] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            // In a lane, so that neither slips aside.
            stage.block(v(-9.0, 0.0, RADIUS + SKIN), v(9.0, 2.0, 1.0));
            stage.block(v(-9.0, 0.0, -1.0), v(9.0, 2.0, -RADIUS - SKIN));
            let shover = stage.spawn_with(-X * APART, |desc| desc.flags |= CHARACTER_SHOVE);
            let other = stage.spawn_with(ZERO, |desc| desc.mass = mass as f32);
            stage.walk(shover, X * 2.0);
            stage.wait(0.5);
            let start = stage.at(other).x;
            stage.run(2.0, |stage| assert!(worst_overlap(stage, &[shover, other]) < 0.0));
            // The two go on together with the momentum of the one.
            let speed = 2.0 * 70.0 / (70.0 + mass);
            assert_near((stage.at(other).x - start) / 2.0, speed, 0.1 * speed);
        }
    });
}

#[test]
fn a_shover_with_acceleration_shoves_as_well() {
    runs().speeds(&[2.0]).by(Drive::Tick).each(|stage| {
        stage.floor();
        stage.block(v(-9.0, 0.0, RADIUS + SKIN), v(9.0, 2.0, 1.0));
        stage.block(v(-9.0, 0.0, -1.0), v(9.0, 2.0, -RADIUS - SKIN));
        let shover = stage.spawn_with(-X * APART, |desc| desc.flags = CHARACTER_SHOVE);
        let other = stage.spawn_with(ZERO, |desc| desc.flags = 0);
        stage.walk(shover, X * 2.0);
        stage.wait(3.0);
        assert_near(stage.at(other).x / 3.0, 1.0, 0.15);
    });
}

#[test]
fn a_shover_that_brushes_past_another_keeps_to_a_slope() {
    for (degrees, bearing) in [(5.0, 120.0), (5.0, 180.0), (20.0, 60.0), (20.0, 90.0), (20.0, 150.0)] {
        for aside in [-0.35, -0.15, 0.15, 0.35] {
            runs().by(Drive::Tick).made_of(MadeOf::Solids).each(|stage| {
                stage.slope(degrees, 50.0);
                let start = heading(bearing) * -2.0 + heading(bearing + 90.0) * aside;
                let other = stage.spawn(on_slope(degrees, 0.0));
                let shover =
                    stage.spawn_with(on_slope(degrees, start.x) + Z * start.z, |desc| desc.flags |= CHARACTER_SHOVE);
                stage.wait(0.2);
                let before = stage.at(other);
                stage.walk(shover, heading(bearing) * 4.0);
                stage.run(1.5, |stage| assert!(stage.see(shover).grounded, "{degrees}°, {bearing}°, {aside} m"));
                assert!(stage.at(other).distance(before) > 0.01);
            });
        }
    }
}

#[test]
fn by_default_it_slides_off_a_head() {
    runs().each(|stage| {
        let floor = stage.floor();
        let (under, over) = (stage.spawn(ZERO), stage.spawn(Y * 2.5));
        stage.until(2.5, |stage| stage.see(over).grounded);
        assert_eq!(stage.see(over).state.ground_collider, floor);
        assert!(worst_overlap(stage, &[under, over]) < 0.0);
        assert_at(stage.at(under), Y * SKIN, MM);
    });
}

#[test]
fn it_can_stand_on_a_head_and_falls_when_that_walks_away() {
    runs().each(|stage| {
        stage.floor();
        let under = stage.spawn_with(ZERO, |desc| desc.user_data = 5);
        let over = stage.spawn_with(v(0.05, 2.5, 0.0), |desc| desc.flags |= CHARACTER_STAND_ON_HEADS);
        stage.wait(1.0);
        let height = SKIN + HEIGHT - 2.0 * RADIUS + (APART * APART - 0.05 * 0.05).sqrt();
        stage.run(1.0, |stage| {
            let state = stage.see(over).state;
            assert_eq!((state.ground_character, state.ground_user_data), (under, 5));
            assert_at(stage.at(over), v(0.05, height, 0.0), 2.0 * MM);
        });
        stage.walk(under, Z * 4.0);
        stage.wait(1.5);
        assert_near(stage.at(over).y, SKIN, MM);
    });
}

#[test]
fn many_spawned_on_one_spot_part() {
    runs().each(|stage| {
        stage.floor();
        let cast: Vec<_> = (0..12).map(|_| stage.spawn(ZERO)).collect();
        stage.wait(3.0);
        assert!(worst_overlap(stage, &cast) < MM);
        cast.iter().for_each(|&character| assert_at(stage.at(character).with_x(0.0).with_z(0.0), Y * SKIN, MM));
    });
}

#[test]
fn riders_packed_on_a_fast_platform_do_not_jostle() {
    runs().each(|stage| {
        let deck = stage.block(v(-5.0, -1.0, -5.0), v(5.0, 0.0, 5.0));
        let cast = [0.0, 1.0, 2.0].map(|place| (stage.spawn(X * 0.62 * place), 0.62 * place));
        for tick in 1..=30 {
            let travelled = 20.0 * stage.dt * f64::from(tick);
            stage.pose(deck, v(travelled, -0.5, 0.0), DQuat::IDENTITY);
            stage.tick();
            cast.iter().for_each(|&(rider, x)| assert_at(stage.at(rider), v(x + travelled, SKIN, 0.0), MM));
        }
    });
}

/// Returns the worst overlap, and the farthest that anyone was inside a wall.
fn press_into_a_dead_end(stage: &mut Stage, count: u32, seconds: f64) -> (f64, f64) {
    stage.floor();
    stage.block(v(0.0, 0.0, -4.0), v(0.05, 3.0, 4.0));
    stage.block(v(-90.0, 0.0, 3.0), v(0.0, 3.0, 3.05));
    stage.block(v(-90.0, 0.0, -3.05), v(0.0, 3.0, -3.0));
    let spawn = |index: u32| {
        let on = v(-1.0 - 0.7 * f64::from(index / 8), 0.0, 0.7 * f64::from(index % 8) - 2.45);
        let character = stage.spawn_with(on, |desc| {
            desc.flags = if index.is_multiple_of(3) { CHARACTER_INSTANT_VELOCITY } else { CHARACTER_SHOVE };
            desc.mass = 50.0 + (index % 7 * 20) as f32;
        });
        stage.walk(character, heading(f64::from(index * 37 % 41) - 20.0) * (2.0 + f64::from(index % 5)));
        character
    };
    let cast: Vec<_> = (0..count).map(spawn).collect();
    let (mut overlap, mut in_wall) = (f64::MIN, f64::MIN);
    stage.run(seconds, |stage| {
        overlap = overlap.max(worst_overlap(stage, &cast));
        for at in cast.iter().map(|&character| stage.at(character)) {
            in_wall = in_wall.max(at.x + RADIUS).max(at.z.abs() + RADIUS - 3.0).max(-at.y);
            assert!(at.y < 0.1, "one has climbed to {at}");
        }
    });
    // They have packed: on average each has less floor than it was spawned with.
    let length = cast.iter().fold(0.0, |length: f64, &character| length.max(-stage.at(character).x));
    assert!(length * 6.0 / f64::from(count) < 0.48, "the crowd is {length} m long");
    (overlap, in_wall)
}

#[test]
fn five_hundred_press_into_a_dead_end_for_a_minute() {
    let (overlap, in_wall) = press_into_a_dead_end(&mut Stage::new(Setup::default()), 500, 60.0);
    println!("worst overlap {:.2} mm; deepest in a wall {:.2} mm", overlap / MM, in_wall / MM);
    assert!(overlap < 0.01 && in_wall < 0.0);
}

#[test]
fn a_small_crowd_presses_into_a_dead_end_in_every_setup() {
    runs().rates(&[30, 120]).each(|stage| {
        let (overlap, in_wall) = press_into_a_dead_end(stage, 48, 3.0);
        assert!(overlap < 0.01 && in_wall < 0.0, "overlap {overlap}, in a wall {in_wall}");
    });
}

#[test]
fn one_that_always_recovers_is_held_off_by_a_character_that_is_put_into_it() {
    runs().speeds(&[1.0, 5.0]).by(Drive::Move).each(|stage| {
        stage.floor();
        stage.block(v(-3.0, 0.0, -5.0), v(-2.0, 3.0, 5.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.flags |= CHARACTER_ALWAYS_RECOVER);
        let (enemy, mut x, least) = (stage.spawn(X), 1.0, -2.0 + RADIUS + SKIN);
        while x > least + RADIUS + 0.2 {
            x -= stage.speed * stage.dt;
            stage.world.teleport(enemy, stage.place(v(x, SKIN, 0.0))).unwrap();
            stage.world.move_character(hero, stage.vector(X * 3.0 * stage.dt), stage.dt as f32).unwrap();
            // At the wall there is no room, and it keeps out of that.
            assert_between(stage.at(hero).x, least - MM, (x - 2.0 * RADIUS).max(least + 0.2));
        }
    });
}
