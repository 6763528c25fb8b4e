//! The common case in closed form: a capsule that crosses open ground comes to rest on one face.
//!
//! The face is found directly, and every other piece is then shown to be clear by a separating plane.
//! If anything is in doubt there is no answer, and the caller sweeps.

use super::sweep::{Block, Separated};
use super::{Capsule, Contact, Patch, SINK, Source, Sweep};
use crate::math::{Lanes, LanesExt, Vectors, lanes_in};
use glam::Vec3;

/// Metres by which a piece may cut into the skin and still be clear, since a coplanar neighbour does so by rounding.
pub(crate) const CLEAR_DEPTH: f32 = 5e-5;
/// Metres by which a solid's face may be off the expected height and still be the same floor. More is a step.
const FLUSH_HEIGHT: f32 = 1e-3;
/// An edge is rested on only if its contact normal is within this cosine, 10°, of its face's, as on rolling terrain.
pub(crate) const GENTLE_EDGE: f32 = 0.985;

/// A move over open ground, by the capsule's lower centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub from: Vec3,
    /// Where it would end if the ground went on unchanged.
    pub to: Vec3,
    /// Metres above or below `to` within which it may come to rest.
    pub band: f32,
    /// Ground's normal has at least this much along up.
    pub least_y: f32,
    /// Whether it may rest on an edge, if it finds no face.
    pub on_edges: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Floor {
    Solid(usize),
    Triangle(usize, usize),
}

impl Patch {
    /// The highest piece that it could rest on, and how far above `to`.
    #[inline(always)]
    pub(super) fn floor(&mut self, crossing: &Crossing) -> Option<(f32, Floor)> {
        let Crossing { to, band, least_y, .. } = *crossing;
        let (mut height, mut highest) = (-band, None);
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            if piece.normal.y >= least_y && piece.touching(self.capsule, to, FLUSH_HEIGHT) {
                let there = -piece.gap(to) / piece.normal.y;
                if piece.normal.y >= least_y && there > height && there <= FLUSH_HEIGHT {
                    (height, highest) = (there, Some(Floor::Solid(index)));
                }
            }
        }
        for on_edges in [false, true] {
            if on_edges && (highest.is_some() || !crossing.on_edges) {
                break;
            }
            for (index, block) in self.blocks.iter_mut().enumerate() {
                let (heights, lanes) =
                    if on_edges { block.rest_on_edges(self.capsule, crossing) } else { block.rest_on_faces(crossing) };
                for lane in lanes_in(lanes) {
                    if heights.as_array()[lane] > height {
                        (height, highest) = (heights.as_array()[lane], Some(Floor::Triangle(index, lane)));
                    }
                }
            }
        }
        Some((height, highest?))
    }

    #[inline(always)]
    pub(super) fn contact_with(&self, floor: Floor) -> Contact {
        match floor {
            Floor::Solid(index) => self.solid_contact(&self.pieces[index]),
            Floor::Triangle(index, lane) => self.triangle_contact(&self.blocks[index], lane),
        }
    }

    /// How far above `to` it comes to rest, and on what. A [`Clearing`](super::Clearing) foretells this.
    #[inline(always)]
    pub fn rest(&mut self, crossing: &Crossing) -> Option<(f32, Contact)> {
        let Crossing { from, to, band, least_y, .. } = *crossing;
        let (height, highest) = self.floor(crossing)?;
        let (end, mut floor) = (to + Vec3::Y * height, self.contact_with(highest));
        if matches!(highest, Floor::Solid(_)) && !floor.on_face() {
            return None;
        }
        floor.point = end - floor.normal * self.capsule.radius;
        // Coming over a bend, the start lies a little behind the planes of the ground ahead.
        let leeway = |normal: Vec3| if normal.y >= least_y { -band } else { -0.5 * SINK };
        let capsule = self.capsule;
        let mut clear = floor.gap(from) >= -band;
        for piece in &mut self.pieces {
            clear = clear
                && piece.gap(from) >= leeway(piece.normal)
                && !piece.touching(capsule, end, -CLEAR_DEPTH)
                && piece.gap(from) >= leeway(piece.normal);
        }
        for block in &mut self.blocks {
            clear = clear && block.is_clear(capsule, crossing, end, &floor);
        }
        clear.then_some((height, floor))
    }

    /// Visits each solid within `range` of the origin, where it was gathered from, whose normal has less height than
    /// `upright`: with that normal, the gap, its source, and the metres for which it is flat.
    #[inline(always)]
    pub fn upright_solids(&self, upright: f32, range: f32, mut visit: impl FnMut(Vec3, f32, Source, f32)) {
        for piece in self.pieces.iter().filter(|piece| piece.normal.y.abs() < upright && -piece.offset < range) {
            visit(piece.normal, -piece.offset, self.sources[piece.source as usize], piece.flat);
        }
    }

    /// The same for the triangles whose faces are beside the axis at this height. Each is its source's index.
    #[inline(always)]
    pub fn upright_triangles(&self, upright: f32, range: f32, height: f32, mut visit: impl FnMut(Vec3, f32, Source)) {
        for block in &self.blocks {
            let near =
                block.normal.y.abs().simd_lt(Lanes::splat(upright)) & block.offset.abs().simd_lt(Lanes::splat(range));
            let beside = || near & block.triangles.lie_under(Vectors::splat(Vec3::Y * height));
            for lane in lanes_in(if near.any() { beside().to_bitmask() } else { 0 }) {
                let Contact { normal, offset, source, triangle, .. } = self.triangle_contact(block, lane);
                visit(normal, -offset, Source { index: triangle, ..source });
            }
        }
    }

    /// A body of parts has no closed form, so it is lowered onto the ground.
    pub fn rest_parts(&mut self, crossing: &Crossing) -> Option<(f32, Contact)> {
        let Crossing { from, to, band, least_y, on_edges } = *crossing;
        let drop = Sweep::new(to + Vec3::Y * band, Vec3::NEG_Y * (2.0 * band), 0.2 * CLEAR_DEPTH, 0.4 * SINK);
        let (time, mut floor) = self.sweep_pairs(&drop).filter(|&(time, _)| time > 0.0)?;
        let (height, is_flat) = (band * (1.0 - 2.0 * time), floor.normal.y > 1.0 - super::LEVEL);
        let is_gentle = floor.on_face() || on_edges && (is_flat || floor.normal.dot(floor.face) > GENTLE_EDGE);
        // A flat base that has come over a lip rests squarely on it. That is a step.
        let is_step = is_flat && height > FLUSH_HEIGHT && floor.face.y > 1.0 - super::LEVEL;
        if !is_gentle || is_step || floor.normal.y < least_y || floor.face.y < least_y {
            return None;
        }
        floor.face = floor.normal;
        let end = to + Vec3::Y * height;
        let leeway = |normal: Vec3| if normal.y >= least_y { -band } else { -0.5 * SINK };
        let clear = self.pairs.iter_mut().all(|pair| {
            pair.face_gap(end) >= -CLEAR_DEPTH && pair.face_gap(from) >= -CLEAR_DEPTH
                || pair.gap(end) >= -CLEAR_DEPTH && pair.gap(from) >= leeway(pair.normal)
                || {
                    pair.measure(&self.parts[usize::from(pair.part)], end);
                    pair.gap(end) >= -CLEAR_DEPTH && pair.gap(from) >= leeway(pair.normal)
                }
        });
        clear.then_some((height, floor))
    }
}

