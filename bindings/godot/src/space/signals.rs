//! The core's events as signals. They are taken while the space is locked and emitted after, so that a handler
//! may do anything.

use super::Space;
use crate::character::FootholdCharacter3D;
use crate::convert::{object, point, vector};
use crate::mirror::apply_impulses;
use foothold::{
    EVENT_CONTACT_BEGIN, EVENT_CONTACT_END, EVENT_CRUSHED, EVENT_JUMPED, EVENT_LANDED, EVENT_LEFT_GROUND,
    EVENT_STEPPED, EVENT_TRIGGER_ENTER, EVENT_TRIGGER_EXIT, Event,
};
use godot::prelude::*;

/// Each event, with its node and the prefix of that node's signals.
#[must_use]
pub struct Signals(Vec<(InstanceId, &'static str, Event)>);

const KINDS: [(u32, &str); 7] = [
    (EVENT_JUMPED, "jumped"),
    (EVENT_LEFT_GROUND, "left_floor"),
    (EVENT_CONTACT_END, "contact_ended"),
    (EVENT_CONTACT_BEGIN, "contact_began"),
    (EVENT_LANDED, "landed"),
    (EVENT_STEPPED, "stepped"),
    (EVENT_CRUSHED, "crushed"),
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
            let is_of_area = |event: &&Event| matches!(event.kind, EVENT_TRIGGER_ENTER | EVENT_TRIGGER_EXIT);
            let mut of_areas = events.iter().map(|(_, _, event)| event).filter(is_of_area).peekable();
            if of_areas.peek().is_some()
                && let Ok(node) = Gd::try_from_instance_id(events[0].0)
            {
                FootholdCharacter3D::visit_areas(node, of_areas);
            }
        }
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
                _ => &[other()],
            };
            emitter.emit_signal(&format!("{prefix}{name}"), arguments);
        }
    }
}
