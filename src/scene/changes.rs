//! Where and when colliders last changed, so that a change far away leaves a character's cache alone.
//! Cells share slots, which can only cause a needless refill.

use super::cells::Cells;
use crate::math::WorldBox;

const SLOTS: usize = 2048;
const CELLS_PER_METRE: f64 = 1.0 / 8.0;
/// A box over more cells than this counts as everywhere.
const MOST_CELLS: u64 = 256;

#[derive(Debug)]
pub(super) struct Changes {
    /// Counts every change, and never goes back.
    pub revision: u64,
    everywhere: u64,
    slots: Vec<u64>,
}

impl Default for Changes {
    fn default() -> Self {
        Self { revision: 0, everywhere: 0, slots: vec![0; SLOTS] }
    }
}

impl Changes {
    /// Notes that the current revision changed what is in `region`.
    pub fn mark(&mut self, region: &WorldBox) {
        let cells = Cells::covering(region, CELLS_PER_METRE);
        if cells.count() > MOST_CELLS {
            self.everywhere = self.revision;
        } else {
            cells.for_each(|cell| self.slots[Cells::slot(cell, SLOTS)] = self.revision);
        }
    }

    pub fn any_since(&self, revision: u64, region: &WorldBox) -> bool {
        let cells = Cells::covering(region, CELLS_PER_METRE);
        let mut changed = self.everywhere > revision || cells.count() > MOST_CELLS;
        if !changed {
            cells.for_each(|cell| changed |= self.slots[Cells::slot(cell, SLOTS)] > revision);
        }
        changed
    }
}
