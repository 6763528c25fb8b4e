//! Finds the bodies in a region, and gives their shapes colliders.

use super::body::{MirroredBody, MirroredShape};
use super::limit::MOST_SHAPES;
use super::overlap::{Overlap, Region};
use super::source::Source;
use super::{Mirror, release};
use crate::convert::physics_dt;
use foothold::{COLLIDER_LADDER, World};
use godot::classes::physics_server_3d::BodyMode;
use godot::prelude::*;

/// After a query with more results than this, the newly watched bodies are excluded at once, not in the next pass.
/// Jolt lists a mesh once for each triangle, so finding it again would be costly.
const MANY_RESULTS: usize = 12;
/// Added to a key that is taken. It is large, so that the result is far from the keys of the body's other shapes.
const KEY_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// Why nothing can be relied on at `place`. The place is rough, so that a warning is not repeated for every survey.
pub(super) fn overfull(place: Vector3) -> String {
    const ROUGHLY: f32 = 4.0;
    let near = ((place / ROUGHLY).round() * ROUGHLY).to_vector3i();
    format!(
        "{MOST_SHAPES} shapes or more overlap near {near}, which is too many for Godot Physics to list. \
         Use fewer, or Jolt Physics"
    )
}

impl Mirror {
    /// Mirrors what is in `region` until the end of frame `until`, and lists the bodies that are not watched.
    pub fn survey(&mut self, world: &mut World, region: &Region, until: u64, bodies: &mut Vec<Rid>) {
        bodies.clear();
        self.found.shapes.clear();
        if region.mask | region.monitored == 0 || !region.is_sane() {
            return;
        }
        let mut region = *region;
        if region.monitored != 0 {
            (region.mask, region.areas) = (region.mask | self.find_monitors(world, until), true);
        }
        let Some(mut search) = self.search().is_some().then(|| self.search.take()).flatten() else { return };
        if self.exclusions_are_stale && self.exclusions_set_in != self.pass {
            let watched = self.records.bodies.iter().filter(|(_, body)| body.is_watched).map(|(rid, _)| rid);
            search.query.exclude(&self.characters.iter().chain(watched).copied().collect::<Vec<_>>());
            (self.exclusions_are_stale, self.exclusions_set_in) = (false, self.pass);
        }
        let mut found = std::mem::take(&mut self.found);
        let results = self.find(&mut search, &region, &[], &mut found);
        self.search = Some(search);
        self.statistics.surveys += 1;
        self.statistics.shapes_listed += results as u64;
        if let Some(place) = found.overfull {
            self.warnings.once("some collision is not mirrored:", overfull(place));
        }
        for shapes in found.shapes.chunk_by(|a, b| a.body == b.body) {
            let Some(mut body) =
                self.records.bodies.remove(&shapes[0].body).or_else(|| self.start_mirroring(&shapes[0]))
            else {
                continue;
            };
            let is_watchable = !body.is_watched && body.can_be_watched();
            body.is_distant = is_watchable && region.is_distant;
            if is_watchable && !region.is_distant {
                (body.is_watched, body.inspected, self.exclusions_are_stale) = (true, u64::MAX, true);
            }
            self.inspect(world, &mut body);
            if body.is_distant {
                self.mirror_enabled(world, &mut body, until);
            } else if !body.is_watched {
                bodies.push(body.source.rid);
                shapes.iter().for_each(|shape| self.mirror_shape(world, &mut body, shape.index, until));
                self.attach_rigid(world, &mut body);
            }
            self.records.bodies.insert(body.source.rid, body);
        }
        if results > MANY_RESULTS {
            self.exclusions_set_in = u64::MAX;
        }
        self.found = found;
    }

    pub(super) fn start_mirroring(&mut self, found: &Overlap) -> Option<MirroredBody> {
        let source = Source::new(found.body, found.owner_id);
        let Some(reading) = source.read(&mut self.server, self.space) else {
            self.warnings.once(source.name(), "cannot be mirrored: it is a soft body, or an area without a node");
            return None;
        };
        self.has_met_server_body |= source.is_server_body();
        let first_shape = (reading.shape_count > 0).then(|| source.shape(&self.server, 0).1.origin);
        let first_key = source.first_key(&self.tags, reading.transform * first_shape.unwrap_or_default());
        let state = (reading.mode != BodyMode::STATIC).then(|| self.server.body_get_direct_state(found.body)).flatten();
        let step = state.map_or(Vector3::ZERO, |state| state.get_linear_velocity() * physics_dt(&self.engine));
        Some(MirroredBody::new(source, reading, first_key, step))
    }

