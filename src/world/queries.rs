//! Asking what is where.

use super::World;
use super::colliders::checked_pose;
use crate::geometry::{BodyParts, Capsule, Compound};
use crate::math::{Aabb, Frame, WorldBox};
use crate::record::*;
use crate::scene::Query;
use glam::Mat3;

impl World {
    /// The first surface on a ray. From inside a solid, that solid at distance 0, with `HIT_OVERLAP`.
    pub fn cast_ray(&mut self, origin: Position, displacement: Vec3, filter: &QueryFilter) -> Result<Option<Hit>> {
        check::position("origin", origin)?;
        self.cast_capsule(origin, origin, 0.0, displacement, filter)
    }

    /// The first surface that a moving sphere touches. What it overlaps at the start is hit at distance 0.
    pub fn cast_sphere(
        &mut self,
        centre: Position,
        radius: f32,
        displacement: Vec3,
        filter: &QueryFilter,
    ) -> Result<Option<Hit>> {
        check::position("centre", centre)?;
        self.cast_capsule(centre, centre, radius, displacement, filter)
    }

    /// The same for a capsule whose axis runs from `a` to `b`.
    pub fn cast_capsule(
        &mut self,
        a: Position,
        b: Position,
        radius: f32,
        displacement: Vec3,
        filter: &QueryFilter,
    ) -> Result<Option<Hit>> {
        let displacement = check::vector("displacement", displacement, LIMITS.length)?;
        Ok(self.query(a, b, radius, filter)?.cast(&self.scene, displacement, &mut self.scratch.workspace))
    }

    /// Visits the deepest overlap of a sphere with each collider, then with each character, in key order.
    pub fn overlap_sphere(
        &mut self,
        centre: Position,
        radius: f32,
        filter: &QueryFilter,
        visit: impl FnMut(Hit),
    ) -> Result<()> {
        check::position("centre", centre)?;
        self.overlap_capsule(centre, centre, radius, filter, visit)
    }

    /// The same for a capsule whose axis runs from `a` to `b`.
    pub fn overlap_capsule(
        &mut self,
        a: Position,
        b: Position,
        radius: f32,
        filter: &QueryFilter,
        visit: impl FnMut(Hit),
    ) -> Result<()> {
        self.query(a, b, radius, filter)?.overlaps(&self.scene, &mut self.scratch.workspace, visit);
        Ok(())
    }

    /// Visits where a ray first hits each collider and character, nearest first, and then in key order.
    pub fn cast_ray_all(
        &mut self,
        origin: Position,
        displacement: Vec3,
        filter: &QueryFilter,
        visit: impl FnMut(Hit),
    ) -> Result<()> {
        check::position("origin", origin)?;
        let query = self.query(origin, origin, 0.0, filter)?;
        self.cast_all(&query, displacement, visit)
    }

    /// The first surface that a shape touches as it moves from a pose. What it overlaps there is hit at distance 0.
    pub fn cast_shape(
        &mut self,
        shape: &Compound,
        pose: &Pose,
        displacement: Vec3,
        filter: &QueryFilter,
    ) -> Result<Option<Hit>> {
        let displacement = check::vector("displacement", displacement, LIMITS.length)?;
        self.with_shape(shape, pose, filter, |world, query| {
            Ok(query.cast(&world.scene, displacement, &mut world.scratch.workspace))
        })
    }

    /// As [`World::cast_ray_all`], for a shape.
    pub fn cast_shape_all(
        &mut self,
        shape: &Compound,
        pose: &Pose,
        displacement: Vec3,
        filter: &QueryFilter,
        visit: impl FnMut(Hit),
    ) -> Result<()> {
        self.with_shape(shape, pose, filter, |world, query| world.cast_all(query, displacement, visit))
    }

    /// As [`World::overlap_sphere`], for a shape in a pose.
    pub fn overlap_shape(
        &mut self,
        shape: &Compound,
        pose: &Pose,
        filter: &QueryFilter,
        visit: impl FnMut(Hit),
    ) -> Result<()> {
        self.with_shape(shape, pose, filter, |world, query| {
            query.overlaps(&world.scene, &mut world.scratch.workspace, visit);
            Ok(())
        })
    }

