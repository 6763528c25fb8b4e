//! Taking back the start of a tick, when the rigid bodies turn out to need more memory than there is.

use super::World;
use super::actor::{Actor, Actors};
use crate::dynamics::Driven;
use crate::modes::Mode;
use crate::record::*;

/// Copies of the characters that steering and force drive change before the bodies are stepped.
#[derive(Debug, Default)]
pub(super) struct Undo {
    slots: Vec<usize>,
    actors: Actors,
}

impl World {
    /// It also asks for the memory in which the tick will list them.
    pub(super) fn prepare_undo(&mut self) -> Result<()> {
        let Self { actors, undo, .. } = self;
        let changes = |actor: &Actor| actor.steering.is_some() || Mode::is_driven(&actor.controller);
        let range = 0..actors.slots.len();
        undo.slots.clear();
        room::reserve("the force-driven characters", &mut undo.slots, range.len())?;
        undo.slots.extend(range.filter(|&slot| actors.slots[slot].as_ref().is_some_and(changes)));
        let bytes = undo.slots.iter().zip(0..).map(|(&slot, index)| undo.actors.growth_at(index, actors.at(slot)));
        let bytes = undo.actors.growth_to(undo.slots.len()) + bytes.sum::<usize>();
        room::ask("the force-driven characters", bytes + undo.slots.len() * 2 * size_of::<Driven>(), 1)?;
        undo.actors.lengthen(undo.slots.len());
        undo.slots.iter().zip(0..).for_each(|(&slot, index)| undo.actors.copy_at(index, actors.at(slot)));
        Ok(())
    }

    #[cold]
    pub(super) fn undo(&mut self) {
        for (&slot, index) in self.undo.slots.iter().zip(0..) {
            self.actors.copy_at(slot, self.undo.actors.at(index));
        }
        (0..self.undo.slots.len()).for_each(|index| self.refresh_figure(self.undo.slots[index]));
        self.scene.proxies.mark_outdated();
    }
}
