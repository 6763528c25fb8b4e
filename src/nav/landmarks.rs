//! Lower bounds on the cost of a path, far tighter than a straight line among corridors.
//!
//! Each point is labelled with its distances from a few far-flung others, by links taken either way. No link is shorter
//! than the difference between the labels at its ends, so no path is either. That is all a search needs, and it stays
//! true when links go, so only new links call for repairs.
//!
//! The labels are a cache. They are measured a little at a time, and a search finds the same path without them.

use super::pages::Pages;
use super::point::{Link, Point};
use crate::math::{LANES, Lanes, LanesExt, max, min};
use crate::record::{PathDesc, room};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const LANDMARKS: usize = 16;
/// Distances are whole numbers of these units, up to `UNSEEN`, so that floats add them exactly.
const UNITS_IN_METRE: f32 = 256.0;
/// The label of a point that the flood has yet to reach.
const UNSEEN: f32 = (1 << 23) as f32;
/// The label of a point that is too far away, or has come since the flood began.
const FAR: f32 = UNSEEN - 1.0;
/// Metres that a launch counts for beyond its length: the default penalty, for which the bounds are best.
const LAUNCH_METRES: f32 = 4.0;
/// After a change, the labels are measured afresh once searches have cost this many times as much as that would.
const RENEWAL_COST_RATIO: usize = 4;
/// After a change to more points than this, they are measured afresh at once. Noting it would not fit in a budget.
const MOST_REPAIRED: usize = 1 << 14;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Label([Lanes; LANDMARKS / LANES]);

impl Label {
    fn splat(distance: f32) -> Self {
        Self([Lanes::splat(distance); _])
    }

    fn of(&mut self, landmark: usize) -> &mut f32 {
        &mut self.0[landmark / LANES].as_mut_array()[landmark % LANES]
    }

    /// Lowers it to what a link from `other` offers, and returns whether that changed it.
    #[inline]
    fn lower(&mut self, other: &Self, units: f32) -> bool {
        let mut lowered = Lanes::ZERO;
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            let offer = theirs + Lanes::splat(units);
            lowered |= offer.simd_lt(*mine);
            *mine = offer.lesser(*mine);
        }
        lowered.any()
    }

    /// No path between the two costs less than this many times [`cost_of_unit`].
    #[inline]
    pub fn units_to(&self, other: &Self) -> f32 {
        let apart = self.0.iter().zip(other.0).map(|(mine, theirs)| (*mine - theirs).abs());
        let [a, b, c, d] = apart.fold(Lanes::ZERO, Lanes::greater).to_array();
        max(max(a, b), max(c, d))
    }
}

/// The least that a unit of any link costs.
pub(super) fn cost_of_unit(costs: &PathDesc, launches: bool) -> f32 {
    let flown = min(costs.launch_cost, costs.launch_penalty / LAUNCH_METRES);
    (if launches { min(costs.crawl_cost, flown) } else { costs.crawl_cost }) / UNITS_IN_METRE
}

/// Visits the slot at the other end of each of its links, in either direction, with the link's units.
#[inline(always)]
fn for_each_neighbour(point: &Point, mut visit: impl FnMut(usize, f32)) {
    let mut offer = |link: Link, extra: f32| {
        visit(link.to as usize, (min((link.length + extra) * UNITS_IN_METRE, FAR) as i32) as f32);
    };
    point.crawls.iter().for_each(|&link| offer(link, 0.0));
    point.launches().chain(point.arrivals.iter().copied()).for_each(|link| offer(link, LAUNCH_METRES));
}

/// Dijkstra's algorithm, a step at a time: once from each landmark, in each connected part of the graph.
#[derive(Debug, Default)]
struct Flood {
    /// The next slot to check for a part that has no labels yet.
    cursor: usize,
    /// The one whose distances are being measured.
    landmark: usize,
    /// A distance in the high half of each entry, and a slot in the low half.
    queue: BinaryHeap<Reverse<u64>>,
    /// The distance and slot of the point farthest from all landmarks so far. It will be the next landmark.
    farthest: Option<(f32, usize)>,
}

impl Flood {
    /// Returns false once it has ended.
    #[inline]
    fn step(&mut self, labels: &mut [Label], points: &Pages<Point>) -> bool {
        let Some(Reverse(entry)) = self.queue.pop() else { return self.next_landmark(labels) };
        let (distance, slot) = ((entry >> 32) as i32 as f32, entry as u32 as usize);
        if distance == *labels[slot].of(self.landmark) {
            let nearest = labels[slot].0.into_iter().fold(Lanes::splat(FAR), Lanes::lesser).to_array();
            let nearest = nearest.into_iter().fold(FAR, min);
            if self.farthest.is_none_or(|(most, _)| nearest > most) {
                self.farthest = Some((nearest, slot));
            }
            for_each_neighbour(&points[slot], |next, units| {
                if self.relax(labels, next, min(distance + units, FAR)) {
                    points[next].prefetch_links();
                }
            });
        }
        true
    }

