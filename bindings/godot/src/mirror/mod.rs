//! Keeps a copy in the core of the collision that is near characters.
//!
//! Godot announces no change to a body, and a level may have too many to poll. So regions are *surveyed*, with an
//! overlap query in the physics server. What is found is followed, and what no survey asks for any more is dropped.

mod areas;
mod body;
mod exceptions;
mod follow;
mod frames;
mod fronts;
mod geometry;
mod heights;
mod level;
mod limit;
mod marking;
mod overlap;
mod rigid;
mod search;
mod shapes;
mod source;
mod survey;
mod whole;

pub use areas::{monitored_layers, monitoring_bits};
pub use exceptions::Part;
pub use follow::{DISTANT_PASSES, Pass};
pub use frames::Passenger;
pub use overlap::Region;
pub use rigid::apply_impulses;
pub use source::own_shape_count;

use crate::convert::{describe, object, user_data};
use crate::parts::{Piece, hull_warning};
use areas::Areas;
use body::{MirroredBody, MirroredShape};
use exceptions::Exceptions;
use foothold::{Character, Collider, World};
use fronts::Fronts;
use godot::classes::{Engine, PhysicsBody3D, PhysicsServer3D, SceneTree};
use godot::prelude::*;
use marking::Tags;
use rustc_hash::{FxHashMap, FxHashSet};
use search::{Findings, Search};
use shapes::Shapes;
use std::fmt::Display;

/// The part of the mirror that must agree with the core, and so goes into snapshots.
#[derive(Clone, Default)]
pub struct Records {
    bodies: FxHashMap<Rid, MirroredBody>,
    /// Each collider's body and shape index.
    origins: FxHashMap<Collider, (Rid, i32)>,
    /// The colliders' keys that are in use.
    keys: FxHashSet<u64>,
    pub exceptions: Exceptions,
    /// The colliders that are kept because something goes with them.
    pub frames: FxHashMap<Passenger, Collider>,
}

/// The work done since the world was created.
#[derive(Clone, Copy, Default)]
pub struct Statistics {
    pub surveys: u64,
    /// The results that the surveys got from the engine.
    pub shapes_listed: u64,
    pub shapes_read: u64,
    pub bodies_read: u64,
}

pub struct Mirror {
    pub records: Records,
    pub statistics: Statistics,
    /// Bodies that lost or changed a shape in this pass. Characters near one must survey again.
    pub disturbed: FxHashSet<Rid>,
    pub server: Gd<PhysicsServer3D>,
    pub engine: Gd<Engine>,
    /// A FootholdCharacter3D has joined, so a body may be under one.
    pub has_met_bearer: bool,
    /// A body that the engine simulates has been mirrored.
    pub has_met_rigid_body: bool,
    tree: Option<Gd<SceneTree>>,
    is_threaded: bool,
    space: Rid,
    search: Option<Box<Search>>,
    fronts: Vec<Fronts>,
    areas: Option<Areas>,
    /// Bodies that are in the core as characters.
    characters: FxHashSet<Rid>,
    /// The query excludes characters and watched bodies, and these have changed since it was given the list.
    exclusions_are_stale: bool,
    /// The pass in which it was last given the list. That is costly, so it is usually done once in a pass.
    exclusions_set_in: u64,
    shapes: Shapes,
    tags: Tags,
    /// The shapes whose own nodes are ladders, as of this pass.
    ladders: FxHashSet<(Rid, i32)>,
    warnings: Warnings,
    /// A pass is one update: a frame, or a forced sync. Nothing is read twice in one.
    pass: u64,
    /// What the last survey found.
    found: Findings,
    /// A body that a script made in the server has been mirrored.
    has_met_server_body: bool,
}

#[derive(Default)]
struct Warnings(FxHashSet<String>);

impl Warnings {
    fn once(&mut self, subject: impl Display, problem: impl Display) {
        let message = format!("Foothold: {subject} {problem}.");
        if !self.0.contains(&message) {
            godot_warn!("{message}");
            self.0.insert(message);
        }
    }
}

