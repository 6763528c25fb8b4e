//! Sliding along walls: free, stopped, slowed, or as a callback says.

use crate::fixture::*;
use std::sync::{Arc, Mutex};

/// A wall whose face is x = 1, and a character who touches it and walks this far from head-on.
fn press(stage: &mut Stage, degrees: f64, change: impl FnOnce(&mut CharacterDesc)) -> (Collider, Character) {
    stage.floor();
    let wall = stage.block(v(1.0, 0.0, -10.0), v(2.0, 20.0, 90.0));
    let hero = stage.spawn_with(X * (1.0 - RADIUS - SKIN), change);
    stage.walk(hero, heading(degrees) * stage.speed);
    (wall, hero)
}

/// Metres per second along the wall, once it is steady.
fn sliding_speed(stage: &mut Stage, hero: Character) -> f64 {
    stage.wait(0.5);
    let start = stage.at(hero).z;
    stage.wait(1.0);
    assert_near(stage.at(hero).x, 1.0 - RADIUS - SKIN, MM);
    stage.at(hero).z - start
}

fn glam(vector: Vec3) -> glam::Vec3 {
    glam::Vec3::from_array(vector.into())
}

fn on_hits(stage: &mut Stage, hero: Character, callback: impl Fn(&mut Projection, &[Hit]) + Send + Sync + 'static) {
    stage.world.set_velocity_callback(hero, Some(Arc::new(callback))).unwrap();
}

#[test]
fn sliding_along_a_flat_wall_never_stalls_or_eats_the_skin() {
    runs().each(|stage| {
        for skin in [0.01, 0.1] {
            let stage = &mut Stage::new(stage.setup);
            let (_, hero) = press(stage, 45.0, |desc| desc.skin = skin as f32);
            stage.wait(0.1);
            let stride = 4.0 * sin(45.0) * stage.dt;
            for _ in 0..600 {
                stage.tick();
                assert_near(stage.see(hero).moved.z, stride, 0.01 * stride);
                assert_near(1.0 - RADIUS - stage.at(hero).x, skin, MM);
            }
        }
    });
}

#[test]
fn the_state_and_the_hits_name_the_wall_and_the_ground() {
    runs().each(|stage| {
        let (wall, hero) = press(stage, 45.0, |_| ());
        stage.change_collider(wall, |desc| desc.user_data = u64::MAX - 1);
        stage.wait(0.2);
        let (seen, hits) = (stage.see(hero), stage.world.hits(hero).unwrap().collect::<Vec<_>>());
        assert_eq!(seen.state.flags, STATE_GROUNDED | STATE_ON_WALL);
        assert_at(seen.velocity, Z * 4.0 * sin(45.0), 1e-3);
        assert_at(stage.local_vector(seen.state.wall_normal), -X, 1e-4);
        let [first, last] = hits[..] else { panic!("{hits:?}") };
        assert_eq!((first.collider, first.flags, first.user_data), (wall, HIT_WALL, u64::MAX - 1));
        assert_near(stage.local_place(first.position).x, 1.0, 0.1 * MM);
        assert_eq!((last.collider, last.flags), (seen.state.ground_collider, HIT_GROUND));
        assert_at(stage.local_place(last.position), seen.at.with_y(0.0), 0.1 * MM);

        stage.walk(hero, -X);
        stage.tick();
        assert_eq!((stage.see(hero).state.flags, stage.see(hero).state.wall_normal), (STATE_GROUNDED, Vec3::default()));
    });
}

/// Runs a case on each side of the angle whose cosine is 0.85.
fn assert_stops_only_near_head_on(setup: Setup, arrange: impl Fn(&mut Stage, Character)) {
    for degrees in [10.0, 31.0, 33.0, 70.0] {
        let stage = &mut Stage::new(setup);
        let (_, hero) = press(stage, degrees, |_| ());
        arrange(stage, hero);
        assert_near(sliding_speed(stage, hero), if cos(degrees) > 0.85 { 0.0 } else { 4.0 * sin(degrees) }, MM);
    }
}

#[test]
fn a_wall_met_within_the_stop_angle_stops_it() {
    runs().each(|stage| {
        assert_stops_only_near_head_on(stage.setup, |stage, hero| {
            stage.change_character(hero, |desc| desc.wall_stop_degrees = 31.8);
        });
    });
}

#[test]
fn the_stop_angle_holds_with_acceleration_and_does_not_stop_a_jump() {
    runs().each(|stage| {
        let (_, hero) = press(stage, 25.0, |desc| (desc.flags, desc.wall_stop_degrees) = (0, 31.8));
        assert_near(sliding_speed(stage, hero), 0.0, MM);
        stage.jump(hero);
        assert_near(stage.until(2.0, |stage| stage.see(hero).grounded), 2.0 * JUMP_SPEED / GRAVITY, 2.0 * stage.dt);
        assert_near(stage.at(hero).z, 0.0, 0.01);
    });
}

