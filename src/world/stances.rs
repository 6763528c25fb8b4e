//! Keeping a character's settings for standing and for crouching in step with each other.

use super::World;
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
}
