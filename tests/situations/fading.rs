//! A value that a game eases by a factor each frame passes through every size of float on its way to zero.

use crate::fixture::*;

#[test]
fn an_input_that_fades_away_leaves_it_where_it_is() {
    let flags = (0..=CHARACTER_FORCE_DRIVEN.ilog2()).map(|bit| 1 << bit).filter(|&flag| flag != CHARACTER_HOST_MOVED);
    let kinds = flags.map(|flag| (flag, FEELERS_OFF, false)).chain([
        (0, FEELERS_SMOOTH, false),
        (0, FEELERS_RAYS, false),
        (0, FEELERS_OFF, true),
    ]);
    for ((flag, feeler_mode, crawls), step_mode) in kinds.flat_map(|kind| [(kind, STEP_CAST), (kind, STEP_LIFT)]) {
        runs().rates(&[60]).up(Up::Y).made_of(MadeOf::Solids).each(|stage| {
            if flag == CHARACTER_FORCE_DRIVEN && stage.setup.drive != Drive::Tick {
                return;
            }
            stage.floor();
            stage.block(DVec3::new(RADIUS + SKIN, 0.0, -5.0), DVec3::new(2.0, 2.0, 5.0));
            let hero = stage.spawn_with(ZERO, |desc| {
                (desc.flags, desc.step_mode, desc.wall_friction) = (desc.flags ^ flag, step_mode, 0.2);
            });
            let mut steering = SteeringDesc::default();
            steering.feeler_mode = feeler_mode;
            stage.world.set_steering(hero, Some(&steering)).unwrap();
            if crawls {
                stage.world.start_crawling(hero, &CrawlerDesc::default()).unwrap();
            }
            let (start, mut bytes) = (stage.at(hero), Vec::new());
            for halvings in 0..160 {
                stage.walk(hero, heading(20.0) * 0.5_f64.powi(halvings));
                stage.tick();
                let seen = stage.see(hero);
                let is_sound = seen.at.distance(start) < 0.1 && seen.velocity.length() < 1.5;
                assert!(is_sound, "{flag:#x}, {feeler_mode}, {crawls}, {step_mode} at 2^-{halvings}: {seen:?}");
                stage.world.save_characters(&mut bytes);
                stage.world.load_characters(&bytes).unwrap();
            }
        });
    }
}

/// A room with a character of every kind, all on the move. The first three seek, each in its own way.
struct Room {
    world: World,
    cast: Vec<Character>,
    floor: Collider,
}

impl Room {
    fn new() -> Self {
        let mut world = World::new(&WorldDesc::default()).unwrap();
        let [floor, _, _, part] = [
            ([0.0, -0.5, 0.0], [20.0, 0.5, 20.0]),
            ([3.0, 1.0, 0.0], [0.5, 1.0, 20.0]),
            ([2.0, 0.1, 5.0], [1.0, 0.1, 2.0]),
            ([1.0, 0.4, 2.0], [0.4, 0.4, 0.4]),
        ]
        .map(|(centre, half)| {
            let mut desc = ColliderDesc::default();
            desc.position = centre.into();
            world.create_collider(&desc, &Shape::cuboid(half.into()).unwrap()).unwrap()
        });
        let mut body = BodyDesc::default();
        (body.flags, body.position) = (BODY_SIMULATED, Position::new(1.0, 0.4, 2.0));
        world.create_body(&body, &[part]).unwrap();

        let flags =
            [0, 0, 0, CHARACTER_FLYING, CHARACTER_SHOVE, CHARACTER_PUSH_BODIES, CHARACTER_FORCE_DRIVEN, 0, 0, 0];
        let mut cast = Vec::new();
        for (row, flags) in (0..).zip(flags) {
            let mut desc = CharacterDesc::default();
            (desc.flags, desc.wall_friction) = (flags | CHARACTER_CONSTANT_SPEED, 0.2);
            desc.position = Position::new(0.0, 0.01, 0.7 * f64::from(row) - 1.5);
            desc.step_mode = if row == 9 { STEP_LIFT } else { STEP_CAST };
            cast.push(world.create_character(&desc).unwrap());
        }
        for (&crawler, flags) in cast[7..9].iter().zip([0, CRAWLER_CARRIED_INPUT]) {
            let mut desc = CrawlerDesc::default();
            desc.flags = flags;
            world.start_crawling(crawler, &desc).unwrap();
        }
        let mut room = Self { world, cast, floor };
        room.set_seeking_speed(3.0);
        for &seeker in &room.cast[..3] {
            room.world.set_goal(seeker, &Goal::at(GOAL_SEEK, Position::new(2.0, 0.0, 8.0))).unwrap();
        }
        room.set_inputs(2.0);
        room
    }

