//! Changing a character's size with its feet planted.

use super::crawl::Crawler;
use super::{Intent, Mode, advance};
use crate::character::{Context, Controller};
use crate::collide::{Rules, Scratch};
use crate::record::{RAY_PUSH, STATE_CRUSHED, STATE_STUCK};
use glam::Vec3;
use std::sync::Arc;

/// Takes rules with another size if there is room, and returns whether there was.
/// A wider capsule is moved out from the walls by its next move.
pub(crate) fn resize(
    controller: &mut Controller,
    crawler: Option<&Crawler>,
    rules: Arc<Rules>,
    context: &Context,
    scratch: &mut Scratch,
) -> bool {
    let growth = Vec3::Y * (rules.desc.height - controller.rules.desc.height);
    if growth.y > 0.0 {
        let mut mover = controller.mover(context, scratch, None);
        mover.look_ahead(growth);
        if mover.probe.sweep(RAY_PUSH, Vec3::ZERO, growth).is_some() {
            return false;
        }
    }
    if rules.desc.radius > controller.rules.desc.radius {
        let mut trial = controller.clone();
        trial.set_rules(rules.clone());
        let mut crawler = crawler.cloned();
        let mode = Mode::of_move(&trial, crawler.as_mut());
        advance(&mut trial, mode, Intent::Move(Vec3::ZERO), context, scratch, None);
        if trial.motion.flags & (STATE_STUCK | STATE_CRUSHED) != 0 {
            return false;
        }
    }
    controller.set_rules(rules);
    true
}
