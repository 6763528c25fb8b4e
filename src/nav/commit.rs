//! Making a finished job's points and links the graph's.

use super::build::Job;
use super::graph::{Link, NO_LINK, NOWHERE, SurfaceGraph};

impl SurfaceGraph {
    pub(super) fn commit(&mut self, job: Job) {
        // One end of each link that is new or shorter.
        let mut improved = Vec::new();
        for (slot, index, link, reach) in job.shots {
            let shot = &mut self.points[slot as usize].shots[index as usize];
            shot.reach = reach;
            let old = std::mem::replace(&mut shot.link, link);
            if old != link {
                self.withdraw_launch(slot, old);
                self.enter_launch(slot, link);
                improved.extend((link.to != NOWHERE).then_some(slot));
            }
        }
        for ([a, b], length) in job.crawls {
            let old = self.set_crawl(a, b, length);
            self.set_crawl(b, a, length);
            improved.extend(length.is_some_and(|length| old.is_none_or(|old| length < old)).then_some(a));
        }
        self.counts[0] = self.counts[0] + job.added.len() as u32 - job.removed.len() as u32;
        job.removed.iter().for_each(|&slot| self.remove_point(slot));
        for &slot in &job.added {
            let point = &mut self.points[slot as usize];
            [&mut point.crawls, &mut point.arrivals].into_iter().for_each(Vec::shrink_to_fit);
        }
        for (cell, slots) in job.cells {
            if slots.is_empty() {
                self.cells.remove(&cell)
            } else {
                self.cells.insert(cell, slots)
            };
        }
        self.landmarks.lock().note_change(self.points.len(), &job.added, &improved);
    }

    fn remove_point(&mut self, slot: u32) {
        for link in self.point(slot).crawls.clone() {
            self.set_crawl(slot, link.to, None);
            self.set_crawl(link.to, slot, None);
        }
        for shot in std::mem::take(&mut self.points[slot as usize].shots) {
            self.withdraw_launch(slot, shot.link);
        }
        // The job has aimed anew each ray that ends near it, but a loaded graph's launches need not lie along its rays.
        for arrival in std::mem::take(&mut self.points[slot as usize].arrivals) {
            let shots = self.points[arrival.to as usize].shots.iter_mut();
            shots.filter(|shot| shot.link.to == slot).for_each(|shot| shot.link = NO_LINK);
            self.counts[2] -= 1;
        }
        self.release(slot);
    }

    /// Counts a shot's link, if it has one, and tells the point where it ends.
    pub(super) fn enter_launch(&mut self, from: u32, link: Link) {
        if let Some(end) = self.points.get_mut(link.to as usize) {
            end.arrivals.push(Link { to: from, ..link });
            self.counts[2] += 1;
        }
    }

    fn withdraw_launch(&mut self, from: u32, link: Link) {
        if let Some(end) = self.points.get_mut(link.to as usize)
            && let Some(index) = end.arrivals.iter().position(|arrival| *arrival == Link { to: from, ..link })
        {
            end.arrivals.swap_remove(index);
            self.counts[2] -= 1;
        }
    }

    /// Returns the length that it had.
    fn set_crawl(&mut self, from: u32, to: u32, length: Option<f32>) -> Option<f32> {
        let crawls = &mut self.points[from as usize].crawls;
        self.counts[1] -= crawls.len() as u32;
        let old = crawls.iter().position(|link| link.to == to).map(|index| crawls.swap_remove(index).length);
        crawls.extend(length.map(|length| Link { to, length }));
        self.counts[1] += crawls.len() as u32;
        old
    }
}
