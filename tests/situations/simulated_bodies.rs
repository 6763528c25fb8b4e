//! Bodies that the world's ticks move, alone and among kinematic characters.

use crate::fixture::*;

/// Only ticks advance bodies.
pub fn ticked() -> Runs {
    runs().by(Drive::Tick)
}

pub fn add_body(stage: &mut Stage, shape: &Shape, at: DVec3, mass: f32, change: impl FnOnce(&mut BodyDesc)) -> Body {
    let collider = stage.add(shape, at, DQuat::IDENTITY, |_| ());
    let mut desc = BodyDesc::default();
    (desc.position, desc.rotation) = (stage.place(at), stage.rotation(DQuat::IDENTITY));
    (desc.flags, desc.mass) = (BODY_SIMULATED, mass);
    change(&mut desc);
    stage.world.create_body(&desc, &[collider]).unwrap()
}

/// A cube of 1 m: a box, or a hull where the stage is made of triangles.
pub fn add_crate(stage: &mut Stage, centre: DVec3, mass: f32, change: impl FnOnce(&mut BodyDesc)) -> Body {
    let corners: Vec<Vec3> = (0..8).map(|bits| [0, 1, 2].map(|axis| (bits >> axis & 1) as f32 - 0.5).into()).collect();
    let shape = match stage.setup.made_of {
        MadeOf::Solids => Shape::cuboid(Vec3::new(0.5, 0.5, 0.5)),
        MadeOf::Triangles => Shape::hull(&corners),
    };
    add_body(stage, &shape.unwrap(), centre, mass, change)
}

pub fn body_at(stage: &Stage, body: Body) -> DVec3 {
    stage.local_place(stage.world.body_state(body).unwrap().position)
}

fn is_asleep(stage: &Stage, body: Body) -> bool {
    stage.world.body_state(body).unwrap().flags & BODY_STATE_ASLEEP != 0
}

pub fn throw(stage: &mut Stage, body: Body, velocity: DVec3) {
    let mut state = stage.world.body_state(body).unwrap();
    state.velocity = stage.vector(velocity);
    stage.world.set_body_state(body, &state, 0.0).unwrap();
}

fn pusher(stage: &mut Stage, on: DVec3) -> Character {
    stage.spawn_with(on, |desc| desc.flags = CHARACTER_PUSH_BODIES)
}

#[test]
fn a_body_falls_lands_and_sleeps_until_its_floor_goes_however_far_from_the_origin() {
    for origin in [ZERO, v(3e8, -2e7, 1e8)] {
        ticked().each(|stage| {
            stage.origin = origin;
            let floor = stage.floor();
            let body = add_crate(stage, Y * 3.0, 10.0, |_| ());
            stage.wait(0.5);
            assert_near(body_at(stage, body).y, 3.0 - 0.5 * GRAVITY * 0.25, 0.01);
            stage.until(2.0, |stage| is_asleep(stage, body));
            let rest = body_at(stage, body);
            assert_near(rest.y, 0.5, 1.5 * MM);
            assert_at(rest, Y * 0.5, 0.01);
            stage.wait(0.5);
            assert_eq!(body_at(stage, body), rest);
            stage.world.destroy_collider(floor).unwrap();
            stage.wait(0.5);
            assert_near(body_at(stage, body).y, 0.5 - 0.5 * GRAVITY * 0.25, 0.01);
        });
    }
}

#[test]
fn a_stack_stands_and_falls_asleep() {
    ticked().each(|stage| {
        stage.add(&Shape::plane(), ZERO, DQuat::IDENTITY, |_| ());
        let stack = [0.5, 1.5, 2.5, 3.5, 4.5].map(|y| add_crate(stage, Y * y, 10.0, |_| ()));
        stage.until(3.0, |stage| stack.iter().all(|&body| is_asleep(stage, body)));
        assert_at(body_at(stage, stack[4]), Y * 4.5, 0.02);
    });
}

