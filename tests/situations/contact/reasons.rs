//! A character that is held back says why.

use super::*;

type Builder = fn(&mut Stage);

/// Each builds something in the way of +X, on a floor that ends at 3.
const OBSTACLES: [(u32, Builder); 9] = [
    (BLOCKED_WALL, |stage| _ = stage.block(v(1.0, 0.0, -5.0), v(2.0, 3.0, 5.0))),
    (BLOCKED_SLOPE, |stage| _ = stage.prism(&[(1.0, 0.0), (2.0, 0.0), (2.0, 2.0)], 5.0)),
    (BLOCKED_STEP_HEIGHT, |stage| _ = stage.block(v(1.0, 0.0, -5.0), v(2.0, 0.305, 5.0))),
    (BLOCKED_STEP_HEIGHT, |stage| _ = stage.block(v(1.0, 0.0, -5.0), v(2.0, 0.7, 5.0))),
    (BLOCKED_NO_TREAD, |stage| {
        stage.block(v(1.0, 0.0, -5.0), v(2.0, 0.29, 5.0));
        stage.block(v(1.02, 0.0, -5.0), v(2.0, 3.0, 5.0));
    }),
    (BLOCKED_NO_HEADROOM, |stage| {
        stage.block(v(1.0, 0.0, -5.0), v(2.0, 0.2, 5.0));
        stage.block(v(-5.0, 1.9, -5.0), v(2.0, 3.0, 5.0));
    }),
    (BLOCKED_NO_HEADROOM, |stage| _ = stage.prism(&[(-1.0, 2.2), (3.0, 1.4), (3.0, 3.0)], 5.0)),
    (BLOCKED_LEDGE_GUARD, |_| ()),
    (BLOCKED_CHARACTER, |stage| _ = stage.spawn(X * 2.0)),
];

fn held_back(stage: &mut Stage, build: fn(&mut Stage)) -> Character {
    stage.block(v(-5.0, -1.0, -5.0), v(3.0, 0.0, 5.0));
    build(stage);
    let hero = stage.spawn_with(ZERO, |desc| desc.flags |= CHARACTER_LEDGE_GUARD | CHARACTER_DEBUG_RAYS);
    stage.walk(hero, X * 4.0);
    stage.tick();
    assert_eq!(stage.see(hero).state.blocked_by, BLOCKED_NONE);
    stage.wait(1.0);
    hero
}

#[test]
fn each_obstacle_gives_its_reason_for_as_long_as_it_is_pushed() {
    runs().rates(&[30, 240]).up(Up::Y).each(|stage| {
        for (index, (reason, build)) in OBSTACLES.into_iter().enumerate() {
            afresh(stage, format!("obstacle {index}"), |stage| {
                let hero = held_back(stage, build);
                stage.run(0.2, |stage| assert_eq!(stage.see(hero).state.blocked_by, reason));
                stage.walk(hero, X * -1.0);
                stage.tick();
                assert_eq!(stage.see(hero).state.blocked_by, BLOCKED_NONE);
            });
        }
    });
}

#[test]
fn a_refused_step_shows_its_probes_for_as_long_as_it_is_refused() {
    at_60_hz().each(|stage| {
        for (index, (_, build)) in OBSTACLES.into_iter().enumerate().take(6).skip(2) {
            afresh(stage, format!("obstacle {index}"), |stage| {
                held_back(stage, build);
                stage.run(0.5, |stage| assert!(stage.world.debug_rays().any(|ray| ray.kind == RAY_STEP_CLEARANCE)));
            });
        }
    });
}

#[test]
fn the_reason_is_kept_in_bytes() {
    let (stage, other) = (&mut Stage::new(Setup::default()), &mut Stage::new(Setup::default()));
    held_back(stage, OBSTACLES[1].1);
    let (mut level, mut characters) = (Vec::new(), Vec::new());
    stage.world.save_level(&mut level);
    stage.world.save_characters(&mut characters);
    other.world.load_level(&level).unwrap();
    other.world.load_characters(&characters).unwrap();
    let key = stage.world.character_desc(stage.first_character()).unwrap().key;
    assert_eq!(other.world.state(other.world.find_character(key).unwrap()).unwrap().blocked_by, BLOCKED_SLOPE);
}
