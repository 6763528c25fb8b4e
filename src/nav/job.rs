//! A rebuild in progress: what it has still to do, and the results that it has yet to commit.

use super::cells::{Cell, Cells, Regions};
use super::point::Link;
use crate::math::WorldBox;

/// The share of a job's time that sampling takes.
const SAMPLING_SHARE: f32 = 0.1;

#[derive(Clone, Debug, Default)]
pub(super) struct Job {
    /// Where the geometry changed.
    pub changes: Regions,
    /// Where points have come or gone because of that.
    pub resampled: Regions,
    /// The box round both of those, once linking begins.
    pub extent: WorldBox,
    /// The cells to sample, and later those to link.
    pub queue: Vec<Cell>,
    pub cells_done: usize,
    /// Of the cell that is being linked.
    pub points_done: usize,
    pub linking: bool,
    /// The cells whose points differ. New points have slots already, but nothing in the graph leads to them.
    pub cells: Cells,
    pub added: Vec<u32>,
    pub removed: Vec<u32>,
    /// Pairs of points, with the length if they are linked.
    pub crawls: Vec<([u32; 2], Option<f32>)>,
    /// A point, the index of one of its directions, and that ray's link and length.
    pub rays: Vec<(u32, u32, Link, f32)>,
}

impl Job {
    pub fn progress(&self) -> f32 {
        let share = self.cells_done as f32 / self.queue.len().max(1) as f32;
        if self.linking { SAMPLING_SHARE + (0.99 - SAMPLING_SHARE) * share } else { SAMPLING_SHARE * share }
    }

    /// `added` is sorted once linking begins.
    pub fn is_new(&self, slot: u32) -> bool {
        self.added.binary_search(&slot).is_ok()
    }
}
