//! Wading, floating and diving.

use super::mantle;
use super::tick::Tick;
use crate::collide::Request;
use crate::math::{Frame, max, min};
use crate::modes::walk;
use crate::record::*;
use crate::scene::{Filter, water_over};
use glam::Vec3;

/// The share of its floating depth by which water must be deeper for it to swim, and shallower for it to wade again.
const MARGIN: f32 = 0.015;
/// The share of that depth under which it is out of the water, or in too little to climb out of.
const SHALLOW: f32 = 0.5;
/// The share of a wish that must be along up for it to swim up or down. Less is rounding.
const LEAST_DIVE: f32 = 0.01;
/// Metres from its axis at which it looks for water, and on the other side if it has lost that. The axis itself is
/// often just on the seam between two volumes, where rounding can miss both.
const OFF_SEAM: Vec3 = Vec3::new(0.0013, 0.0, 0.0007);

/// Metres from its feet to the surface as it floats.
fn floating_depth(tick: &Tick) -> f32 {
    tick.moves.desc.float_depth * tick.moves.stance.standing(tick.controller).height
}

/// Finds how deep it is, and in what.
pub(super) fn sound(tick: &mut Tick) {
    let (controller, moves) = (&*tick.controller, &mut *tick.moves);
    let (rules, height) = (&controller.rules, moves.stance.standing(controller).height);
    let filter = Filter::new(controller.id, rules.desc.mask, controller.ignored(), 0.0);
    let mut look = |aside: Vec3| {
        let frame = Frame { origin: tick.frame.point_to_world(aside + Vec3::Y * rules.over_feet(0.0)), ..tick.frame };
        water_over(tick.context.scene, (&frame, height), &filter, &mut tick.scratch.workspace)
    };
    let may_be_wet =
        tick.near & COLLIDER_WATER != 0 && (moves.is_set && !moves.has(MOVES_NO_SWIMMING) || moves.forced == MODE_SWIM);
    let again = moves.water_depth > 0.0;
    let found = may_be_wet.then(|| look(OFF_SEAM).or_else(|| again.then(|| look(-OFF_SEAM))?)).flatten();
    (moves.water_depth, tick.water) = found.map_or((0.0, None), |(depth, water)| (depth, Some(water)));
}

/// What wading multiplies its wish by.
pub(super) fn wading_scale(tick: &Tick) -> f32 {
    1.0 + (tick.moves.desc.wade_scale - 1.0) * min(tick.moves.water_depth / floating_depth(tick), 1.0)
}

/// Whether the water is deep enough to start swimming, or to go on.
pub(super) fn is_deep(tick: &Tick) -> bool {
    let least = match tick.moves.mode {
        MODE_SWIM if tick.controller.is_grounded() => 1.0 - MARGIN,
        MODE_SWIM => SHALLOW,
        _ if tick.controller.motion.control.rising => f32::INFINITY,
        _ if tick.moves.layers.have_launch() && tick.velocity().y > 0.0 => f32::INFINITY,
        _ => 1.0 + MARGIN,
    };
    tick.moves.water_depth > least * floating_depth(tick) || tick.moves.forced == MODE_SWIM
}

fn is_at_surface(tick: &Tick) -> bool {
    let (depth, floating) = (tick.moves.water_depth, floating_depth(tick));
    depth > SHALLOW * floating && depth < floating + 0.25 * tick.moves.stance.standing(tick.controller).height
}

/// Starts up a bank that it has come against, and returns whether there is one.
pub(super) fn climb_out(tick: &mut Tick) -> bool {
    let is_at_bank = tick.controller.motion.flags & STATE_ON_WALL != 0 && is_at_surface(tick);
    let Some(heading) = tick.heading(MODE_NONE).filter(|_| is_at_bank) else { return false };
    let MovesDesc { mantle_reach, mantle_speed, bank_height, .. } = tick.moves.desc;
    let heights = [0.25 * tick.controller.rules.capsule.radius, tick.moves.water_depth + bank_height];
    let found = tick.hands().find(heading, mantle_reach, heights, |hands, edge| hands.way_onto(edge));
    found.map(|(edge, way)| mantle::start(tick, MODE_MANTLE, &edge, way, mantle_speed)).is_some()
}

/// Jumps if that has been pressed at the surface, and returns whether it did.
pub(super) fn jump_out(tick: &mut Tick) -> bool {
    let jumps =
        tick.moves.mode == MODE_SWIM && tick.moves.forced != MODE_SWIM && tick.wants_jump() && is_at_surface(tick);
    if jumps {
        let (level, speed) = (tick.velocity().with_y(0.0), tick.controller.rules.desc.jump_speed);
        tick.let_go();
        walk::leap(tick.controller, tick.frame.vector_to_world(level), speed);
    }
    jumps
}

pub(super) fn hold(tick: &mut Tick) {
    tick.hold(MODE_SWIM, tick.water.map_or(0, |water| water.id), Vec3::ZERO, Vec3::ZERO);
}

/// The velocity that it swims at, in still water.
pub(super) fn stroke(tick: &Tick) -> Vec3 {
    let desc = &tick.moves.desc;
    let speed = desc.swim_speed * if tick.moves.stance.is_sprinting { desc.sprint_scale } else { 1.0 };
    let buttons = f32::from(tick.controller.motion.control.jump_held) - f32::from(tick.is_down(INPUT_CROUCH));
    (tick.wish + Vec3::Y * (buttons * speed)).clamp_length_max(speed) * tick.water.map_or(1.0, |it| it.desc.speed_scale)
}

/// The velocity that its stroke, the current and its buoyancy make for.
fn target(tick: &Tick) -> Vec3 {
    let (desc, dt, stroke) = (&tick.moves.desc, tick.context.dt, stroke(tick));
    let mut target = stroke;
    if let Some(water) = tick.water {
        let arm = (tick.frame.origin - water.transform.position).as_vec3();
        let current = water.desc.surface_velocity.glam() + water.desc.surface_angular_velocity.glam().cross(arm);
        let dives = stroke.y.abs() > LEAST_DIVE * stroke.length();
        target += tick.frame.vector_to_local(current) + Vec3::Y * if dives { 0.0 } else { desc.float_speed };
        // With the drag, this is a spring that is nearly critically damped, and stable at any tick rate.
        let stiffness = min(desc.water_drag / 3.0, 0.5 / dt);
        target.y = min(target.y, (tick.moves.water_depth - floating_depth(tick)) * stiffness);
    }
    target.clamp_length_max(LIMITS.speed)
}

/// Whether it is on its way up from the deep, so that a bottom which it brushes is no landing.
pub(super) fn is_buoyed(tick: &Tick) -> bool {
    tick.moves.water_depth > (1.0 + MARGIN) * floating_depth(tick) && target(tick).y > 0.0
}

pub(super) fn request(tick: &Tick) -> Request {
    let (desc, dt, target, mut velocity) = (&tick.moves.desc, tick.context.dt, target(tick), tick.velocity());
    if tick.controller.is_grounded() {
        // A bottom that falls away must not take it down.
        velocity.y = max(velocity.y, 0.0);
    }
    let lost = -libm::expm1f(-desc.water_drag * dt);
    let displacement = target * dt + (velocity - target) * (lost / desc.water_drag);
    tick.request(displacement, velocity + (target - velocity) * lost, stroke(tick) * dt)
}
