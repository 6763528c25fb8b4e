//! What baking has changed in a mesh, so that a recording can change another alike without baking.

use super::baker::Baker;
use super::bytes::{SavedTile, check_ground};
use super::navmesh::Navmesh;
use crate::record::*;
use crate::scene::Ignored;
use crate::stored::*;
use std::collections::BTreeSet;
use std::sync::Arc;

/// At least what a polygon takes, with its edges and heights.
const BYTES_IN_POLYGON: usize = 512;

/// All that the walkers on a mesh can tell of it.
pub(crate) struct Served {
    mesh: Navmesh,
    is_new: bool,
    left_out: Ignored,
}

impl Baker {
    pub fn bytes_in_memory(&self) -> usize {
        (1 + self.mesh.polygons as usize) * BYTES_IN_POLYGON
    }

    pub fn served(&self) -> Served {
        Served { mesh: self.mesh.clone(), is_new: self.is_new(), left_out: self.left_out().clone() }
    }

    /// The tiles that have changed, of which one with no polygons has gone. `None` if walkers can tell no change at all.
    pub fn baked_since(&self, old: &Served) -> Option<Result<Vec<u8>>> {
        if self.mesh.digest == old.mesh.digest {
            let is_same = self.is_new() == old.is_new && self.left_out().iter().eq(old.left_out.iter());
            return (!is_same).then(|| Ok(Vec::new()));
        }
        let coords: BTreeSet<_> = [&self.mesh, &old.mesh].into_iter().flat_map(Navmesh::coords).collect();
        let digest = |mesh: &Navmesh, coord| mesh.tile(coord).map(|tile| tile.digest);
        let changed = coords.into_iter().filter(|&coord| digest(&self.mesh, coord) != digest(&old.mesh, coord));
        let tiles: Vec<SavedTile> = changed
            .map(|coord| self.saved_tile(coord).unwrap_or(SavedTile { coord, ..SavedTile::default() }))
            .collect();
        let mut bytes = Vec::new();
        let mut out = Writer::nameless(&mut bytes);
        List(Nested).write(&tiles, &mut out);
        Some(out.finish().map(|()| bytes))
    }

    /// `tiles` are from [`Self::baked_since`].
    pub fn take_baked(&mut self, tiles: &[u8], is_new: bool, left_out: Ignored) -> Result<()> {
        let read = || {
            let tiles: Vec<SavedTile> = List(Nested).read(&mut Reader::nameless(tiles))?;
            let mut present = tiles.iter().filter(|tile| !tile.ground.outlines.is_empty());
            present.try_for_each(|tile| check_ground(tile, &self.mesh.settings)).map(|()| tiles)
        };
        let tiles =
            if tiles.is_empty() { Vec::new() } else { read().map_err(|fault| Format::NAVMESH.refuse(fault))? };
        let mut links = Vec::new();
        for tile in tiles {
            let source = |ground: &super::ground::Ground| (!ground.outlines.is_empty()).then_some(ground.source);
            if self.mesh.tile(tile.coord).and_then(|old| source(&old.ground)) != source(&tile.ground) {
                self.mesh.set_ground(tile.coord, Arc::new(tile.ground));
            }
            links.push((tile.coord, tile.links));
        }
        links.iter().for_each(|(coord, links)| self.mesh.set_links(*coord, links));
        self.set_progress(is_new, left_out);
        Ok(())
    }
}
