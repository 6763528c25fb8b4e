//! Choosing the parts of colliders that one body can reach.

use super::{Placed, Proxy, SOURCE_CHARACTER, SOURCE_INTRUDER, SOURCE_LIGHT, Scene};
use crate::geometry::{Form, Patch, Placement, Primitive, Shape, Solid, Source, Surface, Transform, Triangles};
use crate::math::{Aabb, Boxes, Frame, Lanes, Vectors, lanes_in, max};
use crate::record::{COLLIDER_ONE_SIDED, COLLIDER_ONE_WAY};
use glam::Vec3;

/// Metres: larger triangles are cut down to the gathered region.
pub(super) const HUGE_TRIANGLE: f32 = 128.0;
/// A one-way collider blocks only where its normal points at least this far up.
const ONE_WAY_UPWARD: f32 = 0.5;
/// The share of its radius beyond which an intruder no longer blocks a character.
const DEEP: f32 = 0.5;
/// Metres: a gap that no move takes for contact.
const CLEAR: f32 = 2e-3;

type Groups<'a> = Result<&'a [u32], &'a mut Vec<u32>>;

/// Whether a collider has the same pieces wherever and whenever they are gathered from, and for whomever.
pub(super) fn is_same_from_anywhere(placed: &Placed) -> bool {
    is_scenery(placed)
        && match &placed.shape.0 {
            Form::Surface(surface) => !has_huge(surface, &placed.transform) && surface.is_solid() == surface.is_hull(),
            Form::Primitive(_) => true,
        }
}

/// Whether its stored triangles are all that a capsule on `ground` needs to know. That is not inside its own ground.
#[inline(always)]
pub(super) fn can_be_skimmed(placed: &Placed, surface: &Surface, ground: u64) -> bool {
    is_scenery(placed)
        && placed.transform.scale == Vec3::ONE
        && surface.widest() <= HUGE_TRIANGLE
        && (!surface.is_solid() || placed.id == ground)
}

#[inline(always)]
fn is_scenery(placed: &Placed) -> bool {
    !(placed.is_mover() || placed.body_flags != 0 || placed.has(COLLIDER_ONE_WAY))
}

#[inline(always)]
fn has_huge(surface: &Surface, transform: &Transform) -> bool {
    surface.widest() * transform.scale.abs().max_element() > HUGE_TRIANGLE
}

/// Adds to a patch the parts of colliders that are within `reach` of a box of axes.
pub(super) struct Gatherer<'a> {
    pub patch: &'a mut Patch,
    pub frame: &'a Frame,
    pub at: Vec3,
    /// Of the capsule, or of the part that it gathers for, where that is now.
    pub middle: Vec3,
    pub axes: Aabb,
    /// `axes`, grown by `reach`.
    pub local: Aabb,
    pub reach: f32,
    pub skin: f32,
    /// For the cache: four bits for each group, from `groups_before` on, with the leaves read.
    pub leaves_read: u32,
    pub groups_before: u32,
}

