//! Every change of mode. What has the character's hands keeps it until that ends; the rest are tried in a fixed order.

use super::ladder::{self, Ladder};
use super::tick::Tick;
use super::wall::{self, Wall};
use super::{air, hang, mantle, swim};
use crate::collide::{CLEARANCE, Edge, Way};
use crate::math::max;
use crate::record::*;
use glam::Vec3;

/// The cosine of the widest angle from straight into a ledge, or from straight away, that counts as either: 45°.
const HEAD_ON: f32 = 0.7;

/// The mode of this tick, with what was found in choosing it.
pub(super) enum Active {
    /// Or fall.
    Walk,
    Fly,
    Ladder(Ladder),
    Swim,
    /// Or vault.
    Mantle,
    Hang(Edge),
    WallSlide,
    WallRun(Wall),
}

/// Before the move.
pub(super) fn choose(tick: &mut Tick) -> Active {
    if tick.allows(MODE_FLY) {
        tick.let_go();
        tick.moves.mode = MODE_FLY;
        return Active::Fly;
    }
    let kept = match tick.moves.mode {
        MODE_LADDER => stay_on_ladder(tick),
        MODE_HANG => stay_hanging(tick),
        MODE_MANTLE | MODE_VAULT => stay_on_course(tick),
        _ => None,
    };
    if kept.is_none() && tick.moves.holds_on() {
        tick.let_go();
    }
    let is_free = has_free_hands(tick);
    let chosen = kept
        .or_else(|| is_free.then(|| mount_ladder(tick).or_else(|| leave_water(tick)).or_else(|| take_ledge(tick)))?)
        .or_else(|| take_to_water(tick))
        .or_else(|| take_to_air(tick));
    chosen.unwrap_or_else(|| {
        tick.let_go();
        Active::Walk
    })
}

fn has_free_hands(tick: &Tick) -> bool {
    tick.moves.loose_time == 0.0 && !tick.moves.layers.override_all()
}

/// After it.
pub(super) fn arrive(tick: &mut Tick, active: &Active) {
    match active {
        Active::Ladder(ladder) if ladder::is_at_foot(tick, ladder) => tick.step_down(Vec3::ZERO),
        Active::Hang(_) if tick.has_met_floor() => tick.step_down(Vec3::ZERO),
        Active::Mantle => mantle::finish(tick),
        // Over a ladder's top it takes hold at once, so that an animation sees no fall.
        Active::Walk if ladder::has_walked_off(tick) && has_free_hands(tick) => {
            tick.frame = tick.controller.frame();
            mount_ladder(tick);
        }
        Active::WallSlide | Active::WallRun(_) if tick.controller.is_grounded() => tick.let_go(),
        _ => {}
    }
}

fn mount_ladder(tick: &mut Tick) -> Option<Active> {
    if !tick.allows(MODE_LADDER) || tick.near & COLLIDER_LADDER == 0 && tick.moves.forced != MODE_LADDER {
        return None;
    }
    // Crouch lets go of one, so while that is down it takes none from the air.
    let may_mount = tick.controller.is_grounded() || !tick.is_down(INPUT_CROUCH);
    let ladder = may_mount.then(|| ladder::ahead(tick).or_else(|| ladder::underfoot(tick)))??;
    (!leads_into_water(tick, &ladder)).then(|| ladder::hold(tick, &ladder))?;
    Some(Active::Ladder(ladder))
}

/// Whether it wishes down a ladder, and is deep enough to swim.
fn leads_into_water(tick: &Tick, ladder: &Ladder) -> bool {
    tick.allows(MODE_SWIM) && swim::is_deep(tick) && ladder::wish(tick, ladder).y < 0.0
}

fn stay_on_ladder(tick: &mut Tick) -> Option<Active> {
    let ladder = tick.allows(MODE_LADDER).then(|| ladder::held(tick))??;
    if tick.wants_jump() {
        tick.jump_off(ladder.collider(), ladder.outward());
    } else if tick.moves.stance.is_pressed {
        tick.drop_off(Vec3::ZERO);
    } else if let Some(velocity) = ladder::step_aside(tick, &ladder) {
        tick.drop_off(velocity);
    } else if !tick.moves.forbids(MODE_MANTLE) && ladder::climb_off(tick, &ladder) {
        return Some(Active::Mantle);
    } else if !leads_into_water(tick, &ladder) {
        ladder::hold(tick, &ladder);
        return Some(Active::Ladder(ladder));
    }
    None
}

fn stay_hanging(tick: &mut Tick) -> Option<Active> {
    let edge = tick.allows(MODE_HANG).then(|| hang::held(tick))??;
    let outward = tick.heading(MODE_NONE).map_or(0.0, |heading| heading.dot(edge.normal));
    if tick.wants_jump() && outward > HEAD_ON {
        tick.jump_off(edge.collider, edge.normal);
        return None;
    } else if tick.is_down(INPUT_CROUCH) {
        tick.drop_off(Vec3::ZERO);
        return None;
    }
    let climbs = tick.wants_jump() || tick.moves.has(MOVES_AUTO_MANTLE) && outward < -HEAD_ON;
    let may_climb = tick.moves.forced == MODE_NONE && !tick.moves.forbids(MODE_MANTLE);
    if let Some(way) = (climbs && may_climb).then(|| tick.hands().way_onto(&edge)).flatten() {
        mantle::start(tick, MODE_MANTLE, &edge, way, tick.moves.desc.mantle_speed);
        return Some(Active::Mantle);
    }
    hang::hold(tick, &edge);
    Some(Active::Hang(edge))
}

