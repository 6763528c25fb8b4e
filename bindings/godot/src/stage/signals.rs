//! The core's events as signals. They are taken while the stage is locked and emitted after, so that a handler
//! may do anything.

use super::{Performer, Stage};
use crate::convert::{object, point, vector};
use foothold::{
    EVENT_CONTACT_BEGIN, EVENT_CONTACT_END, EVENT_CRUSHED, EVENT_JUMPED, EVENT_LANDED, EVENT_LEFT_GROUND,
    EVENT_STEPPED, EVENT_TRIGGER_ENTER, EVENT_TRIGGER_EXIT, Event,
};
use godot::prelude::*;

#[derive(Default)]
#[must_use]
pub struct Signals(Vec<(Performer, Event)>);

const KINDS: [(u32, &str); 9] = [
    (EVENT_JUMPED, "jumped"),
    (EVENT_LEFT_GROUND, "left_floor"),
    (EVENT_CONTACT_END, "contact_ended"),
    (EVENT_CONTACT_BEGIN, "contact_began"),
    (EVENT_LANDED, "landed"),
    (EVENT_STEPPED, "stepped"),
    (EVENT_CRUSHED, "crushed"),
    (EVENT_TRIGGER_EXIT, "area_exited"),
    (EVENT_TRIGGER_ENTER, "area_entered"),
];

impl Signals {
    pub(super) fn take(stage: &mut Stage) -> Self {
        let events = std::iter::from_fn(|| stage.world.poll_event());
        let signals: Vec<_> = events.filter_map(|e| Some((stage.members.get(&e.character)?.node.clone(), e))).collect();
        // The queue can only have filled if it gave something.
        if !signals.is_empty()
            && let dropped @ 1.. = stage.world.take_dropped_events()
        {
            godot_warn!("Foothold: {dropped} signals were lost, as one tick had more events than the queue holds.");
        }
        Self(signals)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn emit(self) {
        for (node, event) in self.0 {
            let Some((_, name)) = KINDS.iter().find(|(kind, _)| *kind == event.kind) else { continue };
            // An earlier handler may have freed it.
            let Ok(mut emitter) = Gd::<Object>::try_from_instance_id(node.instance_id()) else { continue };
            let other = || object(event.user_data).to_variant();
            let arguments: &[Variant] = match event.kind {
                EVENT_JUMPED | EVENT_LANDED | EVENT_STEPPED => &[event.value.to_variant()],
                EVENT_CONTACT_BEGIN => {
                    &[other(), point(event.position).to_variant(), vector(event.normal).to_variant()]
                }
                _ => &[other()],
            };
            let prefix = if matches!(node, Performer::Body(_)) { "foothold_" } else { "" };
            emitter.emit_signal(&format!("{prefix}{name}"), arguments);
        }
    }
}
