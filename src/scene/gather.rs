//! Choosing the parts of colliders that one capsule can reach.

use super::Placed;
use crate::geometry::{Form, Patch, Placement, Source, Surface, Triangles};
use crate::math::{Aabb, Boxes, Frame, Lanes, Vectors, lanes_in};
use crate::record::{COLLIDER_ONE_SIDED, COLLIDER_ONE_WAY};
use glam::Vec3;

/// Metres: larger triangles are cut down to the gathered region.
pub(super) const HUGE_TRIANGLE: f32 = 128.0;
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
    /// For the cache: four bits for each group, from `groups_before` on, with the leaves read.
    pub leaves_read: u32,
    pub groups_before: u32,
}

impl Gatherer<'_> {
    #[inline(always)]
    pub fn collider(&mut self, placed: &Placed, groups: &[u32], spare: &mut Vec<u32>) {
        let placement = Placement::new(&placed.transform, self.frame);
        match &placed.shape.0 {
            Form::Primitive(primitive) => {
                let (gap, normal) = self.patch.add_solid(placement.solid(*primitive), placed.source(), self.at);
                if placed.has(COLLIDER_ONE_WAY) && (gap < -self.skin || normal.y < ONE_WAY_UPWARD) {
                    self.patch.remove_last_solid();
                }
            }
            Form::Surface(surface) => self.surface(placed, surface, &placement, groups, spare),
        }
    }

    fn middle(&self) -> Vec3 {
        self.at + Vec3::Y * (0.5 * self.patch.capsule.length)
    }

    fn surface(
        &mut self,
        placed: &Placed,
        surface: &Surface,
        placement: &Placement,
        groups: &[u32],
        spare: &mut Vec<u32>,
    ) {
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
        let (leaves, sieve) = (placement.for_leaves(), self.sieve());
        // Scale stretches distances, so the shape's smallest factor gives a reach that is never too short.
        let reach = self.reach / placed.transform.scale.abs().min_element();
        let (axes, within) = (Boxes::splat(placement.box_in_shape(self.axes)), Lanes::splat(reach * reach));
        let outer = (placed.transform.scale != Vec3::ONE).then(|| Boxes::splat(placement.box_in_shape(self.local)));
        let near = |boxes: &Boxes| {
            let near = boxes.distance_squared(&axes).simd_le(within).to_bitmask();
            outer.as_ref().map_or(near, |outer| near & boxes.overlapping(outer))
        };
        let sides = match source.flags & COLLIDER_ONE_SIDED {
            0 => Sides::Both,
            flag if flag & self.patch.fronts_only == 0 => Sides::Front,
            _ => Sides::FrontLater,
        };
        let mut groups = groups;
        if placed.is_mover() {
            spare.clear();
            surface.groups_where(near, |group, _| spare.push(group));
            groups = spare;
        }

        for (&group, index) in groups.iter().zip(self.groups_before..) {
            let lanes = surface.leaves_where(group, near);
            if !placed.is_mover() {
                self.leaves_read |= lanes.unbounded_shl(4 * index);
            }
            surface.leaves(group, lanes, |leaf| {
                let mut triangles = leaves.triangles(leaf);
                let mut lanes = sieve.choose(&mut triangles, sides);
                if source.flags & COLLIDER_ONE_WAY != 0 {
                    let clearance = self.patch.capsule.radius - self.skin;
                    lanes &= self.patch.underfoot(&triangles, self.at, clearance, ONE_WAY_UPWARD);
                }
                if any_huge {
                    lanes &= !self.add_huge(leaf, &triangles, lanes, placement, source);
                }
                self.patch.add_triangles(&triangles, lanes, source);
            });
        }
    }

    #[inline(always)]
    fn sieve(&self) -> Sieve {
        let [centre, half, middle] = [self.axes.centre(), self.axes.half(), self.middle()].map(Vectors::splat);
        Sieve { axes: Boxes::splat(self.axes), centre, half, middle, reach: Lanes::splat(self.reach) }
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

/// Which sides of a triangle block.
#[derive(Clone, Copy)]
enum Sides {
    Both,
    /// Its front, if the capsule is before it now.
    Front,
    /// Its front, if the capsule can get before it.
    FrontLater,
}

/// The exact test for triangles, laid out for lanes.
struct Sieve {
    axes: Boxes,
    centre: Vectors,
    half: Vectors,
    /// The middle of the capsule where it is now.
    middle: Vectors,
    reach: Lanes,
}

impl Sieve {
    /// A bit for each triangle that can block. Two-sided ones are turned to face the capsule's middle.
    #[inline(always)]
    fn choose(&self, triangles: &mut Triangles, sides: Sides) -> u32 {
        let (normal, corner) = (triangles.normal, triangles.corners[0]);
        let thickness = normal.zip(self.half, |n, half| n.abs() * half);
        let thickness = thickness.x + thickness.y + thickness.z;
        let plane = normal.dot(corner);
        // A lane with no triangle has no normal, and so no thickness.
        let near = (thickness.simd_gt(Lanes::ZERO)
            & ((normal.dot(self.centre) - plane).abs() - thickness).simd_le(self.reach)
            & triangles.boxes().distance_squared(&self.axes).simd_le(self.reach * self.reach))
        .to_bitmask();
        if let Sides::FrontLater = sides {
            return near & (normal.dot(self.centre) + thickness).simd_ge(plane).to_bitmask();
        }
        let behind = normal.dot(self.middle).simd_lt(plane);
        triangles.normal = normal.negated_where(behind);
        if let Sides::Front = sides { near & !behind.to_bitmask() } else { near }
    }
}
