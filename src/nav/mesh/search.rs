//! The cheapest way over the polygons and links.
//!
//! A node is an edge that has been reached, with the last corner that the way turned at and the part of the edge that
//! is in sight from there. So costs are those of a taut line, and do not depend on how the ground was cut into polygons.

use super::link::Link;
use super::navmesh::Navmesh;
use super::query::Place;
use super::settings::Tiles;
use super::space::{flat, nearest_on, raised};
use super::tile::{Edge, Polygon, PolygonId};
use crate::record::{Error, Result, room};
use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

pub(super) const NO_LINK: u16 = u16::MAX;
/// Nodes that one unit of a budget pays for.
const NODES_IN_UNIT: u32 = 6;
/// More nodes than one polygon usually adds.
const SPARE_NODES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    /// The box on the map that it heads for.
    pub target: [DVec2; 2],
    /// It starts at the goal, and so takes links from their ends.
    pub is_backward: bool,
    /// `NAV_PATH_` bits.
    pub barred: u32,
    /// It takes no links, and all ground costs the same.
    pub is_bare: bool,
    pub limit: f64,
    pub within: Tiles,
    /// A place and a radius. Each metre by which an edge is inside that ball costs more.
    pub shunned: Option<(DVec3, f64)>,
}

impl Terms {
    pub const ANYWHERE: Self = Self {
        target: [DVec2::NEG_INFINITY, DVec2::INFINITY],
        is_backward: false,
        barred: 0,
        is_bare: false,
        limit: f64::INFINITY,
        within: Tiles::ALL,
        shunned: None,
    };

    pub fn towards(target: DVec3) -> Self {
        Self { target: [flat(target); 2], ..Self::ANYWHERE }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The one that it leads into.
    pub polygon: PolygonId,
    pub parent: u32,
    /// If it came by a link: that link's index among the ends of its start's tile.
    pub link: u16,
    /// Where it is taken to enter, and the cost and the metres up to there.
    pub point: DVec2,
    pub cost: f64,
    pub length: f64,
    corner: Corner,
    /// What is in sight of the edge, as it is seen. `None` if the corner is in the polygon.
    sight: Option<[DVec2; 2]>,
    key: f64,
    is_superseded: bool,
    is_closed: bool,
}

/// A place that the way turns at, with the cost and the metres up to it.
#[derive(Clone, Copy, Debug)]
struct Corner {
    at: DVec2,
    cost: f64,
    length: f64,
}

impl Corner {
    #[inline(always)]
    fn on_to(self, at: DVec2, rate: f64) -> Self {
        let length = self.at.distance(at);
        Self { at, cost: self.cost + rate * length, length: self.length + length }
    }
}

impl Node {
    /// The corner from which a point of its polygon is in sight.
    #[inline(always)]
    fn corner_for(&self, point: DVec2, rate: f64) -> Corner {
        let from = self.corner;
        match self.sight {
            Some([right, _]) if (right - from.at).perp_dot(point - from.at) < 0.0 => from.on_to(right, rate),
            Some([_, left]) if (left - from.at).perp_dot(point - from.at) > 0.0 => from.on_to(left, rate),
            _ => from,
        }
    }
}

/// Its buffers, which hold the last search's nodes.
#[derive(Debug, Default)]
pub(crate) struct Search {
    pub(super) nodes: Vec<Node>,
    /// By the polygon that is left and the index of its edge, or for a link 2^16 more than that of its end.
    best: FxHashMap<(PolygonId, u32), u32>,
    /// The bits of a key, which order as the number does; and then the order in which they were made.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// Why the last one had to stop short, if memory ran out.
    refusal: Option<Error>,
}

impl Search {
    /// The budget that the last one used.
    pub(super) fn work(&self) -> u32 {
        1 + self.nodes.len() as u32 / NODES_IN_UNIT
    }

    /// For a query. A character makes do with the way that was found so far.
    pub fn was_whole(&mut self) -> Result<()> {
        self.refusal.take().map_or(Ok(()), Err)
    }

