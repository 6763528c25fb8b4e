//! A body's collision shapes as the core takes them: a plain capsule if they are one, and otherwise parts.

use crate::parts::{Form, Piece, TypedShape};
use crate::transform::{axes_of, facing_of};
use godot::classes::{CharacterBody3D, PhysicsServer3D};
use godot::prelude::*;

/// Metres within which two places or sizes are the same. It is above the rounding in a node's transform.
pub const SAME_PLACE: f32 = 1e-4;
/// A tilt is rounded to one part in this many, so that the rounding in a turning node's basis builds no new parts.
const TILT_STEPS: f32 = 65536.0;
/// A basis that scales volumes by less has no rotation to speak of.
const LEAST_VOLUME: f32 = 1e-4;

/// Where a body is, and where that puts the core's character.
#[derive(Clone, Copy)]
pub struct Placement {
    pub origin: Vector3,
    /// From the origin to the lowest point of a plain capsule. Zero with parts.
    pub to_feet: Vector3,
}

impl Placement {
    pub fn feet(&self) -> Vector3 {
        self.origin + self.to_feet
    }
}

/// A plain capsule, in world space.
#[derive(Clone, Copy, Default)]
pub struct Capsule {
    /// From the body's origin to its centre.
    pub offset: Vector3,
    pub axis: Vector3,
    pub radius: f32,
    pub height: f32,
}

#[derive(Default)]
pub struct Shapes {
    /// By index. Fetching and casting them is too slow for every move.
    typed: Vec<(Rid, Option<TypedShape>)>,
    /// The enabled ones, in the body's space until `level` is called.
    pub pieces: Vec<Piece>,
}

impl Shapes {
    pub fn read(&mut self, server: &PhysicsServer3D, body: &CharacterBody3D, rid: Rid) {
        let current = (0..server.body_get_shape_count(rid)).map(|index| server.body_get_shape(rid, index));
        if !current.clone().eq(self.typed.iter().map(|(shape, _)| *shape)) {
            self.typed = current.map(|shape| (shape, None)).collect();
            for owner in body.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
                for part in 0..body.shape_owner_get_shape_count(owner) {
                    if let Some(entry) = self.typed.get_mut(body.shape_owner_get_shape_index(owner, part) as usize) {
                        entry.1 = body.shape_owner_get_shape(owner, part).and_then(TypedShape::of);
                    }
                }
            }
        }
        self.pieces.clear();
        self.pieces.extend(self.typed.iter().zip(0..).filter_map(|((_, shape), index)| {
            let form = shape.as_ref()?.form()?;
            let owner = Some(body.shape_find_owner(index)).filter(|&owner| !body.is_shape_owner_disabled(owner))?;
            Some(Piece { form, transform: body.shape_owner_get_transform(owner), index })
        }));
    }

    /// Its capsule, if it is one sphere or one capsule that stands along `up`. With no `up`, that may lie any way.
    pub fn plain(&self, basis: Basis, up: Option<Vector3>) -> Option<Capsule> {
        let [only @ Piece { form: Form::Capsule { radius, height }, .. }] = &self.pieces[..] else { return None };
        let placed = Piece { transform: Transform3D::new(basis, Vector3::ZERO) * only.transform, ..only.clone() };
        let (radius, height) = placed.round_size(*radius, *height);
        let own_axis = placed.transform.basis.col_b().try_normalized().unwrap_or(Vector3::UP);
        let (axis, radius) = (up.unwrap_or(own_axis), radius.min(height / 2.0));
        let lean = own_axis.cross(axis).length() * (height / 2.0 - radius);
        (lean <= SAME_PLACE).then_some(Capsule { offset: placed.transform.origin, axis, radius, height })
    }

    /// The core turns a shape only about `up`. This puts the scale of `basis` into the pieces, and returns the facing
    /// and the tilt that make up the rest.
    pub fn level(&mut self, basis: Basis, up: Vector3) -> (Vector3, Quaternion) {
        let rounded = |value: f32| (value * TILT_STEPS).round() / TILT_STEPS;
        let facing = facing_of(basis, up);
        let (basis, size) = (axes_of(up, facing).transposed() * basis, basis.determinant());
        let turn = if size.abs() > LEAST_VOLUME { basis.orthonormalized() * size.signum() } else { Basis::IDENTITY };
        let rows = (turn.transposed() * basis).rows.map(|row| Vector3::from_array(row.to_array().map(rounded)));
        let scale = Transform3D::new(Basis { rows }, Vector3::ZERO);
        self.pieces.iter_mut().for_each(|piece| piece.transform = scale * piece.transform);
        let Quaternion { x, y, z, w } = turn.get_quaternion();
        (facing, Quaternion::new(rounded(x), rounded(y), rounded(z), rounded(w)))
    }
}
