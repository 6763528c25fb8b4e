//! A world's surface graphs.

use super::graph::SurfaceGraph;
use super::path::{NoPath, Request};
use super::tools::Tools;
use crate::record::*;
use crate::scene::{Roster, Scene, put, slot_of};
use std::sync::Arc;

#[derive(Debug, Default)]
pub(crate) struct Graphs {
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

    pub fn remove(&mut self, graph: Graph) -> Result<()> {
        if let Some((key, _)) = self.slots[self.roster.checked_slot("graph", graph.id)?].take() {
            self.roster.dismiss(graph.id, key);
            self.tools.iter_mut().for_each(|tools| tools.tidy(u32::MAX));
        }
        Ok(())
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

    pub fn with_tools(&mut self, graph: Graph) -> Result<(&mut Arc<SurfaceGraph>, &mut Tools)> {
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
