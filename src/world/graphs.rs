//! Surface graphs: building, storing and searching them.

use super::World;
use super::replay::recorded;
use crate::math::axis_along;
use crate::nav::{Request, SurfaceGraph};
use crate::record::*;
use crate::scene::Ignored;
use std::sync::Arc;

/// Parts a graph from the snapshots that share it.
fn own(graph: &mut Arc<SurfaceGraph>) -> Result<&mut SurfaceGraph> {
    if Arc::strong_count(graph) > 1 {
        graph.make_room_for_copy()?;
    }
    Ok(Arc::make_mut(graph))
}

impl World {
    /// Adds a surface graph. It has no points until [`World::update_graph`] has built it.
    pub fn create_graph(&mut self, desc: &GraphDesc) -> Result<Graph> {
        self.add_graph(SurfaceGraph::new(desc.checked()?, axis_along(-self.gravity).unwrap_or(glam::Vec3::Y)))
    }

    /// Removes a graph. Crawlers finish the paths that they have from it, but cannot plan again.
    pub fn destroy_graph(&mut self, graph: Graph) -> Result<()> {
        recorded!(self.destroy_graph(graph));
        self.graphs.remove(graph)
    }

    #[cfg(test)]
    pub(crate) fn surface_graph(&self, graph: Graph) -> &SurfaceGraph {
        self.graphs.get(graph).unwrap()
    }

    /// Its settings, which never change.
    pub fn graph_desc(&self, graph: Graph) -> Result<GraphDesc> {
        Ok(self.graphs.get(graph)?.settings.desc)
    }

    /// Builds the graph, or rebuilds it round the colliders that have come, gone or changed.
    ///
    /// It stops soon after `budget` probes, and goes on at the next call; `u32::MAX` finishes, and 0 only reports.
    /// Until a build is finished, paths use the graph as it was. Spare budget goes to making later searches quicker.
    pub fn update_graph(&mut self, graph: Graph, budget: u32) -> Result<GraphStatus> {
        let (graph, tools) = self.graphs.with_tools(graph)?;
        let is_idle = Arc::strong_count(graph) > 1 && graph.is_current(&self.scene);
        let work = if is_idle { 0 } else { own(graph)?.update(&self.scene, budget, tools)? };
        tools.tidy(budget);
        graph.measure_landmarks(budget, work);
        Ok(graph.status(work))
    }

    /// Drops an unfinished build. The graph stays as it was, and a later update starts over.
    pub fn cancel_graph_update(&mut self, graph: Graph) -> Result<()> {
        own(self.graphs.with_tools(graph)?.0)?.cancel();
        Ok(())
    }

    /// The graph as bytes, which are the same on every platform. It must be up to date.
    pub fn save_graph(&self, graph: Graph) -> Result<Vec<u8>> {
        let graph = self.graphs.get(graph)?;
        if !graph.is_current(&self.scene) {
            return Err(Error::InvalidArgument(
                "graph does not match the colliders; update it to the end first".into(),
            ));
        }
        graph.to_bytes(&self.scene)
    }

    /// Adds a saved graph. The world must have the colliders that it was built from, in any order and with any keys.
    pub fn load_graph(&mut self, bytes: &[u8]) -> Result<Graph> {
        self.add_graph(SurfaceGraph::from_bytes(bytes, &self.scene)?)
    }

    /// Its points, in an order that depends only on the geometry.
    pub fn graph_points(&self, graph: Graph) -> Result<impl Iterator<Item = GraphPoint>> {
        Ok(self.graphs.get(graph)?.listed_points())
    }

    /// Its links, by the point where they start.
    pub fn graph_links(&self, graph: Graph) -> Result<impl Iterator<Item = GraphLink>> {
        self.graphs.get(graph)?.listed_links()
    }

    /// The cheapest way for a crawler's centre between the surfaces nearest to two places. With none, the summary
    /// says why and there are no waypoints.
    pub fn find_path(
        &mut self,
        graph: Graph,
        from: Position,
        to: Position,
        desc: &PathDesc,
    ) -> Result<(PathSummary, Vec<Waypoint>)> {
        desc.check()?;
        let (from, to) = (check::position("from", from)?, check::position("to", to)?);
        let request =
            Request { from, to, desc: *desc, launch_range: f32::INFINITY, ignored: Ignored::NONE, trouble: None };
        self.graphs.find_path(graph, &self.scene, &request)
    }
}
