//! Area3Ds, which the core has as triggers.
//!
//! In Godot an area detects the layers in its mask; in the core a character meets the triggers on its own mask. So a
//! trigger is on the layers that its area monitors, in the high 32 bits, and a character's mask has its own layers there.
//! A query goes by the area's layers, which are put in the low bits only for as long as it takes.
//! Water always has them, since a character swims in that on the layers of its mask.

use super::Mirror;
use super::overlap::Overlap;
use crate::convert::user_data;
use foothold::World;
use godot::classes::{Area3D, SceneTree};
use godot::prelude::*;
use rustc_hash::FxHashSet;
use std::cell::RefCell;
use std::rc::Rc;

/// The bits by which a trigger and a character on `layers` meet.
pub fn monitoring_bits(layers: u32) -> u64 {
    u64::from(layers) << u32::BITS
}

/// The layers on which the character with this mask is detected.
pub fn monitored_layers(mask: u64) -> u32 {
    (mask >> u32::BITS) as u32
}

/// The tree's areas. The engine's queries find an area only by its layers, and many are on none.
pub struct Areas {
    tree: Gd<SceneTree>,
    on_node_added: Callable,
    nodes: Rc<RefCell<FxHashSet<InstanceId>>>,
    /// The layers of those that monitor anything.
    layers: u32,
    /// The pass in which they were last read, and the frame until which those on no layer were kept.
    read: (u64, u64),
}

impl Areas {
    fn new(mut tree: Gd<SceneTree>) -> Option<Self> {
        let present = tree.get_root()?.find_children_ex("*").type_("Area3D").owned(false).done();
        let nodes: Rc<RefCell<FxHashSet<_>>> =
            Rc::new(RefCell::new(present.iter_shared().map(|node| node.instance_id()).collect()));
        let added = nodes.clone();
        let on_node_added = Callable::from_fn("foothold_note_area", move |node| {
            added.borrow_mut().extend(node[0].try_to::<Gd<Area3D>>().map(|area| area.instance_id()));
        });
        tree.connect("node_added", &on_node_added);
        Some(Self { tree, on_node_added, nodes, layers: 0, read: (u64::MAX, 0) })
    }
}

impl Drop for Areas {
    fn drop(&mut self) {
        if self.tree.is_instance_valid() {
            self.tree.disconnect("node_added", &self.on_node_added);
        }
    }
}

impl Mirror {
    /// Returns the layers on which a survey finds the monitoring areas, and mirrors those on none until frame `until`.
    pub(super) fn find_monitors(&mut self, world: &mut World, until: u64) -> u32 {
        let Some(mut areas) = self.areas.take().or_else(|| Areas::new(self.tree()?)) else { return 0 };
        if areas.read.0 != self.pass || areas.read.1 < until {
            let mut unlayered = Vec::new();
            (areas.read, areas.layers) = ((self.pass, until), 0);
            areas.nodes.borrow_mut().retain(|&id| {
                let Ok(area) = Gd::<Area3D>::try_from_instance_id(id) else { return false };
                if area.is_monitoring() {
                    let (body, layers) = (area.get_rid(), area.get_collision_layer());
                    areas.layers |= layers;
                    if layers == 0 && self.server.area_get_space(body) == self.space {
                        unlayered.push(Overlap { body, index: 0, owner_id: user_data(id) });
                    }
                }
                area.is_inside_tree()
            });
            unlayered.sort_unstable();
            unlayered.into_iter().for_each(|area| self.mirror_whole(world, &[area], true, until));
        }
        self.areas.insert(areas).layers
    }

    /// The areas that the last survey found.
    pub fn areas_found(&self) -> Vec<Rid> {
        let bodies = self.found.shapes.chunk_by(|a, b| a.body == b.body).map(|shapes| shapes[0].body);
        bodies.filter(|body| self.records.bodies.get(body).is_some_and(|body| body.source.is_area())).collect()
    }

    pub fn all_areas(&self) -> Vec<Rid> {
        self.records.bodies.values().filter(|body| body.source.is_area()).map(|body| body.source.rid).collect()
    }

    /// Runs `call` with the triggers of `areas` on those areas' own layers too.
    pub fn with_area_layers<T>(&self, world: &mut World, areas: &[Rid], call: impl FnOnce(&mut World) -> T) -> T {
        let show = |world: &mut World, is_shown: bool| {
            for area in areas.iter().filter_map(|area| self.records.bodies.get(area)) {
                let own = if is_shown { area.reading.layers.into() } else { 0 };
                area.set_layers(world, area.layers() | own).expect("a live collider takes any layers");
            }
        };
        show(world, true);
        let outcome = call(world);
        show(world, false);
        outcome
    }
}
