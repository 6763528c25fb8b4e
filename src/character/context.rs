//! The world as one character's move sees it.

use crate::scene::{Neighbours, Scene};
use glam::Vec3;

/// What is the same for every character in a tick or move.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    pub gravity: Vec3,
    pub dt: f32,
    /// How other characters block.
    pub neighbours: Neighbours,
    /// Colliders with any of these among their body's flags do not block.
    pub hidden: u32,
    /// Every layer that any character is on.
    character_layers: u64,
}

impl<'a> Context<'a> {
    /// Other characters do not block.
    #[inline(always)]
    pub fn new(scene: &'a Scene, gravity: Vec3, dt: f32) -> Self {
        Self { scene, gravity, dt, neighbours: Neighbours::None, hidden: 0, character_layers: 0 }
    }

    #[inline(always)]
    pub fn among(self, neighbours: Neighbours, character_layers: u64) -> Self {
        Self { neighbours, character_layers, ..self }
    }

    pub fn hiding(self, hidden: u32) -> Self {
        Self { hidden, ..self }
    }

    /// The same, but with no search for other characters if a character with this mask can meet none.
    #[inline(always)]
    pub fn for_mask(self, mask: u64) -> Self {
        if mask & self.character_layers != 0 { self } else { Self { neighbours: Neighbours::None, ..self } }
    }
}
