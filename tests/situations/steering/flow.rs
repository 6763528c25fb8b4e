//! Crowds through doors, round corners and past those who stand.

use super::*;

fn crowded() -> Runs {
    ticked().rates(&[30, 120]).speeds(&[2.0, 6.0]).up(Up::Askew).made_of(MadeOf::Solids)
}

/// Seconds for so many to go `metres` in single file, with two bodies' room between each and the next.
fn single_file(stage: &Stage, count: usize, radius: f64, metres: f64) -> f64 {
    metres / stage.speed + count as f64 * (6.0 * radius / stage.speed + 0.25)
}

#[test]
fn crowds_pass_through_a_door_one_way_and_both_ways() {
    for (radius, width, sides) in
        [(0.3, 1.0, &[1.0][..]), (0.3, 1.0, &[1.0, -1.0]), (0.2, 1.2, &[1.0, -1.0]), (0.5, 1.6, &[1.0, -1.0])]
    {
        crowded().each(|stage| {
            stage.floor();
            stage.doorway(-0.15, -0.5 * width, width);
            let mut agents = Vec::new();
            for &side in sides {
                let path = [-0.3 - radius, 0.3 + radius, 20.0].map(|x| X * x * side);
                let squad = stage.squad(18, radius, X * -3.0 * side, X * -side);
                squad.iter().for_each(|&agent| stage.send_along(agent, &path, 0));
                agents.extend(squad);
            }
            stage.arrival_of_all(&agents, single_file(stage, agents.len(), radius, 25.0));
        });
    }
}

#[test]
fn a_crowd_rounds_a_waypoint_no_slower_in_the_open_than_at_a_corner() {
    crowded().each(|stage| {
        let [walled, open] = [(&mut Stage::new(stage.setup), true), (stage, false)].map(|(stage, walled)| {
            stage.floor();
            if walled {
                stage.wall((-30.0, 0.5), (-0.5, 30.0));
            }
            let agents = stage.squad(48, RADIUS, v(-4.0, 0.0, -4.0), -X);
            agents.iter().for_each(|&agent| stage.send_along(agent, &[ZERO, v(0.5, 0.0, 2.0), v(1.0, 0.0, 25.0)], 0));
            let limit = single_file(stage, agents.len(), RADIUS, 12.0);
            stage.until(limit, |stage| agents.iter().all(|&agent| stage.at(agent).z > 5.0))
        });
        assert!(open <= 1.05 * walled, "{open} s against {walled}");
    });
}

#[test]
fn it_goes_round_a_row_or_a_cup_of_those_who_stand() {
    for (count, spacing, bend) in [(5, 0.65, 0.0), (13, 0.65, 0.0), (13, 1.1, 0.0), (7, 0.9, 0.15)] {
        ticked().speeds(&[2.0, 6.0]).made_of(MadeOf::Solids).each(|stage| {
            stage.floor();
            for z in (0..count).map(|index| f64::from(index - count / 2) * spacing) {
                stage.spawn(v(-bend * z * z, 0.0, z));
            }
            let agent = stage.agent(v(-6.0, 0.0, 0.2));
            stage.send(agent, GOAL_ARRIVE, X * 3.0);
            stage.arrival(agent, 1.5 * (9.0 + f64::from(count) * spacing) / stage.speed + 1.0);
        });
    }
}
