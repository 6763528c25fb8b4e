//! Mirrors whole bodies, near a character or not: all of them for an export, and solid terrain always.

use super::Mirror;
use super::overlap::{LARGEST, Overlap, Region};
use super::search::{Findings, Search};
use super::survey::overfull;
use crate::convert::user_data;
use foothold::{Error, Result, World};
use godot::classes::{CollisionObject3D, PhysicsBody3D, SceneTree};
use godot::prelude::*;

impl Mirror {
    /// Mirrors every body and area, and keeps them until the end of frame `until`.
    pub fn mirror_all(&mut self, world: &mut World, until: u64) -> Result<()> {
        self.find_ladders();
        let mut known: Vec<Rid> = self.characters.iter().copied().collect();
        for found in self.collision_nodes() {
            self.mirror_whole(world, &[found], true, until);
            known.push(found.body);
        }
        // GridMaps, CSG and the server's own bodies.
        let unreadable = || Error::InvalidArgument("the physics server can be read only in a physics frame".into());
        let mut search = Search::new(self.space).ok_or_else(unreadable)?;
        search.query.exclude(&known);
        let mut found = Findings::default();
        self.find(&mut search, &Region::whole_sphere(Vector3::ZERO, LARGEST, u32::MAX), &known, &mut found);
        if let Some(place) = found.overfull {
            return Err(Error::InvalidArgument(format!("the level cannot be read whole: {}", overfull(place))));
        }
        found
            .shapes
            .chunk_by(|a, b| a.body == b.body)
            .for_each(|shapes| self.mirror_whole(world, shapes, false, until));
        self.warn_of_unbuilt();
        Ok(())
    }

    /// The engine takes a height map as a surface, so no survey would find one from far beneath it.
    pub fn mirror_solids(&mut self, world: &mut World, until: u64) {
        let Some(tree) = self.tree().filter(|tree| tree.has_group(&self.tags.solid)) else { return };
        for found in self.in_space(&tree.get_nodes_in_group(&self.tags.solid)) {
            self.mirror_whole(world, &[found], true, until);
        }
    }

    /// Notes the CollisionShape3Ds that are ladders. Asking every mirrored shape would cost more, since they are few.
    pub(super) fn find_ladders(&mut self) {
        self.ladders.clear();
        let Some(tree) = self.tree().filter(|tree| tree.has_group(&self.tags.ladder)) else { return };
        for node in tree.get_nodes_in_group(&self.tags.ladder).iter_shared() {
            let Some(body) = node.get_parent().and_then(|it| it.try_cast::<PhysicsBody3D>().ok()) else { continue };
            let is_own = |owner: &u32| {
                body.shape_owner_get_owner(*owner).is_some_and(|it| it.instance_id() == node.instance_id())
            };
            for owner in body.get_shape_owners().as_slice().iter().map(|&owner| owner as u32).filter(is_own) {
                let shapes =
                    (0..body.shape_owner_get_shape_count(owner)).map(|it| body.shape_owner_get_shape_index(owner, it));
                self.ladders.extend(shapes.map(|index| (body.get_rid(), index)));
            }
        }
    }

    pub(super) fn tree(&self) -> Option<Gd<SceneTree>> {
        self.tree.clone().filter(Gd::is_instance_valid)
    }

    /// The bodies and areas in the tree that are in this space, in the tree's order.
    fn collision_nodes(&self) -> Vec<Overlap> {
        let Some(root) = self.tree().and_then(|tree| tree.get_root()) else { return Vec::new() };
        self.in_space(&root.find_children_ex("*").type_("CollisionObject3D").owned(false).done())
    }

    fn in_space(&self, nodes: &Array<Gd<Node>>) -> Vec<Overlap> {
        let in_space = |node: Gd<CollisionObject3D>| {
            let (body, owner_id) = (node.get_rid(), user_data(node.instance_id()));
            let is_body = node.try_cast::<PhysicsBody3D>().is_ok();
            let space = if is_body { self.server.body_get_space(body) } else { self.server.area_get_space(body) };
            (space == self.space && !self.characters.contains(&body)).then_some(Overlap { body, index: 0, owner_id })
        };
        nodes.iter_shared().filter_map(|node| in_space(node.try_cast().ok()?)).collect()
    }

    /// Mirrors the body to which `shapes` belong. With `may_have_more`, they may not be all of its enabled shapes.
    pub(super) fn mirror_whole(&mut self, world: &mut World, shapes: &[Overlap], may_have_more: bool, until: u64) {
        let Some(mut body) = self.records.bodies.remove(&shapes[0].body).or_else(|| self.start_mirroring(&shapes[0]))
        else {
            return;
        };
        self.inspect(world, &mut body);
        let count = body.reading.shape_count;
        let indices: Vec<i32> = if may_have_more || body.source.reports_disabled_shapes(count) {
            (0..count).filter(|&index| body.source.is_enabled(index)).collect()
        } else {
            shapes.iter().map(|shape| shape.index).collect()
        };
        indices.into_iter().for_each(|index| self.mirror_shape(world, &mut body, index, until));
        self.attach_rigid(world, &mut body);
        self.records.bodies.insert(body.source.rid, body);
    }
}
