//! Passing a platform's push down a row of characters.
//!
//! Platforms carry and push each character past colliders only. This then parts those that have been taken into one
//! another. One that has not yet begun its move is owed its share, and others see it where that will take it.

use super::World;
use super::actor::is_ticked;
use crate::character::crowd::for_each_pair;
use crate::character::{Context, Controller, ride};
use crate::geometry::Closest;
use crate::math::{Frame, max};
use crate::modes::Mode;
use crate::record::*;
use crate::scene::{Proxy, Scene};
use glam::Vec3;
use std::mem::take;

/// Metres: a push that is shorter is rounding, and a gap that is narrower is contact.
const LEAST_PUSH: f32 = 1e-4;
/// How often a character passes a push on, on average. Only a crowd that is pinned uses that up.
const MOST_PASSES: usize = 8;
/// Newton steps in the search for where two characters meet.
const MAX_STEPS: usize = 8;

/// Buffers, so that a steady tick does not allocate.
#[derive(Debug, Default)]
pub(super) struct Rows {
    /// The slots of those that have been moved, each with the last round that its move had seen.
    queue: Vec<(usize, u64)>,
    found: Vec<(u64, usize)>,
    /// The slots of those that have been left a push to make.
    owed: Vec<usize>,
}

impl Rows {
    pub fn with_room() -> Self {
        Self { queue: Vec::with_capacity(32), found: Vec::with_capacity(32), owed: Vec::with_capacity(32) }
    }
}

/// Those that have gone with their frames, and have yet to make their own moves.
#[derive(Clone, Copy)]
pub(super) enum Begun {
    /// In this wave.
    Ticked(u8),
    Driven,
    One(usize),
}

/// How far a character has been taken before its own move, and how much of that is not its frame's doing.
#[derive(Clone, Copy)]
struct Way {
    whole: Vec3,
    pushed: Vec3,
}

impl World {
    /// Call it when the proxies are up to date.
    #[inline(never)]
    pub(super) fn pass_on_pushes(&mut self, begun: Begun) {
        let (mut queue, mut found) = (take(&mut self.rows.queue), take(&mut self.rows.found));
        let entry = |slot: usize| self.has_begun(begun, slot).then(|| (slot, self.actors[slot].motion.ride.seen()));
        match begun {
            Begun::One(slot) => queue.extend(entry(slot)),
            _ => queue.extend(self.scene.proxies.roster.slots().filter_map(entry)),
        }
        let most = MOST_PASSES * self.scene.proxies.roster.len();
        for next in 0..most {
            let Some(&(slot, seen)) = queue.get(next) else { break };
            let way = self.way(begun, slot, seen);
            if way.whole == Vec3::ZERO && way.pushed == Vec3::ZERO {
                continue;
            }
            let (own, mask) = (self.scene.proxies.at(slot), self.actors[slot].rules.desc.mask);
            let region = own.bounds().swept(-way.whole.as_dvec3()).union(own.bounds().swept(-way.pushed.as_dvec3()));
            self.scene.proxies.overlapping(&region, mask, own.id, &mut found);
            for &(_, other) in &found {
                let moved = self.part(begun, [slot, other], seen).filter(|_| queue.len() < most);
                queue.extend(moved.map(|slot| (slot, seen)));
            }
        }
        queue.clear();
        (self.rows.queue, self.rows.found) = (queue, found);
        self.rows.owed.drain(..).for_each(|slot| self.actors[slot].motion.ride.swept = Vec3::ZERO);
    }

    fn has_begun(&self, begun: Begun, slot: usize) -> bool {
        match begun {
            Begun::Ticked(wave) => is_ticked(self.actors.at(slot)) && self.scene.figures.wave(slot) == wave,
            Begun::Driven => Mode::is_driven(&self.actors[slot]) && !self.actors[slot].is_host_moved(),
            Begun::One(moving) => moving == slot,
        }
    }

    fn way(&self, begun: Begun, slot: usize, seen: u64) -> Way {
        let (controller, begun) = (&self.actors[slot], self.has_begun(begun, slot));
        let ride = &controller.motion.ride;
        let carried = match begun && controller.is_adrift() {
            true => ride::coasted(controller),
            false => ride::last_leg(controller, self.scene.platforms(), seen).as_vec3(),
        };
        let whole = if begun { ride.swept } else { carried + ride.swept };
        Way { whole, pushed: whole - carried }
    }

