//! What others need to know of the few characters that have a shape or carry riders.

use super::arena::slot_of;
use super::platform::Platform;
use crate::geometry::Compound;
use glam::Mat3;

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub shape: Option<Compound>,
    /// Of its shape, in the world.
    pub axes: Mat3,
    pub carries: bool,
    pub platform: Platform,
    /// Carriers tick before all others, and before the carriers that ride them: in waves that count from 1.
    pub wave: u8,
}

/// By slot, and only as long as it has to be.
#[derive(Debug, Default)]
pub(crate) struct Figures(pub Vec<Option<Figure>>);

impl Figures {
    #[inline]
    pub fn at(&self, slot: usize) -> Option<&Figure> {
        self.0.get(slot)?.as_ref()
    }

    #[inline]
    pub fn get(&self, id: u64) -> Option<&Figure> {
        self.at(slot_of(id)).filter(|figure| figure.platform.id == id)
    }

    /// 0 for one that carries nobody.
    #[inline]
    pub fn wave(&self, slot: usize) -> u8 {
        self.at(slot).map_or(0, |figure| figure.wave)
    }

    #[inline]
    pub fn set(&mut self, slot: usize, figure: Option<Figure>) {
        if figure.is_some() && slot >= self.0.len() {
            self.0.resize(slot + 1, None);
        }
        if let Some(own) = self.0.get_mut(slot) {
            *own = figure;
        }
    }
}
