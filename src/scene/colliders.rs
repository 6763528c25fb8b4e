//! A world's colliders, and the tree that finds them.

mod stored;

use super::arena::{Roster, put, slot_of};
use super::changes::Changes;
use super::collider::{InBody, Placed};
use super::platform::{PoseSpan, RigidPose};
use crate::geometry::{Shape, Transform};
use crate::math::{Aabb, WorldBox};
use crate::record::{COLLIDER_DISABLED, ColliderDesc, LIMITS, Result, room};
use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb as TreeBox;
use rapier3d::parry::partitioning::{Bvh, TraversalAction};

/// Metres of room round a mover in the tree, and how many more legs like its last that room allows for.
const MOVER_MARGIN: f64 = 0.25;
const LEGS_AHEAD: f64 = 16.0;

/// The colliders at one moment. Shapes are shared, not copied.
#[derive(Debug, Default)]
pub(crate) struct SavedColliders {
    roster: Roster,
    slots: Vec<Option<Placed>>,
    /// The revision that last wrote each slot. Equal stamps mean equal contents.
    stamps: Vec<u64>,
    /// The same for all the slots together.
    stamp: u64,
    round: u64,
    posing: bool,
}

impl SavedColliders {
    fn growth(&self, other: &Self) -> usize {
        self.roster.growth(&other.roster)
            + room::growth(&self.slots, &other.slots)
            + room::growth(&self.stamps, &other.stamps)
    }
}

#[derive(Default)]
pub(crate) struct Colliders {
    now: SavedColliders,
    tree: Bvh,
    /// Planes, which no tree can hold.
    endless: Vec<usize>,
    /// By slot. Every state that is read needs one, and a whole collider is too far to fetch.
    user_data: Vec<u64>,
    triggers: usize,
    conveyors: usize,
    special_grounds: usize,
    movers: usize,
    new_movers: u64,
    pub(super) changes: Changes,
}

impl std::fmt::Debug for Colliders {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.now.fmt(out)
    }
}

impl Colliders {
    #[inline(always)]
    pub fn roster(&self) -> &Roster {
        &self.now.roster
    }

    #[inline(always)]
    pub fn get(&self, id: u64) -> Option<&Placed> {
        self.now.slots[self.now.roster.slot(id)?].as_ref()
    }

    #[inline(always)]
    pub fn at(&self, slot: usize) -> &Placed {
        self.now.slots[slot].as_ref().expect("the slot is in use")
    }

    pub fn in_slot(&self, slot: usize) -> Option<&Placed> {
        self.now.slots.get(slot)?.as_ref()
    }

    /// The revision that last wrote each slot. Equal ones mean equal contents.
    pub fn slot_revisions(&self) -> &[u64] {
        &self.now.stamps
    }

    /// 0 for one that no longer exists.
    #[inline(always)]
    pub fn user_data(&self, id: u64) -> u64 {
        self.now.roster.slot(id).map_or(0, |slot| self.user_data[slot])
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        if let Some(placed) = self.now.slots.get(slot) {
            crate::math::prefetch_part(placed, 0..std::mem::offset_of!(Placed, desc.key));
        }
    }

    /// Counts the runs of posing. A run ends when a character is moved or placed.
    #[inline(always)]
    pub fn round(&self) -> u64 {
        self.now.round
    }

    /// Returns the last round. Any further pose is in a later one.
    #[inline(always)]
    pub fn end_round(&mut self) -> u64 {
        self.now.posing = false;
        self.now.round
    }

    /// Differs whenever any collider does.
    pub fn revision(&self) -> u64 {
        self.changes.revision
    }

    /// Differs whenever a collider has become a mover.
    #[inline(always)]
    pub fn new_movers(&self) -> u64 {
        self.new_movers
    }

    /// Whether anything can carry or push a character.
    #[inline(always)]
    pub fn any_mover(&self) -> bool {
        self.movers + self.conveyors > 0
    }

    pub fn any_trigger(&self) -> bool {
        self.triggers > 0
    }

    #[inline(always)]
    pub fn any_conveyor(&self) -> bool {
        self.conveyors > 0
    }

    #[inline(always)]
    pub fn any_special_ground(&self) -> bool {
        self.special_grounds > 0
    }

    pub fn create(&mut self, desc: ColliderDesc, shape: Shape) -> Result<u64> {
        let vacancy = self.now.roster.vacancy(desc.key, false, LIMITS.colliders)?;
        self.now.roster.admit(vacancy);
        let placed = Placed::new(vacancy.id, ColliderDesc { key: vacancy.key, ..desc }, shape, PoseSpan::default());
        self.replace(slot_of(vacancy.id), Some(placed));
        Ok(vacancy.id)
    }

