//! What lies near one character, remembered between ticks as ids alone.
//!
//! It is always a superset, in canonical order, of what an exact test then picks from it. So whether it is warm,
//! cold or too small to use never changes a result.

use super::Colliders;
use super::collider::Placed;
use crate::geometry::{Form, Placement};
use crate::math::{Aabb, Boxes, Frame, WorldBox};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

/// Marks an entry that is a collider's slot. The entries after it, up to the next, are groups of its triangles.
const COLLIDER: u32 = 1 << 31;
/// Metres of room all round, and how many more moves like this one the box allows for ahead.
const MARGIN: f64 = 0.3;
const MOVES_AHEAD: f32 = 14.0;
const FARTHEST_AHEAD: f32 = 1.5;
/// A box that held no more entries than this is followed by one with twice the room.
const SPARSE: usize = 3;
/// After an overflow, this many lookups go by before a roomy box is tried again.
const PATIENCE: u8 = 32;

/// What a resting character reads comes first.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Cache {
    revision: u64,
    holds_mover: bool,
    /// What it covers may have changed or moved since `is_undisturbed` was last asked, whoever has read it since.
    disturbed: bool,
    overflowed: u8,
    /// Floats are enough: far from the origin, rounding outward only makes the box roomier.
    bounds: Aabb,
    /// Four bits for each of the first groups: the leaves that the last gather read, which the next probably will.
    pub(super) leaves_read: u32,
    entries: ArrayVec<u32, 19>,
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            bounds: Aabb::EMPTY,
            revision: 0,
            leaves_read: 0,
            entries: ArrayVec::new(),
            holds_mover: false,
            disturbed: true,
            overflowed: 0,
        }
    }
}

/// Buffers for a refill.
#[derive(Debug)]
pub(super) struct Refill {
    pub found: Vec<(u64, usize)>,
    entries: Vec<u32>,
}

impl Default for Refill {
    fn default() -> Self {
        Self { found: Vec::with_capacity(256), entries: Vec::with_capacity(256) }
    }
}

impl Cache {
    /// Whether nothing that it covers has changed or moved since this was last asked.
    #[inline]
    pub fn is_undisturbed(&mut self, colliders: &Colliders) -> bool {
        self.bounds.min.x <= self.bounds.max.x && self.is_valid(colliders) && !std::mem::take(&mut self.disturbed)
    }

    #[inline(always)]
    fn world_bounds(&self) -> WorldBox {
        WorldBox { min: self.bounds.min.as_dvec3(), max: self.bounds.max.as_dvec3() }
    }

    /// Starts to load what the next gather will read.
    #[inline]
    pub fn prefetch(&mut self, colliders: &Colliders) {
        if !self.is_valid(colliders) {
            return;
        }
        let (mut slot, mut surface, mut leaves) = (0, None, self.leaves_read);
        for &entry in &self.entries {
            if entry & COLLIDER != 0 {
                (slot, surface) = ((entry ^ COLLIDER) as usize, None);
                colliders.prefetch(slot);
            } else if let Form::Surface(surface) = surface.get_or_insert_with(|| &colliders.at(slot).shape.0) {
                surface.prefetch(entry, leaves & 15);
                leaves >>= 4;
            }
        }
    }

    #[inline]
    fn is_valid(&mut self, colliders: &Colliders) -> bool {
        let changes = &colliders.changes;
        if self.revision != changes.revision {
            if changes.any_since(self.revision, &self.world_bounds()) {
                return false;
            }
            self.revision = changes.revision;
            self.disturbed |= self.holds_mover;
        }
        true
    }

    /// Each collider that may block `mask` within `region`, with its groups there. A mover comes with none listed.
    #[inline(always)]
    pub(super) fn colliders<'a, H: FnOnce() -> Vec3>(
        &'a mut self,
        colliders: &'a Colliders,
        region: &WorldBox,
        mask: u64,
        heading: H,
        refill: &'a mut Refill,
    ) -> impl Iterator<Item = (&'a Placed, &'a [u32])> + use<'a, H> {
        let cached = self.world_bounds().contains(region) && self.is_valid(colliders);
        let mut entries: &[u32] = if cached || self.refill(colliders, region, mask, heading(), refill) {
            &self.entries
        } else {
            &refill.entries
        };
        std::iter::from_fn(move || {
            let (head, rest) = entries.split_first()?;
            let groups;
            (groups, entries) =
                rest.split_at(rest.iter().position(|entry| entry & COLLIDER != 0).unwrap_or(rest.len()));
            Some((colliders.at((head ^ COLLIDER) as usize), groups))
        })
    }

    /// Returns whether the entries fit. If not, they are left in `refill`.
    #[inline(never)]
    fn refill(
        &mut self,
        colliders: &Colliders,
        region: &WorldBox,
        mask: u64,
        heading: Vec3,
        refill: &mut Refill,
    ) -> bool {
        let ahead = (heading * MOVES_AHEAD).clamp_length_max(FARTHEST_AHEAD).as_dvec3();
        let room = match (self.overflowed, self.entries.len()) {
            (1.., _) => 0.0,
            (0, 1..=SPARSE) => 2.0,
            (0, _) => 1.0,
        };
        self.bounds = region.swept(ahead * room).grown(MARGIN * room).rounded();
        let bounds = self.world_bounds();
        self.overflowed = self.overflowed.saturating_sub(1);
        (self.revision, self.holds_mover, self.disturbed) = (colliders.changes.revision, false, true);
        colliders.near(&bounds.grown(1e-3), |placed| placed.blocks(mask), &mut refill.found);

        let frame = Frame::new((bounds.min + bounds.max) / 2.0, Vec3::Y);
        let half: DVec3 = (bounds.max - bounds.min) * 0.5001 + 1e-3;
        refill.entries.clear();
        for &(_, slot) in &refill.found {
            let placed = colliders.at(slot);
            refill.entries.push(COLLIDER | slot as u32);
            self.holds_mover |= placed.is_mover();
            if let (Form::Surface(surface), false) = (&placed.shape.0, placed.is_mover()) {
                let within =
                    Placement::new(&placed.transform, &frame).box_in_shape(Aabb::around(Vec3::ZERO, half.as_vec3()));
                let within = Boxes::splat(within.grown(within.min.abs().max(within.max.abs()) * 1e-6));
                surface.groups_where(|boxes| boxes.overlapping(&within), |group, _| refill.entries.push(group));
            }
        }
        self.entries.clear();
        let fits = self.entries.try_extend_from_slice(&refill.entries).is_ok();
        if !fits {
            (self.bounds, self.overflowed) = (Aabb::EMPTY, PATIENCE);
        }
        fits
    }
}
