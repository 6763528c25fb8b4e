//! What the tree and the world ask of a `FootholdCharacter3D`.

use super::FootholdCharacter3D;
use super::areas::Visits;
use super::guiding::Crossing;
use crate::parts::PartCache;
use crate::space::{CharacterNode, SavedNode, Space};
use crate::world::Registration;
use foothold::{Character, CharacterDesc, CharacterState, Event, Result, SteeringState, World};
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, Shape3D};
use godot::prelude::*;
use std::any::Any;
use std::rc::Rc;

/// What a snapshot keeps of the node.
#[derive(Clone)]
struct Saved {
    input: (Vector3, bool, bool, bool),
    /// Crouch and sprint.
    buttons: (bool, bool),
    key: i64,
    /// The node's radius and height, and the core's, which differ for a crawler or after a refusal.
    size: (f32, f32),
    capsule: (f32, f32),
    shapes: Vec<Option<Gd<Shape3D>>>,
    shape_transforms: Vec<Transform3D>,
    parts: PartCache,
    visits: Visits,
    /// The node that it pursues, and its status and link as its signals have told them.
    steering: (Option<(u32, InstanceId)>, u32, Crossing),
}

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
                self.signal_link(&SteeringState::default());
                (self.registration, self.pursued) = (None, None);
                self.leave_areas();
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

    fn end_tick(&mut self, state: CharacterState, steering: &SteeringState) {
        self.signal_steering(steering);
        self.write_back(state);
    }

    fn create_stand_in(&self, world: &mut World) -> Option<Result<Character>> {
        Some(self.add_stand_in(world))
    }

    fn note_trigger(&mut self, event: &Event) {
        // An earlier handler may have taken it out of the tree.
        if self.registration.as_ref().is_some_and(|registration| registration.character() == event.character) {
            self.visits.note(event, self.detect_areas);
        }
    }

    fn next_area_signal(&mut self) -> Option<(&'static str, u64)> {
        self.visits.next_signal()
    }

    fn save(&self) -> SavedNode {
        let desc = self.registration.as_ref().map(|registration| registration.desc()).unwrap_or_default();
        Rc::new(Saved {
            input: (self.wish_velocity, self.jump, self.was_jump_pressed, self.was_jump_pressed_before),
            buttons: (self.crouch_held, self.sprint_held),
            key: self.key,
            size: (self.radius, self.height),
            capsule: (desc.radius, desc.height),
            shapes: self.shapes.0.iter_shared().collect(),
            shape_transforms: self.shape_transforms.0.iter_shared().collect(),
            parts: self.parts.clone(),
            visits: self.visits.clone(),
            steering: (self.pursued, self.steering_status, self.crossing),
        })
    }

    fn reclaim(&mut self, character: Character) {
        self.registration.iter().for_each(|registration| registration.set_character(character));
        self.has_new_callback = true;
    }

    fn restore(&mut self, saved: &dyn Any, state: CharacterState) {
        let saved = saved.downcast_ref::<Saved>().expect("it is what this node saved").clone();
        (self.wish_velocity, self.jump, self.was_jump_pressed, self.was_jump_pressed_before) = saved.input;
        (self.crouch_held, self.sprint_held) = saved.buttons;
        ((self.radius, self.height), self.key) = (saved.size, saved.key);
        // New arrays, as a script may share the present ones among its characters.
        if !self.shapes.0.iter_shared().eq(saved.shapes.iter().cloned()) {
            self.shapes.0 = saved.shapes.into_iter().collect();
        }
        if !self.shape_transforms.0.iter_shared().eq(saved.shape_transforms.iter().copied()) {
            self.shape_transforms.0 = saved.shape_transforms.into_iter().collect();
        }
        (self.parts, self.visits) = (saved.parts, saved.visits);
        (self.pursued, self.steering_status, self.crossing) = saved.steering;
        self.resize_engine_body((saved.capsule.0, self.height_in(&state, saved.capsule.1)));
        self.reset_to(state);
    }

    /// It takes the loaded size, place and facing. Its input, its shapes and its other settings stay its own.
    fn follow_loaded(&mut self, state: CharacterState, desc: &CharacterDesc) {
        (self.radius, self.height) = (desc.radius, desc.height);
        self.resize_engine_body((desc.radius, self.height_in(&state, desc.height)));
        self.reset_to(state);
        self.find_areas();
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
