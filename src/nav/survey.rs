//! Which colliders a graph depends on, where they have changed, and which cells they reach.

use super::cells::{Cell, CellRange, SIDE};
use super::graph::{Settings, SurfaceGraph};
use crate::crawl::{sight_of, word};
use crate::geometry::{Form, Placement, Primitive, Surface};
use crate::math::{Aabb, Boxes, Frame, WorldBox, lanes_in};
use crate::record::*;
use crate::scene::{Placed, RigidPose, Scene};
use std::collections::BTreeSet;
use xxhash_rust::xxh3::Xxh3Default;

/// One flat surface through each of more cells than this would pass the limit on points.
const MOST_CELLS: usize = LIMITS.graph_points as usize / (SIDE * SIDE) as usize;

/// All of a collider that matters to a graph. Its shape never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Known {
    key: u64,
    id: u64,
    pose: RigidPose,
    scale: Vec3,
    sidedness: u32,
    crawlable: bool,
    bounds: WorldBox,
}

impl Settings {
    fn blocked_by(&self, placed: &Placed) -> bool {
        placed.blocks(self.desc.mask) && !placed.is_mover()
    }

    pub(super) fn crawls_on(&self, placed: &Placed) -> bool {
        self.blocked_by(placed) && placed.desc.layers & self.desc.crawl_mask != 0
    }

    /// In key order.
    fn colliders<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = &'a Placed> {
        let relevant = self.bounds.grown((self.desc.launch_range + 4.0 * self.link_radius).into());
        all(scene).filter(move |placed| self.blocked_by(placed) && placed.bounds.overlaps(&relevant))
    }

    pub(super) fn survey<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Known> {
        self.colliders(scene).map(|placed| Known {
            key: placed.desc.key,
            id: placed.id,
            pose: placed.pose(),
            scale: placed.desc.scale,
            sidedness: placed.desc.flags & (COLLIDER_ONE_SIDED | COLLIDER_ONE_WAY),
            crawlable: self.crawls_on(placed),
            bounds: placed.bounds,
        })
    }

    /// The same for the same geometry in any world, whatever the keys and the order of creation.
    pub(super) fn fingerprint(&self, scene: &Scene) -> u64 {
        let one = |(placed, known): (&Placed, Known)| {
            let mut digest = Xxh3Default::new();
            let mut add =
                |numbers: &[f64]| numbers.iter().for_each(|&number| digest.update(&word(number).to_le_bytes()));
            add(&known.pose.position.to_array());
            add(&known.pose.rotation.as_dquat().to_array());
            add(&known.scale.glam().as_dvec3().to_array());
            add(&[known.sidedness.into(), known.crawlable.into()]);
            describe(&placed.shape.0, &mut add);
            digest.digest()
        };
        self.colliders(scene).zip(self.survey(scene)).map(one).fold(0, u64::wrapping_add)
    }
}

fn all(scene: &Scene) -> impl Iterator<Item = &Placed> {
    scene.colliders.roster().slots().map(|slot| scene.colliders.at(slot))
}

/// The colliders that have been posed, which no graph knows of.
pub(super) fn movers(scene: &Scene) -> Vec<u64> {
    all(scene).filter(|placed| placed.is_mover()).map(|placed| placed.id).collect()
}

fn describe(form: &Form, add: &mut impl FnMut(&[f64])) {
    let surface = match form {
        Form::Surface(surface) => surface,
        Form::Primitive(primitive) => {
            let numbers = match *primitive {
                Primitive::Cuboid { half } => [1.0, half.x, half.y, half.z],
                Primitive::Sphere { radius } => [2.0, radius, 0.0, 0.0],
                Primitive::Capsule { radius, half_height } => [3.0, radius, half_height, 0.0],
                Primitive::Cylinder { radius, half_height } => [4.0, radius, half_height, 0.0],
                Primitive::Plane => [5.0, 0.0, 0.0, 0.0],
            };
            return add(&numbers.map(f64::from));
        }
    };
    add(&[if matches!(**surface, Surface::Hull(_)) { 6.0 } else { 7.0 }]);
    let everything = Boxes::splat(Aabb::around(glam::Vec3::ZERO, glam::Vec3::splat(2.0 * LIMITS.length)));
    surface.groups_where(
        |boxes| boxes.overlapping(&everything),
        |group, lanes| {
            surface.leaves(group, lanes, |leaf| {
                let corners = lanes_in(leaf.filled().to_bitmask()).flat_map(|lane| leaf.corners_of(lane));
                corners.for_each(|corner| add(&corner.as_dvec3().to_array()));
            });
        },
    );
}

