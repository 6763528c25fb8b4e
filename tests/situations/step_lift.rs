//! The two-feeler step lift: for kinematic characters, for force-driven ones, and for a body that the host owns.

use crate::fixture::*;

/// Runs a case with a character at the origin that has the lift: kinematic by tick and by move, and force-driven.
#[track_caller]
fn lifters(runs: fn() -> Runs, build: impl Fn(&mut Stage), case: impl Fn(&mut Stage, Character)) {
    for (runs, flags) in [(runs(), CHARACTER_INSTANT_VELOCITY), (runs().by(Drive::Tick), CHARACTER_FORCE_DRIVEN)] {
        runs.each(|stage| {
            stage.floor();
            build(stage);
            let flags = flags | CHARACTER_EVENTS | CHARACTER_DEBUG_RAYS;
            let hero = stage.spawn_with(ZERO, |desc| (desc.flags, desc.step_mode) = (flags, STEP_LIFT));
            stage.walk(hero, X * stage.speed);
            case(stage, hero);
        });
    }
}

fn all_rates() -> Runs {
    runs().rates(&[30, 50, 60, 240]).speeds(&[0.5, 4.0])
}

fn stays_on_the_floor(stage: &mut Stage, hero: Character) {
    stage.run(1.5, |stage| {
        assert!(stage.see(hero).grounded);
        assert_near(stage.at(hero).y, SKIN, 2.0 * MM);
    });
    assert!(stage.at(hero).x < 1.0);
}

#[test]
fn it_climbs_stairs_of_its_step_height_on_the_ground_all_the_way() {
    for (rise, tread) in [(0.3, 0.3), (0.17, 0.28), (0.1, 1.0)] {
        lifters(
            all_rates,
            |stage| stage.stairs(1.0, 4, rise, tread),
            |stage, hero| {
                let end = 1.0 + 3.0 * tread + 0.5;
                stage.until(end / stage.speed + 0.8, |stage| {
                    let seen = stage.see(hero);
                    assert!(seen.grounded && seen.at.y < 4.0 * rise + SKIN + 5.0 * MM, "{seen:?}");
                    assert!(seen.moved.y > -5.0 * MM, "{seen:?}");
                    seen.at.x > end
                });
                assert_near(stage.at(hero).y, 4.0 * rise + SKIN, 2.0 * MM);
            },
        );
    }
}

#[test]
fn it_rises_at_its_lift_speed_and_tells_of_the_step_once() {
    lifters(
        || runs().rates(&[30, 50, 240]).speeds(&[0.2]),
        |stage| stage.stairs(0.5, 1, 0.3, 1.0),
        |stage, hero| {
            stage.until(3.0, |stage| stage.at(hero).y > 2.0 * SKIN);
            assert_near(stage.see(hero).moved.y, 4.0 * stage.dt, MM);
            let kinds: Vec<_> = stage.world.debug_rays().map(|ray| (ray.kind, ray.flags)).collect();
            assert!(kinds.contains(&(RAY_LIFT_LOW, RAY_HIT)) && kinds.contains(&(RAY_LIFT_HIGH, 0)), "{kinds:?}");
            stage.until(3.0, |stage| stage.at(hero).x > 0.6);
            let stepped = stage.events_of(EVENT_STEPPED);
            assert_eq!(stepped.len(), 1);
            assert_near(stepped[0].value, 0.3, MM);
        },
    );
}

#[test]
fn it_climbs_from_an_oblique_approach() {
    lifters(
        runs,
        |stage| stage.stairs(0.5, 1, 0.3, 1.0),
        |stage, hero| {
            stage.walk(hero, heading(60.0) * 2.0);
            stage.until(1.5, |stage| stage.at(hero).x > 0.8);
            assert_near(stage.at(hero).y, 0.3 + SKIN, 2.0 * MM);
        },
    );
}

#[test]
fn it_does_not_lift_at_what_is_too_high_or_too_steep() {
    lifters(runs, |stage| stage.stairs(1.0, 1, 0.31, 1.0), stays_on_the_floor);
    lifters(runs, |stage| _ = stage.prism(&[(1.0, 0.0), (2.0, 0.0), (2.0, tan(50.0))], 5.0), stays_on_the_floor);
}

