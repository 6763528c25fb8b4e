//! Serving the guides that need a search. Those that are after one goal share one, and a tick does only so many.

use super::guide::{Destination, Guide, Need};
use super::navmesh::Navmesh;
use super::query::Place;
use super::search::Search;
use super::space::flat;
use super::tile::PolygonId;
use glam::DVec2;
use std::cmp::Reverse;

/// A tick's budget for searches that can wait: so much, and so much more for each character that goes by the mesh.
const BUDGET: u32 = 20;
const BUDGET_EACH: f32 = 0.25;
/// How many times more those may use that have no way to go meanwhile.
const URGENCY: u32 = 4;

/// Buffers.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    pub search: Search,
    /// Indices of guides, the most pressing first.
    queue: Vec<usize>,
    /// The same by what they are after.
    by_goal: Vec<([u64; 4], usize)>,
    starts: Vec<(PolygonId, usize, DVec2)>,
    reached: Vec<(usize, u32)>,
}

impl Guide {
    #[inline]
    pub fn needs_search(&self) -> bool {
        self.need != Need::None
    }

    /// Equal for those that can share a search.
    fn errand(&self) -> [u64; 4] {
        let Destination { point, flee } = self.destination.unwrap_or_default();
        [
            point.x.to_bits(),
            point.y.to_bits(),
            point.z.to_bits(),
            u64::from(self.path_flags()) << 1 | u64::from(flee.is_some()),
        ]
    }

    fn take_note(&mut self, mesh: &Navmesh, arrives: bool) {
        (self.sought, self.digest, self.arrives) = (self.destination.map(|it| it.point), mesh.digest, arrives);
        (self.need, self.waited, self.kept, self.measured_to) = (Need::None, 0, 0.0, None);
    }
}

impl Requests {
    /// `guides` are those of one mesh that need a search, in key order, of `crowd` that go by it.
    pub fn serve(&mut self, mesh: &Navmesh, guides: &mut [Box<Guide>], crowd: usize) {
        self.queue.clear();
        self.queue.extend(0..guides.len());
        self.queue.sort_unstable_by_key(|&index| (Reverse((guides[index].need, guides[index].waited)), index));
        self.by_goal.clear();
        self.by_goal.extend(guides.iter().enumerate().map(|(index, guide)| (guide.errand(), index)));
        self.by_goal.sort_unstable();

        let (budget, mut work) = (BUDGET + (BUDGET_EACH * crowd as f32) as u32, 0);
        for turn in 0..self.queue.len() {
            let guide = &mut *guides[self.queue[turn]];
            let allowed = if guide.need == Need::Now { URGENCY * budget } else { budget };
            let Some(destination) = guide.destination.filter(|_| guide.needs_search() && work < allowed) else {
                continue;
            };
            if let Some(distance) = destination.flee {
                let flags = guide.path_flags();
                let is_safe =
                    mesh.lead_away(&mut guide.corridor, (destination.point, distance.into()), flags, &mut self.search);
                guide.take_note(mesh, is_safe);
                work += self.search.work();
            } else if let Some(goal) = mesh.nearest(destination.point, f64::INFINITY) {
                let errand = guide.errand();
                work += self.serve_all(
                    mesh,
                    guides,
                    errand,
                    (goal, mesh.is_at(goal.point, destination.point)),
                    allowed - work,
                );
            }
        }
    }

    /// Serves those that have one errand, and returns the budget that it used.
    fn serve_all(
        &mut self,
        mesh: &Navmesh,
        guides: &mut [Box<Guide>],
        errand: [u64; 4],
        (mut goal, mut arrives): (Place, bool),
        budget: u32,
    ) -> u32 {
        let sharing =
            self.by_goal[self.by_goal.partition_point(|it| it.0 < errand)..].iter().take_while(|it| it.0 == errand);
        let waiting = sharing
            .filter_map(|&(_, index)| Some((index, guides[index].place().filter(|_| guides[index].needs_search())?)));
        self.starts.clear();
        self.starts.extend(waiting.map(|(index, place)| (place.polygon, index, flat(place.point))));
        self.starts.sort_unstable_by_key(|start| (start.0, start.1));
        let (barred, wanted, mut work) = ((errand[3] >> 1) as u32, goal, 0);
        loop {
            self.reached.clear();
            if self.starts.len() > 1 {
                mesh.reach_all(goal, &mut self.starts, barred, &mut self.search, &mut self.reached);
                work += self.search.work() + self.reached.len() as u32 / 4;
            }
            for &(index, node) in &self.reached {
                guides[index].corridor.take_backward(&self.search, node, goal.point);
                guides[index].take_note(mesh, arrives);
            }
            // One of those that are cut off finds the nearest place, and the others that can get there go there too.
            let Some(first) =
                (0..self.starts.len()).max_by_key(|&at| (guides[self.starts[at].1].waited, Reverse(self.starts[at].1)))
            else {
                return work;
            };
            if work >= budget && goal != wanted {
                return work;
            }
            let guide = &mut *guides[self.starts.remove(first).1];
            arrives &= mesh.lead(&mut guide.corridor, wanted, barred, &mut self.search);
            guide.take_note(mesh, arrives);
            (goal, work) = (guide.corridor.end_place().unwrap_or(wanted), work + self.search.work());
        }
    }
}
