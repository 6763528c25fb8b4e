//! The shapes of a `FootholdCharacter3D`, and which way it faces.

use super::FootholdCharacter3D;
use crate::convert::{Report, vec3, vector};
use crate::parts::{Piece, ShapeList, TransformList, compound};
use crate::space::Space;
use crate::transform::{HALF_TURN, axes_of, facing_of};
use foothold::{Character, CharacterState, SHAPE_FORCED};
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// Takes these as its `shapes` and `shape_transforms`, or with none its capsule again. Returns false, and changes
    /// nothing, if there is no room.
    #[func]
    fn try_shapes(&mut self, new_shapes: ShapeList, transforms: TransformList) -> bool {
        let fits = self.call_core(|this, space, character| {
            let shape = compound(&Piece::list(&new_shapes, &transforms, HALF_TURN))?;
            this.give_facing(space, character);
            space.reshape(character, shape.as_ref())
        });
        if fits == Some(true) {
            (self.shapes, self.shape_transforms) = (new_shapes, transforms);
        }
        fits == Some(true)
    }

    /// Turns now, by the shorter way, until its -Z points along `direction`. It is shifted clear of what it meets, and
    /// stops where there is no room. Returns whether it got there.
    #[func]
    fn turn_towards(&mut self, direction: Vector3) -> bool {
        /// The sine of an angle that is only rounding.
        const THERE: f32 = 1e-4;
        let turned = self.call_core(|this, space, character| {
            this.give_facing(space, character);
            space.turn(character, direction)
        });
        turned.is_some_and(|state| {
            self.face(&state);
            let (facing, up) = (vector(state.facing), vector(state.up));
            facing.distance_to(up.cross(direction).cross(up).normalized_or_zero()) < THERE
        })
    }
}

impl FootholdCharacter3D {
    /// Whether the node's rotation and the core's facing follow each other. If not, the rotation is the script's alone.
    pub(super) fn has_facing(&self) -> bool {
        self.use_facing || self.turn_speed_degrees > 0.0 || self.platform_carry_riders || self.parts.parts.is_some()
    }

    /// The shapes that it has in place of its capsule.
    pub(super) fn pieces(&self, frame: Transform3D) -> Vec<Piece> {
        let is_capsule = self.crawling || self.shapes.0.is_empty();
        if is_capsule { Vec::new() } else { Piece::list(&self.shapes, &self.shape_transforms, frame) }
    }

    /// Gives the core the shapes and the rotation that have been written to the node.
    pub(super) fn refresh_shapes(&mut self, space: &mut Space, character: Character) {
        let (pieces, node) = (self.pieces(HALF_TURN), self.base().clone());
        if self.parts.update(&pieces, Quaternion::IDENTITY).or_report(&node) == Some(true) {
            space.mirror.warn_of_hull(&node.clone().upcast(), &pieces);
        }
        space.world.set_shape(character, self.parts.compound(), SHAPE_FORCED).or_report(&node);
        if self.has_facing() {
            self.give_facing(space, character);
        } else {
            self.synced_rotation = None;
        }
    }

    fn give_facing(&mut self, space: &mut Space, character: Character) {
        let basis = self.base().get_global_basis();
        if self.synced_rotation.is_none_or(|(synced, _)| synced != basis)
            && let Ok(before) = space.world.state(character)
        {
            space.world.set_facing(character, vec3(facing_of(basis, vector(before.up)))).or_report(&self.to_gd());
            self.synced_rotation = space.world.state(character).ok().map(|state| (basis, axes(&state)));
        }
    }

    /// Turns the node as the core has turned the character.
    pub(super) fn face(&mut self, state: &CharacterState) {
        let axes = axes(state);
        if self.synced_rotation.is_none_or(|(_, synced)| synced != axes) {
            let mut node = self.base_mut();
            let scale = Vector3::from_array(node.get_global_basis().to_cols().map(Vector3::length));
            node.set_global_basis(axes * HALF_TURN.basis * Basis::from_scale(scale));
            let basis = node.get_global_basis();
            drop(node);
            self.synced_rotation = Some((basis, axes));
        }
    }
}

fn axes(state: &CharacterState) -> Basis {
    axes_of(vector(state.up), vector(state.facing))
}
