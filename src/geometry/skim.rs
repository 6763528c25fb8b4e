//! Crossing open ground on a mesh, by one pass over the leaves where they are stored.
//!
//! It asks what [`Patch::rest`](super::Patch::rest) does, but copies no triangle and has no answer at an edge.
//! The highest face under the capsule is its floor, and all else must be shown clear by a cheap bound.

use super::rest::CLEAR_DEPTH;
use super::triangles::Triangles;
use super::{Capsule, Crossing, Placement, Solid, Source};
use crate::math::{Boxes, Lanes, LanesExt, Vectors, lanes_in, max};
use arrayvec::ArrayVec;
use glam::Vec3;

/// A triangle whose normal has less than this along up is cleared by its plane or its box, or not at all.
const LEAST_UPWARD: f32 = 0.3;
/// Metres above a triangle that does not matter.
const FAR: f32 = 1e9;
/// With slopes in more leaves than this, the patch is gathered instead.
const MAX_LEAVES: usize = 16;

/// Four triangles that face up, as seen from the lower centre at the end of the move.
struct Slopes {
    /// Metres above each one's plane, and along that plane to the triangle.
    above: Lanes,
    beyond: Lanes,
    /// How much of its normal is along up.
    upward: Lanes,
}

pub(crate) struct Skim {
    capsule: Capsule,
    crossing: Crossing,
    slopes: ArrayVec<Slopes, MAX_LEAVES>,
    /// Of the highest face so far. The source's index is the triangle.
    height: f32,
    normal: Vec3,
    source: Source,
}

/// The move in one mesh's own axes.
pub(crate) struct MeshView<'a> {
    placement: &'a Placement,
    source: Source,
    /// A mask of all lanes or of none.
    one_sided: Lanes,
    /// Where it ends, in two parts that together keep a double's precision.
    end: [Vectors; 2],
    delta: Vectors,
    up: Vectors,
}

impl Skim {
    /// The crossing starts at the origin.
    #[inline(always)]
    pub fn new(capsule: Capsule, crossing: &Crossing) -> Self {
        let (normal, source) = Default::default();
        Self { capsule, crossing: *crossing, slopes: ArrayVec::new(), height: -crossing.band, normal, source }
    }

    /// Whether a solid is clear of the move, wherever in the band that ends.
    #[inline(always)]
    pub fn passes(&self, solid: &Solid) -> bool {
        let nearest = solid.closest(Vec3::ZERO, self.capsule.length);
        let closing = nearest.normal.y.abs() * self.crossing.band - nearest.normal.dot(self.crossing.to);
        nearest.distance - self.capsule.radius > max(closing, 0.0)
    }

