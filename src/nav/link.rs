//! Whether one point leads to another. Rays rule out most pairs cheaply, and a simulated crawl decides the rest.

use super::point::{MIN_LAUNCH_SINE, Spot};
use super::settings::Settings;
use crate::collide::sphere::{Sphere, Track};
use crate::geometry::Capsule;
use crate::math::{Frame, max};
use crate::record::{Hit, QUERY_SKIP_CHARACTERS, QueryFilter};
use crate::scene::{QUERY_SKIP_MOVERS, Query, Scene, Workspace};
use glam::{DVec3, Vec3};

/// The cosine between two normals below which they are the two sides of a wall, with no edge between to crawl round.
const OPPOSED_COSINE: f32 = -0.99;
/// Radii within which two centres count as one place.
const SAME_PLACE: f32 = 0.1;
/// Radii by which each of two spots must be behind the other's surface for a corner between them to be convex.
const MIN_CORNER_DEPTH: f32 = 0.01;
/// The squared sine between two surfaces, about 6°, below which the line where they meet is too ill defined to use.
const MIN_CORNER_SINE_SQUARED: f32 = 0.01;

/// Metres of a crawl between two spots along `Track`, if that takes no more than `longest`.
pub(super) fn crawl(sphere: &mut Sphere, from: Spot, to: Spot, longest: f32, settings: &Settings) -> Option<f32> {
    sphere.put_at(from.0);
    sphere.look_towards(to.0);
    sphere.hold(from.1).then(|| crawl_on(sphere, from, to, longest, settings))?
}

/// As `crawl`, for a sphere that is already holding on at `from`.
fn crawl_on(sphere: &mut Sphere, from: Spot, to: Spot, longest: f32, settings: &Settings) -> Option<f32> {
    let length = sphere.travel(&Track::new(from, to, settings.stray), longest)?;
    Some(max(length, from.0.distance(to.0) as f32))
}

/// The conditions for a crawl link between two nearby spots, which are the same in both directions.
pub(super) struct CrawlLimits {
    /// The convex corner between them, which both must have in sight. With none, they must see each other.
    pub corner: Option<DVec3>,
    /// Metres that the crawl may take.
    pub longest: f32,
}

impl CrawlLimits {
    /// `None` if no geometry could link them.
    pub fn between(a: Spot, b: Spot, settings: &Settings) -> Option<Self> {
        let chord = a.0.distance(b.0) as f32;
        let is_back_to_back = a.1.dot(b.1) < OPPOSED_COSINE && chord > SAME_PLACE * settings.radius;
        let corner = convex_corner(a, b, settings.radius);
        if is_back_to_back || corner.is_some_and(|corner| Track::new(a, b, settings.stray).has_lost(corner)) {
            return None;
        }
        let in_sight = corner.map_or(chord, |corner| (a.0.distance(corner) + corner.distance(b.0)) as f32);
        Some(Self { corner, longest: 1.25 * in_sight + 0.5 * chord + settings.radius })
    }

    /// Metres of the crawl.
    fn one_way(&self, sphere: &mut Sphere, from: Spot, to: Spot, settings: &Settings) -> Option<f32> {
        sphere.put_at(from.0);
        sphere.sees(self.corner.unwrap_or(to.0)).then(|| crawl(sphere, from, to, self.longest, settings))?
    }

    /// The longer of the ways there and back, if both can be crawled.
    pub fn both_ways(&self, sphere: &mut Sphere, a: Spot, b: Spot, settings: &Settings) -> Option<f32> {
        sphere.put_at(b.0);
        let there =
            self.corner.is_none_or(|corner| sphere.sees(corner)).then(|| self.one_way(sphere, a, b, settings))??;
        let back = sphere.keep_hold(b.1).then(|| crawl_on(sphere, b, a, self.longest, settings))??;
        Some(max(there, back))
    }
}

/// Metres of the crawl between two nearby spots.
pub(super) fn crawl_link(sphere: &mut Sphere, from: Spot, to: Spot, settings: &Settings) -> Option<f32> {
    CrawlLimits::between(from, to, settings)?.one_way(sphere, from, to, settings)
}

/// If each spot is behind the other's surface: the point of the line where the surfaces meet that is on the shortest
/// way between them, lifted to where the crawler's centre would pass.
fn convex_corner((a, a_normal): Spot, (b, b_normal): Spot, radius: f32) -> Option<DVec3> {
    let (chord, edge) = ((b - a).as_vec3(), a_normal.cross(b_normal));
    let (b_height, a_height) = (a_normal.dot(chord), -b_normal.dot(chord));
    if max(a_height, b_height) > -MIN_CORNER_DEPTH * radius || edge.length_squared() < MIN_CORNER_SINE_SQUARED {
        return None;
    }
    let on_chord = chord * (a_height / (a_height + b_height));
    let (over_a, over_b) = (a_normal.dot(on_chord) + radius, b_normal.dot(on_chord - chord) + radius);
    let to_edge = (b_normal.cross(edge) * over_a + edge.cross(a_normal) * over_b) / -edge.length_squared();
    Some(a + (on_chord + to_edge + (a_normal + b_normal).normalize() * radius).as_dvec3())
}

/// What a ray meets of the colliders that a graph knows.
pub(super) fn cast_ray(
    scene: &Scene,
    from: DVec3,
    delta: Vec3,
    settings: &Settings,
    workspace: &mut Workspace,
) -> Option<Hit> {
    let flags = QUERY_SKIP_CHARACTERS | QUERY_SKIP_MOVERS;
    let filter = QueryFilter { flags, mask: settings.desc.mask, ..QueryFilter::default() };
    Query { frame: Frame::new(from, Vec3::Y), capsule: Capsule::default(), parts: &[], filter }
        .cast(scene, delta, workspace)
}

/// Metres of the flight, if a launch from one spot at the other ends there.
pub(super) fn launch_link(sphere: &mut Sphere, from: Spot, to: Spot, settings: &Settings) -> Option<f32> {
    let (direction, length) = (to.0 - from.0).as_vec3().normalize_and_length();
    let is_steep = direction.dot(from.1) >= MIN_LAUNCH_SINE && direction.dot(to.1) <= -MIN_LAUNCH_SINE;
    let is_in_range = length > 2.0 * settings.radius && length < settings.desc.launch_range;
    sphere.put_at(from.0);
    (is_steep && is_in_range && sphere.flies_to(to.0, SAME_PLACE * settings.radius)).then_some(length)
}
