//! Saving and restoring a world together with its nodes.

use super::FootholdWorld;
use crate::convert::reported;
use crate::mirror::Records;
use crate::space::{MeshRecord, NodeRef, SavedNode, Space};
use foothold::{Character, CharacterState, Result, Snapshot};
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// The saved state of a FootholdWorld and its characters, for rollback. Reuse one to save allocations.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct FootholdSnapshot {
    pub core: Snapshot,
    records: Records,
    navmeshes: FxHashMap<InstanceId, MeshRecord>,
    /// By node, since one that leaves the tree and comes back has another character.
    nodes: FxHashMap<InstanceId, (Character, SavedNode)>,
}

#[godot_api(secondary)]
impl FootholdWorld {
    /// Saves every character and navigation mesh, and the mirrored collision, into `snapshot`.
    #[func]
    fn save(&self, mut snapshot: Gd<FootholdSnapshot>) {
        let Some(mut space) = self.space.lock() else { return };
        space.sync_nodes();
        let mut snapshot = snapshot.bind_mut();
        let Some(()) = reported(space.world.try_save(&mut snapshot.core)) else { return };
        snapshot.records.clone_from(&space.mirror.records);
        snapshot.navmeshes.clone_from(&space.navmeshes.records);
        snapshot.nodes.clear();
        for (&character, member) in &space.members {
            snapshot.nodes.insert(member.node.instance_id_unchecked(), (character, member.node.dyn_bind().save()));
        }
    }

    /// Puts the characters back as `snapshot` has them, nodes included. Returns false, and changes nothing, if this
    /// world did not save it.
    ///
    /// Characters that it does not have start afresh where they are. Those that are out of the tree do not come back,
    /// so add pooled ones again first.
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
        space.navmeshes.records.clone_from(&self.navmeshes);
        space.close_orphaned_navmeshes();
        let is_new = |node: &NodeRef| !self.nodes.contains_key(&node.instance_id_unchecked());
        let newcomers = space.members.iter().filter(|(_, member)| is_new(&member.node));
        let mut newcomers: Vec<_> = newcomers.map(|(&character, member)| (character, member.node.clone())).collect();
        newcomers.sort_unstable_by_key(|(_, node)| node.instance_id_unchecked());
        newcomers.iter().for_each(|&(character, _)| space.leave(character));
        let mut nodes = Vec::new();
        for (&node, &(character, ref saved)) in &self.nodes {
            let Some(present) = space.character_of(node) else {
                space.leave(character);
                continue;
            };
            if present != character {
                space.reclaim(present, character);
            }
            nodes.push((space.members[&character].node.clone(), saved.clone(), space.world.state(character)?));
        }
        space.invalidate_surveys();
        // They join last, as one may have the key of a character that has gone.
        for (_, mut node) in newcomers {
            node.dyn_bind_mut().sync(space);
        }
        Ok(nodes)
    }
}
