//! Grouping what moves into islands that cannot touch one another within a span of time.

use super::member::{Member, Span};
use super::{Found, Surroundings, Who};
use crate::geometry::BoxTree;
use crate::math::max;
use crate::record::{BODY_SIMULATED, Result, room};
use crate::scene::Placed;
use std::collections::BTreeMap;

/// How many of those on one spot are solved together. All of them would cost the square of their number.
const HEAP_LAYER: usize = 2;
/// At least what a member takes in every list of a tick, outside rapier.
const BYTES_IN_MEMBER: usize = 1024;

/// The members of one tick: all that are awake, and the sleepers that they have come near.
#[derive(Debug, Default)]
pub(super) struct Members {
    pub all: Vec<Member>,
    indices: BTreeMap<Who, usize>,
    /// Whether there is any body that could be woken.
    pub any_asleep: bool,
}

impl Members {
    pub fn get(&self, who: Who) -> Option<&Member> {
        self.indices.get(&who).map(|&index| &self.all[index])
    }

    pub fn add(&mut self, member: Member) -> Result<usize> {
        if self.all.len().is_power_of_two() {
            room::ask("the rigid bodies that are awake", 2 * self.all.len(), BYTES_IN_MEMBER)?;
        }
        self.indices.insert(member.who, self.all.len());
        self.all.push(member);
        Ok(self.all.len() - 1)
    }

    /// The islands of those of `among` that are awake, each in key order. Sleeping bodies near them join in.
    pub fn islands(
        &mut self,
        among: &[usize],
        span: Span,
        around: &Surroundings,
        found: &mut Found,
    ) -> Result<Vec<Vec<usize>>> {
        let awake: Vec<usize> = among.iter().copied().filter(|&index| !self.all[index].sleep.is_asleep()).collect();
        let (mut islands, mut taken) = (Vec::new(), BTreeMap::new());
        for layer in self.layers(&awake) {
            islands.extend(self.connect(layer, &mut taken, span, around, found)?);
        }
        islands.iter_mut().for_each(|island| island.sort_unstable_by_key(|&index| self.all[index].order));
        Ok(islands)
    }

    /// Members of one size whose cores share a cell of that size are deep in one another. Each few of those go to a
    /// layer of their own, in which they push one another apart. Without such a heap there is one layer.
    fn layers(&mut self, awake: &[usize]) -> Vec<Vec<usize>> {
        const SIZE_BITS: u32 = !0 << 21;
        const LEAST_SIZE: f32 = 1e-3;
        let cell = |&index: &usize| {
            let (middle, radius) = self.all[index].core;
            let size = max(radius, LEAST_SIZE).to_bits() & SIZE_BITS;
            ((size, (middle / f64::from(f32::from_bits(size))).floor().to_array().map(|at| at as i64)), index)
        };
        let mut cells: Vec<_> = awake.iter().map(cell).collect();
        cells.sort_unstable_by_key(|&(cell, index)| (cell, self.all[index].order));
        let mut layers = Vec::new();
        for heap in cells.chunk_by(|a, b| a.0 == b.0) {
            layers.resize(layers.len().max(heap.len().div_ceil(HEAP_LAYER)), Vec::new());
            for (rank, &(_, index)) in heap.iter().enumerate() {
                self.all[index].heaped = heap.len() > HEAP_LAYER;
                layers[rank / HEAP_LAYER].push(index);
            }
        }
        layers
    }

    /// `taken` has each sleeper that has joined a layer, with its place there. It can join only one.
    fn connect(
        &mut self,
        mut layer: Vec<usize>,
        taken: &mut BTreeMap<usize, usize>,
        span: Span,
        around: &Surroundings,
        found: &mut Found,
    ) -> Result<Vec<Vec<usize>>> {
        let Surroundings { scene, bodies, driven, .. } = around;
        let awake = BoxTree::new(&layer.iter().map(|&index| self.all[index].bounds.rounded()).collect::<Vec<_>>());
        let (mut leaders, mut next) = ((0..layer.len()).collect::<Vec<_>>(), 0);
        while let Some(member) = layer.get(next).map(|&index| self.all[index]) {
            let region = member.reach(member.travel(span, around).into_iter().sum());
            awake.for_each(region.rounded(), |place| {
                let other = &self.all[layer[place]];
                let minded = !matches!(other.who, Who::Driven(index) if !member.can_meet(driven[index].slot, around));
                if minded && other.bounds.overlaps(&region) {
                    join(&mut leaders, next, place);
                }
            });
            found.clear();
            if self.any_asleep {
                let near = |placed: &Placed| placed.blocks(u64::MAX) && placed.bounds.overlaps(&region);
                scene.colliders.near(&region, near, found);
            }
            for slot in found.iter().filter_map(|&(_, slot)| bodies.owner(scene.colliders.at(slot).id)) {
                let index = match self.indices.get(&Who::Body(slot)) {
                    Some(&index) if self.all[index].sleep.is_asleep() => index,
                    None if bodies.at(slot).desc.has(BODY_SIMULATED) => {
                        self.add(Member::new(Who::Body(slot), bodies.at(slot).sleep, around))?
                    }
                    _ => continue,
                };
                let place = *taken.entry(index).or_insert_with(|| {
                    layer.push(index);
                    leaders.push(leaders.len());
                    leaders.len() - 1
                });
                if layer.get(place) == Some(&index) {
                    join(&mut leaders, next, place);
                }
            }
            next += 1;
        }
        let mut islands: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (place, index) in layer.into_iter().enumerate() {
            islands.entry(root(&mut leaders, place)).or_default().push(index);
        }
        Ok(islands.into_values().collect())
    }
}

fn root(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}

/// The lesser leads, so the order of joining does not matter.
fn join(leaders: &mut [usize], a: usize, b: usize) {
    let (a, b) = (root(leaders, a), root(leaders, b));
    leaders[a.max(b)] = a.min(b);
}
