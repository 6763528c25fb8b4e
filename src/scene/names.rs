//! Between ids, which mean something only in this process, and the names that stand for them in bytes.

use super::arena::stale_id;
use super::{Scene, is_character};
use crate::stored::{Kind, Name};

impl Scene {
    pub fn name_of(&self, id: u64) -> Name {
        let kind = if is_character(id) { Kind::Character } else { Kind::Collider };
        Name { kind, key: self.identify(id).map_or(0, |(key, _)| key) }
    }

    /// The error is an id of that kind which names nothing.
    pub fn id_of(&self, name: Name) -> Result<u64, u64> {
        let character = name.kind == Kind::Character;
        let roster = if character { &self.proxies.roster } else { self.colliders.roster() };
        roster.find(name.key).ok_or(stale_id(character))
    }
}
