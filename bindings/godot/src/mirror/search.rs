//! Finds all the shapes in a region, with as many queries as the engine needs.
//!
//! Jolt needs one. Godot Physics cuts long lists short, and only for a sphere does it go by the query's centre when it
//! leaves out the triangles that are met from behind. For a long capsule it leaves out many that face the centre.

use super::limit::Limit;
use super::overlap::{
    CAPACITY_GROWTH, FIRST_CAPACITY, Overlap, OverlapQuery, QUERY_MARGIN, Region, Sight, box_about, corners,
};
use crate::transform::basis_with_y;
use godot::prelude::*;
use rustc_hash::FxHashSet;

/// A query with this many results may have been cut short, even where there has lately been room.
const SUSPECT_RESULTS: usize = 256;
/// Metres. The engine pads the bounds of shapes by about this much, so a smaller box would hold no fewer.
const SMALLEST_BOX: f32 = 0.1;
/// Metres of a sweep that one sphere covers. What is this near its way is found too.
const SWEEP_STEP: f32 = 1.0;
/// Metres of a ray that one of the engine's covers, since that is cut short at as many shapes as any other query.
const RAY_STEP: f32 = 64.0;
const ROOT_3: f32 = 1.732_051;
/// The corners of a triangle round the unit circle, across the Y axis.
const AROUND: [Vector3; 3] =
    [Vector3::new(2.0, 0.0, 0.0), Vector3::new(-1.0, 0.0, ROOT_3), Vector3::new(-1.0, 0.0, -ROOT_3)];

#[derive(Default)]
pub struct Findings {
    /// There may be repeats, and some that are just outside the region.
    pub shapes: Vec<Overlap>,
    /// Spheres in which one-sided meshes are still to be looked for.
    pub unseen: Vec<Region>,
    /// A place where so many shapes overlap that no query lists them all.
    pub overfull: Option<Vector3>,
}

pub struct Search {
    pub query: OverlapQuery,
    /// For `bodies`, which has exclusions of its own.
    body_query: OverlapQuery,
    pub limit: Option<Limit>,
}

impl Search {
    pub fn new(space: Rid) -> Option<Self> {
        Some(Self { query: OverlapQuery::new(space)?, body_query: OverlapQuery::new(space)?, limit: Limit::new(space) })
    }

    pub fn shapes(&mut self, region: &Region, found: &mut Findings) {
        let is_followed = self.limit.is_some() && region.half_axis.try_normalized().is_some();
        match region.sight {
            Sight::Ray if is_followed => {
                // This has what the ray starts in or grazes, which the engine's rays may miss.
                let half_axis = region.half_axis / 2.0;
                self.query
                    .aim(&Region { centre: region.centre + half_axis, half_axis, ..*region })
                    .list(&mut found.shapes);
                self.within(&region.sphere_at(region.centre, region.radius), found);
                self.along_ray(region, 0.0, region.half_axis.length(), found);
            }
            Sight::Sweep if is_followed => self.along_sweep(region, true, found),
            _ => self.within(region, found),
        }
    }

    fn has_room(&mut self, bounds: Aabb) -> bool {
        self.limit.as_mut().is_none_or(|limit| limit.has_room(bounds))
    }

    fn has_room_now(&mut self, bounds: Aabb) -> bool {
        self.limit.as_mut().is_none_or(|limit| limit.has_room_now(bounds))
    }

    fn within(&mut self, region: &Region, found: &mut Findings) {
        let bounds = region.bounds();
        let has_room = self.has_room(bounds)
            && (self.query.aim(region).list(&mut found.shapes) < SUSPECT_RESULTS || self.has_room_now(bounds));
        if !has_room {
            self.in_halves(bounds, region, found);
        }
        if found.overfull.is_some() {
            self.query.aim(region).list(&mut found.shapes);
        } else if !has_room || region.sight == Sight::All {
            found.unseen.push(region.sphere_at(region.centre, region.radius + region.half_axis.length()));
        }
    }

    /// Searches a box that holds too much for one query.
    fn in_halves(&mut self, bounds: Aabb, region: &Region, found: &mut Findings) {
        if bounds.longest_axis_size() < SMALLEST_BOX {
            found.overfull = Some(bounds.center());
        }
        let axis = (0..3).max_by(|&a, &b| bounds.size.to_array()[a].total_cmp(&bounds.size.to_array()[b]));
        let cut = Basis::IDENTITY.rows[axis.unwrap_or_default()] * bounds.size / 2.0;
        for start in [bounds.position, bounds.position + cut] {
            let half = Aabb::new(start, bounds.size - cut);
            if found.overfull.is_some() || !region.may_touch(half) {
                continue;
            } else if self.has_room_now(half) {
                self.query.aim_box(half, region).list(&mut found.shapes);
            } else {
                self.in_halves(half, region, found);
            }
        }
    }

