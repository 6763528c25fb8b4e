//! The few convex pieces near one body, in its frame, and the questions asked of them.
//! Ties go to the piece added first, so callers add pieces in a canonical order.

use super::pair::Pair;
use super::sweep::{Block, Piece, Separated};
use super::triangles::Triangles;
use super::{BodyPart, Capsule, Convex, Solid, Source, Sweep};
use crate::math::{LANES, Lanes, Vectors, lanes_in, max, min};
use glam::Vec3;

/// The cosine between a contact's normal and its face's above which they are one but for rounding: about 0.08°.
const ON_FACE_COSINE: f32 = 1.0 - 1e-6;
/// The cosine below which the contact is on the back of the face, and not on an edge that is met from behind.
const BEHIND_FACE_COSINE: f32 = -0.999;
/// The squared difference between the normals of two triangles that lie in one plane but for rounding: about 0.02°.
const COPLANAR_SQUARED: f32 = 1e-7;
/// Metres of a move within which two hits are at once.
const AT_ONCE: f32 = 1e-5;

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
    /// Which part of the body it is.
    pub part: u8,
}

impl Contact {
    /// The gap with the capsule's lower centre at `at`.
    #[inline(always)]
    pub fn gap(&self, at: Vec3) -> f32 {
        self.normal.dot(at) - self.offset
    }

    #[inline(always)]
    fn met_by(self, sweep: &Sweep) -> (f32, Self) {
        (max(0.0, self.gap(sweep.from) / -self.normal.dot(sweep.delta)), self)
    }

    /// Where a ray has met a face.
    #[inline]
    pub fn of_ray(point: Vec3, normal: Vec3, source: Source, triangle: u32) -> Self {
        let triangle = triangle.min(source.index);
        Self { normal, offset: normal.dot(point), point, face: normal, source, triangle, part: 0 }
    }

    #[inline(always)]
    pub fn on_face(&self) -> bool {
        self.normal.dot(self.face) > ON_FACE_COSINE
    }
}

/// The side of a triangle that a contact with this normal is on.
#[inline(always)]
fn front(face: Vec3, normal: Vec3) -> Vec3 {
    if face.dot(normal) < BEHIND_FACE_COSINE { -face } else { face }
}

#[derive(Debug, Default)]
pub(crate) struct Patch {
    pub capsule: Capsule,
    /// If there are any, these are the body and not the capsule. Its pieces are then all in `pairs`.
    pub parts: Vec<BodyPart>,
    /// The part that pieces are being added for.
    pub part: u8,
    pub(super) pairs: Vec<Pair>,
    /// Pieces whose source has one of these flags are ignored.
    pub ignored: u32,
    /// Triangles whose source has one of these flags are one-sided: they are ignored from behind.
    pub fronts_only: u32,
    pub(super) blocks: Vec<Block>,
    triangle_count: usize,
    pub(super) pieces: Vec<Piece>,
    pub(super) sources: Vec<Source>,
}

impl Patch {
    /// With room for ordinary levels, so that a steady tick does not allocate.
    pub fn with_room() -> Self {
        let (blocks, pieces, sources) = (Vec::with_capacity(64), Vec::with_capacity(64), Vec::with_capacity(64));
        Self { blocks, pieces, sources, ..Self::default() }
    }

    /// Makes a capsule the body, and forgets what was ignored.
    #[inline(always)]
    pub fn reset(&mut self, capsule: Capsule) {
        (self.capsule, self.ignored, self.fronts_only) = (capsule, 0, 0);
        if self.has_parts() {
            self.parts.clear();
        }
    }

