//! Creating, changing and moving rigid bodies.

use super::World;
use super::colliders::{check_same_key, checked_pose};
use super::replay::{calls, recorded};
use crate::dynamics::{Impulse, Twist};
use crate::geometry::{Form, Primitive, Shape, Surface};
use crate::record::check::Element;
use crate::record::*;
use crate::scene::{RigidPose, slot_of};
use std::fmt::Display;

/// `field` gives the name of one of the state's fields.
fn checked_state<F: Display>(state: &BodyState, field: impl Fn(&'static str) -> F) -> Result<(RigidPose, Twist)> {
    check::flags(field(".flags"), state.flags, BODY_STATE_TELEPORT | BODY_STATE_ASLEEP)?;
    let linear = check::vector(field(".velocity"), state.velocity, LIMITS.speed)?;
    let angular = check::vector(field(".angular_velocity"), state.angular_velocity, LIMITS.speed)?;
    let pose = Pose { reserved: state.reserved, ..Pose::new(state.position, state.rotation) };
    Ok((checked_pose(&pose, field)?, Twist { linear, angular }))
}

fn is_convex(shape: &Shape) -> bool {
    match &shape.0 {
        Form::Primitive(primitive) => !matches!(primitive, Primitive::Plane),
        Form::Surface(surface) => matches!(**surface, Surface::Hull(_)),
    }
}

impl World {
    fn body_slot(&self, body: Body) -> Result<usize> {
        self.bodies.roster.checked_slot("body", body.id)
    }

    /// `own` is the slot of the body that they are for, if it exists yet.
    fn check_parts(
        &self,
        desc: &BodyDesc,
        colliders: impl Iterator<Item = Collider>,
        own: Option<usize>,
    ) -> Result<()> {
        for (index, collider) in colliders.enumerate() {
            let name = Element("colliders", index, "");
            let slot = self.scene.colliders.roster().checked_slot(name, collider.id)?;
            if desc.has(BODY_SIMULATED) && !is_convex(&self.scene.colliders.at(slot).shape) {
                return Err(Error::InvalidArgument(format!(
                    "{name} is a mesh, a heightfield or a plane; a simulated body needs convex shapes, such as hulls"
                )));
            }
            if let Some(other) = self.bodies.owner(collider.id).filter(|&owner| Some(owner) != own) {
                let key = self.bodies.at(other).desc.key;
                return Err(Error::InvalidArgument(format!(
                    "{name} is in the body with key {key}; a collider can be in only one"
                )));
            }
        }
        Ok(())
    }

    fn check_spread(&self, origin: glam::DVec3, colliders: &[Collider]) -> Result<()> {
        for (index, placed) in colliders.iter().filter_map(|collider| self.scene.colliders.get(collider.id)).enumerate()
        {
            let distance = placed.pose().position.distance(origin) as f32;
            check::up_to(
                format_args!("the distance of colliders[{index}] from the body"),
                distance,
                0.0,
                LIMITS.length,
            )?;
        }
        Ok(())
    }

    /// Makes a rigid body, at rest, of colliders that are in no other. From now on they keep their present places
    /// relative to its pose.
    pub fn create_body(&mut self, desc: &BodyDesc, colliders: &[Collider]) -> Result<Body> {
        recorded!(self.create_body(desc, colliders));
        let desc = desc.checked()?;
        let position = check::position("position", desc.position)?;
        let rotation = check::rotation("rotation", desc.rotation)?;
        self.check_parts(&desc, colliders.iter().copied(), None)?;
        self.check_spread(position, colliders)?;
        self.bodies.make_room(colliders.len())?;
        let slot = self.bodies.create(desc, RigidPose { position, rotation })?;
        self.bodies.set_colliders(slot, colliders, &mut self.scene.colliders);
        Ok(Body { id: self.bodies.at(slot).id })
    }

    /// Removes a body. Its colliders stay where they are until they too are destroyed.
    pub fn destroy_body(&mut self, body: Body) -> Result<()> {
        recorded!(self.destroy_body(body));
        let slot = self.body_slot(body)?;
        self.bodies.make_room(0)?;
        self.bodies.destroy(slot, &mut self.scene.colliders);
        Ok(())
    }

    /// Its settings, with its key and its present pose.
    pub fn body_desc(&self, body: Body) -> Result<BodyDesc> {
        let body = self.bodies.at(self.body_slot(body)?);
        Ok(BodyDesc { position: Position::of(body.pose.position), rotation: Quat::of(body.pose.rotation), ..body.desc })
    }

    /// Changes its settings. The pose is ignored, and the key must be its own or 0.
    pub fn set_body_desc(&mut self, body: Body, desc: &BodyDesc) -> Result<()> {
        recorded!(self.set_body_desc(body, desc));
        let (slot, desc) = (self.body_slot(body)?, desc.checked()?);
        check_same_key(desc.key, self.bodies.at(slot).desc.key)?;
        let parts = self.bodies.at(slot).colliders(&self.scene.colliders).map(|(placed, _)| Collider { id: placed.id });
        self.check_parts(&desc, parts, Some(slot))?;
        self.bodies.set_desc(slot, desc, &mut self.scene.colliders);
        Ok(())
    }

    /// Replaces its colliders by these, as they now lie, and works out its inertia anew.
    pub fn set_body_colliders(&mut self, body: Body, colliders: &[Collider]) -> Result<()> {
        recorded!(self.set_body_colliders(body, colliders));
        let slot = self.body_slot(body)?;
        self.check_parts(&self.bodies.at(slot).desc, colliders.iter().copied(), Some(slot))?;
        self.check_spread(self.bodies.at(slot).pose.position, colliders)?;
        self.bodies.make_room(colliders.len())?;
        self.bodies.set_colliders(slot, colliders, &mut self.scene.colliders);
        Ok(())
    }

    /// The body that a collider is in.
    pub fn body_of(&self, collider: Collider) -> Result<Option<Body>> {
        self.collider_slot(collider)?;
        Ok(self.bodies.owner(collider.id).map(|slot| Body { id: self.bodies.at(slot).id }))
    }

    /// Where it is and how it moves.
    pub fn body_state(&self, body: Body) -> Result<BodyState> {
        let body = self.bodies.at(self.body_slot(body)?);
        Ok(BodyState {
            velocity: Vec3::of(body.velocity.linear),
            angular_velocity: Vec3::of(body.velocity.angular),
            flags: if body.is_asleep() { BODY_STATE_ASLEEP } else { 0 },
            ..BodyState::new(Position::of(body.pose.position), Quat::of(body.pose.rotation))
        })
    }

    /// Tells of a step of `dt` seconds that a body has taken. Its colliders go along, carrying and pushing characters.
    /// Call it after each step in which the body was awake, moved or not: that renews what it can be given.
    /// A simulated body wakes, and goes on from this state.
    pub fn set_body_state(&mut self, body: Body, state: &BodyState, dt: f32) -> Result<()> {
        recorded!(self.set_body_state(body, state, dt));
        let (slot, dt) = (self.body_slot(body)?, check::dt(dt)?);
        self.apply_body_state(slot, checked_state(state, |field| &field[1..])?, state.flags, dt);
        Ok(())
    }

    /// Sets many bodies' states, or none if any is refused.
    pub fn set_body_states(&mut self, states: impl Iterator<Item = (Body, BodyState)> + Clone, dt: f32) -> Result<()> {
        check::dt(dt)?;
        for (index, (body, state)) in states.clone().enumerate() {
            self.bodies.roster.checked_slot(Element("bodies", index, ""), body.id)?;
            checked_state(&state, |field| Element("states", index, field))?;
        }
        self.record_batch(|out| {
            states.clone().for_each(|(body, state)| calls::set_body_state(out, &body, &state, &dt))
        });
        for (body, state) in states {
            self.apply_body_state(slot_of(body.id), checked_state(&state, |field| field)?, state.flags, dt);
        }
        Ok(())
    }

    /// Strikes a simulated body at a point, with newton seconds, and wakes it.
    pub fn add_body_impulse(&mut self, body: Body, impulse: Vec3, point: Position) -> Result<()> {
        recorded!(self.add_body_impulse(body, impulse, point));
        let body = self.bodies.at_mut(self.body_slot(body)?);
        if !body.desc.has(BODY_SIMULATED) {
            return Err(Error::InvalidArgument("body is not simulated; strike it in the host's own physics".into()));
        }
        let impulse = check::vector("impulse", impulse, LIMITS.speed * body.desc.mass)?;
        let change = body.response(Impulse::at(body.arm(check::position("point", point)?), impulse));
        let spin = check::vector("the spin from impulse at point", Vec3::of(change.angular), LIMITS.speed)?;
        body.velocity.linear = (body.velocity.linear + change.linear).clamp_length_max(LIMITS.speed);
        body.velocity.angular = (body.velocity.angular + spin).clamp_length_max(LIMITS.speed);
        body.wake();
        Ok(())
    }

    fn apply_body_state(&mut self, slot: usize, (pose, velocity): (RigidPose, Twist), flags: u32, dt: f32) {
        let body = self.bodies.at_mut(slot);
        body.velocity = velocity;
        body.wake();
        body.load.begin_step(dt);
        body.move_to(pose, (flags & BODY_STATE_TELEPORT == 0).then_some(dt), &mut self.scene.colliders);
    }
}
