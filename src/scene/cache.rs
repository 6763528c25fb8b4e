//! What lies near one character, remembered between ticks as ids alone.
//!
//! It is always a superset, in canonical order, of what an exact test then picks from it. So whether it is warm,
//! cold or too small to use never changes a result.

use super::Colliders;
use super::collider::Placed;
use crate::geometry::{Clearing, Form, Placement};
use crate::math::{Aabb, Boxes, Frame, WorldBox, max, min};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

/// Metres of room all round, and how many more moves like this one the box allows for ahead.
const MARGIN: f64 = 0.3;
const MOVES_AHEAD: f32 = 14.0;
const FARTHEST_AHEAD: f32 = 1.5;
const CAPACITY: usize = 27;
/// The most glides that go by between two vain searches for a clearing.
const LONGEST_WAIT: u8 = 31;

/// What a resting character reads comes first.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Cache {
    revision: u64,
    holds_mover: bool,
    /// What it covers may have changed or moved since `is_undisturbed` was last asked, whoever has read it since.
    disturbed: bool,
    /// How many glides go by before it next looks for a clearing, and how many did last time.
    wait: u8,
    last_wait: u8,
    /// Floats are enough: far from the origin, rounding outward only makes the box roomier.
    bounds: Aabb,
    /// Four bits for each of the first groups: the leaves that the last gather read, which the next probably will.
    pub(super) leaves_read: u32,
    /// What the next box's margin and its reach ahead are multiplied by.
    room: f32,
    /// It lies within `bounds`, and lasts no longer than they do.
    middle: DVec3,
    clearing: Clearing,
    entries: ArrayVec<u32, CAPACITY>,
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
            wait: 0,
            last_wait: 0,
            room: 1.0,
            middle: DVec3::ZERO,
            clearing: Clearing::default(),
        }
    }
}

/// Takes the first collider's entries off a list: its slot, a count, and that many groups of its triangles.
#[inline(always)]
fn next_collider<'a>(entries: &mut &'a [u32]) -> Option<(usize, &'a [u32])> {
    let (&[slot, count], rest) = entries.split_first_chunk()?;
    let groups;
    (groups, *entries) = rest.split_at_checked(count as usize)?;
    Some((slot as usize, groups))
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
    #[inline(always)]
    pub fn is_undisturbed(&mut self, colliders: &Colliders) -> bool {
        self.bounds.min.x <= self.bounds.max.x
            && self.is_valid(colliders)
            && !(self.disturbed && std::mem::take(&mut self.disturbed))
    }

    /// False if it cannot tell.
    #[inline(always)]
    pub fn has_no_mover_in(&mut self, region: &WorldBox, colliders: &Colliders) -> bool {
        !self.holds_mover && self.world_bounds().contains(region) && self.is_valid(colliders)
    }

    #[inline(always)]
    fn world_bounds(&self) -> WorldBox {
        WorldBox { min: self.bounds.min.as_dvec3(), max: self.bounds.max.as_dvec3() }
    }

    pub(super) fn bounds_from(&self, origin: DVec3) -> Aabb {
        let WorldBox { min, max } = self.world_bounds();
        Aabb { min: (min - origin).as_vec3(), max: (max - origin).as_vec3() }
    }

    /// Its clearing, if that still stands, and where a frame's origin is in it.
    #[inline(always)]
    pub fn clearing(&mut self, colliders: &Colliders, frame: &Frame) -> Option<(&mut Clearing, Vec3)> {
        let stands = self.clearing.exists() && frame.axes.is_none() && self.is_valid(colliders);
        stands.then(|| (&mut self.clearing, (frame.origin - self.middle).as_vec3()))
    }

    /// Counts a glide, and says whether to look for a clearing after it.
    #[inline(always)]
    pub(super) fn wants_clearing(&mut self) -> bool {
        let is_due = self.wait == 0 && !self.clearing.exists();
        self.wait = self.wait.saturating_sub(1);
        is_due
    }

    /// Each vain search doubles the wait for the next, so rough ground costs next to nothing.
    #[inline(always)]
    pub(super) fn keep_clearing(&mut self, found: Option<(Clearing, DVec3)>) {
        if let Some(found) = found.filter(|_| self.bounds != Aabb::EMPTY) {
            ((self.clearing, self.middle), self.last_wait) = (found, 0);
        } else {
            self.wait = self.last_wait / 2;
            self.last_wait = (2 * self.last_wait + 1).min(LONGEST_WAIT);
        }
    }

    /// Starts to load what the next gather will read.
    #[inline(always)]
    pub fn prefetch(&mut self, colliders: &Colliders) {
        if !self.clearing.exists() && self.is_valid(colliders) {
            self.prefetch_entries(colliders);
        }
    }

    fn prefetch_entries(&self, colliders: &Colliders) {
        let (mut entries, mut leaves) = (&self.entries[..], self.leaves_read);
        while let Some((slot, groups)) = next_collider(&mut entries) {
            if groups.is_empty() {
                colliders.prefetch(slot);
            } else if let Form::Surface(surface) = &colliders.at(slot).shape.0 {
                surface.prefetch(groups, leaves);
                leaves = leaves.unbounded_shr(4 * groups.len() as u32);
            }
        }
    }

    #[inline(always)]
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
        std::iter::from_fn(
            #[inline(always)]
            move || next_collider(&mut entries).map(|(slot, groups)| (colliders.at(slot), groups)),
        )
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
        let room = f64::from(self.room);
        self.clearing.forget();
        self.bounds = region.swept(ahead * room).grown(MARGIN * room).rounded();
        let bounds = self.world_bounds();
        (self.revision, self.holds_mover, self.disturbed) = (colliders.changes.revision, false, true);
        colliders.near(&bounds.grown(1e-3), |placed| placed.blocks(mask), &mut refill.found);

        let frame = Frame::new((bounds.min + bounds.max) / 2.0, Vec3::Y);
        let half: DVec3 = (bounds.max - bounds.min) * 0.5001 + 1e-3;
        refill.entries.clear();
        for &(_, slot) in &refill.found {
            let placed = colliders.at(slot);
            refill.entries.extend([slot as u32, 0]);
            let first = refill.entries.len();
            self.holds_mover |= placed.is_mover();
            if let (Form::Surface(surface), false) = (&placed.shape.0, placed.is_mover()) {
                let within =
                    Placement::new(&placed.transform, &frame).box_in_shape(Aabb::around(Vec3::ZERO, half.as_vec3()));
                let within = Boxes::splat(within.grown(within.min.abs().max(within.max.abs()) * 1e-6));
                surface.groups_where(|boxes| boxes.overlapping(&within), |group, _| refill.entries.push(group));
                refill.entries[first - 1] = (refill.entries.len() - first) as u32;
            }
        }
        self.entries.clear();
        let fits = self.entries.try_extend_from_slice(&refill.entries).is_ok();
        if !fits {
            self.bounds = Aabb::EMPTY;
        }
        // A roomy box lasts long, but each of its entries is looked at in every move.
        self.room = match refill.entries.len() - refill.found.len() {
            _ if !fits => max(0.4 * self.room, 0.05),
            0..=3 => min(2.0 * self.room, 3.0),
            4..=6 => min(2.0 * self.room, 1.5),
            7..=11 => min(1.5 * self.room, 1.0),
            12..=17 => min(self.room, 1.0),
            _ => max(0.8 * self.room, 0.05),
        };
        fits
    }
}
