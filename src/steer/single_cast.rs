//! The simplest avoidance: one circle cast ahead, and a turn away from the side that the obstacle is on.

use super::Agent;
use super::sensor::{Outline, SensorCache};
use crate::math::{level, max};
use crate::record::RAY_AVOID;
use crate::scene::Workspace;
use glam::Vec3;

/// The seek direction with the turn added, and so longer than a unit while it turns.
pub(super) fn direction(agent: &Agent, seek: Vec3, sensor_cache: &mut SensorCache, workspace: &mut Workspace) -> Vec3 {
    let (controller, desc) = (agent.controller, agent.desc);
    let radius = controller.rules.half_width;
    sensor_cache.rays.clear();
    let outline = Outline::ball(radius, max(radius, 0.5 * controller.rules.height));
    let mut sensor = sensor_cache.open(agent, outline, RAY_AVOID, workspace);
    let ahead = sensor.level_of(controller.own_velocity()).try_normalize().unwrap_or(sensor.level_of(seek));
    let reach = ahead * desc.look_ahead_distance;
    sensor.begin(&[reach]);
    let hit = sensor.probe.sweep(RAY_AVOID, Vec3::ZERO, sensor.along_ground(reach));
    let Some(obstacle) = hit.and_then(|(_, contact)| agent.view.scene.colliders.get(contact.source.id)) else {
        return seek;
    };
    let origin = level(sensor.probe.frame.point_to_local(obstacle.transform.position).as_vec3());
    let turn = if origin.dot(ahead.perp()) < 0.0 { ahead.perp() } else { -ahead.perp() };
    seek + sensor.in_world(turn * desc.turn_strength)
}
