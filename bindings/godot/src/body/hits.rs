//! Turns a hit of a body's last move into a slide collision.

use super::FootholdBody3D;
use super::collision::FootholdCollision3D;
use crate::convert::{point, user_data, vector};
use foothold::{HIT_GROUND, Hit};
use godot::prelude::*;

/// Metres from the surface at which the engine's query starts, so that it starts clear of the engine's own margin.
const RUN_UP: f32 = 0.02;
/// Metres that the query sweeps. It ends well inside the surface, so that it cannot miss.
const SWEEP: f32 = 4.0 * RUN_UP;

impl FootholdBody3D {
    pub(super) fn slide_collision(&self, hit: &Hit) -> Option<Gd<FootholdCollision3D>> {
        let mut space = self.registration.as_ref()?.world.space.lock()?;
        let body = self.base();
        let other_body = space.members.get(&hit.character).map(|member| (member.rid, 0));
        let has_owner = body.get_shape_owners().contains(self.capsule.owner as i32);
        let local_shape = has_owner.then(|| body.shape_owner_get_owner(self.capsule.owner)).flatten();

        let mut collision = FootholdCollision3D::new_gd();
        let mut fields = collision.bind_mut();
        (fields.hit, fields.travel, fields.remainder) = (*hit, self.last.travel, self.last.wish - self.last.travel);
        (fields.collider_rid, fields.shape_index) =
            space.mirror.origin(hit.collider).or(other_body).unwrap_or((Rid::Invalid, 0));
        fields.collider_velocity = match space.world.state(hit.character) {
            Ok(other) => vector(other.velocity),
            Err(_) => space.mirror.velocity_at(hit.collider, point(hit.position)),
        };
        fields.local_shape = local_shape.map_or(0, |shape| user_data(shape.instance_id()));
        drop(fields);
        if self.foothold_fill_engine_collisions && space.mirror.server.body_get_space(body.get_rid()).is_valid() {
            self.fill_engine_fields(&collision, hit);
        }
        Some(collision)
    }

    /// A variable typed as KinematicCollision3D reads the base class's fields, which only the engine can fill.
    /// So the engine sweeps the body at the same contact, from just outside it.
    fn fill_engine_fields(&self, collision: &Gd<FootholdCollision3D>, hit: &Hit) {
        let (mut body, capsule, normal) = (self.base().clone(), &self.capsule, vector(hit.normal));
        let from = body.get_global_transform();
        let to_contact = point(hit.position) + normal * (capsule.radius + RUN_UP) - (from.origin + capsule.offset);
        let half_axis = (capsule.height / 2.0 - capsule.radius).max(0.0);
        let mut shift = to_contact - capsule.axis * to_contact.dot(capsule.axis).clamp(-half_axis, half_axis);
        // Off the floor, or the engine would report that instead of the wall.
        if self.last.is_on_floor && hit.flags & HIT_GROUND == 0 {
            shift += capsule.axis * (RUN_UP / 2.0);
        }
        let query = body.test_move_ex(from.translated(shift), normal * -SWEEP);
        query.collision(collision).recovery_as_collision(true).done();
    }
}
