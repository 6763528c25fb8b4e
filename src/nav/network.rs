//! Points and their links. A copy shares what it does not change, so a job can work on one and then swap it in.

use super::cells::{Cell, CellRange, Cells, are_within, around};
use super::pages::Pages;
use super::point::{Link, NO_LINK, NOWHERE, Point};
use super::settings::Settings;
use crate::record::Result;
use crate::record::room::{self, Allowance};
use glam::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub points: u32,
    pub crawl_links: u32,
    pub launch_links: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Network {
    /// By slot. Only those that `cells` lists are in the graph.
    pub points: Pages<Point>,
    free: Vec<u32>,
    pub cells: Cells,
    pub counts: Counts,
}

impl Network {
    #[inline(always)]
    pub fn point(&self, slot: u32) -> &Point {
        &self.points[slot as usize]
    }

    pub fn has(&self, slot: u32) -> bool {
        self.points.get(slot as usize).is_some_and(|point| point.normal != Vec3::ZERO)
    }

    /// The slots of the points within `reach` of a place, in canonical order.
    pub fn near(&self, settings: &Settings, place: DVec3, reach: f32) -> impl Iterator<Item = u32> {
        let (grid, widest) = (settings.grid, reach + settings.nudge());
        let in_reach = move |&cell: &Cell| are_within(&grid.bounds(CellRange::of(cell)), widest, &around(place, 0.0));
        let cells = grid.covering(&around(place, widest)).each().filter(in_reach);
        let slots = cells.flat_map(|cell| self.cells.get(cell)).copied();
        slots.filter(move |&slot| self.point(slot).position.distance_squared(place) <= f64::from(reach * reach))
    }

    /// Frees a little of it. Returns false once nothing is left.
    pub fn shed(&mut self) -> bool {
        self.points.shed() || self.cells.shed()
    }
}

/// Changes a network. After an error, that is fit only to be dropped.
pub(super) struct Editor<'a> {
    pub network: &'a mut Network,
    pub settings: &'a Settings,
    pub allowance: &'a mut Allowance,
}

impl Editor<'_> {
    fn point_mut(&mut self, slot: u32) -> Result<&mut Point> {
        self.network.points.get_mut(slot as usize, self.settings.bytes_in_point(), self.allowance)
    }

    /// Returns its slot. No cell lists it yet.
    pub fn add_point(&mut self, point: Point) -> Result<u32> {
        self.allowance.take("the surface graph", 1, self.settings.bytes_in_point())?;
        let Network { points, free, counts, .. } = self.network;
        let slot = free.pop().map_or_else(|| points.grow(self.allowance).map(|slot| slot as u32), Ok)?;
        counts.points += 1;
        *self.point_mut(slot)? = point;
        Ok(slot)
    }

    /// Gives back the spare room in a point's lists.
    pub fn trim(&mut self, slot: u32) -> Result<()> {
        let Point { crawls, arrivals, .. } = self.point_mut(slot)?;
        [crawls, arrivals].into_iter().for_each(Vec::shrink_to_fit);
        Ok(())
    }

    /// No cell lists it any more.
    pub fn remove_point(&mut self, slot: u32) -> Result<()> {
        for link in self.network.point(slot).crawls.clone() {
            self.set_crawl([slot, link.to], None)?;
        }
        for ray in std::mem::take(&mut self.point_mut(slot)?.rays) {
            self.remove_launch(slot, ray.link)?;
        }
        // The job has already redirected the launches that ended here, unless the graph was loaded from forged bytes.
        for arrival in std::mem::take(self.point_mut(slot)?).arrivals {
            let rays = self.point_mut(arrival.to)?.rays.iter_mut();
            rays.filter(|ray| ray.link.to == slot).for_each(|ray| ray.link = NO_LINK);
            self.network.counts.launch_links -= 1;
        }
        room::reserve("the surface graph", &mut self.network.free, 1)?;
        self.network.free.push(slot);
        self.network.counts.points -= 1;
        Ok(())
    }

    /// Gives one of a point's rays its link and length. Returns whether that is a new link.
    pub fn set_ray(&mut self, slot: u32, index: usize, link: Link, length: f32) -> Result<bool> {
        let old = self.network.point(slot).rays[index];
        if (old.link, old.length) != (link, length) {
            let ray = &mut self.point_mut(slot)?.rays[index];
            (ray.link, ray.length) = (link, length);
        }
        if old.link != link {
            self.remove_launch(slot, old.link)?;
            self.add_launch(slot, link)?;
        }
        Ok(old.link != link && link.to != NOWHERE)
    }

    /// Counts a launch link, unless it leads nowhere, and adds it to the arrivals at its end.
    pub fn add_launch(&mut self, from: u32, link: Link) -> Result<()> {
        if link.to != NOWHERE {
            self.allowance.take("the surface graph", 4, size_of::<Link>())?;
            self.point_mut(link.to)?.arrivals.push(Link { to: from, ..link });
            self.network.counts.launch_links += 1;
        }
        Ok(())
    }

    fn remove_launch(&mut self, from: u32, link: Link) -> Result<()> {
        if let Some(end) = self.network.points.get(link.to as usize)
            && let Some(index) = end.arrivals.iter().position(|arrival| *arrival == Link { to: from, ..link })
        {
            self.point_mut(link.to)?.arrivals.swap_remove(index);
            self.network.counts.launch_links -= 1;
        }
        Ok(())
    }

    /// Adds, changes or removes a link and its twin. Returns whether it is new or shorter.
    pub fn set_crawl(&mut self, [a, b]: [u32; 2], length: Option<f32>) -> Result<bool> {
        let old = self.network.point(a).crawls.iter().find(|link| link.to == b).map(|link| link.length);
        if old != length {
            self.allowance.take("the surface graph", 8, size_of::<Link>())?;
            for (from, to) in [(a, b), (b, a)] {
                let crawls = &mut self.point_mut(from)?.crawls;
                crawls.retain(|link| link.to != to);
                crawls.extend(length.map(|length| Link { to, length }));
            }
            let links = &mut self.network.counts.crawl_links;
            *links = *links + 2 * u32::from(length.is_some()) - 2 * u32::from(old.is_some());
        }
        Ok(length.is_some_and(|length| old.is_none_or(|old| length < old)))
    }
}
