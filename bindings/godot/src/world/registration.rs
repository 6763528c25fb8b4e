//! A node's character in the core, from when the node enters the tree until it leaves.

use super::{FootholdWorld, WorldRef};
use crate::convert::Report;
use crate::space::{NodeRef, Space};
use foothold::{CHARACTER_HOST_MOVED, Character, CharacterDesc, Position, Result};
use godot::prelude::*;
use std::cell::Cell;
use std::rc::Rc;

pub struct Registration {
    pub world: WorldRef,
    node: NodeRef,
    /// The node's body in the physics server, if it has one.
    pub rid: Rid,
    character: Cell<Character>,
    /// The settings that the node last asked for, and those that the core last accepted.
    asked: Cell<Option<CharacterDesc>>,
    accepted: Cell<Option<CharacterDesc>>,
}

impl Registration {
    /// Gives nothing outside the tree, and in the editor.
    pub fn new(node: NodeRef, rid: Rid) -> Option<Rc<Self>> {
        let world = FootholdWorld::for_node(&node)?;
        let (character, asked, accepted) = Default::default();
        Some(Rc::new(Self { world, node, rid, character, asked, accepted }))
    }

    pub fn character(&self) -> Character {
        self.character.get()
    }

    pub fn set_character(&self, character: Character) {
        self.character.set(character);
    }

    pub fn desc(&self) -> CharacterDesc {
        self.accepted.get().unwrap_or_default()
    }

    /// Gives the character these settings, and creates it at `feet` if it does not exist. Settings that are refused
    /// are reported once, and the last good ones stay. Gives nothing if there have been none.
    pub fn configure(&self, space: &mut Space, desc: CharacterDesc, feet: Position) -> Option<Character> {
        let exists = space.members.contains_key(&self.character());
        if !(exists && self.asked.get().is_some_and(|asked| is_same(&asked, &desc))) {
            self.asked.set(Some(desc));
            let outcome = if exists { self.change(space, desc) } else { self.join(space, desc, feet) };
            if outcome.or_report(&*self.node).is_some() {
                self.accepted.set(Some(desc));
            }
        }
        self.accepted.get().map(|_| self.character())
    }

    fn change(&self, space: &mut Space, mut desc: CharacterDesc) -> Result<()> {
        // It keeps the key that it was created with.
        desc.key = 0;
        space.world.set_character_desc(self.character(), &desc)
    }

    fn join(&self, space: &mut Space, mut desc: CharacterDesc, feet: Position) -> Result<()> {
        desc.position = feet;
        let mut join = |desc: &CharacterDesc| {
            space.join(self.node.clone(), self.rid, desc).map(|character| self.character.set(character))
        };
        join(&desc).inspect_err(|_| {
            // It joins all the same, colliding with nothing, so that the space keeps syncing the node and notices
            // when its settings are put right.
            let mut inert = CharacterDesc::default();
            (inert.flags, inert.layers, inert.mask) = (CHARACTER_HOST_MOVED, 0, 0);
            self.accepted.set(None);
            let _ = [desc.key, 0].into_iter().find(|&key| {
                inert.key = key;
                join(&inert).is_ok()
            });
        })
    }

    /// Makes the next `configure` set the core's settings, which a restore or a goal has changed behind its back.
    pub fn invalidate_settings(&self) {
        self.asked.set(None);
    }
}

fn is_same(a: &CharacterDesc, b: &CharacterDesc) -> bool {
    // A setting that is NaN equals nothing, so then they are compared as text.
    a == b || (b.ne(b) && format!("{a:?}") == format!("{b:?}"))
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.world.space.remove(self.character());
    }
}
