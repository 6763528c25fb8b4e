//! Making a `FootholdBody3D` go with another body.

use super::FootholdBody3D;
use super::velocity::momentum;
use crate::convert::{Report, describe, vector};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdBody3D {
    /// It goes with `body` whatever it stands on, in the air too, and `velocity` is relative to that.
    /// Null frees it, and in the air `platform_on_leave` then applies.
    #[func]
    fn foothold_attach_to(&mut self, body: Option<Gd<PhysicsBody3D>>) {
        self.attach(body.as_ref());
    }

    /// The body that it is attached to, or null.
    #[func]
    fn foothold_get_attachment(&self) -> Option<Gd<PhysicsBody3D>> {
        let registration = self.registration.as_ref()?;
        registration.world.space.lock()?.attachment(registration.character())
    }

    /// The velocity of what carried it in its last move: the body that it is attached to, or else its floor.
    #[func]
    fn foothold_get_frame_velocity(&self) -> Vector3 {
        vector(self.last.state.frame_velocity)
    }
}

impl FootholdBody3D {
    fn attach(&mut self, body: Option<&Gd<PhysicsBody3D>>) -> Option<()> {
        let mut node = self.base().clone();
        let Some(registration) = self.registration.clone() else {
            let name = describe(&node.upcast());
            godot_error!("Foothold: foothold_attach_to() needs {name} to be in the tree of a running game.");
            return None;
        };
        let mut space = registration.world.space.lock()?;
        space.begin_frame(Some(node.instance_id()));
        self.refresh_idle(&mut space);
        let was_attached = space.attachment(registration.character()).is_some();
        space.attach(registration.character(), body).or_report(&node)?;
        if was_attached && body.is_none() && !self.last.is_on_floor {
            let velocity = node.get_velocity() + momentum(&node, vector(self.last.state.frame_velocity));
            node.set_velocity(velocity);
        }
        Some(())
    }
}
