//! A lift, a turntable, a swinging door, a crusher and conveyors, with riders.

use super::*;

pub const PART: Part = Part { build, direct };

const LIFT: u64 = 1;
const TURNTABLE: u64 = 2;
const DOOR: u64 = 3;
const CRUSHER: u64 = 4;

fn pose(key: u64, seconds: f64) -> (DVec3, Quat) {
    match key {
        LIFT => (v(-5.0, 1.0 - libm::cos(2.0 * seconds), libm::sin(seconds)), rotation(DVec3::X, 0.05 * seconds)),
        TURNTABLE => (v(2.0, -0.1, 0.0), rotation(DVec3::Y, seconds)),
        DOOR => (v(0.0, 1.0, 7.0), rotation(DVec3::Y, -5.0 * seconds)),
        _ => (v(-2.0 * libm::cos(1.5 * seconds), 0.8, -8.0), Quat::default()),
    }
}

fn build(plan: &mut Plan) {
    let shapes =
        [cuboid(2.0, 0.1, 2.0), Shape::cylinder(3.0, 0.2).unwrap(), cuboid(2.0, 1.2, 0.02), cuboid(1.0, 1.0, 1.0)];
    for (key, shape) in (LIFT..).zip(shapes) {
        plan.collider(key, shape, pose(key, 0.0).0, |_| ());
    }
    plan.collider(5, cuboid(0.2, 2.0, 3.0), v(3.5, 1.0, -8.0), |_| ());
    plan.collider(6, cuboid(4.0, 0.1, 1.0), v(9.0, -0.1, 3.0), |desc| desc.surface_velocity.x = -1.5);
    plan.collider(7, cuboid(2.0, 0.1, 2.0), v(8.0, -0.1, -2.0), |desc| desc.surface_angular_velocity.y = 1.0);

    let idlers = [(-5.0, 0.0), (4.0, 0.0), (1.0, 8.0), (2.0, -8.0), (12.0, 3.0), (9.0, -2.0)];
    for (key, (x, z)) in (1..).zip(idlers) {
        plan.character(key, v(x, 0.2, z), |_| ());
    }
    for key in 10..26 {
        let switches = [0, CHARACTER_NO_CARRY, CHARACTER_NO_PUSH_BY_PLATFORMS, CHARACTER_NO_PLATFORM_MOMENTUM];
        let at = v(key as f64 - 17.0, 0.5, if key % 2 == 0 { 1.5 } else { 4.0 });
        plan.character(key, at, move |desc| desc.flags = switches[key as usize % 4]);
    }
}

fn direct(site: &mut Site) {
    let mut poses = [LIFT, TURNTABLE, DOOR, CRUSHER].map(|key| {
        let (at, rotation) = pose(key, site.seconds() + if key == TURNTABLE && site.tick >= 200 { 2.0 } else { 0.0 });
        (site.collider(key), Pose::new(site.place(at), rotation))
    });
    if site.tick == 200 {
        poses[1].1.flags = POSE_TELEPORT;
    }
    site.world.set_poses(poses.into_iter(), DT).unwrap();
    (10..26).for_each(|key| site.roam(key, 7.0));
    site.world.move_character(site.character(2), vector(v(0.0, -0.01, 0.0)), DT).unwrap();
}
