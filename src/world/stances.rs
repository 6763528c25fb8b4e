//! Crouching: keeping a character's settings for both stances in step, and standing up in a crowd.

use super::World;
use super::actor::{Actor, is_ticked};
use super::job::Job;
use crate::collide::Rules;
use crate::record::CharacterDesc;
use std::sync::Arc;

impl World {
    /// From the rules that it is to stand with: those of the stance that it is in, and of the other if it has one.
    pub(super) fn stances(&mut self, slot: usize, standing: Arc<Rules>) -> (Arc<Rules>, Option<Arc<Rules>>) {
        let Some(moves) = &self.actors.at(slot).moves else { return (standing, None) };
        let (desc, is_crouching) = (standing.desc, moves.stance.is_crouching);
        let height = moves.desc.crouch_height.min(desc.height).max(2.0 * desc.radius);
        let crouching = match standing.shape {
            Some(_) => standing.clone(),
            None => self.rules_for(&CharacterDesc { height, ..desc }, None),
        };
        if is_crouching { (crouching, Some(standing)) } else { (standing, Some(crouching)) }
    }

    /// Takes new rules to stand with. One that crouches goes on crouching.
    pub(super) fn give_rules(&mut self, slot: usize, standing: Arc<Rules>) {
        let (present, other) = self.stances(slot, standing);
        self.wake(slot).set_rules(present);
        if let Some(moves) = &mut self.actors.at_mut(slot).moves {
            moves.stance.other = other;
        }
    }

    /// After a tick in which characters could meet, those that wish to stand up do so in key order.
    #[inline(always)]
    pub(super) fn stand_up(&mut self, job: Job) {
        if job == Job::TickAll && self.in_use.modes && self.in_use.layers & self.in_use.masks != 0 {
            self.stand_up_in_crowd();
        }
    }

    fn stand_up_in_crowd(&mut self) {
        let (mut order, layers) = (std::mem::take(&mut self.order), self.in_use.layers);
        let waits = |actor: &Actor| {
            actor.moves.as_ref().is_some_and(|moves| moves.wants_to_stand())
                && is_ticked(actor)
                && actor.controller.rules.desc.mask & layers != 0
        };
        order.extend(self.scene.proxies.roster.slots().filter(|&slot| waits(self.actors.at(slot))));
        for slot in order.drain(..) {
            self.with_context(slot, 0.0, |Actor { controller, moves, .. }, context, scratch, _| {
                moves.iter_mut().for_each(|moves| moves.take_stance(controller, context, scratch));
            });
            self.refresh_proxy(slot);
        }
        self.order = order;
    }
}
