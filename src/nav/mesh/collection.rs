//! A world's navigation meshes.

use super::baker::Baker;
use super::guide::Guide;
use super::requests::Requests;
use crate::record::*;
use crate::scene::{Roster, put, slot_of};

#[derive(Debug, Default)]
pub(crate) struct Navmeshes {
    pub roster: Roster,
    /// Each with its key.
    pub slots: Vec<Option<(u64, Baker)>>,
    /// These two are buffers. Guides are lent to the second in their boxes, so that nothing is allocated.
    pub requests: Requests,
    #[allow(clippy::vec_box, reason = "the boxes are what is lent")]
    pub waiting: Vec<Box<Guide>>,
}

impl Navmeshes {
    pub fn copy_from(&mut self, other: &Self) {
        self.roster.copy_from(&other.roster);
        self.slots.clone_from(&other.slots);
    }

    /// A `key` of 0 asks for an automatic one.
    pub fn add(&mut self, key: u64, baker: Baker) -> Result<Navmesh> {
        let vacancy = self.roster.vacancy_among("navigation meshes", key, false, LIMITS.navmeshes)?;
        self.roster.admit(vacancy);
        put(&mut self.slots, slot_of(vacancy.id), (vacancy.key, baker));
        Ok(Navmesh { id: vacancy.id })
    }

    pub fn get(&self, navmesh: Navmesh) -> Result<&Baker> {
        Ok(&self.slots[self.roster.checked_slot("navmesh", navmesh.id)?].as_ref().expect("the slot is in use").1)
    }

    pub fn get_mut(&mut self, navmesh: Navmesh) -> Result<(&mut Baker, &mut Requests)> {
        let slot = self.roster.checked_slot("navmesh", navmesh.id)?;
        Ok((&mut self.slots[slot].as_mut().expect("the slot is in use").1, &mut self.requests))
    }

    #[inline]
    pub fn find(&self, id: u64) -> Option<&Baker> {
        self.slots[self.roster.slot(id)?].as_ref().map(|(_, baker)| baker)
    }

    /// The key of the mesh with this id, or 0 if it has gone.
    pub fn key_of(&self, id: u64) -> u64 {
        self.roster.slot(id).and_then(|slot| self.slots[slot].as_ref()).map_or(0, |&(key, _)| key)
    }
}
