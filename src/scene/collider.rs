//! One collider: its settings, its shape, and how it last moved.

use crate::geometry::{Shape, Source, Transform};
use crate::math::{Aabb, WorldBox};
use crate::record::{COLLIDER_DISABLED, COLLIDER_TRIGGER, ColliderDesc, Position, Quat};
use glam::{DQuat, DVec3, Mat3, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RigidPose {
    pub position: DVec3,
    pub rotation: glam::Quat,
}

impl RigidPose {
    fn exact_rotation(&self) -> DQuat {
        self.rotation.as_dquat().normalize()
    }

    /// The turn from this pose to `later`.
    pub fn turn_to(&self, later: &Self) -> DQuat {
        if self.rotation == later.rotation {
            return DQuat::IDENTITY;
        }
        let turn = later.exact_rotation() * self.exact_rotation().conjugate();
        if turn.w < 0.0 { -turn } else { turn }
    }

    /// How far a point fixed to this pose goes when the pose becomes `later`.
    pub fn travel(&self, later: &Self, point: DVec3) -> DVec3 {
        let arm = point - self.position;
        later.position - self.position + (self.turn_to(later) * arm - arm)
    }

    /// Part of the way to `later`.
    pub fn towards(&self, later: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(later.position, share.into()),
            rotation: if self.rotation == later.rotation {
                self.rotation
            } else {
                self.rotation.lerp(later.rotation, share)
            },
        }
    }
}

/// The last stretch that a collider was posed along.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PoseSpan {
    pub from: RigidPose,
    pub seconds: f32,
    /// The round of posing in which it was made; 0 if the collider has never been posed.
    pub round: u64,
    /// How often the collider has jumped. A rider that sees this change is not carried.
    pub teleports: u32,
}

/// What a move reads comes first, up to the flags in `desc`.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Placed {
    pub bounds: WorldBox,
    pub id: u64,
    pub shape: Shape,
    pub transform: Transform,
    /// `COLLIDER_` and `SOURCE_` bits that characters see beside its own, because of the rigid body that it is in.
    pub body_flags: u32,
    pub leg: PoseSpan,
    pub desc: ColliderDesc,
    /// What the tree holds for it: for a mover, its last leg and some room ahead.
    pub(super) tree_bounds: WorldBox,
}

impl Placed {
    pub fn new(id: u64, desc: ColliderDesc, shape: Shape, leg: PoseSpan) -> Self {
        let transform = Transform { position: DVec3::ZERO, axes: None, scale: desc.scale.glam() };
        let mut placed = Self {
            id,
            desc,
            shape,
            transform,
            bounds: WorldBox::EMPTY,
            leg,
            body_flags: 0,
            tree_bounds: WorldBox::EMPTY,
        };
        placed.put_at(placed.pose());
        placed.leg.from = placed.pose();
        placed.tree_bounds = placed.bounds;
        placed
    }

    pub fn pose(&self) -> RigidPose {
        RigidPose { position: self.desc.position.glam(), rotation: self.desc.rotation.glam() }
    }

    /// Where it was after this share of its last leg.
    pub fn pose_at(&self, share: f32) -> RigidPose {
        match share {
            0.0 => self.leg.from,
            1.0 => self.pose(),
            _ => self.leg.from.towards(&self.pose(), share),
        }
    }

    pub(super) fn put_at(&mut self, pose: RigidPose) {
        (self.desc.position, self.desc.rotation) = (Position::of(pose.position), Quat::of(pose.rotation));
        self.transform.position = pose.position;
        self.transform.axes = (pose.rotation.xyz() != Vec3::ZERO).then(|| Mat3::from_quat(pose.rotation));
        self.bounds = self.local_bounds().map_or(WorldBox::EVERYTHING, |local| {
            let turned = self.transform.axes.map_or(local, |axes| local.transformed(&axes));
            let rounding = 1e-6 * turned.min.abs().max(turned.max.abs()).max_element();
            WorldBox::at(pose.position, turned).grown(rounding.into())
        });
    }

    fn local_bounds(&self) -> Option<Aabb> {
        self.shape.bounds(self.transform.scale)
    }

    /// Covers all that it passed through on its last leg.
    pub fn swept_bounds(&self) -> WorldBox {
        let Some(local) = self.local_bounds() else { return WorldBox::EVERYTHING };
        let turn = self.leg.from.turn_to(&self.pose());
        let chord = 2.0 * turn.xyz().length() * f64::from(local.min.abs().max(local.max.abs()).length());
        self.bounds.swept(self.leg.from.position - self.transform.position).grown(chord)
    }

    #[inline(always)]
    pub fn is_mover(&self) -> bool {
        self.leg.round != 0
    }

    /// Whether its last leg was made after `round` and went anywhere.
    #[inline]
    pub fn moved_since(&self, round: u64) -> bool {
        self.leg.round > round && self.leg.from != self.pose()
    }

    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.desc.flags & flag != 0
    }

    #[inline(always)]
    pub fn blocks(&self, mask: u64) -> bool {
        self.desc.layers & mask != 0 && !self.has(COLLIDER_DISABLED | COLLIDER_TRIGGER)
    }

    #[inline(always)]
    pub fn source(&self) -> Source {
        Source {
            id: self.id,
            flags: self.desc.flags | self.body_flags | if self.is_mover() { super::SOURCE_MOVER } else { 0 },
        }
    }

    /// Metres per second of a point fixed to it, over its last leg.
    pub fn velocity_at(&self, point: DVec3) -> Vec3 {
        if self.leg.seconds < 1e-6 {
            return Vec3::ZERO;
        }
        let velocity = -self.pose().travel(&self.leg.from, point) / f64::from(self.leg.seconds);
        velocity.as_vec3().clamp_length_max(crate::record::LIMITS.speed)
    }

    #[inline]
    pub fn is_conveyor(&self) -> bool {
        let still = crate::record::Vec3::default();
        self.desc.surface_velocity != still || self.desc.surface_angular_velocity != still
    }
}
