//! Choosing one cell's points.
//!
//! A cell is cut into cubes one spacing wide. Each cube gets at most one point for each of the six ways that a surface
//! can face, as near to its middle as the surface comes. So a face of any size offers a point, and the result does not
//! depend on how finely a wall is cut into triangles.

use super::cells::{Cell, CellRange, SIDE, around};
use super::point::Spot;
use super::settings::Settings;
use crate::collide::sphere::Sphere;
use crate::geometry::{Form, Placement, Solid, Surface};
use crate::math::{Aabb, Frame, TINY};
use crate::record::{COLLIDER_ONE_SIDED, GRAPH_FRONT_FACES_ONLY};
use crate::scene::Placed;
use glam::{IVec3, Vec2, Vec3};

/// How many of a cube's best candidates are tried for room.
const TRIES: usize = 3;
/// Squared spacings within which two candidates are one, as where triangles share an edge, and cost only one try.
const DUPLICATE_SQUARED: f32 = 0.01;
/// Spacings from a cube's middle. Just short of a half, so that a candidate on a border is not offered to both cubes.
const MAX_OFF_CENTRE: f32 = 0.499;

/// A crawler's centre, in spacings from the cell's low corner.
struct Candidate {
    /// Its cube and the way that it faces.
    bucket: i32,
    off_centre: f32,
    at: Vec3,
    normal: Vec3,
}

struct Sampler<'a> {
    settings: &'a Settings,
    candidates: Vec<Candidate>,
}

/// Returns the points in canonical order, and how many probes that took.
pub(super) fn sample(cell: Cell, settings: &Settings, sphere: &mut Sphere) -> (Vec<Spot>, u32) {
    let (region, scene) = (settings.grid.bounds(CellRange::of(cell)), sphere.probe.scene);
    let (mut sampler, mut found) = (Sampler { settings, candidates: Vec::new() }, Vec::new());
    scene.colliders.near(&region.grown(settings.radius.into()), |placed| settings.crawls_on(placed), &mut found);
    for (_, slot) in found {
        sampler.collider(scene.colliders.at(slot), &Frame::new(region.min, Vec3::Y));
    }

    let mut candidates = sampler.candidates;
    candidates.sort_by(|a, b| a.bucket.cmp(&b.bucket).then(a.off_centre.total_cmp(&b.off_centre)));
    candidates.dedup_by(|a, b| a.bucket == b.bucket && a.at.distance_squared(b.at) < DUPLICATE_SQUARED);
    let mut probes = 1;
    let mut place = |candidate: &Candidate| {
        probes += 1;
        sphere.put_at(region.min + (candidate.at * settings.desc.spacing).as_dvec3());
        let is_wanted = settings.bounds.contains(&around(sphere.centre(), 0.0));
        (is_wanted && sphere.squeeze_in(candidate.normal)).then(|| Some((sphere.centre(), sphere.normal()?)))?
    };
    let buckets = candidates.chunk_by(|a, b| a.bucket == b.bucket);
    let spots = buckets.filter_map(|bucket| bucket.iter().take(TRIES).find_map(&mut place)).collect();
    (spots, probes)
}

/// The axis that a normal is most along. The weights keep rounding from deciding a slope of 45°.
fn main_axis(normal: Vec3) -> usize {
    (normal.abs() * Vec3::new(1.005, 1.01, 1.0)).max_position()
}