    /// Visits polygons by their cost, each perhaps by several edges, with the index of the node. Returns that for which
    /// `is_last` is true.
    pub(super) fn run(
        &mut self,
        mesh: &Navmesh,
        from: Place,
        terms: &Terms,
        mut is_last: impl FnMut(&Polygon, (u32, &Node)) -> bool,
    ) -> Option<u32> {
        self.nodes.clear();
        self.open.clear();
        self.refusal = None;
        // Clearing takes as long as the table is large, so one great search must not slow the small ones after it.
        let used = self.best.len();
        self.best.clear();
        self.best.shrink_to(4096.max(4 * used));
        self.offer(
            terms,
            (from.polygon, u32::MAX),
            (from.polygon, u32::MAX, NO_LINK),
            Corner { at: flat(from.point), cost: 0.0, length: 0.0 },
            None,
        );
        while let Some(Reverse((_, index))) = self.open.pop() {
            self.nodes[index as usize].is_closed = true;
            let node = self.nodes[index as usize];
            let Some(polygon) = mesh.polygon(node.polygon).filter(|_| !node.is_superseded) else { continue };
            if is_last(&polygon, (index, &node)) {
                return Some(index);
            }
            if self.nodes.capacity() - self.nodes.len() < SPARE_NODES {
                // Each list doubles, and callers keep about as much again.
                let more = self.nodes.len().max(SPARE_NODES);
                self.refusal = room::ask("a search of the navigation mesh", more, 6 * size_of::<Node>()).err();
                self.refusal.is_none().then(|| self.nodes.reserve(more))?;
            }
            self.expand(mesh, terms, &polygon, (index, &node));
        }
        None
    }

    fn expand(&mut self, mesh: &Navmesh, terms: &Terms, polygon: &Polygon, (index, node): (u32, &Node)) {
        let has_costs = !terms.is_bare && !mesh.areas.is_empty();
        let rate = if has_costs { polygon.cost.into() } else { 1.0 };
        let came_from =
            self.nodes.get(node.parent as usize).filter(|_| node.link == NO_LINK).map(|parent| parent.polygon);
        for (edge, number) in polygon.edges.iter().zip(0..) {
            let Some(beyond) = edge.beyond.filter(|&id| Some(id) != came_from && terms.within.holds(id.tile)) else {
                continue;
            };
            let aim = crossing(node.corner.at, terms, [edge.from, edge.to]);
            let mut corner = node.corner_for(aim, rate);
            let sight = if corner.at == node.corner.at { in_sight(node, edge) } else { [edge.from, edge.to] };
            let entry = corner.on_to(crossing(corner.at, terms, sight), rate);
            let mut toll = 0.0;
            if let Some((centre, radius)) = terms.shunned {
                let near = nearest_on(corner.at, entry.at, flat(centre));
                toll = 4.0 * (radius - raised(near, polygon.height(near)).distance(centre)).max(0.0);
            }
            corner.cost += toll;
            let is_same_rate = !has_costs || mesh.polygon(beyond).is_some_and(|next| next.cost == polygon.cost);
            let view = (is_same_rate && (edge.to - edge.from).perp_dot(corner.at - edge.from) > 1e-12)
                .then_some((corner, sight));
            // From a corner that is an end of the edge, all that lies beyond is in sight.
            let is_at_edge = is_same_rate && view.is_none() && [edge.from, edge.to].contains(&corner.at);
            let entry = if is_at_edge { corner } else { Corner { cost: entry.cost + toll, ..entry } };
            self.offer(terms, (polygon.id, number), (beyond, index, NO_LINK), entry, view);
        }
        for (number, end) in polygon.ends().filter(|_| !terms.is_bare) {
            if end.is_start == terms.is_backward || end.link.is_among(terms.barred) {
                continue;
            }
            let Some((other, far_number, point)) = mesh.far_end(&end.link, end.is_start) else { continue };
            let near = node.corner_for(end.point, rate).on_to(end.point, rate);
            let far = near.on_to(point, 1.0);
            let (far, link) = (
                Corner { cost: far.cost + f64::from(end.link.cost).max(0.0), ..far },
                if end.is_start { number } else { far_number },
            );
            self.offer(terms, (polygon.id, (1 << 16) + u32::from(number)), (other, index, link), far, None);
        }
    }

