//! Finding the rigid bodies that have run into a character. Its own move meets only what it goes towards.

use crate::character::{Context, Controller};
use crate::collide::{TOUCH, Touch};
use crate::math::Aabb;
use crate::record::{HIT_WALL, LIMITS, RAY_PUSH};
use crate::scene::{Platform, Probe, Workspace};
use glam::{DVec3, Vec3};

#[derive(Debug, Default)]
pub(super) struct Strikes {
    /// Of the character in hand.
    pub touches: Vec<Touch>,
    near: Vec<Platform>,
}

impl Strikes {
    /// Lists the moving bodies that it touches after its move, and those that have gone through it since the last.
    pub fn find(&mut self, controller: &mut Controller, context: &Context, workspace: &mut Workspace) {
        let (motion, colliders) = (&controller.motion, &context.scene.colliders);
        let (back, seen) = (motion.previous_position - motion.position, motion.ride.seen());
        let mut probe = controller.probe(context, workspace);
        probe.rays = None;
        // Of light bodies, a move overlooks those that are deep inside it.
        probe.filter.mass = 0.0;
        let (filter, end) = (probe.filter, probe.frame.origin);
        let region = probe.frame.box_to_world(probe.body()).swept(back).grown(TOUCH.into());
        self.near.clear();
        probe.movers_through(&region, 0, |placed| {
            if placed.body.is_some() && !filter.rides_body_of(placed, colliders) {
                self.near.push(placed.platform());
            }
        });
        for body in &self.near {
            // Its way as the body sees it, laid out round the body as that is now.
            let carried =
                if body.moved_since(seen) { body.leg.from.travel(&body.pose, end + back) } else { DVec3::ZERO };
            self.touches.extend(first_touch(&mut probe, body.id, end + back + carried, end));
        }
    }
}

/// Where the character first touches one collider on its way between two places of its lower centre.
fn first_touch(probe: &mut Probe, collider: u64, from: DVec3, to: DVec3) -> Option<Touch> {
    (probe.filter.only, probe.frame.origin) = (collider, from);
    let delta = probe.frame.vector_to_local((to - from).as_vec3().clamp_length_max(LIMITS.length));
    probe.begin(Aabb::spanning(Vec3::ZERO, delta));
    let mut found = (delta != Vec3::ZERO).then(|| probe.sweep(RAY_PUSH, Vec3::ZERO, delta)).flatten();
    if found.is_none() {
        probe.touching(delta, TOUCH, |contact| _ = found.get_or_insert((1.0, contact)));
    }
    let (time, contact) = found?;
    let [normal, point] = [contact.normal, contact.point - delta * time].map(|v| probe.frame.vector_to_world(v));
    Some(Touch::new(collider, contact.triangle, HIT_WALL, normal, point).by(contact.part))
}