    /// Goes from hit to hit of the engine's ray, between two distances along it.
    fn along_ray(&mut self, ray: &Region, mut from: f32, to: f32, found: &mut Findings) {
        let direction = ray.half_axis.normalized();
        let at = |distance: f32| ray.centre + direction * distance;
        if to - from <= RAY_STEP {
            let Some((shape, place)) = self.query.cast_ray(at(from), at(to), ray) else { return };
            found.shapes.push(shape);
            // Others may lie in the same place.
            self.within(&ray.sphere_at(place - direction * QUERY_MARGIN, 2.0 * QUERY_MARGIN), found);
            from = (place - ray.centre).dot(direction).max(from) + QUERY_MARGIN;
        }
        // In halves, as the engine tests all that a ray passes through to find the first.
        let middle = (from + to) / 2.0;
        if from < middle && middle < to {
            self.along_ray(ray, from, middle, found);
            self.along_ray(ray, middle, to, found);
        }
    }

    /// Covers a sweep with spheres, which are large where there is nothing to find.
    fn along_sweep(&mut self, sweep: &Region, is_first: bool, found: &mut Findings) {
        let (length, across) = (sweep.half_axis.length(), basis_with_y(sweep.half_axis.normalized_or_zero()));
        // Further on, its centre may be behind a triangle that faced its start, by up to its radius.
        let eyes = if is_first { &[Vector3::ZERO][..] } else { &AROUND };
        let spheres = eyes
            .iter()
            .map(|&eye| across * eye * sweep.radius)
            .map(|aside| sweep.sphere_at(sweep.centre + aside, aside.distance_to(sweep.half_axis) + sweep.radius));
        if length <= SWEEP_STEP.max(sweep.radius) {
            spheres.for_each(|sphere| self.within(&sphere, found));
        } else if !spheres.into_iter().all(|sphere| self.is_empty(&sphere)) {
            let first = Region { half_axis: sweep.half_axis / 2.0, ..*sweep };
            self.along_sweep(&first, is_first, found);
            self.along_sweep(&Region { centre: first.centre + first.half_axis, ..first }, false, found);
        }
    }

    fn is_empty(&mut self, sphere: &Region) -> bool {
        self.query.aim(sphere).count_up_to(1) == 0 && self.has_room(sphere.bounds())
    }

    /// One shape of each body that is in `sphere`, whichever way it faces, and of some that are well outside.
    /// It leaves out the `known` ones. If it fails, it gives the place where too many shapes overlap.
    pub fn bodies(&mut self, sphere: &Region, mut known: Vec<Rid>) -> Result<Vec<Overlap>, Vector3> {
        let (mut bodies, mut seen, mut listed) = (Vec::new(), FxHashSet::default(), Vec::new());
        let mut listed_since_excluding = 0;
        self.body_query.exclude(&known);
        let mut cubes = vec![(sphere.centre, sphere.radius + QUERY_MARGIN)];
        while let Some((centre, half)) = cubes.pop() {
            // Every triangle in a cube faces one of its corners, and a sphere of this radius there holds the cube.
            let radius = 2.0 * ROOT_3 * half;
            let reach = sphere.sphere_at(centre, half + radius).bounds();
            if self.limit.as_mut().is_some_and(|limit| !limit.shows_markers(reach)) {
                if reach.size.x < SMALLEST_BOX {
                    return Err(centre);
                }
                let eighths = corners().map(|corner| (centre + corner * half / 2.0, half / 2.0));
                cubes.extend(
                    eighths.iter().filter(|(at, half)| sphere.may_touch(box_about(*at, Vector3::splat(*half)))),
                );
                continue;
            }
            for corner in corners() {
                let query = self.body_query.aim(&sphere.sphere_at(centre + corner * half, radius));
                let mut capacity = FIRST_CAPACITY;
                loop {
                    let count = query.list_up_to(capacity, &mut listed);
                    let is_full = count == capacity;
                    for shape in listed.drain(..).filter(|shape| seen.insert(shape.body)) {
                        known.push(shape.body);
                        bodies.push(shape);
                    }
                    // Giving the engine the exclusions costs as much as listing them, so it waits until it pays.
                    listed_since_excluding += count;
                    if listed_since_excluding > known.len() {
                        query.exclude(&known);
                        listed_since_excluding = 0;
                    } else {
                        capacity *= CAPACITY_GROWTH;
                    }
                    if !is_full {
                        break;
                    }
                }
            }
        }
        Ok(bodies)
    }
}
