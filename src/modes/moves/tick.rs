//! One character's tick, as each of its modes sees it.

use super::state::{Grip, LOOSE_TIME, Moves};
use crate::character::{Context, Controller, frame};
use crate::collide::{Hands, Request, Scratch};
use crate::math::{Frame, LEAST_TIME, max};
use crate::modes::walk;
use crate::record::*;
use crate::scene::{Neighbours, Placed};
use glam::Vec3;

pub(super) struct Tick<'a> {
    pub controller: &'a mut Controller,
    pub moves: &'a mut Moves,
    pub context: &'a Context<'a>,
    pub scratch: &'a mut Scratch,
    /// Where the tick began. The modes' probes and vectors are in it, unless they say otherwise.
    pub frame: Frame,
    pub wish: Vec3,
    /// `COLLIDER_LADDER` if one may be in reach.
    pub near: u32,
    /// What it wades or swims in.
    pub water: Option<&'a Placed>,
}

/// The fences of a tick are not up until its request is known, so until then others count as standing where they are.
fn before_fences<'a>(context: &Context<'a>) -> Context<'a> {
    let mut context = *context;
    if context.neighbours == Neighbours::Fenced {
        context.neighbours = Neighbours::Standing;
    }
    context
}

impl Tick<'_> {
    pub fn allows(&self, mode: u32) -> bool {
        self.moves.allows(mode, self.controller)
    }

    pub fn is_down(&self, button: u32) -> bool {
        self.moves.is_set && u32::from(self.controller.motion.control.buttons) & button != 0
    }

    /// Whether jump has been pressed, now or within the buffer time.
    pub fn wants_jump(&self) -> bool {
        let control = &self.controller.motion.control;
        control.jump_pressed || control.buffer_left > 0.0
    }

    /// The level way that it wishes to go, at unit length. If `mode` is forced and it has none, the way that it faces.
    pub fn heading(&self, mode: u32) -> Option<Vec3> {
        let facing = || self.frame.vector_to_local(self.controller.motion.facing).with_y(0.0).try_normalize();
        self.wish
            .with_y(0.0)
            .try_normalize()
            .or_else(|| (self.moves.forced == mode && mode != MODE_NONE).then(facing).flatten())
    }

    pub fn velocity(&self) -> Vec3 {
        self.frame.vector_to_local(self.controller.own_velocity())
    }

    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.controller.set_own_velocity(self.frame.vector_to_world(velocity));
    }

    /// Metres per second squared, downwards.
    pub fn weight(&self) -> f32 {
        -self.controller.gravity(self.context.gravity).dot(self.controller.motion.up)
    }

    /// Metres from the frame's origin to its body's farthest point along a direction.
    pub fn extent(&self, along: Vec3) -> f32 {
        self.controller.rules.extent(self.controller.axes_in_frame(), along)
    }

    pub fn hands(&mut self) -> Hands<'_> {
        let axes = self.controller.axes_in_frame();
        Hands::new(self.controller.body(&before_fences(self.context), &mut self.scratch.workspace), axes)
    }

    /// The normal of what it holds, if that is still there.
    pub fn grip_normal(&self) -> Option<Vec3> {
        let (_, _, normal) = self.moves.grip.in_world(&self.context.scene.colliders)?;
        self.frame.vector_to_local(normal).try_normalize()
    }

    /// Enters a mode or stays in it, with this grip. The collider becomes its frame.
    pub fn hold(&mut self, mode: u32, collider: u64, point: Vec3, normal: Vec3) {
        (self.moves.mode, self.moves.air_jumps) = (mode, 0);
        if !matches!(mode, MODE_WALL_SLIDE | MODE_WALL_RUN) {
            self.moves.wall_time = 0.0;
        }
        let control = &mut self.controller.motion.control;
        *control = control.at_rest();
        let Some(placed) = self.context.scene.colliders.get(collider) else {
            self.moves.grip = Grip::default();
            return frame::let_go(self.controller, self.context);
        };
        self.moves.grip = Grip::new(placed, self.frame.point_to_world(point), self.frame.vector_to_world(normal));
        frame::hold(self.controller, &placed.platform(), self.context.dt);
    }

    pub fn let_go(&mut self) {
        self.moves.let_go(self.controller, self.context);
    }

    /// Lets go with this velocity, and does not take hold again at once.
    pub fn drop_off(&mut self, velocity: Vec3) {
        self.set_velocity(velocity);
        self.let_go();
        self.moves.loose_time = LOOSE_TIME;
    }

    /// Jumps away from a collider with this level normal, and keeps its speed along that.
    pub fn jump_off(&mut self, collider: u64, normal: Vec3) {
        let MovesDesc { wall_jump_speed, wall_jump_push, .. } = self.moves.desc;
        let level = self.velocity().with_y(0.0).reject_from_normalized(normal) + normal * wall_jump_push;
        self.let_go();
        walk::leap(self.controller, self.frame.vector_to_world(level), wall_jump_speed);
        (self.moves.loose_time, self.moves.wall_time, self.moves.report.wall_jumped) = (LOOSE_TIME, 0.0, collider);
    }

    /// After a move that has brought it to a floor: lets go, and stands on that.
    pub fn step_down(&mut self, velocity: Vec3) {
        self.set_velocity(velocity);
        walk::snap_to_ground(self.controller, self.context, self.scratch);
        self.let_go();
    }

    /// Whether its last move came down on something that it could stand on.
    pub fn has_met_floor(&self) -> bool {
        let rules = &self.controller.rules;
        self.controller.touches.iter().any(|touch| rules.is_walkable(self.frame.vector_to_local(touch.normal)))
    }

    /// The velocity that makes this displacement in the tick.
    pub fn rate_of(&self, way: Vec3) -> Vec3 {
        way / max(self.context.dt, LEAST_TIME)
    }

    pub fn request(&self, displacement: Vec3, velocity: Vec3, heading: Vec3) -> Request {
        let [displacement, velocity, heading] =
            [displacement, velocity, heading].map(|v| self.frame.vector_to_world(v));
        Request { displacement, velocity: velocity.clamp_length_max(LIMITS.speed), heading, slide: Vec3::ZERO }
    }

    /// A heading that turns it to face what it holds, and is too short to shove anyone.
    pub fn facing(normal: Vec3) -> Vec3 {
        normal * -1e-6
    }
}
