//! The level and the characters as bytes.

use super::FootholdWorld;
use crate::convert::{describe, packed, point, reported, user_data};
use crate::mirror::{Passenger, Region, monitored_layers};
use crate::space::Space;
use foothold::{Character, Error, Result, SavedCharacter, World};
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdWorld {
    /// All the collision in this World3D as it is now, near characters or not, for a server to load.
    /// CharacterBody3Ds and the children of characters are left out, unless they have `foothold_key` metadata.
    /// Colliders are keyed by their nodes' paths, or by that metadata. Empty after an error.
    #[func]
    fn export_level(&self) -> PackedByteArray {
        let export = |space: &mut Space| {
            with_level(space, |world| Ok(packed(|bytes| _ = reported(world.try_save_level(bytes)))))
        };
        self.with(export).unwrap_or_default()
    }

    /// What `fh_world_level_hash` gives on a server that has just loaded the level as it is now. It costs as much as
    /// `export_level()`.
    #[func]
    fn get_level_hash(&self) -> i64 {
        self.with(|space| with_level(space, |world| world.try_level_hash())).unwrap_or_default() as i64
    }

    /// All that changes in a FootholdCharacter3D or FootholdBody3D as it plays. Empty after an error.
    #[func]
    fn save_character(&self, node: Gd<Node3D>) -> PackedByteArray {
        let save = |space: &mut Space, bytes: &mut Vec<u8>| {
            let character = character_of(space, node)?;
            space.world.save_character(character, bytes)
        };
        packed(|bytes| _ = self.with(|space| save(space, bytes)))
    }

    /// The state and settings of every character.
    #[func]
    fn save_characters(&self) -> PackedByteArray {
        let save = |space: &mut Space| {
            space.sync_nodes();
            Ok(packed(|bytes| _ = reported(space.world.try_save_characters(bytes))))
        };
        self.with(save).unwrap_or_default()
    }

    /// Gives `node` the state that one character saved, here or in any world with the same level, and moves it there.
    /// Put platforms back, and call `sync()`, first. Returns false, and changes nothing, if the bytes are refused.
    #[func(gd_self)]
    fn load_character(this: Gd<Self>, node: Gd<Node3D>, bytes: PackedByteArray) -> bool {
        Self::load(this, |space| {
            let character = character_of(space, node)?;
            for saved in SavedCharacter::list(bytes.as_slice())? {
                mirror_around(space, &saved, character)?;
            }
            space.world.load_character(character, bytes.as_slice()).map(|()| vec![character])
        })
    }

    /// Gives each saved character's state to the node with its `key`. Returns false, and changes nothing, if the bytes
    /// are refused or a key has no node.
    #[func(gd_self)]
    fn load_characters(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        Self::load(this, |space| {
            space.sync_nodes();
            let saved = SavedCharacter::list(bytes.as_slice())?;
            let lacking = |key| Error::BadData(format!("no character in the tree has the key {}", key as i64));
            let find = |saved: &SavedCharacter| space.world.find_character(saved.key).ok_or_else(|| lacking(saved.key));
            let characters: Vec<_> = saved.iter().map(find).collect::<Result<_>>()?;
            saved.iter().zip(&characters).try_for_each(|(saved, &it)| mirror_around(space, saved, it))?;
            space.world.load_characters(bytes.as_slice()).map(|()| characters)
        })
    }
}

impl FootholdWorld {
    /// Runs `load`, and then moves the nodes of the characters that it returns.
    fn load(this: Gd<Self>, load: impl FnOnce(&mut Space) -> Result<Vec<Character>>) -> bool {
        let loaded = this.bind().with(|space| {
            let characters = load(space)?;
            space.invalidate_surveys();
            let loaded = |character| {
                let node = space.members[&character].node.clone();
                space.mirror.records.frames.insert(Passenger::Character(character), space.world.attachment(character)?);
                space.mirror.records.exceptions.invalidate_for(user_data(node.instance_id()));
                Ok((node, space.world.state(character)?, space.world.character_desc(character)?))
            };
            characters.into_iter().map(loaded).collect::<Result<Vec<_>>>()
        });
        let Some(loaded) = loaded else { return false };
        for (mut node, state, desc) in loaded {
            node.dyn_bind_mut().follow_loaded(state, &desc);
        }
        true
    }
}

/// Runs `call` on a world that has the whole level.
fn with_level<T>(space: &mut Space, call: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
    if !space.can_read_server() {
        return Err(Space::unreadable("the level"));
    }
    space.sync();
    let frame = space.frame();
    space.mirror.mirror_all(&mut space.world, frame)?;
    let mirror = &space.mirror;
    mirror.with_area_layers(&mut space.world, &mirror.all_areas(), |world| mirror.with_scenery_alone(world, call))
}

/// Mirrors the surroundings of what is to be loaded into `character`, since loading looks up floors and contacts by key.
fn mirror_around(space: &mut Space, saved: &SavedCharacter, character: Character) -> Result<()> {
    /// One size covers the body, and the other what it touches.
    const SIZES: f32 = 2.0;
    let radius = SIZES * saved.height.max(space.size_of(character)?);
    let monitored = monitored_layers(space.world.character_desc(character)?.mask);
    space.prepare_query(&Region { areas: true, monitored, ..Region::sphere(point(saved.position), radius, u32::MAX) });
    Ok(())
}

/// The character of `node`, after syncing it.
fn character_of(space: &mut Space, node: Gd<Node3D>) -> Result<Character> {
    space.begin_frame(None);
    let member = space.character_of(node.instance_id()).map(|character| space.members[&character].node.clone());
    let character = member.and_then(|mut member| member.dyn_bind_mut().sync(space));
    let name = || describe(&node.upcast());
    character.ok_or_else(|| Error::InvalidArgument(format!("{} is not a character in this world", name())))
}
