//! Proving a link, by having the real controller cross it.

use super::level::{Level, TRIAL_DT};
use super::link::{Body, Button, Crossing, Link, Progress};
use super::space::{flat, raised};
use crate::character::{Controller, begin};
use crate::collide::Scratch;
use crate::modes::moves::Moves;
use crate::modes::{self, Intent, Mode};
use crate::record::*;
use glam::{DVec2, DVec3};

/// The share of its jump's speed that a proof does without, so that a character in play has some to spare.
const SPARE: f32 = 0.03;
/// Ticks on the ground without getting nearer after which a proof has failed.
pub(super) const MOST_STALLED: u32 = 4;

/// A stand-in that is on its way.
pub(super) struct Trial<'a> {
    level: Level<'a>,
    pub walker: Controller,
    moves: Option<Moves>,
    /// Has the bit `1 << mode` for each mode of its moves that it has been in.
    pub modes: u32,
}

impl<'a> Trial<'a> {
    /// It is put down near `feet`, with the moves that a link of this kind needs.
    pub fn new(level: Level<'a>, feet: DVec3, kind: u32, scratch: &mut Scratch) -> Self {
        let settings = level.settings;
        let moves = [(NAV_LINK_LADDER, 0), (NAV_LINK_MANTLE, MOVES_MANTLE | MOVES_NO_LADDERS)]
            .into_iter()
            .find(|it| it.0 == kind)
            .map(|(_, flags)| {
                let mut moves = Moves::default();
                (moves.desc, moves.is_set) =
                    (MovesDesc { flags: flags | MOVES_NO_SWIMMING, air_jumps: 0, ..settings.walker.moves }, true);
                moves
            });
        let lift = 0.5 * (f64::from(settings.climb) + settings.leeway());
        let mut trial =
            Self { level, walker: level.stand_in(&settings.rules, feet + DVec3::Y * lift), moves, modes: 0 };
        trial.walker.motion.velocity = -level.up() * (lift as f32 / TRIAL_DT);
        for _ in 0..MOST_STALLED {
            if !trial.walker.is_grounded() {
                trial.tick(DVec2::ZERO, scratch);
            }
        }
        trial
    }

    pub fn body(&self) -> Body<'_> {
        Body::new(&self.walker, self.walker.motion.position, &self.level.space)
    }

    pub fn tick(&mut self, wish: DVec2, scratch: &mut Scratch) {
        let (context, wish) = (self.level.context(), self.level.space.vector_to_world(raised(wish, 0.0)).as_vec3());
        begin(&mut self.walker, &context, scratch);
        let mode = self.moves.as_mut().map_or(Mode::Walk, Mode::Moves);
        modes::advance(&mut self.walker, mode, Intent::Wish(wish), &context, scratch, None);
        self.modes |= self.moves.as_ref().map_or(0, |moves| 1 << moves.mode(&self.walker));
    }
}

/// The link with the kind that it turns out to be, if the controller crosses it from either side of its start.
pub(super) fn prove(level: Level, mut link: Link, scratch: &mut Scratch, work: &mut u32) -> Option<Link> {
    let (settings, way) = (level.settings, flat(link.end - link.start).normalize_or_zero());
    let lowest =
        link.start.y.min(link.end.y) - settings.height().min(2.0 * settings.radius + f64::from(settings.climb));
    let mut fall: f64 = 0.0;
    for side in [1.0, -1.0] {
        let offset = (way.perp() * side - way) * (0.7 * settings.leeway());
        let (mut trial, mut crossing) =
            (Trial::new(level, link.start + raised(offset, 0.0), link.kind, scratch), Crossing::new(link));
        let (mut nearest, mut stalled, mut footing) = (f64::INFINITY, 0, link.start.y);
        loop {
            let body = trial.body();
            let (feet, left) = (body.feet, flat(link.end - body.feet).length());
            if trial.walker.is_grounded() {
                fall = fall.max(footing - feet.y);
                (stalled, footing) = (if left < nearest - 0.01 * settings.radius { 0 } else { stalled + 1 }, feet.y);
            }
            (nearest, *work) = (nearest.min(left), *work + 1);
            match crossing.advance(&body, settings, TRIAL_DT) {
                Progress::Over => break,
                Progress::Going(wish, button) if feet.y > lowest && stalled <= MOST_STALLED => {
                    button.apply(&mut trial.walker);
                    trial.tick(wish, scratch);
                    if button == Button::Press {
                        trial.walker.add_velocity(-level.up() * (SPARE * settings.desc.jump_speed));
                    }
                }
                _ => return None,
            }
        }
        let is_as_named = match link.kind {
            NAV_LINK_JUMP => crossing.has_jumped(),
            NAV_LINK_LADDER => trial.modes & 1 << MODE_LADDER != 0,
            NAV_LINK_MANTLE => trial.modes & 1 << MODE_MANTLE != 0,
            _ => true,
        };
        is_as_named.then_some(())?;
    }
    if matches!(link.kind, NAV_LINK_WALK | NAV_LINK_DROP) {
        link.kind = if fall > f64::from(settings.walker.desc.snap_distance) { NAV_LINK_DROP } else { NAV_LINK_WALK };
    }
    Some(link)
}
