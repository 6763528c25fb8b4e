//! Links: those that are found are crossed, and the host's.

use super::*;

/// Two floors with a gap between them along x, the second higher by `rise`. Returns a place on each.
fn chasm(stage: &mut Stage, gap: f64, rise: f64) -> (DVec3, DVec3) {
    stage.block(v(-4.0, -5.0, -2.0), v(0.0, 0.0, 2.0));
    stage.block(v(gap, -5.0, -2.0), v(gap + 4.0, rise, 2.0));
    (v(-2.0, 0.0, 1.0), v(gap + 3.0, rise, -1.0))
}

#[test]
fn drops_and_jumps_are_found_and_crossed_at_any_rate_and_speed() {
    let cases = [
        (0.0, -0.6, NAV_LINK_DROP),
        (0.0, -2.9, NAV_LINK_DROP),
        (0.0, 0.5, NAV_LINK_JUMP),
        (0.0, 1.1, NAV_LINK_JUMP),
        (1.0, 0.0, NAV_LINK_JUMP),
        (2.8, 0.0, NAV_LINK_JUMP),
        (1.5, 0.8, NAV_LINK_JUMP),
        (2.8, -1.0, NAV_LINK_JUMP),
        (0.25, 0.0, NAV_LINK_WALK),
    ];
    for (gap, rise, kind) in cases {
        runs().by(Drive::Tick).made_of(MadeOf::Solids).speeds(&[1.5, 9.0]).each(|stage| {
            let ((from, to), mesh) = (chasm(stage, gap, rise), stage.bake());
            assert_eq!(stage.links_on_way(mesh, from, to), [kind], "a gap of {gap} and a rise of {rise}");
            stage.journey(mesh, from, to);
        });
    }
}

#[test]
fn what_the_body_cannot_cross_is_no_link() {
    // A jump rises 1.27 m, and goes 4.1 m at 4 m/s.
    for (gap, rise) in [(0.0, 1.7), (4.6, 0.0), (3.4, 1.1), (0.0, -3.2)] {
        levels().each(|stage| {
            let ((from, to), mesh) = (chasm(stage, gap, rise), stage.bake_with(|desc| desc.link_length = 8.0));
            assert!(!stage.leads(mesh, from, to), "a gap of {gap} and a rise of {rise}");
        });
    }
    levels().each(|stage| {
        let (from, to) = chasm(stage, 2.5, 0.0);
        stage.block(v(-4.0, 2.0, -2.0), v(7.0, 6.0, 2.0));
        let mesh = stage.bake();
        assert!(!stage.leads(mesh, from, to), "the ceiling cuts the jump short");
    });
}

#[test]
fn links_are_proved_for_the_character_that_is_named() {
    let mut stage = plain_stage();
    let (from, to) = chasm(&mut stage, 2.0, 0.0);
    let moon = |desc: &mut CharacterDesc| {
        (desc.flags, desc.gravity, desc.jump_speed, desc.air_acceleration) =
            (CHARACTER_OWN_GRAVITY, plain(-Y * 1.6), 1.5, 0.0)
    };
    let (heavy, light) = (stage.spawn_with(from, |desc| desc.jump_speed = 1.5), stage.spawn_with(from - Z * 2.0, moon));
    let [for_heavy, for_light] = [heavy, light].map(|character| stage.bake_with(|desc| desc.character = character));
    assert!(!stage.leads(for_heavy, from, to) && stage.leads(for_light, from, to));
    stage.world.set_navmesh(light, for_light).unwrap();
    stage.head_for(light, to);
    stage.until(8.0, |stage| stage.is_there(light));
}

