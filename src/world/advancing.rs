//! The phase in which platforms carry each character, its mode moves it, and the outcome is committed.

use super::World;
use super::actor::{Actor, is_ticked};
use super::job::Job;
use super::pool::{self, Pool};
use super::rows::Begun;
use crate::character::{Context, begin};
use crate::collide::{Hook, Scratch};
use crate::math::{LEAST_TIME, prefetch};
use crate::modes::moves::Moves;
use crate::modes::{self, Intent, Mode, walk};
use crate::record::{CHARACTER_CARRY_RIDERS, MODE_FALL};
use crate::scene::{Neighbours, Scene, slot_of};
use glam::Vec3;

/// A flag that no host can set.
#[cfg(test)]
const DOOMED: u32 = 1 << 31;

/// Runs `work` on every character that `ticks`. `reading` is the scene, if the work gathers from it.
#[inline]
fn for_each_ticked(
    actors: &mut [Option<Actor>],
    pool: Option<&Pool>,
    scratch: &mut Scratch,
    reading: Option<&Scene>,
    ticks: impl Fn(&Actor) -> bool + Sync,
    work: impl Fn(&mut Actor, &mut Scratch) + Sync,
) {
    pool::share(pool, actors, scratch, |actors, scratch| {
        for index in 0..actors.len() {
            let [Some(actor), ahead @ ..] = &mut actors[index..] else { continue };
            if !ticks(actor) {
                continue;
            }
            // The host's own work empties the processor's cache between ticks, so those to come load meanwhile.
            if actor.controller.resting.is_none() {
                ahead.get(2).inspect(|later| prefetch(*later));
                if let ([Some(next), ..], Some(scene)) = (ahead, reading) {
                    next.controller.cache.prefetch(&scene.colliders);
                }
            }
            #[cfg(test)]
            assert!(!actor.controller.has(DOOMED), "forced on {}", std::thread::current().name().unwrap_or_default());
            work(actor, scratch);
        }
    });
}

#[inline(always)]
fn is_in_wave(actor: &Actor, scene: &Scene, wave: u8) -> bool {
    if !actor.controller.has(CHARACTER_CARRY_RIDERS) {
        return wave == 0 && is_ticked(actor);
    }
    wave != 0 && is_ticked(actor) && wave == scene.figures.wave(slot_of(actor.controller.id))
}

impl World {
    #[inline(always)]
    pub(super) fn advance(&mut self, job: Job, dt: f32) {
        match job {
            Job::TickAll => self.advance_all(dt),
            Job::Tick(slot) => self.advance_one(slot, Some(Intent::Wish(self.actors.at(slot).wish())), dt),
            Job::Move(slot, displacement) => self.advance_one(slot, Some(Intent::Move(displacement)), dt),
            Job::Snap(slot) => self.advance_one(slot, None, dt),
        }
    }

    fn advance_all(&mut self, dt: f32) {
        let last = if self.in_use.flags & CHARACTER_CARRY_RIDERS != 0 { self.plan_waves() } else { 0 };
        (1..=last).chain([0]).for_each(|wave| self.advance_wave(wave, dt));
    }

    /// Wave 0 is all those that carry nobody.
    #[inline(never)]
    fn advance_wave(&mut self, wave: u8, dt: f32) {
        // Where characters can meet, platforms carry them all before any plane is put between two of them.
        let meeting = self.in_use.layers & self.in_use.masks != 0;
        self.scene.proxies.mark_outdated();
        if meeting {
            let context = Context::new(&self.scene, self.gravity, dt);
            let ticks = |actor: &Actor| is_in_wave(actor, &self.scene, wave);
            for_each_ticked(
                &mut self.actors.slots,
                self.pool.as_ref(),
                &mut self.scratch,
                None,
                ticks,
                |actor, scratch| {
                    if !actor.controller.is_resting(&context) {
                        begin(&mut actor.controller, &context, scratch);
                    }
                },
            );
            self.show_wave(wave, None);
            self.refresh_proxies();
            if self.can_be_carried() {
                self.pass_on_pushes(Begun::Ticked(wave));
            }
        }

        let Self { scene, actors, pool, scratch, callbacks, gravity, in_use, .. } = self;
        let neighbours = if meeting { Neighbours::Fenced } else { Neighbours::None };
        let context = Context::new(scene, *gravity, dt).among(neighbours, in_use.layers);
        let tick = |actor: &mut Actor, scratch: &mut Scratch, hook| {
            let (context, intent) = (context.for_mask(actor.controller.rules.desc.mask), Intent::Wish(actor.wish()));
            let (controller, mode) = actor.in_mode(intent);
            if !meeting {
                begin(controller, &context, scratch);
            }
            if controller.resting.is_none() || context.neighbours != Neighbours::None {
                modes::advance(controller, mode, intent, &context, scratch, hook);
            }
        };
        let has_callback = |id: u64| {
            let key = || scene.proxies.at(slot_of(id)).key;
            !callbacks.is_empty() && callbacks.get(&key()).is_some_and(|(character, _)| character.id == id)
        };
        for_each_ticked(
            &mut actors.slots,
            pool.as_ref(),
            scratch,
            Some(scene),
            |actor| is_in_wave(actor, scene, wave),
            #[inline(always)]
            |actor, scratch| {
                if (meeting || !actor.controller.is_resting(&context)) && !has_callback(actor.controller.id) {
                    tick(actor, scratch, None);
                }
            },
        );
        // A callback runs on the thread that ticks.
        for (character, callback) in callbacks.values() {
            let actor = scene.proxies.roster.slot(character.id).map(|slot| actors.at_mut(slot));
            if let Some(actor) = actor.filter(|actor| is_in_wave(actor, scene, wave)) {
                actor.controller.resting = None;
                tick(actor, scratch, Some(&**callback));
            }
        }
        self.scene.proxies.mark_outdated();
        self.show_wave(wave, Some(dt));
    }

