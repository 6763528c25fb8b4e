//! The few convex pieces near one capsule, in its frame, and the questions asked of them.
//! Ties go to the piece added first, so callers add pieces in a canonical order.

use super::sweep::{Block, Piece};
use super::triangles::Triangles;
use super::{Capsule, Solid, Sweep};
use crate::math::{LANES, Lanes, Vectors, lanes_in, max};
use crate::record::NO_TRIANGLE;
use glam::Vec3;

/// The cosine between a contact's normal and its face's above which they are one but for rounding: about 0.08°.
const ON_FACE_COSINE: f32 = 1.0 - 1e-6;
/// The cosine below which the contact is on the back of the face, and not on an edge that is met from behind.
const BEHIND_FACE_COSINE: f32 = -0.999;
/// The squared difference between the normals of two triangles that lie in one plane but for rounding: about 0.02°.
const COPLANAR_SQUARED: f32 = 1e-7;

/// The collider or character that a piece belongs to. The kernel gives neither value a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Source {
    pub id: u64,
    pub flags: u32,
}

/// A plane that separates the capsule from one piece.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contact {
    pub normal: Vec3,
    pub offset: f32,
    pub point: Vec3,
    /// The normal of the face there. At an edge it differs from `normal`.
    pub face: Vec3,
    pub source: Source,
    pub triangle: u32,
}

impl Contact {
    /// The gap with the capsule's lower centre at `at`.
    #[inline(always)]
    pub fn gap(&self, at: Vec3) -> f32 {
        self.normal.dot(at) - self.offset
    }

    #[inline(always)]
    pub fn on_face(&self) -> bool {
        self.normal.dot(self.face) > ON_FACE_COSINE
    }
}

#[derive(Debug, Default)]
pub(crate) struct Patch {
    pub capsule: Capsule,
    /// Pieces whose source has one of these flags are ignored.
    pub ignored: u32,
    /// Triangles whose source has one of these flags are one-sided: they are ignored from behind.
    pub fronts_only: u32,
    pub(super) blocks: Vec<Block>,
    triangle_count: usize,
    pub(super) pieces: Vec<Piece>,
    sources: Vec<Source>,
}

