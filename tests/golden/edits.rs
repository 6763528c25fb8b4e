//! Triggers, one-way floors and exceptions, in a world that is changed as it runs.

use super::*;

pub const PART: Part = Part { build, direct };

const ROAMERS: u64 = 12;
const GATE: u64 = 4;
const CRATE: u64 = 5;
const VISITOR: u64 = 20;

fn build(plan: &mut Plan) {
    plan.collider(1, Shape::sphere(2.0).unwrap(), DVec3::ZERO, |desc| desc.flags = COLLIDER_TRIGGER);
    plan.collider(2, cuboid(0.01, 2.0, 5.0), v(2.5, 0.0, 0.0), |desc| desc.flags = COLLIDER_TRIGGER);
    plan.collider(3, cuboid(2.0, 0.05, 2.0), v(-2.0, 0.4, -2.0), |desc| desc.flags = COLLIDER_ONE_WAY);
    plan.collider(GATE, cuboid(3.0, 1.0, 0.1), v(0.0, 0.8, 1.5), |_| ());
    for key in 1..=ROAMERS {
        plan.character(key, v((key % 4) as f64 * 2.0 - 3.0, 0.0, (key / 4) as f64 * 2.0 - 3.5), |_| ());
    }
}

fn direct(site: &mut Site) {
    (1..=ROAMERS).for_each(|key| site.roam(key, 4.0));
    let (first, second, gate) = (site.character(1), site.character(2), site.collider(GATE));
    match site.tick % 120 {
        0 => site.world.ignore_collider(first, gate, site.tick != 120).unwrap(),
        5 => site.world.ignore_character(first, second, site.tick != 125).unwrap(),
        10 => site.create_collider(CRATE, &cuboid(1.0, 0.12, 1.0), site.at(3).with_y(-0.1), |_| ()),
        20 => site.create_character(VISITOR, site.at(4), |_| ()),
        30 => site.world.set_collider_enabled(gate, false).unwrap(),
        40 => site.world.add_impulse(second, Vec3::new(200.0, 400.0, 0.0)).unwrap(),
        50 => site.world.teleport(first, site.place(v(0.0, 2.0, 0.0))).unwrap(),
        60 => site.world.set_collider_enabled(gate, true).unwrap(),
        70 => site.world.destroy_collider(site.collider(CRATE)).unwrap(),
        80 => site.world.set_velocity(site.character(VISITOR), Vec3::new(-30.0, 1.0, 0.0)).unwrap(),
        81..90 => site.world.tick_character(site.character(VISITOR), 0.5 * DT).unwrap(),
        100 => site.world.destroy_character(site.character(VISITOR)).unwrap(),
        110 => _ = site.world.snap_to_ground(first).unwrap(),
        _ => {}
    }
}
