//! Simulated props of every shape on a mesh, a body that the host moves, pushers, force drive and the step lift.

use super::*;

pub const PART: Part = Part { build, direct };

const RAFT: u64 = 1;
const PROPS: std::ops::Range<u64> = 10..20;
const CHARACTERS: std::ops::Range<u64> = 1..7;

/// `offsets` are those of its colliders, whose keys are 100 apart.
fn add_body(plan: &mut Plan, key: u64, shape: Shape, at: DVec3, offsets: &'static [DVec3], flags: u32) {
    plan.add(move |site| {
        let part = |(index, offset): (u64, &DVec3)| {
            site.create_collider(key + 100 * index, &shape, at + *offset, |_| ());
            site.collider(key + 100 * index)
        };
        let colliders: Vec<Collider> = (0..).zip(offsets).map(part).collect();
        let mut desc = BodyDesc::default();
        (desc.key, desc.flags, desc.position) = (site.key(key), flags, site.place(at));
        (desc.mass, desc.restitution) = (2.0 * key as f32, 0.1 * (key % 3) as f32);
        site.world.create_body(&desc, &colliders).unwrap();
    });
}

fn build(plan: &mut Plan) {
    let pebble: Vec<Vec3> = (0..20).map(|point| [1, 2, 3].map(|axis| noise(point, axis) as f32 - 0.5).into()).collect();
    let shapes = [
        cuboid(0.4, 0.3, 0.5),
        Shape::sphere(0.35).unwrap(),
        Shape::capsule(0.2, 0.9).unwrap(),
        Shape::cylinder(0.3, 0.8).unwrap(),
        Shape::hull(&pebble).unwrap(),
    ];
    const ALONE: &[DVec3] = &[DVec3::ZERO];
    const PAIR: &[DVec3] = &[DVec3::ZERO, v(0.3, 0.3, 0.2)];
    for key in PROPS {
        let at = v((key % 4) as f64 * 1.2 - 2.0, 1.0 + (key - PROPS.start) as f64 * 0.4, (key % 3) as f64 - 1.0);
        add_body(plan, key, shapes[key as usize % 5].clone(), at, if key < 17 { ALONE } else { PAIR }, BODY_SIMULATED);
    }
    add_body(plan, 20, cuboid(0.3, 0.3, 0.3), v(20.0, 0.2, 0.0), ALONE, BODY_SIMULATED);
    add_body(plan, RAFT, cuboid(1.0, 0.1, 1.0), v(0.0, 0.0, 4.0), ALONE, BODY_STEPPABLE);

    let mound = [v(-3.0, -0.2, -3.0), v(-3.0, -0.2, 2.0), v(3.0, -0.2, 2.0), v(3.0, -0.2, -3.0), v(0.0, 0.2, 0.0)];
    let mound = Shape::mesh(&mound.map(vector), &[0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4]).unwrap();
    plan.collider(2, mound, DVec3::ZERO, |_| ());
    for step in 0..3 {
        plan.collider(
            3 + step,
            cuboid(1.0, 0.1, 4.0),
            v(4.2 + 0.3 * step as f64, 0.2 * step as f64 - 0.1, 0.0),
            |_| (),
        );
    }
    for key in CHARACTERS {
        let flags = if key % 2 == 0 { CHARACTER_FORCE_DRIVEN } else { CHARACTER_PUSH_BODIES };
        plan.character(key, v(key as f64 - 4.0, 0.3, 3.5), move |desc| {
            (desc.flags, desc.step_mode) = (flags, STEP_LIFT)
        });
    }
}

fn direct(site: &mut Site) {
    let [raft, prop, sleeper] =
        [RAFT, PROPS.start, 20].map(|key| site.world.body_of(site.collider(key)).unwrap().unwrap());
    let seconds = site.seconds();
    let mut state = BodyState::new(site.place(v(libm::sin(seconds), 0.0, 4.0)), rotation(DVec3::Y, seconds));
    (state.velocity.x, state.angular_velocity.y) = (libm::cos(seconds) as f32, 1.0);
    site.world.set_body_state(raft, &state, DT).unwrap();
    if site.tick % 120 == 100 {
        for body in [prop, sleeper] {
            let mut point = site.world.body_state(body).unwrap().position;
            point.y += 0.2;
            site.world.add_body_impulse(body, vector(v(30.0, 60.0, 0.0)), point).unwrap();
        }
    }
    if site.tick.is_multiple_of(7) {
        site.world.poll_body_impulses().for_each(drop);
    }
    CHARACTERS.for_each(|key| site.roam(key, 5.0));
}
