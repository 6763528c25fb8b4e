//! Bringing a graph up to date, a little at a time.
//!
//! A job samples the cells round some changes, then tries again each link that those could have made or broken.
//! Paths see none of it until it is committed whole. What changes meanwhile is left for the next job.

use super::cells::{Cell, Cells, Regions, around, crosses, spanning};
use super::graph::{Link, NOWHERE, Point, Shot, SurfaceGraph};
use super::link::{crawl_links, launch_direction, launch_link};
use super::sample::sample;
use super::survey::movers;
use super::tools::Tools;
use crate::crawl::{Sphere, reach_of};
use crate::geometry::Capsule;
use crate::math::{Frame, WorldBox};
use crate::record::*;
use crate::scene::{QUERY_SKIP_MOVERS, Query, Scene, Workspace};
use std::collections::BTreeSet;

/// The share of a job's time that sampling takes.
const SAMPLING: f32 = 0.1;

#[derive(Clone, Debug, Default)]
pub(super) struct Job {
    /// Where the geometry changed, and where points have come or gone because of it.
    pub changes: Regions,
    resampled: Regions,
    /// The cells of the phase in hand, how many are done, and how many points of the next.
    queue: Vec<Cell>,
    done: (usize, usize),
    linking: bool,
    /// The cells whose points differ. New points have slots already, but nothing in the graph leads to them.
    cells: Cells,
    added: Vec<u32>,
    removed: Vec<u32>,
    /// Pairs of points, with the lengths there and back if they are linked.
    crawls: Vec<([u32; 2], Option<[f32; 2]>)>,
    shots: Vec<(u32, u32, Shot)>,
}

impl Job {
    fn progress(&self) -> f32 {
        let share = self.done.0 as f32 / self.queue.len().max(1) as f32;
        if self.linking { SAMPLING + (0.99 - SAMPLING) * share } else { SAMPLING * share }
    }

    /// `added` is sorted once linking begins.
    fn is_new(&self, slot: u32) -> bool {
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
        Ok(self.status(work))
    }

    /// Drops the job in hand. The graph stays as it was, and the next update starts that job again.
    pub fn cancel(&mut self) {
        if let Some(job) = self.job.take() {
            job.changes.0.iter().for_each(|&region| self.pending.add(region));
            job.added.into_iter().for_each(|slot| self.release(slot));
        }
    }

    fn release(&mut self, slot: u32) {
        self.points[slot as usize] = Point::default();
        self.free.push(slot);
    }

