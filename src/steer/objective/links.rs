//! Taking turns at a link. Nothing turns one aside that is on a link, so it sets off only when the way over is free.

use super::{Agent, Objective, Way};
use crate::math::{WorldBox, max};
use crate::nav::mesh::{Link, Navmesh, Space, flat};
use crate::record::*;
use crate::scene::Workspace;
use glam::{DVec2, DVec3, Vec3};

/// Radii from a link's start within which it looks over the link, and within which it waits for its turn.
pub(super) const LOOKOUT: f64 = 7.0;
const QUEUE: f32 = 4.0;
/// Radii from the start at which it waits for one who comes the other way, and at a leap for which it clears the edge.
const STANDOFF: f32 = 3.0;
const CLEARED: f32 = 6.0;
/// Metres per second above which another will have left by the time that it gets there.
const LEAVING: f64 = 1.0;
/// Radii short of a jump's end at which one lands who meets another there. With no ground there, the jump is a leap.
const SHORT: f64 = 3.5;
/// Seconds for which it waits at any other link, where the worst is to bump into someone.
const PATIENCE: f32 = 2.0;

impl Objective {
    /// How it waits, if anyone is in the way over the link that `way` leads to.
    #[inline(never)]
    pub(super) fn wait_for_link(
        &self,
        agent: &Agent,
        (link, mesh, space): (&Link, &Navmesh, &Space),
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
        let short = link.end - (link.end - link.start).with_y(0.0).clamp_length_max(SHORT * width);
        let is_leap = link.kind == NAV_LINK_JUMP && mesh.nearest(short, 1.5 * width).is_none();
        let is_queueing = way.length < QUEUE * rules.half_width;
        if !is_leap && (!is_queueing || self.stalled > PATIENCE && link.kind != NAV_LINK_LADDER) {
            return None;
        }
        let aside = if is_leap { f64::from(CLEARED) * width } else { width };
        let region = WorldBox {
            min: link.start.min(link.end) - DVec3::new(aside, 0.0, aside),
            max: link.start.max(link.end) + DVec3::new(aside, height, aside),
        };
        let (found, ..) = workspace.crowd_buffers();
        proxies.overlapping(&space.box_to_world(&region), mask, controller.id, found);

        let (along, length) = flat(link.end - link.start).normalize_and_length();
        let forward = space.vector_to_world(DVec3::new(along.x, 0.0, along.y)).as_vec3();
        let (mut waiting, mut held) = (None, None);
        for &(_, slot) in found.iter() {
            let (proxy, other, shown) = (proxies.at(slot), &view.crowd[slot], (view.presence)(slot));
            let feet = space.to_mesh(proxy.feet) + DVec3::Y * f64::from(proxy.lowest);
            let (offset, apart) = (flat(feet - link.start), rules.half_width + proxy.radius + rules.desc.skin);
            let ahead = offset.dot(along);
            let is_at_end = if is_leap {
                ahead > 0.5 * length
            } else {
                (feet.y - link.end.y).abs() < (feet.y - link.start.y).abs()
            };
            let velocity: DVec2 = flat(space.vector_to_mesh(agent.velocity_of(other).as_dvec3()));
            // One who is to leap this way first needs room to land, by whichever link it comes.
            let is_leaving =
                velocity.dot(along) > 0.5 * LEAVING || shown.urge.dot(forward) > 0.0 && velocity.length() < LEAVING;
            if is_leap
                && is_at_end
                && ahead < length + 2.0 * width
                && shown.gives_way
                && shown.left < way.left
                && !is_leaving
            {
                waiting = Some(true);
            }
            // Whom it drops on, it slides off; whom it jumps into, it falls back from.
            let is_harmless = match link.kind {
                NAV_LINK_DROP => velocity.length() > LEAVING || proxy.id == self.quarry(),
                _ => velocity.dot(along) > LEAVING && (!is_leap || is_at_end && other.is_grounded()),
            };
            // One beside it who comes after it makes room when it sets off.
            let is_beside =
                !is_at_end && (ahead < width || shown.gives_way && shown.left > way.left && ahead < f64::from(apart));
            if is_harmless
                || !is_queueing
                || is_beside
                || offset.distance(along * ahead.clamp(0.0, length)) > f64::from(apart)
                || controller.ignored().contains(&proxy.id)
            {
                continue;
            }
            held = held.or(self.is_filled_by(agent, slot, apart).filter(|holder| holder.left < way.left && !is_leap));
            // One who waits at the far end to come over needs this end to be free.
            let is_oncoming = link.kind != NAV_LINK_DROP && shown.gives_way && shown.left < way.left;
            waiting = Some(waiting == Some(true) || is_oncoming);
        }
        if waiting? && way.length < rules.half_width * if is_leap { CLEARED } else { STANDOFF } {
            return Some(Way { toward: -forward, length: max(way.length, rules.half_width), held, ..way });
        }
        // Standing, one whose turn it is still shows which way it wants, so that those who come after it make room.
        Some(Way { toward: if is_leap { Vec3::ZERO } else { forward }, length: 0.0, speed: 0.0, held, ..way })
    }
}
