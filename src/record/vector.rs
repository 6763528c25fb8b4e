//! Places, vectors and rotations as the API sees them. These three never grow.

/// A place in the world, in metres.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Position {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A direction, a velocity or a local point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation. A length within 10% of one is accepted and normalised.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Quat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

impl Position {
    /// The place with these coordinates.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    pub(crate) fn glam(self) -> glam::DVec3 {
        glam::DVec3::new(self.x, self.y, self.z)
    }

    pub(crate) fn of(v: glam::DVec3) -> Self {
        Self::new(v.x, v.y, v.z)
    }
}

impl Vec3 {
    /// The vector with these components.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    pub(crate) fn glam(self) -> glam::Vec3 {
        glam::Vec3::new(self.x, self.y, self.z)
    }

    pub(crate) fn of(v: glam::Vec3) -> Self {
        Self::new(v.x, v.y, v.z)
    }
}

impl Quat {
    /// The rotation with these components.
    pub const fn new(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self { x, y, z, w }
    }

    pub(crate) fn glam(self) -> glam::Quat {
        glam::Quat::from_xyzw(self.x, self.y, self.z, self.w)
    }

    pub(crate) fn of(q: glam::Quat) -> Self {
        Self::new(q.x, q.y, q.z, q.w)
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::new(0.0, 0.0, 0.0, 1.0)
    }
}

macro_rules! convert_arrays {
    ($record:ty, $array:ty, $($field:ident),+) => {
        impl From<$array> for $record {
            fn from([$($field),+]: $array) -> Self {
                Self { $($field),+ }
            }
        }

        impl From<$record> for $array {
            fn from(value: $record) -> Self {
                [$(value.$field),+]
            }
        }
    };
}

convert_arrays!(Position, [f64; 3], x, y, z);
convert_arrays!(Vec3, [f32; 3], x, y, z);
convert_arrays!(Quat, [f32; 4], x, y, z, w);
