//! A* over the graph. A point is closed when it leaves the queue, never when it enters, so paths are shortest.

use super::graph::{Link, SurfaceGraph};
use crate::math::min;
use crate::record::{LINK_CRAWL, LINK_LAUNCH, PathDesc};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// Which search this is from, doubled, plus one once it is closed.
    mark: u32,
    cost: f32,
    from: u32,
    kind: u32,
    length: f32,
}

/// One link of a path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub kind: u32,
    pub link: Link,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    /// By slot. They are never cleared, so a short search costs the same in any size of graph.
    visits: Vec<Visit>,
    mark: u32,
    /// The estimate's bits above the point's tag, and its slot.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Search {
    /// The cheapest links from one slot to another, and their cost. `is_open` is asked before a link is used.
    pub fn run(
        &mut self,
        graph: &SurfaceGraph,
        [start, goal]: [u32; 2],
        costs: &PathDesc,
        longest_launch: f32,
        mut is_open: impl FnMut(u32, Hop) -> bool,
    ) -> Option<(Vec<Hop>, f32)> {
        if self.mark > u32::MAX - 4 {
            *self = Self::default();
        }
        self.mark += 2;
        self.visits.resize(self.visits.len().max(graph.points.len()), Visit::default());
        let (open, closed, target) = (self.mark, self.mark + 1, graph.point(goal).position);
        // A little short, so that rounding cannot make the estimate too high.
        let rate =
            0.9999 * if longest_launch > 0.0 { min(costs.crawl_cost, costs.launch_cost) } else { costs.crawl_cost };
        self.queue.clear();
        self.queue.push(Reverse((0, start)));
        self.visits[start as usize] = Visit { mark: open, ..Visit::default() };
        while let Some(Reverse((_, slot))) = self.queue.pop() {
            let visit = &mut self.visits[slot as usize];
            if std::mem::replace(&mut visit.mark, closed) == closed {
                continue;
            }
            let (so_far, point) = (visit.cost, graph.point(slot));
            if slot == goal {
                return Some((self.hops(start, goal), so_far));
            }
            let mut relax = |kind: u32, link: Link, cost: f32| {
                let visit = &mut self.visits[link.to as usize];
                if (visit.mark < open || visit.mark == open && cost < visit.cost) && is_open(slot, Hop { kind, link }) {
                    *visit = Visit { mark: open, cost, from: slot, kind, length: link.length };
                    let next = graph.point(link.to);
                    let estimate = cost + rate * (next.position - target).as_vec3().length();
                    self.queue.push(Reverse((u64::from(estimate.to_bits()) << 32 | u64::from(next.tag), link.to)));
                }
            };
            for &link in &point.crawls {
                relax(LINK_CRAWL, link, so_far + link.length * costs.crawl_cost);
            }
            for link in point.launches().filter(|link| link.length < longest_launch) {
                relax(LINK_LAUNCH, link, so_far + link.length * costs.launch_cost + costs.launch_penalty);
            }
        }
        None
    }

    fn hops(&self, start: u32, goal: u32) -> Vec<Hop> {
        let (mut hops, mut to) = (Vec::new(), goal);
        while to != start {
            let Visit { from, kind, length, .. } = self.visits[to as usize];
            hops.push(Hop { kind, link: Link { to, length } });
            to = from;
        }
        hops.reverse();
        hops
    }
}