impl Block {
    /// The height above `to` of resting on each face, and a bit for each where that is within the triangle.
    #[inline]
    fn rest_on_faces(&self, crossing: &Crossing) -> (Lanes, u32) {
        let (to, normal) = (Vectors::splat(crossing.to), self.triangles.normal);
        let heights = -self.face_gap(to) / normal.y;
        let floors =
            normal.y.simd_ge(Lanes::splat(crossing.least_y)) & heights.abs().simd_le(Lanes::splat(crossing.band));
        if floors.none() {
            return (heights, 0);
        }
        let centre = Vectors { y: to.y + heights, ..to };
        (heights, (floors & self.triangles.lie_under(centre)).to_bitmask())
    }

    /// The same for edges, by one Newton step.
    fn rest_on_edges(&mut self, capsule: Capsule, crossing: &Crossing) -> (Lanes, u32) {
        let (to, face, band) = (Vectors::splat(crossing.to), self.triangles.normal, Lanes::splat(crossing.band));
        let floors = face.y.simd_ge(Lanes::splat(crossing.least_y)) & self.face_gap(to).simd_lt(band);
        if floors.none() {
            return (Lanes::ZERO, 0);
        }
        self.measure(capsule, to, floors);
        let heights = -self.gap(to) / self.normal.y;
        let gentle = self.normal.dot(face).simd_gt(Lanes::splat(GENTLE_EDGE))
            & self.normal.y.simd_ge(Lanes::splat(crossing.least_y));
        (heights, (floors & gentle & heights.abs().simd_le(band)).to_bitmask())
    }

    /// Whether no triangle is in the way of the move. One that lies wholly under the floor's plane cannot be.
    #[inline(always)]
    fn is_clear(&mut self, capsule: Capsule, crossing: &Crossing, end: Vec3, floor: &Contact) -> bool {
        let (from, end) = (Vectors::splat(crossing.from), Vectors::splat(end));
        let cuts_in = |block: &Self| {
            let walkable = block.normal.y.simd_ge(Lanes::splat(crossing.least_y));
            let leeway = walkable.select(Lanes::splat(-crossing.band), Lanes::splat(-0.5 * SINK));
            block.gap(end).simd_lt(Lanes::splat(-CLEAR_DEPTH)) | block.gap(from).simd_lt(leeway)
        };
        let mut doubtful = cuts_in(self);
        if doubtful.none() {
            return true;
        }
        let ([a, b, c], up) = (self.triangles.corners, Vectors::splat(floor.normal));
        let highest = up.dot(a).greater(up.dot(b)).greater(up.dot(c));
        doubtful &= highest.simd_gt(Lanes::splat(floor.normal.dot(floor.point) + CLEAR_DEPTH));
        doubtful.none() || {
            self.measure(capsule, end, doubtful);
            (doubtful & cuts_in(self)).none()
        }
    }
}
