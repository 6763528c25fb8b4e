//! Agents among agents, on a mesh.

use super::*;

fn crowded() -> Runs {
    levels().rates(&[30, 120]).speeds(&[2.0, 6.0]).up(Up::Askew).made_of(MadeOf::Solids)
}

impl Stage {
    /// Ranks of four, from `front` back along x, all bound for one place.
    fn band(&mut self, mesh: Navmesh, count: u32, front: DVec3, to: DVec3) -> Vec<Character> {
        let back = (front.x - to.x).signum();
        let place = |index: u32| front + v(back * f64::from(index / 4), 0.0, f64::from(index % 4) - 1.4) * 0.8;
        let agents: Vec<_> = (0..count).map(|index| self.walker(mesh, place(index))).collect();
        agents.iter().for_each(|&agent| self.head_for(agent, to));
        agents
    }

    /// Runs until all have arrived. None may ever be lower than `lowest`.
    #[track_caller]
    fn muster(&mut self, agents: &[Character], limit: f64, lowest: f64) {
        self.until(limit, |stage| {
            agents.iter().for_each(|&agent| assert!(stage.at(agent).y > lowest, "one fell at {}", stage.at(agent)));
            agents.iter().all(|&agent| stage.is_there(agent))
        });
    }
}

#[test]
fn two_bands_pass_through_one_door() {
    for width in [0.9, 1.6] {
        crowded().each(|stage| {
            stage.yard(14.0, 6.0);
            stage.partition(-6.0, 2.0);
            stage.partition(2.0 + width, 6.0);
            let mesh = stage.bake_with(no_links);
            let agents = [-1.0, 1.0].map(|side| stage.band(mesh, 16, X * 2.0 * side, X * -11.0 * side)).concat();
            stage.muster(&agents, 15.0 + 60.0 / stage.speed, -0.1);
            assert!(agents.iter().all(|&agent| stage.at(agent).x.abs() > 6.0));
        });
    }
}

#[test]
fn two_bands_cross_on_a_bridge_with_no_rails_and_none_falls() {
    for width in [1.0, 2.0] {
        crowded().each(|stage| {
            stage.block(v(-14.0, -1.0, -3.0), v(-2.0, 0.0, 3.0));
            stage.block(v(2.0, -1.0, -3.0), v(14.0, 0.0, 3.0));
            stage.block(v(-2.0, -1.0, 1.0), v(2.0, 0.0, 1.0 + width));
            let mesh = stage.bake_with(no_links);
            let agents = [-1.0, 1.0].map(|side| stage.band(mesh, 12, X * 3.0 * side, X * -12.0 * side)).concat();
            stage.muster(&agents, 15.0 + 60.0 / stage.speed, -0.2);
        });
    }
}

#[test]
fn two_bands_take_turns_to_jump_a_gap() {
    crowded().each(|stage| {
        stage.block(v(-14.0, -1.0, -3.0), v(-0.75, 0.0, 3.0));
        stage.block(v(0.75, -1.0, -3.0), v(14.0, 0.0, 3.0));
        let mesh = stage.bake();
        let agents = [-1.0, 1.0].map(|side| stage.band(mesh, 8, X * 3.0 * side, X * -12.0 * side)).concat();
        stage.muster(&agents, 25.0 + 60.0 / stage.speed, -0.2);
    });
}

#[test]
fn nobody_drops_onto_those_who_have_gathered_below() {
    crowded().each(|stage| {
        stage.yard(8.0, 2.0);
        stage.block(v(-8.0, 0.0, -2.0), v(0.0, 2.5, 2.0));
        let mesh = stage.bake();
        let agents = stage.band(mesh, 24, v(-2.0, 2.5, 0.0), X * 2.0);
        stage.muster(&agents, 30.0, -0.1);
        stage.wait(2.0);
        assert!(agents.iter().all(|&agent| stage.see(agent).grounded && !(0.1..2.3).contains(&stage.at(agent).y)));
    });
}

#[test]
fn it_goes_round_one_who_stands_on_the_side_that_has_ground() {
    for side in [-1.0, 1.0] {
        crowded().each(|stage| {
            stage.yard(6.0, 0.9);
            let mesh = stage.bake_with(no_links);
            stage.spawn(Z * 0.4 * side);
            let agent = stage.walker(mesh, v(-5.0, 0.0, 0.5 * side));
            stage.head_for(agent, v(5.0, 0.0, 0.5 * side));
            stage.muster(&[agent], 1.5 + 12.0 / stage.speed, -0.05);
        });
    }
}

#[test]
fn it_feels_its_way_round_what_the_mesh_does_not_show() {
    crowded().each(|stage| {
        stage.yard(6.0, 4.0);
        let mesh = stage.bake_with(no_links);
        stage.partition(-1.5, 1.5);
        let agent = stage.walker(mesh, X * -4.0);
        stage.head_for(agent, X * 4.0);
        stage.muster(&[agent], 2.0 + 12.0 / stage.speed, -0.05);
    });
}

#[test]
fn a_crowd_that_is_still_gathering_has_not_arrived_once_its_target_has_teleported() {
    crowded().each(|stage| {
        stage.yard(30.0, 6.0);
        stage.partition(-6.0, 4.0);
        let mesh = stage.bake_with(no_links);
        let (player, agents) = (stage.spawn(X * -20.0), stage.band(mesh, 40, X * -16.0, X * -20.0));
        agents.iter().for_each(|&agent| stage.world.set_goal(agent, &Goal::of(GOAL_SEEK, player)).unwrap());
        for side in [1.0, -1.0, 1.0] {
            stage.until(120.0, |stage| agents.iter().filter(|&&agent| stage.is_there(agent)).count() > 15);
            stage.world.teleport(player, stage.place(v(20.0 * side, SKIN, 0.0))).unwrap();
            stage.wait(1.0);
            assert_eq!(agents.iter().filter(|&&agent| stage.is_there(agent)).count(), 0);
        }
    });
}
