//! A fixed bounding-volume tree with one child to a lane and no pointers: node `n`'s children start at `4 * n`.

use crate::math::{Aabb, Boxes, LANES, lanes_in};
use glam::{Vec3, Vec4};
use std::cell::Cell;

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    /// From the leaves' boxes up to the root.
    levels: Vec<Vec<Boxes>>,
}

impl Tree {
    /// The leaves keep their order, which should come from [`spatial_order`].
    pub fn new(leaves: &[Aabb]) -> Self {
        let mut levels = vec![leaves.chunks(LANES).map(|boxes| Boxes::of(boxes.iter().copied())).collect::<Vec<_>>()];
        while let Some(below) = levels.last().filter(|level| level.len() > 1) {
            levels.push(below.chunks(LANES).map(|nodes| Boxes::of(nodes.iter().map(Boxes::union))).collect());
        }
        Self { levels }
    }

    /// Gives a leaf another box.
    pub fn set_leaf(&mut self, mut index: usize, mut bounds: Aabb) {
        for level in &mut self.levels {
            let node = &mut level[index / LANES];
            node.min.set(index % LANES, bounds.min);
            node.max.set(index % LANES, bounds.max);
            (index, bounds) = (index / LANES, node.union());
        }
    }

    pub fn bounds(&self) -> Aabb {
        self.levels.last().and_then(|top| top.first()).map_or(Aabb::default(), Boxes::union)
    }

    /// The boxes of leaves `4 * group` and on.
    #[inline(always)]
    pub fn group(&self, group: u32) -> &Boxes {
        &self.levels[0][group as usize]
    }

    /// Visits, in order, each group with a leaf that passes `test`, along with the lanes that do.
    #[inline]
    pub fn groups_where(&self, test: &impl Fn(&Boxes) -> u32, visit: &mut impl FnMut(u32, u32)) {
        self.descend(self.levels.len() - 1, 0, test, visit);
    }

    fn descend(&self, level: usize, node: usize, test: &impl Fn(&Boxes) -> u32, visit: &mut impl FnMut(u32, u32)) {
        let lanes = self.levels[level].get(node).map_or(0, test);
        if level > 0 {
            lanes_in(lanes).for_each(|lane| self.descend(level - 1, node * LANES + lane, test, visit));
        } else if lanes != 0 {
            visit(node as u32, lanes);
        }
    }

    /// Visits leaves, the likeliest first, until none reaches farther along `direction` than `visit` last returned.
    pub fn climb(&self, direction: Vec3, visit: &mut impl FnMut(usize) -> f32) {
        self.climb_from(self.levels.len() - 1, 0, direction, f32::NEG_INFINITY, visit);
    }

    fn climb_from(
        &self,
        level: usize,
        node: usize,
        direction: Vec3,
        mut best: f32,
        visit: &mut impl FnMut(usize) -> f32,
    ) -> f32 {
        let heights = self.levels[level][node].extent_along(direction).to_array();
        let mut lanes: [usize; LANES] = std::array::from_fn(|lane| lane);
        lanes.sort_by(|&a, &b| heights[b].total_cmp(&heights[a]));
        for lane in lanes {
            if heights[lane] > best {
                let child = node * LANES + lane;
                best =
                    if level == 0 { visit(child) } else { self.climb_from(level - 1, child, direction, best, visit) };
            }
        }
        best
    }
}

/// Finds which of some boxes overlap another.
#[derive(Debug)]
pub(crate) struct BoxTree {
    order: Vec<u32>,
    tree: Tree,
}

impl BoxTree {
    pub fn new(boxes: &[Aabb]) -> Self {
        let order = spatial_order(boxes.iter().copied());
        Self { tree: Tree::new(&order.iter().map(|&index| boxes[index as usize]).collect::<Vec<_>>()), order }
    }

    /// Whether `test` holds for the index of any box that overlaps `region`. It stops at the first.
    pub fn any(&self, region: Aabb, mut test: impl FnMut(usize) -> bool) -> bool {
        let (region, found) = (Boxes::splat(region), Cell::new(false));
        self.tree.groups_where(
            &|boxes| if found.get() { 0 } else { boxes.overlapping(&region) },
            &mut |group, lanes| {
                let mut indices = lanes_in(lanes).filter_map(|lane| self.order.get(group as usize * LANES + lane));
                found.set(indices.any(|&index| test(index as usize)));
            },
        );
        found.get()
    }

    pub fn for_each(&self, region: Aabb, mut visit: impl FnMut(usize)) {
        self.any(region, |index| {
            visit(index);
            false
        });
    }
}

/// Orders the boxes by repeated median splits, so that each node of the tree covers neighbours. Ties go by index.
pub(super) fn spatial_order(boxes: impl Iterator<Item = Aabb>) -> Vec<u32> {
    // Size is a fourth coordinate, so that a few large triangles do not swell the boxes of all their neighbours.
    let place = |aabb: Aabb| aabb.centre().extend(aabb.half().max_element());
    let mut items: Vec<(Vec4, u32)> = boxes.map(place).zip(0..).collect();
    split(&mut items);
    items.into_iter().map(|(_, index)| index).collect()
}

fn split(items: &mut [(Vec4, u32)]) {
    if items.len() <= LANES {
        return items.sort_unstable_by_key(|&(_, index)| index);
    }
    let range = (Vec4::INFINITY, Vec4::NEG_INFINITY);
    let (least, most) = items.iter().fold(range, |(least, most), (place, _)| (least.min(*place), most.max(*place)));
    let axis = (most - least).max_position();
    let middle = items.len().next_power_of_two() / 2;
    items.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
    let (low, high) = items.split_at_mut(middle);
    split(low);
    split(high);
}
