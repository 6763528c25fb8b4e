//! Flying: no gravity and no ground, and every surface is a wall.

use super::motor::{self, Intent};
use crate::character::{Context, Controller};
use crate::collide::{Hook, Request, Scratch};
use glam::Vec3;

pub(super) fn request(controller: &mut Controller, wish: Vec3, dt: f32) -> Request {
    let (velocity, displacement) = motor::accelerate(controller, controller.motion.velocity, wish, true, dt);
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
    let request = match intent {
        Intent::Wish(wish) => request(controller, wish, context.dt),
        Intent::Move(displacement) => motor::request_move(controller, displacement, context.dt),
    };
    let (extra, _) = motor::outside_push(controller, &request, context, scratch);
    motor::sweep(controller, (request, extra), context, scratch, hook, |mover| mover.ignore_ground());
}
