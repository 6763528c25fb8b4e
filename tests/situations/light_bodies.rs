//! The host's bodies that run into a character: the lighter of the two gives way, and the character is told.

use crate::fixture::*;

/// A cube that its host sends along X through everything.
struct Missile {
    body: Body,
    collider: Collider,
    at: DVec3,
}

impl Missile {
    fn new(stage: &mut Stage, at: DVec3, half: f64, mass: f32) -> Self {
        let collider = stage.block(at - half, at + half);
        let mut desc = BodyDesc::default();
        (desc.position, desc.rotation, desc.mass) = (stage.place(at), stage.rotation(LEVEL), mass);
        Self { body: stage.world.create_body(&desc, &[collider]).unwrap(), collider, at }
    }

    fn step(&mut self, stage: &mut Stage, velocity: DVec3) {
        self.at += velocity * stage.dt;
        let state = BodyState::new(stage.place(self.at), stage.rotation(LEVEL));
        stage.world.set_body_state(self.body, &state, stage.dt as f32).unwrap();
    }
}

fn target(stage: &mut Stage) -> Character {
    stage.floor();
    let hero = stage.spawn_with(ZERO, |desc| desc.flags |= CHARACTER_EVENTS);
    stage.wait(0.1);
    stage.events();
    hero
}

/// Sends a cube from x = -1 to past x = 1, and returns the contacts that began.
fn shoot(stage: &mut Stage, [y, z]: [f64; 2], half: f64, speed: f64, mass: f32) -> Vec<Event> {
    let mut missile = Missile::new(stage, v(-1.0, y, z), half, mass);
    stage.run(2.0 / speed + 0.1, |stage| missile.step(stage, X * speed));
    stage.events_of(EVENT_CONTACT_BEGIN).into_iter().filter(|event| event.collider == missile.collider).collect()
}

#[test]
fn a_light_body_moves_no_one_and_its_hit_is_told_once() {
    for (half, mass) in [(0.01, 0.01), (0.05, 0.01), (0.4, 69.0)] {
        for line in [[half, 0.0], [0.3, 0.1], [1.0, 0.0], [1.0, 0.25], [1.75, 0.0]] {
            for speed in [2.0, 10.0, 400.0] {
                runs().rates(&[30, 144]).each(|stage| {
                    let hero = target(stage);
                    let before = stage.at(hero);
                    let hits = shoot(stage, line, half, speed, mass);
                    let case = format!("half {half}, along {line:?} at {speed}");
                    assert!(stage.at(hero).distance(before) < MM, "{case}: {}", stage.at(hero));
                    assert_eq!(hits.len(), 1, "{case}");
                });
            }
        }
    }
}

#[test]
fn a_hit_says_where_it_was_and_a_miss_says_nothing() {
    for speed in [10.0, 400.0] {
        runs().each(|stage| {
            target(stage);
            let hit = shoot(stage, [1.0, 0.0], 0.05, speed, 0.01)[0];
            assert_at(stage.local_place(hit.position), v(-RADIUS - SKIN, 1.0, 0.0), 0.06);
            assert_at(stage.local_vector(hit.normal), X, 0.01);
            assert_eq!(shoot(stage, [1.0, RADIUS + SKIN + 0.06], 0.05, speed, 0.01), []);
        });
    }
}

#[test]
fn a_light_body_moves_no_crawler_and_no_shape() {
    for speed in [2.0, 10.0] {
        for crawls in [true, false] {
            runs().each(|stage| {
                let hero = target(stage);
                if crawls {
                    stage.change_character(hero, |desc| desc.height = 2.0 * desc.radius);
                    stage.world.start_crawling(hero, &CrawlerDesc::default()).unwrap();
                } else {
                    let cube = Part::cuboid(Vec3::new(0.4, 0.4, 0.4)).at(Vec3::new(0.0, 0.4, 0.0));
                    stage.world.set_shape(hero, Some(&Compound::new(&[cube], &[]).unwrap()), SHAPE_FORCED).unwrap();
                }
                stage.wait(0.1);
                let before = stage.at(hero);
                assert_eq!(shoot(stage, [0.35, 0.05], 0.05, speed, 0.01).len(), 1);
                assert_at(stage.at(hero), before, MM);
            });
        }
    }
}

