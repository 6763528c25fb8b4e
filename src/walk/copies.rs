//! Copying all of a world's controllers, to and from a snapshot, without allocating.

use super::{Controller, Extras};

/// The memory of controllers that have gone, kept for those that a save or a restore brings in.
#[derive(Debug, Default)]
#[allow(clippy::vec_box, reason = "the boxes are what is kept")]
pub(crate) struct Spares(Vec<Box<Extras>>);

impl Spares {
    /// Empties a slot. No more is kept than all the slots could use.
    pub fn retire(&mut self, controllers: &mut [Option<Controller>], slot: usize) {
        let extras = controllers[slot].take().and_then(|controller| controller.extras);
        self.0.extend(extras.filter(|_| self.0.len() < controllers.len()));
    }

    pub fn copy(&mut self, to: &mut Vec<Option<Controller>>, from: &[Option<Controller>]) {
        to.resize_with(to.len().max(from.len()), || None);
        (from.len()..to.len()).for_each(|slot| self.retire(to, slot));
        to.truncate(from.len());
        for (slot, source) in from.iter().enumerate() {
            match (&mut to[slot], source) {
                (Some(copy), Some(source)) if copy.extras.is_some() == source.extras.is_some() => {
                    copy.clone_from(source);
                }
                _ => self.replace(to, slot, source.as_ref()),
            }
        }
    }

    #[inline(never)]
    fn replace(&mut self, to: &mut [Option<Controller>], slot: usize, source: Option<&Controller>) {
        self.retire(to, slot);
        let Some(source) = source else { return };
        let (rules, touches, cache) = (source.rules.clone(), Default::default(), Default::default());
        let extras = source.extras.as_ref().and_then(|wanted| {
            let alike = self.0.iter().rposition(|spare| spare.crawler.is_some() == wanted.crawler.is_some());
            alike.map(|index| self.0.swap_remove(index))
        });
        to[slot].insert(Controller { rules, touches, cache, extras, ..*source }).clone_from(source);
    }
}
