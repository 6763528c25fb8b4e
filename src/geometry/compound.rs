//! The shapes that characters and queries have: a few convex parts.

use super::{BodyPart, Convex, Form, Geometry, Primitive, Shape, Solid, Transform};
use crate::math::{Aabb, max, min};
use crate::record::{self, Error, LIMITS, Part, Result, check};
use crate::stored::{self, FINITE, Flag, Form as _, Kind, List, Name, Pair, Read, Reader, Real, Writer, stored};
use glam::{DVec3, Mat3, Quat, Vec3};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// Metres: the least of any size of a part.
const THINNEST: f32 = 1e-3;

/// The shape of a character or a query: from 1 to 16 convex parts. Clones share them.
#[derive(Clone, Debug)]
pub struct Compound(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    children: Vec<Child>,
    bounds: Aabb,
    digest: u64,
}

/// One part of a compound.
#[derive(Clone, Debug)]
pub(crate) struct Child {
    pub shape: Shape,
    /// Of its middle, or a hull's origin.
    position: Vec3,
    rotation: Quat,
    is_stilt: bool,
    /// Metres from the compound's Y axis to its farthest point, or a little more.
    pub reach: f32,
    /// Half of its least width.
    pub thickness: f32,
    /// Of its shape's stored bytes.
    digest: u64,
}

stored!(Child = Child::new(Shape::plane(), Vec3::ZERO, Quat::IDENTITY, false); {
    shape: Geometry, position: FINITE, rotation: Real::Axis, is_stilt: Flag,
} skip { reach, thickness, digest });

impl Child {
    fn new(shape: Shape, position: Vec3, rotation: Quat, is_stilt: bool) -> Self {
        Self { shape, position, rotation, is_stilt, reach: 0.0, thickness: 0.0, digest: 0 }
    }

    fn of(part: &Part, points: &[record::Vec3]) -> Result<Self> {
        let size = |field, value| check::up_to(field, value, THINNEST, LIMITS.character_height);
        let shape = match part.kind {
            record::PART_SPHERE => Shape::sphere(size("radius", part.radius)?),
            record::PART_CAPSULE => Shape::capsule(size("radius", part.radius)?, size("height", part.height)?),
            record::PART_CYLINDER => Shape::cylinder(size("radius", part.radius)?, size("height", part.height)?),
            record::PART_STILT => Shape::capsule(0.0, size("height", part.height)?),
            record::PART_HULL => Shape::hull(points),
            record::PART_BOX => {
                size("half_extents", check::vector("half_extents", part.half_extents, LIMITS.length)?.min_element())?;
                Shape::cuboid(part.half_extents)
            }
            kind => Err(check::invalid("kind", kind, "one of the PART_ values")),
        }?;
        let (rotation, is_stilt) =
            (check::rotation_or_none("rotation", part.rotation)?, part.kind == record::PART_STILT);
        let position = check::vector("position", part.position, LIMITS.character_height)?;
        let middle = if is_stilt { position - rotation * Vec3::Y * (0.5 * part.height) } else { position };
        Self::new(shape, middle, rotation, is_stilt).measured()
    }

    /// Works out what follows from its shape, and checks that.
    fn measured(mut self) -> Result<Self> {
        if self.convex(&Mat3::IDENTITY, DVec3::ZERO).is_none() {
            return Err(Error::InvalidArgument("its shape is not convex".into()));
        }
        self.digest = digest(|out| Geometry.write(&self.shape, out))?;
        self.thickness = match &self.shape.0 {
            Form::Primitive(_) => self.shape.bounds(Vec3::ONE).unwrap_or_default().half().min_element(),
            Form::Surface(hull) => {
                let mut least = f32::INFINITY;
                hull.leaves_in(hull.bounds(), |leaf| {
                    for (normal, corner) in leaf.lanes().map(|lane| (leaf.normal.get(lane), leaf.corners[0].get(lane)))
                    {
                        least = min(least, normal.dot(corner - hull.farthest(-normal)));
                    }
                });
                0.5 * least
            }
        };
        if !self.is_stilt && self.thickness < 0.5 * THINNEST {
            return Err(check::invalid(
                "its thickness",
                max(0.0, 2.0 * self.thickness),
                format_args!("at least {THINNEST}"),
            ));
        }
        Ok(self)
    }

    /// Whether turning about its compound's Y axis leaves it as it was.
    pub fn is_round_about_y(&self) -> bool {
        let is_upright = (self.rotation * Vec3::Y).with_y(0.0).length() < 1e-6;
        self.position.with_y(0.0) == Vec3::ZERO
            && match self.shape.0 {
                Form::Primitive(Primitive::Capsule { .. } | Primitive::Cylinder { .. }) => is_upright,
                Form::Primitive(Primitive::Sphere { .. }) => true,
                _ => false,
            }
    }

    /// The length of a stilt, and 0 for anything else.
    pub fn stilt(&self) -> f32 {
        match self.shape.0 {
            Form::Primitive(Primitive::Capsule { half_height, .. }) if self.is_stilt => 2.0 * half_height,
            _ => 0.0,
        }
    }

    /// Where it is if its compound has these axes and this origin.
    #[inline]
    pub fn transform(&self, axes: &Mat3, origin: DVec3) -> Transform {
        let own = if self.rotation == Quat::IDENTITY { *axes } else { *axes * Mat3::from_quat(self.rotation) };
        Transform { position: origin + (*axes * self.position).as_dvec3(), axes: Some(own), scale: Vec3::ONE }
    }

