//! What baking makes of one tile: convex polygons, and the ground's heights under them. It is in cells from the
//! tile's corner, so tiles that are alike share one.

use super::regions::Run;
use arrayvec::ArrayVec;
use glam::{DVec2, IVec2};
use rerecast::{BuildContoursFlags, CompactHeightfield, PolygonNavmesh, RegionVertexId};

pub(super) const MOST_CORNERS: usize = 8;
/// Cells between the samples of a relief.
pub(super) const SAMPLE_SPACING: u8 = 4;
/// Cells by which an outline may stray from the sampled one. Simplifying can make a thin region's outline cross itself,
/// and then the next is tried. The last follows the cells, and cannot.
const OUTLINE_ERRORS: [f32; 3] = [0.95, 0.5, 0.0];

#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    /// The digest of all that it was baked from.
    pub source: u64,
    /// Metres: the height from which reliefs count, and their unit.
    pub base: f64,
    pub cell_height: f32,
    pub outlines: Vec<Outline>,
    pub reliefs: Vec<Relief>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    /// Convex, with the inside to the left of each side.
    pub corners: ArrayVec<(u8, u8), MOST_CORNERS>,
    pub relief: u16,
    /// The key of its area, or 0.
    pub area: u32,
}

/// The heights of one region, on a grid over its box. A flat one has one sample.
#[derive(Clone, Debug, Default)]
pub(super) struct Relief {
    pub origin: (u8, u8),
    pub columns: u8,
    pub heights: Vec<u16>,
}

impl Outline {
    pub fn sides(&self) -> impl Iterator<Item = [IVec2; 2]> + Clone {
        let corners = self.corners.iter().map(|&(x, z)| IVec2::new(x.into(), z.into()));
        corners.clone().zip(corners.cycle().skip(1)).map(<[IVec2; 2]>::from)
    }

    pub fn doubled_area(&self) -> i32 {
        self.sides().map(|[from, to]| from.perp_dot(to)).sum()
    }

    pub fn is_convex(&self) -> bool {
        let has_all_on_left = |[from, to]: [IVec2; 2]| self.sides().all(|[at, _]| (to - from).perp_dot(at - from) >= 0);
        self.sides().all(has_all_on_left)
    }

    /// In cells.
    pub fn centre(&self) -> DVec2 {
        self.sides().map(|[corner, _]| corner.as_dvec2()).sum::<DVec2>() / self.corners.len() as f64
    }
}

impl Relief {
    fn new(runs: &[Run], field: &CompactHeightfield) -> Self {
        let left = runs.iter().map(|run| run.first_x).min().unwrap_or_default();
        let right = runs.iter().map(|run| usize::from(run.first_x) + run.spans.len()).max().unwrap_or_default();
        let spacing = usize::from(SAMPLE_SPACING);
        let (columns, rows) = ((right - usize::from(left)).div_ceil(spacing) + 1, runs.len().div_ceil(spacing) + 1);
        // A sample that is outside the region takes the height of the nearest cell.
        let sample = |index: usize| {
            let (x, row) = (usize::from(left) + index % columns * spacing, index / columns * spacing);
            let nearest_in = |(at, run): (usize, &Run)| {
                let along = x.saturating_sub(run.first_x.into()).min(run.spans.len() - 1);
                ((usize::from(run.first_x) + along).abs_diff(x).pow(2) + at.abs_diff(row).pow(2), run.spans[along])
            };
            let inside = runs.get(row).map(|run| nearest_in((row, run))).filter(|&(off, _)| off == 0);
            inside.or_else(|| runs.iter().enumerate().map(nearest_in).min()).map_or(0, |(_, span)| field.spans[span].y)
        };
        let heights: Vec<u16> = (0..columns * rows).map(sample).collect();
        if heights.iter().all(|&height| height == heights[0]) {
            return Self { origin: (0, 0), columns: 1, heights: vec![heights[0]] };
        }
        let origin = [left, runs[0].z].map(|at| (at - field.border_size) as u8).into();
        Self { origin, columns: columns as u8, heights }
    }
}

impl Ground {
    /// Traces the regions. `areas` holds the key for each area type from 1 on. `None` if no outlines could be had.
    pub fn trace(field: &CompactHeightfield, regions: &[Vec<Run>], areas: &[u32]) -> Option<Self> {
        let outlines = OUTLINE_ERRORS.into_iter().find_map(|error| {
            let mut contours = field.build_contours(error, 0, BuildContoursFlags::TESSELLATE_AREA_EDGES);
            // Each polygon is to stay in its region, whose heights it takes.
            let corners = contours.contours.iter_mut().flat_map(|contour| &mut contour.vertices);
            corners.for_each(|(_, flags)| *flags &= !RegionVertexId::BORDER_VERTEX.bits());
            let mesh = contours.into_polygon_mesh(MOST_CORNERS as u16).ok()?;
            let outlines: Vec<Outline> = outlines(&mesh, areas).collect();
            let is_sound = |outline: &Outline| outline.doubled_area() >= 0 && outline.is_convex();
            outlines.iter().all(is_sound).then_some(outlines)
        })?;
        // A region of one cell gets no contour, though it may be all that joins two others.
        let specks = regions.iter().zip(0..).filter_map(|(runs, relief)| {
            let [Run { z, first_x, spans }] = &runs[..] else { return None };
            let ([x, z], &[span]) = ([first_x, z].map(|at| (at - field.border_size) as u8), &spans[..]) else {
                return None;
            };
            let corners = [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)].into_iter().collect();
            Some(Outline { corners, relief, area: areas[usize::from(field.areas[span].0) - 1] })
        });
        Some(Self {
            cell_height: field.cell_height,
            outlines: outlines.into_iter().filter(|outline| outline.doubled_area() > 0).chain(specks).collect(),
            reliefs: regions.iter().map(|runs| Relief::new(runs, field)).collect(),
            ..Self::default()
        })
    }

    /// Metres, at a place in cells.
    #[inline]
    pub fn height(&self, outline: &Outline, at: DVec2) -> f64 {
        let Relief { origin, columns, heights } = &self.reliefs[usize::from(outline.relief)];
        let cells = if let [level] = heights[..] {
            f64::from(level)
        } else {
            let columns = usize::from(*columns);
            let last = DVec2::new((columns - 1) as f64, (heights.len() / columns - 1) as f64);
            // A sample is of the cell whose corner it is at, and so of that cell's middle.
            let at = (at - DVec2::new(origin.0.into(), origin.1.into()) - 0.5) / f64::from(SAMPLE_SPACING);
            let at = at.clamp(DVec2::ZERO, last);
            let first = at.min(last - 1.0).as_uvec2();
            let (share, index) = (at - first.as_dvec2(), first.y as usize * columns + first.x as usize);
            let along = |index: usize| {
                let (from, to) = (f64::from(heights[index]), f64::from(heights[index + 1]));
                from + (to - from) * share.x
            };
            along(index) + (along(index + columns) - along(index)) * share.y
        };
        self.base + cells * f64::from(self.cell_height)
    }
}

fn outlines(mesh: &PolygonNavmesh, areas: &[u32]) -> impl Iterator<Item = Outline> {
    mesh.polygons().zip(mesh.regions.iter().zip(&mesh.areas)).map(|(corners, (region, area))| {
        let corners = corners.map(|index| mesh.vertices[usize::from(index)]).map(|at| (at.x as u8, at.z as u8));
        let mut corners: ArrayVec<_, MOST_CORNERS> = corners.collect();
        corners.reverse();
        Outline { corners, relief: region.bits() - 1, area: areas[usize::from(area.0) - 1] }
    })
}
