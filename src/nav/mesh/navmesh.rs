//! The mesh as searches read it: its tiles, the host's links and areas, and how those are joined.

use super::bake::Zone;
use super::ground::Ground;
use super::link::Link;
use super::settings::{Coord, Settings, Tiles};
use super::space::flat;
use super::tile::{LinkEnd, Polygon, PolygonId, Tile};
use crate::stored::{Form, Kind, List, Name, Nested, Stored, Writer};
use glam::{DMat3, DVec3};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A copy shares all but what then changes.
#[derive(Clone, Debug)]
pub(crate) struct Navmesh {
    pub settings: Arc<Settings>,
    /// Never listed in its own order, which differs between platforms.
    tiles: Arc<FxHashMap<Coord, Arc<Tile>>>,
    pub(super) host_links: Arc<BTreeMap<u32, HostLink>>,
    pub(super) areas: Arc<BTreeMap<u32, Area>>,
    /// The sum of the digests of all of those.
    pub digest: u64,
    pub(super) polygons: u32,
    pub(super) links: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct HostLink {
    pub link: Link,
    pub is_both_ways: bool,
    pub is_disabled: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Area {
    pub key: u32,
    pub centre: DVec3,
    pub rotation: glam::Quat,
    pub half: glam::Vec3,
    pub cost: f32,
    pub is_closed: bool,
}

impl HostLink {
    /// Each way that it can be taken.
    fn ways(&self) -> impl Iterator<Item = Link> {
        let back = Link { start: self.link.end, end: self.link.start, ..self.link };
        [self.link, back].into_iter().take(if self.is_disabled { 0 } else { 1 + usize::from(self.is_both_ways) })
    }
}

impl Area {
    /// Grown by a cell, so that however thin it is, it cuts the ground, and holds a floor that it only stands on.
    pub fn zone(&self, settings: &Settings) -> Zone {
        let axes = DMat3::from_quat(self.rotation.as_dquat().normalize());
        Zone { centre: self.centre, axes, half: self.half.as_dvec3() + settings.cell }
    }
}

pub(super) fn digest_of(seed: u64, write: impl FnOnce(&mut Writer)) -> u64 {
    let mut bytes = Vec::new();
    write(&mut Writer::hashing(&mut bytes, &|key| Name { kind: Kind::Collider, key }));
    xxh3_64_with_seed(&bytes, seed)
}

impl Navmesh {
    /// With no tiles.
    pub(super) fn new(settings: Settings) -> Self {
        let (tiles, host_links, areas, digest, polygons, links) = Default::default();
        Self { settings: Arc::new(settings), tiles, host_links, areas, digest, polygons, links }
    }

    #[inline(always)]
    pub(super) fn tile(&self, coord: Coord) -> Option<&Tile> {
        self.tiles.get(&coord).map(|tile| &**tile)
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// In order.
    pub(super) fn coords(&self) -> Vec<Coord> {
        let mut coords: Vec<Coord> = self.tiles.keys().copied().collect();
        coords.sort_unstable();
        coords
    }

    /// In order, and quickly however large the rectangle is.
    pub(super) fn coords_in(&self, tiles: Tiles) -> impl Iterator<Item = Coord> {
        let is_small = tiles.count() <= 16.max(self.tiles.len() as u64);
        let listed = if is_small { Vec::new() } else { self.coords() };
        let counted = if is_small { tiles } else { Tiles::NONE }.iter();
        counted.chain(listed.into_iter().filter(move |&coord| tiles.holds(coord)))
    }

    #[inline(always)]
    pub(super) fn polygon(&self, id: PolygonId) -> Option<Polygon<'_>> {
        self.tile(id.tile)?.polygon(id)
    }

    pub(super) fn polygons_of(&self, coord: Coord) -> impl Iterator<Item = Polygon<'_>> {
        self.tile(coord).into_iter().flat_map(move |tile| {
            (0..tile.ground.outlines.len() as u16)
                .filter_map(move |index| tile.polygon(PolygonId { tile: coord, index }))
        })
    }

    /// Puts a tile in or takes one out, and keeps the totals. Nothing is joined to it yet.
    pub(super) fn put(&mut self, coord: Coord, tile: Option<Tile>) {
        let tile = tile.map(|mut tile| {
            tile.digest = digest_of(tile.ground.source, |out| {
                coord.iter().for_each(|&at| out.whole(u64::from(at as u32)));
                List(Nested).write(&tile.links, out);
            });
            Arc::new(tile)
        });
        let totals = |tile: &Arc<Tile>| (tile.digest, tile.ground.outlines.len() as u32, tile.links.len() as u32);
        let (tiles, new) = (Arc::make_mut(&mut self.tiles), tile.as_ref().map(totals).unwrap_or_default());
        let old = match tile {
            Some(tile) => tiles.insert(coord, tile),
            None => tiles.remove(&coord),
        };
        let old = old.as_ref().map(totals).unwrap_or_default();
        self.digest = self.digest.wrapping_add(new.0).wrapping_sub(old.0);
        (self.polygons, self.links) = (self.polygons + new.1 - old.1, self.links + new.2 - old.2);
    }

    /// Its old links stay until new ones have been found.
    pub(super) fn set_ground(&mut self, coord: Coord, ground: Arc<Ground>) {
        let mut tile = Tile::new(ground);
        tile.links = self.tile(coord).map(|old| old.links.clone()).unwrap_or_default();
        self.put(coord, Some(tile).filter(|tile| !tile.ground.outlines.is_empty()));
        self.join_round(Tiles { first: coord, last: coord });
    }

    pub(super) fn set_links(&mut self, coord: Coord, links: &[Link]) {
        let Some(mut tile) = self.tile(coord).filter(|tile| *tile.links != *links).cloned() else { return };
        let old = std::mem::replace(&mut tile.links, links.into());
        self.put(coord, Some(tile));
        self.attach_ends_of(old.iter().chain(links));
    }

    pub(super) fn set_host_link(&mut self, key: u32, link: Option<HostLink>) {
        let old = replace(&mut self.host_links, &mut self.digest, key, link);
        self.attach_ends_of(old.iter().chain(&link).map(|host| &host.link).filter(|_| old != link));
    }

    /// Returns the area as it was. A new cost, or closing it, counts at once; a new box needs baking.
    pub(super) fn set_area(&mut self, key: u32, area: Option<Area>) -> Option<Area> {
        let old = replace(&mut self.areas, &mut self.digest, key, area);
        if let Some(old) = old.filter(|&old| Some(old) != area) {
            self.join_round(self.settings.tiles_round(&old.zone(&self.settings).bounds()));
        }
        old
    }

    /// Works out again the edges and the links' ends of some tiles, and the edges of those beside them.
    pub(super) fn join_round(&mut self, tiles: Tiles) {
        let wider = Tiles {
            first: tiles.first.map(|at| at.saturating_sub(1)),
            last: tiles.last.map(|at| at.saturating_add(1)),
        };
        let is_beside = |at: &Coord| (0..2).any(|axis| (tiles.first[axis]..=tiles.last[axis]).contains(&at[axis]));
        for coord in self.coords_in(wider).filter(is_beside).collect::<Vec<_>>() {
            let Some(mut tile) = self.tile(coord).cloned() else { continue };
            let cost_of =
                |key| self.areas.get(&key).map_or(Some(1.0), |area| (!area.is_closed).then_some(1.0 + area.cost));
            tile.join((&self.settings, coord), |coord| self.tile(coord).map(|tile| &*tile.ground), cost_of);
            Arc::make_mut(&mut self.tiles).insert(coord, Arc::new(tile));
        }
        let attached = if self.host_links.is_empty() { tiles } else { wider };
        self.coords_in(attached).collect::<Vec<_>>().into_iter().for_each(|coord| self.attach_ends(coord));
    }

    fn attach_ends_of<'a>(&mut self, links: impl Iterator<Item = &'a Link>) {
        let near = |link: &Link| {
            let round = |point| {
                if link.key == 0 {
                    self.tiles_within(point, 0.0)
                } else {
                    self.tiles_within(point, self.settings.attach_distance())
                }
            };
            [link.start, link.end].map(round).into_iter().flat_map(Tiles::iter)
        };
        links.flat_map(near).collect::<BTreeSet<_>>().into_iter().for_each(|coord| self.attach_ends(coord));
    }

