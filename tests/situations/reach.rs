//! A host that mirrors only the colliders within reach gets the result of one that mirrors them all.

use crate::fixture::*;

/// Small blocks for a floor, with drops, steps, posts and tilted stones among them.
fn rough_ground(stage: &mut Stage) -> Vec<Collider> {
    let cells = (-7..8).flat_map(|x| (-7..8).map(move |z| (f64::from(x), f64::from(z))));
    let block = |(x, z): (f64, f64)| {
        let noise = sin(x * 7001.0 + z * z * 3001.0 + z * 911.0);
        let is_fence = x.abs() == 7.0 || z.abs() == 7.0;
        let top = if is_fence || (noise > 0.99 && x != 0.0) { 3.0 } else { 0.2 * noise };
        let tilt = if noise < -0.7 { 5.0 } else { 0.0 };
        stage.turned_block(v(x / 2.0, top - 2.0, z / 2.0), v(0.25, 2.0, 0.25), turn(heading(noise * 900.0), tilt))
    };
    cells.map(block).collect()
}

/// Whether a character goes the same way when only what is within `share` of its reach exists.
fn agrees(whole: &mut Stage, share: f32, prepare: impl Fn(&mut Stage, Character)) -> bool {
    let part = &mut Stage::new(whole.setup);
    let [(all, hero), (mirrored, twin)] = [&mut *whole, &mut *part].map(|stage| {
        let (colliders, hero) = (rough_ground(stage), stage.spawn(Y * 0.3));
        stage.change_character(hero, |desc| desc.flags &= !CHARACTER_HOST_MOVED);
        prepare(stage, hero);
        (colliders, hero)
    });
    let (dt, drive) = (whole.dt as f32, whole.setup.drive);
    (0..whole.ticks_in(4.0)).all(|tick| {
        let seconds = f64::from(tick) * whole.dt;
        let wish = heading(seconds * 130.0) * whole.speed;
        let displacement = (wish - Y) * whole.dt;
        let mut input = Input::new(whole.vector(wish));
        input.flags = if seconds % 2.0 > 1.7 { INPUT_JUMP } else { 0 };
        let reach = if drive == Drive::Tick {
            whole.world.set_input(hero, &input).unwrap();
            part.world.set_input(twin, &input).unwrap();
            part.world.tick_reach(twin, dt)
        } else {
            part.world.move_reach(twin, displacement.length() as f32, dt)
        };

        let (desc, state) = (whole.world.character_desc(hero).unwrap(), whole.see(hero));
        let ends = [desc.radius, desc.height - desc.radius];
        let [low, high] = ends.map(|rise| whole.place(state.at + whole.local_vector(state.state.up) * f64::from(rise)));
        let (radius, mut near) = (desc.radius + share * reach.unwrap().distance, Vec::new());
        whole.world.overlap_capsule(low, high, radius, &QueryFilter::default(), |hit| near.push(hit.collider)).unwrap();
        for (original, &copy) in all.iter().zip(&mirrored) {
            part.world.set_collider_enabled(copy, near.contains(original)).unwrap();
        }

        let [there, here] = [(&mut *whole, hero), (&mut *part, twin)].map(|(stage, character)| {
            match drive {
                Drive::Tick => stage.world.tick(dt).unwrap(),
                Drive::Move => drop(stage.world.move_character(character, stage.vector(displacement), dt).unwrap()),
            }
            let state = stage.world.state(character).unwrap();
            (state.position, state.velocity, state.flags)
        });
        there == here
    })
}

fn cases() -> Runs {
    runs().rates(&[30, 120]).speeds(&[2.0, 9.0]).up(Up::Askew).made_of(MadeOf::Solids)
}

fn steer(stage: &mut Stage, hero: Character) {
    let mut desc = SteeringDesc::default();
    (desc.feeler_mode, desc.speed) = (FEELERS_SMOOTH, stage.speed as f32);
    stage.world.set_steering(hero, Some(&desc)).unwrap();
}

#[test]
fn reach_is_enough_in_each_way_of_moving() {
    let flags = [0, CHARACTER_FLAT_FEET, CHARACTER_LEDGE_GUARD, CHARACTER_FLYING];
    for (step_mode, flags) in flags.map(|flags| (STEP_CAST, flags)).into_iter().chain([(STEP_LIFT, 0)]) {
        let change = |desc: &mut CharacterDesc| (desc.step_mode, desc.flags) = (step_mode, desc.flags | flags);
        let prepare = |stage: &mut Stage, hero| stage.change_character(hero, change);
        cases().each(|stage| assert!(agrees(stage, 1.0, prepare), "step mode {step_mode}, flags {flags:#x}"));
    }
}

/// Upright, since the solver's rounding depends on every collider whose box along the world's axes is near.
#[test]
fn reach_is_enough_for_the_force_drive() {
    let drive = |stage: &mut Stage, hero| stage.change_character(hero, |desc| desc.flags |= CHARACTER_FORCE_DRIVEN);
    cases().up(Up::Y).by(Drive::Tick).each(|stage| assert!(agrees(stage, 1.0, drive)));
}

#[test]
fn reach_is_enough_for_a_crawler() {
    let crawl = |stage: &mut Stage, hero| stage.world.start_crawling(hero, &CrawlerDesc::default()).unwrap();
    cases().each(|stage| assert!(agrees(stage, 1.0, crawl)));
}

#[test]
fn reach_is_enough_for_feelers_and_goals() {
    cases().each(|stage| assert!(agrees(stage, 1.0, steer)));
    cases().by(Drive::Tick).each(|stage| {
        assert!(agrees(stage, 1.0, |stage, hero| {
            steer(stage, hero);
            let corners = [v(2.5, 0.0, 2.5), v(-2.5, 0.0, 2.0), v(0.0, 0.0, -2.5)].map(|corner| stage.place(corner));
            stage.world.set_path(hero, &corners, PATH_LOOP).unwrap();
        }));
    });
}

#[test]
fn a_twentieth_of_the_reach_is_too_little() {
    cases().each(|stage| assert!(!agrees(stage, 0.05, |_, _| ())));
}

#[test]
fn a_platform_adds_its_travel() {
    let stage = &mut Stage::new(Setup::default());
    let (platform, hero) = (stage.floor(), stage.spawn(ZERO));
    stage.pose(platform, v(0.1, -0.5, 0.0), DQuat::IDENTITY);
    stage.tick();
    assert_near(stage.world.move_reach(hero, 0.0, stage.dt as f32).unwrap().travel, 0.1, MM);
}
