//! A hashed grid that finds characters, which all move every tick: too often for a tree.

use super::cells::Cells;
use crate::math::{Aabb, WorldBox, prefetch};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

const NONE: u32 = u32::MAX;
/// How many members' surroundings are loaded together.
pub(super) const WARMED: usize = 16;
/// Metres beyond itself that a walking character looks. Only a guess at what to load.
const LIKELY_REACH: f32 = 0.25;

/// The members of one size, in cells of that size.
#[derive(Clone, Copy, Debug)]
struct Tier {
    size: u32,
    cells_per_metre: f64,
    /// The largest half extents of any member.
    half: Vec3,
    centres: WorldBox,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    /// Rounded, which keeps the order that comparisons need.
    centre: Vec3,
    cell: u32,
    next: u32,
    /// `NONE` in an empty slot.
    tier: u32,
}

const NO_MEMBER: Member = Member { centre: Vec3::ZERO, cell: 0, next: NONE, tier: NONE };

#[derive(Debug, Default)]
pub(super) struct Grid {
    tiers: Vec<Tier>,
    heads: Vec<u32>,
    members: Vec<Member>,
}

impl Grid {
    /// How many heads and members it has for this many slots. There is room to spare, so that characters who are
    /// added one by one seldom force a rebuild.
    fn sizes(slots: usize) -> (usize, usize) {
        ((slots + slots / 2).next_power_of_two(), (slots + 1).next_multiple_of((slots.next_power_of_two() / 16).max(4)))
    }

    /// Allocates what `reset` will need.
    pub fn reserve(&mut self, slots: usize) {
        let (heads, members) = Self::sizes(slots);
        self.heads.reserve_exact(heads.saturating_sub(self.heads.len()));
        self.members.reserve_exact(members.saturating_sub(self.members.len()));
    }

    /// Empties it, with room for at least this many slots.
    pub fn reset(&mut self, slots: usize) {
        let (heads, members) = Self::sizes(slots);
        self.tiers.clear();
        self.heads.clear();
        self.heads.resize(heads, NONE);
        self.members.clear();
        self.members.resize(members, NO_MEMBER);
    }

    pub fn has_room_for(&self, slot: usize) -> bool {
        slot < self.members.len()
    }

    #[inline]
    pub fn insert(&mut self, slot: usize, centre: DVec3, half: Vec3) {
        let size = ((2.0 * half.max_element()) as u32 + 1).next_power_of_two();
        let index = self.tiers.iter().position(|tier| tier.size == size).unwrap_or_else(|| {
            self.tiers.push(Tier { size, cells_per_metre: 1.0 / f64::from(size), half, centres: WorldBox::EMPTY });
            self.tiers.len() - 1
        });
        let tier = &mut self.tiers[index];
        tier.half = tier.half.max(half);
        tier.centres = tier.centres.union(WorldBox { min: centre, max: centre });
        let at = Cells::containing(centre, tier.cells_per_metre);
        let cell = Cells::name(at.x, at.y, at.z);
        let head = Cells::slot(cell, self.heads.len());
        let next = std::mem::replace(&mut self.heads[head], slot as u32);
        self.members[slot] = Member { centre: centre.as_vec3(), cell, next, tier: index as u32 };
    }

    pub fn remove(&mut self, slot: usize) {
        let gone = std::mem::replace(&mut self.members[slot], NO_MEMBER);
        if gone.tier == NONE {
            return;
        }
        let head = Cells::slot(gone.cell, self.heads.len());
        let mut before = self.heads[head] as usize;
        if before == slot {
            self.heads[head] = gone.next;
            return;
        }
        while self.members[before].next as usize != slot {
            before = self.members[before].next as usize;
        }
        self.members[before].next = gone.next;
    }

    /// Visits, in no set order, every member whose box overlaps `region`, and perhaps a few more.
    #[inline]
    pub fn near(&self, region: &WorldBox, mut visit: impl FnMut(usize)) {
        for (index, tier) in (0..).zip(&self.tiers) {
            let half = tier.half.as_dvec3() + 1e-4;
            let centres = WorldBox {
                min: (region.min - half).max(tier.centres.min),
                max: (region.max + half).min(tier.centres.max),
            };
            let rounded = Aabb { min: centres.min.as_vec3(), max: centres.max.as_vec3() };
            let inside = |member: &Member| (member.tier == index) & rounded.holds(member.centre);
            let cells = Cells::covering(&centres, tier.cells_per_metre);
            if cells.count() > self.members.len() as u64 || cells.repeat_names() {
                self.members.iter().enumerate().filter(|(_, member)| inside(member)).for_each(|(slot, _)| visit(slot));
                continue;
            }
            let mut chains = Queue::default();
            cells.for_each(|cell| {
                let head = self.heads[Cells::slot(cell, self.heads.len())];
                self.queue_member(&mut chains, cell, head);
                if chains.is_full() {
                    self.follow(&mut chains, inside, &mut visit);
                }
            });
            self.follow(&mut chains, inside, &mut visit);
        }
    }

