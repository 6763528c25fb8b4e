//! The bodies that characters, their goals and navigation meshes go with. They stay mirrored however far away they are.

use super::Mirror;
use super::overlap::Overlap;
use crate::convert::{describe, physics_dt, user_data};
use foothold::{Character, Collider, Error, Navmesh, Pose, Result, World};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

/// Metres: far enough to count as a move at any coordinate.
const NUDGE: f64 = 1e-3;

/// What goes with a collider.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Passenger {
    Character(Character),
    GoalOf(Character),
    /// With the collider, since a character may have several.
    MotionOf(Character, Collider),
    Navmesh(Navmesh),
}

impl Mirror {
    /// Mirrors the first enabled shape of `node`, whose collider stands for the whole body.
    pub fn frame_of(&mut self, world: &mut World, node: &Gd<PhysicsBody3D>, frame: u64) -> Result<Collider> {
        let refused = |why| Error::InvalidArgument(format!("the body {} {why}", describe(&node.clone().upcast())));
        let rid = node.get_rid();
        if self.characters.contains(&rid) {
            return Err(refused("is a Foothold character, which cannot be a frame"));
        }
        let found = Overlap { body: rid, index: 0, owner_id: user_data(node.instance_id()) };
        let is_here = self.server.body_get_space(rid) == self.space;
        let body = is_here.then(|| self.records.bodies.remove(&rid).or_else(|| self.start_mirroring(&found)));
        let mut body = body.flatten().ok_or_else(|| refused("is not in this world"))?;
        self.inspect(world, &mut body);
        let collider = (0..self.server.body_get_shape_count(rid)).find_map(|index| {
            body.has_shape(&self.server, index).then(|| self.mirror_shape(world, &mut body, index, frame))?;
            body.shapes.get(&index)?.collider
        });
        self.attach_rigid(world, &mut body);
        self.records.bodies.insert(rid, body);
        collider.ok_or_else(|| refused("has no enabled shape that can be mirrored"))
    }

    /// A teleport into a frame waits for its next pose only if it has had one. This poses it, out and back.
    pub fn announce_motion(&self, world: &mut World, collider: Collider) -> Result<()> {
        let desc = world.collider_desc(collider)?;
        let here = Pose::new(desc.position, desc.rotation);
        let mut aside = here;
        aside.position.x += NUDGE;
        world.set_pose(collider, &aside, 0.0)?;
        world.set_pose(collider, &here, physics_dt(&self.engine))
    }

    /// Keeps every frame that is in use until the end of `frame`, unless its shape has gone.
    pub fn keep_frames(&mut self, world: &mut World, frame: u64) {
        let mut frames = std::mem::take(&mut self.records.frames);
        frames.retain(|passenger, &mut collider| {
            let Some((rid, index)) = self.origin(collider) else { return false };
            let Some(mut body) = self.records.bodies.remove(&rid) else { return false };
            if body.source.read(&mut self.server, self.space).is_some() && body.has_shape(&self.server, index) {
                self.mirror_shape(world, &mut body, index, frame);
            }
            self.records.bodies.insert(rid, body);
            match *passenger {
                // A teleport needs only this one more pose.
                Passenger::Character(character) => world.attachment(character) == Ok(collider),
                Passenger::GoalOf(character) => world.state(character).is_ok(),
                Passenger::MotionOf(character, _) => world.moves_state(character).is_ok_and(|it| it.motions > 0),
                Passenger::Navmesh(mesh) => world.navmesh_desc(mesh).is_ok(),
            }
        });
        self.records.frames = frames;
    }
}