    fn begin(&mut self, scene: &Scene) -> Result<Box<Job>> {
        let mut cells = BTreeSet::new();
        for region in self.pending.grown(self.settings.nudge() + reach_of(self.settings.radius)) {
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
        for region in job.changes.grown(reach).chain(job.resampled.grown(reach)) {
            cells.extend(settings.grid.covering(&region).among(&self.cells));
        }
        job.added.sort_unstable();
        (job.queue, job.done, job.linking) = (cells.into_iter().collect(), (0, 0), true);
        1
    }

    fn link_next(&self, job: &mut Job, cell: Cell, sphere: &mut Sphere, rays: &mut Workspace) -> u32 {
        let slots = job.cells.get(&cell).or_else(|| self.cells.get(&cell));
        let Some(&slot) = slots.and_then(|slots| slots.get(job.done.1)) else {
            job.done = (job.done.0 + 1, 0);
            return 1;
        };
        job.done.1 += 1;
        self.link_crawls(job, slot, sphere) + self.link_launches(job, slot, sphere, rays)
    }

    /// Tries the pairs in which this point comes first.
    fn link_crawls(&self, job: &mut Job, slot: u32, sphere: &mut Sphere) -> u32 {
        let (settings, point, is_new) = (&self.settings, self.point(slot), job.is_new(slot));
        let reach = settings.stray + reach_of(settings.radius);
        let neighbourhood = around(point.position, settings.link_radius);
        let mut disturbances = job.changes.grown(reach).chain(job.resampled.grown(0.0));
        if !is_new && !disturbances.any(|region| region.overlaps(&neighbourhood)) {
            return 0;
        }
        drop(disturbances);
        let rank = |point: &Point| (point.tag, point.position.to_array(), point.normal.to_array());
        let mut probes = 0;
        for other_slot in self.near(point.position, settings.link_radius, &job.cells) {
            let other = self.point(other_slot);
            let between = spanning(point.position, other.position);
            let is_old = || !is_new && !job.is_new(other_slot);
            if rank(point) < rank(other)
                && (!is_old() || job.changes.grown(reach).any(|region| region.overlaps(&between)))
            {
                let lengths = crawl_links(sphere, point.spot(), other.spot(), settings);
                if lengths.is_some() || is_old() {
                    job.crawls.push(([slot, other_slot], lengths));
                }
                probes += 1;
            }
        }
        probes
    }

    fn link_launches(&self, job: &mut Job, slot: u32, sphere: &mut Sphere, rays: &mut Workspace) -> u32 {
        let (settings, point, is_new) = (&self.settings, self.point(slot), job.is_new(slot));
        // The point that a ray picks is this near to its end, and the flight there is never farther from the ray.
        let aside = settings.snap + settings.radius + 0.01;
        let flight = aside + 1.2 * settings.radius;
        let mut probes = 0;
        for (index, shot) in point.shots.iter().enumerate() {
            let within_reach = around(point.position, shot.reach + flight);
            if !is_new && !job.changes.0.iter().chain(&job.resampled.0).any(|region| region.overlaps(&within_reach)) {
                continue;
            }
            let direction = launch_direction(point, index, settings.desc.launch_directions);
            let end = point.position + (direction * shot.reach).as_dvec3();
            if is_new
                || job.changes.grown(flight).any(|region| crosses(point.position, end, &region))
                || job.resampled.0.iter().any(|region| region.overlaps(&around(end, aside)))
            {
                job.shots.push((slot, index as u32, self.shoot(point, direction, &job.cells, sphere, rays)));
                probes += 1;
            }
        }
        probes
    }

    /// Casts a ray, and tries a launch at the point nearest to where it lands.
    fn shoot(
        &self,
        point: &Point,
        direction: glam::Vec3,
        changed: &Cells,
        sphere: &mut Sphere,
        rays: &mut Workspace,
    ) -> Shot {
        let (settings, range) = (&self.settings, self.settings.desc.launch_range);
        let flags = QUERY_SKIP_CHARACTERS | QUERY_SKIP_MOVERS;
        let filter = QueryFilter { flags, mask: settings.desc.mask, ..QueryFilter::default() };
        let ray = Query { frame: Frame::new(point.position, glam::Vec3::Y), capsule: Capsule::default(), filter };
        let hit = ray.cast(sphere.probe.scene, direction * range, rays);
        let link = hit.and_then(|hit| {
            let normal = hit.normal.glam();
            let landing = hit.position.glam() + (normal * settings.radius).as_dvec3();
            let facing =
                self.near(landing, settings.snap, changed).filter(|&to| self.point(to).normal.dot(normal) > 0.5);
            let distance = |&to: &u32| self.point(to).position.distance_squared(landing);
            let to = facing.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            Some(Link { to, length: launch_link(sphere, point.spot(), self.point(to).spot(), settings)? })
        });
        Shot { link: link.unwrap_or(Link { to: NOWHERE, length: 0.0 }), reach: hit.map_or(range, |hit| hit.distance) }
    }

    fn commit(&mut self, job: Job) {
        for (slot, index, shot) in job.shots {
            let old = std::mem::replace(&mut self.points[slot as usize].shots[index as usize], shot);
            self.counts[2] = self.counts[2] + u32::from(shot.link.to != NOWHERE) - u32::from(old.link.to != NOWHERE);
        }
        for ([a, b], lengths) in job.crawls {
            self.set_crawl(a, b, lengths.map(|[there, _]| there));
            self.set_crawl(b, a, lengths.map(|[_, back]| back));
        }
        self.counts[0] = self.counts[0] + job.added.len() as u32 - job.removed.len() as u32;
        self.drop_launches_to(&job.removed);
        for slot in job.removed {
            for link in self.point(slot).crawls.clone() {
                self.set_crawl(slot, link.to, None);
                self.set_crawl(link.to, slot, None);
            }
            self.counts[2] -= self.point(slot).launches().count() as u32;
            self.release(slot);
        }
        job.added.iter().for_each(|&slot| self.points[slot as usize].crawls.shrink_to_fit());
        for (cell, slots) in job.cells {
            if slots.is_empty() {
                self.cells.remove(&cell)
            } else {
                self.cells.insert(cell, slots)
            };
        }
    }

    /// The job has aimed anew each ray that ends near them, but a loaded graph's launches need not lie along its rays.
    fn drop_launches_to(&mut self, slots: &[u32]) {
        if slots.is_empty() {
            return;
        }
        let mut is_going = vec![false; self.points.len()];
        slots.iter().for_each(|&slot| is_going[slot as usize] = true);
        for shot in self.points.iter_mut().flat_map(|point| &mut point.shots) {
            if is_going.get(shot.link.to as usize) == Some(&true) {
                shot.link = Link { to: NOWHERE, length: 0.0 };
                self.counts[2] -= 1;
            }
        }
    }

    fn set_crawl(&mut self, from: u32, to: u32, length: Option<f32>) {
        let crawls = &mut self.points[from as usize].crawls;
        self.counts[1] -= crawls.len() as u32;
        crawls.retain(|link| link.to != to);
        crawls.extend(length.map(|length| Link { to, length }));
        self.counts[1] += crawls.len() as u32;
    }
}
