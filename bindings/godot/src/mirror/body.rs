//! One Godot body, and the colliders of those of its shapes that are near a character.

use super::areas::monitoring_bits;
use super::marking::Marking;
use super::rigid::Rigid;
use super::source::{Reading, Source};
use crate::convert::{vec3, vector};
use crate::transform::decompose;
use foothold::{Collider, ColliderDesc, POSE_TELEPORT, Pose, Result, World};
use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::BodyMode;
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// A body that ends a frame further than this both from where it was and from where it was heading was teleported, and
/// does not carry or push anyone on the way.
const TELEPORT_METRES: f32 = 2.0;
/// With more shapes than this, reading them all in every pass costs more than finding the near ones by survey.
const MOST_WATCHED_SHAPES: i32 = 4;
/// The share of its length by which a scale must change to count. Rounding alone changes that of a turning body.
const SAME_SCALE: f32 = 1e-5;

#[derive(Clone)]
pub struct MirroredBody {
    pub source: Source,
    pub reading: Reading,
    marking: Marking,
    /// The key of its first shape. The others count on from it.
    pub first_key: u64,
    /// By shape index.
    pub shapes: FxHashMap<i32, MirroredShape>,
    /// The pass in which its flags and exceptions were last read.
    pub inspected: u64,
    pub is_moving: bool,
    /// How far it went between the last two readings.
    step: Vector3,
    /// It is mirrored whole and polled, instead of being found by surveys.
    pub is_watched: bool,
    /// It could be watched, but only a navigation mesh has found it, so it is read less often.
    pub is_distant: bool,
    pub is_steppable: bool,
    /// Its height maps are solid underneath.
    pub is_solid: bool,
    /// Its rigid body in the core, while the engine simulates it.
    pub rigid: Option<Rigid>,
}

#[derive(Clone)]
pub struct MirroredShape {
    /// None if the shape is empty or cannot be mirrored.
    pub collider: Option<Collider>,
    pub key: u64,
    pub shape: Rid,
    /// Which build of `shape` the collider was made from.
    pub version: u64,
    /// It is a height map that is solid underneath.
    pub is_solid: bool,
    /// The transforms of Godot's shape and of the core's, in the body's space.
    pub transform: Transform3D,
    pub local: Transform3D,
    pub flags: u32,
    /// The axes along which it stays round, by taking the mean of their scales.
    pub round_axes: &'static [usize],
    /// The pass in which it was last compared with the server's shape.
    pub inspected: u64,
    /// The last frame for which a survey has asked to keep it.
    pub wanted_until: u64,
}

impl MirroredBody {
    pub fn new(source: Source, reading: Reading, first_key: u64, step: Vector3) -> Self {
        let shapes = FxHashMap::default();
        Self {
            source,
            reading,
            marking: Marking::PLAIN,
            first_key,
            shapes,
            inspected: u64::MAX,
            is_moving: false,
            step,
            is_watched: false,
            is_distant: false,
            is_steppable: false,
            is_solid: false,
            rigid: None,
        }
    }

    /// The collider's settings, and whether the shape's transform is free of skew.
    pub fn desc(&self, mirrored: &MirroredShape) -> (ColliderDesc, bool) {
        let Reading { transform: body, surface_velocity, surface_spin, .. } = self.reading;
        let transform = body * mirrored.local;
        let mut desc = ColliderDesc::default();
        let is_unskewed = decompose(&mut desc, transform);
        desc.scale = vec3(evened(vector(desc.scale), mirrored.round_axes));
        desc.key = mirrored.key;
        desc.flags = self.marking.flags | mirrored.flags;
        (desc.grip, desc.speed_scale) = (self.marking.grip, self.marking.speed_scale);
        desc.layers = self.layers();
        desc.user_data = self.source.owner_id;
        // The core turns a conveyor round the shape's origin, and Godot round the body's.
        desc.surface_velocity =
            vec3(self.marking.current + surface_velocity + surface_spin.cross(transform.origin - body.origin));
        desc.surface_angular_velocity = vec3(surface_spin);
        (desc, is_unskewed)
    }

    /// The layers of its colliders.
    pub fn layers(&self) -> u64 {
        let is_met = !self.source.is_area() || self.marking.is_water();
        monitoring_bits(self.reading.monitored) | if is_met { self.reading.layers.into() } else { 0 }
    }

