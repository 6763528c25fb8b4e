//! Collision exceptions. In Godot one body's exception holds for both, so the core gets it in both directions.

use crate::convert::{object, user_data};
use foothold::{Character, Collider, World};
use godot::classes::{Engine, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// What a node is in the core.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Collider(Collider),
    Character(Character),
}

/// Nodes are named by their instance ids.
#[derive(Clone, Default)]
pub struct Exceptions {
    /// Each node's exceptions, with the other body's RID.
    lists: FxHashMap<u64, Vec<(u64, Rid)>>,
    involved: FxHashSet<u64>,
    applied: FxHashSet<(Character, Part)>,
    is_dirty: bool,
}

impl Exceptions {
    /// Returns false if `body` has an exception that cannot be read, as Godot lists only nodes. If it `may_be_borne`,
    /// it also has one with each FootholdCharacter3D above it.
    pub fn read(&mut self, engine: &mut Engine, (holder, body): (u64, &PhysicsBody3D), may_be_borne: bool) -> bool {
        // Godot keeps an exception after the other body is freed, and then logs an error whenever it lists them.
        for &(other, rid) in self.lists.get(&holder).into_iter().flatten() {
            if rid.is_valid() && object(other).is_none() {
                PhysicsServer3D::singleton().body_remove_collision_exception(body.get_rid(), rid);
            }
        }
        // The RID of a body that was freed before it was ever listed is unknown, so that error can only be muted.
        let was_printing = engine.is_printing_error_messages();
        engine.set_print_error_messages(false);
        let listed = body.get_collision_exceptions().upcast_any_array();
        engine.set_print_error_messages(was_printing);

        let count = listed.len();
        let nodes = (0..count).filter_map(|index| listed.at(index).try_to::<Gd<PhysicsBody3D>>().ok());
        let mut others: Vec<_> = nodes.map(|other| (user_data(other.instance_id()), other.get_rid())).collect();
        let is_complete = others.len() == count;
        if may_be_borne {
            others.extend(bearers(body));
        }
        self.set(holder, others);
        is_complete
    }

    /// For CSG and GridMaps, which have no exceptions of their own.
    pub fn read_bearers(&mut self, holder: u64) {
        let node = object(holder).and_then(|node| node.try_cast::<Node3D>().ok());
        if let Some(node) = node.filter(|node| node.is_class("CSGShape3D") || node.is_class("GridMap")) {
            self.set(holder, bearers(&node).collect());
        }
    }

    pub fn set(&mut self, holder: u64, others: Vec<(u64, Rid)>) {
        if self.lists.get(&holder).map_or(&[][..], Vec::as_slice) != others {
            self.is_dirty = true;
            if others.is_empty() {
                self.lists.remove(&holder);
            } else {
                self.lists.insert(holder, others);
            }
        }
    }

    /// Call it when `node` has a new collider or character, to which its exceptions must be applied.
    pub fn invalidate_for(&mut self, node: u64) {
        self.is_dirty |= self.involved.contains(&node);
    }

    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    /// Brings the core up to date, given every part in it.
    pub fn apply(&mut self, world: &mut World, parts: impl Iterator<Item = (u64, Part)>) {
        let pairs =
            || self.lists.iter().flat_map(|(&holder, others)| others.iter().map(move |other| (holder, other.0)));
        self.involved = pairs().flat_map(<[u64; 2]>::from).collect();
        let mut parts_of = FxHashMap::<u64, Vec<Part>>::default();
        for (node, part) in parts.filter(|(node, _)| self.involved.contains(node)) {
            parts_of.entry(node).or_default().push(part);
        }
        let mut wanted = FxHashSet::default();
        for (mover, obstacle) in pairs().flat_map(|(a, b)| [(a, b), (b, a)]).filter(|(a, b)| a != b) {
            if let (Some([Part::Character(character)]), Some(parts)) =
                (parts_of.get(&mover).map(Vec::as_slice), parts_of.get(&obstacle))
            {
                wanted.extend(parts.iter().map(|&part| (*character, part)));
            }
        }
        for pair @ &(character, part) in wanted.symmetric_difference(&self.applied) {
            // This fails only when one of the two has been destroyed, and the exception with it.
            let _ = match part {
                Part::Collider(collider) => world.ignore_collider(character, collider, wanted.contains(pair)),
                Part::Character(other) => world.ignore_character(character, other, wanted.contains(pair)),
            };
        }
        (self.applied, self.is_dirty) = (wanted, false);
    }
}

/// The FootholdCharacter3Ds whose transforms `node` follows. One that it pushed would take it along, for ever.
fn bearers(node: &Node3D) -> impl Iterator<Item = (u64, Rid)> {
    let class = GString::from("FootholdCharacter3D");
    let parents = std::iter::successors(node.get_parent_node_3d(), |parent| parent.get_parent_node_3d());
    parents.filter(move |parent| parent.is_class(&class)).map(|parent| (user_data(parent.instance_id()), Rid::Invalid))
}
