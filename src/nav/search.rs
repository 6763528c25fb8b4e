//! A* over the graph.
//!
//! The path found does not depend on the estimate, which comes from a cache. Costs are whole numbers, so they add
//! exactly; the search goes on until it has seen every cheapest path; and ties go by the points' places.

use super::graph::SurfaceGraph;
use super::landmarks::{Label, cost_of_unit};
use super::point::Link;
use crate::math::{max, min};
use crate::record::{LINK_CRAWL, LINK_LAUNCH, PathDesc, Result, room};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Costs are scaled so that the highest of the three is this whole number.
const MAX_METRE_COST: f32 = (1_u64 << 40) as f32;
/// 2,000 km at that cost. The sum of two still fits an `i64`.
const MAX_PATH_COST: f32 = (1_u64 << 61) as f32;
/// Estimates are scaled by this, so that rounding cannot make one too high.
const UNDERESTIMATE: f32 = 0.9999;

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    cost: i64,
    /// Which search this is from.
    generation: u32,
    /// Its links have yet to be tried at this cost.
    is_queued: bool,
    is_launch: bool,
    /// The estimate of the cost from here to the goal.
    remaining: f32,
    /// The link that led here, turned round.
    parent: Link,
}

/// One link of a path.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hop {
    pub kind: u32,
    pub link: Link,
}

