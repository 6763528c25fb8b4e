//! `FootholdAssist3D`: feelers and the step lift for a rigid body that Godot simulates.

use crate::convert::{Report, position, user_data, vec3, vector};
use crate::mirror::Region;
use crate::settings::with_settings;
use crate::space::Space;
use crate::steering::{FootholdSteering, SteeringLink};
use crate::world::{FootholdWorld, WorldRef};
use foothold::*;
use godot::classes::notify::NodeNotification;
use godot::classes::{CapsuleShape3D, INode, RigidBody3D};
use godot::prelude::*;

/// Metres mirrored beyond the feelers, for the step lift's own and for a speed that has just risen.
const MARGIN: f32 = 0.75;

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

        stand_in: Option<StandIn>,
        link: SteeringLink,
        is_lifting: bool,
        base: Base<Node>,
    }
}

/// A character that nothing meets and nothing moves, from whose place the feelers are put out.
struct StandIn {
    world: WorldRef,
    character: Character,
}

impl Drop for StandIn {
    fn drop(&mut self) {
        // A restore may have taken it away already.
        let _ = self.world.space.lock().map(|mut space| space.world.destroy_character(self.character));
    }
}

#[godot_api]
impl INode for FootholdAssist3D {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::EXIT_TREE {
            (self.stand_in, self.is_lifting) = (None, false);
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
        self.is_lifting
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
        if self.stand_in.is_none() {
            let found = FootholdWorld::for_node(&body.clone().upcast());
            self.stand_in = found.map(|world| StandIn { world, character: Character::default() });
        }
        let (node, mut desc) = (self.to_gd(), self.character_desc());
        let Some(StandIn { world, character }) = &mut self.stand_in else { return Ok(None) };
        let Some(mut space) = world.space.lock() else { return Ok(None) };

        (desc.flags, desc.layers, desc.mask) = (CHARACTER_HOST_MOVED, 0, body.get_collision_mask().into());
        (desc.radius, desc.height, desc.up) = (radius, height, vec3(Vector3::UP));
        desc.position = position(centre + Vector3::DOWN * (height / 2.0));
        if space.world.state(*character).is_err() {
            *character = space.world.create_character(&desc)?;
        }
        space.world.set_character_desc(*character, &desc)?;
        space.world.teleport(*character, desc.position)?;
        let sight = self.link.apply(self.steering.as_ref(), &mut space.world, *character, &node);
        let (half_axis, mask) = (Vector3::UP * (height / 2.0), body.get_collision_mask());
        space.prepare_query(&Region { centre, half_axis, radius: radius + sight + MARGIN, mask, ..Region::default() });

        let mut query = StepLiftQuery::default();
        query.ignored_collider = ignore_own_colliders(&mut space, *character, body.instance_id(), centre, height)?;
        query.wished_velocity = space.world.apply_feelers(*character, vec3(wish), dt)?;
        (query.position, query.radius, query.height, query.up) = (desc.position, radius, height, desc.up);
        (query.mask, query.ground_mask, query.lifting) = (desc.mask, desc.step_lift_mask, self.is_lifting.into());
        (query.step_height, query.step_lift_speed) = (self.step_height, self.step_lift_speed);
        (query.step_feeler_height, query.step_check_distance) = (desc.step_feeler_height, desc.step_check_distance);
        query.max_slope_degrees = self.floor_max_degrees;
        let step = space.world.step_lift(&query, dt, |_| ())?;
        drop(space);

        self.is_lifting = step.lifting != 0;
        if self.is_lifting {
            let (place, velocity) = (body.get_global_position(), body.get_linear_velocity());
            body.set_global_position(place + Vector3::UP * step.lift);
            body.set_linear_velocity(Vector3 { y: 0.0, ..velocity });
        }
        Ok(Some(vector(query.wished_velocity)))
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

/// The body is mirrored like any other. Hides it from the feelers, and returns its deepest collider at `centre`.
fn ignore_own_colliders(
    space: &mut Space,
    character: Character,
    body: InstanceId,
    centre: Vector3,
    reach: f32,
) -> Result<Collider> {
    let (mut filter, mut own) = (QueryFilter::default(), Vec::new());
    filter.flags = QUERY_SKIP_CHARACTERS;
    let collect = |hit: Hit| own.extend((hit.user_data == user_data(body)).then_some(hit));
    space.world.overlap_sphere(position(centre), reach / 2.0, &filter, collect)?;
    own.iter().try_for_each(|hit| space.world.ignore_collider(character, hit.collider, true))?;
    Ok(own.iter().max_by(|a, b| a.distance.total_cmp(&b.distance)).map(|hit| hit.collider).unwrap_or_default())
}
