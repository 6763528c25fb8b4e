//! Heightfields. Their triangles are made when asked for, so they cost little more than their samples.
//!
//! A leaf is 2 by 1 cells, a group 4 by 2, and a tile 8 by 8. Tiles make up chunks, which copies of a heightfield
//! share until one is rewritten. No order depends on a height, so one that was rewritten is as one that was built so.

use super::tree::{Tree, spatial_order};
use super::triangles::{Triangles, normal_of};
use crate::math::{Aabb, Boxes, LANES, Lanes, LanesExt, Vectors, lanes_in};
use crate::record::{HEIGHTFIELD_FLIP_DIAGONAL, HOLE_HIGH_TRIANGLE, HOLE_LOW_TRIANGLE, HeightfieldDesc};
use glam::{UVec2, Vec2, Vec3, uvec2};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const TILE: u32 = 8;
const GROUPS_IN_TILE: u32 = 8;
/// Cells along a chunk's side, and how many tiles and groups it has room for.
const CHUNK: u32 = 64;
const TILES_IN_CHUNK: u32 = (CHUNK / TILE).pow(2);
const GROUPS_IN_CHUNK: u32 = TILES_IN_CHUNK * GROUPS_IN_TILE;

#[derive(Clone, Debug)]
pub(crate) struct Heightfield {
    pub desc: HeightfieldDesc,
    /// In the tree's order; and each one's place in that, row by row.
    chunks: Vec<Arc<Chunk>>,
    places: Arc<[u32]>,
    pub(super) tree: Tree,
    has_holes: bool,
}

#[derive(Clone, Debug)]
struct Chunk {
    /// Its first cell, and how many it has.
    first: UVec2,
    cells: UVec2,
    spacing: Vec2,
    /// Row by row. It has its own copy of those on its edges.
    heights: Vec<f32>,
    /// One for each cell, or none at all.
    holes: Vec<u8>,
    /// Of its tiles.
    tree: Tree,
    digest: u64,
}

/// The first cell of a chunk's tile. Each four are a square, and so is each four of those.
#[inline(always)]
fn tile_start(tile: u32) -> UVec2 {
    let every_other = |bits: u32| bits & 1 | bits >> 1 & 2 | bits >> 2 & 4;
    uvec2(every_other(tile), every_other(tile >> 1)) * TILE
}

/// The first cell of a leaf, within its chunk.
#[inline(always)]
fn leaf_start(group: u32, lane: usize) -> UVec2 {
    let (within, lane) = (group % GROUPS_IN_TILE, lane as u32);
    tile_start(group % GROUPS_IN_CHUNK / GROUPS_IN_TILE)
        + uvec2(within % 2 * 4 + lane % 2 * 2, within / 2 * 2 + lane / 2)
}

/// Each place from `first` to `last`, row by row.
fn places(first: UVec2, last: UVec2) -> impl Iterator<Item = UVec2> {
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| uvec2(x, z)))
}

impl Chunk {
    #[inline]
    fn vertex(&self, x: u32, z: u32) -> Vec3 {
        let height = self.heights[(z * (self.cells.x + 1) + x) as usize];
        Vec3::new((self.first.x + x) as f32 * self.spacing.x, height, (self.first.y + z) as f32 * self.spacing.y)
    }

    #[inline]
    fn hole(&self, cell: UVec2) -> u8 {
        self.holes.get((cell.y * self.cells.x + cell.x) as usize).copied().unwrap_or(0)
    }

    #[inline]
    fn bounds_of(&self, first: UVec2, size: UVec2) -> Aabb {
        if first.cmpge(self.cells).any() {
            return Aabb::EMPTY;
        }
        let last = (first + size).min(self.cells);
        let mut bounds = Aabb::spanning(self.vertex(first.x, first.y), self.vertex(last.x, last.y));
        for row in (first.y..=last.y).map(|z| z * (self.cells.x + 1)) {
            for &height in &self.heights[(row + first.x) as usize..=(row + last.x) as usize] {
                bounds.min.y = crate::math::min(bounds.min.y, height);
                bounds.max.y = crate::math::max(bounds.max.y, height);
            }
        }
        bounds
    }

