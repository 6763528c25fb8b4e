//! Water.

use super::*;

/// From its feet to the surface as it floats.
const FLOATING: f64 = 0.75 * HEIGHT;

/// Water from x = -20 to 20 with its surface at y = 0, over a floor this far down.
fn lake(stage: &mut Stage, depth: f64) -> Collider {
    stage.block(v(-50.0, -depth - 1.0, -50.0), v(50.0, -depth, 50.0));
    stage.flagged_block(v(-20.0, -depth, -20.0), v(20.0, 0.0, 20.0), COLLIDER_WATER)
}

fn swimmer(stage: &mut Stage, x: f64) -> Character {
    let hero = stage.athlete(v(x, -FLOATING - 0.1, 0.0), |_| ());
    stage.wait(3.0);
    hero
}

#[test]
fn it_plunges_comes_up_and_floats_with_its_head_out() {
    ticked().each(|stage| {
        let water = lake(stage, 9.0);
        let hero = stage.athlete(Y * 4.0, |_| ());
        stage.until(2.0, |stage| stage.see(hero).has(STATE_UNDERWATER));
        assert_between(stage.peak(hero, 6.0), -FLOATING - MM, -FLOATING + 0.02);
        assert_near(stage.at(hero).y, -FLOATING, MM);
        assert!(stage.see(hero).has(STATE_IN_WATER) && !stage.see(hero).has(STATE_UNDERWATER));
        assert_near(stage.moves(hero).water_depth, FLOATING, MM);
        assert_eq!((stage.moves(hero).hold_collider, stage.modes()), (water, vec![MODE_SWIM]));
    });
}

#[test]
fn it_swims_at_its_speed_dives_by_wish_or_button_and_cannot_swim_out_upwards() {
    ticked().each(|stage| {
        lake(stage, 30.0);
        let hero = swimmer(stage, -15.0);
        for (wish, buttons, velocity) in [
            (X * 5.0, 0, X * 3.0),
            (v(1.0, -2.0, 0.0), 0, v(1.0, -2.0, 0.0)),
            (ZERO, INPUT_CROUCH, Y * -3.0),
            (ZERO, 0, Y),
        ] {
            stage.walk(hero, wish);
            stage.hold(hero, buttons);
            stage.wait(1.5);
            assert_at(stage.see(hero).velocity, velocity, 0.005);
        }
        stage.walk(hero, Y * 3.0);
        assert_between(stage.peak(hero, 6.0), -FLOATING - MM, -FLOATING + 0.05);
        assert_eq!(stage.modes(), [MODE_SWIM]);
    });
}

#[test]
fn a_current_takes_it_along_and_adds_to_its_stroke() {
    ticked().each(|stage| {
        let (water, current) = (lake(stage, 9.0), stage.vector(Z * 1.5));
        stage.change_collider(water, |desc| desc.surface_velocity = current);
        let hero = swimmer(stage, 0.0);
        assert_at(stage.see(hero).moved / stage.dt, Z * 1.5, 0.005);
        stage.walk(hero, X * 2.0);
        stage.wait(2.0);
        assert_at(stage.see(hero).moved / stage.dt, v(2.0, 0.0, 1.5), 0.005);
    });
}

#[test]
fn it_wades_more_slowly_and_without_moves_does_not_notice() {
    ticked().each(|stage| {
        lake(stage, 0.9);
        let (wader, plain) = (stage.athlete(Y * -0.9, |_| ()), stage.spawn(v(0.0, -0.9, 2.0)));
        [wader, plain].into_iter().for_each(|hero| stage.walk(hero, X * 4.0));
        stage.wait(1.0);
        assert_near(stage.see(wader).velocity.x, 4.0 * (1.0 - 0.4 * (0.9 - SKIN) / FLOATING), 0.005);
        assert!(stage.mode(wader) == MODE_WALK && stage.see(wader).has(STATE_IN_WATER));
        assert_near(stage.at(plain).x, 4.0, MM);
    });
}

#[test]
fn a_beach_or_steps_lead_in_and_out_with_one_change_each_way() {
    for has_steps in [false, true] {
        ticked().each(|stage| {
            lake(stage, 3.0);
            if has_steps {
                (0..15)
                    .map(f64::from)
                    .for_each(|step| _ = stage.block(v(0.4 * step - 6.0, -3.0, -5.0), v(30.0, 0.2 * step - 2.8, 5.0)));
            } else {
                stage.prism(&[(-8.0, -3.0), (30.0, -3.0), (30.0, 0.0), (0.0, 0.0)], 5.0);
            }
            let hero = stage.athlete(X, |_| ());
            stage.walk(hero, X * -3.0);
            stage.until(6.0, |stage| stage.at(hero).x < -9.0);
            assert_near(stage.at(hero).y, -FLOATING, 0.02);
            assert_eq!(stage.modes(), [MODE_SWIM]);
            stage.walk(hero, X * 3.0);
            stage.until(7.0, |stage| stage.at(hero).x > 1.0);
            assert_eq!(stage.modes(), [MODE_WALK]);
        });
    }
}

