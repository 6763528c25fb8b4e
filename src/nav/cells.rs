//! The grid by which points are sampled, found and rebuilt.

use crate::math::WorldBox;
use crate::record::Result;
use crate::record::room::Allowance;
use glam::DVec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Spacings along the side of a cell.
pub(super) const SIDE: i32 = 4;

/// At least what a cell takes in a set or a map.
pub(super) const BYTES_IN_CELL: usize = 128;

pub(super) type Cell = [i64; 3];

/// The slots of each cell's points, in canonical order. They are in slabs along x, which copies share until they change.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells(BTreeMap<i64, Arc<Slab>>);

type Slab = BTreeMap<Cell, Arc<[u32]>>;

impl Cells {
    #[inline]
    pub fn get(&self, cell: Cell) -> &[u32] {
        self.0.get(&cell[0]).and_then(|slab| slab.get(&cell)).map_or(&[], |slots| slots)
    }

    /// In canonical order. None is empty.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &[u32])> {
        self.0.values().flat_map(|slab| slab.iter()).map(|(cell, slots)| (*cell, &slots[..]))
    }

    pub fn set(&mut self, cell: Cell, slots: &[u32], allowance: &mut Allowance) -> Result<()> {
        let slab = self.0.entry(cell[0]).or_default();
        let copied = if Arc::strong_count(slab) > 1 { slab.len() } else { 0 };
        allowance.take("the surface graph", copied + slots.len() + 8, BYTES_IN_CELL)?;
        let slab = Arc::make_mut(slab);
        _ = if slots.is_empty() { slab.remove(&cell) } else { slab.insert(cell, slots.into()) };
        if slab.is_empty() {
            self.0.remove(&cell[0]);
        }
        Ok(())
    }

    /// The first in a range, from `from` on.
    pub fn next_in(&self, range: CellRange, mut from: Cell) -> Option<Cell> {
        let [first, last] = range.ends();
        loop {
            let (cell @ &[x, y, z], _) = self.0.range(from[0]..).find_map(|(_, slab)| slab.range(from..).next())?;
            from = match () {
                () if x > last[0] => return None,
                () if y < first[1] => [x, first[1], first[2]],
                () if y > last[1] => [x + 1, first[1], first[2]],
                () if z < first[2] => [x, y, first[2]],
                () if z > last[2] => [x, y + 1, first[2]],
                () => return Some(*cell),
            };
        }
    }

    /// Lets go of slabs until one has been freed. Returns false once there are none.
    pub fn shed(&mut self) -> bool {
        std::iter::from_fn(|| self.0.pop_last()).any(|(_, slab)| Arc::strong_count(&slab) == 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// Metres along the side of a cell.
    pub size: f64,
}

/// A block of cells, by whole coordinates. Both ends are included.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellRange {
    pub first: DVec3,
    pub last: DVec3,
}

impl Grid {
    pub fn covering(self, region: &WorldBox) -> CellRange {
        let cell = |place: DVec3| (place.clamp(DVec3::splat(-2e9), DVec3::splat(2e9)) / self.size).floor();
        CellRange { first: cell(region.min), last: cell(region.max) }
    }

    pub fn bounds(self, range: CellRange) -> WorldBox {
        WorldBox { min: range.first * self.size, max: (range.last + 1.0) * self.size }
    }
}

impl CellRange {
    pub fn of(cell: Cell) -> Self {
        let cell = DVec3::from(cell.map(|coordinate| coordinate as f64));
        Self { first: cell, last: cell }
    }

    pub fn ends(self) -> [Cell; 2] {
        [self.first, self.last].map(|end| end.to_array().map(|coordinate| coordinate as i64))
    }

    pub fn is_empty(self) -> bool {
        self.last.cmplt(self.first).any()
    }

    /// `None` for a single cell.
    pub fn halves(self) -> Option<[Self; 2]> {
        let (axis, [mut low, mut high]) = ((self.last - self.first).max_position(), [self; 2]);
        low.last[axis] = (0.5 * (self.first[axis] + self.last[axis])).floor();
        high.first[axis] = low.last[axis] + 1.0;
        (self.first != self.last).then_some([low, high])
    }

    /// For a small range, in canonical order.
    pub fn each(self) -> impl Iterator<Item = Cell> {
        let [first, last] = self.ends();
        let along = move |axis: usize| first[axis]..=last[axis];
        along(0).flat_map(move |x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])))
    }
}

pub(super) fn around(place: DVec3, reach: f32) -> WorldBox {
    WorldBox { min: place, max: place }.grown(reach.into())
}

/// Whether two boxes are no farther apart than `reach`.
#[inline]
pub(super) fn are_within(a: &WorldBox, reach: f32, b: &WorldBox) -> bool {
    (a.min - b.max).max(b.min - a.max).max(DVec3::ZERO).length_squared() <= f64::from(reach * reach)
}

/// Whether a segment may come within `reach` of a box.
#[inline]
pub(super) fn passes([from, to]: [DVec3; 2], reach: f32, region: &WorldBox) -> bool {
    let between = WorldBox { min: from.min(to), max: from.max(to) };
    are_within(&between, reach, region) && crosses(from, to, &region.grown(reach.into()))
}

/// Whether a segment enters a box.
pub(super) fn crosses(from: DVec3, to: DVec3, region: &WorldBox) -> bool {
    /// Metres below which a segment is parallel to an axis. Dividing by zero would give NaN at a box's face.
    const TINY: f64 = 1e-30;
    let inverse = (to - from).map(|along| if along.abs() > TINY { 1.0 / along } else { 1e30 });
    let (near, far) = ((region.min - from) * inverse, (region.max - from) * inverse);
    near.min(far).max_element().max(0.0) <= near.max(far).min_element().min(1.0)
}

/// Boxes where something has changed. Too many are merged into one, which makes a rebuild slower but no less right.
#[derive(Clone, Debug, Default)]
pub(super) struct Regions(pub Vec<WorldBox>);

impl Regions {
    pub fn add(&mut self, region: WorldBox) {
        const MAX_REGIONS: usize = 64;
        if self.0.len() == MAX_REGIONS {
            self.0 = vec![self.0.iter().copied().fold(region, WorldBox::union)];
        } else if !self.0.iter().any(|other| other.contains(&region)) {
            self.0.push(region);
        }
    }

    pub fn grown(&self, by: f32) -> impl Iterator<Item = WorldBox> {
        self.0.iter().map(move |region| region.grown(by.into()))
    }
}
