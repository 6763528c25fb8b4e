//! Parting the sampled ground into regions that have one run of cells in each row.
//!
//! Such a region has no hole and never lies over itself, which is what tracing its outline needs. The watershed regions
//! of `rerecast` can have holes, which it does not mend.

use super::erosion::{SOUTH, Span, WEST};
use rerecast::{CompactHeightfield, RegionId};

/// Cells in a row that are joined to one another and in one area.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub z: u16,
    pub first_x: u16,
    /// Its spans, from `first_x` on.
    pub spans: Vec<usize>,
}

/// Numbers the spans' regions from 1, and returns the runs of each, row by row. `None` if there are too many.
pub(super) fn partition(field: &mut CompactHeightfield, border: u16) -> Option<Vec<Vec<Run>>> {
    let inside = border..field.width - border;
    let (mut runs, mut run_of) = (Vec::<Run>::new(), vec![usize::MAX; field.spans.len()]);
    // For each run: the one that it is joined to in the row before and in the row after, unless there are several.
    let mut joins: Vec<[Join; 2]> = Vec::new();
    let mut outside = Vec::new();
    for span in Span::all(field).filter(|span| field.areas[span.index].is_walkable()) {
        if !(inside.contains(&span.x) && inside.contains(&span.z)) {
            let side = [span.x < inside.start, span.x >= inside.end, span.z < inside.start].iter().position(|&it| it);
            outside.push((span.index, RegionId::BORDER_REGION | RegionId::from(side.unwrap_or(3) as u16 + 1)));
            continue;
        }
        let joined = |way| {
            let next = span.next(field, way).filter(|next| field.areas[next.index] == field.areas[span.index])?;
            Some(run_of[next.index]).filter(|&run| run != usize::MAX)
        };
        let (own, before) = (joined(WEST).unwrap_or(runs.len()), joined(SOUTH));
        if own == runs.len() {
            runs.push(Run { z: span.z, first_x: span.x, spans: Vec::new() });
            joins.push([Join::None; 2]);
        }
        runs[own].spans.push(span.index);
        run_of[span.index] = own;
        if let Some(before) = before {
            joins[own][0].add(before);
            joins[before][1].add(own);
        }
    }
    outside.into_iter().for_each(|(index, region)| field.spans[index].region = region);

    let (mut regions, mut region_of) = (Vec::<Vec<Run>>::new(), Vec::with_capacity(runs.len()));
    for (own, run) in runs.into_iter().enumerate() {
        let region = match joins[own][0] {
            Join::One(before) if joins[before][1] == Join::One(own) => region_of[before],
            _ => regions.len(),
        };
        regions.resize(regions.len().max(region + 1), Vec::new());
        let id = u16::try_from(region + 1).ok().filter(|&id| id < RegionId::BORDER_REGION.bits())?;
        run.spans.iter().for_each(|&index| field.spans[index].region = id.into());
        regions[region].push(run);
        region_of.push(region);
    }
    (field.border_size, field.max_region) = (border, (regions.len() as u16).into());
    Some(regions)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Join {
    None,
    One(usize),
    Several,
}

impl Join {
    fn add(&mut self, run: usize) {
        *self = if *self == Self::None || *self == Self::One(run) { Self::One(run) } else { Self::Several };
    }
}
