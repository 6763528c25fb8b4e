//! One number for the state of a world, to compare runs by.

mod bodies;

use super::World;
use crate::record::*;
use crate::scene::{Placed, RigidPose, Scene, is_character};
use crate::walk::{Control, Footing, Motion, Walker};
use xxhash_rust::xxh3::Xxh3Default;

struct Hasher<'a> {
    scene: &'a Scene,
    digest: Xxh3Default,
}

impl World {
    /// The same on every platform, thread count and run that was given the same calls, within one library version.
    ///
    /// It covers each collider's settings, pose and size, and each character's settings and state, in key order.
    /// Handles, user values, debug rays and waiting events are left out.
    pub fn hash(&self) -> u64 {
        let Scene { colliders, figures } = &self.scene;
        let mut hasher = Hasher { scene: &self.scene, digest: Xxh3Default::new() };
        hasher.vectors(&[self.gravity]);
        hasher.words(&[colliders.roster().automatic_keys(), figures.roster.automatic_keys()]);
        colliders.roster().slots().for_each(|slot| hasher.collider(colliders.at(slot)));
        for slot in figures.roster.slots() {
            hasher.settings(&self.desc_of(slot));
            hasher.walker(self.walker(slot));
            self.steerings.describe(slot, &mut hasher);
        }
        self.bodies.roster.slots().for_each(|slot| hasher.body(self.bodies.at(slot)));
        hasher.digest.digest()
    }
}

impl Hasher<'_> {
    fn words(&mut self, words: &[u64]) {
        words.iter().for_each(|word| self.digest.update(&word.to_le_bytes()));
    }

    /// Adding zero makes the two zeroes one.
    fn floats(&mut self, floats: &[f32]) {
        floats.iter().for_each(|float| self.digest.update(&(float + 0.0).to_le_bytes()));
    }

    fn vectors(&mut self, vectors: &[glam::Vec3]) {
        vectors.iter().for_each(|vector| self.floats(&vector.to_array()));
    }

    fn place(&mut self, place: glam::DVec3) {
        self.words(&(place + 0.0).to_array().map(f64::to_bits));
    }

    fn pose(&mut self, pose: RigidPose) {
        self.place(pose.position);
        self.floats(&pose.rotation.to_array());
    }

    /// Stands for an id by its key.
    fn name(&self, id: u64) -> u64 {
        self.scene.identify(id).map_or(0, |(key, _)| if is_character(id) { !key } else { key })
    }

    fn collider(&mut self, placed: &Placed) {
        let desc = &placed.desc;
        let size = placed.shape.bounds(desc.scale.glam()).unwrap_or_default();
        self.words(&[desc.key, desc.layers, desc.flags.into()]);
        self.pose(placed.pose());
        self.vectors(&[size.min, size.max, desc.surface_velocity.glam(), desc.surface_angular_velocity.glam()]);
    }

    fn settings(&mut self, desc: &CharacterDesc) {
        let flags = desc.flags & !(CHARACTER_DEBUG_RAYS | CHARACTER_EVENTS);
        self.words(&[desc.key, desc.layers, desc.mask, flags.into(), desc.step_mode.into(), desc.step_lift_mask]);
        self.vectors(&[desc.up.glam(), desc.gravity.glam(), desc.locked_axis.glam()]);
        self.floats(&desc.amounts().map(|(_, value, ..)| value));
    }

    fn walker(&mut self, walker: &Walker) {
        let Motion { position, previous_position, up, previous_up, velocity, flags, .. } = walker.motion;
        let Motion { footing, wall_normal, step_offset, shove, fresh, control, ride, .. } = walker.motion;
        let Footing { id, triangle, normal, point, on_edge, steep, wedged } = footing;
        let Control { wish, jump_held, jump_pressed, rising, buffer_left, coyote_left } = control;
        self.vectors(&[walker.motion.slide]);
        self.place(position);
        self.place(previous_position);
        self.pose(ride.anchor);
        self.vectors(&[
            up,
            previous_up,
            velocity,
            normal,
            point,
            wall_normal,
            shove,
            wish,
            ride.velocity,
            ride.surface_velocity,
        ]);
        self.floats(&[step_offset, buffer_left, coyote_left, ride.velocity_left, ride.yaw]);
        self.words(&[fresh, on_edge, steep, wedged, jump_held, jump_pressed, rising].map(u64::from));
        // A sum, since the order in which exceptions were made is no part of the state.
        let ignored = walker.ignored().iter().fold(0, |sum, &id| self.name(id).wrapping_add(sum));
        self.words(&[flags.into(), self.name(id), triangle.into(), ignored, walker.touches.len() as u64]);
        walker.crawler().into_iter().for_each(|crawler| crawler.state_words(&mut |words| self.words(words)));
        for touch in &walker.touches {
            self.words(&[self.name(touch.id), touch.triangle.into(), touch.kind.into()]);
            self.vectors(&[touch.normal, touch.point]);
        }
    }
}

impl crate::steer::Digest for Hasher<'_> {
    fn words(&mut self, words: &[u64]) {
        Hasher::words(self, words);
    }

    fn floats(&mut self, floats: &[f32]) {
        Hasher::floats(self, floats);
    }

    fn place(&mut self, place: glam::DVec3) {
        Hasher::place(self, place);
    }

    fn id(&mut self, id: u64) {
        Hasher::words(self, &[self.name(id)]);
    }
}