#[test]
fn it_climbs_out_on_a_bank_that_is_low_enough() {
    for (depth, bank, climbs) in [(5.0, 0.3, true), (5.0, 0.78, true), (5.0, 0.85, false), (1.2, 0.4, true)] {
        ticked().each(|stage| {
            lake(stage, depth);
            stage.block(v(2.0, -9.0, -9.0), v(30.0, bank, 9.0));
            let hero = stage.athlete(Y * -FLOATING.min(depth), |_| ());
            stage.wait(2.0);
            stage.walk(hero, X * 3.0);
            stage.wait(3.0);
            assert_near(stage.at(hero).y, if climbs { bank + SKIN } else { -FLOATING }, 3.0 * MM);
        });
    }
}

#[test]
fn jump_leaps_from_the_surface() {
    ticked().each(|stage| {
        lake(stage, 9.0);
        let hero = swimmer(stage, 0.0);
        stage.jump(hero);
        assert_near(stage.peak(hero, 0.8), JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY) - FLOATING, 5.0 * MM);
        stage.wait(3.0);
        assert_eq!(stage.modes(), [MODE_SWIM, MODE_FALL, MODE_SWIM]);
    });
}

#[test]
fn volumes_side_by_side_and_on_top_of_one_another_are_one_pool() {
    ticked().each(|stage| {
        for (x, z) in [(-10.0, -5.0), (-10.0, 0.0), (0.0, -5.0), (0.0, 0.0)] {
            for (low, high) in [(-9.0, -3.0), (-3.0, -0.3), (-0.3, 0.0)] {
                stage.flagged_block(v(x, low, z), v(x + 10.0, high, z + 5.0), COLLIDER_WATER);
            }
        }
        let hero = stage.athlete(v(-9.0, -6.0, 0.0), |_| ());
        stage.walk(hero, X * 2.0);
        stage.wait(8.0);
        assert_at(stage.at(hero), v(-9.0 + 2.0 * (8.0 - 1.0 / 6.0), -FLOATING, 0.0), 5.0 * MM);
        assert_eq!(stage.modes(), [MODE_SWIM]);
    });
}

#[test]
fn a_plane_a_sheet_and_a_ball_can_be_water_and_none_blocks_a_query() {
    let sheet = mesh_shape(&[v(-9.0, 0.0, -9.0), v(-9.0, 0.0, 9.0), v(20.0, 0.0, 0.0)], &[0, 1, 2]);
    for (shape, y) in [(Shape::plane(), 0.0), (sheet, 0.0), (Shape::sphere(5.0).unwrap(), -5.0)] {
        ticked().made_of(MadeOf::Solids).each(|stage| {
            stage.add(&shape, Y * y, LEVEL, |desc| desc.flags = COLLIDER_WATER);
            let hero = stage.athlete(Y, |_| ());
            stage.wait(6.0);
            assert_near(stage.at(hero).y, -FLOATING, MM);
            let (from, down) = (stage.place(v(1.0, 3.0, 0.0)), stage.vector(Y * -9.0));
            assert!(stage.world.cast_ray(from, down, &QueryFilter::default()).unwrap().is_none());
        });
    }
}

#[test]
fn a_flood_lifts_one_that_stood_at_rest() {
    ticked().each(|stage| {
        stage.floor();
        let water = stage.flagged_block(v(-9.0, -12.0, -9.0), v(9.0, -2.0, 9.0), COLLIDER_WATER);
        let hero = stage.athlete(ZERO, |_| ());
        drive(stage, water, 10.0, |time| (Y * (0.5 * time - 7.0), LEVEL), |_, _| ());
        assert_near(stage.at(hero).y, 3.0 - FLOATING, 0.01);
    });
}

#[test]
fn a_ladder_leads_out_of_the_water_and_back_into_it() {
    ticked().each(|stage| {
        lake(stage, 9.0);
        stage.block(v(2.1, -9.0, -9.0), v(30.0, 3.0, 9.0));
        stage.flagged_block(v(2.0, -1.0, -0.3), v(2.1, 3.0, 0.3), COLLIDER_LADDER);
        let hero = swimmer(stage, 0.0);
        stage.walk(hero, X * 3.0);
        stage.until_mode(hero, MODE_WALK, 4.0);
        stage.walk(hero, X * -3.0);
        stage.wait(4.0);
        assert_eq!(stage.modes(), [MODE_SWIM, MODE_LADDER, MODE_MANTLE, MODE_WALK, MODE_LADDER, MODE_SWIM]);
    });
}
