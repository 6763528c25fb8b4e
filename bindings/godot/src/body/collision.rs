//! `FootholdCollision3D`: a slide collision. The engine's class has no setters, so this extends and shadows it.

use crate::convert::{angle, object, point, triangle, vector};
use foothold::Hit;
use godot::classes::{CollisionObject3D, KinematicCollision3D};
use godot::prelude::*;

/// One surface that a FootholdBody3D met in `move_and_slide()`.
///
/// It has the methods of KinematicCollision3D, and one contact, so every `collision_index` is 0.
#[derive(GodotClass)]
#[class(init, base = KinematicCollision3D)]
pub struct FootholdCollision3D {
    pub(super) hit: Hit,
    #[init(val = Rid::Invalid)]
    pub(super) collider_rid: Rid,
    pub(super) shape_index: i32,
    pub(super) collider_velocity: Vector3,
    pub(super) local_shape: u64,
    pub(super) travel: Vector3,
    pub(super) remainder: Vector3,
    base: Base<KinematicCollision3D>,
}

impl FootholdCollision3D {
    fn contact(&self, collision_index: i32) -> Option<&Hit> {
        if collision_index != 0 {
            godot_error!("Foothold: collision_index is {collision_index}, but a slide collision has one contact.");
        }
        (collision_index == 0).then_some(&self.hit)
    }
}

#[godot_api]
impl FootholdCollision3D {
    /// The point of contact.
    #[func]
    fn get_position(&self, #[opt(default = 0)] collision_index: i32) -> Vector3 {
        self.contact(collision_index).map_or(Vector3::ZERO, |hit| point(hit.position))
    }

    /// The surface's normal at the point of contact.
    #[func]
    fn get_normal(&self, #[opt(default = 0)] collision_index: i32) -> Vector3 {
        self.contact(collision_index).map_or(Vector3::ZERO, |hit| vector(hit.normal))
    }

    /// The angle between the normal and `up_direction`, in radians.
    #[func]
    fn get_angle(
        &self,
        #[opt(default = 0)] collision_index: i32,
        #[opt(default = Vector3::UP)] up_direction: Vector3,
    ) -> f32 {
        angle(self.get_normal(collision_index), up_direction)
    }

    /// The node that was met. Null for a body without one.
    #[func]
    fn get_collider(&self, #[opt(default = 0)] collision_index: i32) -> Option<Gd<Object>> {
        object(self.contact(collision_index)?.user_data)
    }

    /// The instance id of the node that was met.
    #[func]
    fn get_collider_id(&self, #[opt(default = 0)] collision_index: i32) -> i64 {
        self.contact(collision_index).map_or(0, |hit| hit.user_data as i64)
    }

    /// The physics server's body that was met.
    #[func]
    fn get_collider_rid(&self, #[opt(default = 0)] collision_index: i32) -> Rid {
        self.contact(collision_index).map_or(Rid::Invalid, |_| self.collider_rid)
    }

    /// The CollisionShape3D or CollisionPolygon3D that was met.
    #[func]
    fn get_collider_shape(&self, #[opt(default = 0)] collision_index: i32) -> Option<Gd<Object>> {
        let body = self.get_collider(collision_index)?.try_cast::<CollisionObject3D>().ok()?;
        body.shape_owner_get_owner(body.shape_find_owner(self.shape_index))
    }

    /// The index, in its body, of the shape that was met.
    #[func]
    fn get_collider_shape_index(&self, #[opt(default = 0)] collision_index: i32) -> i32 {
        self.contact(collision_index).map_or(0, |_| self.shape_index)
    }

    /// The surface's velocity at the point of contact.
    #[func]
    fn get_collider_velocity(&self, #[opt(default = 0)] collision_index: i32) -> Vector3 {
        self.contact(collision_index).map_or(Vector3::ZERO, |_| self.collider_velocity)
    }

    /// The moving body's own CollisionShape3D that met it.
    #[func]
    fn get_local_shape(&self, #[opt(default = 0)] collision_index: i32) -> Option<Gd<Object>> {
        self.contact(collision_index).and_then(|_| object(self.local_shape))
    }

    /// Which triangle of a ConcavePolygonShape3D or HeightMapShape3D was met; otherwise -1.
    #[func]
    fn get_face_index(&self) -> i64 {
        triangle(self.hit.triangle)
    }

    /// How far the body went in the whole move.
    #[func]
    fn get_travel(&self) -> Vector3 {
        self.travel
    }

    /// The part of the whole move that was blocked.
    #[func]
    fn get_remainder(&self) -> Vector3 {
        self.remainder
    }

    /// Zero, because Foothold stops short of surfaces.
    #[func]
    fn get_depth(&self) -> f32 {
        self.hit.distance
    }

    /// One.
    #[func]
    fn get_collision_count(&self) -> i32 {
        1
    }
}
