//! A rebuild in progress: the graph as it will be, and what is still to do to it.

use super::cells::{Cell, CellRange, Regions};
use super::network::Network;
use crate::math::WorldBox;
use std::collections::BTreeSet;

/// The share of a job's time that sampling takes.
const SAMPLING_SHARE: f32 = 0.1;

/// A search for the cells that have points within `reach` of a region.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scan {
    pub region: WorldBox,
    pub reach: f32,
    /// It goes on from here, in canonical order.
    pub next: Cell,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Job {
    pub draft: Network,
    /// Where the geometry changed.
    pub changes: Regions,
    /// Where points have come or gone because of that.
    pub resampled: Regions,
    /// The box round both of those, once linking begins.
    pub extent: WorldBox,
    /// Where cells for the queue are still to be looked for: by their surfaces, and by their points.
    pub ranges: Vec<CellRange>,
    pub scans: Vec<Scan>,
    /// The cells still to sample, and later those to link.
    pub queue: BTreeSet<Cell>,
    pub cells_done: usize,
    /// Of the cell that is being linked.
    pub points_done: usize,
    pub linking: bool,
    /// The cells whose points differ, until they join the queue for linking.
    pub changed: BTreeSet<Cell>,
    pub added: Vec<u32>,
    /// How many of those have been trimmed.
    pub trimmed: usize,
    /// They keep their slots until linking is over.
    pub removed: Vec<u32>,
    /// One end of each link that is new or shorter.
    pub improved: Vec<u32>,
}

impl Job {
    pub fn progress(&self) -> f32 {
        let share = self.cells_done as f32 / (self.cells_done + self.queue.len()).max(1) as f32;
        if self.linking { SAMPLING_SHARE + (0.99 - SAMPLING_SHARE) * share } else { SAMPLING_SHARE * share }
    }
}