#[test]
fn an_agent_takes_no_link_that_is_beyond_it() {
    type Change = fn(&mut CharacterDesc);
    let changes: [(_, _, _, Change); _] = [
        (2.0, 0.0, NAV_PATH_NO_JUMPS, |desc| desc.jump_speed = 2.0),
        (2.0, 0.0, NAV_PATH_NO_JUMPS, |desc| (desc.flags, desc.gravity) = (CHARACTER_OWN_GRAVITY, plain(-Y * 20.0))),
        (0.0, -2.0, NAV_PATH_NO_DROPS, |desc| (desc.flags, desc.jump_speed) = (CHARACTER_LEDGE_GUARD, 0.0)),
    ];
    for (gap, rise, flags, change) in changes {
        let mut stage = plain_stage();
        let ((from, to), mesh) = (chasm(&mut stage, gap, rise), stage.bake());
        let summary = stage.world.find_navmesh_path(mesh, stage.place(from), stage.place(to), flags).unwrap().0;
        assert_eq!(summary.outcome, SEARCH_PARTIAL);
        let agent = stage.walker(mesh, from);
        stage.change_character(agent, change);
        stage.head_for(agent, to);
        stage.run(5.0, |stage| assert!(stage.at(agent).y > -MM));
        assert_at(stage.at(agent), v(-0.2, 0.0, -1.0), 0.3);
        assert_eq!(stage.world.navmesh_path(agent).unwrap().0.outcome, SEARCH_PARTIAL);
        assert_eq!(stage.world.steering_state(agent).unwrap().status, STEERING_BLOCKED);
    }
}

#[test]
fn a_hosts_link_is_one_way_unless_asked_and_can_be_switched_off() {
    levels().each(|stage| {
        let ((from, to), mesh) = (chasm(stage, 2.0, 0.0), stage.bake_with(no_links));
        // Its ends are on the very edges, and so a little off the mesh.
        let mut link = NavLink::new(5, NAV_LINK_JUMP, stage.place(ZERO), stage.place(X * 2.0));
        for (flags, ways) in [(NAV_WAY_DISABLED, [false; 2]), (0, [true, false]), (NAV_WAY_BOTH, [true; 2])] {
            link.flags = flags;
            stage.world.set_navmesh_link(mesh, &link).unwrap();
            assert_eq!([stage.leads(mesh, from, to), stage.leads(mesh, to, from)], ways);
        }
        assert!(stage.way(mesh, to, from).1.iter().any(|point| point.link_key == 5));
        stage.journey(mesh, to, from);
        stage.world.remove_navmesh_link(mesh, 5).unwrap();
        assert!(!stage.leads(mesh, from, to));
    });
}

#[test]
fn an_agent_waits_for_the_host_to_take_it_across() {
    let mut stage = plain_stage();
    let ((from, to), mesh) = (chasm(&mut stage, 30.0, 6.0), stage.bake());
    let (start, end) = (-X, v(31.0, 6.0, 0.0));
    let mut link = NavLink::new(8, NAV_LINK_HOST, stage.place(start), stage.place(end));
    stage.world.set_navmesh_link(mesh, &link).unwrap();
    let agent = stage.walker(mesh, from);
    stage.head_for(agent, to);
    stage.wait(6.0);
    let state = stage.world.steering_state(agent).unwrap();
    assert_eq!((state.link_kind, state.link_key, state.status), (NAV_LINK_HOST, 8, STEERING_MOVING));
    assert_at(stage.at(agent), start, 0.35);

    // It leaves for a new goal, and stops waiting while the link is off.
    stage.head_for(agent, from);
    stage.until(2.0, |stage| stage.is_there(agent));
    stage.head_for(agent, to);
    stage.wait(2.0);
    for (flags, awaited) in [(NAV_WAY_DISABLED, 0), (0, 8)] {
        link.flags = flags;
        stage.world.set_navmesh_link(mesh, &link).unwrap();
        stage.wait(2.0);
        assert_eq!(stage.world.steering_state(agent).unwrap().link_key, awaited);
    }
    stage.world.teleport(agent, stage.place(end + Y * SKIN)).unwrap();
    stage.until(2.0, |stage| stage.is_there(agent));
    assert_eq!(stage.world.steering_state(agent).unwrap().link_kind, NAV_LINK_NONE);
}

