//! The colliders as a graph last saw them, and where they have changed since.

use super::colliders::ColliderStamp;
use super::pages::Pages;
use super::settings::Settings;
use crate::math::WorldBox;
use crate::record::Result;
use crate::record::room::{self, Allowance};
use crate::scene::{Ignored, Scene};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// By slot. Only those whose revisions differ need a closer look.
    revisions: Vec<u64>,
    stamps: Pages<Option<Arc<ColliderStamp>>>,
    /// The colliders that have been posed, which no graph knows of.
    pub movers: Ignored,
}

impl Survey {
    pub fn slots(&self) -> usize {
        self.revisions.len()
    }

    fn rewritten(&self, scene: &Scene) -> impl Iterator<Item = usize> {
        let now = scene.colliders.slot_revisions();
        let known = self.revisions.iter().zip(now).enumerate().filter(|(_, (then, now))| then != now);
        known.map(|(slot, _)| slot).chain(self.revisions.len()..now.len())
    }

    /// The bounds that each collider had or has, if it has come, gone or changed. With each is a rank to sort them by.
    pub fn changes(&self, settings: &Settings, scene: &Scene) -> impl Iterator<Item = ((bool, u64), WorldBox)> {
        self.rewritten(scene).flat_map(move |slot| {
            let then = self.stamps.get(slot).and_then(Option::as_deref).copied();
            let now = scene.colliders.in_slot(slot).and_then(|placed| settings.stamp(placed));
            let both = [(false, then), (true, now)].into_iter().filter(move |_| then != now);
            both.filter_map(|(is_new, stamp)| stamp.map(|stamp| ((is_new, stamp.key), settings.influence(&stamp))))
        })
    }

    /// Visits the changes in order, and takes them in. Any that an error leaves out are visited again next time.
    pub fn refresh(&mut self, settings: &Settings, scene: &Scene, visit: impl FnMut(WorldBox)) -> Result<()> {
        let (count, now) = (self.rewritten(scene).count(), scene.colliders.slot_revisions());
        room::ask(format_args!("{count} changes to a graph's colliders"), count, 8 * size_of::<WorldBox>())?;
        let mut changes: Vec<_> = self.changes(settings, scene).collect();
        changes.sort_unstable_by_key(|change| change.0);
        changes.into_iter().map(|change| change.1).for_each(visit);

        let allowance = &mut Allowance::default();
        for slot in self.rewritten(scene).collect::<Vec<_>>() {
            let placed = scene.colliders.in_slot(slot);
            if let Some(mover) = placed.filter(|placed| placed.is_mover()) {
                self.movers.set(mover.id, true, |id| scene.colliders.get(id).is_some())?;
            }
            if slot == self.revisions.len() {
                room::reserve("the surface graph", &mut self.revisions, 1)?;
                self.stamps.grow(allowance)?;
                self.revisions.push(0);
            }
            let stamp = placed.and_then(|placed| settings.stamp(placed));
            if stamp.as_ref() != self.stamps[slot].as_deref() {
                allowance.take("the surface graph", 2, size_of::<ColliderStamp>())?;
                *self.stamps.get_mut(slot, size_of::<usize>(), allowance)? = stamp.map(Arc::new);
            }
            self.revisions[slot] = now[slot];
        }
        Ok(())
    }
}