impl Gatherer<'_> {
    /// `flags` are `SOURCE_` bits that it has for this body alone.
    #[inline(always)]
    pub fn collider(&mut self, placed: &Placed, flags: u32, groups: &[u32], spare: &mut Vec<u32>) {
        let groups = if placed.is_mover() { Err(spare) } else { Ok(groups) };
        let source = placed.source();
        self.shape(&placed.shape, &placed.transform, Source { flags: source.flags | flags, ..source }, groups);
    }

    /// Another character, which stays where it is.
    pub fn character(&mut self, scene: &Scene, proxy: &Proxy, source: Source, spare: &mut Vec<u32>) {
        let Some((shape, axes)) = scene.shape_of(proxy) else {
            // The thicker skin parts two characters.
            return self.solid(proxy.solid(self.frame, max(0.0, proxy.skin - self.skin)), source);
        };
        for (child, index) in shape.children().iter().zip(0..) {
            self.shape(&child.shape, &child.transform(axes, proxy.feet), Source { index, ..source }, Err(spare));
        }
    }

    /// `groups` are the cache's, or else a buffer in which to find them.
    #[inline(always)]
    fn shape(&mut self, shape: &Shape, transform: &Transform, source: Source, groups: Groups) {
        match &shape.0 {
            // An arm of its own keeps a box in registers.
            &Form::Primitive(cuboid @ Primitive::Cuboid { .. }) => {
                self.solid(Placement::new(transform, self.frame).solid(cuboid), source)
            }
            &Form::Primitive(primitive) => self.solid(Placement::new(transform, self.frame).solid(primitive), source),
            Form::Surface(surface) => self.surface(surface, transform, source, groups),
        }
    }

    #[inline(always)]
    fn solid(&mut self, solid: Solid, source: Source) {
        let (skin, radius) = (self.skin, self.patch.capsule.radius);
        let blocks = |gap: f32, normal: Vec3| match source.flags & (COLLIDER_ONE_WAY | SOURCE_INTRUDER) {
            // Deep in another character or a light body, it must be free to push through on the way out.
            0 => gap >= -radius,
            SOURCE_INTRUDER => gap >= CLEAR || gap >= -DEEP * radius && normal.y < ONE_WAY_UPWARD,
            _ => gap >= -skin && normal.y >= ONE_WAY_UPWARD,
        };
        let is_in_doubt = source.flags & (COLLIDER_ONE_WAY | SOURCE_CHARACTER | SOURCE_LIGHT) != 0;
        self.patch.add_solid(solid, source, self.at, is_in_doubt.then_some(blocks));
    }

    fn surface(&mut self, surface: &Surface, transform: &Transform, mut source: Source, groups: Groups) {
        let (placement, scale) = (&Placement::new(transform, self.frame), transform.scale);
        if surface.is_solid() {
            source.flags |= COLLIDER_ONE_SIDED;
            if let Some(face) = placement.face_enclosing(surface, self.middle) {
                if source.flags & COLLIDER_ONE_WAY == 0 {
                    self.solid(face, source);
                }
                return;
            }
        }
        let any_huge = has_huge(surface, transform);
        let (leaves, sieve) = (placement.for_leaves(), self.sieve());
        // Scale stretches distances, so the shape's smallest factor gives a reach that is never too short.
        let reach = self.reach / scale.abs().min_element();
        let (axes, within) = (Boxes::splat(placement.box_in_shape(self.axes)), Lanes::splat(reach * reach));
        let outer = (scale != Vec3::ONE).then(|| Boxes::splat(placement.box_in_shape(self.local)));
        let near = |boxes: &Boxes| {
            let near = boxes.distance_squared(&axes).simd_le(within).to_bitmask();
            outer.as_ref().map_or(near, |outer| near & boxes.overlapping(outer))
        };
        let sides = match source.flags & COLLIDER_ONE_SIDED {
            0 => Sides::Both,
            flag if flag & self.patch.fronts_only == 0 => Sides::Front,
            _ => Sides::FrontLater,
        };
        let is_cached = groups.is_ok();
        let groups = groups.unwrap_or_else(|spare| {
            spare.clear();
            surface.groups_where(near, |group, _| spare.push(group));
            spare
        });

        let read = surface.leaves_among(
            groups,
            near,
            #[inline(always)]
            |leaf| {
                let mut triangles = leaves.triangles(leaf);
                let mut lanes = sieve.choose(&mut triangles, sides);
                if source.flags & COLLIDER_ONE_WAY != 0 {
                    lanes &= self.patch.underfoot(&triangles, self.at, self.skin, ONE_WAY_UPWARD);
                }
                if source.flags & SOURCE_INTRUDER != 0 {
                    lanes &= self.not_intruding(&triangles);
                }
                if any_huge {
                    lanes &= !self.add_huge(leaf, &triangles, lanes, placement, source);
                }
                self.patch.add_triangles(&triangles, lanes, source);
            },
        );
        if is_cached {
            self.leaves_read |= read.unbounded_shl(4 * self.groups_before);
        }
    }

    /// A bit for each triangle of an intruder that is clear of it, or a little way into its side.
    #[cold]
    fn not_intruding(&self, triangles: &Triangles) -> u32 {
        let within = |depth, least_upward| self.patch.underfoot(triangles, self.at, depth, least_upward);
        let deep = DEEP * self.patch.capsule.radius;
        within(-CLEAR, f32::MIN) | within(deep, f32::MIN) & !within(deep, ONE_WAY_UPWARD)
    }

    #[inline(always)]
    fn sieve(&self) -> Sieve {
        let [centre, half, middle] = [self.axes.centre(), self.axes.half(), self.middle].map(Vectors::splat);
        Sieve { axes: Boxes::splat(self.axes), centre, half, middle, reach: Lanes::splat(self.reach) }
    }

    /// Adds the near part of each huge triangle among `lanes`, and returns which those were.
    #[cold]
    fn add_huge(
        &mut self,
        leaf: &Triangles,
        placed: &Triangles,
        lanes: u32,
        placement: &Placement,
        source: Source,
    ) -> u32 {
        let boxes = placed.boxes();
        let mut huge = 0;
        for lane in lanes_in(lanes).filter(|&lane| (boxes.max - boxes.min).get(lane).max_element() > HUGE_TRIANGLE) {
            huge |= 1 << lane;
            placement.clip(leaf, lane, self.local.grown(Vec3::ONE), |corners| {
                let mut part = Triangles::default();
                part.set(0, corners, placed.normal.get(lane), placed.index[lane]);
                self.patch.add_triangles(&part, 1, source);
            });
        }
        huge
    }
}

/// Which sides of a triangle block.
#[derive(Clone, Copy)]
enum Sides {
    Both,
    /// Its front, if the capsule is before it now.
    Front,
    /// Its front, if the capsule can get before it.
    FrontLater,
}

/// The exact test for triangles, laid out for lanes.
struct Sieve {
    axes: Boxes,
    centre: Vectors,
    half: Vectors,
    /// The middle of the capsule where it is now.
    middle: Vectors,
    reach: Lanes,
}

impl Sieve {
    /// A bit for each triangle that can block. Two-sided ones are turned to face the capsule's middle.
    #[inline(always)]
    fn choose(&self, triangles: &mut Triangles, sides: Sides) -> u32 {
        let (normal, corner) = (triangles.normal, triangles.corners[0]);
        let thickness = normal.zip(self.half, |n, half| n.abs() * half);
        let thickness = thickness.x + thickness.y + thickness.z;
        let plane = normal.dot(corner);
        // A lane with no triangle has no normal, and so no thickness.
        let near = (thickness.simd_gt(Lanes::ZERO)
            & ((normal.dot(self.centre) - plane).abs() - thickness).simd_le(self.reach)
            & triangles.boxes().distance_squared(&self.axes).simd_le(self.reach * self.reach))
        .to_bitmask();
        if let Sides::FrontLater = sides {
            return near & (normal.dot(self.centre) + thickness).simd_ge(plane).to_bitmask();
        }
        let behind = normal.dot(self.middle).simd_lt(plane);
        triangles.normal = normal.negated_where(behind);
        if let Sides::Front = sides { near & !behind.to_bitmask() } else { near }
    }
}
