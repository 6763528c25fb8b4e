//! The frame in which a capsule is solved: its own place is the origin and its axis is +Y.

use super::{Aabb, WorldBox};
use glam::{DVec3, Mat3, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub origin: DVec3,
    /// The frame's axes in the world; `None` when they are the world's own.
    pub axes: Option<Mat3>,
}

impl Frame {
    #[inline(always)]
    pub fn new(origin: DVec3, up: Vec3) -> Self {
        let axes = (up != Vec3::Y).then(|| {
            let side = if up.x.abs() < 0.9 { Vec3::X } else { Vec3::Z };
            let z = side.cross(up).normalize();
            Mat3::from_cols(up.cross(z), up, z)
        });
        Self { origin, axes }
    }

    #[inline(always)]
    pub fn vector_to_world(&self, v: Vec3) -> Vec3 {
        if let Some(axes) = &self.axes { *axes * v } else { v }
    }

    #[inline(always)]
    pub fn vector_to_local(&self, v: Vec3) -> Vec3 {
        if let Some(axes) = &self.axes { axes.transpose() * v } else { v }
    }

    /// As `vector_to_local`, but a motion along up stays exactly along up in spite of rounding.
    #[inline(always)]
    pub fn motion_to_local(&self, v: Vec3) -> Vec3 {
        /// The tangent of the angle from up that rounding in the change of axes can explain.
        const ROUNDING: f32 = 1e-6;
        let Some(axes) = &self.axes else { return v };
        let local = axes.transpose() * v;
        if local.x.abs() + local.z.abs() < ROUNDING * local.y.abs() { Vec3::Y * local.y } else { local }
    }

    #[inline(always)]
    pub fn point_to_world(&self, p: Vec3) -> DVec3 {
        self.origin + self.vector_to_world(p).as_dvec3()
    }

    #[inline(always)]
    pub fn point_to_local(&self, p: DVec3) -> DVec3 {
        let offset = p - self.origin;
        if let Some(axes) = &self.axes { axes.transpose().as_dmat3() * offset } else { offset }
    }

    #[inline(always)]
    pub fn box_to_world(&self, local: Aabb) -> WorldBox {
        WorldBox::at(self.origin, if let Some(axes) = &self.axes { local.transformed(axes) } else { local })
    }
}
