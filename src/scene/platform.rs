//! What can carry a character: a collider, or another character.

use glam::{DQuat, DVec3, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RigidPose {
    pub position: DVec3,
    pub rotation: glam::Quat,
}

impl RigidPose {
    pub fn of_axes(position: DVec3, axes: &glam::Mat3) -> Self {
        Self { position, rotation: glam::Quat::from_mat3(axes).normalize() }
    }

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

    /// A place in the world, in its own axes.
    pub fn point_to_local(&self, point: DVec3) -> DVec3 {
        self.exact_rotation().conjugate() * (point - self.position)
    }

    pub fn point_to_world(&self, point: DVec3) -> DVec3 {
        self.position + self.exact_rotation() * point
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

/// The length of a foot, as a share of its owner's height.
const FOOT: f32 = 1.0 / 6.0;

/// Where it is, and how it last moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Platform {
    pub id: u64,
    pub pose: RigidPose,
    pub leg: PoseSpan,
    /// Those on which it blocks.
    pub layers: u64,
    /// Kilograms, if it is part of one of the host's rigid bodies. Otherwise infinite.
    pub mass: f32,
    /// Metres along the longest side of its bounds, if it has a finite mass.
    pub size: f32,
}

impl Platform {
    /// Whether it is lighter than a rider of this mass and height, and is a bullet or a rolling ball to that. Such a
    /// thing slips out from underfoot: if it carried the rider, the host's proxy would drive it ever faster.
    #[inline]
    pub fn slips_under(&self, mass: f32, height: f32) -> bool {
        let half_angle = || self.leg.from.turn_to(&self.pose).xyz().length() as f32;
        let spins = || half_angle() > std::f32::consts::PI * self.leg.seconds;
        self.mass < mass && (self.size < FOOT * height || self.size < height && spins())
    }

    /// Where it was after this share of its last leg.
    pub fn pose_at(&self, share: f32) -> RigidPose {
        match share {
            0.0 => self.leg.from,
            1.0 => self.pose,
            _ => self.leg.from.towards(&self.pose, share),
        }
    }

    /// Whether its last leg was made after `round` and went anywhere.
    #[inline]
    pub fn moved_since(&self, round: u64) -> bool {
        self.leg.round > round && self.leg.from != self.pose
    }

    /// Metres per second of a point fixed to it, over its last leg.
    pub fn velocity_at(&self, point: DVec3) -> Vec3 {
        if self.leg.seconds < 1e-6 {
            return Vec3::ZERO;
        }
        let velocity = -self.pose.travel(&self.leg.from, point) / f64::from(self.leg.seconds);
        velocity.as_vec3().clamp_length_max(crate::record::LIMITS.speed)
    }
}
