//! Fits the core's capsule to a body's collision shapes.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CharacterBody3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    PhysicsServer3D, SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;

/// Metres within which two places or sizes are the same. It is above the rounding in a node's transform.
pub const SAME_PLACE: f32 = 1e-4;
/// By how much another axis must beat Y, as a cosine or in metres, to be the capsule's. A tie must not flicker.
const AXIS_BIAS: f32 = 1e-4;
/// The ratio of width to height above which a shape is not upright. It lets a turned sphere pass despite rounding.
const WIDEST: f32 = 1.001;

/// Where a body is, and where that puts the core's capsule.
#[derive(Clone, Copy)]
pub struct Placement {
    pub origin: Vector3,
    /// From the origin to the lowest point of the capsule.
    pub to_feet: Vector3,
}

impl Placement {
    pub fn feet(&self) -> Vector3 {
        self.origin + self.to_feet
    }
}

/// A capsule in world space, the size of the body's shapes.
#[derive(Clone, Copy, Default)]
pub struct Capsule {
    /// From the body's origin to its centre.
    pub offset: Vector3,
    pub axis: Vector3,
    pub radius: f32,
    pub height: f32,
    pub has_flat_feet: bool,
    /// The shape owner that it comes from; the first, if there are several.
    pub owner: u32,
    /// The configuration warning, if it is not exactly the body's shape.
    pub warning: Option<&'static str>,
}

/// The room that a shape takes up, and whether its bottom is round or flat.
enum Extent {
    Round(Aabb),
    Flat(Aabb),
    /// A separation ray's tip.
    RayTip(Vector3),
}

/// The body's shapes as their own classes, by index. Fetching and casting them is too slow for every move.
#[derive(Default)]
pub struct ShapeCache(Vec<(Rid, Option<TypedShape>)>);

enum TypedShape {
    Capsule(Gd<CapsuleShape3D>),
    Sphere(Gd<SphereShape3D>),
    Cylinder(Gd<CylinderShape3D>),
    Box(Gd<BoxShape3D>),
    Hull(Gd<ConvexPolygonShape3D>),
    Mesh(Gd<ConcavePolygonShape3D>),
    Ray(Gd<SeparationRayShape3D>),
}

impl ShapeCache {
    pub fn update(&mut self, server: &PhysicsServer3D, body: &CharacterBody3D, rid: Rid) -> &Self {
        let current = (0..server.body_get_shape_count(rid)).map(|index| server.body_get_shape(rid, index));
        if !current.clone().eq(self.0.iter().map(|(shape, _)| *shape)) {
            self.0 = current.map(|shape| (shape, None)).collect();
            for owner in body.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
                for part in 0..body.shape_owner_get_shape_count(owner) {
                    if let Some((_, typed)) = self.0.get_mut(body.shape_owner_get_shape_index(owner, part) as usize) {
                        *typed = body.shape_owner_get_shape(owner, part).and_then(TypedShape::of);
                    }
                }
            }
        }
        self
    }
}

impl Capsule {
    /// Gives nothing if the body has no enabled shape. With no `up`, the capsule lies along the longest side.
    pub fn fit(body: &CharacterBody3D, shapes: &ShapeCache, basis: Basis, up: Option<Vector3>) -> Option<Self> {
        let mut parts = shapes.0.iter().zip(0..).filter_map(|((_, shape), index)| {
            let extent = shape.as_ref()?.extent()?;
            let owner = body.shape_find_owner(index);
            (!body.is_shape_owner_disabled(owner)).then(|| (owner, body.shape_owner_get_transform(owner), extent))
        });
        let first = parts.next()?;
        let owner = first.0;
        let frame = Transform3D::new(basis, Vector3::ZERO);
        let rest: Vec<_> = parts.collect();
        if rest.is_empty() {
            let (bounds, has_flat_feet) = match first.2 {
                Extent::Round(bounds) => (bounds, false),
                Extent::Flat(bounds) => (bounds, true),
                Extent::RayTip(_) => return None,
            };
            let mut capsule = Self { owner, has_flat_feet, ..Self::within(bounds, frame * first.1, up) };
            if has_flat_feet {
                capsule.warning =
                    Some("Its shape is not a capsule or a sphere, so it moves as the nearest capsule, with flat feet.");
            }
            return Some(capsule);
        }

        let parts = || std::iter::once(&first).chain(&rest);
        let solids = parts().filter_map(|(_, transform, extent)| match extent {
            Extent::Round(bounds) | Extent::Flat(bounds) => Some(*transform * *bounds),
            Extent::RayTip(_) => None,
        });
        let mut bounds = solids.reduce(Aabb::merge)?;
        for (_, transform, extent) in parts() {
            if let Extent::RayTip(tip) = extent {
                bounds = bounds.expand(Vector3 { y: (*transform * *tip).y, ..bounds.center() });
            }
        }
        Some(Self {
            owner,
            has_flat_feet: parts().any(|(_, _, extent)| matches!(extent, Extent::Flat(_))),
            warning: Some("It has several shapes, and moves as one capsule of their overall size."),
            ..Self::within(bounds, frame, up)
        })
    }

