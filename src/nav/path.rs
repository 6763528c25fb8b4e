//! From two places to waypoints: joining the ends to the graph, searching, and smoothing.

use super::cells::{around, crosses};
use super::colliders::all;
use super::graph::SurfaceGraph;
use super::link::{cast_ray, crawl, crawl_link, launch_link};
use super::point::Spot;
use super::search::Hop;
use super::settings::Settings;
use super::tools::Tools;
use crate::collide::sphere::Sphere;
use crate::math::WorldBox;
use crate::record::*;
use crate::scene::{Ignored, Scene, Workspace};
use glam::DVec3;

/// The most links that smoothing tries to replace by one shortcut.
const MAX_SHORTCUT: usize = 32;
/// A shortcut of more links than this is tried only if its ends see each other. A ray costs far less than a crawl.
const MAX_BLIND_SHORTCUT: usize = 3;
/// A shortcut may be this many times as long as the links that it replaces, so that rounding cannot rule out a tie.
const SHORTCUT_ALLOWANCE: f32 = 1.001;
/// How many of the points nearest to the start, or to the goal, are tried for a way on to the graph.
const ENDS_TRIED: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    pub from: DVec3,
    pub to: DVec3,
    pub desc: PathDesc,
    pub launch_range: f32,
    /// What the traveller passes through.
    pub ignored: &'a Ignored,
    /// A character that was blocked, and where. Links there are tried again in the scene as it now is.
    pub trouble: Option<(u64, &'a [WorldBox])>,
}

/// Why there is no path.
pub(crate) enum NoPath {
    /// A `SEARCH_` value.
    Outcome(u32),
    Refused(Error),
}

impl SurfaceGraph {
    /// The waypoints, and the cost before smoothing.
    pub fn find_path(
        &self,
        scene: &Scene,
        request: &Request,
        tools: &mut Tools,
    ) -> std::result::Result<(Vec<Waypoint>, f32), NoPath> {
        let (settings, desc, Tools { crawler, search, workspace, .. }) = (&self.settings, &request.desc, tools);
        let sphere = &mut crawler.sphere(scene, settings, request.ignored, None);
        let from = attach(sphere, request.from, desc.attach_distance).ok_or(NoPath::Outcome(SEARCH_NO_START))?;
        let (start, first) = self
            .join(from, |point| crawl_link(sphere, from, point, settings))
            .ok_or(NoPath::Outcome(SEARCH_NO_START))?;
        let to = attach(sphere, request.to, desc.attach_distance).ok_or(NoPath::Outcome(SEARCH_NO_GOAL))?;
        let (goal, last) =
            self.join(to, |point| crawl_link(sphere, point, to, settings)).ok_or(NoPath::Outcome(SEARCH_NO_GOAL))?;

        let (character, trouble) = request.trouble.unzip();
        let sphere = &mut crawler.sphere(scene, settings, request.ignored, character);
        let is_open = |slot: u32, hop: Hop| {
            let Some(trouble) = trouble else { return true };
            let (a, b) = (self.point(slot).spot(), self.point(hop.link.to).spot());
            let link = if hop.kind == LINK_CRAWL { crawl_link } else { launch_link };
            !trouble.iter().any(|region| crosses(a.0, b.0, region)) || link(sphere, a, b, settings).is_some()
        };
        let longest_launch = if desc.flags & GRAPH_PATH_NO_LAUNCHES != 0 { 0.0 } else { request.launch_range };
        let hops = search.run(self, [start, goal], desc, longest_launch, is_open).map_err(NoPath::Refused)?;
        let hops = hops.ok_or(NoPath::Outcome(SEARCH_UNREACHABLE))?;
        room::ask("the path", hops.len(), 6 * size_of::<Waypoint>()).map_err(NoPath::Refused)?;
        let cost: f32 = hops.iter().map(|hop| hop.cost(desc)).sum();

        let mut stops = vec![waypoint(from, 0, 0.0)];
        stops.extend((first > 0.0).then(|| waypoint(self.point(start).spot(), LINK_CRAWL, first)));
        stops.extend(hops.iter().map(|hop| waypoint(self.point(hop.link.to).spot(), hop.kind, hop.link.length)));
        stops.extend((last > 0.0).then(|| waypoint(to, LINK_CRAWL, last)));
        let waypoints = if desc.flags & GRAPH_PATH_NO_SMOOTHING != 0 {
            stops
        } else {
            smoothed(&stops, sphere, settings, workspace)
        };
        Ok((waypoints, cost + (first + last) * desc.crawl_cost))
    }