    /// If the first has been taken into the second, moves one of them out of the way. Returns its slot if it must now
    /// do the same to others.
    fn part(&mut self, begun: Begun, slots @ [slot, other]: [usize; 2], seen: u64) -> Option<usize> {
        let ways @ [first, second] = slots.map(|slot| self.way(begun, slot, seen));
        let [own, theirs] = slots.map(|slot| self.scene.proxies.at(slot));
        let meets = |controller: &Controller, it: &Proxy| {
            controller.rules.desc.mask & it.layers != 0 && !controller.ignored().contains(&it.id)
        };
        if self.scene.proxies.rides(own, theirs.id) || self.scene.proxies.rides(theirs, own.id) {
            return None;
        }
        let (towards, depth) = run_into(&self.scene, &self.actors[slot], own, theirs, first.whole - second.whole)
            .filter(|_| meets(&self.actors[slot], theirs))?;
        // Whichever is pushed the harder has the right of way. One that is only carried is held back.
        let prevails = first.pushed.dot(towards) > max(LEAST_PUSH, -second.pushed.dot(towards))
            && meets(&self.actors[other], own)
            && !self.actors[other].has(CHARACTER_NO_PUSH_BY_PLATFORMS);
        let (index, push) = if prevails { (1, towards * depth) } else { (0, towards * -depth) };
        let went = self.give_way(begun, slots[index], push);
        ((ways[index].pushed + went).length() > ways[index].pushed.length() + LEAST_PUSH).then_some(slots[index])
    }

    /// Returns how far colliders let it go.
    fn give_way(&mut self, begun: Begun, slot: usize, push: Vec3) -> Vec3 {
        let begun = self.has_begun(begun, slot);
        let Self { scene, actors, scratch, gravity, .. } = self;
        let (controller, context) = (&mut actors[slot], Context::new(scene, *gravity, 0.0));
        let went;
        if begun {
            went = controller.mover(&context, scratch, None).drift(push);
            controller.motion.position = displaced(controller.motion.position, went.as_dvec3());
        } else {
            // It is owed just what its own sweep will allow, so that others see it where it will be.
            let (shown, owed) = (scene.proxies.at(slot).feet, controller.motion.ride.push);
            controller.motion.ride.push += push;
            went = (ride::next_start(controller, &context, scratch) - shown).as_vec3();
            controller.motion.ride.push = (owed + went).clamp_length_max(LIMITS.length);
            self.rows.owed.extend((controller.motion.ride.swept == Vec3::ZERO).then_some(slot));
        }
        controller.motion.ride.swept += went;
        self.wake(slot);
        self.refresh_proxy(slot);
        went
    }
}

/// If a character met another on its `way` to where it is: the direction to the other then, and how far it went on.
fn run_into(scene: &Scene, controller: &Controller, own: &Proxy, other: &Proxy, way: Vec3) -> Option<(Vec3, f32)> {
    let mut frame = controller.frame();
    frame.origin += own.feet - controller.motion.position;
    let (skin, local) = (max(own.skin, other.skin), frame.vector_to_local(way));
    let nearest_after = |left: f32| {
        if !own.shaped && !other.shaped {
            let nearest = other.solid(&frame, 0.0).closest(local * -left, controller.rules.capsule.length);
            return Some(Closest { distance: nearest.distance - own.radius, ..nearest });
        }
        let (earlier, mut nearest) =
            (Frame { origin: frame.origin - (way * left).as_dvec3(), ..frame }, None::<Closest>);
        for_each_pair(controller, scene.parts_of(other, &earlier), local.abs() + skin, |_, found, _| {
            if found.normal.dot(local) < 0.0 && nearest.is_none_or(|nearest| found.distance < nearest.distance) {
                nearest = Some(found);
            }
        });
        nearest
    };
    let (mut left, way) = (1.0, local);
    for step in 1.. {
        let nearest = nearest_after(left)?;
        let gap = max(0.0, nearest.distance - skin);
        let closing = -nearest.normal.dot(way);
        if closing * left < gap + LEAST_PUSH {
            break;
        } else if gap < LEAST_PUSH || step == MAX_STEPS {
            return Some((frame.vector_to_world(-nearest.normal), closing * left - gap));
        }
        left -= gap / closing;
    }
    None
}
