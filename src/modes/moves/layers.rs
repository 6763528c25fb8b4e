//! Layered motion: each layer proposes a part of the tick, and that is mixed into the mode's request.

use crate::character::{Context, Controller};
use crate::collide::Request;
use crate::math::{LEAST_TIME, max, min};
use crate::modes::{motor, walk};
use crate::record::*;
use crate::scene::{Scene, is_character};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

/// The share of a tick by which a layer may outlast it and still end with it. That much is rounding in its clock.
const ROUNDING: f32 = 1e-3;
/// Seconds. A launch with no duration has this.
const FOR_EVER: f32 = 1e9;
/// How much faster a move to a place may go once it has been held back. With no limit it would lunge when it came free.
const CATCHING_UP: f32 = 1.25;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layer {
    /// A `MOTION_` value, and `MIX_` and `FINISH_` values that are not automatic.
    pub kind: u32,
    pub mix: u32,
    pub finish: u32,
    pub finish_speed: f32,
    pub tag: u64,
    /// Its present velocity, or the displacement that is still to be made, or its offset from a character.
    pub vector: Vec3,
    /// Seconds still to go; `None` if it is for the next tick, however long that is.
    pub left: Option<f32>,
    /// The collider in whose axes `place` is, or the character that is there in this tick, or 0.
    pub target: u64,
    pub place: DVec3,
    /// Once something has held back a move to a place: the most metres per second at which that makes up for it.
    pub top_speed: Option<f32>,
    /// It is a frame of root motion that no tick has seen. It is given a tick more, to last until the next frame.
    pub is_new_frame: bool,
}

/// What one layer does in a tick.
#[derive(Clone, Copy, Default)]
struct Share {
    displacement: Vec3,
    /// At the end of `seconds`, which are less than the tick if it ends on the way.
    velocity: Vec3,
    seconds: f32,
    is_last: bool,
}

impl Layer {
    /// The description has been checked.
    pub fn new(desc: &MotionDesc, scene: &Scene) -> Self {
        let MotionDesc { kind, tag, finish_speed, duration, .. } = *desc;
        let mix = match (desc.mix, kind) {
            (MIX_AUTO, MOTION_DASH | MOTION_MOVE_TO) => MIX_OVERRIDE,
            (MIX_AUTO, MOTION_ROOT) | (MIX_OVERRIDE, MOTION_LAUNCH | MOTION_KNOCKBACK) => MIX_OVERRIDE_LEVEL,
            (MIX_AUTO, _) => MIX_ADD,
            (mix, _) => mix,
        };
        let finish = match (desc.finish, kind) {
            (FINISH_AUTO, MOTION_LAUNCH | MOTION_ROOT) => FINISH_KEEP,
            (FINISH_AUTO, _) => FINISH_RESUME,
            (finish, _) => finish,
        };
        let left = (duration > 0.0).then_some(duration).or((kind == MOTION_LAUNCH).then_some(FOR_EVER));
        let (place, reach) = (desc.position.glam(), DVec3::splat(LIMITS.coordinate));
        let place = scene.colliders.get(desc.collider.id).map_or(place, |it| it.pose().point_to_local(place));
        let (target, place) = (desc.collider.id.max(desc.character.id), place.clamp(-reach, reach));
        let (vector, is_new_frame) = (desc.vector.glam(), kind == MOTION_ROOT && left.is_some());
        Self { kind, mix, finish, finish_speed, tag, vector, left, target, place, top_speed: None, is_new_frame }
    }

    pub(super) fn throws(&self) -> bool {
        matches!(self.kind, MOTION_LAUNCH | MOTION_KNOCKBACK)
    }

    /// By more than rounding.
    pub(super) fn rises(&self, up: Vec3) -> bool {
        self.vector.dot(up) > ROUNDING * self.vector.length()
    }

    /// Gives its part along up to the character's own velocity.
    pub(super) fn throw(&mut self, controller: &mut Controller) {
        let up = controller.motion.up;
        let climb = self.vector.dot(up);
        self.vector -= up * climb;
        if self.mix == MIX_ADD {
            controller.add_velocity(up * climb);
        } else {
            controller.add_velocity(up * (climb - controller.own_velocity().dot(up)));
            controller.motion.control.rising = false;
        }
    }

    /// Where it goes to, if that is still there.
    pub(super) fn goal(&self, scene: &Scene) -> Option<DVec3> {
        match self.target {
            0 => Some(self.place),
            id if is_character(id) => scene.identify(id).map(|_| self.place + self.vector.as_dvec3()),
            id => scene.colliders.get(id).map(|placed| placed.pose().point_to_world(self.place)),
        }
    }

