//! Making a `FootholdCharacter3D`, or its goal, go with a body.

use super::FootholdCharacter3D;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// It goes with `body` whatever it stands on, flying too, and its `velocity` and moves are relative to that.
    /// Null frees it. So does freeing the body, or changing its first shape.
    #[func]
    fn attach_to(&mut self, body: Option<Gd<PhysicsBody3D>>) {
        self.call_core(|_, space, character| space.attach(character, body.as_ref()));
    }

    /// The body that it is attached to, or null.
    #[func]
    fn get_attachment(&self) -> Option<Gd<PhysicsBody3D>> {
        let registration = self.registration.as_ref()?;
        registration.world.space.lock()?.attachment(registration.character())
    }

    /// Puts it at the global position `place`, at rest relative to `body`, as if it had just jumped from that.
    /// An attachment to any other body ends.
    #[func]
    fn teleport_into(&mut self, place: Vector3, body: Gd<PhysicsBody3D>) {
        self.call_core(|_, space, character| space.teleport_into(character, place, &body));
    }

    /// Makes the places of its goal or waypoints move with `body` from now on, until the next goal.
    #[func]
    fn attach_goal_to(&mut self, body: Gd<PhysicsBody3D>) {
        self.call_core(|_, space, character| space.attach_goal(character, &body));
    }
}
