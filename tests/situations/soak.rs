//! Seeded play in random rooms: jumps, crouching, platforms and crawling, judged by geometry alone.
//! `SOAK_ROOMS=2000 cargo test --test situations soak` goes on for longer.

use crate::fixture::*;
use crate::golden::noise;

/// Metres from the middle to each wall, and from the floor to the ceiling.
const HALF: f64 = 5.0;
const CEILING: f64 = 5.0;
/// Metres into the capsule itself, beyond its skin.
const DEEPEST: f64 = 2.0 * MM;

struct Dice {
    seed: u64,
    throws: u64,
}

impl Dice {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        self.throws += 1;
        least + (most - least) * noise(self.throws, self.seed)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    fn within(&mut self, least: DVec3, most: DVec3) -> DVec3 {
        v(self.between(least.x, most.x), self.between(least.y, most.y), self.between(least.z, most.z))
    }
}

/// A closed room of thin walls, with steps, pillars and beams in it. The space above 3.1 m is clear.
fn room(stage: &mut Stage, dice: &mut Dice) -> Vec<(DVec3, DVec3)> {
    let (low, high) = (v(-HALF, 0.0, -HALF), v(HALF, CEILING, HALF));
    let mut blocks = Vec::new();
    for axis in DVec3::AXES {
        let (across, size) = (DVec3::ONE - axis, (high - low) * axis);
        blocks.push((low - across - axis * 0.05, high + across - size));
        blocks.push((low - across + size, high + across + axis * 0.05));
    }
    for _ in 0..14 {
        let mut corner = dice.within(low, v(HALF, 0.0, HALF));
        let mut size = dice.within(DVec3::splat(0.05), v(3.0, 1.5, 3.0));
        if dice.chance(0.3) {
            corner.y = dice.between(1.0, 1.6);
        } else if dice.chance(0.5) {
            size.y *= 0.25;
        }
        blocks.push((corner, corner + size));
    }
    blocks.iter().for_each(|&(min, max)| _ = stage.block(min, max));
    blocks
}

fn each_room(mut play: impl FnMut(&mut Stage, &mut Dice)) {
    let rooms = std::env::var("SOAK_ROOMS").map_or(36, |rooms| rooms.parse().unwrap());
    for seed in 0..rooms {
        let pick = |choices: u64, every: u64| (seed / every % choices) as usize;
        let setup = Setup {
            drive: [Drive::Tick, Drive::Move][pick(2, 1)],
            made_of: [MadeOf::Solids, MadeOf::Triangles][pick(2, 2)],
            hz: [60, 30, 144][pick(3, 4)],
            up: [Up::Y, Up::Z, Up::Askew][pick(3, 12)],
            ..Setup::default()
        };
        eprintln!("room {seed}, {setup:?}");
        play(&mut Stage::new(setup), &mut Dice { seed, throws: 0 });
    }
}

fn spawn_four(stage: &mut Stage) -> [Character; 4] {
    [0.0, 90.0, 180.0, 270.0]
        .map(|degrees| stage.spawn_with(heading(degrees) * 2.0 + Y * 3.15, |desc| (desc.layers, desc.mask) = (2, 1)))
}

fn fidget(stage: &mut Stage, dice: &mut Dice, character: Character) {
    if dice.chance(1.5 * stage.dt) {
        let speed = if dice.chance(0.1) { 25.0 } else { dice.between(0.0, 7.0) };
        stage.walk(character, heading(dice.between(0.0, 360.0)) * speed);
    }
    if dice.chance(stage.dt) {
        stage.jump(character);
    }
    if dice.chance(stage.dt) {
        let height = if dice.chance(0.5) { 0.9 } else { HEIGHT as f32 };
        stage.world.resize(character, RADIUS as f32, height).unwrap();
    }
}

#[track_caller]
fn assert_clear(stage: &Stage, character: Character, blocks: &[(DVec3, DVec3)]) {
    let at = stage.at(character);
    assert!(at.x.abs() < HALF && at.z.abs() < HALF && (0.0..CEILING).contains(&at.y), "it left the room, to {at}");
    for &(min, max) in blocks {
        let gap = stage.gap_to_block(character, min, max);
        assert!(gap > -DEEPEST, "at {at} it is {gap} from the block {min} to {max}, in tick {}", stage.ticks);
    }
}

#[test]
fn jumping_and_crouching_never_enter_a_wall() {
    each_room(|stage, dice| {
        let (blocks, cast, mut grounded) = (room(stage, dice), spawn_four(stage), 0);
        stage.run(20.0, |stage| {
            for character in cast {
                fidget(stage, dice, character);
                assert_clear(stage, character, &blocks);
                assert!(!stage.see(character).has(STATE_STUCK | STATE_CRUSHED), "{:?}", stage.see(character));
                grounded += u32::from(stage.see(character).grounded);
            }
        });
        assert_between(f64::from(grounded) / f64::from(4 * stage.ticks), 0.3, 0.95);
    });
}

#[test]
fn platforms_never_force_anyone_into_a_wall_and_are_entered_only_in_a_crush() {
    let mut rides = 0;
    each_room(|stage, dice| {
        let (blocks, cast) = (room(stage, dice), spawn_four(stage));
        let platforms = [(); 3].map(|()| {
            let (home, half) =
                (dice.within(v(-3.0, 0.3, -3.0), v(3.0, 1.0, 3.0)), dice.within(v(0.3, 0.05, 0.3), v(1.2, 0.4, 1.2)));
            (stage.block(home - half, home + half), home, half, dice.within(v(-2.0, -1.0, -2.0), v(2.0, 1.0, 2.0)))
        });
        let mut last_crush = [f64::NEG_INFINITY; 4];
        for tick in 1..=stage.ticks_in(20.0) {
            let time = f64::from(tick) * stage.dt;
            let places = platforms.map(|(collider, home, half, swing)| {
                let centre = home + swing * sin(60.0 * time);
                stage.pose(collider, centre, DQuat::IDENTITY);
                (centre - half, centre + half)
            });
            stage.tick();
            for (character, last_crush) in cast.into_iter().zip(&mut last_crush) {
                let seen = stage.see(character);
                assert_clear(stage, character, &blocks);
                *last_crush = if seen.has(STATE_CRUSHED | STATE_STUCK) { time } else { *last_crush };
                if time > *last_crush + 0.5 {
                    assert_clear(stage, character, &places);
                }
                rides += u32::from(platforms.iter().any(|platform| platform.0 == seen.state.ground_collider));
                fidget(stage, dice, character);
            }
        }
    });
    assert!(rides > 1000, "{rides}");
}

#[test]
fn crawlers_never_enter_a_wall_or_leave_the_room() {
    each_room(|stage, dice| {
        let (blocks, mut attached) = (room(stage, dice), 0);
        let bug = crate::crawling::carried_crawler(stage, Y * 4.0);
        let mut wish = ZERO;
        for _ in 0..stage.ticks_in(40.0) {
            if dice.chance(stage.dt) {
                wish = heading(dice.between(0.0, 360.0)) * dice.between(0.0, 8.0);
            }
            if dice.chance(0.5 * stage.dt) {
                stage.world.launch(bug.character, plain(dice.within(DVec3::NEG_ONE, DVec3::ONE))).unwrap();
            } else if dice.chance(0.1 * stage.dt) {
                stage.world.let_go(bug.character).unwrap();
            }
            bug.step(stage, plain(wish));
            assert_clear(stage, bug.character, &blocks);
            attached += u32::from(bug.is_attached(stage));
        }
        assert!(attached > stage.ticks_in(20.0), "{attached}");
    });
}
