//! Characters as others meet them: a size, a place and layers.

use super::arena::{Roster, Vacancy, is_character, put, slot_of};
use super::grid::Grid;
use super::{Colliders, SOURCE_BEARER, SOURCE_CHARACTER};
use crate::geometry::{Solid, Source};
use crate::math::{Frame, WorldBox};
use crate::record::{COLLIDER_NEVER_STEP, NO_TRIANGLE, room};
use glam::{DVec3, Vec3};

/// How many carriers, one on another, go together within a tick. Any higher follows a tick later.
pub(crate) const MAX_STACK: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proxy {
    pub id: u64,
    pub key: u64,
    pub user_data: u64,
    pub layers: u64,
    /// Its position, once platforms have carried it.
    pub feet: DVec3,
    /// The collider or carrier whose frame it is in, or 0 on still ground.
    pub platform: u64,
    pub up: Vec3,
    /// Of its capsule; or of a cylinder round its shape, which starts `lowest` above its position.
    pub radius: f32,
    pub height: f32,
    pub lowest: f32,
    pub skin: f32,
    /// It moves in world ticks, and so needs its share of the gap to its neighbours.
    pub ticks: bool,
    pub shaped: bool,
    pub carries: bool,
    /// A bit for each of the proxies' lists of `riders` that it is in.
    pub listed: u8,
}

impl Proxy {
    /// Its capsule, with `margin` metres added all round.
    #[inline]
    pub fn solid(&self, frame: &Frame, margin: f32) -> Solid {
        let up = frame.vector_to_local(self.up).as_dvec3();
        let radius = f64::from(self.radius);
        let from = frame.point_to_local(self.feet) + up * radius;
        let along = up * f64::from(self.height - 2.0 * self.radius);
        Solid::Round { from, along, radius: radius + f64::from(margin) }
    }

    #[inline]
    pub fn source(&self) -> Source {
        let flags = match (self.carries, self.shaped) {
            (true, true) => SOURCE_BEARER,
            (false, false) => COLLIDER_NEVER_STEP,
            _ => SOURCE_BEARER | COLLIDER_NEVER_STEP,
        };
        Source { id: self.id, flags: SOURCE_CHARACTER | flags, index: NO_TRIANGLE }
    }

    /// Puts it in the list of riders that it belongs in, unless it is there.
    #[inline]
    fn list(&mut self, slot: usize, riders: &mut [Vec<usize>; 2]) {
        let list = usize::from(is_character(self.platform));
        if self.platform != 0 && self.listed & 1 << list == 0 {
            self.listed |= 1 << list;
            riders[list].push(slot);
        }
    }

    #[cold]
    #[inline(never)]
    fn round_shape(&self) -> (DVec3, Vec3) {
        let across = (Vec3::ONE - self.up * self.up).max(Vec3::ZERO).map(f32::sqrt) * self.radius;
        let half = self.up.abs() * (0.5 * self.height) + across + self.skin + 1e-3 * self.radius;
        (self.feet + (self.up * (self.lowest + 0.5 * self.height)).as_dvec3(), half)
    }

    #[inline(always)]
    fn centre_and_half(&self) -> (DVec3, Vec3) {
        if self.shaped {
            return self.round_shape();
        }
        let half = self.up.abs() * (0.5 * self.height - self.radius) + self.radius + self.skin;
        (self.feet + (self.up * (0.5 * self.height)).as_dvec3(), half)
    }

    #[inline]
    pub fn bounds(&self) -> WorldBox {
        let (centre, half) = self.centre_and_half();
        WorldBox { min: centre - half.as_dvec3(), max: centre + half.as_dvec3() }
    }
}

/// Places are brought up to date only when someone is about to look, so worlds whose characters ignore one
/// another never pay for it.
#[derive(Debug, Default)]
pub(crate) struct Proxies {
    pub roster: Roster,
    slots: Vec<Option<Proxy>>,
    grid: Grid,
    /// Whether every place, and the grid, is up to date.
    current: bool,
    /// The slots of those whose places a pose can change, and of those that ride characters; and perhaps of others.
    riders: [Vec<usize>; 2],
    /// The colliders' count of new movers, and their revision and round, when places were last brought up to date.
    shown: (u64, [u64; 2]),
}

