//! Searching for corridors: to a goal for many at once, away from a threat, or to anywhere at random.

use super::corridor::{CornerKind, Corridor};
use super::link::Link;
use super::navmesh::Navmesh;
use super::query::{Place, remoteness};
use super::search::{Search, Terms};
use super::space::{flat, raised};
use super::tile::PolygonId;
use crate::record::{Result, room};
use glam::{DVec2, DVec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Tries at a point in the circle, of which there may be little in a large polygon.
const RANDOM_TRIES: u64 = 64;

/// A corner of a path, with the link that leads to it.
pub(super) type Bend = (DVec3, Option<Link>);

impl Navmesh {
    /// Leads a corridor from its start to a goal, or else to the nearest place that it can reach. Returns which.
    pub(super) fn lead(&self, corridor: &mut Corridor, goal: Place, barred: u32, search: &mut Search) -> bool {
        let Some(start) = corridor.start_place() else { return false };
        let mut nearest = (f64::INFINITY, 0, start.point);
        let found = search.run(self, start, &Terms { barred, ..Terms::towards(goal.point) }, |polygon, (index, _)| {
            let point = polygon.place_near(flat(goal.point)).point;
            nearest = if point.distance_squared(goal.point) < nearest.0 {
                (point.distance_squared(goal.point), index, point)
            } else {
                nearest
            };
            polygon.id == goal.polygon
        });
        let (node, end) = found.map_or((nearest.1, nearest.2), |node| (node, goal.point));
        corridor.take_forward(search, node, end);
        found.is_some()
    }

    /// One search from a goal back to many starts, which must be in order. Those that it reaches are moved
    /// to `reached`, each as its number and its node.
    pub(super) fn reach_all(
        &self,
        goal: Place,
        starts: &mut Vec<(PolygonId, usize, DVec2)>,
        barred: u32,
        search: &mut Search,
        reached: &mut Vec<(usize, u32)>,
    ) {
        let target =
            starts.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], it| [min.min(it.2), max.max(it.2)]);
        let mut waiting = starts.len();
        search.run(
            self,
            goal,
            &Terms { target, barred, is_backward: true, ..Terms::ANYWHERE },
            |polygon, (node, _)| {
                let first = starts.partition_point(|it| it.0 < polygon.id);
                for start in starts[first..].iter_mut().take_while(|it| it.0 == polygon.id && it.1 != usize::MAX) {
                    reached.push((std::mem::replace(&mut start.1, usize::MAX), node));
                    waiting -= 1;
                }
                waiting == 0
            },
        );
        starts.retain(|start| start.1 != usize::MAX);
    }

    /// Leads a corridor to the first place that is `distance` from a threat, by a way that keeps off it; or else as far
    /// away as it can. Returns which.
    pub(super) fn lead_away(
        &self,
        corridor: &mut Corridor,
        (threat, distance): (DVec3, f64),
        barred: u32,
        search: &mut Search,
    ) -> bool {
        let Some(start) = corridor.start_place() else { return false };
        // With some to spare, for what the threat gains before the next search.
        let (gap, distance) = (start.point.distance(threat), distance + 3.0 * self.settings.radius);
        let terms = Terms {
            barred,
            limit: 6.0 * distance + self.settings.tile_size(),
            shunned: Some((threat, gap)),
            ..Terms::ANYWHERE
        };
        // The least cost so far to a place that is far enough, and the most distance of those that are not.
        let (mut safe, mut farthest) = (None::<(f64, u32, DVec3)>, (gap + self.settings.radius, 0, start.point));
        search.run(self, start, &terms, |polygon, (index, node)| {
            let away = flat(threat) + (node.point - flat(threat)).normalize_or(DVec2::X) * (1.01 * distance);
            for point in polygon.edges.iter().map(|edge| edge.from).chain([away]).map(|at| polygon.place_near(at).point)
            {
                let (apart, cost) = (flat(point).distance(flat(threat)), node.cost + node.point.distance(flat(point)));
                if apart >= distance && safe.is_none_or(|safe| cost < safe.0) {
                    safe = Some((cost, index, point));
                } else if apart > farthest.0 {
                    farthest = (apart, index, point);
                }
            }
            safe.is_some_and(|safe| safe.0 <= node.cost)
        });
        let (_, node, end) = safe.unwrap_or(farthest);
        corridor.take_forward(search, node, end);
        safe.is_some()
    }

    /// Each corner from its start to its end, with the link that leads to it.
    pub(super) fn straighten(&self, corridor: &Corridor) -> Vec<Bend> {
        let mut points = vec![(corridor.start, None)];
        let Some(mut step) = corridor.steps.len().checked_sub(1) else { return Vec::new() };
        loop {
            let corner = corridor.corner_after(self, flat(points[points.len() - 1].0), step, usize::MAX);
            points.push((corner.point, None));
            match corner.kind {
                CornerKind::Link(link) if corner.step > 0 => {
                    let end = self
                        .polygon(corridor.steps[corner.step - 1].polygon)
                        .map(|it| it.place_near(flat(link.end)).point);
                    points.push((end.unwrap_or(link.end), Some(link)));
                }
                CornerKind::Turn(_) => {}
                _ => return points,
            }
            step = corner.step.saturating_sub(1);
        }
    }

    /// The corners of the cheapest way, its cost, and whether it gets there.
    pub fn find_path(
        &self,
        from: DVec3,
        to: DVec3,
        barred: u32,
        search: &mut Search,
    ) -> Option<(Vec<Bend>, f64, bool)> {
        let mut corridor = Corridor::default();
        corridor.reset(self.nearest(from, self.settings.attach_distance())?);
        let goal = self.nearest(to, f64::INFINITY)?;
        let arrives = self.lead(&mut corridor, goal, barred, search) && self.is_at(goal.point, to);
        let last = search.nodes.iter().filter(|node| node.polygon == corridor.steps[0].polygon);
        let rate = self.polygon(corridor.steps[0].polygon).map_or(1.0, |polygon| polygon.cost.into());
        let cost =
            last.map(|node| node.cost + rate * node.point.distance(flat(corridor.end))).fold(f64::INFINITY, f64::min);
        Some((self.straighten(&corridor), cost, arrives))
    }

    /// Whether a place on the mesh is as good as at a point: that is against a wall or an edge there, or jumping.
    #[inline]
    pub fn is_at(&self, on_mesh: DVec3, point: DVec3) -> bool {
        let near = 2.0 * self.settings.radius;
        remoteness(on_mesh, point) <= near * near
    }

    /// A place within `radius` across the map that can be reached from `from`, with all such ground equally likely.
    pub fn random_place(
        &self,
        from: DVec3,
        radius: f64,
        (barred, seed): (u32, u64),
        search: &mut Search,
    ) -> Result<Option<Place>> {
        let Some(start) = self.nearest(from, self.settings.attach_distance()) else { return Ok(None) };
        let (centre, mut reached) = (flat(start.point), Vec::new());
        let terms = Terms { barred, within: self.tiles_within(start.point, radius), ..Terms::ANYWHERE };
        search.run(self, start, &terms, |polygon, _| {
            reached.extend((polygon.nearest(centre).distance(centre) <= radius).then_some(polygon.id));
            false
        });
        search.was_whole()?;
        reached.sort_unstable();
        reached.dedup();
        room::ask("a search of the navigation mesh", reached.len(), 2048)?;
        let (mut triangles, mut total) = (Vec::new(), 0.0);
        for polygon in reached.iter().filter_map(|&id| self.polygon(id)) {
            for [a, b, c] in polygon.fan() {
                total += (b - a).perp_dot(c - a);
                triangles.push((total, polygon, [a, b, c]));
            }
        }
        let random = |turn: u64| (xxh3_64_with_seed(&turn.to_le_bytes(), seed) >> 11) as f64 / (1_u64 << 53) as f64;
        // A small circle is easier to hit by trying points in it, and a large one by trying points on the mesh.
        let is_small = 8.0 * radius * radius < total / 16.0;
        let tried = (0..RANDOM_TRIES).find_map(|turn| {
            let [pick, u, v] = [0, 1, 2].map(|part| random(3 * turn + part));
            let (polygon, point) = if is_small {
                let point = centre + (DVec2::new(u, v) * 2.0 - 1.0) * radius;
                let holding: Vec<_> =
                    reached.iter().filter_map(|&id| self.polygon(id)).filter(|it| it.holds(point)).collect();
                (*holding.get((pick * holding.len() as f64) as usize)?, point)
            } else {
                let (_, polygon, [a, b, c]) = *triangles.get(triangles.partition_point(|it| it.0 < pick * total))?;
                let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
                (polygon, a + (b - a) * u + (c - a) * v)
            };
            (point.distance(centre) <= radius)
                .then(|| Place { polygon: polygon.id, point: raised(point, polygon.height(point)) })
        });
        Ok(tried.or(Some(start)))
    }
}