    fn set_seeking_speed(&mut self, speed: f32) {
        for (&seeker, avoid_mode) in self.cast.iter().zip([AVOID_SINGLE_CAST, AVOID_PLANNED, AVOID_PLANNED]) {
            let mut desc = SteeringDesc::default();
            (desc.speed, desc.avoid_mode) = (speed, avoid_mode);
            self.world.set_steering(seeker, Some(&desc)).unwrap();
        }
    }

    fn set_inputs(&mut self, speed: f32) {
        let input = Input::new(Vec3::new(speed, 0.0, -0.3 * speed));
        self.cast[3..].iter().for_each(|&character| self.world.set_input(character, &input).unwrap());
    }
}

#[test]
fn nothing_that_fades_out_and_in_throws_anyone_out_of_the_room() {
    const DT: f32 = 1.0 / 60.0;
    // Each sets something to a share of its full size, and returns the tick's length.
    type Fade = fn(&mut Room, f32) -> f32;
    let fades: [(&str, Fade); 7] = [
        ("time", |_, share| share * DT),
        ("inputs", |room, share| {
            room.set_inputs(2.0 * share);
            DT
        }),
        ("seeking speed", |room, share| {
            room.set_seeking_speed(3.0 * share);
            DT
        }),
        ("gravity", |room, share| {
            room.world.set_gravity(Vec3::new(share, -9.0 * share, 0.0)).unwrap();
            DT
        }),
        ("velocities", |room, share| {
            room.set_inputs(0.0);
            let velocity = Vec3::new(share, share, 0.0);
            room.cast.iter().for_each(|&character| room.world.set_velocity(character, velocity).unwrap());
            DT
        }),
        ("a conveyor", |room, share| {
            let mut desc = room.world.collider_desc(room.floor).unwrap();
            [desc.surface_velocity, desc.surface_angular_velocity] = [Vec3::new(0.0, share, share); 2];
            room.world.set_collider_desc(room.floor, &desc).unwrap();
            DT
        }),
        ("a platform's height", |room, share| {
            let pose = Pose::new(Position::new(0.0, 0.01 * f64::from(share) - 0.5, 0.0), Quat::default());
            room.world.set_pose(room.floor, &pose, share * DT).unwrap();
            DT
        }),
    ];
    for (name, fade) in fades {
        // From several moments, so that the cast is met in different states.
        for delay in [0, 25, 60] {
            let (mut room, mut bytes) = (Room::new(), Vec::new());
            (0..delay).for_each(|_| room.world.tick(DT).unwrap());
            for halvings in (0..155).chain((0..155).rev()) {
                let dt = fade(&mut room, 0.5_f64.powi(halvings) as f32);
                room.world.tick(dt).unwrap();
                for (row, state) in room.cast.iter().map(|&it| room.world.state(it).unwrap()).enumerate() {
                    let is_sound = DVec3::from(<[f64; 3]>::from(state.position)).length() < 20.0
                        && <[f32; 3]>::from(state.velocity).iter().all(|part| part.abs() < 20.0);
                    assert!(is_sound, "{name} at 2^-{halvings}, after {delay} ticks, row {row}: {state:?}");
                }
                room.world.save_characters(&mut bytes);
                let loaded = room.world.load_characters(&bytes);
                assert!(loaded.is_ok(), "{name} at 2^-{halvings}, after {delay} ticks: {loaded:?}");
            }
        }
    }
}
