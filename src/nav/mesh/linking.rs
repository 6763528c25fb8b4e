//! Finding the links from one tile. Along each edge of the mesh it looks outwards for other ground that cannot be
//! walked to as cheaply, and has the real controller try to get there.

use super::bake::Level;
use super::link::{Body, Button, Crossing, Link, Progress};
use super::navmesh::Navmesh;
use super::query::Place;
use super::search::{Search, Terms};
use super::settings::Coord;
use super::space::{flat, raised};
use super::tile::PolygonId;
use crate::character::{Context, Controller, begin};
use crate::collide::Scratch;
use crate::modes::{self, Intent, Mode};
use crate::record::*;
use crate::scene::stale_id;
use arrayvec::ArrayVec;
use glam::DVec2;

/// Radii between the places along an edge that are tried, and the shortest edge that has one.
const SPACING: f64 = 4.0;
const SHORTEST_EDGE: f64 = 0.5;
/// Seconds in a tick of a proof.
const PROOF_DT: f32 = 1.0 / 40.0;
/// The share of its jump's speed that a proof does without, so that a character in play has some to spare.
const SPARE: f32 = 0.03;
/// Ticks on the ground without getting nearer after which a proof has failed.
const MOST_STALLED: u32 = 4;
/// The flags of a character that bear on whether it gets across.
const PROVED_FLAGS: u32 = CHARACTER_INSTANT_VELOCITY
    | CHARACTER_FLAT_FEET
    | CHARACTER_CONSTANT_SPEED
    | CHARACTER_SLIDE_ON_SLOPES
    | CHARACTER_UNCONSTRAINED_VELOCITY
    | CHARACTER_STRICT_SNAP;

#[derive(Clone, Debug)]
pub(super) struct Linking {
    pub tile: Coord,
    /// The places that are still to be tried, each with the way out from the mesh there.
    starts: Vec<(Place, DVec2)>,
    pub found: Vec<Link>,
}

impl Linking {
    pub fn new(mesh: &Navmesh, tile: Coord) -> Self {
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
        Self { tile, starts, found: Vec::new() }
    }

