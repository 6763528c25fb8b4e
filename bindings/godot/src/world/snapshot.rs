//! Saving and restoring a world together with its nodes.

use super::FootholdWorld;
use crate::body::LastMove;
use crate::mirror::Ledger;
use crate::stage::{Performer, Stage};
use foothold::{Character, CharacterState, Result, Snapshot};
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// The saved state of a FootholdWorld and its characters, for rollback. Reuse one to save allocations.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct FootholdSnapshot {
    pub core: Snapshot,
    ledger: Ledger,
    nodes: FxHashMap<Character, SavedNode>,
}

#[derive(Clone)]
enum SavedNode {
    Body { last: Box<LastMove>, origin: Vector3, velocity: Vector3 },
    Character { input: (Vector3, bool) },
}

#[godot_api(secondary)]
impl FootholdWorld {
    /// Saves every character, and the mirrored collision, into `snapshot`.
    #[func]
    fn save(&self, mut snapshot: Gd<FootholdSnapshot>) {
        let Some(mut stage) = self.stage.lock() else { return };
        stage.refresh_all();
        let mut snapshot = snapshot.bind_mut();
        stage.world.save(&mut snapshot.core);
        snapshot.ledger.clone_from(&stage.mirror.ledger);
        snapshot.nodes.clear();
        snapshot.nodes.extend(stage.members.iter().map(|(&character, member)| {
            let saved = match &member.node {
                Performer::Body(node) => {
                    let last = Box::new(node.bind().last_move().clone());
                    SavedNode::Body { last, origin: node.get_global_position(), velocity: node.get_velocity() }
                }
                Performer::Character(node) => SavedNode::Character { input: node.bind().input() },
            };
            (character, saved)
        }));
    }

    /// Puts the characters back as `snapshot` has them, nodes included. Returns false, and changes nothing, if this
    /// world did not save it.
    ///
    /// Characters that entered the tree since start afresh where they are, and freed ones do not come back.
    /// The nodes of platforms are not moved: put those back yourself, or they are followed to where they now are.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, snapshot: Gd<FootholdSnapshot>) -> bool {
        let Some(nodes) = this.bind().with(|stage| snapshot.bind().restore_into(stage)) else { return false };
        for (node, saved, state) in nodes {
            match (node, saved) {
                (Performer::Body(mut node), SavedNode::Body { last, origin, velocity }) => {
                    node.bind_mut().restore(*last, origin, velocity);
                }
                (Performer::Character(mut node), SavedNode::Character { input }) => {
                    node.bind_mut().restore(state, input)
                }
                _ => unreachable!("a handle names one node for ever"),
            }
        }
        true
    }
}

impl FootholdSnapshot {
    /// Returns the nodes that have yet to follow.
    fn restore_into(&self, stage: &mut Stage) -> Result<Vec<(Performer, SavedNode, CharacterState)>> {
        stage.world.restore(&self.core)?;
        stage.mirror.ledger.clone_from(&self.ledger);
        stage.forget_surveys();
        let newcomers: Vec<_> = stage.members.keys().copied().filter(|c| !self.nodes.contains_key(c)).collect();
        for character in newcomers {
            stage.rejoin(character);
        }
        let mut nodes = Vec::new();
        for (&character, saved) in &self.nodes {
            match stage.members.get(&character) {
                Some(member) => nodes.push((member.node.clone(), saved.clone(), stage.world.state(character)?)),
                None => stage.leave(character),
            }
        }
        Ok(nodes)
    }
}
