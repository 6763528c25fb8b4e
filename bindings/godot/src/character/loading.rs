//! The node's part in saving and loading its character as bytes.

use super::FootholdCharacter3D;
use crate::stage::Stage;
use foothold::{Character, CharacterDesc, CharacterState};

impl FootholdCharacter3D {
    /// Its character, up to date, if that is on this stage.
    pub fn refreshed_in(&mut self, stage: &mut Stage) -> Option<Character> {
        self.seat.as_ref().filter(|seat| stage.members.contains_key(&seat.character()))?;
        self.refresh(stage).map(|(character, _)| character)
    }

    /// Takes the loaded size and place. Its input and its other settings stay its own.
    pub fn follow_loaded(&mut self, state: CharacterState, desc: &CharacterDesc) {
        (self.radius, self.height) = (desc.radius, desc.height);
        self.restore(state, self.input());
    }
}
