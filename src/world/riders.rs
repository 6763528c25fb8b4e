//! Characters that carry others. They move first, so that their riders find them as they would a posed collider.

use super::World;
use super::actor::is_ticked;
use crate::record::CHARACTER_CARRY_RIDERS;
use crate::scene::{MAX_STACK, is_character};

impl World {
    /// Puts each carrier in the wave after that of the one that it rides. Returns the last wave, or 0 with none.
    pub(super) fn plan_waves(&mut self) -> u8 {
        let (actors, roster, mut last) = (&self.actors, &self.scene.proxies.roster, 0);
        for (slot, figure) in self.scene.figures.0.iter_mut().enumerate() {
            let Some(figure) = figure.as_mut().filter(|figure| figure.carries) else { continue };
            let under = |&slot: &usize| {
                Some(actors[slot].platform()).filter(|&id| is_character(id)).and_then(|id| roster.slot(id))
            };
            figure.wave = std::iter::successors(Some(slot), under).take(MAX_STACK).count() as u8;
            last = last.max(figure.wave);
        }
        last
    }

    /// Shows others a character that has just been moved or turned, over `dt` seconds. With no time its last leg
    /// stands, and its riders catch up with it all the same.
    #[inline(always)]
    pub(super) fn end_leg(&mut self, slot: usize, dt: f32) {
        let (controller, colliders) = (&mut self.actors[slot], &mut self.scene.colliders);
        if controller.has(CHARACTER_CARRY_RIDERS) && (dt == 0.0 || controller.end_leg(colliders.round() + 1, dt)) {
            colliders.skip_rounds(1);
        }
        self.refresh_proxy(slot);
    }

    /// Brings up to date the figures of those in one wave. With a `dt`, they have made their moves.
    pub(super) fn show_wave(&mut self, wave: u8, dt: Option<f32>) {
        let (round, mut is_news) = (self.scene.colliders.round() + 1, false);
        for slot in 0..self.scene.figures.0.len() {
            if self.scene.figures.at(slot).is_some_and(|it| it.wave == wave) && is_ticked(self.actors.at(slot)) {
                is_news |= dt.is_some_and(|dt| wave != 0 && self.actors[slot].end_leg(round, dt));
                self.refresh_figure(slot);
            }
        }
        if is_news {
            self.scene.colliders.skip_rounds(1);
        }
    }
}
