//! Short rays against the colliders in a character's cache. They need nothing gathered, so the patch stays small.

use crate::geometry::{Contact, Form, Placement, Shape, Source};
use crate::math::{Aabb, Boxes, Lanes, Vectors, lanes_in};
use crate::record::{COLLIDER_ONE_SIDED, COLLIDER_ONE_WAY, NO_TRIANGLE};
use glam::Vec3;

pub(super) struct Trace {
    pub from: Vec3,
    pub delta: Vec3,
    /// The first hit so far, and the share of the ray before it.
    pub first: Option<(f32, Contact)>,
}

impl Trace {
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.from, self.from + self.delta).grown(Vec3::splat(1e-4))
    }

    fn offer(&mut self, source: Source, time: f32, normal: Vec3, triangle: u32) {
        let passes = source.flags & COLLIDER_ONE_WAY != 0 && (normal.y <= 0.0 || time == 0.0);
        if !passes && self.first.as_ref().is_none_or(|(earlier, _)| time < *earlier) {
            self.first = Some((time, Contact::of_ray(self.from + self.delta * time, normal, source, triangle)));
        }
    }

    /// `groups` are the cache's, which lists none for what moves.
    pub fn shape(&mut self, shape: &Shape, placement: Placement, source: Source, groups: Option<&[u32]>) {
        let surface = match &shape.0 {
            Form::Surface(surface) => &**surface,
            Form::Primitive(primitive) => {
                if let Some((time, normal)) = placement.solid(*primitive).cast_ray(self.from, self.delta) {
                    self.offer(source, time, normal, NO_TRIANGLE);
                }
                return;
            }
        };
        let two_sided = source.flags & COLLIDER_ONE_SIDED == 0 && !surface.is_solid();
        let (within, leaves) = (Boxes::splat(placement.box_in_shape(self.bounds())), placement.for_leaves());
        let near = |boxes: &Boxes| boxes.overlapping(&within);
        let mut test = |group: u32, lanes: u32| {
            surface.leaves(group, lanes, |leaf| {
                let mut triangles = leaves.triangles(leaf);
                if two_sided {
                    let away = triangles.normal.dot(Vectors::splat(self.delta)).simd_gt(Lanes::ZERO);
                    triangles.normal = triangles.normal.negated_where(away);
                }
                let times = triangles.ray_times(self.from, self.delta);
                for lane in lanes_in(times.simd_le(Lanes::ONE).to_bitmask()) {
                    self.offer(source, times.as_array()[lane], triangles.normal.get(lane), triangles.index[lane]);
                }
            });
        };
        match groups {
            Some(groups) => groups.iter().for_each(|&group| test(group, surface.leaves_where(group, near))),
            None => surface.groups_where(near, test),
        }
    }
}