    #[inline(always)]
    fn can_be_carried(&self) -> bool {
        self.scene.colliders.any_mover() || self.in_use.flags & CHARACTER_CARRY_RIDERS != 0
    }

    /// With no intent, it is snapped to the ground.
    #[inline]
    fn advance_one(&mut self, slot: usize, intent: Option<Intent>, dt: f32) {
        let begun = intent.is_some_and(|intent| self.can_be_carried() && self.begin_among_others(slot, intent, dt));
        self.with_context(slot, dt, |actor, context, scratch, hook| {
            let Some(intent) = intent else { return snap(actor, context, scratch) };
            let (controller, mode) = actor.in_mode(intent);
            if !begun && !matches!(mode, Mode::Driven) {
                begin(controller, context, scratch);
            }
            let timed = dt > LEAST_TIME || matches!(intent, Intent::Wish(_));
            modes::advance(controller, mode, intent, context, scratch, hook.filter(|_| timed));
        });
        // A force-driven tick has ended its own.
        if !matches!(intent, Some(Intent::Wish(_))) || !Mode::is_driven(&self.actors[slot]) {
            self.end_leg(slot, dt);
        }
    }

    /// Begins the move of one that platforms may take into other characters, and returns whether it was such a one.
    #[inline(never)]
    fn begin_among_others(&mut self, slot: usize, intent: Intent, dt: f32) -> bool {
        let (controller, mode) = self.actors.at_mut(slot).in_mode(intent);
        if controller.rules.desc.mask & self.in_use.layers == 0 || matches!(mode, Mode::Driven) {
            return false;
        }
        begin(controller, &Context::new(&self.scene, self.gravity, dt), &mut self.scratch);
        self.refresh_proxies();
        self.refresh_proxy(slot);
        self.pass_on_pushes(Begun::One(slot));
        true
    }

    /// Lends one character the world as it stands.
    #[inline]
    pub(super) fn with_context<T>(
        &mut self,
        slot: usize,
        dt: f32,
        work: impl FnOnce(&mut Actor, &Context, &mut Scratch, Option<Hook>) -> T,
    ) -> T {
        let (mask, layers) = (self.wake(slot).rules.desc.mask, self.in_use.layers);
        if mask & layers != 0 {
            self.refresh_proxies();
        }
        let context = Context::new(&self.scene, self.gravity, dt).among(Neighbours::Standing, layers).for_mask(mask);
        let actor = self.actors.at_mut(slot);
        let callback = self.callbacks.get(&self.scene.proxies.at(slot).key);
        let callback = callback.filter(|(owner, _)| owner.id == actor.controller.id);
        work(actor, &context, &mut self.scratch, callback.map(|(_, callback)| &**callback))
    }

    #[cfg(test)]
    pub(crate) fn panic_in_next_tick(&mut self) -> crate::Result<()> {
        // With threads, the last is always a helper's.
        self.wake(self.actors.slots.len() - 1).flags |= DOOMED;
        Ok(())
    }
}

fn snap(actor: &mut Actor, context: &Context, scratch: &mut Scratch) {
    // It asks to go nowhere, so it shoves nobody.
    actor.controller.extras.iter_mut().for_each(|extras| extras.asked = Vec3::ZERO);
    let controller = &mut actor.controller;
    if actor.moves.as_ref().map_or(Moves::plain_mode(controller), |moves| moves.mode(controller)) == MODE_FALL {
        walk::snap_to_ground(controller, context, scratch);
    }
}
