//! A table of the objects that belong to the whole process, each behind its own lock.
//!
//! Slots never move and are never freed, so finding one takes no lock and writes no shared memory.
//! An id is a kind (8 bits), a generation (32) and a slot (24).

use super::status::{ERROR_PANIC, Failure};
use crate::Error;
use once_cell::sync::OnceCell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

const SLOT_BITS: u32 = 24;
const SLOT_MASK: u64 = (1 << SLOT_BITS) - 1;
const KIND_SHIFT: u32 = 56;

/// On a cache line of its own, so that two worlds' locks do not contend.
#[repr(align(128))]
struct Slot<T> {
    entry: Mutex<Entry<T>>,
    /// Held by the thread that is next in line for `entry`. Without it, one that ticks in a tight loop could keep
    /// another out for good.
    queue: Mutex<()>,
    waiting: AtomicU32,
}

/// The object and its id, or nothing.
type Entry<T> = Option<(u64, Box<T>)>;

impl<T> Slot<T> {
    fn empty() -> Self {
        Self { entry: Mutex::new(None), queue: Mutex::new(()), waiting: AtomicU32::new(0) }
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, Entry<T>> {
        let at_once = if self.waiting.load(Relaxed) == 0 { self.entry.try_lock().ok() } else { None };
        at_once.unwrap_or_else(|| self.wait_for_turn())
    }

    #[cold]
    fn wait_for_turn(&self) -> MutexGuard<'_, Entry<T>> {
        self.waiting.fetch_add(1, Relaxed);
        let _next = lock_anyway(&self.queue);
        let entry = lock_anyway(&self.entry);
        self.waiting.fetch_sub(1, Relaxed);
        entry
    }
}

struct Unused {
    /// For each slot that is free again, the id that its next object will have.
    vacated: Vec<u64>,
    /// Slots are numbered from 1.
    last_slot: u64,
}

pub(super) struct Registry<T> {
    noun: &'static str,
    kind: u64,
    /// Chunk n holds the slots from 2^n up to 2^(n + 1).
    chunks: [OnceCell<Vec<Slot<T>>>; SLOT_BITS as usize],
    unused: Mutex<Unused>,
}

impl<T> Registry<T> {
    /// `kind` is the top byte of every id, and differs from that of every other kind of handle.
    pub const fn new(noun: &'static str, kind: u8) -> Self {
        Self {
            noun,
            kind: kind as u64,
            chunks: [const { OnceCell::new() }; SLOT_BITS as usize],
            unused: Mutex::new(Unused { vacated: Vec::new(), last_slot: 0 }),
        }
    }

    pub fn insert(&self, value: T) -> Result<u64, Failure> {
        let id = self.unused_id()?;
        *self.slot(id)?.lock() = Some((id, Box::new(value)));
        Ok(id)
    }

    /// Waits for any other thread that is using the object.
    #[inline]
    pub fn with<R, E>(&self, id: u64, body: impl FnOnce(&mut T) -> Result<R, E>) -> Result<R, Failure>
    where
        Failure: From<E>,
    {
        let slot = self.slot(id)?;
        match &mut *slot.lock() {
            Some((owner, _)) if *owner == id && slot.entry.is_poisoned() => Err(self.broken()),
            Some((owner, value)) if *owner == id => Ok(body(value)?),
            _ => Err(self.unknown(id)),
        }
    }

    /// Works after a panic too.
    pub fn remove(&self, id: u64) -> Result<(), Failure> {
        let slot = self.slot(id)?;
        let removed = slot.lock().take_if(|(owner, _)| *owner == id).ok_or_else(|| self.unknown(id))?;
        slot.entry.clear_poison();
        // A slot that has used its last generation is retired.
        let next = id + (1 << SLOT_BITS);
        if next >> KIND_SHIFT == self.kind {
            lock_anyway(&self.unused).vacated.push(next);
        }
        // Joining a world's threads is slow, so it is done with no lock held.
        drop(removed);
        Ok(())
    }

    #[inline]
    fn slot(&self, id: u64) -> Result<&Slot<T>, Failure> {
        let index = id & SLOT_MASK;
        let chunk = index.checked_ilog2().filter(|_| id >> KIND_SHIFT == self.kind);
        let slot = chunk.and_then(|chunk| self.chunks[chunk as usize].get()?.get(index as usize - (1 << chunk)));
        slot.ok_or_else(|| self.unknown(id))
    }

    fn unused_id(&self) -> Result<u64, Error> {
        let mut unused = lock_anyway(&self.unused);
        if let Some(id) = unused.vacated.pop() {
            return Ok(id);
        }
        let index = unused.last_slot + 1;
        let full = || Error::Limit(format!("there is no room for another {}; {} exist", self.noun, index - 1));
        let chunk = index.ilog2();
        self.chunks.get(chunk as usize).ok_or_else(full)?.get_or_try_init(|| {
            let mut slots = Vec::new();
            slots.try_reserve_exact(1 << chunk).map_err(|_| full())?;
            slots.resize_with(1 << chunk, Slot::empty);
            Ok(slots)
        })?;
        unused.last_slot = index;
        Ok(self.kind << KIND_SHIFT | index)
    }

    #[cold]
    fn unknown(&self, id: u64) -> Failure {
        let noun = self.noun;
        Failure::from(Error::InvalidHandle(match id {
            0 => format!("{noun} is null"),
            _ if id >> KIND_SHIFT != self.kind => format!("{noun} is {id:#x}, which is not the handle of a {noun}"),
            _ => format!("{noun} is {id:#x}, which has been destroyed or never existed"),
        }))
    }

    #[cold]
    fn broken(&self) -> Failure {
        let message = format!("{} was damaged by a bug in Foothold during an earlier call; destroy it", self.noun);
        Failure { status: ERROR_PANIC, message }
    }
}

#[inline]
fn lock_anyway<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(registry: &Registry<u32>, id: u64) -> Option<u32> {
        registry.with(id, |value| Ok::<_, Error>(*value)).ok()
    }

    #[test]
    fn objects_keep_their_ids_as_the_table_grows() {
        let registry = Registry::new("number", 1);
        let ids: Vec<u64> = (0..1000).map(|value| registry.insert(value).unwrap()).collect();
        assert!(ids.iter().zip(0..).all(|(&id, value)| get(&registry, id) == Some(value)));
    }

    #[test]
    fn a_slot_is_reused_until_its_generations_run_out() {
        let registry = Registry::new("number", 1);
        let first = registry.insert(1).unwrap();
        registry.remove(first).unwrap();
        let second = registry.insert(2).unwrap();
        assert_eq!(second & SLOT_MASK, first & SLOT_MASK);
        assert_eq!((get(&registry, first), get(&registry, second)), (None, Some(2)));

        registry.remove(second).unwrap();
        lock_anyway(&registry.unused).vacated[0] |= u64::from(u32::MAX) << SLOT_BITS;
        let last = registry.insert(3).unwrap();
        registry.remove(last).unwrap();
        assert_ne!(registry.insert(4).unwrap() & SLOT_MASK, first & SLOT_MASK);
    }
}
