//! Casts and overlap tests. Each first mirrors the region that it covers, so it works anywhere in the level.

use super::FootholdWorld;
use crate::convert::{hit_dictionary, position, user_data, vec3, vector};
use crate::mirror::Region;
use crate::parts::{Parts, Piece, ShapeList, TransformList};
use crate::space::Space;
use foothold::{Compound, Hit, Pose, QUERY_SKIP_COLLIDERS, QUERY_TRIGGERS, Quat, QueryFilter, Result, World};
use godot::prelude::*;

const ALL_LAYERS: u32 = u32::MAX;

/// A capsule from `a` to `b` that is swept by `motion`, and what it may find.
#[derive(Default)]
struct Query {
    a: Vector3,
    b: Vector3,
    radius: f32,
    motion: Vector3,
    mask: u32,
    flags: u32,
    exclude_id: i64,
}

#[godot_api(secondary)]
impl FootholdWorld {
    /// The first thing on the way from `from` by `motion`, or an empty dictionary. A hit has `position`, `normal`,
    /// `distance`, `collider` (the node), `face_index`, and the flags `floor`, `wall`, `ceiling` and `overlap`.
    /// `part` says which of a Foothold character's enabled shapes was met, and `own_part` which of the query's met it.
    ///
    /// `flags` takes the `QUERY_` constants. `exclude_id` is the instance id of a Foothold character, or of a body
    /// with one shape.
    #[func]
    fn cast_ray(
        &self,
        from: Vector3,
        motion: Vector3,
        #[opt(default = ALL_LAYERS)] mask: u32,
        #[opt(default = 0)] flags: u32,
        #[opt(default = 0)] exclude_id: i64,
    ) -> VarDictionary {
        let query = Query { a: from, b: from, radius: 0.0, motion, mask, flags, exclude_id };
        self.cast(&query, |world, filter| world.cast_ray(position(from), vec3(motion), filter))
    }

    /// As `cast_ray()`, for a capsule whose axis runs from `a` to `b`. With `a` equal to `b` it is a sphere.
    #[func]
    #[allow(clippy::too_many_arguments)]
    fn cast_capsule(
        &self,
        a: Vector3,
        b: Vector3,
        radius: f32,
        motion: Vector3,
        #[opt(default = ALL_LAYERS)] mask: u32,
        #[opt(default = 0)] flags: u32,
        #[opt(default = 0)] exclude_id: i64,
    ) -> VarDictionary {
        let query = Query { a, b, radius, motion, mask, flags, exclude_id };
        self.cast(&query, |world, filter| world.cast_capsule(position(a), position(b), radius, vec3(motion), filter))
    }

    /// One hit for each shape or character that a capsule overlaps, with the depth as its `distance`.
    /// With `a` equal to `b` it is a sphere.
    #[func]
    fn overlap_capsule(
        &self,
        a: Vector3,
        b: Vector3,
        radius: f32,
        #[opt(default = ALL_LAYERS)] mask: u32,
        #[opt(default = 0)] flags: u32,
        #[opt(default = 0)] exclude_id: i64,
    ) -> Array<VarDictionary> {
        let query = Query { a, b, radius, motion: Vector3::ZERO, mask, flags, exclude_id };
        self.all(&query, |world, filter, visit| world.overlap_capsule(position(a), position(b), radius, filter, visit))
    }

    /// As `cast_ray()`, but gives the first hit on each shape and character on the way, nearest first.
    #[func]
    fn cast_ray_all(
        &self,
        from: Vector3,
        motion: Vector3,
        #[opt(default = ALL_LAYERS)] mask: u32,
        #[opt(default = 0)] flags: u32,
        #[opt(default = 0)] exclude_id: i64,
    ) -> Array<VarDictionary> {
        let query = Query { a: from, b: from, radius: 0.0, motion, mask, flags, exclude_id };
        self.all(&query, |world, filter, visit| world.cast_ray_all(position(from), vec3(motion), filter, visit))
    }

    /// As `cast_ray()`, for up to 16 convex shapes that move together from their global `transforms`.
    #[func]
    fn cast_shapes(
        &self,
        shapes: ShapeList,
        transforms: TransformList,
        motion: Vector3,
        #[opt(default = ALL_LAYERS)] mask: u32,
        #[opt(default = 0)] flags: u32,
        #[opt(default = 0)] exclude_id: i64,
    ) -> VarDictionary {
        let Some((shape, pose, still)) = self.place(&shapes, &transforms) else { return VarDictionary::new() };
        let query = Query { motion, mask, flags, exclude_id, ..still };
        self.cast(&query, |world, filter| world.cast_shape(&shape, &pose, vec3(motion), filter))
    }

