//! The buffers that graphs are built and searched with, and the simulated crawler that tries their links.

use super::network::Network;
use super::search::Search;
use super::settings::Settings;
use crate::collide::sphere::{Buffers, Sphere};
use crate::geometry::Capsule;
use crate::math::Frame;
use crate::scene::{Cache, Filter, Ignored, Neighbours, Probe, Scene, Workspace};
use glam::DVec3;

#[derive(Debug, Default)]
pub(crate) struct Tools {
    pub(super) crawler: TestCrawler,
    pub(super) workspace: Workspace,
    pub(super) search: Search,
    /// What graphs were before their last jobs, until that has been freed.
    pub(super) retired: Vec<Network>,
}

impl Tools {
    /// Frees as much of what is retired as goes with an update's budget.
    pub fn tidy(&mut self, budget: u32) {
        /// Probes that take as long as freeing a page of points.
        const PROBES_IN_PAGE: u32 = 4;
        for _ in 0..budget.div_ceil(PROBES_IN_PAGE) {
            let Some(network) = self.retired.last_mut() else { return };
            if !network.shed() {
                self.retired.pop();
            }
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct TestCrawler {
    workspace: Workspace,
    cache: Cache,
    buffers: Buffers,
}

impl TestCrawler {
    /// A crawler of the graph's size that passes through `ignored`. It meets characters only if it acts for one.
    pub fn sphere<'a>(
        &'a mut self,
        scene: &'a Scene,
        settings: &Settings,
        ignored: &'a Ignored,
        character: Option<u64>,
    ) -> Sphere<'a> {
        let (id, neighbours) = character.map_or((0, Neighbours::None), |id| (id, Neighbours::Standing));
        let (mask, skin) = (settings.desc.mask, settings.desc.skin);
        let sight = Filter { neighbours, ..Filter::new(id, mask, ignored, skin) };
        let (frame, capsule) = (Frame::new(DVec3::ZERO, settings.up), Capsule { radius: settings.radius, length: 0.0 });
        self.cache = Cache::default();
        let probe = Probe::new(scene, sight, frame, &mut self.cache, self.workspace.for_capsule(capsule), None);
        let mut sphere = Sphere::new(probe, settings.desc.crawl_mask, &mut self.buffers);
        sphere.turns = false;
        sphere
    }
}
