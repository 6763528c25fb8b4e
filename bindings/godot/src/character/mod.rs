//! `FootholdCharacter3D`: its properties and signals.

mod callback;
mod crawling;
mod goals;
mod lifecycle;
mod methods;
mod refresh;

use crate::steering::{FootholdSteering, SteeringLink};
use crate::world::Registration;
use foothold::{CharacterState, STEP_CAST};
use godot::prelude::*;
use std::rc::Rc;

/// A character that is driven by input, and ticked in one batch with all the others. Use it for crowds.
///
/// Set `wish_velocity` and `jump`; Foothold adds acceleration, gravity and the jump, after every node's
/// `_physics_process()`. Its origin is the lowest point of its capsule, and writing its position teleports it.
///
/// It has no body in Godot's physics, which is what makes it cheap. It meets the scene's collision and other
/// Foothold characters, but the engine's rays and areas do not see it: use FootholdWorld's queries and
/// `detect_areas`, or give it an Area3D.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct FootholdCharacter3D {
    /// The velocity that it wants, in world space. The part along up counts only when flying.
    #[var]
    wish_velocity: Vector3,
    /// The jump button. Pressing it jumps, and letting go early cuts the jump short.
    #[var]
    jump: bool,
    /// Its velocity, without what a platform adds. Writing it launches the character.
    #[var(get, set)]
    velocity: PhantomVar<Vector3>,
    /// Called as `callback(projection: Dictionary, hits: Array[Dictionary])` after each new hit in a move. It may
    /// change `projection.velocity` and `projection.on_floor`, and must not call the world or its characters.
    #[var(set)]
    #[init(val = Callable::invalid())]
    velocity_callback: Callable,

    /// The world ticks it. Turn this off to call `move_by()` or `tick()` yourself.
    #[export]
    #[init(val = true)]
    ticked: bool,
    /// Its capsule's radius.
    #[export(range = (0.01, 2.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.3)]
    radius: f32,
    /// Its capsule's height, from feet to head. A change is forced; `resize()` looks for room first.
    #[export(range = (0.02, 4.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.8)]
    height: f32,

    /// Its feelers, and how it goes to a goal. With none it has no feelers, and goals take the default settings.
    #[export]
    steering: Option<Gd<FootholdSteering>>,

    /// The layers that it is on, for other Foothold characters and FootholdWorld's queries.
    #[export_group(name = "Collision", prefix = "collision_")]
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_layer: u32,
    /// The layers that block it.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_mask: u32,
    /// It emits `area_entered` and `area_exited` for the Area3Ds on the layers of its mask.
    #[export]
    detect_areas: bool,

    /// It takes its wished velocity at once, with no acceleration.
    #[export_group(name = "Motor")]
    #[export]
    instant_velocity: bool,
    /// It is a rigid body in Foothold's own solver, and trades momentum with others like it. It climbs by the step
    /// lift unless `step_mode` is off.
    #[export]
    force_driven: bool,
    /// It has no gravity and no floor, and goes where it wishes in three dimensions.
    #[export]
    flying: bool,
    /// Towards a wished velocity on the floor.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m/s²"))]
    #[init(val = 40.0)]
    floor_acceleration: f32,
    /// On the floor with no wish.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m/s²"))]
    #[init(val = 50.0)]
    floor_braking: f32,
    /// Towards a wished velocity in the air.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m/s²"))]
    #[init(val = 10.0)]
    air_acceleration: f32,
    /// In the air with no wish.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m/s²"))]
    air_braking: f32,
    /// Gravity makes it fall no faster.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 55.0)]
    terminal_speed: f32,
    /// It uses `gravity`, not the world's.
    #[export]
    use_own_gravity: bool,
    /// Its own gravity, in metres per second squared.
    #[export]
    gravity: Vector3,
    /// Which way is up. Zero: against gravity.
    #[export]
    up_direction: Vector3,
    /// It never moves along this direction. For side-on games.
    #[export]
    locked_axis: Vector3,

    /// Its upward speed at take-off.
    #[export_group(name = "Jump", prefix = "jump_")]
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 5.0)]
    jump_speed: f32,
    /// The share of its upward speed that is kept when `jump` is let go early.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.5)]
    jump_release_factor: f32,
    /// The time after walking off the floor in which it can still jump.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.1)]
    jump_coyote_time: f32,
    /// The time for which a jump pressed in the air is remembered.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.15)]
    jump_buffer_time: f32,

    /// The steepest floor that it stands on.
    #[export_group(name = "Floor", prefix = "floor_")]
    #[export(range = (0.0, 89.0, 0.1, degrees))]
    #[init(val = 45.0)]
    floor_max_degrees: f32,
    /// The deepest drop that it follows without leaving the floor.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.3)]
    floor_snap_length: f32,
    /// Its speed is measured along the slope, not across the map.
    #[export]
    floor_constant_speed: bool,
    /// It stands still on a slope. Otherwise it slides down, as on ice.
    #[export]
    #[init(val = true)]
    floor_stop_on_slope: bool,
    /// It cannot run some way up a slope that is too steep to stand on.
    #[export]
    #[init(val = true)]
    floor_block_on_wall: bool,

    /// How it climbs steps.
    #[export_group(name = "Steps", prefix = "step_")]
    #[export(enum = (Off = 0, Cast = 1, Lift = 2))]
    #[init(val = STEP_CAST)]
    step_mode: u32,
    /// The highest step that it climbs.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.3)]
    step_height: f32,
    /// The depth behind a step's edge that must be free to stand on.
    #[export(range = (0.01, 0.5, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.1)]
    step_check_distance: f32,
    /// The time in which the state's `step_offset` halves. Zero turns it off.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.05)]
    step_smoothing_time: f32,
    /// How fast the step lift raises it.
    #[export(range = (0.1, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 4.0)]
    step_lift_speed: f32,
    /// The layers that the step lift climbs.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    step_lift_mask: u32,
    /// The height of the step lift's low feeler. The high one is at `step_height`.
    #[export(range = (0.01, 0.5, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.05)]
    step_feeler_height: f32,

    /// It does not walk off a drop deeper than `floor_snap_length`.
    #[export_group(name = "Ledges", prefix = "ledge_")]
    #[export]
    ledge_guard: bool,
    /// It does not sink at an edge, as a box or a cylinder would not.
    #[export]
    ledge_flat_feet: bool,
    /// How far its axis may stand out past an edge. Negative: as far as `floor_max_degrees` allows.
    #[export(range = (-1.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = -1.0)]
    ledge_perch_radius: f32,
    /// It takes off at a crest that turns down by more than this. At 180 it never does.
    #[export(range = (0.0, 180.0, 0.1, degrees))]
    #[init(val = 180.0)]
    ledge_launch_degrees: f32,

    /// It stops at a wall that it meets within this angle of head-on. At zero it always slides.
    #[export_group(name = "Walls", prefix = "wall_")]
    #[export(range = (0.0, 90.0, 0.1, degrees))]
    wall_stop_degrees: f32,
    /// The speed lost along a wall for each unit of speed into it.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    wall_friction: f32,
    /// How fast a fall is damped while it presses on a wall.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "/s"))]
    wall_fall_damping: f32,

    /// Moving bodies and conveyors carry it.
    #[export_group(name = "Platforms", prefix = "platform_")]
    #[export]
    #[init(val = true)]
    platform_carry: bool,
    /// Moving bodies push it. Otherwise it is only freed from overlap with them.
    #[export]
    #[init(val = true)]
    platform_push: bool,
    /// It keeps a platform's velocity on leaving it.
    #[export]
    #[init(val = true)]
    platform_momentum: bool,

    /// It pushes the rigid bodies that it walks into, and weighs on those that it stands on.
    #[export_group(name = "Pushing")]
    #[export]
    push_bodies: bool,
    /// It shoves the other Foothold characters that it walks into, by mass.
    #[export]
    shove: bool,
    /// The heads of other Foothold characters are floor. Otherwise it slides off them.
    #[export]
    stand_on_heads: bool,
    /// For impulses, shoving and its weight.
    #[export(range = (1.0, 200.0, 0.1, or_greater, or_less, suffix = "kg"))]
    #[init(val = 70.0)]
    mass: f32,
    /// The most that it pushes a rigid body with.
    #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "N"))]
    #[init(val = 300.0)]
    push_force: f32,

    /// It is a sphere that holds on to any surface, and `height` is ignored. Its origin stays the sphere's lowest
    /// point: turn its model by the `basis` of `get_crawler_state()`.
    #[export_group(name = "Crawling")]
    #[export]
    crawling: bool,
    /// `wish_velocity` is along its own X and Z, so a held direction is carried across edges.
    #[export]
    crawl_carried_input: bool,
    /// The layers that it holds on to. The others in `collision_mask` only block it.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    crawl_mask: u32,
    /// How fast its `basis` follows the surface.
    #[export(range = (0.0, 1440.0, 1.0, or_greater, suffix = "°/s"))]
    #[init(val = 540.0)]
    crawl_turn_speed_degrees: f32,
    /// The speed of a launch.
    #[export(range = (0.1, 100.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 20.0)]
    crawl_launch_speed: f32,
    /// The longest launch.
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[init(val = 25.0)]
    crawl_launch_range: f32,
    /// On starting to crawl and after a teleport, it takes the nearest surface within this.
    #[export(range = (0.0, 10.0, 0.01, suffix = "m"))]
    #[init(val = 0.5)]
    crawl_attach_distance: f32,

    /// Draws its probes, and the mirrored colliders near it.
    #[export_group(name = "Advanced")]
    #[export]
    debug_draw: bool,
    /// It emits its signals. A crowd is cheaper without them.
    #[export]
    #[init(val = true)]
    emit_signals: bool,
    /// Its surroundings are searched for new collision in every frame. Without this, more than 8 characters take
    /// turns, and each waits up to 8 frames.
    #[export]
    survey_every_frame: bool,
    /// The gap that it keeps round its capsule, and so its height above the floor.
    #[export(range = (0.001, 0.1, 0.001, suffix = "m"))]
    #[init(val = 0.01)]
    skin: f32,
    /// Names it across machines and decides ties. Unique among characters; zero takes the next automatic one.
    /// It is read when the node enters the tree.
    #[export]
    key: i64,

    registration: Option<Rc<Registration>>,
    state: CharacterState,
    /// The node's origin after the last move or sync. If it differs now, a script has teleported it.
    synced_origin: Option<Vector3>,
    /// A velocity that the core has yet to be given.
    pending_velocity: Option<Vector3>,
    has_new_callback: bool,
    steering_link: SteeringLink,
    steering_status: u32,
    /// Whether the core accepted its crawling settings. None while `crawling` is off.
    crawling_accepted: Option<bool>,
    /// Instance ids.
    exceptions: Vec<u64>,
    base: Base<Node3D>,
}

