//! A `FootholdCharacter3D` that goes by a navigation mesh.

use super::FootholdCharacter3D;
use crate::convert::point;
use crate::navigation::{FootholdNavLink3D, path_dictionary};
use crate::space::Space;
use foothold::{Character, NAV_LINK_NONE, SteeringState};
use godot::prelude::*;

/// The link that a character is on, as its signals have told it.
#[derive(Clone, Copy, Default)]
pub struct Crossing {
    kind: u32,
    key: u32,
    node: Option<InstanceId>,
}

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// The way that it has left over its `navmesh`, as `FootholdNavmesh3D.find_path()` gives one.
    #[func]
    fn get_navmesh_path(&mut self) -> VarDictionary {
        let path = self.call_core(|this, space, character| {
            let record = this.navmesh_id.and_then(|node| space.navmeshes.records.get(&node));
            Ok(path_dictionary(&space.world.navmesh_path(character)?, record))
        });
        path.unwrap_or_default()
    }
}

impl FootholdCharacter3D {
    pub(super) fn refresh_navmesh(&mut self, space: &mut Space, character: Character) {
        let mesh = space.navmesh_of(self.navmesh_id);
        if space.world.navmesh(character) != Ok(mesh) {
            let node = self.to_gd();
            self.refusals.report("navmesh", space.world.set_navmesh(character, mesh), &node);
        }
    }

    /// Signals the start and the end of a link, here and on its node. The world must be unlocked.
    pub(super) fn signal_link(&mut self, state: &SteeringState) {
        let (kind, key, old) = (state.link_kind, state.link_key, self.crossing);
        if (kind, key) == (old.kind, old.key) {
            return;
        }
        let node = self.registration.as_ref().filter(|_| key != 0).and_then(|registration| {
            registration.world.space.lock()?.navmeshes.records.get(&self.navmesh_id?)?.node_of(key)
        });
        self.crossing = Crossing { kind, key, node: node.map(|node| node.instance_id()) };
        let mut this = self.to_gd();
        let ends = [(old, "link_finished", "character_exited"), (self.crossing, "link_started", "character_entered")];
        for (is_start, (crossing, own_signal, signal)) in [false, true].into_iter().zip(ends) {
            let link = crossing.node.and_then(|id| Gd::<FootholdNavLink3D>::try_from_instance_id(id).ok());
            if crossing.kind != NAV_LINK_NONE {
                this.call_deferred("emit_signal", vslice![own_signal, crossing.kind, link]);
            }
            if let Some(mut link) = link {
                let to = is_start.then(|| link.bind().far_end(point(self.state.position)).to_variant());
                let arguments: Vec<_> = [signal.to_variant(), this.to_variant()].into_iter().chain(to).collect();
                link.call_deferred("emit_signal", &arguments);
            }
        }
    }
}
