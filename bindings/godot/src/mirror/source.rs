//! Reads one body or area from the physics server.

use crate::convert::{describe, flags, object};
use foothold::{COLLIDER_NEVER_GROUND, COLLIDER_NEVER_STEP, COLLIDER_ONE_WAY, COLLIDER_TRIGGER};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{Area3D, CollisionObject3D, PhysicsDirectBodyState3D, PhysicsServer3D, StaticBody3D};
use godot::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone)]
pub struct Source {
    pub rid: Rid,
    /// The instance id of its node, or zero.
    pub owner_id: u64,
    owner: Option<Gd<Object>>,
    conveyor: Option<Gd<StaticBody3D>>,
    is_area: bool,
}

/// What is read of every mirrored body in every frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Reading {
    pub transform: Transform3D,
    pub layers: u32,
    pub shape_count: i32,
    pub mode: BodyMode,
    pub surface_velocity: Vector3,
    pub surface_spin: Vector3,
}

/// The names of the groups and metadata with which a scene sets what Godot has no property for.
pub struct Marks {
    groups: [(StringName, u32); 3],
    key: StringName,
}

impl Default for Marks {
    fn default() -> Self {
        let groups = [
            ("foothold_never_floor", COLLIDER_NEVER_GROUND),
            ("foothold_never_step", COLLIDER_NEVER_STEP),
            ("foothold_one_way", COLLIDER_ONE_WAY),
        ];
        Self { groups: groups.map(|(name, flag)| (name.into(), flag)), key: "foothold_key".into() }
    }
}

impl Source {
    pub fn new(rid: Rid, owner_id: u64) -> Self {
        let owner = object(owner_id);
        let conveyor = owner.clone().and_then(|owner| owner.try_cast().ok());
        let is_area = owner.clone().is_some_and(|owner| owner.try_cast::<Area3D>().is_ok());
        Self { rid, owner_id, owner, conveyor, is_area }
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
        if self.is_area {
            self.owner()?;
            return (server.area_get_space(rid) == space).then(|| Reading {
                transform: server.area_get_transform(rid),
                layers: server.area_get_collision_layer(rid),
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
            Some(node) if node.is_instance_valid() => {
                (node.get_constant_linear_velocity(), node.get_constant_angular_velocity())
            }
            _ if mode == BodyMode::STATIC => surface_motion(&state),
            _ => (Vector3::ZERO, Vector3::ZERO),
        };
        Some(Reading {
            transform: state.get_transform(),
            layers: server.body_get_collision_layer(rid),
            shape_count: server.body_get_shape_count(rid),
            mode,
            surface_velocity,
            surface_spin,
        })
    }

    pub fn shape(&self, server: &PhysicsServer3D, index: i32) -> (Rid, Transform3D) {
        if self.is_area {
            (server.area_get_shape(self.rid, index), server.area_get_shape_transform(self.rid, index))
        } else {
            (server.body_get_shape(self.rid, index), server.body_get_shape_transform(self.rid, index))
        }
    }

    pub fn flags(&self, marks: &Marks) -> u32 {
        let node = self.owner().and_then(|owner| owner.clone().try_cast::<Node>().ok());
        let marked =
            marks.groups.each_ref().map(|(group, flag)| (node.as_ref().is_some_and(|n| n.is_in_group(group)), *flag));
        flags(marked) | flags([(self.is_area, COLLIDER_TRIGGER)])
    }

    /// The key of its first shape. It does not depend on the order in which bodies are met, so ties fall alike
    /// wherever the same scene is played.
    pub fn first_key(&self, marks: &Marks, origin: Vector3) -> u64 {
        let Some(owner) = self.owner() else { return hash_of("", origin) };
        if owner.has_meta(&marks.key)
            && let Ok(key) = owner.get_meta(&marks.key).try_to::<i64>()
        {
            return key as u64;
        }
        // A GridMap or a terrain has many bodies under one name.
        let has_one_body = owner.clone().try_cast::<CollisionObject3D>().is_ok();
        hash_of(&describe(owner), if has_one_body { Vector3::ZERO } else { origin })
    }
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
