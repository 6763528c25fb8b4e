//! A RigidBody3D as a body in the core, so that characters can push it and weigh on it.

use crate::convert::{flags, physics_dt, vec3, vector};
use crate::transform::decompose;
use foothold::{
    BODY_NO_ROTATION, BODY_OWN_CENTRE, BODY_STATE_TELEPORT, BODY_STEPPABLE, Body, BodyDesc, BodyState, Collider,
    ColliderDesc, Result, World,
};
use godot::classes::{Engine, PhysicsDirectBodyState3D, PhysicsServer3D};
use godot::prelude::*;

/// Kilograms: the range of masses that the core accepts. An inertia above it means that the axis is locked.
const LIGHTEST: f32 = 1e-6;
const HEAVIEST: f32 = 1e12;
/// The share by which an inertia must change to count. The engine gives it in the world's axes, with their rounding.
const SAME_INERTIA: f32 = 1e-3;
/// Metres by which a centre of mass must move to count, besides the rounding of the body's position.
const SAME_CENTRE: f32 = 1e-4;

#[derive(Clone)]
pub struct Rigid {
    pub handle: Body,
    colliders: Vec<Collider>,
    is_steppable: bool,
    inverse_mass: f32,
    inertia: Vector3,
    centre_of_mass: Vector3,
    motion: Motion,
}

/// Its pose in one frame, and the speeds of its origin and its spin.
#[derive(Clone, Copy, Default)]
struct Motion {
    pose: Transform3D,
    speed: f32,
    spin: f32,
}

impl Motion {
    fn of(state: &PhysicsDirectBodyState3D) -> Self {
        let speed = state.get_velocity_at_local_position(Vector3::ZERO).length();
        Self { pose: state.get_transform(), speed, spin: state.get_angular_velocity().length() }
    }

    /// Whether it has gone or turned further since `before` than its velocity could take it. A script has then written
    /// its transform, as `look_at()` does, and that carries no one in Godot.
    fn was_written(&self, before: &Self, dt: f32) -> bool {
        /// Metres or radians, and the factor, by which the solver may add to a step.
        const SLOP: f32 = 0.01;
        const SLOP_FACTOR: f32 = 1.25;
        let most = |now: f32, then: f32| SLOP + SLOP_FACTOR * now.max(then) * dt;
        let [now, then] = [self, before].map(|motion| motion.pose.basis.to_cols().map(Vector3::normalized_or_zero));
        self.pose.origin.distance_to(before.pose.origin) > most(self.speed, before.speed)
            || now.iter().zip(then).any(|(now, then)| now.distance_to(then) > most(self.spin, before.spin))
    }
}

impl Rigid {
    /// Creates or updates the core's body. Its mass properties are the engine's, since only some of its shapes may
    /// be mirrored.
    pub fn attach(
        rigid: &mut Option<Self>,
        world: &mut World,
        state: &PhysicsDirectBodyState3D,
        (rid, key, is_steppable): (Rid, u64, bool),
        colliders: Vec<Collider>,
    ) -> Result<()> {
        let (inverse_mass, centre_of_mass) = (state.get_inverse_mass(), state.get_center_of_mass_local());
        let (place, tensor) = (state.get_transform(), state.get_inverse_inertia_tensor());
        let axes = place.basis.to_cols().map(Vector3::normalized_or_zero);
        let inertia = Vector3::from_array(axes.map(|axis| match axis.dot(tensor * axis) {
            inverse if inverse > 1.0 / HEAVIEST => 1.0 / inverse,
            _ => 0.0,
        }));
        let is_current = |old: &Self| {
            (&old.colliders, old.is_steppable, old.inverse_mass) == (&colliders, is_steppable, inverse_mass)
                && ((old.inertia - inertia).abs() - inertia * SAME_INERTIA).to_array().iter().all(|&over| over <= 0.0)
                && old.centre_of_mass.distance_to(centre_of_mass)
                    <= SAME_CENTRE + 8.0 * f32::EPSILON * place.origin.length()
        };
        if rigid.as_ref().is_some_and(is_current) {
            return Ok(());
        }
        Self::release(rigid, world);
        let now = body_state(state);
        let mut desc = BodyDesc::default();
        desc.flags = flags([
            (true, BODY_OWN_CENTRE),
            (is_steppable, BODY_STEPPABLE),
            (inertia == Vector3::ZERO, BODY_NO_ROTATION),
        ]);
        (desc.key, desc.user_data, desc.position, desc.rotation) = (key, rid.to_u64(), now.position, now.rotation);
        desc.mass = (1.0 / inverse_mass).clamp(LIGHTEST, HEAVIEST);
        desc.centre_of_mass = vec3(centre_of_mass);
        desc.inertia = vec3(inertia);
        let handle = world.create_body(&desc, &colliders)?;
        let attached = rigid.insert(Self {
            handle,
            colliders,
            is_steppable,
            inverse_mass,
            inertia,
            centre_of_mass,
            motion: Motion::default(),
        });
        attached.follow(world, state, true, physics_dt(&Engine::singleton()))
    }

    pub fn release(rigid: &mut Option<Self>, world: &mut World) {
        if let Some(rigid) = rigid.take() {
            world.destroy_body(rigid.handle).expect("the records hold only live bodies");
        }
    }

    /// Gives the core the body's pose and velocity, which moves its colliders too.
    pub fn follow(
        &mut self,
        world: &mut World,
        state: &PhysicsDirectBodyState3D,
        is_teleport: bool,
        dt: f32,
    ) -> Result<()> {
        let mut now = body_state(state);
        let before = std::mem::replace(&mut self.motion, Motion::of(state));
        now.flags = flags([(is_teleport || self.motion.was_written(&before, dt), BODY_STATE_TELEPORT)]);
        world.set_body_state(self.handle, &now, dt)
    }
}

fn body_state(state: &PhysicsDirectBodyState3D) -> BodyState {
    let mut pose = ColliderDesc::default();
    decompose(&mut pose, state.get_transform());
    let mut now = BodyState::new(pose.position, pose.rotation);
    (now.velocity, now.angular_velocity) = (vec3(state.get_linear_velocity()), vec3(state.get_angular_velocity()));
    now
}

/// Hands the engine what characters have done to its bodies.
pub fn apply_impulses(world: &mut World, server: &mut PhysicsServer3D) {
    for owed in world.poll_body_impulses() {
        // It may have been freed since this frame began.
        if let Some(mut state) = server.body_get_direct_state(Rid::new(owed.user_data)) {
            state.set_sleep_state(false);
            state.apply_central_impulse_ex().impulse(vector(owed.impulse)).done();
            state.apply_torque_impulse(vector(owed.angular_impulse));
        }
    }
}