    /// Asks, now and then, for the memory in which the tree lists the nodes that it has given up.
    pub fn make_room_to_remove(&self) -> Result<()> {
        let gone = self.now.slots.len() - self.tree.leaf_count() as usize;
        room::ask("removing colliders", if gone.is_multiple_of(1024) { 2 * gone } else { 0 }, 2 * size_of::<u32>())
    }

    pub fn destroy(&mut self, slot: usize) {
        let Placed { id, desc, .. } = *self.at(slot);
        self.now.roster.dismiss(id, desc.key);
        self.replace(slot, None);
    }

    /// A changed pose is a teleport.
    pub fn set_desc(&mut self, slot: usize, desc: ColliderDesc) {
        let old = self.at(slot);
        let (was, mut leg) = (old.pose(), old.leg);
        let mut placed = Placed::new(old.id, ColliderDesc { key: old.desc.key, ..desc }, old.shape.clone(), leg);
        (placed.body, placed.body_flags) = (old.body, old.body_flags);
        if placed.pose() != was {
            let round = self.begin_round();
            let round = if leg.round == 0 { 0 } else { round };
            leg = PoseSpan { from: placed.pose(), seconds: 0.0, round, teleports: leg.teleports.wrapping_add(1) };
        }
        placed.leg = leg;
        placed.tree_bounds = placed.swept_bounds();
        self.replace(slot, Some(placed));
    }

    /// Lets `change` alter its shape within the box that it returns, which is along the shape's axes and unscaled.
    pub fn reshape(&mut self, slot: usize, change: impl FnOnce(&mut Shape) -> Aabb) {
        let Some(placed) = &mut self.now.slots[slot] else { return };
        let (changed, Transform { position, axes, scale }) = (change(&mut placed.shape), placed.transform);
        let changed = Aabb::spanning((changed.min - Vec3::Y * placed.shape.depth()) * scale, changed.max * scale);
        let mut changed = WorldBox::at(position, axes.map_or(changed, |axes| changed.transformed(&axes)));
        placed.put_at(placed.pose());
        // Caches list a mover wherever it may go.
        placed.tree_bounds = placed.tree_bounds.union(placed.swept_bounds());
        if placed.is_mover() {
            changed = placed.tree_bounds;
        }
        if !placed.has(COLLIDER_DISABLED) {
            let Aabb { min, max } = placed.tree_bounds.rounded();
            self.tree.remove(slot as u32);
            self.tree.insert(TreeBox::new(min, max), slot as u32);
        }
        self.stamp(slot);
        self.changes.mark(&changed.grown(1e-3 + 1e-6 * (changed.max - position).length()));
    }

    pub fn set_body(&mut self, id: u64, body: Option<InBody>, body_flags: u32) {
        if let Some(placed) = self.get(id).filter(|placed| (placed.body, placed.body_flags) != (body, body_flags)) {
            self.replace(slot_of(id), Some(Placed { body, body_flags, ..placed.clone() }));
        }
    }

    fn begin_round(&mut self) -> u64 {
        self.now.round += u64::from(!self.now.posing);
        self.now.posing = true;
        self.now.round
    }

    /// Poses made in one round add up to one leg.
    pub fn move_to(&mut self, slot: usize, pose: RigidPose, dt: f32) {
        let (was, leg) = (self.at(slot).pose(), self.at(slot).leg);
        if pose == was && (leg.from == was || (self.now.posing && leg.round == self.now.round)) {
            return;
        }
        let round = self.begin_round();
        self.new_movers += u64::from(leg.round == 0);
        self.movers += usize::from(leg.round == 0);
        let Some(placed) = &mut self.now.slots[slot] else { return };
        let (from, seconds) = if leg.round == round { (leg.from, leg.seconds + dt) } else { (was, dt) };
        placed.leg = PoseSpan { from, seconds, round, ..leg };
        placed.put_at(pose);
        let swept = placed.swept_bounds();
        // Caches list a mover whole, and read its pose afresh, so they hold for as long as it stays in its box.
        if leg.round != 0 && placed.tree_bounds.contains(&swept) {
            return self.stamp(slot);
        }
        let ahead = ((pose.position - from.position) * LEGS_AHEAD).clamp_length_max(8.0);
        let moved = Placed { tree_bounds: swept.swept(ahead).grown(MOVER_MARGIN), ..placed.clone() };
        self.replace(slot, Some(moved));
    }

    fn stamp(&mut self, slot: usize) {
        self.changes.revision += 1;
        self.now.stamp = self.changes.revision;
        self.now.stamps[slot] = self.changes.revision;
    }

