//! A mesh as the API shows it, in the world.

use super::link::Link;
use super::navmesh::Navmesh;
use super::path::Bend;
use super::query::Place;
use super::space::{Space, flat, raised, turned};
use super::tile::Polygon;
use crate::record::*;
use glam::{DVec2, DVec3};

/// How often a triangle is halved at most, to follow the ground.
const MOST_SPLITS: u32 = 7;

impl Navmesh {
    /// By key.
    pub fn listed_areas(&self, space: Space) -> impl Iterator<Item = NavArea> {
        self.areas.values().map(move |area| {
            let position = Position::of(space.to_world(area.centre));
            let rotation = Quat::of(turned(area.rotation, |axis| space.vector_to_world(axis)));
            let flags = if area.is_closed { NAV_AREA_CLOSED } else { 0 };
            NavArea { position, rotation, half_extents: Vec3::of(area.half), cost: area.cost, flags, key: area.key }
        })
    }

    /// `from` is where the query began.
    pub fn hit(&self, space: &Space, place: Option<Place>, from: DVec3) -> NavHit {
        place.map_or_else(NavHit::default, |Place { polygon, point }| NavHit {
            position: Position::of(space.to_world(point)),
            distance: point.distance(from) as f32,
            flags: NAV_HIT_FOUND,
            area: self.polygon(polygon).map_or(0, |polygon| polygon.area()),
            ..NavHit::default()
        })
    }

    pub fn cast_ray(&self, space: &Space, from: DVec3, to: DVec3) -> NavHit {
        let Some(start) = self.nearest(from, self.settings.attach_distance()) else { return NavHit::default() };
        let (end, normal) = self.cast(start, flat(to), |_| true);
        let hit = self.hit(space, Some(end), from);
        let Some(normal) = normal else { return hit };
        let normal = Vec3::of(space.vector_to_world(raised(normal, 0.0)).as_vec3());
        NavHit { normal, flags: hit.flags | NAV_HIT_BLOCKED, ..hit }
    }

    /// Those that were found, by tile; and then the host's, by key.
    pub fn listed_links(&self, space: Space) -> impl Iterator<Item = NavLink> {
        let found = self.coords().into_iter().filter_map(|coord| self.tile(coord)).flat_map(|tile| tile.links.iter());
        let hosts = self.host_links.values().map(|host| {
            let both_ways = if host.is_both_ways { NAV_WAY_BOTH } else { 0 };
            (&host.link, both_ways | if host.is_disabled { NAV_WAY_DISABLED } else { 0 })
        });
        found.map(|link| (link, 0)).chain(hosts).map(move |(&Link { start, end, kind, cost, key }, flags)| {
            let [start, end] = [start, end].map(|point| Position::of(space.to_world(point)));
            NavLink { start, end, kind, flags, cost, key }
        })
    }

    pub fn triangles(&self, space: Space) -> impl Iterator<Item = NavTriangle> {
        self.coords().into_iter().flat_map(|coord| self.polygons_of(coord)).flat_map(move |polygon| {
            // A fan round its middle has each edge in one triangle.
            let middle = polygon.edges.iter().map(|edge| edge.from).sum::<DVec2>() / polygon.edges.len() as f64;
            let mut pieces = Vec::new();
            for edge in polygon.edges {
                let whole = ([edge.to, edge.from, middle], u32::from(edge.beyond.is_none()));
                split(&polygon, whole, (self.settings.cell, MOST_SPLITS), &mut pieces);
            }
            pieces.into_iter().map(move |(corners, borders): ([DVec2; 3], u32)| {
                let [a, b, c] = corners.map(|at| Position::of(space.to_world(raised(at, polygon.height(at)))));
                NavTriangle { a, b, c, borders, area: polygon.area() }
            })
        })
    }
}

/// Halves a triangle until it is within `error` of the ground.
fn split(
    polygon: &Polygon,
    whole: ([DVec2; 3], u32),
    (error, splits): (f64, u32),
    pieces: &mut Vec<([DVec2; 3], u32)>,
) {
    let ([a, b, c], borders) = whole;
    let heights = [a, b, c].map(|at| polygon.height(at));
    let is_near = |u: f64, v: f64| {
        let plane = heights[0] + (heights[1] - heights[0]) * u + (heights[2] - heights[0]) * v;
        (polygon.height(a + (b - a) * u + (c - a) * v) - plane).abs() <= error
    };
    if splits == 0 || (0..=4).all(|u| (0..=4 - u).all(|v| is_near(f64::from(u) / 4.0, f64::from(v) / 4.0))) {
        return pieces.push(whole);
    }
    let corners = [a, b, c];
    let side = |index: usize| corners[index].distance_squared(corners[(index + 1) % 3]);
    let longest = (0..3).max_by(|&one, &other| side(one).total_cmp(&side(other))).unwrap_or_default();
    let middle = corners[longest].midpoint(corners[(longest + 1) % 3]);
    // Each half has the middle in place of one end of the longest side, and loses the other side at that end.
    for (end, lost) in [(longest, (longest + 2) % 3), ((longest + 1) % 3, (longest + 1) % 3)] {
        let mut half = corners;
        half[end] = middle;
        split(polygon, (half, borders & !(1 << lost)), (error, splits - 1), pieces);
    }
}

/// A path's summary and points, from its corners in the mesh's space.
pub(crate) fn listed_path(
    space: &Space,
    corners: &[Bend],
    outcome: u32,
    cost: Option<f64>,
) -> (PathSummary, Vec<NavPoint>) {
    let length = corners.windows(2).map(|pair| pair[0].0.distance(pair[1].0)).sum::<f64>() as f32;
    let point = |&(point, link): &Bend| {
        let Link { kind: link_kind, key: link_key, .. } = link.unwrap_or_default();
        NavPoint { position: Position::of(space.to_world(point)), link_kind, link_key }
    };
    let cost = cost.map_or(length, |cost| cost as f32);
    (PathSummary { outcome, waypoints: corners.len() as u32, cost, length }, corners.iter().map(point).collect())
}
