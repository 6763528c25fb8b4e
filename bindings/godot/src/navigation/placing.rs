//! Gives a mesh the scene's links and areas.

use super::marks::{GROUP, MarkNode, NAME_BITS};
use crate::convert::{describe, point, vector};
use crate::space::{Mark, MeshRecord, Space};
use foothold::{Error, Navmesh, Position, Quat, Result, World};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

/// Metres by which a box or a link may shift unnoticed. On a platform that moves, rounding alone shifts them.
pub const UNNOTICED: f32 = 2e-3;

/// The body that a mesh goes with: the nearest above it that can carry characters.
pub fn platform_of(node: &Gd<Node3D>) -> Option<Gd<PhysicsBody3D>> {
    let mut ancestors = std::iter::successors(node.get_parent_node_3d(), |node| node.get_parent_node_3d());
    ancestors.find(|node| node.is_class("AnimatableBody3D") || node.is_class("RigidBody3D"))?.try_cast().ok()
}

/// Brings the links and areas of `owner`'s mesh up to date. One that is refused keeps no other out.
pub fn place_marks(space: &mut Space, owner: &Gd<Node3D>, layers: u32) -> Result<()> {
    let (platform, scene) = (platform_of(owner), owner.get_world_3d());
    let meshes = space.navmeshes.nodes.iter().filter(|node| node.is_instance_valid());
    let platforms: Vec<_> = meshes.filter_map(|node| platform_of(node)).chain(platform.clone()).collect();
    let record = space.navmeshes.records.get_mut(&owner.instance_id()).expect("it is open");
    // The core has the platform where the physics server does, which may be a frame from where its node is.
    let to_platform = platform.as_ref().map_or(Transform3D::IDENTITY, |it| it.get_global_transform().affine_inverse());
    let to_core = space.mirror.transform_of(record.platform).unwrap_or_default();

    let (mut gone, mut outcome) = (std::mem::take(&mut record.marks), Ok(()));
    let mut changed = Vec::new();
    for node in owner.get_tree().get_nodes_in_group(GROUP).iter_shared() {
        let Ok(node) = node.cast::<Node3D>().try_dynify::<dyn MarkNode>() else { continue };
        let mut ancestors = std::iter::successors(node.get_parent_node_3d(), |node| node.get_parent_node_3d());
        let rides = ancestors.find_map(|above| platforms.iter().find(|it| it.instance_id() == above.instance_id()));
        let frame = to_platform * node.get_global_transform();
        let (mark, own_layers) = node.dyn_bind().mark(frame);
        if own_layers & layers == 0 || rides != platform.as_ref() || node.get_world_3d() != scene {
            continue;
        }
        match gone.remove(&node.instance_id()) {
            Some((key, old)) if is_alike(old, mark) => _ = record.marks.insert(node.instance_id(), (key, old)),
            Some((key, old)) if key_of(old) == key_of(mark) => {
                record.marks.insert(node.instance_id(), (key, old));
                changed.push((node, frame));
            }
            old => {
                gone.extend(old.map(|old| (node.instance_id(), old)));
                changed.push((node, frame));
            }
        }
    }
    let mut gone: Vec<_> = gone.into_values().collect();
    gone.sort_unstable_by_key(|&(key, _)| key);
    for (key, mark) in gone {
        match mark {
            Mark::Link(_) => space.world.remove_navmesh_link(record.mesh, key)?,
            Mark::Area(_) => space.world.remove_navmesh_area(record.mesh, key)?,
        }
    }
    for (node, frame) in changed {
        let [mark, placed] = [frame, to_core * frame].map(|frame| node.dyn_bind().mark(frame).0);
        let known = record.marks.get(&node.instance_id()).map(|&(key, _)| key);
        let key = known.unwrap_or_else(|| new_key(record, key_of(mark), &owner.get_path_to(&*node)));
        match set(&mut space.world, record.mesh, key, placed) {
            Ok(()) => _ = record.marks.insert(node.instance_id(), (key, mark)),
            Err(error) => {
                outcome = Err(Error::InvalidArgument(format!("{}: {error}", describe(&node.into_gd().upcast()))));
            }
        }
    }
    outcome
}

/// Removes the links and areas that were loaded with a mesh, and have no node.
pub fn remove_strays(space: &mut Space, owner: InstanceId) -> Result<()> {
    let (record, world) = (&space.navmeshes.records[&owner], &mut space.world);
    let is_stray = |key: &u32| *key != 0 && record.node_of(*key).is_none();
    let links: Vec<_> = world.navmesh_links(record.mesh)?.map(|link| link.key).filter(is_stray).collect();
    let areas: Vec<_> = world.navmesh_areas(record.mesh)?.map(|area| area.key).filter(is_stray).collect();
    links.into_iter().try_for_each(|key| world.remove_navmesh_link(record.mesh, key))?;
    areas.into_iter().try_for_each(|key| world.remove_navmesh_area(record.mesh, key))
}

/// It comes from the path between the two nodes, so it is the same in the editor, in play and on other machines.
fn new_key(record: &MeshRecord, priority: u32, path: &NodePath) -> u32 {
    let name = xxh3_64(path.to_string().as_bytes()) as u32;
    let keys = (0..).map(|offset| priority | name.wrapping_add(offset) & ((1 << NAME_BITS) - 1));
    let mut free = keys.filter(|&key| key != 0 && record.marks.values().all(|&(taken, _)| taken != key));
    free.next().expect("there are more keys than nodes")
}

fn key_of(mark: Mark) -> u32 {
    match mark {
        Mark::Link(link) => link.key,
        Mark::Area(area) => area.key,
    }
}

fn set(world: &mut World, mesh: Navmesh, key: u32, mut mark: Mark) -> Result<()> {
    match &mut mark {
        Mark::Link(link) => {
            link.key = key;
            world.set_navmesh_link(mesh, link)
        }
        Mark::Area(area) => {
            area.key = key;
            world.set_navmesh_area(mesh, area)
        }
    }
}

fn is_alike(old: Mark, new: Mark) -> bool {
    let is_near = |a: Position, b: Position| point(a).distance_to(point(b)) < UNNOTICED;
    let turn = |q: Quat| Vector4::new(q.x, q.y, q.z, q.w);
    match (old, new) {
        (Mark::Link(a), Mark::Link(b)) => {
            is_near(a.start, b.start) && is_near(a.end, b.end) && (a.kind, a.flags, a.cost) == (b.kind, b.flags, b.cost)
        }
        (Mark::Area(a), Mark::Area(b)) => {
            let (half, turned) = (vector(a.half_extents), (turn(a.rotation) - turn(b.rotation)).length());
            is_near(a.position, b.position)
                && half.distance_to(vector(b.half_extents)) + 2.0 * turned * half.length() < UNNOTICED
                && (a.key, a.flags, a.cost) == (b.key, b.flags, b.cost)
        }
        _ => false,
    }
}
