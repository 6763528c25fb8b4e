//! Shape3Ds as the shape of a character or a query.

mod form;
mod list;

pub use form::{Form, TypedShape};

use crate::convert::{vec3, vector};
use crate::transform::{basis_with_y, decompose};
use foothold::{ColliderDesc, Compound, Error, Limits, Part, Quat, Result, Vec3};
use godot::classes::Shape3D;
use godot::prelude::*;
use list::List;
use std::rc::Rc;

/// Metres: the least size that the core accepts of a part.
pub const THINNEST: f32 = 1e-3;

pub type ShapeList = List<Option<Gd<Shape3D>>>;
pub type TransformList = List<Transform3D>;

/// One Shape3D, in the frame of the core's shape.
#[derive(Clone, PartialEq)]
pub struct Piece {
    pub form: Form,
    pub transform: Transform3D,
    /// Its index in its body or its list.
    pub index: i32,
}

/// What a compound is made from.
pub struct Outline {
    pub parts: Vec<Part>,
    /// Those of each hull in turn.
    pub points: Vec<Vec3>,
}

#[derive(Clone)]
pub struct Parts {
    pub compound: Compound,
    pub outline: Rc<Outline>,
    /// For each part, its piece's index. A hull of several has the first one's.
    pub indices: Vec<i32>,
}

impl Piece {
    /// A shape that has no transform in the list has the identity.
    pub fn list(shapes: &ShapeList, transforms: &TransformList, frame: Transform3D) -> Vec<Self> {
        let piece = |(index, shape): (usize, Option<Gd<Shape3D>>)| {
            let transform = frame * transforms.0.get(index).unwrap_or_default();
            Some(Self { form: TypedShape::of(shape?)?.form()?, transform, index: index as i32 })
        };
        shapes.0.iter_shared().enumerate().filter_map(piece).collect()
    }

    /// The radius and height of a round shape. No uneven scale can flatten one, so it takes the mean across.
    pub fn round_size(&self, radius: f32, height: f32) -> (f32, f32) {
        let [x, y, z] = self.transform.basis.to_cols().map(Vector3::length);
        (radius * (x + z) / 2.0, height * y)
    }

    fn points(&self) -> impl Iterator<Item = Vector3> {
        self.form.points().into_iter().map(|point| self.transform * point)
    }

    /// Gives nothing for what must be a hull: a box under a skew, or anything that a scale of zero has flattened.
    fn primitive(&self) -> Option<Part> {
        let mut placed = ColliderDesc::default();
        let is_square = decompose(&mut placed, self.transform);
        let least = |size: f32| if size < THINNEST { THINNEST } else { size };
        let part = match self.form {
            Form::Ray(length) => {
                let along = self.transform.basis.col_c();
                let upright = basis_with_y(-along.try_normalized().unwrap_or(Vector3::DOWN));
                decompose(&mut placed, Transform3D::new(upright, Vector3::ZERO));
                Part::stilt(least(length * along.length()))
            }
            _ if !self.transform.basis.determinant().is_normal() => return None,
            Form::Capsule { radius, height } => {
                let (radius, height) = self.round_size(radius, height);
                Part::capsule(least(radius.min(height / 2.0)), least(height))
            }
            Form::Cylinder { radius, height } => {
                let (radius, height) = self.round_size(radius, height);
                Part::cylinder(least(radius), least(height))
            }
            Form::Box(size) if is_square => {
                let half = size * vector(placed.scale).abs() / 2.0;
                Part::cuboid(Vec3::new(least(half.x), least(half.y), least(half.z)))
            }
            _ => return None,
        };
        Some(part.at(vec3(self.transform.origin)).rotated(placed.rotation))
    }
}

/// Why these pieces are taken as one hull, if they are.
pub fn hull_warning(pieces: &[Piece]) -> Option<String> {
    let most = Limits::get().parts;
    if pieces.len() > most as usize {
        Some(format!("has more than {most} shapes, so it moves as the convex hull of them all"))
    } else {
        let is_concave = pieces.iter().any(|piece| matches!(piece.form, Form::Concave(_)));
        is_concave.then(|| "has a concave shape, so it moves as the convex hull of its shapes".into())
    }
}