#[test]
fn every_link_that_is_found_among_junk_is_crossed() {
    for (seed, hz) in [(1, 30), (2, 60), (3, 144)] {
        let mut stage = Stage::new(Setup { hz, ..Setup::default() });
        junkyard(&mut stage, seed, 45);
        let mesh = stage.bake();
        let links: Vec<_> = stage.world.navmesh_links(mesh).unwrap().filter(|it| it.kind != NAV_LINK_MANTLE).collect();
        assert!(links.len() > 50);
        for link in links {
            stage.journey(mesh, stage.local_place(link.start) + Y * CELL, stage.local_place(link.end));
        }
    }
}

/// A new agent with these moves gets there, and one with none stays on its own level.
fn only_with_moves(stage: &mut Stage, mesh: Navmesh, flags: u32, (from, to): (DVec3, DVec3)) {
    let (agent, mut moves) = (stage.walker(mesh, from), MovesDesc::default());
    stage.head_for(agent, to);
    stage.run(2.0, |stage| assert_near(stage.at(agent).y, from.y, 2.0 * SKIN));
    moves.flags = flags;
    stage.world.set_moves(agent, Some(&moves)).unwrap();
    stage.until(10.0, |stage| stage.is_there(agent));
    assert_at(stage.at(agent), to, 0.3);
    stage.world.destroy_character(agent).unwrap();
}

#[test]
fn ladders_are_links_both_ways_for_those_who_climb() {
    // How many pieces it is built of, and how far it goes on above the top floor.
    for (pieces, over) in [(1, 0.0), (4, 0.0), (1, 0.1)] {
        runs().by(Drive::Tick).made_of(MadeOf::Solids).each(|stage| {
            stage.yard(5.0, 4.0);
            stage.block(v(0.0, 0.0, -4.0), v(5.0, 8.0, 4.0));
            let length = (8.0 + over) / f64::from(pieces);
            for low in (0..pieces).map(|piece| f64::from(piece) * length) {
                let piece = stage.block(v(-0.1, low, 1.0), v(0.0, low + length, 1.6));
                stage.flag(piece, COLLIDER_LADDER);
            }
            let (mesh, below, above) = (stage.bake(), v(-3.0, 0.0, -2.0), v(3.0, 8.0, -2.0));
            assert!(!stage.leads(mesh, below, above));
            let points = stage
                .world
                .find_navmesh_path(mesh, stage.place(below), stage.place(above), NAV_PATH_LADDERS)
                .unwrap()
                .1;
            assert!(points.iter().any(|point| point.link_kind == NAV_LINK_LADDER));
            only_with_moves(stage, mesh, 0, (below, above));
            only_with_moves(stage, mesh, 0, (above, below));
        });
    }
}

#[test]
fn a_ledge_too_high_to_jump_onto_is_a_link_for_those_who_mantle() {
    // It reaches 2 m above its feet, and jumps 1.27 m.
    for (rise, is_in_reach) in [(1.8, true), (2.9, true), (3.5, false)] {
        runs().by(Drive::Tick).made_of(MadeOf::Solids).each(|stage| {
            let (ends, mesh) = (chasm(stage, 0.0, rise), stage.bake());
            let path = stage.world.find_navmesh_path(mesh, stage.place(ends.0), stage.place(ends.1), NAV_PATH_MANTLES);
            assert_eq!(path.unwrap().0.outcome == SEARCH_FOUND, is_in_reach, "{rise} m");
            if is_in_reach {
                only_with_moves(stage, mesh, MOVES_MANTLE, ends);
            }
        });
    }
}

#[test]
fn a_belt_that_spoils_the_run_up_spoils_the_link() {
    let mut stage = plain_stage();
    let belt = stage.block(v(-4.0, -1.0, -2.0), v(0.0, 0.0, 2.0));
    stage.block(v(2.8, -1.0, -2.0), v(6.0, 0.0, 2.0));
    let mesh = stage.bake();
    assert!(stage.leads(mesh, -X * 2.0, X * 5.0));
    stage.change_collider(belt, |desc| desc.surface_velocity = plain(-X * 3.5));
    stage.finish(mesh);
    assert!(!stage.leads(mesh, -X * 2.0, X * 5.0));
}

