//! Choosing the parts of colliders that one capsule can reach.

use super::Placed;
use crate::geometry::{Form, Patch, Placement, Source, Surface, Triangles};
use crate::math::{Aabb, Boxes, Frame, Lanes, Vectors, lanes_in};
use crate::record::{COLLIDER_ONE_SIDED, COLLIDER_ONE_WAY};
use glam::Vec3;

/// Metres: larger triangles are cut down to the gathered region.
const HUGE_TRIANGLE: f32 = 128.0;
/// A one-way collider blocks only where its normal points at least this far up.
const ONE_WAY_UPWARD: f32 = 0.5;

/// Adds to a patch the parts of colliders that are within `reach` of a box of axes.
pub(super) struct Gatherer<'a> {
    pub patch: &'a mut Patch,
    pub frame: &'a Frame,
    pub at: Vec3,
    pub axes: Aabb,
    /// `axes`, grown by `reach`.
    pub local: Aabb,
    pub reach: f32,
    pub skin: f32,
}

impl Gatherer<'_> {
    #[inline(always)]
    pub fn collider(&mut self, placed: &Placed, groups: &[u32]) {
        let placement = Placement::new(&placed.transform, self.frame);
        match &placed.shape.0 {
            Form::Primitive(primitive) => {
                let (gap, normal) = self.patch.add_solid(placement.solid(*primitive), placed.source(), self.at);
                if placed.has(COLLIDER_ONE_WAY) && (gap < -self.skin || normal.y < ONE_WAY_UPWARD) {
                    self.patch.remove_last_solid();
                }
            }
            Form::Surface(surface) => self.surface(placed, surface, &placement, groups),
        }
    }

    fn middle(&self) -> Vec3 {
        self.at + Vec3::Y * (0.5 * self.patch.capsule.length)
    }

    fn surface(&mut self, placed: &Placed, surface: &Surface, placement: &Placement, groups: &[u32]) {
        let mut source = placed.source();
        if let Surface::Hull(hull) = surface {
            source.flags |= COLLIDER_ONE_SIDED;
            if let Some(face) = placement.face_enclosing(hull, self.middle()) {
                if !placed.has(COLLIDER_ONE_WAY) {
                    self.patch.add_solid(face, source, self.at);
                }
                return;
            }
        }
        let any_huge = surface.widest() * placed.transform.scale.abs().max_element() > HUGE_TRIANGLE;
        let within = Boxes::splat(placement.box_in_shape(self.local));
        let mut add_leaf = |leaf: &Triangles| {
            let mut triangles = placement.triangles(leaf);
            let mut lanes = self.choose(&mut triangles, source);
            if any_huge {
                lanes &= !self.add_huge(leaf, &triangles, lanes, placement, source);
            }
            self.patch.add_triangles(&triangles, lanes, source);
        };
        if placed.is_mover() {
            surface.groups_where(
                |boxes| boxes.overlapping(&within),
                |group, lanes| surface.leaves(group, lanes, &mut add_leaf),
            );
        } else {
            for &group in groups {
                surface.leaves(group, surface.leaves_overlapping(group, &within), &mut add_leaf);
            }
        }
    }

    /// A bit for each triangle that can block. Two-sided ones are turned to face the capsule's middle.
    #[inline(always)]
    fn choose(&self, triangles: &mut Triangles, source: Source) -> u32 {
        let (normal, corner) = (triangles.normal, triangles.corners[0]);
        let reach = Lanes::splat(self.reach);
        let thickness = normal.zip(Vectors::splat(self.axes.half()), |n, half| n.abs() * half);
        let off_plane = normal.dot(Vectors::splat(self.axes.centre()) - corner).abs();
        let mut near = triangles.filled()
            & (off_plane - thickness.x - thickness.y - thickness.z).simd_le(reach)
            & triangles.boxes().distance_squared(&Boxes::splat(self.axes)).simd_le(reach * reach);
        let behind = normal.dot(Vectors::splat(self.middle()) - corner).simd_lt(Lanes::ZERO);
        if source.flags & COLLIDER_ONE_SIDED != 0 {
            near &= !behind;
        }
        triangles.normal = normal.negated_where(behind);
        if source.flags & COLLIDER_ONE_WAY == 0 {
            return near.to_bitmask();
        }
        near.to_bitmask()
            & self.patch.underfoot(triangles, self.at, self.patch.capsule.radius - self.skin, ONE_WAY_UPWARD)
    }

    /// Adds the near part of each huge triangle among `lanes`, and returns which those were.
    #[cold]
    fn add_huge(
        &mut self,
        leaf: &Triangles,
        placed: &Triangles,
        lanes: u32,
        placement: &Placement,
        source: Source,
    ) -> u32 {
        let boxes = placed.boxes();
        let mut huge = 0;
        for lane in lanes_in(lanes).filter(|&lane| (boxes.max - boxes.min).get(lane).max_element() > HUGE_TRIANGLE) {
            huge |= 1 << lane;
            placement.clip(leaf, lane, self.local.grown(Vec3::ONE), |corners| {
                let mut part = Triangles::default();
                part.set(0, corners, placed.normal.get(lane), placed.index[lane]);
                self.patch.add_triangles(&part, 1, source);
            });
        }
        huge
    }
}