    /// Reads its groups and exceptions and, if it is watched, all its shapes. Once in a pass is enough.
    pub(super) fn inspect(&mut self, world: &mut World, body: &mut MirroredBody) {
        if std::mem::replace(&mut body.inspected, self.pass) == self.pass {
            return;
        }
        body.is_steppable = body.source.is_in_group(&self.tags.steppable);
        body.is_solid = body.source.is_in_group(&self.tags.solid);
        let marking = body.source.marking(&self.tags, |problem| self.warnings.once(body.source.name(), problem));
        if let Err(error) = body.set_marking(world, marking) {
            self.warnings.once(body.source.name(), format_args!("cannot be mirrored: {error}"));
        }
        if let Some(node) = body.source.body_node() {
            self.read_exceptions(node, body.source.rid);
        } else if self.has_met_bearer {
            self.records.exceptions.read_bearers(body.source.owner_id);
        }
        if body.is_watched {
            body.want_until(0);
            self.mirror_enabled(world, body, u64::MAX);
        }
    }

    /// Mirrors all the enabled shapes of a body that can be watched.
    fn mirror_enabled(&mut self, world: &mut World, body: &mut MirroredBody, until: u64) {
        // It may have lost a shape since it was read.
        for index in 0..body.reading.shape_count.min(self.server.body_get_shape_count(body.source.rid)) {
            if body.source.is_enabled(index) {
                self.mirror_shape(world, body, index, until);
            }
        }
        self.attach_rigid(world, body);
    }

    pub(super) fn attach_rigid(&mut self, world: &mut World, body: &mut MirroredBody) {
        if let Err(error) = body.attach_rigid(world, &mut self.server) {
            self.warnings.once(body.source.name(), format_args!("cannot be pushed: {error}"));
        }
        self.has_met_rigid_body |= body.rigid.is_some();
    }

    /// Creates or updates the collider of one shape, and keeps it until the end of frame `until`.
    pub(super) fn mirror_shape(&mut self, world: &mut World, body: &mut MirroredBody, index: i32, until: u64) {
        let mut wanted_until = until;
        if let Some(mirrored) = body.shapes.get_mut(&index) {
            mirrored.wanted_until = mirrored.wanted_until.max(until);
            wanted_until = mirrored.wanted_until;
            if std::mem::replace(&mut mirrored.inspected, self.pass) == self.pass {
                return;
            }
        }
        self.statistics.shapes_read += 1;
        let is_godot_physics = self.search().is_some_and(|search| search.limit.is_some());
        let (shape, transform) = body.source.shape(&self.server, index);
        let entry = self.shapes.current(&self.server, shape, (&body.source, index), self.pass);
        let is_solid = body.is_solid && entry.is_height_map();
        let ladder = if self.ladders.contains(&(body.source.rid, index)) { COLLIDER_LADDER } else { 0 };
        if let Some(old) = body.shapes.get_mut(&index) {
            if (old.shape, old.transform, old.is_solid, old.flags & COLLIDER_LADDER)
                == (shape, transform, is_solid, ladder)
            {
                // The collider lives on, and with it whatever stands on it or is attached to it.
                if let (Some(collider), Some((edited, edit))) = (old.collider, &entry.edit)
                    && *edited == old.version
                    && world.set_heights(collider, edit.first, edit.size, &edit.heights).is_ok()
                {
                    old.version = entry.version;
                }
                let is_refused = || old.collider.is_none() && matches!(entry.built(is_solid), Ok(Some(_)));
                if old.version == entry.version && !is_refused() {
                    return;
                }
            }
            // Indices shift when a shape is removed, so the shape that was here may live on at another index.
            self.disturbed.insert(body.source.rid);
            release(world, &mut self.records.origins, &mut self.records.keys, old);
        }

        let mut key = body.first_key.wrapping_add(index as u64);
        while key == 0 || !self.records.keys.insert(key) {
            key = key.wrapping_add(KEY_STRIDE);
        }
        let built = entry.built(is_solid).as_ref().ok().and_then(Option::as_ref);
        let local = built.map_or(transform, |built| transform * built.offset);
        let (version, flags) = (entry.version, built.map_or(0, |built| built.flags) | ladder);
        let mut mirrored = MirroredShape {
            collider: None,
            key,
            shape,
            version,
            is_solid,
            transform,
            local,
            flags,
            round_axes: entry.round_axes(is_godot_physics),
            inspected: self.pass,
            wanted_until,
        };
        let (desc, is_unskewed) = body.desc(&mirrored);
        let created = built.map(|built| world.create_collider(&desc, &built.shape)).transpose();
        let subject = || format!("shape {index} of {}", body.source.name());
        match entry.built(is_solid).as_ref().and(created.as_ref()) {
            Err(error) => self.warnings.once(subject(), format_args!("cannot be mirrored: {error}")),
            Ok(None) => {}
            Ok(&Some(collider)) => {
                if !is_unskewed {
                    self.warnings.once(subject(), "is skewed by an uneven scale, and is mirrored without the skew");
                }
                mirrored.collider = Some(collider);
                self.records.origins.insert(collider, (body.source.rid, index));
                self.records.exceptions.invalidate_for(body.source.owner_id);
            }
        }
        body.shapes.insert(index, mirrored);
    }
}
