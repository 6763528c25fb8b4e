//! Telling ticks and seconds from a host's calls, whether it ticks the world or moves characters one by one.

/// Seconds. A restore to an older save is no rollback but a checkpoint, and what follows it is new play.
const LONGEST_ROLLBACK: f64 = 2.0;

#[derive(Debug, Default)]
pub(super) struct Timeline {
    /// The last tick that has ended.
    pub tick: u64,
    /// The furthest that `now` has got, so ticks that are played again take no time.
    pub seconds: f64,
    pub now: f64,
    /// The tick is over. It is only ended at the next call, so that a label can still be given to it.
    pub is_due: bool,
    /// The world's, and then each character's by slot. The recording keeps time by whichever is ahead.
    clocks: Vec<Clock>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Clock {
    seconds: f64,
    /// The tick in which it last went on.
    tick: u64,
}

/// `mover` is a character's slot, or `None` for the world.
fn index(mover: Option<usize>) -> usize {
    mover.map_or(0, |slot| slot + 1)
}

impl Timeline {
    #[inline]
    pub fn before_step(&mut self, mover: Option<usize>) {
        self.is_due |= self.clocks.get(index(mover)).is_some_and(|clock| clock.tick > self.tick);
    }

    #[inline]
    pub fn after_step(&mut self, mover: Option<usize>, dt: f32) {
        if self.clocks.len() <= index(mover) {
            self.clocks.resize(index(mover) + 1, Clock::default());
        }
        let clock = &mut self.clocks[index(mover)];
        self.now = self.now.max(clock.seconds + f64::from(dt));
        self.seconds = self.seconds.max(self.now);
        *clock = Clock { seconds: self.now, tick: self.tick + 1 };
        self.is_due |= mover.is_none();
    }

    /// `then` is what `now` was at the save.
    pub fn restore(&mut self, then: f64) {
        if (self.now - then).abs() <= LONGEST_ROLLBACK {
            self.clocks.iter_mut().for_each(|clock| clock.seconds = then);
            self.now = then;
        }
    }

    pub fn end_tick(&mut self) {
        (self.tick, self.is_due) = (self.tick + 1, false);
    }
}
