//! A graph's settings, and the lengths that follow from them.

use super::cells::{Grid, SIDE};
use crate::math::WorldBox;
use crate::record::GraphDesc;
use glam::Vec3;

/// Metres added to a region that is tested for overlap, so that rounding cannot hide a change at its very edge.
pub(super) const MARGIN: f32 = 0.01;
/// Half, and a little more than rounding could take from it: the share of a box's size that is sure to cover it.
pub(super) const PADDED_HALF: f64 = 0.5001;

/// Lengths are in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub desc: GraphDesc,
    /// The side of one-way colliders that blocks.
    pub(super) up: Vec3,
    /// The crawler's, with its skin.
    pub(super) radius: f32,
    /// The longest crawl link, in a straight line.
    pub link_radius: f32,
    /// How far from the straight line between its ends a crawl may go.
    pub stray: f32,
    /// How far from where a launch's ray lands its point may be.
    pub(super) snap: f32,
    pub(super) grid: Grid,
    pub(super) bounds: WorldBox,
}

impl Settings {
    pub(super) fn new(desc: GraphDesc, up: Vec3) -> Self {
        let (radius, link_radius) = (desc.radius + desc.skin, desc.link_spacings * desc.spacing);
        let given = WorldBox { min: desc.bounds_min.glam(), max: desc.bounds_max.glam() };
        Self {
            desc,
            up,
            radius,
            link_radius,
            stray: 0.5 * link_radius + radius,
            snap: 0.75 * desc.spacing,
            grid: Grid { size: f64::from(desc.spacing) * f64::from(SIDE) },
            bounds: if given.min == given.max { WorldBox::EVERYTHING } else { given },
        }
    }

    /// The memory that a point and its links take at the peak of a build.
    pub(super) fn bytes_in_point(&self) -> usize {
        let neighbours = (4.0 * self.desc.link_spacings * self.desc.link_spacings) as usize;
        448 + 48 * neighbours + 80 * self.desc.launch_directions as usize
    }

    /// How far outside its cell a point may be, after it has been pushed clear of other surfaces.
    pub(super) fn nudge(&self) -> f32 {
        1.2 * self.radius
    }
}
