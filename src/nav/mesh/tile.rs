//! A tile as searches read it: its polygons in the mesh's space, each side knowing what lies beyond.

use super::ground::Ground;
use super::link::Link;
use super::settings::{Coord, Settings};
use super::space::nearest_on;
use glam::{DVec2, IVec2};
use std::ops::Range;
use std::sync::Arc;

/// Names a polygon in the same way in every process. After its tile is baked again it may name another, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PolygonId {
    pub(super) tile: Coord,
    pub(super) index: u16,
}

/// A side of a polygon, or the part of one that has one neighbour. The polygon is on its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: DVec2,
    pub to: DVec2,
    /// `None` where the mesh ends.
    pub beyond: Option<PolygonId>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// Empty in an area that is closed.
    edges: Range<u32>,
    ends: Range<u32>,
    /// What a metre costs.
    cost: f32,
    /// Its box, in cells.
    cells: [u8; 4],
}

/// Where a link leaves or reaches a polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct LinkEnd {
    pub polygon: u16,
    /// On the polygon, which the end of a host's link need not be.
    pub point: DVec2,
    pub is_start: bool,
    pub link: Link,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tile {
    pub ground: Arc<Ground>,
    /// The links that were found from it.
    pub links: Arc<[Link]>,
    /// Its part of the mesh's digest.
    pub digest: u64,
    corner: DVec2,
    cells_in_metre: f64,
    entries: Vec<Entry>,
    edges: Vec<Edge>,
    /// By polygon.
    ends: Vec<LinkEnd>,
}

/// A polygon with its tile.
#[derive(Clone, Copy)]
pub(super) struct Polygon<'a> {
    pub id: PolygonId,
    pub edges: &'a [Edge],
    pub cost: f32,
    tile: &'a Tile,
}

/// A side of an outline, as a stretch of an endless line.
#[derive(Clone, Copy)]
struct Side {
    /// The shortest step in whole cells along it, and how far to one side of the tile's corner it passes.
    line: (i32, i32, i32),
    polygon: u16,
    ends: [IVec2; 2],
}

impl Side {
    fn new(polygon: u16, ends: [IVec2; 2]) -> Self {
        let (mut a, mut b) = (ends[1] - ends[0]).abs().into();
        while b != 0 {
            (a, b) = (b, a % b);
        }
        let step: IVec2 = (ends[1] - ends[0]) / i32::max(a, 1);
        Self { line: (step.x, step.y, step.perp_dot(ends[0])), polygon, ends }
    }
}

impl Tile {
    pub fn new(ground: Arc<Ground>) -> Self {
        Self { ground, ..Self::default() }
    }

