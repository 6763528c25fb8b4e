//! The part of a box's or a plane's face on which nothing else can matter to a capsule, so that a move there needs no geometry.
//!
//! A clearing is a promise about [`Patch::rest`]: for any move that it holds, that would find this face within
//! [`LEVEL_ENOUGH`] and nothing in the way. Each margin here is far wider than rounding, so the promise is exact.

use super::rest::Floor;
use super::sweep::{Piece, Separated};
use super::{Capsule, Contact, Crossing, Patch, Solid, Source};
use crate::math::{Aabb, LANES, Lanes, LanesExt, Vectors, lanes_in, level, max, min, rise};
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// Metres from its floor within which a glide leaves the height alone. In a clearing it is within a quarter of that.
pub(crate) const LEVEL_ENOUGH: f32 = 1e-4;
/// Metres of gap that no move takes for contact.
const APART: f32 = 3e-3;
/// Metres from its middle to its rim, at most.
const WIDEST: f32 = 6.0;
/// Heights on a floor whose normal has less than this along up are too uncertain.
const LEAST_UPWARD: f32 = 0.5;
/// Two sides whose normals differ by less than this are kept as one.
const SAME_SIDE: f32 = 1e-3;
const SIDES: usize = 2 * LANES;

/// A disc on the map with up to eight sides cut off. Places are those of the lower centre, from the disc's middle.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Clearing {
    /// Zero for no clearing.
    radius: f32,
    /// Metres: the longest move that its margins allow for.
    longest: f32,
    capsule: Capsule,
    /// The face.
    pub id: u64,
    pub normal: Vec3,
    /// Each side's inward normal, and its distance from the middle.
    x: [[f32; LANES]; 2],
    z: [[f32; LANES]; 2],
    distance: [[f32; LANES]; 2],
}

impl Clearing {
    #[inline(always)]
    pub fn exists(&self) -> bool {
        self.radius > 0.0
    }

    #[inline(always)]
    pub fn forget(&mut self) {
        self.radius = 0.0;
    }

    /// Whether it was found for this capsule, and for moves of this length over ground as steep as its own.
    #[inline(always)]
    pub fn suits(&self, capsule: Capsule, length: f32, least_y: f32) -> bool {
        (self.capsule.radius == capsule.radius)
            & (self.capsule.length == capsule.length)
            & (length <= self.longest)
            & (self.normal.y >= least_y)
    }

    /// Whether a place is on its floor, with `room` metres all round.
    #[inline(always)]
    pub fn holds(&self, at: Vec3, room: f32) -> bool {
        let inside = |half: usize| {
            Lanes::from(self.x[half]) * at.x + Lanes::from(self.z[half]) * at.z + Lanes::from(self.distance[half])
        };
        let radius = max(0.0, self.radius - room);
        inside(0).lesser(inside(1)).simd_ge(Lanes::splat(room)).all()
            & (level(at).length_squared() < radius * radius)
            & (self.normal.dot(at).abs() < 0.25 * LEVEL_ENOUGH * self.normal.y)
    }

    /// Whether it holds its middle, and the place on its floor that is this far off across the map.
    pub fn reaches(&self, ahead: Vec3) -> bool {
        self.holds(Vec3::ZERO, 0.0) && self.holds(ahead.with_y(rise(self.normal, level(ahead))), 0.0)
    }

    /// The metres across the map to where a plane, `gap` from the middle, meets the floor; and the normal there.
    fn side(&self, normal: Vec3, gap: f32) -> (f32, Vec2) {
        let across = level(normal) - level(self.normal) * (normal.y / self.normal.y);
        let length = max(across.length(), 1e-6);
        (gap / length, across / length)
    }

    /// Keeps it within a side. With too many, the farthest limits the disc instead.
    fn cut(&mut self, (distance, normal): (f32, Vec2)) {
        if distance >= self.radius {
            return;
        }
        let [x, z, distances] = [&mut self.x, &mut self.z, &mut self.distance].map(|it| it.as_flattened_mut());
        let mut farthest = 0;
        for index in 0..SIDES {
            let turn = (x[index] - normal.x).abs() + (z[index] - normal.y).abs();
            if turn < SAME_SIDE {
                distances[index] = min(distances[index], distance - turn * WIDEST);
                return;
            } else if distances[index] > distances[farthest] {
                farthest = index;
            }
        }
        self.radius = min(self.radius, max(distance, distances[farthest]));
        if distance < distances[farthest] {
            (x[farthest], z[farthest], distances[farthest]) = (normal.x, normal.y, distance);
        }
    }
}

