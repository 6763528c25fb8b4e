//! A seeker crosses random fields of obstacles, with each kind of avoidance.

use super::*;

const FIELDS: u64 = 200;
const LENGTH: f64 = 40.0;

/// Forty pillars, crates and walls on 34 by 20 m. They may overlap, and so form corners and narrow gaps.
pub(super) fn scatter(stage: &mut Stage, dice: &mut Dice) {
    stage.floor();
    for index in 0..40 {
        let (x, z, size) = (dice.between(3.0, LENGTH - 3.0), dice.between(-10.0, 10.0), dice.between(0.3, 1.0));
        let rotation = turn(Y, dice.between(0.0, 180.0));
        match index % 5 {
            0 | 1 => stage.pillar(x, z, size),
            2 | 3 => stage.turned_block(v(x, 1.0, z), v(size, 1.0, dice.between(0.3, 1.0)), rotation),
            _ => stage.turned_block(v(x, 1.0, z), v(1.0 + size, 1.0, 0.15), rotation),
        };
    }
}

/// In how many fields it reached the target within three times the straight run, and its collisions in all.
fn cross(speed: f64, avoid_mode: u32) -> (u64, u32) {
    let (mut reached, mut collisions) = (0, 0);
    for seed in 0..FIELDS {
        let made_of = if seed % 2 == 0 { MadeOf::Solids } else { MadeOf::Triangles };
        let (mut stage, mut dice) = (Stage::new(Setup { speed, made_of, ..Setup::default() }), Dice(seed));
        scatter(&mut stage, &mut dice);
        let seeker = stage.agent(v(0.0, 0.0, dice.between(-5.0, 5.0)));
        stage.steer(seeker, |desc| desc.avoid_mode = avoid_mode);
        stage.send(seeker, GOAL_SEEK, v(LENGTH, 0.0, dice.between(-5.0, 5.0)));
        let arrived = (0..stage.ticks_in(3.0 * LENGTH / speed)).any(|_| {
            stage.tick();
            stage.has_arrived(seeker)
        });
        reached += u64::from(arrived);
        collisions += stage.steering(seeker).collisions;
    }
    (reached, collisions)
}

fn compare(speed: f64) {
    let [plain, single, planned] = [AVOID_OFF, AVOID_SINGLE_CAST, AVOID_PLANNED].map(|mode| cross(speed, mode));
    println!(
        "{speed} m/s, (reached of {FIELDS}, collisions): plain {plain:?}, single cast {single:?}, planned {planned:?}"
    );
    assert!(plain.1 > FIELDS as u32, "the fields must be in plain seek's way");
    assert!(
        plain.0 < single.0 && single.0 < planned.0,
        "a single cast must reach more than none, and fewer than a plan"
    );
    assert!(planned.0 * 100 >= FIELDS * 99, "reached {}", planned.0);
    assert!(planned.1 * 10 <= plain.1, "{} collisions against {}", planned.1, plain.1);
}

#[test]
fn a_walking_seeker_crosses_random_fields() {
    compare(3.0);
}

#[test]
fn a_sprinting_seeker_crosses_random_fields() {
    compare(12.0);
}
