//! Asking for memory before it is needed. Running out halfway through a job would end the process.

use super::{Error, Result};
use std::fmt::Display;

/// Bytes that are taken for granted.
const TRIFLE: usize = 1 << 16;
/// Bytes that must be left over, for the trifles that follow.
const HEADROOM: usize = 4 * TRIFLE;
/// Bytes that an allowance asks for ahead.
const BATCH: usize = 1 << 20;
const NO_MEMORY: &str = "there is no memory for";

pub(crate) fn is_lacking(error: &Error) -> bool {
    matches!(error, Error::Limit(message) if message.starts_with(NO_MEMORY))
}

/// Asks the allocator for what a job will need, and gives it back.
#[inline]
pub(crate) fn ask(what: impl Display, items: usize, bytes_each: usize) -> Result<()> {
    let bytes = items.saturating_mul(bytes_each);
    if bytes > TRIFLE { try_allocating(&what, bytes.saturating_add(HEADROOM)) } else { Ok(()) }
}

fn try_allocating(what: &dyn Display, bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    if trial.try_reserve_exact(bytes).is_err() {
        return Err(Error::Limit(format!("{NO_MEMORY} {what}: {} MB is needed", bytes.div_ceil(1 << 20))));
    }
    // Or the optimiser would leave the allocation out.
    std::hint::black_box(trial);
    Ok(())
}

/// For the methods that were released with no way to fail.
#[track_caller]
pub(crate) fn or_panic<T>(outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|error| panic!("{error}"))
}

/// Makes room in a list for `more` items.
#[inline]
pub(crate) fn reserve<T>(what: impl Display, list: &mut Vec<T>, more: usize) -> Result<()> {
    if more > list.capacity() - list.len() {
        ask(what, (list.len() + more).max(2 * list.capacity()), size_of::<T>())?;
        list.reserve(more);
    }
    Ok(())
}

/// The most bytes that `list` allocates in becoming as long as `other`.
#[inline]
#[allow(clippy::ptr_arg, reason = "a slice has no capacity")]
pub(crate) fn growth<T>(list: &Vec<T>, other: &[T]) -> usize {
    if other.len() > list.capacity() { other.len().max(2 * list.capacity()) * size_of::<T>() } else { 0 }
}

/// For a job of many small allocations, whose number is not known beforehand.
#[derive(Debug, Default)]
pub(crate) struct Allowance {
    taken: usize,
    /// Beyond a trifle.
    granted: usize,
}

impl Allowance {
    /// Accounts for bytes that are about to be allocated.
    pub fn take(&mut self, what: impl Display, items: usize, bytes_each: usize) -> Result<()> {
        let bytes = items.saturating_mul(bytes_each);
        self.taken = self.taken.saturating_add(bytes);
        if self.taken > self.granted + TRIFLE {
            ask(what, bytes.saturating_add(BATCH), 1)?;
            self.granted = self.taken + BATCH;
        }
        Ok(())
    }

    /// Bytes with which the same job would not be refused.
    pub fn asked(&self) -> usize {
        if self.granted == 0 { self.taken } else { self.taken + BATCH }
    }
}
