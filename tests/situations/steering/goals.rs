//! Seeking, arriving, fleeing and following, with nothing in the way.

use super::*;

#[test]
fn seek_keeps_its_speed_and_arrive_stops_there() {
    ticked().speeds(&[3.0, 12.0]).made_of(MadeOf::Solids).each(|stage| {
        stage.floor();
        let (seeker, arriver, speed) = (stage.agent(ZERO), stage.agent(Z * 30.0), stage.speed);
        stage.send(seeker, GOAL_SEEK, X * 20.0);
        stage.send(arriver, GOAL_ARRIVE, v(20.0, 0.0, 30.0));
        // Speeding up at 40 m/s² costs v / 2a, and so does braking at 10.
        let seconds = stage.arrival(seeker, 10.0);
        assert_near(seconds, 20.0 / speed + speed / 80.0, 0.07);
        assert!(stage.see(seeker).velocity.x > speed - 2.0);
        assert_near(seconds + stage.arrival(arriver, 2.0), 20.0 / speed + speed / 80.0 + speed / 20.0, 0.2);
        stage.run(1.0, |stage| assert!(stage.has_arrived(arriver)));
        assert_at(stage.at(arriver), v(20.0, SKIN, 30.0), 0.1);
        assert_at(stage.see(arriver).velocity, ZERO, 1e-6);
    });
}

#[test]
fn a_seeker_speeds_up_until_it_catches_a_runner() {
    ticked().made_of(MadeOf::Solids).each(|stage| {
        stage.floor();
        let (seeker, runner) = (stage.spawn(ZERO), stage.spawn(X * 5.0));
        stage.steer(seeker, |desc| (desc.speed, desc.speed_gain) = (2.0, 1.0));
        stage.world.set_goal(seeker, &Goal::of(GOAL_SEEK, runner)).unwrap();
        stage.walk(runner, X * 4.0);
        let seconds = stage.until(8.0, |stage| {
            assert_ne!(stage.steering(seeker).status, STEERING_BLOCKED);
            stage.has_arrived(seeker)
        });
        // 2t + t²/2 = 4t + the gap, less 0.1 m and two strides.
        let gap = 5.0 - 2.0 * (RADIUS + SKIN) - 0.1 - 2.0 * 7.0 * stage.dt;
        assert_near(seconds, 2.0 + (4.0 + 2.0 * gap).sqrt(), 0.08);
        assert_near(stage.steering(seeker).speed, 2.0 + seconds, 0.01);

        stage.world.destroy_character(runner).unwrap();
        stage.tick();
        assert_eq!((stage.steering(seeker).status, stage.wish(seeker)), (STEERING_IDLE, ZERO));
    });
}

#[test]
fn a_goal_set_every_tick_keeps_the_gain_up_to_its_limit() {
    let mut stage = Stage::new(Setup::default());
    stage.floor();
    let seeker = stage.agent(ZERO);
    stage.steer(seeker, |desc| (desc.speed_gain, desc.max_speed) = (2.0, 7.0));
    for (seconds, speed) in [(1.0, 6.0), (1.0, 7.0)] {
        stage.send(seeker, GOAL_SEEK, X * 90.0);
        stage.run(seconds, |stage| stage.send(seeker, GOAL_SEEK, v(90.0, 0.0, f64::from(stage.ticks % 2) * 2.0)));
        assert_near(stage.wish(seeker).length(), speed, 0.01);
    }
}

#[test]
fn flee_stops_at_a_safe_distance_and_starts_again() {
    ticked().made_of(MadeOf::Solids).each(|stage| {
        stage.floor();
        let (hare, hound) = (stage.agent(X), stage.spawn(ZERO));
        stage.world.set_goal(hare, &Goal::of(GOAL_FLEE, hound)).unwrap();
        stage.arrival(hare, 3.0);
        stage.wait(0.5);
        assert_at(stage.at(hare), v(10.0 + 2.0 * (RADIUS + SKIN) + 0.2, SKIN, 0.0), 0.15);
        stage.walk(hound, X * 3.0);
        stage.wait(2.0);
        assert!(stage.at(hare).x > 16.0);
    });
}

#[test]
fn a_path_is_followed_in_order_and_a_loop_for_ever() {
    let square = [v(6.0, 0.0, 0.0), v(6.0, 0.0, 6.0), v(0.0, 0.0, 6.0), ZERO];
    ticked().speeds(&[3.0, 12.0]).made_of(MadeOf::Solids).each(|stage| {
        stage.floor();
        let walker = stage.agent(ZERO);
        for (flags, expected) in [(0, &[0, 1, 2, 3][..]), (PATH_LOOP, &[0, 1, 2, 3, 0, 1])] {
            stage.send_along(walker, &square, flags);
            let mut visited = vec![0];
            stage.until(20.0, |stage| {
                let (at, waypoint) = (stage.at(walker), stage.steering(walker).waypoint);
                // It keeps within half a metre of the square.
                assert_near((at - v(3.0, 0.0, 3.0)).abs().max_element(), 3.0, 0.5);
                visited.extend((visited.last() != Some(&waypoint)).then_some(waypoint));
                stage.has_arrived(walker) || visited.len() == 6
            });
            assert_eq!(visited, expected);
        }
    });
}

#[test]
fn a_flyer_arrives_above_and_a_walker_is_blocked_below() {
    ticked().rates(&[60]).each(|stage| {
        stage.floor();
        stage.pillar(3.0, 0.0, 0.5);
        let (flyer, walker) = (stage.spawn_with(Y, |desc| desc.flags = CHARACTER_FLYING), stage.agent(Z * 9.0));
        stage.send(flyer, GOAL_ARRIVE, v(6.0, 4.0, 0.0));
        stage.send(walker, GOAL_ARRIVE, v(1.0, 4.0, 9.0));
        stage.wait(4.0);
        assert_at(stage.at(flyer), v(6.0, 4.0, 0.0), 0.1);
        assert_eq!(stage.steering(flyer).collisions, 0);
        assert_eq!(stage.steering(walker).status, STEERING_BLOCKED);
    });
}

#[test]
fn the_input_is_kept_while_a_goal_stands_in_for_it() {
    let mut stage = Stage::new(Setup::default());
    stage.floor();
    let hero = stage.spawn(ZERO);
    stage.world.set_input(hero, &Input::new(stage.vector(Z))).unwrap();
    stage.send(hero, GOAL_SEEK, X * 50.0);
    stage.world.tick(0.5).unwrap();
    stage.world.set_path(hero, &[], 0).unwrap();
    stage.world.tick(0.5).unwrap();
    assert_at(stage.at(hero), v(1.5, SKIN, 0.5), MM);
}
