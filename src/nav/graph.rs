//! The graph's data, and the lengths that its settings imply.

use super::build::Job;
use super::cells::{Cells, Grid, Regions, SIDE, around};
use super::survey::Known;
use crate::crawl::word;
use crate::math::WorldBox;
use crate::record::*;
use glam::{DVec3, Vec3};

/// In place of a slot: the launch leads to no point.
pub(super) const NOWHERE: u32 = u32::MAX;

/// A crawler's centre, and the normal of what it holds on to.
pub(super) type Spot = (DVec3, Vec3);

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: u32,
    pub length: f32,
}

/// One of a point's launch directions, kept even if it gave no link so that a rebuild knows what it passed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub link: Link,
    /// Metres that its ray went.
    pub reach: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Point {
    pub position: DVec3,
    pub normal: Vec3,
    /// A hash of the two, which seeds its launches and breaks ties, as its slot must not.
    pub tag: u32,
    /// Every crawl link has a twin that leads back.
    pub crawls: Vec<Link>,
    pub shots: Box<[Shot]>,
}

impl Point {
    pub fn new((position, normal): Spot, directions: u32) -> Self {
        // The sign of a zero must not choose its launch directions.
        let (position, normal) = (position + 0.0, normal + 0.0);
        let words = [position.to_array().map(word), normal.to_array().map(word)];
        let bytes = words.map(|words| words.map(u64::to_le_bytes));
        let tag = xxhash_rust::xxh3::xxh3_64(bytes.as_flattened().as_flattened()) as u32;
        let shots = vec![Shot { link: Link { to: NOWHERE, length: 0.0 }, reach: 0.0 }; directions as usize].into();
        Self { position, normal, tag, crawls: Vec::new(), shots }
    }

    pub fn spot(&self) -> Spot {
        (self.position, self.normal)
    }

    pub fn launches(&self) -> impl Iterator<Item = Link> {
        self.shots.iter().map(|shot| shot.link).filter(|link| link.to != NOWHERE)
    }
}

/// A graph's settings, and what follows from them. Lengths are in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub desc: GraphDesc,
    /// The side of one-way colliders that blocks.
    pub(super) up: Vec3,
    /// With the skin.
    pub(super) radius: f32,
    pub link_radius: f32,
    /// How far from the straight line between its ends a crawl may go.
    pub stray: f32,
    /// How far from where a launch's ray lands its point may be.
    pub(super) snap: f32,
    pub(super) grid: Grid,
    pub(super) bounds: WorldBox,
}

impl Settings {
    fn new(desc: GraphDesc, up: Vec3) -> Self {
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

    /// At the peak of a build, with its links.
    pub(super) fn bytes_in_point(&self) -> usize {
        let neighbours = (4.0 * self.desc.link_spacings * self.desc.link_spacings) as usize;
        256 + 48 * neighbours + 64 * self.desc.launch_directions as usize
    }

    /// How far outside its cell a point may have been nudged.
    pub(super) fn nudge(&self) -> f32 {
        1.2 * self.radius
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SurfaceGraph {
    pub settings: Settings,
    /// By slot. Only those that `cells` lists are in the graph.
    pub(super) points: Vec<Point>,
    pub(super) free: Vec<u32>,
    pub(super) cells: Cells,
    /// How many points, crawl links and launch links it has.
    pub(super) counts: [u32; 3],
    /// The colliders when they were last looked at, and where they have changed since the job in hand began.
    pub(super) known: Vec<Known>,
    pub(super) pending: Regions,
    pub(super) job: Option<Box<Job>>,
}

impl SurfaceGraph {
    /// With no points.
    pub fn new(desc: GraphDesc, up: Vec3) -> Self {
        let (points, free, cells, known, pending) = Default::default();
        Self { settings: Settings::new(desc, up), points, free, cells, counts: [0; 3], known, pending, job: None }
    }

    #[inline]
    pub(super) fn point(&self, slot: u32) -> &Point {
        &self.points[slot as usize]
    }

    /// The slots of the points within `reach` of a place, in canonical order. `changed` overrides its own cells.
    pub(super) fn near<'a>(&'a self, place: DVec3, reach: f32, changed: &'a Cells) -> impl Iterator<Item = u32> {
        let cells = self.settings.grid.covering(&around(place, reach + self.settings.nudge())).each();
        let slots = cells.filter_map(|cell| changed.get(&cell).or_else(|| self.cells.get(&cell))).flatten().copied();
        slots.filter(move |&slot| self.point(slot).position.distance_squared(place) <= f64::from(reach * reach))
    }

    /// In canonical order, which gives the indices that the API and the stored form use.
    pub(super) fn slots(&self) -> impl Iterator<Item = u32> {
        self.cells.values().flatten().copied()
    }

    /// Each slot's index.
    pub(super) fn indices(&self) -> Vec<u32> {
        let mut indices = vec![NOWHERE; self.points.len()];
        self.slots().zip(0..).for_each(|(slot, index)| indices[slot as usize] = index);
        indices
    }

    /// A point's crawl links, leading to indices and in their order.
    pub(super) fn indexed_crawls(&self, slot: u32, indices: &[u32]) -> Vec<Link> {
        let crawls = self.point(slot).crawls.iter();
        let mut crawls: Vec<Link> = crawls.map(|link| Link { to: indices[link.to as usize], ..*link }).collect();
        crawls.sort_unstable_by_key(|link| link.to);
        crawls
    }

    pub fn listed_points(&self) -> impl Iterator<Item = GraphPoint> {
        self.slots().map(|slot| self.point(slot)).map(|point| GraphPoint {
            position: Position::of(point.position),
            normal: crate::record::Vec3::of(point.normal),
            reserved: 0,
        })
    }

    pub fn listed_links(&self) -> impl Iterator<Item = GraphLink> {
        let indices = self.indices();
        self.slots().zip(0..).flat_map(move |(slot, from)| {
            let crawls = self.indexed_crawls(slot, &indices).into_iter().map(|link| (LINK_CRAWL, link.to, link.length));
            let launches =
                self.point(slot).launches().map(|link| (LINK_LAUNCH, indices[link.to as usize], link.length));
            let listed = |(kind, to, length)| GraphLink { from, to, kind, length };
            crawls.chain(launches).map(listed).collect::<Vec<_>>()
        })
    }
}
