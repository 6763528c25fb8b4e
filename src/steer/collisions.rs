//! Counting each new contact with an obstacle once.

use crate::character::Controller;
use crate::record::HIT_WALL;
use crate::scene::is_character;
use crate::stored::{Id, List, Pair, SECONDS, WHOLE, stored};
use arrayvec::ArrayVec;

/// Seconds apart after which touching the same collider is a new collision. A slide loses touch for less.
const PARTED: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub(super) struct Collisions {
    pub count: u32,
    /// Colliders, each with the seconds since it was touched.
    recent: ArrayVec<(u64, f32), 5>,
}

stored!(Collisions = Collisions::default(); { count: WHOLE, recent: List(Pair(Id::Any, SECONDS)) });

impl Collisions {
    #[inline]
    pub fn update(&mut self, controller: &Controller, dt: f32) {
        self.recent.retain(|(_, apart)| {
            let remembered = *apart < PARTED;
            *apart += dt;
            remembered
        });
        for touch in controller.touches.iter().filter(|touch| touch.is(HIT_WALL) && !is_character(touch.id)) {
            match self.recent.iter().position(|&(id, _)| id == touch.id) {
                Some(known) => drop(self.recent.remove(known)),
                None => self.count = self.count.saturating_add(1),
            }
            if self.recent.is_full() {
                self.recent.remove(0);
            }
            self.recent.push((touch.id, 0.0));
        }
    }
}
