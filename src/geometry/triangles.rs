//! The kernel: one triangle to a lane, against a capsule's axis or a ray, without branches.

use crate::math::{Aabb, Boxes, LANES, Lanes, LanesExt, Vectors, lanes_in};
use glam::Vec3;
use wide::f64x4;

/// Metres from an edge below which the offset to it is mostly rounding, so the face's normal is used.
const MIN_EDGE_DISTANCE: f32 = 1e-6;
/// The square of twice an area in m², below which a triangle has no normal. It keeps all but the truly degenerate.
const MIN_AREA_SQUARED: f64 = 1e-30;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Triangles {
    pub corners: [Vectors; 3],
    /// At unit length; zero in a lane that holds no triangle.
    pub normal: Vectors,
    /// Each triangle's index as the caller knows it.
    pub index: [u32; LANES],
}

/// [`Closest`](super::Closest) for each lane.
pub(super) struct ClosestLanes {
    pub distance: Lanes,
    pub normal: Vectors,
    pub point: Vectors,
}

/// The unit normal, or `None` for a triangle with no area.
pub(super) fn normal_of([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    let a = a.as_dvec3();
    let area = (b.as_dvec3() - a).cross(c.as_dvec3() - a);
    (area.length_squared() > MIN_AREA_SQUARED).then(|| area.normalize().as_vec3())
}

impl Triangles {
    /// Each normal has the bits that [`normal_of`] gives.
    #[inline(always)]
    pub(super) fn of(corners: [Vectors; 3], index: [u32; LANES]) -> Self {
        let wide = |lanes: Lanes| f64x4::from(lanes.to_array().map(f64::from));
        let side = |to: Vectors| {
            [wide(to.x) - wide(corners[0].x), wide(to.y) - wide(corners[0].y), wide(to.z) - wide(corners[0].z)]
        };
        let (u, v) = (side(corners[1]), side(corners[2]));
        let [x, y, z] = [u[1] * v[2] - v[1] * u[2], u[2] * v[0] - v[2] * u[0], u[0] * v[1] - v[0] * u[1]];
        let squared = x * x + y * y + z * z;
        let (has_area, scale) = (squared.simd_gt(f64x4::splat(MIN_AREA_SQUARED)), f64x4::ONE / squared.sqrt());
        let unit = |part: f64x4| Lanes::from((has_area & (part * scale)).to_array().map(|part| part as f32));
        Self { corners, normal: Vectors { x: unit(x), y: unit(y), z: unit(z) }, index }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, corners: [Vec3; 3], normal: Vec3, index: u32) {
        for (stored, corner) in self.corners.iter_mut().zip(corners) {
            stored.set(lane, corner);
        }
        self.normal.set(lane, normal);
        self.index[lane] = index;
    }

    #[inline(always)]
    pub fn corners_of(&self, lane: usize) -> [Vec3; 3] {
        [self.corners[0].get(lane), self.corners[1].get(lane), self.corners[2].get(lane)]
    }

    /// A mask of the lanes that hold a triangle.
    #[inline(always)]
    pub fn filled(&self) -> Lanes {
        self.normal.dot(self.normal).simd_gt(Lanes::splat(0.5))
    }

    /// The lanes that hold a triangle.
    #[inline(always)]
    pub fn lanes(&self) -> impl Iterator<Item = usize> {
        lanes_in(self.filled().to_bitmask())
    }

    #[inline(always)]
    pub fn boxes(&self) -> Boxes {
        let [a, b, c] = self.corners;
        Boxes {
            min: a.zip(b, Lanes::lesser).zip(c, Lanes::lesser),
            max: a.zip(b, Lanes::greater).zip(c, Lanes::greater),
        }
    }

    pub fn bounds(&self) -> Aabb {
        self.lanes().flat_map(|lane| self.corners_of(lane)).fold(Aabb::EMPTY, Aabb::with)
    }

    #[inline(always)]
    fn relative_to(&self, origin: Vectors) -> [Vectors; 3] {
        [self.corners[0] - origin, self.corners[1] - origin, self.corners[2] - origin]
    }

    /// A mask of the triangles whose face is the nearest part to `point`.
    #[inline(always)]
    pub(super) fn lie_under(&self, point: Vectors) -> Lanes {
        let corners @ [a, b, c] = self.relative_to(point);
        surround_origin(corners, [b - a, c - b], self.normal)
    }

    /// The nearest points to an axis from `base` up by `length`. If it pierces one, the way out is along `normal`.
    #[inline]
    pub(super) fn closest(&self, base: Vectors, length: Lanes) -> ClosestLanes {
        let [a, b, c] = self.relative_to(base);
        let (ab, bc, ca) = (b - a, c - b, a - c);
        let n = self.normal;

        let mut on_edge = nearest_on_edge(a, ab, length);
        let mut squared = squared_distance(on_edge, length);
        for (from, along) in [(b, bc), (c, ca)] {
            let other = nearest_on_edge(from, along, length);
            let other_squared = squared_distance(other, length);
            on_edge = Vectors::select(other_squared.simd_lt(squared), other, on_edge);
            squared = other_squared.lesser(squared);
        }
        let edge_distance = squared.sqrt();
        let away = Vectors { x: -on_edge.x, y: on_edge.y.within(length) - on_edge.y, z: -on_edge.z };
        let is_apart = edge_distance.simd_gt(Lanes::splat(MIN_EDGE_DISTANCE));
        let edge_normal = Vectors::select(is_apart, away * (Lanes::ONE / edge_distance), n);

        // The face counts if the axis's nearest point to its plane lies over it.
        let low = -n.dot(a);
        let high = low + n.y * length;
        let y = (-low / n.y).within(length);
        let lowered = |corner: Vectors| Vectors { y: corner.y - y, ..corner };
        let over = surround_origin([lowered(a), lowered(b), lowered(c)], [ab, bc], n);
        let behind = low.greater(high).simd_lt(Lanes::ZERO);
        let face_distance = behind.select(-low.greater(high), low.lesser(high));
        let height = low + n.y * y;
        let on_face = Vectors { x: -n.x * height, y: y - n.y * height, z: -n.z * height };

        ClosestLanes {
            distance: over.select(face_distance, edge_distance),
            normal: Vectors::select(over, n.negated_where(behind), edge_normal),
            point: base + Vectors::select(over, on_face, on_edge),
        }
    }

    /// As `closest` for an axis of no length, which takes half the work.
    #[inline]
    pub(super) fn closest_to_point(&self, point: Vectors) -> ClosestLanes {
        let corners @ [a, b, c] = self.relative_to(point);
        let (ab, bc, ca, n) = (b - a, c - b, a - c, self.normal);
        let nearest =
            |from: Vectors, along: Vectors| from + along * (-from.dot(along) / along.dot(along)).within(Lanes::ONE);
        let mut on_edge = nearest(a, ab);
        let mut squared = on_edge.dot(on_edge);
        for other in [nearest(b, bc), nearest(c, ca)] {
            on_edge = Vectors::select(other.dot(other).simd_lt(squared), other, on_edge);
            squared = other.dot(other).lesser(squared);
        }
        let edge_distance = squared.sqrt();
        let is_apart = edge_distance.simd_gt(Lanes::splat(MIN_EDGE_DISTANCE));
        let edge_normal = Vectors::select(is_apart, on_edge * (-Lanes::ONE / edge_distance), n);

        let (over, depth) = (surround_origin(corners, [ab, bc], n), n.dot(a));
        ClosestLanes {
            distance: over.select(depth.abs(), edge_distance),
            normal: Vectors::select(over, n.negated_where(depth.simd_gt(Lanes::ZERO)), edge_normal),
            point: point + Vectors::select(over, n * depth, on_edge),
        }
    }

    /// How far along `delta` a ray enters each triangle's front, from 0 to 1; infinity for a miss.
    #[inline]
    pub fn ray_times(&self, from: Vec3, delta: Vec3) -> Lanes {
        let (from, delta, n) = (Vectors::splat(from), Vectors::splat(delta), self.normal);
        let rate = n.dot(delta);
        let time = n.dot(self.corners[0] - from) / rate;
        let crosses = rate.simd_lt(Lanes::ZERO) & time.simd_ge(Lanes::ZERO) & time.simd_le(Lanes::ONE);
        if crosses.none() {
            return Lanes::splat(f32::INFINITY);
        }
        let [a, b, c] = self.relative_to(from);
        // Neighbours compute a shared edge's term with opposite signs exactly, so no ray slips between them.
        let side = |u: Vectors, v: Vectors| (u + v).cross(v - u).dot(delta);
        let (s0, s1, s2) = (side(a, b), side(b, c), side(c, a));
        let over = s0.lesser(s1).lesser(s2).simd_ge(Lanes::ZERO) | s0.greater(s1).greater(s2).simd_le(Lanes::ZERO);
        (over & crosses).select(time, Lanes::splat(f32::INFINITY))
    }
}

/// Whether the origin is strictly inside each triangle, seen along its normal from either side.
#[inline(always)]
fn surround_origin([a, b, c]: [Vectors; 3], [ab, bc]: [Vectors; 2], normal: Vectors) -> Lanes {
    let (across_ab, across_bc) = (ab.cross(normal), bc.cross(normal));
    let (s0, s1, s2) = (across_ab.dot(a), across_bc.dot(b), -(across_ab + across_bc).dot(c));
    s0.lesser(s1).lesser(s2).simd_gt(Lanes::ZERO) | s0.greater(s1).greater(s2).simd_lt(Lanes::ZERO)
}

/// The nearest point of an edge to the axis: solved from above, then corrected for the axis's ends.
#[inline(always)]
fn nearest_on_edge(from: Vectors, along: Vectors, length: Lanes) -> Vectors {
    let level_reach = -(from.x * along.x + from.z * along.z);
    let level_size = along.x * along.x + along.z * along.z;
    let from_above = (level_reach / level_size).within(Lanes::ONE);
    let y = (from.y + along.y * from_above).within(length);
    let share = (level_reach + (y - from.y) * along.y) / (level_size + along.y * along.y);
    from + along * share.within(Lanes::ONE)
}

#[inline(always)]
fn squared_distance(point: Vectors, length: Lanes) -> Lanes {
    let beyond = point.y - point.y.within(length);
    point.x * point.x + beyond * beyond + point.z * point.z
}
