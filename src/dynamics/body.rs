//! One rigid body: its settings, its colliders and how it moves.

use super::mass::Mass;
use crate::math::WorldBox;
use crate::record::{BODY_SIMULATED, BodyDesc, ColliderDesc, LIMITS, Position, Quat, displaced};
use crate::scene::{Colliders, Placed, RigidPose};
use glam::{DVec3, Vec3};

/// The velocity of a centre of mass, and the spin round it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Twist {
    pub linear: Vec3,
    pub angular: Vec3,
}

impl Twist {
    /// `arm` is from the centre of mass.
    pub fn at(&self, arm: Vec3) -> Vec3 {
        self.linear + self.angular.cross(arm)
    }

    pub fn is_finite(&self) -> bool {
        self.linear.is_finite() && self.angular.is_finite()
    }

    pub fn limited(self) -> Self {
        let most = Vec3::splat(LIMITS.speed);
        Self { linear: self.linear.clamp(-most, most), angular: self.angular.clamp(-most, most) }
    }
}

/// At and round a centre of mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Impulse {
    pub linear: Vec3,
    pub angular: Vec3,
}

impl Impulse {
    pub fn at(arm: Vec3, linear: Vec3) -> Self {
        Self { linear, angular: arm.cross(linear) }
    }

    pub fn add(&mut self, other: Self) {
        self.linear += other.linear;
        self.angular += other.angular;
    }
}

/// A collider, and its pose in its body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub id: u64,
    pub offset: RigidPose,
}

/// What characters have done to a body since its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub push: Impulse,
    pub weight: Impulse,
    /// Seconds of its budget for weight that have been spent.
    pub borne: f32,
    pub pushed: bool,
    /// Before that step too, so its velocity already shows whether it gives way.
    pub pushed_before: bool,
    /// Seconds in that step.
    pub step: f32,
}

impl Load {
    pub fn begin_step(&mut self, step: f32) {
        *self = Self { pushed_before: self.pushed, step, ..Self::default() };
    }
}

/// How near a simulated body is to sleeping, and what would wake it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sleep {
    /// Seconds for which it has been still.
    pub timer: f32,
    /// While it sleeps: a digest of gravity and of the colliders round it.
    pub surroundings: Option<u64>,
    /// The force and torque of those who stood on it when it last stirred.
    pub weight: Impulse,
    /// The colliders' revision, and the gravity, for which `surroundings` was last found to hold. Only saves time.
    pub(super) checked: (u64, Vec3),
}

#[derive(Clone, Debug)]
pub(crate) struct Rigid {
    pub id: u64,
    /// Its pose here is the one that it was created with.
    pub desc: BodyDesc,
    pub pose: RigidPose,
    pub velocity: Twist,
    pub mass: Mass,
    /// In key order. Shared with snapshots, and may name colliders that have since been destroyed.
    pub parts: std::sync::Arc<[Part]>,
    pub load: Load,
    /// What the host has yet to poll.
    pub owed: Impulse,
    pub sleep: Sleep,
}

impl Rigid {
    pub fn new(id: u64, desc: BodyDesc, pose: RigidPose) -> Self {
        let (velocity, mass, parts, load, owed, sleep) = Default::default();
        Self { id, desc, pose, velocity, mass, parts, load, owed, sleep }
    }

    /// Those that still exist, each with its pose in the body.
    pub fn colliders<'a>(&'a self, all: &'a Colliders) -> impl Iterator<Item = (&'a Placed, RigidPose)> {
        self.parts.iter().filter_map(|part| Some((all.get(part.id)?, part.offset)))
    }

    /// A collider where it now is, as a part of this body.
    pub fn part(&self, placed: &Placed) -> Part {
        let (back, pose) = (self.pose.rotation.as_dquat().normalize().conjugate(), placed.pose());
        let rotation = (back * pose.rotation.as_dquat()).normalize().as_quat();
        Part { id: placed.id, offset: RigidPose { position: back * (pose.position - self.pose.position), rotation } }
    }

    /// Takes its colliders along, over `dt` seconds or, with `None`, in a jump.
    pub fn move_to(&mut self, pose: RigidPose, dt: Option<f32>, colliders: &mut Colliders) {
        let still = std::mem::replace(&mut self.pose, pose) == pose;
        let turn = pose.rotation.as_dquat().normalize();
        for Part { id, offset } in self.parts.iter() {
            let Some(slot) = colliders.roster().slot(*id) else { continue };
            let rotation = (turn * offset.rotation.as_dquat()).normalize().as_quat();
            let moved = RigidPose { position: displaced(pose.position, turn * offset.position), rotation };
            let to = if still { colliders.at(slot).pose() } else { moved };
            match dt {
                Some(dt) => colliders.move_to(slot, to, dt),
                None => {
                    let (position, rotation) = (Position::of(to.position), Quat::of(to.rotation));
                    colliders.set_desc(slot, ColliderDesc { position, rotation, ..colliders.at(slot).desc });
                }
            }
        }
    }

    /// Covers its centre of mass and its colliders.
    pub fn bounds(&self, all: &Colliders) -> WorldBox {
        let centre = self.pose.position + (self.pose.rotation * self.mass.centre).as_dvec3();
        self.colliders(all)
            .fold(WorldBox { min: centre, max: centre }, |bounds, (placed, _)| bounds.union(placed.bounds))
    }

    /// Keeps an impulse for the host, if it is the host's to move.
    pub fn owe(&mut self, impulse: Impulse) {
        if !self.desc.has(BODY_SIMULATED) {
            self.owed.add(impulse);
        }
    }

    /// From its centre of mass to a place.
    pub fn arm(&self, point: DVec3) -> Vec3 {
        (point - self.pose.position).as_vec3() - self.pose.rotation * self.mass.centre
    }

    /// The change of velocity that an impulse makes.
    pub fn response(&self, impulse: Impulse) -> Twist {
        let axes = self.pose.rotation * self.mass.principal_axes;
        let inverse = self.mass.inertia.map(|moment| if moment > 0.0 { 1.0 / moment } else { 0.0 });
        Twist {
            linear: impulse.linear / self.desc.mass,
            angular: axes * (axes.conjugate() * impulse.angular * inverse),
        }
    }

    /// The mass that a push along a unit `direction` at `arm` meets.
    pub fn mass_at(&self, arm: Vec3, direction: Vec3) -> f32 {
        1.0 / self.response(Impulse::at(arm, direction)).at(arm).dot(direction)
    }
}
