//! Keeps the body that a `FootholdCharacter3D` has in the physics server in step with its character.

use super::FootholdCharacter3D;
use crate::convert::{point, vector};
use crate::server_body::ServerBody;
use crate::space::Space;
use crate::transform::{axes_of, basis_with_y};
use foothold::{Character, CharacterDesc, STATE_TELEPORTED};
use godot::classes::node::ProcessMode;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// Its body in the physics server, to exclude it from a query. It never changes, and the engine meets it only
    /// while `engine_body` is on.
    #[func]
    fn get_rid(&mut self) -> Rid {
        let id = self.base().instance_id();
        self.server_body.get_or_insert_with(|| ServerBody::new(id)).rid
    }
}

impl FootholdCharacter3D {
    /// Gives the body the character's settings and place, or with none takes it out of the space.
    pub(super) fn refresh_engine_body(
        &mut self,
        space: &mut Space,
        character: Character,
        desc: Option<&CharacterDesc>,
    ) {
        let Some(desc) = desc else {
            if self.server_body.as_ref().is_some_and(ServerBody::is_in_space) {
                self.remove_engine_body();
                space.set_engine_body(character, Rid::Invalid);
            }
            return;
        };
        let id = self.base().instance_id_unchecked();
        let entry = self.server_body.as_ref().is_none_or(|body| !body.is_in_space()).then(|| self.engine_pose());
        let body = self.server_body.get_or_insert_with(|| ServerBody::new(id));
        space.set_engine_body(character, body.rid);
        body.set_filter(desc.layers as u32, desc.mask as u32);
        body.set_skin(desc.skin);
        match &self.parts.parts {
            Some(parts) => body.set_outline(&parts.outline),
            None => body.set_capsule(desc.radius, desc.height),
        }
        // The body follows its floor one step late, so a rigid one that rises would be held down by it.
        let floor = self.state.ground_collider;
        let rigid_floor = space.world.body_of(floor).ok().flatten().and_then(|_| space.mirror.origin(floor));
        let excepted = self.exceptions.iter().map(|&(_, rid)| rid).chain(rigid_floor.map(|(rid, _)| rid));
        body.set_exceptions(excepted.filter(Rid::is_valid));
        entry.into_iter().for_each(|pose| body.enter(space.rid, pose));
        // A script may have turned its shapes.
        if self.parts.parts.is_some() {
            self.state = space.world.state(character).unwrap_or(self.state);
            self.place_engine_body(false);
        }
    }

    /// Gives the body its shapes, or else a capsule of this size, without waiting for the next sync.
    pub(super) fn resize_engine_body(&mut self, (radius, height): (f32, f32)) {
        match (self.server_body.as_mut().filter(|body| body.is_in_space()), &self.parts.parts) {
            (Some(body), Some(parts)) => body.set_outline(&parts.outline),
            (Some(body), None) => body.set_capsule(radius, height),
            (None, _) => {}
        }
    }

    /// Takes the body to where the character is.
    pub(super) fn place_engine_body(&mut self, was_reset: bool) {
        if self.server_body.is_none() {
            return;
        }
        let (pose, jumps) = (self.engine_pose(), was_reset || self.state.flags & STATE_TELEPORTED != 0);
        self.server_body.iter_mut().for_each(|body| if jumps { body.jump_to(pose) } else { body.move_to(pose) });
    }

    pub(super) fn read_gravity(&mut self, space: &Space) {
        if !self.use_gravity_areas {
            self.area_gravity = None;
        } else if let Some(body) = self.server_body.as_mut().filter(|_| space.can_read_server()) {
            self.area_gravity = body.gravity().or(self.area_gravity);
        }
    }

    pub(super) fn remove_engine_body(&mut self) {
        self.server_body.iter_mut().for_each(ServerBody::leave);
    }

    fn engine_pose(&self) -> Transform3D {
        let (up, facing) = (vector(self.state.up), vector(self.state.facing));
        // A capsule that spun would drag what touches it.
        let basis = if self.parts.parts.is_some() { axes_of(up, facing) } else { basis_with_y(up) };
        Transform3D::new(basis, point(self.state.position))
    }
}

/// Whether its processing is disabled, as opposed to paused.
pub(super) fn is_disabled(node: &Gd<Node3D>) -> bool {
    let lineage = std::iter::successors(Some(node.clone().upcast::<Node>()), |node| node.get_parent());
    lineage.map(|node| node.get_process_mode()).find(|&mode| mode != ProcessMode::INHERIT)
        == Some(ProcessMode::DISABLED)
}
