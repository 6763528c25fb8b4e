//! A world's own threads. Dropping the pool waits for them to end, so none outlives its world.

use crate::collide::Scratch;
use crate::math::FloatMode;
use crate::record::{Error, Result};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

/// The fewest characters that are worth a thread.
const BATCH: usize = 64;
/// The smallest share: enough to hide the cost of taking it.
const LEAST_SHARE: usize = 16;
/// How often the caller gives way before it sleeps. The last shares end together, and waking takes longer than they do.
const YIELDS: usize = 400;

/// Helpers for the thread that ticks, which works too.
pub(super) struct Pool {
    /// `None` only while it is being dropped.
    pool: Option<rayon::ThreadPool>,
    helpers: Vec<JoinHandle<()>>,
    /// One for each helper, so never contended.
    scratches: Vec<Mutex<Scratch>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The work that no thread has taken yet.
struct Backlog<'a, T> {
    left: Mutex<&'a mut [T]>,
    threads: usize,
}

impl<'a, T> Backlog<'a, T> {
    /// Shares shrink, so that all threads end together. The caller keeps to the front and helpers to the back, so
    /// that characters tend to stay in one core's cache.
    fn take(&self, from_front: bool) -> Option<&'a mut [T]> {
        let mut left = lock(&self.left);
        let (all, share) = (left.len(), (left.len() / (4 * self.threads)).max(LEAST_SHARE).min(left.len()));
        let taken = if from_front { left.split_off_mut(..share) } else { left.split_off_mut(all - share..) };
        taken.filter(|taken| !taken.is_empty())
    }
}

impl Pool {
    /// `count` includes the caller's thread.
    pub fn new(count: usize) -> Result<Self> {
        let scratches = (1..count).map(|_| Mutex::default()).collect();
        let mut made = Self { pool: None, helpers: Vec::new(), scratches };
        let spawn = |thread: rayon::ThreadBuilder| {
            let builder = std::thread::Builder::new().name(format!("foothold-{}", thread.index()));
            made.helpers.push(builder.spawn(move || {
                let _mode = FloatMode::enter();
                thread.run();
            })?);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count - 1).spawn_handler(spawn).build();
        made.pool =
            Some(pool.map_err(|why| Error::Limit(format!("threads is {count}, which could not be started: {why}")))?);
        Ok(made)
    }

    pub fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Calls `work` on parts that cover `items`. `scratch` is the caller's.
    fn run<T: Send>(&self, items: &mut [T], scratch: &mut Scratch, work: impl Fn(&mut [T], &mut Scratch) + Sync) {
        let Some(pool) = &self.pool else { return };
        let helpers = self.helpers.len().min(items.len() / BATCH);
        let (left, firsts) = items.split_at_mut(items.len() - helpers * LEAST_SHARE);
        let (backlog, busy) = (&Backlog { left: Mutex::new(left), threads: helpers + 1 }, &AtomicUsize::new(helpers));
        let work = &work;
        pool.in_place_scope(|scope| {
            for (first, scratch) in firsts.chunks_mut(LEAST_SHARE).zip(&self.scratches) {
                scope.spawn(move |_| {
                    let scratch = &mut lock(scratch);
                    work(first, scratch);
                    std::iter::from_fn(|| backlog.take(false)).for_each(|share| work(share, scratch));
                    busy.fetch_sub(1, Ordering::Relaxed);
                });
            }
            std::iter::from_fn(|| backlog.take(true)).for_each(|share| work(share, scratch));
            (0..YIELDS).take_while(|_| busy.load(Ordering::Relaxed) > 0).for_each(|_| std::thread::yield_now());
        });
    }
}

/// Calls `work` on parts that cover `items`, on the pool's threads too if there are enough items to be worth them.
#[inline]
pub(super) fn share<T: Send>(
    pool: Option<&Pool>,
    items: &mut [T],
    scratch: &mut Scratch,
    work: impl Fn(&mut [T], &mut Scratch) + Sync,
) {
    match pool {
        Some(pool) if items.len() > BATCH => pool.run(items, scratch, work),
        _ => work(items, scratch),
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.pool = None;
        // A worker's panic has already been passed to the thread that ticked.
        self.helpers.drain(..).for_each(|thread| drop(thread.join()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_worked_on_once() {
        for threads in [2, 3, 16] {
            let (pool, scratch) = (Pool::new(threads).unwrap(), &mut Scratch::default());
            for count in (0..200).chain([1000, 10_001]) {
                let mut visits = vec![0; count];
                pool.run(&mut visits, scratch, |share, _| share.iter_mut().for_each(|visits| *visits += 1));
                assert_eq!(visits, vec![1; count], "{threads} threads");
            }
        }
    }
}
