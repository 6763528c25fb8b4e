//! Between Godot's types and the core's. No axis changes: the core assumes no handedness.

use foothold::{HIT_CEILING, HIT_GROUND, HIT_OVERLAP, HIT_WALL, Hit, NO_TRIANGLE, Position, Vec3};
use godot::classes::Engine;
use godot::prelude::*;

pub fn vec3(v: Vector3) -> Vec3 {
    Vec3::new(v.x, v.y, v.z)
}

pub fn position(v: Vector3) -> Position {
    Position::new(v.x.into(), v.y.into(), v.z.into())
}

pub fn vector(v: Vec3) -> Vector3 {
    Vector3::new(v.x, v.y, v.z)
}

pub fn point(p: Position) -> Vector3 {
    Vector3::new(p.x as f32, p.y as f32, p.z as f32)
}

/// Radians between two unit vectors, with the same bits on every platform.
pub fn angle(a: Vector3, b: Vector3) -> f32 {
    libm::acosf(a.dot(b).clamp(-1.0, 1.0))
}

/// Seconds of game time in one physics frame.
pub fn physics_dt(engine: &Engine) -> f32 {
    (engine.get_time_scale() / f64::from(engine.get_physics_ticks_per_second())) as f32
}

/// The bits whose switches are on.
pub fn flags<const N: usize>(switches: [(bool, u32); N]) -> u32 {
    switches.iter().filter(|(on, _)| *on).fold(0, |bits, (_, bit)| bits | bit)
}

/// The user value of every collider and character is the instance id of its node, or zero.
pub fn user_data(id: InstanceId) -> u64 {
    id.to_i64() as u64
}

/// The object behind a user value, unless it has been freed.
pub fn object(user_data: u64) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(user_data as i64)?).ok()
}

/// Godot's `face_index`, in which -1 means none.
pub fn triangle(index: u32) -> i64 {
    if index == NO_TRIANGLE { -1 } else { index.into() }
}

pub fn hit_dictionary(hit: &Hit) -> VarDictionary {
    vdict! {
        "position" => point(hit.position),
        "normal" => vector(hit.normal),
        "distance" => hit.distance,
        "collider" => &object(hit.user_data).to_variant(),
        "face_index" => triangle(hit.triangle),
        "part" => hit.part,
        "own_part" => hit.own_part,
        "floor" => hit.flags & HIT_GROUND != 0,
        "wall" => hit.flags & HIT_WALL != 0,
        "ceiling" => hit.flags & HIT_CEILING != 0,
        "overlap" => hit.flags & HIT_OVERLAP != 0,
    }
}

/// How messages name a node.
pub fn describe(object: &Gd<Object>) -> String {
    match object.clone().try_cast::<Node>() {
        Ok(node) if node.is_inside_tree() => node.get_path().to_string(),
        _ => object.to_string(),
    }
}

/// Turns a refusal into an error in Godot's log.
pub trait Report<T> {
    fn or_report<C: Inherits<Object>>(self, caller: &Gd<C>) -> Option<T>;
}

impl<T> Report<T> for foothold::Result<T> {
    fn or_report<C: Inherits<Object>>(self, caller: &Gd<C>) -> Option<T> {
        self.inspect_err(|error| godot_error!("Foothold: {}: {error}", describe(&caller.clone().upcast()))).ok()
    }
}

/// For what is tried again in every frame: a refusal is reported when it first comes, and not while it lasts.
#[derive(Default)]
pub struct Refusals(Vec<(&'static str, foothold::Error)>);

impl Refusals {
    /// `topic` tells one call from the others.
    pub fn report<T, C: Inherits<Object>>(
        &mut self,
        topic: &'static str,
        outcome: foothold::Result<T>,
        caller: &Gd<C>,
    ) -> Option<T> {
        let last = self.0.iter().position(|(own, _)| *own == topic).map(|index| self.0.swap_remove(index).1);
        let is_new = outcome.as_ref().err() != last.as_ref();
        self.0.extend(outcome.as_ref().err().map(|error| (topic, error.clone())));
        if is_new { outcome.or_report(caller) } else { outcome.ok() }
    }
}

/// Logs a refusal that has no node to name.
pub fn reported<T>(outcome: foothold::Result<T>) -> Option<T> {
    outcome.inspect_err(|error| godot_error!("Foothold: {error}")).ok()
}

/// The bytes that `save` writes.
pub fn packed(save: impl FnOnce(&mut Vec<u8>)) -> PackedByteArray {
    let mut bytes = Vec::new();
    save(&mut bytes);
    bytes.as_slice().into()
}
