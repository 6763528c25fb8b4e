//! Reference frames: in the air, attached, and among things that move in other ways.
//! That a steady velocity changes nothing at all is among the property tests.

mod airborne;
mod attaching;
mod between;
mod sweeping;

use crate::fixture::*;

/// Blocks that travel together.
pub struct Ship {
    parts: Vec<(Collider, DVec3)>,
    pub velocity: DVec3,
    /// How far it has gone.
    pub at: DVec3,
}

impl Ship {
    pub fn new(velocity: DVec3) -> Self {
        Self { parts: Vec::new(), velocity, at: ZERO }
    }

    /// With a deck 40 m square, whose top starts at y = 0.
    pub fn decked(stage: &mut Stage, velocity: DVec3) -> Self {
        let mut ship = Self::new(velocity);
        ship.block(stage, v(-20.0, -0.2, -20.0), v(20.0, 0.0, 20.0));
        ship
    }

    pub fn block(&mut self, stage: &mut Stage, min: DVec3, max: DVec3) -> Collider {
        let part = stage.block(min + self.at, max + self.at);
        self.parts.push((part, (min + max) / 2.0));
        part
    }

    pub fn hull(&self) -> Collider {
        self.parts[0].0
    }

    pub fn pose(&mut self, stage: &mut Stage) {
        self.at += self.velocity * stage.dt;
        self.parts.iter().for_each(|&(part, home)| stage.pose(part, home + self.at, LEVEL));
    }

    /// Calls `after` after each tick, with how far it has gone.
    pub fn sail(&mut self, stage: &mut Stage, seconds: f64, mut after: impl FnMut(&mut Stage, DVec3)) {
        for _ in 0..stage.ticks_in(seconds).max(1) {
            self.pose(stage);
            stage.tick();
            after(stage, self.at);
        }
    }

    pub fn wait(&mut self, stage: &mut Stage, seconds: f64) {
        self.sail(stage, seconds, |_, _| ());
    }
}

fn frame_velocity(stage: &Stage, character: Character) -> DVec3 {
    stage.local_vector(stage.see(character).state.frame_velocity)
}
