//! Every call that a recording can hold: its number, its arguments, and how it is played.
//!
//! The numbers and the arguments are part of the format. Only add rows.

use super::arguments::{BakedBytes, In, Out, Owned, Written};
use super::assets::Library;
use crate::geometry::{Compound, Shape};
use crate::record::*;
use crate::stored::{Fault, Read, Reader};
use crate::world::answers::Answer;
use crate::world::{Snapshot, VelocityCallback, World};
use std::sync::Arc;

/// How many of the host's snapshots a recording follows. Restoring any other costs a keyframe.
pub(super) const SNAPSHOTS: usize = 64;

/// What calls need and leave behind, apart from the world.
#[derive(Debug, Default)]
pub(super) struct Stage {
    pub library: Library,
    pub snapshots: Vec<Snapshot>,
    /// The hash that the world must now have.
    pub hash: Option<u64>,
    pub label: Option<u64>,
}

impl Stage {
    fn snapshot(&mut self, slot: u8) -> &mut Snapshot {
        self.snapshots.resize_with(SNAPSHOTS, Snapshot::default);
        &mut self.snapshots[usize::from(slot) % SNAPSHOTS]
    }
}

/// Makes each call's `Call` number, and a function of its name that writes it. `play` reads one and makes it.
macro_rules! calls {
    ($world:ident, $stage:ident; $($number:literal $name:ident($($argument:ident: $type:ty),*) => $play:expr;)+) => {
        #[allow(non_upper_case_globals, dead_code, reason = "they are named after methods, and few are asked for")]
        pub(super) mod number {
            $(pub const $name: u8 = $number;)+
        }

        $(
            #[inline]
            #[allow(dead_code, reason = "a call with no arguments is only its number")]
            pub(in crate::world) fn $name(out: &mut Out, $($argument: &(impl Written<Owned = $type> + ?Sized)),*) {
                out.writer.begin_afresh();
                out.writer.bytes.push($number);
                $($argument.write(out);)*
            }
        )+

        /// Takes the first call from `calls`, which lie in `file`. The inner result is the call's own.
        pub(super) fn play(calls: &mut &[u8], file: &[u8], $world: &mut World, $stage: &mut Stage) -> Read<Result<()>> {
            let mut input = In { reader: Reader::nameless(calls), world: $world, library: &mut $stage.library, file };
            match input.reader.byte()? {
                $($number => {
                    $(let $argument = <$type>::read(&mut input)?;)*
                    *calls = &calls[calls.len() - input.reader.rest().len()..];
                    Ok($play.map(drop).map_err(|error: Error| error.within(stringify!($name))))
                })+
                number => Err(Fault::new(format_args!("call {number} is from a later version of Foothold"))),
            }
        }
    };
}

/// It changes nothing itself. The recorded answers take its place.
fn stand_in() -> VelocityCallback {
    Arc::new(|_, _| ())
}

