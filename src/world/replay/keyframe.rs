//! A keyframe: the calls that make an empty world into this one.

use super::arguments::{Baked, Out};
use super::calls;
use crate::geometry::Shape;
use crate::nav::SurfaceGraph;
use crate::nav::mesh::Baker;
use crate::record::*;
use crate::scene::stale_id;
use crate::world::World;
use crate::world::replay::recorded;

pub(super) fn write(out: &mut Out, hash: u64) -> Result<()> {
    let (world, mut bytes) = (out.world, Vec::new());
    let shapes: Vec<Shape> = world.save_level_apart(&mut bytes)?;
    calls::load_level_with(out, &bytes[..], &shapes[..]);
    world.graphs.roster.ids().for_each(|id| write_graph(out, Graph { id }));
    world.navmeshes.roster.ids().for_each(|id| write_navmesh(out, Navmesh { id }));
    world.try_save_characters(&mut bytes)?;
    calls::resume_characters(out, &bytes[..], &world.scene.colliders.is_posing());
    for (character, _) in world.callbacks.values().filter(|(character, _)| world.slot(*character).is_ok()) {
        calls::set_velocity_callback(out, character, &true);
    }
    calls::check(out, &hash);
    Ok(())
}

/// Only its settings. What its searches find is recorded with each call.
pub(super) fn write_graph(out: &mut Out, graph: Graph) {
    if let Ok(desc) = out.world.graph_desc(graph) {
        calls::put_graph(out, &out.world.graphs.key_of(graph), &desc);
    }
}

pub(super) fn write_navmesh(out: &mut Out, navmesh: Navmesh) {
    if let Ok(NavmeshDesc { platform, .. }) = out.world.navmesh_desc(navmesh) {
        let key = out.world.navmeshes.key_of(navmesh.id);
        calls::put_navmesh(out, &key, &Baked(navmesh), &Some(platform).filter(|platform| platform.id != 0));
        write_baked(out, navmesh, &[]);
    }
}

/// `tiles` are those that have changed.
pub(super) fn write_baked(out: &mut Out, navmesh: Navmesh, tiles: &[u8]) {
    let world = out.world;
    if let Some(baker) = world.navmeshes.find(navmesh.id) {
        let mut moving: Vec<Collider> = baker.left_out().iter().map(|id| Collider { id }).collect();
        moving.retain(|&collider| world.collider_slot(collider).is_ok());
        moving.sort_unstable_by_key(|collider| world.scene.name_of(collider.id));
        calls::take_baked(out, &navmesh, tiles, &baker.is_new(), &moving[..]);
    }
}

/// What only a replay does to a world.
impl World {
    /// Loading characters is news to their riders, and ends the round of posing. In a keyframe nothing has happened.
    pub(super) fn resume_characters(&mut self, bytes: &[u8], is_posing: bool) -> Result<()> {
        let round = self.scene.colliders.round();
        self.load_characters(bytes)?;
        self.scene.colliders.resume_round(round, is_posing);
        self.scene.proxies.mark_outdated();
        Ok(())
    }

    pub(super) fn put_graph(&mut self, key: u64, desc: &GraphDesc) -> Result<Graph> {
        self.graphs.add(key, SurfaceGraph::new(desc.checked()?, glam::Vec3::Y))
    }

    /// A null platform is one that has been destroyed.
    pub(super) fn put_navmesh(&mut self, key: u64, bytes: &[u8], platform: Option<Collider>) -> Result<Navmesh> {
        let id = platform.map_or(0, |platform| if platform.id == 0 { stale_id(false) } else { platform.id });
        self.navmeshes.add(key, Baker::from_bytes(bytes, Collider { id })?)
    }

    pub(super) fn take_baked(
        &mut self,
        navmesh: Navmesh,
        tiles: &[u8],
        is_new: bool,
        moving: &[Collider],
    ) -> Result<()> {
        recorded!(self.take_baked(navmesh, tiles, is_new, moving));
        self.navmeshes.get_mut(navmesh)?.0.take_baked(
            tiles,
            is_new,
            moving.iter().map(|collider| collider.id).collect(),
        )
    }
}