    /// Of the four triangles in two cells along x.
    #[inline(always)]
    fn corners(&self, x: u32, z: u32, flipped: bool) -> [Vectors; 3] {
        let row = |z: u32| &self.heights[(z * (self.cells.x + 1) + x) as usize..][..3];
        let (rows, first) = ([row(z), row(z + 1)], (self.first + uvec2(x, z)).as_vec2());
        // Each gives the steps along x and z to one corner of a cell's two triangles.
        let corner = |[x0, z0, x1, z1]: [usize; 4]| Vectors {
            x: (Lanes::from([x0 as f32, x1 as f32, x0 as f32 + 1.0, x1 as f32 + 1.0]) + first.x) * self.spacing.x,
            y: Lanes::from([rows[z0][x0], rows[z1][x1], rows[z0][x0 + 1], rows[z1][x1 + 1]]),
            z: (Lanes::from([z0 as f32, z1 as f32, z0 as f32, z1 as f32]) + first.y) * self.spacing.y,
        };
        match flipped {
            true => [corner([0, 0, 1, 0]), corner([0, 1, 0, 1]), corner([1, 0, 1, 1])],
            false => [corner([0, 0, 0, 0]), corner([1, 1, 0, 1]), corner([1, 0, 1, 1])],
        }
    }

    fn take_heights(&mut self) {
        let tiles = (0..TILES_IN_CHUNK).map(|tile| self.bounds_of(tile_start(tile), UVec2::splat(TILE)));
        self.tree = Tree::new(&tiles.collect::<Vec<_>>());
        let rows = self.heights.chunks(self.cells.x as usize + 1);
        self.digest = rows.fold(u64::from(self.first.x) << 32 | u64::from(self.first.y), |digest, row| {
            let mut bytes = [[0; 4]; CHUNK as usize + 1];
            bytes.iter_mut().zip(row).for_each(|(bytes, height)| *bytes = (height + 0.0).to_le_bytes());
            xxh3_64_with_seed(bytes.as_flattened(), digest)
        });
    }

    #[inline]
    fn group(&self, group: u32) -> Boxes {
        let first = leaf_start(group, 0);
        if (first + uvec2(4, 2)).cmpgt(self.cells).any() {
            return Boxes::of((0..LANES).map(|lane| self.bounds_of(leaf_start(group, lane), uvec2(2, 1))));
        }
        // The same, for the four leaves at once.
        let row = |z: u32| &self.heights[((first.y + z) * (self.cells.x + 1) + first.x) as usize..][..5];
        let (near, middle, far) = (row(0), row(1), row(2));
        let samples = |a: &[f32], b: &[f32], x: usize| Lanes::from([a[x], a[x + 2], b[x], b[x + 2]]);
        let (mut low, mut high) = (Lanes::splat(f32::INFINITY), Lanes::splat(f32::NEG_INFINITY));
        for x in 0..3 {
            let (a, b) = (samples(near, middle, x), samples(middle, far, x));
            (low, high) = (low.lesser(a.lesser(b)), high.greater(a.greater(b)));
        }
        let corner = (self.first + first).as_vec2();
        let (x, z) = (Lanes::from([0.0, 2.0, 0.0, 2.0]) + corner.x, Lanes::from([0.0, 0.0, 1.0, 1.0]) + corner.y);
        let place = |x: Lanes, y, z: Lanes| Vectors { x: x * self.spacing.x, y, z: z * self.spacing.y };
        Boxes { min: place(x, low, z), max: place(x + 2.0, high, z + 1.0) }
    }
}

