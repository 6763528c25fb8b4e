//! Giving characters shapes, and turning them.

use super::World;
use super::replay::recorded;
use crate::character::facing::{level_facing, turn_towards};
use crate::character::ride;
use crate::geometry::Compound;
use crate::modes;
use crate::record::*;

impl World {
    /// Gives a character a shape, or with `None` its capsule again. Its position and facing stay as they are, and its
    /// next tick or move shifts it clear of what is beside it. `flags` are `SHAPE_` bits.
    ///
    /// If there is no room, the error is [`Error::NoRoom`]. A crawler cannot have a shape.
    pub fn set_shape(&mut self, character: Character, shape: Option<&Compound>, flags: u32) -> Result<()> {
        recorded!(self.set_shape(character, shape, flags));
        let slot = self.slot(character)?;
        check::flags("flags", flags, SHAPE_FORCED)?;
        if shape.is_some() && self.actors.at(slot).crawler.is_some() {
            return Err(Error::InvalidArgument(
                "character is a crawler, which is a sphere; stop it crawling first".into(),
            ));
        } else if shape == self.actors[slot].rules.shape.as_ref() {
            return Ok(());
        }
        let rules = self.rules_for(&self.desc_of(slot), shape);
        let fits = flags & SHAPE_FORCED != 0
            || self.with_carried(slot, |actor, context, scratch| {
                modes::has_room(&actor.controller, &rules, context, scratch)
            });
        if !fits {
            return Err(Error::NoRoom("there is no room for the shape where the character is".into()));
        }
        self.give_rules(slot, rules);
        self.refresh_proxy(slot);
        Ok(())
    }

    /// Its shape, or `None` for its capsule.
    pub fn shape(&self, character: Character) -> Result<Option<&Compound>> {
        Ok(self.actors[self.slot(character)?].rules.shape.as_ref())
    }

    /// Makes a character face this way, whatever is there. Its next tick or move frees it from any overlap.
    /// The part of `facing` along its up is left out.
    pub fn set_facing(&mut self, character: Character, facing: Vec3) -> Result<()> {
        recorded!(self.set_facing(character, facing));
        let (slot, facing) = self.checked_facing(character, facing)?;
        if facing != self.actors[slot].motion.facing {
            self.wake(slot).motion.facing = facing;
            self.end_leg(slot, 0.0);
        }
        Ok(())
    }

    /// Turns a character now to face this way, by the shorter way round. It is shifted clear of what it meets, and
    /// stops where there is no room. The state's `facing` says how far it got.
    pub fn turn(&mut self, character: Character, facing: Vec3) -> Result<CharacterState> {
        recorded!(self.turn(character, facing));
        let (slot, facing) = self.checked_facing(character, facing)?;
        self.with_context(slot, 0.0, |actor, context, scratch, _| {
            ride::go_ahead(&mut actor.controller, context, scratch);
            turn_towards(&mut actor.controller, facing, f32::INFINITY, context, scratch);
        });
        self.end_leg(slot, 0.0);
        self.state(character)
    }

    pub(super) fn check_is_capsule(&self, slot: usize) -> Result<()> {
        match self.actors[slot].rules.shape {
            Some(_) => Err(Error::InvalidArgument("character has a shape; give it its capsule back first".into())),
            None => Ok(()),
        }
    }

    fn checked_facing(&self, character: Character, facing: Vec3) -> Result<(usize, glam::Vec3)> {
        let (slot, given) = (self.slot(character)?, check::vector("facing", facing, LIMITS.length)?);
        let along_up =
            || check::invalid("facing", given.to_array(), "a direction that is not along the character's up");
        Ok((slot, level_facing(given, self.actors[slot].motion.up).ok_or_else(along_up)?))
    }
}
