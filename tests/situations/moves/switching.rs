//! Forcing and forbidding modes, and what else takes a character out of one.

use super::*;

fn on_a_ladder(stage: &mut Stage) -> Character {
    stage.floor();
    stage.flagged_block(v(1.0, 0.0, -0.3), v(1.1, 9.0, 0.3), COLLIDER_LADDER);
    let hero = stage.athlete(ZERO, |_| ());
    stage.walk(hero, X * 4.0);
    stage.wait(1.0);
    assert_eq!(stage.mode(hero), MODE_LADDER);
    hero
}

#[test]
fn a_forced_mode_is_rolled_back_by_a_characters_own_bytes() {
    let stage = &mut Stage::new(Setup::default());
    stage.floor();
    let (hero, mut bytes) = (stage.spawn(ZERO), Vec::new());
    stage.world.save_character(hero, &mut bytes).unwrap();
    stage.world.force_mode(hero, MODE_FLY).unwrap();
    stage.walk(hero, Y);
    stage.wait(1.0);
    assert_near(stage.at(hero).y, 1.0 + SKIN, MM);
    stage.world.load_character(hero, &bytes).unwrap();
    stage.wait(1.0);
    assert_eq!(stage.mode(hero), MODE_WALK);
}

#[test]
fn forced_it_climbs_any_wall_swims_in_air_and_mantles_the_way_that_it_faces() {
    for (mode, wish, end) in [
        (MODE_LADDER, X, v(0.6 - REACH, 0.7, 0.0)),
        (MODE_SWIM, Y, Y * (1.0 - 1.0 / 6.0)),
        (MODE_MANTLE, ZERO, v(0.6 + REACH, 1.9, 0.0)),
    ] {
        ticked().each(|stage| {
            stage.floor();
            stage.block(v(0.6, 0.0, -5.0), v(9.0, 1.9, 5.0));
            let hero = stage.spawn(ZERO);
            stage.world.set_facing(hero, stage.vector(X)).unwrap();
            stage.world.force_mode(hero, mode).unwrap();
            stage.walk(hero, wish);
            stage.wait(1.0);
            assert_at(stage.at(hero), end + Y * SKIN, if mode == MODE_LADDER { 0.07 } else { 2.0 * MM });
        });
    }
}

#[test]
fn forbidding_forcing_a_walk_and_losing_its_moves_each_drop_it() {
    let drops: [fn(&mut World, Character) -> Result<()>; 3] = [
        |world, hero| world.forbid_mode(hero, MODE_LADDER, true),
        |world, hero| world.force_mode(hero, MODE_WALK),
        |world, hero| world.set_moves(hero, None),
    ];
    for drop in drops {
        let stage = &mut Stage::new(Setup::default());
        let hero = on_a_ladder(stage);
        drop(&mut stage.world, hero).unwrap();
        stage.wait(2.0);
        assert_eq!((stage.mode(hero), stage.at(hero).y < 0.1), (MODE_WALK, true));
        stage.world.forbid_mode(hero, MODE_LADDER, false).unwrap();
        stage.world.force_mode(hero, MODE_NONE).unwrap();
        stage.world.set_moves(hero, Some(&MovesDesc::default())).unwrap();
        stage.until_mode(hero, MODE_LADDER, 0.1);
    }
}

#[test]
fn a_teleport_a_move_and_crawling_take_it_off_but_a_move_by_zero_does_not() {
    type Way = fn(&mut World, Character) -> Result<()>;
    let ways: [(Way, u32); 4] = [
        (|world, hero| world.teleport(hero, [-5.0, 3.0, 0.0].into()), MODE_FALL),
        (|world, hero| world.move_character(hero, plain(-X), 0.1).map(drop), MODE_FALL),
        (|world, hero| world.start_crawling(hero, &CrawlerDesc::default()), MODE_CRAWL),
        (|world, hero| world.move_character(hero, plain(ZERO), 0.0).map(drop), MODE_LADDER),
    ];
    for (change, mode) in ways {
        let stage = &mut Stage::new(Setup::default());
        let hero = on_a_ladder(stage);
        change(&mut stage.world, hero).unwrap();
        assert_eq!(stage.mode(hero), mode);
        stage.tick();
        assert_eq!(stage.modes().last(), Some(&mode));
    }
}

#[test]
fn moves_that_are_not_used_change_no_bit_of_a_walk() {
    ticked().rates(&[60]).each(|stage| {
        let paths = [false, true].map(|has_moves| {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            stage.stairs(2.0, 6, 0.2, 0.3);
            stage.flagged_block(v(-9.0, -3.0, -9.0), v(9.0, -0.1, 9.0), COLLIDER_WATER);
            let hero = stage.spawn_with(ZERO, |desc| desc.flags = 0);
            stage.world.set_moves(hero, has_moves.then(MovesDesc::default).as_ref()).unwrap();
            let states = (0..300).map(|tick| {
                stage.walk(hero, if tick % 100 < 70 { heading(f64::from(tick) / 3.0) * 4.0 } else { ZERO });
                (tick % 130 == 20).then(|| stage.jump(hero));
                stage.tick();
                let state = stage.see(hero).state;
                (state.position, state.velocity, state.flags, state.mode)
            });
            states.collect::<Vec<_>>()
        });
        assert_eq!(paths[0], paths[1]);
    });
}

#[test]
fn switching_events_on_tells_of_no_earlier_change() {
    ticked().rates(&[60]).each(|stage| {
        stage.floor();
        let hero = stage.athlete(Y, |_| ());
        stage.change_character(hero, |desc| desc.flags = 0);
        stage.until_mode(hero, MODE_WALK, 1.0);
        stage.change_character(hero, |desc| desc.flags = CHARACTER_EVENTS);
        stage.tick();
        assert_eq!(stage.modes(), []);
    });
}
