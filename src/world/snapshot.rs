//! Saving and restoring a world in memory.

use super::actor::Actors;
use super::events::Events;
use super::{InUse, World};
use crate::dynamics::Bodies;
use crate::record::{Error, Result, room};
use crate::scene::{Figures, Proxies, SavedColliders};
use std::sync::atomic::{AtomicU64, Ordering};

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

/// A world at one moment: its characters, colliders and waiting events. Shapes are shared, not copied.
/// Saving into the same snapshot again reuses its memory and copies only the colliders that have changed.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// 0 until something is saved.
    world: u64,
    /// Tells this save from every other, so that a recording can follow it.
    serial: u64,
    /// The time in the recording, if there was one.
    seconds: Option<f64>,
    gravity: glam::Vec3,
    colliders: SavedColliders,
    proxies: Proxies,
    figures: Figures,
    actors: Actors,
    bodies: Bodies,
    graphs: crate::nav::Graphs,
    navmeshes: crate::nav::mesh::Navmeshes,
    in_use: InUse,
    events: Events,
}

impl World {
    /// As [`World::try_save`], but it panics if there is no memory.
    pub fn save(&self, snapshot: &mut Snapshot) {
        room::or_panic(self.try_save(snapshot));
    }

    /// Overwrites `snapshot` with the world as it is.
    pub fn try_save(&self, snapshot: &mut Snapshot) -> Result<()> {
        let fresh = (snapshot.world != self.serial).then(|| Snapshot { world: self.serial, ..Snapshot::default() });
        let Snapshot { colliders, proxies, figures, actors, bodies, events, .. } = fresh.as_ref().unwrap_or(snapshot);
        let bytes = self.scene.colliders.bytes_to_save(colliders)
            + proxies.growth(&self.scene.proxies)
            + room::growth(&figures.0, &self.scene.figures.0)
            + actors.growth(&self.actors)
            + bodies.growth(&self.bodies)
            + events.growth(&self.events);
        room::ask("the snapshot", bytes, 1)?;
        if let Some(fresh) = fresh {
            *snapshot = fresh;
        }
        let old = std::mem::replace(&mut snapshot.serial, NEXT_SERIAL.fetch_add(1, Ordering::Relaxed));
        snapshot.seconds = self.record_save(old, snapshot.serial);
        (snapshot.gravity, snapshot.in_use) = (self.gravity, self.in_use);
        self.scene.colliders.save(&mut snapshot.colliders);
        snapshot.proxies.copy_from(&self.scene.proxies);
        snapshot.figures.0.clone_from(&self.scene.figures.0);
        snapshot.actors.copy_from(&self.actors);
        snapshot.bodies.copy_from(&self.bodies);
        snapshot.graphs.copy_from(&self.graphs);
        snapshot.navmeshes.copy_from(&self.navmeshes);
        snapshot.events.copy_from(&self.events);
        Ok(())
    }

    /// Puts the world back as it was saved. The handles that were alive then are alive again, and later ones are not.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        if snapshot.world != self.serial {
            let why = if snapshot.world == 0 { "is empty" } else { "was saved from another world" };
            return Err(Error::InvalidArgument(format!("snapshot {why}; it must have been saved from this world")));
        }
        // The world's lists have been as long before, and never shrink.
        room::ask("the snapshot's characters", self.actors.growth(&snapshot.actors), 1)?;
        self.record_restore(snapshot.serial, snapshot.seconds);
        (self.gravity, self.in_use) = (snapshot.gravity, snapshot.in_use);
        self.scene.colliders.restore(&snapshot.colliders);
        self.scene.proxies.copy_from(&snapshot.proxies);
        self.scene.figures.0.clone_from(&snapshot.figures.0);
        self.actors.copy_from(&snapshot.actors);
        self.bodies.copy_from(&snapshot.bodies);
        self.graphs.copy_from(&snapshot.graphs);
        self.navmeshes.copy_from(&snapshot.navmeshes);
        self.events.copy_from(&snapshot.events);
        Ok(())
    }
}
