//! The tick. In each phase a character reads only what is frozen and writes only itself, so neither their order
//! nor the threads can matter; what they do to one another is merged afterwards in key order.

use super::World;
use super::pool::{BATCH, Pool};
use crate::math::prefetch;
use crate::record::*;
use crate::scene::{Neighbours, Scene, slot_of};
use crate::walk::{Context, Scratch, Walker};

const MOVED_ELSEWHERE: u32 = CHARACTER_HOST_MOVED | CHARACTER_FORCE_DRIVEN;
/// A flag that no host can set.
#[cfg(test)]
const DOOMED: u32 = 1 << 31;

/// Runs `work` on every character that ticks. `reading` is the scene, if the work gathers from it.
#[inline]
fn for_each_ticking(
    walkers: &mut [Option<Walker>],
    pool: Option<&Pool>,
    scratch: &mut Scratch,
    reading: Option<&Scene>,
    work: impl Fn(&mut Walker, &mut Scratch) + Sync,
) {
    let batch = |walkers: &mut [Option<Walker>], scratch: &mut Scratch| {
        let mut cold = 0;
        for index in 0..walkers.len() {
            let [Some(walker), ahead @ ..] = &mut walkers[index..] else { continue };
            if walker.has(MOVED_ELSEWHERE) {
                continue;
            }
            // The host's own work empties the processor's cache between ticks, so those to come load meanwhile.
            if walker.resting.is_none() {
                ahead.get(2).inspect(|later| prefetch(*later));
                if let ([Some(next), ..], Some(scene)) = (ahead, reading) {
                    next.cache.prefetch(&scene.colliders);
                }
            }
            if let Some(scene) = reading.filter(|_| index >= cold) {
                cold = index + scene.figures.warm(slot_of(walker.id));
            }
            #[cfg(test)]
            assert!(!walker.has(DOOMED), "forced on {}", std::thread::current().name().unwrap_or_default());
            work(walker, scratch);
        }
    };
    match pool {
        Some(pool) if walkers.len() > BATCH => pool.run(walkers, scratch, batch),
        _ => batch(walkers, scratch),
    }
}

impl World {
    /// Moves every character from its input, except those that the host moves. A `dt` of 0 does nothing.
    pub fn tick(&mut self, dt: f32) -> Result<()> {
        if check::dt(dt)? == 0.0 {
            return Ok(());
        }
        self.begin_steering(dt);
        self.simulate(dt);
        let meeting = self.in_use.layers & self.in_use.masks != 0;
        let (gravity, character_layers) = (self.gravity, self.in_use.layers);
        let neighbours = if meeting { Neighbours::Fenced } else { Neighbours::None };
        let context = |scene| Context { scene, gravity, dt, neighbours, character_layers };
        let begin = |walker: &mut Walker, scene: &Scene, scratch: &mut Scratch| {
            let context = Context { scene, gravity, dt, neighbours, character_layers };
            if !walker.is_resting(&context) {
                walker.begin(&context, scratch);
            }
        };

        // Platforms carry everyone before any plane is put between two characters.
        self.scene.figures.mark_outdated();
        if meeting {
            let (scene, pool) = (&self.scene, self.pool.as_ref());
            for_each_ticking(&mut self.walkers, pool, &mut self.scratch, None, |walker, scratch| {
                begin(walker, scene, scratch)
            });
            self.refresh_figures();
        }

        let (context, callbacks) = (context(&self.scene), &self.callbacks);
        let step = |walker: &mut Walker, scratch: &mut Scratch, hook| {
            if !meeting {
                begin(walker, context.scene, scratch);
            }
            walker.tick(&context, scratch, hook);
        };
        let has_callback = |walker: &Walker| {
            let key = || context.scene.figures.at(slot_of(walker.id)).key;
            !callbacks.is_empty() && callbacks.get(&key()).is_some_and(|(character, _)| character.id == walker.id)
        };
        for_each_ticking(
            &mut self.walkers,
            self.pool.as_ref(),
            &mut self.scratch,
            Some(context.scene),
            #[inline(always)]
            |walker, scratch| {
                if (meeting || !walker.is_resting(&context)) && !has_callback(walker) {
                    step(walker, scratch, None);
                }
            },
        );
        for (character, callback) in callbacks.values() {
            let walker = context.scene.figures.roster.slot(character.id).and_then(|slot| self.walkers[slot].as_mut());
            if let Some(walker) = walker.filter(|walker| !walker.has(MOVED_ELSEWHERE)) {
                step(walker, &mut self.scratch, Some(&**callback));
            }
        }
        self.scene.figures.mark_outdated();
        self.scene.colliders.end_round();
        self.press_bodies(None, dt);
        self.end_steering(dt);
        self.replan_all();

        if self.in_use.flags & (CHARACTER_EVENTS | CHARACTER_SHOVE) != 0 {
            let mut order = std::mem::take(&mut self.scratch.order);
            order.clear();
            order.extend(self.scene.figures.roster.slots());
            for &slot in &order {
                if !self.walker(slot).has(CHARACTER_HOST_MOVED) {
                    self.merge(slot, dt);
                }
            }
            self.scratch.order = order;
        }
        Ok(())
    }

    #[cfg(test)]
    pub(crate) fn panic_in_next_tick(&mut self) -> Result<()> {
        // With threads, the last is always a helper's.
        self.wake(self.walkers.len() - 1).flags |= DOOMED;
        Ok(())
    }

    /// Passes on what one character's tick or move means for the rest of the world.
    #[inline]
    pub(super) fn merge(&mut self, slot: usize, dt: f32) {
        if self.walker(slot).has(CHARACTER_SHOVE) {
            self.shove_others(slot, dt);
        }
        if self.walker(slot).has(CHARACTER_EVENTS) {
            self.queue_events(slot);
        }
    }

    /// Each character in its way is owed, for its next move, a share of the blocked displacement.
    fn shove_others(&mut self, slot: usize, dt: f32) {
        let shover = self.walker(slot);
        let (up, mass, touches) = (shover.motion.up, shover.rules.desc.mass, shover.touches.clone());
        let intent = shover.extras.as_ref().map_or(glam::Vec3::ZERO, |extras| extras.intent);
        for touch in touches.iter().filter(|touch| touch.is(HIT_WALL)) {
            let Some(other) = self.scene.figures.roster.slot(touch.id) else { continue };
            let away = (up * touch.normal.dot(up) - touch.normal).normalize_or_zero();
            if intent.dot(away) > 0.0 {
                let other = self.wake(other);
                let shove = away * (intent.dot(away) * mass / (mass + other.rules.desc.mass));
                // However many shove it, it goes no faster than the fastest of them.
                let most = other.motion.shove.length().max(intent.length()).min(other.rules.desc.radius);
                other.motion.shove = (other.motion.shove + shove).clamp_length_max(most);
                let yielded = (other.motion.position - other.motion.previous_position).as_vec3();
                self.wake(slot).keep_pace(away, yielded, dt);
            }
        }
    }
}
