//! A careless but honest C program: its pointers are good for the sizes that it gives, and nothing else need be right.

use super::super::handle::{self, COMPOUNDS, SHAPES, SNAPSHOTS, WORLDS};
use super::super::status::{ERROR_PANIC, OK, Status, fh_last_error};
use super::checks::{check_reload, check_replay, check_states};
use super::records::{Pick, Source};
use crate::*;
use std::any::Any;
use std::ffi::CStr;
use std::fmt::Debug;

/// Fills outputs, and the bytes round every buffer. As a float it is finite.
const UNTOUCHED: u8 = 0x5a;
/// Odd, so that nothing is aligned.
const GUARD: usize = 17;
const ROOM_FOR_BYTES: usize = 1 << 15;

type Harvest<'a> = Box<dyn FnOnce(&mut Host<'a>) + 'a>;

pub struct Host<'a> {
    pub source: Source<'a>,
    /// Of the call in hand: each buffer, and whether it is an output.
    buffers: Vec<(Vec<u8>, bool)>,
    /// What to do with its outputs if it succeeds.
    harvests: Vec<Harvest<'a>>,
    /// Its world, and that world's hash beforehand.
    world: (u64, Option<u64>),
    /// Of the latest buffer.
    count: usize,
    size: usize,
    grid: HeightfieldDesc,
    saved: Vec<Vec<u8>>,
}

fn hash_of(world: u64) -> Option<u64> {
    WORLDS.with(world, |world| Ok::<_, Error>(world.hash())).ok()
}

impl<'a> Host<'a> {
    pub fn new(source: Source<'a>) -> Self {
        let (buffers, harvests, world, grid, saved) = Default::default();
        Self { source, buffers, harvests, world, count: 0, size: 0, grid, saved }
    }

    /// Judges a call that has been made with this host's arguments.
    pub fn finish(&mut self, name: &str, status: Status) {
        // SAFETY: it is never null, and is terminated.
        let error = unsafe { CStr::from_ptr(fh_last_error()) };
        assert!(status != ERROR_PANIC, "{name}: {error:?}");
        assert!(status == OK || !error.is_empty(), "{name} gave no reason");
        let is_untouched = |bytes: &[u8]| bytes.iter().all(|&byte| byte == UNTOUCHED);
        for (buffer, is_output) in &self.buffers {
            let guards = [&buffer[..GUARD], &buffer[buffer.len() - GUARD..]];
            assert!(guards.into_iter().all(is_untouched), "{name} wrote outside a buffer");
            assert!(status == OK || !is_output || is_untouched(buffer), "{name} failed, yet wrote: {error:?}");
        }
        let ((world, before), harvests) = (std::mem::take(&mut self.world), std::mem::take(&mut self.harvests));
        if status == OK {
            harvests.into_iter().for_each(|harvest| harvest(self));
            let _ = WORLDS.with(world, |world| {
                check_states(world, &self.source);
                Ok::<_, Error>(())
            });
        } else {
            assert!(hash_of(world) == before, "{name} failed, yet changed the world: {error:?}");
        }
        self.buffers.clear();
    }

    /// Destroys all that it has made.
    pub fn leave(self) {
        for &world in self.source.kept::<handle::World>() {
            let _ = WORLDS.with(world, |world| {
                check_reload(world);
                check_replay(world);
                Ok::<_, Error>(())
            });
            let _ = WORLDS.remove(world);
        }
        self.source.kept::<handle::Shape>().iter().for_each(|&shape| drop(SHAPES.remove(shape)));
        self.source.kept::<handle::Compound>().iter().for_each(|&compound| drop(COMPOUNDS.remove(compound)));
        self.source.kept::<handle::Snapshot>().iter().for_each(|&snapshot| drop(SNAPSHOTS.remove(snapshot)));
    }

    /// Room for `count` items, `size` bytes apart. Now and then it is null.
    fn buffer<T>(&mut self, count: usize, size: usize, is_output: bool) -> *mut T {
        (self.count, self.size) = (count, size);
        let mut bytes = vec![UNTOUCHED; count * size + 2 * GUARD];
        if !is_output {
            bytes[GUARD..GUARD + count * size].fill(0);
        }
        self.buffers.push((bytes, is_output));
        let start = self.buffers.last_mut().expect("it was just added").0.as_mut_ptr().wrapping_add(GUARD);
        if self.source.dice.one_in(64) { std::ptr::null_mut() } else { start.cast() }
    }

    /// Mostly the right one, or that of a later version.
    fn some_size<T>(&mut self) -> usize {
        let right = size_of::<T>();
        if self.source.dice.one_in(16) { self.source.dice.among(&[right + 8, right - 4, right + 1, 0]) } else { right }
    }

    fn filled<T: Copy>(&mut self, items: &[T], size: usize) -> *const T {
        let start = self.buffer::<u8>(items.len(), size, false);
        for (index, item) in items.iter().enumerate().filter(|_| !start.is_null()) {
            // SAFETY: the buffer has `size` bytes for each item.
            unsafe { start.add(index * size).copy_from(std::ptr::from_ref(item).cast(), size.min(size_of::<T>())) }
        }
        start.cast_const().cast()
    }

    /// A long array repeats itself, or it would use up the dice.
    fn picked<T: Pick>(&mut self, count: usize, size: usize) -> *const T {
        let items: Vec<T> = (0..count.min(8)).map(|_| self.any()).collect();
        self.filled(&items.into_iter().cycle().take(count).collect::<Vec<_>>(), size)
    }

