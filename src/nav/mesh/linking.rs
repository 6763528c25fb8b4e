//! Finding the links from one tile. Along each edge of the mesh it looks outwards for other ground that cannot be
//! walked to as cheaply, and has the real controller try to get there.

use super::ladders;
use super::level::Level;
use super::link::Link;
use super::navmesh::Navmesh;
use super::proof::prove;
use super::query::Place;
use super::search::{Search, Terms};
use super::settings::Coord;
use super::space::{flat, raised};
use super::tile::PolygonId;
use crate::collide::Scratch;
use crate::record::*;
use arrayvec::ArrayVec;
use glam::DVec2;

/// Radii between the places along an edge that are tried, and the shortest edge that has one.
const SPACING: f64 = 4.0;
const SHORTEST_EDGE: f64 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Linking {
    pub tile: Coord,
    /// The places that are still to be tried, each with the way out from the mesh there.
    starts: Vec<(Place, DVec2)>,
    /// The same at the feet of ladders.
    ladders: Vec<(Place, DVec2)>,
    pub found: Vec<Link>,
}

impl Linking {
    pub fn new(mesh: &Navmesh, level: Level, tile: Coord) -> Result<Self> {
        let (settings, mut starts) = (&mesh.settings, Vec::new());
        for polygon in mesh.polygons_of(tile).filter(|_| settings.desc.link_length > 0.0) {
            for edge in polygon.edges.iter().filter(|edge| edge.beyond.is_none()) {
                let length = edge.from.distance(edge.to);
                let count = if length < SHORTEST_EDGE * settings.radius {
                    0.0
                } else {
                    (length / (SPACING * settings.radius)).ceil()
                };
                let out = -(edge.to - edge.from).perp() / length;
                for index in 0..count as u32 {
                    let point = edge.from.lerp(edge.to, (f64::from(index) + 0.5) / count);
                    let on_edge = Place { polygon: polygon.id, point: raised(point, polygon.height(point)) };
                    starts.push((mesh.cast(on_edge, point - out * (0.5 * settings.radius), |_| true).0, out));
                }
            }
        }
        starts.reverse();
        Ok(Self { tile, starts, ladders: ladders::feet(mesh, level, tile)?, found: Vec::new() })
    }

    /// Tries one place, and returns the budget that it used; `None` if there was none left.
    pub fn advance(&mut self, mesh: &Navmesh, level: Level, search: &mut Search, scratch: &mut Scratch) -> Option<u32> {
        let (settings, mut work) = (level.settings, 3);
        if let Some((start, towards)) = self.ladders.pop() {
            let is_new = self.found.iter().all(|link| link.start.distance(start.point) > 2.0 * settings.radius);
            let up = is_new.then(|| ladders::climb(mesh, level, (start, towards), scratch, &mut work)).flatten();
            let both = up.into_iter().flat_map(|up| [up, Link { start: up.end, end: up.start, ..up }]);
            let open = both.filter(|link| !crosses_closed_area(mesh, link));
            self.found.extend(open.filter_map(|link| prove(level, link, scratch, &mut work)));
            return Some(work);
        }
        let (start, out) = self.starts.pop()?;
        // One link is enough of those that lead down, and one of the others.
        let mut has_found = [false; 2];
        for end in landings(mesh, start, out) {
            let link = Link { start: start.point, end: end.point, cost: settings.desc.link_cost, ..Link::default() };
            let (rise, climb) = (end.point.y - start.point.y, f64::from(settings.climb));
            let has_found = &mut has_found[usize::from(rise < -climb)];
            if *has_found || crosses_closed_area(mesh, &link) {
                continue;
            }
            let (within, limit) = (settings.ring(self.tile), link.length() + f64::from(link.cost));
            let terms = Terms { within, is_bare: true, limit, ..Terms::towards(end.point) };
            *has_found = search.run(mesh, start, &terms, |polygon, _| polygon.id == end.polygon).is_some();
            work += search.work();

            let can_walk = rise <= link.length() * f64::from(settings.rules.steepest_gradient) + climb;
            let kinds = [
                (if rise < -climb { NAV_LINK_DROP } else { NAV_LINK_WALK }, can_walk),
                (NAV_LINK_JUMP, settings.desc.jump_speed > 0.0 && rise <= apex(mesh) + climb),
                (NAV_LINK_MANTLE, rise > climb),
            ];
            let mut kinds = kinds.into_iter().filter(|(_, may_do)| *may_do && !*has_found);
            if let Some(link) = kinds.find_map(|(kind, _)| prove(level, Link { kind, ..link }, scratch, &mut work)) {
                // Not all can mantle, so that leaves room for another.
                *has_found = link.kind != NAV_LINK_MANTLE;
                self.found.push(link);
            }
        }
        Some(work)
    }
}

