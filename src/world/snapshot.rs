//! Saving and restoring a world in memory.

use super::actor::Actors;
use super::events::Events;
use super::{InUse, World};
use crate::dynamics::Bodies;
use crate::record::{Error, Result};
use crate::scene::{Proxies, SavedColliders};

/// A world at one moment: its characters, colliders and waiting events. Shapes are shared, not copied.
/// Saving into the same snapshot again reuses its memory and copies only the colliders that have changed.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// 0 until something is saved.
    world: u64,
    gravity: glam::Vec3,
    colliders: SavedColliders,
    proxies: Proxies,
    actors: Actors,
    bodies: Bodies,
    graphs: super::graphs::Graphs,
    in_use: InUse,
    events: Events,
}

impl World {
    /// Overwrites `snapshot` with the world as it is.
    pub fn save(&self, snapshot: &mut Snapshot) {
        if snapshot.world != self.serial {
            *snapshot = Snapshot { world: self.serial, ..Snapshot::default() };
        }
        (snapshot.gravity, snapshot.in_use) = (self.gravity, self.in_use);
        self.scene.colliders.save(&mut snapshot.colliders);
        snapshot.proxies.copy_from(&self.scene.proxies);
        snapshot.actors.copy_from(&self.actors);
        snapshot.bodies.copy_from(&self.bodies);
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
        self.scene.proxies.copy_from(&snapshot.proxies);
        self.actors.copy_from(&snapshot.actors);
        self.bodies.copy_from(&snapshot.bodies);
        self.graphs.copy_from(&snapshot.graphs);
        self.events.copy_from(&snapshot.events);
        Ok(())
    }
}
