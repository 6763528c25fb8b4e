//! World-space input at an edge between two surfaces. The edge runs along Z, and its faces lie either side of Y.

use super::*;

const ANGLES: [f64; 7] = [30.0, 45.0, 60.0, 90.0, 110.0, 135.0, 150.0];

/// A ridge whose faces meet at `degrees`, with its crest on the Z axis.
fn ridge(stage: &mut Stage, degrees: f64) {
    let (across, down) = (4.0 * sin(degrees / 2.0), 4.0 * cos(degrees / 2.0));
    stage.prism(&[(0.0, 0.0), (-across, -down), (across, -down)], 20.0);
}

/// A valley whose faces meet at `degrees` on the Z axis.
fn valley(stage: &mut Stage, degrees: f64) {
    for side in [-1.0, 1.0] {
        let rotation = turn(Z, side * (90.0 - degrees / 2.0));
        stage.turned_block(rotation * -Y * 0.5, v(6.0, 0.5, 20.0), rotation);
    }
}

/// Pushes until it must be on the edge, and then requires a straight line at full speed.
fn slides_along(stage: &mut Stage, bug: &Crawler, wish: DVec3, line: DVec3) {
    let (velocity, mut last) = (wish.normalize() * stage.speed, ZERO);
    bug.push(stage, velocity, 4.0 / stage.speed, |stage, moved| {
        assert!(moved.z > 0.0 && moved.dot(last) >= 0.0, "turned back: {last} then {moved}");
        assert!(moved.x < 0.05 * MM, "crossed back by {}", moved.x);
        assert!(bug.is_attached(stage));
        last = moved;
    });
    let up = bug.axis(stage, Y);
    bug.push(stage, velocity, 0.5, |stage, moved| {
        assert_at(moved, Z * stage.speed * stage.dt, 0.1 * MM);
        assert_at(bug.centre(stage).with_z(0.0), line, MM);
        assert_at(bug.axis(stage, Y), up, 0.005);
    });
}

#[test]
fn pushing_along_a_convex_edge_never_reverses() {
    for (degrees, along) in ANGLES.into_iter().flat_map(|degrees| [(degrees, 0.2), (degrees, 1.0)]) {
        runs().speeds(&[1.5, 6.0]).each(|stage| {
            ridge(stage, degrees);
            let (down, normal) =
                (v(sin(degrees / 2.0), -cos(degrees / 2.0), 0.0), v(cos(degrees / 2.0), sin(degrees / 2.0), 0.0));
            let bug = crawler(stage, down * 0.3 + normal * CLEARANCE - Z * 5.0);
            slides_along(stage, &bug, v(0.0, 1.0, along), Y * CLEARANCE);
        });
    }
}

#[test]
fn pushing_along_a_concave_edge_never_reverses() {
    for (degrees, along) in ANGLES.into_iter().flat_map(|degrees| [(degrees, 0.2), (degrees, 1.0)]) {
        runs().speeds(&[1.5, 6.0]).each(|stage| {
            valley(stage, degrees);
            let line = Y * (CLEARANCE / sin(degrees / 2.0));
            let bug = crawler(stage, line + v(sin(degrees / 2.0), cos(degrees / 2.0), 0.0) * 0.3 - Z * 5.0);
            slides_along(stage, &bug, v(0.0, -1.0, along), line);
        });
    }
}

#[test]
fn pushing_straight_at_an_edge_comes_to_rest() {
    for degrees in ANGLES {
        runs().each(|stage| {
            valley(stage, degrees);
            let line = Y * (CLEARANCE / sin(degrees / 2.0));
            let bug = crawler(stage, line + v(sin(degrees / 2.0), cos(degrees / 2.0), 0.0));
            bug.push(stage, -Y * 4.0, 0.5, |_, _| ());
            bug.push(stage, -Y * 4.0, 0.2, |_, moved| assert_eq!(moved, ZERO));
            assert_at(bug.centre(stage), line, MM);
        });
    }
}

#[test]
fn input_that_leads_up_a_wall_climbs_it_and_level_input_does_not() {
    runs().each(|stage| {
        room(stage, DVec3::splat(4.0));
        let bug = crawler(stage, v(3.0, CLEARANCE, 2.0));
        bug.push(stage, X * 2.0, 1.0, |_, _| ());
        assert_at(bug.centre(stage), v(4.0 - CLEARANCE, CLEARANCE, 2.0), MM);
        bug.push(stage, heading(0.0).rotate_z(0.3) * 2.0, 1.0, |_, _| ());
        assert_at(bug.centre(stage), v(4.0 - CLEARANCE, CLEARANCE + 2.0, 2.0), MM);
        assert_at(bug.normal(stage), -X, MM);
    });
}