/// A locked door is not to be jumped over.
fn crosses_closed_area(mesh: &Navmesh, link: &Link) -> bool {
    let steps = (link.length() / mesh.settings.cell) as u32;
    mesh.areas
        .values()
        .filter(|area| area.is_closed)
        .map(|area| area.zone(&mesh.settings))
        .any(|zone| (1..steps).any(|step| zone.holds(link.start.lerp(link.end, f64::from(step) / f64::from(steps)))))
}

/// The highest that a jump takes the feet.
fn apex(mesh: &Navmesh) -> f64 {
    let settings = &mesh.settings;
    let (speed, gravity) = (f64::from(settings.desc.jump_speed), f64::from(settings.walker.gravity).max(1e-3));
    speed * speed / (2.0 * gravity)
}

/// Places a little way into each piece of ground that lies along `out`, nearest first.
fn landings(mesh: &Navmesh, start: Place, out: DVec2) -> ArrayVec<Place, 6> {
    let (settings, mut landings) = (&mesh.settings, ArrayVec::new());
    let (lowest, highest) = (
        -f64::from(settings.desc.max_drop.max(settings.climb)),
        apex(mesh) + f64::from(settings.walker.moves.mantle_height.max(settings.climb)),
    );
    // The heights of the ground at the last sample, each with its landing if that is new.
    let mut last = ArrayVec::<(f64, Option<usize>), 8>::new();
    let stride = settings.radius;
    for distance in (2..).map(|step| f64::from(step) * stride).take_while(|&it| it <= settings.desc.link_length.into())
    {
        let (point, before) = (flat(start.point) + out * distance, std::mem::take(&mut last));
        for (polygon, height) in mesh.under(point) {
            let rise = height - start.point.y;
            // A fall ends at least this far out.
            let is_overhung = rise < -f64::from(settings.climb) && distance < 3.5 * stride;
            if rise < lowest - 0.5 * settings.cell || rise > highest || is_overhung || last.is_full() {
                continue;
            }
            let place = Place { polygon, point: raised(point, height) };
            let steepest = stride * f64::from(settings.rules.steepest_gradient) + f64::from(settings.climb);
            let landing = match before.iter().find(|(then, _)| (then - height).abs() <= steepest) {
                Some(&(_, Some(landing))) => {
                    landings[landing] = place;
                    None
                }
                Some(_) => None,
                None => landings.try_push(place).ok().map(|()| landings.len() - 1),
            };
            last.push((height, landing));
        }
    }
    landings
}

impl Navmesh {
    /// Each polygon that a place on the map is in, with its height there.
    fn under(&self, point: DVec2) -> impl Iterator<Item = (PolygonId, f64)> {
        let coord = self.settings.tile_at(point);
        let near = self.tile(coord).into_iter().flat_map(move |tile| tile.polygons_near(coord, point, 0.0));
        near.filter(move |polygon| polygon.holds(point)).map(move |polygon| (polygon.id, polygon.height(point)))
    }
}
