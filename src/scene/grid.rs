//! A hashed grid that finds characters, which all move every tick: too often for a tree.

use super::cells::Cells;
use crate::math::{Aabb, Boxes, LANES, Lanes, Vectors, WorldBox, lanes_in};
use glam::{DVec3, Vec3};
use wide::u32x4;

const NONE: u32 = u32::MAX;
const LISTED: usize = 16;

/// The members of one size, in cells of that size.
#[derive(Clone, Copy, Debug)]
struct Tier {
    size: u32,
    cells_per_metre: f64,
    /// The largest half extents of any member.
    half: Vec3,
    centres: WorldBox,
}

/// Some members of the cells that share one hash, one to a lane. All but the first bucket of a chain are full.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Bucket {
    /// Rounded, which keeps the order that comparisons need.
    centres: Vectors,
    slots: [u32; LANES],
    /// The name of each one's cell, and its tier.
    cells: [u32; LANES],
    tiers: [u32; LANES],
    count: u32,
    next: u32,
}

impl Bucket {
    const fn empty(next: u32) -> Self {
        Self {
            centres: Vectors { x: Lanes::ZERO, y: Lanes::ZERO, z: Lanes::ZERO },
            slots: [NONE; LANES],
            cells: [0; LANES],
            tiers: [0; LANES],
            count: 0,
            next,
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, (slot, centre, cell, tier): (u32, Vec3, u32, u32)) {
        self.centres.set(lane, centre);
        (self.slots[lane], self.cells[lane], self.tiers[lane]) = (slot, cell, tier);
    }

    /// A bit for each member in the region. With no `cell`, those of any cell.
    #[inline(always)]
    fn inside(&self, region: &Boxes, tier: u32, cell: Option<u32>) -> u32 {
        let (Vectors { x, y, z }, Boxes { min, max }) = (self.centres, region);
        let within = x.simd_ge(min.x)
            & x.simd_le(max.x)
            & y.simd_ge(min.y)
            & y.simd_le(max.y)
            & z.simd_ge(min.z)
            & z.simd_le(max.z);
        let named = cell.map_or(u32::MAX, |cell| u32x4::from(self.cells).simd_eq(u32x4::splat(cell)).to_bitmask());
        let tiers = u32x4::from(self.tiers).simd_eq(u32x4::splat(tier)).to_bitmask();
        within.to_bitmask() & named & tiers & ((1 << self.count) - 1)
    }
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    tiers: Vec<Tier>,
    /// The first of each chain, of which there are `chains`, and then the rest.
    buckets: Vec<Bucket>,
    chains: usize,
    /// The first of a chain of buckets that are out of use.
    spare: u32,
    /// The chain that each slot is in, or `NONE`.
    homes: Vec<u32>,
}

impl Grid {
    /// How many chains and homes it has for this many slots. There is room to spare, so that characters who are
    /// added one by one seldom force a rebuild.
    fn sizes(slots: usize) -> (usize, usize) {
        let homes = (slots + 1).next_multiple_of((slots.next_power_of_two() / 16).max(4));
        ((homes / 2).next_power_of_two(), homes)
    }

    /// Allocates all that it will need after `reset`.
    pub fn reserve(&mut self, slots: usize) {
        let (chains, homes) = Self::sizes(slots);
        self.buckets.reserve_exact((chains + homes / LANES).saturating_sub(self.buckets.len()));
        self.homes.reserve_exact(homes.saturating_sub(self.homes.len()));
    }

    /// Empties it, with room for at least this many slots.
    pub fn reset(&mut self, slots: usize) {
        let (chains, homes) = Self::sizes(slots);
        (self.chains, self.spare) = (chains, NONE);
        self.tiers.clear();
        self.buckets.clear();
        self.homes.clear();
        self.reserve(slots);
        self.buckets.resize(chains, Bucket::empty(NONE));
        self.homes.resize(homes, NONE);
    }

    pub fn has_room_for(&self, slot: usize) -> bool {
        slot < self.homes.len()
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
        let home = Cells::slot(cell, self.chains);
        if self.buckets[home].count as usize == LANES {
            self.lengthen(home);
        }
        let first = &mut self.buckets[home];
        first.set(first.count as usize % LANES, (slot as u32, centre.as_vec3(), cell, index as u32));
        first.count += 1;
        self.homes[slot] = home as u32;
    }

