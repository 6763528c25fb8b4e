//! Taking turns at a link. Nothing turns one aside that is on a link, so it sets off only when the way over is free.

use super::{Agent, Objective, Way};
use crate::math::{WorldBox, max};
use crate::nav::mesh::{Link, Space, flat};
use crate::record::*;
use crate::scene::Workspace;
use glam::{DVec2, DVec3, Vec3};

/// Radii from a link's start within which it looks over the link.
pub(super) const QUEUE: f64 = 4.0;
/// Radii from the start at which it waits for one who comes the other way.
const STANDOFF: f32 = 3.0;
/// Metres per second above which another will have left by the time that it gets there.
const LEAVING: f64 = 1.0;

impl Objective {
    /// How it waits, if anyone is in the way over the link that `way` leads to.
    #[inline(never)]
    pub(super) fn wait_for_link(
        &self,
        agent: &Agent,
        (link, space): (&Link, &Space),
        way: Way,
        workspace: &mut Workspace,
    ) -> Option<Way> {
        let Agent { view, controller, desc } = *agent;
        let (rules, proxies) = (&controller.rules, &view.scene.proxies);
        let mask = rules.desc.mask & desc.character_mask & view.character_layers;
        if mask == 0 || desc.avoid_mode != AVOID_PLANNED || link.kind == NAV_LINK_HOST {
            return None;
        }
        let (width, height) = (f64::from(rules.half_width), f64::from(rules.height));
        let region = WorldBox {
            min: link.start.min(link.end) - DVec3::new(width, 0.0, width),
            max: link.start.max(link.end) + DVec3::new(width, height, width),
        };
        let (found, ..) = workspace.crowd_buffers();
        proxies.overlapping(&space.box_to_world(&region), mask, controller.id, found);

        let (along, length) = flat(link.end - link.start).normalize_and_length();
        let (mut waiting, mut held) = (None, None);
        for &(_, slot) in found.iter() {
            let (proxy, other, shown) = (proxies.at(slot), &view.crowd[slot], (view.presence)(slot));
            let feet = space.to_mesh(proxy.feet) + DVec3::Y * f64::from(proxy.lowest);
            let (offset, apart) = (flat(feet - link.start), rules.half_width + proxy.radius + rules.desc.skin);
            let ahead = offset.dot(along);
            let is_at_end = (feet.y - link.end.y).abs() < (feet.y - link.start.y).abs();
            let velocity: DVec2 = flat(space.vector_to_mesh(agent.velocity_of(other).as_dvec3()));
            // Whom it drops on, it slides off; whom it jumps into, it falls back from.
            let is_harmless = match link.kind {
                NAV_LINK_DROP => velocity.length() > LEAVING || proxy.id == self.quarry(),
                _ => velocity.dot(along) > LEAVING,
            };
            // One beside it who comes after it makes room when it sets off.
            let is_beside =
                !is_at_end && (ahead < width || shown.gives_way && shown.left > way.left && ahead < f64::from(apart));
            if is_harmless
                || is_beside
                || offset.distance(along * ahead.clamp(0.0, length)) > f64::from(apart)
                || controller.ignored().contains(&proxy.id)
            {
                continue;
            }
            held = held.or(self.is_filled_by(agent, slot, apart).filter(|holder| holder.left < way.left));
            // One who waits at the far end to come over needs this end to be free.
            let is_oncoming = link.kind != NAV_LINK_DROP && shown.gives_way && shown.left < way.left;
            waiting = Some(waiting == Some(true) || is_oncoming);
        }
        let backs_off = waiting? && way.length < STANDOFF * rules.half_width;
        let back = space.vector_to_world(DVec3::new(-along.x, 0.0, -along.y)).as_vec3();
        let toward = if backs_off { back } else { Vec3::ZERO };
        Some(Way { toward, length: if backs_off { max(way.length, rules.half_width) } else { 0.0 }, held, ..way })
    }
}
