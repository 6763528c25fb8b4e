//! Bringing a graph up to date, a little at a time.
//!
//! A job samples the cells round some changes, then tries again each link that those could have made or broken.
//! It works on a draft, and paths see none of it until that is whole. What changes meanwhile is left for the next job.
//! No step of it costs more in a larger graph.

use super::cells::{BYTES_IN_CELL, Cell, CellRange, SIDE, are_within, around};
use super::colliders::has_surface_in;
use super::graph::SurfaceGraph;
use super::job::{Job, Scan};
use super::network::{Counts, Editor};
use super::point::Point;
use super::sample::sample;
use super::settings::{MARGIN, Settings};
use super::tools::Tools;
use crate::collide::sphere::Sphere;
use crate::math::WorldBox;
use crate::record::room::Allowance;
use crate::record::*;
use crate::scene::{Placed, Scene, Workspace};

/// One flat surface through each of more cells than this would pass the limit on points.
const MAX_CELLS: usize = LIMITS.graph_points as usize / (SIDE * SIDE) as usize;
/// A budget counts probes. About this many cells can be listed, or points trimmed or labelled, in the time of one.
const STEPS_IN_PROBE: usize = 8;

impl SurfaceGraph {
    pub fn status(&self, work: u32) -> GraphStatus {
        let idle = if self.pending.0.is_empty() { 1.0 } else { 0.0 };
        let progress = self.job.as_ref().map_or(idle, |job| job.progress());
        let Counts { points, crawl_links, launch_links } = self.network.counts;
        GraphStatus { progress, work, points, crawl_links, launch_links }
    }

    /// Whether it matches the colliders.
    pub fn is_current(&self, scene: &Scene) -> bool {
        self.job.is_none() && self.pending.0.is_empty() && self.survey.changes(&self.settings, scene).next().is_none()
    }

    /// Notes how the colliders have changed, and works until it matches them or has made `budget` probes.
    /// An error drops the job. Returns the probes made.
    pub fn update(&mut self, scene: &Scene, budget: u32, tools: &mut Tools) -> Result<u32> {
        self.survey.refresh(&self.settings, scene, |region| self.pending.add(region))?;
        let (movers, Tools { crawler, workspace, retired, .. }) = (self.survey.movers.clone(), tools);
        let mut sphere = crawler.sphere(scene, &self.settings, &movers, None);
        let (mut work, mut allowance) = (0_u32, Allowance::default());
        while (work < budget || budget == u32::MAX) && (self.job.is_some() || !self.pending.0.is_empty()) {
            let mut job = self.job.take().map_or_else(|| self.begin(scene), Ok)?;
            let step = self.step(&mut job, &mut sphere, workspace, &mut allowance);
            if step == Ok(None) {
                self.landmarks.renew(job.draft.points.len(), &job.added, &job.improved);
                retired.push(std::mem::replace(&mut self.network, job.draft));
            } else {
                self.job = Some(job);
                work = work.saturating_add(step.inspect_err(|_| self.cancel())?.unwrap_or(0));
            }
        }
        Ok(work)
    }

    /// Spends what is left of an update's budget on the landmarks. If the budget is unlimited, they get work only after
    /// a build that made more probes than there are points; after a small repair the next search sees to them.
    pub fn measure_landmarks(&self, budget: u32, work: u32) {
        let probes = if budget == u32::MAX {
            work.saturating_sub(self.network.counts.points)
        } else {
            budget.saturating_sub(work)
        };
        self.landmarks.lock().advance(&self.network.points, (probes as usize).saturating_mul(STEPS_IN_PROBE));
    }

    pub fn forget_landmarks(&self) {
        *self.landmarks.lock() = Default::default();
    }

    /// Drops the current job. The graph stays as it was, and the next update starts that job again.
    pub fn cancel(&mut self) {
        if let Some(job) = self.job.take() {
            job.changes.0.iter().for_each(|&region| self.pending.add(region));
        }
    }

    fn begin(&mut self, scene: &Scene) -> Result<Box<Job>> {
        let (settings @ Settings { grid, bounds, .. }, mut endless) = (&self.settings, Vec::new());
        scene.colliders.find(|_| false, |placed| settings.crawls_on(placed), &mut endless);
        if !endless.is_empty() && *bounds == WorldBox::EVERYTHING {
            let why = "a crawlable plane is endless; the graph needs bounds_min and bounds_max";
            return Err(Error::InvalidArgument(why.into()));
        }
        self.make_room_for_copy()?;
        // A point may be that far outside its cell, and depends on geometry as far again from itself.
        let regions = || self.pending.grown(2.0 * settings.nudge() + MARGIN);
        let wanted = |region: WorldBox| WorldBox { min: region.min.max(bounds.min), max: region.max.min(bounds.max) };
        let ranges = regions().map(|region| grid.covering(&wanted(region))).filter(|range| !range.is_empty()).collect();
        let scans = regions().map(|region| self.scan(region, 0.0)).collect();
        let (draft, changes) = (self.network.clone(), std::mem::take(&mut self.pending));
        Ok(Box::new(Job { draft, changes, ranges, scans, ..Job::default() }))
    }

    fn scan(&self, region: WorldBox, reach: f32) -> Scan {
        Scan { region, reach, next: self.settings.grid.covering(&region.grown(reach.into())).ends()[0] }
    }

