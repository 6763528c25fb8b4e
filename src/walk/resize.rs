//! Changing a character's size with its feet planted.

use super::mover::Mover;
use super::{Context, Controller, Rules, Scratch};
use crate::record::{RAY_PUSH, STATE_CRUSHED, STATE_STUCK};
use glam::Vec3;
use std::sync::Arc;

impl Controller {
    pub fn set_rules(&mut self, rules: Arc<Rules>) {
        let centre_rise = self.motion.up * (rules.desc.radius - self.rules.desc.radius);
        if self.is_grounded() {
            self.motion.footing.point -= centre_rise;
        }
        self.touches.iter_mut().for_each(|touch| touch.shift(-centre_rise));
        self.rules = rules;
    }

    /// Takes rules with another size if there is room, and returns whether there was.
    /// A wider capsule is moved out from the walls by its next move.
    pub fn resize(&mut self, rules: Arc<Rules>, context: &Context, scratch: &mut Scratch) -> bool {
        let growth = Vec3::Y * (rules.desc.height - self.rules.desc.height);
        if growth.y > 0.0 {
            let mut mover = Mover::new(self, context, scratch, None);
            mover.look_ahead(growth);
            if mover.probe.sweep(RAY_PUSH, Vec3::ZERO, growth).is_some() {
                return false;
            }
        }
        if rules.desc.radius > self.rules.desc.radius {
            let mut trial = self.clone();
            trial.set_rules(rules.clone());
            trial.move_by(context, Vec3::ZERO, scratch, None);
            if trial.motion.flags & (STATE_STUCK | STATE_CRUSHED) != 0 {
                return false;
            }
        }
        self.set_rules(rules);
        true
    }
}