    fn replace(&mut self, slot: usize, new: Option<Placed>) {
        if slot == self.now.stamps.len() {
            self.now.stamps.push(0);
        }
        self.stamp(slot);
        let in_play = |placed: &Placed| !placed.has(COLLIDER_DISABLED);
        let [was_mover, is_mover] = [self.now.slots.get(slot).and_then(Option::as_ref), new.as_ref()]
            .map(|it| it.is_some_and(Placed::is_mover));
        self.movers = self.movers + usize::from(is_mover) - usize::from(was_mover);
        self.new_movers += u64::from(is_mover && !was_mover);
        if let Some(old) = self.now.slots.get_mut(slot).and_then(Option::take) {
            self.conveyors -= usize::from(old.is_conveyor());
            self.triggers -= usize::from(old.is_trigger());
            self.special_grounds -= usize::from(old.is_special_ground());
            self.changes.mark(&old.tree_bounds);
            if old.bounds == WorldBox::EVERYTHING {
                self.endless.retain(|&other| other != slot);
            } else if in_play(&old) {
                self.tree.remove(slot as u32);
            }
        }
        let Some(new) = new else { return };
        self.user_data.resize(self.user_data.len().max(slot + 1), 0);
        self.user_data[slot] = new.desc.user_data;
        self.conveyors += usize::from(new.is_conveyor());
        self.triggers += usize::from(new.is_trigger());
        self.special_grounds += usize::from(new.is_special_ground());
        self.changes.mark(&new.tree_bounds);
        if in_play(&new) && new.bounds == WorldBox::EVERYTHING {
            self.endless.push(slot);
        } else if in_play(&new) {
            let Aabb { min, max } = new.tree_bounds.rounded();
            self.tree.insert(TreeBox::new(min, max), slot as u32);
        }
        put(&mut self.now.slots, slot, new);
    }

    /// Fills `found` with the key and slot of the enabled colliders that pass both tests, in key order.
    #[inline]
    pub fn find(
        &self,
        reaches: impl Fn(Aabb) -> bool,
        wanted: impl Fn(&Placed) -> bool,
        found: &mut Vec<(u64, usize)>,
    ) {
        found.clear();
        let mut offer = |slot: usize| {
            if wanted(self.at(slot)) {
                found.push((self.at(slot).desc.key, slot));
            }
        };
        self.endless.iter().copied().for_each(&mut offer);
        self.tree.traverse(|node| {
            if !reaches(Aabb { min: node.mins(), max: node.maxs() }) {
                return TraversalAction::Prune;
            }
            if let Some(slot) = node.leaf_data() {
                offer(slot as usize);
            }
            TraversalAction::Continue
        });
        found.sort_unstable();
    }

    /// As `find`, for those that may overlap `region`.
    #[inline]
    pub fn near(&self, region: &WorldBox, wanted: impl Fn(&Placed) -> bool, found: &mut Vec<(u64, usize)>) {
        let region = region.rounded();
        self.find(|node| node.overlaps(&region), wanted, found);
    }

    /// The most bytes that `save` allocates.
    pub fn bytes_to_save(&self, saved: &SavedColliders) -> usize {
        saved.growth(&self.now)
    }

    /// Copies only what differs from what `saved` already holds, which must have come from this world or be empty.
    pub fn save(&self, saved: &mut SavedColliders) {
        let now = &self.now;
        saved.roster.copy_from(&now.roster);
        (saved.round, saved.posing) = (now.round, now.posing);
        if std::mem::replace(&mut saved.stamp, now.stamp) == now.stamp {
            return;
        }
        saved.slots.resize(now.slots.len(), None);
        saved.stamps.resize(now.stamps.len(), 0);
        for (slot, &stamp) in now.stamps.iter().enumerate() {
            if std::mem::replace(&mut saved.stamps[slot], stamp) != stamp {
                saved.slots[slot].clone_from(&now.slots[slot]);
            }
        }
    }

    pub fn restore(&mut self, saved: &SavedColliders) {
        self.now.roster.copy_from(&saved.roster);
        (self.now.round, self.now.posing) = (saved.round, saved.posing);
        if self.now.stamp == saved.stamp {
            return;
        }
        let slots = self.now.slots.len().max(saved.slots.len());
        self.now.slots.resize(slots, None);
        self.now.stamps.resize(slots, 0);
        for slot in 0..slots {
            let stamp = saved.stamps.get(slot).copied().unwrap_or(0);
            if self.now.stamps[slot] != stamp {
                self.replace(slot, saved.slots.get(slot).cloned().flatten());
                self.now.stamps[slot] = stamp;
            }
        }
        self.now.stamp = saved.stamp;
    }
}
