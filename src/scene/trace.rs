//! Short rays against the colliders in a character's cache. They need nothing gathered, so the patch stays small.

use crate::geometry::{Contact, Form, Placement, Shape, Source, Surface, Triangles};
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
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.from, self.from + self.delta).grown(Vec3::splat(1e-4))
    }

    fn offer(&mut self, source: Source, time: f32, normal: Vec3, triangle: u32) {
        let passes = source.flags & COLLIDER_ONE_WAY != 0 && (normal.y <= 0.0 || time == 0.0);
        if !passes && self.first.as_ref().is_none_or(|(earlier, _)| time < *earlier) {
            self.first = Some((time, Contact::of_ray(self.from + self.delta * time, normal, source, triangle)));
        }
    }

    /// Casts each at a shape. `groups` are the cache's, which lists none for what moves.
    #[inline(always)]
    pub fn shape(traces: &mut [Self], shape: &Shape, placement: &Placement, source: Source, groups: Option<&[u32]>) {
        match &shape.0 {
            Form::Surface(surface) => traces.iter_mut().for_each(|it| it.surface(surface, placement, source, groups)),
            Form::Primitive(primitive) => {
                let solid = placement.solid(*primitive);
                for trace in traces {
                    if let Some((time, normal)) = solid.cast_ray(trace.from, trace.delta) {
                        trace.offer(source, time, normal, NO_TRIANGLE);
                    }
                }
            }
        }
    }

    fn surface(&mut self, surface: &Surface, placement: &Placement, source: Source, groups: Option<&[u32]>) {
        let two_sided = source.flags & COLLIDER_ONE_SIDED == 0 && !surface.is_solid();
        let (within, leaves) = (Boxes::splat(placement.box_in_shape(self.bounds())), placement.for_leaves());
        let near = |boxes: &Boxes| boxes.overlapping(&within);
        let mut test = |leaf: &Triangles| {
            let mut triangles = leaves.triangles(leaf);
            if two_sided {
                let away = triangles.normal.dot(Vectors::splat(self.delta)).simd_gt(Lanes::ZERO);
                triangles.normal = triangles.normal.negated_where(away);
            }
            let times = triangles.ray_times(self.from, self.delta);
            for lane in lanes_in(times.simd_le(Lanes::ONE).to_bitmask()) {
                self.offer(source, times.as_array()[lane], triangles.normal.get(lane), triangles.index[lane]);
            }
        };
        match groups {
            Some(groups) => _ = surface.leaves_among(groups, near, test),
            None => surface.groups_where(near, |group, lanes| surface.leaves(group, lanes, &mut test)),
        }
    }
}
