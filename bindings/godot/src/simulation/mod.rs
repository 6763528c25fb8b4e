//! `FootholdSimulation`: a world with no scene.

mod replay;

use crate::convert::{packed, point, position, reported, vec3, vector};
use crate::moves::{FootholdMoves, desc_of, input, motion};
use crate::parts::{Piece, ShapeList, TransformList, compound, has_room};
use crate::transform::HALF_TURN;
use crate::world::FootholdSnapshot;
use foothold::*;
use godot::prelude::*;

/// A world with no nodes and no mirror, which plays a saved level exactly as a server in C does.
///
/// It is for a headless server, a replay, or a client that must predict with the server's own copy of the level.
/// Characters and colliders come from bytes, and are named by their keys. A call that is refused logs an error,
/// changes nothing, and returns false or an empty value.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct FootholdSimulation {
    #[init(val = World::new(&Default::default()).expect("the defaults are allowed"))]
    world: World,
}

fn unknown(what: &str, key: i64) -> Error {
    Error::InvalidArgument(format!("no {what} has the key {key}"))
}

fn find_collider(world: &World, key: i64) -> Result<Collider> {
    world.find_collider(key as u64).ok_or_else(|| unknown("collider", key))
}

/// Null for a key of 0.
fn optional_collider(world: &World, key: i64) -> Result<Collider> {
    if key == 0 { Ok(Collider::default()) } else { find_collider(world, key) }
}

fn find_character(world: &World, key: i64) -> Result<Character> {
    world.find_character(key as u64).ok_or_else(|| unknown("character", key))
}

impl FootholdSimulation {
    fn with<T>(&mut self, key: i64, call: impl FnOnce(&mut World, Character) -> Result<T>) -> Option<T> {
        let character = find_character(&self.world, key);
        reported(character.and_then(|character| call(&mut self.world, character)))
    }
}

#[godot_api]
impl FootholdSimulation {
    /// Adds the colliders and bodies of a level, as from `FootholdWorld.export_level()`, and takes its gravity.
    #[func]
    fn load_level(&mut self, bytes: PackedByteArray) -> bool {
        reported(self.world.load_level(bytes.as_slice())).is_some()
    }

    /// Loads each saved character into the one with its key, and creates those that it lacks.
    #[func]
    fn load_characters(&mut self, bytes: PackedByteArray) -> bool {
        reported(self.world.load_characters(bytes.as_slice())).is_some()
    }

    /// The state and settings of every character.
    #[func]
    fn save_characters(&self) -> PackedByteArray {
        packed(|bytes| _ = reported(self.world.try_save_characters(bytes)))
    }

    /// Gives a character the state in bytes that hold one.
    #[func]
    fn load_character(&mut self, key: i64, bytes: PackedByteArray) -> bool {
        self.with(key, |world, character| world.load_character(character, bytes.as_slice())).is_some()
    }

    /// All that changes in a character as it plays.
    #[func]
    fn save_character(&mut self, key: i64) -> PackedByteArray {
        packed(|bytes| _ = self.with(key, |world, character| world.save_character(character, bytes)))
    }

    /// Removes a character.
    #[func]
    fn remove_character(&mut self, key: i64) -> bool {
        self.with(key, World::destroy_character).is_some()
    }

    /// A character's `position` (of its feet), `velocity`, `frame_velocity`, `facing`, `on_floor` and `mode`.
    #[func]
    fn get_state(&mut self, key: i64) -> VarDictionary {
        self.with(key, |world, character| world.state(character)).map_or_else(VarDictionary::new, |state| {
            vdict! {
                "position" => point(state.position),
                "velocity" => vector(state.velocity),
                "frame_velocity" => vector(state.frame_velocity),
                "facing" => vector(state.facing),
                "on_floor" => state.flags & STATE_GROUNDED != 0,
                "mode" => state.mode,
            }
        })
    }

    /// Sets what a character wants until its next input.
    #[func]
    fn set_input(&mut self, key: i64, wish_velocity: Vector3, jump: bool) -> bool {
        self.set_moves_input(key, wish_velocity, jump, false, false)
    }

    /// The same, with the buttons of a character that has moves.
    #[func]
    fn set_moves_input(&mut self, key: i64, wish_velocity: Vector3, jump: bool, crouch: bool, sprint: bool) -> bool {
        let input = input(wish_velocity, [jump, crouch, sprint]);
        self.with(key, |world, character| world.set_input(character, &input)).is_some()
    }

