//! Characters that go by a navigation mesh, and the phase of the tick that searches for their corridors.

use super::World;
use super::actor::Actor;
use super::job::Job;
use super::replay::recorded;
use crate::nav::mesh::{Guide, listed_path};
use crate::record::*;

impl World {
    /// Has a character's goals and waypoints go by a navigation mesh, or with null in straight lines again.
    /// It must be no larger than those that the mesh was baked for, and climb no less.
    pub fn set_navmesh(&mut self, character: Character, navmesh: Navmesh) -> Result<()> {
        recorded!(self.set_navmesh(character, navmesh));
        let slot = self.slot(character)?;
        if navmesh.id != 0 {
            self.navmeshes.get(navmesh)?.mesh.settings.check_suits(self.actors.at(slot).standing_rules())?;
        }
        if self.navmesh(character)? != navmesh {
            let guide = (navmesh.id != 0).then(|| Box::new(Guide::new(navmesh.id)));
            self.change_steering(slot, |steering| steering.guide = guide);
        }
        Ok(())
    }

    /// The navigation mesh that it goes by, or null.
    pub fn navmesh(&self, character: Character) -> Result<Navmesh> {
        Ok(self.guide(character)?.map_or_else(Navmesh::default, |guide| Navmesh { id: guide.mesh }))
    }

    fn guide(&self, character: Character) -> Result<Option<&Guide>> {
        let guide = self.actors.at(self.slot(character)?).steering.as_ref().and_then(|it| it.guide.as_deref());
        Ok(guide.filter(|guide| self.navmeshes.roster.slot(guide.mesh).is_some()))
    }

    /// The corners of the way that it has left over its navigation mesh, from where it is. With no way, there are none.
    pub fn navmesh_path(&self, character: Character) -> Result<(PathSummary, Vec<NavPoint>)> {
        let Some(guide) = self.guide(character)? else {
            return Ok((PathSummary { outcome: SEARCH_NO_GOAL, ..PathSummary::default() }, Vec::new()));
        };
        let (mesh, space) = self.mesh_in_space(Navmesh { id: guide.mesh })?;
        Ok(listed_path(&space, &guide.path(mesh), guide.outcome(), None))
    }

    /// Searches for those that asked in this tick.
    #[inline(always)]
    pub(super) fn find_corridors(&mut self, job: Job, dt: f32) {
        if self.navmeshes.roster.len() > 0 {
            self.serve_guides(job, dt);
        }
    }

    #[inline(never)]
    fn serve_guides(&mut self, job: Job, dt: f32) {
        let Self { navmeshes, actors, scene, order, gravity, .. } = self;
        let roster = &scene.proxies.roster;
        // Where the host moves characters one by one, a round of them all stands for a tick.
        let seconds = f64::from(dt) / job.slot().map_or(1.0, |_| roster.len() as f64);
        for mesh_slot in navmeshes.roster.slots() {
            let Some((_, baker)) = &mut navmeshes.slots[mesh_slot] else { continue };
            baker.clock += seconds;
            let (mut crowd, waiting) = (0, &mut navmeshes.waiting);
            let mut ask = |slot: usize| {
                let Actor { controller, steering: Some(steering), moves, .. } = actors.at_mut(slot) else { return };
                if let Some(guide) =
                    steering.guide.as_mut().filter(|it| navmeshes.roster.slot(it.mesh) == Some(mesh_slot))
                {
                    guide.allow(baker.mesh.settings.links_for(controller, moves.as_deref(), *gravity));
                    crowd += 1;
                    if let Some(guide) = steering.guide.take_if(|guide| guide.needs_search()) {
                        order.push(slot);
                        waiting.push(guide);
                    }
                }
            };
            match job.slot() {
                Some(slot) => ask(slot),
                None => roster.slots().for_each(ask),
            }
            navmeshes.requests.serve(&baker.mesh, waiting, crowd);
            for (slot, guide) in order.drain(..).zip(waiting.drain(..)) {
                actors.at_mut(slot).steering.as_mut().expect("the guide came from it").guide = Some(guide);
            }
        }
    }
}