    fn attach_ends(&mut self, coord: Coord) {
        let (settings, mut ends) = (&self.settings, Vec::new());
        let found = settings
            .ring(coord)
            .iter()
            .filter_map(|coord| self.tile(coord))
            .flat_map(|tile| tile.links.iter().copied());
        for link in found.chain(self.host_links.values().flat_map(HostLink::ways)) {
            // One that was found lies on the mesh. A host may have put its own a little off.
            let distance = if link.key == 0 { 0.0 } else { settings.attach_distance() };
            for (point, is_start) in [(link.start, true), (link.end, false)] {
                let near = self.tiles_within(point, distance);
                let place =
                    near.holds(coord).then(|| self.nearest_in(near, point, distance.max(settings.radius))).flatten();
                if let Some(place) =
                    place.filter(|it| it.polygon.tile == coord && (link.key != 0 || flat(it.point) == flat(point)))
                {
                    ends.push(LinkEnd { polygon: place.polygon.index, point: flat(place.point), is_start, link });
                }
            }
        }
        if self.tile(coord).is_some_and(|tile| !(ends.is_empty() && tile.ends().is_empty())) {
            Arc::make_mut(&mut self.tiles).entry(coord).and_modify(|tile| Arc::make_mut(tile).set_ends(ends));
        }
    }
}

/// Sets or removes one of the host's things, keeps the digest, and returns what was there.
fn replace<T: Stored + Copy + PartialEq>(
    all: &mut Arc<BTreeMap<u32, T>>,
    digest: &mut u64,
    key: u32,
    new: Option<T>,
) -> Option<T> {
    let old = all.get(&key).copied();
    if old != new {
        let [gone, come] = [old, new].map(|it| it.map_or(0, |it| digest_of(0, |out| it.write(out))));
        *digest = digest.wrapping_add(come).wrapping_sub(gone);
        match new {
            Some(new) => Arc::make_mut(all).insert(key, new),
            None => Arc::make_mut(all).remove(&key),
        };
    }
    old
}
