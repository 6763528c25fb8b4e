//! Which colliders a graph depends on, and where they have changed.

use super::settings::{PADDED_HALF, Settings};
use crate::collide::sphere::{sight_of, word};
use crate::geometry::{Form, Placement, Primitive, Surface};
use crate::math::{Aabb, Boxes, Frame, WorldBox};
use crate::record::*;
use crate::scene::{Placed, RigidPose, Scene};
use xxhash_rust::xxh3::Xxh3Default;

/// What a graph remembers of a collider, to notice a change. The shape is left out, since it never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ColliderStamp {
    key: u64,
    id: u64,
    pose: RigidPose,
    scale: Vec3,
    sidedness: u32,
    pub crawlable: bool,
    pub bounds: WorldBox,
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

    pub(super) fn stamps<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = ColliderStamp> {
        self.colliders(scene).map(|placed| ColliderStamp {
            key: placed.desc.key,
            id: placed.id,
            pose: placed.pose(),
            scale: placed.desc.scale,
            sidedness: placed.desc.flags & (COLLIDER_ONE_SIDED | COLLIDER_ONE_WAY),
            crawlable: self.crawls_on(placed),
            bounds: placed.bounds,
        })
    }

    /// The bounds of each collider that has come, gone or changed between two lists of stamps.
    pub(super) fn changes(&self, before: &[ColliderStamp], now: &[ColliderStamp]) -> Vec<WorldBox> {
        let missing = |these: &[ColliderStamp], those: &[ColliderStamp]| -> Vec<WorldBox> {
            let is_there = |this: &ColliderStamp| {
                those.binary_search_by_key(&this.key, |that| that.key).is_ok_and(|index| those[index] == *this)
            };
            // A one-way collider changes a crawler's steps, and so their rounding, from as far as the crawler looks.
            let influence =
                |this: &ColliderStamp| if this.sidedness & COLLIDER_ONE_WAY != 0 { sight_of(self.radius) } else { 0.0 };
            these.iter().filter(|this| !is_there(this)).map(|this| this.bounds.grown(influence(this).into())).collect()
        };
        [missing(before, now), missing(now, before)].concat()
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
        self.colliders(scene).zip(self.stamps(scene)).map(one).fold(0, u64::wrapping_add)
    }
}

fn all(scene: &Scene) -> impl Iterator<Item = &Placed> {
    scene.colliders.roster().slots().map(|slot| scene.colliders.at(slot))
}

/// The colliders that have been posed, which no graph knows of.
pub(super) fn movers(scene: &Scene) -> Vec<u64> {
    all(scene).filter(|placed| placed.is_mover()).map(|placed| placed.id).collect()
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
