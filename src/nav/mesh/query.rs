//! Places on the mesh: the nearest one, and where a straight or a sliding move from one ends.

use super::navmesh::Navmesh;
use super::settings::Tiles;
use super::space::{flat, nearest_on, raised};
use super::tile::{Edge, Polygon, PolygonId};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

/// How much height above the ground counts for, against distance across it or below it. One who jumps is still over
/// its floor.
const ABOVE: f64 = 0.25;
/// The most polygons that one move or one look round takes in.
const MOST_VISITED: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub polygon: PolygonId,
    /// In the mesh's space.
    pub point: DVec3,
}

pub(super) type Visited = ArrayVec<PolygonId, MOST_VISITED>;

impl Polygon<'_> {
    #[inline]
    pub fn place_near(&self, point: DVec2) -> Place {
        let point = self.nearest(point);
        Place { polygon: self.id, point: raised(point, self.height(point)) }
    }
}

/// How far a place on the mesh is from being the one for `point`, squared.
#[inline]
pub(super) fn remoteness(on_mesh: DVec3, point: DVec3) -> f64 {
    let above = point.y - on_mesh.y;
    flat(point).distance_squared(flat(on_mesh)) + above * above * if above > 0.0 { ABOVE * ABOVE } else { 1.0 }
}

impl Navmesh {
    #[inline]
    pub(super) fn tiles_within(&self, point: DVec3, distance: f64) -> Tiles {
        let [first, last] = [-distance, distance].map(|by| self.settings.tile_at(flat(point) + by));
        Tiles { first, last }
    }

    /// The nearest place within `distance`, which may be infinite.
    pub fn nearest(&self, point: DVec3, distance: f64) -> Option<Place> {
        let mut reach = distance.min(self.settings.radius);
        loop {
            let tiles = self.tiles_within(point, reach);
            let is_last = reach >= distance || tiles.count() > 16.max(self.tile_count() as u64);
            let (tiles, most) = if is_last { (self.tiles_within(point, distance), distance) } else { (tiles, reach) };
            match self.nearest_in(tiles, point, most) {
                None if !is_last => reach = distance.min(4.0 * reach),
                found => return found,
            }
        }
    }

    /// The same for feet that are on the ground, and so are not jumping over the floor below.
    pub(super) fn nearest_underfoot(&self, feet: DVec3, distance: f64) -> Option<Place> {
        self.nearest_by(self.tiles_within(feet, distance), feet, distance, DVec3::distance_squared)
    }

    pub(super) fn nearest_in(&self, tiles: Tiles, point: DVec3, distance: f64) -> Option<Place> {
        self.nearest_by(tiles, point, distance, remoteness)
    }

    fn nearest_by(
        &self,
        tiles: Tiles,
        point: DVec3,
        distance: f64,
        remoteness: fn(DVec3, DVec3) -> f64,
    ) -> Option<Place> {
        let (mut best, mut least) = (None, distance * distance);
        for (coord, tile) in self.coords_in(tiles).filter_map(|coord| Some((coord, self.tile(coord)?))) {
            for polygon in tile.polygons_near(coord, flat(point), least.sqrt()) {
                let place = polygon.place_near(flat(point));
                if remoteness(place.point, point) < least {
                    (best, least) = (Some(place), remoteness(place.point, point));
                }
            }
        }
        best
    }

    /// Goes straight over the mesh towards `to`, through the polygons that `enters` lets it into. Returns where it
    /// ends and, if that is short of `to`, the normal of the edge there, which points back into the mesh.
    pub(super) fn cast(
        &self,
        from: Place,
        to: DVec2,
        mut enters: impl FnMut(&Polygon) -> bool,
    ) -> (Place, Option<DVec2>) {
        let (start, Some(mut polygon)) = (flat(from.point), self.polygon(from.polygon)) else {
            return (from, Some(DVec2::ZERO));
        };
        let way = to - start;
        // Only rounding at a corner can keep it going round.
        for _ in 0..=self.polygons {
            let Some((share, edge)) = exit(polygon.edges, start, way) else { return (polygon.place_near(to), None) };
            match edge.beyond.and_then(|id| self.polygon(id)).filter(&mut enters) {
                Some(next) => polygon = next,
                None => {
                    return (polygon.place_near(start + way * share), Some((edge.to - edge.from).perp().normalize()));
                }
            }
        }
        (from, Some(DVec2::ZERO))
    }