impl Heightfield {
    pub fn new(desc: HeightfieldDesc, heights: &[f32], holes: &[u8]) -> Self {
        let (all, spacing) = (uvec2(desc.columns - 1, desc.rows - 1), Vec2::new(desc.spacing_x, desc.spacing_z));
        let starts: Vec<UVec2> = places(UVec2::ZERO, (all - 1) / CHUNK).map(|place| place * CHUNK).collect();
        let order = spatial_order(starts.iter().map(|first| Aabb::around(first.extend(0).as_vec3(), Vec3::ZERO)));
        let chunk = |first: UVec2| {
            let cells = (all - first).min(UVec2::splat(CHUNK));
            fn copy<T: Copy>(from: &[T], width: u32, first: UVec2, size: UVec2) -> Vec<T> {
                let rows = from.chunks(width as usize).skip(first.y as usize).take(size.y as usize);
                rows.map(|row| &row[first.x as usize..][..size.x as usize]).collect::<Vec<_>>().concat()
            }
            let (heights, holes) = (copy(heights, desc.columns, first, cells + 1), copy(holes, all.x, first, cells));
            let mut chunk = Chunk { first, cells, spacing, heights, holes, tree: Tree::new(&[]), digest: 0 };
            chunk.take_heights();
            Arc::new(chunk)
        };
        let chunks: Vec<_> = order.iter().map(|&index| chunk(starts[index as usize])).collect();
        let mut places = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&index, place)| places[index as usize] = place);
        let tree = Tree::new(&chunks.iter().map(|chunk| chunk.tree.bounds()).collect::<Vec<_>>());
        Self { desc, chunks, places: places.into(), tree, has_holes: !holes.is_empty() }
    }

    fn cells(&self) -> UVec2 {
        uvec2(self.desc.columns - 1, self.desc.rows - 1)
    }

    pub fn widest(&self) -> f32 {
        self.desc.spacing_x.max(self.desc.spacing_z)
    }

    /// Where in `chunks` is the one that holds a cell, or that ends at a sample on the far edge.
    fn place_of(&self, cell: UVec2) -> usize {
        let chunk = cell.min(self.cells() - 1) / CHUNK;
        self.places[(chunk.y * self.cells().x.div_ceil(CHUNK) + chunk.x) as usize] as usize
    }

    pub fn vertex(&self, sample: UVec2) -> Vec3 {
        let chunk = &self.chunks[self.place_of(sample)];
        chunk.vertex(sample.x - chunk.first.x, sample.y - chunk.first.y)
    }

    /// Its heights and its holes, as `new` takes them.
    pub fn samples(&self) -> (Vec<f32>, Vec<u8>) {
        let (mut heights, mut holes) = (Vec::with_capacity((self.desc.columns * self.desc.rows) as usize), Vec::new());
        heights.extend(places(UVec2::ZERO, self.cells()).map(|sample| self.vertex(sample).y));
        if self.has_holes {
            holes.reserve_exact(self.cells().element_product() as usize);
            holes.extend(
                places(UVec2::ZERO, self.cells() - 1).map(|cell| self.chunks[self.place_of(cell)].hole(cell % CHUNK)),
            );
        }
        (heights, holes)
    }

    /// The most bytes that a copy takes, with a region of this size rewritten.
    pub fn bytes_to_rewrite(&self, size: UVec2) -> usize {
        (size / CHUNK + 2).element_product() as usize * (6 * CHUNK * CHUNK) as usize + 64 * self.chunks.len()
    }

    /// Rewrites `size` samples from `first` on, which are given row by row.
    pub fn set_heights(&mut self, first: UVec2, size: UVec2, heights: &[f32]) {
        let last = first + size - 1;
        for chunk in places(first.saturating_sub(UVec2::ONE) / CHUNK, last.min(self.cells() - 1) / CHUNK) {
            let place = self.place_of(chunk * CHUNK);
            let chunk = Arc::make_mut(&mut self.chunks[place]);
            for sample in places(first.max(chunk.first), last.min(chunk.first + chunk.cells)) {
                let (own, given) = (sample - chunk.first, sample - first);
                chunk.heights[(own.y * (chunk.cells.x + 1) + own.x) as usize] =
                    heights[(given.y * size.x + given.x) as usize];
            }
            chunk.take_heights();
            self.tree.set_leaf(place, chunk.tree.bounds());
        }
    }

    /// Differs if any height in or near a box of its own does.
    pub fn digest(&self, region: Aabb) -> u64 {
        let (region, mut digest) = (Boxes::splat(region), 0);
        self.tree.groups_where(&|boxes| boxes.overlapping(&region), &mut |node, lanes| {
            lanes_in(lanes).for_each(|lane| digest ^= self.chunks[node as usize * LANES + lane].digest);
        });
        digest
    }

    /// The height of its surface at a place on its own map, unless that is off the edge or in a hole.
    pub fn height_at(&self, place: Vec2) -> Option<f32> {
        let place = place / Vec2::new(self.desc.spacing_x, self.desc.spacing_z);
        if !(place.cmpge(Vec2::ZERO) & place.cmplt(self.cells().as_vec2())).all() {
            return None;
        }
        let (cell, flipped) = (place.as_uvec2(), self.desc.flags & HEIGHTFIELD_FLIP_DIAGONAL != 0);
        let (chunk, own, Vec2 { x, y: z }) = (&self.chunks[self.place_of(cell)], cell % CHUNK, place - cell.as_vec2());
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| chunk.vertex(own.x + x, own.y + z).y);
        // Mirrored in x, a flipped cell is a plain one.
        let ([a, b, c, d], x) = if flipped { ([b, a, d, c], 1.0 - x) } else { ([a, b, c, d], x) };
        let height = if z > x { a + (c - a) * z + (d - c) * x } else { a + (b - a) * x + (d - b) * z };
        halves_present(chunk.hole(own))[usize::from(z > x)].then_some(height)
    }

    #[inline]
    pub fn group(&self, group: u32) -> Boxes {
        self.chunks[(group / GROUPS_IN_CHUNK) as usize].group(group)
    }

    pub fn groups_where(&self, test: &impl Fn(&Boxes) -> u32, visit: &mut impl FnMut(u32, u32)) {
        let children = |node: u32, lanes: u32| lanes_in(lanes).map(move |lane| node * LANES as u32 + lane as u32);
        self.tree.groups_where(test, &mut |node, lanes| {
            for (place, chunk) in children(node, lanes).filter_map(|at| Some((at, self.chunks.get(at as usize)?))) {
                chunk.tree.groups_where(test, &mut |node, lanes| {
                    for first in children(node, lanes).map(|tile| place * GROUPS_IN_CHUNK + tile * GROUPS_IN_TILE) {
                        for group in first..first + GROUPS_IN_TILE {
                            let lanes = test(&chunk.group(group));
                            if lanes != 0 {
                                visit(group, lanes);
                            }
                        }
                    }
                });
            }
        });
    }

    pub fn leaf(&self, group: u32, lane: usize) -> Triangles {
        let (chunk, UVec2 { x: first, y: z }) =
            (&*self.chunks[(group / GROUPS_IN_CHUNK) as usize], leaf_start(group, lane));
        let flipped = self.desc.flags & HEIGHTFIELD_FLIP_DIAGONAL != 0;
        let cell = |x: u32| (chunk.first.y + z) * self.cells().x + chunk.first.x + x;
        if first + 2 <= chunk.cells.x && chunk.hole(uvec2(first, z)) | chunk.hole(uvec2(first + 1, z)) == 0 {
            return Triangles::of(
                chunk.corners(first, z, flipped),
                std::array::from_fn(|lane| 2 * cell(first) + lane as u32),
            );
        }
        let mut leaf = Triangles::default();
        for x in first..(first + 2).min(chunk.cells.x) {
            let halves =
                halves([(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)].map(|(x, z)| chunk.vertex(x, z)), flipped);
            let present = halves_present(chunk.hole(uvec2(x, z)));
            for (half, corners) in (0..).zip(halves).filter(|&(half, _)| present[half as usize]) {
                let normal = normal_of(corners).unwrap_or_default();
                leaf.set((2 * (x - first) + half) as usize, corners, normal, 2 * cell(x) + half);
            }
        }
        leaf
    }
}

