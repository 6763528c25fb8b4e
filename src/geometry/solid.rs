//! Convex solids in a capsule's frame, each with its own closest-point routine.
//! The round ones use doubles, since a planet's radius would swamp a float.

use super::{Capsule, Closest, LEVEL};
use crate::math::{Aabb, max, min};
use glam::{DVec3, Mat3, Vec3};

/// Metres under a surface within which a ray that leaves it misses, so that one can start where the last one hit.
const ON_SURFACE: f32 = 1e-5;
/// Metres from a plane at which a ray surely misses it.
const WELL_CLEAR: f32 = 0.01;
/// Metres from a box below which the offset to it is mostly rounding, and gives no normal.
const MIN_BOX_DISTANCE: f32 = 1e-5;
/// The same for a sphere's or a capsule's core, which is measured in doubles.
const MIN_CORE_DISTANCE: f64 = 1e-9;
/// A face is at a contact if the cosine between their normals is more than this, which rounding alone cannot give.
const MIN_FACE_COSINE: f32 = 1e-4;
/// Metres from a curved surface at which a ray has arrived. The float that reports the hit is no finer.
const RAY_ARRIVAL: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Solid {
    /// `extent` is measured along `axes` from the frame's origin, so it is exact near the capsule.
    Cuboid {
        axes: Mat3,
        extent: Aabb,
    },
    /// A sphere or a capsule.
    Round {
        from: DVec3,
        along: DVec3,
        radius: f64,
    },
    Cylinder {
        centre: DVec3,
        axis: DVec3,
        radius: f64,
        half_height: f64,
    },
    /// Solid where `normal · x <= offset`.
    HalfSpace {
        normal: Vec3,
        offset: f32,
    },
}

impl Solid {
    /// Its nearest point to an axis that runs from `base` up by `length`.
    #[inline(always)]
    pub fn closest(&self, base: Vec3, length: f32) -> Closest {
        match *self {
            Self::Cuboid { axes, extent } => {
                over_box_face(&axes, &extent, base).unwrap_or_else(|| closest_on_cuboid(axes, extent, base, length))
            }
            Self::Round { from, along, radius } => {
                closest_on_round(from, along, radius, base.as_dvec3(), length.into())
            }
            Self::Cylinder { .. } => { *self }.closest_on_cylinder(base.as_dvec3(), length.into()),
            Self::HalfSpace { normal, offset } => {
                let end = base + Vec3::Y * if normal.y < 0.0 { length } else { 0.0 };
                let distance = normal.dot(end) - offset;
                Closest { distance, normal, point: end - normal * distance, flat: f32::INFINITY }
            }
        }
    }

    pub fn point(at: Vec3) -> Self {
        Self::Round { from: at.as_dvec3(), along: DVec3::ZERO, radius: 0.0 }
    }

    /// An invisible wall facing along `normal`, which the capsule meets after `room` metres from the origin.
    pub fn fence(capsule: Capsule, normal: Vec3, room: f32) -> Self {
        Self::HalfSpace { normal, offset: min(0.0, normal.y * capsule.length) - capsule.radius - room }
    }

    /// The most upward of the faces that meet where the surface has this `normal`.
    #[inline]
    pub fn face(&self, normal: Vec3) -> Vec3 {
        let mut upmost = Vec3::NEG_INFINITY;
        let mut offer = |face: Vec3| {
            let share = face.dot(normal);
            let face = if share < 0.0 { -face } else { face };
            if share.abs() > MIN_FACE_COSINE && face.y > upmost.y {
                upmost = face;
            }
        };
        match self {
            Self::Cuboid { axes, .. } => {
                offer(axes.x_axis);
                offer(axes.y_axis);
                offer(axes.z_axis);
            }
            Self::Cylinder { axis, .. } => {
                let axis = axis.as_vec3();
                offer(axis);
                offer((normal - axis * normal.dot(axis)).normalize_or_zero());
            }
            Self::Round { .. } | Self::HalfSpace { .. } => return normal,
        }
        upmost
    }

    /// How far along `delta` a ray enters, and the normal there. From inside: 0, and against the ray.
    #[inline]
    pub fn cast_ray(&self, from: Vec3, delta: Vec3) -> Option<(f32, Vec3)> {
        match *self {
            Self::Cuboid { ref axes, ref extent } => {
                let to_box = axes.transpose();
                let (time, normal) = ray_on_box(extent, to_box * from, to_box * delta)?;
                Some((time, *axes * normal))
            }
            Self::HalfSpace { normal, offset }
                if min(normal.dot(from), normal.dot(from + delta)) > offset + WELL_CLEAR =>
            {
                None
            }
            _ => self.march_ray(from, delta),
        }
    }

