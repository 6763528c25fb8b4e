//! Whether a ladder or water may be near a character, remembered between ticks so that most never search for either.

use super::{Colliders, Workspace};
use crate::math::{Aabb, WorldBox};
use crate::record::{COLLIDER_LADDER, COLLIDER_WATER};

/// Metres of room round the region that was asked about.
const MARGIN: f64 = 4.0;
/// A few boxes, so that ladders on both sides of a yard do not fill it.
const MOST_BOXES: usize = 4;

/// It may say yes wrongly but never no, so it changes no result.
#[derive(Clone, Debug)]
pub(crate) struct Vicinity {
    revision: u64,
    bounds: Aabb,
    /// Within `bounds`: where colliders with these flags may be, wherever they are posed before the next change.
    marked: arrayvec::ArrayVec<(u32, Aabb), MOST_BOXES>,
}

impl Default for Vicinity {
    fn default() -> Self {
        Self { revision: 0, bounds: Aabb::EMPTY, marked: Default::default() }
    }
}

impl Vicinity {
    /// Those of `COLLIDER_LADDER` and `COLLIDER_WATER` that a collider in `region` may have.
    #[inline]
    pub fn flags_in(&mut self, colliders: &Colliders, region: &WorldBox, workspace: &mut Workspace) -> u32 {
        let exact = |aabb: &Aabb| WorldBox { min: aabb.min.as_dvec3(), max: aabb.max.as_dvec3() };
        let (changes, bounds) = (&colliders.changes, exact(&self.bounds));
        if !bounds.contains(region) || self.revision != changes.revision && changes.any_since(self.revision, &bounds) {
            self.refill(colliders, region, workspace);
        }
        self.revision = changes.revision;
        self.marked.iter().filter(|(_, aabb)| exact(aabb).overlaps(region)).fold(0, |all, (flags, _)| all | flags)
    }

    #[inline(never)]
    fn refill(&mut self, colliders: &Colliders, region: &WorldBox, workspace: &mut Workspace) {
        const MARKS: u32 = COLLIDER_LADDER | COLLIDER_WATER;
        let (bounds, found) = (region.grown(MARGIN).rounded(), &mut workspace.refill.found);
        colliders.find(|node| node.overlaps(&bounds), |placed| placed.has(MARKS), found);
        self.bounds = bounds;
        self.marked.clear();
        for placed in found.iter().map(|&(_, slot)| colliders.at(slot)) {
            let (flags, aabb) = (placed.desc.flags & MARKS, placed.tree_bounds.rounded());
            let last = self.marked.is_full().then(|| self.marked.pop()).flatten();
            self.marked.push(last.map_or((flags, aabb), |last| (last.0 | flags, last.1.union(aabb))));
        }
    }
}
