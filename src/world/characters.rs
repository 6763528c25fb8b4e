//! Creating characters, and changing their settings.

use super::World;
use super::actor::Actor;
use super::replay::recorded;
use crate::character::{Controller, PRESSING};
use crate::collide::Rules;
use crate::geometry::Compound;
use crate::modes;
use crate::record::*;
use crate::scene::{Cache, Proxy, put, slot_of};
use std::sync::Arc;

/// How many different settings are remembered for sharing.
const RECENT_RULES: usize = 8;
/// More probes than a tick makes, even on stairs.
const USUAL_RAYS: usize = 64;

impl World {
    /// Adds a character, at rest. Its first tick or move frees it from any overlap and finds its ground.
    pub fn create_character(&mut self, desc: &CharacterDesc) -> Result<Character> {
        recorded!(self.create_character(desc));
        desc.check()?;
        let feet = check::position("position", desc.position)?;
        let vacancy = self.scene.proxies.roster.vacancy(desc.key, true, LIMITS.characters)?;
        let (id, key, slot) = (vacancy.id, vacancy.key, slot_of(vacancy.id));
        let controller =
            Controller::new(id, desc, self.rules_for(desc, None), self.gravity, self.scene.colliders.end_round());
        put(&mut self.actors.slots, slot, Actor::new(controller));
        self.scene
            .proxies
            .add(vacancy, Proxy { id, key, feet, radius: desc.radius, height: desc.height, ..Proxy::default() });
        self.adopt(slot, desc);
        Ok(Character { id })
    }

    /// Removes a character. Its handle is refused from now on.
    pub fn destroy_character(&mut self, character: Character) -> Result<()> {
        recorded!(self.destroy_character(character));
        let slot = self.slot(character)?;
        self.callbacks.remove(&self.scene.proxies.at(slot).key);
        self.scene.proxies.remove(slot);
        self.scene.figures.set(slot, None);
        self.actors.remove(slot);
        Ok(())
    }

    /// Its settings, with its key and its present position.
    pub fn character_desc(&self, character: Character) -> Result<CharacterDesc> {
        Ok(self.desc_of(self.slot(character)?))
    }

    pub(super) fn desc_of(&self, slot: usize) -> CharacterDesc {
        let (controller, &Proxy { key, user_data, layers, .. }) = (&self.actors[slot], self.scene.proxies.at(slot));
        let (position, gravity) = (Position::of(controller.motion.position), Vec3::of(controller.own_gravity()));
        CharacterDesc {
            flags: controller.flags,
            key,
            user_data,
            layers,
            position,
            gravity,
            ..self.actors.at(slot).standing_rules().desc
        }
    }

    /// Changes its settings. The position is ignored, and the key must be its own or 0.
    /// A new size is taken whether or not there is room: see [`World::resize`].
    pub fn set_character_desc(&mut self, character: Character, desc: &CharacterDesc) -> Result<()> {
        recorded!(self.set_character_desc(character, desc));
        let slot = self.slot(character)?;
        desc.check()?;
        self.check_crawler_size(slot, desc)?;
        super::colliders::check_same_key(desc.key, self.scene.proxies.at(slot).key)?;
        self.apply_desc(slot, desc, self.actors[slot].rules.shape.clone().as_ref());
        Ok(())
    }

    pub(super) fn apply_desc(&mut self, slot: usize, desc: &CharacterDesc, shape: Option<&Compound>) {
        let rules = self.rules_for(desc, shape);
        self.give_rules(slot, rules);
        if desc.has(CHARACTER_FORCE_DRIVEN) {
            self.interrupt_moves(slot);
        }
        self.adopt(slot, desc);
    }

