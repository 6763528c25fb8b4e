//! `MOVE_IN_PASSES`: up, across and down. The Unity suite compares a capsule's moves with PhysX's.

use crate::fixture::*;
use crate::shapes::bodies;

fn moves() -> Runs {
    runs().by(Drive::Move)
}

fn spawn(stage: &mut Stage, on: DVec3, flags: u32) -> Character {
    stage.spawn_with(on, |desc| (desc.flags, desc.snap_distance) = (CHARACTER_MOVE_IN_PASSES | flags, 0.0))
}

/// Calls the case with a capsule, and then with each shape, dropped on to what is under `above`.
fn each_dropped(stage: &mut Stage, above: DVec3, case: impl Fn(&mut Stage, Character)) {
    for body in [None].into_iter().chain(bodies().into_iter().map(Some)) {
        let hero = spawn(stage, above, 0);
        body.inspect(|body| stage.embody(hero, body, above));
        go(stage, hero, -Y * 50.0);
        assert!(stage.see(hero).grounded);
        case(stage, hero);
        stage.world.destroy_character(hero).unwrap();
    }
}

fn go(stage: &mut Stage, hero: Character, by: DVec3) -> DVec3 {
    let from = stage.at(hero);
    stage.world.move_character(hero, stage.vector(by), stage.dt as f32).unwrap();
    stage.at(hero) - from
}

#[test]
fn it_rests_on_a_steep_slope_and_goes_along_it_but_not_up() {
    for degrees in [46.0, 60.0, 80.0] {
        moves().each(|stage| {
            stage.slope(degrees, 20.0);
            each_dropped(stage, Y * 15.0, |stage, hero| {
                let (start, stride) = (stage.at(hero), stage.speed * stage.dt);
                for way in [ZERO, X, Z, -Z, X + Z, X - Z] {
                    for _ in 0..10 {
                        assert_at(go(stage, hero, (way - Y * 0.5) * stride), Z * way.z * stride, MM);
                        assert!(stage.see(hero).grounded && !stage.see(hero).has(STATE_SLIDING), "by {way}");
                    }
                }
                assert_at(stage.at(hero), start, MM);
                assert_at(stage.local_vector(stage.see(hero).state.ground_normal), slope_normal(degrees), 0.01);
                // Downhill it drops no further than it presses.
                assert_at(go(stage, hero, v(-0.1, -0.05, 0.0)), v(-0.1, -0.05, 0.0), MM);
                assert!(!stage.see(hero).grounded);
            });
        });
    }
}

#[test]
fn a_slope_is_followed_only_by_a_move_that_presses_down() {
    moves().each(|stage| {
        stage.slope(30.0, 20.0);
        each_dropped(stage, Y * 5.0, |stage, hero| {
            let stride = stage.speed * stage.dt;
            assert_at(go(stage, hero, v(-stride, -0.002, 0.0)), v(-stride, -stride * tan(30.0), 0.0), MM);
            assert!(stage.see(hero).grounded);
            for _ in 0..10 {
                assert_at(go(stage, hero, -X * stride), -X * stride, 0.1 * MM);
                assert!(!stage.see(hero).grounded);
            }
        });
    });
}

#[test]
fn any_rise_leaves_the_ground_and_a_slope_adds_no_speed_to_it() {
    moves().each(|stage| {
        stage.slope(40.0, 20.0);
        each_dropped(stage, Y * 5.0, |stage, hero| {
            go(stage, hero, v(4.0, 1.0, 0.0) * stage.dt);
            assert!(!stage.see(hero).grounded);
            assert_near(stage.see(hero).velocity.y, 1.0, 0.01);
        });
    });
}

#[test]
fn an_edge_holds_it_as_far_out_as_its_radius_or_its_perch() {
    moves().rates(&[60]).each(|stage| {
        stage.block(v(-4.0, -1.0, -2.0), v(0.0, 0.0, 2.0));
        for (out, perch, holds) in [(0.25, -1.0, true), (0.295, -1.0, true), (0.305, -1.0, false), (0.15, 0.1, false)] {
            let hero = spawn(stage, v(out, 0.5, 0.0), 0);
            stage.change_character(hero, |desc| desc.perch_radius = perch);
            (0..30).for_each(|_| _ = go(stage, hero, -Y * 0.05));
            assert_eq!(stage.see(hero).grounded, holds, "{out} m out");
            if holds {
                assert_at(stage.at(hero), v(out, (0.31_f64.powi(2) - out * out).sqrt() - 0.3, 0.0), MM);
                (0..10).for_each(|_| _ = go(stage, hero, v(-0.05, -0.01, 0.0)));
                assert_at(stage.at(hero), v(out - 0.5, SKIN, 0.0), MM);
            }
            stage.world.destroy_character(hero).unwrap();
        }
    });
}

