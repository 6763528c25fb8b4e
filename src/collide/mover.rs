//! A body in the middle of a move: where it is, what it touches, and what it will report.

use super::constraints::Constraints;
use super::footing::{self, Footing, Touches};
use super::request::{CapsuleView, Hook, Outcome};
use super::rules::Rules;
use super::support::{Class, Plane, Support};
use super::{BEND, MAX_BARRIERS, MAX_PLANES, MAX_SLIDES, SAME_PLANE, TOUCH};
use crate::geometry::{BodyPart, Contact};
use crate::math::{Aabb, level, max, min, rise, with_height};
use crate::record::*;
use crate::scene::{Probe, SOURCE_BEARER, SOURCE_CHARACTER, SOURCE_MOVER};
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// Metres by which a face counts as nearer than an edge, since its normal is the more exact.
const FACE_BIAS: f32 = 5e-5;
/// Metres in front of a contact's plane within which another's point still counts as lying on it.
const ON_PLANE: f32 = 1e-4;
/// The sine of the angle from level within which a locked axis still lets it fall: 0.6°.
const LEVEL_AXIS: f32 = 0.01;

/// Which part of a move in passes is being made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    /// The move is not in passes.
    Whole,
    Up,
    /// Across after going up, which never lands.
    Over,
    Across,
    Down,
}

pub(crate) struct Mover<'a> {
    pub probe: Probe<'a>,
    pub rules: &'a Rules,
    /// `CHARACTER_` bits.
    pub flags: u32,
    /// Otherwise every surface is a wall.
    pub(super) sees_ground: bool,
    /// In the frame, like all that follows.
    locked_axis: Option<Vec3>,
    /// The capsule's lower centre.
    pub at: Vec3,
    pub(super) ground: Option<Support>,
    /// The displacement wished for in each stride, and that stride's length in seconds.
    pub wish: Vec3,
    pub seconds: f32,
    pub velocity: Vec3,
    /// Level velocity from sliding down a steep slope. It is kept apart, since pushing on the slope must not cancel it.
    pub slide: Vec2,
    /// Where it wants to go across the map, which its momentum may not yet have followed.
    pub heading: Vec2,
    /// Its last move met a wall, so this one probably will.
    by_wall: bool,
    /// It has been thrown off the ground in this stride, and does not land on it again.
    pub thrown: bool,
    /// In the air, its own speed takes it up steep slopes. Once it has landed, they are walls again.
    pub surfs: bool,
    pub pass: Pass,
    /// Metres by which the ground has taken it below its course in the earlier strides.
    pub(super) snapped: f32,
    /// What is already in the workspace for the first stride.
    pub gathered: Option<Aabb>,
    pub(super) planes: ArrayVec<Plane, MAX_PLANES>,
    contacts: &'a mut Vec<Contact>,
    pub touches: &'a mut Touches,
    pub hook: Option<Hook<'a>>,
    pub outcome: Outcome,
}

