//! Flying: no gravity and no ground, and every surface is a wall.

use super::motor::{self, Intent};
use crate::character::{Context, Controller, frame};
use crate::collide::{Hook, Request, Scratch};
use glam::Vec3;

/// A flyer never lands, so a frame that it had only left would carry it off for ever.
pub(super) fn leave_frame(controller: &mut Controller) {
    if controller.is_adrift() {
        frame::drop_frame(controller);
    }
}

pub(super) fn request(controller: &mut Controller, wish: Vec3, dt: f32) -> Request {
    let (velocity, displacement) = motor::accelerate(controller, controller.own_velocity(), wish, Some(1.0), dt);
    controller.motion.control = controller.motion.control.at_rest();
    Request { displacement, velocity, heading: wish * dt, slide: Vec3::ZERO }
}

#[inline(never)]
pub(super) fn advance(
    controller: &mut Controller,
    intent: Intent,
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    leave_frame(controller);
    let mut request = match intent {
        Intent::Wish(wish) => request(controller, wish, context.dt),
        Intent::Move(displacement) => motor::request_move(controller, displacement, context.dt),
    };
    let (extra, _) = motor::outside_push(controller, &mut request, context, scratch);
    motor::sweep(controller, (request, extra), context, scratch, hook, &|mover| mover.ignore_ground());
}
