//! A sphere in a scene: what is near it, and how it holds on.

use super::turning::carried;
use super::{FEEL, STEP, TOUCH};
use crate::geometry::Contact;
use crate::math::{Aabb, HalfSpace, max, min, project_3d};
use crate::record::RAY_GROUND;
use crate::scene::{Probe, SOURCE_CHARACTER, SOURCE_LIGHT};
use arrayvec::ArrayVec;
use glam::{DVec3, Quat, Vec3};

/// The widest gap to its support at which it still holds on, when something else keeps it off.
const HOVER: f32 = 0.03;
/// A gap within this is rounding. Leaving it alone keeps an idle crawler still.
pub(super) const ROUNDING: f32 = 0.1 * TOUCH;
/// The cosine of the most that the support's normal can turn in one step.
const CONTINUES: f32 = 0.9;
/// Deeper than this, it did not get there by crawling.
pub(super) const OVERLAP: f32 = 0.05;

/// How far ahead it gathers, in radii.
const SIGHT: f32 = 8.0;

/// Metres from the centre within which it may gather, for a radius that includes the skin.
pub(crate) fn sight_of(radius: f32) -> f32 {
    2.0 * (SIGHT * radius + reach_of(radius))
}

/// Metres from the centre's way within which geometry can change a crawl, for a radius that includes the skin.
pub(crate) fn reach_of(radius: f32) -> f32 {
    radius * (2.0 + FEEL) + 0.01
}

#[inline]
pub(super) fn is_face(contact: &Contact) -> bool {
    contact.normal.distance_squared(contact.face) < 1e-10
}

/// What one thread uses for every sphere in turn.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    near: Vec<Contact>,
    limits: Vec<HalfSpace<Vec3>>,
}

/// Vectors are along the axes of the probe's frame, whose origin follows the sphere.
pub(crate) struct Sphere<'a> {
    pub probe: Probe<'a>,
    /// With the skin.
    pub radius: f32,
    crawl_mask: u64,
    /// The centre.
    pub at: Vec3,
    pub support: Option<Contact>,
    /// Turn +Y to the support's normal.
    pub axes: Quat,
    /// If not, its axes stay as they are.
    pub turns: bool,
    /// The pieces within `FEEL`, each as a plane that separates it from the sphere.
    pub near: &'a mut Vec<Contact>,
    pub(super) limits: &'a mut Vec<HalfSpace<Vec3>>,
    /// What has stood in its way, each with its point in the world.
    pub met: ArrayVec<(Contact, DVec3), 5>,
}