#[test]
fn it_does_not_lift_into_a_ceiling_or_a_lintel() {
    for from in [-5.0, 1.0] {
        let build = |stage: &mut Stage| {
            stage.stairs(1.0, 1, 0.3, 1.0);
            stage.block(v(from, HEIGHT + 0.15, -5.0), v(5.0, 3.0, 5.0));
        };
        lifters(runs, build, stays_on_the_floor);
    }
}

#[test]
fn it_climbs_under_a_ceiling_that_leaves_just_enough_room() {
    let build = |stage: &mut Stage| {
        stage.stairs(1.0, 1, 0.3, 1.0);
        stage.block(v(-5.0, HEIGHT + 0.33, -5.0), v(5.0, 3.0, 5.0));
    };
    lifters(runs, build, |stage, hero| _ = stage.until(1.0, |stage| stage.at(hero).x > 2.0));
}

#[test]
fn it_climbs_only_what_is_on_its_ground_mask() {
    lifters(
        runs,
        |stage| stage.stairs(1.0, 1, 0.2, 1.0),
        |stage, hero| {
            stage.change_character(hero, |desc| desc.step_lift_mask = 2);
            stays_on_the_floor(stage, hero);
        },
    );
}

#[test]
fn it_does_not_hop_on_ramps_or_at_their_crests() {
    for degrees in [10.0, 40.0] {
        let top = 2.0 * tan(degrees);
        let ramp = [(1.0, 0.0), (7.0, 0.0), (5.0, top), (3.0, top)];
        lifters(
            || all_rates().speeds(&[2.0, 6.0]),
            |stage| _ = stage.prism(&ramp, 5.0),
            |stage, hero| {
                stage.until(8.0 / stage.speed + 0.3, |stage| {
                    let seen = stage.see(hero);
                    let centre = (seen.at + Y * RADIUS).truncate();
                    let to_side = |side: usize| {
                        let [a, b] = [ramp[side], ramp[(side + 1) % 4]].map(glam::DVec2::from);
                        centre.distance(a.lerp(b, ((centre - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
                    };
                    assert_near((0..4).map(to_side).fold(centre.y, f64::min), RADIUS + SKIN, 2.0 * MM);
                    assert!(seen.grounded);
                    seen.at.x > 8.0
                });
            },
        );
    }
}

fn query(stage: &Stage, feet: DVec3) -> StepLiftQuery {
    let mut query = StepLiftQuery::default();
    (query.position, query.wished_velocity) = (stage.place(feet), stage.vector(X * stage.speed));
    query
}

#[test]
fn a_hosts_body_is_lifted_to_the_tread_and_held_there() {
    runs().by(Drive::Tick).rates(&[30, 50, 240]).each(|stage| {
        stage.floor();
        stage.stairs(1.0, 1, 0.25, 1.0);
        let (mut feet, mut answer, mut kinds) = (X * (1.0 - RADIUS), StepLift::default(), Vec::new());
        let own = stage.add(&Shape::capsule(0.3, 1.8).unwrap(), feet + Y * 0.9, DQuat::IDENTITY, |_| ());
        for _ in 0..stage.ticks_in(0.2) {
            let mut query = query(stage, feet);
            (query.lifting, query.ignored_collider) = (answer.lifting, own);
            answer = stage.world.step_lift(&query, stage.dt as f32, |ray| kinds.push(ray.kind)).unwrap();
            assert_eq!(answer.lifting, 1);
            assert_near(answer.lift, (4.0 * stage.dt).min(0.25 - feet.y), 0.01 * MM);
            feet.y += f64::from(answer.lift);
        }
        assert!(kinds.contains(&RAY_LIFT_LOW) && kinds.contains(&RAY_LIFT_HIGH));
    });
}

#[test]
fn a_hosts_body_is_not_lifted_in_the_air_far_off_or_with_no_wish() {
    runs().by(Drive::Tick).each(|stage| {
        stage.floor();
        stage.stairs(1.0, 1, 0.25, 1.0);
        let [sunk, flying, far, mut idle] =
            [v(0.705, -0.005, 0.0), v(0.7, 0.1, 0.0), X * 0.4, X * 0.7].map(|feet| query(stage, feet));
        idle.wished_velocity = Vec3::default();
        let dt = stage.dt as f32;
        let lifting = [sunk, flying, far, idle].map(|query| stage.world.step_lift(&query, dt, drop).unwrap().lifting);
        assert_eq!(lifting, [1, 0, 0, 0]);
    });
}
