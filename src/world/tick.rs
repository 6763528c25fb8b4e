//! The tick. In each phase a character reads only what is frozen and writes only itself, so neither their order
//! nor the threads can matter; what they do to one another is merged afterwards in key order.

use super::World;
use super::pool::{BATCH, Pool};
use crate::math::prefetch;
use crate::record::*;
use crate::scene::{Neighbours, Scene, slot_of};
use crate::walk::{Context, Controller, Scratch};

const MOVED_ELSEWHERE: u32 = CHARACTER_HOST_MOVED | CHARACTER_FORCE_DRIVEN;
/// A flag that no host can set.
#[cfg(test)]
const DOOMED: u32 = 1 << 31;

/// Runs `work` on every character that ticks. `reading` is the scene, if the work gathers from it.
#[inline]
fn for_each_ticking(
    controllers: &mut [Option<Controller>],
    pool: Option<&Pool>,
    scratch: &mut Scratch,
    reading: Option<&Scene>,
    work: impl Fn(&mut Controller, &mut Scratch) + Sync,
) {
    let batch = |controllers: &mut [Option<Controller>], scratch: &mut Scratch| {
        let mut cold = 0;
        for index in 0..controllers.len() {
            let [Some(controller), ahead @ ..] = &mut controllers[index..] else { continue };
            if controller.has(MOVED_ELSEWHERE) {
                continue;
            }
            // The host's own work empties the processor's cache between ticks, so those to come load meanwhile.
            if controller.resting.is_none() {
                ahead.get(2).inspect(|later| prefetch(*later));
                if let ([Some(next), ..], Some(scene)) = (ahead, reading) {
                    next.cache.prefetch(&scene.colliders);
                }
            }
            if let Some(scene) = reading.filter(|_| index >= cold) {
                cold = index + scene.proxies.warm(slot_of(controller.id));
            }
            #[cfg(test)]
            assert!(!controller.has(DOOMED), "forced on {}", std::thread::current().name().unwrap_or_default());
            work(controller, scratch);
        }
    };
    match pool {
        Some(pool) if controllers.len() > BATCH => pool.run(controllers, scratch, batch),
        _ => batch(controllers, scratch),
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
        let begin = |controller: &mut Controller, scene: &Scene, scratch: &mut Scratch| {
            let context = Context { scene, gravity, dt, neighbours, character_layers };
            if !controller.is_resting(&context) {
                controller.begin(&context, scratch);
            }
        };

        // Platforms carry everyone before any plane is put between two characters.
        self.scene.proxies.mark_outdated();
        if meeting {
            let (scene, pool) = (&self.scene, self.pool.as_ref());
            for_each_ticking(&mut self.controllers, pool, &mut self.scratch, None, |controller, scratch| {
                begin(controller, scene, scratch)
            });
            self.refresh_proxies();
        }

        let (context, callbacks) = (context(&self.scene), &self.callbacks);
        let step = |controller: &mut Controller, scratch: &mut Scratch, hook| {
            if !meeting {
                begin(controller, context.scene, scratch);
            }
            controller.tick(&context, scratch, hook);
        };
        let has_callback = |controller: &Controller| {
            let key = || context.scene.proxies.at(slot_of(controller.id)).key;
            !callbacks.is_empty() && callbacks.get(&key()).is_some_and(|(character, _)| character.id == controller.id)
        };
        for_each_ticking(
            &mut self.controllers,
            self.pool.as_ref(),
            &mut self.scratch,
            Some(context.scene),
            #[inline(always)]
            |controller, scratch| {
                if (meeting || !controller.is_resting(&context)) && !has_callback(controller) {
                    step(controller, scratch, None);
                }
            },
        );
        for (character, callback) in callbacks.values() {
            let controller =
                context.scene.proxies.roster.slot(character.id).and_then(|slot| self.controllers[slot].as_mut());
            if let Some(controller) = controller.filter(|controller| !controller.has(MOVED_ELSEWHERE)) {
                step(controller, &mut self.scratch, Some(&**callback));
            }
        }
        self.scene.proxies.mark_outdated();
        self.scene.colliders.end_round();
        self.press_bodies(None, dt);
        self.end_steering(dt);
        self.replan_all();

        if self.in_use.flags & (CHARACTER_EVENTS | CHARACTER_SHOVE) != 0 {
            let mut order = std::mem::take(&mut self.scratch.order);
            order.clear();
            order.extend(self.scene.proxies.roster.slots());
            for &slot in &order {
                if !self.controller(slot).has(CHARACTER_HOST_MOVED) {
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
        self.wake(self.controllers.len() - 1).flags |= DOOMED;
        Ok(())
    }

    /// Passes on what one character's tick or move means for the rest of the world.
    #[inline]
    pub(super) fn merge(&mut self, slot: usize, dt: f32) {
        if self.controller(slot).has(CHARACTER_SHOVE) {
            self.shove_others(slot, dt);
        }
        if self.controller(slot).has(CHARACTER_EVENTS) {
            self.queue_events(slot);
        }
    }

    /// Each character in its way is owed, for its next move, a share of the blocked displacement.
    fn shove_others(&mut self, slot: usize, dt: f32) {
        let shover = self.controller(slot);
        let (up, mass, touches) = (shover.motion.up, shover.rules.desc.mass, shover.touches.clone());
        let intent = shover.extras.as_ref().map_or(glam::Vec3::ZERO, |extras| extras.intent);
        for touch in touches.iter().filter(|touch| touch.is(HIT_WALL)) {
            let Some(other) = self.scene.proxies.roster.slot(touch.id) else { continue };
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