#[test]
fn a_passenger_stays_aboard_until_the_ferry_has_docked() {
    let mut stage = plain_stage();
    let ((_, to), ferry) = (chasm(&mut stage, 9.0, 0.0), stage.block(v(0.0, -0.2, -1.5), v(3.0, 0.0, 1.5)));
    let mesh = stage.bake();
    let agent = stage.walker(mesh, X * 1.5);
    drive(
        &mut stage,
        ferry,
        3.0,
        |time| (v(1.5 + 2.0 * time, -0.1, 0.0), LEVEL),
        |stage, time| {
            stage.finish(mesh);
            if time > 0.5 {
                stage.head_for(agent, to);
            }
            assert!(stage.see(agent).grounded);
        },
    );
    stage.until(4.0, |stage| {
        stage.finish(mesh);
        stage.is_there(agent)
    });
}

#[test]
fn one_with_little_control_in_the_air_slows_down_for_a_small_crate() {
    runs().by(Drive::Tick).made_of(MadeOf::Solids).each(|stage| {
        stage.yard(9.0, 3.0);
        stage.block(v(0.0, 0.0, -0.6), v(1.2, 1.0, 0.6));
        let agent = stage
            .spawn_with(-X * 8.0, |desc| (desc.flags, desc.ground_acceleration, desc.air_acceleration) = (0, 6.0, 1.0));
        let (mesh, mut jumps, mut was_on_link) = (stage.bake_with(|desc| desc.character = agent), 0, false);
        stage.world.set_navmesh(agent, mesh).unwrap();
        stage.head_for(agent, v(0.6, 1.0, 0.0));
        stage.until(8.0, |stage| {
            let is_on_link = stage.world.steering_state(agent).unwrap().link_kind != NAV_LINK_NONE;
            (jumps, was_on_link) = (jumps + u32::from(is_on_link && !was_on_link), is_on_link);
            stage.is_there(agent)
        });
        assert_eq!(jumps, 1);
    });
}

#[test]
fn a_crowd_that_goes_to_and_fro_over_a_gap_does_not_fall_into_it() {
    for (count, speed, is_both_ways) in [(6, 6.0, false), (14, 3.0, true)] {
        let mut stage = Stage::new(Setup { speed, ..Setup::default() });
        stage.block(v(-10.0, -1.0, -4.0), v(0.0, 0.0, 4.0));
        stage.block(v(2.0, -1.0, -4.0), v(12.0, 0.0, 4.0));
        let mesh = stage.bake();
        let agents: Vec<_> =
            (0..count).map(|at| stage.walker(mesh, v(f64::from(at / 7) - 7.0, 0.0, f64::from(at % 7) - 3.0))).collect();
        let mut crossed = 0;
        for turn in 0..12 {
            let side =
                |index: usize| if (turn + index * usize::from(is_both_ways)).is_multiple_of(2) { 8.0 } else { -6.0 };
            agents.iter().enumerate().for_each(|(index, &agent)| stage.head_for(agent, X * side(index)));
            stage.run(4.5, |stage| assert!(agents.iter().all(|&agent| stage.at(agent).y > -1.0)));
            crossed += agents.iter().filter(|&&agent| stage.at(agent).x > 2.0).count();
        }
        // How long two streams jam is chaotic: a start 1 cm aside can halve the count.
        assert!(crossed > if is_both_ways { 1 } else { 2 } * agents.len(), "{crossed}");
    }
}

#[test]
fn a_target_across_a_gap_has_not_been_reached() {
    let mut stage = plain_stage();
    stage.block(v(-6.0, -1.0, -0.5), v(0.0, 0.0, 0.5));
    stage.block(v(2.5, -1.0, -0.5), v(8.0, 0.0, 0.5));
    let (mesh, player) = (stage.bake(), stage.spawn(X * 3.0));
    let agent = stage.walker(mesh, -X * 5.0);
    stage.world.set_goal(agent, &Goal::of(GOAL_SEEK, player)).unwrap();
    stage.run(6.0, |stage| assert!(!stage.is_there(agent) && stage.see(agent).grounded));
}
