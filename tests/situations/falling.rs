//! Falling, landing and ceilings.

use crate::fixture::*;

#[test]
fn a_fall_is_not_snapped_down_its_last_stretch() {
    runs().each(|stage| {
        stage.floor();
        let hero = stage.spawn(Y * 0.5);
        for _ in 0..2 {
            let mut speed = 0.0;
            stage.until(2.0, |stage| {
                let seen = stage.see(hero);
                assert!(-seen.moved.y <= (speed + GRAVITY * stage.dt) * stage.dt + MM);
                speed = (-seen.velocity.y).max(0.0);
                seen.grounded
            });
            assert_near(stage.at(hero).y, SKIN, MM);
            stage.jump(hero);
            stage.tick();
            assert!(!stage.see(hero).grounded);
        }
    });
}

#[test]
fn a_jump_does_not_hang_under_a_ceiling() {
    runs().each(|stage| {
        stage.floor();
        let ceiling = stage.block(v(-5.0, 2.2, -5.0), v(5.0, 3.0, 5.0));
        let hero = stage.spawn(ZERO);
        stage.jump(hero);
        let up = stage.until(0.2, |stage| stage.see(hero).has(STATE_ON_CEILING));
        assert!(stage.see(hero).velocity.y <= 1e-5);
        assert_near(stage.at(hero).y, 2.2 - HEIGHT - SKIN, MM);
        let hit = stage.world.hits(hero).unwrap().next().unwrap();
        assert_eq!((hit.collider, hit.flags), (ceiling, HIT_CEILING));
        let down = stage.until(1.0, |stage| stage.see(hero).grounded);
        assert_between(up + down, 0.3, 0.42);
    });
}

#[test]
fn pressing_into_a_wall_does_not_stop_a_fall() {
    runs().each(|stage| {
        for degrees in [90.0, 89.0] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.slope(degrees, 20.0);
            let x = ((5.0 + RADIUS + SKIN) * cos(degrees) - RADIUS - SKIN) / sin(degrees);
            let hero = stage.spawn(v(x, 5.0, 0.0));
            stage.walk(hero, X * 4.0);
            assert_near(stage.until(3.0, |stage| stage.see(hero).grounded), 1.01, 0.101);
        }
    });
}

#[test]
fn a_move_by_zero_refreshes_grounding_and_a_snap_reaches_further() {
    runs().rates(&[60]).by(Drive::Move).each(|stage| {
        stage.floor();
        let hero = stage.spawn(ZERO);
        for (height, by_zero, by_snap) in [(0.0, true, true), (0.2, false, true), (0.4, false, false)] {
            stage.world.teleport(hero, stage.place(Y * (height + SKIN))).unwrap();
            assert!(!stage.see(hero).grounded);
            stage.world.move_character(hero, Vec3::default(), 0.0).unwrap();
            assert_eq!(stage.see(hero).grounded, by_zero);
            assert_near(stage.at(hero).y, height + SKIN, 0.1 * MM);
            stage.world.snap_to_ground(hero).unwrap();
            assert_eq!(stage.see(hero).grounded, by_snap);
            assert_near(stage.at(hero).y, if by_snap { SKIN } else { height + SKIN }, MM);
        }
    });
}