/// A cell's two triangles, from its corners row by row.
#[inline(always)]
fn halves<T: Copy>([a, b, c, d]: [T; 4], flipped: bool) -> [[T; 3]; 2] {
    if flipped { [[a, c, b], [b, c, d]] } else { [[a, d, b], [a, c, d]] }
}

/// Whether a cell has its low-z triangle, and its high-z one.
#[inline]
fn halves_present(hole: u8) -> [bool; 2] {
    [hole == 0 || hole == HOLE_HIGH_TRIANGLE, hole == 0 || hole == HOLE_LOW_TRIANGLE]
}

#[test]
fn leaves_made_in_lanes_are_those_made_one_by_one() {
    for flags in [0, HEIGHTFIELD_FLIP_DIAGONAL] {
        let (columns, rows, spacing_x, spacing_z) = (72, 12, 0.37, 1.3);
        let desc = HeightfieldDesc { columns, rows, spacing_x, spacing_z, flags, ..HeightfieldDesc::default() };
        let height = |index: u32| f32::from(xxh3_64_with_seed(&index.to_le_bytes(), 0) as i8) * 0.013;
        let field = Heightfield::new(desc, &(0..columns * rows).map(height).collect::<Vec<_>>(), &[]);
        let mut count = 0;
        field.groups_where(&|boxes| boxes.overlapping(&Boxes::splat(field.tree.bounds())), &mut |group, lanes| {
            for (leaf, bounds) in lanes_in(lanes).map(|lane| (field.leaf(group, lane), field.group(group).get(lane))) {
                assert_eq!(leaf.bounds(), bounds);
                for lane in leaf.lanes() {
                    let (cell, half) = (leaf.index[lane] / 2, leaf.index[lane] as usize % 2);
                    let first = uvec2(cell % (columns - 1), cell / (columns - 1));
                    let cell = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| field.vertex(first + uvec2(x, z)));
                    assert_eq!(leaf.corners_of(lane), halves(cell, flags != 0)[half]);
                    assert_eq!(Some(leaf.normal.get(lane)), normal_of(leaf.corners_of(lane)));
                    count += 1;
                }
            }
        });
        assert_eq!(count, 2 * (columns - 1) * (rows - 1));
    }
}
