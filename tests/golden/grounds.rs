//! Every kind of collider, turned and scaled, with characters roaming over it and queries cast through it.

use super::*;

pub const PART: Part = Part { build, direct };

const WALKERS: u64 = 48;
/// These are moved by the host.
const MOVED: u64 = 6;

fn terrain(flags: u32) -> Shape {
    let mut desc = HeightfieldDesc::default();
    (desc.flags, desc.columns, desc.rows, desc.spacing_z) = (flags, 13, 17, 1.5);
    let heights: Vec<f32> = (0..13 * 17).map(|sample| 0.7 * noise(sample, 1) as f32).collect();
    let holes: Vec<u8> = (0..12 * 16).map(|cell| if cell % 23 == 0 { 1 + cell % 3 } else { 0 }).collect();
    Shape::heightfield(&desc, &heights, &holes).unwrap()
}

fn stairs() -> Shape {
    let corner = |index: u32| v(f64::from(index / 4) * 0.4, f64::from((index + 2) / 4) * 0.2, f64::from(index % 2 * 3));
    let indices: Vec<u32> = (0..20).step_by(2).flat_map(|a| [a, a + 1, a + 2, a + 2, a + 1, a + 3]).collect();
    Shape::mesh(&(0..22).map(corner).map(vector).collect::<Vec<_>>(), &indices).unwrap()
}

fn build(plan: &mut Plan) {
    // It lies under every part's site.
    plan.collider(1, Shape::plane(), v(0.0, -0.2, 0.0), |_| ());
    plan.collider(2, terrain(0), v(-12.0, -0.1, -12.0), |desc| desc.flags = COLLIDER_ONE_SIDED);
    plan.collider(3, terrain(HEIGHTFIELD_FLIP_DIAGONAL), v(12.0, -0.1, -12.0), |desc| desc.scale.x = -1.0);
    let rock: Vec<Vec3> = (0..24).map(|at| vector(v(noise(at, 2), noise(at, 3), noise(at, 4)) * 2.0 - 1.0)).collect();
    let shapes = [
        cuboid(1.0, 0.4, 0.7),
        Shape::sphere(0.9).unwrap(),
        Shape::capsule(0.5, 2.5).unwrap(),
        Shape::cylinder(1.0, 1.0).unwrap(),
        Shape::hull(&rock).unwrap(),
        stairs(),
    ];
    for (key, shape) in (10..46).zip(shapes.iter().cycle()) {
        let draw = move |which| noise(key, which);
        plan.collider(key, shape.clone(), v(20.0 * draw(5) - 10.0, 0.2, 20.0 * draw(6) - 10.0), move |desc| {
            desc.rotation = rotation(v(0.4 * draw(7), 1.0, 0.4 * draw(8)), 6.0 * draw(9));
            desc.scale = vector(v(if key % 5 == 0 { -1.2 } else { 1.0 }, 0.6 + draw(10), 1.0));
            desc.flags = [0, 0, 0, 0, 0, COLLIDER_NEVER_GROUND, COLLIDER_NEVER_STEP][key as usize % 7];
        });
    }
    for key in 1..=WALKERS {
        plan.character(key, v((key % 7) as f64 * 3.0 - 9.0, 2.0, (key / 7) as f64 * 3.0 - 9.0), move |desc| {
            // Half of them pass through one another.
            desc.layers = if key % 2 == 0 { 1 } else { 2 };
            desc.mask = 1;
            desc.radius = 0.25 + 0.2 * noise(key, 11) as f32;
            desc.flags = if key % 3 == 0 { CHARACTER_DEBUG_RAYS } else { 0 };
        });
    }
}

fn direct(site: &mut Site) {
    for key in 1..=WALKERS {
        site.roam(key, 10.0);
    }
    for key in 1..=MOVED {
        let (character, turned) = (site.character(key), site.seconds() + key as f64);
        let fall = f64::from(site.world.state(character).unwrap().velocity.y).min(0.0) - 9.81 * f64::from(DT);
        let velocity = v(3.0 * libm::cos(turned), fall, 3.0 * libm::sin(turned));
        site.world.move_character(character, vector(velocity * f64::from(DT)), DT).unwrap();
    }

    let draw = |which| 2.0 * noise(site.tick.into(), which) - 1.0;
    let (from, filter) = (v(10.0 * draw(20), 3.0, 10.0 * draw(21)), QueryFilter::default());
    let (a, b, low) = (site.place(from), site.place(from + v(0.5, 0.5, 0.0)), site.place(from.with_y(0.5)));
    let way = vector(v(4.0 * draw(22), -5.0, 4.0 * draw(23)));
    let mut hits = Vec::new();
    hits.extend(site.world.cast_ray(a, way, &filter).unwrap());
    hits.extend(site.world.cast_sphere(a, 0.4, way, &filter).unwrap());
    hits.extend(site.world.cast_capsule(a, b, 0.2, way, &filter).unwrap());
    site.world.overlap_capsule(a, low, 1.0, &filter, |hit| hits.push(hit)).unwrap();
    hits.into_iter().for_each(|hit| site.observe(hit));
}
