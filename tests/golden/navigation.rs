//! A mesh that is baked in slices while a chase goes on over it: round a wall, onto a crate, and past a door that shuts.

use super::*;

pub const PART: Part = Part { build, direct };

const DOOR: u64 = 6;
/// Late enough that the recording sees all of the baking.
const FIRST_TICK: u32 = 50;

fn build(plan: &mut Plan) {
    plan.collider(1, cuboid(0.1, 1.5, 2.0), v(0.0, 1.5, -2.5), |_| ());
    plan.collider(2, cuboid(0.1, 1.5, 1.0), v(0.0, 1.5, 1.7), |desc| desc.rotation = rotation(DVec3::Y, 0.1));
    plan.collider(3, cuboid(1.0, 0.4, 1.0), v(3.0, 0.4, -2.0), |_| ());
    plan.collider(4, Shape::sphere(0.7).unwrap(), v(-2.0, 0.1, 1.0), |_| ());
    plan.collider(5, cuboid(1.5, 0.1, 1.0), v(2.5, 0.2, 2.5), |desc| desc.rotation = rotation(DVec3::Z, 0.3));
    plan.collider(DOOR, cuboid(0.1, 1.5, 0.6), v(0.0, 1.5, 0.1), |desc| desc.flags = COLLIDER_DISABLED);
    for key in 1..=5 {
        plan.character(key, v(-1.0 - 0.6 * key as f64, 0.0, -2.0 * noise(key, 0)), |_| ());
    }
}

fn direct(site: &mut Site) {
    site.world.set_collider_enabled(site.collider(DOOR), site.tick >= 170).unwrap();
    if site.tick == FIRST_TICK {
        let mut desc = NavmeshDesc::default();
        (desc.bounds_min, desc.bounds_max) = (site.place(v(-5.0, -1.0, -4.0)), site.place(v(5.0, 2.0, 4.5)));
        let mesh = site.world.create_navmesh(&desc).unwrap();
        for key in 1..=5 {
            let goal = match key {
                1 => Goal::at(GOAL_ARRIVE, site.place(v(3.3, 0.8, -2.3))),
                5 => Goal::of(GOAL_FLEE, site.character(1)),
                _ => Goal::of(GOAL_SEEK, site.character(1)),
            };
            site.world.set_navmesh(site.character(key), mesh).unwrap();
            site.world.set_goal(site.character(key), &goal).unwrap();
        }
    }
    if site.tick >= FIRST_TICK {
        site.world.update_navmesh(site.world.navmesh(site.character(1)).unwrap(), 1000).unwrap();
    }
    assert!(site.tick + 1 < TICKS || site.at(1).y > 0.7, "the runner is on the crate");
}