    fn next_landmark(&mut self, labels: &mut [Label]) -> bool {
        match self.farthest.take() {
            Some((_, slot)) if self.landmark + 1 < LANDMARKS => {
                self.landmark += 1;
                self.relax(labels, slot, 0.0);
            }
            _ if self.cursor < labels.len() => {
                if *labels[self.cursor].of(0) == UNSEEN {
                    self.landmark = 0;
                    self.relax(labels, self.cursor, 0.0);
                }
                self.cursor += 1;
            }
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn relax(&mut self, labels: &mut [Label], slot: usize, distance: f32) -> bool {
        let known = labels[slot].of(self.landmark);
        let is_nearer = distance < *known;
        if is_nearer {
            *known = distance;
            self.queue.push(Reverse((distance as i32 as u64) << 32 | slot as u64));
        }
        is_nearer
    }
}

/// Every point's label, and the repairs that changes to the graph have made necessary.
#[derive(Debug, Default)]
struct LabelTable {
    /// By slot. It has room for the graph to grow, and is filled before the flood begins.
    labels: Vec<Label>,
    is_filled: bool,
    flood: Option<Flood>,
    /// Every link that is shorter than its labels say has an end among these.
    dirty: VecDeque<u32>,
    is_dirty: Vec<bool>,
}

impl LabelTable {
    fn is_ready(&self) -> bool {
        self.is_filled && self.flood.is_none() && self.dirty.is_empty()
    }

    fn note_change(&mut self, slots: usize, added: &[u32], improved: &[u32]) {
        if slots > self.labels.capacity() {
            *self = Self::default();
        } else if self.is_filled {
            self.labels.resize(slots, Label::splat(FAR));
            self.is_dirty.resize(slots, false);
            added.iter().for_each(|&slot| self.labels[slot as usize] = Label::splat(FAR));
            improved.iter().for_each(|&slot| self.mark_dirty(slot as usize));
        }
    }

    /// Works until it is ready, or has looked at this many points.
    fn advance(&mut self, points: &Pages<Point>, steps: usize) {
        if self.labels.capacity() == 0 && steps > 0 {
            let most = points.len() + points.len() / 8 + 256;
            if room::ask("landmarks", most, 2 * size_of::<Label>()).is_err() {
                return;
            }
            (self.labels, self.is_dirty) = (Vec::with_capacity(most), Vec::with_capacity(most));
            self.dirty.reserve(most);
            self.flood = Some(Flood { queue: BinaryHeap::with_capacity(most), ..Flood::default() });
        }
        for _ in 0..steps {
            if !self.is_filled {
                self.is_filled = self.labels.len() == points.len();
                self.labels.extend((!self.is_filled).then_some(Label::splat(UNSEEN)));
                self.is_dirty.resize(self.labels.len(), false);
            } else if let Some(flood) = &mut self.flood {
                if !flood.step(&mut self.labels, points) {
                    self.flood = None;
                }
            } else if let Some(slot) = self.dirty.pop_front() {
                self.repair(slot as usize, &points[slot as usize]);
            } else {
                break;
            }
        }
    }

    fn mark_dirty(&mut self, slot: usize) {
        if !std::mem::replace(&mut self.is_dirty[slot], true) {
            self.dirty.push_back(slot as u32);
        }
    }

    fn repair(&mut self, slot: usize, point: &Point) {
        let mut label = self.labels[slot];
        for_each_neighbour(point, |next, units| _ = label.lower(&self.labels[next], units));
        (self.labels[slot], self.is_dirty[slot]) = (label, false);
        for_each_neighbour(point, |next, units| {
            if self.labels[next].lower(&label, units) {
                self.mark_dirty(next);
            }
        });
    }
}

#[derive(Debug, Default)]
pub(super) struct Landmarks {
    table: LabelTable,
    /// Labels never rise, so changes slacken the bounds. A new table is then made beside the one in use.
    successor: Option<LabelTable>,
    /// Since the newest table began: how many points searches have looked at after a change.
    steps_since_change: Option<usize>,
}

impl Landmarks {
    /// By slot, if they are ready, or lack only repairs that cost less than a search without them.
    pub fn labels(&mut self, points: &Pages<Point>) -> Option<&[Label]> {
        if self.table.flood.is_none() && !self.table.dirty.is_empty() {
            self.table.advance(points, points.len() / 4);
        }
        self.table.is_ready().then_some(&self.table.labels)
    }

    /// `improved` has one end of each link that is new or shorter.
    fn note_change(&mut self, slots: usize, added: &[u32], improved: &[u32]) {
        if added.len() > slots / 4 || added.len().max(improved.len()) > MOST_REPAIRED {
            *self = Self::default();
            return;
        }
        std::iter::once(&mut self.table)
            .chain(&mut self.successor)
            .for_each(|table| table.note_change(slots, added, improved));
        self.steps_since_change.get_or_insert(0);
    }

    /// Does work in proportion to a search of `steps` points, so that a graph which is never updated gets labels too.
    pub fn note_search(&mut self, points: &Pages<Point>, steps: usize) {
        self.steps_since_change = self.steps_since_change.map(|before| before.saturating_add(steps));
        if self.successor.is_none() && self.steps_since_change > Some(RENEWAL_COST_RATIO * LANDMARKS * points.len()) {
            (self.successor, self.steps_since_change) = (Some(LabelTable::default()), None);
        }
        self.advance(points, if self.table.is_ready() { steps / 4 } else { 2 * steps });
    }

    /// Looks at up to this many points, if there is anything to do.
    pub fn advance(&mut self, points: &Pages<Point>, steps: usize) {
        match &mut self.successor {
            Some(successor) if self.table.is_ready() => successor.advance(points, steps),
            _ => self.table.advance(points, steps),
        }
        if let Some(successor) = self.successor.take_if(|successor| successor.is_ready()) {
            self.table = successor;
        }
    }
}

/// The copies of a graph that have the same links share their landmarks, and any of them may measure those.
#[derive(Clone, Debug, Default)]
pub(super) struct SharedLandmarks(Arc<Mutex<Landmarks>>);

impl SharedLandmarks {
    pub fn lock(&self) -> MutexGuard<'_, Landmarks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes them for a graph that has changed. Snapshots are left with none, since a copy would not fit in a budget.
    pub fn renew(&mut self, slots: usize, added: &[u32], improved: &[u32]) {
        let mut landmarks = std::mem::take(&mut *self.lock());
        landmarks.note_change(slots, added, improved);
        self.0 = Arc::new(Mutex::new(landmarks));
    }
}
