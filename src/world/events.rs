//! Working out each character's events, and queueing them until they are polled.

use super::World;
use crate::geometry::Capsule;
use crate::record::*;
use crate::scene::{Query, is_character};
use crate::walk::Met;
use std::collections::VecDeque;

#[derive(Debug, Default)]
pub(super) struct Events {
    queue: VecDeque<Event>,
    capacity: usize,
    dropped: u64,
    /// Buffers for the character in hand.
    contacts: Vec<Met>,
    triggers: Vec<Met>,
}

impl Events {
    pub fn new(capacity: u32) -> Self {
        Self { capacity: capacity as usize, ..Self::default() }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.queue.clone_from(&other.queue);
        self.dropped = other.dropped;
    }
}

/// Those of `these` that are not among `those`.
fn missing<'a>(these: &'a [Met], those: &'a [Met]) -> impl Iterator<Item = &'a Met> {
    these.iter().filter(|this| those.iter().all(|that| that.id != this.id))
}

impl World {
    /// Takes the oldest event from the queue.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.queue.pop_front()
    }

    /// How many events found the queue full since this was last asked.
    pub fn take_dropped_events(&mut self) -> u64 {
        std::mem::take(&mut self.events.dropped)
    }

    /// Fills the buffers with what the character now touches and is inside, in key order.
    fn find_contacts_and_triggers(&mut self, slot: usize) {
        let Self { scene, walkers, events: Events { contacts, triggers, .. }, scratch, .. } = self;
        let Some(walker) = &walkers[slot] else { return };
        let met = |id| scene.identify(id).map(|(key, user_data)| Met { id, key, user_data });
        contacts.clear();
        contacts.extend(walker.hits().filter_map(|touch| met(touch.id)));
        contacts.sort_unstable_by_key(|met| (is_character(met.id), met.key));
        contacts.dedup();

        triggers.clear();
        if scene.colliders.any_trigger() {
            let desc = &walker.rules.desc;
            let filter = QueryFilter {
                flags: QUERY_TRIGGERS | QUERY_SKIP_CHARACTERS,
                mask: desc.mask,
                ..QueryFilter::default()
            };
            let query = Query {
                frame: walker.frame(),
                capsule: Capsule { radius: desc.radius, ..walker.rules.capsule },
                filter,
            };
            // Swept, so that a fast character cannot skip a thin trigger. It leaves that one on its next move.
            let back = (walker.motion.previous_position - walker.motion.position).as_vec3();
            let was_inside =
                |id| walker.extras.as_ref().is_some_and(|extras| extras.triggers.iter().any(|met| met.id == id));
            query.triggers(scene, back, &mut scratch.workspace, |id, inside| {
                if (inside || !was_inside(id)) && !walker.ignored().contains(&id) {
                    triggers.extend(met(id));
                }
            });
        }
    }

    pub(super) fn queue_events(&mut self, slot: usize) {
        self.find_contacts_and_triggers(slot);
        let Self { scene, walkers, events: Events { queue, capacity, dropped, contacts, triggers }, .. } = self;
        let Some(walker) = &walkers[slot] else { return };
        let Some(extras) = &walker.extras else { return };
        let mut push = |kind: u32, value: f32, id: u64, user_data: Option<u64>| {
            if queue.len() >= *capacity {
                *dropped += 1;
                return;
            }
            let (collider, other_character, live_user_data) = scene.name(id);
            let underfoot = matches!(kind, EVENT_LANDED | EVENT_STEPPED);
            let touch = walker.hits().find(|touch| touch.id == id && (!underfoot || touch.is(HIT_GROUND)));
            let position = touch.map_or(walker.motion.position, |touch| walker.lower_centre() + touch.point.as_dvec3());
            queue.push_back(Event {
                kind,
                value,
                character: Character { id: walker.id },
                collider,
                other_character,
                user_data: user_data.unwrap_or(live_user_data),
                position: Position::of(position),
                normal: touch.map_or(Vec3::default(), |touch| Vec3::of(touch.normal)),
                reserved: 0,
            });
        };

        let (report, ground) = (extras.report, walker.motion.footing.id);
        report.jumped.into_iter().for_each(|speed| push(EVENT_JUMPED, speed, 0, None));
        report.left.into_iter().for_each(|left| push(EVENT_LEFT_GROUND, 0.0, left, None));
        missing(&extras.contacts, contacts).for_each(|met| push(EVENT_CONTACT_END, 0.0, met.id, Some(met.user_data)));
        missing(contacts, &extras.contacts).for_each(|met| push(EVENT_CONTACT_BEGIN, 0.0, met.id, None));
        report.landed.into_iter().for_each(|speed| push(EVENT_LANDED, speed, ground, None));
        report.stepped.into_iter().for_each(|height| push(EVENT_STEPPED, height, ground, None));
        report.crushed.into_iter().for_each(|by| push(EVENT_CRUSHED, 0.0, by, None));
        missing(&extras.triggers, triggers).for_each(|met| push(EVENT_TRIGGER_EXIT, 0.0, met.id, Some(met.user_data)));
        missing(triggers, &extras.triggers).for_each(|met| push(EVENT_TRIGGER_ENTER, 0.0, met.id, None));

        if let Some(extras) = walkers[slot].as_mut().and_then(|walker| walker.extras.as_mut()) {
            extras.contacts.clone_from(contacts);
            extras.triggers.clone_from(triggers);
            extras.report = Default::default();
        }
    }
}
