//! Keeps the mirrored bodies up to date.
//!
//! A node with a few shapes is *watched* once it has been found: it is mirrored whole and read directly, and surveys
//! leave it out, which makes them several times quicker. Now and then all must be found again, and those that no
//! one is near any more are dropped. Larger bodies, and those without a node, are mirrored shape by shape as
//! surveys find them.

use super::Mirror;
use super::body::MirroredBody;
use super::overlap::Region;
use crate::convert::{point, vector};
use foothold::{Character, World};
use godot::prelude::*;
use rustc_hash::FxHashSet;

/// Passes after which a survey must find a watched body again. It bounds how long a body left behind is polled.
const WATCH_PASSES: u64 = 32;
/// Metres above a character's feet from which a ray looks for its floor, and below them to which it looks.
const FLOOR_RAY: [f32; 2] = [0.05, 0.25];

/// Passes from one reading of a distant static body to the next, and from one survey of a navigation mesh's box.
pub const DISTANT_PASSES: u64 = 8;

#[derive(Clone, Copy)]
pub struct Pass {
    /// Seconds since the last pass.
    pub dt: f32,
    /// A static body that is watched is read in one pass out of this many, until it is seen to move.
    pub interval: u64,
    /// The last frame before every character will have made another survey.
    pub surveyed_until: u64,
    /// An extra pass in its frame. Everything is found and read again, even the shapes that are costly to read.
    pub is_forced: bool,
}

impl Mirror {
    /// Begins a pass, and updates the colliders of the bodies that are mirrored already.
    pub fn follow(&mut self, world: &mut World, pass: Pass, movers: impl Iterator<Item = Character>) {
        self.pass += 1;
        self.flush_server();
        if pass.is_forced {
            self.shapes.invalidate(self.pass);
        }
        self.find_ladders();
        self.fronts.retain(|fronts| !pass.is_forced && fronts.is_fresh(self.pass));
        if let Some(limit) = self.search.as_mut().and_then(|search| search.limit.as_mut()) {
            limit.begin_pass(self.pass, pass.is_forced);
        }
        let ends_watch = pass.is_forced || self.has_ended_watches();
        let floors = if ends_watch && !pass.is_forced { self.find_floors(world, movers) } else { FxHashSet::default() };
        let mut bodies = std::mem::take(&mut self.records.bodies);
        for body in bodies.values_mut() {
            if pass.is_forced {
                self.end_watch(body, 0);
            } else if body.is_watched && ends_watch && !floors.contains(&body.source.rid) {
                self.end_watch(body, pass.surveyed_until);
            }
            let is_distant = body.is_distant && !pass.is_forced;
            let interval = if is_distant { DISTANT_PASSES } else { pass.interval };
            let is_its_turn = body.first_key.wrapping_add(self.pass).is_multiple_of(interval);
            if !is_its_turn && (body.is_watched || is_distant) && body.is_at_rest() && body.source.owner().is_some() {
                continue;
            }
            if !self.follow_body(world, body, pass) {
                self.end_watch(body, 0);
                self.disturbed.insert(body.source.rid);
            } else if body.is_watched && is_its_turn {
                self.inspect(world, body);
            }
        }
        self.records.bodies = bodies;
        self.shapes.forget_unused(self.pass);
    }

    /// Whether this is one of the passes in which every watched body must be found again.
    pub fn has_ended_watches(&self) -> bool {
        self.pass.is_multiple_of(WATCH_PASSES)
    }

    /// The watched bodies that a ray finds under `movers`. A survey would cost far more, since Jolt lists a mesh
    /// triangle by triangle. Standing on one is no proof: a node does not know of a shape disabled in the server.
    fn find_floors(&mut self, world: &World, movers: impl Iterator<Item = Character>) -> FxHashSet<Rid> {
        let mut floors = FxHashSet::default();
        for state in movers.filter_map(|mover| world.state(mover).ok()) {
            let Some(body) = self.body_of(state.ground_collider) else { continue };
            if body.is_watched && !floors.contains(&body.source.rid) {
                let (feet, up, [above, below]) = (point(state.position), vector(state.up), FLOOR_RAY);
                let on_its_layers = Region::sphere(feet, 0.0, body.reading.layers);
                let query = self.search().map(|search| &mut search.query);
                let hit = query.and_then(|query| query.cast_ray(feet + up * above, feet - up * below, &on_its_layers));
                floors.extend(hit.map(|(shape, _)| shape.body));
            }
        }
        floors
    }

    /// Returns false if it has gone, or its shapes must be found again.
    fn follow_body(&mut self, world: &mut World, body: &mut MirroredBody, pass: Pass) -> bool {
        self.statistics.bodies_read += 1;
        let Some(now) = body.source.read(&mut self.server, self.space) else { return false };
        // It has been followed in this frame. Posing it at the same place again would zero its velocity.
        if pass.is_forced && now == body.reading {
            return true;
        }
        let kept_its_shapes = now.shape_count == body.reading.shape_count;
        let followed = body.follow(world, &mut self.server, now, pass.dt);
        if let Err(error) = &followed {
            self.warnings.once(body.source.name(), format_args!("cannot be mirrored: {error}"));
        }
        followed.is_ok() && kept_its_shapes
    }

    /// Hands `body` back to the surveys. Its shapes are dropped after frame `until`, unless one finds them.
    fn end_watch(&mut self, body: &mut MirroredBody, until: u64) {
        self.exclusions_are_stale |= std::mem::take(&mut body.is_watched);
        body.want_until(until);
    }
}
