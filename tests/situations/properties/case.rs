//! A case: a scene, a character and its orders, all from one number.

use super::scenes::{Block, SCENES};
use crate::fixture::*;
use crate::golden::noise;
use std::fmt;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub struct Dice {
    seed: u64,
    throws: u64,
}

impl Dice {
    /// Each purpose has its own throws, so that one more for one leaves the others as they were.
    pub fn new(number: usize, purpose: &str) -> Self {
        Self { seed: xxh3_64_with_seed(purpose.as_bytes(), number as u64), throws: 0 }
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        self.throws += 1;
        least + (most - least) * noise(self.throws, self.seed)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize]
    }

    pub fn within(&mut self, least: DVec3, most: DVec3) -> DVec3 {
        v(self.between(least.x, most.x), self.between(least.y, most.y), self.between(least.z, most.z))
    }

    pub fn rotation(&mut self, most_degrees: f64) -> DQuat {
        turn(self.within(DVec3::NEG_ONE, DVec3::ONE), self.between(0.0, most_degrees))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Plain,
    FlatFeet,
    LedgeGuard,
    ForceDriven,
    InPasses,
}

/// A move takes a force-driven character as a plain one.
const PLAYERS: [(Build, Drive); 7] = [
    (Build::Plain, Drive::Tick),
    (Build::Plain, Drive::Move),
    (Build::FlatFeet, Drive::Tick),
    (Build::FlatFeet, Drive::Move),
    (Build::LedgeGuard, Drive::Tick),
    (Build::LedgeGuard, Drive::Move),
    (Build::ForceDriven, Drive::Tick),
];

/// Cases are numbered in blocks of this many: capsules, shapes, and then each of those moved in passes.
const BLOCK: usize = 1_000_000;

/// Orders change, and places are compared, once in so many seconds. Every clock has a tick that ends then.
pub const BEAT: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    pub wish: DVec3,
    pub jump: bool,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub number: usize,
    pub scene: &'static str,
    /// The first has its top at y = 0, and the character starts on it at the origin.
    pub blocks: Vec<Block>,
    pub build: Build,
    /// Which of the bodies it has, if it is no capsule. It then turns as it goes.
    pub body: Option<usize>,
    pub drive: Drive,
    pub accelerates: bool,
    pub speed: f64,
    /// One for each beat.
    pub orders: Vec<Order>,
}

impl Case {
    /// For each seed, every scene with every player, walking and jumping. Up to a third as many again have
    /// shapes, where those fit, and a fifth as many move in passes.
    pub fn all() -> Vec<Self> {
        let setting = |name: &str| std::env::var(name).ok().map(|number| number.parse::<usize>().unwrap());
        let count = setting("PROPERTY_SEEDS").unwrap_or(3) * SCENES.len() * PLAYERS.len() * 2;
        let counts = [count, count / 3, count / 7, count / 14].into_iter().enumerate();
        let numbers = counts.flat_map(|(block, count)| block * BLOCK..block * BLOCK + count);
        let is_whole = |case: &Self| !is_shaped(case.number) || case.body.is_some();
        setting("PROPERTY_CASE")
            .map_or_else(|| numbers.map(Self::new).filter(is_whole).collect(), |number| vec![Self::new(number)])
    }

    fn new(number: usize) -> Self {
        let ((scene, build_scene), rest) = (SCENES[number % SCENES.len()], number / SCENES.len());
        let players = if number < 2 * BLOCK { &PLAYERS[..] } else { &[(Build::InPasses, Drive::Move)] };
        let ((build, drive), jumps) = (players[rest % players.len()], rest / players.len() % 2 == 1);
        let dice = &mut Dice::new(number, "orders");
        let (accelerates, speed) = (dice.pick(&[false, true]), dice.between(1.5, 6.0));

        // Two legs towards +X, where the scenery is, and then time to land and to stop.
        let mut orders = Vec::new();
        for (beats, most_degrees) in [(14, 25.0), (10, 70.0)] {
            let wish = heading(dice.between(-most_degrees, most_degrees)) * speed;
            orders.extend([Order { wish, jump: false }].repeat(beats));
        }
        orders[dice.between(1.0, 15.0) as usize].jump = jumps;
        orders.extend([Order::default(); 12]);
        let blocks = build_scene(&mut Dice::new(number, "scene"));
        // The first body is too long for these scenes.
        let body = is_shaped(number).then(|| dice.pick(&[1, 2, 3, 4])).filter(|&body| fits(body, &blocks));
        Self { number, scene, blocks, build, body, drive, accelerates, speed, orders }
    }

    pub fn embody(&self, stage: &mut Stage, character: Character, on: DVec3) {
        if let Some(body) = self.body {
            stage.change_character(character, |desc| desc.turn_speed_degrees = 180.0);
            stage.embody(character, &crate::shapes::bodies()[body], on);
        }
    }

    pub fn flags(&self) -> u32 {
        let motor = if self.accelerates { 0 } else { CHARACTER_INSTANT_VELOCITY };
        motor
            | match self.build {
                Build::Plain => 0,
                Build::FlatFeet => CHARACTER_FLAT_FEET,
                Build::LedgeGuard => CHARACTER_LEDGE_GUARD,
                Build::ForceDriven => CHARACTER_FORCE_DRIVEN,
                Build::InPasses => CHARACTER_MOVE_IN_PASSES,
            }
    }
}

fn is_shaped(number: usize) -> bool {
    number / BLOCK % 2 == 1
}

/// Whether a body would start clear of all but the floor.
fn fits(body: usize, blocks: &[Block]) -> bool {
    let (mut stage, mut is_clear) = (Stage::new(Setup::default()), true);
    blocks[1..].iter().for_each(|block| _ = stage.turned_block(block.centre, block.half + 2.0 * SKIN, block.rotation));
    let pose = Pose::new(stage.place(Y * 4.0 * SKIN), stage.rotation(turn(Y, 90.0)));
    let shape = &crate::shapes::bodies()[body].shape;
    stage.world.overlap_shape(shape, &pose, &QueryFilter::default(), |_| is_clear = false).unwrap();
    is_clear
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let gait = if self.orders.iter().any(|order| order.jump) { "jumping" } else { "walking" };
        write!(formatter, "case {} ({}, {:?}, by {:?}, {gait})", self.number, self.scene, self.build, self.drive)
    }
}
