//! Moving platforms: being carried, being pushed, and momentum on stepping on and off.

use super::mover::Mover;
use super::{Context, Controller, Scratch};
use crate::math::{Aabb, max};
use crate::record::*;
use crate::scene::{Colliders, Neighbours, Placed, RigidPose};
use glam::{DQuat, DVec3, Vec3};

/// A turning pusher's leg is followed in pieces of at most this sine of half the angle.
const PIECE_OF_TURN: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ride {
    /// The last round of posing that has been applied to this character.
    pub round: u64,
    /// How many of those rounds were news when this move began.
    pub new_rounds: u32,
    /// The pose, and count of teleports, that its ground had then.
    pub anchor: RigidPose,
    pub teleports: u32,
    /// Of its ground: from being posed, and from a conveyor's surface.
    pub velocity: Vec3,
    pub surface_velocity: Vec3,
    /// Seconds for which `velocity` holds without another pose, since a host may move more often than it poses.
    pub velocity_left: f32,
    pub yaw: f32,
}

impl Ride {
    pub fn starting_at(round: u64) -> Self {
        Self { round, ..Self::default() }
    }

    #[inline(always)]
    pub fn catch_up(&mut self, seen: u64, now: u64) {
        (self.round, self.new_rounds) = (now, now.saturating_sub(seen).try_into().unwrap_or(u32::MAX));
    }

    pub fn platform_velocity(&self) -> Vec3 {
        self.velocity + self.surface_velocity
    }

    fn board(&mut self, platform: &Placed, centre: DVec3, moving: bool, dt: f32) {
        (self.anchor, self.teleports) = (platform.pose(), platform.leg.teleports);
        self.velocity = if moving { platform.velocity_at(centre) } else { Vec3::ZERO };
        self.velocity_left = if moving { max(0.0, 1.5 * platform.leg.seconds - 0.25 * dt) } else { 0.0 };
    }
}

impl Controller {
    /// Applies the poses made since it last moved.
    #[inline]
    pub(super) fn ride(&mut self, context: &Context, scratch: &mut Scratch) {
        let ride = &mut self.motion.ride;
        ride.yaw = 0.0;
        if ride.velocity_left > 0.0 {
            ride.velocity_left = max(0.0, ride.velocity_left - context.dt);
            if ride.velocity_left == 0.0 {
                ride.velocity = Vec3::ZERO;
            }
        }
        ride.new_rounds = 0;
        if ride.round != context.scene.colliders.round() {
            self.follow_platforms(&Context { neighbours: Neighbours::None, ..*context }, scratch);
        }
    }

    fn rides(&self, platform: &Placed) -> bool {
        !self.has(CHARACTER_NO_CARRY)
            && self.motion.ride.teleports == platform.leg.teleports
            && platform.blocks(self.rules.desc.mask)
    }

    /// How far its ground will carry it at its next move, if nothing is in the way.
    #[inline]
    pub fn pending_carry(&self, colliders: &Colliders) -> DVec3 {
        if self.motion.ride.round == colliders.round() {
            return DVec3::ZERO;
        }
        let platform = colliders.get(self.motion.footing.id).filter(|platform| self.rides(platform));
        platform.map_or(DVec3::ZERO, |platform| self.motion.ride.anchor.travel(&platform.pose(), self.lower_centre()))
    }

    #[inline(never)]
    fn follow_platforms(&mut self, context: &Context, scratch: &mut Scratch) {
        let colliders = &context.scene.colliders;
        let seen = self.motion.ride.round;
        self.motion.ride.catch_up(seen, colliders.round());
        let start = self.lower_centre();
        let mut carrier = 0;
        if let Some(platform) = colliders.get(self.motion.footing.id) {
            let (anchor, rides) = (self.motion.ride.anchor, self.rides(platform));
            if rides && anchor != platform.pose() {
                let turn = anchor.turn_to(&platform.pose());
                self.turn_with(turn);
                if self.shift(context, anchor.travel(&platform.pose(), start).as_vec3(), seen, scratch) {
                    carrier = platform.id;
                }
            }
            if anchor != platform.pose() || platform.leg.round > seen {
                let centre = self.lower_centre();
                self.motion.ride.board(platform, centre, rides, context.dt);
            }
        }
        if self.has(CHARACTER_NO_PUSH_BY_PLATFORMS) {
            return;
        }

        let capsule = self.rules.capsule;
        let body = Aabb::spanning(Vec3::ZERO, Vec3::Y * capsule.length).grown(Vec3::splat(capsule.radius));
        let region = self.frame().box_to_world(body).swept(start - self.lower_centre());
        let Scratch { workspace, pushers, .. } = scratch;
        pushers.clear();
        self.probe(context, workspace).movers_through(&region, seen, |mover| pushers.push(mover.id));
        for index in 0..scratch.pushers.len() {
            if let Some(pusher) = colliders.get(scratch.pushers[index]).filter(|pusher| pusher.id != carrier) {
                let push = self.push_from(context, pusher, start, scratch);
                self.shift(context, push, seen, scratch);
            }
        }
    }

    pub(super) fn turn_with(&mut self, turn: DQuat) {
        if turn != DQuat::IDENTITY {
            let motion = &mut self.motion;
            motion.ride.yaw = 2.0 * libm::atan2(turn.xyz().dot(motion.up.as_dvec3()), turn.w) as f32;
            let turn = turn.as_quat();
            (motion.footing.normal, motion.footing.point) = (turn * motion.footing.normal, turn * motion.footing.point);
        }
    }

