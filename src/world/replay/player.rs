//! Playing a recording in a world: forwards by its calls, and to any other tick by way of a keyframe.

use super::calls::{self, Stage, number};
use super::file::{FORMAT, Index, Tick};
use super::pruning::Pruning;
use crate::record::*;
use crate::stored::{Fault, Read};
use crate::world::World;
use std::ops::Range;

#[derive(Debug)]
pub(in crate::world) struct Player {
    file: Vec<u8>,
    index: Index,
    stage: Stage,
    pub(super) state: ReplayState,
    /// False if playing stopped halfway through a tick, so that only a keyframe can put the world right.
    is_at_tick: bool,
    /// Why a call was refused, if that is the divergence.
    pub(super) refusal: Option<Error>,
    /// While a recording is being cut down.
    pub(super) pruning: Option<Pruning>,
}

impl Player {
    fn open(bytes: &[u8], flags: u32) -> Result<Self> {
        let mut stage = Stage::default();
        let index = Index::read(bytes, &mut stage.library)?;
        room::ask("the recording", bytes.len(), 1)?;
        let state = ReplayState {
            first_tick: index.segments[0].tick,
            last_tick: index.segments[index.segments.len() - 1].last_tick(),
            flags: flags | if index.damage.is_empty() { 0 } else { REPLAY_DAMAGED },
            version: index.version,
            ..ReplayState::default()
        };
        Ok(Self { file: bytes.into(), index, stage, state, is_at_tick: false, refusal: None, pruning: None })
    }

    /// The segment that plays a tick. A keyframe's own tick is played if it can be, so that it has hits and events.
    fn segment_of(&self, tick: u64) -> Result<usize> {
        let Index { segments, damage, .. } = &self.index;
        let found = segments.partition_point(|segment| segment.last_tick() < tick);
        if segments.get(found).is_some_and(|segment| segment.tick <= tick) {
            return Ok(found);
        }
        let ReplayState { first_tick, last_tick, .. } = self.state;
        let (before, after) = (found.checked_sub(1).map(|before| segments[before].last_tick()), segments.get(found));
        let why = damage.iter().find(|(tick, _)| *tick == before.unwrap_or(0)).map(|(_, why)| why.as_str());
        let lost = match (before, after) {
            (Some(before), Some(after)) => format!("ticks {} to {}", before + 1, after.tick - 1),
            _ if why.is_none() => {
                return Err(check::invalid("tick", tick, format_args!("from {first_tick} to {last_tick}")));
            }
            (None, _) => format!("any ticks before {first_tick}"),
            (_, None) => format!("any ticks after {last_tick}"),
        };
        Err(Error::BadData(format!(
            "{lost} are lost from the recording's bytes: {}",
            why.unwrap_or("a part is missing")
        )))
    }

    /// Goes to the first keyframe that loads. One may not, for want of a mesh that later ones do not need.
    fn begin(&mut self, world: &mut World) -> Result<()> {
        let mut first_error = None;
        for first in 0..self.index.segments.len() {
            let tick = self.index.segments[first].tick;
            match self.play_to(world, first, tick) {
                Ok(()) => {
                    self.index.segments.drain(..first);
                    if let Some(fault) = first_error {
                        self.index.damage.insert(0, (0, format!("{fault}")));
                        self.state.flags |= REPLAY_DAMAGED;
                    }
                    (self.state.first_tick, self.is_at_tick) = (tick, true);
                    return Ok(());
                }
                Err(fault) if fault.is_out_of_memory() => return Err(FORMAT.refuse(fault)),
                Err(fault) => _ = first_error.get_or_insert(fault),
            }
        }
        Err(FORMAT.refuse(first_error.expect("there is a keyframe")))
    }

    pub(super) fn seek(&mut self, world: &mut World, tick: u64) -> Result<()> {
        let segment = self.segment_of(tick)?;
        let outcome = self.play_to(world, segment, tick);
        self.is_at_tick = outcome.is_ok();
        outcome.map_err(|fault| {
            let kind = if fault.is_out_of_memory() { Error::Limit } else { Error::BadData };
            kind(format!("tick {} of the recording cannot be played: {fault}", self.state.tick))
        })
    }

    fn play_to(&mut self, world: &mut World, segment: usize, tick: u64) -> Read<()> {
        let first = self.index.segments[segment].tick;
        if !(self.is_at_tick && (first..=tick).contains(&self.state.tick)) {
            self.state.tick = first;
            let mut fresh = world.successor()?;
            self.play(&mut fresh, self.index.segments[segment].keyframe.clone(), true)?;
            world.hand_over_to(fresh);
            self.pruning.iter().for_each(|pruning| _ = pruning.apply(world));
        }
        while self.state.tick < tick {
            self.state.tick += 1;
            self.play(
                world,
                self.index.segments[segment].ticks[(self.state.tick - first - 1) as usize].clone(),
                false,
            )?;
        }
        Ok(())
    }

