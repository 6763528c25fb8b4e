//! Bringing a graph up to date, a little at a time.
//!
//! A job samples the cells round some changes, then tries again each link that those could have made or broken.
//! Paths see none of it until it is committed whole. What changes meanwhile is left for the next job.

use super::cells::{Cell, CellRange, Cells, Regions, are_within, around};
use super::graph::{Link, Point, SurfaceGraph};
use super::sample::sample;
use super::survey::movers;
use super::tools::Tools;
use crate::crawl::Sphere;
use crate::math::WorldBox;
use crate::record::*;
use crate::scene::Scene;
use std::collections::BTreeSet;

/// The share of a job's time that sampling takes.
const SAMPLING: f32 = 0.1;
/// About as many of the landmarks' steps as take the time of one probe.
const STEPS_IN_PROBE: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Job {
    /// Where the geometry changed, and where points have come or gone because of it.
    pub changes: Regions,
    pub resampled: Regions,
    /// Round all of those, once linking begins.
    pub extent: WorldBox,
    /// The cells of the phase in hand, how many are done, and how many points of the next.
    queue: Vec<Cell>,
    pub done: (usize, usize),
    linking: bool,
    /// The cells whose points differ. New points have slots already, but nothing in the graph leads to them.
    pub cells: Cells,
    pub added: Vec<u32>,
    pub removed: Vec<u32>,
    /// Pairs of points, with the length if they are linked.
    pub crawls: Vec<([u32; 2], Option<f32>)>,
    /// A point, the index of one of its directions, and that shot's link and reach.
    pub shots: Vec<(u32, u32, Link, f32)>,
}

impl Job {
    fn progress(&self) -> f32 {
        let share = self.done.0 as f32 / self.queue.len().max(1) as f32;
        if self.linking { SAMPLING + (0.99 - SAMPLING) * share } else { SAMPLING * share }
    }

    /// `added` is sorted once linking begins.
    pub fn is_new(&self, slot: u32) -> bool {
        self.added.binary_search(&slot).is_ok()
    }
}

impl SurfaceGraph {
    pub fn status(&self, work: u32) -> GraphStatus {
        let idle = if self.pending.0.is_empty() { 1.0 } else { 0.0 };
        let (progress, [points, crawl_links, launch_links]) =
            (self.job.as_ref().map_or(idle, |job| job.progress()), self.counts);
        GraphStatus { progress, work, points, crawl_links, launch_links }
    }

    /// Notes how the colliders have changed, and works until it matches them or has made `budget` probes.
    pub fn update(&mut self, scene: &Scene, budget: u32, tools: &mut Tools) -> Result<GraphStatus> {
        let now: Vec<_> = self.settings.survey(scene).collect();
        self.changes(&now).into_iter().for_each(|region| self.pending.add(region));
        self.known = now;

        let (movers, Tools { stand_in, rays, .. }) = (movers(scene), tools);
        let mut sphere = stand_in.sphere(scene, &self.settings, &movers, None);
        let mut work = 0_u32;
        while (work < budget || budget == u32::MAX) && (self.job.is_some() || !self.pending.0.is_empty()) {
            let mut job = self.job.take().map_or_else(|| self.begin(scene), Ok)?;
            work = work.saturating_add(match job.queue.get(job.done.0) {
                Some(&cell) if job.linking => self.link_next(&mut job, cell, &mut sphere, rays),
                Some(&cell) => self.resample(&mut job, cell, &mut sphere),
                None if job.linking => {
                    self.commit(*job);
                    continue;
                }
                None => self.begin_linking(&mut job),
            });
            self.job = Some(job);
            let points = self.points.len() - self.free.len();
            check::count("the number of graph points", points, LIMITS.graph_points).inspect_err(|_| self.cancel())?;
        }
        self.measure_landmarks(budget, work);
        Ok(self.status(work))
    }

    /// Gives the landmarks the rest of an update's budget. With no limit, a large build measures them and a local one
    /// leaves their repair to the next search.
    pub fn measure_landmarks(&self, budget: u32, work: u32) {
        let probes = if budget == u32::MAX { work.saturating_sub(self.counts[0]) } else { budget.saturating_sub(work) };
        self.landmarks.lock().advance(&self.points, (probes as usize).saturating_mul(STEPS_IN_PROBE));
    }

    pub fn forget_landmarks(&self) {
        *self.landmarks.lock() = Default::default();
    }

    /// Drops the job in hand. The graph stays as it was, and the next update starts that job again.
    pub fn cancel(&mut self) {
        if let Some(job) = self.job.take() {
            job.changes.0.iter().for_each(|&region| self.pending.add(region));
            job.added.into_iter().for_each(|slot| self.release(slot));
        }
    }

    pub(super) fn release(&mut self, slot: u32) {
        self.points[slot as usize] = Point::default();
        self.free.push(slot);
    }

    fn begin(&mut self, scene: &Scene) -> Result<Box<Job>> {
        let mut cells = BTreeSet::new();
        // A point may be nudged that far, and feels as far again.
        for region in self.pending.grown(2.0 * self.settings.nudge() + 0.01) {
            self.find_cells(scene, &region, &mut cells)?;
        }
        let changes = std::mem::take(&mut self.pending);
        Ok(Box::new(Job { changes, queue: cells.into_iter().collect(), ..Job::default() }))
    }

    /// A point that has not moved keeps its slot, and so its links.
    fn resample(&mut self, job: &mut Job, cell: Cell, sphere: &mut Sphere) -> u32 {
        let (spots, probes) = sample(cell, &self.settings, sphere);
        let old = self.cells.get(&cell).cloned().unwrap_or_default();
        let (mut gone, mut moved) = (old.clone(), WorldBox::EMPTY);
        let mut slots = Vec::with_capacity(spots.len());
        for spot in spots {
            if let Some(index) = gone.iter().position(|&slot| self.point(slot).spot() == spot) {
                slots.push(gone.swap_remove(index));
                continue;
            }
            let slot = self.free.pop().unwrap_or_else(|| {
                self.points.push(Point::default());
                self.points.len() as u32 - 1
            });
            self.points[slot as usize] = Point::new(spot, self.settings.desc.launch_directions);
            moved = moved.union(around(spot.0, 0.0));
            job.added.push(slot);
            slots.push(slot);
        }
        if slots != old {
            job.resampled.add(gone.iter().fold(moved, |all, &slot| all.union(around(self.point(slot).position, 0.0))));
            job.removed.append(&mut gone);
            job.cells.insert(cell, slots);
        }
        job.done.0 += 1;
        probes
    }

    fn begin_linking(&self, job: &mut Job) -> u32 {
        let settings = &self.settings;
        let range = if settings.desc.launch_directions > 0 { settings.desc.launch_range } else { 0.0 };
        let reach = range + 2.0 * settings.link_radius + 4.0 * settings.radius;
        let mut cells: BTreeSet<Cell> = job.cells.keys().copied().collect();
        for region in job.changes.grown(0.0).chain(job.resampled.grown(0.0)) {
            let in_reach = |&cell: &Cell| are_within(&settings.grid.bounds(CellRange::of(cell)), reach, &region);
            cells.extend(settings.grid.covering(&region.grown(reach.into())).among(&self.cells).filter(in_reach));
        }
        job.added.sort_unstable();
        job.extent = job.changes.grown(0.0).chain(job.resampled.grown(0.0)).fold(WorldBox::EMPTY, WorldBox::union);
        (job.queue, job.done, job.linking) = (cells.into_iter().collect(), (0, 0), true);
        1
    }
}