#[test]
fn a_sliding_crate_is_slowed_by_its_friction_and_not_by_seams() {
    ticked().each(|stage| {
        for x in (-1..12).map(f64::from) {
            stage.block(v(x, -1.0, -1.0), v(x + 1.0, 0.0, 1.0));
        }
        let body = add_crate(stage, Y * 0.5, 10.0, |desc| desc.friction = 0.2);
        throw(stage, body, X * 6.0);
        stage.run(3.5, |stage| assert_near(body_at(stage, body).y, 0.5, 3.0 * MM));
        assert_near(body_at(stage, body).x, 36.0 / (2.0 * 0.2 * GRAVITY), 0.05);
    });
}

#[test]
fn a_ball_bounces_by_its_restitution() {
    ticked().each(|stage| {
        stage.floor();
        let ball = add_body(stage, &Shape::sphere(0.2).unwrap(), Y * 2.2, 1.0, |desc| desc.restitution = 0.5);
        stage.wait(0.7);
        let mut top = 0.0;
        stage.run(0.5, |stage| top = body_at(stage, ball).y.max(top));
        assert_near(top - 0.2, 2.0 * 0.25, 0.06);
    });
}

#[test]
fn a_small_fast_body_does_not_pass_a_thin_wall_unless_its_mask_says_so() {
    ticked().each(|stage| {
        stage.block(v(5.0, -20.0, -5.0), v(5.01, 5.0, 5.0));
        let [stopped, free] = [(0.0, 1), (1.0, 2)]
            .map(|(z, mask)| add_body(stage, &Shape::sphere(0.05).unwrap(), Z * z, 0.1, |desc| desc.mask = mask));
        [stopped, free].into_iter().for_each(|body| throw(stage, body, X * 100.0));
        stage.wait(0.2);
        assert!(body_at(stage, stopped).x < 5.0);
        assert_near(body_at(stage, free).x, 20.0, 0.01);
    });
}

#[test]
fn platforms_and_conveyors_carry_bodies() {
    ticked().each(|stage| {
        let lift = stage.block(v(-2.0, -1.0, -2.0), v(2.0, 0.0, 2.0));
        let belt = stage.block(v(10.0, -1.0, -2.0), v(20.0, 0.0, 2.0));
        let [lifted, conveyed] = [0.0, 11.0].map(|x| add_crate(stage, v(x, 0.5, 0.0), 10.0, |_| ()));
        stage.until(2.0, |stage| is_asleep(stage, lifted) && is_asleep(stage, conveyed));
        let velocity = stage.vector(X);
        stage.change_collider(belt, |desc| desc.surface_velocity = velocity);
        for tick in 1..=stage.ticks_in(2.0) {
            let way = v(0.5, 0.5, 0.0) * (1.0 - cos(90.0 * f64::from(tick) * stage.dt));
            stage.pose(lift, way - Y * 0.5, DQuat::IDENTITY);
            stage.tick();
            assert_at(body_at(stage, lifted), way + Y * 0.5, 0.02);
        }
        assert_near(body_at(stage, conveyed).x, 13.0 - 1.0 / (2.0 * 0.5 * GRAVITY), 0.02);
    });
}

#[test]
fn a_character_pushes_what_its_force_can_move_and_is_blocked_by_the_rest() {
    ticked().each(|stage| {
        stage.floor();
        // Friction holds back 98 and 490 newtons, against a push of 300.
        let [(_, light), (blocked, heavy)] = [(0.0, 20.0), (5.0, 100.0)].map(|(z, mass)| {
            let hero = pusher(stage, Z * z);
            stage.walk(hero, X * 2.0);
            (hero, add_crate(stage, v(1.0, 0.5, z), mass, |_| ()))
        });
        stage.wait(1.0);
        let start = body_at(stage, light);
        stage.wait(2.0);
        assert_between(body_at(stage, light).x - start.x, 2.0 * (2.0 - GRAVITY * stage.dt), 4.0);
        assert_at(body_at(stage, heavy), v(1.0, 0.5, 5.0), 5.0 * MM);
        assert_near(stage.at(blocked).x, 0.5 - RADIUS - SKIN, 5.0 * MM);
    });
}

