//! Putting characters in colliders' reference frames.

use super::World;
use super::actor::Actor;
use super::replay::recorded;
use crate::character::{Context, Hold, frame, ride};
use crate::collide::Scratch;
use crate::record::*;
use glam::DVec3;

impl World {
    /// Makes a character go with a collider in any mode and whatever it stands on, or with a null collider frees it.
    ///
    /// While it is attached, its velocity and its moves are relative to the collider, as they are to the ground that it
    /// walks on. It keeps its own velocity on being attached, and takes the collider's too on being freed in the air.
    pub fn attach(&mut self, character: Character, collider: Collider) -> Result<()> {
        recorded!(self.attach(character, collider));
        let slot = self.slot(character)?;
        let platform = (collider.id != 0).then(|| self.collider_slot(collider)).transpose()?;
        let before = self.wake(slot).platform();
        match platform {
            Some(platform) => frame::attach(&mut self.actors[slot], &self.scene.colliders.at(platform).platform()),
            None => frame::detach(&mut self.actors[slot], &Context::new(&self.scene, self.gravity, 0.0)),
        }
        if self.actors[slot].platform() != before {
            self.actors.at_mut(slot).note_new_carrier();
        }
        self.refresh_proxy(slot);
        Ok(())
    }

    /// The collider that a character is attached to, or null. If that is destroyed, its next tick or move frees it.
    pub fn attachment(&self, character: Character) -> Result<Collider> {
        let ride = &self.actors[self.slot(character)?].motion.ride;
        Ok(Collider { id: if ride.hold == Hold::Attached { ride.platform } else { 0 } })
    }

    /// Puts a character's lowest point here, at rest. It is not grounded until its next tick or move.
    pub fn teleport(&mut self, character: Character, position: Position) -> Result<()> {
        recorded!(self.teleport(character, position));
        let (slot, position) = (self.slot(character)?, check::position("position", position)?);
        self.put(slot, position, self.attachment(character)?, Hold::Attached);
        Ok(())
    }

    /// As [`World::teleport`], but at rest relative to a collider, as if it had just jumped from it. The position is in
    /// the world, and goes with the collider's present pose. An attachment to any other collider ends.
    pub fn teleport_into(&mut self, character: Character, position: Position, collider: Collider) -> Result<()> {
        recorded!(self.teleport_into(character, position, collider));
        let (slot, position) = (self.slot(character)?, check::position("position", position)?);
        self.collider_slot(collider)?;
        let hold = if self.attachment(character)? == collider { Hold::Attached } else { Hold::Boarding };
        self.put(slot, position, collider, hold);
        Ok(())
    }

    /// As [`World::teleport`], but to its riders it has gone there in `dt` seconds, as a posed collider does.
    /// For a mount that an animation moves.
    pub fn place(&mut self, character: Character, position: Position, dt: f32) -> Result<()> {
        recorded!(self.place(character, position, dt));
        let (slot, dt) = (self.slot(character)?, check::dt(dt)?);
        let (from, leg) = (self.actors[slot].motion.position, self.actors[slot].extras.as_ref().map(|it| it.leg));
        self.teleport(character, position)?;
        if let Some(leg) = leg {
            let controller = &mut self.actors[slot];
            (controller.extras().leg, controller.motion.previous_position) = (leg, from);
            self.end_leg(slot, dt);
            let motion = &mut self.actors[slot].motion;
            motion.previous_position = motion.position;
        }
        Ok(())
    }

    fn put(&mut self, slot: usize, position: DVec3, collider: Collider, hold: Hold) {
        let Actor { controller, crawler, moves, .. } = self.actors.at_mut(slot);
        moves.iter_mut().for_each(|moves| moves.teleported());
        controller.teleport(position, self.scene.colliders.end_round());
        crawler.iter_mut().for_each(|crawler| crawler.teleported());
        self.scene
            .colliders
            .get(collider.id)
            .into_iter()
            .for_each(|it| frame::arrive_in(controller, &it.platform(), hold));
        self.actors.at_mut(slot).note_new_carrier();
        self.end_leg(slot, 0.0);
    }

    /// Makes the places of a character's goal or path move with a collider, from the pose that it has now. That lasts
    /// until the next goal or path, and the goal ends if the collider is destroyed.
    pub fn attach_goal(&mut self, character: Character, collider: Collider) -> Result<()> {
        recorded!(self.attach_goal(character, collider));
        let (slot, platform) = (self.slot(character)?, self.collider_slot(collider)?);
        let (steering, colliders) = (self.actors.at_mut(slot).steering.as_deref_mut(), &self.scene.colliders);
        let none = || Error::InvalidArgument("character has no goal; give it a goal or a path first".into());
        steering.and_then(|steering| steering.objective()).ok_or_else(none)?.attach(colliders.at(platform));
        Ok(())
    }

    /// Lends one character the world, from where the poses made since its last move will take it. It is then put back.
    pub(super) fn with_carried<T>(
        &mut self,
        slot: usize,
        work: impl FnOnce(&mut Actor, &Context, &mut Scratch) -> T,
    ) -> T {
        self.with_context(slot, 0.0, |actor, context, scratch, _| {
            let ahead = ride::next_start(&mut actor.controller, context, scratch);
            let position = std::mem::replace(&mut actor.controller.motion.position, ahead);
            let result = work(actor, context, scratch);
            actor.controller.motion.position = position;
            result
        })
    }
}
