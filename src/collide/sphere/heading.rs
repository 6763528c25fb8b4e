//! Which way a crawler goes, and on which of the surfaces that it touches.

use super::TOUCH;
use super::hold::{ROUNDING, Sphere, is_face};
use super::turning::carried;
use crate::geometry::Contact;
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

/// With less than this share of its wish along a surface or a seam, it stays still.
const LEAST_SHARE: f32 = 0.1;
/// The sine of the angle from which a direction goes into a surface.
const INTO: f32 = 1e-3;
/// The cosine between normals that are one surface's.
const SAME: f32 = 0.99995;

/// Where a crawler wants to go. Vectors are at unit length.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wish {
    /// Along the frame's axes. Every step gains along it, so the crawler cannot go back and forth.
    World(Vec3),
    /// Along the axes that the crawler carries.
    Carried(Vec3),
    Track(Track),
}

/// The way from one place to another along the line where a plane through both cuts the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Track {
    pub from: DVec3,
    pub to: DVec3,
    /// The plane's normal, in the world.
    pub across: Vec3,
    /// Metres: farther than this from the straight line, the crawler is lost.
    pub stray: f32,
}

impl Track {
    /// Each end is a centre, with its surface's normal.
    pub fn new((from, from_normal): (DVec3, Vec3), (to, to_normal): (DVec3, Vec3), stray: f32) -> Self {
        let across = (to - from).as_vec3().cross(from_normal + to_normal).normalize_or_zero();
        Self { from, to, across, stray }
    }

    pub fn is_on(&self, centre: DVec3, tolerance: f32) -> bool {
        (self.to - centre).as_vec3().dot(self.across).abs() < tolerance
    }

    pub fn has_lost(&self, centre: DVec3) -> bool {
        let (chord, offset) = ((self.to - self.from).as_vec3(), (centre - self.from).as_vec3());
        let share = (offset.dot(chord) / chord.length_squared().max(1e-12)).clamp(0.0, 1.0);
        offset.distance_squared(chord * share) > self.stray * self.stray
    }
}

/// Surfaces that have stopped it where it now is.
pub(super) type Blockers = ArrayVec<Contact, 4>;

#[inline]
fn blocks(contact: &Contact, direction: Vec3) -> bool {
    contact.normal.dot(direction) < -INTO
}

impl Sphere<'_> {
    #[inline]
    fn touches(&self, contact: &Contact) -> bool {
        self.gap(contact) < 2.0 * ROUNDING * self.radius
    }

    /// The wish as it would be on a surface with this normal, at unit length or zero.
    #[inline]
    fn wish_on(&self, wish: &Wish, normal: Vec3) -> Vec3 {
        match *wish {
            Wish::World(direction) => direction,
            Wish::Carried(direction) => carried(self.axes, normal) * direction,
            Wish::Track(track) => {
                let frame = &self.probe.frame;
                let rest = frame.vector_to_local((track.to - self.centre()).as_vec3());
                let (left, below) = (rest.length(), rest.dot(normal).abs());
                if left < self.radius && below < 0.5 * left {
                    return rest.normalize_or_zero();
                }
                let across = frame.vector_to_local(track.across);
                let off = if track.is_on(self.centre(), TOUCH * self.radius) { 0.0 } else { rest.dot(across) };
                let back_to_plane = across * (off / self.radius).clamp(-0.5, 0.5);
                (normal.cross(across) + back_to_plane).normalize_or_zero()
            }
        }
    }

    #[inline]
    fn direction_on(&self, wish: &Wish, normal: Vec3) -> Option<Vec3> {
        let wish = self.wish_on(wish, normal);
        let along = wish - normal * wish.dot(normal);
        (along.length_squared() > LEAST_SHARE * LEAST_SHARE).then(|| along.normalize())
    }

    /// The distinct surfaces that it touches, its support first.
    #[inline]
    fn touched(&self, support: Contact, blockers: &Blockers) -> ArrayVec<Contact, 12> {
        let rounding = ROUNDING * self.radius;
        let mut touched = ArrayVec::from_iter([support]);
        touched.extend(blockers.iter().copied());
        let near = || self.near.iter().filter(|contact| self.touches(contact));
        // A neighbouring triangle's edge is touched too, at a slant, though it lies in the same face.
        let is_seam = |edge: &Contact| {
            let hides = |other: &Contact| other.normal.dot(edge.point - other.point) < 5.0 * rounding;
            !is_face(edge) && near().any(|other| self.nearness(other) < self.nearness(edge) && hides(other))
        };
        for contact in near() {
            if touched.iter().all(|known| known.normal.dot(contact.normal) < SAME) && !is_seam(contact) {
                let _ = touched.try_push(*contact);
            }
        }
        touched
    }

    /// The direction of its next step, after changing to another surface if that is the way on.
    ///
    /// It changes only if the wish, flattened on the new surface, does not lead back into the old one.
    /// Otherwise it follows the seam between them.
    #[inline]
    pub(super) fn choose(&mut self, wish: &Wish, support: Contact, blockers: &Blockers) -> Option<Vec3> {
        let straight = self.direction_on(wish, support.normal);
        let is_clear = |way: Vec3| !self.near.iter().any(|near| blocks(near, way) & self.touches(near));
        if blockers.is_empty() && straight.is_some_and(is_clear) {
            return straight;
        }
        self.choose_among(&self.touched(support, blockers), wish, straight)
    }

    /// `straight` is the way on its support, which is the first that it touches.
    fn choose_among(&mut self, touched: &[Contact], wish: &Wish, straight: Option<Vec3>) -> Option<Vec3> {
        let is_open = |direction: &Vec3| !touched.iter().any(|contact| blocks(contact, *direction));
        if straight.as_ref().is_some_and(is_open) {
            return straight;
        }

        let mut choices = ArrayVec::<&Contact, 12>::from_iter([&touched[0]]);
        for contact in touched[1..].iter().filter(|contact| straight.is_none_or(|way| blocks(contact, way))) {
            if self.can_crawl(contact) {
                choices.push(contact);
            }
            if straight.is_some() {
                self.note_at(contact, self.probe.frame.point_to_world(self.at - contact.normal * self.radius));
            }
        }
        for other in &choices[1..] {
            if let Some(direction) = self.direction_on(wish, other.normal).filter(is_open) {
                self.take(**other);
                return Some(direction);
            }
        }

        let (mut best, mut most) = (None, LEAST_SHARE);
        for surface in &choices {
            let wish = self.wish_on(wish, surface.normal);
            for seam in touched.iter().map(|other| surface.normal.cross(other.normal)) {
                let seam = if seam.length_squared() > 1e-6 { seam.normalize() } else { continue };
                let seam = if seam.dot(wish) < 0.0 { -seam } else { seam };
                if seam.dot(wish) > most + INTO && is_open(&seam) {
                    (best, most) = (Some((*surface, seam)), seam.dot(wish));
                }
            }
        }
        let (surface, seam) = best?;
        self.take(*surface);
        Some(seam)
    }
}
