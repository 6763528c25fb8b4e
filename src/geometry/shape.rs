//! The shapes that colliders have, checked as they are made.

use super::Surface;
use super::heightfield::Heightfield;
use super::hull::convex_hull;
use super::mesh::Mesh;
use crate::math::Aabb;
use crate::record::{
    self, Error, HEIGHTFIELD_FLIP_DIAGONAL, HEIGHTFIELD_SOLID, HeightfieldDesc, LIMITS, Result, check, room,
};
use glam::{UVec2, Vec3};
use std::sync::Arc;

/// Metres between a heightfield's samples. It keeps a cell's triangles from being lost to rounding.
const MIN_SPACING: f32 = 1e-4;
/// How far a solid heightfield goes down, in its own units.
pub(super) const SOLID_DEPTH: f32 = 1000.0;

/// A collider's shape. Clones share their triangles, so one mesh can serve many colliders and worlds.
#[derive(Clone, Debug)]
pub struct Shape(pub(crate) Form);

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Primitive(Primitive),
    Surface(Arc<Surface>),
}

/// Centred on the origin and, where it has an axis, along Y.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Primitive {
    Cuboid { half: Vec3 },
    Sphere { radius: f32 },
    Capsule { radius: f32, half_height: f32 },
    Cylinder { radius: f32, half_height: f32 },
    Plane,
}

impl Shape {
    /// A box. A half extent may be zero.
    pub fn cuboid(half_extents: record::Vec3) -> Result<Self> {
        let half = check::vector("half_extents", half_extents, LIMITS.length)?;
        if half.min_element() < 0.0 {
            return Err(check::invalid("half_extents", half.to_array(), "at least 0"));
        }
        Ok(Self(Form::Primitive(Primitive::Cuboid { half: half.abs() })))
    }

    /// About what its triangles or heights take.
    pub(crate) fn bytes_in_memory(&self) -> usize {
        let Form::Surface(surface) = &self.0 else { return 0 };
        size_of::<Surface>()
            + match &**surface {
                Surface::Hull(mesh) | Surface::Mesh(mesh) => size_of_val(&mesh.leaves[..]) * 5 / 4,
                Surface::Heightfield(field) => field.desc.columns as usize * field.desc.rows as usize * 8,
            }
    }

    /// A sphere.
    pub fn sphere(radius: f32) -> Result<Self> {
        Ok(Self(Form::Primitive(Primitive::Sphere { radius: size("radius", radius)? })))
    }

    /// A capsule along Y. Its height includes its caps; one shorter than its width is a sphere.
    pub fn capsule(radius: f32, height: f32) -> Result<Self> {
        let (radius, half_height) = (size("radius", radius)?, size("height", height)? / 2.0);
        Ok(Self(Form::Primitive(Primitive::Capsule { radius, half_height })))
    }

    /// A cylinder along Y.
    pub fn cylinder(radius: f32, height: f32) -> Result<Self> {
        let (radius, half_height) = (size("radius", radius)?, size("height", height)? / 2.0);
        Ok(Self(Form::Primitive(Primitive::Cylinder { radius, half_height })))
    }

    /// Endless ground, solid below its own y = 0.
    pub fn plane() -> Self {
        Self(Form::Primitive(Primitive::Plane))
    }

    /// The solid convex hull of some points, which may lie in one plane but not on one line.
    pub fn hull(points: &[record::Vec3]) -> Result<Self> {
        check::count("point_count", points.len(), LIMITS.hull_points)?;
        check_points("points", points)?;
        room::ask(format_args!("the hull of {} points", points.len()), points.len(), 2048)?;
        let points: Vec<Vec3> = points.iter().map(|point| point.glam()).collect();
        let faces = convex_hull(&points).ok_or_else(|| {
            Error::InvalidArgument(format!(
                "points: all {} lie on one line; a hull needs three that do not",
                points.len()
            ))
        })?;
        let hull = Mesh::new(faces.len(), |face| faces[face])?.unnumbered();
        if hull.leaves.is_empty() {
            return Err(Error::InvalidArgument("points: they are too close together to span an area".into()));
        }
        Ok(Self::of(Surface::Hull(hull)))
    }

