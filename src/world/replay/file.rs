//! A recording as bytes: a row of chunks, each with its own checksum, so that damage to one leaves the others whole.

use super::assets::{Assets, Library};
use crate::record::*;
use crate::stored::*;
use std::ops::Range;

pub(super) const FORMAT: Format = Format::RECORDING;

const ASSET: u8 = 1;
const KEYFRAME: u8 = 2;
const TICKS: u8 = 3;
const END: u8 = 4;

/// Where a chunk's length is, after the four letters and the version.
const LENGTH_AT: Range<usize> = 5..9;
const CHECKSUM: usize = 4;
/// A chunk takes no more ticks once it has this many bytes, so that little is lost with it.
const CHUNK: usize = 4096;
/// Each try at a damaged chunk may read the rest of the file, so there must be an end to them.
const MOST_TRIES: usize = 64;

/// A keyframe and the ticks that follow it. `B` holds calls, or says where they are.
#[derive(Debug)]
pub(super) struct Segment<B> {
    pub tick: u64,
    pub keyframe: Tick<B>,
    pub ticks: Vec<Tick<Range<usize>>>,
}

#[derive(Clone, Debug)]
pub(super) struct Tick<B> {
    pub calls: B,
    /// At its end.
    pub seconds: f64,
}

impl<B> Segment<B> {
    pub fn last_tick(&self) -> u64 {
        self.tick + self.ticks.len() as u64
    }
}

fn library_version() -> u64 {
    env!("CARGO_PKG_VERSION").split('.').fold(0, |version, part| 1000 * version + part.parse().unwrap_or(0))
}

/// Appends chunks to a file.
pub(super) struct Chunks<'a> {
    file: &'a mut Vec<u8>,
    chunk: Vec<u8>,
}

impl<'a> Chunks<'a> {
    pub fn new(file: &'a mut Vec<u8>) -> Self {
        file.clear();
        Self { file, chunk: Vec::new() }
    }

    fn add(&mut self, kind: u8, write: impl FnOnce(&mut Writer)) -> Result<()> {
        FORMAT.seal(&mut self.chunk, &|key| Name { kind: Kind::Collider, key }, |out| {
            out.bytes.extend([0, 0, 0, 0, kind]);
            write(out);
            let length = (out.bytes.len() + CHECKSUM) as u32;
            out.bytes.get_mut(LENGTH_AT).into_iter().for_each(|at| at.copy_from_slice(&length.to_le_bytes()));
        })?;
        check::count("the recording's bytes", self.file.len().saturating_add(self.chunk.len()), u32::MAX)?;
        room::reserve("the recording", self.file, self.chunk.len())?;
        self.file.extend(&self.chunk);
        Ok(())
    }

    /// Each segment comes with the bytes that its ticks lie in. `ending` is appended to the very last tick.
    pub fn write<'b>(
        mut self,
        assets: &Assets,
        segments: impl Iterator<Item = (&'b Segment<Vec<u8>>, &'b [u8])>,
        ending: &[u8],
    ) -> Result<()> {
        let (mut assets, mut segments) = (assets.in_order().into_iter().peekable(), segments.peekable());
        let mut last_tick = 0;
        while let Some((segment, calls)) = segments.next() {
            last_tick = segment.last_tick();
            while let Some(asset) = assets.next_if(|asset| asset.first_use <= segment.tick) {
                self.add(ASSET, |out| {
                    out.whole(asset.number);
                    asset.write(out);
                })?;
            }
            self.add(KEYFRAME, |out| {
                [library_version(), segment.tick].into_iter().for_each(|number| out.whole(number));
                write_tick(segment.keyframe.seconds, [&segment.keyframe.calls, &[]], out);
            })?;
            let mut ticks = segment.ticks.iter().zip(segment.tick..).peekable();
            while let Some(&(_, before)) = ticks.peek() {
                self.add(TICKS, |out| {
                    [segment.tick, before].into_iter().for_each(|number| out.whole(number));
                    while let Some((tick, _)) = ticks.next_if(|_| out.bytes.len() < CHUNK) {
                        let is_last = ticks.peek().is_none() && segments.peek().is_none();
                        write_tick(tick.seconds, [&calls[tick.calls.clone()], if is_last { ending } else { &[] }], out);
                    }
                })?;
            }
        }
        self.add(END, |out| out.whole(last_tick))
    }
}

fn write_tick(seconds: f64, calls: [&[u8]; 2], out: &mut Writer) {
    out.bytes.extend(seconds.to_le_bytes());
    out.whole(calls.iter().map(|calls| calls.len() as u64).sum());
    calls.into_iter().for_each(|calls| out.append(calls));
}