impl Patch {
    /// With room for ordinary levels, so that a steady tick does not allocate.
    pub fn with_room() -> Self {
        let (blocks, pieces, sources) = (Vec::with_capacity(64), Vec::with_capacity(64), Vec::with_capacity(64));
        Self { blocks, pieces, sources, ..Self::default() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.pieces.clear();
        self.sources.clear();
        self.triangle_count = 0;
    }

    #[inline(always)]
    fn source_index(&mut self, source: Source) -> u32 {
        if self.sources.last() != Some(&source) {
            self.sources.push(source);
        }
        self.sources.len() as u32 - 1
    }

    /// Adds a solid, and returns its gap and normal for the capsule at `at`.
    #[inline(always)]
    pub fn add_solid(&mut self, solid: Solid, source: Source, at: Vec3) -> (f32, Vec3) {
        let piece = Piece::new(solid, self.source_index(source), self.capsule, at);
        self.pieces.push(piece);
        (piece.gap(at), piece.normal)
    }

    pub fn remove_last_solid(&mut self) {
        self.pieces.pop();
    }

    /// Adds the lanes whose bits are set. Call `finish` after the last.
    #[inline(always)]
    pub fn add_triangles(&mut self, triangles: &Triangles, lanes: u32, source: Source) {
        if lanes == 0 {
            return;
        }
        let source = self.source_index(source);
        for from in lanes_in(lanes) {
            let (block, lane) = (self.triangle_count / LANES, self.triangle_count % LANES);
            if lane == 0 {
                self.blocks.push(Block::default());
            }
            let block = &mut self.blocks[block];
            block.triangles.set(lane, triangles.corners_of(from), triangles.normal.get(from), triangles.index[from]);
            block.source[lane] = source;
            self.triangle_count += 1;
        }
    }

    #[inline]
    pub fn finish(&mut self) {
        for block in &mut self.blocks {
            block.prepare(self.capsule);
        }
    }

    /// A bit for each triangle that is below the capsule at `at`: at least `clearance` from its axis, and with a
    /// contact normal whose height is at least `least_upward`.
    pub fn underfoot(&self, triangles: &Triangles, at: Vec3, clearance: f32, least_upward: f32) -> u32 {
        let found = triangles.closest(Vectors::splat(at), Lanes::splat(self.capsule.length));
        (found.distance.simd_ge(Lanes::splat(clearance)) & found.normal.y.simd_ge(Lanes::splat(least_upward)))
            .to_bitmask()
    }

    #[inline(always)]
    pub(super) fn triangle_contact(&self, block: &Block, lane: usize) -> Contact {
        let (normal, face) = (block.normal.get(lane), block.triangles.normal.get(lane));
        Contact {
            normal,
            offset: block.offset.as_array()[lane],
            point: block.point.get(lane),
            face: if face.dot(normal) < BEHIND_FACE_COSINE { -face } else { face },
            source: self.sources[block.source[lane] as usize],
            triangle: block.triangles.index[lane],
        }
    }

    #[inline(always)]
    pub(super) fn solid_contact(&self, piece: &Piece) -> Contact {
        let Piece { normal, offset, point, .. } = *piece;
        let source = self.sources[piece.source as usize];
        let face = if piece.flat > 0.0 { normal } else { piece.solid.face(normal) };
        Contact { normal, offset, point, face, source, triangle: NO_TRIANGLE }
    }

    /// Whether a triangle can block the capsule at `at`, given `ignored` and `fronts_only`.
    #[inline(always)]
    fn is_solid_from(&self, block: &Block, lane: usize, at: Vec3) -> bool {
        let (flags, Triangles { normal, corners, .. }) =
            (self.sources[block.source[lane] as usize].flags, &block.triangles);
        flags & (self.ignored | self.fronts_only) == 0
            || flags & self.ignored == 0 && normal.get(lane).dot(at - corners[0].get(lane)) >= 0.0
    }

    /// Visits the pieces within `margin` of the capsule.
    #[inline]
    pub fn touching(&mut self, at: Vec3, margin: f32, mut visit: impl FnMut(Contact)) {
        for index in 0..self.pieces.len() {
            let piece = &mut self.pieces[index];
            let ignored = self.sources[piece.source as usize].flags & self.ignored != 0;
            if !ignored && piece.touching(self.capsule, at, margin) {
                visit(self.solid_contact(&self.pieces[index]));
            }
        }
        for index in 0..self.blocks.len() {
            for lane in lanes_in(self.blocks[index].touching(self.capsule, at, margin)) {
                if self.is_solid_from(&self.blocks[index], lane, at) {
                    visit(self.triangle_contact(&self.blocks[index], lane));
                }
            }
        }
    }

    /// The source of a triangle that faces along `normal` and whose face lies within `margin` of a sphere at `at`.
    #[inline]
    pub fn face_under(&self, at: Vec3, normal: Vec3, margin: f32) -> Option<Source> {
        let (at, normal) = (Vectors::splat(at), Vectors::splat(normal));
        self.blocks.iter().find_map(|block| {
            let turn = block.triangles.normal - normal;
            let level = block.face_gap(at).abs().simd_lt(Lanes::splat(margin))
                & turn.dot(turn).simd_lt(Lanes::splat(COPLANAR_SQUARED));
            let lanes = if level.any() { (level & block.triangles.lie_under(at)).to_bitmask() } else { 0 };
            lanes_in(lanes).next().map(|lane| self.sources[block.source[lane] as usize])
        })
    }

    /// The first piece hit, and the share of the move at which the capsule meets its plane.
    pub fn sweep(&mut self, sweep: &Sweep) -> Option<(f32, Contact)> {
        let (mut first, mut solid, mut triangle) = (f32::INFINITY, None, None);
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            if self.sources[piece.source as usize].flags & self.ignored == 0
                && let Some(time) = piece.sweep(self.capsule, sweep)
                && time < first
            {
                (first, solid) = (time, Some(index));
            }
        }
        for index in 0..self.blocks.len() {
            let times = self.blocks[index].sweep(self.capsule, sweep);
            for lane in lanes_in(times.simd_lt(Lanes::splat(first)).to_bitmask()) {
                if times.as_array()[lane] < first && self.is_solid_from(&self.blocks[index], lane, sweep.from) {
                    (first, triangle) = (times.as_array()[lane], Some((index, lane)));
                }
            }
        }
        let contact = match triangle {
            Some((index, lane)) => self.triangle_contact(&self.blocks[index], lane),
            None => self.solid_contact(&self.pieces[solid?]),
        };
        Some((max(0.0, contact.gap(sweep.from) / -contact.normal.dot(sweep.delta)), contact))
    }

    /// Whether a ray from inside the capsule meets any piece. Their separating planes rule most of them out.
    #[inline]
    pub fn blocks_ray(&self, from: Vec3, delta: Vec3) -> bool {
        let nears = |piece: &&Piece| piece.normal.dot(from + delta - piece.point) <= 0.0;
        self.blocks.iter().any(|block| block.triangles.ray_times(from, delta).simd_le(Lanes::ONE).any())
            || self.pieces.iter().filter(nears).any(|piece| piece.solid.cast_ray(from, delta).is_some())
    }

    /// The first piece on a ray, and the share of the ray before it.
    pub fn cast_ray(&self, from: Vec3, delta: Vec3) -> Option<(f32, Contact)> {
        let mut first: Option<(f32, Contact)> = None;
        let mut offer = |time: f32, normal: Vec3, source: u32, triangle: u32| {
            let source = self.sources[source as usize];
            if source.flags & self.ignored == 0 && time < first.map_or(f32::INFINITY, |(time, _)| time) {
                let point = from + delta * time;
                first =
                    Some((time, Contact { normal, offset: normal.dot(point), point, face: normal, source, triangle }));
            }
        };
        for piece in &self.pieces {
            if let Some((time, normal)) = piece.solid.cast_ray(from, delta) {
                offer(time, normal, piece.source, NO_TRIANGLE);
            }
        }
        for Block { triangles, source, .. } in &self.blocks {
            let times = triangles.ray_times(from, delta);
            for lane in lanes_in(times.simd_le(Lanes::ONE).to_bitmask()) {
                offer(times.as_array()[lane], triangles.normal.get(lane), source[lane], triangles.index[lane]);
            }
        }
        first
    }
}