#[test]
fn a_heavy_body_pushes_and_its_hit_is_told_once() {
    runs().each(|stage| {
        let hero = target(stage);
        let mut missile = Missile::new(stage, v(-1.0, 1.0, 0.0), 0.5, 71.0);
        stage.run(1.0, |stage| missile.step(stage, X * 3.0));
        stage.tick();
        assert_near(stage.at(hero).x, missile.at.x + 0.5 + RADIUS + SKIN, 2.0 * MM);
        assert_eq!(stage.events_of(EVENT_CONTACT_BEGIN).len(), 1);
    });
}

#[test]
fn a_light_body_that_has_got_into_it_still_blocks_it() {
    runs().each(|stage| {
        let hero = target(stage);
        let mut missile = Missile::new(stage, v(0.9, 0.5, 0.0), 0.5, 1.0);
        missile.step(stage, X * (-0.2 / stage.dt));
        stage.walk(hero, X * 3.0);
        stage.wait(0.5);
        assert_near(stage.at(hero).x, 0.0, MM);
        stage.walk(hero, X * -3.0);
        stage.wait(0.5);
        assert!(stage.at(hero).x < -1.0);
    });
}

#[test]
fn one_that_is_put_into_a_light_body_is_freed() {
    runs().each(|stage| {
        stage.floor();
        Missile::new(stage, v(0.6, 0.5, 0.0), 0.5, 1.0);
        let hero = stage.spawn(ZERO);
        stage.wait(0.1);
        assert_near(stage.at(hero).x, 0.1 - RADIUS - SKIN, MM);
    });
}

#[test]
fn a_light_body_catches_and_lifts_one_that_falls_onto_it() {
    for speed in [1.0, 5.0] {
        runs().each(|stage| {
            let mut raft = Missile::new(stage, v(0.0, -2.0, 0.0), 1.0, 1.0);
            let hero = stage.spawn(ZERO);
            stage.run(1.5, |stage| raft.step(stage, Y * speed));
            stage.tick();
            assert_near(stage.at(hero).y, raft.at.y + 1.0 + SKIN, 2.0 * MM);
        });
    }
}

#[test]
fn a_light_body_that_spins_underfoot_throws_no_one() {
    for (mass, degrees_a_second, carries) in
        [(0.4, 4000.0, false), (0.4, 500.0, false), (0.4, 90.0, true), (80.0, 500.0, true)]
    {
        runs().rates(&[60, 144]).each(|stage| {
            stage.floor();
            let (top, mut angle) = (Missile::new(stage, Y * 0.2, 0.2, mass), 0.0);
            let hero = stage.spawn(v(0.1, 0.5, 0.0));
            let mut fastest = 0.0_f64;
            stage.run(0.4, |stage| {
                angle += degrees_a_second * stage.dt;
                let state = BodyState::new(stage.place(top.at), stage.rotation(turn(Y, angle)));
                stage.world.set_body_state(top.body, &state, stage.dt as f32).unwrap();
                fastest = fastest.max(stage.local_vector(stage.see(hero).state.frame_velocity).length());
            });
            assert_eq!(fastest > 0.1, carries, "{mass} kg at {degrees_a_second}: {fastest}");
        });
    }
}

#[test]
fn a_bullet_that_passes_under_its_fall_gives_it_no_speed() {
    for start in 0..12 {
        runs().rates(&[60]).by(Drive::Tick).each(|stage| {
            stage.floor();
            let hero = stage.spawn(Y * 0.8);
            let mut bullet = Missile::new(stage, v(-3.0 - 0.1 * f64::from(start), 0.55, 0.0), 0.05, 0.01);
            stage.run(0.6, |stage| {
                bullet.step(stage, X * 15.0);
                assert_between(stage.local_vector(stage.see(hero).state.velocity).x.abs(), 0.0, 2.0);
            });
        });
    }
}
