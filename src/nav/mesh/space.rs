//! A navigation mesh's own coordinates: +Y is up, and they go with its platform if it has one.

use crate::math::WorldBox;
use crate::scene::RigidPose;
use glam::{DMat3, DQuat, DVec2, DVec3, Quat, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Space {
    origin: DVec3,
    /// `None` when they are the world's own.
    axes: Option<DMat3>,
}

impl Space {
    /// For a mesh that was made with this up while its platform was at `home`.
    #[inline]
    pub(super) fn new(up: Vec3, home: &RigidPose, now: &RigidPose) -> Self {
        let tilt = (up != Vec3::Y).then(|| {
            let up = up.as_dvec3().normalize();
            let z = if up.x.abs() < 0.9 { DVec3::X } else { DVec3::Z }.cross(up).normalize();
            DMat3::from_cols(up.cross(z), up, z)
        });
        if home == now {
            return Self { origin: DVec3::ZERO, axes: tilt };
        }
        let turn = (home.rotation != now.rotation).then(|| DMat3::from_quat(home.turn_to(now)));
        Self { origin: home.travel(now, DVec3::ZERO), axes: turn.map(|turn| turn * tilt.unwrap_or_default()).or(tilt) }
    }

    #[inline(always)]
    pub fn vector_to_world(&self, vector: DVec3) -> DVec3 {
        self.axes.as_ref().map_or(vector, |axes| *axes * vector)
    }

    #[inline(always)]
    pub fn vector_to_mesh(&self, vector: DVec3) -> DVec3 {
        self.axes.as_ref().map_or(vector, |axes| axes.transpose() * vector)
    }

    #[inline(always)]
    pub fn to_world(self, point: DVec3) -> DVec3 {
        self.origin + self.vector_to_world(point)
    }

    #[inline(always)]
    pub fn to_mesh(self, point: DVec3) -> DVec3 {
        self.vector_to_mesh(point - self.origin)
    }

    pub fn box_to_world(&self, region: &WorldBox) -> WorldBox {
        around_corners(region, |corner| self.to_world(corner))
    }

    pub fn box_to_mesh(&self, region: &WorldBox) -> WorldBox {
        around_corners(region, |corner| self.to_mesh(corner))
    }
}

pub(super) fn around_corners(region: &WorldBox, place: impl Fn(DVec3) -> DVec3) -> WorldBox {
    let corner = |bits: u32| DVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), region.max, region.min);
    (0..8).map(|bits| place(corner(bits))).fold(WorldBox::EMPTY, |all, at| all.union(WorldBox { min: at, max: at }))
}

/// A rotation in other axes.
pub(super) fn turned(rotation: Quat, change: impl Fn(DVec3) -> DVec3) -> Quat {
    let [x, y, z] = DVec3::AXES.map(|axis| change(rotation.as_dquat() * axis));
    DQuat::from_mat3(&DMat3::from_cols(x, y, z)).as_quat().normalize()
}

/// A point's place on the map.
#[inline(always)]
pub(crate) fn flat(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

#[inline(always)]
pub(crate) fn raised(point: DVec2, height: f64) -> DVec3 {
    DVec3::new(point.x, height, point.y)
}

/// The point of a segment that is nearest to `point`.
#[inline(always)]
pub(super) fn nearest_on(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let (along, squared) = ((point - from).dot(to - from), from.distance_squared(to));
    match along {
        ..=0.0 => from,
        _ if along >= squared => to,
        _ => from + (to - from) * (along / squared),
    }
}