    /// Metres per second at which it will go in its next tick, at most.
    pub(super) fn speed(&self, position: DVec3, scene: &Scene, dt: f32) -> f32 {
        let Share { displacement, velocity, .. } = { *self }.advance(position, scene, dt);
        max(velocity.length(), displacement.length() / max(dt, LEAST_TIME))
    }

    fn advance(&mut self, position: DVec3, scene: &Scene, dt: f32) -> Share {
        if std::mem::take(&mut self.is_new_frame) {
            self.left = self.left.map(|left| min(left + dt, FOR_EVER));
        }
        let left = self.left.unwrap_or(dt);
        let is_last = left <= dt * (1.0 + ROUNDING);
        let (seconds, share) = if is_last { (min(left, dt), 1.0) } else { (dt, dt / left) };
        self.left = self.left.map(|left| left - seconds);
        let evenly = |way: Vec3| (way, (way / max(seconds, LEAST_TIME)).clamp_length_max(LIMITS.speed));
        let (displacement, velocity) = match self.kind {
            MOTION_VELOCITY | MOTION_LAUNCH => (self.vector * seconds, self.vector),
            MOTION_KNOCKBACK => {
                let before = self.vector;
                self.vector *= 1.0 - share;
                ((before + self.vector) * (0.5 * seconds), self.vector)
            }
            MOTION_MOVE_TO => {
                let Some(goal) = self.goal(scene) else { return Share { is_last: true, ..Share::default() } };
                let most = self.top_speed.map_or(LIMITS.length, |speed| speed * seconds);
                evenly(((goal - position).as_vec3() * share).clamp_length_max(most))
            }
            _ => {
                let way = self.vector * share;
                self.vector -= way;
                evenly(way)
            }
        };
        Share { displacement, velocity, seconds, is_last }
    }
}

#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Layers {
    /// The part of the character's velocity that layers have added. Its motor never sees that, so cannot brake it.
    pub(super) added: Vec3,
    /// The tags of those that ended in its last tick.
    pub(super) ended: ArrayVec<u64, MOST_MOTIONS>,
    pub(super) list: ArrayVec<Layer, MOST_MOTIONS>,
}

impl Layers {
    #[inline]
    pub(super) fn are_idle(&self) -> bool {
        self.list.is_empty() && self.added == Vec3::ZERO && self.ended.is_empty()
    }

    pub(super) fn override_all(&self) -> bool {
        self.list.iter().any(|layer| layer.mix == MIX_OVERRIDE)
    }

    pub(super) fn have_launch(&self) -> bool {
        self.list.iter().any(|layer| layer.kind == MOTION_LAUNCH)
    }

    fn replaced_by(&self, new: &Layer) -> Option<usize> {
        let are_root = |old: &Layer| old.kind == MOTION_ROOT && new.kind == MOTION_ROOT;
        self.list.iter().position(|old| old.tag == new.tag && (new.tag != 0 || are_root(old)))
    }

    pub fn have_room_for(&self, layer: &Layer) -> bool {
        !self.list.is_full() || self.replaced_by(layer).is_some()
    }

    pub(super) fn add(&mut self, mut layer: Layer) {
        let old = self.replaced_by(&layer).map(|index| self.list.remove(index));
        if let Some(old) = old.filter(|old| old.kind == MOTION_ROOT && layer.kind == MOTION_ROOT) {
            layer.vector = (layer.vector + old.vector).clamp_length_max(LIMITS.speed);
        }
        self.list.push(layer);
    }

    /// Has those with this tag, or with 0 all, end at the start of the next tick.
    pub fn stop(&mut self, tag: u64, position: DVec3, scene: &Scene) {
        for layer in self.list.iter_mut().filter(|layer| tag == 0 || layer.tag == tag) {
            let vector = { *layer }.advance(position, scene, min(layer.left.unwrap_or(0.0), ROUNDING)).velocity;
            let vector = if layer.left.is_some() { vector } else { Vec3::ZERO };
            *layer = Layer { kind: MOTION_VELOCITY, vector, left: Some(0.0), target: 0, is_new_frame: false, ..*layer };
        }
    }

    /// Each character that one goes to, and the place that must say where that is.
    pub fn chased(&mut self) -> impl Iterator<Item = (u64, &mut DVec3)> {
        self.list.iter_mut().filter(|layer| is_character(layer.target)).map(|layer| (layer.target, &mut layer.place))
    }

    /// Leaves the character with its own velocity, for its mode to work from.
    pub(super) fn begin(&mut self, controller: &mut Controller) {
        controller.motion.velocity -= std::mem::take(&mut self.added);
        self.ended.clear();
        if self.override_all() {
            controller.motion.control = controller.motion.control.at_rest();
        }
    }

