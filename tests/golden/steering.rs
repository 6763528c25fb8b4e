//! Players with feelers, and agents with every kind of goal, among pillars and crates.

use super::*;

pub const PART: Part = Part { build, direct };

const CAST: u64 = 24;

fn build(plan: &mut Plan) {
    for key in 1..=16 {
        let shape = if key % 2 == 0 { Shape::cylinder(0.5, 3.0).unwrap() } else { cuboid(1.0, 1.5, 0.3) };
        let at = v(14.0 * noise(key, 1) - 7.0, 1.0, 14.0 * noise(key, 2) - 7.0);
        plan.collider(key, shape, at, move |desc| desc.rotation = rotation(DVec3::Y, key as f64));
    }
    for key in 1..=CAST {
        plan.character(key, v(0.8 * key as f64 - 10.0, 0.0, if key % 2 == 0 { 9.0 } else { -9.0 }), |_| ());
    }
}

fn direct(site: &mut Site) {
    for key in 1..=CAST {
        let character = site.character(key);
        if site.tick == 0 {
            let mut desc = SteeringDesc::default();
            (desc.speed, desc.speed_gain) = (2.0 + 0.2 * key as f32, 0.5);
            desc.feeler_mode = if key % 4 == 0 { FEELERS_RAYS } else { FEELERS_SMOOTH };
            desc.avoid_mode = if key % 7 == 0 { AVOID_SINGLE_CAST } else { AVOID_PLANNED };
            site.world.set_steering(character, Some(&desc)).unwrap();
        }
        let across = site.place(v(10.0 - 0.8 * key as f64, 0.0, if key % 2 == 0 { -9.0 } else { 9.0 }));
        let other = site.character(key % CAST + 1);
        match (key % 6, site.tick) {
            (0, _) => site.roam(key, 6.0),
            (1, 0) => site.world.set_goal(character, &Goal::at(GOAL_ARRIVE, across)).unwrap(),
            (2, 0) => site.world.set_goal(character, &Goal::of(GOAL_SEEK, other)).unwrap(),
            (3, 0) => site.world.set_path(character, &[site.place(DVec3::ZERO), across], PATH_LOOP).unwrap(),
            (4, 0) => site.world.set_goal(character, &Goal::at(GOAL_SEEK, across)).unwrap(),
            (4, 150) => site.world.set_goal(character, &Goal::of(GOAL_FLEE, other)).unwrap(),
            (5, _) => _ = site.world.move_character(character, vector(v(0.0, -0.05, 0.06)), DT).unwrap(),
            _ => {}
        }
    }
}
