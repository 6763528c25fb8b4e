//! A navigation mesh as bytes: `FHNM`, in the encoding of docs/formats.md.
//!
//! Each tile holds the digest of what it was baked from. So a loaded mesh serves at once, and updates bake again only
//! those tiles in which the level differs.

use super::baker::Baker;
use super::ground::{Ground, Outline, Relief};
use super::link::Link;
use super::navmesh::{Area, HostLink};
use super::settings::{AnyTile, Coord, Settings, Tiles, Walker};
use super::survey::check_tiles;
use super::tile::Tile;
use crate::geometry::Parts;
use crate::record::*;
use crate::scene::RigidPose;
use crate::stored::*;
use glam::DVec3;
use std::sync::Arc;

const FORMAT: Format = Format::NAVMESH;

#[derive(Default)]
struct Saved {
    desc: NavmeshDesc,
    walker: Walker,
    /// The pose that its platform had when it was made, if it has one.
    home: Option<RigidPose>,
    plane: Tiles,
    /// In order.
    tiles: Vec<SavedTile>,
    links: Vec<HostLink>,
    areas: Vec<Area>,
}

#[derive(Default)]
pub(super) struct SavedTile {
    pub coord: Coord,
    pub ground: Ground,
    pub links: Arc<[Link]>,
    pub is_unlinked: bool,
}

stored!(Saved = Saved::default(); {
    desc: Checked(|desc: &NavmeshDesc| desc.checked().map(drop)), walker: Checked(Walker::check), home: Maybe(Nested), plane: Nested,
    tiles: List(Nested), links: List(Nested), areas: List(Nested),
});
stored!(Walker = Walker::default(); { desc: Nested, shape: Maybe(Parts), up: Real::Axis, gravity: SPEED, moves: Checked(MovesDesc::check) });
stored!(Tiles = Tiles::NONE; { first: AnyTile, last: AnyTile });
stored!(SavedTile = SavedTile::default(); { coord: AnyTile, ground: Nested, links: List(Nested), is_unlinked: Flag });
stored!(Ground = Ground::default(); {
    source: WHOLE, base: Height, cell_height: LENGTH, outlines: List(Nested), reliefs: List(Nested),
});
stored!(Outline = Outline::default(); { corners: List(Pair(WHOLE, WHOLE)), relief: WHOLE, area: WHOLE });
stored!(Relief = Relief::default(); { origin: Pair(WHOLE, WHOLE), columns: WHOLE, heights: List(WHOLE) });
stored!(HostLink = HostLink::default(); { link: Nested, is_both_ways: Flag, is_disabled: Flag });
stored!(Area = Area::default(); {
    key: WHOLE, centre: Place, rotation: Real::Unit, half: LENGTH, cost: Real::Within(1e6), is_closed: Flag,
});

/// One double, stored as a place.
#[derive(Clone, Copy)]
struct Height;

impl Form<f64> for Height {
    fn write(self, height: &f64, out: &mut Writer) {
        Place.write(&DVec3::new(0.0, *height, 0.0), out);
    }

    fn read(self, input: &mut Reader) -> Read<f64> {
        Place.read(input).map(|place: DVec3| place.y)
    }

    fn is_implied(self, _: &f64, _: &f64, _: &Writer) -> bool {
        false
    }
}

impl Walker {
    fn check(&self) -> Result<()> {
        self.desc.check()?;
        check::between("up's length", self.up.length(), 0.99, 1.01).map(drop)
    }
}

impl Saved {
    /// All that the mesh relies on and that no one field shows.
    fn check(&self, settings: &Settings) -> Read<()> {
        sure(self.tiles.is_sorted_by(|a, b| a.coord < b.coord), "their tiles are not in order")?;
        sure(self.links.iter().all(|host| host.link.key != 0), "a link has no key")?;
        sure(self.areas.iter().all(|area| area.key != 0 && area.cost >= 0.0), "an area has no key, or a cost below 0")?;
        check_tiles(self.tiles.len() as u64)?;
        self.tiles.iter().enumerate().try_for_each(|(index, tile)| {
            check_ground(tile, settings).map_err(|fault| fault.within(format_args!("tiles[{index}]")))
        })
    }
}

fn sure(is_so: bool, what: &str) -> Read<()> {
    if is_so { Ok(()) } else { Err(Fault::new(what)) }
}

