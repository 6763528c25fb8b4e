//! Choosing the links that a job must try, and trying them.

use super::cells::{Cell, Cells, Regions, are_within, around, passes};
use super::graph::SurfaceGraph;
use super::job::Job;
use super::link::{CrawlLimits, cast_ray, launch_link};
use super::point::{Link, NO_LINK, Point, launch_direction};
use super::settings::{MARGIN, PADDED_HALF};
use crate::collide::sphere::{Sphere, reach_of};
use crate::math::{WorldBox, max, min};
use crate::scene::Workspace;

/// A launch ends only at a point whose normal is within this cosine, 60°, of the surface that its ray hit.
const SAME_SIDE_COSINE: f32 = 0.5;

impl SurfaceGraph {
    /// Links the next of a cell's points that needs any work, and returns how many probes that took.
    pub(super) fn link_next(&self, job: &mut Job, cell: Cell, sphere: &mut Sphere, workspace: &mut Workspace) -> u32 {
        let changed = std::mem::take(&mut job.cells);
        let slots =
            changed.get(&cell).or_else(|| self.cells.get(&cell)).map_or(&[][..], |slots| &slots[job.points_done..]);
        if job.points_done == 0 {
            slots.iter().for_each(|&slot| self.point(slot).prefetch_rays());
        }
        let has_new = changed.contains_key(&cell);
        let probes = slots.iter().find_map(|&slot| {
            job.points_done += 1;
            let is_new = has_new && job.is_new(slot);
            let probes = self.link_crawls(job, &changed, (slot, is_new), sphere)
                + self.link_launches(job, &changed, (slot, is_new), sphere, workspace);
            (probes > 0).then_some(probes)
        });
        job.cells = changed;
        probes.unwrap_or_else(|| {
            (job.cells_done, job.points_done) = (job.cells_done + 1, 0);
            1
        })
    }

    /// Tries each pair in which this point comes first, if either is new or a change may lie between them.
    fn link_crawls(&self, job: &mut Job, changed: &Cells, (slot, is_new): (u32, bool), sphere: &mut Sphere) -> u32 {
        let (settings, point) = (&self.settings, self.point(slot));
        let reach = reach_of(settings.radius);
        let is_near = |regions: &Regions, by: f32| {
            regions.0.iter().any(|region| are_within(&around(point.position, 0.0), settings.link_radius + by, region))
        };
        if !is_new && !is_near(&job.changes, settings.stray + reach) && !is_near(&job.resampled, MARGIN) {
            return 0;
        }
        let mut probes = 0;
        for other_slot in self.near(point.position, settings.link_radius, changed) {
            let other = self.point(other_slot);
            let Some(limits) =
                point.precedes(other).then(|| CrawlLimits::between(point.spot(), other.spot(), settings)).flatten()
            else {
                continue;
            };
            let is_old = !is_new && !job.is_new(other_slot);
            let is_disturbed = || {
                let ends = [point.position, other.position];
                // A crawl of a known length stayed within an ellipse.
                let link = point.crawls.iter().find(|link| link.to == other_slot);
                let chord = ends[0].distance(ends[1]) as f32;
                let width = |link: &Link| 0.5 * max(0.0, link.length * link.length - chord * chord).sqrt();
                let aside = link.map_or(settings.stray, |link| min(width(link), settings.stray));
                job.changes.0.iter().any(|region| {
                    passes(ends, aside + reach, region)
                        || limits
                            .corner
                            .is_some_and(|corner| ends.into_iter().any(|end| passes([end, corner], MARGIN, region)))
                })
            };
            if !is_old || is_disturbed() {
                let length = limits.both_ways(sphere, point.spot(), other.spot(), settings);
                if length.is_some() || is_old {
                    job.crawls.push(([slot, other_slot], length));
                }
                probes += 1;
            }
        }
        probes
    }

    /// Casts again each ray that a change may have affected.
    fn link_launches(
        &self,
        job: &mut Job,
        changed: &Cells,
        (slot, is_new): (u32, bool),
        sphere: &mut Sphere,
        workspace: &mut Workspace,
    ) -> u32 {
        let (settings, point) = (&self.settings, self.point(slot));
        // The point that a ray picks is this near to its end, and the flight there is never farther from the ray.
        let (aside, body) = (settings.snap + settings.radius + MARGIN, 1.2 * settings.radius);
        let (middle, size) = (job.extent.min.midpoint(job.extent.max), job.extent.min.distance(job.extent.max) as f32);
        let (middle, near) = ((middle - point.position).as_vec3(), PADDED_HALF as f32 * size + aside + body);
        let mut probes = 0;
        for (index, ray) in point.rays.iter().enumerate() {
            if !is_new && size.is_finite() && !ray.may_pass(middle, near) {
                continue;
            }
            let direction = launch_direction(point, index, settings.desc.launch_directions);
            let segment = [point.position, point.position + (direction * ray.length).as_dvec3()];
            let has_landed = ray.length < settings.desc.launch_range;
            let is_in_way = |region: &WorldBox| match self.points.get(ray.link.to as usize) {
                Some(end) => passes(segment, MARGIN, region) || passes([segment[0], end.position], body, region),
                None => passes(segment, if has_landed { aside + body } else { MARGIN }, region),
            };
            if is_new
                || job.changes.0.iter().any(is_in_way)
                || has_landed && job.resampled.0.iter().any(|region| passes([segment[1]; 2], aside, region))
            {
                let (link, reach) = self.try_launch(point, direction, changed, sphere, workspace);
                job.rays.push((slot, index as u32, link, reach));
                probes += 1;
            }
        }
        probes
    }

    /// Casts a ray, and tries a launch at the point nearest to where it lands. Returns the link and the ray's length.
    fn try_launch(
        &self,
        point: &Point,
        direction: glam::Vec3,
        changed: &Cells,
        sphere: &mut Sphere,
        workspace: &mut Workspace,
    ) -> (Link, f32) {
        let (settings, range) = (&self.settings, self.settings.desc.launch_range);
        let hit = cast_ray(sphere.probe.scene, point.position, direction * range, settings, workspace);
        // So that its length tells whether it landed.
        let hit = hit.filter(|hit| hit.distance < range);
        let link = hit.and_then(|hit| {
            let normal = hit.normal.glam();
            let landing = hit.position.glam() + (normal * settings.radius).as_dvec3();
            let facing = self
                .near(landing, settings.snap, changed)
                .filter(|&to| self.point(to).normal.dot(normal) > SAME_SIDE_COSINE);
            let distance = |&to: &u32| self.point(to).position.distance_squared(landing);
            let to = facing.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            Some(Link { to, length: launch_link(sphere, point.spot(), self.point(to).spot(), settings)? })
        });
        (link.unwrap_or(NO_LINK), hit.map_or(range, |hit| hit.distance))
    }
}
