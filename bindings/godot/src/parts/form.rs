//! A Shape3D's kind and sizes, as a value that is cheap to read and to compare.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D, HeightMapShape3D,
    SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;
use std::f32::consts::TAU;

/// Corners that stand for a circle in a hull. Its sides are within 2% of the radius.
const SIDES: i32 = 16;

/// A shape as its own class. Casting is too slow for every move.
pub enum TypedShape {
    Capsule(Gd<CapsuleShape3D>),
    Sphere(Gd<SphereShape3D>),
    Cylinder(Gd<CylinderShape3D>),
    Box(Gd<BoxShape3D>),
    Hull(Gd<ConvexPolygonShape3D>),
    Mesh(Gd<ConcavePolygonShape3D>),
    Heights(Gd<HeightMapShape3D>),
    Ray(Gd<SeparationRayShape3D>),
}

#[derive(Clone, PartialEq)]
pub enum Form {
    /// A sphere is one too.
    Capsule {
        radius: f32,
        height: f32,
    },
    Cylinder {
        radius: f32,
        height: f32,
    },
    Box(Vector3),
    Hull(Points),
    Concave(Points),
    Ray(f32),
}

#[derive(Clone)]
pub struct Points(PackedVector3Array);

impl PartialEq for Points {
    /// Arrays are copied on write, so an unchanged address means unchanged contents.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0.as_slice(), other.0.as_slice()) || self.0 == other.0
    }
}

impl TypedShape {
    /// Gives nothing for a world boundary, which cannot move.
    pub fn of(shape: Gd<Shape3D>) -> Option<Self> {
        godot::classes::match_class! { shape,
            capsule @ CapsuleShape3D => Some(Self::Capsule(capsule)),
            cuboid @ BoxShape3D => Some(Self::Box(cuboid)),
            sphere @ SphereShape3D => Some(Self::Sphere(sphere)),
            cylinder @ CylinderShape3D => Some(Self::Cylinder(cylinder)),
            hull @ ConvexPolygonShape3D => Some(Self::Hull(hull)),
            mesh @ ConcavePolygonShape3D => Some(Self::Mesh(mesh)),
            map @ HeightMapShape3D => Some(Self::Heights(map)),
            ray @ SeparationRayShape3D => Some(Self::Ray(ray)),
            _ => None,
        }
    }

    /// Gives nothing if it has no points.
    pub fn form(&self) -> Option<Form> {
        let some = |points: PackedVector3Array| (!points.is_empty()).then_some(Points(points));
        Some(match self {
            Self::Capsule(it) => Form::Capsule { radius: it.get_radius(), height: it.get_height() },
            Self::Sphere(it) => Form::Capsule { radius: it.get_radius(), height: 2.0 * it.get_radius() },
            Self::Cylinder(it) => Form::Cylinder { radius: it.get_radius(), height: it.get_height() },
            Self::Box(it) => Form::Box(it.get_size()),
            Self::Hull(it) => Form::Hull(some(it.get_points())?),
            Self::Mesh(it) => Form::Concave(some(it.get_faces())?),
            Self::Heights(it) => Form::Concave(some(samples(it))?),
            Self::Ray(it) => Form::Ray(it.get_length()),
        })
    }
}

fn samples(map: &HeightMapShape3D) -> PackedVector3Array {
    let (width, heights) = (map.get_map_width(), map.get_map_data());
    let middle = Vector3::new(width as f32 - 1.0, 0.0, map.get_map_depth() as f32 - 1.0) / 2.0;
    let solid = heights.as_slice().iter().zip(0..).filter(|(height, _)| height.abs() < f32::MAX);
    solid.map(|(&height, at)| Vector3::new((at % width) as f32, height, (at / width) as f32) - middle).collect()
}

impl Form {
    /// Points whose hull is the shape, or for a round one nearly so.
    pub fn points(&self) -> Vec<Vector3> {
        let angle = |side: i32| libm::sincosf(TAU * side as f32 / SIDES as f32);
        let rings = |radius: f32, y: f32| {
            (0..SIDES).map(angle).flat_map(move |(x, z)| [y, -y].map(|y| Vector3::new(x * radius, y, z * radius)))
        };
        match *self {
            Self::Capsule { radius, height } => (0..=SIDES / 4)
                .map(angle)
                .flat_map(|(out, down)| rings(radius * out, height / 2.0 - radius * (1.0 - down)))
                .collect(),
            Self::Cylinder { radius, height } => rings(radius, height / 2.0).collect(),
            Self::Box(size) => (0..8)
                .map(|corner| {
                    Vector3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 })) * size
                })
                .collect(),
            Self::Hull(ref points) | Self::Concave(ref points) => points.0.to_vec(),
            Self::Ray(length) => vec![Vector3::ZERO, Vector3::BACK * length],
        }
    }
}