    /// Works out the edges. `ground_at` gives any tile's ground, and `cost_of` an area's cost, or `None` if it is closed.
    pub fn join<'a>(
        &mut self,
        (settings, coord): (&Settings, Coord),
        ground_at: impl Fn(Coord) -> Option<&'a Ground>,
        cost_of: impl Fn(u32) -> Option<f32>,
    ) {
        let (ground, size) = (&*self.ground, settings.desc.tile_cells as i32);
        // The sides of this tile and of the four next to it, all in this one's cells.
        let mut sides = Vec::new();
        for shift in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let tile = (IVec2::from(coord) + shift).to_array();
            let Some(other) = (if shift == IVec2::ZERO { Some(ground) } else { ground_at(tile) }) else { continue };
            for (outline, polygon) in other.outlines.iter().zip(0..).filter(|(it, _)| cost_of(it.area).is_some()) {
                let moved = outline.sides().map(|ends| ends.map(|end| end + shift * size));
                let touching =
                    moved.filter(|ends| ends.iter().all(|end| end.min_element() >= 0 && end.max_element() <= size));
                sides.extend(touching.map(|ends| (Side::new(polygon, ends), tile, other, shift * size)));
            }
        }
        sides.sort_by_key(|(side, ..)| (side.line, side.ends[1].dot(-IVec2::new(side.line.0, side.line.1))));

        let (mut entries, mut edges) = (Vec::with_capacity(ground.outlines.len()), Vec::new());
        let place = |cell: IVec2| settings.corner(coord, cell.to_array());
        for outline in &ground.outlines {
            let (first, cost) = (edges.len() as u32, cost_of(outline.area));
            for ends in outline.sides().filter(|ends| cost.is_some() && ends[0] != ends[1]) {
                let (x, z, offset) = Side::new(0, ends).line;
                let (opposite, along) = ((-x, -z, -offset), |cell: IVec2| cell.dot(IVec2::new(x, z)));
                let facing = sides[sides.partition_point(|(side, ..)| side.line < opposite)..].iter();
                let mut reached = ends[0];
                for (side, tile, other, shift) in facing.take_while(|(side, ..)| side.line == opposite) {
                    let from = if along(side.ends[1]) > along(reached) { side.ends[1] } else { reached };
                    let to = if along(side.ends[0]) < along(ends[1]) { side.ends[0] } else { ends[1] };
                    let middle = 0.5 * (from + to).as_dvec2();
                    let its = || other.height(&other.outlines[usize::from(side.polygon)], middle - shift.as_dvec2());
                    if along(from) >= along(to)
                        || (its() - ground.height(outline, middle)).abs() > 0.5 * settings.height()
                    {
                        continue;
                    }
                    edges.extend((from != reached).then(|| Edge {
                        from: place(reached),
                        to: place(from),
                        beyond: None,
                    }));
                    let beyond = Some(PolygonId { tile: *tile, index: side.polygon });
                    edges.push(Edge { from: place(from), to: place(to), beyond });
                    reached = to;
                }
                edges.extend((reached != ends[1]).then(|| Edge {
                    from: place(reached),
                    to: place(ends[1]),
                    beyond: None,
                }));
            }
            let cells = outline.corners.iter().fold([u8::MAX, u8::MAX, 0, 0], |[left, near, right, far], &(x, z)| {
                [left.min(x), near.min(z), right.max(x), far.max(z)]
            });
            entries.push(Entry { edges: first..edges.len() as u32, ends: 0..0, cost: cost.unwrap_or(1.0), cells });
        }
        edges.shrink_to_fit();
        (self.corner, self.cells_in_metre, self.edges, self.entries) =
            (place(IVec2::ZERO), 1.0 / settings.cell, edges, entries);
        let ends = std::mem::take(&mut self.ends);
        self.set_ends(ends);
    }

    pub fn set_ends(&mut self, mut ends: Vec<LinkEnd>) {
        ends.sort_by_key(|end| end.polygon);
        ends.truncate(usize::from(u16::MAX));
        for (entry, index) in self.entries.iter_mut().zip(0..) {
            let before = |index: u16| ends.partition_point(|end| end.polygon < index) as u32;
            entry.ends = before(index)..before(index + 1);
        }
        self.ends = ends;
    }

    pub fn ends(&self) -> &[LinkEnd] {
        &self.ends
    }

    #[inline(always)]
    pub fn polygon(&self, id: PolygonId) -> Option<Polygon<'_>> {
        let Entry { edges, cost, .. } = self.entries.get(usize::from(id.index))?;
        let edges = &self.edges[edges.start as usize..edges.end as usize];
        (!edges.is_empty()).then_some(Polygon { id, edges, cost: *cost, tile: self })
    }

    /// Those whose boxes are within `reach` of a point along both axes. `coord` is its own.
    #[inline]
    pub fn polygons_near(&self, coord: Coord, point: DVec2, reach: f64) -> impl Iterator<Item = Polygon<'_>> {
        let [low, high] = [-reach, reach].map(|by| (point - self.corner + by) * self.cells_in_metre);
        let ([left, near], [right, far]) =
            (low.to_array().map(|it| it as u8), high.to_array().map(|it| (it + 1.0) as u8));
        let is_near = move |[a, b, c, d]: [u8; 4]| a <= right && b <= far && c >= left && d >= near;
        let entries = self.entries.iter().zip(0..).filter(move |(entry, _)| is_near(entry.cells));
        entries.filter_map(move |(_, index)| self.polygon(PolygonId { tile: coord, index }))
    }
}

impl<'a> Polygon<'a> {
    #[inline]
    pub fn height(&self, point: DVec2) -> f64 {
        let Tile { ground, corner, cells_in_metre, .. } = self.tile;
        ground.height(&ground.outlines[usize::from(self.id.index)], (point - corner) * cells_in_metre)
    }

    pub fn area(&self) -> u32 {
        self.tile.ground.outlines[usize::from(self.id.index)].area
    }

    #[inline(always)]
    pub fn holds(&self, point: DVec2) -> bool {
        self.edges.iter().all(|edge| (edge.to - edge.from).perp_dot(point - edge.from) >= 0.0)
    }

    #[inline]
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        if self.holds(point) {
            return point;
        }
        let on_edges = self.edges.iter().map(|edge| nearest_on(edge.from, edge.to, point));
        let nearer = |a: DVec2, b: DVec2| if b.distance_squared(point) < a.distance_squared(point) { b } else { a };
        on_edges.reduce(nearer).unwrap_or(point)
    }

    #[inline]
    pub fn edge_to(&self, other: PolygonId) -> Option<&'a Edge> {
        self.edges.iter().find(|edge| edge.beyond == Some(other))
    }

    /// Each with its index in the tile.
    #[inline]
    pub fn ends(&self) -> impl Iterator<Item = (u16, &'a LinkEnd)> + use<'a> {
        let (tile, range) = (self.tile, self.tile.entries[usize::from(self.id.index)].ends.clone());
        range.map(move |index| (index as u16, &tile.ends[index as usize]))
    }

    /// As triangles that share its first corner.
    pub fn fan(&self) -> impl Iterator<Item = [DVec2; 3]> + use<'a> {
        let first = self.edges[0].from;
        self.edges.iter().map(move |edge| [first, edge.from, edge.to]).filter(|[a, b, c]| (b - a).perp_dot(c - a) > 0.0)
    }
}