    /// Returns how many probes it took, or `None` if the job was done.
    fn step(
        &self,
        job: &mut Job,
        sphere: &mut Sphere,
        workspace: &mut Workspace,
        allowance: &mut Allowance,
    ) -> Result<Option<u32>> {
        let settings = &self.settings;
        if let Some(range) = job.ranges.pop() {
            allowance.take("the surface graph", 1, BYTES_IN_CELL)?;
            self.find_surfaces(job, range, sphere.probe.scene)?;
        } else if let Some(scan) = job.scans.pop() {
            allowance.take("the surface graph", STEPS_IN_PROBE, BYTES_IN_CELL)?;
            self.find_points(job, scan);
        } else if let Some(&cell) = job.queue.first() {
            let probes = match job.linking {
                true => self.link_next(job, cell, sphere, workspace, allowance),
                false => self.resample(job, cell, sphere, allowance),
            };
            return probes.map(Some);
        } else if !job.linking {
            self.begin_linking(job);
        } else if let Some(slot) = job.removed.pop() {
            Editor { network: &mut job.draft, settings, allowance }.remove_point(slot)?;
        } else if let Some(slots) = job.added[job.trimmed..].chunks(STEPS_IN_PROBE).next() {
            let mut editor = Editor { network: &mut job.draft, settings, allowance };
            slots.iter().try_for_each(|&slot| editor.trim(slot))?;
            job.trimmed += slots.len();
        } else {
            return Ok(None);
        }
        Ok(Some(1))
    }

    /// If a range has a surface that may give it points, queues its one cell, or its halves for a later look.
    fn find_surfaces(&self, job: &mut Job, range: CellRange, scene: &Scene) -> Result<()> {
        let Settings { grid, radius, desc, .. } = self.settings;
        let (region, any) = (grid.bounds(range).grown(radius.into()), std::cell::Cell::new(false));
        let look = |placed: &Placed| {
            any.set(any.get() || self.settings.crawls_on(placed) && has_surface_in(placed, &region));
            false
        };
        let rounded = region.rounded();
        scene.colliders.find(|node| !any.get() && node.overlaps(&rounded), look, &mut Vec::new());
        match range.halves() {
            _ if !any.get() => {}
            Some(halves) => job.ranges.extend(halves),
            None => job.queue.extend(range.each()),
        }
        if job.queue.len() > MAX_CELLS {
            return Err(Error::Limit(format!(
                "the surfaces need more than the limit of {} graph points; widen the spacing of {} or set bounds",
                LIMITS.graph_points, desc.spacing
            )));
        }
        Ok(())
    }

    /// Queues the next few cells of a scan.
    fn find_points(&self, job: &mut Job, mut scan: Scan) {
        let grid = self.settings.grid;
        let range = grid.covering(&scan.region.grown(scan.reach.into()));
        for _ in 0..STEPS_IN_PROBE {
            let Some(cell @ [x, y, z]) = self.network.cells.next_in(range, scan.next) else { return };
            if are_within(&grid.bounds(CellRange::of(cell)), scan.reach, &scan.region) {
                job.queue.insert(cell);
            }
            scan.next = [x, y, z + 1];
        }
        job.scans.push(scan);
    }

    /// Returns how many probes it took. A point that has not moved keeps its slot, and so its links.
    fn resample(&self, job: &mut Job, cell: Cell, sphere: &mut Sphere, allowance: &mut Allowance) -> Result<u32> {
        let settings = &self.settings;
        if job.cells_done == 0 {
            // So that what cannot fit is refused before the work, and not after.
            let points = job.queue.len() * (SIDE * SIDE) as usize;
            room::ask(format_args!("about {points} graph points"), points, settings.bytes_in_point())?;
        }
        let (spots, probes) = sample(cell, settings, sphere);
        room::reserve("the surface graph", &mut job.added, spots.len())?;
        let old = self.network.cells.get(cell);
        let (mut gone, mut moved, mut slots) = (old.to_vec(), WorldBox::EMPTY, Vec::with_capacity(spots.len()));
        for spot in spots {
            if let Some(index) = gone.iter().position(|&slot| self.point(slot).spot() == spot) {
                slots.push(gone.swap_remove(index));
                continue;
            }
            let point = Point::new(spot, settings.desc.launch_directions);
            let slot = Editor { network: &mut job.draft, settings, allowance }.add_point(point)?;
            moved = moved.union(around(spot.0, 0.0));
            job.added.push(slot);
            slots.push(slot);
        }
        if slots != old {
            job.resampled.add(gone.iter().fold(moved, |all, &slot| all.union(around(self.point(slot).position, 0.0))));
            room::reserve("the surface graph", &mut job.removed, gone.len())?;
            job.removed.append(&mut gone);
            job.draft.cells.set(cell, &slots, allowance)?;
            job.changed.insert(cell);
        }
        job.queue.pop_first();
        job.cells_done += 1;
        check::count("the number of graph points", job.draft.counts.points as usize, LIMITS.graph_points)?;
        Ok(probes)
    }

    /// Sets out to queue each cell from which a link could reach a change.
    fn begin_linking(&self, job: &mut Job) {
        let settings = &self.settings;
        let range = if settings.desc.launch_directions > 0 { settings.desc.launch_range } else { 0.0 };
        let reach = range + 2.0 * settings.link_radius + 4.0 * settings.radius;
        let regions = || job.changes.grown(0.0).chain(job.resampled.grown(0.0));
        job.scans = regions().map(|region| self.scan(region, reach)).collect();
        job.extent = regions().fold(WorldBox::EMPTY, WorldBox::union);
        (job.queue, job.cells_done, job.linking) = (std::mem::take(&mut job.changed), 0, true);
    }
}
