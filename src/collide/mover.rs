//! One move from start to finish, in strides no longer than the capsule's radius.

use super::glide::BEND;
use super::planes::Planes;
use super::support::Support;
use super::{Body, Footing, Hook, Outcome, Request, Rules, Touch, Touches};
use crate::geometry::Contact;
use crate::math::{Aabb, level, max, min, rise, with_height};
use crate::record::*;
use crate::scene::Probe;
use glam::{Vec2, Vec3};

/// A longer move takes longer strides. Each is still swept, so nothing is passed through.
const MAX_STRIDES: u32 = 64;

pub(crate) struct Mover<'a> {
    pub probe: Probe<'a>,
    pub rules: &'a Rules,
    /// `CHARACTER_` bits.
    pub flags: u32,
    /// Otherwise every surface is a wall.
    pub(super) sees_ground: bool,
    /// In the frame, like all that follows.
    pub locked_axis: Option<Vec3>,
    /// The capsule's lower centre.
    pub at: Vec3,
    pub(super) ground: Option<Support>,
    /// The displacement wished for in each stride, and that stride's length in seconds.
    pub wish: Vec3,
    pub seconds: f32,
    pub velocity: Vec3,
    /// Level velocity from sliding down a steep slope. It is kept apart, since pushing on the slope must not cancel it.
    pub slide: Vec2,
    /// Where it wants to go across the map, at unit length or zero.
    pub heading: Vec2,
    /// Its last move met a wall, so this one probably will.
    pub by_wall: bool,
    /// It has been thrown off the ground in this stride, and does not land on it again.
    pub thrown: bool,
    /// What is already in the workspace for the first stride.
    pub gathered: Option<Aabb>,
    pub(super) planes: Planes,
    pub contacts: &'a mut Vec<Contact>,
    pub touches: &'a mut Touches,
    pub hook: Option<Hook<'a>>,
    pub outcome: Outcome,
}

/// Whether a move goes upwards, faster than ground with this normal, by more than rounding.
#[inline]
pub(crate) fn is_rising_from(normal: Vec3, wish: Vec3) -> bool {
    wish.y > 0.0 && min(wish.y, wish.dot(normal)) > 1e-4 * wish.length()
}