impl Proxies {
    #[inline]
    pub fn get(&self, id: u64) -> Option<&Proxy> {
        self.slots[self.roster.slot(id)?].as_ref()
    }

    #[inline]
    pub fn at(&self, slot: usize) -> &Proxy {
        self.slots[slot].as_ref().expect("the slot is in use")
    }

    /// Whether one character goes with another: on it, or on those that are.
    #[inline]
    pub fn rides(&self, rider: &Proxy, carrier: u64) -> bool {
        let under = |&id: &u64| self.get(id).map(|proxy| proxy.platform);
        is_character(rider.platform)
            && std::iter::successors(Some(rider.platform), under).take(MAX_STACK).any(|id| id == carrier)
    }

    pub fn add(&mut self, vacancy: Vacancy, proxy: Proxy) {
        self.roster.admit(vacancy);
        put(&mut self.slots, slot_of(proxy.id), proxy);
        self.current &= self.grid.has_room_for(slot_of(proxy.id));
        // Now, and not in a tick, since the vacancy has asked for the memory.
        self.grid.reserve(self.slots.len());
        self.change(slot_of(proxy.id), |_| {});
    }

    pub fn remove(&mut self, slot: usize) {
        if let Some(proxy) = self.slots[slot].take() {
            self.roster.dismiss(proxy.id, proxy.key);
            self.current &= proxy.listed == 0;
            if self.current {
                self.grid.remove(slot);
            }
        }
    }

    #[inline]
    pub fn change(&mut self, slot: usize, change: impl FnOnce(&mut Proxy)) {
        let Some(proxy) = &mut self.slots[slot] else { return };
        change(proxy);
        if self.current {
            let (centre, half) = proxy.centre_and_half();
            self.grid.remove(slot);
            self.grid.insert(slot, centre, half);
            proxy.list(slot, &mut self.riders);
        }
    }

    pub fn mark_outdated(&mut self) {
        self.current = false;
    }

    /// Has `update` set each place that may be outdated.
    #[inline]
    pub fn refresh(&mut self, colliders: &Colliders, update: impl Fn(usize, &mut Proxy)) {
        let now = (colliders.new_movers(), [colliders.revision(), colliders.round()]);
        let then = std::mem::replace(&mut self.shown, now);
        if self.current && then.0 == now.0 {
            for list in (0..2).filter(|&list| then.1[list] != now.1[list]) {
                for index in 0..self.riders[list].len() {
                    let slot = self.riders[list][index];
                    self.change(slot, |proxy| update(slot, proxy));
                }
            }
            return;
        }
        self.grid.reset(self.slots.len());
        self.riders.iter_mut().for_each(Vec::clear);
        self.riders[0].reserve(if self.shown.0 == 0 { 0 } else { self.slots.len() });
        for (slot, proxy) in self.slots.iter_mut().enumerate() {
            if let Some(proxy) = proxy {
                update(slot, proxy);
                let (centre, half) = proxy.centre_and_half();
                self.grid.insert(slot, centre, half);
                proxy.listed = 0;
                proxy.list(slot, &mut self.riders);
            }
        }
        self.current = true;
    }

    /// Fills `found` with the key and slot of each proxy on `mask` that overlaps `region`, in key order.
    #[inline]
    pub fn overlapping(&self, region: &WorldBox, mask: u64, except: u64, found: &mut Vec<(u64, usize)>) {
        debug_assert!(self.current);
        found.clear();
        self.grid.near(
            region,
            #[inline(always)]
            |slot| {
                let proxy = self.at(slot);
                if proxy.id != except && proxy.layers & mask != 0 && proxy.bounds().overlaps(region) {
                    found.push((proxy.key, slot));
                }
            },
        );
        found.sort_unstable();
    }

    /// The most bytes that `copy_from` allocates.
    pub fn growth(&self, other: &Self) -> usize {
        self.roster.growth(&other.roster) + room::growth(&self.slots, &other.slots)
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.roster.copy_from(&other.roster);
        self.slots.clone_from(&other.slots);
        self.current = false;
    }
}
