//! Crouching and sprinting.

use crate::character::{Context, Controller};
use crate::collide::{Rules, Scratch, free_growth};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stance {
    pub is_crouching: bool,
    pub is_sprinting: bool,
    /// The crouch button was down in its last tick, and went down in that.
    pub(super) is_asked: bool,
    pub(super) is_pressed: bool,
    /// Its settings in the stance that it is not in. They are made beforehand, since a tick allocates nothing.
    pub other: Option<Arc<Rules>>,
}

impl Stance {
    #[inline]
    pub fn standing<'a>(&'a self, controller: &'a Controller) -> &'a Arc<Rules> {
        self.other.as_ref().filter(|_| self.is_crouching).unwrap_or(&controller.rules)
    }

    pub(super) fn note_button(&mut self, is_down: bool) {
        (self.is_pressed, self.is_asked) = (is_down && !self.is_asked, is_down);
    }

    /// Crouches, or stands up if there is room.
    pub(super) fn take(
        &mut self,
        crouches: bool,
        controller: &mut Controller,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let Some(other) = self.other.as_mut().filter(|_| crouches != self.is_crouching) else { return };
        let (capsule, growth) = (controller.rules.capsule, other.height - controller.rules.height);
        if growth <= 0.0 || free_growth(&mut controller.mover(context, scratch, None), capsule, growth) == growth {
            let rules = std::mem::replace(other, controller.rules.clone());
            controller.set_rules(rules);
            self.is_crouching = crouches;
        }
    }
}
