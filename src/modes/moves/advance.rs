//! The tick of a character that has moves.

use super::mantle::Corners;
use super::state::{Moves, Report};
use super::tick::Tick;
use super::transitions::{self, Active};
use super::{air, hang, ladder, mantle, swim, wall};
use crate::character::{Context, Controller};
use crate::collide::{Hook, Request, Scratch};
use crate::math::{LEAST_TIME, WorldBox, max};
use crate::modes::motor::{self, Intent};
use crate::modes::{fly, walk};
use crate::record::*;
use crate::scene::Neighbours;
use glam::Vec3;

/// Metres per second away from the ground at which it certainly stays on it, however steep that is.
const ON_GROUND: f32 = 0.01 * walk::TAKE_OFF;

#[inline(never)]
pub(in crate::modes) fn advance(
    controller: &mut Controller,
    moves: &mut Moves,
    intent: Intent,
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    let near = look_round(controller, moves, context, scratch);
    moves.report = Report::default();
    if controller.is_grounded() {
        (moves.air_jumps, moves.wall_time) = (0, 0.0);
    }
    match intent {
        Intent::Wish(wish) if near == 0 && only_walks(controller, moves) => {
            moves.was_grounded = true;
            let intent = Intent::Wish(paced(controller, moves, wish));
            if hook.is_none() && intent == Intent::Wish(Vec3::ZERO) && walk::is_idle(controller, Vec3::ZERO) {
                return walk::stand(controller, Vec3::ZERO, context, scratch);
            }
            walk::advance(controller, intent, context, scratch, hook);
        }
        _ => {
            let frame = controller.frame();
            let mut tick = Tick { controller, moves, context, scratch, frame, wish: Vec3::ZERO, near, water: None };
            swim::sound(&mut tick);
            let is_down = tick.is_down(INPUT_CROUCH);
            tick.moves.stance.note_button(is_down);
            match intent {
                Intent::Wish(wish) => run(&mut tick, wish, hook),
                Intent::Move(displacement) => obey(&mut tick, displacement, hook),
            }
            // Among others that are moving, it stands up once they all have: see `Moves::wants_to_stand`.
            if context.neighbours != Neighbours::Fenced || !moves.stance.is_crouching {
                moves.take_stance(controller, context, scratch);
            }
        }
    }
    controller.resting = None;
}

/// Whether there may be a ladder or water in reach, as `COLLIDER_` bits.
#[inline(always)]
fn look_round(controller: &Controller, moves: &mut Moves, context: &Context, scratch: &mut Scratch) -> u32 {
    let (rules, motion) = (&controller.rules, &controller.motion);
    let height = moves.stance.standing(controller).height;
    let middle = motion.position + (motion.up * (rules.lowest + 0.5 * height)).as_dvec3();
    let half = (motion.up.abs() * (0.5 * height) + (rules.reach + rules.desc.skin + ladder::REACH)).as_dvec3();
    let region = WorldBox { min: middle - half, max: middle + half };
    moves.vicinity.flags_in(&context.scene.colliders, &region, &mut scratch.workspace)
}

/// Whether no move could begin or end in this tick, given that no ladder or water is near. Most ticks are such.
#[inline(always)]
fn only_walks(controller: &Controller, moves: &Moves) -> bool {
    let (motion, control) = (&controller.motion, &controller.motion.control);
    let crouches = moves.is_set && u32::from(control.buttons) & INPUT_CROUCH != 0;
    (moves.mode, moves.forced, moves.loose_time, moves.water_depth) == (MODE_NONE, MODE_NONE, 0.0, 0.0)
        && controller.is_grounded()
        && !(control.jump_pressed || control.buffer_left > 0.0 || controller.has(CHARACTER_FLYING))
        && (motion.flags & STATE_ON_WALL == 0 || !moves.has(MOVES_AUTO_MANTLE))
        && (moves.stance.is_crouching, moves.stance.is_asked) == (crouches, crouches)
        && moves.layers.are_idle()
        && (moves.desc.air_control != AIR_CONTROL_QUAKE || motion.velocity.dot(motion.footing.normal) <= ON_GROUND)
}

/// Its wish as it crouches or sprints.
#[inline(always)]
fn paced(controller: &Controller, moves: &mut Moves, wish: Vec3) -> Vec3 {
    let (stance, sprints) = (&mut moves.stance, u32::from(controller.motion.control.buttons) & INPUT_SPRINT != 0);
    stance.is_sprinting = sprints && moves.is_set && !stance.is_crouching && wish != Vec3::ZERO;
    match controller.is_grounded() && stance.is_crouching {
        true => (wish * moves.desc.crouch_scale).clamp_length_max(LIMITS.speed),
        false if stance.is_sprinting => (wish * moves.desc.sprint_scale).clamp_length_max(LIMITS.speed),
        false => wish,
    }
}

