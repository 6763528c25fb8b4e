//! A world's rigid bodies, and which colliders are whose.

use super::mass::Mass;
use super::{Impulse, Rigid};
use crate::record::*;
use crate::scene::{Colliders, InBody, RigidPose, Roster, SOURCE_BODY, SOURCE_SIMULATED, put, slot_of};
use std::collections::BTreeMap;
use std::sync::Arc;

/// At least what a collider of a body takes, in every list.
pub(crate) const BYTES_IN_PART: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Bodies {
    pub roster: Roster,
    slots: Vec<Option<Rigid>>,
    /// The slot of each collider's body, by the collider's id. Shared with snapshots.
    owners: Arc<BTreeMap<u64, usize>>,
    /// How many are simulated.
    simulated: usize,
    /// The last round of posing that a tick has simulated.
    pub round: u64,
}

impl Bodies {
    #[inline(always)]
    pub fn hold_no_collider(&self) -> bool {
        self.owners.is_empty()
    }

    #[inline(always)]
    pub fn any_simulated(&self) -> bool {
        self.simulated > 0
    }

    /// A collider's body, if that is simulated.
    pub fn simulating(&self, collider: u64) -> Option<&Rigid> {
        Some(self.at(self.owner(collider)?)).filter(|body| body.desc.has(BODY_SIMULATED))
    }

    pub fn at(&self, slot: usize) -> &Rigid {
        self.slots[slot].as_ref().expect("the slot is in use")
    }

    pub fn at_mut(&mut self, slot: usize) -> &mut Rigid {
        self.slots[slot].as_mut().expect("the slot is in use")
    }

    /// Visits each simulated body, with its slot, in key order.
    pub(super) fn for_each_simulated(&mut self, mut visit: impl FnMut(usize, &mut Rigid)) {
        for slot in self.roster.slots() {
            self.slots[slot].iter_mut().filter(|body| body.desc.has(BODY_SIMULATED)).for_each(|body| visit(slot, body));
        }
    }

    /// The slot of a collider's body.
    pub fn owner(&self, collider: u64) -> Option<usize> {
        self.owners.get(&collider).copied()
    }

    /// Returns its slot. It has no colliders yet.
    pub fn create(&mut self, desc: BodyDesc, pose: RigidPose) -> Result<usize> {
        let vacancy = self.roster.vacancy_among("bodies", desc.key, false, LIMITS.bodies)?;
        self.roster.admit(vacancy);
        self.simulated += usize::from(desc.has(BODY_SIMULATED));
        put(&mut self.slots, slot_of(vacancy.id), Rigid::new(vacancy.id, BodyDesc { key: vacancy.key, ..desc }, pose));
        Ok(slot_of(vacancy.id))
    }

    pub fn destroy(&mut self, slot: usize, colliders: &mut Colliders) {
        self.set_colliders(slot, &[], colliders);
        if let Some(body) = self.slots[slot].take() {
            self.simulated -= usize::from(body.desc.has(BODY_SIMULATED));
            self.roster.dismiss(body.id, body.desc.key);
        }
    }

    pub fn set_desc(&mut self, slot: usize, desc: BodyDesc, colliders: &mut Colliders) {
        self.simulated += usize::from(desc.has(BODY_SIMULATED));
        self.simulated -= usize::from(self.at(slot).desc.has(BODY_SIMULATED));
        let body = self.at_mut(slot);
        body.wake();
        body.desc = BodyDesc { key: body.desc.key, ..desc };
        body.mass = Mass::new(&desc, body.colliders(colliders));
        let flags = SOURCE_BODY | if desc.has(BODY_STEPPABLE) { 0 } else { COLLIDER_NEVER_STEP };
        let flags = flags | if desc.has(BODY_SIMULATED) { SOURCE_SIMULATED } else { 0 };
        let in_body = Some(InBody { slot: slot as u32, mass: desc.mass });
        body.parts.iter().for_each(|part| colliders.set_body(part.id, in_body, flags));
    }

    /// Asks for the memory that it takes to give a body `count` colliders, or to take its own away.
    pub fn make_room(&self, count: usize) -> Result<()> {
        let copied = if Arc::strong_count(&self.owners) > 1 { self.owners.len() } else { 0 };
        room::ask(format_args!("{} colliders of bodies", count + copied), count + copied, BYTES_IN_PART)
    }

    /// They exist, and belong to no other body.
    pub fn set_colliders(&mut self, slot: usize, chosen: &[Collider], colliders: &mut Colliders) {
        let mut chosen: Vec<_> = chosen.iter().filter_map(|collider| colliders.get(collider.id)).collect();
        chosen.sort_unstable_by_key(|placed| placed.desc.key);
        chosen.dedup_by_key(|placed| placed.id);
        let parts: Arc<[_]> = chosen.into_iter().map(|placed| self.at(slot).part(placed)).collect();
        let former = std::mem::replace(&mut self.at_mut(slot).parts, parts.clone());
        let owners = Arc::make_mut(&mut self.owners);
        for part in former.iter() {
            owners.remove(&part.id);
            colliders.set_body(part.id, None, 0);
        }
        owners.extend(parts.iter().map(|part| (part.id, slot)));
        self.set_desc(slot, self.at(slot).desc, colliders);
    }

    /// Takes what is owed to each body as it is reached, in key order.
    pub fn take_owed(&mut self) -> impl Iterator<Item = BodyImpulse> {
        let Self { roster, slots, .. } = self;
        roster.slots().filter_map(|slot| {
            let body = slots[slot].as_mut().filter(|body| body.owed != Impulse::default())?;
            let Impulse { linear, angular } = std::mem::take(&mut body.owed);
            body.load.borne = 0.0;
            Some(BodyImpulse {
                body: Body { id: body.id },
                user_data: body.desc.user_data,
                impulse: Vec3::of(linear),
                angular_impulse: Vec3::of(angular),
            })
        })
    }

    /// For a collider that is being destroyed. `make_room` must have passed.
    pub fn disown(&mut self, collider: u64) {
        Arc::make_mut(&mut self.owners).remove(&collider);
    }

    pub fn owe_any(&self) -> bool {
        self.slots.iter().flatten().any(|body| body.owed != Impulse::default())
    }

    /// The most bytes that `copy_from` allocates.
    pub fn growth(&self, other: &Self) -> usize {
        self.roster.growth(&other.roster) + room::growth(&self.slots, &other.slots)
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.roster.copy_from(&other.roster);
        self.slots.clone_from(&other.slots);
        self.owners.clone_from(&other.owners);
        (self.simulated, self.round) = (other.simulated, other.round);
    }
}
