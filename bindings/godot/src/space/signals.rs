//! The core's events as signals. They are taken while the space is locked and emitted after, so that a handler
//! may do anything.

use super::{CharacterNode, Space};
use crate::convert::{object, point, vector};
use crate::mirror::apply_impulses;
use foothold::*;
use godot::prelude::*;

/// Each event, with its node and the prefix of that node's signals.
#[must_use]
pub struct Signals(Vec<(InstanceId, &'static str, Event)>);

const KINDS: [(u32, &str); 11] = [
    (EVENT_JUMPED, "jumped"),
    (EVENT_LEFT_GROUND, "left_floor"),
    (EVENT_CONTACT_END, "contact_ended"),
    (EVENT_CONTACT_BEGIN, "contact_began"),
    (EVENT_LANDED, "landed"),
    (EVENT_STEPPED, "stepped"),
    (EVENT_CRUSHED, "crushed"),
    (EVENT_MODE_CHANGED, "move_mode_changed"),
    (EVENT_AIR_JUMPED, "air_jumped"),
    (EVENT_WALL_JUMPED, "wall_jumped"),
    (EVENT_MOTION_ENDED, "motion_ended"),
];

impl Space {
    /// Hands the engine the pushes of the last move or tick, and takes its events.
    pub fn finish_move(&mut self) -> Signals {
        apply_impulses(&mut self.world, &mut self.mirror.server);
        let with_node = |event: Event| {
            let member = self.members.get(&event.character)?;
            let prefix = if member.rid.is_valid() { "foothold_" } else { "" };
            Some((member.node.instance_id_unchecked(), prefix, event))
        };
        let signals: Vec<_> = std::iter::from_fn(|| self.world.poll_event()).filter_map(with_node).collect();
        // The queue can only have overflowed if it held something.
        if !signals.is_empty()
            && let dropped @ 1.. = self.world.take_dropped_events()
        {
            godot_warn!("Foothold: {dropped} signals were lost, as one tick had more events than the queue holds.");
        }
        Signals(signals)
    }
}

impl Signals {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn emit(self) {
        for events in self.0.chunk_by(|a, b| a.0 == b.0) {
            Self::emit_each(events);
            Self::emit_areas(events);
        }
    }

    /// The node is not borrowed while a handler runs, which may free it.
    fn emit_areas(events: &[(InstanceId, &str, Event)]) -> Option<()> {
        let is_trigger = |event: &&Event| matches!(event.kind, EVENT_TRIGGER_ENTER | EVENT_TRIGGER_EXIT);
        let mut triggers = events.iter().map(|(_, _, event)| event).filter(is_trigger).peekable();
        triggers.peek()?;
        let mut node = Gd::<Node3D>::try_from_instance_id(events[0].0).ok()?.try_dynify::<dyn CharacterNode>().ok()?;
        triggers.for_each(|event| node.dyn_bind_mut().note_trigger(event));
        while node.is_instance_valid() {
            let (signal, area) = node.dyn_bind_mut().next_area_signal()?;
            node.emit_signal(signal, &[object(area).to_variant()]);
        }
        Some(())
    }

    fn emit_each(events: &[(InstanceId, &str, Event)]) {
        for &(node, prefix, event) in events {
            let Some((_, name)) = KINDS.iter().find(|(kind, _)| *kind == event.kind) else { continue };
            // An earlier handler may have freed it.
            let Ok(mut emitter) = Gd::<Object>::try_from_instance_id(node) else { continue };
            let other = || object(event.user_data).to_variant();
            let arguments: &[Variant] = match event.kind {
                EVENT_JUMPED | EVENT_LANDED | EVENT_STEPPED => &[event.value.to_variant()],
                EVENT_CONTACT_BEGIN => {
                    &[other(), point(event.position).to_variant(), vector(event.normal).to_variant()]
                }
                EVENT_MODE_CHANGED => &[event.mode.to_variant(), event.previous_mode.to_variant()],
                EVENT_AIR_JUMPED => &[(event.value as i64).to_variant()],
                EVENT_WALL_JUMPED => &[other(), vector(event.normal).to_variant()],
                EVENT_MOTION_ENDED => &[(event.user_data as i64).to_variant()],
                _ => &[other()],
            };
            emitter.emit_signal(&format!("{prefix}{name}"), arguments);
        }
    }
}