    /// A triangle mesh, with three indices to a triangle. It has no inside, and need not be welded or clean.
    pub fn mesh(vertices: &[record::Vec3], indices: &[u32]) -> Result<Self> {
        check::count("vertex_count", vertices.len(), LIMITS.triangles)?;
        check::count("index_count", indices.len(), 3 * LIMITS.triangles)?;
        let (triangles, []) = indices.as_chunks::<3>() else {
            return Err(check::invalid("index_count", indices.len(), "a multiple of 3"));
        };
        check_points("vertices", vertices)?;
        if let Some(at) = indices.iter().position(|&index| index as usize >= vertices.len()) {
            let allowed = format_args!("less than vertex_count, {}", vertices.len());
            return Err(check::invalid(format_args!("indices[{at}]"), indices[at], allowed));
        }
        let corners = |triangle: usize| triangles[triangle].map(|index| vertices[index as usize].glam());
        Ok(Self::of(Surface::Mesh(Mesh::new(triangles.len(), corners)?)))
    }

    /// A grid of heights, row by row. `holes` is empty, or has for each cell, row by row, 0 or a `HOLE_` value.
    pub fn heightfield(desc: &HeightfieldDesc, heights: &[f32], holes: &[u8]) -> Result<Self> {
        check::flags("flags", desc.flags, HEIGHTFIELD_FLIP_DIAGONAL | HEIGHTFIELD_SOLID)?;
        let sides =
            [("columns", desc.columns, "spacing_x", desc.spacing_x), ("rows", desc.rows, "spacing_z", desc.spacing_z)];
        for (side, samples, spacing_field, spacing) in sides {
            check::count(side, samples as usize, LIMITS.heightfield_side)?;
            if samples < 2 {
                return Err(check::invalid(side, samples, "at least 2"));
            }
            check::up_to(spacing_field, spacing, MIN_SPACING, LIMITS.length / samples as f32)?;
        }
        let (samples, cells) = (desc.columns * desc.rows, (desc.columns - 1) * (desc.rows - 1));
        if heights.len() != samples as usize {
            return Err(check::invalid("height_count", heights.len(), format_args!("columns * rows, {samples}")));
        }
        if !holes.is_empty() && holes.len() != cells as usize {
            return Err(check::invalid(
                "hole_count",
                holes.len(),
                format_args!("0 or (columns - 1) * (rows - 1), {cells}"),
            ));
        }
        if let Some(at) = holes.iter().position(|&hole| hole > record::HOLE_HIGH_TRIANGLE) {
            return Err(check::invalid(format_args!("holes[{at}]"), holes[at], "0 or one of the HOLE_ values"));
        }
        check_heights(heights, LIMITS.length)?;
        room::ask(format_args!("{samples} heights"), heights.len(), 8)?;
        Ok(Self::of(Surface::Heightfield(Heightfield::new(*desc, heights, holes))))
    }

    /// Checks a rewrite of a heightfield whose heights are scaled by this.
    pub(crate) fn check_rewrite(&self, first: UVec2, size: UVec2, heights: &[f32], scale: f32) -> Result<()> {
        let none = || Error::InvalidArgument("collider is not a heightfield".into());
        let field = self.as_heightfield().ok_or_else(none)?;
        let sides = [("column", field.desc.columns, first.x, size.x), ("row", field.desc.rows, first.y, size.y)];
        for (side, all, first, count) in sides {
            if first >= all {
                return Err(check::invalid(side, first, format_args!("less than the heightfield's {side}s, {all}")));
            } else if !(1..=all - first).contains(&count) {
                return Err(check::invalid(format_args!("{side}s"), count, format_args!("from 1 to {}", all - first)));
            }
        }
        if heights.len() != size.element_product() as usize {
            return Err(check::invalid(
                "height_count",
                heights.len(),
                format_args!("columns * rows, {}", size.element_product()),
            ));
        }
        check_heights(heights, LIMITS.length / scale.abs().max(1.0))?;
        room::ask(format_args!("{} heights", heights.len()), field.bytes_to_rewrite(size), 1)
    }

