//! Baking one tile, in steps that are each a small part of a frame.

use super::erosion::{Erosion, Span};
use super::faces::{Faces, Kind};
use super::ground::Ground;
use super::level::Level;
use super::regions::{Run, partition};
use super::settings::{Coord, Settings};
use super::space::{around_corners, raised};
use crate::collide::Scratch;
use crate::math::{WorldBox, max};
use crate::record::*;
use crate::scene::Cache;
use glam::{DMat3, DVec3, Vec3, Vec3A};
use rerecast::{Aabb3d, AreaType, CompactHeightfield, Heightfield, HeightfieldBuilder};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The cells of height that a tile can have, less some for the headroom over its highest floor.
const MOST_LEVELS: f32 = 60_000.0;
/// The area type of ground that is in no area.
const PLAIN: AreaType = AreaType(1);
/// Cells that one unit of a budget samples, or passes over once.
const SAMPLED_IN_UNIT: f32 = 12.0;
const PASSED_IN_UNIT: u32 = 40;

/// A box at any angle, in the mesh's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Zone {
    pub centre: DVec3,
    pub axes: DMat3,
    pub half: DVec3,
}

impl Zone {
    pub fn holds(&self, point: DVec3) -> bool {
        (self.axes.transpose() * (point - self.centre)).abs().cmple(self.half).all()
    }

