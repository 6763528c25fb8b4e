//! What the tree, the editor and the world ask of a `FootholdBody3D`.

use super::FootholdBody3D;
use super::last_move::LastMove;
use super::shapes::{Placement, Shapes};
use crate::convert::{point, vector};
use crate::parts::hull_warning;
use crate::space::{CharacterNode, SavedNode, Space};
use crate::world::Registration;
use foothold::{Character, CharacterDesc, CharacterState};
use godot::classes::notify::Node3DNotification;
use godot::classes::{ICharacterBody3D, PhysicsServer3D};
use godot::prelude::*;
use std::any::Any;
use std::rc::Rc;

#[derive(Clone)]
struct Saved {
    last: LastMove,
    origin: Vector3,
    velocity: Vector3,
}

#[godot_api]
impl ICharacterBody3D for FootholdBody3D {
    // A script's _enter_tree() would replace ours, but notifications reach both.
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD => _ = self.enter(),
            Node3DNotification::TRANSFORM_CHANGED if self.registration.is_some() => self.warn_of_engine_move(),
            Node3DNotification::EXIT_WORLD => self.registration = None,
            Node3DNotification::CHILD_ORDER_CHANGED if self.base().is_part_of_edited_scene() => {
                self.base_mut().update_configuration_warnings();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.foothold_get_warnings()
    }
}

#[godot_api(secondary)]
impl FootholdBody3D {
    /// Its configuration warnings, as the editor shows them.
    #[func]
    fn foothold_get_warnings(&self) -> PackedStringArray {
        let base = self.base();
        let mut shapes = Shapes::default();
        shapes.read(&PhysicsServer3D::singleton(), &base, base.get_rid());
        let hull = hull_warning(&shapes.pieces).map(|problem| format!("It {problem}."));
        hull.as_deref().into_iter().chain(self.script_warning()).map(GString::from).collect()
    }
}

#[godot_dyn]
impl CharacterNode for FootholdBody3D {
    fn sync(&mut self, space: &mut Space) -> Option<Character> {
        self.refresh_idle(space);
        Some(self.registration.as_ref()?.character())
    }

    fn save(&self) -> SavedNode {
        let body = self.base();
        Rc::new(Saved { last: self.last.clone(), origin: body.get_global_position(), velocity: body.get_velocity() })
    }

    fn reclaim(&mut self, character: Character) {
        self.registration.iter().for_each(|registration| registration.set_character(character));
    }

    fn restore(&mut self, saved: &dyn Any, _: CharacterState) {
        self.reset_to(saved.downcast_ref::<Saved>().expect("it is what this node saved").clone());
    }

    /// It takes the loaded place, velocity and floor. Its shapes and its rotation stay its own.
    fn follow_loaded(&mut self, state: CharacterState, _: &CharacterDesc) {
        let origin = point(state.position) - self.placed.map_or(Vector3::ZERO, |placed| placed.to_feet);
        self.reset_to(Saved { last: LastMove::from_state(state), origin, velocity: vector(state.velocity) });
    }
}

impl FootholdBody3D {
    fn enter(&mut self) -> Option<Character> {
        self.registration = Registration::new(self.to_gd().into_dyn().upcast(), self.base().get_rid());
        (self.placed, self.last, self.exceptions_due) = (None, LastMove::default(), 0);
        let registration = self.registration.clone()?;
        self.engine_state.restart(&self.base().clone());
        if let Some(warning) = self.script_warning() {
            godot_warn!("Foothold: {}: {warning}", self.base().get_path());
        }
        self.sync(&mut *registration.world.space.lock()?)
    }

    /// Moves the node without that counting as a teleport, since the core's character is there already.
    fn reset_to(&mut self, saved: Saved) {
        let mut body = self.base_mut();
        body.set_global_position(saved.origin);
        body.set_velocity(saved.velocity);
        let origin = body.get_global_position();
        drop(body);
        self.placed = self.placed.map(|placed| Placement { origin, ..placed });
        (self.last, self.exceptions_due) = (saved.last, 0);
        self.collisions.clear();
        self.inform_engine(origin);
        self.registration.iter().for_each(|registration| registration.invalidate_settings());
    }

    fn script_warning(&self) -> Option<&'static str> {
        let extended = self.base().get_script()?.get_instance_base_type();
        (extended == "CharacterBody3D").then_some(
            "Its script still extends CharacterBody3D, so it may call the engine's methods. Make it extend FootholdBody3D.",
        )
    }
}
