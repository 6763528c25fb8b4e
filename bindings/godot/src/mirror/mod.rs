//! Keeps a copy in the core of the collision that is near characters.
//!
//! Godot announces no change to a body, and a level may have too many to poll. So regions are surveyed through
//! the physics server, what is found is followed, and what no survey asks for any more is dropped.

mod body;
mod exceptions;
mod follow;
mod geometry;
mod place;
mod probe;
mod rigid;
mod shapes;
mod source;
mod survey;
mod whole;

pub use exceptions::Part;
pub use follow::Pass;
pub use probe::Region;
pub use rigid::apply_impulses;

use body::{MirroredBody, Slot};
use exceptions::Exceptions;
use foothold::{Character, Collider, World};
use godot::classes::{Engine, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use probe::{Found, Probe};
use rustc_hash::{FxHashMap, FxHashSet};
use shapes::Shapes;
use source::Marks;
use std::fmt::Display;

/// The part of the mirror that must agree with the core, and so goes into snapshots.
#[derive(Clone, Default)]
pub struct Ledger {
    bodies: FxHashMap<Rid, MirroredBody>,
    /// Each collider's body and shape index.
    origins: FxHashMap<Collider, (Rid, i32)>,
    keys: FxHashSet<u64>,
    pub exceptions: Exceptions,
}

/// Work done since the world was created.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub surveys: u64,
    pub shapes_read: u64,
    pub bodies_read: u64,
}

pub struct Mirror {
    pub ledger: Ledger,
    pub work: Work,
    /// Bodies that lost or changed a shape in this pass. Whoever relied on one must look again.
    pub disturbed: FxHashSet<Rid>,
    pub server: Gd<PhysicsServer3D>,
    pub engine: Gd<Engine>,
    space: Rid,
    probe: Option<Probe>,
    /// Bodies that are in the core as characters.
    characters: FxHashSet<Rid>,
    /// The characters or the watched bodies have changed since the probe was told to leave them out.
    probe_is_stale: bool,
    probe_told_in: u64,
    shapes: Shapes,
    marks: Marks,
    warnings: Warnings,
    /// Counts frames and forced syncs. Nothing is read twice in one pass.
    pass: u64,
    found: Vec<Found>,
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
    pub fn new(space: Rid) -> Self {
        Self {
            ledger: Ledger::default(),
            work: Work::default(),
            disturbed: FxHashSet::default(),
            server: PhysicsServer3D::singleton(),
            engine: Engine::singleton(),
            space,
            probe: None,
            characters: FxHashSet::default(),
            probe_is_stale: false,
            probe_told_in: 0,
            shapes: Shapes::default(),
            marks: Marks::default(),
            warnings: Warnings::default(),
            pass: 0,
            found: Vec::new(),
        }
    }

    /// Drops what no one wants in `frame`.
    pub fn drop_unwanted(&mut self, world: &mut World, frame: u64) {
        let Ledger { bodies, origins, keys, exceptions } = &mut self.ledger;
        bodies.retain(|_, body| {
            for (_, slot) in body.slots.extract_if(|_, slot| slot.wanted_until < frame) {
                release(world, origins, keys, &slot);
            }
            if body.slots.is_empty() {
                self.probe_is_stale |= body.is_watched;
                rigid::Rigid::release(&mut body.rigid, world);
                exceptions.set(body.source.owner_id, Vec::new());
            }
            !body.slots.is_empty()
        });
    }

    /// The next survey leaves out exactly what it should.
    pub fn retell_probe(&mut self) {
        (self.probe_is_stale, self.probe_told_in) = (true, u64::MAX);
    }

    pub fn set_is_character(&mut self, body: Rid, is_character: bool) {
        if if is_character { self.characters.insert(body) } else { self.characters.remove(&body) } {
            self.retell_probe();
        }
    }

    pub fn read_exceptions(&mut self, body: &Gd<PhysicsBody3D>) {
        if !self.ledger.exceptions.read(&mut self.engine, body) {
            let problem = "has a collision exception with a body that has no node, which cannot be mirrored";
            self.warnings.once(crate::convert::describe(&body.clone().upcast()), problem);
        }
    }

    /// `characters` gives the instance id of each one's node.
    pub fn apply_exceptions(&mut self, world: &mut World, characters: impl Iterator<Item = (u64, Character)>) {
        if self.ledger.exceptions.is_dirty() {
            let colliders = self.ledger.bodies.values().flat_map(|body| {
                body.slots.values().filter_map(|slot| Some((body.source.owner_id, Part::Collider(slot.collider?))))
            });
            let characters = characters.map(|(node, character)| (node, Part::Character(character)));
            self.ledger.exceptions.apply(world, colliders.chain(characters));
        }
    }

    /// The body and shape index that `collider` mirrors.
    pub fn origin(&self, collider: Collider) -> Option<(Rid, i32)> {
        self.ledger.origins.get(&collider).copied()
    }

    fn body_of(&self, collider: Collider) -> Option<&MirroredBody> {
        self.ledger.bodies.get(&self.origin(collider)?.0)
    }

    pub fn layers(&self, collider: Collider) -> Option<u32> {
        self.body_of(collider).map(|body| body.reading.layers)
    }

    /// Whether it moved between the last frame and this.
    pub fn is_moving(&self, collider: Collider) -> bool {
        self.body_of(collider).is_some_and(|body| body.is_moving)
    }

    /// Of the node with this instance id, if any of it is mirrored.
    pub fn first_collider(&self, owner_id: u64) -> Option<Collider> {
        let slots =
            self.ledger.bodies.values().filter(|body| body.source.owner_id == owner_id).flat_map(|body| &body.slots);
        slots.min_by_key(|(index, _)| **index)?.1.collider
    }

    /// The velocity that the physics engine gives to the point `at` of `collider`.
    pub fn velocity_at(&mut self, collider: Collider, at: Vector3) -> Vector3 {
        let state = self.origin(collider).and_then(|(body, _)| self.server.body_get_direct_state(body));
        state.map_or(Vector3::ZERO, |state| state.get_velocity_at_local_position(at - state.get_transform().origin))
    }

    /// The angular velocity that the physics engine gives to `collider`.
    pub fn spin(&mut self, collider: Collider) -> Vector3 {
        let state = self.origin(collider).and_then(|(body, _)| self.server.body_get_direct_state(body));
        state.map_or(Vector3::ZERO, |state| source::surface_motion(&state).1)
    }

    pub fn collider_count(&self) -> usize {
        self.ledger.origins.len()
    }

    pub fn shapes_built(&self) -> u64 {
        self.shapes.builds
    }
}

fn release(world: &mut World, origins: &mut FxHashMap<Collider, (Rid, i32)>, keys: &mut FxHashSet<u64>, slot: &Slot) {
    keys.remove(&slot.key);
    if let Some(collider) = slot.collider {
        origins.remove(&collider);
        world.destroy_collider(collider).expect("the ledger holds only live colliders");
    }
}