    /// Takes the settings that are not among its rules.
    fn adopt(&mut self, slot: usize, desc: &CharacterDesc) {
        let desc = &CharacterDesc { flags: desc.flags | self.inspected, ..*desc };
        self.in_use.flags |= desc.flags;
        self.in_use.layers |= desc.layers;
        self.in_use.masks |= desc.mask;
        if desc.flags & !self.actors[slot].flags & CHARACTER_EVENTS != 0 {
            // Changes of mode from before it had events are no news.
            let actor = self.actors.at_mut(slot);
            let mode = actor.mode();
            actor.moves.iter_mut().for_each(|moves| moves.announced = mode);
        }
        let controller = self.wake(slot);
        let begins_to_carry = desc.flags & !controller.flags & CHARACTER_CARRY_RIDERS != 0;
        (controller.flags, controller.cache) = (desc.flags, Cache::default());
        controller.set_own_gravity(desc.gravity.glam());
        if desc.has(CHARACTER_EVENTS | CHARACTER_DEBUG_RAYS | CHARACTER_SHOVE | CHARACTER_CARRY_RIDERS | PRESSING) {
            controller.extras();
        }
        // Room for a busy tick now, so that no later one allocates.
        if desc.has(CHARACTER_EVENTS) {
            let (most, extras) = (controller.touches.capacity() + 1, controller.extras());
            [&mut extras.contacts, &mut extras.triggers].into_iter().for_each(|met| met.reserve(most));
        }
        if desc.has(CHARACTER_DEBUG_RAYS) {
            controller.extras().rays.reserve(USUAL_RAYS);
        }
        if let Some(extras) = controller.extras.as_mut().filter(|_| !desc.has(CHARACTER_EVENTS)) {
            extras.contacts.clear();
            extras.triggers.clear();
        }
        self.scene.proxies.change(slot, |proxy| (proxy.layers, proxy.user_data) = (desc.layers, desc.user_data));
        if begins_to_carry {
            // Those on its head know no pose of it yet. To them it is as if it had just arrived.
            self.actors[slot].restart_leg();
            self.scene.colliders.skip_rounds(1);
        }
        self.refresh_proxy(slot);
    }

    pub(super) fn rules_for(&mut self, desc: &CharacterDesc, shape: Option<&Compound>) -> Arc<Rules> {
        let shared = Rules::shared_part(desc);
        if let Some(rules) = self.recent_rules.iter().find(|rules| rules.serve(&shared, shape)) {
            return rules.clone();
        }
        let rules = Arc::new(Rules::new(desc, shape));
        self.recent_rules.truncate(RECENT_RULES - 1);
        self.recent_rules.insert(0, rules.clone());
        rules
    }

    /// Changes its size with its feet planted. Returns false, and changes nothing, if there is no room.
    pub fn resize(&mut self, character: Character, radius: f32, height: f32) -> Result<bool> {
        recorded!(self.resize(character, radius, height));
        let slot = self.slot(character)?;
        let desc = CharacterDesc { radius, height, ..self.desc_of(slot) };
        desc.check()?;
        self.check_crawler_size(slot, &desc)?;
        self.check_is_capsule(slot)?;
        let rules = self.rules_for(&desc, None);
        let (present, _) = self.stances(slot, rules.clone());
        let fits = self.with_carried(slot, |actor, context, scratch| {
            modes::resize(&mut actor.controller, actor.crawler.as_deref(), present, context, scratch)
        });
        if fits {
            self.give_rules(slot, rules);
        }
        self.refresh_proxy(slot);
        Ok(fits)
    }

    /// Gives it a gravity of its own, which its up follows unless that is set. Cheap enough for every tick.
    pub fn set_character_gravity(&mut self, character: Character, gravity: Vec3) -> Result<()> {
        recorded!(self.set_character_gravity(character, gravity));
        let (slot, gravity) = (self.slot(character)?, check::vector("gravity", gravity, LIMITS.speed)?);
        let controller = self.wake(slot);
        controller.flags |= CHARACTER_OWN_GRAVITY;
        controller.set_own_gravity(gravity);
        Ok(())
    }

    /// Lets a character pass through one collider, or be blocked by it again.
    pub fn ignore_collider(&mut self, character: Character, collider: Collider, ignores: bool) -> Result<()> {
        recorded!(self.ignore_collider(character, collider, ignores));
        let slot = self.slot(character)?;
        self.collider_slot(collider)?;
        self.set_ignores(slot, collider.id, ignores)
    }

    /// Lets a character pass through another, or be blocked by it again. The other is still blocked unless told too.
    pub fn ignore_character(&mut self, character: Character, other: Character, ignores: bool) -> Result<()> {
        recorded!(self.ignore_character(character, other, ignores));
        let slot = self.slot(character)?;
        self.scene.proxies.roster.checked_slot("other", other.id)?;
        self.set_ignores(slot, other.id, ignores)
    }

    fn set_ignores(&mut self, slot: usize, id: u64, ignores: bool) -> Result<()> {
        self.wake(slot);
        self.actors[slot].extras().ignored.set(id, ignores, |id| self.scene.identify(id).is_some())
    }
}