impl Patch {
    /// Whether it is on a flat solid at `at`, whose face goes on as far as `ahead`.
    pub fn face_goes_on(&mut self, at: Vec3, ahead: Vec3) -> bool {
        self.flat_floor(at)
            .is_some_and(|(_, index)| edges(&self.pieces[index]).all(|(normal, offset)| normal.dot(ahead) > offset))
    }

    /// Metres that a clearing for moves of this length keeps from other pieces. So far out, the plane that separates
    /// a piece from one end of a move holds at the other end too.
    pub fn clearance(&self, longest: f32) -> f32 {
        0.6 * longest * longest / self.capsule.radius + APART
    }

    /// The clearing round `at`, its middle and its source. All must have been gathered from `at` for `region`.
    pub fn clearing(&mut self, at: Vec3, region: Aabb, longest: f32) -> Option<(Clearing, Vec3, Source)> {
        let (height, floor) = self.flat_floor(at)?;
        let (middle, capsule, margin) = (at + Vec3::Y * height, self.capsule, self.clearance(longest));
        let Contact { normal, source, .. } = self.solid_contact(&self.pieces[floor]);
        let distance = [[WIDEST; LANES]; 2];
        let mut clearing =
            Clearing { radius: WIDEST, longest, capsule, id: source.id, normal, distance, ..Clearing::default() };
        for (normal, offset) in edges(&self.pieces[floor]) {
            clearing.cut(clearing.side(normal, normal.dot(middle) - offset - APART));
        }
        for (axis, normal) in Vec3::AXES.into_iter().enumerate() {
            clearing.cut(clearing.side(normal, middle[axis] - region.min[axis] - margin));
            clearing.cut(clearing.side(-normal, region.max[axis] - middle[axis] - margin));
        }
        for (_, piece) in self.pieces.iter().enumerate().filter(|&(index, _)| index != floor) {
            clearing.cut(clearing.side(piece.normal, piece.gap(middle) - margin));
        }
        for block in &mut self.blocks {
            let (place, filled) = (Vectors::splat(middle), block.triangles.filled());
            block.measure(capsule, place, filled);
            let (face_gaps, gaps) = (block.face_gap(place).to_array(), block.gap(place).to_array());
            for lane in lanes_in(filled.to_bitmask()) {
                // A triangle's own plane is the same from anywhere, so it needs no margin.
                let own = clearing.side(block.triangles.normal.get(lane), face_gaps[lane] - APART);
                let nearest = clearing.side(block.normal.get(lane), gaps[lane] - margin);
                clearing.cut(if own.0 > nearest.0 { own } else { nearest });
            }
        }
        Some((clearing, middle, source))
    }

    /// The flat solid that it rests on at `at`, and how far above.
    fn flat_floor(&mut self, at: Vec3) -> Option<(f32, usize)> {
        let crossing = Crossing { from: at, to: at, band: 2.0 * LEVEL_ENOUGH, least_y: LEAST_UPWARD, on_edges: false };
        match self.floor(&crossing)? {
            (height, Floor::Solid(index)) if self.pieces[index].flat > 0.0 => Some((height, index)),
            _ => None,
        }
    }
}

/// The inward normal and the offset of each plane round the face that a flat piece shows.
fn edges(piece: &Piece) -> impl Iterator<Item = (Vec3, f32)> {
    let mut edges = ArrayVec::<_, 4>::new();
    if let Solid::Cuboid { axes, extent } = &piece.solid {
        for axis in (0..3).filter(|&axis| axes.col(axis).dot(piece.normal).abs() < 0.5) {
            edges.extend([(axes.col(axis), extent.min[axis]), (-axes.col(axis), -extent.max[axis])]);
        }
    }
    edges.into_iter()
}
