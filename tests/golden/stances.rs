//! Each of a character's settings, on ledges, ramps and walls; and a walk round a planet.

use super::*;
use std::sync::Arc;

pub const PART: Part = Part { build, direct };

const SETTINGS: [fn(&mut CharacterDesc); 14] = [
    |desc| desc.flags = CHARACTER_INSTANT_VELOCITY,
    |desc| desc.flags = CHARACTER_FLYING,
    |desc| desc.flags = CHARACTER_FLAT_FEET,
    |desc| desc.flags = CHARACTER_LEDGE_GUARD,
    |desc| desc.flags = CHARACTER_CONSTANT_SPEED,
    |desc| desc.flags = CHARACTER_SLIDE_ON_SLOPES,
    |desc| desc.flags = CHARACTER_UNCONSTRAINED_VELOCITY,
    |desc| desc.step_mode = STEP_OFF,
    |desc| desc.launch_degrees = 10.0,
    |desc| desc.perch_radius = 0.05,
    |desc| desc.locked_axis = Vec3::new(0.3, 0.0, 1.0),
    |desc| desc.wall_stop_degrees = 31.8,
    |desc| (desc.wall_friction, desc.wall_fall_damping) = (0.5, 4.0),
    |desc| desc.up = Vec3::new(0.1, 1.0, 0.0),
];
const ROAMERS: u64 = 2 * SETTINGS.len() as u64;
const CROUCHER: u64 = 50;
const HOOKED: u64 = 51;
const ASTRONAUT: u64 = 52;
const PLANET: DVec3 = v(0.0, 40.0, 0.0);

fn build(plan: &mut Plan) {
    plan.collider(1, cuboid(3.0, 0.5, 3.0), v(0.0, 0.3, 0.0), |_| ());
    plan.collider(2, cuboid(2.0, 0.1, 2.0), v(-4.6, 0.0, 0.0), |desc| desc.rotation = rotation(DVec3::Z, 0.4));
    plan.collider(3, cuboid(2.0, 0.1, 2.0), v(5.0, 0.5, 0.0), |desc| desc.rotation = rotation(DVec3::Z, 1.0));
    plan.collider(4, cuboid(6.0, 0.1, 1.0), v(0.0, -0.05, 4.5), |_| ());
    plan.collider(5, cuboid(1.0, 0.1, 1.0), v(0.0, 1.2, -12.0), |_| ());
    plan.collider(6, Shape::sphere(5.0).unwrap(), PLANET, |_| ());
    for key in 1..=ROAMERS {
        let at = v((key % 6) as f64 - 2.5, 0.9, (key / 6) as f64 - 2.0);
        plan.character(key, at, move |desc| {
            desc.layers = 2;
            desc.mask = 1;
            SETTINGS[key as usize % SETTINGS.len()](desc);
        });
    }
    plan.character(CROUCHER, v(-3.0, 0.0, -12.0), |_| ());
    plan.character(ASTRONAUT, PLANET + DVec3::Y * 5.1, |_| ());
    plan.add(|site| {
        site.create_character(HOOKED, v(0.0, 0.0, -5.0), |_| ());
        let drag = |projection: &mut Projection, hits: &[Hit]| {
            if hits.last().is_some_and(|hit| hit.flags & HIT_GROUND == 0) {
                projection.velocity.x *= 0.5;
            }
        };
        site.world.set_velocity_callback(site.character(HOOKED), Some(Arc::new(drag))).unwrap();
    });
}

fn direct(site: &mut Site) {
    (1..=ROAMERS).for_each(|key| site.roam(key, 7.0));
    site.walk(HOOKED, v(libm::cos(site.seconds()), 0.0, 2.0), false);

    site.walk(CROUCHER, DVec3::X, false);
    let (radius, height) = if (100..160).contains(&site.tick) { (0.35, 1.0) } else { (0.3, 1.8) };
    site.world.resize(site.character(CROUCHER), radius, height).unwrap();

    let up = (site.at(ASTRONAUT) - PLANET).normalize();
    site.world.set_character_gravity(site.character(ASTRONAUT), vector(up * -9.81)).unwrap();
    site.walk(ASTRONAUT, up.cross(v(0.6, 0.0, 0.8)) * 5.0, site.tick % 120 > 90);
}