    pub fn set_layers(&self, world: &mut World, layers: u64) -> Result<()> {
        self.shapes.values().filter_map(|mirrored| mirrored.collider).try_for_each(|collider| {
            let mut desc = world.collider_desc(collider)?;
            desc.layers = layers;
            world.set_collider_desc(collider, &desc)
        })
    }

    /// Moves and updates its colliders to match `reading`, which was made `dt` seconds after the last.
    pub fn follow(&mut self, world: &mut World, server: &mut PhysicsServer3D, reading: Reading, dt: f32) -> Result<()> {
        let before = std::mem::replace(&mut self.reading, reading);
        // A body that stops is posed once more, which takes its velocity to zero.
        let was_moving = std::mem::replace(&mut self.is_moving, reading.transform != before.transform);
        let step = reading.transform.origin - before.transform.origin;
        let surprise = step.length().min(step.distance_to(std::mem::replace(&mut self.step, step)));
        // Moving a static body carries no one in Godot either. Water takes its swimmers along.
        let is_teleport = reading.mode == BodyMode::STATIC && !self.marking.is_water() || surprise > TELEPORT_METRES;
        if !self.is_simulated() {
            Rigid::release(&mut self.rigid, world);
        } else if let (Some(rigid), Some(state)) = (&mut self.rigid, server.body_get_direct_state(self.source.rid)) {
            rigid.follow(world, &state, is_teleport, dt)?;
        }
        if before == reading && !was_moving {
            return Ok(());
        }
        for mirrored in self.shapes.values() {
            let Some(collider) = mirrored.collider else { continue };
            let (desc, _) = self.desc(mirrored);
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
        self.reading.shape_count <= MOST_WATCHED_SHAPES && self.source.reports_disabled_shapes(self.reading.shape_count)
    }

    /// Whether it has a shape at `index` that is not known to be disabled.
    pub fn has_shape(&self, server: &PhysicsServer3D, index: i32) -> bool {
        let count = server.body_get_shape_count(self.source.rid);
        index < count && (!self.source.reports_disabled_shapes(count) || self.source.is_enabled(index))
    }

    pub fn is_at_rest(&self) -> bool {
        self.reading.mode == BodyMode::STATIC && !self.is_moving
    }

    pub fn want_until(&mut self, frame: u64) {
        self.shapes.values_mut().for_each(|mirrored| mirrored.wanted_until = frame);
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
        let mut parts: Vec<_> =
            self.shapes.values().filter_map(|mirrored| Some((mirrored.key, mirrored.collider?))).collect();
        parts.sort_unstable_by_key(|(key, _)| *key);
        let Some(&(key, _)) = parts.first() else { return Ok(()) };
        let colliders = parts.into_iter().map(|(_, collider)| collider).collect();
        Rigid::attach(&mut self.rigid, world, &state, (rid, key, self.is_steppable), colliders)
    }

    pub fn set_marking(&mut self, world: &mut World, marking: Marking) -> Result<()> {
        if std::mem::replace(&mut self.marking, marking) == marking {
            return Ok(());
        }
        let mut colliders = self.shapes.values().filter_map(|mirrored| Some((mirrored.collider?, mirrored)));
        colliders.try_for_each(|(collider, mirrored)| update_settings(world, collider, self.desc(mirrored).0))
    }
}

/// Gives `axes` the mean of their scales. The core would take the largest.
fn evened(scale: Vector3, axes: &[usize]) -> Vector3 {
    let mut scale = scale.to_array();
    if axes.windows(2).any(|pair| scale[pair[0]].abs() != scale[pair[1]].abs()) {
        let mean = axes.iter().map(|&axis| scale[axis].abs()).sum::<f32>() / axes.len() as f32;
        axes.iter().for_each(|&axis| scale[axis] = mean.copysign(scale[axis]));
    }
    Vector3::from_array(scale)
}

/// Sets all of `desc` but the pose, since a pose that is set this way is a teleport.
fn update_settings(world: &mut World, collider: Collider, mut desc: ColliderDesc) -> Result<()> {
    let current = world.collider_desc(collider)?;
    (desc.position, desc.rotation) = (current.position, current.rotation);
    if (vector(desc.scale) - vector(current.scale)).length() < SAME_SCALE * vector(current.scale).length() {
        desc.scale = current.scale;
    }
    if desc == current { Ok(()) } else { world.set_collider_desc(collider, &desc) }
}
