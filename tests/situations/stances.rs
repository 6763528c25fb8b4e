//! Crouching, and standing at ledges.

use crate::fixture::*;

/// A cliff whose edge is x = 1, and a character at the origin.
fn cliff(stage: &mut Stage, change: impl FnOnce(&mut CharacterDesc)) -> Character {
    stage.block(v(-50.0, -9.0, -50.0), v(1.0, 0.0, 50.0));
    stage.spawn_with(ZERO, change)
}

/// Edges out over the cliff, and returns the last place at which it stood.
fn last_stand(stage: &mut Stage, hero: Character) -> DVec3 {
    let mut last = ZERO;
    stage.walk(hero, X * 0.3);
    stage.until(6.0, |stage| {
        let seen = stage.see(hero);
        last = if seen.grounded { seen.at } else { last };
        seen.at.y < -1.0
    });
    last
}

#[test]
fn it_crouches_with_its_feet_planted_and_stands_only_with_headroom() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(1.0, 1.2, -5.0), v(5.0, 2.0, 5.0));
        let hero = stage.spawn(ZERO);
        stage.walk(hero, X * 4.0);
        stage.wait(0.5);
        let blocked = stage.at(hero);
        assert_near(blocked.x, 1.0 - RADIUS - SKIN, MM);
        assert!(stage.world.resize(hero, 0.3, 1.0).unwrap());
        assert_eq!(stage.at(hero), blocked);
        stage.run(0.5, |stage| assert_eq!(stage.see(hero).state.flags, STATE_GROUNDED));

        let hash = stage.world.hash();
        assert!(!stage.world.resize(hero, 0.3, 1.8).unwrap() && !stage.world.resize(hero, 0.3, 1.2).unwrap());
        assert_eq!(stage.world.hash(), hash);
        assert!(stage.world.resize(hero, 0.3, 1.17).unwrap());
        stage.wait(1.0);
        assert!(stage.world.resize(hero, 0.3, 1.8).unwrap());
        assert_at(stage.at(hero), blocked + X * 6.0, MM);
        assert_eq!(stage.world.character_desc(hero).unwrap().height, 1.8);
    });
}

#[test]
fn it_widens_only_with_room_to_either_side() {
    runs().each(|stage| {
        stage.floor();
        stage.block(v(0.35, 0.0, -5.0), v(1.0, 3.0, 5.0));
        stage.block(v(-1.5, 0.0, -5.0), v(-0.65, 3.0, 5.0));
        let hero = stage.spawn(ZERO);
        assert!(!stage.world.resize(hero, 0.55, 1.8).unwrap());
        assert!(stage.world.resize(hero, 0.45, 1.8).unwrap());
        stage.run(0.2, |stage| assert!(stage.see(hero).grounded));
        assert_at(stage.at(hero), v(0.35 - 0.45 - SKIN, SKIN, 0.0), MM);
    });
}

#[test]
fn it_cannot_stand_up_into_another_character() {
    runs().each(|stage| {
        stage.floor();
        let hero = stage.spawn_with(ZERO, |desc| desc.height = 1.0);
        stage.spawn_with(Y * 1.3, |desc| desc.flags |= CHARACTER_FLYING);
        stage.tick();
        assert!(!stage.world.resize(hero, 0.3, 1.8).unwrap() && stage.world.resize(hero, 0.3, 1.25).unwrap());
    });
}

#[test]
fn a_round_base_sinks_at_a_ledge_and_falls_at_the_slope_limit() {
    runs().each(|stage| {
        let hero = cliff(stage, |_| ());
        let (last, radius) = (last_stand(stage, hero), RADIUS + SKIN);
        assert_at(last, v(1.0 + radius * sin(45.0), radius * cos(45.0) - RADIUS, 0.0), 0.6 * stage.dt + MM);
    });
}

#[test]
fn flat_feet_stay_level_out_to_the_radius() {
    runs().each(|stage| {
        let hero = cliff(stage, |desc| desc.flags |= CHARACTER_FLAT_FEET);
        let last = last_stand(stage, hero);
        assert_near(last.y, SKIN, MM);
        assert_near(last.x, 1.0 + RADIUS, 0.3 * stage.dt + MM);
    });
}

#[test]
fn flat_feet_rest_on_an_edge_and_land_on_one() {
    runs().each(|stage| {
        let hero = cliff(stage, |desc| desc.flags |= CHARACTER_FLAT_FEET);
        stage.world.teleport(hero, stage.place(v(1.25, 0.5, 0.0))).unwrap();
        stage.wait(0.6);
        stage.run(1.0, |stage| {
            assert!(stage.see(hero).grounded);
            assert_at(stage.at(hero), v(1.25, SKIN, 0.0), MM);
        });
    });
}

#[test]
fn the_perch_radius_sets_how_far_out_it_stands() {
    runs().each(|stage| {
        for perch in [0.0, 0.1, 0.28] {
            let stage = &mut Stage::new(stage.setup);
            let hero = cliff(stage, |desc| desc.perch_radius = perch as f32);
            assert_near(last_stand(stage, hero).x, 1.0 + perch, 0.3 * stage.dt + MM);
        }
    });
}

#[test]
fn the_ledge_guard_slides_along_a_drop_and_lets_a_jump_off() {
    runs().speeds(&[1.0, 8.0]).each(|stage| {
        let hero = cliff(stage, |desc| desc.flags |= CHARACTER_LEDGE_GUARD);
        stage.walk(hero, heading(45.0) * stage.speed);
        stage.run(3.0, |stage| assert!(stage.see(hero).grounded));
        assert_between(stage.at(hero).x, 1.0 - RADIUS, 1.0 + RADIUS);
        let along = 3.0 * stage.speed * sin(45.0);
        assert_near(stage.at(hero).z, along, 0.02 * along);
        stage.jump(hero);
        stage.until(2.0, |stage| stage.at(hero).y < -1.0);
    });
}

#[test]
fn the_ledge_guard_holds_at_a_corner_and_lets_it_turn_back() {
    runs().each(|stage| {
        stage.block(v(-9.0, -9.0, -9.0), v(1.0, 0.0, 1.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.flags |= CHARACTER_LEDGE_GUARD);
        stage.walk(hero, heading(30.0) * 4.0);
        stage.run(2.0, |stage| assert!(stage.see(hero).grounded));
        let rest = stage.at(hero);
        assert_at(rest, v(1.0, 0.0, 1.0), RADIUS);
        stage.run(0.5, |stage| assert_at(stage.at(hero), rest, MM));
        stage.walk(hero, heading(225.0) * 4.0);
        stage.wait(0.5);
        assert_at(stage.at(hero), rest.with_y(SKIN) + heading(225.0) * 2.0, 0.02);
    });
}

#[test]
fn the_ledge_guard_does_not_stop_it_on_stairs() {
    runs().each(|stage| {
        stage.floor();
        stage.stairs(0.0, 6, 0.25, 0.3);
        let hero = stage.spawn_with(v(3.0, 1.5, 0.0), |desc| desc.flags |= CHARACTER_LEDGE_GUARD);
        for (way, end) in [(-1.0, v(-1.0, SKIN, 0.0)), (1.0, v(3.0, 1.5 + SKIN, 0.0))] {
            stage.walk(hero, X * 4.0 * way);
            stage.run(1.0, |stage| assert!(stage.see(hero).grounded));
            assert_at(stage.at(hero), end, 0.05);
        }
    });
}