    /// Puts an empty bucket at the start of a chain.
    fn lengthen(&mut self, home: usize) {
        if self.spare == NONE {
            self.spare = self.buckets.len() as u32;
            self.buckets.push(Bucket::empty(NONE));
        }
        let second = self.spare;
        let full = std::mem::replace(&mut self.buckets[home], Bucket::empty(second));
        self.spare = std::mem::replace(&mut self.buckets[second as usize], full).next;
    }

    pub fn remove(&mut self, slot: usize) {
        let home = std::mem::replace(&mut self.homes[slot], NONE) as usize;
        let Some(first) = self.buckets.get_mut(home) else { return };
        // The last to come takes its place.
        first.count -= 1;
        let last = first.count as usize;
        let moved = (first.slots[last], first.centres.get(last), first.cells[last], first.tiers[last]);
        first.slots[last] = NONE;
        let mut index = if moved.0 == slot as u32 { NONE as usize } else { home };
        while let Some(bucket) = self.buckets.get_mut(index) {
            if let Some(lane) = bucket.slots.iter().position(|&other| other == slot as u32) {
                bucket.set(lane, moved);
                break;
            }
            index = bucket.next as usize;
        }
        if let Bucket { count: 0, next: second, .. } = self.buckets[home]
            && second != NONE
        {
            self.buckets[home] = std::mem::replace(&mut self.buckets[second as usize], Bucket::empty(self.spare));
            self.spare = second;
        }
    }

    /// Visits, in no set order, every member whose box overlaps `region`, and perhaps a few more.
    #[inline]
    pub fn near(&self, region: &WorldBox, mut visit: impl FnMut(usize)) {
        for (number, tier) in (0..).zip(&self.tiers) {
            let half = tier.half.as_dvec3() + 1e-4;
            let centres = WorldBox {
                min: (region.min - half).max(tier.centres.min),
                max: (region.max + half).min(tier.centres.max),
            };
            let rounded = Boxes::splat(Aabb { min: centres.min.as_vec3(), max: centres.max.as_vec3() });
            let cells = Cells::covering(&centres, tier.cells_per_metre);
            if cells.count() > self.chains as u64 || cells.repeat_names() {
                for bucket in &self.buckets {
                    lanes_in(bucket.inside(&rounded, number, None)).for_each(|lane| visit(bucket.slots[lane] as usize));
                }
                continue;
            }
            // Members are listed first, since a branch for each would be hard to predict.
            let (mut slots, mut count) = ([0; LISTED], 0);
            cells.for_each(
                #[inline(always)]
                |cell| {
                    let mut index = Cells::slot(cell, self.chains);
                    while let Some(bucket) = self.buckets.get(index) {
                        if count > LISTED - LANES {
                            slots[..std::mem::take(&mut count)].iter().for_each(|&slot| visit(slot as usize));
                        }
                        let inside = bucket.inside(&rounded, number, Some(cell));
                        for (lane, &slot) in bucket.slots.iter().enumerate() {
                            slots[count % LISTED] = slot;
                            count += (inside >> lane & 1) as usize;
                        }
                        index = bucket.next as usize;
                    }
                },
            );
            slots[..count].iter().for_each(|&slot| visit(slot as usize));
        }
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
        // From many members in a cell to many cells for a member.
        for side in [1.0, 6.0, 30.0] {
            let members: Vec<_> = (0..700).map(|_| (within(side), within(1.5).as_vec3())).collect();
            let mut grid = Grid::default();
            grid.reset(members.len());
            members.iter().enumerate().for_each(|(slot, &(centre, half))| grid.insert(slot, centre, half));
            // Every other one leaves and comes back, so that chains shrink and grow again.
            (0..members.len()).step_by(2).for_each(|slot| grid.remove(slot));
            grid.near(&WorldBox::EVERYTHING, |slot| assert_eq!(slot % 2, 1));
            members.iter().enumerate().step_by(2).for_each(|(slot, &(centre, half))| grid.insert(slot, centre, half));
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