impl Parts {
    pub fn new(pieces: &[Piece]) -> Result<Self> {
        let groups: Vec<Vec<&Piece>> = if hull_warning(pieces).is_some() {
            // Rays stay stilts, as far as there is room for them.
            let (mut rays, mut solids): (Vec<_>, Vec<_>) =
                pieces.iter().partition(|it| matches!(it.form, Form::Ray(_)));
            solids.extend(rays.split_off(rays.len().min(Limits::get().parts as usize - 1)));
            std::iter::once(solids).chain(rays.into_iter().map(|ray| vec![ray])).collect()
        } else {
            pieces.iter().map(|piece| vec![piece]).collect()
        };
        let build = |thickens: bool| {
            let mut all = Vec::new();
            let part = |group: &Vec<&Piece>| {
                group[0].primitive().filter(|_| group.len() == 1).unwrap_or_else(|| {
                    let points = corners(group, thickens);
                    all.extend(&points);
                    Part::hull(points.len() as u32)
                })
            };
            let parts: Vec<Part> = groups.iter().map(part).collect();
            (Compound::new(&parts, &all), Rc::new(Outline { parts, points: all }))
        };
        // Only the core can tell that a hull is flat.
        let (compound, outline) = match build(false) {
            (Err(_), outline) if !outline.points.is_empty() => build(true),
            built => built,
        };
        Ok(Self { compound: compound?, outline, indices: groups.iter().map(|group| group[0].index).collect() })
    }
}

/// Without repeats, since a mesh lists a corner for each of its triangles.
fn corners(pieces: &[&Piece], thickens: bool) -> Vec<Vec3> {
    let mut points: Vec<Vector3> = pieces.iter().flat_map(|piece| piece.points()).collect();
    points.sort_unstable_by_key(|point| point.to_array().map(f32::to_bits));
    points.dedup();
    if thickens {
        let arms = Basis::IDENTITY.to_cols().map(|axis| axis * THINNEST);
        points = points.iter().flat_map(|&at| arms.into_iter().flat_map(move |arm| [at + arm, at - arm])).collect();
    }
    points.into_iter().map(vec3).collect()
}

/// With no pieces it is none, which to the core means a character's capsule.
pub fn compound(pieces: &[Piece]) -> Result<Option<Compound>> {
    (!pieces.is_empty()).then(|| Ok(Parts::new(pieces)?.compound)).transpose()
}

/// To a script, having no room for a shape is an answer and no error.
pub fn has_room(outcome: Result<()>) -> Result<bool> {
    if matches!(outcome, Err(Error::NoRoom(_))) { Ok(false) } else { outcome.map(|()| true) }
}

/// How far a shape reaches from its origin along each axis.
pub fn farthest(shape: &Compound) -> Vector3 {
    let [low, high] = shape.bounds().map(|corner| vector(corner).abs());
    low.coord_max(high)
}

/// The parts of a node's pieces, built again only when those change.
#[derive(Clone, Default)]
pub struct PartCache {
    pieces: Vec<Piece>,
    /// None with no pieces. If they are refused, the last good ones stay.
    pub parts: Option<Parts>,
    untilted: Option<Compound>,
    tilt: Quaternion,
}

impl PartCache {
    /// Returns whether the pieces have changed. A refusal is returned once.
    pub fn update(&mut self, pieces: &[Piece], tilt: Quaternion) -> Result<bool> {
        let has_changed = self.pieces != pieces;
        if has_changed {
            self.pieces = pieces.into();
            self.parts = (!pieces.is_empty()).then(|| Parts::new(pieces)).transpose()?;
            self.untilted = self.parts.as_ref().map(|parts| parts.compound.clone());
        }
        let is_tilted_anew = std::mem::replace(&mut self.tilt, tilt) != tilt || has_changed;
        if let Some((parts, untilted)) = self.parts.as_mut().zip(self.untilted.as_ref()).filter(|_| is_tilted_anew) {
            parts.compound = untilted.rotated(Quat::new(tilt.x, tilt.y, tilt.z, tilt.w))?;
        }
        Ok(has_changed)
    }

    pub fn compound(&self) -> Option<&Compound> {
        self.parts.as_ref().map(|parts| &parts.compound)
    }
}
