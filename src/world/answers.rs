//! What a tick learns from outside its own state: the answers of velocity callbacks and of surface graphs.
//! A recording keeps them, so that a replay needs neither the game's code nor its graphs.

use super::VelocityCallback;
use crate::math::WorldBox;
use crate::record::*;
use crate::stored::*;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Only the fields of the question that was asked are set.
#[derive(Clone, Debug, Default)]
pub(super) struct Answer {
    /// These two are what a callback changed.
    velocity: Option<Vec3>,
    grounded: Option<u32>,
    /// Where a graph thinks that a crawler may have been blocked.
    pub suspects: Vec<WorldBox>,
    /// The path that a graph found, if there is one.
    pub path: Option<Vec<Waypoint>>,
}

stored!(Answer = Answer::default(); {
    velocity: Maybe(FINITE), grounded: Maybe(WHOLE), suspects: List(Nested), path: Maybe(List(Nested)),
});

impl Answer {
    pub fn of_suspects(suspects: Vec<WorldBox>) -> Self {
        Self { suspects, ..Self::default() }
    }

    pub fn of_search(summary: PathSummary, waypoints: Vec<Waypoint>) -> Self {
        Self { path: (summary.outcome == SEARCH_FOUND).then_some(waypoints), ..Self::default() }
    }
}

/// Shared with the callbacks. Answers go by the key of the character that they are for.
#[derive(Debug, Default)]
pub(super) struct Answers {
    is_listening: AtomicBool,
    /// These two spare most calls a lock.
    has_heard: AtomicBool,
    is_replaying: AtomicBool,
    heard: Mutex<Vec<(u64, Answer)>>,
    given: Mutex<BTreeMap<u64, VecDeque<Answer>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Answers {
    /// The answer that a replay has given, or else the one from `find`.
    pub fn ask(&self, key: u64, find: impl FnOnce() -> Result<Answer>) -> Result<Answer> {
        let given = self.is_replaying.load(Relaxed).then(|| lock(&self.given).get_mut(&key)?.pop_front());
        let answer = given.flatten().map_or_else(find, Ok)?;
        if self.is_listening.load(Relaxed) {
            self.has_heard.store(true, Relaxed);
            lock(&self.heard).push((key, answer.clone()));
        }
        Ok(answer)
    }

    /// Keeps the answers from now until they are taken.
    #[inline]
    pub fn listen(&self) {
        self.is_listening.store(true, Relaxed);
    }

    #[inline]
    pub fn take_heard(&self) -> Vec<(u64, Answer)> {
        self.is_listening.store(false, Relaxed);
        if !self.has_heard.load(Relaxed) {
            return Vec::new();
        }
        self.has_heard.store(false, Relaxed);
        std::mem::take(&mut lock(&self.heard))
    }

    pub fn give(&self, key: u64, answer: Answer) {
        self.is_replaying.store(true, Relaxed);
        lock(&self.given).entry(key).or_default().push_back(answer);
    }

    /// A call that has diverged may not have asked for all that it was given.
    pub fn forget_given(&self) {
        if self.is_replaying.swap(false, Relaxed) {
            lock(&self.given).clear();
        }
    }

    /// A callback whose answers pass through here.
    pub fn relay(self: &Arc<Self>, key: u64, callback: VelocityCallback) -> VelocityCallback {
        let answers = self.clone();
        Arc::new(move |projection, hits| {
            let answer = answers.ask(key, || {
                let mut changed = *projection;
                callback(&mut changed, hits);
                let is_new = |velocity: &Vec3| *velocity != projection.velocity && velocity.glam().is_finite();
                Ok(Answer {
                    velocity: Some(changed.velocity).filter(is_new),
                    grounded: Some(changed.grounded).filter(|&grounded| grounded != projection.grounded),
                    ..Answer::default()
                })
            });
            let Answer { velocity, grounded, .. } = answer.unwrap_or_default();
            projection.velocity = velocity.unwrap_or(projection.velocity);
            projection.grounded = grounded.unwrap_or(projection.grounded);
        })
    }
}
