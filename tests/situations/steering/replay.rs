//! Steering is a pure function of the world.

use super::*;

const CAST: u64 = 150;

/// Agents with every kind of goal, and players with feelers, in a field of obstacles. They are returned in key order.
fn busy_field(reversed: bool) -> (Stage, Vec<Character>) {
    let mut stage = Stage::new(Setup::default());
    fields::scatter(&mut stage, &mut Dice(1));
    let mut spawn = |key: u64| {
        let mut desc = CharacterDesc::default();
        (desc.key, desc.position) = (key, stage.place(v((key % 3) as f64, SKIN, (key / 3) as f64 * 0.8 - 20.0)));
        stage.world.create_character(&desc).unwrap()
    };
    let mut cast: Vec<_> = (1..=CAST).map(|key| spawn(if reversed { CAST + 1 - key } else { key })).collect();
    if reversed {
        cast.reverse();
    }
    for (index, &character) in cast.iter().enumerate() {
        match index % 5 {
            0 => stage.send(character, GOAL_ARRIVE, X * 30.0),
            1 => stage.world.set_goal(character, &Goal::of(GOAL_SEEK, cast[(index + 30) % cast.len()])).unwrap(),
            2 => stage.world.set_goal(character, &Goal::of(GOAL_FLEE, cast[index - 1])).unwrap(),
            3 => stage.send_along(character, &[X * 6.0, v(9.0, 0.0, 4.0)], PATH_LOOP),
            _ => {
                stage.steer(character, |desc| desc.feeler_mode = FEELERS_SMOOTH);
                stage.world.set_input(character, &Input::new(stage.vector(X * 4.0))).unwrap();
            }
        }
    }
    (stage, cast)
}

#[test]
fn order_threads_caches_rays_and_restores_change_nothing() {
    let ((mut plain, _), (mut other, cast)) = (busy_field(false), busy_field(true));
    other.world.set_threads(3).unwrap();
    other.change_character(cast[0], |desc| desc.flags |= CHARACTER_DEBUG_RAYS);
    let mut snapshot = Snapshot::default();
    for tick in 0..180 {
        if tick % 7 == 0 {
            other.world.flush_caches();
        }
        if tick % 50 == 25 {
            other.world.save(&mut snapshot);
            other.world.destroy_character(cast[5]).unwrap();
            other.send(cast[4], GOAL_SEEK, ZERO);
            other.wait(0.2);
            other.world.restore(&snapshot).unwrap();
        }
        plain.tick();
        other.tick();
        assert_eq!(plain.world.hash(), other.world.hash(), "tick {tick}");
    }
}

#[test]
fn the_hash_covers_settings_and_goals() {
    let mut stage = Stage::new(Setup::default());
    let agent = stage.agent(ZERO);
    stage.tick();
    let mut hashes = vec![stage.world.hash()];
    stage.steer(agent, |desc| desc.clearance = 0.2);
    hashes.push(stage.world.hash());
    for (kind, to) in [(GOAL_SEEK, X), (GOAL_SEEK, Z), (GOAL_FLEE, Z)] {
        stage.send(agent, kind, to);
        assert!(!hashes.contains(&stage.world.hash()));
        hashes.push(stage.world.hash());
    }
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
fn a_tick_of_one_character_steers_as_a_world_tick_does() {
    let [mut whole, mut single] = [(); 2].map(|()| {
        let mut stage = Stage::new(Setup::default());
        fields::scatter(&mut stage, &mut Dice(2));
        let agent = stage.agent(ZERO);
        stage.send(agent, GOAL_SEEK, X * 40.0);
        (stage.world, agent)
    });
    for _ in 0..300 {
        whole.0.tick(0.02).unwrap();
        single.0.tick_character(single.1, 0.02).unwrap();
        assert_eq!(whole.0.hash(), single.0.hash());
    }
}