/// Where a move by `delta` will probably stay, with room to find the ground and, by a wall, to be turned aside.
#[inline(always)]
pub(super) fn stride_region(delta: Vec3, by_wall: bool) -> Aabb {
    let mut half = Vec3::new(0.0, BEND, 0.0) + 0.5 * delta.abs() + 2.0 * TOUCH;
    if by_wall {
        let aside = 0.5 * level(delta).length() + 5.0 * TOUCH;
        (half.x, half.z) = (aside, aside);
    }
    Aabb::around(delta * 0.5, half)
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(body: CapsuleView<'a>, contacts: &'a mut Vec<Contact>, dt: f32, hook: Option<Hook<'a>>) -> Self {
        let CapsuleView { probe, rules, flags, state, footing, touches } = body;
        let by_wall = state & STATE_ON_WALL != 0;
        let locked_axis = rules.locked_axis.map(|axis| probe.frame.vector_to_local(axis));
        // Locked against falling, it has no use for ground.
        let sees_ground = locked_axis.is_none_or(|axis| axis.y.abs() <= LEVEL_AXIS);
        let ground = Support::from_footing(footing, &probe.frame).filter(|_| sees_ground);
        Self {
            probe,
            rules,
            // A shape's own base says how it stands at an edge.
            flags: if rules.shape.is_some() { flags & !CHARACTER_FLAT_FEET } else { flags },
            sees_ground,
            locked_axis,
            at: Vec3::ZERO,
            ground,
            wish: Vec3::ZERO,
            seconds: dt,
            velocity: Vec3::ZERO,
            slide: Vec2::ZERO,
            heading: Vec2::ZERO,
            by_wall,
            thrown: false,
            surfs: false,
            pass: Pass::Whole,
            snapped: 0.0,
            gathered: None,
            planes: ArrayVec::new(),
            contacts,
            touches,
            hook,
            outcome: Outcome::default(),
        }
    }

    /// Makes every surface a wall.
    #[inline(always)]
    pub fn ignore_ground(&mut self) {
        (self.ground, self.sees_ground) = (None, false);
    }

    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    #[inline(always)]
    pub fn can_stand_on(&self, contact: &Contact) -> bool {
        let bears = self.has(CHARACTER_STAND_ON_HEADS) || contact.source.flags & SOURCE_BEARER != 0;
        let heads = if bears { 0 } else { SOURCE_CHARACTER };
        self.sees_ground && contact.source.flags & (COLLIDER_NEVER_GROUND | heads) == 0
    }

    /// Whether it is a face that can be walked on.
    #[inline(always)]
    pub fn is_floor(&self, contact: &Contact) -> bool {
        self.rules.is_walkable(contact.normal) && contact.on_face() && self.can_stand_on(contact)
    }

    /// How high a step at this contact is. Past an edge, the ground is not taken to go on downhill.
    #[inline(always)]
    pub(super) fn height_over(&self, from: &Support, contact: &Contact) -> f32 {
        let (point, height) = (contact.point, from.tread.height_of(contact.point));
        let past_edge = min(height, point.y - from.tread.point.y);
        if self.rules.shape.is_none() {
            return if from.on_edge { past_edge } else { height };
        }
        // What holds a shape up may be far from the step, and above its base. So its base sets a limit too.
        let above_base = point.y - self.at.y + self.rules.capsule.radius - self.base_of(contact).1;
        max(past_edge + self.raised(&from.contact), above_base)
    }

    /// Metres by which the part that a contact is with is above the body's base.
    #[inline(always)]
    pub(super) fn raised(&self, contact: &Contact) -> f32 {
        self.rules.capsule.radius - self.base_of(contact).0
    }

    /// Metres from the frame's origin down to the base of the part that a contact is with, and the radius of its rim.
    #[inline(always)]
    pub(super) fn base_of(&self, contact: &Contact) -> (f32, f32) {
        let radius = self.rules.capsule.radius;
        let of_part = |part: &BodyPart| (part.skin - part.bounds.min.y, part.convex.radius() as f32 + part.skin);
        self.probe.parts().get(usize::from(contact.part)).map_or((radius, radius), of_part)
    }

    /// Without its part along the locked axis.
    #[inline(always)]
    pub fn unlocked(&self, v: Vec3) -> Vec3 {
        self.locked_axis.map_or(v, |axis| v - axis * axis.dot(v))
    }

    /// Gathers for a move by `delta`.
    #[inline]
    pub fn look_ahead(&mut self, delta: Vec3) {
        self.probe.begin(stride_region(delta, self.by_wall));
    }

    /// Replaces the planes by those that the capsule touches now. They are walls until they are classified.
    ///
    /// An edge that lies on or behind a nearer contact's plane gets none: at a seam its normal would be a ghost.
    /// This needs no adjacency, so it also holds across T-junctions and separate colliders.
    #[inline]
    pub fn find_planes(&mut self) {
        let (at, contacts, class) = (self.at, &mut *self.contacts, Class::Wall(BLOCKED_WALL));
        self.planes.clear();
        contacts.clear();
        self.probe.touching(at, TOUCH, |contact| contacts.push(contact));
        if let [contact] = contacts[..] {
            return self.planes.push(Plane { contact, class });
        }
        if self.rules.shape.is_some() { self.choose_planes::<true>() } else { self.choose_planes::<false>() }
    }

    #[inline]
    fn choose_planes<const IS_SHAPED: bool>(&mut self) {
        let (at, contacts, class) = (self.at, &mut *self.contacts, Class::Wall(BLOCKED_WALL));
        let rank = |contact: &Contact| {
            let gap = contact.gap(at) - if contact.on_face() { FACE_BIAS } else { 0.0 };
            // Of flush floors under a flat base, the one nearest its axis is its ground.
            if IS_SHAPED {
                gap + 0.5 * FACE_BIAS * (level(contact.point - at).length() / self.rules.reach)
            } else {
                gap
            }
        };
        while self.planes.len() < MAX_PLANES - MAX_BARRIERS
            && let Some(&(mut nearest)) = contacts.iter().reduce(|a, b| if rank(b) < rank(a) { b } else { a })
        {
            let (Contact { normal, point, source, part, .. }, skin) = (nearest, self.rules.desc.skin);
            let at_edge = !nearest.on_face();
            // What has run right into it may stay there, and must not hide the rest of the scene meanwhile.
            let intrudes = source.flags & (SOURCE_MOVER | SOURCE_CHARACTER) != 0 && nearest.gap(at) < -skin;
            // A plane hides edges only from the parts that it holds back.
            let shares = |other: &&Contact| IS_SHAPED && other.normal.dot(normal) > SAME_PLANE;
            let held = contacts.iter().filter(shares).fold(1_u32 << part, |parts, other| parts | 1 << other.part);
            contacts.retain(|other| {
                let hidden = (other.normal.dot(normal) > SAME_PLANE
                    || (!other.on_face()
                        && (!IS_SHAPED || held & 1 << other.part != 0)
                        && normal.dot(other.point - point) <= ON_PLANE))
                    && (!intrudes || other.source == source);
                // Of the faces that share an edge, the most upward is the one to stand on.
                if hidden
                    && at_edge
                    && other.face.y > nearest.face.y
                    && other.point.distance_squared(point) < TOUCH * TOUCH
                {
                    (nearest.face, nearest.source, nearest.triangle) = (other.face, other.source, other.triangle);
                }
                // Of rails that are flush with one another, the highest is the one to get over.
                if hidden && other.point.y > nearest.point.y + TOUCH && other.normal.dot(normal) > SAME_PLANE {
                    nearest.point = other.point;
                }
                !hidden && (other.normal != normal || other.point != point)
            });
            self.planes.push(Plane { contact: nearest, class });
        }
    }

    pub(super) fn has_plane(&self, contact: &Contact) -> bool {
        self.planes.iter().any(|plane| plane.contact.normal.dot(contact.normal) > SAME_PLANE)
    }

    /// Makes what a sweep has hit one of the planes, unless it is already.
    pub(super) fn add_plane(&mut self, contact: Contact) {
        if !self.has_plane(&contact) {
            if self.planes.len() >= MAX_PLANES - MAX_BARRIERS {
                self.planes.remove(0);
            }
            self.planes.push(Plane { contact, class: Class::Wall(BLOCKED_WALL) });
        }
    }

    #[inline]
    pub(super) fn constraints(&self) -> Constraints {
        let mut limits = Constraints::default();
        for Plane { contact, .. } in &self.planes {
            limits.push(self.unlocked(contact.normal), contact.gap(self.at));
        }
        limits
    }

    /// Advances by `delta` or to the first hit. Returns that, with the share of `delta` not covered.
    #[inline]
    pub fn advance(&mut self, kind: u32, delta: Vec3) -> Option<(f32, Contact)> {
        let hit = if delta == Vec3::ZERO { None } else { self.probe.sweep(kind, self.at, delta) };
        self.at += hit.map_or(delta, |(time, _)| delta * time);
        hit.map(|(time, contact)| (1.0 - time, contact))
    }

    /// Slides from the frame's origin by a displacement in world space, with no regard to up. Returns how far it went.
    pub fn drift(&mut self, displacement: Vec3) -> Vec3 {
        let delta = self.unlocked(self.probe.frame.vector_to_local(displacement));
        self.at = Vec3::ZERO;
        self.look_ahead(delta);
        self.find_planes();
        let mut wish = delta;
        for _ in 0..MAX_SLIDES {
            let Some((left, contact)) = self.advance(RAY_PUSH, self.constraints().project(wish).0) else { break };
            self.add_plane(contact);
            wish *= left;
        }
        if self.at == delta && self.locked_axis.is_none() {
            displacement
        } else {
            self.probe.frame.vector_to_world(self.at)
        }
    }

    /// Records a surface that stopped or carried it. Returns whether it is a new one.
    #[inline]
    pub fn note(&mut self, contact: &Contact, kind: u32) -> bool {
        if kind == HIT_WALL {
            self.outcome.flags |= STATE_ON_WALL;
            self.outcome.wall_normal = contact.normal;
        } else if kind == HIT_CEILING {
            self.outcome.flags |= STATE_ON_CEILING;
        }
        footing::note(self.touches, contact, kind)
    }

    /// Moves the frame's origin to the capsule.
    #[inline(always)]
    pub fn recentre(&mut self) {
        let moved = self.probe.frame.vector_to_world(self.at).as_dvec3();
        self.outcome.displacement += moved;
        self.probe.frame.origin += moved;
        self.touches.iter_mut().for_each(|touch| touch.shift(-self.at));
        if let Some(ground) = &mut self.ground {
            ground.tread.point -= self.at;
        }
        self.at = Vec3::ZERO;
    }

    #[inline]
    pub fn finish(&mut self) -> Outcome {
        let mut slide = Vec3::ZERO;
        if self.slide != Vec2::ZERO {
            self.velocity += with_height(self.slide, 0.0);
            if self.ground.is_none() && self.outcome.flags & STATE_SLIDING != 0 {
                slide = self.probe.frame.vector_to_world(with_height(self.slide, 0.0));
            }
        }
        if let Some(ground) = &self.ground {
            self.outcome.flags = self.outcome.flags & !STATE_SLIDING | STATE_GROUNDED;
            if !self.touches.is_empty() {
                self.touches.retain(|touch| !touch.is(HIT_GROUND));
            }
            self.velocity.y = rise(ground.tread.normal, level(self.velocity));
        }
        self.recentre();
        let frame = &self.probe.frame;
        if frame.axes.is_some() {
            for touch in self.touches.iter_mut() {
                (touch.normal, touch.point) = (frame.vector_to_world(touch.normal), frame.vector_to_world(touch.point));
            }
        }
        let on_wall = self.outcome.flags & (STATE_ON_WALL | STATE_SLIDING) != 0;
        Outcome {
            velocity: frame.vector_to_world(self.velocity),
            slide,
            wall_normal: if on_wall { frame.vector_to_world(self.outcome.wall_normal) } else { Vec3::ZERO },
            footing: self.ground.as_ref().map_or_else(Footing::default, |ground| ground.footing(frame)),
            ..self.outcome
        }
    }
}
