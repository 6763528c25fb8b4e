//! What an exported level leaves out: what goes about with characters, and what Godot has yet to build.

use super::Mirror;
use super::rigid::Rigid;
use crate::convert::{describe, user_data};
use foothold::{Result, Snapshot, World};
use godot::prelude::*;
use rustc_hash::FxHashMap;

impl Mirror {
    /// Runs `call` on `world` without the colliders that are no scenery, and then puts those back as they were.
    pub fn with_scenery_alone<T>(&self, world: &mut World, call: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
        let others: Vec<_> = self.records.bodies.values().filter(|body| !body.source.is_scenery(&self.tags)).collect();
        if others.is_empty() {
            return call(world);
        }
        let mut before = Snapshot::default();
        world.try_save(&mut before)?;
        let removal = others.into_iter().try_for_each(|body| {
            body.shapes.values().filter_map(|shape| shape.collider).try_for_each(|it| world.destroy_collider(it))?;
            Rigid::release(&mut body.rigid.clone(), world);
            Ok(())
        });
        let outcome = removal.and_then(|()| call(world));
        world.restore(&before).and(outcome)
    }

    /// Godot builds the collision of GridMaps and CSG in a deferred call, which cannot be brought forward.
    /// Call this when everything has been mirrored.
    pub(super) fn warn_of_unbuilt(&self) {
        let Some(root) = self.tree().and_then(|tree| tree.get_root()) else { return };
        let of_class = |class: &str| {
            let nodes = root.find_children_ex("*").type_(class).owned(false).done();
            let nodes: Vec<_> = nodes.iter_shared().map(Gd::cast::<Node3D>).collect();
            nodes.into_iter().filter(|node| {
                node.get_world_3d().is_some_and(|world| world.get_space() == self.space)
                    && node.get("collision_layer").booleanize()
            })
        };
        let mut built = FxHashMap::<u64, usize>::default();
        for body in self.records.bodies.values() {
            *built.entry(body.source.owner_id).or_default() += body.reading.shape_count as usize;
        }
        let grids = of_class("GridMap")
            .filter(|grid| built.get(&user_data(grid.instance_id())).copied().unwrap_or(0) != shapes_in_cells(grid));
        let solids = of_class("CSGShape3D").filter(|csg| {
            let ask = |method: &str| csg.clone().call(method, &[]).booleanize();
            ask("is_root_shape") && ask("is_using_collision") && !ask("get_meshes")
        });
        for node in grids.chain(solids) {
            godot_warn!(
                "Foothold: the level lacks the collision of {}, which Godot has not built yet. Wait for the next frame.",
                describe(&node.upcast())
            );
        }
    }
}

/// How many shapes a GridMap has once it is built.
fn shapes_in_cells(grid: &Gd<Node3D>) -> usize {
    let Ok(mut library) = grid.get("mesh_library").try_to::<Gd<Object>>() else { return 0 };
    let items = library.call("get_item_list", &[]).to::<PackedInt32Array>();
    let of_item = |item: &i32| {
        let item = [item.to_variant()];
        // Shapes alternate with their transforms, and may be null.
        let listed = library.call("get_item_shapes", &item).to::<VarArray>();
        let shapes = listed.iter_shared().step_by(2).filter(Variant::booleanize).count();
        shapes * grid.clone().call("get_used_cells_by_item", &item).to::<Array<Vector3i>>().len()
    };
    items.as_slice().iter().map(of_item).sum()
}
