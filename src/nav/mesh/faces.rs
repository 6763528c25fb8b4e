//! What a tile is baked from: the colliders' faces in it, as triangles.

use super::settings::{Coord, Settings};
use super::space::{flat, raised};
use super::survey::traits_of;
use crate::geometry::Form;
use crate::math::WorldBox;
use crate::record::room::{self, Allowance};
use crate::record::*;
use crate::scene::{Ignored, Placed, Scene};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};
use xxhash_rust::xxh3::xxh3_64;

/// In the order in which they are sampled, so that what is later and higher decides what a cell's top is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Floor,
    /// Too steep to stand on. A low one is stepped over.
    Steep,
    /// Never stood on or stepped over, however low.
    Barred,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Faces {
    /// From the tile's corner with its border, at the height `base`. In the order of their kinds.
    pub triangles: Vec<([Vec3; 3], Kind)>,
    pub base: f64,
    /// Metres from `base` up to the highest floor.
    pub span: f32,
    /// The same for the same faces in any order.
    pub digest: u64,
}

type Polygon = ArrayVec<DVec3, 12>;

impl Faces {
    pub fn gather(settings: &Settings, scene: &Scene, moving: &Ignored, tile: Coord) -> Result<Self> {
        let (space, border) = (settings.space(scene), i32::from(settings.border));
        let corner = settings.corner(tile, [-border; 2]);
        let side = f64::from(settings.desc.tile_cells as i32 + 2 * border) * settings.cell;
        let column = |low: f64, high: f64| WorldBox { min: raised(corner, low), max: raised(corner + side, high) };
        let limits = settings.bounds().map(|bounds| settings.home_space().box_to_mesh(&bounds));
        let limits = limits.map_or(column(-LIMITS.coordinate, LIMITS.coordinate), |it| column(it.min.y, it.max.y));
        let (low, high) = (limits.min.y - settings.height(), limits.max.y + 2.0 * settings.height());

        let mut found = Vec::new();
        scene.make_room(&mut found)?;
        let crosses = |bounds: &WorldBox| space.box_to_mesh(bounds).overlaps(&column(low, high));
        scene.colliders.find(
            |node| crosses(&WorldBox::at(DVec3::ZERO, node)),
            |placed| placed.blocks(settings.desc.mask) && !moving.contains(&placed.id),
            &mut found,
        );
        let (mut triangles, mut allowance, mut refusal) = (Vec::new(), Allowance::default(), Ok(()));
        let mut traits = 0_u64;
        for placed in found.iter().map(|&(_, slot)| scene.colliders.at(slot)) {
            let own = if placed.bounds == WorldBox::EVERYTHING {
                // Only where a plane crosses the tile. A wall that is endless is as high as the floors turn out to be.
                let normal = space.vector_to_mesh(placed.transform.axes.unwrap_or_default().y_axis.as_dvec3());
                let origin = space.to_mesh(placed.transform.position);
                let upright = normal.y.abs() < 0.01;
                let rise = if upright { 0.0 } else { flat(normal).dot(flat(origin) - corner) / normal.y };
                let spread = if upright { 1e4 } else { 2.0 * side / normal.y.abs() };
                column(origin.y + rise - spread, origin.y + rise + spread)
            } else {
                space.box_to_mesh(&placed.bounds)
            };
            let before = triangles.len();
            let near = space.box_to_world(&column(own.min.y.max(low), own.max.y.min(high)));
            placed.shape.faces(&placed.transform, &near, 0.1 * settings.cell as f32, |corners, normal| {
                let kind = kind_of(placed, space.vector_to_mesh(normal).normalize_or_zero().y as f32, settings);
                let corners = corners.iter().map(|&point| space.to_mesh(point) - raised(corner, 0.0)).collect();
                let polygon = clipped(corners, DVec3::new(0.0, low, 0.0), DVec3::new(side, high, side));
                if refusal.is_ok() {
                    refusal = allowance.take("a tile's triangles", polygon.len(), 4 * size_of::<[DVec3; 3]>());
                    let fan = polygon.windows(2).skip(1).map(|pair| ([polygon[0], pair[0], pair[1]], kind));
                    triangles.extend(fan);
                }
            });
            traits = traits.wrapping_add(traits_of(placed).wrapping_mul((triangles.len() - before) as u64));
        }
        refusal?;
        room::ask("a tile's triangles", triangles.len(), 2 * size_of::<[Vec3; 4]>())?;
        let faces = Self::of(&triangles);
        Ok(Self { digest: faces.digest.wrapping_add(traits), ..faces })
    }

    fn of(all: &[([DVec3; 3], Kind)]) -> Self {
        let floors = all.iter().filter(|(_, kind)| *kind == Kind::Floor).flat_map(|(corners, _)| corners);
        let Some((low, high)) = floors.map(|at| (at.y, at.y)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return Self::default();
        };
        let base = low.floor();
        let local = |&(corners, kind): &([DVec3; 3], Kind)| (corners.map(|at| (at - DVec3::Y * base).as_vec3()), kind);
        let mut keyed: Vec<_> = all.iter().map(local).map(|triangle| (digest(&triangle), triangle)).collect();
        keyed.sort_unstable_by_key(|&(digest, (_, kind))| (kind, digest));
        let digest = keyed.iter().fold(xxh3_64(&(base + 0.0).to_le_bytes()), |sum, it| sum.wrapping_add(it.0));
        Self { triangles: keyed.into_iter().map(|it| it.1).collect(), base, span: (high - base) as f32, digest }
    }
}

fn digest((corners, kind): &([Vec3; 3], Kind)) -> u64 {
    let mut bytes = [*kind as u8; 37];
    let numbers = corners.iter().flat_map(Vec3::to_array);
    bytes.chunks_exact_mut(4).zip(numbers).for_each(|(to, number)| to.copy_from_slice(&(number + 0.0).to_le_bytes()));
    xxh3_64(&bytes)
}

/// `upward` is the height of the face's outward normal.
fn kind_of(placed: &Placed, upward: f32, settings: &Settings) -> Kind {
    let has_back = matches!(&placed.shape.0, Form::Surface(it) if !it.is_solid() && !placed.has(COLLIDER_ONE_SIDED));
    let is_floor = if has_back { upward.abs() } else { upward } >= settings.rules.least_ground_y;
    match is_floor {
        _ if placed.has(COLLIDER_NEVER_GROUND) => Kind::Barred,
        true => Kind::Floor,
        false if placed.has(COLLIDER_NEVER_STEP) && upward > -0.99 => Kind::Barred,
        false => Kind::Steep,
    }
}

/// The part of a convex polygon that is in a box. A float could not place the far corners of a huge one.
fn clipped(mut polygon: Polygon, min: DVec3, max: DVec3) -> Polygon {
    for (axis, side, limit) in (0..3).flat_map(|axis| [(axis, 1.0, max[axis]), (axis, -1.0, min[axis])]) {
        let outside = |point: &DVec3| side * (point[axis] - limit);
        if polygon.iter().all(|point| outside(point) <= 0.0) {
            continue;
        }
        let whole = std::mem::take(&mut polygon);
        for (from, to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            let (before, after) = (outside(from), outside(to));
            let crossing = ((before > 0.0) != (after > 0.0)).then(|| {
                let mut crossing = from + (to - from) * (before / (before - after));
                crossing[axis] = limit;
                crossing
            });
            let room = polygon.remaining_capacity();
            polygon.extend((before <= 0.0).then_some(*from).into_iter().chain(crossing).take(room));
        }
    }
    polygon
}
