//! When a simulated body stops being stepped, and what wakes it.

use super::body::Sleep;
use super::{Impulse, Rigid};
use crate::math::WorldBox;
use crate::record::{BODY_NEVER_SLEEP, BodyDesc};
use crate::scene::Colliders;
use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A body may sleep once no point of it has gone faster than this many metres per second for this many seconds.
const STILL_SPEED: f32 = 0.03;
const STILL_TIME: f32 = 0.5;
/// Metres within which a change to a collider wakes a body.
const WATCHED: f64 = 0.03;

impl Sleep {
    pub(super) fn is_asleep(&self) -> bool {
        self.surroundings.is_some()
    }

    pub(super) fn wake(&mut self) {
        (self.timer, self.surroundings) = (0.0, None);
    }

    pub(super) fn is_drowsy(&self, desc: &BodyDesc) -> bool {
        self.timer >= STILL_TIME && !desc.has(BODY_NEVER_SLEEP)
    }

    /// `reach` is how far its farthest point may be from its centre.
    pub(super) fn time_stillness(&mut self, velocity: super::Twist, reach: f32, dt: f32) {
        let still = velocity.linear.length() + velocity.angular.length() * reach < STILL_SPEED;
        self.timer = if still { crate::math::min(self.timer + dt, STILL_TIME) } else { 0.0 };
    }
}

impl Rigid {
    pub fn is_asleep(&self) -> bool {
        self.sleep.is_asleep()
    }

    pub fn wake(&mut self) {
        self.sleep.wake();
    }

    pub(super) fn fall_asleep(&mut self, colliders: &Colliders, gravity: Vec3, found: &mut Vec<(u64, usize)>) {
        self.velocity = Default::default();
        self.sleep.surroundings = Some(digest(self.bounds(colliders), colliders, gravity, found));
        self.sleep.checked = (colliders.revision(), gravity);
    }

    /// How it goes into a step, or `None` if it sleeps on. A push wakes it, and so does a shift of its load or a change
    /// to anything round it.
    pub(super) fn stirred(
        &mut self,
        colliders: &Colliders,
        gravity: Vec3,
        dt: f32,
        found: &mut Vec<(u64, usize)>,
    ) -> Option<Sleep> {
        let mut sleep = self.sleep;
        let weight = Impulse { linear: self.load.weight.linear / dt, angular: self.load.weight.angular / dt };
        let shift = (weight.linear - sleep.weight.linear).length() + (weight.angular - sleep.weight.angular).length();
        if self.load.pushed || shift > 0.01 * weight.linear.length() {
            sleep.weight = weight;
            sleep.wake();
        }
        let now = (colliders.revision(), gravity);
        if let Some(before) = sleep.surroundings {
            if sleep.checked == now || before == digest(self.bounds(colliders), colliders, gravity, found) {
                self.sleep.checked = now;
                return None;
            }
            sleep.wake();
        }
        Some(sleep)
    }
}

fn digest(bounds: WorldBox, colliders: &Colliders, gravity: Vec3, found: &mut Vec<(u64, usize)>) -> u64 {
    let fold = |digest: u64, word: u64| xxh3_64_with_seed(&word.to_le_bytes(), digest);
    let bits = |vector: Vec3| vector.to_array().map(|number| u64::from((number + 0.0).to_bits()));
    let region = bounds.grown(WATCHED);
    colliders.near(&region, |placed| placed.blocks(u64::MAX) && placed.bounds.overlaps(&region), found);
    let words = found.iter().flat_map(|&(key, slot)| {
        let (desc, pose) = (&colliders.at(slot).desc, colliders.at(slot).pose());
        let vectors = [desc.scale.glam(), desc.surface_velocity.glam(), desc.surface_angular_velocity.glam()];
        let vectors = vectors.into_iter().chain([pose.rotation.xyz()]).flat_map(bits);
        let place = (pose.position + 0.0).to_array().map(f64::to_bits);
        [key, desc.layers, desc.flags.into()]
            .into_iter()
            .chain(place)
            .chain(vectors)
            .chain(colliders.at(slot).heights_digest(&region))
    });
    words.chain(bits(gravity)).fold(0, fold)
}
