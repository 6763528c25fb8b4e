//! Turns a hit of a body's last move into a slide collision.

use super::FootholdBody3D;
use super::collision::FootholdCollision3D;
use super::shapes::Capsule;
use crate::convert::{point, user_data, vector};
use crate::mirror::own_shape_count;
use foothold::{Collider, HIT_GROUND, Hit};
use godot::prelude::*;

/// Metres from the surface at which the engine's query starts, so that it starts clear of the engine's own margin.
const RUN_UP: f32 = 0.02;
/// Metres that the query sweeps. It ends well inside the surface, so that it cannot miss.
const SWEEP: f32 = 4.0 * RUN_UP;

impl FootholdBody3D {
    pub(super) fn slide_collision(&self, hit: &Hit) -> Option<Gd<FootholdCollision3D>> {
        let mut space = self.registration.as_ref()?.world.space.lock()?;
        let body = self.base();
        let own = space.origin(Collider::default(), self.registration.as_ref()?.character(), hit.own_part);
        // The shape may have been removed since the move.
        let index = own.map(|(_, index)| index).filter(|&index| index < own_shape_count(&body));
        let local_shape = index.and_then(|index| body.shape_owner_get_owner(body.shape_find_owner(index)));

        let mut collision = FootholdCollision3D::new_gd();
        let mut fields = collision.bind_mut();
        (fields.hit, fields.travel, fields.remainder) = (*hit, self.last.travel, self.last.wish - self.last.travel);
        (fields.collider_rid, fields.shape_index) =
            space.origin(hit.collider, hit.character, hit.part).unwrap_or((Rid::Invalid, 0));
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
        let (mut body, normal) = (self.base().clone(), vector(hit.normal));
        let from = body.get_global_transform();
        let (mut shift, sweep) = if self.parts.parts.is_some() {
            // Parts start from where they have slid to, which may be as far from the surface as they went.
            (normal * RUN_UP, SWEEP + self.last.travel.length())
        } else {
            let Capsule { offset, axis, radius, height } = self.capsule;
            let to_contact = point(hit.position) + normal * (radius + RUN_UP) - (from.origin + offset);
            let half_axis = (height / 2.0 - radius).max(0.0);
            (to_contact - axis * to_contact.dot(axis).clamp(-half_axis, half_axis), SWEEP)
        };
        // Off the floor, or the engine would report that instead of the wall.
        if self.last.is_on_floor && hit.flags & HIT_GROUND == 0 {
            shift += vector(self.last.state.up) * (RUN_UP / 2.0);
        }
        let query = body.test_move_ex(from.translated(shift), normal * -sweep);
        query.collision(collision).recovery_as_collision(true).done();
    }
}