    /// `view` is the last corner and what it sees of the edge, unless the way goes on afresh from `entry`.
    #[inline(always)]
    fn offer(
        &mut self,
        terms: &Terms,
        by: (PolygonId, u32),
        (polygon, parent, link): (PolygonId, u32, u16),
        entry: Corner,
        view: Option<(Corner, [DVec2; 2])>,
    ) {
        let key = entry.cost + entry.at.distance(entry.at.max(terms.target[0]).min(terms.target[1]));
        let index = self.nodes.len() as u32;
        if key > terms.limit {
            return;
        }
        match self.best.entry(by) {
            Entry::Occupied(mut best) => {
                let old = &mut self.nodes[*best.get() as usize];
                if old.is_closed || old.key <= key {
                    return;
                }
                old.is_superseded = true;
                best.insert(index);
            }
            Entry::Vacant(best) => drop(best.insert(index)),
        }
        let (corner, sight) = view.map_or((entry, None), |(corner, sight)| (corner, Some(sight)));
        let Corner { at: point, cost, length } = entry;
        self.nodes.push(Node {
            polygon,
            parent,
            link,
            point,
            cost,
            length,
            corner,
            sight,
            key,
            is_superseded: false,
            is_closed: false,
        });
        self.open.push(Reverse((key.to_bits(), index)));
    }

    /// From a node back to the first.
    pub(super) fn trail(&self, last: u32) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.nodes.get(last as usize), |node| self.nodes.get(node.parent as usize))
    }
}

impl Navmesh {
    /// The polygon at the end of a link, or at its start; the index of that end in its tile; and its place.
    pub(super) fn far_end(&self, link: &Link, from_start: bool) -> Option<(PolygonId, u16, DVec2)> {
        let point = if from_start { link.end } else { link.start };
        let distance = if link.key == 0 { 0.0 } else { self.settings.attach_distance() };
        self.tiles_within(point, distance).iter().find_map(|tile| {
            let mut ends = self.tile(tile)?.ends().iter().zip(0..);
            let (end, number) = ends.find(|(end, _)| end.is_start != from_start && end.link == *link)?;
            Some((PolygonId { tile, index: end.polygon }, number, end.point))
        })
    }
}

/// The point of a segment through which the way from `from` to the target is shortest.
#[inline(always)]
fn crossing(from: DVec2, terms: &Terms, [a, b]: [DVec2; 2]) -> DVec2 {
    let (to, along) = (from.max(terms.target[0]).min(terms.target[1]), b - a);
    let [(near, near_off), (far, far_off)] = [from, to].map(|at| (along.dot(at - a), along.perp_dot(at - a).abs()));
    let reached = if near_off > 0.0 { near + (far - near) * (near_off / (near_off + far_off)) } else { near };
    match reached {
        ..=0.0 => a,
        _ if reached >= along.length_squared() => b,
        _ => a + along * (reached / along.length_squared()),
    }
}

/// The part of an edge that a node's corner sees.
#[inline(always)]
fn in_sight(node: &Node, edge: &Edge) -> [DVec2; 2] {
    let (from, Some([right, left])) = (node.corner.at, node.sight) else { return [edge.from, edge.to] };
    let clip = |bound: DVec2, outer: DVec2, inner: DVec2, side: f64| {
        let [outside, inside] = [outer, inner].map(|at| side * (bound - from).perp_dot(at - from));
        if outside >= 0.0 || inside < 0.0 { outer } else { outer.lerp(inner, outside / (outside - inside)) }
    };
    [clip(right, edge.from, edge.to, 1.0), clip(left, edge.to, edge.from, -1.0)]
}
