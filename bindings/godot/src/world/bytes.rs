//! The level and the characters as bytes.

use super::FootholdWorld;
use crate::body::FootholdBody3D;
use crate::character::FootholdCharacter3D;
use crate::convert::{describe, packed, point, user_data};
use crate::mirror::Region;
use crate::stage::{Performer, Stage};
use foothold::{Character, Error, Result, SavedCharacter};
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdWorld {
    /// All the collision in this World3D as it is now, near characters or not, for a server to load.
    /// Colliders are keyed by their nodes' paths, or by `foothold_key` metadata.
    #[func]
    fn export_level(&self) -> PackedByteArray {
        let export = |stage: &mut Stage| {
            mirror_all(stage);
            Ok(packed(|bytes| stage.world.save_level(bytes)))
        };
        self.with(export).unwrap_or_default()
    }

    /// What `fh_world_level_hash` gives on a server that has just loaded the level as it is now. It costs as much as
    /// `export_level()`.
    #[func]
    fn get_level_hash(&self) -> i64 {
        let hash = |stage: &mut Stage| {
            mirror_all(stage);
            Ok(stage.world.level_hash() as i64)
        };
        self.with(hash).unwrap_or_default()
    }

    /// All that changes in a FootholdCharacter3D or FootholdBody3D as it plays. Empty after an error.
    #[func]
    fn save_character(&self, node: Gd<Node3D>) -> PackedByteArray {
        let mut bytes = Vec::new();
        self.with(|stage| {
            let character = character_of(stage, node)?;
            stage.world.save_character(character, &mut bytes)
        });
        bytes.as_slice().into()
    }

    /// The state and settings of every character.
    #[func]
    fn save_characters(&self) -> PackedByteArray {
        let save = |stage: &mut Stage| {
            stage.refresh_all();
            Ok(packed(|bytes| stage.world.save_characters(bytes)))
        };
        self.with(save).unwrap_or_default()
    }

    /// Gives `node` the state that one character saved, here or in any world with the same level, and moves it there.
    /// Put platforms back, and call `sync()`, first. Returns false, and changes nothing, if the bytes are refused.
    #[func(gd_self)]
    fn load_character(this: Gd<Self>, node: Gd<Node3D>, bytes: PackedByteArray) -> bool {
        Self::load(this, |stage| {
            let character = character_of(stage, node)?;
            mirror_round(stage, &SavedCharacter::list(bytes.as_slice())?);
            stage.world.load_character(character, bytes.as_slice()).map(|()| vec![character])
        })
    }

    /// Gives each saved character's state to the node with its `key`. Returns false, and changes nothing, if the bytes
    /// are refused or a key has no node.
    #[func(gd_self)]
    fn load_characters(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        Self::load(this, |stage| {
            stage.refresh_all();
            let saved = SavedCharacter::list(bytes.as_slice())?;
            let lacking = |key| Error::BadData(format!("no character in the tree has the key {}", key as i64));
            let find = |saved: &SavedCharacter| stage.world.find_character(saved.key).ok_or_else(|| lacking(saved.key));
            let characters = saved.iter().map(find).collect::<Result<_>>()?;
            mirror_round(stage, &saved);
            stage.world.load_characters(bytes.as_slice()).map(|()| characters)
        })
    }
}

impl FootholdWorld {
    /// The nodes of the characters that `load` returns then follow them.
    fn load(this: Gd<Self>, load: impl FnOnce(&mut Stage) -> Result<Vec<Character>>) -> bool {
        let loaded = this.bind().with(|stage| {
            let characters = load(stage)?;
            stage.forget_surveys();
            let loaded = |character| {
                let node = stage.members[&character].node.clone();
                stage.mirror.ledger.exceptions.note_new_part(user_data(node.instance_id()));
                Ok((node, stage.world.state(character)?, stage.world.character_desc(character)?))
            };
            characters.into_iter().map(loaded).collect::<Result<Vec<_>>>()
        });
        let Some(loaded) = loaded else { return false };
        for (node, state, desc) in loaded {
            match node {
                Performer::Body(mut node) => node.bind_mut().follow_loaded(state),
                Performer::Character(mut node) => node.bind_mut().follow_loaded(state, &desc),
            }
        }
        true
    }
}

fn mirror_all(stage: &mut Stage) {
    stage.sync();
    let frame = stage.frame();
    stage.mirror.mirror_all(&mut stage.world, frame);
}

/// What they stand on must be in the core before they are loaded.
fn mirror_round(stage: &mut Stage, saved: &[SavedCharacter]) {
    for SavedCharacter { position, height, .. } in saved {
        let (centre, radius) = (point(*position), 2.0 * height);
        stage.prepare_query(&Region { centre, radius, mask: u32::MAX, areas: true, ..Region::default() });
    }
}

/// Brought up to date with the node.
fn character_of(stage: &mut Stage, node: Gd<Node3D>) -> Result<Character> {
    stage.begin_frame(None);
    let character = match (node.clone().try_cast::<FootholdCharacter3D>(), node.clone().try_cast::<FootholdBody3D>()) {
        (Ok(mut node), _) => node.bind_mut().refreshed_in(stage),
        (_, Ok(mut node)) => node.bind_mut().refreshed_in(stage),
        _ => None,
    };
    let name = || describe(&node.upcast());
    character.ok_or_else(|| Error::InvalidArgument(format!("{} is not a character in this world", name())))
}
