//! Saving and restoring a world in memory.

use super::events::Events;
use super::{InUse, World};
use crate::dynamics::Bodies;
use crate::record::{Error, Result};
use crate::scene::{Figures, SavedColliders};
use crate::walk::{Spares, Walker};

/// A world at one moment: its characters, colliders and waiting events. Shapes are shared, not copied.
/// Saving into the same snapshot again reuses its memory and copies only the colliders that have changed.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// 0 until something is saved.
    world: u64,
    gravity: glam::Vec3,
    colliders: SavedColliders,
    figures: Figures,
    walkers: Vec<Option<Walker>>,
    spares: Spares,
    bodies: Bodies,
    graphs: super::graphs::Graphs,
    in_use: InUse,
    events: Events,
    steerings: super::steering::Steerings,
}

impl World {
    /// Overwrites `snapshot` with the world as it is.
    pub fn save(&self, snapshot: &mut Snapshot) {
        if snapshot.world != self.serial {
            *snapshot = Snapshot { world: self.serial, ..Snapshot::default() };
        }
        (snapshot.gravity, snapshot.in_use) = (self.gravity, self.in_use);
        self.scene.colliders.save(&mut snapshot.colliders);
        snapshot.figures.copy_from(&self.scene.figures);
        snapshot.spares.copy(&mut snapshot.walkers, &self.walkers);
        snapshot.bodies.copy_from(&self.bodies);
        snapshot.steerings.copy_from(&self.steerings);
        snapshot.graphs.copy_from(&self.graphs);
        snapshot.events.copy_from(&self.events);
    }

    /// Puts the world back as it was saved. The handles that were alive then are alive again, and later ones are not.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        if snapshot.world != self.serial {
            let why = if snapshot.world == 0 { "is empty" } else { "was saved from another world" };
            return Err(Error::InvalidArgument(format!("snapshot {why}; it must have been saved from this world")));
        }
        (self.gravity, self.in_use) = (snapshot.gravity, snapshot.in_use);
        self.scene.colliders.restore(&snapshot.colliders);
        self.scene.figures.copy_from(&snapshot.figures);
        self.spares.copy(&mut self.walkers, &snapshot.walkers);
        self.bodies.copy_from(&snapshot.bodies);
        self.steerings.copy_from(&snapshot.steerings);
        self.graphs.copy_from(&snapshot.graphs);
        self.events.copy_from(&snapshot.events);
        Ok(())
    }
}
