//! Reads one body or area from the physics server.

use super::marking::{Marking, Tags};
use crate::convert::{describe, object};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    Area3D, CollisionObject3D, PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, StaticBody3D,
};
use godot::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

/// A body or an area in the server, with its node cast once to each class that is asked about.
#[derive(Clone)]
pub struct Source {
    pub rid: Rid,
    /// The instance id of its node, or zero.
    pub owner_id: u64,
    owner: Option<Gd<Object>>,
    node: Option<Gd<Node>>,
    conveyor: Option<Gd<StaticBody3D>>,
    body_node: Option<Gd<PhysicsBody3D>>,
    area: Option<Gd<Area3D>>,
    is_csg: bool,
    /// The editor takes no physics steps, so its server may not know where a kinematic body has been moved.
    is_in_editor: bool,
}

/// What is read of every mirrored body in every frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Reading {
    pub transform: Transform3D,
    pub layers: u32,
    /// The layers that an area detects.
    pub monitored: u32,
    pub shape_count: i32,
    pub mode: BodyMode,
    pub surface_velocity: Vector3,
    pub surface_spin: Vector3,
}

impl Source {
    pub fn new(rid: Rid, owner_id: u64) -> Self {
        let owner = object(owner_id);
        let node = owner.clone().and_then(|owner| owner.try_cast::<Node>().ok());
        let body_node = node.clone().and_then(|node| node.try_cast::<PhysicsBody3D>().ok());
        // A script can give a body in the server any node's id.
        let body_node = body_node.filter(|node| node.get_rid() == rid);
        let conveyor = body_node.clone().and_then(|node| node.try_cast().ok());
        let other = node.as_ref().filter(|_| body_node.is_none());
        let area = other.and_then(|node| node.clone().try_cast::<Area3D>().ok()).filter(|area| area.get_rid() == rid);
        let is_csg = other.is_some_and(|node| node.is_class("CSGShape3D"));
        let is_in_editor = node.as_ref().is_some_and(|node| node.is_part_of_edited_scene());
        Self { rid, owner_id, owner, node, conveyor, body_node, area, is_csg, is_in_editor }
    }

    pub fn is_area(&self) -> bool {
        self.area.is_some()
    }

    /// Whether a script made it in the server, and so can name it in a collision exception.
    pub fn is_server_body(&self) -> bool {
        let is_grid_map = || self.owner().is_some_and(|owner| owner.is_class("GridMap"));
        self.body_node.is_none() && !self.is_area() && !self.is_csg && !is_grid_map()
    }

    /// A CharacterBody3D, and whatever follows a character's transform, is not, unless it has been given a key.
    pub fn is_scenery(&self, tags: &Tags) -> bool {
        let node = self.owner().and_then(|owner| owner.clone().try_cast::<Node3D>().ok());
        let node = node.filter(|node| !node.has_meta(&tags.key));
        !std::iter::successors(node, |node| node.get_parent_node_3d())
            .any(|node| node.is_class("CharacterBody3D") || node.is_class("FootholdCharacter3D"))
    }

    pub fn body_node(&self) -> Option<&Gd<PhysicsBody3D>> {
        self.body_node.as_ref().filter(|node| node.is_instance_valid())
    }

    pub fn csg(&self) -> Option<&Gd<Object>> {
        self.owner().filter(|_| self.is_csg)
    }

    /// The server does not say whether a shape is disabled. A node does, of the shapes that it added itself,
    /// and CSG never disables one.
    pub fn reports_disabled_shapes(&self, shape_count: i32) -> bool {
        self.is_csg || self.body_node().is_some_and(|node| own_shape_count(node) == shape_count)
    }

    pub fn is_enabled(&self, index: i32) -> bool {
        let is_enabled = |node: &CollisionObject3D| !node.is_shape_owner_disabled(node.shape_find_owner(index));
        let area = self.area.as_ref().filter(|area| area.is_instance_valid());
        self.body_node().is_none_or(|node| is_enabled(node)) && area.is_none_or(|node| is_enabled(node))
    }

    pub fn owner(&self) -> Option<&Gd<Object>> {
        self.owner.as_ref().filter(|owner| owner.is_instance_valid())
    }

    pub fn name(&self) -> String {
        self.owner().map_or_else(|| format!("the physics server's body {}", self.rid), describe)
    }

