//! Hashed grids. [`Grid`] finds characters, which all move every tick: too often for a tree.

use crate::math::{Aabb, WorldBox, prefetch};
use glam::{DVec3, IVec3, Vec3};

/// A box of cells, both ends included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    first: IVec3,
    last: IVec3,
}

impl Cells {
    #[inline(always)]
    fn containing(point: DVec3, per_metre: f64) -> IVec3 {
        // Truncating a positive number floors it, which baseline x86-64 has no instruction for.
        const SHIFT: f64 = (1 << 30) as f64;
        (point * per_metre + SHIFT).clamp(DVec3::ZERO, DVec3::splat(2.0 * SHIFT - 2.0)).as_ivec3()
    }

    #[inline(always)]
    pub fn covering(region: &WorldBox, per_metre: f64) -> Self {
        Self { first: Self::containing(region.min, per_metre), last: Self::containing(region.max, per_metre) }
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        let size = (self.last - self.first + 1).clamp(IVec3::ZERO, IVec3::splat(1 << 20));
        size.x as u64 * size.y as u64 * size.z as u64
    }

    fn repeat_names(&self) -> bool {
        (self.last - self.first).max_element() >= 1 << 10
    }

    /// A number for a cell that no other within 1,024 cells shares.
    #[inline(always)]
    fn name(x: i32, y: i32, z: i32) -> u32 {
        let low = |coordinate: i32| coordinate as u32 & ((1 << 10) - 1);
        low(x) | low(y) << 10 | low(z) << 20
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(u32)) {
        for y in self.first.y..self.last.y + 1 {
            for z in self.first.z..self.last.z + 1 {
                for x in self.first.x..self.last.x + 1 {
                    visit(Self::name(x, y, z));
                }
            }
        }
    }

    /// `slots` is a power of two.
    #[inline(always)]
    pub fn slot(cell: u32, slots: usize) -> usize {
        (u64::from(cell).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 38) as usize & (slots - 1)
    }
}

const NONE: u32 = u32::MAX;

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
    /// Empties it, with room for at least this many slots.
    pub fn reset(&mut self, slots: usize) {
        self.tiers.clear();
        self.heads.clear();
        self.heads.resize((slots + slots / 2).next_power_of_two(), NONE);
        self.members.clear();
        // Room to spare, so that characters who are added one by one seldom force a rebuild.
        let room = (slots + 1).next_multiple_of((slots.next_power_of_two() / 16).max(4));
        self.members.reserve_exact(room);
        self.members.resize(room, NO_MEMBER);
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

    #[inline(always)]
    fn queue_member(&self, chains: &mut Queue<(u32, u32)>, cell: u32, slot: u32) {
        prefetch(&self.members[(slot as usize).min(self.members.len() - 1)]);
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