impl Mirror {
    pub fn new(space: Rid, is_threaded: bool) -> Self {
        Self {
            records: Records::default(),
            statistics: Statistics::default(),
            disturbed: FxHashSet::default(),
            server: PhysicsServer3D::singleton(),
            engine: Engine::singleton(),
            has_met_bearer: false,
            has_met_rigid_body: false,
            tree: Engine::singleton().get_main_loop().and_then(|main| main.try_cast().ok()),
            is_threaded,
            space,
            search: None,
            fronts: Vec::new(),
            areas: None,
            characters: FxHashSet::default(),
            exclusions_are_stale: false,
            exclusions_set_in: 0,
            shapes: Shapes::default(),
            tags: Tags::default(),
            ladders: FxHashSet::default(),
            warnings: Warnings::default(),
            pass: 0,
            found: Findings::default(),
            has_met_server_body: false,
        }
    }

    /// Removes the colliders that no survey has asked to keep until `frame`.
    pub fn drop_unwanted(&mut self, world: &mut World, frame: u64) {
        let Records { bodies, origins, keys, exceptions, .. } = &mut self.records;
        bodies.retain(|_, body| {
            for (_, mirrored) in body.shapes.extract_if(|_, mirrored| mirrored.wanted_until < frame) {
                release(world, origins, keys, &mirrored);
            }
            if body.shapes.is_empty() {
                self.exclusions_are_stale |= body.is_watched;
                rigid::Rigid::release(&mut body.rigid, world);
                exceptions.set(body.source.owner_id, Vec::new());
            }
            !body.shapes.is_empty()
        });
    }

    /// With physics on its own thread, runs the commands that are queued, such as freeing a body. Any getter does.
    fn flush_server(&self) {
        if self.is_threaded {
            self.server.space_is_active(self.space);
        }
    }

    /// There is none while the server cannot be read.
    fn search(&mut self) -> Option<&mut Search> {
        if self.search.is_none() {
            self.search = Search::new(self.space).map(Box::new);
        }
        self.search.as_deref_mut()
    }

    /// Makes the next survey rebuild its list of excluded bodies, even if that was done in this pass.
    pub fn invalidate_exclusions(&mut self) {
        (self.exclusions_are_stale, self.exclusions_set_in) = (true, u64::MAX);
    }

    pub fn set_is_character(&mut self, body: Rid, is_character: bool) {
        let has_changed = if is_character { self.characters.insert(body) } else { self.characters.remove(&body) };
        if has_changed {
            self.invalidate_exclusions();
        }
    }

    pub fn read_exceptions<C: Inherits<PhysicsBody3D>>(&mut self, body: &Gd<C>, rid: Rid) {
        let (holder, body) = (user_data(body.instance_id_unchecked()), body.upcast_ref::<PhysicsBody3D>());
        // A body that a script moves by itself may be a rider, which must stand on its parent.
        let may_be_borne = self.has_met_bearer && !self.characters.contains(&rid);
        // Godot lists an area as null, as it does a body with no node, and an area blocks no one.
        if !self.records.exceptions.read(&mut self.engine, (holder, body), may_be_borne) && self.has_met_server_body {
            let problem = "has a collision exception with no body node. If it is with a body made in the physics \
                server, that still blocks it";
            object(holder).into_iter().for_each(|body| self.warnings.once(describe(&body), problem));
        }
    }

    /// Says once that a query could not look for what is not mirrored.
    pub fn warn_of_thread(&mut self) {
        let problem = "a query outside a physics frame finds only the collision that is mirrored already. Make it in \
            _physics_process()";
        self.warnings.once("with physics on its own thread,", problem);
    }

    /// Says once if the shapes of `user`, a node or the world that is queried, are taken as their hull.
    pub fn warn_of_hull(&mut self, user: &Gd<Object>, pieces: &[Piece]) {
        hull_warning(pieces).into_iter().for_each(|problem| self.warnings.once(describe(user), problem));
    }

