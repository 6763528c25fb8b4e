//! Shrinking the sampled ground to where the body fits.
//!
//! Cells say only roughly where a wall is. So those that are surely too near are dropped, and the next ones are tried
//! with the real body against the real colliders. A door then needs little more room than the character does.

use super::settings::{Settings, step_of};
use crate::geometry::{Capsule, Contact};
use crate::math::{Aabb, Frame, max};
use crate::scene::{Cache, Filter, Ignored, Probe, Scene, Workspace};
use glam::{DVec3, Vec3};
use rerecast::{AreaType, CompactHeightfield};

/// The share of a cell that is kept clear round the body, for what lies between the centres of two cells.
const BETWEEN_CENTRES: f32 = 0.1;

/// A walkable top in one column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub x: u16,
    pub z: u16,
    pub index: usize,
}

pub(super) const WEST: u8 = 0;
pub(super) const SOUTH: u8 = 3;

impl Span {
    /// Row by row.
    pub fn all(field: &CompactHeightfield) -> impl Iterator<Item = Self> + use<'_> {
        let columns = (0..field.height).flat_map(|z| (0..field.width).map(move |x| (x, z)));
        columns.flat_map(|(x, z)| field.cell_at(x, z).index_range().map(move |index| Self { x, z, index }))
    }

    /// The one that can be walked to in one of the four directions.
    #[inline(always)]
    pub fn next(self, field: &CompactHeightfield, direction: u8) -> Option<Self> {
        let layer = field.spans[self.index].con(direction)?;
        let (x, z, index) = field.con_indices(self.x.into(), self.z.into(), direction, layer);
        Some(Self { x: x as u16, z: z as u16, index })
    }

    #[inline(always)]
    pub fn floor(self, field: &CompactHeightfield) -> i32 {
        field.spans[self.index].y.into()
    }
}

/// Tries the body in places.
#[derive(Debug, Default)]
pub(super) struct Fitter {
    cache: Cache,
    workspace: Workspace,
}

impl Fitter {
    /// Whether nothing that is higher than a step is in the body with its feet here, in the world.
    pub fn fits(&mut self, settings: &Settings, level: (&Scene, &Ignored), feet: DVec3, up: Vec3) -> bool {
        let (desc, step) = (&settings.desc, step_of(&settings.rules) + settings.cell_height);
        let radius = settings.radius as f32 + BETWEEN_CENTRES * settings.cell as f32;
        // It is at its widest from just above a step.
        let centre = max(step + settings.cell_height, desc.radius);
        let capsule = Capsule { radius, length: max(0.0, desc.height - radius - centre) };
        let mut fits = true;
        self.touching(settings, level, Frame::new(feet + (up * centre).as_dvec3(), up), capsule, |contact| {
            let (height, is_ground) = (centre + contact.point.y, contact.normal.y >= settings.rules.least_ground_y);
            fits &= height <= step || height >= desc.height || is_ground;
        });
        fits
    }

    pub fn is_in_solid(&mut self, settings: &Settings, level: (&Scene, &Ignored), point: DVec3) -> bool {
        let (ball, mut is_inside) = (Capsule { radius: settings.desc.skin, length: 0.0 }, false);
        self.touching(settings, level, Frame::new(point, Vec3::Y), ball, |contact| {
            is_inside |= contact.gap(Vec3::ZERO) < -2.0 * ball.radius;
        });
        is_inside
    }

    fn touching(
        &mut self,
        settings: &Settings,
        (scene, moving): (&Scene, &Ignored),
        frame: Frame,
        capsule: Capsule,
        visit: impl FnMut(Contact),
    ) {
        let filter = Filter::new(0, settings.desc.mask, moving, settings.desc.skin);
        let mut probe = Probe::new(scene, filter, frame, &mut self.cache, self.workspace.for_capsule(capsule), None);
        probe.begin(Aabb::around(Vec3::ZERO, Vec3::ZERO));
        probe.touching(Vec3::ZERO, 0.0, visit);
    }
}

/// Drops the ground from its edges inwards, a layer of cells at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Erosion {
    /// Each with its layer.
    queue: Vec<(Span, u16)>,
    next: usize,
    queued: Vec<bool>,
}

impl Erosion {
    pub fn new(field: &CompactHeightfield, settings: &Settings) -> Self {
        // Two risers in a row with no tread between them are one wall.
        let steepest = max(settings.climb, 2.0 * settings.cell as f32 * settings.rules.steepest_gradient);
        let steepest = (steepest / field.cell_height) as i32 + 2;
        let is_edge = |span: &Span| {
            [(0, 2), (1, 3)].into_iter().any(|(back, on)| {
                let inner = |way| span.next(field, way).map(|next| next.floor(field));
                inner(back).zip(inner(on)).is_none_or(|(back, on)| (on - back).abs() > steepest)
            })
        };
        let is_inner = |span: &Span| (1..field.width - 1).contains(&span.x) && (1..field.height - 1).contains(&span.z);
        let queue: Vec<_> = Span::all(field).filter(is_inner).filter(is_edge).map(|span| (span, 0)).collect();
        let mut queued = vec![false; field.spans.len()];
        queue.iter().for_each(|(span, _)| queued[span.index] = true);
        Self { queue, next: 0, queued }
    }

    /// Goes on until it has tried the body `trials` times. Returns whether it has finished, and how often it did.
    /// `fits` is given a column and the height of a floor, in cells.
    pub fn advance(
        &mut self,
        field: &mut CompactHeightfield,
        settings: &Settings,
        trials: u32,
        mut fits: impl FnMut(Span, i32) -> bool,
    ) -> (bool, u32) {
        let reach = (settings.radius / settings.cell).round() as u16;
        let (sure, mut made) = (reach.saturating_sub(1).max(2), 0);
        while let Some(&(span, layer)) = self.queue.get(self.next).filter(|_| made < trials) {
            self.next += 1;
            made += u32::from(layer >= sure);
            if layer >= sure && fits(span, highest_floor(field, span, reach)) {
                continue;
            }
            field.areas[span.index] = AreaType::NOT_WALKABLE;
            // Nothing farther may matter, or the tile next door would not agree.
            for next in (0..4).filter_map(|way| span.next(field, way)).filter(|_| layer + 2 < settings.border) {
                if !std::mem::replace(&mut self.queued[next.index], true) {
                    self.queue.push((next, layer + 1));
                }
            }
        }
        (self.next == self.queue.len(), made)
    }
}

/// The highest floor within `reach` cells along either axis. On stairs the body rests on that.
fn highest_floor(field: &CompactHeightfield, span: Span, reach: u16) -> i32 {
    let line = |way| std::iter::successors(Some(span), move |span| span.next(field, way)).take(usize::from(reach) + 1);
    (0..4).flat_map(line).map(|span| span.floor(field)).max().unwrap_or_default()
}