    /// `resumed` is the velocity that it would head for by itself. One that `holds_on` is moved only by a full override.
    /// Returns the speed of the fastest move to a place.
    pub(super) fn mix(
        &mut self,
        request: &mut Request,
        (resumed, holds_on): (Vec3, bool),
        controller: &Controller,
        context: &Context,
    ) -> f32 {
        let (up, dt, mut pace) = (controller.motion.up, context.dt, 0.0);
        let (mut pushed, mut kept, mut stops, mut overriding) = (Vec3::ZERO, Vec3::ZERO, false, None);
        self.list.retain(|layer| {
            let share = layer.advance(controller.motion.position, context.scene, dt);
            if layer.kind == MOTION_MOVE_TO {
                pace = max(pace, share.velocity.length());
            }
            let last = share.velocity.clamp_length_max(layer.finish_speed);
            match layer.mix {
                MIX_ADD | MIX_OVERRIDE_LEVEL if holds_on => {}
                MIX_ADD if !share.is_last => {
                    (pushed, self.added) = (pushed + share.displacement, self.added + share.velocity)
                }
                MIX_ADD => {
                    let last = if layer.finish == FINISH_KEEP { last } else { Vec3::ZERO };
                    pushed += share.displacement + last * (dt - share.seconds);
                    (kept, stops) = (kept + last, stops || layer.finish == FINISH_STOP);
                }
                _ => {
                    let velocity = match layer.finish {
                        _ if !share.is_last => share.velocity,
                        FINISH_KEEP => last,
                        FINISH_RESUME => resumed,
                        _ => Vec3::ZERO,
                    };
                    overriding = Some((*layer, share.displacement + velocity * (dt - share.seconds), velocity));
                }
            }
            if share.is_last && layer.left.is_some() && layer.kind != MOTION_ROOT {
                self.ended.push(layer.tag);
            }
            !share.is_last
        });

        let level = |v: Vec3| v.reject_from_normalized(up);
        if walk::keeps_to_ground(controller, request.displacement) {
            // The mode's rise is that of its own way up a slope. Left in, it would lift a shorter way off the ground.
            // So would rounding with a tilted up, unless the way is aimed a little down.
            request.displacement = level(request.displacement) - up * (walk::TAKE_OFF * dt);
        }
        if stops {
            request.velocity -= level(request.velocity);
        }
        if let Some((layer, displacement, velocity)) = overriding {
            let joined =
                |own: Vec3, new: Vec3| if layer.mix == MIX_OVERRIDE { new } else { level(new) + up * own.dot(up) };
            let leads = matches!(layer.kind, MOTION_DASH | MOTION_MOVE_TO) && !holds_on;
            *request = Request {
                displacement: joined(request.displacement, displacement),
                velocity: joined(request.velocity, velocity),
                heading: if leads { displacement } else { request.heading },
                slide: Vec3::ZERO,
            };
        }
        request.displacement = (request.displacement + pushed).clamp_length_max(LIMITS.length);
        request.velocity = (request.velocity + kept + self.added).clamp_length_max(LIMITS.speed);
        pace
    }

    /// What the move has run into takes from the layers as it took from the velocity. `mode` is a `MODE_` value,
    /// and `pace` is what `mix` returned.
    pub(super) fn end(&mut self, controller: &Controller, mode: u32, pace: f32) {
        let up = controller.motion.up;
        for touch in controller.touches.iter().filter(|touch| !touch.is(HIT_GROUND)) {
            let is_upright = touch.is(HIT_WALL) && mode != MODE_FLY;
            let normal = touch.normal;
            let normal = if is_upright { normal.reject_from_normalized(up).normalize_or_zero() } else { normal };
            let thrown = self.list.iter_mut().filter(|layer| layer.throws() && touch.is(HIT_WALL));
            for velocity in thrown.map(|layer| &mut layer.vector).chain([&mut self.added]) {
                *velocity -= normal * min(0.0, velocity.dot(normal));
            }
        }
        let is_held_back = u32::from(controller.motion.blocked_by) != BLOCKED_NONE;
        for layer in self.list.iter_mut().filter(|layer| layer.kind == MOTION_MOVE_TO && is_held_back) {
            layer.top_speed.get_or_insert(min(CATCHING_UP * pace, LIMITS.speed));
        }
        if controller.is_grounded() && self.added != Vec3::ZERO {
            let level = self.added.reject_from_normalized(up);
            self.added = (level + up * motor::slope_rate(controller, level)).clamp_length_max(LIMITS.speed);
        }
        for launch in self.list.iter_mut().filter(|layer| layer.kind == MOTION_LAUNCH && mode != MODE_FALL) {
            launch.left = Some(0.0);
        }
    }
}
