//! What the editor shows of a `FootholdCharacter3D`: its shape as it will be in play, and its warnings.

use super::FootholdCharacter3D;
use crate::parts::{Piece, hull_warning};
use crate::transform::{HALF_TURN, axes_of, facing_of};
use godot::classes::Shape3D;
use godot::prelude::*;

/// How far from 1 a scale must be to earn a warning.
const NOTICED_SCALE: f32 = 1e-3;

#[derive(Clone, PartialEq)]
pub struct Look {
    /// From the space of its capsule or shapes to the node's. It undoes the node's tilt and scale.
    pub frame: Transform3D,
    pub radius: f32,
    /// None for a crawler, which is a sphere.
    pub height: Option<f32>,
    /// With any of these, it has no capsule.
    pub shapes: Vec<(Piece, Gd<Shape3D>)>,
    warnings: PackedStringArray,
}

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// Its configuration warnings, as the editor shows them.
    #[func]
    pub(super) fn foothold_get_warnings(&self) -> PackedStringArray {
        let scale = Vector3::from_array(self.global_basis().to_cols().map(Vector3::length));
        let scaled = (scale.distance_to(Vector3::ONE) > NOTICED_SCALE).then(|| {
            "Its collision ignores its scale and its parents'. Scale its model instead, and set its radius and height \
             or resize its shapes."
                .to_owned()
        });
        let hull = hull_warning(&self.pieces(Transform3D::IDENTITY)).map(|problem| format!("It {problem}."));
        scaled.iter().chain(&hull).map(GString::from).collect()
    }
}

impl FootholdCharacter3D {
    pub fn look(&self) -> Look {
        let basis = self.global_basis();
        let against_gravity = self.use_own_gravity.then_some(-self.gravity).and_then(Vector3::try_normalized);
        let up = self.up_direction.try_normalized().or(against_gravity).unwrap_or(Vector3::UP);
        let upright = axes_of(up, facing_of(basis, up)) * HALF_TURN.basis;
        let undone = if basis.determinant().is_normal() { basis.inverse() * upright } else { Basis::IDENTITY };
        let with_shape = |piece: Piece| self.shapes.0.at(piece.index as usize).map(|shape| (piece, shape));
        Look {
            frame: Transform3D::new(undone, Vector3::ZERO),
            radius: self.radius,
            height: (!self.crawling).then_some(self.height),
            shapes: self.pieces(Transform3D::IDENTITY).into_iter().filter_map(with_shape).collect(),
            warnings: self.foothold_get_warnings(),
        }
    }

    /// The editor polls, since nothing announces a change to an array, or to the scale of a parent.
    pub(super) fn show_changes(&mut self) {
        let look = Some(Box::new(self.look()));
        if self.shown != look {
            self.shown = look;
            let mut node = self.base_mut();
            node.update_gizmos();
            node.update_configuration_warnings();
        }
    }

    fn global_basis(&self) -> Basis {
        let node = self.base();
        if node.is_inside_tree() { node.get_global_basis() } else { node.get_basis() }
    }
}
