//! `FootholdAssist3D`: feelers and the step lift for a rigid body that Godot simulates.

use crate::convert::{Report, position, vec3, vector};
use crate::mirror::Region;
use crate::settings::with_settings;
use crate::steering::{FootholdSteering, steering_or_default};
use crate::world::{FootholdWorld, WorldRef};
use foothold::{AssistState, Error, Result};
use godot::classes::notify::NodeNotification;
use godot::classes::{CapsuleShape3D, INode, RigidBody3D};
use godot::prelude::*;

with_settings! {
    /// Adds feelers and the step lift to its parent: a RigidBody3D that a script pushes about with forces.
    ///
    /// Godot goes on simulating the body. It must have a CapsuleShape3D that stays upright, along +Y. In
    /// `_physics_process()`, pass the velocity that the player wants through `assist()`, and push towards the answer.
    #[derive(GodotClass)]
    #[class(init, base = Node)]
    pub struct FootholdAssist3D {
        /// Its feelers. With none, only the step lift acts.
        #[export]
        steering: Option<Gd<FootholdSteering>>,

        ..settings

        world: Option<WorldRef>,
        last: AssistState,
        base: Base<Node>,
    }
}

#[godot_api]
impl INode for FootholdAssist3D {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::EXIT_TREE {
            (self.world, self.last) = Default::default();
        }
    }
}

#[godot_api]
impl FootholdAssist3D {
    /// Returns `wish_velocity` bent by the feelers. At a step it also raises the body, and stops its fall.
    #[func]
    fn assist(&mut self, wish_velocity: Vector3, delta: f32) -> Vector3 {
        self.try_assist(wish_velocity, delta).or_report(&self.to_gd()).flatten().unwrap_or(wish_velocity)
    }

    /// Whether the last `assist()` found the body at a step.
    #[func]
    fn is_lifting(&self) -> bool {
        self.last.lifting != 0
    }
}

impl FootholdAssist3D {
    /// Gives nothing where there is no world to ask.
    fn try_assist(&mut self, wish: Vector3, dt: f32) -> Result<Option<Vector3>> {
        let parent = self.base().get_parent().and_then(|parent| parent.try_cast::<RigidBody3D>().ok());
        let (mut body, (centre, radius, height)) = parent
            .filter(|body| body.is_inside_tree())
            .and_then(|body| Some((body.clone(), capsule_of(&body)?)))
            .ok_or_else(|| {
                Error::InvalidArgument("its parent must be a RigidBody3D in the tree, with a CapsuleShape3D".into())
            })?;
        self.world = self.world.take().or_else(|| FootholdWorld::for_node(&body.clone().upcast()));
        let Some(mut space) = self.world.as_ref().and_then(|world| world.space.lock()) else { return Ok(None) };

        let (half_axis, mask) = (Vector3::UP * (height / 2.0), body.get_collision_mask());
        let mut query = self.step_lift_query();
        (query.position, query.radius, query.height) = (position(centre - half_axis), radius, height);
        (query.up, query.mask, query.wished_velocity) = (vec3(Vector3::UP), mask.into(), vec3(wish));
        let steering = steering_or_default(self.steering.as_ref());
        let reach = space.world.assist_reach(&query, &steering, dt)?;
        space.prepare_query(&Region { centre, half_axis, radius: radius + reach.distance, mask, ..Region::default() });
        // The body is mirrored like any other, and must not feel itself.
        let own_colliders = space.mirror.colliders_of(body.get_rid());
        self.last = space.world.assist(&query, &steering, &own_colliders, &self.last, dt)?;
        drop(space);

        if self.is_lifting() {
            let (place, velocity) = (body.get_global_position(), body.get_linear_velocity());
            body.set_global_position(place + Vector3::UP * self.last.lift);
            body.set_linear_velocity(Vector3 { y: 0.0, ..velocity });
        }
        Ok(Some(vector(self.last.velocity)))
    }
}

/// The centre, radius and height of the body's first enabled capsule.
fn capsule_of(body: &RigidBody3D) -> Option<(Vector3, f32, f32)> {
    let owners = body.get_shape_owners();
    let mut enabled = owners.as_slice().iter().map(|&owner| owner as u32).filter(|&o| !body.is_shape_owner_disabled(o));
    enabled.find_map(|owner| {
        let shape = (body.shape_owner_get_shape_count(owner) > 0).then(|| body.shape_owner_get_shape(owner, 0))??;
        let capsule = shape.try_cast::<CapsuleShape3D>().ok()?;
        let centre = body.get_global_transform() * body.shape_owner_get_transform(owner).origin;
        Some((centre, capsule.get_radius(), capsule.get_height()))
    })
}
