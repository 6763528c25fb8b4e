//! Changes to a character's size, shape or facing that look for room, each with its surroundings mirrored first.

use super::{MoveBounds, Space};
use crate::convert::vec3;
use crate::parts::has_room;
use foothold::{Character, CharacterDesc, CharacterState, Compound, Result};
use godot::prelude::*;

impl Space {
    /// Resizes `character`, which has the settings `desc`, if there is room.
    pub fn resize(&mut self, character: Character, desc: &CharacterDesc, radius: f32, height: f32) -> Result<bool> {
        let mut resized = *desc;
        (resized.radius, resized.height) = (radius, height);
        self.mirror_room(character, &resized, None, 1.0)?;
        self.world.resize(character, radius, height)
    }

    /// Gives it a shape, or its capsule again, if there is room.
    pub fn reshape(&mut self, character: Character, shape: Option<&Compound>) -> Result<bool> {
        self.mirror_room(character, &self.world.character_desc(character)?, shape, 2.0)?;
        has_room(self.world.set_shape(character, shape, 0))
    }

    pub fn turn(&mut self, character: Character, facing: Vector3) -> Result<CharacterState> {
        let shape = self.world.shape(character)?.cloned();
        self.mirror_room(character, &self.world.character_desc(character)?, shape.as_ref(), 2.0)?;
        self.world.turn(character, vec3(facing))
    }

    /// Mirrors `times` as far as it would reach with this size or shape. Twice allows for its being shifted clear.
    fn mirror_room(
        &mut self,
        character: Character,
        desc: &CharacterDesc,
        shape: Option<&Compound>,
        times: f32,
    ) -> Result<()> {
        let (state, reach) = (self.world.state(character)?, self.world.move_reach(character, 0.0, 0.0)?);
        let mut region = MoveBounds::new(desc, shape, &state, reach).region;
        region.radius *= times;
        if self.can_read_server() {
            self.mirror.survey(&mut self.world, &region, self.frame, &mut Vec::new());
        }
        self.apply_exceptions();
        Ok(())
    }
}