    /// `characters` gives the instance id of each one's node.
    pub fn apply_exceptions(&mut self, world: &mut World, characters: impl Iterator<Item = (u64, Character)>) {
        if self.records.exceptions.is_dirty() {
            let colliders = self.records.bodies.values().flat_map(|body| {
                body.shapes
                    .values()
                    .filter_map(|mirrored| Some((body.source.owner_id, Part::Collider(mirrored.collider?))))
            });
            let characters = characters.map(|(node, character)| (node, Part::Character(character)));
            self.records.exceptions.apply(world, colliders.chain(characters));
        }
    }

    /// The body and shape index that `collider` mirrors.
    pub fn origin(&self, collider: Collider) -> Option<(Rid, i32)> {
        self.records.origins.get(&collider).copied()
    }

    fn body_of(&self, collider: Collider) -> Option<&MirroredBody> {
        self.records.bodies.get(&self.origin(collider)?.0)
    }

    pub fn node_of(&self, collider: Collider) -> Option<Gd<PhysicsBody3D>> {
        self.body_of(collider)?.source.body_node().cloned()
    }

    pub fn layers(&self, collider: Collider) -> Option<u32> {
        self.body_of(collider).map(|body| body.reading.layers)
    }

    /// Where the core has the body of `collider`.
    pub fn transform_of(&self, collider: Collider) -> Option<Transform3D> {
        self.body_of(collider).map(|body| body.reading.transform)
    }

    /// Whether a body that was mirrored is still in the space, and on one of these layers.
    pub fn is_still_on(&mut self, body: Rid, layers: u32) -> bool {
        let reading = self.records.bodies.get(&body).and_then(|body| body.source.read(&mut self.server, self.space));
        reading.is_some_and(|reading| reading.layers & layers != 0)
    }

    /// Whether it moved between the last frame and this.
    pub fn is_moving(&self, collider: Collider) -> bool {
        self.body_of(collider).is_some_and(|body| body.is_moving)
    }

    /// The mirrored collider with the lowest shape index, of the node with this instance id.
    pub fn first_collider(&self, owner_id: u64) -> Option<Collider> {
        let shapes =
            self.records.bodies.values().filter(|body| body.source.owner_id == owner_id).flat_map(|body| &body.shapes);
        shapes.min_by_key(|(index, _)| **index)?.1.collider
    }

    pub fn colliders_of(&self, body: Rid) -> Vec<Collider> {
        let shapes = self.records.bodies.get(&body).into_iter().flat_map(|body| body.shapes.values());
        shapes.filter_map(|mirrored| mirrored.collider).collect()
    }

    /// The velocity that the physics engine gives to the point `at` of `collider`.
    pub fn velocity_at(&mut self, collider: Collider, at: Vector3) -> Vector3 {
        let state = self.origin(collider).and_then(|(body, _)| self.server.body_get_direct_state(body));
        state.map_or(Vector3::ZERO, |state| state.get_velocity_at_local_position(at - state.get_transform().origin))
    }

    /// The angular velocity that the physics engine gives to `body`.
    pub fn spin(&mut self, body: Rid) -> Vector3 {
        self.server.body_get_direct_state(body).map_or(Vector3::ZERO, |state| source::surface_motion(&state).1)
    }

    pub fn collider_count(&self) -> usize {
        self.records.origins.len()
    }

    pub fn shapes_built(&self) -> u64 {
        self.shapes.builds.get()
    }
}

fn release(
    world: &mut World,
    origins: &mut FxHashMap<Collider, (Rid, i32)>,
    keys: &mut FxHashSet<u64>,
    mirrored: &MirroredShape,
) {
    keys.remove(&mirrored.key);
    if let Some(collider) = mirrored.collider {
        origins.remove(&collider);
        world.destroy_collider(collider).expect("the records hold only live colliders");
    }
}
