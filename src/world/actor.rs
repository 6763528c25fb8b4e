//! A character's whole state: the one value that a snapshot copies, that is saved as bytes, and that is hashed.

use crate::character::{Controller, Extras};
use crate::modes::crawl::Crawler;
use crate::modes::{Intent, Mode};
use crate::steer::{Crowd, Steering};
use crate::stored::Spares;
use glam::Vec3;
use std::ops::{Index, IndexMut};

/// `copy_from` and `World::entry` take it apart field by field, so a new field does not compile until it is both
/// restored and stored.
#[derive(Debug)]
#[repr(C)]
pub(super) struct Actor {
    pub controller: Controller,
    pub crawler: Option<Box<Crawler>>,
    pub steering: Option<Box<Steering>>,
    /// Whether others count on it to do its half of avoiding them.
    pub gives_way: bool,
}

impl Actor {
    pub fn new(controller: Controller) -> Self {
        Self { controller, crawler: None, steering: None, gives_way: false }
    }

    /// The velocity that it heads for in this tick: its input's, unless steering has made a better one.
    #[inline(always)]
    pub fn wish(&self) -> Vec3 {
        self.steering.as_ref().map_or(self.controller.motion.control.wish, |steering| steering.wish())
    }

    /// Its controller, and the mode that is to move it.
    #[inline(always)]
    pub fn in_mode(&mut self, intent: Intent) -> (&mut Controller, Mode<'_>) {
        let (controller, crawler) = (&mut self.controller, self.crawler.as_deref_mut());
        let mode = match intent {
            Intent::Wish(_) => Mode::of_tick(controller, crawler),
            Intent::Move(_) => Mode::of_move(controller, crawler),
        };
        (controller, mode)
    }

    #[inline]
    fn copy_from(&mut self, other: &Self, spares: &mut SpareParts) {
        let Self { controller, crawler, steering, gives_way } = other;
        self.controller.copy_from(controller, &mut spares.extras);
        spares.crawlers.copy(&mut self.crawler, crawler);
        spares.steerings.copy(&mut self.steering, steering);
        self.gives_way = *gives_way;
    }
}

#[derive(Debug, Default)]
struct SpareParts {
    extras: Spares<Extras>,
    crawlers: Spares<Crawler>,
    steerings: Spares<Steering>,
}

/// Every character, by the slot of its proxy. Indexing gives its controller.
#[derive(Debug, Default)]
pub(super) struct Actors {
    pub slots: Vec<Option<Actor>>,
    spares: SpareParts,
}

impl Actors {
    #[inline(always)]
    pub fn at(&self, slot: usize) -> &Actor {
        self.slots[slot].as_ref().expect("the slot is in use")
    }

    #[inline(always)]
    pub fn at_mut(&mut self, slot: usize) -> &mut Actor {
        self.slots[slot].as_mut().expect("the slot is in use")
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.slots.iter_mut().flatten()
    }

    /// Empties a slot, and keeps as much memory as a restore could need again.
    pub fn remove(&mut self, slot: usize) {
        let Some(Actor { controller, crawler, steering, .. }) = self.slots[slot].take() else { return };
        let (SpareParts { extras, crawlers, steerings }, most) = (&mut self.spares, self.slots.len());
        extras.keep(controller.extras, most);
        crawlers.keep(crawler, most);
        steerings.keep(steering, most);
    }

    /// Allocates nothing once it has been as large as `other`.
    pub fn copy_from(&mut self, other: &Self) {
        self.slots.resize_with(self.slots.len().max(other.slots.len()), || None);
        for slot in 0..self.slots.len() {
            let Some(Some(source)) = other.slots.get(slot) else {
                self.remove(slot);
                continue;
            };
            let bare = || Actor::new(source.controller.without_extras());
            self.slots[slot].get_or_insert_with(bare).copy_from(source, &mut self.spares);
        }
        self.slots.truncate(other.slots.len());
    }
}

impl Crowd for Actors {
    fn gives_way(&self, slot: usize) -> bool {
        self.at(slot).gives_way
    }
}

impl Index<usize> for Actors {
    type Output = Controller;

    #[inline(always)]
    fn index(&self, slot: usize) -> &Controller {
        &self.at(slot).controller
    }
}

impl IndexMut<usize> for Actors {
    #[inline(always)]
    fn index_mut(&mut self, slot: usize) -> &mut Controller {
        &mut self.at_mut(slot).controller
    }
}