    pub fn bounds(&self) -> WorldBox {
        around_corners(&WorldBox { min: -self.half, max: self.half }, |corner| self.centre + self.axes * corner)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Bake {
    pub tile: Coord,
    /// The digest of its faces, its areas and the mesh's bounds.
    pub source: u64,
    /// The height of the lowest cell's bottom.
    base: f64,
    /// In key order.
    areas: Vec<(u32, Zone)>,
    /// The mesh's bounds, if they pass through the tile.
    bounds: Option<Zone>,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Gathered(Faces),
    Sampling(Faces, usize, Heightfield),
    Sampled(Heightfield),
    Joined(CompactHeightfield),
    Eroding(CompactHeightfield, Erosion),
    Eroded(CompactHeightfield),
    Parted(CompactHeightfield, Vec<Vec<Run>>),
    Done(Ground),
}

impl Bake {
    /// Returns the budget that it used too.
    pub fn new(level: Level, tile: Coord, areas: Vec<(u32, Zone)>) -> Result<(Self, u32)> {
        let settings = level.settings;
        let faces = Faces::gather(settings, level.scene, level.moving, tile)?;
        let border = i32::from(settings.border);
        let column = WorldBox {
            min: raised(settings.corner(tile, [-border; 2]), faces.base),
            max: raised(settings.corner(tile.map(|at| at + 1), [border; 2]), faces.base + f64::from(faces.span)),
        };
        let home = settings.home_space();
        let bounds = settings.bounds().filter(|bounds| !bounds.contains(&home.box_to_world(&column))).map(|bounds| {
            let [x, y, z] = DVec3::AXES.map(|axis| home.vector_to_mesh(axis));
            let (centre, half) = (home.to_mesh(bounds.min.midpoint(bounds.max)), 0.5 * (bounds.max - bounds.min));
            Zone { centre, axes: DMat3::from_cols(x, y, z), half: half + f64::from(2.0 * settings.cell_height) }
        });
        let zones = areas.iter().copied().chain(bounds.map(|bounds| (0, bounds)));
        let source = zones.fold(faces.digest, |digest, (key, Zone { centre, axes, half })| {
            let vectors = [centre - column.min, half, axes.x_axis, axes.y_axis, DVec3::splat(key.into())];
            let bytes: Vec<u8> =
                vectors.iter().flat_map(DVec3::to_array).flat_map(|it| (it + 0.0).to_le_bytes()).collect();
            xxh3_64_with_seed(&bytes, digest)
        });
        let work = 2 + faces.triangles.len() as u32 / 4;
        Ok((Self { tile, source, base: faces.base, areas, bounds, stage: Stage::Gathered(faces) }, work))
    }

    pub fn take_ground(&mut self) -> Option<Ground> {
        if let Stage::Done(ground) = &mut self.stage { Some(std::mem::take(ground)) } else { None }
    }

    /// Takes one step, and returns the budget that it used. After an error the tile is done, and empty.
    pub fn advance(&mut self, level: Level, budget: u32, scratch: &mut Scratch) -> Result<u32> {
        let (settings, source) = (level.settings, self.source);
        let cells = |field: &CompactHeightfield| field.cells.len().max(field.spans.len()) as u32 / PASSED_IN_UNIT;
        let work;
        (self.stage, work) =
            match std::mem::replace(&mut self.stage, Stage::Done(Ground { source, ..Ground::default() })) {
                Stage::Done(ground) => (Stage::Done(ground), 1),
                Stage::Gathered(faces) if faces.triangles.is_empty() => return Ok(1),
                Stage::Gathered(faces) => {
                    let field = self.lay_out(settings, &faces)?;
                    (Stage::Sampling(faces, 0, field), 5)
                }
                Stage::Sampling(faces, mut next, mut field) => {
                    let work = self.sample(settings, &faces, &mut next, &mut field, budget)?;
                    (
                        if next < faces.triangles.len() {
                            Stage::Sampling(faces, next, field)
                        } else {
                            Stage::Sampled(field)
                        },
                        work,
                    )
                }
                Stage::Sampled(mut field) => {
                    let (height, climb) = in_cells(settings, field.cell_height);
                    field.filter_walkable_low_height_spans(height);
                    let field =
                        field.into_compact(height, climb).map_err(|_| self.refusal(level, "more than 62 floors"))?;
                    let work = 2 * cells(&field);
                    (Stage::Joined(field), work)
                }
                Stage::Joined(mut field) => {
                    let (erosion, work) = (Erosion::new(&mut field, settings), cells(&field) / 2);
                    (Stage::Eroding(field, erosion), work)
                }
                Stage::Eroding(mut field, mut erosion) => {
                    let (cell_height, mut stand_in) =
                        (field.cell_height, level.stand_in(&settings.capsule, DVec3::ZERO));
                    let (is_done, trials) = erosion.advance(&mut field, budget, |span, floor| {
                        level.fits(&mut stand_in, self.place(settings, span, floor, cell_height), scratch)
                    });
                    (if is_done { Stage::Eroded(field) } else { Stage::Eroding(field, erosion) }, 1 + trials)
                }
                Stage::Eroded(mut field) => {
                    self.mark_areas(level, &mut field)?;
                    let regions = partition(&mut field, settings.border);
                    let work = cells(&field);
                    (
                        Stage::Parted(field, regions.ok_or_else(|| self.refusal(level, "too many separate pieces"))?),
                        work,
                    )
                }
                Stage::Parted(field, regions) => {
                    let keys: Vec<u32> = [0].into_iter().chain(self.areas.iter().map(|area| area.0)).collect();
                    let ground =
                        Ground::trace(&field, &regions, &keys).filter(|it| it.outlines.len() < u16::MAX.into());
                    let ground =
                        ground.ok_or_else(|| self.refusal(level, "ground that is too intricate to outline"))?;
                    let mut ground = Ground { source, base: self.base - f64::from(0.5 * field.cell_height), ..ground };
                    self.drop_buried(level, &mut ground, scratch);
                    let work = cells(&field) + 2 * ground.outlines.len() as u32;
                    (Stage::Done(ground), work)
                }
            };
        Ok(work)
    }

    fn lay_out(&mut self, settings: &Settings, faces: &Faces) -> Result<Heightfield> {
        let cell_height = max(settings.cell_height, (faces.span + 2.0 * settings.desc.height) / MOST_LEVELS);
        let cells = settings.desc.tile_cells + 2 * u32::from(settings.border);
        room::ask("a tile's cells", (cells * cells) as usize, 256)?;
        // Tops are rounded up, so with half a cell taken off they go to the nearest.
        let bottom = -1.5 * cell_height;
        self.base += f64::from(bottom);
        // Across the map it is sampled in whole cells. In metres, rounding loses a wall that lies between two cells.
        let side = cells as f32;
        let aabb =
            Aabb3d { min: Vec3::Y * bottom, max: Vec3::new(side, faces.span + 2.0 * settings.desc.height, side) };
        let field = HeightfieldBuilder { aabb, cell_size: 1.0, cell_height }.build();
        field.map_err(|error| Error::Limit(error.to_string()))
    }

    fn sample(
        &self,
        settings: &Settings,
        faces: &Faces,
        next: &mut usize,
        field: &mut Heightfield,
        budget: u32,
    ) -> Result<u32> {
        let (climb, mut work) = (in_cells(settings, field.cell_height).1, 0.0);
        let cell = Vec3::new(settings.cell as f32, 1.0, settings.cell as f32);
        let steppable = faces.triangles.partition_point(|(_, kind)| *kind != Kind::Barred);
        while let Some(&(corners, kind)) = faces.triangles.get(*next).filter(|_| work < budget as f32) {
            let area = if kind == Kind::Floor { PLAIN } else { AreaType::NOT_WALKABLE };
            // What is barred must end up on top of any floor that it is level with.
            let (lift, merged) = if kind == Kind::Barred { (field.cell_height, 0) } else { (0.0, climb) };
            let corners = corners.map(|corner| corner / cell + Vec3::Y * lift);
            field
                .rasterize_triangle(corners.map(Vec3A::from), area, merged)
                .map_err(|error| Error::Limit(error.to_string()))?;
            let [u, v] = [corners[1], corners[2]].map(|corner| crate::math::level(corner - corners[0]));
            work += (2.0 + 0.5 * u.perp_dot(v).abs() + u.length() + v.length()) / SAMPLED_IN_UNIT;
            *next += 1;
            if *next == steppable {
                field.filter_low_hanging_walkable_obstacles(climb);
            }
        }
        Ok(1 + work as u32)
    }

    /// The middle of a column at the height of a floor, in the mesh's space.
    fn place(&self, settings: &Settings, span: Span, floor: i32, cell_height: f32) -> DVec3 {
        let corner = settings.corner(self.tile, [span.x, span.z].map(|at| i32::from(at) - i32::from(settings.border)));
        raised(corner + 0.5 * settings.cell, self.base + (f64::from(floor) - 0.5) * f64::from(cell_height))
    }

    fn mark_areas(&self, level: Level, field: &mut CompactHeightfield) -> Result<()> {
        if self.areas.len() > usize::from(u8::MAX - PLAIN.0) {
            return Err(self.refusal(level, "more than 254 areas"));
        } else if self.areas.is_empty() && self.bounds.is_none() {
            return Ok(());
        }
        let marks: Vec<_> = Span::all(field).filter(|span| field.areas[span.index].is_walkable()).collect();
        for span in marks {
            let place = self.place(level.settings, span, span.floor(field), field.cell_height);
            field.areas[span.index] = match self.areas.iter().rposition(|(_, zone)| zone.holds(place)) {
                _ if self.bounds.is_some_and(|bounds| !bounds.holds(place)) => AreaType::NOT_WALKABLE,
                Some(area) => AreaType(PLAIN.0 + 1 + area as u8),
                None => PLAIN,
            };
        }
        Ok(())
    }

    /// Sampling sees only faces, so it finds ground inside large solids too.
    fn drop_buried(&self, level: Level, ground: &mut Ground, scratch: &mut Scratch) {
        let (settings, mut outlines, mut cache) =
            (level.settings, std::mem::take(&mut ground.outlines), Cache::default());
        outlines.retain(|outline| {
            let middle = ground.height(outline, outline.centre()) + 0.5 * settings.height();
            let place = raised(settings.corner(self.tile, [0, 0]) + outline.centre() * settings.cell, middle);
            !level.is_in_solid(place, &mut cache, scratch)
        });
        ground.outlines = outlines;
    }

    #[cold]
    fn refusal(&self, level: Level, what: &str) -> Error {
        let at = level.space.to_world(raised(level.settings.corner(self.tile, [0, 0]), self.base)).round().to_array();
        Error::Limit(format!("the navigation mesh's tile at {at:?} has {what}, and was left empty"))
    }
}

/// The headroom that the body needs, and the most that it climbs.
fn in_cells(settings: &Settings, cell_height: f32) -> (u16, u16) {
    let height = (settings.desc.height + 2.0 * settings.desc.skin) / cell_height;
    ((height as u16).clamp(1, u8::MAX.into()), (settings.climb / cell_height + 0.01) as u16)
}
