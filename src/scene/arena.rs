//! Slots with ids and keys.
//!
//! An id is a slot and a serial number that no other object in the process ever gets. That catches handles from
//! other worlds as well as stale ones, and lets a restore revive an id, neither of which a per-slot generation can.

use super::keys::Keys;
use crate::record::{Error, Result, check, room};
use std::sync::atomic::{AtomicU64, Ordering};

const SLOT_BITS: u32 = 24;
/// Leaves bit 62 clear, which the C layer's own handles have set.
const SERIAL_BITS: u32 = 38;
const CHARACTER_BIT: u64 = 1 << 63;
/// Far from the small numbers that hosts choose for themselves.
const FIRST_AUTOMATIC_KEY: u64 = 1 << 62;

/// At least what any kind of object takes, with its entries in every table.
pub(crate) const BYTES_IN_SLOT: usize = 1280;

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

#[inline(always)]
pub(crate) fn slot_of(id: u64) -> usize {
    (id & ((1 << SLOT_BITS) - 1)) as usize
}

#[inline(always)]
pub(crate) fn is_character(id: u64) -> bool {
    id & CHARACTER_BIT != 0
}

/// An id that names nothing, since no serial number is 0.
pub(crate) fn stale_id(character: bool) -> u64 {
    (if character { CHARACTER_BIT } else { 0 }) | ((1 << SLOT_BITS) - 1)
}

/// Who is in each slot. The objects themselves live beside it, by slot.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// Zero in a free slot.
    ids: Vec<u64>,
    free: Vec<u32>,
    slots_by_key: Keys,
    automatic_keys: u64,
    /// Equal only in rosters that are equal.
    version: u64,
}

/// A slot, id and key that are free, and that [`Roster::admit`] will take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vacancy {
    pub id: u64,
    pub key: u64,
    automatic_keys: u64,
}

fn serial() -> u64 {
    NEXT_SERIAL.fetch_add(1, Ordering::Relaxed)
}

impl Roster {
    /// A `key` of 0 asks for an automatic one.
    pub fn vacancy(&self, key: u64, character: bool, limit: u32) -> Result<Vacancy> {
        self.vacancy_among(if character { "characters" } else { "colliders" }, key, character, limit)
    }

    /// The same, with what errors call the roster's members.
    pub fn vacancy_among(&self, what: &str, key: u64, character: bool, limit: u32) -> Result<Vacancy> {
        check::count(format_args!("the number of {what}"), self.slots_by_key.len() + 1, limit)?;
        if self.find(key).is_some() {
            return Err(check::invalid("key", key, format_args!("0, or unused among the world's {what}")));
        }
        let (mut key, mut automatic_keys) = (key, self.automatic_keys);
        while key == 0 || self.find(key).is_some() {
            key = FIRST_AUTOMATIC_KEY + automatic_keys;
            automatic_keys += 1;
        }
        let serial = serial();
        if serial >> SERIAL_BITS != 0 {
            return Err(Error::Limit(format!("this process has used all of its 2^{SERIAL_BITS} handles")));
        }
        if self.free.is_empty() && self.ids.len().is_multiple_of(growth(self.ids.len())) {
            room::ask(format_args!("more than {} {what}", self.ids.len()), self.ids.len(), BYTES_IN_SLOT)?;
        }
        let slot = self.free.last().map_or(self.ids.len() as u64, |&slot| slot.into());
        Ok(Vacancy { id: if character { CHARACTER_BIT } else { 0 } | serial << SLOT_BITS | slot, key, automatic_keys })
    }

    pub fn admit(&mut self, vacancy: Vacancy) {
        if self.free.pop().is_none() {
            self.ids.push(0);
            // So that no one's going needs memory.
            self.free.reserve(self.ids.len());
        }
        self.ids[slot_of(vacancy.id)] = vacancy.id;
        self.slots_by_key.insert(vacancy.key, slot_of(vacancy.id) as u32);
        (self.automatic_keys, self.version) = (vacancy.automatic_keys, vacancy.id);
    }

    pub fn dismiss(&mut self, id: u64, key: u64) {
        self.ids[slot_of(id)] = 0;
        self.free.push(slot_of(id) as u32);
        self.slots_by_key.remove(key);
        self.version = serial() << SLOT_BITS;
    }

    #[inline(always)]
    pub fn slot(&self, id: u64) -> Option<usize> {
        (id != 0 && self.ids.get(slot_of(id)) == Some(&id)).then(|| slot_of(id))
    }

    /// The slot, or an error that names the argument.
    #[inline(always)]
    pub fn checked_slot(&self, field: impl std::fmt::Display, id: u64) -> Result<usize> {
        self.slot(id).ok_or_else(|| invalid_handle(&field, id))
    }

    /// The id of the one with this key.
    pub fn find(&self, key: u64) -> Option<u64> {
        self.slots_by_key.get(key).map(|slot| self.ids[slot as usize])
    }

    pub fn len(&self) -> usize {
        self.slots_by_key.len()
    }

    /// In key order.
    pub fn slots(&self) -> impl Iterator<Item = usize> + Clone {
        self.slots_by_key.slots().map(|slot| slot as usize)
    }

    /// In key order.
    pub fn ids(&self) -> impl Iterator<Item = u64> {
        self.slots().map(|slot| self.ids[slot])
    }

    pub fn automatic_keys(&self) -> u64 {
        self.automatic_keys
    }

    /// Automatic keys go on from where another roster's had got to, if that is further.
    pub fn use_automatic_keys(&mut self, used: u64) {
        if used > self.automatic_keys {
            (self.automatic_keys, self.version) = (used, serial() << SLOT_BITS);
        }
    }

    /// The most bytes that `copy_from` allocates.
    pub fn growth(&self, other: &Self) -> usize {
        room::growth(&self.ids, &other.ids)
            + room::growth(&self.free, &other.free)
            + self.slots_by_key.growth(&other.slots_by_key)
    }

    /// Costs nothing if no one has come or gone since the two were last equal.
    pub fn copy_from(&mut self, other: &Self) {
        if self.version != other.version {
            self.ids.clone_from(&other.ids);
            self.free.clone_from(&other.free);
            self.slots_by_key.copy_from(&other.slots_by_key);
            (self.automatic_keys, self.version) = (other.automatic_keys, other.version);
        }
    }
}

#[cold]
fn invalid_handle(field: &dyn std::fmt::Display, id: u64) -> Error {
    Error::InvalidHandle(match id {
        0 => format!("{field} is null"),
        _ => format!("{field} is {id:#x}, which was destroyed, is of another kind or belongs to another world"),
    })
}

/// How many slots are added to this many. Doubling would leave up to half of a large crowd's memory unused.
fn growth(slots: usize) -> usize {
    ((slots + 1).next_power_of_two() / 32).max(4)
}

/// Stores `value` in a slot that is either in `slots` or the next after them.
pub(crate) fn put<T>(slots: &mut Vec<Option<T>>, slot: usize, value: T) {
    if slot == slots.len() {
        if slot == slots.capacity() {
            slots.reserve_exact(growth(slot));
        }
        slots.push(None);
    }
    slots[slot] = Some(value);
}