    #[inline]
    fn convex(&self, axes: &Mat3, origin: DVec3) -> Option<Convex> {
        let Transform { position: origin, axes, .. } = self.transform(axes, origin);
        let (axes, along) = (axes?, |half: f32| (axes.unwrap_or_default().y_axis * half).as_dvec3());
        Some(match &self.shape.0 {
            Form::Surface(surface) if surface.is_hull() => Convex::Hull { surface: surface.clone(), origin, axes },
            Form::Surface(_) => return None,
            Form::Primitive(primitive) => Convex::Solid(match *primitive {
                Primitive::Cuboid { half } => {
                    Solid::Cuboid { axes, extent: Aabb::around(axes.transpose() * origin.as_vec3(), half) }
                }
                Primitive::Sphere { radius } => {
                    Solid::Round { from: origin, along: DVec3::ZERO, radius: radius.into() }
                }
                Primitive::Capsule { radius, half_height } => {
                    let half = along(max(0.0, half_height - radius));
                    Solid::Round { from: origin - half, along: 2.0 * half, radius: radius.into() }
                }
                Primitive::Cylinder { radius, half_height } => {
                    let (radius, half_height) = (radius.into(), half_height.into());
                    Solid::Cylinder { centre: origin, axis: along(1.0).normalize(), radius, half_height }
                }
                Primitive::Plane => return None,
            }),
        })
    }
}

impl Compound {
    /// Each hull takes its points from `points` in turn.
    pub fn new(parts: &[Part], points: &[record::Vec3]) -> Result<Self> {
        check_count(parts.len())?;
        let count = |part: &Part| if part.kind == record::PART_HULL { part.point_count as usize } else { 0 };
        let wanted = parts.iter().map(count).fold(0, usize::saturating_add);
        if wanted != points.len() {
            return Err(check::invalid(
                "point_count",
                points.len(),
                format_args!("that of the hulls together, {wanted}"),
            ));
        }
        let mut rest = points;
        let child = |(index, part)| {
            let own = rest.split_off(..count(part)).unwrap_or_default();
            Child::of(part, own).map_err(|error| error.within(format_args!("parts[{index}]")))
        };
        Self::of(parts.iter().enumerate().map(child).collect::<Result<_>>()?)
    }

    fn of(mut children: Vec<Child>) -> Result<Self> {
        let mut bounds = Aabb::EMPTY;
        for (index, child) in children.iter_mut().enumerate() {
            let own = child.convex(&Mat3::IDENTITY, DVec3::ZERO).map(|convex| convex.bounds()).unwrap_or_default();
            let corner = own.min.abs().max(own.max.abs());
            check::up_to(
                format_args!("the reach of parts[{index}]"),
                corner.max_element(),
                0.0,
                LIMITS.character_height,
            )?;
            child.reach = if child.is_round_about_y() { corner.x } else { corner.with_y(0.0).length() };
            bounds = bounds.union(own);
        }
        let digest = digest(|out| {
            for child in &children {
                [child.digest, child.is_stilt.into()].into_iter().for_each(|word| out.whole(word));
                Pair(FINITE, FINITE).write(&(child.position, child.rotation), out);
            }
        })?;
        Ok(Self(Arc::new(Contents { children, bounds, digest })))
    }

    /// The same, turned about its origin. It shares the hulls, so this is quick enough for a body that leans.
    pub fn rotated(&self, rotation: record::Quat) -> Result<Self> {
        let turn = check::rotation("rotation", rotation)?;
        let turned = |it: &Child| Child {
            position: turn * it.position,
            rotation: (turn * it.rotation).normalize(),
            ..it.clone()
        };
        Self::of(self.children().iter().map(turned).collect())
    }

    /// The least and greatest corners of the box round it.
    pub fn bounds(&self) -> [record::Vec3; 2] {
        [self.0.bounds.min, self.0.bounds.max].map(record::Vec3::of)
    }

    #[inline]
    pub(crate) fn extent(&self) -> Aabb {
        self.0.bounds
    }

    #[inline]
    pub(crate) fn children(&self) -> &[Child] {
        &self.0.children
    }

    /// Its parts in a frame in which it has these axes and this origin.
    #[inline]
    pub(crate) fn placed(&self, axes: Mat3, origin: DVec3, skin: f32) -> impl Iterator<Item = BodyPart> {
        self.children().iter().filter_map(move |child| Some(BodyPart::new(child.convex(&axes, origin)?, skin)))
    }
}

/// Two are equal if they have the same parts, to the bit.
impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

fn digest(write: impl FnOnce(&mut Writer)) -> Result<u64> {
    let mut bytes = Vec::new();
    let mut out = Writer::new(&mut bytes, &|key| Name { kind: Kind::Collider, key });
    write(&mut out);
    out.finish().map(|()| xxh3_64(&bytes))
}

fn check_count(parts: usize) -> Result<()> {
    if parts == 0 { Err(check::invalid("count", 0, "at least 1")) } else { check::count("count", parts, LIMITS.parts) }
}

/// A compound as bytes: the list of its parts.
#[derive(Clone, Copy)]
pub(crate) struct Parts;

impl stored::Form<Compound> for Parts {
    fn write(self, compound: &Compound, out: &mut Writer) {
        match out.is_hashing {
            true => out.whole(compound.0.digest),
            false => List(stored::Nested).write(&compound.0.children, out),
        }
    }

    fn read(self, input: &mut Reader) -> Read<Compound> {
        let children: Vec<Child> = List(stored::Nested).read(input)?;
        check_count(children.len())?;
        Ok(Compound::of(children.into_iter().map(Child::measured).collect::<Result<_>>()?)?)
    }

    fn is_implied(self, _: &Compound, _: &Compound, _: &Writer) -> bool {
        false
    }
}