    /// Starts to load what searches round `WARMED` members will read, and visits those that they will probably find.
    /// One search must wait for each load in turn, but here the loads of all overlap.
    pub fn warm(&self, first: usize, mut visit: impl FnMut(usize)) {
        let mut chains = ArrayVec::<(Aabb, u32), { 6 * WARMED }>::new();
        for member in self.members.iter().skip(first).take(WARMED) {
            let Some(tier) = self.tiers.get(member.tier as usize) else { continue };
            let near = Aabb::spanning(member.centre, member.centre).grown(2.0 * tier.half + LIKELY_REACH);
            let centres = WorldBox {
                min: near.min.as_dvec3().max(tier.centres.min),
                max: near.max.as_dvec3().min(tier.centres.max),
            };
            let cells = Cells::covering(&centres, tier.cells_per_metre);
            if cells.count() <= chains.remaining_capacity() as u64 {
                cells.for_each(|cell| {
                    let head = Cells::slot(cell, self.heads.len());
                    prefetch(&self.heads[head]);
                    chains.push((near, head as u32));
                });
            }
        }
        chains.iter_mut().for_each(|(_, at)| *at = self.heads[*at as usize]);
        while !chains.is_empty() {
            let mut kept = 0;
            for index in 0..chains.len() {
                self.prefetch_member(chains[index].1);
                chains[kept] = chains[index];
                kept += usize::from(chains[kept].1 != NONE);
            }
            chains.truncate(kept);
            for (near, slot) in &mut chains {
                let member = &self.members[*slot as usize];
                visit(if near.holds(member.centre) { *slot as usize } else { first });
                *slot = member.next;
            }
        }
    }

    #[inline(always)]
    fn prefetch_member(&self, slot: u32) {
        prefetch(&self.members[(slot as usize).min(self.members.len() - 1)]);
    }

    #[inline(always)]
    fn queue_member(&self, chains: &mut Queue<(u32, u32)>, cell: u32, slot: u32) {
        self.prefetch_member(slot);
        chains.push_if((cell, slot), slot != NONE);
    }

    /// Follows the chains of several cells abreast and without branches, so that their loads overlap.
    #[inline(always)]
    fn follow(&self, chains: &mut Queue<(u32, u32)>, inside: impl Fn(&Member) -> bool, visit: &mut impl FnMut(usize)) {
        let mut met = Queue::default();
        while !chains.is_empty() {
            while !met.is_full()
                && let Some((cell, slot)) = chains.pop()
            {
                let member = &self.members[slot as usize];
                met.push_if(slot, (member.cell == cell) & inside(member));
                self.queue_member(chains, cell, member.next);
            }
            std::iter::from_fn(|| met.pop()).for_each(|slot| visit(slot as usize));
        }
    }
}

const QUEUE: usize = 16;

#[derive(Default)]
struct Queue<T> {
    ring: [T; QUEUE],
    pushed: usize,
    popped: usize,
}

impl<T: Copy> Queue<T> {
    /// It must not be full.
    #[inline(always)]
    fn push_if(&mut self, value: T, is_wanted: bool) {
        self.ring[self.pushed % QUEUE] = value;
        self.pushed += usize::from(is_wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<T> {
        (!self.is_empty()).then(|| {
            self.popped += 1;
            self.ring[(self.popped - 1) % QUEUE]
        })
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.pushed == self.popped
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.pushed - self.popped == QUEUE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_visits_each_overlapping_member_once() {
        let mut dice = (0_u64..).map(|at| xxhash_rust::xxh3::xxh3_64(&at.to_le_bytes()) as u16);
        let mut within =
            |side: f64| DVec3::from_array([(); 3].map(|()| f64::from(dice.next().unwrap()))) / 65536.0 * side;
        // From many members in a cell to many cells for a member, so that both queues fill.
        for side in [1.0, 6.0, 30.0] {
            let members: Vec<_> = (0..700).map(|_| (within(side), within(1.5).as_vec3())).collect();
            let mut grid = Grid::default();
            grid.reset(members.len());
            members.iter().enumerate().for_each(|(slot, &(centre, half))| grid.insert(slot, centre, half));
            let mut warmed = Vec::new();
            grid.warm(0, |slot| warmed.push(slot));
            warmed.retain(|&slot| slot >= WARMED);
            // No member reaches farther than twice the largest half extent.
            let is_near = |slot: usize| {
                members[..WARMED].iter().any(|first| (first.0 - members[slot].0).abs().max_element() < 3.3)
            };
            assert!(!warmed.is_empty() && warmed.into_iter().all(is_near), "{side}");
            for _ in 0..100 {
                let min = within(side);
                let (region, mut visits) = (WorldBox { min, max: min + within(side / 2.0) }, vec![0; members.len()]);
                grid.near(&region, |slot| visits[slot] += 1);
                for (&(centre, half), visits) in members.iter().zip(visits) {
                    let bounds = WorldBox { min: centre - half.as_dvec3(), max: centre + half.as_dvec3() };
                    assert!((u32::from(bounds.overlaps(&region))..=1).contains(&visits), "{centre}: {visits}");
                }
            }
        }
    }
}
