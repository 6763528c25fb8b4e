//! One agent, and one thing in its way.

use super::*;

/// Arrives within `metres` of travel at its speed, and half a second to start and stop, touching no wall.
#[track_caller]
fn assert_gets_there(stage: &mut Stage, to: DVec3, metres: f64) -> Character {
    let agent = stage.agent(ZERO);
    stage.send(agent, GOAL_ARRIVE, to);
    stage.arrival(agent, metres / stage.speed + 0.5 + stage.speed / 20.0);
    assert_eq!(stage.steering(agent).collisions, 0);
    agent
}

#[test]
fn it_goes_round_what_is_dead_ahead_high_or_low() {
    for (bottom, top) in [(0.0, 3.0), (0.0, 0.4), (1.6, 3.0)] {
        ticked().speeds(&[3.0, 8.0]).each(|stage| {
            stage.floor();
            stage.block(v(5.0, bottom, -1.0), v(6.0, top, 1.0));
            assert_gets_there(stage, X * 10.0, 12.0);
        });
    }
}

#[test]
fn it_holds_its_side_along_a_long_wall() {
    ticked().each(|stage| {
        stage.floor();
        for z in (-6..6).map(|index| 2.5 * f64::from(index)) {
            stage.wall((4.0, z), (4.3, z + 2.5));
        }
        assert_gets_there(stage, X * 8.0, 36.0);
    });
}

#[test]
fn it_takes_a_gap_that_fits_and_goes_round_one_that_does_not() {
    for (gap, through) in [(1.2, true), (0.76, true), (0.55, false)] {
        ticked().each(|stage| {
            stage.floor();
            stage.wall((5.0, 0.2 + gap / 2.0), (5.3, 2.5));
            stage.wall((5.0, -2.5), (5.3, 0.2 - gap / 2.0));
            let agent = stage.agent(ZERO);
            stage.send(agent, GOAL_ARRIVE, X * 10.0);
            stage.until(3.0, |stage| stage.at(agent).x > 5.2);
            assert_eq!(stage.at(agent).z.abs() < 1.0, through, "a gap of {gap}");
            stage.arrival(agent, 3.0);
            assert!(gap < 1.0 || stage.steering(agent).collisions == 0);
        });
    }
}

#[test]
fn it_finds_a_door_beside_its_course() {
    ticked().each(|stage| {
        stage.floor();
        stage.doorway(5.0, 0.2, 1.0);
        assert_gets_there(stage, X * 10.0, 11.0);
    });
}

#[test]
fn it_walks_straight_up_ramps_kerbs_and_stairs() {
    type Build = fn(&mut Stage) -> f64;
    let builds: [Build; 4] = [
        |stage| (stage.prism(&[(2.0, 0.0), (12.0, 0.0), (12.0, 8.0)], 5.0), 4.8).1,
        |stage| (stage.stairs(2.0, 1, 0.3, 1.0), 0.3).1,
        |stage| (stage.stairs(2.0, 15, 0.18, 0.28), 2.7).1,
        |stage| (stage.stairs(2.0, 15, 0.16, 0.2), 2.4).1,
    ];
    for build in builds {
        ticked().rates(&[60]).each(|stage| {
            stage.floor();
            let height = build(stage);
            let agent = stage.agent(ZERO);
            stage.send(agent, GOAL_ARRIVE, v(8.0, height, 0.0));
            stage.until(3.0, |stage| {
                assert_near(stage.at(agent).z, 0.0, MM);
                stage.has_arrived(agent)
            });
        });
    }
}

#[test]
fn it_goes_round_a_steep_slope_and_a_kerb_that_may_not_be_stepped() {
    ticked().rates(&[60]).each(|stage| {
        stage.floor();
        stage.prism(&[(3.0, 0.0), (5.0, 0.0), (4.0, 1.4)], 1.0);
        let kerb = stage.block(v(8.0, 0.0, -2.0), v(9.0, 0.28, 2.0));
        stage.flag(kerb, COLLIDER_NEVER_STEP);
        assert_gets_there(stage, X * 12.0, 15.0);
    });
}

#[test]
fn it_reaches_a_goal_against_a_wall() {
    ticked().speeds(&[3.0, 8.0]).each(|stage| {
        stage.floor();
        stage.wall((6.0, -9.0), (7.0, 9.0));
        assert_gets_there(stage, v(6.0 - RADIUS - SKIN, 0.0, 2.0), 6.1);
    });
}