/// The host moves it, so it holds on to nothing, and its layered motions wait.
#[inline(never)]
fn obey(tick: &mut Tick, displacement: Vec3, hook: Option<Hook>) {
    let flies = tick.allows(MODE_FLY);
    if displacement != Vec3::ZERO || flies || tick.moves.mode == MODE_FLY {
        tick.let_go();
        tick.moves.mode = if flies { MODE_FLY } else { MODE_NONE };
    }
    if tick.context.dt > LEAST_TIME {
        tick.moves.layers.added = Vec3::ZERO;
    }
    let advance = if flies { fly::advance } else { walk::advance };
    advance(tick.controller, Intent::Move(displacement), tick.context, tick.scratch, hook);
}

#[inline(never)]
fn run(tick: &mut Tick, wish: Vec3, hook: Option<Hook>) {
    let (dt, began_on_ground) = (tick.context.dt, tick.controller.is_grounded());
    let wish = paced(tick.controller, tick.moves, wish);
    tick.wish = tick.frame.motion_to_local(wish);
    tick.moves.layers.begin(tick.controller);
    let active = transitions::choose(tick);

    let (mut corners, mut resumed) = (Corners::new(), wish.reject_from_normalized(tick.controller.motion.up));
    let mut request = match &active {
        Active::Walk if tick.water.is_some() && began_on_ground => air::request(tick, wish * swim::wading_scale(tick)),
        Active::Walk => air::request(tick, wish),
        Active::Fly => {
            fly::leave_frame(tick.controller);
            resumed = wish;
            fly::request(tick.controller, wish, dt)
        }
        Active::Ladder(ladder) => ladder::request(tick, ladder),
        Active::Swim => {
            resumed = tick.frame.vector_to_world(swim::stroke(tick));
            swim::request(tick)
        }
        Active::Mantle => mantle::request(tick, &mut corners),
        Active::Hang(edge) => hang::request(tick, edge),
        Active::WallSlide => {
            let in_air = air::request(tick, wish);
            wall::slide(tick, in_air)
        }
        Active::WallRun(wall) => wall::run(tick, wall),
    };
    let mut pace = 0.0;
    if !tick.moves.layers.are_idle() {
        let holds_on = tick.moves.holds_on();
        let resumed = if holds_on { Vec3::ZERO } else { resumed };
        pace = tick.moves.layers.mix(&mut request, (resumed, holds_on), tick.controller, tick.context);
    }
    travel(tick, &active, request, &corners, hook);

    tick.moves.was_grounded = began_on_ground;
    transitions::arrive(tick, &active);
    if !tick.moves.layers.are_idle() {
        tick.moves.layers.end(tick.controller, tick.moves.mode(tick.controller), pace);
    }
    tick.moves.loose_time = max(0.0, tick.moves.loose_time - dt);
}

fn travel(tick: &mut Tick, active: &Active, mut request: Request, corners: &[Vec3], hook: Option<Hook>) {
    let (holds_on, surfs) = (tick.moves.holds_on(), air::strafes(tick) && !tick.controller.is_grounded());
    // A dash over a gap must not dip at the edge that it leaves.
    let skims = tick.moves.layers.override_all() && tick.controller.rules.shape.is_none();
    let is_buoyed = matches!(active, Active::Swim) && !tick.controller.is_grounded() && swim::is_buoyed(tick);
    let Tick { controller, context, scratch, .. } = tick;
    let (extra, _) = motor::outside_push(controller, &mut request, context, scratch);
    if matches!(active, Active::Walk) && !(surfs || skims) {
        return walk::travel(controller, request, extra, context, scratch, hook);
    }
    request.displacement -= corners.last().copied().unwrap_or_default();
    motor::sweep(controller, (request, extra), context, scratch, hook.filter(|_| !holds_on), &|mover| {
        match active {
            Active::Walk if skims => mover.flags |= CHARACTER_FLAT_FEET,
            Active::Walk => mover.surfs = true,
            Active::Swim => {
                mover.flags &= !(CHARACTER_LEDGE_GUARD | CHARACTER_SLIDE_ON_SLOPES);
                mover.thrown = is_buoyed;
            }
            Active::WallSlide | Active::WallRun(_) => {}
            Active::Fly | Active::Ladder(_) | Active::Mantle | Active::Hang(_) => mover.ignore_ground(),
        }
        for &corner in corners {
            mover.drift(corner - mover.outcome.displacement.as_vec3());
            mover.recentre();
        }
    });
}
