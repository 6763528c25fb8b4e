//! Bodies that the host simulates: what it is told to do to them.

use crate::fixture::*;

const PUSH_FORCE: f64 = 300.0;

/// A host's physics: a box 1 m high and long that slides along X against friction, and never turns.
struct Sled {
    body: Body,
    mass: f64,
    friction: f64,
    x: f64,
    speed: f64,
}

/// Its near face is at x = 1.
fn add_body(stage: &mut Stage, mass: f64, flags: u32) -> Body {
    let collider = stage.block(v(1.0, 0.0, -3.0), v(2.0, 1.0, 3.0));
    let mut desc = BodyDesc::default();
    (desc.position, desc.rotation) = (stage.place(ZERO), stage.rotation(DQuat::IDENTITY));
    (desc.mass, desc.flags, desc.user_data) = (mass as f32, flags, 7);
    stage.world.create_body(&desc, &[collider]).unwrap()
}

/// The sums of the impulses and of the angular impulses.
fn poll(stage: &mut Stage) -> (DVec3, DVec3) {
    let polled: Vec<_> = stage.world.poll_body_impulses().collect();
    let sum = |field: fn(&BodyImpulse) -> Vec3| polled.iter().map(|one| stage.local_vector(field(one))).sum();
    (sum(|one| one.impulse), sum(|one| one.angular_impulse))
}

fn pusher(stage: &mut Stage, on: DVec3) -> Character {
    stage.spawn_with(on, |desc| desc.flags |= CHARACTER_PUSH_BODIES)
}

impl Sled {
    fn new(stage: &mut Stage, mass: f64, friction: f64) -> Self {
        stage.floor();
        Self { body: add_body(stage, mass, BODY_NO_ROTATION), mass, friction, x: 0.0, speed: 0.0 }
    }

    fn step(&mut self, stage: &mut Stage) {
        self.speed = (self.speed + poll(stage).0.x / self.mass - self.friction * GRAVITY * stage.dt).max(0.0);
        self.x += self.speed * stage.dt;
        let mut state = BodyState::new(stage.place(X * self.x), stage.rotation(DQuat::IDENTITY));
        state.velocity = stage.vector(X * self.speed);
        stage.world.set_body_state(self.body, &state, stage.dt as f32).unwrap();
    }
}

#[test]
fn a_heavy_body_gets_the_push_force_of_each_pusher() {
    for count in [1, 3] {
        runs().each(|stage| {
            let mut sled = Sled::new(stage, 1000.0, 0.0);
            for z in 0..count {
                let hero = pusher(stage, v(1.0 - RADIUS - SKIN, 0.0, f64::from(z)));
                stage.walk(hero, X * 4.0);
            }
            stage.run(2.0, |stage| sled.step(stage));
            assert_near(sled.speed, f64::from(count) * PUSH_FORCE / 1000.0 * 2.0, 0.01);
        });
    }
}

#[test]
fn any_number_of_pushers_send_a_light_body_no_faster_than_they_walk() {
    runs().each(|stage| {
        let mut sled = Sled::new(stage, 0.5, 0.5);
        for z in -2..=2 {
            let hero = pusher(stage, v(0.0, 0.0, f64::from(z)));
            stage.walk(hero, X * 2.0);
        }
        stage.run(2.0, |stage| {
            sled.step(stage);
            assert!(sled.speed <= 2.0 + MM, "{}", sled.speed);
        });
        assert_near(sled.speed, 2.0 - 0.5 * GRAVITY * stage.dt, 0.01);
    });
}

#[test]
fn a_pusher_keeps_pace_with_what_gives_way() {
    runs().by(Drive::Tick).each(|stage| {
        let mut sled = Sled::new(stage, 30.0, 0.5);
        let hero = stage.spawn_with(v(1.0 - RADIUS - SKIN, 0.0, 0.0), |desc| desc.flags = CHARACTER_PUSH_BODIES);
        stage.walk(hero, X * 4.0);
        stage.run(0.5, |stage| sled.step(stage));
        assert_near(sled.speed, (PUSH_FORCE / 30.0 - 0.5 * GRAVITY) * 0.5, 0.01);
        stage.run(1.0, |stage| sled.step(stage));
        stage.run(1.0, |stage| {
            sled.step(stage);
            assert_between(stage.see(hero).velocity.x, 4.0 - 0.5 * GRAVITY * stage.dt - MM, 4.0 + MM);
        });
    });
}

#[test]
fn a_pusher_stands_still_at_a_light_body_that_cannot_move() {
    runs().each(|stage| {
        let mut sled = Sled::new(stage, 1.0, 1000.0);
        let hero = pusher(stage, ZERO);
        stage.walk(hero, X * 4.0);
        stage.run(0.5, |stage| sled.step(stage));
        stage.run(0.2, |stage| {
            sled.step(stage);
            assert_at(stage.see(hero).velocity, ZERO, MM);
        });
    });
}

