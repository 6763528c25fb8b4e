//! `FootholdBody3D`: its properties and signals.

mod base_settings;
mod collision;
mod engine_state;
mod frames;
mod hits;
mod last_move;
mod lifecycle;
mod motion;
mod queries;
mod refresh;
mod shapes;
mod touches;
mod velocity;

use crate::parts::PartCache;
use crate::settings::with_settings;
use crate::steering::{FootholdSteering, SteeringLink};
use crate::world::{FootholdWorld, Registration};
use collision::FootholdCollision3D;
use engine_state::EngineState;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use last_move::LastMove;
use shapes::{Capsule, Placement, Shapes};
use std::rc::Rc;

with_settings! {
    /// A CharacterBody3D that Foothold moves. It climbs stairs, and otherwise behaves as its base class does.
    ///
    /// Change a node's type and its script's `extends` to `FootholdBody3D`. There is nothing else to set up: the
    /// collision near it is mirrored by itself.
    ///
    /// It has its own `move_and_slide()`, `is_on_floor()` and the rest. Through a variable typed as CharacterBody3D,
    /// the floor, wall and ceiling are right, but `move_and_slide()` is the engine's. That gets a warning, and
    /// **Project > Tools > Find CharacterBody3D Calls** lists such lines.
    ///
    /// Every member that it adds begins with `foothold_`, so that none clashes with one in your script.
    #[derive(GodotClass)]
    #[class(tool, init, base = CharacterBody3D)]
    pub struct FootholdBody3D {
        /// Feelers that bend its `velocity` round pillars and into doorways. With none it has no feelers.
        #[export]
        foothold_steering: Option<Gd<FootholdSteering>>,
        /// It stays on the floor when it walks down a step too, even one deeper than `floor_snap_length`.
        /// A `floor_snap_length` of zero still turns snapping off.
        #[export]
        #[init(val = true)]
        foothold_step_down: bool,

        ..settings

        /// Its surroundings are searched for new collision in every frame. Without this, more than 8 characters take
        /// turns, and each waits up to 8 frames. Turn it on for a player in a crowd.
        #[export_group(name = "Advanced", prefix = "foothold_")]
        #[export]
        foothold_survey_every_frame: bool,
        /// Slide collisions also work in variables typed as KinematicCollision3D, at the cost of one engine query for
        /// each that is fetched. Turn it off if yours are untyped, inferred, or typed as FootholdCollision3D.
        #[export]
        #[init(val = true)]
        foothold_fill_engine_collisions: bool,
        /// `is_on_floor()`, `is_on_wall()`, `is_on_ceiling()` and their normals also answer in C# and in variables typed
        /// as CharacterBody3D, at the cost of an engine query whenever they change.
        #[export]
        #[init(val = true)]
        foothold_fill_engine_state: bool,
        /// Names it across machines and decides ties. Unique among characters; zero takes the next automatic one.
        /// It is read when the node enters the tree.
        #[export]
        foothold_key: i64,

        registration: Option<Rc<Registration>>,
        /// Where it was after the last move or sync. If it is elsewhere now, a script has teleported it.
        placed: Option<Placement>,
        steering_link: SteeringLink,
        shapes: Shapes,
        parts: PartCache,
        /// Its last plain capsule, which means nothing while it has parts.
        capsule: Capsule,
        /// The frame from which its collision exceptions are to be read again.
        exceptions_due: u64,
        /// The character and the stop angle for which its velocity callback was last set.
        callback_for: Option<(foothold::Character, Option<f32>)>,
        last: LastMove,
        engine_state: EngineState,
        collisions: Vec<Option<Gd<FootholdCollision3D>>>,
        base: Base<CharacterBody3D>,
    }
}

#[godot_api]
impl FootholdBody3D {
    /// It came down on the floor at `speed`, in metres per second.
    #[signal]
    fn foothold_landed(speed: f32);

    /// It left the floor, by a jump or a fall.
    #[signal]
    fn foothold_left_floor(floor: Option<Gd<Object>>);

    /// It began to climb a step of `height` metres.
    #[signal]
    fn foothold_stepped(height: f32);

    /// It began to touch `collider`, which is null for a body without a node.
    #[signal]
    fn foothold_contact_began(collider: Option<Gd<Object>>, position: Vector3, normal: Vector3);

    /// It stopped touching `collider`, which is null if it has been freed.
    #[signal]
    fn foothold_contact_ended(collider: Option<Gd<Object>>);

    /// A moving body has it pinned.
    #[signal]
    fn foothold_crushed(collider: Option<Gd<Object>>);

    /// The world that it moves in. Null outside the tree.
    #[func]
    fn foothold_get_world(&self) -> Option<Gd<FootholdWorld>> {
        self.registration.as_ref().map(|registration| registration.world.object.clone())
    }
}
