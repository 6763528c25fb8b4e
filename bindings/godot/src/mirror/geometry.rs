//! A shape's data as the physics server holds it, and the core shape that it becomes.

use super::heights::{Edit, heightfield};
use crate::convert::vec3;
use crate::transform::basis_with_y;
use foothold::{COLLIDER_ONE_SIDED, Error, Result, Shape, Vec3};
use godot::classes::physics_server_3d::{BodyMode, ShapeType};
use godot::classes::{PhysicsRayQueryParameters3D, PhysicsServer3D};
use godot::prelude::*;
use std::sync::OnceLock;

pub enum Geometry {
    Box(Vector3),
    Sphere(f32),
    Capsule(f32, f32),
    Cylinder(f32, f32),
    Boundary(Plane),
    Hull(PackedVector3Array),
    Mesh {
        faces: PackedVector3Array,
        two_sided: bool,
    },
    Heights {
        columns: u32,
        rows: u32,
        heights: PackedFloat32Array,
    },
    /// The reason that it has no counterpart.
    Unsupported(&'static str),
}

/// A core shape, and how it sits in the frame of the Godot shape.
#[derive(Clone)]
pub struct CoreShape {
    pub shape: Shape,
    pub offset: Transform3D,
    pub flags: u32,
}

/// Where a one-sided mesh is, and its largest triangle.
pub struct Front {
    pub bounds: Aabb,
    pub triangle: [Vector3; 3],
}

impl Geometry {
    pub fn read(server: &PhysicsServer3D, shape: Rid, kind: ShapeType) -> Self {
        match kind {
            ShapeType::SEPARATION_RAY => Self::Unsupported("a separation ray has no volume"),
            ShapeType::SOFT_BODY | ShapeType::CUSTOM => Self::Unsupported("its type is private to the physics engine"),
            kind => Self::parse(kind, &server.shape_get_data(shape))
                .unwrap_or(Self::Unsupported("the physics engine does not give its data")),
        }
    }

    fn parse(kind: ShapeType, data: &Variant) -> Option<Self> {
        fn field<T: FromGodot>(data: &Variant, name: &str) -> Option<T> {
            data.try_to::<VarDictionary>().ok()?.get(name)?.try_to().ok()
        }
        Some(match kind {
            ShapeType::BOX => Self::Box(data.try_to().ok()?),
            ShapeType::SPHERE => Self::Sphere(data.try_to().ok()?),
            ShapeType::CAPSULE => Self::Capsule(field(data, "radius")?, field(data, "height")?),
            ShapeType::CYLINDER => Self::Cylinder(field(data, "radius")?, field(data, "height")?),
            ShapeType::WORLD_BOUNDARY => Self::Boundary(data.try_to().ok()?),
            ShapeType::CONVEX_POLYGON => Self::Hull(data.try_to().ok()?),
            ShapeType::CONCAVE_POLYGON => {
                Self::Mesh { faces: field(data, "faces")?, two_sided: field(data, "backface_collision")? }
            }
            ShapeType::HEIGHTMAP => Self::Heights {
                columns: field(data, "width")?,
                rows: field(data, "depth")?,
                heights: field(data, "heights")?,
            },
            _ => return None,
        })
    }

    pub fn is_primitive(&self) -> bool {
        !matches!(self, Self::Hull(_) | Self::Mesh { .. } | Self::Heights { .. })
    }

    pub fn front(&self) -> Option<Front> {
        let Self::Mesh { faces, two_sided: false } = self else { return None };
        let size = |[a, b, c]: &[Vector3; 3]| (*b - *a).cross(*c - *a).length_squared();
        let triangle = *faces.as_slice().as_chunks().0.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?;
        let bounds =
            faces.as_slice().iter().fold(Aabb::new(triangle[0], Vector3::ZERO), |bounds, &at| bounds.expand(at));
        Some(Front { bounds, triangle })
    }