#[test]
fn friction_takes_speed_in_proportion_to_the_push() {
    runs().each(|stage| {
        for degrees in [20.0, 45.0, 70.0] {
            let stage = &mut Stage::new(stage.setup);
            let (_, hero) = press(stage, degrees, |desc| desc.wall_friction = 0.5);
            assert_near(sliding_speed(stage, hero), 4.0 * (sin(degrees) - 0.5 * cos(degrees)).max(0.0), 0.01);
        }
    });
}

#[test]
fn pressing_on_a_wall_can_damp_a_fall() {
    runs().each(|stage| {
        let (_, hero) = press(stage, 0.0, |desc| desc.wall_fall_damping = 5.0);
        stage.world.teleport(hero, stage.place(v(1.0 - RADIUS - SKIN, 15.0, 0.0))).unwrap();
        stage.wait(2.0);
        // Gravity and damping balance, to within one tick's gain.
        assert_near(stage.see(hero).moved.y / stage.dt, -GRAVITY / 5.0, GRAVITY * stage.dt);
    });
}

#[test]
fn a_callback_can_stop_sliding_near_head_on() {
    runs().each(|stage| {
        assert_stops_only_near_head_on(stage.setup, |stage, hero| {
            on_hits(stage, hero, |projection, hits| {
                let latest = hits[hits.len() - 1];
                let facing = glam(latest.normal).dot(glam(projection.velocity_before).normalize_or_zero());
                if latest.flags & HIT_GROUND == 0 && facing < -0.85 {
                    projection.velocity = glam(projection.velocity).project_onto(glam(projection.up)).to_array().into();
                }
            });
        });
    });
}

#[test]
fn a_callback_can_slow_sliding_until_it_is_removed() {
    runs().each(|stage| {
        let (_, hero) = press(stage, 60.0, |_| ());
        on_hits(stage, hero, |projection, hits| {
            if hits[hits.len() - 1].flags & HIT_GROUND == 0 {
                projection.velocity = (glam(projection.velocity) * 0.75).to_array().into();
            }
        });
        assert_near(sliding_speed(stage, hero), 0.75 * 4.0 * sin(60.0), MM);
        stage.world.set_velocity_callback(hero, None).unwrap();
        assert_near(sliding_speed(stage, hero), 4.0 * sin(60.0), MM);
    });
}

#[test]
fn a_callback_is_told_the_hits_so_far_and_both_velocities() {
    runs().each(|stage| {
        let (wall, hero) = press(stage, 30.0, |_| ());
        let calls = Arc::new(Mutex::new(Vec::new()));
        let record = calls.clone();
        on_hits(stage, hero, move |projection, hits| record.lock().unwrap().push((*projection, hits.to_vec())));
        stage.tick();
        let [(told, hits)] = &calls.lock().unwrap().clone()[..] else { panic!("one hit makes one call") };
        assert_eq!((told.character, told.grounded), (hero, 1));
        assert_at(stage.local_vector(told.up), Y, 1e-5);
        assert_at(stage.local_vector(told.original_direction).with_y(0.0).normalize(), heading(30.0), 1e-4);
        assert_at(stage.local_vector(told.velocity_before), heading(30.0) * 4.0, 1e-3);
        assert_at(stage.local_vector(told.velocity), Z * 2.0, 1e-3);
        let named: Vec<_> = hits.iter().map(|hit| (hit.collider == wall, hit.flags)).collect();
        assert_eq!(named, [(false, HIT_GROUND), (true, HIT_WALL)]);
    });
}

#[test]
fn no_answer_of_a_callback_pushes_through_a_wall() {
    runs().each(|stage| {
        for size in [50.0, 1e9, f64::INFINITY, f64::NAN] {
            let stage = &mut Stage::new(stage.setup);
            let (_, hero) = press(stage, 0.0, |_| ());
            let answer = stage.vector(X * size);
            on_hits(stage, hero, move |projection, _| projection.velocity = answer);
            stage.run(0.2, |stage| {
                assert_between(stage.at(hero).x, 0.0, 1.0 - RADIUS);
                assert!(stage.see(hero).velocity.x < 0.1);
            });
        }
    });
}

#[test]
fn a_callback_can_leave_the_ground() {
    runs().each(|stage| {
        let (_, hero) = press(stage, 0.0, |_| ());
        let bounce = stage.vector(v(-1.0, 3.0, 0.0));
        on_hits(stage, hero, move |projection, _| (projection.velocity, projection.grounded) = (bounce, 0));
        stage.tick();
        assert!(!stage.see(hero).grounded);
        assert_at(stage.see(hero).velocity, v(-1.0, 3.0, 0.0), 1e-3);
    });
}

#[test]
fn a_callback_can_stand_on_a_steep_slope() {
    runs().each(|stage| {
        let slope = stage.slope(60.0, 20.0);
        let hero = stage.spawn(on_slope(60.0, 0.0) + Y * 0.2);
        on_hits(stage, hero, |projection, _| (projection.velocity, projection.grounded) = (Vec3::default(), 1));
        stage.wait(0.5);
        stage.run(0.5, |stage| assert_eq!(stage.see(hero).state.ground_collider, slope));
        assert_at(stage.at(hero), on_slope(60.0, 0.0) + Y * SKIN, 0.01);
    });
}
