//! Crawlers that follow paths, and plan again when they are blocked.

use super::World;
use super::actor::Actor;
use super::answers::Answer;
use super::job::Job;
use super::replay::recorded;
use crate::math::WorldBox;
use crate::modes::crawl::{Destination, Route};
use crate::nav::Request;
use crate::record::*;

/// A crawler gives up after planning this often for one goal.
const MOST_REPLANS: u32 = 16;

impl World {
    /// Sends a crawler to the surface nearest to `goal`. It crawls and launches there by itself in its ticks or moves,
    /// and ignores its input until it has arrived or given up. If there is no path, nothing changes.
    pub fn follow_path(
        &mut self,
        character: Character,
        graph: Graph,
        goal: Position,
        desc: &PathDesc,
    ) -> Result<PathSummary> {
        recorded!(self.follow_path(character, graph, goal, desc));
        desc.check()?;
        let ((slot, crawler), settings) = (self.crawler(character)?, self.graphs.get(graph)?.settings);
        let (controller, place) = (&self.actors[slot], check::position("goal", goal)?);
        let (own, built) =
            ([controller.rules.desc.radius, controller.rules.desc.skin], [settings.desc.radius, settings.desc.skin]);
        if (own[0] + own[1] - built[0] - built[1]).abs() > 1e-5 * own[0] {
            let allowed = format_args!("those that the graph was built for, {built:?}");
            return Err(check::invalid("the crawler's radius and skin", own, allowed));
        }
        let (launch_range, mut from) = (crawler.desc.launch_range, controller.lower_centre());
        from += crate::character::ride::pending_carry(controller, self.scene.platforms());
        if self.crawler_state(character)?.mode == CRAWL_LAUNCHED {
            from = self.aim(character, Vec3::of(controller.own_velocity()))?.centre.glam();
        }
        let ignored = self.actors[slot].ignored();
        let request = Request { from, to: place, desc: *desc, launch_range, ignored, trouble: None };
        let mut summary = PathSummary::default();
        let answer = self.answers.ask(self.scene.proxies.at(slot).key, || {
            let waypoints;
            (summary, waypoints) = self.graphs.find_path(graph, &self.scene, &request)?;
            Ok(Answer::of_search(summary, waypoints))
        })?;
        if let (Some(waypoints), Some(crawler)) = (answer.path, &mut self.actors.at_mut(slot).crawler) {
            crawler.route =
                Some(Route::new(waypoints.into(), Destination { graph, place, desc: *desc }, settings.stray));
            self.graphs.followed = true;
        }
        Ok(summary)
    }

    /// Takes away a crawler's path, so that its input moves it again.
    pub fn stop_following(&mut self, character: Character) -> Result<()> {
        recorded!(self.stop_following(character));
        let slot = self.crawler(character)?.0;
        self.actors.at_mut(slot).crawler.iter_mut().for_each(|crawler| crawler.route = None);
        Ok(())
    }

    /// The whole of the path that a crawler was last given or planned; empty if it has none.
    pub fn followed_path(&self, character: Character) -> Result<&[Waypoint]> {
        Ok(self.crawler(character)?.1.route.as_ref().map_or(&[], |route| &route.waypoints))
    }

    /// Finds another way for each crawler that is blocked, once it holds on to something. Plans change nothing that
    /// another plan reads, so their order does not matter.
    #[inline(always)]
    pub(super) fn replan(&mut self, job: Job) {
        if !self.graphs.followed {
            return;
        }
        for slot in job.slot().map_or(0..self.actors.slots.len(), |slot| slot..slot + 1) {
            let attached = self.actors.slots[slot].as_ref().filter(|actor| actor.controller.is_grounded());
            if attached.and_then(|actor| actor.crawler.as_ref()?.route.as_ref()).is_some_and(|route| route.lost) {
                self.refresh_proxies();
                self.plan_again(slot);
            }
        }
    }

    #[cold]
    fn plan_again(&mut self, slot: usize) {
        let Actor { controller, crawler: Some(crawler), .. } = self.actors.at_mut(slot) else { return };
        let (id, from, ignored) = (controller.id, controller.lower_centre(), controller.ignored());
        let (launch_range, Some(route)) = (crawler.desc.launch_range, &mut crawler.route) else { return };
        (route.status, route.lost) = (FOLLOW_BLOCKED, false);
        let Destination { graph, place, mut desc } = route.goal;
        let Some(built) = self.graphs.get(graph).ok().filter(|_| route.replans < MOST_REPLANS) else { return };

        let next = route.waypoints.get(route.next).map_or(place, |waypoint| waypoint.position.glam());
        // A plane's box is endless, and could not be saved.
        let edge = glam::DVec3::splat(2.0 * LIMITS.coordinate);
        let finite =
            |region: WorldBox| WorldBox { min: region.min.clamp(-edge, edge), max: region.max.clamp(-edge, edge) };
        let (key, suspects) = (self.scene.proxies.at(slot).key, || built.suspects(&self.scene, from, next));
        let answer = self.answers.ask(key, || Ok(Answer::of_suspects(suspects().into_iter().map(finite).collect())));
        route.trouble = route.trouble.iter().copied().chain(answer.unwrap_or_default().suspects).collect();
        route.replans += 1;
        // A short cut that was barely possible may be what failed.
        desc.flags |= if route.replans.is_multiple_of(3) { GRAPH_PATH_NO_SMOOTHING } else { 0 };
        let trouble = Some((id, &route.trouble[..]));
        let request = Request { from, to: place, desc, launch_range, ignored, trouble };
        let answer = self.answers.ask(key, || {
            let found = self.graphs.find_path(graph, &self.scene, &request);
            Ok(found.map(|(summary, waypoints)| Answer::of_search(summary, waypoints)).unwrap_or_default())
        });
        if let Some(waypoints) = answer.unwrap_or_default().path {
            route.restart(waypoints.into());
        }
    }
}