    /// Metres along the unit `direction`, up to `length`, at which the mesh ends, and the edge's normal there.
    #[inline]
    pub fn wall_along(&self, from: Place, direction: DVec2, length: f64) -> Option<(f64, DVec2)> {
        let (end, normal) = self.cast(from, flat(from.point) + direction * length, |_| true);
        normal.map(|normal| (flat(end.point - from.point).length(), normal))
    }

    /// Visits the polygons that can be reached from one without leaving a circle, until `visit` returns false.
    /// It is given each with the index of that before it among the polygons visited.
    #[inline]
    fn flood(&self, from: PolygonId, centre: DVec2, radius: f64, mut visit: impl FnMut(&Polygon, usize) -> bool) {
        let mut queue = ArrayVec::<(PolygonId, usize), MOST_VISITED>::from_iter([(from, 0)]);
        let mut next = 0;
        while let Some((polygon, parent)) = queue.get(next).and_then(|&(id, parent)| Some((self.polygon(id)?, parent)))
        {
            if !visit(&polygon, parent) {
                return;
            }
            for edge in polygon.edges {
                let Some(beyond) = edge.beyond.filter(|beyond| queue.iter().all(|(id, _)| id != beyond)) else {
                    continue;
                };
                if !queue.is_full()
                    && nearest_on(edge.from, edge.to, centre).distance_squared(centre) <= radius * radius
                {
                    queue.push((beyond, next));
                }
            }
            next += 1;
        }
    }

    /// Goes over the mesh to as near `to` as a short move can. Returns where it ends, and the polygons that it entered,
    /// the last first.
    #[inline]
    pub(super) fn slide(&self, from: Place, to: DVec2) -> Option<(Place, Visited)> {
        let own = self.polygon(from.polygon)?;
        if own.holds(to) {
            return Some((Place { polygon: own.id, point: raised(to, own.height(to)) }, Visited::new()));
        }
        let (mut seen, mut best) = (ArrayVec::<(PolygonId, usize), MOST_VISITED>::new(), (f64::INFINITY, 0, from));
        let radius = 0.5 * flat(from.point).distance(to) + 0.01 * self.settings.cell;
        self.flood(from.polygon, flat(from.point).midpoint(to), radius, |polygon, parent| {
            let place = polygon.place_near(to);
            let off = flat(place.point).distance_squared(to);
            best = if off < best.0 { (off, seen.len(), place) } else { best };
            seen.push((polygon.id, parent));
            off > 0.0
        });
        let back = std::iter::successors(Some(best.1), |&index| Some(seen[index].1)).take_while(|&index| index != 0);
        Some((best.2, back.map(|index| seen[index].0).collect()))
    }
}

/// The edge by which a segment leaves a polygon, and the share of the segment before it; `None` if it ends inside.
#[inline]
fn exit(edges: &[Edge], start: DVec2, way: DVec2) -> Option<(f64, &Edge)> {
    // Of the edges that face the way, it is the one whose ends are most nearly to either side of the line.
    let mut best: Option<(f64, f64, &Edge)> = None;
    for edge in edges {
        let (right, left) = (way.perp_dot(edge.from - start), way.perp_dot(edge.to - start));
        let miss = right.max(-left).max(0.0);
        if left > right && best.is_none_or(|(least, _, other)| miss < least || miss == least && other.beyond.is_none())
        {
            best = Some((miss, (edge.from - start).perp_dot(edge.to - edge.from) / (left - right), edge));
        }
    }
    best.filter(|&(_, share, _)| share < 1.0 - 1e-9).map(|(_, share, edge)| (share.max(0.0), edge))
}
