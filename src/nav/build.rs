//! Bringing a graph up to date, a little at a time.
//!
//! A job samples the cells round some changes, then tries again each link that those could have made or broken.
//! Paths see none of it until it is committed whole. What changes meanwhile is left for the next job.

use super::cells::{Cell, CellRange, SIDE, are_within, around};
use super::colliders::{has_surface_in, movers};
use super::graph::{Counts, SurfaceGraph};
use super::job::Job;
use super::point::Point;
use super::sample::sample;
use super::settings::{MARGIN, Settings};
use super::tools::Tools;
use crate::collide::sphere::Sphere;
use crate::math::WorldBox;
use crate::record::*;
use crate::scene::Scene;
use std::collections::BTreeSet;

/// One flat surface through each of more cells than this would pass the limit on points.
const MAX_CELLS: usize = LIMITS.graph_points as usize / (SIDE * SIDE) as usize;
/// A budget counts probes. About this many points can be labelled for the landmarks in the time of one.
const STEPS_IN_PROBE: usize = 8;

impl SurfaceGraph {
    pub fn status(&self, work: u32) -> GraphStatus {
        let idle = if self.pending.0.is_empty() { 1.0 } else { 0.0 };
        let progress = self.job.as_ref().map_or(idle, |job| job.progress());
        let Counts { points, crawl_links, launch_links } = self.counts;
        GraphStatus { progress, work, points, crawl_links, launch_links }
    }

    /// Whether it matches the colliders.
    pub fn is_current(&self, scene: &Scene) -> bool {
        self.job.is_none() && self.pending.0.is_empty() && self.settings.stamps(scene).eq(self.stamps.iter().copied())
    }

    /// Notes how the colliders have changed, and works until it matches them or has made `budget` probes.
    pub fn update(&mut self, scene: &Scene, budget: u32, tools: &mut Tools) -> Result<GraphStatus> {
        let now: Vec<_> = self.settings.stamps(scene).collect();
        self.settings.changes(&self.stamps, &now).into_iter().for_each(|region| self.pending.add(region));
        self.stamps = now;

        let (movers, Tools { crawler, workspace, .. }) = (movers(scene), tools);
        let mut sphere = crawler.sphere(scene, &self.settings, &movers, None);
        let mut work = 0_u32;
        while (work < budget || budget == u32::MAX) && (self.job.is_some() || !self.pending.0.is_empty()) {
            let mut job = self.job.take().map_or_else(|| self.begin(scene), Ok)?;
            work = work.saturating_add(match job.queue.get(job.cells_done) {
                Some(&cell) if job.linking => self.link_next(&mut job, cell, &mut sphere, workspace),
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

    /// Spends what is left of an update's budget on the landmarks. If the budget is unlimited, they get work only after
    /// a build that made more probes than there are points; after a small repair the next search sees to them.
    pub fn measure_landmarks(&self, budget: u32, work: u32) {
        let probes =
            if budget == u32::MAX { work.saturating_sub(self.counts.points) } else { budget.saturating_sub(work) };
        self.landmarks.lock().advance(&self.points, (probes as usize).saturating_mul(STEPS_IN_PROBE));
    }

    pub fn forget_landmarks(&self) {
        *self.landmarks.lock() = Default::default();
    }

    /// Drops the current job. The graph stays as it was, and the next update starts that job again.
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
        // A point may be that far outside its cell, and depends on geometry as far again from itself.
        for region in self.pending.grown(2.0 * self.settings.nudge() + MARGIN) {
            self.find_cells(scene, &region, &mut cells)?;
        }
        let changes = std::mem::take(&mut self.pending);
        Ok(Box::new(Job { changes, queue: cells.into_iter().collect(), ..Job::default() }))
    }

    /// Returns how many probes it took. A point that has not moved keeps its slot, and so its links.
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
        job.cells_done += 1;
        probes
    }

    /// Queues each cell from which a link could reach a change.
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
        (job.queue, job.cells_done, job.linking) = (cells.into_iter().collect(), 0, true);
        1
    }

    /// Adds the cells in `region` that have points, or a surface that may give them some.
    fn find_cells(&self, scene: &Scene, region: &WorldBox, cells: &mut BTreeSet<Cell>) -> Result<()> {
        let Settings { grid, bounds, radius, desc, .. } = self.settings;
        let crawlable = self.stamps.iter().filter(|stamp| stamp.crawlable).map(|stamp| stamp.bounds);
        let extent = crawlable.fold(WorldBox::EMPTY, WorldBox::union).grown(radius.into());
        if extent == WorldBox::EVERYTHING && bounds == WorldBox::EVERYTHING {
            let why = "a crawlable plane is endless; the graph needs bounds_min and bounds_max";
            return Err(Error::InvalidArgument(why.into()));
        }
        cells.extend(grid.covering(region).among(&self.cells));
        let (min, max) = (region.min.max(extent.min).max(bounds.min), region.max.min(extent.max).min(bounds.max));
        let (mut ranges, mut found) = (vec![grid.covering(&WorldBox { min, max })], Vec::new());
        while let Some(range) = ranges.pop().filter(|range| !range.is_empty()) {
            let region = grid.bounds(range).grown(radius.into());
            scene.colliders.near(&region, |placed| self.settings.crawls_on(placed), &mut found);
            if !found.iter().any(|&(_, slot)| has_surface_in(scene.colliders.at(slot), &region)) {
                continue;
            }
            match CellRange::halves(range) {
                Some(halves) => ranges.extend(halves),
                None => cells.extend(range.each()),
            }
            if cells.len() > MAX_CELLS {
                return Err(Error::Limit(format!(
                    "the surfaces need more than the limit of {} graph points; widen the spacing of {} or set bounds",
                    LIMITS.graph_points, desc.spacing
                )));
            }
        }
        let points = cells.len() * (SIDE * SIDE) as usize;
        check::memory(format_args!("about {points} graph points"), points, self.settings.bytes_in_point())
    }
}