#[test]
fn a_character_rides_a_body() {
    for flags in [CHARACTER_PUSH_BODIES, CHARACTER_FORCE_DRIVEN] {
        ticked().each(|stage| {
            stage.floor();
            let sled = add_crate(stage, Y * 0.5, 100.0, |desc| desc.friction = 0.0);
            let hero = stage.spawn_with(Y, |desc| desc.flags = flags);
            stage.wait(0.2);
            throw(stage, sled, X * 3.0);
            stage.run(1.0, |stage| {
                assert!(stage.see(hero).grounded);
                assert_at(stage.at(hero), body_at(stage, sled) + Y * (0.5 + SKIN), 0.01);
            });
            assert_near(stage.at(hero).x, 3.0, 0.05);
            assert_at(stage.local_vector(stage.see(hero).state.platform_velocity), X * 3.0, 0.05);
        });
    }
}

#[test]
fn a_light_crate_under_a_character_stays_put_and_sleeps() {
    ticked().each(|stage| {
        stage.floor();
        let body = add_crate(stage, Y * 0.5, 1.0, |_| ());
        let hero = pusher(stage, v(0.3, 1.0, 0.2));
        stage.until(2.0, |stage| is_asleep(stage, body));
        assert_at(stage.at(hero), v(0.3, 1.0 + SKIN, 0.2), 0.01);
    });
}

#[test]
fn weight_tips_a_sleeping_see_saw() {
    for flags in [CHARACTER_PUSH_BODIES, CHARACTER_FORCE_DRIVEN] {
        ticked().each(|stage| {
            stage.floor();
            stage.block(v(-0.1, 0.0, -1.0), v(0.1, 0.3, 1.0));
            let plank = add_body(stage, &Shape::cuboid(Vec3::new(2.0, 0.05, 0.5)).unwrap(), Y * 0.35, 30.0, |_| ());
            stage.until(2.0, |stage| is_asleep(stage, plank));
            let hero = stage.spawn_with(v(1.8, 0.4, 0.0), |desc| desc.flags = flags);
            stage.wait(2.0);
            assert!(stage.see(hero).grounded);
            assert_between(stage.at(hero).y, 0.1, 0.2);
            assert_near(stage.at(hero).x, 1.8, 0.1);
        });
    }
}

#[test]
fn a_body_stops_on_a_kinematic_character_and_falls_when_that_leaves() {
    ticked().each(|stage| {
        stage.floor();
        let hero = stage.spawn(ZERO);
        let body = add_crate(stage, Y * 3.0, 10.0, |desc| desc.flags |= BODY_NO_ROTATION);
        stage.wait(2.0);
        assert_near(body_at(stage, body).y, HEIGHT + 2.0 * SKIN + 0.5, 0.01);
        assert_at(stage.at(hero), Y * SKIN, 0.01);
        stage.walk(hero, X * 4.0);
        stage.wait(1.5);
        assert_near(body_at(stage, body).y, 0.5, 1.5 * MM);
    });
}

/// Mirroring a size of zero makes it negative zero.
#[test]
fn a_crate_lands_on_shapes_of_no_size() {
    let sizes = [-0.0, 0.0, 1e-45, 1e-20, 0.25];
    let pairs = sizes.into_iter().flat_map(|across| sizes.map(|height| (across, height)));
    let shapes = pairs.flat_map(|(across, height)| {
        let cuboid = Shape::cuboid(Vec3::new(across, height, across));
        [cuboid, Shape::sphere(across), Shape::capsule(across, height), Shape::cylinder(across, height)]
    });
    for (shape, is_simulated) in shapes.map(Result::unwrap).flat_map(|shape| [(shape.clone(), false), (shape, true)]) {
        runs().rates(&[60]).up(Up::Y).made_of(MadeOf::Solids).by(Drive::Tick).each(|stage| {
            stage.floor();
            if is_simulated {
                add_body(stage, &shape, ZERO, 10.0, |_| ());
            } else {
                stage.add(&shape, ZERO, DQuat::IDENTITY, |_| ());
            }
            let dropped = add_crate(stage, Y * 1.2, 10.0, |_| ());
            stage.wait(1.0);
            // It lies on the floor at the lowest, and on a shape 0.5 m tall at the highest.
            let height = stage.local_place(stage.world.body_state(dropped).unwrap().position).y;
            assert!((0.49..1.01).contains(&height), "at {height} over {shape:?}, simulated: {is_simulated}");
        });
    }
}
