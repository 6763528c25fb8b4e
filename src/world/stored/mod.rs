//! Characters and levels as bytes, and finding things by the keys that name them there.

mod characters;
mod level;
mod memory;

use super::World;
use crate::record::*;

impl World {
    /// The character with this key, if there is one.
    pub fn find_character(&self, key: u64) -> Option<Character> {
        self.scene.proxies.roster.find(key).map(|id| Character { id })
    }

    /// The collider with this key, if there is one.
    pub fn find_collider(&self, key: u64) -> Option<Collider> {
        self.scene.colliders.roster().find(key).map(|id| Collider { id })
    }

    /// The body with this key, if there is one.
    pub fn find_body(&self, key: u64) -> Option<Body> {
        self.bodies.roster.find(key).map(|id| Body { id })
    }
}