impl<'a> Sphere<'a> {
    /// The probe's capsule has no length. Nothing is known of the scene until it holds on or flies.
    pub fn new(mut probe: Probe<'a>, crawl_mask: u64, buffers: &'a mut Buffers) -> Self {
        probe.judge_sides_late();
        let (radius, Buffers { near, limits }) = (probe.capsule().radius, buffers);
        let (at, axes, met) = (Vec3::ZERO, Quat::IDENTITY, ArrayVec::new());
        Self { probe, radius, crawl_mask, at, support: None, axes, turns: true, near, limits, met }
    }

    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.probe.frame.point_to_world(self.at)
    }

    /// Of its support, in the world.
    pub fn normal(&self) -> Option<Vec3> {
        self.support.map(|support| self.probe.frame.vector_to_world(support.normal))
    }

    /// Jumps there, and lets go.
    pub fn put_at(&mut self, centre: DVec3) {
        (self.probe.frame.origin, self.at, self.support) = (centre, Vec3::ZERO, None);
        self.probe.resume(Aabb::EMPTY);
    }

    /// As `put_at`, but keeps what it has gathered.
    pub(super) fn jump_to(&mut self, centre: DVec3) {
        let at = self.probe.frame.point_to_local(centre).as_vec3();
        if self.probe.known().holds(at) { (self.at, self.support) = (at, None) } else { self.put_at(centre) }
    }

    /// Takes hold, where it is, of the surface with about this normal in the world. Returns whether there is one.
    pub fn hold(&mut self, normal: Vec3) -> bool {
        self.feel_again();
        self.keep_hold(normal)
    }

    /// As `hold`, for one that has just felt round it.
    pub fn keep_hold(&mut self, normal: Vec3) -> bool {
        self.settle(self.probe.frame.vector_to_local(normal))
    }

    #[inline]
    pub fn can_crawl(&self, contact: &Contact) -> bool {
        contact.source.flags & SOURCE_CHARACTER == 0
            && (contact.source.flags & SOURCE_LIGHT == 0 || contact.gap(self.at) >= -FEEL * self.radius)
            && contact.source.id != 0
            && (self.crawl_mask == u64::MAX || {
                let placed = self.probe.scene.colliders.get(contact.source.id);
                placed.is_some_and(|placed| placed.desc.layers & self.crawl_mask != 0)
            })
    }

    /// Moves the frame's origin to the centre, and gathers for `region` round it.
    #[inline]
    pub(super) fn gather(&mut self, region: Aabb) {
        (self.probe.frame.origin, self.at) = (self.centre(), Vec3::ZERO);
        self.probe.begin(region);
    }

    /// Gathers for the next step, and finds what is near.
    #[inline]
    pub fn feel(&mut self) {
        self.gather(Aabb::around(Vec3::ZERO, Vec3::splat(self.radius * (STEP + FEEL + OVERLAP))));
        self.find_near(FEEL * self.radius);
    }

    /// As `feel`, but with what it has gathered if that is enough.
    #[inline]
    pub(super) fn feel_again(&mut self) {
        let known = self.probe.known().grown(Vec3::splat(-FEEL * self.radius));
        if known.holds(self.at) { self.find_near(FEEL * self.radius) } else { self.feel() }
    }

    /// Metres that it can go in a direction and still feel with what it has gathered.
    #[inline]
    pub(super) fn known_ahead(&self, direction: Vec3) -> f32 {
        let known = self.probe.known().grown(Vec3::splat(-(FEEL + OVERLAP) * self.radius));
        let room = Vec3::select(direction.cmplt(Vec3::ZERO), self.at - known.min, known.max - self.at);
        if known.holds(self.at) { (room / direction.abs().max(Vec3::splat(1e-6))).min_element() } else { 0.0 }
    }

    /// Gathers for a crawl that sets off by `first` and is making for `last`.
    #[inline]
    pub(super) fn look_ahead(&mut self, first: Vec3, last: Vec3) {
        let way = Aabb::spanning(Vec3::ZERO, first).with(last.clamp_length_max(SIGHT * self.radius));
        self.gather(way.grown(Vec3::splat(self.radius * (STEP + FEEL + OVERLAP))));
    }

    /// Gathers at once for a crawl to this place.
    pub fn look_towards(&mut self, place: DVec3) {
        self.look_ahead(Vec3::ZERO, self.probe.frame.vector_to_local((place - self.centre()).as_vec3()));
    }

    #[inline]
    pub(super) fn find_near(&mut self, margin: f32) {
        self.near.clear();
        self.probe.within(self.at, margin, |contact| self.near.push(contact));
    }

    /// Overlap with a character counts as touching it: the crowd rules part them.
    #[inline]
    pub(super) fn gap(&self, contact: &Contact) -> f32 {
        let gap = contact.gap(self.at);
        if contact.source.flags & (SOURCE_CHARACTER | SOURCE_LIGHT) != 0 { max(gap, 0.0) } else { gap }
    }

    /// Its gap, but so that rounding never puts a face's own edge before the face.
    #[inline]
    pub(super) fn nearness(&self, contact: &Contact) -> f32 {
        contact.gap(self.at) + if is_face(contact) { 0.0 } else { ROUNDING * self.radius }
    }

    pub(super) fn depth(&self) -> f32 {
        self.near.iter().fold(0.0, |depth, contact| max(depth, -self.gap(contact)))
    }

    #[inline]
    pub(super) fn take(&mut self, support: Contact) {
        self.support = Some(support);
        if self.turns {
            self.axes = carried(self.axes, support.normal);
        }
    }

    pub fn note_at(&mut self, contact: &Contact, point: DVec3) {
        let same = |other: &Contact| other.source.id == contact.source.id && other.normal.dot(contact.normal) > 0.999;
        if contact.source.id != 0 && !self.met.is_full() && !self.met.iter().any(|(other, _)| same(other)) {
            self.met.push((*contact, point));
        }
    }

    /// The crawlable piece with the least `score`. Ties go to the first, and the order is canonical.
    #[inline]
    fn best(&self, score: impl Fn(&Contact) -> Option<f32>) -> Option<Contact> {
        let scored = self.near.iter().filter_map(|contact| Some((score(contact)?, contact)));
        let crawlable = scored.filter(|(_, contact)| self.can_crawl(contact));
        crawlable.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, contact)| *contact)
    }

    /// Takes the near piece that continues a surface with this normal, and closes the gap to it.
    /// Returns false, and changes nothing, if there is none.
    pub fn settle(&mut self, normal: Vec3) -> bool {
        // Of two faces that it rests on alike, it keeps the one that it has.
        let score = |contact: &Contact| {
            let alike = contact.normal.dot(normal);
            (alike > CONTINUES).then(|| self.nearness(contact) + 0.05 * self.radius * (1.0 - alike))
        };
        let Some(support) = self.best(score) else { return false };
        let (gap, rounding) = (support.gap(self.at), ROUNDING * self.radius);
        if gap > rounding || self.depth() > rounding {
            let room = |contact: &Contact| {
                let closing = contact.normal.dot(support.normal);
                if closing > 0.01 { max(0.0, self.gap(contact)) / closing } else { gap }
            };
            let pull = -support.normal * self.near.iter().map(room).fold(gap, min);
            let tether = HalfSpace { normal: -support.normal, offset: gap - HOVER * self.radius };
            let Some(shift) = [0.0, f32::INFINITY].into_iter().find_map(|overlap| {
                self.nearest_allowed(pull, overlap, Some(tether)).filter(|shift| shift.length() <= FEEL * self.radius)
            }) else {
                return false;
            };
            if shift.length() > 0.1 * rounding {
                self.at += shift;
            }
        }
        self.take(support);
        true
    }

    /// The shift nearest to `wish` that leaves no near piece overlapped by more than `overlap`, or more than it is.
    pub(super) fn nearest_allowed(&mut self, wish: Vec3, overlap: f32, also: Option<HalfSpace<Vec3>>) -> Option<Vec3> {
        self.limits.clear();
        for index in 0..self.near.len() {
            let (normal, gap) = (self.near[index].normal, self.gap(&self.near[index]));
            self.limits.push(HalfSpace { normal, offset: if gap < 0.0 { max(0.0, -gap - overlap) } else { -gap } });
        }
        self.limits.extend(also);
        project_3d(wish, self.limits)
    }

    /// Goes to the nearest crawlable surface within `distance`, if nothing else is in the way, and holds on.
    pub fn attach(&mut self, distance: f32) -> bool {
        let distance = max(distance, TOUCH * self.radius);
        self.gather(Aabb::around(Vec3::ZERO, Vec3::splat(distance)));
        self.find_near(distance);
        let Some(mut nearest) = self.best(|contact| Some(contact.gap(Vec3::ZERO))) else { return false };
        let mut way = -nearest.normal * max(0.0, nearest.gap(Vec3::ZERO));
        if let Some((share, first)) = self.probe.sweep(RAY_GROUND, Vec3::ZERO, way) {
            if !self.can_crawl(&first) {
                return false;
            }
            (way, nearest) = (way * share, first);
        }
        self.at = way;
        self.land_on(&nearest)
    }

    /// Holds on to a piece that it has just come to.
    pub fn land_on(&mut self, contact: &Contact) -> bool {
        self.can_crawl(contact) && {
            self.feel();
            self.settle(contact.normal)
        }
    }
}
