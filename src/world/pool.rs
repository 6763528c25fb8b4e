//! A world's own threads. Dropping the pool waits for them to end, so none outlives its world.

use crate::math::FloatMode;
use crate::record::{Error, Result};
use crate::walk::Scratch;
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;

/// Characters to a task: enough to hide the cost of handing it over.
pub(super) const BATCH: usize = 64;

pub(super) struct Pool {
    /// `None` only while it is being dropped.
    pool: Option<rayon::ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    /// One for each thread, so never contended.
    scratches: Vec<Mutex<Scratch>>,
}

impl Pool {
    pub fn new(count: usize) -> Result<Self> {
        let scratches = (0..count).map(|_| Mutex::default()).collect();
        let mut made = Self { pool: None, threads: Vec::new(), scratches };
        let spawn = |thread: rayon::ThreadBuilder| {
            let builder = std::thread::Builder::new().name(format!("foothold-{}", thread.index()));
            made.threads.push(builder.spawn(move || {
                let _mode = FloatMode::enter();
                thread.run();
            })?);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).spawn_handler(spawn).build();
        made.pool =
            Some(pool.map_err(|why| Error::Limit(format!("threads is {count}, which could not be started: {why}")))?);
        Ok(made)
    }

    pub fn threads(&self) -> usize {
        self.threads.len()
    }

    pub fn run<T: Send>(&self, walkers: &mut [T], work: impl Fn(&mut [T], &mut Scratch) + Sync) {
        let Some(pool) = &self.pool else { return };
        pool.install(|| {
            walkers.par_chunks_mut(BATCH).with_max_len(4).for_each(|batch| {
                let scratch = &self.scratches[pool.current_thread_index().unwrap_or(0)];
                work(batch, &mut scratch.lock().unwrap_or_else(PoisonError::into_inner));
            });
        });
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.pool = None;
        // A worker's panic has already been passed to the thread that ticked.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
