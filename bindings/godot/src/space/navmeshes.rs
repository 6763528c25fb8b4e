//! The navigation meshes of a space, and keeping their boxes mirrored.

use super::Space;
use crate::mirror::{DISTANT_PASSES, Region};
use foothold::{Collider, NavArea, NavLink, Navmesh};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A FootholdNavmesh3D, as its world sees it.
pub trait NavmeshNode {
    /// Spends its budget. This is part of the tick, so that ticks which are played again bake as they did before.
    fn begin_tick(&mut self, space: &mut Space);
}

/// A host's link or area.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Link(NavLink),
    Area(NavArea),
}

/// What must agree with one of the core's meshes, and so goes into snapshots.
#[derive(Clone, Default)]
pub struct MeshRecord {
    pub mesh: Navmesh,
    pub platform: Collider,
    /// All that baking reads.
    pub region: Region,
    /// The region stays mirrored.
    pub is_kept: bool,
    /// The last frame for which it has been mirrored.
    pub surveyed_until: u64,
    /// The frame in which the links and areas were last read.
    pub placed_in: u64,
    /// By node: its key, and what the core was last given, in the platform's space.
    pub marks: FxHashMap<InstanceId, (u32, Mark)>,
}

impl MeshRecord {
    /// The node of the link or area with this key.
    pub fn node_of(&self, key: u32) -> Option<Gd<Node3D>> {
        let (&node, _) = self.marks.iter().find(|(_, (own, _))| *own == key)?;
        Gd::try_from_instance_id(node).ok()
    }
}

#[derive(Default)]
pub struct Navmeshes {
    /// In the order in which they entered the tree.
    pub nodes: Vec<DynGd<Node3D, dyn NavmeshNode>>,
    /// By node. One has none until its mesh is first needed.
    pub records: FxHashMap<InstanceId, MeshRecord>,
}

impl Space {
    /// The mesh of a node, or null.
    pub fn navmesh_of(&self, node: Option<InstanceId>) -> Navmesh {
        node.and_then(|node| self.navmeshes.records.get(&node)).map(|record| record.mesh).unwrap_or_default()
    }

    pub fn close_navmesh(&mut self, node: InstanceId) {
        if let Some(record) = self.navmeshes.records.remove(&node) {
            self.world.destroy_navmesh(record.mesh).expect("the records hold only live meshes");
        }
    }

    /// Removes the meshes whose nodes have gone, as a restore may have brought some back.
    pub fn close_orphaned_navmeshes(&mut self) {
        let Navmeshes { nodes, records } = &mut self.navmeshes;
        nodes.retain(|node| node.is_instance_valid());
        let is_orphan = |id: &InstanceId| nodes.iter().all(|node| node.instance_id_unchecked() != *id);
        let orphans: Vec<_> = records.keys().copied().filter(is_orphan).collect();
        orphans.into_iter().for_each(|node| self.close_navmesh(node));
    }

    pub fn update_navmeshes(&mut self) {
        self.close_orphaned_navmeshes();
        for mut node in self.navmeshes.nodes.clone() {
            node.dyn_bind_mut().begin_tick(self);
        }
    }

    /// Mirrors the region of a node's mesh now. Returns false if the server cannot be read.
    pub fn survey_navmesh(&mut self, node: InstanceId) -> bool {
        let can_read_server = self.can_read_server();
        if let Some(record) = self.navmeshes.records.get_mut(&node).filter(|_| can_read_server) {
            record.surveyed_until = self.frame + if record.is_kept { DISTANT_PASSES - 1 } else { 0 };
            let region = Region { is_distant: true, ..record.region };
            self.mirror.survey(&mut self.world, &region, record.surveyed_until, &mut Vec::new());
        }
        can_read_server
    }

    /// Makes the surveys that are due in this pass. A body that was dropped for a frame would have its tiles baked twice.
    pub(super) fn keep_navmeshes(&mut self, is_forced: bool, disturbed: &FxHashSet<Rid>) {
        let mut due = Vec::new();
        for (&node, record) in &mut self.navmeshes.records {
            let is_stale = is_forced
                || self.mirror.has_ended_watches()
                || disturbed.iter().any(|&body| self.mirror.is_still_on(body, record.region.mask));
            if is_stale {
                record.surveyed_until = 0;
            }
            due.extend((record.is_kept && record.surveyed_until < self.frame).then_some(node));
        }
        due.sort_unstable();
        due.into_iter().for_each(|node| _ = self.survey_navmesh(node));
    }
}
