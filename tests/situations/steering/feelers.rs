//! A player holds one direction.

use super::*;

fn player(stage: &mut Stage, on: DVec3, mode: u32) -> Character {
    let player = stage.spawn(on);
    stage.steer(player, |desc| desc.feeler_mode = mode);
    player
}

fn pillars(stage: &mut Stage, dice: &mut Dice) {
    for (row, column) in (1..6).flat_map(|row| (-3..=3).map(move |column| (f64::from(row), f64::from(column)))) {
        let (x, z) = (3.0 * row + dice.between(-0.5, 0.5), 2.8 * column + 1.4 * (row % 2.0) + dice.between(-0.4, 0.4));
        let size = dice.between(0.15, 0.45);
        if dice.between(0.0, 1.0) < 0.5 {
            stage.pillar(x, z, size);
        } else {
            stage.wall((x - size, z - size), (x + size, z + size));
        }
    }
}

/// A wall that closes on the way at 10°, made of boxes that stand out from it by different amounts.
fn jagged_wall(stage: &mut Stage, dice: &mut Dice) {
    for x in (0..14).map(|index| 1.0 + 1.3 * f64::from(index)) {
        let face = 1.8 - x * tan(10.0) - dice.between(0.0, 0.4);
        stage.wall((x, face), (x + 1.4, 4.0));
    }
}

/// Doors 0.9 to 1.2 m wide, each up to 0.6 m off the line of the last.
fn doorways(stage: &mut Stage, dice: &mut Dice) {
    let mut middle = 0.0;
    for x in [4.0, 8.0, 12.0, 16.0] {
        let width = dice.between(0.9, 1.2);
        middle += dice.between(-0.6, 0.6);
        stage.doorway(x, middle - width / 2.0, width);
    }
}

/// Of 100 seeded courses: how many it got through in twice the straight time, and its wall contacts in all.
fn play(build: fn(&mut Stage, &mut Dice), mode: u32) -> (u32, u32) {
    let (mut through, mut contacts) = (0, 0);
    for seed in 0..100 {
        let made_of = if seed % 2 == 0 { MadeOf::Solids } else { MadeOf::Triangles };
        let (mut stage, mut dice) = (Stage::new(Setup { made_of, ..Setup::default() }), Dice(seed));
        stage.floor();
        build(&mut stage, &mut dice);
        let player = stage.spawn_with(ZERO, |desc| desc.flags = 0);
        stage.steer(player, |desc| desc.feeler_mode = mode);
        stage.walk(player, X * 4.0);
        through += u32::from((0..stage.ticks_in(10.0)).any(|_| {
            stage.tick();
            stage.at(player).x > 20.0
        }));
        contacts += stage.steering(player).collisions;
    }
    (through, contacts)
}

/// Bare rays always spare contacts, but how many courses they get through depends on the kind.
fn compare(name: &str, build: fn(&mut Stage, &mut Dice), least_through_with_rays: u32) {
    let [off, rays, smooth] = [FEELERS_OFF, FEELERS_RAYS, FEELERS_SMOOTH].map(|mode| play(build, mode));
    println!("{name}, (through of 100, contacts): off {off:?}, rays {rays:?}, smooth {smooth:?}");
    assert!(off.0 <= 60 && off.1 >= 100, "the courses must be in an unaided player's way");
    assert!(rays.0 >= least_through_with_rays && rays.1 < off.1);
    assert!(smooth.0 >= rays.0.max(95) && smooth.1 * 2 <= rays.1);
}

#[test]
fn they_get_a_player_through_pillars() {
    compare("pillars", pillars, 47);
}

#[test]
fn they_get_a_player_along_jagged_walls() {
    compare("jagged walls", jagged_wall, 95);
}

#[test]
fn they_get_a_player_through_off_centre_doorways() {
    compare("doorways", doorways, 42);
}

#[test]
fn a_door_is_found_at_any_rate_and_up_by_tick_or_move() {
    runs().speeds(&[1.0, 6.0]).each(|stage| {
        stage.floor();
        stage.doorway(3.0, 0.1, 1.0);
        let player = player(stage, ZERO, FEELERS_SMOOTH);
        stage.walk(player, X * stage.speed);
        stage.until(6.0 / stage.speed, |stage| stage.at(player).x > 4.0);
        assert_eq!(stage.steering(player).collisions, 0);
    });
}

#[test]
fn they_assist_a_force_driven_character() {
    for (mode, through) in [(FEELERS_OFF, false), (FEELERS_SMOOTH, true)] {
        ticked().rates(&[60]).each(|stage| {
            stage.floor();
            stage.doorway(3.0, 0.1, 1.0);
            let player = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_FORCE_DRIVEN);
            stage.steer(player, |desc| desc.feeler_mode = mode);
            stage.walk(player, X * 4.0);
            stage.wait(2.0);
            assert_eq!((stage.at(player).x > 4.0, stage.steering(player).collisions), (through, u32::from(!through)));
        });
    }
}

#[test]
fn they_do_not_flicker_in_a_doorway() {
    for off_centre in [0.0, 0.05, 0.15, 0.3] {
        runs().up(Up::Y).each(|stage| {
            stage.floor();
            stage.doorway(3.0, off_centre - 0.45, 0.9);
            let player = player(stage, ZERO, FEELERS_SMOOTH);
            stage.walk(player, X * 4.0);
            let (mut side, mut reversals) = (0.0, 0);
            stage.run(1.5, |stage| {
                let sideways = stage.wish(player).z;
                // More than a degree.
                if sideways.abs() > 0.07 {
                    reversals += u32::from(sideways * side < 0.0);
                    side = sideways;
                }
            });
            assert!(stage.at(player).x > 5.0 && reversals <= 1, "{reversals} reversals, {off_centre} m off centre");
        });
    }
}

