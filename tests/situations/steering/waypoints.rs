//! Passing waypoints, and never turning back for one.

use super::*;

#[test]
fn it_passes_any_number_in_a_tick_and_stops_at_the_last() {
    for (spacing, flags) in [(0.02, 0), (0.25, 0), (0.25, CHARACTER_INSTANT_VELOCITY), (8.0, 0)] {
        ticked().speeds(&[3.0, 15.0, 30.0]).up(Up::Askew).made_of(MadeOf::Solids).each(|stage| {
            stage.floor();
            let agent = stage.agent(ZERO);
            stage.change_character(agent, |desc| desc.flags = flags);
            let curve = |x: f64| v(x, 0.0, 3.0 * sin(12.0 * x));
            let path: Vec<_> = (1..=(32.0 / spacing) as u32).map(|at| curve(f64::from(at) * spacing)).collect();
            stage.send_along(agent, &path, 0);
            let mut farthest = 0_f64;
            stage.until(36.0 / stage.speed.min(10.0) + 1.0, |stage| {
                let at = stage.at(agent);
                farthest = farthest.max(at.x);
                assert!(at.x > farthest - 0.05 && (spacing > 1.0 || at.distance(curve(at.x)) < 1.0), "at {at}");
                stage.has_arrived(agent)
            });
        });
    }
}

#[test]
fn carried_past_one_it_goes_on_unless_a_wall_is_in_the_way() {
    for (walled, expected) in [(false, 1), (true, 0)] {
        ticked().each(|stage| {
            stage.floor();
            if walled {
                stage.wall((8.0, 1.0), (8.5, 20.0));
            }
            let agent = stage.agent(ZERO);
            stage.send_along(agent, &[X * 10.0, v(10.0, 0.0, 9.0)], 0);
            stage.wait(0.2);
            stage.world.teleport(agent, stage.place(v(6.0, SKIN, 6.0))).unwrap();
            stage.tick();
            assert_eq!(stage.steering(agent).waypoint, expected);
        });
    }
}

#[test]
fn it_goes_all_the_way_out_before_it_comes_back() {
    for aside in [-0.5, 0.0, 0.5] {
        ticked().speeds(&[3.0, 12.0]).up(Up::Askew).each(|stage| {
            stage.floor();
            let agent = stage.agent(ZERO);
            stage.send_along(agent, &[X * 8.0, Z * aside], 0);
            stage.world.teleport(agent, stage.place(v(0.0, SKIN, 1.0))).unwrap();
            stage.until(4.0, |stage| stage.steering(agent).waypoint == 1);
            assert!(stage.at(agent).x > 7.5);
        });
    }
}

#[test]
fn it_does_not_go_back_to_where_its_path_was_found_from() {
    ticked().each(|stage| {
        stage.floor();
        let agent = stage.agent(X * 0.8);
        stage.send_along(agent, &[ZERO, X * 8.0], 0);
        stage.tick();
        assert_at(stage.wish(agent), X * stage.speed, MM);
    });
}
