//! Feelers and the step lift in one call, for a body that the host simulates.

use crate::fixture::*;

fn body_at(stage: &Stage, feet: DVec3) -> StepLiftQuery {
    let mut query = StepLiftQuery::default();
    (query.position, query.wished_velocity) = (stage.place(feet), stage.vector(X * stage.speed));
    query
}

#[test]
fn it_gives_the_answers_of_a_characters_feelers_and_the_step_lift() {
    for mode in [FEELERS_OFF, FEELERS_SMOOTH, FEELERS_RAYS] {
        runs().by(Drive::Move).each(|stage| {
            stage.floor();
            stage.add(&Shape::cylinder(0.4, 3.0).unwrap(), v(3.0, 1.5, 0.2), DQuat::IDENTITY, |_| ());
            stage.stairs(5.0, 1, 0.2, 1.0);
            let (mut desc, mut steering) = (CharacterDesc::default(), SteeringDesc::default());
            (desc.flags, desc.layers, steering.feeler_mode) = (CHARACTER_HOST_MOVED, 0, mode);
            let character = stage.world.create_character(&desc).unwrap();
            stage.world.set_steering(character, Some(&steering)).unwrap();

            let (dt, mut feet, mut state, mut strayed) = (stage.dt as f32, ZERO, AssistState::default(), false);
            for _ in 0..stage.ticks_in(2.0) {
                let mut query = body_at(stage, feet);
                query.lifting = state.lifting;
                state = stage.world.assist(&body_at(stage, feet), &steering, &[], &state, dt).unwrap();

                stage.world.teleport(character, query.position).unwrap();
                query.wished_velocity = stage.world.apply_feelers(character, query.wished_velocity, dt).unwrap();
                let step = stage.world.step_lift(&query, dt, drop).unwrap();
                assert_eq!(
                    (state.velocity, state.lifting, state.lift),
                    (query.wished_velocity, step.lifting, step.lift)
                );
                feet += stage.local_vector(state.velocity) * stage.dt + Y * f64::from(state.lift);
                strayed |= feet.z.abs() > 0.1;
            }
            assert_eq!(strayed, mode != FEELERS_OFF);
            assert!(mode == FEELERS_RAYS || feet.y > 0.19, "it ended at {feet}");
        });
    }
}

#[test]
fn it_is_not_lifted_onto_what_it_ignores() {
    let stage = &mut Stage::new(Setup::default());
    stage.floor();
    let step = stage.block(v(0.32, 0.0, -1.0), v(2.0, 0.2, 1.0));
    let (query, steering, last) = (body_at(stage, ZERO), SteeringDesc::default(), AssistState::default());
    let mut lifting = |ignored| stage.world.assist(&query, &steering, ignored, &last, 0.02).unwrap().lifting;
    assert_eq!([&[][..], &[step]].map(&mut lifting), [1, 0]);
}

#[test]
fn its_reach_covers_the_step_lifts_feelers() {
    for degrees in [0.0, 40.0, 69.0] {
        let stage = &mut Stage::new(Setup::default());
        stage.floor();
        stage.stairs(0.35, 1, 0.2, 1.0);
        let mut query = body_at(stage, ZERO);
        query.wished_velocity = stage.vector(heading(degrees) * 4.0);
        let reach = stage.world.assist_reach(&query, &SteeringDesc::default(), 0.02).unwrap();
        let mut ends = Vec::new();
        assert_eq!(stage.world.step_lift(&query, 0.02, |ray| ends.push(ray.to)).unwrap().lifting, 1);
        assert!(
            ends.iter().all(|&end| stage.local_place(end).distance(Y * RADIUS) < RADIUS + f64::from(reach.distance))
        );
    }
}
