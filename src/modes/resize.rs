//! Changing a character's size with its feet planted, or its shape.

use super::crawl::Crawler;
use super::{Intent, Mode, advance};
use crate::character::{Context, Controller};
use crate::collide::{Rules, Scratch, free_growth, make_room};
use crate::geometry::Capsule;
use crate::record::{STATE_CRUSHED, STATE_STUCK};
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
    let (old, new) = (controller.rules.desc, &rules.desc);
    let growth = new.height - old.height;
    if growth > 0.0 {
        // It narrows before it grows taller, and widens afterwards.
        let (radius, up) = (old.radius.min(new.radius), controller.motion.up);
        let narrow = Capsule { radius: radius + old.skin, length: old.height - 2.0 * radius };
        let mut mover = controller.mover(context, scratch, None);
        mover.probe.frame.origin += (up * (radius - old.radius)).as_dvec3();
        if free_growth(&mut mover, narrow, growth) < growth {
            return false;
        }
    }
    if rules.desc.radius > controller.rules.desc.radius {
        let mut trial = controller.clone();
        trial.set_rules(rules.clone());
        let mut crawler = crawler.cloned();
        let mode = Mode::of_move(&trial, crawler.as_mut(), None);
        advance(&mut trial, mode, Intent::Move(Vec3::ZERO), context, scratch, None);
        if trial.motion.flags & (STATE_STUCK | STATE_CRUSHED) != 0 {
            return false;
        }
    }
    controller.set_rules(rules);
    true
}

/// Whether it could take rules with another shape: it must come clear by a shift that it could make as it is.
pub(crate) fn has_room(controller: &Controller, rules: &Arc<Rules>, context: &Context, scratch: &mut Scratch) -> bool {
    let mut trial = controller.clone();
    trial.set_rules(rules.clone());
    let Some(shift) = make_room(&mut trial.mover(context, scratch, None)) else { return false };
    // One that has not yet moved may be anywhere.
    controller.motion.fresh
        || controller.clone().mover(context, scratch, None).drift(shift).distance(shift)
            < 2.0 * rules.desc.skin + 0.25 * shift.length()
}
