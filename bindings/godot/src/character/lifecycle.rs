//! What the tree and the world ask of a `FootholdCharacter3D`.

use super::FootholdCharacter3D;
use crate::space::{CharacterNode, SavedNode, Space};
use crate::world::Registration;
use foothold::{Character, CharacterDesc, CharacterState};
use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use std::any::Any;
use std::rc::Rc;

#[godot_api]
impl INode3D for FootholdCharacter3D {
    // A script's _enter_tree() would replace ours, but notifications reach both.
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD if Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true);
            }
            Node3DNotification::ENTER_WORLD => _ = self.enter(),
            Node3DNotification::EXIT_WORLD => {
                self.remove_engine_body();
                self.registration = None;
            }
            Node3DNotification::INTERNAL_PROCESS if Engine::singleton().is_editor_hint() => self.show_changes(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.foothold_get_warnings()
    }
}

#[godot_dyn]
impl CharacterNode for FootholdCharacter3D {
    fn sync(&mut self, space: &mut Space) -> Option<Character> {
        self.refresh(space).map(|(character, _)| character)
    }

    fn begin_tick(&mut self, space: &mut Space, dt: f32) -> Option<Character> {
        let (character, _) = self.refresh(space).filter(|&(_, is_ticked)| is_ticked)?;
        self.prepare_tick(space, character, dt);
        Some(character)
    }

    fn end_tick(&mut self, state: CharacterState, steering_status: u32) {
        self.signal_status(steering_status);
        self.write_back(state);
    }

    fn save(&self) -> SavedNode {
        Rc::new((self.wish_velocity, self.jump, self.was_jump_pressed))
    }

    fn restore(&mut self, saved: &dyn Any, state: CharacterState) {
        (self.wish_velocity, self.jump, self.was_jump_pressed) =
            *saved.downcast_ref().expect("a handle names one node for ever");
        self.reset_to(state);
    }

    /// It takes the loaded size, place and facing. Its input, its shapes and its other settings stay its own.
    fn follow_loaded(&mut self, state: CharacterState, desc: &CharacterDesc) {
        (self.radius, self.height) = (desc.radius, desc.height);
        self.reset_to(state);
    }
}

impl FootholdCharacter3D {
    fn enter(&mut self) -> Option<Character> {
        self.registration = Registration::new(self.to_gd().into_dyn().upcast(), Rid::Invalid);
        (self.synced_origin, self.synced_rotation) = (None, None);
        self.sync(&mut *self.registration.clone()?.world.space.lock()?)
    }

    /// Takes `state`, and forgets what scripts have written since the last sync.
    fn reset_to(&mut self, state: CharacterState) {
        (self.synced_origin, self.synced_rotation, self.pending_velocity) = (None, None, None);
        self.registration.iter().for_each(|registration| registration.invalidate_settings());
        self.state = state;
        self.place_engine_body(true);
        self.write_back(state);
    }
}
