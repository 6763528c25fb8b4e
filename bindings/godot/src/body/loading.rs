//! The node's part in saving and loading its character as bytes.

use super::{FootholdBody3D, LastMove};
use crate::convert::{point, vector};
use crate::stage::Stage;
use foothold::{Character, CharacterState, STATE_GROUNDED, STATE_ON_CEILING, STATE_ON_WALL, STATE_SLIDING};
use godot::prelude::*;

impl FootholdBody3D {
    /// Its character, up to date, if that is on this stage.
    pub fn refreshed_in(&mut self, stage: &mut Stage) -> Option<Character> {
        let character = self.seat.as_ref().map(|seat| seat.character()).filter(|c| stage.members.contains_key(c))?;
        self.refresh_idle(stage);
        Some(character)
    }

    /// Takes the loaded place, velocity and floor. Its shape stays its own.
    pub fn follow_loaded(&mut self, state: CharacterState) {
        let mut last = LastMove::default();
        last.state = state;
        last.is_on_floor = state.flags & STATE_GROUNDED != 0;
        last.is_on_wall = state.flags & (STATE_ON_WALL | STATE_SLIDING) != 0;
        last.is_on_ceiling = state.flags & STATE_ON_CEILING != 0;
        (last.wall_normal, last.platform_velocity) = (vector(state.wall_normal), vector(state.platform_velocity));
        let to_feet = self.placed.map_or(Vector3::ZERO, |placed| placed.to_feet);
        self.restore(last, point(state.position) - to_feet, vector(state.velocity));
    }
}
