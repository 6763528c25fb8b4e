//! Shrinking the sampled ground to where the body fits.
//!
//! Cells say only roughly where a wall is, and not whether a step can be climbed. So those that are surely too near an
//! edge are dropped, and the next ones, and those at any step, are tried with the real body against the real colliders.

use super::settings::Settings;
use crate::math::max;
use rerecast::{AreaType, CompactHeightfield};

/// The share of its radius by which the ground must bend from one cell to the next to be a step.
const KINK: f64 = 0.2;

/// A walkable top in one column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub x: u16,
    pub z: u16,
    pub index: usize,
}

pub(super) const WEST: u8 = 0;
pub(super) const SOUTH: u8 = 3;

impl Span {
    /// Row by row.
    pub fn all(field: &CompactHeightfield) -> impl Iterator<Item = Self> + use<'_> {
        let columns = (0..field.height).flat_map(|z| (0..field.width).map(move |x| (x, z)));
        columns.flat_map(|(x, z)| field.cell_at(x, z).index_range().map(move |index| Self { x, z, index }))
    }

    /// The one that can be walked to in one of the four directions.
    #[inline(always)]
    pub fn next(self, field: &CompactHeightfield, direction: u8) -> Option<Self> {
        let layer = field.spans[self.index].con(direction)?;
        let (x, z, index) = field.con_indices(self.x.into(), self.z.into(), direction, layer);
        Some(Self { x: x as u16, z: z as u16, index })
    }

    #[inline(always)]
    pub fn floor(self, field: &CompactHeightfield) -> i32 {
        field.spans[self.index].y.into()
    }
}

/// Drops the ground from its edges inwards, for as far as the body does not fit.
#[derive(Clone, Debug, Default)]
pub(super) struct Erosion {
    /// Those to try, each with how many cells farther it may spread.
    queue: Vec<(Span, u16)>,
    next: usize,
    queued: Vec<bool>,
}

impl Erosion {
    pub fn new(field: &mut CompactHeightfield, settings: &Settings) -> Self {
        let in_cells = |metres: f32| (metres / field.cell_height) as i32;
        // Two risers in a row with no tread between them are one wall.
        let steepest = in_cells(max(settings.climb, 2.0 * settings.cell as f32 * settings.rules.steepest_gradient)) + 2;
        let kink = in_cells((KINK * settings.radius) as f32);
        let (mut layer, mut steps) = (Vec::new(), Vec::new());
        let is_inner = |span: &Span| (1..field.width - 1).contains(&span.x) && (1..field.height - 1).contains(&span.z);
        for span in Span::all(field).filter(is_inner) {
            let floors =
                [0, 1, 2, 3].map(|way| span.next(field, way).map(|next| next.floor(field) - span.floor(field)));
            match floors {
                [Some(0), Some(0), Some(0), Some(0)] => {}
                [Some(a), Some(b), Some(c), Some(d)] if (a - c).abs().max((b - d).abs()) <= steepest => {
                    steps.extend(((a + c).abs().max((b + d).abs()) > kink).then_some(span));
                }
                _ => layer.push(span),
            }
        }

        let reach = (settings.radius / settings.cell).round() as u16;
        let mut queued = vec![false; field.spans.len()];
        layer.iter().for_each(|span| queued[span.index] = true);
        for _ in 0..reach.saturating_sub(1).max(2) {
            layer.iter().for_each(|span| field.areas[span.index] = AreaType::NOT_WALKABLE);
            let round = layer.iter().flat_map(|span| (0..4).filter_map(|way| span.next(field, way)));
            layer = round.filter(|next| !std::mem::replace(&mut queued[next.index], true)).collect();
        }
        layer.extend(steps.into_iter().filter(|span| !std::mem::replace(&mut queued[span.index], true)));
        Self { queue: layer.into_iter().map(|span| (span, 2 * reach)).collect(), next: 0, queued }
    }

    /// Goes on until it has tried the body `trials` times. Returns whether it has finished, and how often it did.
    /// `fits` is given a column and the height of its floor, in cells.
    pub fn advance(
        &mut self,
        field: &mut CompactHeightfield,
        trials: u32,
        mut fits: impl FnMut(Span, i32) -> bool,
    ) -> (bool, u32) {
        let first = self.next;
        while let Some(&(span, spread)) = self.queue.get(self.next).filter(|_| self.next - first < trials as usize) {
            self.next += 1;
            if fits(span, span.floor(field)) {
                continue;
            }
            field.areas[span.index] = AreaType::NOT_WALKABLE;
            for next in (0..4).filter_map(|way| span.next(field, way)).filter(|_| spread > 0) {
                if !std::mem::replace(&mut self.queued[next.index], true) {
                    self.queue.push((next, spread - 1));
                }
            }
        }
        (self.next == self.queue.len(), (self.next - first) as u32)
    }
}