pub(super) fn check_ground(SavedTile { coord, ground, links, .. }: &SavedTile, settings: &Settings) -> Read<()> {
    let farthest = (4.0 * LIMITS.coordinate / settings.tile_size()).min((1 << 30) as f64) as u32;
    let is_whole = |Relief { columns, heights, .. }: &Relief| {
        let columns = usize::from(*columns);
        heights.len() == 1 || columns > 1 && heights.len() >= 2 * columns && heights.len() % columns == 0
    };
    let is_sound = |outline: &Outline| {
        let is_inside = outline.corners.iter().all(|&(x, z)| u32::from(x.max(z)) <= settings.desc.tile_cells);
        is_inside
            && outline.doubled_area() > 0
            && outline.is_convex()
            && usize::from(outline.relief) < ground.reliefs.len()
    };
    sure(coord.iter().all(|at| at.unsigned_abs() <= farthest), "it is outside the world")?;
    sure(ground.reliefs.iter().all(is_whole), "a grid of heights is not whole")?;
    sure((1..u16::MAX.into()).contains(&ground.outlines.len()), "it has no polygons, or too many")?;
    sure(ground.outlines.iter().all(is_sound), "a polygon is not convex, or lies outside it")?;
    sure(links.iter().all(|link| link.key == 0), "a link that was found has a key")
}

impl Baker {
    pub(super) fn saved_tile(&self, coord: Coord) -> Option<SavedTile> {
        let (tile, is_unlinked) = (self.mesh.tile(coord)?, self.backlog.unlinked.contains(&coord));
        Some(SavedTile { coord, ground: (*tile.ground).clone(), links: tile.links.clone(), is_unlinked })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (mesh, settings) = (&self.mesh, &self.mesh.settings);
        room::ask("saving the navigation mesh", mesh.polygons as usize + mesh.tile_count(), 1024)?;
        let saved = Saved {
            desc: settings.desc,
            walker: settings.walker.clone(),
            home: (settings.desc.platform.id != 0).then_some(settings.home),
            plane: self.backlog.plane,
            tiles: mesh.coords().into_iter().filter_map(|coord| self.saved_tile(coord)).collect(),
            links: mesh.host_links.values().copied().collect(),
            areas: mesh.areas.values().copied().collect(),
        };
        let mut bytes = Vec::new();
        FORMAT.seal(&mut bytes, &|key| Name { kind: Kind::Collider, key }, |out| saved.write(out))?;
        Ok(bytes)
    }

    /// `platform` must be null, or a collider of the world.
    pub fn from_bytes(bytes: &[u8], platform: Collider) -> Result<Self> {
        let mut input = Reader::new(FORMAT.open(bytes)?, &|_| Err(0));
        let saved = Saved::read(&mut input).and_then(|saved| input.finish().map(|()| saved));
        let saved = saved.map_err(|fault| FORMAT.refuse(fault))?;
        if saved.home.is_some() != (platform.id != 0) {
            let (given, allowed) = if platform.id == 0 {
                ("null", "the collider that the saved mesh goes with")
            } else {
                ("a collider", "null, since the saved mesh goes with none")
            };
            return Err(check::invalid("platform", format_args!("{given}"), allowed));
        }
        let settings =
            Settings::new(NavmeshDesc { platform, ..saved.desc }, saved.walker.clone(), saved.home.unwrap_or_default());
        saved.check(&settings).map_err(|fault| FORMAT.refuse(fault))?;
        room::ask(
            "the navigation mesh",
            saved.tiles.iter().map(|tile| 1 + tile.ground.outlines.len() + tile.links.len()).sum(),
            1024,
        )?;

        let mut baker = Self::with_settings(settings);
        let (mesh, backlog) = (&mut baker.mesh, Arc::make_mut(&mut baker.backlog));
        saved.links.into_iter().for_each(|host| mesh.set_host_link(host.link.key, Some(host)));
        saved.areas.into_iter().for_each(|area| _ = mesh.set_area(area.key, Some(area)));
        for SavedTile { coord, ground, links, is_unlinked } in saved.tiles {
            let mut tile = Tile::new(Arc::new(ground));
            tile.links = links;
            mesh.put(coord, Some(tile));
            backlog.unbaked.insert(coord);
            backlog.unlinked.extend(is_unlinked.then_some(coord));
        }
        (backlog.plane, backlog.has_been_whole) = (saved.plane, mesh.tile_count() > 0);
        mesh.join_round(Tiles::ALL);
        Ok(baker)
    }
}
