//! `FootholdCharacter3D`: its properties and signals.

mod areas;
mod callback;
mod crawling;
mod engine_body;
mod frames;
mod goals;
mod guiding;
mod lifecycle;
mod look;
mod methods;
mod moves;
mod refresh;
mod shapes;

pub use look::Look;

use crate::convert::Refusals;
use crate::moves::FootholdMoves;
use crate::navigation::{FootholdNavLink3D, FootholdNavmesh3D};
use crate::parts::{PartCache, ShapeList, TransformList};
use crate::server_body::ServerBody;
use crate::settings::with_settings;
use crate::steering::{FootholdSteering, SteeringLink};
use crate::world::Registration;
use foothold::CharacterState;
use godot::prelude::*;
use std::rc::Rc;

with_settings! {
    /// A character that is driven by input, and ticked in one batch with all the others. Use it for crowds.
    ///
    /// Set `wish_velocity` and `jump`; Foothold adds acceleration, gravity and the jump, after every node's
    /// `_physics_process()`. Its origin is the lowest point of its capsule, and writing its position teleports it.
    /// Give it `shapes` to be something other than a capsule.
    ///
    /// It meets the scene's collision and other Foothold characters. With `engine_body`, Godot's rays, areas and bodies
    /// meet it too.
    #[derive(GodotClass)]
    #[class(tool, init, base = Node3D)]
    pub struct FootholdCharacter3D {
        /// It has a kinematic body in the physics server, with its shapes, layers and mask. Rays, shape casts, areas and
        /// other bodies meet that, and report this node. It is on in a node that is created in the editor.
        #[export]
        engine_body: bool,
        /// Its ladders, swimming, crouch, sprint, ledges, walls and air jumps. With none it only walks and jumps.
        #[export]
        moves: Option<Gd<FootholdMoves>>,
        /// Its feelers, and how it goes to a goal. With none it has no feelers, and goals take the default settings.
        #[export]
        steering: Option<Gd<FootholdSteering>>,
        /// Its goals and waypoints go by this mesh. It must be no larger than that was baked for, and climb no less.
        #[export]
        #[var(get, set)]
        navmesh: PhantomVar<Option<Gd<FootholdNavmesh3D>>>,
        /// It is a sphere that holds on to any surface, and `height` is ignored. Its origin stays the sphere's lowest
        /// point: turn its model by the `basis` of `get_crawler_state()`.
        #[export]
        crawling: bool,

        /// It emits `area_entered` and `area_exited` for the Area3Ds that are `monitoring` one of its layers.
        #[export_group(name = "Areas")]
        #[export]
        detect_areas: bool,
        /// It has the gravity that Godot works out for its engine body, from the Area3Ds round it and the space. So it
        /// has that body even if `engine_body` is off. Its up follows the gravity unless `up_direction` is set.
        #[export]
        use_gravity_areas: bool,

        /// Up to 16 convex shapes that it has in place of its capsule, unless it is `crawling`. They turn with the node
        /// about up, and take neither its tilt nor its scale. A change is forced; `try_shapes()` looks for room first.
        #[export_group(name = "Shapes")]
        #[export]
        shapes: ShapeList,
        /// Where each of `shapes` is, from the node's origin. Forward is -Z.
        #[export]
        shape_transforms: TransformList,
        /// Foothold turns the node, as it does anyway for one that has `shapes`, a turn speed or
        /// `platform_carry_riders`. Any other keeps the rotation that its script gives it.
        #[export]
        use_facing: bool,

        ..settings

        /// Its surroundings are searched for new collision in every frame. Without this, more than 8 characters take
        /// turns, and each waits up to 8 frames.
        #[export_group(name = "Advanced")]
        #[export]
        survey_every_frame: bool,
        /// Names it across machines and decides ties. Unique among characters; zero takes the next automatic one.
        /// It is read when the node enters the tree.
        #[export]
        key: i64,

        /// The velocity that it wants, along the world's axes and relative to its reference frame. The part along
        /// up counts only when flying, swimming or on a ladder.
        #[var]
        wish_velocity: Vector3,
        /// The jump button. Pressing it jumps, and letting go early cuts the jump short. A press counts even if it
        /// is let go before the next tick.
        #[var(set)]
        jump: bool,
        /// The crouch button. With `moves` it crouches, dives, or lets go of a ladder or a ledge. It stands up again
        /// when there is room.
        #[var]
        crouch_held: bool,
        /// The sprint button. With `moves` it goes faster.
        #[var]
        sprint_held: bool,
        /// Its velocity. On the floor, attached, swimming or holding on, it leaves out the state's `frame_velocity`;
        /// otherwise it includes that. Writing it launches the character.
        #[var(get, set)]
        velocity: PhantomVar<Vector3>,
        /// Called as `callback(projection: Dictionary, hits: Array[Dictionary])` after each new hit in a move. It may
        /// change `projection.velocity` and `projection.on_floor`, and must not call the world or its characters.
        #[var(set)]
        #[init(val = Callable::invalid())]
        velocity_callback: Callable,
        // The editor's dialogs for creating a node, and nothing else, fill in a property with this usage. So a new node
        // can differ from the default, which the scenes that were saved without `engine_body` rely on.
        #[var(get = _get_made_in_editor, set = _set_made_in_editor, usage_flags = [EDITOR_INSTANTIATE_OBJECT, INTERNAL])]
        _made_in_editor: PhantomVar<Option<Gd<RefCounted>>>,

        /// `jump` has been pressed since its last tick.
        was_jump_pressed: bool,
        /// The same, for the tick before.
        was_jump_pressed_before: bool,
        server_body: Option<ServerBody>,
        visits: areas::Visits,
        /// What `use_gravity_areas` last found.
        area_gravity: Option<Vector3>,
        /// What the editor last drew.
        shown: Option<Box<Look>>,
        registration: Option<Rc<Registration>>,
        state: CharacterState,
        /// The node's origin after the last move or sync. If it differs now, a script has teleported it.
        synced_origin: Option<Vector3>,
        /// The node's basis, and the axes of the core's character, when the two last agreed.
        synced_rotation: Option<(Basis, Basis)>,
        parts: PartCache,
        /// A velocity that the core has yet to be given.
        pending_velocity: Option<Vector3>,
        has_new_callback: bool,
        steering_link: SteeringLink,
        steering_status: u32,
        /// The `GOAL_` kind and the node, if its goal is a node that the core does not know.
        pursued: Option<(u32, InstanceId)>,
        navmesh_id: Option<InstanceId>,
        crossing: guiding::Crossing,
        refusals: Refusals,
        /// Whether the core accepted its crawling settings. None while `crawling` is off.
        crawling_accepted: Option<bool>,
        /// Instance ids, each with its body in the physics server if it has one.
        exceptions: Vec<(u64, Rid)>,
        base: Base<Node3D>,
    }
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

    /// It began to touch `collider`, or was hit by it if it is a rigid body. That is null for a body without a node.
    #[signal]
    fn contact_began(collider: Option<Gd<Object>>, position: Vector3, normal: Vector3);

    /// It stopped touching `collider`, which is null if it has been freed.
    #[signal]
    fn contact_ended(collider: Option<Gd<Object>>);

    /// A moving body has it pinned.
    #[signal]
    fn crushed(collider: Option<Gd<Object>>);

    /// With `detect_areas`: it entered `area`. It comes once, however many shapes that has.
    #[signal]
    fn area_entered(area: Option<Gd<Object>>);

    /// With `detect_areas`: it left the last of the shapes of `area`, or the tree. `area` is null if it has been freed.
    #[signal]
    fn area_exited(area: Option<Gd<Object>>);

    /// With `moves` or a layered motion: it is in another of FootholdMoves' `MODE_`s.
    #[signal]
    fn move_mode_changed(mode: u32, previous: u32);

    /// The jump of this tick was made in the air, and it has `jumps_left` more.
    #[signal]
    fn air_jumped(jumps_left: u32);

    /// The jump of this tick was off a wall, a ladder or a ledge.
    #[signal]
    fn wall_jumped(collider: Option<Gd<Object>>, normal: Vector3);

    /// A layered motion that lasted more than one tick came to its end.
    #[signal]
    fn motion_ended(tag: i64);

    /// It has arrived at its goal, or has fled far enough.
    #[signal]
    fn goal_reached();

    /// It has got no nearer to its goal for a while, and needs a path.
    #[signal]
    fn goal_blocked();

    /// It has begun to cross a link of its `navmesh`. `kind` is one of FootholdNavmesh3D's `LINK_` constants, and `link`
    /// is null for one that baking found.
    #[signal]
    fn link_started(kind: u32, link: Option<Gd<FootholdNavLink3D>>);

    /// It has crossed that link, or has given up.
    #[signal]
    fn link_finished(kind: u32, link: Option<Gd<FootholdNavLink3D>>);

    #[func]
    fn get_navmesh(&self) -> Option<Gd<FootholdNavmesh3D>> {
        Gd::try_from_instance_id(self.navmesh_id?).ok()
    }

    #[func]
    fn set_navmesh(&mut self, navmesh: Option<Gd<FootholdNavmesh3D>>) {
        self.navmesh_id = navmesh.map(|node| node.instance_id());
    }

    #[func]
    fn _set_made_in_editor(&mut self, mark: Option<Gd<RefCounted>>) {
        self.engine_body |= mark.is_some();
    }

    #[func]
    fn _get_made_in_editor(&self) -> Option<Gd<RefCounted>> {
        None
    }

    #[func]
    fn set_jump(&mut self, jump: bool) {
        self.was_jump_pressed |= jump && !self.jump;
        self.jump = jump;
    }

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
