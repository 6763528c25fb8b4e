//! Putting characters and their goals in the frames of bodies.

use super::Space;
use crate::convert::{physics_dt, point, position};
use crate::mirror::{Passenger, Region};
use foothold::{Character, Collider, Result};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

impl Space {
    /// With no `body`, frees it.
    pub fn attach(&mut self, character: Character, body: Option<&Gd<PhysicsBody3D>>) -> Result<()> {
        let collider = body.map(|body| self.frame_of(body)).transpose()?.unwrap_or_default();
        if collider == self.world.attachment(character)? {
            return Ok(());
        }
        self.world.attach(character, collider)?;
        if body.is_some() { self.board(character, collider) } else { Ok(()) }
    }

    pub fn teleport_into(&mut self, character: Character, place: Vector3, body: &Gd<PhysicsBody3D>) -> Result<()> {
        let known = self.mirror.colliders_of(body.get_rid());
        let collider = self.frame_of(body)?;
        // Once now, so that a refused place changes nothing.
        self.world.teleport_into(character, position(place), collider)?;
        if !(known.contains(&collider) && self.mirror.is_moving(collider)) {
            self.mirror.announce_motion(&mut self.world, collider)?;
            self.world.teleport_into(character, position(place), collider)?;
        }
        self.board(character, collider)
    }

    pub fn attach_goal(&mut self, character: Character, body: &Gd<PhysicsBody3D>) -> Result<()> {
        let collider = self.frame_of(body)?;
        self.world.attach_goal(character, collider)?;
        self.mirror.records.frames.insert(Passenger::GoalOf(character), collider);
        Ok(())
    }

    /// The node that `character` is attached to.
    pub fn attachment(&self, character: Character) -> Option<Gd<PhysicsBody3D>> {
        self.mirror.node_of(self.world.attachment(character).ok()?)
    }

    pub fn frame_of(&mut self, body: &Gd<PhysicsBody3D>) -> Result<Collider> {
        if !self.can_read_server() {
            return Err(Self::unreadable("a body"));
        }
        self.mirror.frame_of(&mut self.world, body, self.frame)
    }

    /// Its reach takes in the frame's speed only once it has been carried. Until then, this mirrors that far.
    fn board(&mut self, character: Character, collider: Collider) -> Result<()> {
        self.mirror.records.frames.insert(Passenger::Character(character), collider);
        let (feet, desc) = (point(self.world.state(character)?.position), self.world.character_desc(character)?);
        let carried = self.mirror.velocity_at(collider, feet).length() * physics_dt(&self.mirror.engine);
        self.keep_for_a_frame(&Region::sphere(feet, self.size_of(character)? + 2.0 * carried, desc.mask as u32));
        Ok(())
    }
}