#[test]
fn a_player_can_walk_up_to_a_wall_high_or_low() {
    for (degrees, height) in [(0.0, 3.0), (1.0, 3.0), (20.0, 3.0), (0.0, 1.1), (0.0, 0.6)] {
        runs().rates(&[60]).each(|stage| {
            stage.floor();
            stage.block(v(2.0, 0.0, -20.0), v(3.0, height, 20.0));
            let player = player(stage, ZERO, FEELERS_SMOOTH);
            stage.walk(player, heading(degrees) * 4.0);
            stage.wait(1.0);
            assert_at(stage.at(player), v(2.0 - RADIUS - SKIN, SKIN, 4.0 * sin(degrees)), 0.01);
        });
    }
}

#[test]
fn a_wall_met_at_an_angle_is_followed_without_touching() {
    runs().each(|stage| {
        stage.floor();
        stage.wall((2.0, -20.0), (3.0, 20.0));
        let player = player(stage, ZERO, FEELERS_SMOOTH);
        stage.walk(player, heading(50.0) * 4.0);
        stage.wait(3.0);
        assert_between(2.0 - RADIUS - stage.at(player).x, SKIN, 0.5);
        assert_between(stage.at(player).z, 11.5 * sin(50.0), 12.0);
        assert_eq!(stage.steering(player).collisions, 0);
    });
}

#[test]
fn ramps_and_stairs_are_no_walls() {
    let builds: [fn(&mut Stage); 3] = [
        |stage| _ = stage.slope(44.0, 20.0),
        |stage| stage.stairs(0.0, 20, 0.18, 0.25),
        |stage| stage.stairs(0.0, 20, 0.3, 0.3),
    ];
    for (build, degrees) in builds.into_iter().flat_map(|build| [(build, 0.0), (build, 40.0)]) {
        runs().rates(&[60]).up(Up::Askew).each(|stage| {
            stage.floor();
            build(stage);
            let player = player(stage, v(-2.0, 0.0, -2.0), FEELERS_SMOOTH);
            stage.steer(player, |desc| desc.feeler_height = 0.5);
            stage.walk(player, heading(degrees) * 3.0);
            stage.run(2.0, |stage| assert_at(stage.wish(player) * (X + Z), heading(degrees) * 3.0, MM));
            assert!(stage.at(player).y > 1.0);
        });
    }
}

#[test]
fn they_never_act_on_a_character_with_a_goal() {
    ticked().rates(&[60]).each(|stage| {
        stage.floor();
        stage.pillar(3.0, 0.2, 0.3);
        let seeker = player(stage, ZERO, FEELERS_SMOOTH);
        stage.steer(seeker, |desc| desc.avoid_mode = AVOID_OFF);
        stage.walk(seeker, Z * 4.0);
        stage.send(seeker, GOAL_SEEK, X * 10.0);
        stage.until(2.0, |stage| {
            assert_at(stage.wish(seeker), X * 3.0, MM);
            stage.steering(seeker).collisions == 1
        });
        stage.send(seeker, GOAL_NONE, ZERO);
        stage.walk(seeker, -X * 4.0);
        stage.tick();
        assert_at(stage.wish(seeker), -X * 4.0, 0.2);
    });
}

/// The bare rule's answer to a wish of 2 m/s along +X, from the origin.
fn bare_answer(stage: &mut Stage) -> DVec3 {
    let player = player(stage, ZERO, FEELERS_RAYS);
    let answer = stage.world.apply_feelers(player, stage.vector(X * 2.0), 0.02).unwrap();
    stage.local_vector(answer)
}

#[test]
fn bare_rays_project_on_a_hit_ahead() {
    ticked().rates(&[60]).each(|stage| {
        // Too narrow for the side rays, and turned so that it runs along 60°.
        stage.turned_block(v(0.8, 1.0, 0.0), v(0.2, 1.0, 0.02), turn(Y, -60.0));
        assert_at(bare_answer(stage), heading(60.0) * 2.0, MM);
    });
}

#[test]
fn bare_rays_blend_in_a_side_hit_by_strength_and_nearness() {
    ticked().rates(&[60]).each(|stage| {
        stage.wall((-5.0, 0.5), (5.0, 1.0));
        let push = 0.5 * (1.0 - 0.5 / sin(45.0));
        assert_at(bare_answer(stage), (X - Z * push).normalize() * 2.0, MM);
    });
}

#[test]
fn a_body_that_the_host_simulates_can_borrow_feelers() {
    ticked().each(|stage| {
        let pillar = (3.0, 0.1, 0.4);
        stage.pillar(pillar.0, pillar.1, pillar.2);
        let mut desc = CharacterDesc::default();
        (desc.flags, desc.layers) = (CHARACTER_HOST_MOVED | CHARACTER_DEBUG_RAYS, 0);
        let stand_in = stage.world.create_character(&desc).unwrap();
        stage.steer(stand_in, |desc| desc.feeler_mode = FEELERS_SMOOTH);
        let mut body = ZERO;
        stage.run(1.5, |stage| {
            stage.world.teleport(stand_in, stage.place(body)).unwrap();
            let wish = stage.world.apply_feelers(stand_in, stage.vector(X * 4.0), stage.dt as f32).unwrap();
            body += stage.local_vector(wish) * stage.dt;
            assert!(body.distance(v(pillar.0, 0.0, pillar.1)) > pillar.2 + RADIUS);
            assert_eq!(stage.world.debug_rays().filter(|ray| ray.kind == RAY_FEELER).count(), 3);
        });
        assert!(body.x > 5.0);
    });
}
