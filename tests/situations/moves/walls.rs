//! Sliding, jumping and running on walls.

use super::*;

/// Its face is at z = 0.35, and it goes from x = -10 to `end`.
fn wall(stage: &mut Stage, end: f64) -> Collider {
    stage.floor();
    stage.block(v(-10.0, 0.0, 0.35), v(end, 40.0, 5.0))
}

/// It jumps along the wall at 6 m/s from the origin.
fn runner(stage: &mut Stage) -> Character {
    let hero = stage.athlete(ZERO, |desc| desc.flags = MOVES_WALL_RUN);
    stage.world.set_velocity(hero, stage.vector(X * 6.0)).unwrap();
    stage.walk(hero, X * 6.0);
    stage.jump(hero);
    stage.until_mode(hero, MODE_WALL_RUN, 0.1);
    hero
}

#[test]
fn it_slides_down_a_wall_for_as_long_as_it_wishes_into_it() {
    ticked().each(|stage| {
        wall(stage, 10.0);
        let hero = stage.athlete(Y * 30.0, |desc| desc.flags = MOVES_WALL_SLIDE);
        stage.wait(1.0);
        stage.walk(hero, Z * 4.0);
        stage.wait(1.0);
        assert_at(stage.see(hero).moved / stage.dt, Y * -2.0, 0.005);
        assert_at(stage.local_vector(stage.moves(hero).hold_normal), -Z, MM);
        stage.walk(hero, ZERO);
        stage.wait(0.5);
        assert_near(stage.see(hero).velocity.y, -2.0 - 0.5 * GRAVITY, 0.005);
        stage.walk(hero, Z * 4.0);
        stage.until_mode(hero, MODE_WALK, 15.0);
        assert_eq!(stage.modes(), [MODE_WALL_SLIDE, MODE_FALL, MODE_WALL_SLIDE, MODE_WALK]);
    });
}

#[test]
fn wall_jumps_climb_a_shaft_unless_its_walls_cannot_be_grabbed() {
    for flags in [0, COLLIDER_NEVER_GRAB] {
        ticked().each(|stage| {
            let walls = [wall(stage, 10.0), stage.block(v(-10.0, 0.0, -5.0), v(10.0, 40.0, -1.5))];
            walls.into_iter().for_each(|wall| stage.flag(wall, flags));
            let hero = stage.athlete(ZERO, |desc| desc.flags = MOVES_WALL_JUMP);
            stage.jump(hero);
            stage.wait(0.3);
            let start = stage.at(hero).y;
            for way in [-1.0, 1.0, -1.0, 1.0] {
                stage.walk(hero, Z * 4.0 * way);
                stage.jump(hero);
                stage.wait(0.4);
            }
            if flags == 0 {
                assert_near(stage.at(hero).y, start + 4.0 * (5.0 * 0.4 - GRAVITY * 0.08), 2.0 * MM);
            }
            assert_eq!(stage.events_of(EVENT_WALL_JUMPED).len(), if flags == 0 { 4 } else { 0 });
        });
    }
}

#[test]
fn a_wall_run_keeps_its_speed_sinks_slowly_and_lasts_its_time() {
    ticked().each(|stage| {
        wall(stage, 50.0);
        let hero = runner(stage);
        let seconds = stage.until_mode(hero, MODE_FALL, 2.0);
        assert_near(seconds, 1.5, 1.01 * stage.dt);
        let time = f64::from(stage.ticks) * stage.dt;
        let (apex, sinking) = (JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY), time - JUMP_SPEED / GRAVITY);
        assert_at(stage.at(hero), v(6.0 * time, SKIN + apex - 0.075 * GRAVITY * sinking * sinking, 0.35 - REACH), 0.01);
        stage.until_mode(hero, MODE_WALK, 1.0);
        assert_eq!(stage.modes(), [MODE_FALL, MODE_WALL_RUN, MODE_FALL, MODE_WALK]);
    });
}

#[test]
fn a_run_ends_at_a_corner_and_a_jump_from_it_keeps_its_speed() {
    for jumps in [false, true] {
        ticked().each(|stage| {
            wall(stage, 5.0);
            let hero = runner(stage);
            stage.wait(0.6);
            jumps.then(|| stage.jump(hero));
            stage.until_mode(hero, MODE_FALL, 0.4);
            assert_at(stage.see(hero).velocity.with_y(0.0), v(6.0, 0.0, if jumps { -4.0 } else { 0.0 }), 0.01);
            assert!(jumps || (5.0..5.5).contains(&stage.at(hero).x));
        });
    }
}

#[test]
fn it_runs_round_the_inside_and_the_outside_of_a_curve() {
    for (facets, radius) in [(24, 6.0), (24, -6.0), (200, 6.0), (200, -6.0), (0, 6.0)] {
        eprintln!("{facets} facets, {radius}");
        ticked().made_of(MadeOf::Triangles).each(|stage| {
            stage.floor();
            let centre = Z * (0.35 + radius * if facets == 0 { 1.0 } else { cos(180.0 / f64::from(facets)) });
            let corner = |index: u32| {
                centre
                    + heading(90.0 + 360.0 * (f64::from(index / 2) + 0.5) / f64::from(facets)) * -radius
                    + Y * f64::from(index % 2 * 9)
            };
            if facets == 0 {
                stage.add(&Shape::cylinder(6.0, 20.0).unwrap(), centre, LEVEL, |_| ());
            } else {
                let indices: Vec<_> = (0..facets)
                    .flat_map(|facet| [0, 1, 2, 1, 3, 2].map(|at| (2 * facet + at) % (2 * facets)))
                    .collect();
                stage.mesh(&(0..2 * facets).map(corner).collect::<Vec<_>>(), &indices);
            }
            let hero = runner(stage);
            stage.run(1.3, |stage| {
                let (seen, outward) = (stage.see(hero), (stage.at(hero) - centre).with_y(0.0));
                assert_eq!(seen.state.mode, MODE_WALL_RUN);
                assert_near(outward.length(), (radius + REACH).abs(), 0.1);
                assert_between(seen.velocity.with_y(0.0).length(), 5.7, 6.01);
                stage.walk(hero, outward.cross(Y).normalize() * 6.0 * radius.signum());
            });
        });
    }
}

#[test]
fn the_probe_finds_the_nearest_wall_and_no_floor() {
    ticked().rates(&[60]).each(|stage| {
        let (near, _) = (wall(stage, 10.0), stage.block(v(1.0, 0.0, -5.0), v(2.0, 5.0, 5.0)));
        let hero = stage.spawn(Z * -0.2);
        let hit = stage.world.find_wall(hero, 2.0).unwrap().unwrap();
        assert_eq!(hit.collider, near);
        assert_near(hit.distance, 0.55 - REACH, MM);
        assert_at(stage.local_vector(hit.normal), -Z, MM);
        assert_eq!(stage.world.find_wall(hero, 0.2).unwrap(), None);
    });
}
