//! Arrival is reported once, and holds until the target gets away.

use super::*;

fn gap(stage: &Stage, a: Character, b: Character, radius: f64) -> f64 {
    stage.at(a).distance(stage.at(b)) - radius - RADIUS - 2.0 * SKIN
}

#[test]
fn a_chaser_arrives_once_and_stays_on_the_runners_heels_until_he_gets_away() {
    for (kind, radius) in [(GOAL_SEEK, 0.15), (GOAL_SEEK, 0.6), (GOAL_ARRIVE, 0.3)] {
        ticked().speeds(&[2.0, 10.0]).made_of(MadeOf::Solids).each(|stage| {
            stage.floor();
            let (chaser, runner, pace) = (stage.sized_agent(ZERO, radius), stage.spawn(X * 3.0), 0.5 * stage.speed);
            stage.world.set_goal(chaser, &Goal::of(kind, runner)).unwrap();
            stage.walk(runner, X * pace);
            stage.arrival(chaser, 4.0);
            let heels = 0.1 + 2.0 * pace * stage.dt + 0.02;
            stage.run(3.0, |stage| assert!(stage.has_arrived(chaser) && gap(stage, chaser, runner, radius) < heels));
            stage.walk(runner, ZERO);
            stage.run(0.5, |stage| assert!(stage.has_arrived(chaser)));
            stage.walk(runner, X * 1.5 * stage.speed);
            stage.until(2.0, |stage| !stage.has_arrived(chaser));
        });
    }
}

#[test]
fn a_seeker_that_overshoots_a_place_comes_back_and_has_arrived_throughout() {
    ticked().speeds(&[3.0, 12.0, 20.0]).made_of(MadeOf::Solids).each(|stage| {
        stage.floor();
        let seeker = stage.agent(ZERO);
        stage.send(seeker, GOAL_SEEK, X * 20.0);
        stage.arrival(seeker, 8.0);
        stage.run(3.0, |stage| assert!(stage.has_arrived(seeker)));
        assert_at(stage.at(seeker), v(20.0, SKIN, 0.0), 0.1 + MM);
        assert_eq!(stage.wish(seeker), ZERO);
    });
}

#[test]
fn one_who_stands_on_the_goal_holds_it_back_until_he_leaves() {
    for (mode, radius) in [(AVOID_PLANNED, 0.15), (AVOID_PLANNED, 0.6), (AVOID_OFF, 0.3), (AVOID_SINGLE_CAST, 0.3)] {
        ticked().speeds(&[2.0, 10.0]).made_of(MadeOf::Solids).each(|stage| {
            stage.floor();
            let (agent, player) = (stage.sized_agent(ZERO, radius), stage.spawn(X * 4.0));
            stage.steer(agent, |desc| desc.avoid_mode = mode);
            stage.send_along(agent, &[ZERO, X * 4.0], 0);
            stage.arrival(agent, 4.0 / stage.speed + 1.0);
            assert_between(gap(stage, agent, player, radius), -0.02, 0.1 + 0.25 * radius);
            // A host that finds its paths anew does not make it arrive anew.
            stage.run(3.0, |stage| {
                assert!(stage.has_arrived(agent));
                stage.send_along(agent, &[stage.at(agent), X * 4.0], 0);
            });
            stage.walk(player, Z * 3.0);
            stage.run(2.0, |stage| assert!(stage.has_arrived(agent)));
            assert_at(stage.at(agent), v(4.0, SKIN, 0.0), 0.1);
        });
    }
}

#[test]
fn those_under_their_target_settle_and_are_blocked() {
    for (kind, count) in [(GOAL_SEEK, 1), (GOAL_ARRIVE, 1), (GOAL_SEEK, 12)] {
        ticked().speeds(&[2.0, 10.0]).up(Up::Askew).made_of(MadeOf::Solids).each(|stage| {
            stage.floor();
            stage.block(v(3.0, 3.8, -2.0), v(7.0, 4.0, 2.0));
            let (player, agents) = (stage.spawn(v(5.0, 4.0, 0.0)), stage.squad(count, RADIUS, ZERO, -X));
            agents.iter().for_each(|&agent| stage.world.set_goal(agent, &Goal::of(kind, player)).unwrap());
            stage.wait(9.0);
            stage.run(1.0, |stage| assert!(agents.iter().all(|&agent| stage.wish(agent) == ZERO)));
            assert!(agents.iter().all(|&agent| stage.steering(agent).status == STEERING_BLOCKED));
        });
    }
}

#[test]
fn a_crowd_gathers_round_its_target_stands_still_and_sets_off_when_he_goes() {
    for radius in [0.15, 0.3, 0.6] {
        ticked().rates(&[30, 120]).speeds(&[3.0, 8.0]).up(Up::Askew).made_of(MadeOf::Solids).each(|stage| {
            stage.floor();
            let (player, agents) = (stage.spawn(ZERO), stage.squad(48, radius, X * -6.0, -X));
            agents.iter().for_each(|&agent| stage.world.set_goal(agent, &Goal::of(GOAL_SEEK, player)).unwrap());
            stage.arrival_of_all(&agents, 20.0);
            stage.wait(2.0);
            let places: Vec<_> = agents.iter().map(|&agent| stage.at(agent)).collect();
            // A disc that they would fill to a sixth.
            let widest = 2.5 * (radius + 0.05) * 48_f64.sqrt();
            assert_between(places.iter().map(|place| place.length()).fold(0.0, f64::max), 0.0, widest);
            assert!(places.iter().any(|place| place.x > radius));
            stage.wait(2.0);
            agents.iter().zip(places).for_each(|(&agent, place)| assert_at(stage.at(agent), place, MM));

            stage.world.teleport(player, stage.place(v(40.0, SKIN, 0.0))).unwrap();
            stage.wait(0.5);
            assert!(agents.iter().all(|&agent| stage.steering(agent).status == STEERING_MOVING));
        });
    }
}

#[test]
fn one_who_has_arrived_somewhere_else_is_only_in_the_way() {
    ticked().up(Up::Y).each(|stage| {
        stage.floor();
        stage.wall((-9.0, 0.5), (9.0, 1.0));
        stage.wall((-9.0, -1.0), (9.0, -0.5));
        let [guard, agent] = [(2.0, 3.0), (0.0, 4.5)].map(|(from, to)| {
            let agent = stage.agent(X * from);
            stage.send(agent, GOAL_ARRIVE, X * to);
            agent
        });
        stage.run(4.0, |stage| assert!(!stage.has_arrived(agent)));
        assert!(stage.has_arrived(guard) && stage.steering(agent).status == STEERING_BLOCKED);
    });
}