#[godot_api]
impl FootholdCharacter3D {
    /// It jumped, with this upward `speed`.
    #[signal]
    fn jumped(speed: f32);

    /// It came down on the floor at `speed`, in metres per second.
    #[signal]
    fn landed(speed: f32);

    /// It left the floor, by a jump or a fall.
    #[signal]
    fn left_floor(floor: Option<Gd<Object>>);

    /// It began to climb a step of `height` metres.
    #[signal]
    fn stepped(height: f32);

    /// It began to touch `collider`, which is null for a body without a node.
    #[signal]
    fn contact_began(collider: Option<Gd<Object>>, position: Vector3, normal: Vector3);

    /// It stopped touching `collider`, which is null if it has been freed.
    #[signal]
    fn contact_ended(collider: Option<Gd<Object>>);

    /// A moving body has it pinned.
    #[signal]
    fn crushed(collider: Option<Gd<Object>>);

    /// With `detect_areas`: it entered one of the shapes of `area`.
    #[signal]
    fn area_entered(area: Option<Gd<Object>>);

    /// With `detect_areas`: it left one of the shapes of `area`, which is null if it has been freed.
    #[signal]
    fn area_exited(area: Option<Gd<Object>>);

    /// It has arrived at its goal, or has fled far enough.
    #[signal]
    fn goal_reached();

    /// It has got no nearer to its goal for a while, and needs a path.
    #[signal]
    fn goal_blocked();

    #[func]
    fn get_velocity(&self) -> Vector3 {
        self.pending_velocity.unwrap_or(crate::convert::vector(self.state.velocity))
    }

    #[func]
    fn set_velocity(&mut self, velocity: Vector3) {
        self.pending_velocity = Some(velocity);
    }

    #[func]
    fn set_velocity_callback(&mut self, callback: Callable) {
        (self.velocity_callback, self.has_new_callback) = (callback, true);
    }
}
