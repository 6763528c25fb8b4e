//! Keeps the calls of a world that is being recorded, with hashes and keyframes, within its limits.

use super::arguments::Out;
use super::assets::Assets;
use super::calls::{self, SNAPSHOTS};
use super::file::{Chunks, Segment, Tick};
use super::keyframe;
use super::timeline::Timeline;
use crate::record::*;
use crate::stored::Writer;
use crate::world::World;
use std::collections::VecDeque;

/// A keyframe is taken early when the calls since the last one fill this part of the memory, so that there is
/// something to drop before the limit is reached.
const SEGMENTS_IN_LIMIT: usize = 4;

#[derive(Debug)]
pub(in crate::world) struct Recorder {
    desc: RecordingDesc,
    pub(super) timeline: Timeline,
    /// Each with its calls. Those after the last one's last tick belong to a tick that has not ended.
    segments: VecDeque<(Segment<Vec<u8>>, Vec<u8>)>,
    /// The memory of all but the last.
    older_bytes: usize,
    assets: Assets,
    /// Calls that have been written, and may yet be refused.
    draft: Vec<u8>,
    /// The serial numbers of the saves that a replay will have made too, by slot.
    saves: Vec<u64>,
    next_slot: usize,
    /// The world has changed in a way that the calls do not show, so a keyframe must come next.
    pub(super) is_stale: bool,
    /// The save that the world was restored to, if that is why.
    restored: Option<u64>,
}

fn bytes_in((segment, calls): &(Segment<Vec<u8>>, Vec<u8>)) -> usize {
    segment.keyframe.calls.capacity() + segment.ticks.capacity() * size_of::<Tick<[usize; 2]>>() + calls.capacity()
}

/// Appends to `bytes`. If memory runs short, it leaves none.
fn write_to<T>(
    bytes: &mut Vec<u8>,
    world: &World,
    assets: &mut Assets,
    write: impl FnOnce(&mut Out) -> T,
) -> Result<T> {
    let mut out = Out { writer: Writer::nameless(bytes), world, assets };
    let written = write(&mut out);
    out.writer.finish().map(|()| written)
}

impl Recorder {
    pub(super) fn new(desc: &RecordingDesc, world: &World) -> Result<Self> {
        let (timeline, segments, older_bytes, assets, draft, saves, next_slot, is_stale, restored) = Default::default();
        let mut recorder =
            Self { desc: *desc, timeline, segments, older_bytes, assets, draft, saves, next_slot, is_stale, restored };
        recorder.take_keyframe(world, world.try_hash()?)?;
        let least = (SEGMENTS_IN_LIMIT * bytes_in(&recorder.segments[0])).div_ceil(1024);
        if least > desc.kilobytes as usize {
            let enough =
                format_args!("at least {least}, which is room for {SEGMENTS_IN_LIMIT} keyframes of this world");
            return Err(check::invalid("kilobytes", desc.kilobytes, enough));
        }
        Ok(recorder)
    }

    fn last(&mut self) -> &mut (Segment<Vec<u8>>, Vec<u8>) {
        self.segments.back_mut().expect("a recording begins with a keyframe")
    }

    fn limit(&self) -> usize {
        (self.desc.kilobytes as usize).saturating_mul(1024)
    }

    /// Comes before the world changes, since a hash or a keyframe may be due.
    #[inline]
    pub(super) fn prepare(&mut self, world: &World) {
        if self.timeline.is_due || self.is_stale {
            // A lack of memory must not fail the game's call. The recording goes on from a later keyframe.
            self.is_stale |= self.catch_up(world).is_err();
        }
    }

    #[inline(never)]
    fn catch_up(&mut self, world: &World) -> Result<()> {
        if self.is_stale {
            if self.has_open_tick() {
                self.end_tick();
            }
            // The jump is a tick of its own, so that every tick has one state.
            self.timeline.end_tick();
            self.take_keyframe(world, world.try_hash()?)?;
            self.is_stale = false;
            self.restored.take().into_iter().for_each(|serial| self.saved(world, serial, serial));
            return Ok(());
        }
        let tick = self.timeline.tick + 1;
        let is_keyframe_due = tick - self.last().0.tick >= self.desc.keyframe_interval.into() || self.is_full();
        let is_hash_due = is_keyframe_due || tick.is_multiple_of(self.desc.hash_interval.into());
        let hash = is_hash_due.then(|| world.try_hash()).transpose()?;
        hash.iter().for_each(|hash| self.note(world, |out| calls::check(out, hash)));
        self.end_tick();
        match hash {
            Some(hash) if is_keyframe_due && !self.is_stale => self.take_keyframe(world, hash),
            _ => {
                self.drop_old_segments();
                Ok(())
            }
        }
    }

    fn is_full(&mut self) -> bool {
        let calls = self.last().1.len() + self.last().0.ticks.len() * size_of::<Tick<[usize; 2]>>();
        calls + self.assets.new_bytes > self.limit() / SEGMENTS_IN_LIMIT
    }

    fn open_tick(&mut self) -> std::ops::Range<usize> {
        let (segment, calls) = self.last();
        segment.ticks.last().map_or(0, |tick| tick.calls.end)..calls.len()
    }

    fn has_open_tick(&mut self) -> bool {
        !self.open_tick().is_empty()
    }

