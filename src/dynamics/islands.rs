//! Grouping what moves into islands that cannot touch one another within a tick.

use super::Surroundings;
use crate::math::WorldBox;
use crate::record::BODY_SIMULATED;
use std::collections::BTreeMap;

/// Metres round a member, beyond those that it may travel, within which things count as near.
const MARGIN: f32 = 0.05;
/// Metres per second: rapier's own limit.
const FASTEST: f32 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Who {
    /// By its slot.
    Body(usize),
    /// By its index among the tick's force-driven characters.
    Driven(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub who: Who,
    pub bounds: WorldBox,
    /// Metres that any point of it may go if it meets nothing.
    pub travel: f32,
    /// Bodies by key, then characters by key.
    order: (bool, u64),
}

impl Member {
    fn new(who: Who, around: &Surroundings) -> Self {
        let (bounds, speed, order) = match who {
            Who::Body(slot) => {
                let (body, colliders) = (around.bodies.at(slot), &around.scene.colliders);
                let bounds = body.bounds(colliders);
                let fall = (around.gravity * body.desc.gravity_scale).length() * around.dt;
                let speed = [body.velocity, body.response(body.load.push)]
                    .map(|twist| twist.linear.length() + twist.angular.length() * body.reach(&bounds));
                (bounds, speed[0] + speed[1] + fall, (false, body.desc.key))
            }
            Who::Driven(index) => {
                let (thrust, proxy) =
                    (&around.driven[index].thrust, around.scene.proxies.at(around.driven[index].slot));
                (proxy.bounds(), crate::math::max(thrust.start.length(), thrust.end.length()), (true, proxy.key))
            }
        };
        Self { who, bounds, travel: crate::math::min(speed, FASTEST) * around.dt, order }
    }

    /// Covers what it could meet if both came `travel` nearer.
    pub fn reach(&self, travel: f32) -> WorldBox {
        self.bounds.grown((2.0 * travel + MARGIN).into())
    }

    /// Two characters that pass through one another need not be solved together.
    pub fn can_meet(&self, character: usize, around: &Surroundings) -> bool {
        let Who::Driven(index) = self.who else { return true };
        let minds = |a: usize, b: usize| around.controller(a).rules.desc.mask & around.scene.proxies.at(b).layers != 0;
        minds(around.driven[index].slot, character) || minds(character, around.driven[index].slot)
    }

    /// Whether a collider is in it, or a character is it.
    pub fn owns(&self, id: u64, around: &Surroundings) -> bool {
        match self.who {
            Who::Body(slot) => around.bodies.owner(id) == Some(slot),
            Who::Driven(index) => around.controller(around.driven[index].slot).id == id,
        }
    }
}

fn root(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}

/// The islands of these, each in key order. With `spreading`, sleeping bodies near them join in.
pub(super) fn gather(awake: impl Iterator<Item = Who>, spreading: bool, around: &Surroundings) -> Vec<Vec<Member>> {
    let Surroundings { scene, bodies, driven, .. } = around;
    let mut members: Vec<Member> = awake.map(|who| Member::new(who, around)).collect();
    let mut indices: BTreeMap<Who, usize> = members.iter().map(|member| member.who).zip(0..).collect();
    let driven: BTreeMap<usize, usize> = driven.iter().map(|driven| driven.slot).zip(0..).collect();
    let mut leaders: Vec<usize> = (0..members.len()).collect();
    let (mut colliders, mut characters, mut next) = (Vec::new(), Vec::new(), 0);
    while let Some(member) = members.get(next).filter(|_| spreading) {
        let region = member.reach(member.travel);
        scene.colliders.near(
            &region,
            |placed| placed.blocks(u64::MAX) && placed.bounds.overlaps(&region),
            &mut colliders,
        );
        scene.proxies.overlapping(&region, u64::MAX, 0, &mut characters);
        characters.retain(|&(_, slot)| member.can_meet(slot, around));
        let owners = colliders.iter().filter_map(|&(_, slot)| bodies.owner(scene.colliders.at(slot).id));
        let near = owners.filter(|&slot| bodies.at(slot).desc.has(BODY_SIMULATED)).map(Who::Body);
        for who in
            near.chain(characters.iter().filter_map(|(_, slot)| driven.get(slot)).map(|&index| Who::Driven(index)))
        {
            let index = *indices.entry(who).or_insert_with(|| {
                members.push(Member::new(who, around));
                leaders.push(leaders.len());
                leaders.len() - 1
            });
            let (own, other) = (root(&mut leaders, next), root(&mut leaders, index));
            leaders[other] = own;
        }
        next += 1;
    }
    let mut islands: BTreeMap<usize, Vec<Member>> = BTreeMap::new();
    for (index, member) in members.into_iter().enumerate() {
        islands.entry(root(&mut leaders, index)).or_default().push(member);
    }
    islands.values_mut().for_each(|island| island.sort_unstable_by_key(|member| member.order));
    islands.into_values().collect()
}