impl Hop {
    #[inline(always)]
    pub fn cost(&self, costs: &PathDesc) -> f32 {
        match self.kind {
            LINK_CRAWL => self.link.length * costs.crawl_cost,
            _ => self.link.length * costs.launch_cost + costs.launch_penalty,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Search {
    /// By slot. They are never cleared, so a short search costs the same in any size of graph.
    visits: Vec<Visit>,
    generation: u32,
    /// The bits of the estimate for the whole path in the high half of each entry, and a slot in the low half.
    queue: BinaryHeap<Reverse<u64>>,
    /// Links from the current point, with the cost to their ends.
    offers: Vec<(Hop, i64)>,
    /// How many points the last search looked at.
    steps: usize,
}

impl Search {
    /// The cheapest links from one slot to another. `is_open` is asked before a link is used.
    pub fn run(
        &mut self,
        graph: &SurfaceGraph,
        ends: [u32; 2],
        costs: &PathDesc,
        longest_launch: f32,
        is_open: impl FnMut(u32, Hop) -> bool,
    ) -> Result<Option<Vec<Hop>>> {
        if self.generation == u32::MAX {
            *self = Self::default();
        }
        (self.generation, self.steps) = (self.generation + 1, 0);
        let more = graph.network.points.len().saturating_sub(self.visits.len());
        room::reserve("a search of the graph", &mut self.visits, more)?;
        self.visits.resize(self.visits.len() + more, Visit::default());
        self.queue.clear();
        if self.queue.capacity() < self.visits.len() {
            room::ask("a search of the graph", self.visits.capacity(), 2 * size_of::<u64>())?;
            self.queue.reserve(self.visits.capacity());
        }

        let mut landmarks = graph.landmarks.lock();
        self.expand(graph, landmarks.labels(&graph.network.points), ends, &scaled(costs), longest_launch, is_open);
        landmarks.note_search(&graph.network.points, self.steps);
        (self.visits[ends[1] as usize].generation == self.generation).then(|| self.hops(ends)).transpose()
    }

    fn expand(
        &mut self,
        graph: &SurfaceGraph,
        labels: Option<&[Label]>,
        [start, goal]: [u32; 2],
        costs: &PathDesc,
        longest_launch: f32,
        mut is_open: impl FnMut(u32, Hop) -> bool,
    ) {
        let (Self { visits, generation, queue, offers, steps }, launches) = (self, longest_launch > 0.0);
        let metre = UNDERESTIMATE * if launches { min(costs.crawl_cost, costs.launch_cost) } else { costs.crawl_cost };
        let (unit, target) = (UNDERESTIMATE * cost_of_unit(costs, launches), graph.point(goal).position);
        let estimate = |slot: u32| {
            graph.point(slot).prefetch_links();
            let straight = metre * (graph.point(slot).position - target).as_vec3().length();
            labels
                .map_or(straight, |labels| max(straight, unit * labels[slot as usize].units_to(&labels[goal as usize])))
        };

        let mut cheapest = f32::INFINITY;
        visits[start as usize] = Visit { generation: *generation, is_queued: true, ..Visit::default() };
        queue.push(Reverse(start.into()));
        while let Some(Reverse(entry)) = queue.pop()
            && f32::from_bits((entry >> 32) as u32) <= cheapest
        {
            let (slot, visit) = (entry as u32, &mut visits[entry as u32 as usize]);
            if !std::mem::take(&mut visit.is_queued) {
                continue;
            }
            let (so_far, point) = (visit.cost, graph.point(slot));
            if slot == goal {
                cheapest = so_far as f32 * (1.0 + 4.0 * f32::EPSILON);
                continue;
            }
            *steps += 1;
            let crawls = point.crawls.iter().map(|&link| Hop { kind: LINK_CRAWL, link });
            let in_range = point.launches().filter(|link| link.length < longest_launch);
            // Most links offer nothing. Sifting them without a branch is quicker, and their ends load meanwhile.
            offers.resize(point.crawls.len() + point.rays.len(), (Hop::default(), 0));
            let mut count = 0;
            crawls.chain(in_range.map(|link| Hop { kind: LINK_LAUNCH, link })).for_each(|hop| {
                // No link is free, so that ties cannot lead in a circle.
                let cost = so_far + 1 + min(hop.cost(costs), MAX_PATH_COST) as i64;
                let visit = &visits[hop.link.to as usize];
                offers[count] = (hop, cost);
                count += usize::from(
                    ((visit.generation != *generation) | (cost <= visit.cost)) & (cost < MAX_PATH_COST as i64),
                );
            });
            for &(hop, cost) in &offers[..count] {
                let visit = &mut visits[hop.link.to as usize];
                let is_new = visit.generation != *generation;
                let is_cheaper = is_new | (cost < visit.cost);
                if (is_cheaper || cost == visit.cost && point.precedes(graph.point(visit.parent.to)))
                    && is_open(slot, hop)
                {
                    (visit.parent, visit.is_launch) = (Link { to: slot, ..hop.link }, hop.kind == LINK_LAUNCH);
                    if is_cheaper {
                        let remaining = if is_new { estimate(hop.link.to) } else { visit.remaining };
                        *visit = Visit { cost, generation: *generation, is_queued: true, remaining, ..*visit };
                        queue.push(Reverse(
                            u64::from((cost as f32 + remaining).to_bits()) << 32 | u64::from(hop.link.to),
                        ));
                    }
                }
            }
        }
    }

    fn hops(&self, [start, goal]: [u32; 2]) -> Result<Vec<Hop>> {
        let (mut hops, mut to) = (Vec::new(), goal);
        while to != start {
            let Visit { parent, is_launch, .. } = self.visits[to as usize];
            room::reserve("the path", &mut hops, 1)?;
            hops.push(Hop { kind: if is_launch { LINK_LAUNCH } else { LINK_CRAWL }, link: Link { to, ..parent } });
            to = parent.to;
        }
        hops.reverse();
        Ok(hops)
    }
}

/// The same costs in units that are small enough to round to.
fn scaled(costs: &PathDesc) -> PathDesc {
    let highest = max(max(costs.crawl_cost, costs.launch_cost), max(costs.launch_penalty, f32::MIN_POSITIVE));
    let scale = |cost: f32| cost.abs() / highest * MAX_METRE_COST;
    let [crawl_cost, launch_cost, launch_penalty] =
        [costs.crawl_cost, costs.launch_cost, costs.launch_penalty].map(scale);
    PathDesc { crawl_cost, launch_cost, launch_penalty, ..*costs }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ColliderDesc, GraphDesc, Position, Shape, Vec3, World};

    #[test]
    fn landmarks_lead_a_search_round_a_bend() {
        // A floor like a U, with its tips 4 m apart. A straight line sends a search all over the first arm.
        let mut world = World::new(&Default::default()).unwrap();
        for (x, z, half) in [(-8.0, 0.0, [6.0, 20.0]), (8.0, 0.0, [6.0, 20.0]), (0.0, 22.0, [14.0, 2.0])] {
            let desc = ColliderDesc { position: Position::new(x, -0.5, z), ..Default::default() };
            world.create_collider(&desc, &Shape::cuboid(Vec3::new(half[0], 0.5, half[1])).unwrap()).unwrap();
        }
        let handle = world.create_graph(&GraphDesc { launch_directions: 0, ..Default::default() }).unwrap();
        world.update_graph(handle, u32::MAX).unwrap();
        let graph = world.surface_graph(handle);
        let ends =
            [-8.0, 8.0].map(|x| graph.network.near(&graph.settings, glam::dvec3(x, 0.3, -15.0), 0.9).next().unwrap());
        let mut search = Search::default();
        let [guided, blind] = [(); 2].map(|()| {
            let hops = search.run(graph, ends, &PathDesc::default(), 0.0, |_, _| true).unwrap().unwrap();
            graph.forget_landmarks();
            (search.steps, hops.iter().map(|hop| hop.link.to).collect::<Vec<_>>())
        });
        assert_eq!(guided.1, blind.1);
        assert!(guided.0 * 3 < blind.0, "{} and {}", guided.0, blind.0);
    }
}
