//! What the tree and the world ask of a `FootholdNavmesh3D`.

use super::FootholdNavmesh3D;
use crate::space::{NavmeshNode, Space};
use crate::world::FootholdWorld;
use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

#[godot_api]
impl INode3D for FootholdNavmesh3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD => self.enter(),
            Node3DNotification::EXIT_WORLD => self.leave(),
            // Characters that are ticked one by one need it open, and its links and areas, with no world tick.
            Node3DNotification::INTERNAL_PHYSICS_PROCESS if !self.has_ticks() => _ = self.with_space(Self::tend),
            Node3DNotification::INTERNAL_PROCESS if Engine::singleton().is_editor_hint() => self.preview(),
            Node3DNotification::INTERNAL_PROCESS => self.draw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.foothold_get_warnings()
    }
}

#[godot_dyn]
impl NavmeshNode for FootholdNavmesh3D {
    fn begin_tick(&mut self, space: &mut Space) {
        // Godot builds the collision of GridMaps and CSG at the end of the frame. Until then they would seem to be gone.
        let is_early = !self.baked.is_empty() && self.entered == space.mirror.engine.get_physics_frames();
        if self.tend(space).is_some() && self.budget > 0 && !is_early && self.base().can_process() {
            let outcome = self.work(space, self.budget);
            let node = self.to_gd();
            self.refusals.report("updating", outcome, &node);
        }
    }
}

impl FootholdNavmesh3D {
    fn has_ticks(&self) -> bool {
        self.world.as_ref().is_some_and(|world| world.object.bind().auto_tick)
    }

    fn enter(&mut self) {
        let node = self.to_gd();
        (self.world, self.entered) =
            (FootholdWorld::for_node(&node.clone().upcast()), Engine::singleton().get_physics_frames());
        self.with_space(|_, space| {
            space.navmeshes.nodes.push(node.into_dyn().upcast());
            Some(())
        });
        let is_playing = self.world.is_some();
        self.base_mut().set_physics_process_internal(is_playing);
        self.base_mut().set_process_internal(true);
    }

    fn leave(&mut self) {
        self.with_space(|this, space| {
            space.navmeshes.nodes.retain(|node| node.instance_id_unchecked() != this.id());
            space.close_navmesh(this.id());
            Some(())
        });
        (self.world, self.status, self.picture, self.refusals) = Default::default();
    }
}
