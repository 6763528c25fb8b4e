//! Which colliders a graph depends on, and what it knows of each.

use super::settings::{PADDED_HALF, Settings};
use crate::collide::sphere::{sight_of, word};
use crate::geometry::{Form, Placement, Primitive, Surface};
use crate::math::{Aabb, Boxes, Frame, WorldBox};
use crate::record::*;
use crate::scene::{Placed, RigidPose, Scene};
use xxhash_rust::xxh3::Xxh3Default;

/// What a graph remembers of a collider, to notice a change. Of a shape, only a heightfield's heights ever do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ColliderStamp {
    pub key: u64,
    id: u64,
    pose: RigidPose,
    scale: Vec3,
    sidedness: u32,
    crawlable: bool,
    heights: Option<u64>,
    bounds: WorldBox,
}

impl Settings {
    fn blocked_by(&self, placed: &Placed) -> bool {
        placed.blocks(self.desc.mask) && !placed.is_mover()
    }

    pub(super) fn crawls_on(&self, placed: &Placed) -> bool {
        self.blocked_by(placed) && placed.desc.layers & self.desc.crawl_mask != 0
    }

    /// `None` if the graph does not depend on it.
    pub(super) fn stamp(&self, placed: &Placed) -> Option<ColliderStamp> {
        let relevant = self.bounds.grown((self.desc.launch_range + 4.0 * self.link_radius).into());
        (self.blocked_by(placed) && placed.bounds.overlaps(&relevant)).then(|| ColliderStamp {
            key: placed.desc.key,
            id: placed.id,
            pose: placed.pose(),
            scale: placed.desc.scale,
            sidedness: placed.desc.flags & (COLLIDER_ONE_SIDED | COLLIDER_ONE_WAY),
            crawlable: self.crawls_on(placed),
            heights: placed.heights_digest(&relevant),
            bounds: placed.bounds,
        })
    }

    /// In key order.
    pub(super) fn stamps<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = (&'a Placed, ColliderStamp)> {
        all(scene).filter_map(|placed| Some((placed, self.stamp(placed)?)))
    }

    /// Where a collider's coming or going matters. A one-way collider changes a crawler's steps, and so their rounding,
    /// from as far as the crawler looks.
    pub(super) fn influence(&self, stamp: &ColliderStamp) -> WorldBox {
        stamp.bounds.grown(if stamp.sidedness & COLLIDER_ONE_WAY != 0 { sight_of(self.radius).into() } else { 0.0 })
    }

    /// The same for the same geometry in any world, whatever the keys and the order of creation.
    pub(super) fn fingerprint(&self, scene: &Scene) -> u64 {
        let one = |(placed, stamp): (&Placed, ColliderStamp)| {
            let mut digest = Xxh3Default::new();
            let mut add =
                |numbers: &[f64]| numbers.iter().for_each(|&number| digest.update(&word(number).to_le_bytes()));
            add(&stamp.pose.position.to_array());
            add(&stamp.pose.rotation.as_dquat().to_array());
            add(&stamp.scale.glam().as_dvec3().to_array());
            add(&[stamp.sidedness.into(), stamp.crawlable.into()]);
            describe(&placed.shape.0, &mut add);
            digest.digest()
        };
        self.stamps(scene).map(one).fold(0, u64::wrapping_add)
    }
}

/// In key order.
pub(super) fn all(scene: &Scene) -> impl Iterator<Item = &Placed> {
    scene.colliders.roster().slots().map(|slot| scene.colliders.at(slot))
}

/// Passes on the numbers that define a shape.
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
    surface.leaves_in(surface.bounds(), |leaf| {
        leaf.lanes().flat_map(|lane| leaf.corners_of(lane)).for_each(|corner| add(&corner.as_dvec3().to_array()));
    });
}

/// Whether any of the collider's surface is in the region. It errs towards yes.
pub(super) fn has_surface_in(placed: &Placed, region: &WorldBox) -> bool {
    let placement = Placement::new(&placed.transform, &Frame::new(region.min.midpoint(region.max), glam::Vec3::Y));
    let half = ((region.max - region.min) * PADDED_HALF).as_vec3();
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
