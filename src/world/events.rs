//! Working out each character's events, and queueing them until they are polled.

use super::World;
use super::job::Job;
use super::struck::Strikes;
use crate::character::{Context, Known};
use crate::geometry::{BodyPart, BodyParts, Capsule};
use crate::record::*;
use crate::scene::{Query, is_character};
use std::collections::VecDeque;

#[derive(Debug, Default)]
pub(super) struct Events {
    queue: VecDeque<Event>,
    pub capacity: usize,
    dropped: u64,
    /// Buffers for the character in hand.
    contacts: Vec<Known>,
    triggers: Vec<Known>,
    strikes: Strikes,
}

impl Events {
    pub fn new(capacity: u32) -> Self {
        Self { capacity: capacity as usize, ..Self::default() }
    }

    /// The most bytes that `copy_from` allocates.
    pub fn growth(&self, other: &Self) -> usize {
        if other.queue.len() > self.queue.capacity() { 2 * other.queue.len() * size_of::<Event>() } else { 0 }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.queue.clone_from(&other.queue);
        self.dropped = other.dropped;
    }
}

fn order(met: &Known) -> (bool, u64) {
    (is_character(met.id), met.key)
}

/// `list` is in order. What has been destroyed may have left its key to another.
fn holds(list: &[Known], met: &Known) -> bool {
    list.binary_search_by_key(&order(met), order).is_ok_and(|index| list[index].id == met.id)
}

/// Those of `these` that are not among `those`.
fn missing<'a>(these: &'a [Known], those: &'a [Known]) -> impl Iterator<Item = &'a Known> {
    these.iter().filter(|this| !holds(those, this))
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
        let Self {
            scene, actors, bodies, events: Events { contacts, triggers, strikes, .. }, scratch, gravity, ..
        } = self;
        strikes.touches.clear();
        if !bodies.hold_no_collider() && scene.colliders.any_mover() {
            strikes.find(&mut actors[slot], &Context::new(scene, *gravity, 0.0), &mut scratch.workspace);
        }
        let controller = &actors[slot];
        let met = |id| scene.identify(id).map(|(key, user_data)| Known { id, key, user_data });
        contacts.clear();
        contacts.extend(controller.hits().chain(strikes.touches.iter().copied()).filter_map(|touch| met(touch.id)));
        contacts.sort_unstable_by_key(order);
        contacts.dedup();

        triggers.clear();
        if scene.colliders.any_trigger() {
            let desc = &controller.rules.desc;
            let filter = QueryFilter {
                flags: QUERY_TRIGGERS | QUERY_SKIP_CHARACTERS,
                mask: desc.mask,
                ..QueryFilter::default()
            };
            let rules = &controller.rules;
            let parts: BodyParts =
                rules.parts(controller.axes_in_frame()).map(|part| BodyPart { skin: 0.0, ..part }).collect();
            let query = Query {
                parts: &parts,
                frame: controller.frame(),
                capsule: Capsule { radius: desc.radius, ..controller.rules.capsule },
                filter,
            };
            // Swept, so that a fast character cannot skip a thin trigger. It leaves that one on its next move.
            let way = (controller.motion.previous_position - controller.motion.position, controller.motion.ride.seen());
            let was_inside =
                |met: &Known| controller.extras.as_ref().is_some_and(|extras| holds(&extras.triggers, met));
            query.triggers(scene, way, &mut scratch.workspace, |id, inside| {
                triggers
                    .extend(met(id).filter(|met| (inside || !was_inside(met)) && !controller.ignored().contains(&id)));
            });
        }
    }

    #[inline(always)]
    pub(super) fn queue_events(&mut self, job: Job) {
        self.for_each_with(CHARACTER_EVENTS, job, Self::queue_events_of);
    }

    fn queue_events_of(&mut self, slot: usize) {
        self.find_contacts_and_triggers(slot);
        let Self { scene, actors, events: Events { queue, capacity, dropped, contacts, triggers, strikes }, .. } = self;
        let controller = &actors[slot];
        let Some(extras) = &controller.extras else { return };
        let mut enqueue = |event: Event| {
            let grown = if queue.len() == queue.capacity() { 2 * queue.len() } else { 0 };
            match queue.len() >= *capacity || room::ask("events", grown, size_of::<Event>()).is_err() {
                true => *dropped += 1,
                false => queue.push_back(event),
            }
        };
        let mut push = |kind: u32, value: f32, id: u64, user_data: Option<u64>| {
            let (collider, other_character, live_user_data) = scene.name(id);
            let underfoot = matches!(kind, EVENT_LANDED | EVENT_STEPPED);
            let mut touches = controller.hits().chain(strikes.touches.iter().copied());
            let touch = touches.find(|touch| touch.id == id && (!underfoot || touch.is(HIT_GROUND)));
            let position =
                touch.map_or(controller.motion.position, |touch| controller.lower_centre() + touch.point.as_dvec3());
            enqueue(Event {
                kind,
                value,
                character: Character { id: controller.id },
                collider,
                other_character,
                user_data: user_data.unwrap_or(live_user_data),
                position: Position::of(position),
                normal: touch.map_or(Vec3::default(), |touch| Vec3::of(touch.normal)),
                ..Event::default()
            });
        };

        let (report, ground) = (extras.report, controller.motion.footing.id);
        report.jumped.into_iter().for_each(|speed| push(EVENT_JUMPED, speed, 0, None));
        report.left.into_iter().for_each(|left| push(EVENT_LEFT_GROUND, 0.0, left, None));
        missing(&extras.contacts, contacts).for_each(|met| push(EVENT_CONTACT_END, 0.0, met.id, Some(met.user_data)));
        missing(contacts, &extras.contacts).for_each(|met| push(EVENT_CONTACT_BEGIN, 0.0, met.id, None));
        report.landed.into_iter().for_each(|speed| push(EVENT_LANDED, speed, ground, None));
        report.stepped.into_iter().for_each(|height| push(EVENT_STEPPED, height, ground, None));
        report.crushed.into_iter().for_each(|by| push(EVENT_CRUSHED, 0.0, by, None));
        missing(&extras.triggers, triggers).for_each(|met| push(EVENT_TRIGGER_EXIT, 0.0, met.id, Some(met.user_data)));
        missing(triggers, &extras.triggers).for_each(|met| push(EVENT_TRIGGER_ENTER, 0.0, met.id, None));

        let actor = actors.at_mut(slot);
        let mode = actor.mode();
        actor.moves.iter_mut().for_each(|moves| moves.announce(&actor.controller, mode, scene, &mut enqueue));
        if let Some(extras) = &mut actor.controller.extras {
            extras.contacts.clone_from(contacts);
            extras.triggers.clone_from(triggers);
            extras.report = Default::default();
        }
    }
}
