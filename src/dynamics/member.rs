//! A body or a force-driven character part of the way through a tick. The world is left as it was until the end, so
//! that a tick can be refused.

use super::body::Sleep;
use super::{Surroundings, Twist, Who};
use crate::math::{Aabb, WorldBox, max, min};
use crate::record::LIMITS;
use glam::{DVec3, Mat3, Quat, Vec3};

/// Metres round a member, beyond those that it may travel, within which things count as near.
pub(super) const MARGIN: f32 = 0.05;
/// Metres: a body that is thinner is stepped as if it were this thick.
const THINNEST: f32 = 0.02;
/// Metres per second: more than any velocity whose parts are within the limit.
pub(super) const FASTEST: f32 = 2.0 * LIMITS.speed;

/// A part of a tick, in seconds from its start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: f32,
    pub seconds: f32,
}

impl Span {
    pub fn halves(self) -> [Self; 2] {
        let seconds = 0.5 * self.seconds;
        [self.start, self.start + seconds].map(|start| Self { start, seconds })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub who: Who,
    /// Bodies by key, then characters by key.
    pub order: (bool, u64),
    /// Metres from where the world has it.
    pub moved: DVec3,
    pub rotation: Quat,
    pub velocity: Twist,
    pub bounds: WorldBox,
    /// Metres from its centre of mass to the farthest corner of its bounds.
    pub radius: f32,
    /// The middle and radius of a ball that it fills.
    pub core: (DVec3, f32),
    /// A character's is always awake.
    pub sleep: Sleep,
    pub stepped: bool,
    /// It has been at another member.
    pub disturbed: bool,
    /// All the bodies of its last island were ready to sleep.
    pub drowsy: bool,
    /// It is one of many on one spot.
    pub heaped: bool,
}

impl Member {
    pub fn new(who: Who, sleep: Sleep, around: &Surroundings) -> Self {
        let (order, moved, rotation, velocity) = match who {
            Who::Body(slot) => {
                let body = around.bodies.at(slot);
                ((false, body.desc.key), DVec3::ZERO, body.pose.rotation, body.velocity)
            }
            Who::Driven(index) => {
                let driven = &around.driven[index];
                let velocity = Twist { linear: driven.thrust.start, angular: Vec3::ZERO };
                ((true, driven.key), -driven.thrust.ahead.as_dvec3(), Quat::IDENTITY, velocity)
            }
        };
        let (radius, core, [stepped, disturbed, drowsy, heaped]) = Default::default();
        let bounds = WorldBox::EMPTY;
        let mut member = Self {
            who,
            order,
            moved,
            rotation,
            velocity,
            bounds,
            radius,
            core,
            sleep,
            stepped,
            disturbed,
            drowsy,
            heaped,
        };
        member.measure(around);
        member
    }

    /// Works out what follows from its pose.
    pub fn measure(&mut self, around: &Surroundings) {
        match self.who {
            Who::Body(slot) => {
                let body = around.bodies.at(slot);
                let (origin, centre) = (body.pose.position + self.moved, self.rotation * body.mass.centre);
                let (mut all, mut core) = (Aabb::spanning(centre, centre), (centre, 0.0));
                for (placed, offset) in body.colliders(&around.scene.colliders) {
                    let own = placed.shape.bounds(placed.transform.scale).unwrap_or_default();
                    let turned = own.transformed(&Mat3::from_quat(self.rotation * offset.rotation));
                    let part = Aabb::around(self.rotation * offset.position.as_vec3() + turned.centre(), turned.half());
                    all = all.union(part);
                    if own.half().min_element() > core.1 {
                        core = (part.centre(), own.half().min_element());
                    }
                }
                self.bounds = WorldBox::at(origin, all);
                self.radius = (all.max - centre).max(centre - all.min).length();
                self.core = (origin + core.0.as_dvec3(), core.1);
            }
            Who::Driven(index) => {
                let proxy = around.scene.proxies.at(around.driven[index].slot);
                self.bounds = WorldBox { min: proxy.bounds().min + self.moved, max: proxy.bounds().max + self.moved };
                self.core = (
                    self.bounds.min.midpoint(self.bounds.max),
                    around.controller(around.driven[index].slot).rules.thinnest,
                );
            }
        }
    }

    /// Metres that any point of it may go if it meets nothing: by its flight, and by its spin.
    pub fn travel(&self, span: Span, around: &Surroundings) -> [f32; 2] {
        let (Twist { linear, angular }, share) = (self.velocity, span.seconds / around.dt);
        match self.who {
            Who::Body(slot) => {
                let body = around.bodies.at(slot);
                let pushed = body.response(body.load.push);
                let fall = (around.gravity * body.desc.gravity_scale).length() * span.seconds;
                let speed = min(linear.length() + pushed.linear.length() * share + fall, FASTEST);
                let turn = (angular.length() + pushed.angular.length() * share) * span.seconds;
                [speed * span.seconds, min(turn, 2.0) * self.radius]
            }
            Who::Driven(index) => {
                let thrust = &around.driven[index].thrust;
                let speed = max(linear.length(), (linear + (thrust.end - thrust.start) * share).length());
                [min(speed, FASTEST) * span.seconds, 0.0]
            }
        }
    }

    /// Whether a body that goes farther than it is thick has had a blow that changes where it ends by as much. Its
    /// contacts were found before the blow, so afterwards it could swing or slide through what it hit.
    pub fn is_struck(&self, after: Twist, span: Span, around: &Surroundings) -> bool {
        let (linear, angular) = (after.linear - self.velocity.linear, after.angular - self.velocity.angular);
        let (change, thickness) = (linear.length() + angular.length() * self.radius, max(2.0 * self.core.1, THINNEST));
        matches!(self.who, Who::Body(_))
            && change * span.seconds > thickness
            && self.travel(span, around).into_iter().sum::<f32>() > thickness
    }

    /// Covers what it could meet if both came `travel` nearer.
    pub fn reach(&self, travel: f32) -> WorldBox {
        self.bounds.grown((2.0 * travel + MARGIN).into())
    }

    /// Two characters that pass through one another need not be solved together.
    pub fn can_meet(&self, character: usize, around: &Surroundings) -> bool {
        let Who::Driven(index) = self.who else { return true };
        let minds = |a: usize, b: usize| around.controller(a).rules.desc.mask & around.scene.proxies.at(b).layers != 0;
        minds(around.driven[index].slot, character) || minds(character, around.driven[index].slot)
    }
}
