//! Finds the bodies in a region, and gives their shapes colliders.

use super::body::{MirroredBody, Slot};
use super::probe::{Found, Probe, Region};
use super::source::Source;
use super::{Mirror, release};
use foothold::World;
use godot::prelude::*;

/// The most shapes that one query returns under Godot Physics.
pub(super) const ENGINE_QUERY_LIMIT: usize = 2048;
/// Jolt lists a mesh once for each triangle. After a query with more results than this, what it found is left out
/// at once. Otherwise that waits for the next frame.
const MANY_RESULTS: usize = 12;

impl Mirror {
    /// Mirrors what is in `region` until the end of frame `until`, and lists the bodies that are not watched.
    pub fn survey(&mut self, world: &mut World, region: &Region, until: u64, bodies: &mut Vec<Rid>) {
        bodies.clear();
        if region.mask == 0 || !region.is_sane() {
            return;
        }
        if self.probe.is_none() {
            self.probe = Probe::new(&mut self.server, self.space);
        }
        let Some(probe) = &mut self.probe else { return };
        if self.probe_is_stale && self.probe_told_in != self.pass {
            let watched = self.ledger.bodies.iter().filter(|(_, body)| body.is_watched).map(|(rid, _)| rid);
            probe.leave_out(&self.characters.iter().chain(watched).copied().collect::<Vec<_>>());
            (self.probe_is_stale, self.probe_told_in) = (false, self.pass);
        }
        let mut found = std::mem::take(&mut self.found);
        let results = probe.search(&mut self.server, region, &mut found);
        self.work.surveys += 1;
        if results == ENGINE_QUERY_LIMIT && found.len() == results {
            self.warnings.once("A region", "has more shapes than the physics engine lists; some are not mirrored");
        }
        for shapes in found.chunk_by(|a, b| a.body == b.body) {
            let Some(mut body) = self.ledger.bodies.remove(&shapes[0].body).or_else(|| self.meet(&shapes[0])) else {
                continue;
            };
            if !body.is_watched && body.can_be_watched() {
                (body.is_watched, body.inspected, self.probe_is_stale) = (true, u64::MAX, true);
            }
            self.inspect(world, &mut body);
            if !body.is_watched {
                bodies.push(body.source.rid);
                shapes.iter().for_each(|shape| self.mirror_shape(world, &mut body, shape.index, until));
                self.attach_rigid(world, &mut body);
            }
            self.ledger.bodies.insert(body.source.rid, body);
        }
        if results > MANY_RESULTS {
            self.probe_told_in = u64::MAX;
        }
        self.found = found;
    }

    pub(super) fn meet(&mut self, found: &Found) -> Option<MirroredBody> {
        let source = Source::new(found.body, found.owner_id);
        let Some(reading) = source.read(&mut self.server, self.space) else {
            self.warnings.once(source.name(), "cannot be mirrored: it is a soft body, or an area without a node");
            return None;
        };
        let first_key = source.first_key(&self.marks, reading.transform.origin);
        Some(MirroredBody::new(source, reading, first_key))
    }

    /// Reads its groups and exceptions and, if it is watched, all its shapes. Once in a pass is enough.
    pub(super) fn inspect(&mut self, world: &mut World, body: &mut MirroredBody) {
        if std::mem::replace(&mut body.inspected, self.pass) == self.pass {
            return;
        }
        body.is_steppable = body.source.is_in_group(&self.marks.steppable);
        if let Err(error) = body.set_flags(world, body.source.flags(&self.marks)) {
            self.warnings.once(body.source.name(), format_args!("cannot be mirrored: {error}"));
        }
        if let Some(node) = body.source.body_node() {
            self.read_exceptions(node);
        }
        if body.is_watched {
            body.want_until(0);
            // It may have lost a shape since it was read.
            for index in 0..body.reading.shape_count.min(self.server.body_get_shape_count(body.source.rid)) {
                if body.source.is_enabled(index) {
                    self.mirror_shape(world, body, index, u64::MAX);
                }
            }
            self.attach_rigid(world, body);
        }
    }

    pub(super) fn attach_rigid(&mut self, world: &mut World, body: &mut MirroredBody) {
        if let Err(error) = body.attach_rigid(world, &mut self.server) {
            self.warnings.once(body.source.name(), format_args!("cannot be pushed: {error}"));
        }
    }

    pub(super) fn mirror_shape(&mut self, world: &mut World, body: &mut MirroredBody, index: i32, until: u64) {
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
        let entry = self.shapes.current(&self.server, shape, (&body.source, index), self.pass);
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
}