    /// The capsule that best fills `bounds`, which is in the space of `frame`.
    fn within(bounds: Aabb, frame: Transform3D, up: Option<Vector3>) -> Self {
        let columns = frame.basis.to_cols();
        let sizes = [0, 1, 2].map(|i| columns[i].length() * bounds.size.to_array()[i]);
        let merit = |i: usize| up.map_or(sizes[i], |up| columns[i].normalized_or_zero().dot(up).abs());
        let long = [0, 2].into_iter().fold(1, |best, i| if merit(i) > merit(best) + AXIS_BIAS { i } else { best });
        let (height, width) = (sizes[long], (sizes[(long + 1) % 3] + sizes[(long + 2) % 3]) / 2.0);
        Self {
            offset: frame * bounds.center(),
            axis: up.or_else(|| columns[long].try_normalized()).unwrap_or(Vector3::UP),
            radius: width.min(height) / 2.0,
            height,
            warning: (width > height * WIDEST)
                .then_some("Its shape does not stand along up_direction, so it moves as the nearest upright capsule."),
            ..Self::default()
        }
    }
}

impl TypedShape {
    fn of(shape: Gd<Shape3D>) -> Option<Self> {
        godot::classes::match_class! { shape,
            capsule @ CapsuleShape3D => Some(Self::Capsule(capsule)),
            sphere @ SphereShape3D => Some(Self::Sphere(sphere)),
            cylinder @ CylinderShape3D => Some(Self::Cylinder(cylinder)),
            cuboid @ BoxShape3D => Some(Self::Box(cuboid)),
            hull @ ConvexPolygonShape3D => Some(Self::Hull(hull)),
            mesh @ ConcavePolygonShape3D => Some(Self::Mesh(mesh)),
            ray @ SeparationRayShape3D => Some(Self::Ray(ray)),
            _ => None,
        }
    }

    fn extent(&self) -> Option<Extent> {
        let centred = |size: Vector3| Aabb::new(-size / 2.0, size);
        let upright = |radius: f32, height: f32| centred(Vector3::new(2.0 * radius, height, 2.0 * radius));
        let around = |points: PackedVector3Array| {
            points.as_slice().iter().map(|&point| Aabb::new(point, Vector3::ZERO)).reduce(Aabb::merge)
        };
        Some(match self {
            Self::Capsule(capsule) => Extent::Round(upright(capsule.get_radius(), capsule.get_height())),
            Self::Sphere(sphere) => Extent::Round(centred(Vector3::splat(2.0 * sphere.get_radius()))),
            Self::Cylinder(cylinder) => Extent::Flat(upright(cylinder.get_radius(), cylinder.get_height())),
            Self::Box(cuboid) => Extent::Flat(centred(cuboid.get_size())),
            Self::Hull(hull) => Extent::Flat(around(hull.get_points())?),
            Self::Mesh(mesh) => Extent::Flat(around(mesh.get_faces())?),
            Self::Ray(ray) => Extent::RayTip(Vector3::BACK * ray.get_length()),
        })
    }
}