#[test]
fn shut_in_it_says_that_it_is_blocked_until_a_path_leads_out() {
    ticked().rates(&[60]).each(|stage| {
        stage.floor();
        stage.wall((3.0, -3.0), (3.5, 3.0));
        stage.wall((-3.0, -3.0), (3.0, -2.5));
        stage.wall((-3.0, 2.5), (3.0, 3.0));
        let door = stage.wall((-3.5, -3.0), (-3.0, 3.0));
        let agent = stage.agent(ZERO);
        stage.send(agent, GOAL_ARRIVE, X * 8.0);
        let seconds = stage.until(4.0, |stage| stage.steering(agent).status == STEERING_BLOCKED);
        assert!(seconds > 2.0);
        stage.world.destroy_collider(door).unwrap();
        stage.send_along(agent, &[v(-4.0, 0.0, 0.0), v(-4.0, 0.0, 4.0), v(4.0, 0.0, 4.0), X * 8.0], 0);
        stage.until(9.0, |stage| {
            assert_ne!(stage.steering(agent).status, STEERING_BLOCKED);
            stage.has_arrived(agent)
        });
    });
}

#[test]
fn the_single_cast_turns_from_the_obstacles_side_and_then_applies_speed() {
    for side in [1.0, -1.0] {
        ticked().rates(&[60]).each(|stage| {
            stage.origin = v(-300.0, 0.0, 700.0);
            stage.floor();
            stage.pillar(2.0, 0.1 * side, 0.5);
            let seeker = stage.spawn(ZERO);
            stage.steer(seeker, |desc| (desc.avoid_mode, desc.turn_strength) = (AVOID_SINGLE_CAST, 0.75));
            stage.send(seeker, GOAL_SEEK, X * 10.0);
            stage.tick();
            assert_at(stage.wish(seeker), (X - Z * side * 0.75) * 3.0, MM);
            stage.arrival(seeker, 4.0);
        });
    }
}

#[test]
fn each_new_contact_counts_once() {
    runs().each(|stage| {
        stage.floor();
        stage.wall((1.0, -20.0), (2.0, 20.0));
        let hero = stage.spawn(ZERO);
        stage.steer(hero, |_| ());
        for (degrees, count) in [(45.0, 1), (120.0, 1), (0.0, 2), (-60.0, 2)] {
            stage.walk(hero, heading(degrees) * 2.0);
            stage.wait(1.5);
            assert_eq!(stage.steering(hero).collisions, count);
        }
        stage.world.set_steering(hero, None).unwrap();
        assert_eq!(stage.steering(hero).collisions, 0);
    });
}

#[test]
fn its_probes_are_debug_rays_and_its_mask_hides_obstacles() {
    let mut stage = Stage::new(Setup::default());
    stage.floor();
    let wall = stage.wall((1.5, -1.0), (2.0, 1.0));
    stage.change_collider(wall, |desc| desc.layers = 2);
    let (agent, _bystander) = (stage.agent(ZERO), stage.spawn(v(0.5, 0.0, 1.5)));
    stage.change_character(agent, |desc| desc.flags |= CHARACTER_DEBUG_RAYS);
    stage.send(agent, GOAL_SEEK, X * 10.0);
    stage.tick();
    let rays: Vec<_> = stage.world.debug_rays().collect();
    let sight = f64::from(stage.steering(agent).sight);
    assert!(rays.iter().all(|ray| ray.kind != RAY_AVOID || stage.local_place(ray.to).length() < sight));
    assert_eq!((rays[0].kind, rays[0].flags, rays[0].character), (RAY_AVOID, RAY_HIT, agent));
    assert_near(rays[0].to.x, 1.5 - RADIUS - SKIN - 0.1, 2.0 * MM);
    assert!(rays.iter().any(|ray| ray.kind == RAY_AVOID && ray.flags == 0));
    assert!(rays.iter().any(|ray| ray.kind == RAY_NEIGHBOUR));

    stage.steer(agent, |desc| (desc.obstacle_mask, desc.character_mask) = (1, 0));
    stage.until(1.0, |stage| stage.steering(agent).collisions == 1);
}