    /// Gives nothing once it has left `space`, and for a soft body.
    pub fn read(&self, server: &mut PhysicsServer3D, space: Rid) -> Option<Reading> {
        let rid = self.rid;
        if let Some(area) = &self.area {
            self.owner()?;
            return (server.area_get_space(rid) == space).then(|| Reading {
                transform: server.area_get_transform(rid),
                layers: server.area_get_collision_layer(rid),
                monitored: if area.is_monitoring() { area.get_collision_mask() } else { 0 },
                shape_count: server.area_get_shape_count(rid),
                mode: BodyMode::STATIC,
                surface_velocity: Vector3::ZERO,
                surface_spin: Vector3::ZERO,
            });
        }
        // The only call that takes a freed RID without an error, so it comes first.
        let state = server.body_get_direct_state(rid).filter(|_| server.body_get_space(rid) == space)?;
        let mode = server.body_get_mode(rid);
        let (surface_velocity, surface_spin) = match &self.conveyor {
            Some(node) if node.is_instance_valid() => match node.get_constant_angular_velocity() {
                // Jolt turns a conveyor round its centre of mass, and Godot Physics round its origin.
                spin if spin != Vector3::ZERO && mode == BodyMode::STATIC => (surface_motion(&state).0, spin),
                spin => (node.get_constant_linear_velocity(), spin),
            },
            _ if mode == BodyMode::STATIC => surface_motion(&state),
            _ => (Vector3::ZERO, Vector3::ZERO),
        };
        let edited = self.is_in_editor.then(|| self.body_node()).flatten();
        Some(Reading {
            transform: edited.map_or_else(|| state.get_transform(), |node| node.get_global_transform()),
            layers: server.body_get_collision_layer(rid),
            monitored: 0,
            shape_count: server.body_get_shape_count(rid),
            mode,
            surface_velocity,
            surface_spin,
        })
    }

    pub fn shape(&self, server: &PhysicsServer3D, index: i32) -> (Rid, Transform3D) {
        if self.is_area() {
            (server.area_get_shape(self.rid, index), server.area_get_shape_transform(self.rid, index))
        } else {
            (server.body_get_shape(self.rid, index), server.body_get_shape_transform(self.rid, index))
        }
    }

    pub fn is_in_group(&self, group: &StringName) -> bool {
        self.node.as_ref().is_some_and(|node| node.is_instance_valid() && node.is_in_group(group))
    }

    pub fn marking(&self, tags: &Tags, warn: impl FnMut(String)) -> Marking {
        Marking::read(self.node.as_ref().filter(|node| node.is_instance_valid()), self.is_area(), tags, warn)
    }

    /// The key of its first shape. It does not depend on the order in which bodies are met, so ties fall alike
    /// wherever the same scene is played. `origin` is where its first shape is.
    pub fn first_key(&self, tags: &Tags, origin: Vector3) -> u64 {
        let Some(owner) = self.owner() else { return hash_of("", origin) };
        if owner.has_meta(&tags.key)
            && let Ok(key) = owner.get_meta(&tags.key).try_to::<i64>()
        {
            return key as u64;
        }
        // A GridMap or a terrain has many bodies under one name.
        let has_one_body = self.body_node.is_some() || self.is_area() || self.is_csg;
        hash_of(&describe(owner), if has_one_body { Vector3::ZERO } else { origin })
    }
}

/// How many shapes the node itself has given its body. A script may have added more through the server.
pub fn own_shape_count(node: &PhysicsBody3D) -> i32 {
    node.get_shape_owners().as_slice().iter().map(|&owner| node.shape_owner_get_shape_count(owner as u32)).sum()
}

fn hash_of(name: &str, origin: Vector3) -> u64 {
    let bytes: Vec<u8> = name.bytes().chain(origin.to_array().into_iter().flat_map(f32::to_le_bytes)).collect();
    xxh3_64(&bytes)
}

/// Jolt gives a static body's conveyor motion only as the velocity at a point.
pub fn surface_motion(state: &PhysicsDirectBodyState3D) -> (Vector3, Vector3) {
    let linear = state.get_velocity_at_local_position(Vector3::ZERO);
    let at_x = state.get_velocity_at_local_position(Vector3::RIGHT) - linear;
    let at_y = state.get_velocity_at_local_position(Vector3::UP) - linear;
    (linear, Vector3::new(at_y.z, -at_x.z, at_x.y))
}
