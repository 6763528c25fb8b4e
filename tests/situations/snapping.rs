//! `STRICT_SNAP`: the ground takes a character only so far below its course.

use crate::fixture::*;

fn strict(stage: &mut Stage, on: DVec3, snap: f32) -> Character {
    stage.spawn_with(on, |desc| (desc.flags, desc.snap_distance) = (desc.flags | CHARACTER_STRICT_SNAP, snap))
}

fn go(stage: &mut Stage, hero: Character, by: DVec3) -> DVec3 {
    let from = stage.at(hero);
    stage.world.move_character(hero, stage.vector(by), stage.dt as f32).unwrap();
    stage.at(hero) - from
}

#[test]
fn a_slope_is_followed_only_as_far_as_the_snap_and_the_press_reach() {
    runs().rates(&[60]).by(Drive::Move).each(|stage| {
        stage.slope(30.0, 20.0);
        // Lengths of one stride and of several.
        for (length, snap, press) in [0.02, 0.1, 0.25, 1.0].into_iter().flat_map(|length| {
            [(0.0, 0.0), (0.1, 0.0), (0.1, 0.05), (0.0, 0.2), (0.3, 0.3)].map(|(snap, press)| (length, snap, press))
        }) {
            let hero = strict(stage, on_slope(30.0, 10.0), snap as f32);
            let (moved, drop) = (go(stage, hero, v(-length, -press, 0.0)), length * tan(30.0));
            let follows = drop <= snap + press;
            assert_eq!(stage.see(hero).grounded, follows, "{length} m, with {snap} and {press}");
            assert_at(moved, v(-length, if follows { -drop } else { -press }, 0.0), MM);
            stage.world.destroy_character(hero).unwrap();
        }
    });
}

#[test]
fn a_level_dash_clears_a_gap_from_any_start() {
    runs().speeds(&[8.0, 12.0, 20.0, 45.0]).by(Drive::Move).each(|stage| {
        stage.block(v(-4.0, -1.0, -2.0), v(0.0, 0.0, 2.0));
        stage.block(v(4.0, -1.0, -2.0), v(20.0, 0.0, 2.0));
        let length = stage.speed * stage.dt;
        for (start, snap) in (0..10).flat_map(|start| [(start, 0.0), (start, 0.1), (start, 0.3)]) {
            let hero = strict(stage, X * (-1.0 - 0.1 * length * f64::from(start)), snap);
            for _ in 0..(7.0 / length) as u32 + 1 {
                assert_between(go(stage, hero, X * length).y, -f64::from(snap) - 2.0 * MM, 0.3);
            }
            assert_between(stage.at(hero).x, 4.5, 8.0);
            stage.world.destroy_character(hero).unwrap();
        }
    });
}

#[test]
fn a_move_over_a_slot_ends_on_the_ground_beyond() {
    runs().rates(&[60]).by(Drive::Move).each(|stage| {
        stage.block(v(-4.0, -1.0, -2.0), v(0.0, 0.0, 2.0));
        stage.block(v(1.0, -1.0, -2.0), v(5.0, -0.05, 2.0));
        let hero = strict(stage, -X, 0.1);
        assert_at(go(stage, hero, X * 3.0), v(3.0, -0.05, 0.0), MM);
        assert!(stage.see(hero).grounded);
    });
}

#[test]
fn a_fall_that_meets_a_slope_on_its_way_down_it_lands() {
    runs().rates(&[60]).by(Drive::Move).each(|stage| {
        stage.slope(30.0, 20.0);
        let hero = strict(stage, on_slope(30.0, 10.0) + Y * 0.02, 0.0);
        assert_near(go(stage, hero, v(-0.1, -0.1, 0.0)).y, -0.02 - 0.1 * tan(30.0), 2.0 * MM);
        assert!(stage.see(hero).grounded);
    });
}