    fn output<T: Copy + Debug + 'static>(&mut self, count: usize, size: usize) -> *mut T {
        let start = self.buffer::<T>(count, size, true);
        if !start.is_null() && size >= size_of::<T>() {
            for item in (0..count).map(|index| start.wrapping_byte_add(index * size)) {
                // SAFETY: the buffer outlives the harvest, and any bytes are a valid output.
                self.harvests.push(Box::new(move |host| host.harvest(unsafe { item.read_unaligned() })));
            }
        }
        start
    }

    fn harvest<T: Debug + 'static>(&mut self, output: T) {
        assert!(!format!("{output:?}").contains("NaN"), "{output:?}");
        macro_rules! keep {
            ($($handle:ty),+) => {$(
                if let Some(handle) = (&output as &dyn Any).downcast_ref::<$handle>() {
                    self.source.keep::<$handle>(handle.id);
                }
            )+};
        }
        keep!(handle::World, handle::Shape, handle::Compound, handle::Snapshot, Character, Collider, Body, Graph);
    }
}

/// The kinds of argument, as the table of calls names them.
impl Host<'_> {
    pub fn world(&mut self) -> handle::World {
        let world: handle::World = self.any();
        self.world = (world.id, hash_of(world.id));
        world
    }

    pub fn any<T: Pick>(&mut self) -> T {
        self.source.any()
    }

    pub fn dt(&mut self) -> f32 {
        self.source.dice.dt()
    }

    /// Never so much that a large graph looks like a hang.
    pub fn budget(&mut self) -> u32 {
        self.source.dice.among(&[2000, 100, 1, 0])
    }

    pub fn one<T: Pick>(&mut self) -> *const T {
        self.picked(1, size_of::<T>())
    }

    /// One whose size is an argument.
    pub fn record<T: Pick>(&mut self) -> *const T {
        let size = self.some_size::<T>();
        self.picked(1, size)
    }

    pub fn many<T: Pick>(&mut self) -> *const T {
        let count = if self.source.dice.one_in(32) { 5000 } else { self.source.dice.among(&[1, 2, 4, 3, 8, 0]) };
        self.picked(count, size_of::<T>())
    }

    /// A record for each item of the last array.
    pub fn records<T: Pick>(&mut self) -> *const T {
        let size = self.some_size::<T>();
        self.picked(self.count, size)
    }

    pub fn list<T: Pick>(&mut self) -> *const T {
        self.count = self.source.dice.among(&[1, 2, 3, 16, 17, 0]);
        self.records()
    }

    /// Into the last array.
    pub fn indices(&mut self) -> *const u32 {
        let dice = &mut self.source.dice;
        let (count, end) =
            (3 * dice.below(6) + usize::from(dice.one_in(16)), self.count + usize::from(dice.one_in(16)));
        let indices: Vec<u32> = (0..count).map(|_| dice.below(end) as u32).collect();
        self.filled(&indices, 4)
    }

    pub fn grid(&mut self) -> *const HeightfieldDesc {
        self.grid = self.any();
        self.filled(&[self.grid], size_of::<HeightfieldDesc>())
    }

    pub fn heights(&mut self) -> *const f32 {
        let (count, some) = (self.grid.columns.min(12) * self.grid.rows.min(12), [(); 5].map(|()| self.any()));
        self.filled(&some.into_iter().cycle().take(count as usize).collect::<Vec<f32>>(), 4)
    }

    pub fn holes(&mut self) -> *const u8 {
        let cells = (self.grid.columns.clamp(1, 12) - 1) * (self.grid.rows.clamp(1, 12) - 1);
        let kinds = self.source.dice.below(6) as u32;
        self.filled(&(0..cells).filter_map(|cell| Some(cell.checked_rem(kinds)? as u8)).collect::<Vec<_>>(), 1)
    }

    /// Bytes that an earlier call saved, in any format.
    pub fn saved(&mut self) -> *const u8 {
        let bytes = self.saved.iter().rev().nth(self.source.dice.below(3)).cloned().unwrap_or_default();
        self.filled(&bytes, 1)
    }

    pub fn out<T: Copy + Debug + 'static>(&mut self) -> *mut T {
        self.output(1, size_of::<T>())
    }

    pub fn out_record<T: Copy + Debug + 'static>(&mut self) -> *mut T {
        let size = self.some_size::<T>();
        self.output(1, size)
    }

    pub fn out_list<T: Copy + Debug + 'static>(&mut self) -> *mut T {
        self.count = self.source.dice.among(&[4, 1, 0]);
        self.out_records()
    }

    /// Room for a record for each item of the last array.
    pub fn out_records<T: Copy + Debug + 'static>(&mut self) -> *mut T {
        let size = self.some_size::<T>();
        self.output(self.count, size)
    }

    pub fn out_bytes(&mut self) -> *mut u8 {
        let room = self.source.dice.among(&[ROOM_FOR_BYTES, ROOM_FOR_BYTES, 40, 0]);
        self.buffer(room, 1, true)
    }

    /// How many bytes were saved into the last buffer.
    pub fn out_length(&mut self) -> *mut usize {
        let (index, room) = (self.buffers.len() - 1, self.count);
        let length = self.out::<usize>();
        self.harvests.push(Box::new(move |host| {
            // SAFETY: the call succeeded, so the pointer is not null, and its buffer outlives the harvest.
            let length = unsafe { length.read_unaligned() }.min(room);
            host.saved.push(host.buffers[index].0[GUARD..GUARD + length].to_vec());
        }));
        length
    }

    /// Of the last array.
    pub fn count(&mut self) -> usize {
        self.count
    }

    /// The same, or else one that is past every limit and must be refused before anything is read.
    pub fn wild_count(&mut self) -> usize {
        if self.source.dice.one_in(32) { self.source.dice.among(&[1 << 31, usize::MAX]) } else { self.count }
    }

    /// Of the last record, or the stride of the last array.
    pub fn size(&mut self) -> usize {
        if self.source.dice.one_in(64) { usize::MAX } else { self.size }
    }
}
