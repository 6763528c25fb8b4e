//! Heightfields that are rewritten, and that are solid underneath.

use super::*;

/// Samples along a side. It spans several chunks, and ends within one.
const SIDE: u32 = 150;

fn field(stage: &mut Stage, flags: u32, heights: &[f32]) -> Collider {
    let mut desc = HeightfieldDesc::default();
    (desc.flags, desc.columns, desc.rows) = (flags, SIDE, SIDE);
    stage.add(&Shape::heightfield(&desc, heights, &[]).unwrap(), v(-64.0, 0.0, -64.0), LEVEL, |_| ())
}

fn flat() -> Vec<f32> {
    vec![0.0; (SIDE * SIDE) as usize]
}

#[test]
fn a_rewritten_heightfield_is_as_one_that_was_built_so() {
    for [column, row, columns, rows] in
        [[0, 0, 1, 1], [60, 63, 9, 3], [64, 64, 1, 1], [140, 100, 10, 50], [0, 0, SIDE, SIDE]]
    {
        let (mut edited, mut built, mut all) = (Stage::new(Setup::default()), Stage::new(Setup::default()), flat());
        let heights: Vec<f32> = (0..columns * rows).map(|at| 0.1 + (at % 7) as f32 * 0.05).collect();
        for (&height, at) in heights.iter().zip(0..) {
            all[((row + at / columns) * SIDE + column + at % columns) as usize] = height;
        }
        let (ground, mut snapshot) = (field(&mut edited, 0, &flat()), Snapshot::default());
        field(&mut built, 0, &all);
        let before = (edited.world.hash(), edited.world.level_hash());
        edited.world.save(&mut snapshot);
        edited.world.set_heights(ground, [column, row], [columns, rows], &heights).unwrap();
        assert_eq!(edited.world.level_hash(), built.world.level_hash());
        let walked = [&mut edited, &mut built].map(|stage| {
            let it = stage.spawn(v(-6.0, 0.5, -1.0));
            stage.walk(it, v(4.0, 0.0, 0.5));
            stage.wait(3.0);
            stage.world.hash()
        });
        assert_eq!(walked[0], walked[1]);
        edited.world.restore(&snapshot).unwrap();
        assert_eq!((edited.world.hash(), edited.world.level_hash()), before);
    }
}

#[test]
fn raising_solid_ground_lifts_whoever_stands_there_and_lowering_drops_them() {
    for rise in [0.2, 1.5, 40.0] {
        runs().made_of(MadeOf::Solids).each(|stage| {
            let ground = field(stage, HEIGHTFIELD_SOLID, &flat());
            let all = [stage.spawn(v(0.3, 0.0, 3.6)), stage.spawn_body(&car(), ZERO, |_| ())];
            stage.wait(0.1);
            for height in [rise, 0.0] {
                let before = all.map(|it| stage.at(it));
                stage.world.set_heights(ground, [54, 54], [20, 20], &[height as f32; 400]).unwrap();
                stage.wait(if height > 0.0 { stage.dt } else { 3.5 });
                for (it, before) in all.into_iter().zip(before) {
                    assert_at(stage.at(it), before.with_y(height + SKIN), MM);
                    assert_at(stage.see(it).velocity, ZERO, MM);
                }
            }
        });
    }
}

#[test]
fn a_rewrite_wakes_the_bodies_on_it() {
    let mut stage = Stage::new(Setup::default());
    let (ground, mut desc) = (field(&mut stage, 0, &flat()), BodyDesc::default());
    (desc.flags, desc.position) = (BODY_SIMULATED, stage.place(Y * 0.4));
    let part = stage.turned_block(Y * 0.4, DVec3::splat(0.4), LEVEL);
    let body = stage.world.create_body(&desc, &[part]).unwrap();
    stage.wait(2.0);
    stage.world.set_heights(ground, [60, 60], [9, 9], &[-1.0; 81]).unwrap();
    stage.wait(2.0);
    assert_near(stage.world.body_state(body).unwrap().position.y, -0.6, 0.02);
}

#[test]
fn a_bad_rewrite_is_refused_with_its_cause() {
    let mut stage = Stage::new(Setup::default());
    let (ground, floor) = (field(&mut stage, 0, &flat()), stage.floor());
    let before = stage.world.hash();
    for (collider, first, size, heights, cause) in [
        (floor, [0, 0], [1, 1], &[0.0][..], "not a heightfield"),
        (ground, [SIDE, 0], [1, 1], &[0.0], "column is 150"),
        (ground, [0, 149], [1, 2], &[0.0; 2], "rows is 2"),
        (ground, [0, 0], [2, 2], &[0.0; 3], "height_count is 3"),
        (ground, [0, 0], [2, 1], &[1.0, f32::NAN], "heights[1]"),
    ] {
        let error = stage.world.set_heights(collider, first, size, heights).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(stage.world.hash(), before);
}

#[test]
fn raised_ground_lifts_a_stilt_that_stands_on_a_seam() {
    for (flags, aside) in [(0, 0.0), (0, 0.02), (HEIGHTFIELD_SOLID, 0.0), (HEIGHTFIELD_SOLID, 0.005)] {
        runs().made_of(MadeOf::Solids).each(|stage| {
            let ground = field(stage, flags, &flat());
            let it = stage.spawn_body(&on_stilts(&[0.0]), v(aside, 0.0, 0.3), |_| ());
            stage.wait(0.1);
            stage.world.set_heights(ground, [54, 54], [20, 20], &[0.05; 400]).unwrap();
            stage.tick();
            assert_at(stage.at(it), v(aside, 0.05 + SKIN, 0.3), MM);
        });
    }
}
