//! One number for the state of a world, to compare runs by. It hashes the fields that saved bytes hold.

use super::World;
use crate::dynamics::BYTES_IN_PART;
use crate::record::*;
use crate::stored::{FINITE, Form, Stored, Writer};
use std::sync::PoisonError;
use xxhash_rust::xxh3::Xxh3Default;

impl World {
    /// As [`World::try_hash`], but it panics if there is no memory.
    pub fn hash(&self) -> u64 {
        room::or_panic(self.try_hash())
    }

    /// The same on every platform, thread count and run that was given the same calls, within one library version.
    ///
    /// It covers each collider's settings, pose, size and heights, and each body's and character's settings and state, in key
    /// order, and each navigation mesh. Handles, user values, hits, debug rays and waiting events are left out.
    pub fn try_hash(&self) -> Result<u64> {
        let (colliders, characters) = (&self.scene.colliders, &self.scene.proxies.roster);
        let (mut digest, name_of) = (Xxh3Default::new(), |id| self.scene.name_of(id));
        let mut bytes = self.hashed.lock().unwrap_or_else(PoisonError::into_inner);
        let mut add = |write: &dyn Fn(&mut Writer)| {
            bytes.clear();
            let mut out = Writer::hashing(&mut bytes, &name_of);
            write(&mut out);
            out.finish().map(|()| digest.update(&bytes))
        };
        add(&|out| {
            FINITE.write(&self.gravity, out);
            for roster in [colliders.roster(), characters, &self.bodies.roster] {
                out.whole(roster.len() as u64);
                out.whole(roster.automatic_keys());
            }
        })?;
        for placed in colliders.roster().slots().map(|slot| colliders.at(slot)) {
            let size = placed.shape.bounds(placed.desc.scale.glam()).unwrap_or_default();
            add(&|out| {
                placed.desc.write(out);
                [size.min, size.max].iter().for_each(|corner| FINITE.write(corner, out));
                placed.heights_digest(&placed.bounds).into_iter().for_each(|digest| out.whole(digest));
            })?;
        }
        for slot in characters.slots() {
            room::ask("the hash of a character", self.bytes_in_entry(slot), 1)?;
            let entry = self.hashed_entry(slot);
            add(&|out| entry.write(out))?;
        }
        for slot in self.bodies.roster.slots() {
            room::ask("the hash of a body", self.bodies.at(slot).parts.len(), BYTES_IN_PART)?;
            add(&|out| self.bodies.at(slot).stored(colliders).write(out))?;
        }
        for (key, baker) in self.navmeshes.roster.slots().filter_map(|slot| self.navmeshes.slots[slot].as_ref()) {
            add(&|out| [*key, baker.mesh.digest].into_iter().for_each(|number| out.whole(number)))?;
        }
        Ok(digest.digest())
    }
}
