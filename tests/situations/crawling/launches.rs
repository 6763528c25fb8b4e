//! Aiming, launching and letting go.

use super::*;

#[test]
fn it_flies_straight_to_where_it_aimed_and_attaches() {
    runs().each(|stage| {
        let slabs = room(stage, DVec3::splat(10.0));
        let (start, direction) = (v(2.0, CLEARANCE, 3.0), v(1.0, 2.0, 0.5).normalize());
        let bug = crawler(stage, start);
        let length = (10.0 - 2.0 * CLEARANCE) / direction.y;
        let before = stage.world.hash();
        let aim = stage.world.aim(bug.character, stage.vector(direction)).unwrap();
        assert_eq!((aim.outcome, aim.collider, stage.world.hash()), (AIM_CLEAR, slabs[1], before));
        assert_near(aim.distance, length, MM);

        stage.events();
        assert_eq!(bug.launch(stage, direction), aim);
        assert_eq!(bug.state(stage).mode, CRAWL_LAUNCHED);
        let mut flown = 0.0;
        bug.push(stage, ZERO, 1.0, |stage, _| {
            flown = f64::min(length, flown + 20.0 * stage.dt);
            assert_at(bug.centre(stage), start + direction * flown, MM);
        });
        assert!(bug.is_attached(stage));
        assert_at(bug.axis(stage, Y), -Y, MM);
        let events = stage.events();
        let of =
            |kind| events.iter().filter(|event| event.kind == kind).map(|event| event.collider).collect::<Vec<_>>();
        assert_eq!((of(EVENT_LEFT_GROUND), of(EVENT_LANDED)), (vec![slabs[0]], vec![slabs[1]]));
    });
}

#[test]
fn a_refused_launch_says_why_and_changes_nothing() {
    runs().rates(&[60]).each(|stage| {
        stage.floor();
        stage.block(v(26.0, 0.0, -5.0), v(27.0, 9.0, 5.0));
        let glass = stage.block(v(-5.0, 0.0, -5.0), v(-4.0, 9.0, 5.0));
        stage.change_collider(glass, |desc| desc.layers = 2);
        let bug = crawler_with(stage, Y * CLEARANCE, |desc| desc.crawl_mask = 1);
        let other = crawler(stage, v(0.0, CLEARANCE, 3.0));
        let before = stage.world.hash();
        assert_eq!(bug.launch(stage, v(1.0, 0.1, 0.0)).outcome, AIM_OUT_OF_RANGE);
        assert_eq!(bug.launch(stage, v(1.0, -0.5, 0.0)).outcome, AIM_NO_ROOM);
        let (at_glass, at_other) = (bug.launch(stage, v(-1.0, 0.1, 0.0)), bug.launch(stage, Z));
        assert_eq!((at_glass.outcome, at_glass.collider), (AIM_NOT_CRAWLABLE, glass));
        assert_eq!((at_other.outcome, at_other.character), (AIM_NOT_CRAWLABLE, other.character));
        assert!(stage.world.launch(bug.character, Vec3::default()).unwrap_err().to_string().contains("direction"));
        assert_eq!(stage.world.hash(), before);
    });
}

#[test]
fn it_falls_when_it_lets_go_is_knocked_off_or_loses_its_target() {
    for way in 0..3 {
        runs().each(|stage| {
            let slabs = room(stage, DVec3::splat(4.0));
            stage.floor();
            let bug = crawler_with(stage, v(CLEARANCE, 3.0, 2.0), |desc| {
                (desc.launch_range, desc.launch_speed) = (5.0, 10.0)
            });
            match way {
                0 => stage.world.let_go(bug.character).unwrap(),
                1 => stage.world.add_impulse(bug.character, stage.vector(X * 70.0)).unwrap(),
                _ => {
                    assert_eq!(bug.launch(stage, X).outcome, AIM_CLEAR);
                    stage.world.destroy_collider(slabs[3]).unwrap();
                }
            }
            bug.wait(stage, 1.5);
            let seconds = (2.0 * (3.0 - CLEARANCE) / GRAVITY).sqrt();
            let across = [0.0, seconds, 5.0 + 10.0 * seconds][way];
            assert_at(
                bug.centre(stage),
                v(CLEARANCE + across, CLEARANCE, 2.0),
                0.01 + 10.0 * stage.dt * f64::from(way == 2),
            );
            assert!(bug.is_attached(stage));
        });
    }
}

