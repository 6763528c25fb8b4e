//! Crawlers that find themselves inside something.

use super::*;

#[test]
fn spawned_under_a_ramp_it_is_nudged_out_to_where_it_fits() {
    for degrees in [5.0, 15.0, 30.0, 60.0] {
        runs().rates(&[60]).each(|stage| {
            stage.floor();
            stage.turned_block(turn(Z, degrees) * v(10.0, 0.05, 0.0), v(10.0, 0.05, 10.0), turn(Z, degrees));
            let fits = v(CLEARANCE / tan(degrees / 2.0), CLEARANCE, 0.0);
            let bug = crawler(stage, fits * 0.3);
            assert_at(bug.centre(stage).with_z(0.0), fits, MM);
            assert!(bug.is_attached(stage) && !stage.see(bug.character).has(STATE_STUCK));
        });
    }
}

#[test]
fn a_force_field_that_appears_on_it_never_pushes_it_through_the_floor() {
    let mut dice = Dice(11);
    runs().each(|stage| {
        let corners = [v(-50.0, 0.0, -50.0), v(50.0, 0.0, -50.0), v(0.0, 0.0, 50.0)];
        stage.mesh(&corners, &[0, 1, 2]);
        let bug = crawler(stage, Y * CLEARANCE);
        for round in 0..30 {
            let (at, rotation) = (
                bug.centre(stage) + dice.within(DVec3::splat(-0.3), DVec3::splat(0.3)),
                turn(dice.within(-DVec3::ONE, DVec3::ONE), 50.0),
            );
            let field = match round % 3 {
                0 => stage.add(&Shape::sphere(1.5).unwrap(), at, rotation, |_| ()),
                1 => stage.add(&Shape::cuboid(Vec3::new(1.0, 1.0, 1.0)).unwrap(), at, rotation, |_| ()),
                _ => stage.add(&Shape::cuboid(Vec3::new(2.0, 2.0, 0.02)).unwrap(), at, rotation, |_| ()),
            };
            bug.step(stage, Vec3::default());
            assert!(bug.centre(stage).y > CLEARANCE - MM, "round {round}");
            let mut filter = QueryFilter::default();
            filter.flags = QUERY_SKIP_CHARACTERS;
            let centre = bug.state(stage).centre;
            stage.world.overlap_sphere(centre, 0.25, &filter, |hit| panic!("round {round}: {hit:?}")).unwrap();
            stage.world.destroy_collider(field).unwrap();
            stage.world.teleport(bug.character, stage.place(Y * SKIN)).unwrap();
            bug.step(stage, Vec3::default());
        }
    });
}

#[test]
fn with_no_room_it_stays_and_says_so_until_there_is() {
    runs().each(|stage| {
        stage.floor();
        let bug = crawler(stage, Y * CLEARANCE);
        let lid = stage.block(v(-50.0, 0.4, -50.0), v(50.0, 0.5, 50.0));
        bug.push(stage, X, 0.1, |stage, moved| assert!(moved == ZERO && stage.see(bug.character).has(STATE_STUCK)));
        stage.world.destroy_collider(lid).unwrap();
        bug.push(stage, X, 1.0, |stage, _| assert!(!stage.see(bug.character).has(STATE_STUCK)));
        assert_at(bug.centre(stage), v(1.0, CLEARANCE, 0.0), MM);
    });
}

#[test]
fn a_press_crushes_it_against_the_floor_and_not_through() {
    runs().each(|stage| {
        stage.floor();
        let bug = crawler(stage, Y * CLEARANCE);
        let press = stage.block(v(-2.0, 1.0, -2.0), v(2.0, 2.0, 2.0));
        for tick in 1..=stage.ticks_in(0.7) {
            stage.pose(press, Y * (1.5 - f64::from(tick) * stage.dt), DQuat::IDENTITY);
            bug.step(stage, Vec3::default());
            assert_at(bug.centre(stage), Y * CLEARANCE, 2.0 * MM);
        }
        assert!(stage.see(bug.character).has(STATE_CRUSHED));
        assert_eq!(stage.events_of(EVENT_CRUSHED).iter().map(|event| event.collider).collect::<Vec<_>>(), [press]);
    });
}