impl Sampler<'_> {
    fn collider(&mut self, placed: &Placed, frame: &Frame) {
        let (placement, size) = (Placement::new(&placed.transform, frame), self.settings.grid.size as f32);
        let surface = match &placed.shape.0 {
            Form::Surface(surface) => surface,
            Form::Primitive(primitive) => return self.solid(placement.solid(*primitive), size),
        };
        let has_back = !(placed.has(COLLIDER_ONE_SIDED)
            || matches!(**surface, Surface::Hull(_))
            || self.settings.desc.flags & GRAPH_FRONT_FACES_ONLY != 0);
        let local = Aabb { min: Vec3::ZERO, max: Vec3::splat(size) }.grown(Vec3::splat(self.settings.radius));
        surface.leaves_in(placement.box_in_shape(local), |leaf| {
            let triangles = placement.for_leaves().triangles(leaf);
            for lane in triangles.lanes() {
                self.triangle(triangles.corners_of(lane), triangles.normal.get(lane));
                if has_back {
                    self.triangle(triangles.corners_of(lane), -triangles.normal.get(lane));
                }
            }
        });
    }

    fn solid(&mut self, solid: Solid, size: f32) {
        match solid {
            Solid::Cuboid { axes, extent } => {
                for (axis, high) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
                    let [a, b, c, d] = [(false, false), (true, false), (true, true), (false, true)].map(|(u, v)| {
                        let mut sides = [high; 3];
                        (sides[(axis + 1) % 3], sides[(axis + 2) % 3]) = (u, v);
                        axes * Vec3::select(sides.into(), extent.max, extent.min)
                    });
                    let normal = axes.col(axis) * if high { 1.0 } else { -1.0 };
                    self.triangle([a, b, c], normal);
                    self.triangle([a, c, d], normal);
                }
            }
            Solid::HalfSpace { normal, .. } => {
                let (middle, (u, v)) =
                    (solid.closest(Vec3::splat(0.5 * size), 0.0).point, normal.any_orthonormal_pair());
                self.triangle([u, v - u, -v - u].map(|corner| middle + corner * (4.0 * size)), normal);
            }
            Solid::Round { .. } | Solid::Cylinder { .. } => {
                let (spacing, side) = (self.settings.desc.spacing, SIDE + 2);
                for index in 0..side * side * side {
                    let middle = IVec3::new(index % side, index / side % side, index / side / side).as_vec3() - 0.5;
                    let nearest = solid.closest(middle * spacing, 0.0);
                    let at = (nearest.point + nearest.normal * self.settings.radius) / spacing;
                    self.offer(at, nearest.normal, at.distance_squared(at.floor() + 0.5));
                }
            }
        }
    }

    /// For each column of cubes that the triangle crosses, offers its point nearest to the middle of the column.
    fn triangle(&mut self, corners: [Vec3; 3], normal: Vec3) {
        let corners = corners.map(|corner| (corner + normal * self.settings.radius) / self.settings.desc.spacing);
        let bounds = corners.into_iter().fold(Aabb::EMPTY, Aabb::with);
        let first = bounds.min.floor().as_ivec3().max(IVec3::ZERO);
        let last = bounds.max.floor().as_ivec3().min(IVec3::splat(SIDE - 1));
        if last.cmplt(first).any() {
            return;
        }
        let (u, v) = ((main_axis(normal) + 1) % 3, (main_axis(normal) + 2) % 3);
        let flat = corners.map(|corner| Vec2::new(corner[u], corner[v]));
        for (column, row) in (first[u]..=last[u]).flat_map(|column| (first[v]..=last[v]).map(move |row| (column, row)))
        {
            let middle = Vec2::new(column as f32, row as f32) + 0.5;
            let weights = nearest_in_triangle(flat, middle);
            let at = corners[0] + (corners[1] - corners[0]) * weights.y + (corners[2] - corners[0]) * weights.z;
            let off = Vec2::new(at[u], at[v]) - middle;
            if off.abs().max_element() < MAX_OFF_CENTRE {
                self.offer(at, normal, off.length_squared());
            }
        }
    }

    fn offer(&mut self, at: Vec3, normal: Vec3, off_centre: f32) {
        let (cube, axis) = (at.floor().as_ivec3(), main_axis(normal));
        if cube.min_element() >= 0 && cube.max_element() < SIDE {
            let facing = 2 * axis as i32 + i32::from(normal[axis] > 0.0);
            let bucket = ((facing * SIDE + cube.x) * SIDE + cube.y) * SIDE + cube.z;
            self.candidates.push(Candidate { bucket, off_centre, at, normal });
        }
    }
}

/// The weights of the corners that give the triangle's nearest point.
fn nearest_in_triangle(corners: [Vec2; 3], point: Vec2) -> Vec3 {
    let [a, b, c] = corners.map(|corner| corner - point);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    if areas.min_element() > 0.0 || areas.max_element() < 0.0 {
        return areas / areas.element_sum();
    }
    let on_edge = |(from, to): (usize, usize)| {
        let (start, along) = (corners[from] - point, corners[to] - corners[from]);
        let share = (-start.dot(along) / along.length_squared().max(TINY)).clamp(0.0, 1.0);
        ((start + along * share).length_squared(), Vec3::AXES[from] * (1.0 - share) + Vec3::AXES[to] * share)
    };
    let [first, rest @ ..] = [(0, 1), (1, 2), (2, 0)].map(on_edge);
    rest.into_iter().fold(first, |best, next| if next.0 < best.0 { next } else { best }).1
}