    /// The mesh must be unscaled.
    #[inline(always)]
    pub fn view<'a>(&self, placement: &'a Placement, source: Source, is_one_sided: bool) -> MeshView<'a> {
        let (delta, [coarse, fine]) = (placement.turned_to_shape(self.crossing.to), placement.split_origin());
        let (end, up) = ([Vectors::splat(coarse), Vectors::splat(fine + delta)], placement.turned_to_shape(Vec3::Y));
        let one_sided = Lanes::splat(is_one_sided.into()).simd_gt(Lanes::ZERO);
        MeshView { placement, source, one_sided, end, delta: Vectors::splat(delta), up: Vectors::splat(up) }
    }

    /// Takes in a leaf. `None` if a wall or a ceiling may be in the way: its plane is, and its box is `near`.
    #[inline(always)]
    pub fn leaf(&mut self, view: &MeshView, leaf: &Triangles, near: impl Fn(&Boxes) -> u32) -> Option<()> {
        let [radius, length, band] = [self.capsule.radius, self.capsule.length, self.crossing.band].map(Lanes::splat);
        let ([a, b, c], normal) = (leaf.corners, leaf.normal);
        let from_corner = view.end[1] - (a - view.end[0]);
        let (above, upward, closing) = (normal.dot(from_corner), normal.dot(view.up), normal.dot(view.delta));
        // A two-sided triangle faces the capsule's middle.
        let behind = (above - closing + upward * length * 0.5).simd_lt(Lanes::ZERO);
        let sign = behind & Lanes::splat(-0.0);
        let (above, upward, closing) = (above ^ sign, upward ^ sign, closing ^ sign);
        // An empty lane counts as a wall at the mesh's origin, which can only make it give up.
        let solid = !(behind & view.one_sided);

        let gap = above + (upward * length).lesser(Lanes::ZERO) - radius;
        let is_floor = upward.simd_ge(Lanes::splat(self.crossing.least_y));
        let cuts_in = (gap - upward.abs() * band).lesser(gap - closing).simd_lt(Lanes::splat(-CLEAR_DEPTH));
        let mut slopes = solid & is_floor & gap.simd_lt(band);
        let (doubtful, mut leeway, mut lowest) = (solid & cuts_in & !is_floor, Lanes::ZERO, above);
        if doubtful.any() {
            let doubtful = doubtful.to_bitmask() & near(&leaf.boxes());
            if doubtful & upward.simd_lt(Lanes::splat(LEAST_UPWARD)).to_bitmask() != 0 {
                return None;
            }
            // What is too steep to walk on must be clear of the whole move.
            slopes |= Lanes::from(std::array::from_fn(|lane| (doubtful >> lane & 1) as f32)).simd_gt(Lanes::ZERO);
            leeway = is_floor.select(leeway, Lanes::splat(self.crossing.to.length()));
            lowest = is_floor.select(above, above.lesser(above - closing));
        }
        if slopes.none() {
            return Some(());
        }

        // For an edge: how far outside it the capsule is, times its length; and the squared distance along the plane.
        let edge = |along: Vectors, offset: Vectors| {
            let (outside, on, size) = (along.cross(normal).dot(offset), along.dot(offset), along.dot(along));
            let past_end = (-on).greater(on - size).greater(Lanes::ZERO);
            (outside, (outside * outside + past_end * past_end) / size)
        };
        let (ab, ac) = (b - a, c - a);
        let edges = [edge(ab, from_corner), edge(c - b, from_corner - ab), edge(ac, from_corner)];
        let inside = edges[0].0.greater(edges[1].0).greater(-edges[2].0).simd_le(Lanes::ZERO);
        let heights = -gap / upward;
        for lane in lanes_in((slopes & is_floor & inside & (gap - closing).simd_ge(-band)).to_bitmask()) {
            if heights.as_array()[lane] > self.height {
                let side = if behind.to_bitmask() & 1 << lane != 0 { -1.0 } else { 1.0 };
                (self.height, self.normal) =
                    (heights.as_array()[lane], view.placement.turned_to_frame(normal.get(lane) * side));
                self.source = Source { index: leaf.index[lane], ..view.source };
            }
        }
        let beyond = (edges[0].1.lesser(edges[1].1).lesser(edges[2].1) & !inside).sqrt() - leeway;
        self.slopes
            .try_push(Slopes { above: slopes.select(lowest, Lanes::splat(FAR)), beyond, upward: upward.abs() })
            .ok()
    }

    /// How far above `to` it comes to rest, and on what: the face's normal, and its source with the triangle.
    #[inline(always)]
    pub fn rest(&self) -> Option<(f32, Vec3, Source)> {
        let Crossing { to, band, .. } = self.crossing;
        // Only the end is tested against floors, so the move must be too short to cut a corner by more than the band.
        if self.source.id == 0 || self.height > band || to.length_squared() > 8.0 * self.capsule.radius * band {
            return None;
        }
        let (height, least) = (Lanes::splat(self.height), Lanes::splat(self.capsule.radius - CLEAR_DEPTH));
        let mut is_clear = true;
        for &Slopes { above, beyond, upward } in &self.slopes {
            // Going up the axis takes a point along the slope too, at worst straight towards the triangle.
            let along = (Lanes::ONE - upward * upward).greater(Lanes::ZERO).sqrt();
            let (above, beyond) = (above + upward * height, (beyond - along * height.abs()).greater(Lanes::ZERO));
            let from_axis = (beyond * upward + above * along).simd_ge(least);
            let from_centre =
                (beyond * along).simd_le(above * upward) & (above * above + beyond * beyond).simd_ge(least * least);
            is_clear &= (from_axis | from_centre | above.simd_ge(least)).all();
        }
        is_clear.then_some((self.height, self.normal, self.source))
    }
}
