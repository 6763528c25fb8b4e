//! Whether a character has got there, whichever way it came.
//!
//! It *rests* while it can get no nearer, and moves again as soon as it can. It has *arrived* from when it first gets
//! there until its target gets away, so following on someone's heels or closing up in a crowd is no new arrival.

use super::super::presence::End;
use super::{Agent, Objective, Target, Way};
use crate::math::{max, min};
use crate::record::*;
use crate::scene::is_character;

/// The share of its speed below which a character is getting nowhere.
pub(in crate::steer) const STANDING: f32 = 0.2;
/// Half widths by which the target must get away before it has no longer arrived.
const GETAWAY: f32 = 2.0;
/// Half widths of gap, beyond its clearance, across which another holds it back; and goes on doing so.
const HOLDS_WITHIN: f32 = 0.25;
const HOLDS_UNTIL: f32 = 1.0;
/// Seconds in which it drops back from a target that it follows too closely.
const DROPPING_BACK: f32 = 0.1;

/// Metres by which one that rests counts as farther from the goal than its holder, at least.
const BEHIND: f32 = 0.01;

/// A character that stands on a goal, or as near to it as it can get.
#[derive(Clone, Copy, Debug)]
pub(in crate::steer) struct Holder {
    /// Metres of its way that are left. Each holder has less than whom it holds, so none is held in a ring.
    pub left: f32,
    has_arrived: bool,
    /// The longest way that the one whom it holds can have left. With more, the two have different ideas of where the
    /// goal is, as they do for some ticks after a teleport.
    vouches_for: f32,
}

impl Objective {
    /// Updates its arrival, and returns the most speed that lets it stop or fall in behind the target.
    #[inline]
    pub(super) fn arrive(&mut self, agent: &Agent, way: &Way, speed: f32) -> f32 {
        let Agent { controller, desc, view } = *agent;
        let (sure, own) = (agent.sure_acceleration(), controller.own_velocity().dot(way.toward));
        let receding = max(way.receding, 0.0);
        let heels = 2.0 * receding * view.dt;
        let brakes = self.kind == GOAL_ARRIVE || self.kind == GOAL_SEEK && (self.arrived || way.short_by > 0.0);
        // Characters share the gap between them, so one on another's heels is kept two strides behind. And at full
        // speed it must not step over what it aims at.
        let near = match self.kind {
            GOAL_FLEE => 0.0,
            _ => desc.arrival_distance + heels + if brakes { 0.0 } else { max(own - receding, 0.0) * view.dt },
        };
        let is_there = way.is_last && way.left <= near;
        (self.shown_left, self.left) = (self.left, max(way.left, self.held_at));

        if self.holder == 0 && desc.avoid_mode != AVOID_PLANNED && own < STANDING * speed {
            let mut touched = controller.touches.iter().map(|touch| touch.id).filter(|&id| is_character(id));
            touched.any(|id| self.rest_behind(agent, id));
        }
        let held = self.held_by(agent, self.holder, HOLDS_UNTIL).filter(|held| held.left < self.left);
        if held.is_none() {
            (self.holder, self.held_at) = (0, 0.0);
        }
        let held = held.or(way.held).map(|held| held.has_arrived && way.left <= held.vouches_for);
        self.rests = held.is_some() || is_there && receding < 0.25 * STANDING * speed;

        let (missed_by, quarry) = (way.left + way.short_by, view.character(self.quarry()));
        let fleeing = quarry.map_or(0.0, |it| agent.spanned(agent.velocity_of(it)).length());
        let is_lost = self.arrived && missed_by > self.reach_of_arrival(controller.rules.half_width);
        // Behind others, it takes their word only while the target stays. Else a crowd could stay arrived for ever.
        let is_held_there = held == Some(true) && !is_lost && (!self.arrived || fleeing < STANDING * speed);
        if is_there && way.short_by == 0.0 || is_held_there {
            let overshoot = own - receding;
            // One at the edge of a crowd may yet be jostled, or go round it to a nearer place.
            let place = if is_there { missed_by } else { 2.0 * missed_by };
            (self.arrived, self.arrived_within) = (true, place + overshoot * overshoot / (2.0 * sure));
        } else if is_lost {
            (self.arrived, self.holder, self.held_at, self.rests) = (false, 0, 0.0, false);
        } else if !self.rests {
            self.lose_ground(fleeing * view.dt);
        }

        let spare = way.left - heels - 0.5 * desc.arrival_distance;
        let braking = if brakes { min(desc.arrival_braking, sure) } else { sure };
        match self.kind {
            _ if self.rests => 0.0,
            GOAL_FLEE => speed,
            // Running into a target that is moving off would cost it its speed.
            _ if way.is_endless || !brakes && receding == 0.0 => speed,
            _ if spare < 0.0 => max(0.0, receding + spare / max(DROPPING_BACK, view.dt)),
            _ => {
                receding
                    + min((2.0 * braking * spare).sqrt(), spare / if receding > 0.0 { 2.0 * view.dt } else { view.dt })
            }
        }
    }

