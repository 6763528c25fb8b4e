//! The graph's data, and the lengths that its settings imply.

use super::build::Job;
use super::cells::{Cell, CellRange, Cells, Grid, Regions, SIDE, are_within, around};
use super::landmarks::SharedLandmarks;
use super::link::launch_direction;
use super::survey::Known;
use crate::crawl::word;
use crate::math::{WorldBox, max, min, prefetch};
use crate::record::*;
use glam::{DVec3, Vec3};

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

/// One of a point's launch directions, kept even if it gave no link so that a rebuild knows what it passed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub link: Link,
    /// Metres that its ray went.
    pub reach: f32,
    /// Its direction in 127ths, by which a rebuild passes over most rays at a glance.
    heading: [i8; 3],
}

impl Shot {
    /// Whether its ray may come within `distance` of a place, which is given from its start.
    #[inline]
    pub fn may_pass(&self, place: Vec3, distance: f32) -> bool {
        let direction = Vec3::from(self.heading.map(f32::from)) * (1.0 / 127.0);
        let along = min(max(place.dot(direction), 0.0), self.reach);
        let distance = distance + 0.03 * self.reach;
        place.distance_squared(direction * along) <= distance * distance
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Point {
    pub position: DVec3,
    pub normal: Vec3,
    /// A hash of the two, which seeds its launches and breaks ties, as its slot must not.
    pub tag: u32,
    /// Every crawl link has a twin of the same length that leads back.
    pub crawls: Vec<Link>,
    pub shots: Box<[Shot]>,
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
        let heading = |index| (launch_direction(&point, index, directions) * 127.0).to_array().map(|part| part as i8);
        let shots = (0..directions as usize).map(|index| Shot { link: NO_LINK, reach: 0.0, heading: heading(index) });
        Self { shots: shots.collect(), ..point }
    }

    pub fn spot(&self) -> Spot {
        (self.position, self.normal)
    }

    /// Orders points by what they are, and not by their slots.
    pub fn precedes(&self, other: &Self) -> bool {
        let rank = |point: &Self| (point.position.to_array(), point.normal.to_array());
        self.tag < other.tag || self.tag == other.tag && rank(self) < rank(other)
    }

    /// Starts to load the links that leave it.
    #[inline(always)]
    pub fn prefetch_links(&self) {
        [self.crawls.first(), self.crawls.last()].into_iter().flatten().for_each(prefetch);
        self.prefetch_shots();
    }

    #[inline(always)]
    pub fn prefetch_shots(&self) {
        [self.shots.first(), self.shots.last()].into_iter().flatten().for_each(prefetch);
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
        448 + 48 * neighbours + 80 * self.desc.launch_directions as usize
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
    pub(super) landmarks: SharedLandmarks,
}

impl SurfaceGraph {
    /// With no points.
    pub fn new(desc: GraphDesc, up: Vec3) -> Self {
        let (points, free, cells, counts, known, pending, job, landmarks) = Default::default();
        Self { settings: Settings::new(desc, up), points, free, cells, counts, known, pending, job, landmarks }
    }

    #[inline]
    pub(super) fn point(&self, slot: u32) -> &Point {
        &self.points[slot as usize]
    }

    /// The slots of the points within `reach` of a place, in canonical order. `changed` overrides its own cells.
    pub(super) fn near<'a>(&'a self, place: DVec3, reach: f32, changed: &'a Cells) -> impl Iterator<Item = u32> {
        let (grid, widest) = (self.settings.grid, reach + self.settings.nudge());
        let in_reach = move |&cell: &Cell| are_within(&grid.bounds(CellRange::of(cell)), widest, &around(place, 0.0));
        let cells = grid.covering(&around(place, widest)).each().filter(in_reach);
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