    /// Gives a character moves as they are now set, or with null takes them away.
    #[func]
    fn set_moves(&mut self, key: i64, moves: Option<Gd<FootholdMoves>>) -> bool {
        self.with(key, |world, character| world.set_moves(character, desc_of(moves.as_ref()).as_ref())).is_some()
    }

    /// As `FootholdCharacter3D.force_mode()`.
    #[func]
    fn force_mode(&mut self, key: i64, mode: u32) -> bool {
        self.with(key, |world, character| world.force_mode(character, mode)).is_some()
    }

    /// As `FootholdCharacter3D.forbid_mode()`.
    #[func]
    fn forbid_mode(&mut self, key: i64, mode: u32, #[opt(default = true)] forbidden: bool) -> bool {
        self.with(key, |world, character| world.forbid_mode(character, mode, forbidden)).is_some()
    }

    /// As `FootholdCharacter3D.add_motion()`.
    #[func]
    #[allow(clippy::too_many_arguments, reason = "most are optional")]
    fn add_motion(
        &mut self,
        key: i64,
        kind: u32,
        vector: Vector3,
        #[opt(default = 0.0)] duration: f32,
        #[opt(default = 0)] tag: i64,
        #[opt(default = 0)] mix: u32,
        #[opt(default = 0)] finish: u32,
        #[opt(default = 100000.0)] finish_speed: f32,
    ) -> bool {
        let desc = motion(kind, vector, duration, tag, (mix, finish, finish_speed));
        self.with(key, |world, character| world.add_motion(character, &desc)).is_some()
    }

    /// As `FootholdCharacter3D.stop_motion()`.
    #[func]
    fn stop_motion(&mut self, key: i64, #[opt(default = 0)] tag: i64) -> bool {
        self.with(key, |world, character| world.stop_motion(character, tag as u64)).is_some()
    }

    /// Changes a character's velocity by `impulse`, in newton seconds, over its mass.
    #[func]
    fn apply_impulse(&mut self, key: i64, impulse: Vector3) -> bool {
        self.with(key, |world, character| world.add_impulse(character, vec3(impulse))).is_some()
    }

    /// Moves a character now, with no gravity or acceleration. Ticks then skip it until its next input.
    #[func]
    fn move_character(&mut self, key: i64, displacement: Vector3, delta: f32) -> bool {
        self.with(key, |world, character| world.move_character(character, vec3(displacement), delta)).is_some()
    }

    /// Gives a character shapes as a FootholdCharacter3D has them, or with none its capsule again. Unless it is
    /// `forced`, it returns false where there is no room.
    #[func]
    fn set_shapes(&mut self, key: i64, shapes: ShapeList, transforms: TransformList, forced: bool) -> bool {
        let fits = self.with(key, |world, character| {
            let shape = compound(&Piece::list(&shapes, &transforms, HALF_TURN))?;
            has_room(world.set_shape(character, shape.as_ref(), if forced { SHAPE_FORCED } else { 0 }))
        });
        fits == Some(true)
    }

    /// Makes a character face along `direction`, whatever is there.
    #[func]
    fn set_facing(&mut self, key: i64, direction: Vector3) -> bool {
        self.with(key, |world, character| world.set_facing(character, vec3(direction))).is_some()
    }

    /// Turns a character towards `direction`, as far as there is room. Its state's `facing` says how far that was.
    #[func]
    fn turn_towards(&mut self, key: i64, direction: Vector3) -> bool {
        self.with(key, |world, character| world.turn(character, vec3(direction))).is_some()
    }

    /// Rewrites a rectangle of a height map's samples, which are given row by row.
    #[func]
    fn set_heights(&mut self, collider_key: i64, region: Rect2i, heights: PackedFloat32Array) -> bool {
        let [first, size] = [region.position, region.size].map(|it| [it.x as u32, it.y as u32]);
        let collider = find_collider(&self.world, collider_key);
        reported(collider.and_then(|it| self.world.set_heights(it, first, size, heights.as_slice()))).is_some()
    }

    /// Makes a character go with a collider, whatever it stands on. A `collider_key` of 0 frees it.
    #[func]
    fn attach_to(&mut self, key: i64, collider_key: i64) -> bool {
        let attach = |world: &mut World, character| world.attach(character, optional_collider(world, collider_key)?);
        self.with(key, attach).is_some()
    }

    /// The key of the collider that a character is attached to, or 0.
    #[func]
    fn get_attachment(&mut self, key: i64) -> i64 {
        let desc = self.with(key, |world, character| Ok(world.collider_desc(world.attachment(character)?).ok()));
        desc.flatten().map_or(0, |desc| desc.key as i64)
    }

