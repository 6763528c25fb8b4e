//! The graph's data, and the canonical order of its points.

use super::cells::Regions;
use super::job::Job;
use super::landmarks::SharedLandmarks;
use super::network::Network;
use super::point::{Link, NOWHERE, Point};
use super::settings::Settings;
use super::survey::Survey;
use crate::record::*;
use glam::Vec3;

#[derive(Clone, Debug)]
pub(crate) struct SurfaceGraph {
    pub settings: Settings,
    pub(super) network: Network,
    /// The colliders as they were at the last update.
    pub(super) survey: Survey,
    /// Where they have changed since the current job began.
    pub(super) pending: Regions,
    pub(super) job: Option<Box<Job>>,
    pub(super) landmarks: SharedLandmarks,
}

impl SurfaceGraph {
    /// With no points.
    pub fn new(desc: GraphDesc, up: Vec3) -> Self {
        let (network, survey, pending, job, landmarks) = Default::default();
        Self { settings: Settings::new(desc, up), network, survey, pending, job, landmarks }
    }

    /// Asks for what a clone takes. That shares the points, and copies only some lists of their slots and cells.
    pub fn make_room_for_copy(&self) -> Result<()> {
        let drafted = self.job.as_ref().map_or(0, |job| job.draft.points.len() + 4 * job.queue.len());
        room::ask("a copy of the surface graph", self.network.points.len() + drafted + self.survey.slots(), 32)
    }

    #[inline(always)]
    pub(super) fn point(&self, slot: u32) -> &Point {
        self.network.point(slot)
    }

    /// In canonical order, which gives the indices that the API and the stored form use.
    pub(super) fn slots(&self) -> impl Iterator<Item = u32> {
        self.network.cells.iter().flat_map(|(_, slots)| slots).copied()
    }

    /// Each slot's index.
    pub(super) fn indices(&self) -> Result<Vec<u32>> {
        room::ask("numbering the graph's points", self.network.points.len(), size_of::<u32>())?;
        let mut indices = vec![NOWHERE; self.network.points.len()];
        self.slots().zip(0..).for_each(|(slot, index)| indices[slot as usize] = index);
        Ok(indices)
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

    pub fn listed_links(&self) -> Result<impl Iterator<Item = GraphLink>> {
        let indices = self.indices()?;
        Ok(self.slots().zip(0..).flat_map(move |(slot, from)| {
            let crawls = self.indexed_crawls(slot, &indices).into_iter().map(|link| (LINK_CRAWL, link.to, link.length));
            let launches =
                self.point(slot).launches().map(|link| (LINK_LAUNCH, indices[link.to as usize], link.length));
            let listed = |(kind, to, length)| GraphLink { from, to, kind, length };
            crawls.chain(launches).map(listed).collect::<Vec<_>>()
        }))
    }
}
