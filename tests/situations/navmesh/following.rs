//! One agent and its corridor.

use super::changes::two_doors;
use super::*;

/// Walls that leave a way 2 m wide which doubles back three times. Returns its two ends.
pub(super) fn hairpins(stage: &mut Stage) -> (DVec3, DVec3) {
    stage.yard(4.0, 5.0);
    for (x, from, to) in [(-2.0, -5.0, 3.0), (0.0, -3.0, 5.0), (2.0, -5.0, 3.0)] {
        stage.block(v(x - 0.1, 0.0, from), v(x + 0.1, 3.0, to));
    }
    (v(-3.0, 0.0, -4.0), v(3.0, 0.0, -4.0))
}

#[test]
fn an_agent_takes_about_its_paths_time() {
    runs().by(Drive::Tick).made_of(MadeOf::Solids).speeds(&[1.0, 4.0]).each(|stage| {
        let ((from, to), mesh) = (hairpins(stage), stage.bake());
        let least = f64::from(stage.way(mesh, from, to).0.length) / stage.speed;
        assert_between(stage.journey(mesh, from, to), 0.97 * least, 1.15 * least + 0.5);
    });
}

#[test]
fn a_fast_agent_keeps_to_a_winding_ledge() {
    runs().by(Drive::Tick).made_of(MadeOf::Solids).speeds(&[4.0, 15.0]).each(|stage| {
        for (from, to) in [
            (v(-8.0, -1.0, 0.0), v(0.0, 0.0, 1.0)),
            (v(-1.0, -1.0, 0.0), v(0.0, 0.0, 9.0)),
            (v(-8.0, -1.0, 8.0), v(0.0, 0.0, 9.0)),
        ] {
            stage.block(from, to);
        }
        let mesh = stage.bake_with(no_links);
        stage.journey(mesh, v(-7.5, 0.0, 0.5), v(-7.5, 0.0, 8.5));
    });
}

#[test]
fn an_agent_turns_for_another_door_when_its_own_shuts_and_back_when_it_opens() {
    let mut stage = plain_stage();
    two_doors(&mut stage);
    let (mesh, door) = (stage.bake(), stage.partition(-0.6, 0.6));
    let agent = stage.walker(mesh, v(-4.5, 0.0, -6.0));
    stage.head_for(agent, X * 3.0);
    let mut farthest: f64 = 0.0;
    stage.until(8.0, |stage| {
        stage.world.update_navmesh(mesh, 500).unwrap();
        farthest = farthest.max(stage.at(agent).z);
        stage.is_there(agent)
    });
    assert!(farthest > 5.4);

    stage.head_for(agent, -X * 3.0);
    stage.wait(0.2);
    stage.world.destroy_collider(door).unwrap();
    stage.finish(mesh);
    stage.until(3.0, |stage| {
        assert!(stage.at(agent).z < 2.0);
        stage.is_there(agent)
    });
}

#[test]
fn an_agent_that_is_thrown_or_put_elsewhere_finds_its_way_from_there() {
    let mut stage = plain_stage();
    let ((from, to), mesh) = (hairpins(&mut stage), stage.bake());
    let agent = stage.walker(mesh, from);
    stage.head_for(agent, to);
    stage.wait(3.0);
    stage.world.set_velocity(agent, plain(v(0.0, 3.0, 6.0))).unwrap();
    stage.wait(3.0);
    stage.world.teleport(agent, stage.place(from + Y)).unwrap();
    stage.until(11.0, |stage| stage.is_there(agent));
}

#[test]
fn a_seeker_catches_a_target_that_runs_round_walls() {
    runs().by(Drive::Tick).made_of(MadeOf::Solids).each(|stage| {
        let ((from, to), mesh) = (hairpins(stage), stage.bake());
        let (runner, seeker) = (stage.walker(mesh, from + Z * 4.0), stage.walker(mesh, from));
        stage.head_for(runner, to);
        stage.world.set_goal(seeker, &Goal::of(GOAL_SEEK, runner)).unwrap();
        stage.until(11.0, |stage| stage.is_there(runner) && stage.is_there(seeker));
        assert_at(stage.at(seeker), to, 1.5);
    });
}

#[test]
fn a_target_behind_a_thin_wall_has_not_been_reached() {
    let mut stage = plain_stage();
    two_doors(&mut stage);
    let (mesh, player) = (stage.bake(), stage.spawn(v(0.42, 0.0, -5.0)));
    let (seeker, mut desc) = (stage.walker(mesh, v(-0.45, 0.0, -5.0)), SteeringDesc::default());
    desc.arrival_distance = 1.0;
    stage.world.set_steering(seeker, Some(&desc)).unwrap();
    stage.world.set_goal(seeker, &Goal::of(GOAL_SEEK, player)).unwrap();
    stage.until(6.0, |stage| stage.is_there(seeker));
    assert!(stage.at(seeker).x > 0.0);
}

