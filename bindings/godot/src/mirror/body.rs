//! One Godot body, and the colliders of those of its shapes that are near a character.

use super::place::place;
use super::rigid::Rigid;
use super::source::{Reading, Source};
use crate::convert::{vec3, vector};
use foothold::{Collider, ColliderDesc, POSE_TELEPORT, Pose, Result, World};
use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::BodyMode;
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// A body that goes further than this in a frame was put there, and sweeps no one along the way.
const TELEPORT_METRES: f32 = 2.0;
const MOST_WATCHED_SHAPES: i32 = 4;

#[derive(Clone)]
pub struct MirroredBody {
    pub source: Source,
    pub reading: Reading,
    /// `COLLIDER_` bits that all its shapes have.
    pub flags: u32,
    pub first_key: u64,
    /// By shape index.
    pub slots: FxHashMap<i32, Slot>,
    /// The pass in which its flags and exceptions were last read.
    pub inspected: u64,
    pub is_moving: bool,
    pub is_watched: bool,
    pub is_steppable: bool,
    /// While the engine simulates it.
    pub rigid: Option<Rigid>,
}

#[derive(Clone)]
pub struct Slot {
    /// None if the shape is empty or cannot be mirrored.
    pub collider: Option<Collider>,
    pub key: u64,
    pub shape: Rid,
    pub version: u64,
    /// The core shape's place in the body.
    pub local: Transform3D,
    pub flags: u32,
    pub inspected: u64,
    /// The last frame for which someone has asked for it.
    pub wanted_until: u64,
}

impl MirroredBody {
    pub fn new(source: Source, reading: Reading, first_key: u64) -> Self {
        let slots = FxHashMap::default();
        Self {
            source,
            reading,
            flags: 0,
            first_key,
            slots,
            inspected: u64::MAX,
            is_moving: false,
            is_watched: false,
            is_steppable: false,
            rigid: None,
        }
    }

    /// Also returns false if the shape is skewed.
    pub fn desc(&self, slot: &Slot) -> (ColliderDesc, bool) {
        let Reading { transform: body, surface_velocity, surface_spin, layers, .. } = self.reading;
        let transform = body * slot.local;
        let mut desc = ColliderDesc::default();
        let is_square = place(&mut desc, transform);
        desc.key = slot.key;
        desc.flags = self.flags | slot.flags;
        desc.layers = layers.into();
        desc.user_data = self.source.owner_id;
        // The core turns a conveyor round the shape's origin, and Godot round the body's.
        desc.surface_velocity = vec3(surface_velocity + surface_spin.cross(transform.origin - body.origin));
        desc.surface_angular_velocity = vec3(surface_spin);
        (desc, is_square)
    }

    /// Takes its colliders to where it now is, `dt` after the last reading.
    pub fn follow(&mut self, world: &mut World, server: &mut PhysicsServer3D, reading: Reading, dt: f32) -> Result<()> {
        let before = std::mem::replace(&mut self.reading, reading);
        // A body that stops is posed once more, which takes its velocity to zero.
        let was_moving = std::mem::replace(&mut self.is_moving, reading.transform != before.transform);
        // Moving a static body carries no one in Godot either.
        let is_teleport = reading.mode == BodyMode::STATIC
            || reading.transform.origin.distance_to(before.transform.origin) > TELEPORT_METRES;
        if !self.is_simulated() {
            Rigid::release(&mut self.rigid, world);
        } else if let (Some(rigid), Some(state)) = (&self.rigid, server.body_get_direct_state(self.source.rid)) {
            rigid.follow(world, &state, is_teleport, dt)?;
        }
        if before == reading && !was_moving {
            return Ok(());
        }
        for slot in self.slots.values() {
            let Some(collider) = slot.collider else { continue };
            let (desc, _) = self.desc(slot);
            if self.rigid.is_none() && (self.is_moving || was_moving) {
                let mut pose = Pose::new(desc.position, desc.rotation);
                pose.flags = if is_teleport && self.is_moving { POSE_TELEPORT } else { 0 };
                world.set_pose(collider, &pose, dt)?;
            }
            update_settings(world, collider, desc)?;
        }
        Ok(())
    }

    pub fn can_be_watched(&self) -> bool {
        self.reading.shape_count <= MOST_WATCHED_SHAPES && self.source.tells_what_is_enabled(self.reading.shape_count)
    }

    pub fn is_at_rest(&self) -> bool {
        self.reading.mode == BodyMode::STATIC && !self.is_moving
    }

    pub fn want_until(&mut self, frame: u64) {
        self.slots.values_mut().for_each(|slot| slot.wanted_until = frame);
    }

    fn is_simulated(&self) -> bool {
        matches!(self.reading.mode, BodyMode::RIGID | BodyMode::RIGID_LINEAR)
    }

    /// Makes its colliders one body in the core, if the engine simulates it.
    pub fn attach_rigid(&mut self, world: &mut World, server: &mut PhysicsServer3D) -> Result<()> {
        let rid = self.source.rid;
        let Some(state) = self.is_simulated().then(|| server.body_get_direct_state(rid)).flatten() else {
            return Ok(());
        };
        let mut parts: Vec<_> = self.slots.values().filter_map(|slot| Some((slot.key, slot.collider?))).collect();
        parts.sort_unstable_by_key(|(key, _)| *key);
        let Some(&(key, _)) = parts.first() else { return Ok(()) };
        let colliders = parts.into_iter().map(|(_, collider)| collider).collect();
        Rigid::attach(&mut self.rigid, world, &state, (rid, key, self.is_steppable), colliders)
    }

    /// Gives its colliders new `COLLIDER_` bits.
    pub fn set_flags(&mut self, world: &mut World, flags: u32) -> Result<()> {
        if std::mem::replace(&mut self.flags, flags) == flags {
            return Ok(());
        }
        let mut colliders = self.slots.values().filter_map(|slot| Some((slot.collider?, slot)));
        colliders.try_for_each(|(collider, slot)| update_settings(world, collider, self.desc(slot).0))
    }
}

/// Sets all of `desc` but the pose, since a pose that is set this way is a teleport.
fn update_settings(world: &mut World, collider: Collider, mut desc: ColliderDesc) -> Result<()> {
    let current = world.collider_desc(collider)?;
    (desc.position, desc.rotation) = (current.position, current.rotation);
    // Rounding alone changes the scale of a body that turns.
    if (vector(desc.scale) - vector(current.scale)).length() < 1e-5 * vector(current.scale).length() {
        desc.scale = current.scale;
    }
    if desc == current { Ok(()) } else { world.set_collider_desc(collider, &desc) }
}
