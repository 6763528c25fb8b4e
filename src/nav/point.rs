//! A graph's point, with the links that leave it.

use crate::collide::sphere::word;
use crate::math::{max, min, prefetch};
use glam::{DVec3, Vec3};

/// The sine of the flattest angle at which a launch leaves or meets a surface. A flatter one would graze it.
pub(super) const MIN_LAUNCH_SINE: f32 = 0.2;
/// In place of a slot: the launch leads to no point.
pub(super) const NOWHERE: u32 = u32::MAX;

/// A crawler's centre, and the normal of what it holds on to.
pub(super) type Spot = (DVec3, Vec3);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Link {
    pub to: u32,
    pub length: f32,
}

pub(super) const NO_LINK: Link = Link { to: NOWHERE, length: 0.0 };

/// The ray along one of a point's launch directions. It is kept even with no link, for rebuilds to check.
#[derive(Clone, Copy, Debug)]
pub(super) struct LaunchRay {
    pub link: Link,
    /// Metres to what it hit, or the launch range.
    pub length: f32,
    /// Its direction in 127ths, which lets a rebuild rule out most rays cheaply.
    packed_direction: [i8; 3],
}

impl LaunchRay {
    /// Whether it may come within `distance` of a place, which is relative to its start.
    #[inline]
    pub fn may_pass(&self, place: Vec3, distance: f32) -> bool {
        let direction = Vec3::from(self.packed_direction.map(f32::from)) * (1.0 / 127.0);
        let along = min(max(place.dot(direction), 0.0), self.length);
        /// Metres off course for each metre of the ray. It is about twice what rounding to 127ths can cause.
        const PACKING_ERROR: f32 = 0.03;
        let distance = distance + PACKING_ERROR * self.length;
        place.distance_squared(direction * along) <= distance * distance
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Point {
    pub position: DVec3,
    pub normal: Vec3,
    /// A hash of those two. It seeds the launch directions and breaks ties, since slots depend on history.
    pub tag: u32,
    /// Every crawl link has a twin of the same length that leads back.
    pub crawls: Vec<Link>,
    pub rays: Box<[LaunchRay]>,
    /// The launch links that end here, each turned round.
    pub arrivals: Vec<Link>,
}

impl Point {
    pub fn new((position, normal): Spot, directions: u32) -> Self {
        // The sign of a zero must not choose its launch directions.
        let (position, normal) = (position + 0.0, normal + 0.0);
        let words = [position.to_array().map(word), normal.to_array().map(word)];
        let bytes = words.map(|words| words.map(u64::to_le_bytes));
        let tag = xxhash_rust::xxh3::xxh3_64(bytes.as_flattened().as_flattened()) as u32;
        let point = Self { position, normal, tag, ..Self::default() };
        let packed_direction =
            |index| (launch_direction(&point, index, directions) * 127.0).to_array().map(|part| part as i8);
        let rays = (0..directions as usize).map(|index| LaunchRay {
            link: NO_LINK,
            length: 0.0,
            packed_direction: packed_direction(index),
        });
        Self { rays: rays.collect(), ..point }
    }

    pub fn spot(&self) -> Spot {
        (self.position, self.normal)
    }

    /// An order that depends only on the points' positions and normals.
    pub fn precedes(&self, other: &Self) -> bool {
        let rank = |point: &Self| (point.position.to_array(), point.normal.to_array());
        self.tag < other.tag || self.tag == other.tag && rank(self) < rank(other)
    }

    /// Starts to load the links that leave it.
    #[inline(always)]
    pub fn prefetch_links(&self) {
        [self.crawls.first(), self.crawls.last()].into_iter().flatten().for_each(prefetch);
        self.prefetch_rays();
    }

    #[inline(always)]
    pub fn prefetch_rays(&self) {
        [self.rays.first(), self.rays.last()].into_iter().flatten().for_each(prefetch);
    }

    pub fn launches(&self) -> impl Iterator<Item = Link> {
        self.rays.iter().map(|ray| ray.link).filter(|link| link.to != NOWHERE)
    }
}

/// One of `count` directions that are spread over the side that a point faces, differently for each point.
pub(super) fn launch_direction(point: &Point, index: usize, count: u32) -> Vec3 {
    const GOLDEN_TURN: f32 = 0.618_034;
    let [shift, twist] = [point.tag >> 16, point.tag & 0xffff].map(|bits| bits as f32 / 65536.0);
    let height = MIN_LAUNCH_SINE + (1.0 - MIN_LAUNCH_SINE) * (index as f32 + shift) / count as f32;
    let (sine, cosine) = libm::sincosf((twist + index as f32 * GOLDEN_TURN) * std::f32::consts::TAU);
    let (u, v) = point.normal.any_orthonormal_pair();
    point.normal * height + (u * cosine + v * sine) * max(0.0, 1.0 - height * height).sqrt()
}
