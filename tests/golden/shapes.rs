//! Shapes that turn among obstacles and one another, a mount with riders, and ground that is rewritten.

use super::*;
use foothold::Part as Piece;

pub const PART: Part = Part { build, direct };

const GROUND: u64 = 1;
const DISC: u64 = 2;
const ROAMERS: u64 = 12;
const MOUNT: u64 = 20;
const RIDER: u64 = 21;
const FLYER: u64 = 22;
const SIDE: u32 = 70;
const FLAGS: [u32; 4] = [0, CHARACTER_LEDGE_GUARD, CHARACTER_SHOVE, CHARACTER_FORCE_DRIVEN];

fn shape(kind: u64) -> Compound {
    let lying = Piece::capsule(0.3, 1.4).rotated(rotation(DVec3::X, 1.57));
    let points: Vec<Vec3> = (0..12).map(|at| vector(v(noise(at, 1) - 0.5, noise(at, 2), noise(at, 3) - 0.5))).collect();
    let stilt = |z| Piece::stilt(0.6).at(vector(v(0.0, 0.6, z)));
    match kind % 5 {
        0 => Compound::new(&[Piece::cuboid(vector(v(0.8, 0.4, 1.4))).at(vector(DVec3::Y * 0.4))], &[]),
        1 => Compound::new(&[Piece::cylinder(0.4, 1.6).at(vector(DVec3::Y * 0.8))], &[]),
        2 => Compound::new(&[lying.at(vector(DVec3::Y * 0.3))], &[]),
        3 => Compound::new(&[Piece::hull(12)], &points),
        _ => Compound::new(
            &[
                lying.at(vector(DVec3::Y * 0.9)),
                stilt(0.4),
                stilt(-0.4),
                Piece::sphere(0.2).at(vector(v(0.0, 1.3, 0.8))),
            ],
            &[],
        ),
    }
    .unwrap()
}

fn add_body(plan: &mut Plan, key: u64, at: DVec3, flags: u32) {
    plan.add(move |site| {
        site.create_character(key, at, |desc| (desc.flags, desc.turn_speed_degrees) = (flags, 200.0));
        site.world.set_shape(site.character(key), Some(&shape(key)), SHAPE_FORCED).unwrap();
    });
}

fn build(plan: &mut Plan) {
    let mut grid = HeightfieldDesc::default();
    (grid.flags, grid.columns, grid.rows, grid.spacing_x, grid.spacing_z) = (HEIGHTFIELD_SOLID, SIDE, SIDE, 0.6, 0.6);
    let heights: Vec<f32> = (0..u64::from(SIDE * SIDE)).map(|at| 0.15 * noise(at, 4) as f32).collect();
    plan.collider(GROUND, Shape::heightfield(&grid, &heights, &[]).unwrap(), v(-21.0, 0.0, -21.0), |_| ());
    plan.collider(DISC, Shape::cylinder(2.0, 0.4).unwrap(), v(4.0, 0.15, 4.0), |_| ());
    for key in 3..9 {
        let at = v(14.0 * noise(key, 5) - 7.0, 0.0, 14.0 * noise(key, 6) - 7.0);
        plan.collider(key, cuboid(0.7, 0.15 * key as f64 - 0.2, 0.4), at, move |desc| {
            desc.rotation = rotation(DVec3::Y, key as f64)
        });
    }
    for key in 1..=ROAMERS {
        add_body(
            plan,
            key,
            v((key % 4) as f64 * 3.5 - 5.0, 1.3, (key / 4) as f64 * 3.5 - 5.0),
            FLAGS[key as usize % 4],
        );
    }
    add_body(plan, MOUNT, v(-9.0, 0.3, 0.0), CHARACTER_CARRY_RIDERS);
    plan.character(RIDER, v(-9.0, 1.2, 0.5), |_| ());
    plan.character(FLYER, v(4.0, 3.0, 5.0), |desc| desc.flags = CHARACTER_FLYING);
}

fn direct(site: &mut Site) {
    (1..=ROAMERS).chain([MOUNT]).for_each(|key| site.roam(key, 7.0));
    site.walk(RIDER, DVec3::ZERO, site.tick % 150 > 120);
    let pose = Pose::new(site.place(v(4.0, 0.15, 4.0)), rotation(DVec3::Y, site.seconds()));
    site.world.set_pose(site.collider(DISC), &pose, DT).unwrap();
    if site.tick == 10 {
        site.world.attach(site.character(FLYER), site.collider(DISC)).unwrap();
    }
    if site.tick % 20 != 19 {
        return;
    }
    let draw = |which| noise(site.tick.into(), which);
    let (corner, height, way) =
        ([1, 2].map(|which| 25 + (16.0 * draw(which)) as u32), draw(3) as f32, v(draw(4) - 0.5, 0.0, 0.3));
    let (key, mut hits) = (1 + u64::from(site.tick / 20) % ROAMERS, Vec::new());
    site.world.set_heights(site.collider(GROUND), corner, [4, 3], &[0.6 * height; 12]).unwrap();
    site.world.turn(site.character(key), vector(way)).unwrap();
    _ = site.world.set_shape(site.character(key), Some(&shape(key + u64::from(site.tick))), 0);

    let (pose, filter) = (Pose::new(site.place(v(0.0, 0.6, -8.0)), rotation(way, 1.0)), QueryFilter::default());
    site.world.cast_shape_all(&shape(key), &pose, vector(way * 40.0), &filter, |hit| hits.push(hit)).unwrap();
    site.world
        .overlap_shape(&shape(key), &Pose::new(site.place(way * 9.0), pose.rotation), &filter, |hit| hits.push(hit))
        .unwrap();
    hits.into_iter().for_each(|hit| site.observe(hit));
}