    /// Arrays are copied on write and these hold a reference, so an unchanged address means unchanged contents.
    pub fn is_same(&self, other: &Self) -> bool {
        let same_points = |a: &PackedVector3Array, b: &PackedVector3Array| shares_memory(a, b) || a == b;
        match (self, other) {
            (Self::Box(a), Self::Box(b)) => a == b,
            (Self::Sphere(a), Self::Sphere(b)) => a == b,
            (Self::Capsule(a, b), Self::Capsule(c, d)) | (Self::Cylinder(a, b), Self::Cylinder(c, d)) => {
                (a, b) == (c, d)
            }
            (Self::Boundary(a), Self::Boundary(b)) => a == b,
            (Self::Hull(a), Self::Hull(b)) => same_points(a, b),
            (Self::Mesh { faces: a, two_sided: c }, Self::Mesh { faces: b, two_sided: d }) => {
                c == d && same_points(a, b)
            }
            (Self::Heights { columns: c, heights: a, .. }, Self::Heights { columns: d, heights: b, .. }) => {
                let (a, b) = (a.as_slice(), b.as_slice());
                // By bits, because holes are NaN.
                c == d && (std::ptr::eq(a, b) || a.iter().map(|h| h.to_bits()).eq(b.iter().map(|h| h.to_bits())))
            }
            (Self::Unsupported(a), Self::Unsupported(b)) => a == b,
            _ => false,
        }
    }

    /// What turns one height map into another, if that can be done in place.
    pub fn edit_to(&self, new: &Self) -> Option<Edit> {
        let (Self::Heights { columns, heights: old, .. }, Self::Heights { columns: width, heights: new, .. }) =
            (self, new)
        else {
            return None;
        };
        (columns == width && old.len() == new.len()).then(|| Edit::between(old.as_slice(), new.as_slice(), *columns))?
    }

    /// Gives nothing for a shape that is empty in Godot too.
    pub fn build(&self, is_solid: bool) -> Result<Option<CoreShape>> {
        let mut offset = Transform3D::IDENTITY;
        let mut flags = 0;
        let shape = match self {
            Self::Hull(points) | Self::Mesh { faces: points, .. } if points.is_empty() => return Ok(None),
            Self::Box(half_extents) => Shape::cuboid(vec3(*half_extents))?,
            Self::Sphere(radius) => Shape::sphere(*radius)?,
            Self::Capsule(radius, height) => Shape::capsule(*radius, height.max(2.0 * radius))?,
            Self::Cylinder(radius, height) => Shape::cylinder(*radius, *height)?,
            Self::Boundary(plane) => {
                let length = plane.normal.length();
                let normal = plane.normal / length;
                let distance = if plane.d != 0.0 && engine_negates_boundaries() { -plane.d } else { plane.d };
                offset = Transform3D::new(basis_with_y(normal), normal * (distance / length));
                Shape::plane()
            }
            Self::Hull(points) => Shape::hull(&points_of(points))?,
            Self::Mesh { faces, two_sided } => {
                flags = if *two_sided { 0 } else { COLLIDER_ONE_SIDED };
                // Godot's front faces are clockwise.
                let indices: Vec<u32> =
                    (0..faces.len() as u32 / 3).flat_map(|i| [3 * i, 3 * i + 2, 3 * i + 1]).collect();
                Shape::mesh(&points_of(faces), &indices)?
            }
            Self::Heights { columns, rows, heights } => {
                offset.origin = Vector3::new(1.0 - *columns as f32, 0.0, 1.0 - *rows as f32) / 2.0;
                heightfield(*columns, *rows, heights.as_slice(), is_solid)?
            }
            Self::Unsupported(reason) => return Err(Error::InvalidArgument((*reason).into())),
        };
        Ok(Some(CoreShape { shape, offset, flags }))
    }
}

/// Godot 4.6's Jolt puts a world boundary at minus its distance. Characters must stand where other bodies do,
/// so the running engine is asked, once, in a space of its own.
fn engine_negates_boundaries() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    *ANSWER.get_or_init(|| {
        let mut server = PhysicsServer3D::singleton();
        let (space, body, shape) = (server.space_create(), server.body_create(), server.world_boundary_shape_create());
        server.shape_set_data(shape, &Plane::new(Vector3::UP, 1.0).to_variant());
        server.body_set_mode(body, BodyMode::STATIC);
        server.body_add_shape(body, shape);
        server.body_set_space(body, space);
        let to_origin = PhysicsRayQueryParameters3D::create(Vector3::UP * 2.0, Vector3::ZERO);
        let state = server.space_get_direct_state(space);
        let is_negated = state.is_some_and(|mut state| state.intersect_ray(to_origin.as_ref()).is_empty());
        [body, shape, space].into_iter().for_each(|rid| server.free_rid(rid));
        is_negated
    })
}

pub fn shares_memory(a: &PackedVector3Array, b: &PackedVector3Array) -> bool {
    std::ptr::eq(a.as_slice(), b.as_slice())
}

fn points_of(points: &PackedVector3Array) -> Vec<Vec3> {
    points.as_slice().iter().copied().map(vec3).collect()
}