    fn end_tick(&mut self) {
        let tick = Tick { calls: self.open_tick(), seconds: self.timeline.seconds };
        self.last().0.ticks.push(tick);
        self.timeline.end_tick();
    }

    fn take_keyframe(&mut self, world: &World, hash: u64) -> Result<()> {
        let (tick, seconds, mut calls) = (self.timeline.tick, self.timeline.seconds, Vec::new());
        self.assets
            .begin_segment(tick, |assets| write_to(&mut calls, world, assets, |out| keyframe::write(out, hash)))??;
        calls.shrink_to_fit();
        if let Some(last) = self.segments.back_mut() {
            last.1.shrink_to_fit();
            self.older_bytes += bytes_in(last);
        }
        self.segments.push_back((Segment { tick, keyframe: Tick { calls, seconds }, ticks: Vec::new() }, Vec::new()));
        (self.saves, self.next_slot) = Default::default();
        self.drop_old_segments();
        Ok(())
    }

    fn drop_old_segments(&mut self) {
        while let Some((next, _)) = self.segments.get(1) {
            let (next_tick, age) = (next.tick, self.timeline.seconds - next.keyframe.seconds);
            let is_too_old = self.desc.seconds > 0.0 && age >= self.desc.seconds.into();
            if !is_too_old && self.older_bytes + self.assets.bytes + bytes_in(self.last()) <= self.limit() {
                return;
            }
            self.older_bytes -= self.segments.pop_front().as_ref().map_or(0, bytes_in);
            self.assets.drop_segments_before(next_tick);
        }
    }

    /// Writes calls, which are only in the recording after [`Self::keep`].
    #[inline]
    pub(super) fn draft(&mut self, world: &World, write: impl FnOnce(&mut Out)) {
        self.is_stale |= write_to(&mut self.draft, world, &mut self.assets, write).is_err();
    }

    #[cold]
    pub(super) fn draft_ahead(&mut self, world: &World, write: impl FnOnce(&mut Out)) {
        let later = std::mem::take(&mut self.draft);
        self.draft(world, |out| {
            write(out);
            out.writer.append(&later);
        });
    }

    #[inline]
    pub(super) fn discard(&mut self) {
        self.draft.clear();
        // One large call, such as loading a level, must not hold its memory for good.
        if self.draft.capacity() > (self.limit() / 32).max(256) {
            self.draft = Vec::new();
        }
    }

    #[inline]
    pub(super) fn keep(&mut self) {
        let part = self.limit() / SEGMENTS_IN_LIMIT;
        let Self { segments, draft, assets, timeline, is_stale, .. } = self;
        if let (Some((segment, calls)), false) = (segments.back_mut(), *is_stale) {
            // Doubling would take up to twice the limit.
            *is_stale = calls.capacity() - calls.len() < draft.len()
                && calls.try_reserve_exact(draft.len() + calls.len() / 4 + 1024).is_err();
            if !*is_stale {
                calls.extend_from_slice(draft);
            }
            // A host that never ticks is held to the limit too.
            let open = calls.len() - segment.ticks.last().map_or(0, |tick| tick.calls.end);
            timeline.is_due |= open + assets.new_bytes > part;
        }
        self.discard();
    }

    /// Adds calls that cannot be refused.
    #[inline]
    pub(super) fn note(&mut self, world: &World, write: impl FnOnce(&mut Out)) {
        self.draft(world, write);
        self.keep();
    }

    /// The same for one call with no arguments.
    pub(super) fn note_number(&mut self, call: u8) {
        self.draft.push(call);
        self.keep();
    }

    /// A snapshot that held the save `old` now holds `new`.
    pub(super) fn saved(&mut self, world: &World, old: u64, new: u64) {
        let slot = self.saves.iter().position(|&serial| serial == old).unwrap_or_else(|| {
            self.saves.resize((self.next_slot + 1).clamp(self.saves.len(), SNAPSHOTS), 0);
            self.next_slot += 1;
            (self.next_slot - 1) % SNAPSHOTS
        });
        self.saves[slot] = new;
        self.note(world, |out| calls::save(out, &(slot as u8)));
    }

    pub(super) fn restored(&mut self, world: &World, serial: u64) {
        match self.saves.iter().position(|&saved| saved == serial) {
            Some(slot) => self.note(world, |out| calls::restore(out, &(slot as u8))),
            None => (self.is_stale, self.restored) = (true, Some(serial)),
        }
    }

    /// Overwrites `file`. The tick in hand counts as ended, and gets a hash.
    pub(super) fn save(&mut self, world: &World, file: &mut Vec<u8>) -> Result<()> {
        if self.is_stale {
            self.prepare(world);
        }
        let (mut ending, hash) = (Vec::new(), world.try_hash()?);
        if !self.is_stale {
            write_to(&mut ending, world, &mut self.assets, |out| calls::check(out, &hash))?;
        }
        let open = Tick { calls: self.open_tick(), seconds: self.timeline.seconds };
        let ended = self.last().0.ticks.len();
        self.last().0.ticks.extend(Some(open).filter(|open| !open.calls.is_empty()));
        let segments = self.segments.iter().map(|(segment, calls)| (segment, &calls[..]));
        let outcome = Chunks::new(file).write(&self.assets, segments, &ending);
        self.last().0.ticks.truncate(ended);
        outcome.inspect_err(|_| file.clear())
    }
}
