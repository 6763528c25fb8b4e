//! Asking what is where.

use super::World;
use crate::geometry::Capsule;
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

    fn query(&mut self, a: Position, b: Position, radius: f32, filter: &QueryFilter) -> Result<Query> {
        let (a, b) = (check::position("a", a)?, check::position("b", b)?);
        let radius = check::up_to("radius", radius, 0.0, LIMITS.length)?;
        let length = check::up_to("the distance from a to b", a.distance(b) as f32, 0.0, LIMITS.length)?;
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
        let axis = (b - a).normalize_or(glam::DVec3::Y).as_vec3();
        Ok(Query { frame: Frame::new(a, axis), capsule: Capsule { radius, length }, filter })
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