    fn march_ray(&self, from: Vec3, delta: Vec3) -> Option<(f32, Vec3)> {
        // Distance to a convex solid is convex along a line, so Newton's steps never pass the surface.
        let (from, delta) = (from.as_dvec3(), delta.as_dvec3());
        let (mut time, mut normal) = (0.0, -delta.normalize_or_zero());
        for _ in 0..64 {
            let (distance, outward) = self.signed_distance(from + delta * time);
            if distance < RAY_ARRIVAL {
                let inside = time == 0.0 && distance < -f64::from(ON_SURFACE);
                let enters = inside || time > 0.0 || outward.dot(delta) < 0.0;
                return enters.then(|| (time as f32, if inside { normal } else { outward }.as_vec3()));
            }
            normal = outward;
            let closing = -normal.dot(delta);
            time += distance / closing;
            if closing <= 0.0 || time > 1.0 {
                return None;
            }
        }
        Some((time as f32, normal.as_vec3()))
    }

    fn signed_distance(&self, point: DVec3) -> (f64, DVec3) {
        match *self {
            Self::Round { from, along, radius } => {
                let away = point - from - along * share_along(along, point - from);
                (away.length() - radius, away.normalize_or(DVec3::X))
            }
            Self::Cylinder { centre, axis, radius, half_height } => {
                let height = (point - centre).dot(axis);
                let radial = point - centre - axis * height;
                let side = radial.try_normalize().unwrap_or_else(|| axis.any_orthonormal_vector());
                let cap = if height < 0.0 { -axis } else { axis };
                let (past_side, past_cap) = (radial.length() - radius, height.abs() - half_height);
                if past_side > 0.0 && past_cap > 0.0 {
                    let away = side * past_side + cap * past_cap;
                    (away.length(), away.normalize_or(cap))
                } else if past_side > past_cap {
                    (past_side, side)
                } else {
                    (past_cap, cap)
                }
            }
            Self::Cuboid { .. } | Self::HalfSpace { .. } => {
                let found = self.closest(point.as_vec3(), 0.0);
                (found.distance.into(), found.normal.as_dvec3())
            }
        }
    }

    /// Bisects the capsule's axis for the nearest point. The distance is convex, and its slope is the normal's height.
    fn closest_on_cylinder(&self, base: DVec3, length: f64) -> Closest {
        let at = |y: f64| self.signed_distance(base + DVec3::Y * y);
        let mut y = 0.0;
        if at(0.0).1.y < -f64::from(LEVEL) {
            let mut low = 0.0;
            y = length;
            if at(length).1.y > f64::from(LEVEL) {
                for _ in 0..32 {
                    let middle = 0.5 * (low + y);
                    *if at(middle).1.y < 0.0 { &mut low } else { &mut y } = middle;
                }
            }
        }
        let (distance, normal) = at(y);
        let point = base + DVec3::Y * y - normal * distance;
        // Inside, the whole axis has to come out, not only its deepest point.
        let rest = if distance < 0.0 { (normal.y * -y).min(normal.y * (length - y)) } else { 0.0 };
        Closest { distance: (distance + rest) as f32, normal: normal.as_vec3(), point: point.as_vec3(), flat: 0.0 }
    }
}

fn share_along(along: DVec3, offset: DVec3) -> f64 {
    let size = along.length_squared();
    if size > 0.0 { (along.dot(offset) / size).clamp(0.0, 1.0) } else { 0.0 }
}

fn closest_on_round(from: DVec3, along: DVec3, radius: f64, base: DVec3, length: f64) -> Closest {
    let from = from - base;
    let level = DVec3::new(along.x, 0.0, along.z);
    // Nearly every character is upright, and two upright axes need no division.
    let core = if level == DVec3::ZERO && along.y >= 0.0 {
        from.with_y(from.y.clamp(0.0, length).clamp(from.y, from.y + along.y))
    } else {
        let y = (from.y + along.y * share_along(level, -from)).clamp(0.0, length);
        from + along * share_along(along, DVec3::Y * y - from)
    };
    let away = DVec3::Y * core.y.clamp(0.0, length) - core;
    let apart = away.length();
    let normal = if apart > MIN_CORE_DISTANCE { away / apart } else { DVec3::Y.cross(along).normalize_or(DVec3::X) };
    let point = base + core + normal * radius;
    Closest { distance: (apart - radius) as f32, normal: normal.as_vec3(), point: point.as_vec3(), flat: 0.0 }
}