    /// Metres from its goal within which it has still arrived.
    pub(super) fn reach_of_arrival(&self, half_width: f32) -> f32 {
        self.arrived_within + GETAWAY * half_width
    }

    /// The target has moved off by this far, so keeping up with it at a distance is no longer having arrived.
    pub(super) fn lose_ground(&mut self, metres: f32) {
        self.arrived_within = max(self.arrived_within - metres, 0.0);
    }

    /// Makes it rest behind a character that it cannot get past, if that one is as near to the goal as can be.
    pub(in crate::steer) fn rest_behind(&mut self, agent: &Agent, id: u64) -> bool {
        let Some(holder) = self.held_by(agent, id, HOLDS_WITHIN) else { return false };
        (self.holder, self.held_at) = (id, holder.left + max(BEHIND, 1e-5 * holder.left));
        true
    }

    /// Another that is within a gap of so many half widths, if it fills its goal or leads to one that does.
    #[inline]
    fn held_by(&self, agent: &Agent, id: u64, gap: f32) -> Option<Holder> {
        let slot = agent.view.scene.proxies.roster.slot(id)?;
        let (offset, filled) = agent.offset_to(&agent.view.crowd[slot]);
        let most = filled + agent.desc.clearance + gap * agent.controller.rules.half_width;
        let is_near = agent.is_level_with(offset) && agent.spanned(offset).length_squared() <= most * most;
        if is_near { self.is_filled_by(agent, slot, filled + agent.desc.clearance) } else { None }
    }

    /// As `held_by`, wherever the other is. `apart` is the metres that the two keep between their axes.
    pub(in crate::steer) fn is_filled_by(&self, agent: &Agent, slot: usize, apart: f32) -> Option<Holder> {
        let (view, end) = (agent.view, self.end(&agent.view.scene.colliders)?);
        let (other, shown) = (&view.crowd[slot], (view.presence)(slot));
        let place = |end: End| match end {
            End::Place(place) => Some(place),
            End::Character(id) => Some(view.position(&view.crowd[view.scene.proxies.roster.slot(id)?])),
        };
        let goal = place(end)?;
        let is_on_goal = |offset| agent.is_level_with(offset) && agent.spanned(offset).length() < apart;
        // A path that winds may pass those at its end long before it gets there.
        let holder = |left: f32, has_arrived: bool| {
            let is_due = match &self.target {
                Target::Path(path) => path.beyond(self.waypoint) < left + 4.0 * apart,
                Target::Point(_) | Target::Character(_) => true,
            };
            let between = view.position(other).distance(agent.position()) as f32;
            is_due.then_some(Holder { left, has_arrived, vouches_for: 2.0 * (max(left, 0.0) + between + apart) })
        };
        if shown.settled_at.and_then(place).is_some_and(|theirs| is_on_goal((theirs - goal).as_vec3())) {
            return holder(shown.left, shown.arrived);
        }
        let from_goal = (goal - view.position(other)).as_vec3();
        let stands = !shown.gives_way && other.own_velocity().length() < STANDING * self.top_speed(agent.desc);
        let covers = other.id == self.quarry() || is_on_goal(from_goal - other.circle_towards(from_goal).0);
        holder(-apart, true).filter(|_| stands && covers)
    }
}
