//! Shapes, and the closest-point and sweep kernel. Nothing here knows of a world.
//!
//! The kernel works in a [`Frame`](crate::math::Frame): a capsule's axis runs up +Y from its lower centre.

mod clearing;
mod compound;
mod convex;
mod faces;
mod facets;
mod gjk;
mod heightfield;
mod hull;
mod mesh;
mod outline;
mod pair;
mod patch;
mod placement;
mod rest;
mod shape;
mod skim;
mod solid;
mod stored;
mod surface;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;
mod triangles;

pub(crate) use clearing::{Clearing, LEVEL_ENOUGH};
pub use compound::Compound;
pub(crate) use compound::{Child, Parts};
pub(crate) use convex::Convex;
pub(crate) use mesh::Mesh;
pub(crate) use pair::{BodyPart, BodyParts};
pub(crate) use patch::{Contact, Patch};
pub(crate) use placement::{Placement, Transform};
pub(crate) use rest::{CLEAR_DEPTH, Crossing, GENTLE_EDGE};
pub use shape::Shape;
pub(crate) use shape::{Form, Primitive};
pub(crate) use skim::Skim;
pub(crate) use solid::Solid;
pub(crate) use stored::Geometry;
pub(crate) use surface::Surface;
pub(crate) use sweep::{SINK, Sweep};
pub(crate) use tree::BoxTree;
pub(crate) use triangles::Triangles;

use crate::math::Aabb;
use glam::Vec3;

/// A normal whose height is within this of zero is level: the rest is rounding in a unit vector.
const LEVEL: f32 = 1e-6;

/// A capsule whose axis runs from its lower centre up +Y for `length`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Capsule {
    pub radius: f32,
    pub length: f32,
}

impl Capsule {
    #[inline(always)]
    pub fn bounds(self) -> Aabb {
        Aabb { min: Vec3::ZERO, max: Vec3::Y * self.length }.grown(Vec3::splat(self.radius))
    }
}

/// The collider or character that a piece belongs to. The kernel gives none of it a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Source {
    pub id: u64,
    pub flags: u32,
    /// What a contact gives as its triangle, if the piece has no number of its own.
    pub index: u32,
}

/// Where a convex piece is nearest to a capsule's axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Closest {
    /// Negative when the axis is inside the piece.
    pub distance: f32,
    /// From the piece towards the axis.
    pub normal: Vec3,
    pub point: Vec3,
    /// Metres for which the surface is known to be flat round `point`, so that a short move needs no new measurement.
    pub flat: f32,
}