    /// Puts a character's feet at `place`, at rest relative to a collider.
    #[func]
    fn teleport_into(&mut self, key: i64, place: Vector3, collider_key: i64) -> bool {
        let teleport = |world: &mut World, character| {
            world.teleport_into(character, position(place), find_collider(world, collider_key)?)
        };
        self.with(key, teleport).is_some()
    }

    /// Puts a character's feet at `feet`, at rest. To its riders it has gone there in `delta` seconds.
    #[func]
    fn place(&mut self, key: i64, feet: Vector3, delta: f32) -> bool {
        self.with(key, |world, character| world.place(character, position(feet), delta)).is_some()
    }

    /// Ticks one character while the others stay put.
    #[func]
    fn tick_character(&mut self, key: i64, delta: f32) -> bool {
        self.with(key, |world, character| world.tick_character(character, delta)).is_some()
    }

    /// Moves a collider over `delta` seconds, with its riders. With a `delta` of 0 it jumps there without them.
    #[func]
    fn set_pose(&mut self, key: i64, origin: Vector3, rotation: Quaternion, delta: f32) -> bool {
        let mut pose = Pose::new(position(origin), Quat::new(rotation.x, rotation.y, rotation.z, rotation.w));
        pose.flags = if delta == 0.0 { POSE_TELEPORT } else { 0 };
        let collider = find_collider(&self.world, key);
        reported(collider.and_then(|collider| self.world.set_pose(collider, &pose, delta))).is_some()
    }

    /// Adds a navigation mesh, as from `FootholdNavmesh3D.to_bytes()`, and returns its id, or 0. Load meshes before the
    /// characters that go by them, in the order in which they were made. `platform_key` is the collider that it goes with.
    #[func]
    fn load_navmesh(&mut self, bytes: PackedByteArray, #[opt(default = 0)] platform_key: i64) -> i64 {
        let platform = optional_collider(&self.world, platform_key);
        reported(platform.and_then(|it| self.world.load_navmesh(bytes.as_slice(), it))).map_or(0, |mesh| mesh.id as i64)
    }

    /// Bakes again where colliders have changed, for up to `work` units, or with a negative number until it is finished.
    /// Returns its progress.
    #[func]
    fn update_navmesh(&mut self, id: i64, work: i32) -> f32 {
        let status = self.world.update_navmesh(Navmesh { id: id as u64 }, u32::try_from(work).unwrap_or(u32::MAX));
        reported(status).map_or(0.0, |status| status.progress)
    }

    /// Has a character's goals go by a navigation mesh, or with 0 in straight lines again.
    #[func]
    fn set_navmesh(&mut self, key: i64, id: i64) -> bool {
        self.with(key, |world, character| world.set_navmesh(character, Navmesh { id: id as u64 })).is_some()
    }

    /// Sends a character to stop at `target`: a Vector3 for its feet, or another character's key. Null ends its goal.
    #[func]
    fn arrive(&mut self, key: i64, target: Variant) -> bool {
        let send = |world: &mut World, character| {
            let goal = match (target.try_to::<Vector3>(), target.try_to::<i64>()) {
                (Ok(place), _) => Goal::at(GOAL_ARRIVE, position(place)),
                (_, Ok(other)) => Goal::of(GOAL_ARRIVE, find_character(world, other)?),
                _ if target.is_nil() => Goal::default(),
                _ => {
                    return Err(Error::InvalidArgument(format!(
                        "the target is {target}; it must be a Vector3 or a key"
                    )));
                }
            };
            world.set_goal(character, &goal)
        };
        self.with(key, send).is_some()
    }

    /// Moves every character from its input, and every simulated body.
    #[func]
    fn tick(&mut self, delta: f32) -> bool {
        reported(self.world.tick(delta)).is_some()
    }

    /// Saves all of it into `snapshot`.
    #[func]
    fn save(&self, mut snapshot: Gd<FootholdSnapshot>) {
        reported(self.world.try_save(&mut snapshot.bind_mut().core));
    }

    /// Puts all of it back as it saved it.
    #[func]
    fn restore(&mut self, snapshot: Gd<FootholdSnapshot>) -> bool {
        reported(self.world.restore(&snapshot.bind().core)).is_some()
    }

    /// The value of `fh_world_hash` in C.
    #[func]
    fn get_hash(&self) -> i64 {
        reported(self.world.try_hash()).unwrap_or(0) as i64
    }

    /// The value of `fh_world_level_hash` in C.
    #[func]
    fn get_level_hash(&self) -> i64 {
        reported(self.world.try_level_hash()).unwrap_or(0) as i64
    }
}