calls! { world, stage;
    1 check(hash: u64) => Ok(stage.hash.replace(hash));
    2 label(label: u64) => Ok(stage.label.replace(label));
    3 answer(key: u64, answer: Answer) => { world.answers.give(key, answer); Ok(()) };
    4 save(slot: u8) => world.try_save(stage.snapshot(slot));
    5 restore(slot: u8) => world.restore(stage.snapshot(slot));
    6 load_level_with(bytes: Vec<u8>, shapes: Vec<Shape>) => world.load_level_with(&bytes, shapes);
    7 load_level(bytes: Vec<u8>) => world.load_level(&bytes);
    8 load_characters(bytes: Vec<u8>) => world.load_characters(&bytes);
    9 load_character(character: Character, bytes: Vec<u8>) => world.load_character(character, &bytes);
    10 set_gravity(gravity: Vec3) => world.set_gravity(gravity);
    11 tick(dt: f32) => world.tick(dt);

    12 create_collider(desc: ColliderDesc, shape: Shape) => world.create_collider(&desc, &shape);
    13 destroy_collider(collider: Collider) => world.destroy_collider(collider);
    14 set_collider_desc(collider: Collider, desc: ColliderDesc) => world.set_collider_desc(collider, &desc);
    15 set_collider_enabled(collider: Collider, enabled: bool) => world.set_collider_enabled(collider, enabled);
    16 set_heights(collider: Collider, first: [u32; 2], size: [u32; 2], heights: Vec<f32>) =>
        world.set_heights(collider, first, size, &heights);
    17 set_pose(collider: Collider, pose: Pose, dt: f32) => world.set_pose(collider, &pose, dt);

    18 create_body(desc: BodyDesc, colliders: Vec<Collider>) => world.create_body(&desc, &colliders);
    19 destroy_body(body: Body) => world.destroy_body(body);
    20 set_body_desc(body: Body, desc: BodyDesc) => world.set_body_desc(body, &desc);
    21 set_body_colliders(body: Body, colliders: Vec<Collider>) => world.set_body_colliders(body, &colliders);
    22 set_body_state(body: Body, state: BodyState, dt: f32) => world.set_body_state(body, &state, dt);
    23 add_body_impulse(body: Body, impulse: Vec3, point: Position) => world.add_body_impulse(body, impulse, point);
    24 poll_body_impulse() => Ok(world.poll_body_impulses().next());

    25 create_character(desc: CharacterDesc) => world.create_character(&desc);
    26 destroy_character(character: Character) => world.destroy_character(character);
    27 set_character_desc(character: Character, desc: CharacterDesc) => world.set_character_desc(character, &desc);
    28 resize(character: Character, radius: f32, height: f32) => world.resize(character, radius, height);
    29 set_character_gravity(character: Character, gravity: Vec3) => world.set_character_gravity(character, gravity);
    30 ignore_collider(character: Character, other: Collider, ignores: bool) =>
        world.ignore_collider(character, other, ignores);
    31 ignore_character(character: Character, other: Character, ignores: bool) =>
        world.ignore_character(character, other, ignores);
    32 set_shape(character: Character, shape: Option<Compound>, flags: u32) =>
        world.set_shape(character, shape.as_ref(), flags);
    33 set_velocity_callback(character: Character, has_one: bool) =>
        world.set_velocity_callback(character, has_one.then(stand_in));

    34 set_input(character: Character, input: Input) => world.set_input(character, &input);
    35 move_character(character: Character, displacement: Vec3, dt: f32) =>
        world.move_character(character, displacement, dt);
    36 tick_character(character: Character, dt: f32) => world.tick_character(character, dt);
    37 snap_to_ground(character: Character) => world.snap_to_ground(character);
    38 set_velocity(character: Character, velocity: Vec3) => world.set_velocity(character, velocity);
    39 add_impulse(character: Character, impulse: Vec3) => world.add_impulse(character, impulse);
    40 set_facing(character: Character, facing: Vec3) => world.set_facing(character, facing);
    41 turn(character: Character, facing: Vec3) => world.turn(character, facing);
    42 attach(character: Character, collider: Collider) => world.attach(character, collider);
    43 teleport(character: Character, position: Position) => world.teleport(character, position);
    44 teleport_into(character: Character, position: Position, collider: Collider) =>
        world.teleport_into(character, position, collider);
    45 place(character: Character, position: Position, dt: f32) => world.place(character, position, dt);

    46 set_moves(character: Character, desc: Option<MovesDesc>) => world.set_moves(character, desc.as_ref());
    47 force_mode(character: Character, mode: u32) => world.force_mode(character, mode);
    48 forbid_mode(character: Character, mode: u32, is_forbidden: bool) =>
        world.forbid_mode(character, mode, is_forbidden);
    49 add_motion(character: Character, desc: MotionDesc) => world.add_motion(character, &desc);
    50 stop_motion(character: Character, tag: u64) => world.stop_motion(character, tag);

    51 set_steering(character: Character, desc: Option<SteeringDesc>) => world.set_steering(character, desc.as_ref());
    52 set_goal(character: Character, goal: Goal) => world.set_goal(character, &goal);
    53 set_path(character: Character, waypoints: Vec<Position>, flags: u32) =>
        world.set_path(character, &waypoints, flags);
    54 attach_goal(character: Character, collider: Collider) => world.attach_goal(character, collider);
    55 apply_feelers(character: Character, wish: Vec3, dt: f32) => world.apply_feelers(character, wish, dt);

    56 start_crawling(character: Character, desc: CrawlerDesc) => world.start_crawling(character, &desc);
    57 stop_crawling(character: Character) => world.stop_crawling(character);
    58 launch(character: Character, direction: Vec3) => world.launch(character, direction);
    59 let_go(character: Character) => world.let_go(character);
    60 follow_path(character: Character, graph: Graph, goal: Position, desc: PathDesc) =>
        world.follow_path(character, graph, goal, &desc);
    61 stop_following(character: Character) => world.stop_following(character);
    62 put_graph(key: u64, desc: GraphDesc) => world.put_graph(key, &desc);
    63 destroy_graph(graph: Graph) => world.destroy_graph(graph);

    64 put_navmesh(key: u64, bytes: BakedBytes, platform: Option<Collider>) => world.put_navmesh(key, &bytes.0, platform);
    65 take_baked(navmesh: Navmesh, tiles: Vec<u8>, is_new: bool, moving: Vec<Collider>) =>
        world.take_baked(navmesh, &tiles, is_new, &moving);
    66 destroy_navmesh(navmesh: Navmesh) => world.destroy_navmesh(navmesh);
    67 set_navmesh_link(navmesh: Navmesh, link: NavLink) => world.set_navmesh_link(navmesh, &link);
    68 remove_navmesh_link(navmesh: Navmesh, key: u32) => world.remove_navmesh_link(navmesh, key);
    69 set_navmesh_area(navmesh: Navmesh, area: NavArea) => world.set_navmesh_area(navmesh, &area);
    70 remove_navmesh_area(navmesh: Navmesh, key: u32) => world.remove_navmesh_area(navmesh, key);
    71 set_navmesh(character: Character, navmesh: Navmesh) => world.set_navmesh(character, navmesh);
    72 resume_characters(bytes: Vec<u8>, is_posing: bool) => world.resume_characters(&bytes, is_posing);
}