    /// Rewrites a region that has been checked. Those that shared the shape keep it as it was.
    /// Returns the box, before scaling, round the cells as they were and as they are.
    pub(crate) fn set_heights(&mut self, first: UVec2, size: UVec2, heights: &[f32]) -> Aabb {
        let Form::Surface(surface) = &mut self.0 else { return Aabb::EMPTY };
        let Surface::Heightfield(field) = Arc::make_mut(surface) else { return Aabb::EMPTY };
        let before = field.tree.bounds();
        field.set_heights(first, size, heights);
        let (all, last) = (before.union(field.tree.bounds()), UVec2::new(field.desc.columns, field.desc.rows) - 1);
        let [low, high] = [first.saturating_sub(UVec2::ONE), (first + size).min(last)].map(|it| field.vertex(it));
        Aabb { min: low.with_y(all.min.y), max: high.with_y(all.max.y) }
    }

    pub(crate) fn as_heightfield(&self) -> Option<&Heightfield> {
        let Form::Surface(surface) = &self.0 else { return None };
        if let Surface::Heightfield(field) = &**surface { Some(field) } else { None }
    }

    /// How far it is solid below its bounds, before scaling.
    pub(crate) fn depth(&self) -> f32 {
        if self.as_heightfield().is_some_and(|field| field.desc.flags & HEIGHTFIELD_SOLID != 0) {
            SOLID_DEPTH
        } else {
            0.0
        }
    }

    pub(super) fn of(surface: Surface) -> Self {
        Self(Form::Surface(Arc::new(surface)))
    }

    /// Its box along its own axes, after scaling. A plane has none.
    pub(crate) fn bounds(&self, scale: Vec3) -> Option<Aabb> {
        let half = match &self.0 {
            Form::Surface(surface) => {
                let unscaled = surface.bounds();
                return Some(Aabb::spanning(unscaled.min * scale, unscaled.max * scale));
            }
            Form::Primitive(primitive) => match primitive.scaled(scale) {
                Primitive::Cuboid { half } => half,
                Primitive::Sphere { radius } => Vec3::splat(radius),
                Primitive::Capsule { radius, half_height } | Primitive::Cylinder { radius, half_height } => {
                    Vec3::new(radius, half_height, radius)
                }
                Primitive::Plane => return None,
            },
        };
        Some(Aabb::around(Vec3::ZERO, half))
    }
}

impl Primitive {
    /// Round shapes stay round: a radius takes the largest factor across it.
    #[inline(always)]
    pub fn scaled(self, scale: Vec3) -> Self {
        let scale = scale.abs();
        let across = crate::math::max(scale.x, scale.z);
        match self {
            Self::Cuboid { half } => Self::Cuboid { half: half * scale },
            Self::Sphere { radius } => Self::Sphere { radius: radius * scale.max_element() },
            Self::Capsule { radius, half_height } => {
                Self::Capsule { radius: radius * across, half_height: (half_height * scale.y).max(radius * across) }
            }
            Self::Cylinder { radius, half_height } => {
                Self::Cylinder { radius: radius * across, half_height: half_height * scale.y }
            }
            Self::Plane => self,
        }
    }
}

/// Checks a radius or a height, and makes a negative zero positive, since parry panics at one.
fn size(field: &str, value: f32) -> Result<f32> {
    check::up_to(field, value, 0.0, LIMITS.length).map(f32::abs)
}

fn check_heights(heights: &[f32], limit: f32) -> Result<()> {
    let check = |(at, &height)| check::up_to(format_args!("heights[{at}]"), height, -limit, limit).map(drop);
    heights.iter().enumerate().try_for_each(check)
}

fn check_points(field: &str, points: &[record::Vec3]) -> Result<()> {
    let check = |(at, &point)| check::vector(format_args!("{field}[{at}]"), point, LIMITS.length).map(drop);
    points.iter().enumerate().try_for_each(check)
}