    /// Slides it past all that has not itself moved since `seen`. Returns whether it went the whole way.
    fn shift(&mut self, context: &Context, displacement: Vec3, seen: u64, scratch: &mut Scratch) -> bool {
        if displacement.length_squared() < 1e-14 {
            return true;
        }
        let mut mover = Mover::new(self, context, scratch, None);
        mover.probe.filter.moved_by = seen;
        let went = mover.drift(displacement.clamp_length_max(LIMITS.length));
        self.motion.position += went.as_dvec3();
        went.distance_squared(displacement) < 1e-10
    }

    /// How far a collider's last leg pushes it. The sweep is made in the collider's own frame, against it alone,
    /// so a thin fast door cannot pass through. `start` is where the lower centre was when the leg began.
    fn push_from(&mut self, context: &Context, pusher: &Placed, start: DVec3, scratch: &mut Scratch) -> Vec3 {
        let (from, to, end) = (pusher.leg.from, pusher.pose(), self.lower_centre());
        let pieces = (from.turn_to(&to).xyz().length() / PIECE_OF_TURN) as u32 + 1;
        // Where it was, relative to the pusher at that time, laid out round the pusher as it is now.
        let relative = |piece: u32| {
            let share = piece as f32 / pieces as f32;
            let centre = start.lerp(end, share.into());
            if piece == pieces { end } else { centre + from.towards(&to, share).travel(&to, centre) }
        };
        let mut mover = Mover::new(self, context, scratch, None);
        mover.probe.filter.only = pusher.id;
        let mut at = relative(0);
        for piece in 1..=pieces {
            mover.probe.frame.origin = at;
            at += mover
                .drift((relative(piece) - relative(piece - 1)).as_vec3().clamp_length_max(LIMITS.length))
                .as_dvec3();
        }
        let push = (at - end).as_vec3();
        if push.length_squared() > 1e-10 { push } else { Vec3::ZERO }
    }

    /// How far a conveyor under it takes it in this move.
    #[inline]
    pub fn conveyed(&mut self, context: &Context) -> Vec3 {
        self.motion.ride.surface_velocity = Vec3::ZERO;
        let colliders = &context.scene.colliders;
        if !colliders.any_conveyor() || self.has(CHARACTER_NO_CARRY) {
            return Vec3::ZERO;
        }
        let Some(belt) = colliders.get(self.motion.footing.id).filter(|belt| belt.is_conveyor()) else {
            return Vec3::ZERO;
        };
        let (spin, arm) =
            (belt.desc.surface_angular_velocity.glam(), (self.lower_centre() - belt.transform.position).as_vec3());
        let velocity = (belt.desc.surface_velocity.glam() + spin.cross(arm)).clamp_length_max(LIMITS.speed);
        self.motion.ride.surface_velocity = velocity;
        self.motion.ride.yaw += spin.dot(self.motion.up) * context.dt;
        // By the arc, since the tangent would spiral outwards.
        let turned = glam::Quat::from_scaled_axis(spin * context.dt) * arm - arm;
        (belt.desc.surface_velocity.glam() * context.dt + turned).clamp_length_max(LIMITS.length)
    }

    /// Its ground has changed: it takes the old one's momentum into the air, or sheds the new one's on landing.
    pub fn change_platform(&mut self, context: &Context, was_grounded: bool) {
        let carried = !self.has(CHARACTER_NO_CARRY);
        let mut gained = self.motion.ride.platform_velocity();
        let (centre, motion) = (self.lower_centre(), &mut self.motion);
        let Ride { round, new_rounds, yaw, .. } = motion.ride;
        let seen_before = round.saturating_sub(new_rounds.into());
        motion.ride = Ride { round, new_rounds, yaw, ..Ride::default() };
        if let Some(platform) = context.scene.colliders.get(motion.footing.id) {
            motion.ride.board(platform, centre, carried && platform.leg.round > seen_before, context.dt);
            self.conveyed(&Context { dt: 0.0, ..*context });
        }
        if self.has(CHARACTER_NO_PLATFORM_MOMENTUM) || was_grounded == self.is_grounded() {
            return;
        }
        let motion = &mut self.motion;
        if !was_grounded {
            // It stays on the ground, so only what is along the ground counts.
            let shed = motion.ride.platform_velocity();
            let level = shed - motion.up * shed.dot(motion.up);
            gained = motion.up * (level.dot(motion.footing.normal) / max(motion.up.dot(motion.footing.normal), 0.01))
                - level;
        }
        motion.velocity += gained;
    }
}

impl Mover<'_> {
    /// Slides from the frame's origin by a displacement in world space, and returns how far it went.
    pub fn drift(&mut self, displacement: Vec3) -> Vec3 {
        let delta = self.unlocked(self.probe.frame.vector_to_local(displacement));
        self.at = Vec3::ZERO;
        self.look_ahead(delta);
        self.find_planes();
        self.slide(RAY_PUSH, delta);
        if self.at == delta && self.locked_axis.is_none() {
            displacement
        } else {
            self.probe.frame.vector_to_world(self.at)
        }
    }
}