    fn cast_all(&mut self, query: &Query, displacement: Vec3, mut visit: impl FnMut(Hit)) -> Result<()> {
        let (displacement, mut hits) = (check::vector("displacement", displacement, LIMITS.length)?, Vec::new());
        let most = self.scene.colliders.roster().len() + self.scene.proxies.roster.len();
        room::ask("the hits of a cast", 3 * most, size_of::<(u32, Hit)>())?;
        query.cast_all(&self.scene, displacement, &mut self.scratch.workspace, &mut hits);
        hits.into_iter().for_each(|(_, hit)| visit(hit));
        Ok(())
    }

    fn with_shape<T>(
        &mut self,
        shape: &Compound,
        pose: &Pose,
        filter: &QueryFilter,
        ask: impl FnOnce(&mut Self, &Query) -> Result<T>,
    ) -> Result<T> {
        let (pose, filter) = (checked_pose(pose, |field| &field[1..])?, self.prepare_query(filter)?);
        let parts: BodyParts = shape.placed(Mat3::from_quat(pose.rotation), glam::DVec3::ZERO, 0.0).collect();
        ask(
            self,
            &Query {
                frame: Frame::new(pose.position, glam::Vec3::Y),
                capsule: Capsule::default(),
                parts: &parts,
                filter,
            },
        )
    }

    fn query(&mut self, a: Position, b: Position, radius: f32, filter: &QueryFilter) -> Result<Query<'static>> {
        let (a, b) = (check::position("a", a)?, check::position("b", b)?);
        let radius = check::up_to("radius", radius, 0.0, LIMITS.length)?;
        let length = check::up_to("the distance from a to b", a.distance(b) as f32, 0.0, LIMITS.length)?;
        let (axis, filter) = ((b - a).normalize_or(glam::DVec3::Y).as_vec3(), self.prepare_query(filter)?);
        Ok(Query { frame: Frame::new(a, axis), capsule: Capsule { radius, length }, parts: &[], filter })
    }

    /// Returns the filter to use.
    fn prepare_query(&mut self, filter: &QueryFilter) -> Result<QueryFilter> {
        check::flags(
            "filter.flags",
            filter.flags,
            QUERY_SKIP_COLLIDERS | QUERY_SKIP_CHARACTERS | QUERY_TRIGGERS | QUERY_BOUNDS,
        )?;
        self.scene.make_room(self.scratch.workspace.crowd_buffers().0)?;
        let mut filter = *filter;
        if filter.mask & self.in_use.layers == 0 {
            filter.flags |= QUERY_SKIP_CHARACTERS;
        } else if filter.flags & QUERY_SKIP_CHARACTERS == 0 {
            self.refresh_proxies();
        }
        Ok(filter)
    }

    /// Visits the outlines of the enabled colliders, as the library sees them, within `radius` of `centre` along
    /// each axis. A primitive that reaches into that box is drawn whole.
    pub fn collider_lines(&self, centre: Position, radius: f32, mut visit: impl FnMut(DebugLine)) -> Result<()> {
        let centre = check::position("centre", centre)?;
        let half = glam::Vec3::splat(check::up_to("radius", radius, 0.0, LIMITS.length)?);
        let region = WorldBox::at(centre, Aabb::around(glam::Vec3::ZERO, half));
        let mut found = Vec::new();
        self.scene.make_room(&mut found)?;
        self.scene.colliders.near(&region, |placed| placed.bounds.overlaps(&region), &mut found);
        for placed in found.into_iter().map(|(_, slot)| self.scene.colliders.at(slot)) {
            let (origin, axes) = (placed.transform.position, placed.transform.axes.unwrap_or(Mat3::IDENTITY));
            let near = Aabb::around((centre - origin).as_vec3(), half).transformed(&axes.transpose());
            placed.shape.outline(placed.transform.scale, near, &mut |from, to| {
                let [from, to] = [from, to].map(|end| Position::of(origin + (axes * end).as_dvec3()));
                visit(DebugLine { from, to, collider: Collider { id: placed.id } });
            });
        }
        Ok(())
    }
}