#[test]
fn waypoints_are_joined_by_the_mesh() {
    let mut stage = plain_stage();
    let ((from, to), mesh) = (hairpins(&mut stage), stage.bake());
    let agent = stage.walker(mesh, from);
    stage.world.set_path(agent, &[to, v(1.0, 0.0, 0.0), from].map(|at| stage.place(at)), 0).unwrap();
    stage.until(11.0, |stage| stage.at(agent).distance(to) < 0.7);
    stage.until(11.0, |stage| stage.is_there(agent));
    assert_at(stage.at(agent), from, 0.2);
}

#[test]
fn one_who_flees_leaves_a_dead_end_by_its_door() {
    levels().each(|stage| {
        stage.yard(16.0, 3.0);
        stage.block(v(2.0, 0.0, -3.0), v(2.2, 3.0, 1.5));
        let (mesh, threat) = (stage.bake(), stage.spawn(v(-2.0, 0.0, -2.0)));
        let agent = stage.walker(mesh, v(1.0, 0.0, -2.0));
        stage.world.set_goal(agent, &Goal::of(GOAL_FLEE, threat)).unwrap();
        stage.until(5.0, |stage| {
            assert!(stage.at(agent).distance(stage.at(threat)) > 2.7);
            stage.is_there(agent)
        });
        assert!(stage.at(agent).distance(stage.at(threat)) >= 10.0);
    });
}

#[test]
fn an_agent_waits_for_a_new_mesh_and_goes_straight_without_one() {
    let mut stage = plain_stage();
    two_doors(&mut stage);
    let mesh = stage.world.create_navmesh(&NavmeshDesc::default()).unwrap();
    let agent = stage.walker(mesh, v(-3.0, 0.0, -5.0));
    stage.head_for(agent, v(3.0, 0.0, -5.0));
    stage.wait(1.0);
    assert_at(stage.at(agent), v(-3.0, SKIN, -5.0), MM);
    stage.finish(mesh);
    stage.until(5.0, |stage| stage.is_there(agent));
    stage.world.destroy_navmesh(mesh).unwrap();
    assert_eq!(stage.world.navmesh(agent).unwrap(), Navmesh::default());
    stage.head_for(agent, v(3.0, 0.0, 3.0));
    stage.until(3.0, |stage| stage.is_there(agent));
}

#[test]
fn a_mesh_goes_with_a_ship_that_sails_and_turns() {
    runs().by(Drive::Tick).made_of(MadeOf::Solids).each(|stage| {
        let parts = [
            (-Y * 0.5, v(5.0, 0.5, 4.0)),
            (v(0.0, 1.5, -1.0), v(0.1, 1.5, 3.0)),
            (v(3.5, 0.4, -2.5), v(1.5, 0.4, 1.5)),
        ];
        let colliders = parts.map(|(centre, half)| stage.turned_block(centre, half, LEVEL));
        let (mesh, target) = (stage.bake_with(|desc| desc.platform = colliders[0]), stage.spawn(v(4.0, 0.8, -3.0)));
        let seeker = stage.walker(mesh, v(-3.0, 0.0, -3.0));
        stage.tick();
        stage.world.set_goal(seeker, &Goal::of(GOAL_SEEK, target)).unwrap();
        let sail = |stage: &mut Stage| {
            let time = f64::from(stage.ticks) * stage.dt;
            let (at, heading) = (v(12.0, 0.5, 3.0) * time, turn(Y, 6.0 * time));
            colliders.iter().zip(parts).for_each(|(&it, (centre, _))| stage.pose(it, at + heading * centre, heading));
            assert_eq!(stage.finish(mesh).work, 0);
        };
        sail(stage);
        stage.until(7.0, |stage| {
            sail(stage);
            stage.is_there(seeker) && stage.see(seeker).grounded
        });
        assert_near(stage.at(seeker).y, stage.at(target).y, 0.15);
    });
}

#[test]
fn an_agent_brakes_early_on_ice() {
    runs().by(Drive::Tick).made_of(MadeOf::Solids).speeds(&[6.0]).each(|stage| {
        let ice = stage.yard(10.0, 2.0);
        stage.change_collider(ice, |desc| desc.grip = 0.1);
        let mesh = stage.bake();
        let agent = stage.walker(mesh, -X * 9.0);
        stage.head_for(agent, X * 9.0);
        stage.run(8.0, |stage| assert!(stage.see(agent).grounded));
        assert!(stage.is_there(agent));
    });
}

#[test]
fn a_change_to_the_mesh_is_no_new_arrival() {
    let mut stage = plain_stage();
    stage.yard(10.0, 6.0);
    let mesh = stage.bake();
    let agent = stage.walker(mesh, v(3.0, 0.0, 3.0));
    stage.head_for(agent, v(5.0, 0.0, 3.0));
    stage.wait(2.0);
    stage.world.set_navmesh_area(mesh, &stage.area(1, Y, v(0.2, 1.0, 1.0), 1.0)).unwrap();
    stage.run(1.0, |stage| {
        stage.finish(mesh);
        assert!(stage.is_there(agent));
    });
}
