//! Saving and restoring a world together with its nodes.

use super::FootholdWorld;
use crate::convert::reported;
use crate::mirror::Records;
use crate::space::{NodeRef, SavedNode, Space};
use foothold::{Character, CharacterState, Result, Snapshot};
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// The saved state of a FootholdWorld and its characters, for rollback. Reuse one to save allocations.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct FootholdSnapshot {
    pub core: Snapshot,
    records: Records,
    nodes: FxHashMap<Character, SavedNode>,
}

#[godot_api(secondary)]
impl FootholdWorld {
    /// Saves every character, and the mirrored collision, into `snapshot`.
    #[func]
    fn save(&self, mut snapshot: Gd<FootholdSnapshot>) {
        let Some(mut space) = self.space.lock() else { return };
        space.sync_nodes();
        let mut snapshot = snapshot.bind_mut();
        let Some(()) = reported(space.world.try_save(&mut snapshot.core)) else { return };
        snapshot.records.clone_from(&space.mirror.records);
        snapshot.nodes.clear();
        snapshot
            .nodes
            .extend(space.members.iter().map(|(&character, member)| (character, member.node.dyn_bind().save())));
    }

    /// Puts the characters back as `snapshot` has them, nodes included. Returns false, and changes nothing, if this
    /// world did not save it.
    ///
    /// Characters that entered the tree since start afresh where they are, and freed ones do not come back.
    /// The nodes of platforms are not moved: put those back yourself, or they are followed to where they now are.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, snapshot: Gd<FootholdSnapshot>) -> bool {
        let Some(nodes) = this.bind().with(|space| snapshot.bind().restore_into(space)) else { return false };
        for (mut node, saved, state) in nodes {
            node.dyn_bind_mut().restore(&*saved, state);
        }
        true
    }
}

impl FootholdSnapshot {
    /// Restores the core. Returns the nodes, which are moved after the lock is released, as that can run scripts.
    fn restore_into(&self, space: &mut Space) -> Result<Vec<(NodeRef, SavedNode, CharacterState)>> {
        space.world.restore(&self.core)?;
        space.mirror.records.clone_from(&self.records);
        space.invalidate_surveys();
        let newcomers: Vec<_> = space.members.keys().copied().filter(|c| !self.nodes.contains_key(c)).collect();
        for character in newcomers {
            space.rejoin(character);
        }
        let mut nodes = Vec::new();
        for (&character, saved) in &self.nodes {
            match space.members.get(&character) {
                Some(member) => nodes.push((member.node.clone(), saved.clone(), space.world.state(character)?)),
                None => space.leave(character),
            }
        }
        Ok(nodes)
    }
}