    /// Tries one place, and returns the budget that it used; `None` if there was none left.
    pub fn advance(&mut self, mesh: &Navmesh, level: Level, search: &mut Search, scratch: &mut Scratch) -> Option<u32> {
        let ((start, out), settings) = (self.starts.pop()?, level.settings);
        let (mut work, mut has_found) = (3, [false; 2]);
        for end in landings(mesh, start, out) {
            let link =
                Link { start: start.point, end: end.point, kind: NAV_LINK_WALK, cost: settings.desc.link_cost, key: 0 };
            // One link is enough of those that lead down, and one of the others.
            let is_down = end.point.y < start.point.y - f64::from(settings.climb);
            if has_found[usize::from(is_down)] || crosses_closed_area(mesh, &link) {
                continue;
            }
            let terms = Terms {
                within: settings.ring(self.tile),
                is_bare: true,
                limit: link.length() + f64::from(link.cost),
                ..Terms::towards(end.point)
            };
            let can_walk = search.run(mesh, start, &terms, |polygon, _| polygon.id == end.polygon).is_some();
            work += search.work();
            has_found[usize::from(is_down)] = can_walk;
            let (rise, jump_speed) = (end.point.y - start.point.y, f64::from(settings.desc.jump_speed));
            let slope = link.length() * f64::from(settings.rules.steepest_gradient);
            let walk = (rise <= slope + f64::from(settings.climb)).then_some(if is_down {
                NAV_LINK_DROP
            } else {
                NAV_LINK_WALK
            });
            let jump = (jump_speed > 0.0 && rise <= apex(mesh)).then_some(NAV_LINK_JUMP);
            let mut kinds = [walk, jump].into_iter().flatten().filter(|_| !can_walk);
            if let Some(link) = kinds.find_map(|kind| prove(level, Link { kind, ..link }, scratch, &mut work)) {
                has_found[usize::from(is_down)] = true;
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

/// The highest that a jump could land.
fn apex(mesh: &Navmesh) -> f64 {
    let settings = &mesh.settings;
    let (speed, gravity) = (f64::from(settings.desc.jump_speed), f64::from(settings.walker.gravity).max(1e-3));
    speed * speed / (2.0 * gravity) + f64::from(settings.climb)
}

/// Places a little way into each piece of ground that lies along `out`, nearest first.
fn landings(mesh: &Navmesh, start: Place, out: DVec2) -> ArrayVec<Place, 6> {
    let (settings, mut landings) = (&mesh.settings, ArrayVec::new());
    let (lowest, highest) = (-f64::from(settings.desc.max_drop.max(settings.climb)), apex(mesh));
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

/// The link with the kind that it turns out to be, if the controller crosses it from either side of its start.
fn prove(level: Level, mut link: Link, scratch: &mut Scratch, work: &mut u32) -> Option<Link> {
    let Level { settings, scene, space, .. } = level;
    let (way, up) = (flat(link.end - link.start).normalize_or_zero(), level.up());
    let context = Context::new(scene, -up * settings.walker.gravity, PROOF_DT);
    let flags = settings.walker.desc.flags & PROVED_FLAGS
        | CHARACTER_NO_CARRY
        | CHARACTER_NO_PUSH_BY_PLATFORMS
        | CHARACTER_NO_PLATFORM_MOMENTUM;
    let mut fall: f64 = 0.0;
    for side in [1.0, -1.0] {
        let offset = (way.perp() * side - way) * (0.7 * settings.leeway());
        let lift = f64::from(0.5 * settings.climb - settings.rules.lowest) + 0.5 * settings.leeway();
        let position = Position::of(space.to_world(link.start + raised(offset, lift)));
        let desc = CharacterDesc { flags, position, ..settings.walker.desc };
        let mut walker =
            Controller::new(stale_id(true), &desc, settings.rules.clone(), context.gravity, scene.colliders.round());
        walker.extras().ignored = level.moving.clone();
        let mut tick = |walker: &mut Controller, wish: DVec2| {
            let wish = space.vector_to_world(raised(wish, 0.0)).as_vec3();
            begin(walker, &context, scratch);
            modes::advance(walker, Mode::Walk, Intent::Wish(wish), &context, scratch, None);
            *work += 1;
        };
        walker.motion.velocity = -up * (lift as f32 / PROOF_DT);
        for _ in 0..MOST_STALLED {
            if !walker.is_grounded() {
                tick(&mut walker, DVec2::ZERO);
            }
        }
        let (mut crossing, mut nearest, mut stalled, mut footing) =
            (Crossing::new(link), f64::INFINITY, 0, link.start.y);
        loop {
            let body = Body::new(&walker, walker.motion.position, &space);
            let (feet, left) = (body.feet, body.feet.distance(link.end));
            fall = fall.max(footing - feet.y);
            if walker.is_grounded() {
                (stalled, footing) = (if left < nearest - 0.01 * settings.radius { 0 } else { stalled + 1 }, feet.y);
            }
            nearest = nearest.min(left);
            let is_lost = feet.y
                < link.start.y.min(link.end.y)
                    - settings.height().min(2.0 * settings.radius + f64::from(settings.climb));
            match crossing.advance(&body, settings, PROOF_DT) {
                Progress::Over => break,
                Progress::Going(wish, button) if !is_lost && stalled <= MOST_STALLED => {
                    button.apply(&mut walker);
                    tick(&mut walker, wish);
                    if button == Button::Press {
                        walker.add_velocity(-up * (SPARE * settings.desc.jump_speed));
                    }
                }
                _ => return None,
            }
        }
        if link.kind == NAV_LINK_JUMP && !crossing.has_jumped() {
            return None;
        }
    }
    if link.kind != NAV_LINK_JUMP {
        link.kind = if fall > f64::from(settings.walker.desc.snap_distance) { NAV_LINK_DROP } else { NAV_LINK_WALK };
    }
    Some(link)
}

impl Navmesh {
    /// Each polygon that a place on the map is in, with its height there.
    fn under(&self, point: DVec2) -> impl Iterator<Item = (PolygonId, f64)> {
        let coord = self.settings.tile_at(point);
        let near = self.tile(coord).into_iter().flat_map(move |tile| tile.polygons_near(coord, point, 0.0));
        near.filter(move |polygon| polygon.holds(point)).map(move |polygon| (polygon.id, polygon.height(point)))
    }
}