/// Where all that is whole in a file lies.
#[derive(Debug, Default)]
pub(super) struct Index {
    /// In order. There is at least one.
    pub segments: Vec<Segment<Range<usize>>>,
    pub version: u32,
    /// What is wrong at each place, with the last tick before it.
    pub damage: Vec<(u64, String)>,
}

impl Index {
    pub fn read(file: &[u8], library: &mut Library) -> Result<Self> {
        let (mut index, mut at, mut has_ended) = (Self::default(), 0, false);
        while at < file.len() && !has_ended && index.damage.len() < MOST_TRIES {
            match index.read_chunk(file, at, library) {
                Ok((kind, end)) => (at, has_ended) = (end, kind == END),
                Err(fault) if fault.is_out_of_memory() => return Err(FORMAT.refuse(fault)),
                Err(fault) => {
                    index.note(if at == 0 { fault.to_string() } else { format!("from byte {at}, {fault}") });
                    at = (at + 1..file.len()).find(|&at| FORMAT.begins(&file[at..])).unwrap_or(file.len());
                }
            }
        }
        if !has_ended {
            index.note(format!("they are cut short after {} bytes", file.len()));
        } else if at < file.len() {
            index.note(format!("{} more bytes follow their end", file.len() - at));
        }
        match index.damage.first() {
            _ if !index.segments.is_empty() => Ok(index),
            Some((_, why)) => Err(FORMAT.refuse(Fault::new(why))),
            None => Err(FORMAT.refuse(Fault::new("they hold no keyframe"))),
        }
    }

    fn last_tick(&self) -> u64 {
        self.segments.last().map_or(0, Segment::last_tick)
    }

    fn note(&mut self, damage: String) {
        self.damage.push((self.last_tick(), damage));
    }

    /// Unless damage at the same place already explains it.
    fn note_gap(&mut self, at: usize) {
        if self.damage.last().is_none_or(|&(tick, _)| tick != self.last_tick()) {
            self.note(format!("a part is missing before byte {at}"));
        }
    }

    /// Returns its kind and its end.
    fn read_chunk(&mut self, file: &[u8], at: usize, library: &mut Library) -> Read<(u8, usize)> {
        let length =
            file[at..].get(LENGTH_AT).and_then(|bytes| bytes.try_into().ok()).map_or(u32::MAX, u32::from_le_bytes);
        let end = at.saturating_add((length as usize).max(LENGTH_AT.end)).min(file.len());
        let mut input = Reader::nameless(FORMAT.contents(&file[at..end])?);
        let here = |input: &Reader| end - CHECKSUM - input.rest().len();
        let read_tick = |input: &mut Reader| {
            let (seconds, length) = (f64::from_le_bytes(input.take()?), input.count()?);
            let tick = Tick { calls: here(input)..here(input) + length, seconds };
            input.skip(length);
            if seconds.is_finite() { Ok(tick) } else { Err(Fault::new("a tick has no time")) }
        };
        let [.., kind] = input.take::<5>()?;
        match kind {
            ASSET => _ = library.places.insert(input.whole()?, here(&input)..end - CHECKSUM),
            KEYFRAME => {
                let (version, tick) = Pair(WHOLE, COUNTER).read(&mut input)?;
                if self.segments.last().is_some_and(|last| tick < last.last_tick() || tick == last.tick) {
                    return Err(Fault::new("a keyframe is out of order"));
                }
                if self.segments.last().is_some_and(|last| tick > last.last_tick() + 1) {
                    self.note_gap(at);
                }
                room::reserve("the recording", &mut self.segments, 1)?;
                self.segments.push(Segment { tick, keyframe: read_tick(&mut input)?, ticks: Vec::new() });
                self.version = version;
            }
            TICKS => {
                let follows: (u64, u64) = Pair(WHOLE, WHOLE).read(&mut input)?;
                // Ticks that follow a gap are whole, but there is no world to play them in.
                let Some(segment) = self.segments.last_mut().filter(|last| (last.tick, last.last_tick()) == follows)
                else {
                    self.note_gap(at);
                    return Ok((kind, end));
                };
                while !input.rest().is_empty() {
                    room::reserve("the recording", &mut segment.ticks, 1)?;
                    segment.ticks.push(read_tick(&mut input)?);
                }
            }
            END if self.segments.last().map(Segment::last_tick) != Some(input.whole()?) => self.note_gap(at),
            END => {}
            _ => return Err(Fault::new(format_args!("{kind} is no kind of chunk"))),
        }
        Ok((kind, end))
    }
}
