//! Heightfields. Their triangles are made when asked for, so they cost little more than their samples.
//!
//! A leaf is 2 by 1 cells, a group 4 by 2, and a tile, which is what the tree holds, 8 by 8.

use super::tree::{Tree, spatial_order};
use super::triangles::{Triangles, normal_of};
use crate::math::{Aabb, Boxes, LANES, lanes_in};
use crate::record::{HEIGHTFIELD_FLIP_DIAGONAL, HOLE_HIGH_TRIANGLE, HOLE_LOW_TRIANGLE, HeightfieldDesc};
use glam::{UVec2, Vec3, uvec2};

const TILE: u32 = 8;
const GROUPS_IN_TILE: u32 = 8;

#[derive(Debug)]
pub(crate) struct Heightfield {
    pub(super) desc: HeightfieldDesc,
    pub(super) heights: Vec<f32>,
    /// One for each cell, or none at all.
    pub(super) holes: Vec<u8>,
    /// Each tile's first cell, in the tree's order.
    tiles: Vec<UVec2>,
    pub(super) tree: Tree,
}

impl Heightfield {
    pub fn new(desc: HeightfieldDesc, heights: &[f32], holes: &[u8]) -> Self {
        let mut field =
            Self { desc, heights: heights.to_vec(), holes: holes.to_vec(), tiles: Vec::new(), tree: Tree::new(&[]) };
        let starts = |cells: u32| (0..cells).step_by(TILE as usize);
        let cells = field.cells();
        let tiles: Vec<UVec2> = starts(cells.y).flat_map(|z| starts(cells.x).map(move |x| uvec2(x, z))).collect();
        let boxes: Vec<Aabb> = tiles.iter().map(|&first| field.bounds_of(first, UVec2::splat(TILE))).collect();
        let order = spatial_order(boxes.iter().copied());
        field.tiles = order.iter().map(|&tile| tiles[tile as usize]).collect();
        field.tree = Tree::new(&order.iter().map(|&tile| boxes[tile as usize]).collect::<Vec<_>>());
        field
    }

    fn cells(&self) -> UVec2 {
        uvec2(self.desc.columns - 1, self.desc.rows - 1)
    }

    pub fn widest(&self) -> f32 {
        self.desc.spacing_x.max(self.desc.spacing_z)
    }

    #[inline]
    fn vertex(&self, x: u32, z: u32) -> Vec3 {
        let height = self.heights[(z * self.desc.columns + x) as usize];
        Vec3::new(x as f32 * self.desc.spacing_x, height, z as f32 * self.desc.spacing_z)
    }

    #[inline]
    fn bounds_of(&self, first: UVec2, size: UVec2) -> Aabb {
        if first.cmpge(self.cells()).any() {
            return Aabb::EMPTY;
        }
        let last = (first + size).min(self.cells());
        let mut bounds = Aabb::spanning(self.vertex(first.x, first.y), self.vertex(last.x, last.y));
        for row in (first.y..=last.y).map(|z| z * self.desc.columns) {
            for &height in &self.heights[(row + first.x) as usize..=(row + last.x) as usize] {
                bounds.min.y = crate::math::min(bounds.min.y, height);
                bounds.max.y = crate::math::max(bounds.max.y, height);
            }
        }
        bounds
    }

    #[inline]
    fn first_cell(&self, group: u32, lane: usize) -> UVec2 {
        let (within, lane) = (group % GROUPS_IN_TILE, lane as u32);
        self.tiles[(group / GROUPS_IN_TILE) as usize] + uvec2(within % 2 * 4 + lane % 2 * 2, within / 2 * 2 + lane / 2)
    }

    pub fn group(&self, group: u32) -> Boxes {
        Boxes::of((0..LANES).map(|lane| self.bounds_of(self.first_cell(group, lane), uvec2(2, 1))))
    }

    pub fn groups_where(&self, test: &impl Fn(&Boxes) -> u32, visit: &mut impl FnMut(u32, u32)) {
        self.tree.groups_where(test, &mut |node, lanes| {
            for tile in lanes_in(lanes).map(|lane| node * LANES as u32 + lane as u32) {
                for group in tile * GROUPS_IN_TILE..(tile + 1) * GROUPS_IN_TILE {
                    let lanes = test(&self.group(group));
                    if lanes != 0 {
                        visit(group, lanes);
                    }
                }
            }
        });
    }

    pub fn leaf(&self, group: u32, lane: usize) -> Triangles {
        let UVec2 { x: first, y: z } = self.first_cell(group, lane);
        let mut leaf = Triangles::default();
        for x in first..(first + 2).min(self.cells().x) {
            let cell = z * self.cells().x + x;
            let [a, b, c, d] = [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)].map(|(x, z)| self.vertex(x, z));
            let flipped = self.desc.flags & HEIGHTFIELD_FLIP_DIAGONAL != 0;
            let halves = if flipped { [[a, c, b], [b, c, d]] } else { [[a, d, b], [a, c, d]] };
            let present = match self.holes.get(cell as usize).copied().unwrap_or(0) {
                0 => [true, true],
                HOLE_LOW_TRIANGLE => [false, true],
                HOLE_HIGH_TRIANGLE => [true, false],
                _ => [false, false],
            };
            for (half, corners) in (0..).zip(halves).filter(|&(half, _)| present[half as usize]) {
                let normal = normal_of(corners).unwrap_or_default();
                leaf.set((2 * (x - first) + half) as usize, corners, normal, 2 * cell + half);
            }
        }
        leaf
    }
}