#[inline(never)]
fn closest_on_cuboid(axes: Mat3, extent: Aabb, base: Vec3, length: f32) -> Closest {
    let to_box = axes.transpose();
    let found = closest_on_box(&extent, to_box * base, to_box.y_axis, length);
    Closest { normal: axes * found.normal, point: axes * found.point, ..found }
}

/// The usual case for a box: the axis's lower end is over one face, which is not an overhang.
#[inline(always)]
fn over_box_face(axes: &Mat3, extent: &Aabb, base: Vec3) -> Option<Closest> {
    let local = if base == Vec3::ZERO { base } else { axes.transpose() * base };
    let (above, below) = (local - extent.max, extent.min - local);
    let past = above.max(below);
    let (distance, others, face, side) = if past.y > 0.0 {
        (past.y, max(past.x, past.z), axes.y_axis, above.y)
    } else if past.x > 0.0 {
        (past.x, max(past.y, past.z), axes.x_axis, above.x)
    } else {
        (past.z, max(past.x, past.y), axes.z_axis, above.z)
    };
    let normal = if side > 0.0 { face } else { -face };
    (distance > MIN_BOX_DISTANCE && others < 0.0 && normal.y > -LEVEL).then(|| Closest {
        distance,
        normal,
        point: base - normal * distance,
        flat: -others,
    })
}

/// In the box's own axes. Along the capsule's axis the squared distance has a slope that is linear between the box's
/// planes, so the nearest point is found by bracketing the slope's zero between two of them.
#[inline]
fn closest_on_box(extent: &Aabb, base: Vec3, up: Vec3, length: f32) -> Closest {
    let nearest = |point: Vec3| point.max(extent.min).min(extent.max);
    let slope = |y: f32| up.dot(base + up * y - nearest(base + up * y));
    let mut y = 0.0;
    let mut low = (0.0, slope(0.0));
    if low.1 < -LEVEL {
        let mut high = (length, slope(length));
        y = length;
        if high.1 > -LEVEL {
            for bend in [(extent.min - base) / up, (extent.max - base) / up].into_iter().flat_map(|v| v.to_array()) {
                if bend > low.0 && bend < high.0 {
                    let there = slope(bend);
                    *if there < -LEVEL { &mut low } else { &mut high } = (bend, there);
                }
            }
            y = low.0 + (high.0 - low.0) * min(1.0, low.1 / (low.1 - high.1));
        }
    }
    let on_axis = base + up * y;
    let point = nearest(on_axis);
    let distance = (on_axis - point).length();
    if distance > MIN_BOX_DISTANCE {
        return Closest { distance, normal: (on_axis - point) / distance, point, flat: 0.0 };
    }

    let axis = Aabb::spanning(base, base + up * length);
    let mut shallowest = Closest { distance: f32::NEG_INFINITY, normal: Vec3::Y, point, flat: 0.0 };
    for (index, face) in Vec3::AXES.into_iter().enumerate() {
        let ways = [(axis.min[index] - extent.max[index], face), (extent.min[index] - axis.max[index], -face)];
        for (distance, normal) in ways {
            if distance > shallowest.distance {
                shallowest = Closest { distance, normal, point, flat: 0.0 };
            }
        }
    }
    shallowest
}

fn ray_on_box(extent: &Aabb, from: Vec3, delta: Vec3) -> Option<(f32, Vec3)> {
    let (mut enter, mut exit, mut normal) = (f32::NEG_INFINITY, 1.0, Vec3::ZERO);
    for (index, face) in Vec3::AXES.into_iter().enumerate() {
        let (low, high) = (extent.min[index] - from[index], extent.max[index] - from[index]);
        if delta[index] == 0.0 {
            if low > 0.0 || high < 0.0 {
                return None;
            }
            continue;
        }
        let (low, high) = (low / delta[index], high / delta[index]);
        if min(low, high) > enter {
            (enter, normal) = (min(low, high), face * -delta[index].signum());
        }
        exit = min(exit, max(low, high));
    }
    if enter > exit || exit <= 0.0 {
        return None;
    } else if enter >= 0.0 {
        return Some((enter, normal));
    }
    let nearest = closest_on_box(extent, from, Vec3::Y, 0.0);
    if nearest.distance < -ON_SURFACE {
        Some((0.0, -delta.normalize_or_zero()))
    } else {
        (nearest.normal.dot(delta) < 0.0).then_some((0.0, nearest.normal))
    }
}
