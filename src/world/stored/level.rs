//! Gravity, colliders and bodies as bytes.

use crate::dynamics::Rigid;
use crate::geometry::{Form as ShapeKind, Geometry, Shape};
use crate::record::*;
use crate::scene::{BYTES_IN_SLOT, PoseSpan};
use crate::stored::*;
use crate::world::World;
use crate::world::colliders::check_size;
use crate::world::replay::recorded;
use std::collections::BTreeMap;
use std::sync::Arc;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

const FORMAT: Format = Format::LEVEL;

/// The bodies follow it in the bytes, since they name its colliders.
#[derive(Debug, Default)]
struct Level {
    gravity: glam::Vec3,
    /// In the order of their first use.
    shapes: Vec<Shape>,
    /// In key order.
    colliders: Vec<Entry>,
    /// The present round of posing, and the last that bodies have been simulated for.
    rounds: (u64, u64),
    /// Of colliders and of bodies.
    automatic_keys: (u64, u64),
}

#[derive(Debug, Default)]
struct Entry {
    desc: ColliderDesc,
    shape: usize,
    /// If it has ever been posed.
    leg: Option<PoseSpan>,
}

stored!(Level = Level::default(); {
    gravity: Real::Within(LIMITS.speed), shapes: List(Geometry), colliders: List(Nested), rounds: Pair(ROUND, ROUND),
    automatic_keys: Pair(COUNTER, COUNTER),
});

stored!(Entry = Entry::default(); { desc: Nested, shape: WHOLE, leg: Maybe(Nested) });

/// A world's rounds grow by this with each level that it loads.
const ROUND: UpTo = UpTo(1 << 44);

/// Gives `make`'s answer for a shape. For triangles that are shared, `make` is asked only once.
fn once_per_shape<T: Clone>(mut make: impl FnMut(&Shape) -> T) -> impl FnMut(&Shape) -> T {
    let mut known = BTreeMap::new();
    move |shape| match &shape.0 {
        ShapeKind::Surface(surface) => known.entry(Arc::as_ptr(surface)).or_insert_with(|| make(shape)).clone(),
        ShapeKind::Primitive(_) => make(shape),
    }
}

impl Entry {
    fn check(&self, level: &Level) -> Result<()> {
        let shape = level.shapes.get(self.shape);
        check_size(shape.ok_or_else(|| check::invalid("shape", self.shape, "among the shapes"))?, self.desc.scale)?;
        match self.leg.filter(|leg| !(1..=level.rounds.0).contains(&leg.round) || leg.seconds < 0.0) {
            Some(leg) => Err(check::invalid("leg", (leg.round, leg.seconds), "in the past")),
            None => self.desc.checked().map(drop),
        }
    }
}

/// Each key must be above the one before, which also rules out 0 and repeats.
fn check_keys(what: &str, keys: impl Iterator<Item = u64>, is_taken: impl Fn(u64) -> bool) -> Read<()> {
    let mut last = 0;
    for key in keys {
        if key <= std::mem::replace(&mut last, key) {
            return Err(Fault::new(format_args!("{what} key {key} is out of order")));
        } else if is_taken(key) {
            return Err(Fault::new(format_args!("this world already has a {what} with key {key}")));
        }
    }
    Ok(())
}

impl World {
    /// As [`World::try_save_level`], but it panics if there is no memory.
    pub fn save_level(&self, bytes: &mut Vec<u8>) {
        room::or_panic(self.try_save_level(bytes));
    }

    /// Overwrites `bytes` with all but the characters and graphs: gravity, and every collider and body as it is now.
    /// A refusal may leave them empty.
    pub fn try_save_level(&self, bytes: &mut Vec<u8>) -> Result<()> {
        self.write_level(bytes, |shapes| shapes)
    }

    /// The same without the shapes, which it returns.
    pub(in crate::world) fn save_level_apart(&self, bytes: &mut Vec<u8>) -> Result<Vec<Shape>> {
        let mut apart = Vec::new();
        self.write_level(bytes, |shapes| std::mem::replace(&mut apart, shapes)).map(|()| apart)
    }

    fn write_level(&self, bytes: &mut Vec<u8>, to_write: impl FnOnce(Vec<Shape>) -> Vec<Shape>) -> Result<()> {
        let (colliders, mut shapes) = (&self.scene.colliders, Vec::new());
        room::ask("saving the level", colliders.roster().len() + self.bodies.roster.len(), BYTES_IN_SLOT)?;
        let mut index_of = once_per_shape(|shape| {
            shapes.push(shape.clone());
            shapes.len() - 1
        });
        let entries = colliders.roster().slots().map(|slot| colliders.at(slot)).map(|placed| Entry {
            desc: placed.desc,
            shape: index_of(&placed.shape),
            leg: placed.is_mover().then_some(placed.leg),
        });
        let entries = entries.collect();
        drop(index_of);
        let level = Level {
            gravity: self.gravity,
            shapes: to_write(shapes),
            colliders: entries,
            rounds: (colliders.round(), self.bodies.round),
            automatic_keys: (colliders.roster().automatic_keys(), self.bodies.roster.automatic_keys()),
        };
        let bodies: Vec<Rigid> =
            self.bodies.roster.slots().map(|slot| self.bodies.at(slot).stored(colliders)).collect();
        FORMAT.seal(bytes, &|id| self.scene.name_of(id), |out| {
            level.write(out);
            List(Nested).write(&bodies, out);
        })
    }