    /// As `cast_shapes()`, but gives the first hit on each shape and character on the way, nearest first.
    #[func]
    fn cast_shapes_all(
        &self,
        shapes: ShapeList,
        transforms: TransformList,
        motion: Vector3,
        #[opt(default = ALL_LAYERS)] mask: u32,
        #[opt(default = 0)] flags: u32,
        #[opt(default = 0)] exclude_id: i64,
    ) -> Array<VarDictionary> {
        let Some((shape, pose, still)) = self.place(&shapes, &transforms) else { return Array::new() };
        let query = Query { motion, mask, flags, exclude_id, ..still };
        self.all(&query, |world, filter, visit| world.cast_shape_all(&shape, &pose, vec3(motion), filter, visit))
    }

    /// As `overlap_capsule()`, for up to 16 convex shapes at their global `transforms`.
    #[func]
    fn overlap_shapes(
        &self,
        shapes: ShapeList,
        transforms: TransformList,
        #[opt(default = ALL_LAYERS)] mask: u32,
        #[opt(default = 0)] flags: u32,
        #[opt(default = 0)] exclude_id: i64,
    ) -> Array<VarDictionary> {
        let Some((shape, pose, still)) = self.place(&shapes, &transforms) else { return Array::new() };
        let query = Query { mask, flags, exclude_id, ..still };
        self.all(&query, |world, filter, visit| world.overlap_shape(&shape, &pose, filter, visit))
    }
}

impl FootholdWorld {
    /// The shapes as one, about the first one's origin, and the sphere that holds them.
    fn place(&self, shapes: &ShapeList, transforms: &TransformList) -> Option<(Compound, Pose, Query)> {
        let origin = transforms.0.front().unwrap_or_default().origin;
        let pieces = Piece::list(shapes, transforms, Transform3D::new(Basis::IDENTITY, -origin));
        let shape = self.with(|space| {
            space.mirror.warn_of_hull(&self.to_gd().upcast(), &pieces);
            Ok(Parts::new(&pieces)?.compound)
        })?;
        // The core meets the one-sided triangles that face the middle of its bounds.
        let [low, high] = shape.bounds().map(vector);
        let middle = origin + (low + high) / 2.0;
        let sphere = Query { a: middle, b: middle, radius: low.distance_to(high) / 2.0, ..Query::default() };
        Some((shape, Pose::new(position(origin), Quat::new(0.0, 0.0, 0.0, 1.0)), sphere))
    }

    fn all(
        &self,
        query: &Query,
        ask: impl FnOnce(&mut World, &QueryFilter, &mut dyn FnMut(Hit)) -> Result<()>,
    ) -> Array<VarDictionary> {
        let mut hits = Array::new();
        self.with(|space| {
            query.run(space, |world, filter| ask(world, filter, &mut |hit| hits.push(&hit_dictionary(&hit))))
        });
        hits
    }

    fn cast(&self, query: &Query, cast: impl FnOnce(&mut World, &QueryFilter) -> Result<Option<Hit>>) -> VarDictionary {
        let hit = self.with(|space| query.run(space, cast));
        hit.flatten().map_or_else(VarDictionary::new, |hit| hit_dictionary(&hit))
    }
}

impl Query {
    fn run<T>(&self, space: &mut Space, ask: impl FnOnce(&mut World, &QueryFilter) -> T) -> T {
        let start = (self.a + self.b) / 2.0;
        let mask = if self.flags & QUERY_SKIP_COLLIDERS == 0 { self.mask } else { 0 };
        let way = Region::cast(start, self.motion, self.radius + self.a.distance_to(start), mask);
        space.prepare_query(&Region { areas: self.flags & QUERY_TRIGGERS != 0, ..way });
        let mut filter = QueryFilter::default();
        (filter.mask, filter.flags) = (self.mask.into(), self.flags);
        if let Some(id) = InstanceId::try_from_i64(self.exclude_id) {
            filter.ignored_character = space.character_of(id).unwrap_or_default();
            filter.ignored_collider = space.mirror.first_collider(user_data(id)).unwrap_or_default();
        }
        space.mirror.with_area_layers(&mut space.world, &space.mirror.areas_found(), |world| ask(world, &filter))
    }
}