    #[inline(always)]
    pub fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Makes room for a body of parts on an ordinary level.
    pub fn make_room_for_parts(&mut self) {
        self.parts.reserve(16);
        self.pairs.reserve(256);
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.pairs.is_empty() {
            self.pairs.clear();
        }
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

    /// Adds a solid, if the body at `at` has a gap and a normal to it that pass `blocks`.
    #[inline(always)]
    pub fn add_solid(&mut self, solid: Solid, source: Source, at: Vec3, blocks: Option<impl Fn(f32, Vec3) -> bool>) {
        if self.has_parts() {
            return self.add_pair(Convex::Solid(solid), source, at, blocks);
        }
        let piece = Piece::new(solid, self.source_index(source), self.capsule, at);
        if blocks.is_none_or(|blocks| blocks(piece.gap(at), piece.normal)) {
            self.pieces.push(piece);
        }
    }

    /// Adds a solid that always blocks.
    #[inline(always)]
    pub fn add(&mut self, solid: Solid, source: Source, at: Vec3) {
        self.add_solid(solid, source, at, None::<fn(f32, Vec3) -> bool>);
    }

    #[cold]
    #[inline(never)]
    fn add_pair(&mut self, piece: Convex, source: Source, at: Vec3, blocks: Option<impl Fn(f32, Vec3) -> bool>) {
        let body = &self.parts[usize::from(self.part)];
        let mut pair = Pair::new(piece, source, self.part, body, at);
        if blocks.is_none_or(|blocks| {
            pair.measure(body, at);
            blocks(pair.gap(at), pair.normal)
        }) {
            self.pairs.push(pair);
        }
    }

    /// Adds the lanes whose bits are set. Call `finish` after the last.
    #[inline(always)]
    pub fn add_triangles(&mut self, triangles: &Triangles, lanes: u32, source: Source) {
        if lanes == 0 {
            return;
        } else if self.has_parts() {
            return self.add_pairs(triangles, lanes, source);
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

    #[cold]
    #[inline(never)]
    fn add_pairs(&mut self, triangles: &Triangles, lanes: u32, source: Source) {
        for lane in lanes_in(lanes) {
            let source = Source { index: source.index.min(triangles.index[lane]), ..source };
            let body = &self.parts[usize::from(self.part)];
            self.pairs.push(Pair::new(Convex::triangle(triangles, lane), source, self.part, body, Vec3::ZERO));
        }
    }

    #[inline]
    pub fn finish(&mut self) {
        for block in &mut self.blocks {
            block.prepare(self.capsule);
        }
    }

    /// A bit for each triangle that is below the body at `at`: at most `depth` into it, and with a contact normal
    /// whose height is at least `least_upward`.
    pub fn underfoot(&self, triangles: &Triangles, at: Vec3, depth: f32, least_upward: f32) -> u32 {
        if let Some(body) = self.parts.get(usize::from(self.part)) {
            let is_under = |&lane: &usize| {
                let found = Convex::triangle(triangles, lane).closest_to(&body.convex, at, Vec3::Y);
                found.distance >= body.skin - depth && found.normal.y >= least_upward
            };
            return triangles.lanes().filter(is_under).fold(0, |lanes, lane| lanes | 1 << lane);
        }
        let found = triangles.closest(Vectors::splat(at), Lanes::splat(self.capsule.length));
        let clearance = Lanes::splat(self.capsule.radius - depth);
        (found.distance.simd_ge(clearance) & found.normal.y.simd_ge(Lanes::splat(least_upward))).to_bitmask()
    }

    #[inline(always)]
    pub(super) fn triangle_contact(&self, block: &Block, lane: usize) -> Contact {
        let (normal, source) = (block.normal.get(lane), self.sources[block.source[lane] as usize]);
        Contact {
            normal,
            offset: block.offset.as_array()[lane],
            point: block.point.get(lane),
            face: front(block.triangles.normal.get(lane), normal),
            source,
            triangle: block.triangles.index[lane].min(source.index),
            part: 0,
        }
    }

    #[inline(always)]
    pub(super) fn solid_contact(&self, piece: &Piece) -> Contact {
        let Piece { normal, offset, point, .. } = *piece;
        let source = self.sources[piece.source as usize];
        let face = if piece.flat > 0.0 { normal } else { piece.solid.face(normal) };
        Contact { normal, offset, point, face, source, triangle: source.index, part: 0 }
    }

    #[inline]
    pub(super) fn pair_contact(pair: &Pair) -> Contact {
        let Pair { normal, offset, point, source, part, .. } = *pair;
        let face = match &pair.piece {
            Convex::Triangle { normal: face, .. } => front(*face, normal),
            Convex::Solid(solid) => solid.face(normal),
            Convex::Hull { .. } => normal,
        };
        Contact { normal, offset, point, face, source, triangle: source.index, part }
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
        if self.has_parts() {
            return self.touching_pairs(at, margin, &mut visit);
        }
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

    #[cold]
    #[inline(never)]
    fn touching_pairs(&mut self, at: Vec3, margin: f32, visit: &mut dyn FnMut(Contact)) {
        for pair in self.pairs.iter_mut().filter(|pair| pair.source.flags & self.ignored == 0) {
            if pair.touching(&self.parts[usize::from(pair.part)], at, margin) {
                visit(Self::pair_contact(pair));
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
        if self.has_parts() {
            return self.sweep_pairs(sweep);
        }
        let (mut first, mut solid, mut triangle) = (f32::INFINITY, None, None);
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            if self.sources[piece.source as usize].flags & self.ignored == 0
                && let Some(time) = piece.sweep(self.capsule, sweep, f32::INFINITY)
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
        Some(contact.met_by(sweep))
    }

    /// A flat base can meet many pieces at once. Then it is the face under its middle that counts, or else a face and
    /// not an edge, or else the first: rounding must not choose what it stands on.
    #[cold]
    #[inline(never)]
    pub(super) fn sweep_pairs(&mut self, sweep: &Sweep) -> Option<(f32, Contact)> {
        let (mut first, tie) = (None::<(f32, Contact)>, AT_ONCE / sweep.delta.length());
        for squarely in [true, false] {
            for pair in self.pairs.iter_mut().filter(|pair| pair.source.flags & self.ignored == 0) {
                let (body, [start, end]) = (
                    &self.parts[usize::from(pair.part)],
                    [sweep.from, sweep.from + sweep.delta].map(|at| pair.face_gap(at)),
                );
                if min(start, end) >= -sweep.sink {
                    continue;
                }
                let before = first
                    .as_ref()
                    .map_or(f32::INFINITY, |(time, contact)| time + if contact.on_face() { -tie } else { tie });
                let at_face = max(0.0, start / (start - end));
                if squarely
                    && (start <= end
                        || at_face >= before
                        || !pair.measure_on_face(body, sweep.from + sweep.delta * at_face))
                {
                    continue;
                }
                let hit = pair.sweep(body, sweep, before).map(|time| (time, Self::pair_contact(pair)));
                let is_sooner = |&(time, ref contact): &(f32, Contact)| {
                    contact.on_face() || first.as_ref().is_none_or(|first| time < first.0 - tie)
                };
                first = hit.filter(is_sooner).or(first);
            }
        }
        first.map(|(_, contact)| contact.met_by(sweep))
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
                first = Some((time, Contact::of_ray(from + delta * time, normal, source, triangle)));
            }
        };
        for piece in &self.pieces {
            if let Some((time, normal)) = piece.solid.cast_ray(from, delta) {
                offer(time, normal, piece.source, u32::MAX);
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
