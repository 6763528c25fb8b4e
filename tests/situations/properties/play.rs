//! Plays a case in one of the ways that should not matter.

use super::case::{BEAT, Case, Dice};
use super::scenes::Block;
use crate::fixture::*;

/// In seconds, of any clock here.
pub const LONGEST_TICK: f64 = 1.0 / 30.0;

/// Where the character is after each beat, as the case sees it.
pub type Path = Vec<DVec3>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Surface {
    #[default]
    Solids,
    /// Two to a face.
    Triangles,
    /// Two to each cell of about this many metres.
    Cells(f64),
}

#[derive(Clone, Copy, Debug)]
pub enum Clock {
    /// A multiple of 10.
    Hz(u32),
    /// Each tick has its own length, from 1 ms to the longest.
    Uneven,
}

impl Default for Clock {
    fn default() -> Self {
        Self::Hz(60)
    }
}

impl Clock {
    fn ticks_of_a_beat(self, dice: &mut Dice) -> Vec<f64> {
        if let Self::Hz(hz) = self {
            return vec![1.0 / f64::from(hz); (BEAT * f64::from(hz)).round() as usize];
        }
        let (mut ticks, mut left) = (Vec::new(), BEAT);
        while left > LONGEST_TICK {
            ticks.push(0.001 * libm::pow(LONGEST_TICK / 0.001, dice.between(0.0, 1.0)).min((left - 0.001) / 0.001));
            left -= ticks[ticks.len() - 1];
        }
        ticks.push(left);
        ticks
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Variant {
    /// Of the scene, gravity and the orders together.
    pub turn: DQuat,
    pub mirrored: bool,
    pub origin: DVec3,
    pub surface: Surface,
    pub clock: Clock,
    /// Of the start alone.
    pub nudge: DVec3,
}

impl Case {
    pub fn path(&self, variant: &Variant) -> Path {
        self.play(variant, |_| ())
    }

    /// Calls `after` after each tick.
    pub fn play(&self, variant: &Variant, mut after: impl FnMut(&mut Stage)) -> Path {
        let made_of = if variant.surface == Surface::Solids { MadeOf::Solids } else { MadeOf::Triangles };
        let mut stage = Stage::turned(Setup { made_of, drive: self.drive, ..Setup::default() }, variant.turn);
        stage.origin = variant.origin;
        for &block in &self.blocks {
            add(&mut stage, if variant.mirrored { block.mirrored() } else { block }, variant.surface);
        }
        let hero = stage.spawn_with(variant.nudge, |desc| desc.flags = self.flags());
        self.embody(&mut stage, hero, variant.nudge);

        let (mirror, mut dice) =
            (v(1.0, 1.0, if variant.mirrored { -1.0 } else { 1.0 }), Dice::new(self.number, "clock"));
        let mut path = Path::new();
        for order in &self.orders {
            let (hero, ticks) = (stage.first_character(), variant.clock.ticks_of_a_beat(&mut dice));
            stage.walk(hero, order.wish * mirror);
            if order.jump {
                self.jump(&mut stage, &ticks);
            }
            for dt in ticks {
                stage.dt = dt;
                stage.tick();
                after(&mut stage);
            }
            path.push(stage.at(stage.first_character()) * mirror);
        }
        path
    }

    /// A host that moves takes a whole tick's gravity before each move, which lowers its jump by half a tick's. That
    /// is no fault of the library's, so it is given back.
    fn jump(&self, stage: &mut Stage, ticks: &[f64]) {
        let hero = stage.first_character();
        if self.drive == Drive::Move {
            let usual_tick = ticks.iter().map(|dt| dt * dt).sum::<f64>() / BEAT;
            stage.change_character(hero, |desc| desc.jump_speed = (JUMP_SPEED + GRAVITY * usual_tick / 2.0) as f32);
        }
        stage.jump(hero);
    }
}

fn add(stage: &mut Stage, block: Block, surface: Surface) {
    match surface {
        Surface::Cells(size) => stage.add(&subdivided(block.half, size), block.centre, block.rotation, |_| ()),
        _ => stage.turned_block(block.centre, block.half, block.rotation),
    };
}

/// A box whose faces are grids. A floor's cells are larger than `size`, or building it would take most of the time.
fn subdivided(half: DVec3, size: f64) -> Shape {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (out, across, along) in [(X, Y, Z), (Y, Z, X), (Z, X, Y), (-X, Z, Y), (-Y, X, Z), (-Z, Y, X)] {
        let [rows, columns] = [across, along].map(|axis| (2.0 * half.dot(axis) / size).ceil().min(25.0) as u32);
        let (first, share) = (vertices.len() as u32, |at: u32, of: u32| 2.0 * f64::from(at) / f64::from(of) - 1.0);
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            vertices.push((out + across * share(row, rows) + along * share(column, columns)) * half);
            if row < rows && column < columns {
                let (here, next) = (first + row * (columns + 1) + column, columns + 1);
                indices.extend([here, here + next, here + next + 1, here, here + next + 1, here + 1]);
            }
        }
    }
    mesh_shape(&vertices, &indices)
}
