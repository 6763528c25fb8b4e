//! Choosing the links that a job must try, and trying them.

use super::cells::{Cell, Regions, are_within, around, passes};
use super::graph::SurfaceGraph;
use super::job::Job;
use super::link::{CrawlLimits, cast_ray, launch_link};
use super::network::Editor;
use super::point::{Link, NO_LINK, Point, launch_direction};
use super::settings::{MARGIN, PADDED_HALF};
use crate::collide::sphere::{Sphere, reach_of};
use crate::math::{WorldBox, max, min};
use crate::record::Result;
use crate::record::room::{self, Allowance};
use crate::scene::Workspace;

/// A launch ends only at a point whose normal is within this cosine, 60°, of the surface that its ray hit.
const SAME_SIDE_COSINE: f32 = 0.5;

/// What was found for one point's links.
#[derive(Default)]
struct Findings {
    /// The other point, with the length if they are linked.
    crawls: Vec<(u32, Option<f32>)>,
    /// The index of one of its directions, and that ray's link and length.
    rays: Vec<(usize, Link, f32)>,
}

impl SurfaceGraph {
    /// Links the next of a cell's points that needs any work, and returns how many probes that took.
    pub(super) fn link_next(
        &self,
        job: &mut Job,
        cell: Cell,
        sphere: &mut Sphere,
        workspace: &mut Workspace,
        allowance: &mut Allowance,
    ) -> Result<u32> {
        let (slots, mut found) = (job.draft.cells.get(cell), Findings::default());
        if job.points_done == 0 {
            slots.iter().for_each(|&slot| job.draft.point(slot).prefetch_rays());
        }
        let linked = slots.iter().enumerate().skip(job.points_done).find_map(|(index, &slot)| {
            let point = (slot, !self.network.has(slot));
            let probes = self.link_crawls(job, point, sphere, &mut found)
                + self.link_launches(job, point, sphere, workspace, &mut found);
            (probes > 0).then_some((index, slot, probes))
        });
        let Some((index, slot, probes)) = linked else {
            job.queue.pop_first();
            (job.cells_done, job.points_done) = (job.cells_done + 1, 0);
            return Ok(1);
        };
        job.points_done = index + 1;
        let (mut editor, mut improved) =
            (Editor { network: &mut job.draft, settings: &self.settings, allowance }, false);
        for (other, length) in found.crawls {
            improved |= editor.set_crawl([slot, other], length)?;
        }
        for (index, link, length) in found.rays {
            improved |= editor.set_ray(slot, index, link, length)?;
        }
        room::reserve("the surface graph", &mut job.improved, 1)?;
        job.improved.extend(improved.then_some(slot));
        Ok(probes)
    }

    /// Tries each pair in which this point comes first, if either is new or a change may lie between them.
    fn link_crawls(&self, job: &Job, (slot, is_new): (u32, bool), sphere: &mut Sphere, found: &mut Findings) -> u32 {
        let (settings, point) = (&self.settings, job.draft.point(slot));
        let reach = reach_of(settings.radius);
        let is_near = |regions: &Regions, by: f32| {
            regions.0.iter().any(|region| are_within(&around(point.position, 0.0), settings.link_radius + by, region))
        };
        if !is_new && !is_near(&job.changes, settings.stray + reach) && !is_near(&job.resampled, MARGIN) {
            return 0;
        }
        let mut probes = 0;
        for other_slot in job.draft.near(settings, point.position, settings.link_radius) {
            let other = job.draft.point(other_slot);
            let Some(limits) =
                point.precedes(other).then(|| CrawlLimits::between(point.spot(), other.spot(), settings)).flatten()
            else {
                continue;
            };
            let is_old = !is_new && self.network.has(other_slot);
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
                    found.crawls.push((other_slot, length));
                }
                probes += 1;
            }
        }
        probes
    }

    /// Casts again each ray that a change may have affected.
    fn link_launches(
        &self,
        job: &Job,
        (slot, is_new): (u32, bool),
        sphere: &mut Sphere,
        workspace: &mut Workspace,
        found: &mut Findings,
    ) -> u32 {
        let (settings, point) = (&self.settings, job.draft.point(slot));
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
            let is_in_way = |region: &WorldBox| match job.draft.points.get(ray.link.to as usize) {
                Some(end) => passes(segment, MARGIN, region) || passes([segment[0], end.position], body, region),
                None => passes(segment, if has_landed { aside + body } else { MARGIN }, region),
            };
            if is_new
                || job.changes.0.iter().any(is_in_way)
                || has_landed && job.resampled.0.iter().any(|region| passes([segment[1]; 2], aside, region))
            {
                let (link, reach) = self.try_launch(job, point, direction, sphere, workspace);
                found.rays.push((index, link, reach));
                probes += 1;
            }
        }
        probes
    }

    /// Casts a ray, and tries a launch at the point nearest to where it lands. Returns the link and the ray's length.
    fn try_launch(
        &self,
        job: &Job,
        point: &Point,
        direction: glam::Vec3,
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
            let facing = job
                .draft
                .near(settings, landing, settings.snap)
                .filter(|&to| job.draft.point(to).normal.dot(normal) > SAME_SIDE_COSINE);
            let distance = |&to: &u32| job.draft.point(to).position.distance_squared(landing);
            let to = facing.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            Some(Link { to, length: launch_link(sphere, point.spot(), job.draft.point(to).spot(), settings)? })
        });
        (link.unwrap_or(NO_LINK), hit.map_or(range, |hit| hit.distance))
    }
}
