//! What one run of the pipeline is for.

use super::World;
use crate::record::*;
use glam::Vec3;

/// The flags of the characters that some phase of a tick takes in key order.
const IN_KEY_ORDER: u32 = crate::character::PRESSING | CHARACTER_SHOVE | CHARACTER_EVENTS;

/// A single character is named by its slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Job {
    /// Every character that the host does not move, from its input.
    TickAll,
    /// One from its input, while all others stay put.
    Tick(usize),
    /// One by a displacement.
    Move(usize, Vec3),
    /// One down onto the ground.
    Snap(usize),
}

impl Job {
    /// `None` for a world tick.
    #[inline(always)]
    pub fn slot(self) -> Option<usize> {
        match self {
            Self::TickAll => None,
            Self::Tick(slot) | Self::Move(slot, _) | Self::Snap(slot) => Some(slot),
        }
    }
}

impl World {
    /// Sizes the buffers that list a job's characters, while it can still be refused.
    #[inline(always)]
    pub(super) fn make_room_for(&mut self, job: Job) -> Result<()> {
        if job == Job::TickAll {
            let count = self.scene.proxies.roster.len();
            let is_ordered = self.in_use.flags & IN_KEY_ORDER != 0 || self.in_use.modes;
            room::reserve("a tick", &mut self.order, if is_ordered { count } else { 0 })?;
            room::reserve("a tick", &mut self.steered, if self.in_use.steering { count } else { 0 })?;
            room::reserve("a tick", &mut self.shown, if self.in_use.steering { self.actors.slots.len() } else { 0 })?;
        }
        Ok(())
    }

    /// Calls `work`, in key order, with the slot of each character in the job that has any of these flags.
    #[inline(always)]
    pub(super) fn for_each_with(&mut self, flags: u32, job: Job, mut work: impl FnMut(&mut Self, usize)) {
        if self.in_use.flags & flags == 0 {
            return;
        }
        if let Some(slot) = job.slot() {
            return if self.actors[slot].has(flags) {
                work(self, slot)
            };
        }
        let mut order = std::mem::take(&mut self.order);
        let chosen = |&slot: &usize| self.actors[slot].has(flags) && !self.actors[slot].is_host_moved();
        order.extend(self.scene.proxies.roster.slots().filter(chosen));
        order.drain(..).for_each(|slot| work(self, slot));
        self.order = order;
    }
}