    /// Adds a saved level's colliders and bodies, whose keys must be unused here, and takes its gravity.
    pub fn load_level(&mut self, bytes: &[u8]) -> Result<()> {
        recorded!(self.load_level(bytes));
        self.load_level_with(bytes, Vec::new())
    }

    /// `shapes` are those that were saved apart.
    pub(in crate::world) fn load_level_with(&mut self, bytes: &[u8], shapes: Vec<Shape>) -> Result<()> {
        let (level, bodies) = self.read_level(FORMAT.open(bytes)?, shapes).map_err(|fault| FORMAT.refuse(fault))?;
        let colliders = &mut self.scene.colliders;
        check::count("the number of colliders", colliders.roster().len() + level.colliders.len(), LIMITS.colliders)?;
        check::count("the number of bodies", self.bodies.roster.len() + bodies.len(), LIMITS.bodies)?;
        let objects = colliders.roster().len() + level.colliders.len() + self.bodies.roster.len() + bodies.len();
        room::ask(format_args!("{objects} colliders and bodies"), objects, 2 * BYTES_IN_SLOT)?;

        let create =
            |entry: &Entry| colliders.create_with_leg(entry.desc, level.shapes[entry.shape].clone(), entry.leg);
        let ids: Vec<u64> = level.colliders.iter().map(create).collect::<Result<_>>()?;
        self.bodies.round = colliders.round() + level.rounds.1;
        colliders.skip_rounds(level.rounds.0);
        colliders.use_automatic_keys(level.automatic_keys.0);
        self.bodies.roster.use_automatic_keys(level.automatic_keys.1);
        for body in bodies {
            self.bodies.create_stored(body, |number| ids[number as usize - 1], colliders)?;
        }
        self.set_gravity(Vec3::of(level.gravity))
    }

    /// In the bodies, a collider's id is its place in the level's list, from 1.
    fn read_level(&self, contents: &[u8], shapes: Vec<Shape>) -> Read<(Level, Vec<Rigid>)> {
        let mut input = Reader::nameless(contents);
        let mut level = Level::read(&mut input)?;
        level.shapes.extend(shapes);
        for (index, entry) in level.colliders.iter().enumerate() {
            entry.check(&level).map_err(|error| Fault::from(error).within(format_args!("colliders[{index}]")))?;
        }
        check_keys("collider", level.colliders.iter().map(|entry| entry.desc.key), |key| {
            self.find_collider(key).is_some()
        })?;

        let number_of = |name: Name| match level.colliders.binary_search_by_key(&name.key, |entry| entry.desc.key) {
            Ok(index) if name.kind == Kind::Collider => Ok(index as u64 + 1),
            _ => Err(0),
        };
        let mut input = input.with_ids(&number_of);
        let bodies: Vec<Rigid> =
            List(Checked(Rigid::check)).read(&mut input).map_err(|fault| fault.within("bodies"))?;
        input.finish()?;
        check_keys("body", bodies.iter().map(|body| body.desc.key), |key| self.find_body(key).is_some())?;
        room::ask("the bodies' colliders", bodies.iter().map(|body| body.parts.len()).sum(), 4 * size_of::<u64>())?;
        let mut parts: Vec<u64> = bodies.iter().flat_map(|body| body.parts.iter().map(|part| part.id)).collect();
        parts.push(0);
        parts.sort_unstable();
        if !parts.is_sorted_by(|a, b| a < b) {
            return Err(Fault::new("a body's collider is missing, or is in another body too"));
        }
        Ok((level, bodies))
    }

    /// As [`World::try_level_hash`], but it panics if there is no memory.
    pub fn level_hash(&self) -> u64 {
        room::or_panic(self.try_level_hash())
    }

    /// A hash of every collider's key, geometry, settings and present pose, without user values. Two worlds with
    /// equal ones have the same level. It reads every triangle, so it is for loading and not for every tick.
    pub fn try_level_hash(&self) -> Result<u64> {
        let (colliders, name_of) = (&self.scene.colliders, |id| self.scene.name_of(id));
        let mut allowance = room::Allowance::default();
        let mut hash_of = once_per_shape(|shape| {
            allowance.take("the level's hash", 1, 2 * size_of::<(usize, Result<u64>)>())?;
            let mut bytes = Vec::new();
            let mut out = Writer::hashing(&mut bytes, &name_of);
            Geometry.write(shape, &mut out);
            out.finish().map(|()| xxh3_64(&bytes))
        });
        let (mut digest, mut bytes) = (Xxh3Default::new(), Vec::new());
        for placed in colliders.roster().slots().map(|slot| colliders.at(slot)) {
            bytes.clear();
            placed.desc.write(&mut Writer::hashing(&mut bytes, &name_of));
            bytes.extend(hash_of(&placed.shape)?.to_le_bytes());
            digest.update(&bytes);
        }
        Ok(digest.digest())
    }
}