/// Where a move by `delta` will probably stay, with room to find the ground and, by a wall, to be turned aside.
#[inline(always)]
pub(super) fn stride_region(delta: Vec3, by_wall: bool) -> Aabb {
    let mut half = Vec3::new(0.0, BEND, 0.0) + 0.5 * delta.abs() + 0.002;
    if by_wall {
        let aside = 0.5 * level(delta).length() + 0.005;
        (half.x, half.z) = (aside, aside);
    }
    Aabb::around(delta * 0.5, half)
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(body: Body<'a>, contacts: &'a mut Vec<Contact>, dt: f32, hook: Option<Hook<'a>>) -> Self {
        let Body { probe, rules, flags, state, footing, touches } = body;
        let by_wall = state & STATE_ON_WALL != 0;
        let locked_axis = rules.locked_axis.map(|axis| probe.frame.vector_to_local(axis));
        // Locked against falling, it has no use for ground.
        let sees_ground = locked_axis.is_none_or(|axis| axis.y.abs() <= 0.01);
        let ground = Support::from_footing(footing, &probe.frame).filter(|_| sees_ground);
        Self {
            probe,
            rules,
            flags,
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
            gathered: None,
            planes: Planes::new(),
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

    /// Without its part along the locked axis.
    #[inline(always)]
    pub fn unlocked(&self, v: Vec3) -> Vec3 {
        self.locked_axis.map_or(v, |axis| v - axis * axis.dot(v))
    }

    #[inline]
    pub fn run(&mut self, request: Request, extra: Vec3) {
        let local = |v: Vec3| self.unlocked(self.probe.frame.motion_to_local(v));
        let (mut wish, extra, heading) = (local(request.displacement), local(extra), local(request.heading));
        (self.velocity, self.slide) = (local(request.velocity), level(local(request.slide)));
        self.touches.clear();
        if self.rules.wall_stop.is_some() {
            self.heading = level(heading).normalize_or_zero();
        }
        if self.hook.is_some() {
            self.outcome.original_direction = self.probe.frame.vector_to_world(wish.normalize_or_zero());
        }
        if let Some(ground) = &self.ground {
            if is_rising_from(ground.normal, wish) {
                self.ground = None;
            } else if self.has(CHARACTER_SLIDE_ON_SLOPES) {
                let slide =
                    |v: Vec3| v - ground.normal * ground.normal.y * min(0.0, v.y - rise(ground.normal, level(v)));
                (wish, self.velocity) = (self.unlocked(slide(wish)), self.unlocked(slide(self.velocity)));
            }
        }
        wish += extra;

        let length = if self.ground.is_some() { level(wish).length() } else { wish.length() };
        let longest = self.rules.capsule.radius * if self.has(CHARACTER_LEDGE_GUARD) { 0.4 } else { 1.0 };
        let strides = if length <= longest { 1 } else { ((length / longest) as u32).min(MAX_STRIDES - 1) + 1 };
        (self.wish, self.seconds) =
            if strides == 1 { (wish, self.seconds) } else { (wish / strides as f32, self.seconds / strides as f32) };
        for stride in 0..strides {
            if stride > 0 {
                if self.at == Vec3::ZERO {
                    break;
                }
                self.recentre();
                self.thrown = false;
            }
            self.stride();
        }
        if self.ground.is_none() && self.outcome.flags & STATE_ON_WALL != 0 && self.velocity.y < 0.0 {
            self.velocity.y *= libm::expf(-self.rules.desc.wall_fall_damping * self.seconds * strides as f32);
        }
    }

    /// Moves the frame's origin to the capsule.
    #[inline(always)]
    pub fn recentre(&mut self) {
        let moved = self.probe.frame.vector_to_world(self.at).as_dvec3();
        self.outcome.displacement += moved;
        self.probe.frame.origin += moved;
        self.touches.iter_mut().for_each(|touch| touch.shift(-self.at));
        if let Some(ground) = &mut self.ground {
            ground.point -= self.at;
        }
        self.at = Vec3::ZERO;
    }

    /// Gathers for a move by `delta`.
    #[inline]
    pub fn look_ahead(&mut self, delta: Vec3) {
        self.probe.begin(stride_region(delta, self.by_wall));
    }

    #[inline]
    fn stride(&mut self) {
        if let Some(region) = self.gathered.take() {
            self.probe.resume(region);
        } else {
            let across = level(self.wish);
            self.look_ahead(
                self.ground.as_ref().map_or(self.wish, |ground| with_height(across, rise(ground.normal, across))),
            );
        }
        self.find_planes();
        self.recover();
        // Walking can end in a fall and a fall in a walk; each hands on what it has not used.
        let mut remaining = Some(self.wish);
        for _ in 0..3 {
            let Some(wish) = remaining else { break };
            remaining = if self.ground.is_some() { self.walk(wish) } else { self.fly(wish) };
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
        let Contact { normal, point, triangle, source, .. } = *contact;
        let known = self.touches.iter().any(|touch| touch.id == source.id && touch.normal.dot(normal) > 0.999);
        if !known && !self.touches.is_full() {
            self.touches.push(Touch::new(source.id, triangle, kind, normal, point));
        }
        !known
    }

    /// Whether a plane that is not ground is a wall or a ceiling.
    #[inline]
    pub fn obstacle_kind(&self, normal: Vec3) -> u32 {
        if -normal.y >= max(self.rules.least_ground_y, 0.1) && self.sees_ground { HIT_CEILING } else { HIT_WALL }
    }

    #[inline(always)]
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
            self.velocity.y = rise(ground.normal, level(self.velocity));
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
