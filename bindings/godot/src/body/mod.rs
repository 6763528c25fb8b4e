//! `FootholdBody3D`: its properties and signals.

mod base_settings;
mod capsule;
mod collision;
mod hits;
mod last_move;
mod lifecycle;
mod motion;
mod queries;
mod refresh;
mod velocity;

use crate::steering::{FootholdSteering, SteeringLink};
use crate::world::{FootholdWorld, Registration};
use capsule::{Capsule, Placement, ShapeCache};
use collision::FootholdCollision3D;
use foothold::STEP_CAST;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use last_move::LastMove;
use std::rc::Rc;

/// A CharacterBody3D that Foothold moves. It climbs stairs, and otherwise behaves as its base class does.
///
/// Change a node's type and its script's `extends` to `FootholdBody3D`. There is nothing else to set up: the
/// collision near it is mirrored by itself.
///
/// It has its own `move_and_slide()`, `is_on_floor()` and the rest. Code that holds it in a variable typed as
/// CharacterBody3D calls the engine's instead; **Project > Tools > Find CharacterBody3D Calls** lists such lines.
///
/// Every member that it adds begins with `foothold_`, so that none clashes with one in your script.
#[derive(GodotClass)]
#[class(tool, init, base = CharacterBody3D)]
pub struct FootholdBody3D {
    /// Feelers that bend its `velocity` round pillars and into doorways. With none it has no feelers.
    #[export]
    foothold_steering: Option<Gd<FootholdSteering>>,

    /// How it climbs steps.
    #[export_group(name = "Steps", prefix = "foothold_step_")]
    #[export(enum = (Off = 0, Cast = 1, Lift = 2))]
    #[init(val = STEP_CAST)]
    foothold_step_mode: u32,
    /// The highest step that it climbs.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.3)]
    foothold_step_height: f32,
    /// It stays on the floor when it walks down a step too, even one deeper than `floor_snap_length`.
    /// A `floor_snap_length` of zero still turns snapping off.
    #[export]
    #[init(val = true)]
    foothold_step_down: bool,
    /// The depth behind a step's edge that must be free to stand on. Too little climbs wall trim; too much
    /// refuses narrow stairs.
    #[export(range = (0.01, 0.5, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.1)]
    foothold_step_check_distance: f32,
    /// The time in which `foothold_get_step_offset()` halves. Zero turns it off.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.05)]
    foothold_step_smoothing_time: f32,

    /// It does not walk off a drop that is too deep to snap to. It can still jump off.
    #[export_group(name = "Ledges", prefix = "foothold_ledge_")]
    #[export]
    foothold_ledge_guard: bool,
    /// It does not sink at an edge. A body that is a box or a cylinder always has flat feet.
    #[export]
    foothold_ledge_flat_feet: bool,
    /// How far its axis may stand out past an edge. Negative: as far as `floor_max_angle` allows.
    #[export(range = (-1.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = -1.0)]
    foothold_ledge_perch_radius: f32,
    /// It takes off at a crest that turns down by more than this. At 180 it never does.
    #[export(range = (0.0, 180.0, 0.1, degrees))]
    #[init(val = 180.0)]
    foothold_ledge_launch_degrees: f32,

    /// It pushes the rigid bodies that it walks into, and weighs on those that it stands on.
    #[export_group(name = "Pushing", prefix = "foothold_")]
    #[export]
    foothold_push_bodies: bool,
    /// It shoves the other Foothold characters that it walks into, by mass.
    #[export]
    foothold_shove: bool,
    /// The heads of other Foothold characters are floor. Otherwise it slides off them.
    #[export]
    #[init(val = true)]
    foothold_stand_on_heads: bool,
    /// For shoving, and for its weight on rigid bodies.
    #[export(range = (1.0, 200.0, 0.1, or_greater, or_less, suffix = "kg"))]
    #[init(val = 70.0)]
    foothold_mass: f32,
    /// The most that it pushes a rigid body with.
    #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "N"))]
    #[init(val = 300.0)]
    foothold_push_force: f32,

    /// Draws its probes, and the mirrored colliders near it.
    #[export_group(name = "Advanced", prefix = "foothold_")]
    #[export]
    foothold_debug_draw: bool,
    /// Its surroundings are searched for new collision in every frame. Without this, more than 8 characters take
    /// turns, and each waits up to 8 frames. Turn it on for a player in a crowd.
    #[export]
    foothold_survey_every_frame: bool,
    /// Slide collisions also work in variables typed as KinematicCollision3D, at the cost of one engine query for
    /// each that is fetched. Turn it off if yours are untyped, inferred, or typed as FootholdCollision3D.
    #[export]
    #[init(val = true)]
    foothold_fill_engine_collisions: bool,
    /// The gap that the solver keeps. It is taken out of the capsule, so the body still rests at `safe_margin`.
    #[export(range = (0.001, 0.1, 0.001, suffix = "m"))]
    #[init(val = 0.01)]
    foothold_skin: f32,
    /// Names it across machines and decides ties. Unique among characters; zero takes the next automatic one.
    /// It is read when the node enters the tree.
    #[export]
    foothold_key: i64,

    registration: Option<Rc<Registration>>,
    /// Where it was after the last move or sync. If it is elsewhere now, a script has teleported it.
    placed: Option<Placement>,
    steering_link: SteeringLink,
    shapes: ShapeCache,
    capsule: Capsule,
    /// The frame from which its collision exceptions are to be read again.
    exceptions_due: u64,
    last: LastMove,
    collisions: Vec<Option<Gd<FootholdCollision3D>>>,
    base: Base<CharacterBody3D>,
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