#[test]
fn a_flight_passes_close_by_another_character_and_is_stopped_by_one_in_its_way() {
    for (aside, lands) in [(0.6, true), (0.0, false)] {
        runs().each(|stage| {
            let slabs = room(stage, DVec3::splat(10.0));
            let bug = crawler(stage, v(CLEARANCE, CLEARANCE + 0.1, 5.0));
            assert_eq!(bug.launch(stage, X).outcome, AIM_CLEAR);
            crawler(stage, v(5.0, CLEARANCE, 5.0 + aside));
            bug.wait(stage, 1.5);
            assert_eq!(stage.see(bug.character).state.ground_collider, slabs[if lands { 3 } else { 0 }]);
            assert_eq!(bug.centre(stage).x > 4.6, lands);
        });
    }
}

#[test]
fn no_launch_into_a_wedge_leaks() {
    let (mut dice, mut launches) = (Dice(7), 0);
    for wedge in 0..200 {
        let degrees = 5.0 + 85.0 * f64::from(wedge) / 199.0;
        let up = [Up::Y, Up::Askew][wedge as usize / 3 % 2];
        let stage = &mut Stage::new(Setup { up, hz: 30, ..Setup::default() });
        let (ramp, under) = (v(cos(degrees), sin(degrees), 0.0), v(sin(degrees), -cos(degrees), 0.0));
        // Sheets with no thickness, thin solids, and a ramp that goes on through the floor.
        if wedge % 3 == 0 {
            let corners = [-Z, Z].map(|side| [ZERO, X * 40.0, ramp * 40.0].map(|corner| corner + side * 30.0));
            stage.mesh(corners.as_flattened(), &[0, 1, 4, 0, 4, 3, 0, 2, 5, 0, 5, 3]);
        } else {
            stage.floor();
            let middle = ramp * if wedge % 3 == 1 { 20.0 } else { 15.0 };
            stage.turned_block(middle - under * 0.005, v(20.0, 0.005, 30.0), turn(Z, degrees));
        }
        let speed = dice.between(20.0, 200.0) as f32;
        let bug =
            crawler_with(stage, v(20.0, CLEARANCE, 0.0), |desc| (desc.launch_speed, desc.launch_range) = (speed, 60.0));
        let deepest = CLEARANCE / tan(degrees / 2.0);
        for _ in 0..500 {
            let start = v(deepest, CLEARANCE, 0.0) + X * dice.between(1.0, 6.0) + ramp * dice.between(0.6, 6.0);
            stage.world.teleport(bug.character, stage.place(start - Y * 0.25)).unwrap();
            let target = dice.within(v(-0.3, -0.2, -3.0), v(0.3, 0.2, 3.0));
            assert_eq!(bug.launch(stage, target - start).outcome, AIM_CLEAR);
            let is_inside = |stage: &Stage| {
                let centre = bug.centre(stage);
                assert!(centre.y.min(centre.dot(under)) > CLEARANCE - MM, "{centre} in a wedge of {degrees}°");
            };
            stage.until(2.0, |stage| {
                bug.step(stage, Vec3::default());
                is_inside(stage);
                bug.is_attached(stage)
            });
            // Then it pushes on into the corner.
            bug.step(stage, stage.vector((target - start).normalize() * 10.0));
            is_inside(stage);
            launches += u32::from(bug.is_attached(stage));
        }
    }
    assert_eq!(launches, 100_000);
}
