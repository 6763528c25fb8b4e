//! Keeps a copy in the core of the collision that is near characters.
//!
//! Godot announces no change to a body, and a level may have too many to poll. So regions are surveyed through
//! the physics server, what is found is followed every frame, and what no survey asks for any more is dropped.

mod body;
mod exceptions;
mod geometry;
mod place;
mod probe;
mod shapes;
mod source;

pub use exceptions::Part;
pub use probe::Region;

use body::{MirroredBody, Slot};
use exceptions::Exceptions;
use foothold::{Character, Collider, World};
use godot::classes::{Engine, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use probe::{Found, Probe};
use rustc_hash::{FxHashMap, FxHashSet};
use shapes::Shapes;
use source::{Marks, Source};
use std::fmt::Display;

/// The most bodies that one query returns under Godot Physics.
const ENGINE_QUERY_LIMIT: usize = 2048;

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
    characters_changed: bool,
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
            characters_changed: false,
            shapes: Shapes::default(),
            marks: Marks::default(),
            warnings: Warnings::default(),
            pass: 0,
            found: Vec::new(),
        }
    }

    /// Begins a pass: brings every mirrored body up to date, `dt` after the last.
    /// A forced pass is an extra one in its frame, and reads even the shapes that are costly to read.
    pub fn follow(&mut self, world: &mut World, dt: f32, is_forced: bool) {
        self.pass += 1;
        if is_forced {
            self.shapes.distrust(self.pass);
        }
        self.work.bodies_read += self.ledger.bodies.len() as u64;
        for (&rid, body) in &mut self.ledger.bodies {
            let shape_count = body.reading.shape_count;
            let followed = body.source.read(&mut self.server, self.space).map(|now| {
                // Following it twice in a frame would read as a stop.
                if is_forced && now == body.reading { Ok(()) } else { body.follow(world, now, dt) }
            });
            if let Some(Err(error)) = &followed {
                self.warnings.once(body.source.name(), format_args!("cannot be mirrored: {error}"));
            }
            if followed != Some(Ok(())) || body.reading.shape_count != shape_count {
                self.disturbed.insert(rid);
                body.slots.values_mut().for_each(|slot| slot.wanted_until = 0);
            }
        }
        self.shapes.forget_unused(self.pass);
    }

    /// Mirrors what is in `region` until the end of frame `until`, and lists the bodies.
    pub fn survey(&mut self, world: &mut World, region: &Region, until: u64, bodies: &mut Vec<Rid>) {
        bodies.clear();
        if region.mask == 0 || !region.is_sane() {
            return;
        }
        if self.probe.is_none() {
            self.probe = Probe::new(&mut self.server, self.space);
        }
        let Some(probe) = &mut self.probe else { return };
        if std::mem::take(&mut self.characters_changed) {
            probe.leave_out(&self.characters.iter().copied().collect());
        }
        let mut found = std::mem::take(&mut self.found);
        probe.search(&mut self.server, region, &mut found);
        self.work.surveys += 1;
        if found.len() == ENGINE_QUERY_LIMIT {
            self.warnings.once("A region", "has more shapes than the physics engine lists; some are not mirrored");
        }
        for shapes in found.chunk_by(|a, b| a.body == b.body) {
            bodies.push(shapes[0].body);
            if let Some(mut body) = self.take_body(world, &shapes[0]) {
                shapes.iter().for_each(|shape| self.mirror_shape(world, &mut body, shape.index, until));
                self.ledger.bodies.insert(body.source.rid, body);
            }
        }
        self.found = found;
    }

    /// Takes the body out of the ledger, or meets it for the first time.
    fn take_body(&mut self, world: &mut World, found: &Found) -> Option<MirroredBody> {
        let mut body = self.ledger.bodies.remove(&found.body).or_else(|| self.meet(found))?;
        if std::mem::replace(&mut body.inspected, self.pass) != self.pass {
            if let Err(error) = body.set_flags(world, body.source.flags(&self.marks)) {
                self.warnings.once(body.source.name(), format_args!("cannot be mirrored: {error}"));
            }
            if let Some(node) = body.source.owner().and_then(|owner| owner.clone().try_cast().ok()) {
                self.read_exceptions(&node);
            }
        }
        Some(body)
    }

    fn meet(&mut self, found: &Found) -> Option<MirroredBody> {
        let source = Source::new(found.body, found.owner_id);
        let Some(reading) = source.read(&mut self.server, self.space) else {
            self.warnings.once(source.name(), "cannot be mirrored: it is a soft body, or an area without a node");
            return None;
        };
        let first_key = source.first_key(&self.marks, reading.transform.origin);
        let slots = FxHashMap::default();
        Some(MirroredBody { source, reading, flags: 0, first_key, slots, inspected: u64::MAX, is_moving: false })
    }

    fn mirror_shape(&mut self, world: &mut World, body: &mut MirroredBody, index: i32, until: u64) {
        let mut wanted_until = until;
        if let Some(slot) = body.slots.get_mut(&index) {
            slot.wanted_until = slot.wanted_until.max(until);
            wanted_until = slot.wanted_until;
            if std::mem::replace(&mut slot.inspected, self.pass) == self.pass {
                return;
            }
        }
        self.work.shapes_read += 1;
        let (shape, transform) = body.source.shape(&self.server, index);
        let entry = self.shapes.current(&self.server, shape, (body.source.owner(), index), self.pass);
        let built = entry.built.as_ref().ok().and_then(Option::as_ref);
        let local = built.map_or(transform, |built| transform * built.offset);
        if let Some(old) = body.slots.get(&index) {
            let is_refused = built.is_some() && old.collider.is_none();
            if (old.shape, old.version, old.local) == (shape, entry.version, local) && !is_refused {
                return;
            }
            // Indices shift when a shape is removed, so this may have been someone else's floor.
            self.disturbed.insert(body.source.rid);
            release(world, &mut self.ledger.origins, &mut self.ledger.keys, old);
        }

        let mut key = body.first_key.wrapping_add(index as u64);
        while key == 0 || !self.ledger.keys.insert(key) {
            key = key.wrapping_add(0x9e37_79b9_7f4a_7c15);
        }
        let (version, flags) = (entry.version, built.map_or(0, |built| built.flags));
        let mut slot = Slot { collider: None, key, shape, version, local, flags, inspected: self.pass, wanted_until };
        let (desc, is_square) = body.desc(&slot);
        let created = built.map(|built| world.create_collider(&desc, &built.shape)).transpose();
        let subject = || format!("shape {index} of {}", body.source.name());
        match entry.built.as_ref().and(created.as_ref()) {
            Err(error) => self.warnings.once(subject(), format_args!("cannot be mirrored: {error}")),
            Ok(None) => {}
            Ok(&Some(collider)) => {
                if !is_square {
                    self.warnings.once(subject(), "is skewed by an uneven scale, and is mirrored without the skew");
                }
                slot.collider = Some(collider);
                self.ledger.origins.insert(collider, (body.source.rid, index));
                self.ledger.exceptions.note_new_part(body.source.owner_id);
            }
        }
        body.slots.insert(index, slot);
    }

    /// Drops what no one wants in `frame`.
    pub fn drop_unwanted(&mut self, world: &mut World, frame: u64) {
        let Ledger { bodies, origins, keys, exceptions } = &mut self.ledger;
        bodies.retain(|_, body| {
            for (_, slot) in body.slots.extract_if(|_, slot| slot.wanted_until < frame) {
                release(world, origins, keys, &slot);
            }
            if body.slots.is_empty() {
                exceptions.set(body.source.owner_id, Vec::new());
            }
            !body.slots.is_empty()
        });
    }

    /// Everything must be found again to stay.
    pub fn want_nothing(&mut self) {
        let slots = self.ledger.bodies.values_mut().flat_map(|body| body.slots.values_mut());
        slots.for_each(|slot| slot.wanted_until = 0);
    }

    pub fn set_is_character(&mut self, body: Rid, is_character: bool) {
        self.characters_changed |=
            if is_character { self.characters.insert(body) } else { self.characters.remove(&body) };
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