impl SurfaceGraph {
    /// Whether it matches the colliders.
    pub fn is_current(&self, scene: &Scene) -> bool {
        self.job.is_none() && self.pending.0.is_empty() && self.settings.survey(scene).eq(self.known.iter().copied())
    }

    /// The bounds of each collider that has come, gone or changed since it last looked.
    pub(super) fn changes(&self, now: &[Known]) -> Vec<WorldBox> {
        let missing = |these: &[Known], those: &[Known]| -> Vec<WorldBox> {
            let is_there = |this: &Known| {
                those.binary_search_by_key(&this.key, |that| that.key).is_ok_and(|index| those[index] == *this)
            };
            // A crawler that only sees a one-way collider takes other steps, which round differently.
            let sway = |this: &Known| {
                if this.sidedness & COLLIDER_ONE_WAY != 0 { sight_of(self.settings.radius) } else { 0.0 }
            };
            these.iter().filter(|this| !is_there(this)).map(|this| this.bounds.grown(sway(this).into())).collect()
        };
        [missing(&self.known, now), missing(now, &self.known)].concat()
    }

    /// Adds the cells in `region` that have points, or a surface that may give them some.
    pub(super) fn find_cells(&self, scene: &Scene, region: &WorldBox, cells: &mut BTreeSet<Cell>) -> Result<()> {
        let Settings { grid, bounds, radius, desc, .. } = self.settings;
        let crawlable = self.known.iter().filter(|known| known.crawlable).map(|known| known.bounds);
        let extent = crawlable.fold(WorldBox::EMPTY, WorldBox::union).grown(radius.into());
        if extent == WorldBox::EVERYTHING && bounds == WorldBox::EVERYTHING {
            let why = "a crawlable plane is endless; the graph needs bounds_min and bounds_max";
            return Err(Error::InvalidArgument(why.into()));
        }
        cells.extend(grid.covering(region).among(&self.cells));
        let (min, max) = (region.min.max(extent.min).max(bounds.min), region.max.min(extent.max).min(bounds.max));
        let (mut ranges, mut found) = (vec![grid.covering(&WorldBox { min, max })], Vec::new());
        while let Some(range) = ranges.pop().filter(|range| !range.is_empty()) {
            let region = grid.bounds(range).grown(radius.into());
            scene.colliders.near(&region, |placed| self.settings.crawls_on(placed), &mut found);
            if !found.iter().any(|&(_, slot)| has_surface_in(scene.colliders.at(slot), &region)) {
                continue;
            }
            match CellRange::halves(range) {
                Some(halves) => ranges.extend(halves),
                None => cells.extend(range.each()),
            }
            if cells.len() > MOST_CELLS {
                return Err(Error::Limit(format!(
                    "the surfaces need more than the limit of {} graph points; widen the spacing of {} or set bounds",
                    LIMITS.graph_points, desc.spacing
                )));
            }
        }
        let points = cells.len() * (SIDE * SIDE) as usize;
        check::memory(format_args!("about {points} graph points"), points, self.settings.bytes_in_point())
    }
}

/// It may say yes wrongly.
fn has_surface_in(placed: &Placed, region: &WorldBox) -> bool {
    let placement = Placement::new(&placed.transform, &Frame::new(region.min.midpoint(region.max), glam::Vec3::Y));
    let half = ((region.max - region.min) * 0.5001).as_vec3();
    match &placed.shape.0 {
        Form::Primitive(primitive) => {
            placement.solid(*primitive).closest(glam::Vec3::ZERO, 0.0).distance.abs() <= half.length()
        }
        Form::Surface(surface) => {
            let within = Boxes::splat(placement.box_in_shape(Aabb::around(glam::Vec3::ZERO, half)));
            let any = std::cell::Cell::new(false);
            surface.groups_where(|boxes| if any.get() { 0 } else { boxes.overlapping(&within) }, |_, _| any.set(true));
            any.get()
        }
    }
}
