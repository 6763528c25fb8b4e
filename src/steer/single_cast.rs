//! The simplest avoidance: one circle cast ahead, and a turn away from the side that the obstacle is on.

use super::Agent;
use super::sense::{Eyes, Outline};
use crate::math::{level, max};
use crate::record::RAY_AVOID;
use crate::scene::Workspace;
use glam::Vec3;

/// The seek direction with the turn added, and so longer than a unit while it turns.
pub(super) fn direction(agent: &Agent, seek: Vec3, eyes: &mut Eyes, workspace: &mut Workspace) -> Vec3 {
    let (walker, desc) = (agent.walker, agent.desc);
    let radius = walker.rules.desc.radius;
    eyes.rays.clear();
    let outline = Outline::ball(radius, max(radius, 0.5 * walker.rules.desc.height));
    let mut sense = eyes.open(agent, outline, RAY_AVOID, workspace);
    let ahead = sense.level_of(walker.motion.velocity).try_normalize().unwrap_or(sense.level_of(seek));
    let reach = ahead * desc.look_ahead_distance;
    sense.begin(&[reach]);
    let hit = sense.probe.sweep(RAY_AVOID, Vec3::ZERO, sense.along_ground(reach));
    let Some(obstacle) = hit.and_then(|(_, contact)| agent.view.scene.colliders.get(contact.source.id)) else {
        return seek;
    };
    let origin = level(sense.probe.frame.point_to_local(obstacle.transform.position).as_vec3());
    let turn = if origin.dot(ahead.perp()) < 0.0 { ahead.perp() } else { -ahead.perp() };
    seek + sense.in_world(turn * desc.turn_strength)
}
