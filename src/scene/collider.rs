//! One collider: its settings, its shape, and how it last moved.

use super::platform::{Platform, PoseSpan, RigidPose};
use crate::geometry::{Placement, Shape, Source, Transform};
use crate::math::{Aabb, Frame, WorldBox};
use crate::record::{COLLIDER_DISABLED, COLLIDER_TRIGGER, COLLIDER_WATER, ColliderDesc, NO_TRIANGLE, Position, Quat};
use glam::{DVec3, Mat3, Vec3};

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
    pub body: Option<InBody>,
}

/// What characters need to know of a collider's rigid body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InBody {
    pub slot: u32,
    pub mass: f32,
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
            body: None,
        };
        placed.put_at(placed.pose());
        placed.leg.from = placed.pose();
        placed.tree_bounds = placed.bounds;
        placed
    }

    pub fn pose(&self) -> RigidPose {
        RigidPose { position: self.desc.position.glam(), rotation: self.desc.rotation.glam() }
    }

    #[inline]
    pub fn platform(&self) -> Platform {
        let layers = if self.blocks(u64::MAX) { self.desc.layers } else { 0 };
        let (mass, size) = (self.host_mass(), (self.bounds.max - self.bounds.min).max_element() as f32);
        Platform { id: self.id, pose: self.pose(), leg: self.leg, layers, mass, size }
    }

    /// That of its body, if the host simulates that. Anything else is immovable to a character.
    #[inline(always)]
    pub fn host_mass(&self) -> f32 {
        let is_hosts = self.body_flags & (super::SOURCE_BODY | super::SOURCE_SIMULATED) == super::SOURCE_BODY;
        self.body.filter(|_| is_hosts).map_or(f32::INFINITY, |body| body.mass)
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
        let (bounds, below) = (self.shape.bounds(self.transform.scale)?, self.shape.depth() * self.transform.scale.y);
        Some(bounds.union(Aabb { min: bounds.min - Vec3::Y * below, max: bounds.max - Vec3::Y * below }))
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
        self.desc.layers & mask != 0 && !self.has(COLLIDER_DISABLED | COLLIDER_TRIGGER | COLLIDER_WATER)
    }

    #[inline(always)]
    pub fn is_trigger(&self) -> bool {
        self.has(COLLIDER_TRIGGER | COLLIDER_WATER)
    }

    /// Whether it changes the grip or the speed of those who walk on it.
    pub fn is_special_ground(&self) -> bool {
        (self.desc.grip, self.desc.speed_scale) != (1.0, 1.0)
    }

    #[inline(always)]
    pub fn source(&self) -> Source {
        Source {
            id: self.id,
            flags: self.desc.flags | self.body_flags | if self.is_mover() { super::SOURCE_MOVER } else { 0 },
            index: NO_TRIANGLE,
        }
    }

    /// For a heightfield, a number that differs if its heights in a region do.
    pub fn heights_digest(&self, region: &WorldBox) -> Option<u64> {
        let (field, frame) = (self.shape.as_heightfield()?, Frame::new(region.min.midpoint(region.max), Vec3::Y));
        let local = Aabb::around(Vec3::ZERO, (0.5 * (region.max - region.min)).as_vec3());
        Some(field.digest(Placement::new(&self.transform, &frame).box_in_shape(local)))
    }

    #[inline]
    pub fn is_conveyor(&self) -> bool {
        let still = crate::record::Vec3::default();
        self.desc.surface_velocity != still || self.desc.surface_angular_velocity != still
    }
}
