//! Who stands on whom.

use foothold::{Character, CharacterState};
use rustc_hash::FxHashMap;

/// By rider. It is nearly always empty.
#[derive(Default)]
pub struct Mounts(FxHashMap<Character, Character>);

impl Mounts {
    pub fn note(&mut self, character: Character, state: &CharacterState) {
        if state.ground_character != Character::default() {
            self.0.insert(character, state.ground_character);
        } else {
            self.forget(character);
        }
    }

    pub fn forget(&mut self, rider: Character) {
        self.0.remove(&rider);
    }

    pub fn is_ridden(&self, character: Character) -> bool {
        self.0.values().any(|&mount| mount == character)
    }
}