    fn play(&mut self, world: &mut World, tick: Tick<Range<usize>>, is_keyframe: bool) -> Read<()> {
        let Self { file, stage, state, refusal, pruning, .. } = self;
        let mut calls = &file[tick.calls];
        while let Some(&call) = calls.first() {
            let mut play = |world: &mut World| calls::play(&mut calls, file, world, stage);
            let outcome = match pruning {
                Some(pruning) if !is_keyframe => pruning.play(call, world, &mut play).map(Ok)?,
                _ => play(world)?,
            };
            if call != number::answer {
                world.answers.forget_given();
            }
            let hashes = stage.hash.take().map(|recorded| world.try_hash().map(|replayed| (recorded, replayed)));
            let hashes = hashes.transpose()?;
            state.hashes += u64::from(hashes.is_some());
            let (recorded_hash, replayed_hash) = hashes.unwrap_or_default();
            if let Some(error) = outcome.as_ref().err().filter(|error| is_keyframe || room::is_lacking(error)) {
                return Err(Fault::from(error.clone()));
            }
            let is_earliest = state.flags & REPLAY_DIVERGED == 0 || state.tick < state.diverged_tick;
            if is_earliest && (outcome.is_err() || recorded_hash != replayed_hash) {
                *refusal = outcome.err();
                let flags =
                    state.flags & !REPLAY_REFUSED | REPLAY_DIVERGED | refusal.as_ref().map_or(0, |_| REPLAY_REFUSED);
                *state = ReplayState { flags, diverged_tick: state.tick, recorded_hash, replayed_hash, ..*state };
            }
        }
        let label = stage.label.take();
        (state.seconds, state.label) = (tick.seconds, label.unwrap_or(0));
        state.flags = state.flags & !REPLAY_LABELLED | label.map_or(0, |_| REPLAY_LABELLED);
        Ok(())
    }
}

impl World {
    /// Makes an empty world the first tick of a recording. `flags` may be `REPLAY_INSPECT`.
    ///
    /// The world is then read like any other. If part of the bytes is damaged, the rest still plays.
    pub fn open_replay(&mut self, bytes: &[u8], flags: u32) -> Result<()> {
        check::flags("flags", flags, REPLAY_INSPECT)?;
        let rosters = [
            self.scene.colliders.roster(),
            &self.scene.proxies.roster,
            &self.bodies.roster,
            &self.graphs.roster,
            &self.navmeshes.roster,
        ];
        if self.player.is_none() && rosters.iter().any(|roster| roster.len() > 0) {
            return Err(Error::InvalidArgument("the world is not empty; open a replay in a new one".into()));
        }
        let (mut player, mut fresh) = (Box::new(Player::open(bytes, flags)?), self.successor()?);
        fresh.inspected = if flags == 0 { 0 } else { CHARACTER_EVENTS | CHARACTER_DEBUG_RAYS };
        player.begin(&mut fresh)?;
        fresh.player = Some(player);
        self.hand_over_to(fresh);
        Ok(())
    }

    /// Takes a replay to the end of a tick, later or earlier. Going one tick on plays every call and checks every hash.
    ///
    /// Any other seek may start again from a keyframe, which makes every handle stale: find things by their keys.
    pub fn seek_replay(&mut self, tick: u64) -> Result<()> {
        self.with_player(|player, world| player.seek(world, tick))
    }

    /// Where it is in the recording that it plays, and whether it has diverged from that.
    pub fn replay_state(&self) -> Result<ReplayState> {
        Ok(self.player.as_ref().ok_or_else(no_replay)?.state)
    }

    /// For the replay tool: why a call was refused, if that is how the replay diverged.
    #[doc(hidden)]
    pub fn replay_refusal(&self) -> Option<&Error> {
        self.player.as_ref()?.refusal.as_ref()
    }

    /// For the replay tool: the first tick after this one from which the recording can be played afresh.
    #[doc(hidden)]
    pub fn replay_keyframe_after(&self, tick: u64) -> Option<u64> {
        let segments = &self.player.as_ref()?.index.segments;
        let next = segments.partition_point(|segment| segment.tick <= tick);
        // A keyframe's own tick is played from the one before, if that reaches it.
        Some(segments.get(next)?.tick + u64::from(next > 0 && segments[next - 1].last_tick() == segments[next].tick))
    }

    /// For the replay tool: what is wrong with the recording's bytes, at each place.
    #[doc(hidden)]
    pub fn replay_damage(&self) -> Vec<&str> {
        self.player.iter().flat_map(|player| &player.index.damage).map(|(_, why)| why.as_str()).collect()
    }

    pub(super) fn with_player<T>(&mut self, work: impl FnOnce(&mut Player, &mut Self) -> Result<T>) -> Result<T> {
        let mut player = self.player.take().ok_or_else(no_replay)?;
        let outcome = work(&mut player, self);
        self.player = Some(player);
        outcome
    }

    /// An empty world to load a keyframe into, so that one that fails to load leaves this world as it is.
    fn successor(&self) -> Result<Self> {
        let desc = WorldDesc { event_capacity: self.events.capacity as u32, ..WorldDesc::default() };
        Ok(Self { inspected: self.inspected, ..Self::new(&desc)? })
    }

    fn hand_over_to(&mut self, successor: Self) {
        let Self { pool, recorder, stopped, .. } = std::mem::replace(self, successor);
        (self.pool, self.recorder, self.stopped) = (pool, recorder, stopped);
        self.with_recorder(|recorder, _| recorder.is_stale = true);
    }
}

fn no_replay() -> Error {
    Error::InvalidArgument("the world holds no replay; open one first".into())
}
