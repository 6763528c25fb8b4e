//! Surface graphs: building, storing and searching them.

use super::World;
use super::replay::recorded;
use crate::math::axis_along;
use crate::nav::{NoPath, Request, SurfaceGraph, Tools};
use crate::record::*;
use crate::scene::{Ignored, Roster, Scene, put, slot_of};
use std::sync::Arc;

#[derive(Debug, Default)]
pub(super) struct Graphs {
    pub roster: Roster,
    /// Each with its key. Snapshots share a graph until it changes.
    slots: Vec<Option<(u64, Arc<SurfaceGraph>)>>,
    /// Whether any crawler has been given a path.
    pub followed: bool,
    tools: Option<Box<Tools>>,
}

impl Graphs {
    pub fn copy_from(&mut self, other: &Self) {
        self.roster.copy_from(&other.roster);
        self.slots.clone_from(&other.slots);
        self.followed = other.followed;
    }

    pub fn flush_caches(&self) {
        self.slots.iter().flatten().for_each(|(_, graph)| graph.forget_landmarks());
    }

    /// A `key` of 0 asks for an automatic one.
    pub fn add(&mut self, key: u64, graph: SurfaceGraph) -> Result<Graph> {
        let vacancy = self.roster.vacancy_among("graphs", key, false, LIMITS.graphs)?;
        self.roster.admit(vacancy);
        put(&mut self.slots, slot_of(vacancy.id), (vacancy.key, Arc::new(graph)));
        Ok(Graph { id: vacancy.id })
    }

    pub fn get(&self, graph: Graph) -> Result<&SurfaceGraph> {
        Ok(&self.slots[self.roster.checked_slot("graph", graph.id)?].as_ref().expect("the slot is in use").1)
    }

    /// The key of a graph, or 0 if it has gone.
    pub fn key_of(&self, graph: Graph) -> u64 {
        self.roster.slot(graph.id).and_then(|slot| self.slots[slot].as_ref()).map_or(0, |&(key, _)| key)
    }

    /// The graph with this key, or null.
    pub fn find(&self, key: u64) -> Graph {
        Graph { id: self.roster.find(key).unwrap_or(0) }
    }

    fn with_tools(&mut self, graph: Graph) -> Result<(&mut Arc<SurfaceGraph>, &mut Tools)> {
        let slot = self.roster.checked_slot("graph", graph.id)?;
        Ok((&mut self.slots[slot].as_mut().expect("the slot is in use").1, self.tools.get_or_insert_default()))
    }

    pub fn find_path(
        &mut self,
        graph: Graph,
        scene: &Scene,
        request: &Request,
    ) -> Result<(PathSummary, Vec<Waypoint>)> {
        let (graph, tools) = self.with_tools(graph)?;
        Ok(match graph.find_path(scene, request, tools) {
            Ok((waypoints, cost)) => {
                let length = waypoints.iter().map(|waypoint| waypoint.length).sum();
                (PathSummary { outcome: SEARCH_FOUND, waypoints: waypoints.len() as u32, cost, length }, waypoints)
            }
            Err(NoPath::Refused(error)) => return Err(error),
            Err(NoPath::Outcome(outcome)) => (PathSummary { outcome, ..PathSummary::default() }, Vec::new()),
        })
    }
}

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
        let slot = self.graphs.roster.checked_slot("graph", graph.id)?;
        if let Some((key, _)) = self.graphs.slots[slot].take() {
            self.graphs.roster.dismiss(graph.id, key);
            self.graphs.tools.iter_mut().for_each(|tools| tools.tidy(u32::MAX));
        }
        Ok(())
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
