//! Agents among agents.

use super::*;

fn apart(stage: &Stage, a: Character, b: Character) -> f64 {
    stage.at(a).distance(stage.at(b))
}

#[test]
fn two_that_meet_head_on_swap_places() {
    ticked().speeds(&[2.0]).each(|stage| {
        let hashes = [&mut Stage::new(stage.setup), stage].map(|stage| {
            stage.floor();
            let [a, b] = [-1.2, 1.2].map(|x| {
                let agent = stage.agent(X * x);
                stage.send(agent, GOAL_ARRIVE, X * -x);
                agent
            });
            stage.until(4.0, |stage| {
                assert!(apart(stage, a, b) >= 0.599);
                stage.has_arrived(a) && stage.has_arrived(b)
            });
            stage.world.hash()
        });
        assert_eq!(hashes[0], hashes[1]);
    });
}

#[test]
fn two_pass_without_touching_at_speed_and_in_a_corridor() {
    for (speed, half_width) in [(12.0, 20.0), (3.0, 0.85)] {
        ticked().speeds(&[speed]).each(|stage| {
            stage.floor();
            stage.wall((-20.0, half_width), (20.0, 21.0));
            stage.wall((-20.0, -21.0), (20.0, -half_width));
            let pair = [-1.0, 1.0].map(|side| {
                let agent = stage.agent(X * speed * side);
                stage.send(agent, GOAL_ARRIVE, X * speed * -side);
                agent
            });
            stage.until(3.5, |stage| {
                assert!(pair.iter().all(|&agent| !stage.see(agent).has(STATE_ON_WALL)));
                pair.iter().all(|&agent| stage.has_arrived(agent))
            });
        });
    }
}

/// How many of 100 have arrived after 30 s, when the last did, and the ticks that all spent pressed against others.
fn cross_circle(setup: Setup, avoid_mode: u32) -> (usize, f64, u32) {
    let mut stage = Stage::new(setup);
    stage.floor();
    let cross = |index: u32| {
        let start = heading(3.6 * f64::from(index)) * 15.0;
        let agent = stage.agent(start);
        stage.steer(agent, |desc| desc.avoid_mode = avoid_mode);
        stage.send(agent, GOAL_ARRIVE, -start);
        agent
    };
    let agents: Vec<_> = (0..100).map(cross).collect();
    let (mut arrived, mut pressed) = (0, 0);
    while arrived < 100 && stage.ticks < stage.ticks_in(30.0) {
        stage.tick();
        arrived = agents.iter().filter(|&&agent| stage.has_arrived(agent)).count();
        pressed += agents.iter().filter(|&&agent| stage.see(agent).has(STATE_ON_WALL)).count() as u32;
    }
    (arrived, f64::from(stage.ticks) * stage.dt, pressed)
}

#[test]
fn a_hundred_cross_a_circle() {
    let setup = Setup { speed: 3.0, ..Setup::default() };
    let [plain, planned] = [AVOID_OFF, AVOID_PLANNED].map(|mode| cross_circle(setup, mode));
    println!("circle, (arrived, seconds, ticks in contact): plain {plain:.1?}, planned {planned:.1?}");
    assert_eq!(planned.0, 100);
    assert!(planned.2 * 10 < plain.2);
    for setup in [Setup { hz: 30, up: Up::Askew, ..setup }, Setup { speed: 8.0, ..setup }] {
        assert_eq!(cross_circle(setup, AVOID_PLANNED).0, 100, "{setup:?}");
    }
}

/// A corridor 3 m wide, whose middle runs 6 m along +X and then 6 m along +Z.
fn bend(stage: &mut Stage) -> Character {
    stage.floor();
    stage.wall((-2.0, -2.5), (8.5, -1.5));
    stage.wall((7.5, -2.5), (8.5, 8.0));
    stage.wall((-2.0, 1.5), (4.5, 8.0));
    let agent = stage.spawn_with(ZERO, |desc| (desc.flags, desc.radius) = (0, 0.5));
    let speed = stage.speed as f32;
    stage.steer(agent, |desc| (desc.speed, desc.arrival_distance, desc.waypoint_distance) = (speed, 0.2, 0.2));
    agent
}

#[test]
fn someone_standing_inside_a_bend_steers_no_one_into_a_wall() {
    // A navigation mesh baked for a radius of 0.9 turns here.
    let corner = v(5.4, 0.0, 0.6);
    let end = v(6.0, 0.0, 6.0);
    for standing in [corner, v(5.0, 0.0, 1.0), v(4.5, 0.0, 0.9), v(5.1, 0.0, 1.6), v(5.7, 0.0, 0.3)] {
        ticked().speeds(&[2.0, 4.0]).up(Up::Askew).each(|stage| {
            let agent = bend(stage);
            stage.spawn_with(standing, |desc| desc.radius = 0.5);
            stage.send_along(agent, &[corner, end], 0);
            stage.arrival(agent, 1.5 * (corner.length() + corner.distance(end)) / stage.speed);
            assert_eq!(stage.steering(agent).collisions, 0, "round {standing}");
        });
    }
}

#[test]
fn a_corridor_that_others_fill_is_reported_as_blocked() {
    ticked().up(Up::Y).each(|stage| {
        let agent = bend(stage);
        for z in [-0.8, 0.8] {
            stage.spawn_with(v(3.0, 0.0, z), |desc| desc.radius = 0.5);
        }
        stage.send_along(agent, &[v(5.4, 0.0, 0.6), v(6.0, 0.0, 6.0)], 0);
        stage.until(6.0, |stage| stage.steering(agent).status == STEERING_BLOCKED);
        assert_eq!(stage.steering(agent).collisions, 0);
    });
}
