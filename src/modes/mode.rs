//! Which mode moves a character.

use super::crawl::{self, Crawler};
use super::motor::Intent;
use super::moves::{self, Moves};
use super::{fly, walk};
use crate::character::{Context, Controller, commit};
use crate::collide::{Hook, Scratch};
use crate::record::{CHARACTER_FLYING, CHARACTER_FORCE_DRIVEN};

/// A mode, with whatever it remembers besides the character's motion.
pub(crate) enum Mode<'a> {
    Walk,
    Fly,
    Crawl(&'a mut Crawler),
    /// Whichever its moves choose, with any layered motion.
    Moves(&'a mut Moves),
    /// The rigid-body solver moves it, before the other modes run.
    Driven,
}

impl<'a> Mode<'a> {
    /// The mode of a tick.
    #[inline(always)]
    pub fn of_tick(controller: &Controller, crawler: Option<&'a mut Crawler>, moves: Option<&'a mut Moves>) -> Self {
        if Self::is_driven(controller) { Self::Driven } else { Self::of_move(controller, crawler, moves) }
    }

    /// The mode of a move, for which no force is needed.
    #[inline(always)]
    pub fn of_move(controller: &Controller, crawler: Option<&'a mut Crawler>, moves: Option<&'a mut Moves>) -> Self {
        match (crawler, moves) {
            (Some(crawler), _) => Self::Crawl(crawler),
            (None, Some(moves)) => Self::Moves(moves),
            _ if controller.has(CHARACTER_FLYING) => Self::Fly,
            _ => Self::Walk,
        }
    }

    #[inline(always)]
    pub fn is_driven(controller: &Controller) -> bool {
        controller.has(CHARACTER_FORCE_DRIVEN)
    }
}

/// Moves a character that [`begin`](crate::character::begin) has prepared.
#[inline(always)]
pub(crate) fn advance(
    controller: &mut Controller,
    mode: Mode,
    intent: Intent,
    context: &Context,
    scratch: &mut Scratch,
    hook: Option<Hook>,
) {
    match mode {
        Mode::Walk => match intent {
            Intent::Wish(wish) if hook.is_none() && walk::is_idle(controller, wish) => {
                return walk::stand(controller, wish, context, scratch);
            }
            _ => walk::advance(controller, intent, context, scratch, hook),
        },
        Mode::Fly => fly::advance(controller, intent, context, scratch, hook),
        Mode::Crawl(crawler) => {
            let outcome = crawl::advance(controller, crawler, intent, context, scratch);
            commit(controller, context, &outcome);
            crawl::take_note(controller, crawler);
        }
        Mode::Moves(moves) => return moves::advance(controller, moves, intent, context, scratch, hook),
        Mode::Driven => return,
    }
    controller.resting = None;
}
