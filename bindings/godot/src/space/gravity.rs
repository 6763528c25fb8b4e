//! The core's gravity, which is that of Godot's space until a script gives the world its own.

use super::Space;
use crate::convert::{reported, vec3};
use foothold::Result;
use godot::classes::physics_server_3d::AreaParameter;
use godot::prelude::*;

impl Space {
    pub fn set_gravity(&mut self, gravity: Vector3) -> Result<()> {
        self.world.set_gravity(vec3(gravity))?;
        self.has_own_gravity = true;
        Ok(())
    }

    /// A FootholdBody3D's script brings its own gravity, so a pass leaves the reading to whatever else comes next.
    pub fn catch_up_gravity(&mut self) {
        if self.is_gravity_due && self.can_read_server() {
            self.follow_gravity();
        }
    }

    pub(super) fn follow_gravity(&mut self) {
        self.is_gravity_due = false;
        let parameter = |which| self.mirror.server.area_get_param(self.rid, which);
        let (direction, strength) = (parameter(AreaParameter::GRAVITY_VECTOR), parameter(AreaParameter::GRAVITY));
        let gravity = vec3(direction.to::<Vector3>() * strength.to::<f32>());
        // Setting it wakes every character.
        if !self.has_own_gravity && gravity != self.world.gravity() {
            reported(self.world.set_gravity(gravity));
        }
    }
}