fn stay_on_course(tick: &mut Tick) -> Option<Active> {
    let is_called_off = matches!(tick.moves.forced, MODE_WALK | MODE_FALL);
    if is_called_off || !mantle::is_on_course(tick) {
        tick.drop_off(Vec3::ZERO);
        return None;
    }
    let control = &mut tick.controller.motion.control;
    *control = control.at_rest();
    Some(Active::Mantle)
}

fn leave_water(tick: &mut Tick) -> Option<Active> {
    let may_climb = tick.water.is_some() && tick.allows(MODE_SWIM) && !tick.moves.forbids(MODE_MANTLE);
    (may_climb && swim::climb_out(tick)).then_some(Active::Mantle)
}

/// What it does at a ledge.
enum Choice {
    /// Its jump will take it higher by itself.
    Wait,
    Hang,
    Climb(u32, Way),
}

fn take_ledge(tick: &mut Tick) -> Option<Active> {
    let (desc, forced, is_grounded) = (&tick.moves.desc, tick.moves.forced, tick.controller.is_grounded());
    let is_against = tick.controller.motion.flags & STATE_ON_WALL != 0;
    let is_forced = matches!(forced, MODE_MANTLE | MODE_VAULT | MODE_HANG);
    let asks = tick.wants_jump() || is_against && (!is_grounded || tick.moves.has(MOVES_AUTO_MANTLE));
    if !(asks || is_forced) || tick.moves.mode == MODE_SWIM {
        return None;
    }
    // The highest ledge for each move, which is 0 if it has not got the move.
    let highest = |mode: u32, height: f32| if tick.allows(mode) { height } else { 0.0 };
    let (to_mantle, to_vault) = (highest(MODE_MANTLE, desc.mantle_height), highest(MODE_VAULT, desc.vault_height));
    let to_hang = if is_grounded || tick.is_down(INPUT_CROUCH) { 0.0 } else { highest(MODE_HANG, hang::height(tick)) };
    let (rules, climb) = (&tick.controller.rules, max(0.0, tick.velocity().y));
    let lowest = if is_grounded { rules.desc.step_height } else { 0.25 * rules.capsule.radius };
    let rise = |speed: f32| if speed == 0.0 { 0.0 } else { 0.5 * speed * speed / max(tick.weight(), 0.0) };
    let apex = if is_grounded { 0.0 } else { rise(climb) };
    let jumped = if is_grounded && tick.wants_jump() && !is_forced { rise(rules.desc.jump_speed) } else { 0.0 };
    let (middle, MovesDesc { mantle_reach, mantle_speed, vault_depth, .. }) = (0.5 * rules.height, *desc);

    let heading = tick.heading(if is_forced { forced } else { MODE_NONE })?;
    let heights = [lowest, max(max(to_mantle, to_vault), to_hang)];
    let (edge, choice) = tick.hands().find(heading, mantle_reach, heights, |hands, edge| {
        if edge.height < apex {
            return Some(Choice::Wait);
        } else if hands.is_step(edge) {
            return None;
        }
        let hangs_at = hang::way_to(hands, edge, to_hang) - Vec3::Y * (2.0 * CLEARANCE);
        if to_hang > 0.0 && edge.height > middle && hands.is_free(Vec3::ZERO, hangs_at) {
            return Some(if climb > 0.0 { Choice::Wait } else { Choice::Hang });
        }
        let fits = |highest: f32| highest > 0.0 && edge.height <= highest + CLEARANCE;
        let over = fits(to_vault).then(|| hands.way_over(edge, vault_depth)).flatten();
        let mut onto = || fits(to_mantle).then(|| hands.way_onto(edge)).flatten();
        match over {
            Some(way) => Some(Choice::Climb(MODE_VAULT, way)),
            None if edge.height < jumped => Some(Choice::Wait),
            None => Some(Choice::Climb(MODE_MANTLE, onto()?)),
        }
    })?;
    match choice {
        Choice::Wait => None,
        Choice::Hang => {
            hang::hold(tick, &edge);
            Some(Active::Hang(edge))
        }
        Choice::Climb(mode, way) => {
            let wished = if mode == MODE_VAULT { tick.wish.with_y(0.0).length() } else { 0.0 };
            mantle::start(tick, mode, &edge, way, max(mantle_speed, wished));
            Some(Active::Mantle)
        }
    }
}

fn take_to_water(tick: &mut Tick) -> Option<Active> {
    if !(tick.allows(MODE_SWIM) && swim::is_deep(tick)) {
        return None;
    } else if swim::jump_out(tick) {
        return Some(Active::Walk);
    }
    swim::hold(tick);
    Some(Active::Swim)
}

/// Walls, and jumps that need no ground.
fn take_to_air(tick: &mut Tick) -> Option<Active> {
    if tick.controller.is_grounded() {
        return None;
    }
    let can_jump = tick.moves.has(MOVES_WALL_JUMP) || tick.moves.mode == MODE_WALL_RUN;
    let jumps = can_jump && tick.wants_jump() && air::is_past_coyote_time(tick);
    let wall = if tick.moves.layers.override_all() { None } else { wall::find(tick, jumps) };
    match wall {
        Some(wall) if jumps => tick.jump_off(wall.collider, wall.normal),
        _ if air::jump(tick) => {}
        Some(wall) if wall::can_run(tick, &wall) => {
            wall::hold(tick, MODE_WALL_RUN, &wall);
            return Some(Active::WallRun(wall));
        }
        Some(wall) if wall::can_slide(tick, &wall) => {
            wall::hold(tick, MODE_WALL_SLIDE, &wall);
            return Some(Active::WallSlide);
        }
        _ => {}
    }
    None
}