    /// The nearest point for which `crawl` gives a length.
    fn join(&self, end: Spot, mut crawl: impl FnMut(Spot) -> Option<f32>) -> Option<(u32, f32)> {
        let mut near: Vec<u32> = self.network.near(&self.settings, end.0, 2.0 * self.settings.link_radius).collect();
        let distance = |&slot: &u32| self.point(slot).position.distance_squared(end.0);
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        near.into_iter().take(ENDS_TRIED).find_map(|slot| Some((slot, crawl(self.point(slot).spot())?)))
    }

    /// Where the graph may be wrong for a crawler that was blocked at `centre` on its way to `next`: round it, at each
    /// moving collider near that way, and wherever the graph is not yet up to date.
    pub fn suspects(&self, scene: &Scene, centre: DVec3, next: DVec3) -> Vec<WorldBox> {
        let settings = &self.settings;
        let on_way =
            |region: WorldBox| Some(region.grown(settings.stray.into())).filter(|it| crosses(centre, next, it));
        let changes = self.survey.changes(settings, scene).filter_map(|(rank, region)| Some((rank, on_way(region)?)));
        let mut changes: Vec<_> = changes.collect();
        changes.sort_unstable_by_key(|change| change.0);
        let mut suspects: Vec<_> = changes.into_iter().map(|change| change.1).collect();
        let unbuilt = self.job.iter().flat_map(|job| &job.changes.0).chain(&self.pending.0).copied();
        let movers = all(scene).filter(|placed| placed.is_mover() && placed.blocks(settings.desc.mask));
        suspects.extend(unbuilt.chain(movers.map(|placed| placed.bounds)).filter_map(on_way));
        suspects.push(around(centre, settings.link_radius));
        suspects
    }
}

fn attach(sphere: &mut Sphere, place: DVec3, distance: f32) -> Option<Spot> {
    sphere.put_at(place);
    sphere.arrive(distance).then(|| Some((sphere.centre(), sphere.normal()?)))?
}

fn waypoint((position, normal): Spot, kind: u32, length: f32) -> Waypoint {
    Waypoint { position: Position::of(position), normal: Vec3::of(normal), kind, length, reserved: 0 }
}

/// Leaves out each stop that the crawler can skip without making its way longer.
fn smoothed(stops: &[Waypoint], sphere: &mut Sphere, settings: &Settings, workspace: &mut Workspace) -> Vec<Waypoint> {
    let spot = |stop: &Waypoint| (stop.position.glam(), stop.normal.glam());
    let (mut kept, mut rest) = (vec![stops[0]], stops);
    while let [from, ahead @ ..] = rest
        && !ahead.is_empty()
    {
        let mut count = ahead.iter().take(MAX_SHORTCUT).take_while(|stop| stop.kind == LINK_CRAWL).count();
        let length = loop {
            if count <= 1 {
                count = 1;
                break ahead[0].length;
            }
            let longest = ahead[..count].iter().map(|stop| stop.length).sum::<f32>() * SHORTCUT_ALLOWANCE;
            let (from, to) = (spot(from), spot(&ahead[count - 1]));
            let is_likely = count <= MAX_BLIND_SHORTCUT
                || cast_ray(sphere.probe.scene, from.0, (to.0 - from.0).as_vec3(), settings, workspace).is_none();
            match is_likely.then(|| crawl(sphere, from, to, longest, settings)).flatten() {
                Some(length) => break length,
                None => count = count.div_ceil(2),
            }
        };
        kept.push(Waypoint { length, ..ahead[count - 1] });
        rest = &rest[count..];
    }
    kept
}
