//! The graph's data, and the canonical order of its points.

use super::cells::{Cell, CellRange, Cells, Regions, are_within, around};
use super::colliders::ColliderStamp;
use super::job::Job;
use super::landmarks::SharedLandmarks;
use super::point::{Link, NOWHERE, Point};
use super::settings::Settings;
use crate::record::*;
use glam::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub points: u32,
    pub crawl_links: u32,
    pub launch_links: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct SurfaceGraph {
    pub settings: Settings,
    /// By slot. Only those that `cells` lists are in the graph.
    pub(super) points: Vec<Point>,
    pub(super) free: Vec<u32>,
    pub(super) cells: Cells,
    pub(super) counts: Counts,
    /// The colliders as they were at the last update.
    pub(super) stamps: Vec<ColliderStamp>,
    /// Where they have changed since the current job began.
    pub(super) pending: Regions,
    pub(super) job: Option<Box<Job>>,
    pub(super) landmarks: SharedLandmarks,
}

impl SurfaceGraph {
    /// With no points.
    pub fn new(desc: GraphDesc, up: Vec3) -> Self {
        let (points, free, cells, counts, stamps, pending, job, landmarks) = Default::default();
        Self { settings: Settings::new(desc, up), points, free, cells, counts, stamps, pending, job, landmarks }
    }

    #[inline]
    pub(super) fn point(&self, slot: u32) -> &Point {
        &self.points[slot as usize]
    }

    /// The slots of the points within `reach` of a place, in canonical order. A cell in `changed` replaces the graph's.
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