#[test]
fn from_the_air_it_steps_on_to_what_is_within_a_step_of_its_feet() {
    moves().each(|stage| {
        stage.block(v(0.0, -5.0, -2.0), v(4.0, 0.0, 2.0));
        for (below, climbs) in [(0.05, true), (0.195, true), (0.205, false), (0.28, false)] {
            let hero = spawn(stage, v(-0.5, -below - SKIN, 0.0), 0);
            stage.change_character(hero, |desc| desc.step_height = 0.2);
            (0..stage.ticks_in(0.4)).for_each(|_| _ = go(stage, hero, X * stage.speed * stage.dt));
            assert_near(stage.at(hero).y, if climbs { SKIN } else { -below }, 2.0 * MM);
            stage.world.destroy_character(hero).unwrap();
        }
    });
}

#[test]
fn whatever_is_in_the_way_up_is_a_ceiling_and_across_a_wall() {
    moves().rates(&[60]).each(|stage| {
        for degrees in [20.0, 70.0] {
            let roof = stage.turned_block(Y * 3.0, v(20.0, 0.1, 5.0), turn(Z, -degrees));
            for (way, flag) in [(Y, STATE_ON_CEILING), (X, STATE_ON_WALL)] {
                let hero = spawn(stage, -X * 0.2, 0);
                go(stage, hero, way * 5.0);
                assert_eq!(stage.see(hero).state.flags & (STATE_ON_CEILING | STATE_ON_WALL), flag, "{degrees}°");
                stage.world.destroy_character(hero).unwrap();
            }
            stage.world.destroy_collider(roof).unwrap();
        }
    });
}

#[test]
fn a_steep_platform_carries_what_rests_on_it() {
    moves().each(|stage| {
        let (tilt, velocity) = (turn(Z, 60.0), v(3.0, -2.0, 1.0));
        let platform = stage.turned_block(ZERO, v(5.0, 0.1, 5.0), tilt);
        let hero = spawn(stage, Y * 2.0, 0);
        go(stage, hero, -Y * 5.0);
        let start = stage.at(hero);
        drive(
            stage,
            platform,
            0.5,
            |time| (velocity * time, tilt),
            |stage, time| {
                assert_at(stage.at(hero), start + velocity * time, MM);
                assert!(stage.see(hero).grounded);
            },
        );
    });
}

#[test]
fn the_ledge_guard_holds_and_ice_still_slides() {
    moves().each(|stage| {
        stage.prism(&[(-4.0, -6.0), (4.0, -6.0), (0.0, 0.0), (-4.0, 0.0)], 5.0);
        let (guarded, skater) =
            (spawn(stage, -X, CHARACTER_LEDGE_GUARD), spawn(stage, v(1.0, 0.0, 2.0), CHARACTER_SLIDE_ON_SLOPES));
        stage.walk(guarded, X * stage.speed);
        stage.wait(2.0);
        assert!(stage.see(guarded).grounded);
        assert_between(stage.at(guarded).x, 0.0, 0.2);
        assert!(stage.at(skater).y < -4.0);
    });
}

#[test]
fn a_tick_is_not_affected() {
    runs().by(Drive::Tick).each(|stage| {
        stage.slope(50.0, 40.0);
        let heroes = [(0, -Z), (CHARACTER_MOVE_IN_PASSES, Z)]
            .map(|(flags, side)| stage.spawn_with(Y * 2.0 + side, |desc| desc.flags = flags));
        stage.wait(1.5);
        assert!(stage.see(heroes[1]).has(STATE_SLIDING));
        assert_at(stage.at(heroes[1]), stage.at(heroes[0]) + Z * 2.0, MM);
    });
}
