//! Making a finished job's points and links the graph's.

use super::graph::SurfaceGraph;
use super::job::Job;
use super::point::{Link, NO_LINK, NOWHERE};

impl SurfaceGraph {
    pub(super) fn commit(&mut self, job: Job) {
        // One end of each link that is new or shorter.
        let mut improved = Vec::new();
        for (slot, index, link, reach) in job.rays {
            let ray = &mut self.points[slot as usize].rays[index as usize];
            ray.length = reach;
            let old = std::mem::replace(&mut ray.link, link);
            if old != link {
                self.remove_launch(slot, old);
                self.add_launch(slot, link);
                improved.extend((link.to != NOWHERE).then_some(slot));
            }
        }
        for ([a, b], length) in job.crawls {
            let old = self.set_crawl(a, b, length);
            self.set_crawl(b, a, length);
            improved.extend(length.is_some_and(|length| old.is_none_or(|old| length < old)).then_some(a));
        }
        self.counts.points = self.counts.points + job.added.len() as u32 - job.removed.len() as u32;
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
        for ray in std::mem::take(&mut self.points[slot as usize].rays) {
            self.remove_launch(slot, ray.link);
        }
        // The job has already redirected the launches that ended here, unless the graph was loaded from forged bytes.
        for arrival in std::mem::take(&mut self.points[slot as usize].arrivals) {
            let rays = self.points[arrival.to as usize].rays.iter_mut();
            rays.filter(|ray| ray.link.to == slot).for_each(|ray| ray.link = NO_LINK);
            self.counts.launch_links -= 1;
        }
        self.release(slot);
    }

    /// Counts a launch link, unless it leads nowhere, and adds it to the arrivals at its end.
    pub(super) fn add_launch(&mut self, from: u32, link: Link) {
        if let Some(end) = self.points.get_mut(link.to as usize) {
            end.arrivals.push(Link { to: from, ..link });
            self.counts.launch_links += 1;
        }
    }

    fn remove_launch(&mut self, from: u32, link: Link) {
        if let Some(end) = self.points.get_mut(link.to as usize)
            && let Some(index) = end.arrivals.iter().position(|arrival| *arrival == Link { to: from, ..link })
        {
            end.arrivals.swap_remove(index);
            self.counts.launch_links -= 1;
        }
    }

    /// Adds, changes or removes a link in one direction. Returns the length that it had.
    fn set_crawl(&mut self, from: u32, to: u32, length: Option<f32>) -> Option<f32> {
        let crawls = &mut self.points[from as usize].crawls;
        self.counts.crawl_links -= crawls.len() as u32;
        let old = crawls.iter().position(|link| link.to == to).map(|index| crawls.swap_remove(index).length);
        crawls.extend(length.map(|length| Link { to, length }));
        self.counts.crawl_links += crawls.len() as u32;
        old
    }
}
