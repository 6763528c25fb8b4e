//! A character's whole state: the one value that a snapshot copies, that is saved as bytes, and that is hashed.

use crate::character::{Controller, Extras};
use crate::collide::Rules;
use crate::modes::crawl::Crawler;
use crate::modes::moves::Moves;
use crate::modes::{Intent, Mode};
use crate::record::MODE_CRAWL;
use crate::steer::Steering;
use crate::stored::Spares;
use glam::Vec3;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// `copy_from` and `World::entry` take it apart field by field, so a new field does not compile until it is both
/// restored and stored.
#[derive(Debug)]
#[repr(C)]
pub(super) struct Actor {
    pub controller: Controller,
    pub crawler: Option<Box<Crawler>>,
    pub steering: Option<Box<Steering>>,
    pub moves: Option<Box<Moves>>,
}

impl Actor {
    /// A crawler must not take the difference between two colliders for a turn or a jump of one.
    pub fn note_new_carrier(&mut self) {
        let ride = &self.controller.motion.ride;
        self.crawler.iter_mut().for_each(|crawler| crawler.carrier = (ride.anchor.rotation, ride.teleports));
    }

    pub fn new(controller: Controller) -> Self {
        Self { controller, crawler: None, steering: None, moves: None }
    }

    /// The velocity that it heads for in this tick: its input's, unless steering has made a better one.
    #[inline(always)]
    pub fn wish(&self) -> Vec3 {
        self.steering.as_ref().map_or(self.controller.motion.control.wish, |steering| steering.wish())
    }

    /// Its controller, and the mode that is to move it.
    #[inline(always)]
    pub fn in_mode(&mut self, intent: Intent) -> (&mut Controller, Mode<'_>) {
        let (controller, crawler, moves) =
            (&mut self.controller, self.crawler.as_deref_mut(), self.moves.as_deref_mut());
        let mode = match intent {
            Intent::Wish(_) => Mode::of_tick(controller, crawler, moves),
            Intent::Move(_) => Mode::of_move(controller, crawler, moves),
        };
        (controller, mode)
    }

    /// A `MODE_` value.
    #[inline]
    pub fn mode(&self) -> u32 {
        match &self.moves {
            _ if self.crawler.is_some() => MODE_CRAWL,
            Some(moves) => moves.mode(&self.controller),
            None => Moves::plain_mode(&self.controller),
        }
    }

    /// Its settings as it stands up.
    #[inline]
    pub fn standing_rules(&self) -> &Arc<Rules> {
        self.moves.as_ref().map_or(&self.controller.rules, |moves| moves.stance.standing(&self.controller))
    }

    #[inline]
    fn copy_from(&mut self, other: &Self, spares: &mut SpareParts) {
        let Self { controller, crawler, steering, moves } = other;
        self.controller.copy_from(controller, &mut spares.extras);
        spares.crawlers.copy(&mut self.crawler, crawler);
        spares.steerings.copy(&mut self.steering, steering);
        spares.moves.copy(&mut self.moves, moves);
    }
}

#[derive(Debug, Default)]
struct SpareParts {
    extras: Spares<Extras>,
    crawlers: Spares<Crawler>,
    steerings: Spares<Steering>,
    moves: Spares<Moves>,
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
        let Some(Actor { controller, crawler, steering, moves, .. }) = self.slots[slot].take() else { return };
        let (SpareParts { extras, crawlers, steerings, moves: spare_moves }, most) =
            (&mut self.spares, self.slots.len());
        extras.keep(controller.extras, most);
        crawlers.keep(crawler, most);
        steerings.keep(steering, most);
        spare_moves.keep(moves, most);
    }

    /// Allocates nothing once it has been as large as `other`.
    pub fn copy_from(&mut self, other: &Self) {
        self.lengthen(other.slots.len());
        for slot in 0..self.slots.len() {
            match other.slots.get(slot) {
                Some(Some(source)) => self.copy_at(slot, source),
                _ => self.remove(slot),
            }
        }
        self.slots.truncate(other.slots.len());
    }

    pub fn lengthen(&mut self, slots: usize) {
        self.slots.resize_with(self.slots.len().max(slots), || None);
    }

    #[inline]
    pub fn copy_at(&mut self, slot: usize, source: &Actor) {
        let bare = || Actor::new(source.controller.without_extras());
        self.slots[slot].get_or_insert_with(bare).copy_from(source, &mut self.spares);
    }

    /// The most bytes that `copy_from` allocates.
    pub fn growth(&self, other: &Self) -> usize {
        let each = other.slots.iter().enumerate().filter_map(|(slot, it)| Some(self.growth_at(slot, it.as_ref()?)));
        self.growth_to(other.slots.len()) + each.sum::<usize>()
    }

    /// The same for `lengthen`.
    pub fn growth_to(&self, slots: usize) -> usize {
        if slots > self.slots.capacity() {
            slots.max(2 * self.slots.capacity()) * size_of::<Option<Actor>>()
        } else {
            0
        }
    }

    /// The same for `copy_at`.
    #[inline]
    pub fn growth_at(&self, slot: usize, source: &Actor) -> usize {
        let own = self.slots.get(slot).and_then(Option::as_ref);
        let extras = source.controller.extras.as_ref().map_or(0, |extras| {
            let fresh = || size_of::<Extras>() + Extras::default().growth(extras);
            own.and_then(|own| own.controller.extras.as_ref()).map_or_else(fresh, |own| own.growth(extras))
        });
        let crawler = source.crawler.is_some() && own.is_none_or(|own| own.crawler.is_none());
        let steering = source.steering.as_ref().filter(|_| own.is_none_or(|own| own.steering.is_none()));
        let steering = steering.map_or(0, |steering| size_of::<Steering>() + size_of_val(steering.rays()));
        let moves = source.moves.is_some() && own.is_none_or(|own| own.moves.is_none());
        let steering = steering + source.steering.as_ref().and_then(|it| it.guide.as_ref()).map_or(0, |it| it.bytes());
        // Twice, for the allocator's own share.
        2 * (extras + usize::from(moves) * size_of::<Moves>() + usize::from(crawler) * size_of::<Crawler>() + steering)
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

/// Whether a world tick moves it, and without the rigid-body solver.
#[inline(always)]
pub(super) fn is_ticked(actor: &Actor) -> bool {
    !actor.controller.is_host_moved() && !Mode::is_driven(&actor.controller)
}
