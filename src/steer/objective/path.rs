//! A host's waypoints: which one is next, and how fast the bends ahead can be taken.

use super::super::sensor::Sight;
use super::{Agent, Objective, Target};
use crate::math::{max, min};
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// The most waypoints ahead that it slows down for.
const MOST_BENDS: usize = 128;
/// The cosine of the sharpest bend whose inside counts as past it. Any sharper, and the two legs lie side by side.
const HAIRPIN: f32 = -0.5;
/// Radii beyond `waypoint_distance` within which a waypoint is near.
pub(super) const NEAR: f32 = 4.0;
/// It aims at least v² / a over this ahead: a quarter of the way in which it could stop.
const LEAD: f32 = 8.0;

#[derive(Clone, Debug)]
pub(crate) struct Path {
    /// Never empty.
    pub waypoints: Arc<[DVec3]>,
    pub looped: bool,
    /// Metres from each waypoint to the last.
    beyond: Arc<[f32]>,
}

impl Path {
    pub fn new(waypoints: Arc<[DVec3]>, looped: bool) -> Self {
        let mut beyond = vec![0.0; waypoints.len()];
        for index in (1..waypoints.len()).rev() {
            beyond[index - 1] = beyond[index] + waypoints[index].distance(waypoints[index - 1]) as f32;
        }
        Self { looped: looped && waypoints.len() > 1, waypoints, beyond: beyond.into() }
    }

    #[inline]
    pub(super) fn beyond(&self, index: u32) -> f32 {
        self.beyond[index as usize]
    }

    #[inline]
    pub(super) fn after(&self, index: u32) -> Option<u32> {
        if (index as usize + 1) < self.waypoints.len() { Some(index + 1) } else { self.looped.then_some(0) }
    }
}

impl Objective {
    /// From the character to each waypoint after the present one.
    #[inline]
    pub(in crate::steer) fn onward<'a>(&'a self, agent: &'a Agent) -> impl Iterator<Item = Vec3> + 'a {
        let path = if let Target::Path(path) = &self.target { Some(path) } else { None };
        path.into_iter().flat_map(move |path| {
            let indices = std::iter::successors(path.after(self.waypoint), |&index| path.after(index));
            indices.map(move |index| self.offset_of(agent, path.waypoints[index as usize]))
        })
    }

    /// Goes on to the first waypoint that it has neither reached nor been carried past.
    #[inline]
    pub(super) fn pass_waypoints(&mut self, agent: &Agent, sight: &mut Sight) {
        let Target::Path(path) = &self.target else { return };
        // Pushed back out of a door, it needs the door's waypoint again.
        if let Some(last) = self.waypoint.checked_sub(1).filter(|_| self.is_crowded) {
            let [from, here] =
                [last, self.waypoint].map(|at| agent.spanned(self.offset_of(agent, path.waypoints[at as usize])));
            if -from.dot((here - from).normalize_or_zero()) < agent.desc.waypoint_distance
                && !sight.is_clear(agent, here)
            {
                (self.waypoint, self.came_from) = (last, last.checked_sub(1).map(|at| path.waypoints[at as usize]));
            }
        }
        for _ in 0..path.waypoints.len() {
            let Some(next) = path.after(self.waypoint) else { break };
            let place = path.waypoints[self.waypoint as usize];
            let [here, onward] = [place, path.waypoints[next as usize]].map(|place| self.offset_of(agent, place));
            if !(agent.is_level_with(here) && self.has_passed(agent, [here, onward], sight)) {
                break;
            }
            (self.waypoint, self.came_from, self.progress, self.stalled) = (next, Some(place), 0.0, 0.0);
        }
    }

    fn has_passed(&self, agent: &Agent, ends: [Vec3; 2], sight: &mut Sight) -> bool {
        let [here, onward] = ends.map(|offset| agent.spanned(offset));
        let (distance, reach) = (here.length(), agent.desc.waypoint_distance);
        // At speed it must aim farther ahead than it can swerve, or it would weave.
        let lead = agent.controller.own_velocity().length_squared() / (LEAD * agent.sure_acceleration());
        if distance <= max(max(reach, lead), agent.stride(here)) {
            return true;
        }
        // The gate is the line through the waypoint that halves its bend, so a crowd can pass it abreast.
        let from = self.came_from.map_or(Vec3::ZERO, |place| agent.spanned(self.offset_of(agent, place)));
        let (inward, outward) = ((here - from).normalize_or_zero(), (onward - here).normalize_or_zero());
        let is_beyond = here.dot(if inward.dot(outward) > HAIRPIN { inward + outward } else { inward }) < 0.0;
        // A path starts where the character was a moment ago. And one that is crowded or against a wall is let go.
        let is_near = distance < reach + NEAR * agent.controller.rules.half_width;
        let is_spare = is_near && (self.is_hindered || self.waypoint == 0 && self.is_new && here.dot(outward) < 0.0);
        // On the wrong side of a wall, it must still go round by the waypoint.
        (is_beyond || is_spare) && sight.is_clear(agent, onward.clamp_length_max(2.0 * distance + reach))
    }
}

/// The speed from which it can take each bend ahead, at `acceleration`. `first` and `onward` are offsets to them.
#[inline]
pub(super) fn speed_for_bends(
    agent: &Agent,
    (first, onward): (Vec3, impl Iterator<Item = Vec3>),
    acceleration: f32,
    speed: f32,
) -> f32 {
    let (mut corner, width) = (agent.spanned(first), agent.desc.waypoint_distance);
    let (toward, mut gone) = (corner.normalize_or_zero(), corner.length());
    // Metres in which it could stop from the speed that is allowed.
    let whole = speed * speed / (2.0 * acceleration);
    let (mut room, mut onward) = (whole, onward.take(MOST_BENDS));
    while gone - width < room
        && let Some(next) = onward.next()
    {
        let leg = agent.spanned(next) - corner;
        // Turning by `turn` at speed v carries it (v · turn)² / 2a wide of the corner.
        let turn_squared = max((leg.normalize_or(toward) - toward).length_squared(), 1e-6);
        room = min(room, width / turn_squared + max(0.0, gone - width));
        (corner, gone) = (corner + leg, gone + leg.length());
    }
    if room < whole { (2.0 * acceleration * room).sqrt() } else { speed }
}