#[test]
fn a_push_off_centre_turns_the_body() {
    runs().each(|stage| {
        stage.floor();
        add_body(stage, 1000.0, 0);
        let hero = pusher(stage, v(1.0 - RADIUS - SKIN, 0.0, 2.0));
        stage.walk(hero, X);
        stage.tick();
        let (impulse, angular) = poll(stage);
        assert_at(impulse / stage.dt, X * PUSH_FORCE, 0.1);
        assert_near(angular.y / stage.dt, 2.0 * PUSH_FORCE, 0.5);
        assert_eq!(poll(stage), (ZERO, ZERO));
    });
}

#[test]
fn weight_acts_where_it_stands_and_adds_up_until_polled() {
    runs().each(|stage| {
        add_body(stage, 1000.0, 0);
        pusher(stage, v(1.5, 1.0, -1.0));
        stage.spawn(v(1.5, 1.0, 1.0));
        stage.wait(0.2);
        let (impulse, angular) = poll(stage);
        assert_at(impulse / 0.2, -Y * 70.0 * GRAVITY, 0.1);
        assert_at(angular / 0.2, (-Z).cross(-Y * 70.0 * GRAVITY), 0.5);
    });
}

#[test]
fn a_light_body_bears_ten_times_its_mass_however_many_stand_on_it() {
    runs().each(|stage| {
        add_body(stage, 2.0, BODY_NO_ROTATION);
        for z in [-1.0, 0.0, 1.0] {
            pusher(stage, v(1.5, 1.0, z));
        }
        stage.run(0.2, |stage| assert_at(poll(stage).0 / stage.dt, -Y * 20.0 * GRAVITY, 0.1));
    });
}

#[test]
fn a_low_body_is_a_step_only_if_it_says_so() {
    for flags in [0, BODY_STEPPABLE] {
        runs().each(|stage| {
            stage.floor();
            let slab = stage.block(v(1.0, 0.0, -1.0), v(9.0, 0.2, 1.0));
            let mut desc = BodyDesc::default();
            desc.flags = flags;
            let body = stage.world.create_body(&desc, &[slab]).unwrap();
            let hero = stage.spawn(ZERO);
            stage.walk(hero, X * 2.0);
            stage.wait(1.0);
            assert_near(stage.at(hero).y, if flags == 0 { 0.0 } else { 0.2 } + SKIN, MM);
            stage.world.destroy_body(body).unwrap();
            stage.wait(1.0);
            assert_near(stage.at(hero).y, 0.2 + SKIN, MM);
        });
    }
}

#[test]
fn a_body_of_several_colliders_carries_its_rider_and_is_restored() {
    runs().each(|stage| {
        let parts = [-2.0, 2.0].map(|x| stage.block(v(x - 1.0, -1.0, -1.0), v(x + 1.0, 0.0, 1.0)));
        let mut desc = BodyDesc::default();
        (desc.position, desc.rotation) = (stage.place(ZERO), stage.rotation(DQuat::IDENTITY));
        let body = stage.world.create_body(&desc, &parts).unwrap();
        let hero = pusher(stage, X * 2.0);
        let (mut snapshot, hash) = (Snapshot::default(), stage.world.hash());
        stage.world.save(&mut snapshot);
        for tick in 1..=30 {
            let state = BodyState::new(stage.place(ZERO), stage.rotation(turn(Y, 3.0 * f64::from(tick))));
            stage.world.set_body_states([(body, state)].into_iter(), stage.dt as f32).unwrap();
            stage.tick();
        }
        assert_at(stage.at(hero), v(0.0, SKIN, -2.0), MM);
        stage.world.destroy_body(body).unwrap();
        assert_eq!(stage.world.body_of(parts[1]), Ok(None));
        stage.world.restore(&snapshot).unwrap();
        assert_eq!((stage.world.hash(), stage.world.body_of(parts[1])), (hash, Ok(Some(body))));
    });
}

#[test]
fn only_one_that_rolls_onto_bodies_crosses_a_plank_and_it_stops_at_a_crate() {
    // The round base meets an edge at a walkable angle up to (1 - cos 45°) of its radius: 9 cm.
    for (height, flags, crosses) in
        [(0.07, 0, false), (0.07, CHARACTER_ROLL_ONTO_BODIES, true), (0.12, CHARACTER_ROLL_ONTO_BODIES, false)]
    {
        runs().each(|stage| {
            stage.floor();
            let plank = stage.block(v(1.0, 0.0, -3.0), v(2.0, height, 3.0));
            stage.world.create_body(&BodyDesc::default(), &[plank]).unwrap();
            let hero = stage.spawn_with(ZERO, |desc| desc.flags |= flags);
            stage.walk(hero, X * 4.0);
            stage.wait(1.0);
            assert_eq!(stage.at(hero).x > 1.0, crosses, "at {height} m");
        });
    }
}
