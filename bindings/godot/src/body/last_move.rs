//! The outcome of a body's last move, from which `is_on_floor()` and the like answer.

use super::base_settings::BaseSettings;
use crate::convert::vector;
use foothold::{
    CharacterState, Collider, HIT_GROUND, Hit, STATE_GROUNDED, STATE_ON_CEILING, STATE_ON_WALL, STATE_SLIDING,
};
use godot::prelude::*;

#[derive(Clone, Default)]
pub struct LastMove {
    pub state: CharacterState,
    pub is_on_floor: bool,
    pub is_on_wall: bool,
    pub is_on_ceiling: bool,
    pub wall_normal: Vector3,
    pub wall: Collider,
    /// The last wall that it met, or else the last ceiling.
    pub obstacle: Option<Hit>,
    /// The slide collisions.
    pub hits: Vec<Hit>,
    /// The node's origin before the move.
    pub start: Vector3,
    /// The displacement that the script asked for, and the one that it got, without a platform's part.
    pub wish: Vector3,
    pub travel: Vector3,
    pub real_velocity: Vector3,
    pub platform_velocity: Vector3,
    /// A platform carries the body only in its first move of a frame.
    pub frame: u64,
}

impl LastMove {
    /// As much as the core's state tells, for a body that has been loaded from bytes.
    pub fn from_state(state: CharacterState) -> Self {
        Self {
            state,
            is_on_floor: state.flags & STATE_GROUNDED != 0,
            is_on_wall: state.flags & (STATE_ON_WALL | STATE_SLIDING) != 0,
            is_on_ceiling: state.flags & STATE_ON_CEILING != 0,
            wall_normal: vector(state.wall_normal),
            platform_velocity: vector(state.platform_velocity),
            ..Self::default()
        }
    }

    /// The walls and ceilings that blocked it, in the order met.
    pub fn obstacles(&self) -> impl Iterator<Item = &Hit> {
        let is_blocked = self.state.flags & (STATE_ON_WALL | STATE_ON_CEILING | STATE_SLIDING) != 0;
        self.hits.iter().filter(move |hit| is_blocked && hit.flags & HIT_GROUND == 0)
    }

    /// Sets the floor, wall and ceiling from `state` and `hits`.
    pub fn classify(&mut self, settings: &BaseSettings) {
        // Where a round floor cuts a climb short, the core lists it as what blocked the move too. It is no wall.
        let CharacterState { ground_collider, ground_character, .. } = self.state;
        self.hits.retain(|hit| {
            hit.flags & HIT_GROUND != 0
                || (hit.collider, hit.character) != (ground_collider, ground_character)
                || vector(hit.normal).dot(settings.up) < libm::cosf(settings.floor_max_angle)
        });
        let is_ceiling = |hit: &Hit| settings.is_ceiling(vector(hit.normal));
        let wall = self.obstacles().filter(|hit| !is_ceiling(hit)).last().copied();
        let is_on_ceiling = self.obstacles().any(is_ceiling);
        self.obstacle = wall.or(self.obstacles().last().copied());
        self.is_on_floor = self.state.flags & STATE_GROUNDED != 0;
        (self.is_on_wall, self.is_on_ceiling) = (wall.is_some(), is_on_ceiling);
        (self.wall_normal, self.wall) = wall.map(|hit| (vector(hit.normal), hit.collider)).unwrap_or_default();
    }
}
